//! A file's facts: what `extract` writes and `resolve` reads.
//!
//! Facts depend only on one file's text and its adapter, and have the same form in every language. They know nothing of
//! syntax trees or of the queries that found them.

mod defs;
mod exprs;
pub mod facts;
mod flags;
mod ids;
mod kinds;
mod names;
mod sites;
pub mod tokens;
pub mod wiring;
