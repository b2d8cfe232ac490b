//! A code graph that can be believed.

pub mod bridge;
pub mod model;
pub mod platform;
pub mod workspace;
