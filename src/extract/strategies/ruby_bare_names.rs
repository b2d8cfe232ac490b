//! For languages in which an assignment declares its variable, and any other bare name calls a method of the receiver.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::extract::builder::Builder;
use crate::extract::definitions::drafts::Draft;
use crate::extract::matches::{Match, Node};
use crate::extract::nesting::Nesting;
use crate::ir::facts::{DefId, DefKind, Expr, Flags, Lookup, NameId, ScopeId, WantedKind};
use crate::language::vocabulary::{Construct, Part};

/// What must be known of a file's names before any expression can be read.
#[derive(Default)]
pub struct BareNames<'a> {
    /// Where each variable is first assigned.
    variables: FxHashMap<(ScopeId, &'a str), u32>,
    /// Those that are defined in a block, and so belong to no type.
    functions: FxHashSet<(ScopeId, &'a str)>,
    statics: Nesting<()>,
}

impl<'a> Builder<'a> {
    /// Flags what lies directly in a `@static`.
    pub fn mark_statics(&mut self, drafts: &mut [Draft<'a>]) {
        self.bare.statics = Nesting::new(self.all(Construct::Static).map(|found| (found.node.range(), ())));
        let types = drafts.iter().filter(|draft| draft.kind.has_members()).map(|draft| (draft.node.range(), ()));
        let types = Nesting::new(types);
        let start = |all: &Nesting<()>, at| all.innermost(at).map(|entry| entry.range.start);
        for draft in drafts.iter_mut().filter(|draft| draft.kind.is_callable() || draft.kind == DefKind::Alias) {
            if start(&self.bare.statics, draft.node.start) > start(&types, draft.node.start) {
                draft.flags |= Flags::STATIC;
            }
        }
    }

    /// Makes each assignment to a variable that is in scope already a reassignment.
    pub fn declare_variables(&mut self, drafts: &mut [Draft<'a>], owners: &[Option<DefId>]) {
        for (draft, owner) in drafts.iter_mut().zip(owners) {
            let written = draft.binds.map(|name| self.source(name));
            let name = draft.given_name().or_else(|| draft.name_in(written?)).or(written).unwrap_or_default();
            let at = draft.binds.unwrap_or(draft.node).start;
            let scope = owner.map_or(self.scope_at(at), |def| self.facts[def].scope);
            let home = self.scope_of_variable(name, at).filter(|_| draft.kind == DefKind::Variable);
            match draft.kind {
                DefKind::Variable if home.is_some_and(|home| home != scope) => draft.flags |= Flags::REASSIGNS,
                DefKind::Variable | DefKind::Parameter => _ = self.bare.variables.entry((scope, name)).or_insert(at),
                DefKind::Function if scope != ScopeId::FILE => _ = self.bare.functions.insert((scope, name)),
                _ => {}
            }
        }
    }

    /// Only a closure sees the variables around it.
    fn scope_of_variable(&self, name: &'a str, at: u32) -> Option<ScopeId> {
        for scope in self.facts.scopes_from(self.scope_at(at)) {
            if self.bare.variables.get(&(scope, name)).is_some_and(|&first| first <= at) {
                return Some(scope);
            }
            let owner = self.facts[scope].owner.map(|owner| &self.facts[owner]);
            if owner.is_some_and(|it| it.is(Flags::RECEIVER) || it.is(Flags::PARTIAL)) {
                break;
            }
        }
        None
    }

    /// Whether a `@reference` is a call without arguments.
    pub fn is_bare_call(&self, found: &Match) -> bool {
        found.settings.flags.contains(Flags::ON_RECEIVER)
            && self.scope_of_variable(self.source(found.node), found.node.start).is_none()
    }

    /// Where a name with the flag `on_receiver` is sought.
    pub fn lookup_on_receiver(&mut self, found: &Match, name: Node) -> Lookup {
        if found.construct == Construct::Reference && !self.is_bare_call(found) {
            return Lookup::Lexical;
        }
        let Some(owner) = self.type_around(name.start) else { return Lookup::Lexical };
        let is_inside = |scope: &ScopeId| self.facts[*scope].owner != Some(owner);
        let defines_it = |scope| self.bare.functions.contains(&(scope, self.source(name)));
        if self.facts.scopes_from(self.scope_at(name.start)).take_while(is_inside).any(defines_it) {
            return Lookup::Lexical;
        }
        Lookup::Member(match found.settings.flags.contains(Flags::RECEIVER) {
            true if self.bare.statics.innermost(name.start).is_some() => Expr::ThisType(owner),
            true => Expr::This(owner),
            false => self.own_receiver(name),
        })
    }

    fn type_around(&self, offset: u32) -> Option<DefId> {
        self.owners_around(offset).find(|&owner| self.facts[owner].kind.has_members())
    }

    fn method_around(&self, offset: u32) -> Option<DefId> {
        let mut inside = self.owners_around(offset).take_while(|&owner| self.facts[owner].kind.is_callable());
        inside.find(|&function| self.facts[function].name != NameId::NONE)
    }

    /// In a type's body the receiver is the type. Whoever is given a block there may run it on anything.
    pub fn own_receiver(&mut self, node: Node) -> Expr {
        let Some(owner) = self.type_around(node.start) else { return Expr::Unknown };
        let is_in_body = |scope: ScopeId| self.facts[scope].owner == Some(owner);
        match self.method_around(node.start).map(|method| &self.facts[method]) {
            Some(method) if is_in_body(method.scope) && method.is(Flags::STATIC) => Expr::ThisType(owner),
            Some(method) if is_in_body(method.scope) => Expr::This(owner),
            None if is_in_body(self.scope_at(node.start)) => Expr::ThisType(owner),
            _ => self.either(vec![Expr::This(owner), Expr::ThisType(owner), Expr::Unknown]),
        }
    }

    /// What a call with neither callee nor name runs: a constructor of the receiver, or else the method that the one
    /// around it overrides.
    pub fn unnamed_callee(&mut self, found: &Match) -> Expr {
        let word = self.matches.part(found, Part::Key).unwrap_or(found.node);
        let receiver = self.own_receiver(word);
        if found.settings.flags.contains(Flags::NEW) {
            return self.site(word, Lookup::Keyword(receiver));
        }
        let Some(method) = self.method_around(word.start) else { return Expr::Unknown };
        let above = match receiver {
            Expr::This(owner) => Expr::Super(owner),
            Expr::ThisType(owner) if let Some(&parent) = self.facts[owner].supertypes.first() => parent,
            _ => return Expr::Unknown,
        };
        let callee = self.site(word, Lookup::Member(above));
        let name = self.facts[method].name;
        if let Some(site) = self.facts.sites.last_mut() {
            (site.name, site.want) = (name, WantedKind::Function);
        }
        callee
    }
}
