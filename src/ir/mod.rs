//! A file's facts: what `extract` writes and `resolve` reads. They are the same for every language.

pub mod facts;
pub mod wiring;
