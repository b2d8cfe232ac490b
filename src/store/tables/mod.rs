//! The statements that read and write each group of tables in `schema.sql`.

pub mod files;
mod graph;
pub mod library;
pub mod links;
mod manifests;
mod questions;
mod settings;
mod tokens;
pub mod uses;
pub mod wiring;
