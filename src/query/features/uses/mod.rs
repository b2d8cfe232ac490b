//! Who uses a symbol or a file, and what it uses.

mod calls;
mod dependencies;
mod paths;
mod references;
mod text;

pub use calls::{Direction, call_graph};
pub use dependencies::dependencies;
pub use paths::{CALL_COST, CallChain, cheapest_path, path};
pub use references::references;
