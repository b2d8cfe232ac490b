//! Lowers calls, and tells the callee and the arguments which call they are in.

use super::Lowerer;
use crate::base::Role;
use crate::extract::source::{Match, Node};
use crate::extract::strategies::ruby_bare_names;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefKind, ExpectedFrom, Expr, ExprId, ExprNode, Facts, Lookup, SiteId, WantedKind};
use crate::ir::wiring::Cause;
use crate::language::vocabulary::{Construct, Part, QueryFlags};

impl<'a> Lowerer<'a> {
    pub(super) fn call(&mut self, found: &'a Match<'a>) -> Expr {
        let source = self.source;
        let callee = self.callee(found);
        // A test of an argument's type can decide among overloads.
        let lower = if source.spec.types.narrowed_arguments { Self::lower_narrowed } else { Self::lower };
        let key = source.part(found, Part::Key).map(|key| (key, self.lower(key)));
        let key = key.map(|(key, value)| self.constant(key, value).unwrap_or(value));
        let others = source.listed_parts(found, Part::Argument).into_iter().map(|node| lower(self, node));
        let arguments: Box<[Expr]> = key.into_iter().chain(others).collect();
        let type_arguments =
            source.listed_parts(found, Part::TypeArgument).into_iter().map(|node| self.lower_type(node)).collect();

        let out = &mut self.out;
        if let Some(site) = out.head_of(callee).filter(|_| source.is_in_typing(found.node.start)) {
            (out[site].role, out[site].want) = (Role::Type, WantedKind::only(DefKind::Type));
            return callee;
        }
        let id = out.next_expr_id();
        attach_closures(out, found, id, &arguments);
        attach_callee(out, found, id, callee, &arguments);
        label_keywords(out, found, id);
        let shorthands: Vec<_> = arguments.iter().filter_map(|&argument| shorthand_in(out, argument)).collect();
        let constructs = found.has(QueryFlags::NEW);
        let call = out.add_expr(ExprNode::Call { callee, arguments, type_arguments, constructs });
        for (site, argument) in shorthands {
            out[site].lookup = Lookup::Member(out.add_expr(ExprNode::Expected { call: id, argument }));
        }
        call
    }

    fn callee(&mut self, call: &'a Match<'a>) -> Expr {
        match self.source.part(call, Part::Callee) {
            Some(keyword) if call.has(QueryFlags::OF_RESULT_TYPE) => {
                let function = self.out.owners_around(keyword.start).next();
                let result = function.and_then(|function| self.out[function].declared);
                self.out.add_use(keyword, Lookup::Keyword(result.unwrap_or(Expr::Unknown)))
            }
            Some(node) => self.written_callee(node),
            None if call.construct == Construct::Reference && !call.has(QueryFlags::NEW) => {
                self.reference(call, call.node)
            }
            None if call.has(QueryFlags::ON_RECEIVER) && self.source.listed_parts(call, Part::Name).is_empty() => {
                ruby_bare_names::unnamed_callee(&mut self.out, call)
            }
            None => self.member(call),
        }
    }

    /// A keyword that is called, as in `super(...)`, gets a site so that the call has a place.
    fn written_callee(&mut self, node: Node) -> Expr {
        let callee = self.lower(node);
        if let Some(stored) = self.just_stored(node) {
            return stored;
        }
        let is_keyword = matches!(callee, Expr::Super(_) | Expr::This(_) | Expr::ThisType(_))
            || self.source.expression(node).is_some_and(|found| found.has(QueryFlags::AS_TYPE));
        if is_keyword { self.out.add_use(node, Lookup::Keyword(callee)) } else { callee }
    }
}

/// Lets each closure among the arguments take its parameters' types from the call.
fn attach_closures(out: &mut Writer, call: &Match, id: ExprId, arguments: &[Expr]) {
    for &argument in arguments {
        let passed = match argument {
            Expr::Node(inner) if let ExprNode::Keyword { value, .. } = out[inner] => value,
            _ => argument,
        };
        // The function that a decorator is given lies outside the call, and is no closure.
        if let Expr::Def(closure) = passed
            && call.node.range().contains(&out[closure].at)
        {
            out[closure].expected_from = Some(ExpectedFrom::ArgumentOf(id));
        }
    }
}

/// Makes the callee's name a call site. A callee with no name gets a trigger in its place.
fn attach_callee(out: &mut Writer, call: &Match, id: ExprId, callee: Expr, arguments: &[Expr]) {
    let source = out.source();
    let node = source.part(call, Part::Callee);
    let Some(site) = out.head_of(callee) else {
        if let (Expr::Node(_), Some(node)) = (callee, node) {
            out.add_trigger(Cause::Call(id), node);
        }
        return;
    };
    (out[site].role, out[site].call) = (Role::Call, Some(id));
    // Where a field and a method can share a name, parentheses choose the field.
    let is_field = source.spec.scopes.separate_methods && node.is_some_and(|node| source.is(node, Construct::Same));
    // In `table[key]()` the name is not what is called, but in `Box[int]()` it is. Only resolution can tell.
    let is_indexed = callee != Expr::Site(site);
    if out[site].want == WantedKind::Value && !call.has(QueryFlags::NEW) && !is_field && !is_indexed {
        let arity = source.spec.types.arity.then(|| arity_of(out, arguments)).flatten();
        out[site].want = arity.map_or(WantedKind::Function, WantedKind::Arity);
    }
}

/// The number of arguments that are not named, unless a spread leaves it open.
fn arity_of(facts: &Facts, arguments: &[Expr]) -> Option<u8> {
    arguments.iter().try_fold(0_u8, |arity, argument| match argument {
        Expr::Node(id) if matches!(facts[*id], ExprNode::Spread(_)) => None,
        Expr::Node(id) if matches!(facts[*id], ExprNode::Keyword { .. }) => Some(arity),
        _ => arity.checked_add(1),
    })
}

/// The name of an argument may be that of a field which the call sets.
fn label_keywords(out: &mut Writer, call: &Match, id: ExprId) {
    let source = out.source();
    for argument in source.parts(call, Part::Argument) {
        let keyword = source.expression(argument).filter(|found| found.construct == Construct::Keyword);
        if let Some(name) = keyword.and_then(|keyword| source.part(keyword, Part::Name)) {
            out.add_label(name, Expr::Node(id));
        }
    }
}

/// Finds a shorthand such as Swift's `.red` or `.init()`: a member of `@nothing`, whose type its place must tell.
///
/// Returns its site, and the value without any argument's name.
pub fn shorthand_in(facts: &Facts, value: Expr) -> Option<(SiteId, Expr)> {
    let named = match value {
        Expr::Node(id) => match facts[id] {
            ExprNode::Keyword { value, .. } => return shorthand_in(facts, value),
            ExprNode::Call { callee, .. } => callee,
            _ => return None,
        },
        _ => value,
    };
    let Expr::Site(site) = named else { return None };
    matches!(facts[site].lookup, Lookup::Member(Expr::Nothing)).then_some((site, value))
}
