//! Whether a definition can be what a site means, in a language whose compiler checks every call.

use super::overloads::{Fit, takes};
use super::{Call, written_parameters};
use crate::base::{combine, hash};
use crate::ir::facts::{DefKind, Expr, ExprNode, Flags, Lookup, Site};
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Candidate, Candidates, DefRef, Value};

/// The label of a parameter whose argument has none.
const UNLABELLED: &str = "_";

impl<'p> Linker<'p> {
    pub fn keep_applicable(&mut self, candidates: &mut Candidates<'p>, site: &Site, from: &'p File) {
        if self.rules.types.exact_calls {
            candidates.found.retain(|found| self.is_applicable(found, site, from));
            let is_on_type = |found: &Candidate| matches!(found.receiver, Some(Value::Type(_)));
            let suits_receiver = |found: &Candidate| found.def.is(Flags::STATIC) == is_on_type(found);
            if matches!(site.lookup, Lookup::Member(_)) && candidates.found.iter().any(suits_receiver) {
                candidates.found.retain(|found| suits_receiver(found));
            }
            if let [only] = &candidates.found[..] {
                candidates.others.is_guess |= self.may_be_from_library(only, site, from);
            }
        }
    }

    pub fn is_applicable(&mut self, found: &Candidate<'p>, site: &Site, from: &'p File) -> bool {
        let def = found.def;
        if !self.rules.types.exact_calls {
            return true;
        }
        if def.is(Flags::PRIVATE) && !std::ptr::eq(def.file, from) {
            return false;
        }
        let call = site.call.and_then(|id| Call::at(from, id)).filter(|call| matches!(call.callee, Expr::Site(_)));
        if self.rules.types.generic_arity && !has_arity(def, site, call, from) {
            return false;
        }
        let Some(call) = call else { return true };
        match def.kind {
            // The stub leaves out most overloads.
            DefKind::Function | DefKind::Constructor if def.is_stub() => true,
            DefKind::Function if !call.type_arguments.is_empty() => {
                call.type_arguments.len() == self.type_parameters(def).len() && takes(found, call)
            }
            DefKind::Function | DefKind::Constructor => takes(found, call),
            DefKind::Field | DefKind::Variable | DefKind::Parameter | DefKind::Property => {
                let is_own_value = std::ptr::eq(def.file, from) && def.declaration.contains(&site.at);
                // A closure's arguments have no labels.
                let is_labelled = |&argument: &Expr| call.labelled(argument).0 != UNLABELLED;
                let needs_function = self.rules.types.labels && call.arguments.iter().any(is_labelled);
                !is_own_value && !needs_function && self.may_be_called(def)
            }
            _ => true,
        }
    }

    /// Whether a call's arguments suggest an overload that the receiver has from a library.
    pub fn may_be_from_library(&mut self, found: &Candidate<'p>, site: &Site, from: &'p File) -> bool {
        let is_method = self.rules.types.exact_calls && found.def.kind == DefKind::Function && !found.def.is_stub();
        let Some(call) = site.call.and_then(|id| Call::at(from, id)).filter(|_| is_method) else { return false };
        let is_library = |value: &Value| matches!(value, Value::Library(_));
        let has_library_members = match &found.receiver {
            Some(Value::Instance(of)) => self.ancestors(of.def).iter().any(is_library),
            receiver => receiver.as_ref().is_some_and(is_library),
        };
        let has_own_type = |argument| !call.is_closure(argument) && call.shorthand(argument).is_none();
        has_library_members
            && call.pairs(found).into_iter().filter(|&(argument, _)| has_own_type(argument)).any(
                |(argument, parameter)| {
                    let (actual, accepted) = (self.eval(from, argument), self.accepted_by(parameter));
                    self.fit(&actual, &accepted) == Fit::Unlikely
                },
            )
    }

    fn may_be_called(&mut self, def: DefRef<'p>) -> bool {
        let conversions = &self.rules.types.conversions;
        let values = self.value_of(def);
        values.is_empty()
            || values.iter().any(|value| match value {
                Value::Instance(of) if !of.is_parameter() => self.call_method(value).is_some(),
                _ => value.library_type().is_none_or(|name| !conversions.contains_key(name.text)),
            })
    }
}

/// Whether a definition has as many type parameters as a site gives it, or can infer them from its arguments.
fn has_arity(def: DefRef, site: &Site, call: Option<Call>, from: &File) -> bool {
    let declared = || def.file.facts.type_parameter_count(def.id);
    match call.map(|call| call.type_arguments.len()) {
        _ if def.kind.has_members() || def.kind == DefKind::Type => {
            // The name may be an alias for a type with its arguments.
            def.name() != from.facts.name(site.name) || declared() == from.type_arguments_at(site)
        }
        Some(0) if def.kind == DefKind::Function => declared() == 0 || !def.parameters.is_empty(),
        Some(given) if def.kind == DefKind::Function => declared() == given,
        _ => true,
    }
}

/// What tells a library's overloads apart, given each argument's label: the labels if they count, or else their number.
pub fn shape_of<'a>(file: &File, labels: impl ExactSizeIterator<Item = &'a str>) -> usize {
    if file.adapter.spec.types.labels { labels.map(hash).fold(0, combine) as usize } else { labels.len() }
}

impl<'p> Call<'p> {
    pub fn shape(self) -> usize {
        shape_of(self.file, self.arguments.iter().map(|&argument| self.labelled(argument).0))
    }

    fn labelled(self, argument: Expr) -> (&'p str, Expr) {
        match self.expr_node(argument) {
            Some(&ExprNode::Keyword { name, value }) => (self.file.facts.name(name).text, value),
            _ => (UNLABELLED, argument),
        }
    }

    /// The member of the expected type that an argument is or calls.
    pub fn shorthand(self, argument: Expr) -> Option<&'p Site> {
        let named = if let Some(&ExprNode::Call { callee, .. }) = self.expr_node(argument) { callee } else { argument };
        let Expr::Site(site) = named else { return None };
        let site = &self.file.facts[site];
        let Lookup::Member(object) = site.lookup else { return None };
        matches!(self.expr_node(object), Some(ExprNode::Expected { .. })).then_some(site)
    }

    pub fn is_closure(self, argument: Expr) -> bool {
        matches!(argument, Expr::Def(id) if self.file.facts[id].kind == DefKind::Function)
    }

    /// Each argument with its parameter, where labels must be written in order. `None` if they are not the function's.
    pub fn labelled_pairs(self, function: &Candidate<'p>) -> Option<Vec<(Expr, DefRef<'p>)>> {
        let parameters = written_parameters(function);
        let (mut rest, mut pairs) = (&parameters[..], Vec::<(Expr, DefRef)>::new());
        let may_be_left_out = |parameter: &DefRef| parameter.is(Flags::OPTIONAL | Flags::VARIADIC);
        for (index, &argument) in self.arguments.iter().enumerate() {
            let (label, value) = self.labelled(argument);
            let next = rest.iter().position(|parameter| parameter.name().text == label || !may_be_left_out(parameter));
            let next = next.filter(|&at| rest[at].name().text == label);
            let repeated = pairs.last().filter(|(_, last)| last.is(Flags::VARIADIC) && label == UNLABELLED);
            let at = match (next, repeated) {
                // A trailing closure goes without its label.
                (None, _) if self.is_closure(argument) => {
                    let later = self.arguments.len() - index - 1;
                    let required = rest.iter().position(|parameter| !may_be_left_out(parameter));
                    required.or(rest.len().checked_sub(later + 1))?
                }
                (_, Some(&(_, variadic))) => {
                    pairs.push((value, variadic));
                    continue;
                }
                (next, None) => next?,
            };
            pairs.push((value, rest[at]));
            rest = &rest[at + 1..];
        }
        rest.iter().all(may_be_left_out).then_some(pairs)
    }
}
