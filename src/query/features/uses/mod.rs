//! Who uses, calls, extends or imports a symbol or a file, and the same the other way.

mod calls;
mod dependencies;
mod hierarchy;
mod references;
mod text;

pub use calls::{Call, Direction, call_graph};
pub use dependencies::dependencies;
pub use hierarchy::hierarchy;
pub use references::{Selection, references};
