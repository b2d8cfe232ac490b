//! Facts about calls that are not written where they happen: what is stored where, and what runs it later.

use serde::{Deserialize, Serialize};

use super::exprs::Expr;
pub use super::exprs::Signal;
use super::ids::{ExprId, NameId, ScopeId};
use super::messages::{Arm, Build};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Wiring {
    pub assignments: Vec<Assignment>,
    pub triggers: Vec<Trigger>,
    pub listeners: Vec<Listener>,
    pub mounts: Vec<Mount>,
    pub builds: Vec<Build>,
    pub arms: Vec<Arm>,
}

/// A value that is given to something which is defined elsewhere.
#[derive(Debug, Serialize, Deserialize)]
pub struct Assignment {
    /// The name of the assigned variable or field. For `Destination::Position`, the name of the type.
    pub name: NameId,
    pub target: Destination,
    pub value: Expr,
    pub scope: ScopeId,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Destination {
    /// What a site names, or a definition. A function takes the value as a result.
    Variable(Expr),
    /// A container, at any depth.
    Inside(Expr),
    /// The field of a written type that has this name.
    Field(Expr),
    /// The field of a written type at this position.
    Position(Expr, u32),
}

/// A place that runs code without naming it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trigger {
    pub cause: Cause,
    pub at: u32,
    pub length: u32,
    /// The key of the symbol around it.
    pub caller: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Cause {
    /// An operator or statement runs a method of its operand.
    Implicit {
        object: Expr,
        method: NameId,
        /// False for a statement such as `with`, which passes no second operand.
        is_binary: bool,
    },
    /// A call of something that has no name, such as another call's result.
    Call(ExprId),
    /// A library is handed a function, which it will run.
    Invoke(Expr),
    Emit(Signal),
    /// An HTTP request, named as a route is.
    Request(NameId),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Listener {
    pub signal: Signal,
    pub value: Expr,
    pub reach: Reach,
    pub at: u32,
    /// The key of the symbol around it.
    pub caller: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    Scope,
    /// Its file's folder, and those below.
    Folder,
    Project,
}

/// Puts the routes of a router, which may be in another file, under a prefix.
#[derive(Debug, Serialize, Deserialize)]
pub struct Mount {
    pub prefix: NameId,
    pub router: Expr,
    pub scope: ScopeId,
}
