//! Small projects in temporary folders, and the real binary at the other end of a pipe.

pub mod peer;
pub mod project;
