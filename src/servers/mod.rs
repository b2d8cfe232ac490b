//! The LSP client: finds, starts, asks and stops language servers, and normalises their answers.
//!
//! Knows nothing of SQL, queries or syntax trees, and no server by name: each quirk is a key of [`ServerSpec`].

mod client;
mod language_server;
mod launch;
mod prepare;
mod problem;
mod question;
mod settings;
mod spec;
#[cfg(all(test, unix))]
mod tests;

pub use client::deadlines::Deadlines;
pub use language_server::{LanguageServer, Partner, StartOptions};
pub use launch::confinement;
pub use launch::find::{Installation, find, locate};
pub use launch::install::install;
pub use launch::policy::servers_folder;
pub use problem::Problem;
pub use question::{Document, Location, NamedType, Question, QuestionKind, Reply};
pub use settings::ServerOverrides;
pub use spec::{ServerSpec, parse_servers};
