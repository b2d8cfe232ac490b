//! Makes the definitions that open no scope: variables, parameters, fields and imports.
//!
//! One draft may define several, since a pattern such as `(a, b)` is taken apart into its names.

use super::defining_names::DefiningNames;
use super::types;
use crate::base::Role;
use crate::extract::drafts::{Draft, define, flags_of};
use crate::extract::expressions::{Lowerer, MAX_DEPTH, holes_before};
use crate::extract::source::{Match, Node, Source};
use crate::ir::facts::{DefId, DefKind, Expr, ExprNode, Flags, Lookup, ScopeId, WantedKind};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

pub fn define_all<'a>(lowerer: &mut Lowerer<'a>, defining: &mut DefiningNames, draft: &Draft<'a>, scope: ScopeId) {
    types::extend_owner(lowerer, draft, scope);
    let given = given_to(lowerer, draft, scope);
    let mut binder = Binder { source: lowerer.out.source(), lowerer, defining, draft, depth: 0 };
    if let Some(pattern) = draft.part(Part::Pattern) {
        return binder.bind_pattern(pattern, given);
    }
    let def = binder.bind_name(draft.binds, scope, given);
    if draft.kind == DefKind::Glob {
        lowerer.out[def].exceptions = draft.parts(Part::Exception).into_iter().map(|it| lowerer.lower(it)).collect();
    }
}

/// The type and the value that a name or a pattern gets.
#[derive(Clone, Copy)]
struct Given {
    declared: Option<Expr>,
    value: Option<Expr>,
}

impl Given {
    fn value(value: Expr) -> Self {
        Self { declared: None, value: Some(value) }
    }
}

fn given_to<'a>(lowerer: &mut Lowerer<'a>, draft: &Draft<'a>, scope: ScopeId) -> Given {
    let declared = types::declared(lowerer, draft);
    let Some(written) = draft.part(Part::Value).map(|value| lowerer.lower(value)) else {
        return Given { declared, value: None };
    };
    let argument = draft.has(QueryFlags::OUT_ARGUMENT).then(|| lowerer.lower(draft.node));
    let out = &mut lowerer.out;
    types::expect(out, Some(written), declared);
    let value = if let (Expr::Node(call), Some(argument)) = (written, argument) {
        let expected = out.add_expr(ExprNode::Expected { call, argument });
        out.add_expr(ExprNode::Instance(expected))
    } else if draft.has(QueryFlags::ITERATES) {
        out.add_expr(ExprNode::Element(written))
    } else if let Some(method) = draft.settings.result_of.as_deref().map(|method| out.intern(method)) {
        out.add_expr(ExprNode::ResultOf { object: written, method })
    } else if draft.has(QueryFlags::INDEXES) {
        out.add_expr(ExprNode::Index { base: written, arguments: Box::default() })
    } else {
        written
    };
    if matches!(draft.kind, DefKind::Alias | DefKind::Glob) && !draft.has(QueryFlags::DELEGATES) {
        // An alias in an object literal, as in `{ total }`, imports nothing.
        if out.kind_of_scope(scope) == Some(DefKind::Object) {
            out.mark(value, Role::Reference, WantedKind::Anything);
        } else {
            out.mark(value, Role::Import, WantedKind::Anything);
            out.mark_start_of_import(value);
        }
    }
    Given { declared, value: Some(value) }
}

/// Defines the names of one draft.
struct Binder<'b, 'a> {
    source: &'a Source<'a>,
    lowerer: &'b mut Lowerer<'a>,
    defining: &'b mut DefiningNames,
    draft: &'b Draft<'a>,
    /// How many patterns are around the one that is being taken apart.
    depth: u32,
}

impl<'a> Binder<'_, 'a> {
    fn define(&mut self, kind: DefKind, name: Option<Node>, scope: ScopeId, given: Given) -> DefId {
        let out = &mut self.lowerer.out;
        let def = define(out, self.draft, kind, name, scope);
        (out[def].declared, out[def].value) = (given.declared, given.value);
        def
    }

    fn bind_name(&mut self, name: Option<Node>, written_in: ScopeId, given: Given) -> DefId {
        let (out, is_promoted) = (&self.lowerer.out, self.draft.has(QueryFlags::PROMOTED));
        let (kind, scope) = match self.draft.kind {
            DefKind::Field if is_promoted => (DefKind::Field, out.type_body_from(written_in).unwrap_or(written_in)),
            DefKind::Variable if out.is_type_body(written_in) => (DefKind::Field, written_in),
            kind => (kind, written_in),
        };
        let def = self.define(kind, name, scope, given);
        if kind == DefKind::Parameter {
            let Lowerer { out, receivers, .. } = &mut *self.lowerer;
            receivers.add_parameter(scope, out[def].name);
            if is_promoted && let Some(members) = out.type_body_from(out.scope_at(self.draft.node.start)) {
                self.define(DefKind::Field, name, members, given);
            }
        }
        def
    }

    fn bind_pattern(&mut self, pattern: Node, given: Given) {
        let (name, flags) = self.source.declared_name(pattern);
        if self.draft.kind == DefKind::Parameter && !self.source.is(name, Construct::Reference) {
            // The parameter keeps its place in the list, and the names are variables that take from it.
            let whole = self.bind_name(None, self.lowerer.out.scope_at(pattern.start), given);
            for def in self.names_in(pattern, Given::value(Expr::Def(whole))) {
                self.lowerer.out[def].kind = DefKind::Variable;
            }
        } else {
            for def in self.names_in(pattern, given) {
                self.lowerer.out[def].flags |= flags_of(flags);
            }
        }
    }

    /// Takes a pattern apart, and returns the definitions that this has added.
    fn names_in(&mut self, pattern: Node, given: Given) -> impl Iterator<Item = DefId> + use<> {
        let first = self.lowerer.out.defs.len() as u32;
        self.take_apart(pattern, given);
        (first..self.lowerer.out.defs.len() as u32).map(DefId)
    }

    fn take_apart(&mut self, pattern: Node, given: Given) {
        let Some(found) = self.source.expression(pattern).filter(|_| self.depth < MAX_DEPTH) else { return };
        self.depth += 1;
        match found.construct {
            Construct::Reference => self.bind_leaf(pattern, given),
            Construct::Member => self.bind_field(found, given),
            Construct::Same | Construct::Either => {
                for inner in self.source.listed_parts(found, Part::Value) {
                    self.take_apart(inner, given);
                }
            }
            _ => {
                let instance = given.declared.map(|declared| self.lowerer.out.add_expr(ExprNode::Instance(declared)));
                self.share_out(found, instance.or(given.value).unwrap_or(Expr::Unknown));
            }
        }
        self.depth -= 1;
    }

    /// Gives each part of a tuple, a record or a constructor's pattern its share of the `whole` value.
    fn share_out(&mut self, found: &'a Match<'a>, whole: Expr) {
        let (source, construct) = (self.source, found.construct);
        let field_name = source.part(found, Part::Name).filter(|_| construct == Construct::Keyword);
        let named_type = source.part(found, Part::Type).or_else(|| source.part(found, Part::Callee));
        let named_type = named_type.map(|node| self.lowerer.lower(node));
        // The pattern `Some(x)` is no call.
        self.lowerer.skip(found.node);

        let inner = if construct == Construct::Call { Part::Argument } else { Part::Value };
        if let Some(name) = field_name.filter(|_| source.part(found, inner).is_none()) {
            let field = self.lowerer.out.add_use(name, Lookup::Member(whole));
            return self.bind_leaf(name, Given::value(field));
        }
        let (mut is_after_rest, count) = (false, source.parts(found, inner).count());
        // Only the literals of an untyped language have positions.
        let has_positions = construct == Construct::Tuple && source.spec.untyped.is_some();
        let (mut holes, mut from) = (0, found.node.start);
        for (index, node) in source.parts(found, inner).enumerate() {
            let (is_rest, from_end) = (source.is(node, Construct::Spread), index as i32 - count as i32);
            is_after_rest |= is_rest;
            holes += if has_positions { holes_before(source, found.node, from, node) } else { 0 };
            from = node.end;
            let index = index + holes;
            let out = &mut self.lowerer.out;
            let share = match (construct, field_name, named_type) {
                (Construct::Keyword, Some(name), _) => out.add_use(name, Lookup::Member(whole)),
                (Construct::Cast, _, Some(named_type)) => out.add_expr(ExprNode::Instance(named_type)),
                _ if is_rest && has_positions => {
                    let end = Some(from_end + 1).filter(|&end| end != 0);
                    out.add_expr(ExprNode::Slice { of: whole, bounds: Some((index as i32, end)) })
                }
                _ if is_after_rest && has_positions => {
                    let tuple = out.add_expr(ExprNode::Slice { of: whole, bounds: Some((from_end, None)) });
                    out.add_expr(ExprNode::Part { tuple, index: 0 })
                }
                (Construct::Spread, ..) if source.spec.untyped.is_some() => whole,
                _ if is_after_rest => Expr::Unknown,
                (Construct::Tuple, ..) => out.add_expr(ExprNode::Part { tuple: whole, index: index as u32 }),
                (Construct::Call, _, Some(constructor)) => {
                    let field = out.ordinal(index);
                    out.add_expr(ExprNode::Payload { constructor, value: whole, field })
                }
                _ => Expr::Unknown,
            };
            self.take_apart(node, Given::value(share));
        }
    }

    fn bind_leaf(&mut self, name: Node, given: Given) {
        let source = self.source;
        if source.spec.scopes.capitalised_constants && source.text_of(name).starts_with(char::is_uppercase) {
            return;
        }
        // A qualified name gives a value to what is declared elsewhere.
        if self.draft.kind != DefKind::Alias && source.prefixes_at(name.start).next().is_some() {
            return;
        }
        // An assignment to a variable that is declared elsewhere is also a use of it.
        if !self.draft.has(QueryFlags::REASSIGNS) {
            self.defining.add(name);
        }
        self.bind_name(Some(name), self.lowerer.out.scope_at(name.start), given);
    }

    /// An assignment to a member of the receiver defines a field.
    fn bind_field(&mut self, member: &Match, given: Given) {
        let name = self.source.part(member, Part::Name).filter(|_| self.draft.has(QueryFlags::ASSIGNMENT));
        let owner = self.source.part(member, Part::Object).and_then(|it| self.lowerer.type_whose_receiver_is(it));
        let Some(members) = name.and(owner).and_then(|owner| self.lowerer.out[owner].inner) else { return };
        let field = self.define(DefKind::Field, name, members, given);
        self.lowerer.out[field].flags = Flags::ASSIGNMENT;
    }
}
