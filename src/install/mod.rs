//! Registers the MCP server with agent hosts, and takes that back. Knows nothing of the graph or of clap.

mod entry;
mod file;
mod hosts;
mod json_text;
mod ledger;
mod places;
#[cfg(test)]
mod tests;
mod toml_text;

use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

pub use entry::Entry;
use entry::Scaffold;
use file::{Readers, TextFile};
pub use hosts::{Host, Target, hosts};
use ledger::{Ledger, Receipt};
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

/// One part of one host, in one file.
pub struct Step<'a> {
    pub host: &'a Host,
    pub scope: Scope,
    pub part: Part,
    pub file: &'a Path,
    pub entry: &'a Entry,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Added,
    Updated,
    Removed,
    AlreadyThere,
    NotThere,
    /// The user wrote or edited what is there.
    LeftAlone,
}

pub struct Installer {
    ledger: Ledger,
    is_dry_run: bool,
}

impl Installer {
    pub fn start(places: &Places, is_dry_run: bool) -> Self {
        Self { ledger: Ledger::open(places), is_dry_run }
    }

    /// On an error the file is as it was.
    pub fn install(&mut self, step: &Step) -> Result<Outcome> {
        let Step { host, scope, part, entry, .. } = *step;
        let file = TextFile::open(step.file)?;
        let value = entry.value();
        // Two hosts' files can be one through a link, and neither may keep rewriting the other's entry.
        let earlier = self.ledger.receipt(&file.path, part).filter(|receipt| receipt.host == host.id);
        let (outcome, text, receipt) = match (entry.find(&file.text)?, earlier) {
            (Some(found), _) if found == value => return Ok(Outcome::AlreadyThere),
            (Some(found), Some(earlier)) if found == earlier.value => {
                let (text, _) = entry.add(&entry.remove(&file.text, Scaffold::default())?)?;
                (Outcome::Updated, text, Receipt { value, ..earlier })
            }
            (Some(_), _) => return Ok(Outcome::LeftAlone),
            (None, _) => {
                let (text, scaffold) = entry.add(&file.text)?;
                (Outcome::Added, text, Receipt { host: host.id.clone(), value, scaffold, created_file: !file.exists() })
            }
        };
        ensure!(entry.find(&text).is_ok_and(|found| found == Some(entry.value())), "its layout leaves no safe place");
        file.ensure_writable()?;
        if !self.is_dry_run {
            self.ledger.write(&file, &text, scope.pick(Readers::Default, Readers::Owner))?;
            self.ledger.record(&file.path, part, receipt);
        }
        Ok(outcome)
    }

    /// On an error the file is as it was.
    pub fn uninstall(&mut self, step: &Step) -> Result<Outcome> {
        // A file that does not name us is none of our business, however broken it is.
        let file = match TextFile::open(step.file) {
            Ok(file) => file,
            Err(error) if may_name_us(step.file) => return Err(error),
            Err(_) => return Ok(Outcome::NotThere),
        };
        let outcome = if file.text.contains(NAME) { self.take_out(step, &file)? } else { Outcome::NotThere };
        if !self.is_dry_run {
            self.ledger.forget(&file.path, step.part);
        }
        Ok(outcome)
    }

    pub fn finish(self, places: &Places) -> Result<()> {
        self.ledger.close(places)
    }

    fn take_out(&self, &Step { part, entry, .. }: &Step, file: &TextFile) -> Result<Outcome> {
        let Some(found) = entry.find(&file.text)? else { return Ok(Outcome::NotThere) };
        let receipt = self.ledger.receipt(&file.path, part);
        let is_as_written = found == entry.value() || receipt.as_ref().is_some_and(|receipt| receipt.value == found);
        if part == Part::Skill && !is_as_written {
            return Ok(Outcome::LeftAlone);
        }
        let text = entry.remove(&file.text, receipt.as_ref().map(|receipt| receipt.scaffold).unwrap_or_default())?;
        ensure!(entry.find(&text).is_ok(), "its layout does not let the entry be cut out safely");
        file.ensure_writable()?;
        if !self.is_dry_run {
            let is_our_file = receipt.map_or(part == Part::Skill, |receipt| receipt.created_file);
            if is_our_file && text.is_empty() {
                fs::remove_file(&file.path)?;
            } else {
                file.replace(&text, Readers::Owner)?;
            }
        }
        Ok(Outcome::Removed)
    }
}

fn may_name_us(path: &Path) -> bool {
    let names_us = |bytes: Vec<u8>| crate::workspace::decode(bytes).is_none_or(|text| text.as_str().contains(NAME));
    path.is_file() && fs::read(path).ok().is_none_or(names_us)
}
