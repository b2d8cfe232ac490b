//! Facts about HTTP: the routes that a file declares, the prefixes that it gives them, and the requests that it makes.

use serde::{Deserialize, Serialize};

use crate::ir::exprs::Expr;
use crate::ir::ids::{DefId, NameId, ScopeId};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Routing {
    pub endpoints: Vec<Endpoint>,
    pub mounts: Vec<Mount>,
    pub requests: Vec<Request>,
    /// The variables that hold a path, in the order of their ids.
    pub constants: Vec<(DefId, Path)>,
}

/// A path or a URL, as the pieces that the code joins.
pub type Path = Box<[PathPiece]>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum PathPiece {
    Text(NameId),
    /// An expression, which may name a constant.
    Value(Expr),
}

/// What a route or a mount is added to. The first of these that some mount applies to counts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Place {
    /// The name of a router that no variable holds.
    pub named: Option<NameId>,
    pub router: Expr,
    /// The variable whose value it is written in, such as a list of routes.
    pub holder: Option<DefId>,
    /// Leads to the functions and types around it, after which comes the file.
    pub scope: ScopeId,
    /// A mount around it has given it a prefix, which takes the place of an inherited one.
    pub has_prefix: bool,
    /// Its position among the routes and mounts of its file.
    pub rank: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Endpoint {
    /// The route's symbol, whose value is the handler.
    pub def: DefId,
    pub verb: NameId,
    /// With the prefixes of the mounts around it.
    pub path: Path,
    pub place: Place,
    /// The name by which code refers to it.
    pub alias: Option<NameId>,
    /// Texts that stand for a name in its path or in a prefix, each with that name.
    pub tokens: Box<[(NameId, NameId)]>,
    /// If there are any, it is served only by a class that has its method or extends a type of one of these names.
    pub providers: Box<[NameId]>,
    pub flags: RouteFlags,
}

/// Gives a prefix to the routes of a router, which may be in another file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Mount {
    pub path: Path,
    /// What it puts before the aliases of those routes.
    pub namespace: Option<NameId>,
    pub router: Mounted,
    pub place: Place,
    pub flags: RouteFlags,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Mounted {
    /// A variable, a call that makes a router, a function, a class or a module.
    Value(Expr),
    /// Every route whose place has this name.
    Named(NameId),
    /// The file itself.
    File,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub verb: NameId,
    pub target: Requested,
    /// What sends it, which may have a base URL.
    pub client: Expr,
    /// The expression that it is, which for a link may be passed to a request as its URL.
    pub value: Expr,
    pub scope: ScopeId,
    pub flags: RouteFlags,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Requested {
    Url(Path),
    Alias(NameId),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct RouteFlags: u16 {
        /// A route of a framework that takes the first that fits.
        const IN_ORDER = 1;
        /// A route with a condition beside its path.
        const CONSTRAINED = 1 << 1;
        /// A route whose path may end in a format, such as `.json`.
        const FORMATS = 1 << 2;
        /// A route that takes no prefix.
        const ABSOLUTE = 1 << 3;
        /// A mount that is a property of the router, and so holds wherever that is mounted.
        const OWN = 1 << 4;
        /// A mount whose prefix takes the place of the router's own.
        const REPLACES = 1 << 5;
        /// A mount that is the base URL of a client, or a request that counts only if its client has one.
        const CLIENT = 1 << 6;
        /// A request whose path may lack the leading slash.
        const RELATIVE = 1 << 7;
        /// A request that is only a link.
        const MENTION = 1 << 8;
        /// A mount whose prefix holds for the routes in the subtypes of its class.
        const INHERITED = 1 << 9;
    }
}
