//! The LSP client: finds, starts, asks and stops language servers, and normalises their answers.
//!
//! Knows nothing of SQL, queries or syntax trees, and no server by name: each quirk is a key of [`ServerSpec`].

mod ask;
mod command;
mod connection;
mod deadlines;
mod documents;
mod environment;
mod find;
mod framing;
mod handshake;
mod install;
mod launch;
mod locations;
mod prepare;
mod problem;
mod process;
mod question;
mod scratch;
mod session;
mod settings;
mod spec;
mod status;
#[cfg(all(test, unix))]
mod tests;

pub use deadlines::Deadlines;
pub use find::{Found, find, servers_folder};
pub use install::install;
pub use launch::confinement;
pub use problem::Problem;
pub use question::{Document, Location, Question, QuestionKind, Reply};
pub use session::{Project, Session};
pub use settings::ServerOverrides;
pub use spec::{ServerSpec, parse_servers};
