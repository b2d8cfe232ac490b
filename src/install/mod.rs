//! Registers the MCP server with agent hosts, and takes that back. Knows nothing of the graph or of clap.

mod entry;
mod file;
pub mod hosts;
mod installer;
mod ledger;
mod places;
#[cfg(test)]
mod tests;

use std::fmt;

pub use hosts::{Host, Location, hosts, locations};
pub use installer::{Installer, Outcome, Step, holds, runs_hook};
pub use places::Places;

/// The name of our program, and of our entry in every host.
pub const NAME: &str = "callweave";

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Project,
    User,
}

impl Scope {
    fn pick<T>(self, project: T, user: T) -> T {
        match self {
            Self::Project => project,
            Self::User => user,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Server,
    Hook,
    Skill,
}

impl Part {
    /// In the order of installing. Parts can share a file, so they are removed in reverse.
    pub const ALL: [Self; 3] = [Self::Server, Self::Hook, Self::Skill];
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Server => "server",
            Self::Hook => "hook",
            Self::Skill => "skill",
        })
    }
}
