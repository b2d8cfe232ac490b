//! Name resolution: from a name to its definitions, through scopes, modules, namespaces and imports.

pub mod declared_modules;
mod imports;
mod kinds;
pub mod lexical;
mod modules;
mod namespaces;
mod outer_namespaces;
mod qualified_names;
mod sequential_scopes;
pub mod unresolved;
