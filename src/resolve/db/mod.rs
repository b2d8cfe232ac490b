//! The files that a linker can see, and the keys by which it records what it has read in them.

pub mod barrels;
pub mod file;
pub mod keys;
pub mod program;
pub mod stubs;
pub mod surface;
