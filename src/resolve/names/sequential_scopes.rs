//! Scopes that are read from top to bottom, and the interface files that say what others see of them.

use super::lexical::{Defs, NameQuery};
use super::modules::is_definite;
use crate::ir::facts::{DefKind, Flags, ScopeId, WantedKind};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Candidates, DefRef, Module, Value};

impl<'p> Linker<'p> {
    /// What a name means at an offset in a scope or, without one, to those who use the scope as a module.
    pub fn in_sequence(
        &mut self,
        file: &'p File,
        scope: ScopeId,
        at: Option<u32>,
        query: NameQuery<'p>,
    ) -> Candidates<'p> {
        if at.is_none() && self.is_withheld(file, scope, query) {
            return Candidates::default();
        }
        let is_visible = |def: &DefRef| match at {
            Some(at) => def.declaration.end <= at && !def.is(Flags::HIDDEN),
            None => !def.is(Flags::PRIVATE),
        };
        let own = self.bound(file, scope, query.name).rfind(|def| is_visible(def) && self.suits(*def, query.want));
        let globs: Defs = self.bound(file, scope, self.glob).filter(is_visible).collect();
        if own.is_some() && !globs.is_empty() {
            // Their order is in no header.
            self.read_in(file, || Key::region(file, 0));
        }
        let mut is_open = false;
        for &glob in globs.iter().rev().take_while(|glob| own.is_none_or(|own| own.at < glob.at)) {
            let candidates = self.through_glob(glob, query);
            if !candidates.found.is_empty() || candidates.others.iter().any(is_definite) {
                return candidates;
            }
            is_open |= !candidates.is_empty();
        }
        match own {
            Some(own) => self.candidates_of_bindings(&[own], query.want),
            None if is_open => self.unbound(query.name).into(),
            None => Candidates::default(),
        }
    }

    /// Whether a file's interface leaves a name out.
    fn is_withheld(&mut self, file: &'p File, scope: ScopeId, query: NameQuery<'p>) -> bool {
        let endings =
            self.rules.modules.stubs.iter().filter(|_| self.rules.modules.interfaces && scope == ScopeId::FILE);
        let paths = endings.flat_map(|(ending, sources)| {
            sources.iter().filter_map(move |source| Some(format!("{}{ending}", file.path.strip_suffix(source)?)))
        });
        let Some(interface) = paths.into_iter().find_map(|path| self.file_at(&path)) else { return false };
        !self.bound(interface, scope, query.name).any(|def| self.suits(def, query.want))
            && self.bound(interface, scope, self.glob).all(|glob| glob.is(Flags::PRIVATE))
    }

    /// What a definition in an interface file declares.
    pub fn implementation_of(&mut self, declaration: DefRef<'p>) -> Option<DefRef<'p>> {
        let (path, facts) = (&declaration.file.path, &declaration.file.facts);
        let (stem, sources) = self
            .rules
            .modules
            .stubs
            .iter()
            .find_map(|(ending, sources)| Some((path.strip_suffix(ending)?, sources)))?;
        let source = sources.iter().find_map(|ending| self.file_at(&format!("{stem}{ending}")))?;
        let around = facts.scopes_from(declaration.scope).filter_map(|scope| facts[scope].owner);
        let around: Defs = around.map(|id| declaration.beside(id)).collect();
        let mut holder = Value::Module(Module::Scope(source, ScopeId::FILE));
        for outer in around.into_iter().rev() {
            let want = WantedKind::only(DefKind::Module);
            let inner = self.member(&holder, NameQuery { name: outer.name(), want, from: self.file });
            holder = self.values_of(&inner).first().filter(|_| outer.kind == DefKind::Module)?.clone();
        }
        let is_value = declaration.kind.is_callable() || declaration.kind.holds_a_value();
        let kinds = [DefKind::Function, DefKind::Variable];
        let want = if is_value { WantedKind::of_kinds(kinds) } else { WantedKind::only(declaration.kind) };
        Some(self.member(&holder, NameQuery { name: declaration.name(), want, from: self.file }).found.first()?.def)
    }

    fn file_at(&mut self, path: &str) -> Option<&'p File> {
        self.read(Key::path(path));
        self.program.file_at(path)
    }
}
