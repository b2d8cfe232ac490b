//! The spellings that the manual of release 0.1.0 shows, and that users' queries may therefore hold.
//!
//! That release gave one word several meanings. Each row names the present word for one of them.

use super::constructs::{Construct, DefinitionKind};

/// On this construct, a part's released name and its present one.
pub const PARTS: &[(Construct, &str, &str)] = &[
    (Construct::Implicit, "key", "operator"),
    (Construct::Route, "argument", "only"),
    (Construct::Action, "argument", "only"),
    (Construct::Action, "pattern", "exception"),
    (Construct::Action, "owner", "controller"),
    (Construct::Action, "path", "namespace"),
    (Construct::Action, "value", "segment"),
    (Construct::Action, "object", "place"),
];

/// On this construct, the released name of a flag or setting and its present one.
pub const KEYS: &[(Construct, &str, &str)] = &[
    (Construct::Define(DefinitionKind::Glob), "whole", "joins_module"),
    (Construct::Amend, "hoist", "amends_enclosing_type"),
    (Construct::This, "member", "own_instance"),
    (Construct::This, "static", "as_type"),
    (Construct::This, "class_method", "receiver_type"),
    (Construct::Super, "static", "as_type"),
    (Construct::Store, "indexes", "into_container"),
    (Construct::Implicit, "name", "method"),
    (Construct::Listen, "private", "scope_only"),
    (Construct::Listen, "below", "folder_only"),
    (Construct::Route, "global", "absolute"),
    (Construct::Route, "name", "method"),
    (Construct::Action, "hoist", "shallow"),
    (Construct::Action, "hidden", "skipped"),
    (Construct::Action, "type", "resource"),
    (Construct::Request, "variadic", "open_ended"),
    (Construct::Request, "below", "relative"),
];

/// On a `@route`, this released flag turns the actions that `@argument` lists into those to leave out.
pub const INVERTS_ACTIONS: &str = "hidden";

/// The present spelling of a name from `table`, in a pattern that captures these constructs.
pub fn present_name<'a>(table: &[(Construct, &str, &'a str)], constructs: &[Construct], name: &'a str) -> &'a str {
    let row = table.iter().find(|(construct, released, _)| *released == name && constructs.contains(construct));
    row.map_or(name, |(.., present)| present)
}
