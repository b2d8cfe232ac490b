//! What can be asked of a server, and what comes back.

use crate::base::{LibraryName, Position, RelPathBuf, SourceText};

/// A file and the questions about it.
#[derive(Clone, Debug)]
pub struct Document {
    pub path: RelPathBuf,
    pub language_id: String,
    pub text: SourceText,
    pub questions: Vec<Question>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub kind: QuestionKind,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuestionKind {
    Definition,
    Implementation,
    /// The uses of a symbol, without its declaration.
    References,
    /// The type of a variable, or of a function's result.
    TypeDefinition,
    /// A type and all its supertypes, however far up.
    Supertypes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Sorted and free of repeats; may be empty.
    Locations(Vec<Location>),
    /// The answer to a question about types.
    Types(Vec<NamedType>),
    /// This one request met an error.
    Failed,
    /// It ran out of time, and may be answered if it is asked again.
    TimedOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedType {
    pub location: Location,
    /// What it is called if it is a library's. `None` if that cannot be told.
    pub name: Option<LibraryName>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    /// The start of a name in a file below the root, whether or not that file is indexed.
    Project {
        path: RelPathBuf,
        position: Position,
    },
    Outside {
        uri: String,
    },
}
