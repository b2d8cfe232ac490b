//! What `self`, `this` and `super` mean at a place.

use rustc_hash::FxHashMap;

use crate::extract::source::{Match, Node};
use crate::extract::strategies::ruby_bare_names;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, DefKind, Expr, ExprNode, Flags, Lookup, NameId, ScopeId};
use crate::language::spec::MemberScope;
use crate::language::vocabulary::QueryFlags;

/// What the definitions so far have told about receivers.
#[derive(Default)]
pub struct Receivers {
    /// Each type's first supertype that is no mixin.
    parents: FxHashMap<DefId, Expr>,
    /// The name of the first parameter in each function's scope.
    first_parameters: FxHashMap<ScopeId, NameId>,
}

impl Receivers {
    pub fn add_parent(&mut self, of: DefId, parent: Expr) {
        self.parents.insert(of, parent);
    }

    /// Parameters must be added in source order.
    pub fn add_parameter(&mut self, scope: ScopeId, name: NameId) {
        self.first_parameters.entry(scope).or_insert(name);
    }

    /// The meaning of a `@super`.
    pub fn lower_super(&self, out: &Writer, found: &Match) -> Expr {
        let Some(owner) = type_of(of_method(out, found.node)) else { return Expr::Unknown };
        match found.has(QueryFlags::AS_TYPE) {
            true => self.parents.get(&owner).copied().unwrap_or(Expr::Unknown),
            false => Expr::Super(owner),
        }
    }

    /// The type whose receiver the expression at `offset` is, if it is one. It may be a method's first parameter.
    pub fn type_whose_receiver_is(&self, out: &Writer, value: Expr, offset: u32) -> Option<DefId> {
        match value {
            Expr::Site(site) if matches!(out[site].lookup, Lookup::Lexical) => {
                let with_receiver = |method: DefId| Some((out[method].inner?, in_first_parameter(out, method)?));
                let (scope, receiver) = out.owners_around(offset).find_map(with_receiver)?;
                type_of(receiver).filter(|_| self.first_parameters.get(&scope) == Some(&out[site].name))
            }
            _ => type_of(value),
        }
    }
}

/// The meaning of a `@self`.
pub fn lower_self(out: &mut Writer, found: &Match) -> Expr {
    let (scopes, node) = (&out.source().spec.scopes, found.node);
    if scopes.implicit_receivers && !found.has(QueryFlags::OWN_INSTANCE) {
        innermost(out, node)
    } else if found.has(QueryFlags::AS_TYPE) {
        type_of(of_method(out, node)).map_or(Expr::Unknown, Expr::Def)
    } else if found.has(QueryFlags::RECEIVER_TYPE) {
        type_of(of_method(out, node)).map_or(Expr::Unknown, Expr::ThisType)
    } else if scopes.members == MemberScope::Nested {
        ruby_bare_names::receiver(out, node)
    } else {
        of_method(out, node)
    }
}

/// What a function's first parameter holds, in a language that passes the receiver there.
pub fn in_first_parameter(out: &Writer, function: DefId) -> Option<Expr> {
    let def = &out[function];
    let is_method = def.kind.is_callable() && def.name != NameId::NONE && !def.is(Flags::STATIC);
    let owner = out.owner_of(function).filter(|_| is_method && out.source().spec.types.first_parameter_is_receiver)?;
    Some(if def.is(Flags::CLASS_METHOD) { Expr::ThisType(owner) } else { Expr::This(owner) })
}

fn type_of(receiver: Expr) -> Option<DefId> {
    if let Expr::This(owner) | Expr::ThisType(owner) = receiver { Some(owner) } else { None }
}

/// The receiver of the method around a node.
fn of_method(out: &Writer, node: Node) -> Expr {
    let (mut is_static, mut is_bound) = (false, false);
    let has_plain_objects = out.source().spec.has_keys_as_members();
    for owner in out.owners_around(node.start) {
        let def = &out[owner];
        if let Some(made) = made_by(out, owner) {
            return Expr::This(made);
        }
        // An object is the receiver only of a function that has one of its own.
        let is_object = def.kind == DefKind::Object || def.kind == DefKind::Extension && has_plain_objects;
        if is_object && !is_bound {
            is_static = false;
        } else if def.kind.has_members() {
            return if is_static { Expr::ThisType(owner) } else { Expr::This(owner) };
        }
        if def.is(Flags::BINDS_SELF) && out.owner_of(owner).is_none() {
            // A function that is assigned to the module's exports is their method.
            if has_plain_objects && def.flags.contains(Flags::EXPORTED | Flags::GLOBAL | Flags::HIDDEN) {
                return Expr::Module(ScopeId::FILE, 0);
            }
            break;
        }
        is_static |= def.is(Flags::STATIC);
        is_bound |= def.is(Flags::BINDS_SELF);
    }
    Expr::Unknown
}

/// The extension around a function that is flagged `makes_objects`.
fn made_by(out: &Writer, function: DefId) -> Option<DefId> {
    let around = out[out[out[function].inner?].parent?].owner;
    around.filter(|&it| out[it].kind == DefKind::Extension && out[it].declared == Some(Expr::Def(function)))
}

/// The receiver in a language where a `@receiver`, or the type of a closure, can put another in place of the method's.
fn innermost(out: &mut Writer, node: Node) -> Expr {
    let (mut closures, mut written) = (Vec::new(), None);
    for owner in out.owners_around(node.start) {
        written = out[owner].receiver;
        if written.is_some() || out[owner].kind.has_members() {
            break;
        }
        closures.extend((out[owner].name == NameId::NONE).then_some(owner));
    }
    let outermost = match written {
        Some(written) => out.add_expr(ExprNode::Instance(written)),
        None => of_method(out, node),
    };
    closures.into_iter().rfold(outermost, |outer, closure| out.add_expr(ExprNode::LambdaReceiver { closure, outer }))
}
