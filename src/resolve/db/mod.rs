//! The only door from one file to another.
//!
//! The rest of the resolver sees files through [`FileRef`] and [`DefRef`], which hide the facts. Each of their methods
//! records the [`Key`] that covers what it returns, so no read can be forgotten. A file is linked again when an edit
//! changes one of its recorded keys.
//!
//! The id of a site, an expression or a scope is covered by the key of the read that returned it. Only code that has
//! read a whole file may count through its ids.

mod file;
mod file_ref;
mod keys;
mod program;
mod reader;
mod reads;
mod shared;
mod stubs;
mod tree;

pub use file::{Addition, File, folder_namespace};
pub use file_ref::{DefRef, Defs, FileRef};
pub use keys::{Key, SurfaceChange, changed_keys, published_keys, table_name};
pub use program::{Archive, Program, SourceFile};
pub use reader::Db;
pub use shared::{Barrel, ClassId, MemberOwners, MountTable, RootOwner, RouterId};
pub use stubs::prepare_stub;

/// A position in the program's sources. Its order is that of the paths, and so the same in every run.
type FileIndex = usize;
