//! A code graph that can be believed.

pub mod model;
pub mod workspace;
