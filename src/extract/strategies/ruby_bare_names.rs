//! Ruby's rule for a bare name: it is a variable if one was assigned above, and otherwise calls a method of the
//! receiver.
//!
//! So the variables must be known before any expression is read. An adapter selects this with `members = "nested"`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Nesting;
use crate::extract::drafts::Draft;
use crate::extract::source::{Match, Node, Source};
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, DefKind, Expr, Flags, Lookup, NameId, ScopeId, WantedKind};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// The names that do not mean a method of the receiver. In other languages there are none.
#[derive(Default)]
pub struct BareNames<'a> {
    /// Where each variable is first assigned.
    variables: FxHashMap<(ScopeId, &'a str), u32>,
    /// The functions of each scope. One that is defined in a block belongs to no type.
    functions: FxHashSet<(ScopeId, &'a str)>,
    statics: Nesting<()>,
}

/// Flags the functions and aliases that lie directly in a `@static`, such as `class << self`.
pub fn mark_statics(source: &Source, drafts: &mut [Draft]) {
    let statics = static_blocks(source);
    let types = Nesting::new(drafts.iter().filter(|it| it.kind.has_members()).map(|it| (it.node.range(), ())));
    let start = |all: &Nesting<()>, at| all.innermost(at).map(|entry| entry.range.start);
    for draft in drafts.iter_mut().filter(|draft| draft.kind.is_callable() || draft.kind == DefKind::Alias) {
        if start(&statics, draft.node.start) > start(&types, draft.node.start) {
            draft.flags |= QueryFlags::STATIC;
        }
    }
}

fn static_blocks(source: &Source) -> Nesting<()> {
    Nesting::new(source.all(Construct::Static).map(|found| (found.node.range(), ())))
}

impl<'a> BareNames<'a> {
    /// Also flags each assignment to a variable of an outer scope as a reassignment.
    pub fn declare(out: &Writer<'a>, drafts: &mut [(Draft<'a>, Option<DefId>)]) -> Self {
        let mut names = Self { statics: static_blocks(out.source()), ..Self::default() };
        for (draft, def) in drafts {
            let written = draft.binds.map(|name| draft.picked_name(name).unwrap_or(out.source().text_of(name)));
            let name = draft.settings.name.as_deref().or(written).unwrap_or_default();
            let at = draft.binds.unwrap_or(draft.node).start;
            let scope = def.map_or(out.scope_at(at), |def| out[def].scope);
            match draft.kind {
                DefKind::Variable
                    if names.scope_of_variable(out, name, at).is_some_and(|declaring| declaring != scope) =>
                {
                    draft.flags |= QueryFlags::REASSIGNS;
                }
                DefKind::Variable | DefKind::Parameter => _ = names.variables.entry((scope, name)).or_insert(at),
                DefKind::Function if scope != ScopeId::FILE => _ = names.functions.insert((scope, name)),
                _ => {}
            }
        }
        names
    }

    /// A block sees the variables around it. A method, a class and a module do not.
    fn scope_of_variable(&self, out: &Writer, name: &'a str, at: u32) -> Option<ScopeId> {
        for scope in out.scopes_from(out.scope_at(at)) {
            if self.variables.get(&(scope, name)).is_some_and(|&first| first <= at) {
                return Some(scope);
            }
            if out[scope].owner.is_some_and(|owner| out[owner].is(Flags::BINDS_SELF | Flags::PARTIAL)) {
                break;
            }
        }
        None
    }

    /// Whether a `@reference` is a call without arguments.
    pub fn is_call(&self, out: &Writer<'a>, found: &Match) -> bool {
        found.has(QueryFlags::ON_RECEIVER)
            && self.scope_of_variable(out, out.source().text_of(found.node), found.node.start).is_none()
    }

    /// Where a name with the flag `on_receiver` is looked up.
    pub fn lookup(&self, out: &mut Writer<'a>, found: &Match, name: Node) -> Lookup {
        if found.construct == Construct::Reference && !self.is_call(out, found) {
            return Lookup::Lexical;
        }
        let Some(owner) = out.type_around(name.start) else { return Lookup::Lexical };
        let is_inside = |scope: &ScopeId| out[*scope].owner != Some(owner);
        let defines_it = |scope| self.functions.contains(&(scope, out.source().text_of(name)));
        if out.scopes_from(out.scope_at(name.start)).take_while(is_inside).any(defines_it) {
            return Lookup::Lexical;
        }
        Lookup::Member(match found.has(QueryFlags::ON_INSTANCE) {
            true if self.statics.innermost(name.start).is_some() => Expr::ThisType(owner),
            true => Expr::This(owner),
            false => receiver(out, name),
        })
    }
}

/// What `self` is. In a type's body it is the type. In a block there it may be anything, since whoever is given the
/// block can run it on another object.
pub fn receiver(out: &mut Writer, node: Node) -> Expr {
    let Some(owner) = out.type_around(node.start) else { return Expr::Unknown };
    let is_in_body = |scope: ScopeId| out[scope].owner == Some(owner);
    match method_around(out, node.start).map(|method| &out[method]) {
        Some(method) if is_in_body(method.scope) && method.is(Flags::STATIC) => Expr::ThisType(owner),
        Some(method) if is_in_body(method.scope) => Expr::This(owner),
        None if is_in_body(out.scope_at(node.start)) => Expr::ThisType(owner),
        _ => out.either(vec![Expr::This(owner), Expr::ThisType(owner), Expr::Unknown]),
    }
}

/// What a call with neither callee nor name runs: for `new` a constructor of the receiver, and for `super` the method
/// that the one around it overrides.
pub fn unnamed_callee(out: &mut Writer, call: &Match) -> Expr {
    let word = out.source().part(call, Part::Operator).unwrap_or(call.node);
    let receiver = receiver(out, word);
    if call.has(QueryFlags::NEW) {
        return out.add_use(word, Lookup::Keyword(receiver));
    }
    let Some(method) = method_around(out, word.start) else { return Expr::Unknown };
    let above = match receiver {
        Expr::This(owner) => Expr::Super(owner),
        Expr::ThisType(owner) if let Some(&parent) = out[owner].supertypes.first() => parent,
        _ => return Expr::Unknown,
    };
    let site = out.add_site(word, Lookup::Member(above));
    (out[site].name, out[site].want) = (out[method].name, WantedKind::Function);
    Expr::Site(site)
}

/// The innermost named function at an offset, unless a type lies between.
fn method_around(out: &Writer, offset: u32) -> Option<DefId> {
    let mut functions = out.owners_around(offset).take_while(|&owner| out[owner].kind.is_callable());
    functions.find(|&function| out[function].name != NameId::NONE)
}
