//! What the resolver can know about a name or an expression.
//!
//! A name leads to [`Candidates`], which are definitions. An expression has [`Values`]. Both can hold several
//! alternatives, and say whether those are a guess.

mod candidates;
mod containers;
mod library;
mod unresolved;
mod values;

use std::rc::Rc;

use super::db::{DefRef, FileRef};
use crate::base::RelPathBuf;
use crate::ir::facts::{DefKind, Name, ScopeId};
pub use candidates::{Candidate, Candidates, MAX_CANDIDATES, NameQuery, Substitution};
pub use containers::{Container, ElementKey, Layout, Making, Written, container_of, contents_of, keyed_container};
pub use library::{Library, LibraryKind};
pub use unresolved::Unresolved;
pub use values::{MAX_ENTRIES, Values};

/// Levels of type arguments by which two values are told apart. Values share their parts, so each level can double the
/// work.
const MAX_LEVELS_COMPARED: u8 = 8;

/// One thing that an expression can be.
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
    /// A container that these have been put into. Only inference makes one.
    Container(Rc<Container<'p>>),
}

#[derive(Clone)]
pub enum Module<'p> {
    Scope(FileRef<'p>, ScopeId),
    Namespace(u64),
    Folder(Rc<RelPathBuf>),
}

/// A type with its arguments.
#[derive(Clone)]
pub struct Applied<'p> {
    pub def: DefRef<'p>,
    pub arguments: Option<Rc<[Values<'p>]>>,
    /// Stands for the receiver, and so for whichever subtype a member was found through.
    pub is_receiver: bool,
    pub making: Making<'p>,
}

impl<'p> Applied<'p> {
    pub fn bare(def: DefRef<'p>) -> Self {
        Self { def, arguments: None, is_receiver: false, making: Making::Unknown }
    }

    pub fn arguments(&self) -> &[Values<'p>] {
        self.arguments.as_deref().unwrap_or_default()
    }

    pub fn is_parameter(&self) -> bool {
        self.def.kind() == DefKind::TypeParameter
    }
}

impl<'p> Value<'p> {
    /// Something outside the project, from no known package.
    pub fn library(name: Name<'p>, kind: LibraryKind<'p>) -> Self {
        Self::Library(Library::bare(name, kind))
    }

    /// An instance of a type, without type arguments.
    pub fn instance_of(def: DefRef<'p>) -> Self {
        Self::Instance(Applied::bare(def))
    }

    pub fn function(candidate: Candidate<'p>) -> Self {
        Self::Function(Rc::new(candidate))
    }

    /// The type that this is an instance of.
    pub fn class(&self) -> Option<DefRef<'p>> {
        if let Self::Instance(of) = self { Some(of.def) } else { None }
    }

    /// Whether a look-up has really found something, as opposed to something that may exist.
    pub fn is_definite(&self) -> bool {
        let may_exist = |kind| matches!(kind, LibraryKind::Unbound | LibraryKind::MemberOf(_));
        !self.is_unknown() && !matches!(self, Self::Library(library) if may_exist(library.kind))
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
            Self::Library(Library { name, kind: LibraryKind::Instance, .. }) => Some(*name),
            _ => None,
        }
    }

    /// Equality down to `depth` levels of type arguments. Of a library's type only the last name counts, since a
    /// method and its override may import it by different ways.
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
            (Self::Container(a), Self::Container(b)) => Rc::ptr_eq(a, b) || a.resembles(b),
            (Self::Tuple(a), Self::Tuple(b)) => all(a, b),
            (Self::Library(a), Self::Library(b)) => a.name == b.name && a.kind == b.kind,
            (Self::Module(Module::Scope(a, x)), Self::Module(Module::Scope(b, y))) => a == b && x == y,
            (Self::Module(Module::Namespace(a)), Self::Module(Module::Namespace(b))) => a == b,
            (Self::Module(Module::Folder(a)), Self::Module(Module::Folder(b))) => a == b,
            _ => false,
        }
    }
}
