//! Who uses a symbol or a file, and what it uses.

mod calls;
mod dependencies;
mod references;
mod text;

pub use calls::{Call, Direction, call_graph};
pub use dependencies::dependencies;
pub use references::references;
