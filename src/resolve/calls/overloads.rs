//! The choice among functions of one name, and the joining of a prototype to its body.

use super::signatures::Signatures;
use super::{Call, written_parameters};
use crate::ir::facts::{DefKind, Expr, ExprId, ExprNode, Flags, Site};
use crate::language::spec::Extensions;
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::types::generics::is_generic;
use crate::resolve::types::partial_types::is_part;
use crate::resolve::value::{Candidate, Candidates, DefRef, LibrarySort, Value, Values};

/// How well an argument suits a parameter, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// With the number of steps from the argument's type to the parameter's.
    Sure(u32),
    Unknown,
    /// Only a conversion that we know nothing of could make it fit.
    Unlikely,
}

impl<'p> Linker<'p> {
    pub fn choose_overload(
        &mut self,
        mut candidates: Candidates<'p>,
        file: &'p File,
        call: Option<ExprId>,
    ) -> Candidates<'p> {
        if candidates.found.len() < 2 || !candidates.found.iter().any(|found| found.def.kind.is_callable()) {
            return candidates;
        }
        if self.rules.scopes.clauses && !self.rules.types.overloading {
            return self.choose_among_clauses(candidates, call.and_then(|id| Call::at(file, id)));
        }
        let (functions, others): (Vec<_>, Vec<_>) =
            candidates.found.drain(..).partition(|found| found.def.kind.is_callable());
        let mut overloads = self.join_prototypes(functions);
        let mut is_sure = true;
        if let Some(call) = call.and_then(|id| Call::at(file, id)) {
            keep_if_any(&mut overloads, |(declared, _)| takes(declared, call));
            // A type's own method hides those that it has for an interface's sake.
            let is_one_type = self.rules.types.extensions == Extensions::Global;
            keep_if_any(&mut overloads, |(_, def)| {
                is_one_type
                    || def.owner().is_none_or(|owner| owner.kind != DefKind::Extension || owner.supertypes.is_empty())
            });
            if overloads.len() > 1 {
                is_sure = self.keep_best(&mut overloads, call);
            }
            if self.rules.types.exact_fit || self.rules.types.exact_calls {
                // Among equals, the one wins that leaves nothing to be filled in.
                keep_if_any(&mut overloads, |(declared, _)| written_parameters(declared).len() == call.arguments.len());
                if is_sure || self.rules.types.exact_fit {
                    keep_if_any(&mut overloads, |(_, def)| def.file.facts.type_parameter_count(def.id) == 0);
                }
            }
            if overloads.len() > 1 {
                let is_caller_constant = call.is_in_constant_method();
                keep_if_any(&mut overloads, |(_, def)| def.is(Flags::CONSTANT) == is_caller_constant);
                is_sure = false;
            }
        }
        if call.is_none() && self.rules.types.optional_parentheses {
            keep_if_any(&mut overloads, |(_, def)| def.parameters.is_empty());
        }
        let is_guess = !is_sure || overloads.len() > 1;
        candidates.is_tied = overloads.iter().skip(1).any(|(_, def)| !self.are_alternatives(overloads[0].1, *def));
        candidates.found.extend(overloads.into_iter().map(|(declared, def)| Candidate { def, ..declared }));
        // What is assigned over a function, such as a wrapped version of it, is still that function's symbol.
        let is_distinct =
            |other: &Candidate<'p>| candidates.found.iter().all(|found| found.def != other.def.canonical());
        let others: Vec<_> = others.into_iter().filter(is_distinct).collect();
        candidates.found.extend(others);
        candidates.guessed_if(is_guess)
    }

    /// Whether a call has led only to functions that its arguments do not seem to suit.
    pub fn is_inapplicable(&mut self, candidates: &Candidates<'p>, file: &'p File, call: Option<ExprId>) -> bool {
        let Some(call) = call.filter(|_| self.rules.types.exact_fit).and_then(|id| Call::at(file, id)) else {
            return false;
        };
        let mut misfits = |found: &Candidate<'p>| {
            let is_checked = found.def.kind == DefKind::Function && !found.def.parameters.is_empty();
            is_checked
                && !found.def.is_stub()
                && (!takes(found, call) || self.fits(found, call).contains(&Fit::Unlikely))
        };
        !candidates.found.is_empty() && candidates.found.iter().all(&mut misfits)
    }

    /// Whether a library's type may give the receiver more overloads. If not, a misfit is an implicit conversion.
    pub fn may_inherit_overloads(&mut self, candidates: &Candidates<'p>) -> bool {
        let Some(Value::Instance(receiver)) = candidates.found.first().and_then(|found| found.receiver.as_ref()) else {
            return false;
        };
        self.ancestors(receiver.def).iter().any(|ancestor| !matches!(ancestor, Value::Instance(_)))
    }

    /// Whether two functions are one, written for different platforms or settings, so that each can be the target.
    fn are_alternatives(&mut self, one: DefRef<'p>, other: DefRef<'p>) -> bool {
        if self.rules.types.overloading {
            one.kind == DefKind::Macro
                || other.kind == DefKind::Macro
                || (one.owner().is_none() || self.rules.types.exact_fit && one.owner() == other.owner())
                    && self.have_same_parameters(one, other, false)
        } else {
            one.owner().is_none() || one.owner() == other.owner()
        }
    }

    /// Pairs each distinct function's declaration, which has its default arguments, with its body.
    fn join_prototypes(&mut self, functions: Vec<Candidate<'p>>) -> Vec<(Candidate<'p>, DefRef<'p>)> {
        let (prototypes, bodies): (Vec<_>, Vec<_>) =
            functions.into_iter().partition(|found| found.def.is(Flags::SIGNATURE));
        let mut joined: Vec<_> =
            bodies.into_iter().map(|body| (body.def, body)).map(|(def, body)| (body, def)).collect();
        if prototypes.is_empty() {
            return joined;
        }
        let mut known = Signatures::default();
        joined.iter().for_each(|&(_, def)| known.add(self, def));
        for prototype in prototypes {
            let alike = known.like(self, prototype.def);
            match self.body_among(prototype.def, &alike) {
                Some(body) => {
                    joined.iter_mut().filter(|(_, def)| *def == body).for_each(|entry| entry.0 = prototype.clone())
                }
                None => {
                    let def = prototype.def.canonical();
                    known.add(self, def);
                    joined.push((prototype, def));
                }
            }
        }
        joined
    }

    /// Which of some functions of its name a prototype declares.
    pub fn body_among(&mut self, prototype: DefRef<'p>, overloads: &[DefRef<'p>]) -> Option<DefRef<'p>> {
        if !self.rules.types.overloading {
            return overloads.iter().copied().find(|&candidate| candidate == prototype.canonical());
        }
        let is_elsewhere = |def: &DefRef| {
            let is_beside = |owner: DefRef| is_part(owner) && prototype.owner().is_some_and(is_part);
            def.owner().is_none_or(|owner| owner.kind == DefKind::Extension || is_beside(owner))
        };
        let mut bodies: Vec<_> =
            overloads.iter().copied().filter(|def| def.kind != DefKind::Macro && is_elsewhere(def)).collect();
        bodies.retain(|body| body.parameters.len() == prototype.parameters.len());
        let same_arity = bodies.clone();
        bodies.retain(|&body| self.have_same_parameters(prototype, body, false));
        keep_if_any(&mut bodies, |body| body.is(Flags::CONSTANT) == prototype.is(Flags::CONSTANT));
        // Without a class around it, a function is seldom overloaded, and its types are often spelled two ways.
        let only =
            same_arity.first().filter(|_| same_arity.len() == 1 && overloads.len() == 1 && prototype.owner().is_none());
        bodies.first().or(only).copied()
    }

    /// Drops the candidates that fit worse than another. Returns whether the arguments' types were enough to tell.
    fn keep_best(&mut self, overloads: &mut Vec<(Candidate<'p>, DefRef<'p>)>, call: Call<'p>) -> bool {
        let mut scored = Vec::new();
        for candidate in overloads.drain(..) {
            scored.push((self.fits(&candidate.0, call), candidate));
        }
        let has_likely = scored.iter().any(|(fits, _)| !fits.contains(&Fit::Unlikely));
        keep_if_any(&mut scored, |(fits, _)| !fits.contains(&Fit::Unlikely));
        let is_sure = has_likely && (scored.len() == 1 || scored.iter().all(|(fits, _)| !fits.contains(&Fit::Unknown)));
        let is_exact = |(fits, _): &(Vec<Fit>, _)| fits.iter().all(|fit| *fit == Fit::Sure(0));
        let types = &self.rules.types;
        let is_sure = is_sure || (types.exact_fit || types.exact_calls) && scored.iter().any(is_exact);
        let cost = |(fits, (found, _)): &(Vec<Fit>, (Candidate, DefRef))| {
            let steps = fits.iter().map(|fit| {
                if let Fit::Sure(steps) = fit { *steps } else { 1000 * (1 + u32::from(*fit == Fit::Unlikely)) }
            });
            steps.sum::<u32>()
                + u32::from(written_parameters(found).iter().any(|parameter| parameter.is(Flags::VARIADIC)))
        };
        let best = scored.iter().map(cost).min();
        overloads.extend(scored.into_iter().filter(|entry| Some(cost(entry)) == best).map(|(_, candidate)| candidate));
        is_sure
    }

    fn fits(&mut self, function: &Candidate<'p>, call: Call<'p>) -> Vec<Fit> {
        let mut fits = Vec::new();
        for (argument, parameter) in call.pairs(function) {
            if let Some(shorthand) = call.shorthand(argument) {
                fits.push(self.fit_shorthand(shorthand, parameter, call.file));
                continue;
            }
            let (actual, accepted) = (self.eval(call.file, argument), self.accepted_by(parameter));
            let mut fit = self.fit(&actual, &accepted);
            if parameter.is(Flags::VARIADIC) {
                let whole = self.declared_values(parameter);
                fit = self.fit(&actual, &whole).min(if let Fit::Sure(steps) = fit {
                    Fit::Sure(steps + 100)
                } else {
                    fit
                });
            }
            fits.push(fit);
        }
        fits
    }

    /// A member with no receiver takes its type from the chosen overload, so it suits the type that has such a member.
    fn fit_shorthand(&mut self, site: &Site, parameter: DefRef<'p>, from: &'p File) -> Fit {
        let query = NameQuery { name: from.facts.name(site.name), want: site.want, from };
        let accepted = self.accepted_by(parameter);
        let has_it = accepted.iter().any(|wanted| !self.member(wanted, query).found.is_empty());
        if has_it { Fit::Sure(0) } else { Fit::Unknown }
    }

    pub fn fit(&mut self, actual: &Values<'p>, accepted: &Values<'p>) -> Fit {
        let each = actual.iter().map(|value| accepted.iter().map(|wanted| self.fit_one(value, wanted)).min());
        let worst = each.max().flatten().unwrap_or(Fit::Unknown);
        if actual.is_guess && worst == Fit::Unlikely { Fit::Unknown } else { worst }
    }

    fn fit_one(&mut self, value: &Value<'p>, wanted: &Value<'p>) -> Fit {
        let wanted_name = wanted.library_type().map(|name| name.text);
        let takes_anything = wanted_name.is_some() && wanted_name == self.rules.library.root_type.as_deref();
        match (value, wanted) {
            _ if value.is_unknown() || wanted.is_unknown() => Fit::Unknown,
            // A library's constant or member has some type, which may suit another overload better.
            (Value::Library(library), _) if self.rules.types.exact_fit && library.sort != LibrarySort::Instance => {
                Fit::Unknown
            }
            _ if takes_anything => Fit::Sure(50),
            (_, Value::Instance(open)) if open.is_parameter() => Fit::Sure(49),
            (Value::Instance(open), _) if open.is_parameter() => {
                let bounds = self.bounds(open.def);
                self.deeper(|linker| linker.fit(&bounds, &wanted.clone().into())).unwrap_or(Fit::Unknown)
            }
            (Value::Function(_), _) | (_, Value::Function(_)) if self.rules.types.function_types => {
                self.fit_function(value, wanted)
            }
            (Value::Function(_), Value::Instance(of)) if of.def.kind != DefKind::Interface => Fit::Unlikely,
            (Value::Type(variant), _) if variant.def.kind == DefKind::Variant => {
                self.fit_one(&Value::Instance(variant.clone()), wanted)
            }
            (Value::Instance(_) | Value::Library(_), Value::Instance(_) | Value::Library(_)) => {
                self.fit_instance(value, wanted)
            }
            _ => Fit::Unknown,
        }
    }

    /// One of the two is a function or a function type.
    fn fit_function(&self, value: &Value<'p>, wanted: &Value<'p>) -> Fit {
        match (value, wanted) {
            (Value::Function(given), Value::Function(signature)) => {
                let is_alike = written_parameters(given).len() == signature.def.parameters.len();
                if is_alike { Fit::Sure(0) } else { Fit::Unlikely }
            }
            (Value::Instance(_), _) | (_, Value::Instance(_)) => Fit::Unlikely,
            _ => match value.library_type().or(wanted.library_type()) {
                Some(name) if self.rules.types.conversions.contains_key(name.text) => Fit::Unlikely,
                _ => Fit::Unknown,
            },
        }
    }

    fn fit_instance(&mut self, value: &Value<'p>, wanted: &Value<'p>) -> Fit {
        let ancestors =
            if let Value::Instance(applied) = value { self.ancestors(applied.def) } else { Default::default() };
        let mut mro = std::iter::once(value).chain(ancestors.iter());
        if let Some(steps) = mro.clone().position(|step| step.resembles(wanted, 0)) {
            return self.fit_elements(value, wanted).unwrap_or(Fit::Sure(steps as u32));
        }
        let conversions = &self.rules.types.conversions;
        let (from, to) = (value.library_type(), wanted.library_type());
        let wider = from.and_then(|from| conversions.get(from.text));
        if let Some(steps) = wider.zip(to).and_then(|(wider, to)| wider.iter().position(|name| name == to.text)) {
            return Fit::Sure(10 + steps as u32);
        }
        // A library's type that the adapter says nothing of may be related to any other of the library's.
        let is_unfamiliar = |value: &Value| match value {
            Value::Library(library) => !conversions.contains_key(library.name.text),
            _ => value.is_unknown(),
        };
        let is_closed = to.is_some_and(|to| conversions.contains_key(to.text));
        let is_open =
            mro.any(|step| is_unfamiliar(step) && (to.is_some() && !is_closed || step.library_type().is_none()));
        if is_open || from.is_some() && is_unfamiliar(wanted) { Fit::Unknown } else { Fit::Unlikely }
    }

    /// `Unlikely` for two arrays, or the like, of unrelated things.
    fn fit_elements(&mut self, value: &Value<'p>, wanted: &Value<'p>) -> Option<Fit> {
        let (Value::Instance(value), Value::Instance(wanted)) = (value, wanted) else { return None };
        let (actual, accepted) =
            (value.arguments().first()?, wanted.arguments().first().filter(|_| value.def == wanted.def)?);
        self.deeper(|linker| linker.fit(actual, accepted)).filter(|&fit| fit == Fit::Unlikely)
    }

    /// Whether `method`, in a subtype, takes the place of `base`, which has the same name.
    pub fn can_override(&mut self, method: DefRef<'p>, base: DefRef<'p>) -> bool {
        let types = &self.rules.types;
        let is_same_result = !types.structural
            || method.declared.is_some() == base.declared.is_some() && self.have_same_type(method, base, true);
        !(types.overloading || types.structural) || is_same_result && self.have_same_parameters(method, base, true)
    }

    /// Whether two definitions of one name could not both be part of one program.
    pub fn are_interchangeable(&mut self, one: DefRef<'p>, other: DefRef<'p>) -> bool {
        let are_overloads =
            self.rules.types.overloading && one.kind == DefKind::Function && other.kind == DefKind::Function;
        let is_private = one.is(Flags::PRIVATE) || other.is(Flags::PRIVATE);
        let extends = |def: DefRef| def.receiver.is_some() && def.kind == DefKind::Property;
        one.kind == other.kind
            && self.have_same_arity(one, other)
            && !extends(one)
            && (!are_overloads
                || is_private && one.parameters.len() == other.parameters.len()
                || self.have_same_parameters(one, other, false))
    }

    fn have_same_arity(&self, one: DefRef, other: DefRef) -> bool {
        let arity = |def: DefRef| def.file.facts.type_parameter_count(def.id);
        !self.rules.types.generic_arity || arity(one) == arity(other)
    }

    fn have_same_parameters(&mut self, one: DefRef<'p>, other: DefRef<'p>, generics_match_all: bool) -> bool {
        let [ones, others] = [one, other].map(|def| written_parameters(&Candidate::plain(def)));
        if self.rules.types.labels && !ones.iter().map(|it| it.name()).eq(others.iter().map(|it| it.name())) {
            return false;
        }
        let is_same_receiver = match (one.receiver, other.receiver) {
            (Some(_), Some(_)) => {
                generics_match_all || self.extended_type(one).resembles(&self.extended_type(other), 1)
            }
            (one, other) => one.is_none() && other.is_none(),
        };
        is_same_receiver
            && self.have_same_arity(one, other)
            && ones.len() == others.len()
            && ones.into_iter().zip(others).all(|(one, other)| self.have_same_type(one, other, generics_match_all))
    }

    /// Types that are not understood count as the same.
    fn have_same_type(&mut self, one: DefRef<'p>, other: DefRef<'p>, generics_match_all: bool) -> bool {
        let (one, other) = (self.declared_values(one), self.declared_values(other));
        let is_open = |values: &Values| matches!(&values[..], [Value::Instance(of)] if of.is_parameter());
        let is_function = |values: &Values| matches!(&values[..], [Value::Function(_)]);
        let is_vague = one.has_unknown() || other.has_unknown() || is_function(&one) && is_function(&other);
        let is_settled = |values: &Values| match &values[..] {
            [Value::Instance(of)] => {
                of.arguments.is_some() && !of.arguments().iter().any(|it| it.has_unknown() || is_generic(it))
            }
            _ => false,
        };
        let depth = u8::from(self.rules.types.exact_fit && is_settled(&one) && is_settled(&other));
        is_vague || is_open(&other) && (generics_match_all || is_open(&one)) || one.resembles(&other, depth)
    }
}

/// Whether a function accepts as many arguments as a call gives.
pub fn takes<'p>(function: &Candidate<'p>, call: Call<'p>) -> bool {
    if call.file.adapter.spec.types.labels {
        return call.labelled_pairs(function).is_some();
    }
    let parameters = written_parameters(function);
    let required = parameters.iter().filter(|parameter| !parameter.is(Flags::OPTIONAL | Flags::VARIADIC)).count();
    let is_variadic = parameters.iter().any(|parameter| parameter.is(Flags::VARIADIC));
    let is_spread =
        call.arguments.iter().any(|&argument| matches!(call.expr_node(argument), Some(ExprNode::Spread(_))));
    let is_foreign = |&argument: &Expr| match call.expr_node(argument) {
        Some(&ExprNode::Keyword { name, .. }) => parameters.iter().all(|it| it.name() != call.file.facts.name(name)),
        _ => false,
    };
    if call.file.adapter.spec.types.overloading && !is_variadic && call.arguments.iter().any(is_foreign) {
        return false;
    }
    is_spread || call.arguments.len() >= required && (is_variadic || call.arguments.len() <= parameters.len())
}

/// Narrows a list, unless that would leave nothing.
pub fn keep_if_any<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}
