//! Lowers the types that a definition writes: its own, its supertypes, and the one that it extends.

use crate::base::Role;
use crate::extract::drafts::Draft;
use crate::extract::expressions::{Lowerer, shorthand_in};
use crate::extract::source::Node;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, DefKind, ExpectedFrom, Expr, ExprNode, Lookup, NameId, ScopeId, WantedKind};
use crate::language::vocabulary::{Construct, Part};

/// The `@type`s of a definition, as the argument of its setting `type` if it has one.
pub fn declared<'a>(lowerer: &mut Lowerer<'a>, draft: &Draft<'a>) -> Option<Expr> {
    let written: Vec<_> = draft.parts(Part::Type).into_iter().map(|node| lowerer.lower_type(node)).collect();
    let written = (!written.is_empty()).then(|| lowerer.out.either(written));
    let Some(wrapper) = draft.library_type() else { return written };
    let base = Expr::Builtin(lowerer.out.intern(wrapper));
    Some(lowerer.out.add_expr(ExprNode::Index { base, arguments: written.into_iter().collect() }))
}

pub fn supertypes(lowerer: &mut Lowerer, nodes: Vec<Node>) -> Vec<Expr> {
    let source = lowerer.out.source();
    // A keyword in the list is an option, such as `metaclass=Meta`.
    let nodes = nodes.into_iter().filter(|&node| !source.is(node, Construct::Keyword) && !source.is_ignored(node));
    let lower = |node| {
        let supertype = lowerer.lower_type(node);
        lowerer.out.mark(supertype, Role::Supertype, WantedKind::Type);
        supertype
    };
    nodes.map(lower).collect()
}

/// Says which type an extension extends, and names it after that type.
pub fn set_extended(lowerer: &mut Lowerer, extension: DefId, extended: Option<Node>) {
    let target = extended.map_or(Expr::Unknown, |extended| lowerer.lower_type(extended));
    let out = &mut lowerer.out;
    let_be_a_value(out, target);
    out[extension].declared = Some(target);
    out[extension].name = match (out.head_of(target), target) {
        (Some(site), _) => out[site].name,
        (None, Expr::Builtin(name)) => name,
        _ => NameId::NONE,
    };
}

/// Where members are keys, a function or an object can be extended, and can be a supertype.
pub fn let_be_a_value(out: &mut Writer, written: Expr) {
    if let Some(site) = out.head_of(written).filter(|_| out.source().spec.has_keys_as_members()) {
        out[site].want = WantedKind::Anything;
    }
}

/// Completes the extension that a definition's `@owner` implies around it.
pub fn extend_owner(lowerer: &mut Lowerer, draft: &Draft, scope: ScopeId) {
    let out = &lowerer.out;
    let extension = out[scope].owner.filter(|&def| out[def].kind == DefKind::Extension);
    if let Some(extension) = extension.filter(|_| draft.owner.is_some()) {
        set_extended(lowerer, extension, draft.owner);
        lowerer.out[extension].supertypes = Box::default();
    }
}

/// Tells a closure or a shorthand which type is declared for it.
pub fn expect(out: &mut Writer, value: Option<Expr>, declared: Option<Expr>) {
    let Some((value, declared)) = value.zip(declared) else { return };
    if let Expr::Def(closure) = value {
        out[closure].expected_from = Some(ExpectedFrom::Declared(declared));
    }
    if let Some((site, _)) = shorthand_in(out, value) {
        out[site].lookup = Lookup::Member(declared);
    }
}
