//! Which classes have a test, as their own or by inheritance.

use std::cmp::Reverse;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{FileId, Symbol, SymbolId, SymbolKind};
use crate::query::lookup::members;
use crate::query::snapshot::{Cache, Snapshot};

/// A file's symbols, by the qualified name of what they are in.
type MembersByContainer = FxHashMap<String, Vec<Rc<Symbol>>>;

pub struct TestClasses<'s> {
    snapshot: &'s Snapshot<'s>,
    outlines: Cache<FileId, Rc<MembersByContainer>>,
    members: Cache<SymbolId, Rc<FxHashMap<String, Rc<Symbol>>>>,
}

impl<'s> TestClasses<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        Self { snapshot, outlines: Cache::default(), members: Cache::default() }
    }

    /// Those of `roots` and their subtypes in which the test is not overridden. Without `roots`, its own class is one.
    pub fn classes_with(&self, test: &Symbol, roots: &[SymbolId]) -> Result<Vec<Rc<Symbol>>> {
        let Some(owner) = self.class_of(test)? else { return Ok(Vec::new()) };
        let (mut classes, mut seen) = (Vec::new(), FxHashSet::default());
        for &root in if roots.is_empty() { std::slice::from_ref(&owner.id) } else { roots } {
            let family = std::iter::once(root).chain(self.snapshot.store.subtypes_of(root)?);
            for id in family.filter(|&id| id.file().is_some() && seen.insert(id)) {
                let class = self.snapshot.symbol(id)?;
                // Overloads share a name, so it is the containers that are compared.
                let is_same = |it: Rc<Symbol>| it.id.file() == test.id.file() && it.qualified == test.qualified;
                if id == owner.id || self.member(&class, &test.name)?.is_none_or(is_same) {
                    classes.push((self.snapshot.file_of(id)?, class));
                }
            }
        }
        classes.sort_by(|(a, x), (b, y)| (a, x.position).cmp(&(b, y.position)));
        Ok(classes.into_iter().map(|(_, class)| class).collect())
    }

    pub fn class_of(&self, test: &Symbol) -> Result<Option<Rc<Symbol>>> {
        Ok(members::owner_of(self.snapshot, test)?.filter(|owner| owner.kind.is_type()))
    }

    /// A class and its supertypes in the project, each before its own supertypes.
    pub fn with_supertypes(&self, class: &Symbol) -> Result<Vec<Rc<Symbol>>> {
        let mut ancestors = Vec::new();
        for &id in self.snapshot.ancestors(class.id)?.iter().filter(|id| id.file().is_some()) {
            let depth = Reverse(self.snapshot.ancestors(id)?.len());
            ancestors.push((depth, self.snapshot.file_of(id)?, self.snapshot.symbol(id)?));
        }
        ancestors.sort_by(|a, b| (a.0, &a.1, a.2.position).cmp(&(b.0, &b.1, b.2.position)));
        Ok(std::iter::once(self.snapshot.symbol(class.id)?).chain(ancestors.into_iter().map(|it| it.2)).collect())
    }

    pub fn member(&self, class: &Symbol, name: &str) -> Result<Option<Rc<Symbol>>> {
        Ok(self.members(class)?.get(name).cloned())
    }

    /// By name, with those that it inherits and does not override.
    pub fn members(&self, class: &Symbol) -> Result<Rc<FxHashMap<String, Rc<Symbol>>>> {
        self.members.get_or_load(class.id, || {
            let mut members = FxHashMap::default();
            for class in self.with_supertypes(class)?.iter().rev() {
                let Some(file) = class.id.file() else { continue };
                let outline = self.outline(file)?;
                let own = outline.get(&format!("{}.", class.qualified)).into_iter().flatten();
                members.extend(own.map(|member| (member.name.clone(), member.clone())));
            }
            Ok(Rc::new(members))
        })
    }

    pub fn tests_of(&self, class: &Symbol) -> Result<Vec<SymbolId>> {
        Ok(self.members(class)?.values().filter(|it| it.kind == SymbolKind::Test).map(|test| test.id).collect())
    }

    /// What is around a symbol in its file, outermost first, and then itself.
    pub fn nesting(&self, symbol: &Symbol) -> Result<Vec<Rc<Symbol>>> {
        let mut nesting = vec![self.snapshot.symbol(symbol.id)?];
        while let Some(outer) = members::container_of(self.snapshot, &nesting[0])? {
            nesting.insert(0, outer);
        }
        Ok(nesting)
    }

    fn outline(&self, file: FileId) -> Result<Rc<MembersByContainer>> {
        self.outlines.get_or_load(file, || {
            let mut outline = MembersByContainer::default();
            for symbol in self.snapshot.store.symbols_in(file)? {
                outline.entry(symbol.container().to_owned()).or_default().push(Rc::new(symbol));
            }
            Ok(Rc::new(outline))
        })
    }
}

/// Whether a type has no instances of its own, in the languages that say so with a keyword.
pub fn is_abstract(class: &Symbol) -> bool {
    class.kind == SymbolKind::Interface || class.signature.split_whitespace().any(|word| word == "abstract")
}
