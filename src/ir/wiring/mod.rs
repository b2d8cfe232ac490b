//! Facts about calls that are not written where they happen: what is stored where, and what runs it later.

pub mod messages;
pub mod routing;

use serde::{Deserialize, Serialize};

use super::exprs::Expr;
pub use super::exprs::{Signal, SignalFlags};
use super::ids::{DefId, ExprId, NameId, ScopeId};
use messages::{Arm, Build};
use routing::Routing;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Wiring {
    pub assignments: Vec<Assignment>,
    pub triggers: Vec<Trigger>,
    pub listeners: Vec<Listener>,
    /// Their listeners provide the names that nothing in the file defines.
    pub ambient: Vec<Signal>,
    pub routing: Routing,
    pub models: Vec<Model>,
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
    /// An HTTP request, by its position in `Routing::requests`.
    Request(u32),
    /// A template is rendered.
    Render {
        name: NameId,
        /// Its file's name may start with an underscore.
        is_underscored: bool,
    },
    /// Rows of a table are read or changed.
    Access {
        table: Table,
        writes: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Listener {
    pub signal: Signal,
    pub value: Expr,
    pub reach: Reach,
    /// For a hook of a route: the only actions that it runs for, if any, and those that it does not run for.
    pub only: Box<[NameId]>,
    pub except: Box<[NameId]>,
    /// It takes back an inherited hook that runs the same function.
    pub cancels: bool,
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

/// How code says which table it means.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Table {
    Named(NameId),
    /// That of a model: the class, an instance, or a query that gives instances.
    Of(Expr),
}

/// A class whose instances are the rows of a table, or that stores the instances of such a class.
#[derive(Debug, Serialize, Deserialize)]
pub struct Model {
    pub class: DefId,
    pub table: Table,
}
