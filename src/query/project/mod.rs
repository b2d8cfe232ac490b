//! The state of the index, its servers and its languages.

pub mod health;
pub mod languages;
