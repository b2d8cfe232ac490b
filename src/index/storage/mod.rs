//! The index's files on disk: their names, their locks, and how a database is created.

pub mod build;
pub mod lock;
pub mod paths;
