//! Turns answers into what an editor shows.

pub mod counts;
pub mod hierarchy;
pub mod hover;
pub mod lists;
pub mod symbols;
