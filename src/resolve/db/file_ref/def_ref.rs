//! A definition as the resolver sees it.
//!
//! Whoever holds a [`DefRef`] has already recorded the key of its header, which is its text without the body. Methods
//! that go beyond the header record their own keys.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use smallvec::SmallVec;

use super::{DefIter, FileRef};
use crate::base::SymbolId;
use crate::ir::facts::{Def, DefId, DefKind, ExpectedFrom, Expr, Flags, Name, NameId, OUTER_REGION, ScopeId};
use crate::ir::wiring::Table;
use crate::ir::wiring::routing::Path;
use crate::resolve::db::file::{is_module, module_name};
use crate::resolve::db::{Addition, ClassId, Key};

pub type Defs<'p> = SmallVec<[DefRef<'p>; 2]>;

#[derive(Clone, Copy)]
pub struct DefRef<'p> {
    file: FileRef<'p>,
    id: DefId,
}

/// The header.
impl<'p> DefRef<'p> {
    /// The caller has recorded a key that covers the header.
    pub(in crate::resolve::db) fn covered(file: FileRef<'p>, id: DefId) -> Self {
        Self { file, id }
    }

    fn unrecorded(self) -> &'p Def {
        &self.file.unrecorded()[self.id]
    }

    pub fn file(self) -> FileRef<'p> {
        self.file
    }

    pub fn id(self) -> DefId {
        self.id
    }

    pub fn kind(self) -> DefKind {
        self.unrecorded().kind
    }

    /// Whether it has any of these flags.
    pub fn is(self, flags: Flags) -> bool {
        self.unrecorded().is(flags)
    }

    pub fn name(self) -> Name<'p> {
        self.file.name(self.unrecorded().name)
    }

    pub fn is_named(self) -> bool {
        self.unrecorded().name != NameId::NONE
    }

    /// Whether it is part of a standard library's stub.
    pub fn is_stub(self) -> bool {
        self.file.id().is_none()
    }

    /// Where the name is written.
    pub fn at(self) -> u32 {
        self.unrecorded().at
    }

    /// The code that runs before the name has this value.
    pub fn declaration(self) -> &'p Range<u32> {
        &self.unrecorded().declaration
    }

    /// The scope that it is bound in.
    pub fn scope(self) -> ScopeId {
        self.unrecorded().scope
    }

    /// The scope that it opens.
    pub fn inner(self) -> Option<ScopeId> {
        self.unrecorded().inner
    }

    /// The key of the outermost function that it is, or is in, or else `OUTER_REGION`.
    pub fn region(self) -> u32 {
        self.unrecorded().region
    }

    /// The written type: of a value, a function's result, an alias, a type parameter's bound, or what is extended.
    pub fn declared(self) -> Option<Expr> {
        self.unrecorded().declared
    }

    /// The type that it, or each of its members, is called as a member of.
    pub fn receiver(self) -> Option<Expr> {
        self.unrecorded().receiver
    }

    pub fn supertypes(self) -> &'p [Expr] {
        &self.unrecorded().supertypes
    }

    /// The names that a wildcard import leaves out.
    pub fn exceptions(self) -> &'p [Expr] {
        &self.unrecorded().exceptions
    }

    /// The method that a route names in the class that serves it.
    pub fn action(self) -> Option<Name<'p>> {
        self.unrecorded().method.map(|method| self.file.name(method))
    }

    pub fn parameters(self) -> impl DefIter<'p> + use<'p> {
        self.unrecorded().parameters.iter().map(move |&id| Self::covered(self.file, id))
    }

    /// The type parameters that it declares, with a name repeated for each further clause that bounds it.
    pub fn type_parameter_clauses(self) -> impl Iterator<Item = Self> {
        let bound = self.inner().map_or(&[][..], |scope| self.file.unrecorded().bound_in(scope));
        bound.iter().map(move |&id| Self::covered(self.file, id)).filter(|def| def.kind() == DefKind::TypeParameter)
    }

    pub fn type_parameter_count(self) -> usize {
        self.file.unrecorded().type_parameter_count(self.id)
    }

    /// What a parameter is if it gets no argument.
    pub fn default_value(self) -> Option<Expr> {
        if self.kind() == DefKind::Parameter { self.unrecorded().value } else { self.value() }
    }

    /// What an import, an export or a wildcard takes its names from.
    pub fn source(self) -> Option<Expr> {
        match self.kind() {
            DefKind::Alias | DefKind::Glob => self.unrecorded().value,
            _ => self.value(),
        }
    }

    /// The prefix that a type's member named `PREFIXED` stands for.
    pub fn prefix(self) -> Option<&'p str> {
        self.unrecorded().method.map(|start| self.file.name(start).text)
    }

    /// Whether it is a symbol, or another binding or signature of one. A local is none.
    pub fn has_symbol(self) -> bool {
        self.unrecorded().symbol.is_some()
    }

    pub fn symbol(self) -> Option<SymbolId> {
        self.has_symbol().then(|| self.file.symbol_id(self.canonical().key()))?
    }

    /// The key by which the sites in it name their caller.
    pub fn key(self) -> u32 {
        self.unrecorded().key
    }

    /// The definition that stands for all bindings and signatures of this one's symbol. They share a name, and so a
    /// key.
    pub fn canonical(self) -> Self {
        self.unrecorded().symbol.map_or(self, |symbol| Self::covered(self.file, symbol))
    }

    /// A name for it that outlives its file. The stub's definitions have none.
    pub fn as_class(self) -> Option<ClassId> {
        Some((self.file.id()?, self.id))
    }

    /// What all parts of a partial type have in common: the qualified name, and the number of type parameters.
    pub fn identity(self) -> u64 {
        self.file.0.file.identity_of(self.id)
    }

    /// Its full name, if it declares a module.
    pub fn module_name(self) -> Option<u64> {
        is_module(self.file.unrecorded(), self.id).then(|| module_name(&self.file.0.file, self.id))
    }

    /// Whether it is one of several declarations that make up a type of the project.
    pub fn is_part(self) -> bool {
        self.is(Flags::PARTIAL) && self.kind().has_members() && !self.is_stub()
    }

    /// Whether it is a field that its type's header declares, as a record's does.
    pub fn is_component(self) -> bool {
        self.kind() == DefKind::Field && self.at() < self.file.body_start(self.scope())
    }

    /// Whether it is a closure or a literal whose type may follow from where it is used.
    pub fn has_expected_type(self) -> bool {
        self.unrecorded().expected_from.is_some()
    }
}

/// Beyond the header.
impl<'p> DefRef<'p> {
    /// The code in and around the definition.
    fn body(self) -> &'p Def {
        self.file.0.record(|file| Key::region(file, self.region()));
        self.unrecorded()
    }

    /// What is assigned, or what a function's body returns.
    pub fn value(self) -> Option<Expr> {
        self.body().value
    }

    /// The scope that it opens, for a reader of the locals in there.
    pub fn body_scope(self) -> Option<ScopeId> {
        self.body().inner
    }

    /// What a variable holds, if that is a path.
    pub fn path(self) -> Option<&'p Path> {
        self.body();
        let constants = &self.file.unrecorded().wiring.routing.constants;
        constants.binary_search_by_key(&self.id, |(def, _)| *def).ok().map(|at| &constants[at].1)
    }

    /// The table of a class that is a model.
    pub fn table(self) -> Option<Table> {
        self.file.0.record(Key::models_in_file);
        self.file.unrecorded().wiring.models.iter().find(|model| model.class == self.id).map(|model| model.table)
    }

    /// The written definition that a generated one is made from.
    pub fn origin(self) -> Option<Self> {
        self.unrecorded().origin.map(|origin| self.file.def(origin))
    }

    /// Where a closure or a literal is used.
    pub fn expected_from(self) -> Option<ExpectedFrom> {
        self.has_expected_type().then(|| self.body().expected_from)?
    }

    /// From its name to the end of the block in which it is sure to have run. This tells definitions' order.
    pub fn live_range(self) -> Range<u32> {
        self.at()..self.body().block_end
    }

    /// The type, extension or object that this is a member of.
    pub fn owner(self) -> Option<Self> {
        self.file.unrecorded().owner_of(self.id).map(|owner| self.file.def(owner))
    }

    /// Its own definitions of a name.
    pub fn bound_inside(self, name: Name) -> impl Iterator<Item = Self> + use<'p> {
        self.inner().map(|scope| self.file.bound(scope, name)).into_iter().flatten()
    }

    /// The members that are written in it.
    pub fn members(self) -> Vec<Self> {
        self.file.0.record(|file| Key::members(file, self.name().hash));
        let facts = self.file.unrecorded();
        let bound = self.inner().map_or(&[][..], |scope| facts.bound_in(scope)).iter();
        bound.filter(|&&id| facts[id].kind != DefKind::TypeParameter).map(|&id| self.file.def(id)).collect()
    }

    pub fn has_no_members(self) -> bool {
        self.members().is_empty() && self.type_parameter_count() == 0
    }

    /// The extensions in a type's own scope that make an addition to it.
    pub fn extensions_beside(self, addition: Addition) -> impl Iterator<Item = Self> {
        if let Addition::Member(member) = addition {
            self.file.0.record(|file| Key::binding(file, member));
        }
        // Its extensions go by the name of the variable that holds it.
        if self.file.spec().has_keys_as_members() && (!self.is_named() || self.is(Flags::HIDDEN)) {
            self.file.0.record(|file| Key::region(file, file.facts.region_of(self.scope())));
        }
        self.file.named(self.name().hash, self.file.0.file.tables().extensions_beside(self.id, addition))
    }

    /// For an extension that names a variable, the object or function that the variable holds.
    pub fn held_by_extended(self) -> Option<Self> {
        self.file.0.record(|file| Key::region(file, OUTER_REGION));
        self.file.0.record(|file| Key::region(file, file.facts.region_of(self.scope())));
        self.file.unrecorded().held_by_extended(self.id).map(|held| self.file.def(held))
    }

    /// A component is also a method of its name, unless that is written.
    pub fn has_implicit_accessor(self) -> bool {
        self.is_component() && self.file.bound(self.scope(), self.name()).all(|def| !def.kind().is_callable())
    }
}

impl PartialEq for DefRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.file == other.file
    }
}

impl Eq for DefRef<'_> {}

impl Hash for DefRef<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.file.path_hash() ^ u64::from(self.id.0));
    }
}
