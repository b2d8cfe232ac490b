//! Expressions: as much of the code as tells what a name or a value can be.

use serde::{Deserialize, Serialize};

use super::ids::{DefId, ExprId, NameId, ScopeId, SiteId};
use super::kinds::WantedKind;

/// Values and types share one notation. A written type evaluates to the type itself, not to an instance of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expr {
    Unknown,
    /// Null, in any spelling.
    Nothing,
    Site(SiteId),
    Def(DefId),
    /// The receiver, inside the given type or extension.
    This(DefId),
    /// The receiver's type.
    ThisType(DefId),
    Super(DefId),
    /// The module that lies this many levels above the scope's own.
    Module(ScopeId, u8),
    /// A type of the language itself.
    Builtin(NameId),
    Node(ExprId),
}

/// An expression that is made of others.
#[derive(Debug, Serialize, Deserialize)]
pub enum ExprNode {
    Call {
        callee: Expr,
        arguments: Box<[Expr]>,
        type_arguments: Box<[Expr]>,
        constructs: bool,
    },
    Keyword {
        name: NameId,
        value: Expr,
    },
    Spread(Expr),
    /// An argument that is marked as passed by reference.
    ByReference(Expr),
    /// An element of a value, or a generic type with its arguments.
    Index {
        base: Expr,
        arguments: Box<[Expr]>,
    },
    /// What iterating gives.
    Element(Expr),
    Either(Box<[Expr]>),
    Tuple(Box<[Expr]>),
    /// One position of a tuple.
    Part {
        tuple: Expr,
        index: u32,
    },
    /// A field that a pattern such as `Some(x)` takes out of a value.
    Payload {
        constructor: Expr,
        value: Expr,
        field: NameId,
    },
    /// A member whose name follows from a convention, and is written nowhere.
    Unwritten {
        object: Expr,
        name: NameId,
        want: WantedKind,
    },
    /// An instance of a written type.
    Instance(Expr),
    /// What a method of a value returns, where no call is written.
    ResultOf {
        object: Expr,
        method: NameId,
    },
    /// Any method with the prefix that this member of a type stands for.
    Prefixed(DefId),
    /// What the listeners to a signal make.
    Provided(Signal),
    /// What a dotted path in a string names: a module of the project, or something in one.
    Dotted(NameId),
    /// The receiver that a closure's expected type gives it, or else the one around the closure.
    LambdaReceiver {
        closure: DefId,
        outer: Expr,
    },
    /// The declared type of the parameter that a call passes this argument for.
    Expected {
        call: ExprId,
        argument: Expr,
    },
    /// A namespace by its path: from the root, or `from` a scope.
    Namespace {
        path: NameId,
        from: Option<ScopeId>,
    },
    /// The type of a value.
    TypeOf(Expr),
    /// A value of a library type, with the values inside it as that type's arguments.
    Literal {
        type_name: NameId,
        contents: Box<[Expr]>,
        shape: Shape,
    },
    /// A number, a string or a symbol that picks an element. A string's text keeps its opening quote.
    Constant {
        text: NameId,
        value: Expr,
    },
    /// A stretch of a sequence. Negative bounds count from its end, and `None` stands for bounds that are computed.
    Slice {
        of: Expr,
        bounds: Option<(i32, Option<i32>)>,
    },
    /// A value at a place where a test has shown its type.
    Narrowed {
        value: Expr,
        to: Expr,
    },
}

/// How the elements of a literal can be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Only those that are an [`ExprNode::Keyword`] can, by its name. That is the text of an [`ExprNode::Constant`].
    Loose,
    /// Each has its position among the alternatives of the contents.
    Ordered,
    /// It is no written literal, but what a generator gives.
    Yielded,
}

/// What ties a listener to the places that run it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Signal {
    /// The channel and the key, as `event saved`.
    pub key: NameId,
    /// The emitter, where there can be several.
    pub object: Expr,
    pub scope: ScopeId,
    pub flags: SignalFlags,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct SignalFlags: u8 {
        /// A listener hears the instances of one class, whose name ends its key.
        const TYPED = 1;
        /// It is heard in other languages too.
        const ANY_LANGUAGE = 1 << 1;
        /// The key alone does not prove the link.
        const GUESS = 1 << 2;
    }
}
