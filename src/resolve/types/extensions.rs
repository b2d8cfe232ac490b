//! A type's own members: those in its body, and those that extensions add from elsewhere.

use crate::base::combine;
use crate::ir::facts::{DefKind, Name};
use crate::language::spec::Extensions;
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::limits::MAX_CANDIDATES;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::{Defs, NameQuery};
use crate::resolve::value::{Candidates, DefRef, LibrarySort, Value};

/// What an extension is looked for, so that a type with many need not have them all read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Addition {
    Anything,
    Supertypes,
    /// With the hash of its name.
    Member(u64),
}

impl Addition {
    /// Stands for the extensions that add this to a type whose name has that hash.
    pub fn to(self, type_name: u64) -> u64 {
        combine(
            type_name,
            match self {
                Self::Anything => 0,
                Self::Supertypes => 1,
                Self::Member(name) => name,
            },
        )
    }
}

impl<'p> Linker<'p> {
    /// What a type, and the extensions of it, define under a name.
    pub fn own_members(&mut self, holder: DefRef<'p>, name: Name) -> Defs<'p> {
        let mut defs = Defs::new();
        for part in self.parts_of(holder, Addition::Member(name.hash)) {
            let Some(scope) = part.inner else { continue };
            let bound = self.bound(part.file, scope, name);
            let members = bound.filter(|def| !matches!(def.kind, DefKind::TypeParameter | DefKind::Parameter));
            defs.extend(self.cutoffs.take::<_, Defs>(members, MAX_CANDIDATES - defs.len()));
        }
        self.join_parts(&mut defs);
        defs
    }

    pub fn all_members(&mut self, holder: DefRef<'p>) -> Vec<DefRef<'p>> {
        self.parts_of(holder, Addition::Anything).into_iter().flat_map(|part| self.members_written_in(part)).collect()
    }

    pub fn members_written_in(&mut self, part: DefRef<'p>) -> Vec<DefRef<'p>> {
        self.read_in(part.file, || Key::members(part.file, part.name().hash));
        let bound = part.inner.map_or(&[][..], |scope| part.file.facts.bound_in(scope));
        let members: Vec<_> =
            bound.iter().map(|&id| part.beside(id)).filter(|def| def.kind != DefKind::TypeParameter).collect();
        members.iter().for_each(|&member| self.read_header(member));
        members
    }

    /// A type, and those of its extensions that add `addition`.
    pub fn parts_of(&mut self, holder: DefRef<'p>, addition: Addition) -> Defs<'p> {
        let holder = self.whole(holder);
        let own = Some(holder).filter(|holder| holder.kind.has_members());
        if !holder.is_named() {
            self.read_body(holder);
            return own.into_iter().collect();
        }
        let extensions = self.once_as_written(
            |memory| &mut memory.extensions,
            (holder, addition),
            Defs::new,
            |linker| {
                let named = linker.extensions_named(Some(holder), holder.name(), addition);
                let mut parts = linker.other_parts(holder, addition);
                parts.extend(named.into_iter().filter(|&extension| linker.extended_by(extension).contains(&holder)));
                parts
            },
        );
        own.into_iter().chain(extensions).collect()
    }

    /// The extensions of types called `name`, among them those of `extended`.
    pub fn extensions_named(
        &mut self,
        extended: Option<DefRef<'p>>,
        name: Name,
        addition: Addition,
    ) -> Vec<DefRef<'p>> {
        let home = extended.map_or(self.file, |extended| extended.file);
        let key = Key::extension(home, addition.to(name.hash));
        // A package's types have all their extensions in that package, so every one counts.
        let is_bounded = !self.rules.types.structural;
        let files: Vec<&File> =
            if is_bounded { self.publishers_near(key, home).collect() } else { self.publishers(key).collect() };
        let mut extensions = Vec::new();
        for file in files {
            self.read_in(file, || Key::binding(file, name.hash));
            let all = file.extensions(addition.to(name.hash)).iter().map(|&id| DefRef { file, id });
            let room = if is_bounded { MAX_CANDIDATES - extensions.len() } else { usize::MAX };
            extensions.append(&mut self.cutoffs.take(all, room));
        }
        if let Some(extended) = extended {
            self.read_header(extended);
            if let Addition::Member(member) = addition {
                self.read_in(home, || Key::binding(home, member));
            }
            extensions.extend(home.extensions_beside(extended.id, addition).iter().map(|&id| extended.beside(id)));
            extensions.sort_by_key(|extension| (&extension.file.path, extension.id));
        }
        extensions
    }

    /// The definitions that an extension adds its members to.
    pub fn extended_by(&mut self, extension: DefRef<'p>) -> Defs<'p> {
        self.read_header(extension);
        let head = extension.declared.and_then(|target| extension.file.facts.head_of(target));
        let mut defs: Defs = match head {
            Some(site) => self.candidates(extension.file, site).found.iter().map(|found| found.def).collect(),
            None => Defs::new(),
        };
        if defs.is_empty() || defs.iter().any(|def| def.kind == DefKind::Type) {
            let types = self.declared_values(extension);
            defs = types
                .iter()
                .filter_map(|value| if let Value::Instance(of) = value { Some(of.def) } else { None })
                .collect();
        }
        defs
    }

    /// A member of a library's type is the library's, unless the project has added it.
    pub fn in_library_type(&mut self, type_name: Name<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        let mut added = Defs::new();
        let is_sure = self.rules.types.extensions == Extensions::Global;
        for extension in self.extensions_named(None, type_name, Addition::Member(query.name.hash)) {
            if self.extended_by(extension).is_empty() {
                added.extend(
                    extension.inner.into_iter().flat_map(|scope| self.bound(extension.file, scope, query.name)),
                );
            }
        }
        let added = self.candidates_of_bindings(&added, query.want).guessed_if(!is_sure).non_empty();
        added.unwrap_or_else(|| Value::library(query.name, LibrarySort::MemberOf(type_name)).into())
    }
}
