//! What is needed to put questions to someone who knows more, such as a compiler, and to make edges of the answers.

use super::calls::Call;
use super::db::keys::Key;
use super::linker::Linker;
use super::targets::{Outcome, Resolution};
use super::value::{Applied, Candidate, Candidates, DefRef, Value};
use crate::base::{Role, SymbolId, Via};
use crate::ir::facts::{DefId, DefKind, Lookup, Name, Site, SiteId};

impl<'p> Linker<'p> {
    /// The edges that a site makes if it names `symbols`, as a language server says it does.
    pub fn resolve_as(&mut self, id: SiteId, symbols: &[SymbolId]) -> Resolution {
        let site = &self.file.facts[id];
        let ours = self.candidates(self.file, id);
        let mut candidates = Candidates::default();
        for def in symbols.iter().filter_map(|&symbol| self.definition(symbol)).collect::<Vec<_>>() {
            let def = if def.kind.is_callable() { self.body_of(def).unwrap_or(def) } else { def };
            // The syntax may know the receiver more exactly than the type that declares the member.
            let known = ours.found.iter().filter(|found| found.def.canonical() == def && !ours.others.is_guess);
            let mut found: Vec<_> = known.cloned().collect();
            if found.is_empty() {
                found.push(Candidate {
                    def,
                    receiver: self.presumed_receiver(site, def),
                    substitution: Vec::new(),
                    wiring: None,
                });
            }
            candidates.found.extend(found);
        }
        // In a template, a server can only list the candidates.
        if self.rules.types.overloading {
            candidates = self.choose_overload(candidates, self.file, site.call);
        }
        // A server that names only the constructor still means the type that is written.
        if candidates.found.iter().all(|found| found.def.kind == DefKind::Constructor) && !candidates.is_empty() {
            candidates.found.extend(ours.found.iter().filter(|found| !found.def.kind.is_callable()).cloned());
        }
        self.resolution_of(site, &candidates)
    }

    /// The edges that a site makes if it names something in the library's file `stem`: those that dispatch back.
    pub fn resolve_outside(&mut self, id: SiteId, stem: &str) -> Resolution {
        let mut resolution = self.resolve(id);
        (resolution.outcome, resolution.is_guess, resolution.is_open) = (Outcome::Library, false, false);
        resolution.targets.retain(|target| target.symbol.file().is_none());
        let site = &self.file.facts[id];
        let call = site.call.and_then(|call| Call::at(self.file, call)).filter(|call| !call.constructs);
        if let Some(call) = call.filter(|_| resolution.targets.is_empty() && self.rules.library.file_per_type) {
            let owner = Name::new(stem);
            let method = self.library_method_id(owner, self.file.facts.name(site.name), call.shape());
            let receiver = self.library_receiver(call, owner);
            resolution.add(receiver.and(Some(method)), Role::Call, Via::Direct, receiver, false);
        }
        resolution
    }

    /// Whether a site is a call that makes an object.
    pub fn constructs(&mut self, id: SiteId) -> bool {
        let Some(call) = self.file.facts[id].call.and_then(|call| Call::at(self.file, call)) else { return false };
        let makes = |found: &Candidate| {
            found.def.kind.has_members() || matches!(found.def.kind, DefKind::Constructor | DefKind::Type)
        };
        call.constructs || self.candidates(self.file, id).found.iter().any(makes)
    }

    /// Whether a site's name is one that an import has made up, so that its target may be called otherwise.
    pub fn is_renamed_import(&mut self, id: SiteId) -> bool {
        let (facts, site) = (&self.file.facts, &self.file.facts[id]);
        let bound = facts.scopes_from(site.scope).flat_map(|scope| facts.bound(scope, facts.name(site.name)));
        matches!(site.lookup, Lookup::Lexical) && bound.take(1).any(|&def| facts[def].kind == DefKind::Alias)
    }

    /// The keys of this file's methods whose implementers need not name their type, and so may be known only to a server.
    pub fn interface_methods(&self) -> Vec<u32> {
        let facts = &self.file.facts;
        let is_abstract = |def: DefId| facts.owner_of(def).is_some_and(|owner| facts[owner].kind == DefKind::Interface);
        let methods =
            facts.def_ids().filter(|&def| facts[def].symbol == Some(def) && facts[def].kind == DefKind::Function);
        methods
            .filter(|&def| {
                is_abstract(def)
                    && facts.name(facts[def].name).text != self.rules.types.call_method.as_deref().unwrap_or_default()
            })
            .map(|def| facts[def].key)
            .collect()
    }

    pub fn definition(&mut self, symbol: SymbolId) -> Option<DefRef<'p>> {
        let file = self.program.file(symbol.file()?)?;
        let def = DefRef { file, id: file.symbol(symbol.key())? };
        self.read_header(def);
        Some(def)
    }

    /// The key that changes when a symbol's declaration does. `None` once the symbol is gone.
    pub fn declaration_key(&mut self, symbol: SymbolId) -> Option<Key> {
        self.definition(symbol).map(|def| Key::binding(def.file, def.name().hash))
    }

    /// The type that a symbol is a member of, as dispatch knows it.
    pub fn owner_id(&mut self, symbol: SymbolId) -> Option<SymbolId> {
        let owner = self.definition(symbol)?.owner()?;
        self.type_id(owner)
    }

    /// The symbol that holds the code of a function that `symbol` may only declare.
    pub fn body_id(&mut self, symbol: SymbolId) -> Option<SymbolId> {
        let def = self.definition(symbol).filter(|def| def.kind.is_callable())?;
        self.body_of(def)?.symbol()
    }

    /// A receiver for a member that only a server could find: any instance of its type, unless the site rules that out.
    fn presumed_receiver(&mut self, site: &Site, member: DefRef<'p>) -> Option<Value<'p>> {
        let owner = member.owner()?;
        let owner = if owner.kind == DefKind::Extension { *self.extended_by(owner).first()? } else { owner };
        let is_fixed = |value: &Value| match value {
            Value::Type(applied) => !applied.is_receiver && !applied.is_parameter(),
            other => matches!(other, Value::Super(_)),
        };
        let is_static =
            matches!(site.lookup, Lookup::Member(object) if self.eval(self.file, object).iter().any(is_fixed));
        (!is_static).then(|| Value::Instance(Applied::bare(owner)))
    }
}
