//! Who uses a symbol or a file, and what it uses.

pub mod calls;
pub mod dependencies;
pub mod paths;
pub mod references;
