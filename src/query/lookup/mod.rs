//! What the index knows about a given symbol or file. `find` gets there from what a user has typed.
//!
//! These functions return the index's own records. They know nothing of pages, notes or text.

pub mod cells;
pub mod conventions;
pub mod entry_points;
pub mod graph;
pub mod inheritance;
pub mod members;
pub mod messages;
pub mod narrowing;
pub mod order;
pub mod source;
