//! What the linker can know about a name or an expression.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use smallvec::SmallVec;

use super::db::file::File;
use super::limits::{MAX_CANDIDATES, MAX_ENTRIES};
use super::names::unresolved::Unresolved;
use crate::base::SymbolId;
use crate::ir::facts::{Def, DefId, DefKind, Expr, Name, NameId, ScopeId};

/// A value that could be more things than this is as good as unknown.
const MAX_ALTERNATIVES: usize = 12;
/// So is a name with more bindings than this, unless they are functions.
const MAX_BINDINGS: usize = 48;
/// Levels of type arguments by which two values are told apart. Values share their parts, so each level can double the work.
const MAX_LEVELS_COMPARED: u8 = 8;

/// A definition in any file.
#[derive(Clone, Copy)]
pub struct DefRef<'p> {
    pub file: &'p File,
    pub id: DefId,
}

impl<'p> DefRef<'p> {
    pub fn get(self) -> &'p Def {
        &self.file.facts[self.id]
    }

    pub fn name(self) -> Name<'p> {
        self.file.facts.name(self.get().name)
    }

    pub fn is_named(self) -> bool {
        self.get().name != NameId::NONE
    }

    pub fn beside(self, id: DefId) -> Self {
        Self { id, ..self }
    }

    /// The type, extension or object that this is a member of.
    pub fn owner(self) -> Option<Self> {
        self.file.facts.owner_of(self.id).map(|owner| self.beside(owner))
    }

    pub fn is_stub(self) -> bool {
        self.file.id.is_none()
    }

    pub fn symbol(self) -> Option<SymbolId> {
        Some(SymbolId::new(self.file.id?, self.file.facts[self.get().symbol?].key))
    }

    /// The prefix that a type's member named `PREFIXED` stands for.
    pub fn prefix(self) -> Option<&'p str> {
        if let Some(Expr::Builtin(prefix)) = self.declared { Some(self.file.facts.name(prefix).text) } else { None }
    }

    /// The definition that stands for all bindings and signatures of this one's symbol.
    pub fn canonical(self) -> Self {
        self.get().symbol.map_or(self, |symbol| self.beside(symbol))
    }

    /// Whether it is a field that its type's header declares, as a record's does.
    pub fn is_component(self) -> bool {
        self.kind == DefKind::Field && self.at < self.file.facts[self.scope].body
    }

    /// A component is also a method of its name, unless that is written.
    pub fn has_implicit_accessor(self) -> bool {
        let facts = &self.file.facts;
        self.is_component() && facts.bound(self.scope, self.name()).iter().all(|&it| !facts[it].kind.is_callable())
    }
}

impl Deref for DefRef<'_> {
    type Target = Def;

    fn deref(&self) -> &Def {
        self.get()
    }
}

impl PartialEq for DefRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.file, other.file)
    }
}

impl Eq for DefRef<'_> {}

impl Hash for DefRef<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.file.path_hash ^ u64::from(self.id.0));
    }
}

#[derive(Clone)]
pub enum Value<'p> {
    Unknown,
    /// Unknown, since it comes from a module that was not found.
    Unresolved(Rc<Unresolved<'p>>),
    Module(Module<'p>),
    Type(Applied<'p>),
    Instance(Applied<'p>),
    /// The receiver, seen as the supertypes of this type.
    Super(DefRef<'p>),
    Function(Rc<Candidate<'p>>),
    Tuple(Rc<[Values<'p>]>),
    Library(Library<'p>),
    /// A container that these have been put into. Only following flows makes one.
    Container(Rc<Values<'p>>),
}

#[derive(Clone)]
pub enum Module<'p> {
    Scope(&'p File, ScopeId),
    Namespace(u64),
    Folder(Rc<str>),
}

/// A type with its arguments.
#[derive(Clone)]
pub struct Applied<'p> {
    pub def: DefRef<'p>,
    pub arguments: Option<Rc<[Values<'p>]>>,
    /// Stands for the receiver, and so for whichever subtype a member was found through.
    pub is_receiver: bool,
}

impl<'p> Applied<'p> {
    pub fn bare(def: DefRef<'p>) -> Self {
        Self { def, arguments: None, is_receiver: false }
    }

    pub fn arguments(&self) -> &[Values<'p>] {
        self.arguments.as_deref().unwrap_or_default()
    }

    pub fn is_parameter(&self) -> bool {
        self.def.kind == DefKind::TypeParameter
    }
}

/// Something outside the project, of which only the name is known.
#[derive(Clone, Copy)]
pub struct Library<'p> {
    pub name: Name<'p>,
    pub sort: LibrarySort<'p>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LibrarySort<'p> {
    /// A module, type or function.
    Item,
    /// A module whose members the stub may describe.
    Standard,
    /// A name that nothing defines, which is most likely built in.
    Unbound,
    Instance,
    /// A member of the type so named.
    MemberOf(Name<'p>),
}

impl<'p> Value<'p> {
    pub fn library(name: Name<'p>, sort: LibrarySort<'p>) -> Self {
        Self::Library(Library { name, sort })
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown | Self::Unresolved(_))
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Self::Container(_))
    }

    /// The name of the type of a value from outside the project.
    pub fn library_type(&self) -> Option<Name<'p>> {
        match self {
            Self::Instance(applied) if applied.def.is_stub() && !applied.is_parameter() => Some(applied.def.name()),
            Self::Library(Library { name, sort: LibrarySort::Instance }) => Some(*name),
            _ => None,
        }
    }

    /// Equality down to `depth` levels of type arguments.
    pub fn resembles(&self, other: &Self, depth: u8) -> bool {
        let all = |a: &[Values<'p>], b: &[Values<'p>]| {
            depth == 0
                || std::ptr::eq(a, b)
                || a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.resembles(b, depth - 1))
        };
        match (self, other) {
            (Self::Unknown, Self::Unknown) => true,
            (Self::Type(a), Self::Type(b)) | (Self::Instance(a), Self::Instance(b)) => {
                a.def == b.def && all(a.arguments(), b.arguments())
            }
            (Self::Unresolved(a), Self::Unresolved(b)) => a.resembles(b),
            (Self::Super(a), Self::Super(b)) => a == b,
            (Self::Function(a), Self::Function(b)) => a.def == b.def,
            (Self::Container(a), Self::Container(b)) => Rc::ptr_eq(a, b) || a.resembles(b, 0),
            (Self::Tuple(a), Self::Tuple(b)) => all(a, b),
            (Self::Library(a), Self::Library(b)) => a.name == b.name && a.sort == b.sort,
            (Self::Module(Module::Scope(a, x)), Self::Module(Module::Scope(b, y))) => std::ptr::eq(*a, *b) && x == y,
            (Self::Module(Module::Namespace(a)), Self::Module(Module::Namespace(b))) => a == b,
            (Self::Module(Module::Folder(a)), Self::Module(Module::Folder(b))) => a == b,
            _ => false,
        }
    }
}

/// Everything that an expression may be. None at all is null.
#[derive(Clone, Default)]
pub struct Values<'p> {
    items: SmallVec<[Value<'p>; 1]>,
    /// The code allows these, but does not promise them.
    pub is_guess: bool,
}

impl<'p> Values<'p> {
    pub fn unknown() -> Self {
        Value::Unknown.into()
    }

    pub fn add(&mut self, value: Value<'p>) {
        let limit =
            if matches!(value, Value::Function(_) | Value::Container(_)) { MAX_ENTRIES } else { MAX_ALTERNATIVES };
        let value = if self.items.len() < limit { value } else { Value::Unknown };
        if !self.items.iter().any(|known| known.resembles(&value, MAX_LEVELS_COMPARED)) {
            self.items.push(value);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.is_guess |= other.is_guess;
        if self.items.is_empty() {
            self.items = other.items;
        } else {
            other.items.into_iter().for_each(|value| self.add(value));
        }
    }

    /// The union of what `change` makes of each value.
    pub fn flat_map(&self, mut change: impl FnMut(&Value<'p>) -> Self) -> Self {
        let mut all = Self { items: SmallVec::new(), is_guess: self.is_guess };
        self.items.iter().for_each(|value| all.absorb(change(value)));
        all
    }

    pub fn guessed_if(mut self, is_guess: bool) -> Self {
        self.is_guess |= is_guess;
        self
    }

    pub fn has_unknown(&self) -> bool {
        self.items.iter().any(Value::is_unknown)
    }

    pub fn resembles(&self, other: &Self, depth: u8) -> bool {
        self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| a.resembles(b, depth))
    }
}

impl<'p> Deref for Values<'p> {
    type Target = [Value<'p>];

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

impl<'p> From<Value<'p>> for Values<'p> {
    fn from(value: Value<'p>) -> Self {
        Self { items: SmallVec::from_buf([value]), is_guess: false }
    }
}

impl<'p> FromIterator<Values<'p>> for Values<'p> {
    fn from_iter<I: IntoIterator<Item = Values<'p>>>(alternatives: I) -> Self {
        let mut all = Self::default();
        alternatives.into_iter().for_each(|values| all.absorb(values));
        all
    }
}

/// Type parameters, with what they stand for.
pub type Substitution<'p> = Vec<(DefRef<'p>, Values<'p>)>;

/// A definition, with the way by which a name led to it.
#[derive(Clone)]
pub struct Candidate<'p> {
    pub def: DefRef<'p>,
    pub receiver: Option<Value<'p>>,
    pub substitution: Substitution<'p>,
    /// The symbol in which a function was taken as a value, if a flow was followed from there.
    pub wiring: Option<SymbolId>,
}

impl<'p> Candidate<'p> {
    pub fn plain(def: DefRef<'p>) -> Self {
        Self { def, receiver: None, substitution: Vec::new(), wiring: None }
    }
}

/// What a name refers to.
#[derive(Clone, Default)]
pub struct Candidates<'p> {
    pub found: SmallVec<[Candidate<'p>; 1]>,
    /// What has no definition: modules, library items, and the unknown.
    pub others: Values<'p>,
    /// Just one of several overloads is meant, and nothing tells which.
    pub is_tied: bool,
}

impl<'p> Candidates<'p> {
    pub fn unknown() -> Self {
        Value::Unknown.into()
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.others.is_empty()
    }

    pub fn absorb(&mut self, other: Self) {
        self.is_tied |= other.is_tied;
        self.others.absorb(other.others);
        for found in other.found {
            if self.found.len() > if found.def.kind.is_callable() { MAX_CANDIDATES } else { MAX_BINDINGS } {
                return self.others.add(Value::Unknown);
            }
            let same_receiver = |known: &Candidate<'p>| match (&known.receiver, &found.receiver) {
                (Some(a), Some(b)) => a.resembles(b, MAX_LEVELS_COMPARED),
                (a, b) => a.is_none() && b.is_none(),
            };
            if !self.found.iter().any(|known| known.def == found.def && same_receiver(known)) {
                self.found.push(found);
            }
        }
    }

    pub fn guessed_if(mut self, is_guess: bool) -> Self {
        self.others.is_guess |= is_guess;
        self
    }

    /// `None` in place of a name that means nothing here, so that a lookup can go on elsewhere.
    pub fn non_empty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }
}

impl<'p> From<Value<'p>> for Candidates<'p> {
    fn from(value: Value<'p>) -> Self {
        Values::from(value).into()
    }
}

impl<'p> From<Values<'p>> for Candidates<'p> {
    fn from(others: Values<'p>) -> Self {
        Self { others, ..Self::default() }
    }
}

impl<'p> From<Candidate<'p>> for Candidates<'p> {
    fn from(found: Candidate<'p>) -> Self {
        Self { found: SmallVec::from_buf([found]), ..Self::default() }
    }
}
