//! Registers the MCP server with agent hosts, and takes that back. Knows nothing of the graph or of clap.

mod entry;
mod file;
pub mod hosts;
mod json_text;
mod ledger;
mod places;
#[cfg(test)]
mod tests;
mod toml_text;

use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use regex::Regex;

pub use entry::Entry;
use entry::Scaffold;
use file::{Readers, TextFile};
pub use hosts::{Host, Location, hosts, locations};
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

pub struct Installer<'a> {
    places: &'a Places,
    ledger: Ledger,
    is_dry_run: bool,
}

impl<'a> Installer<'a> {
    pub fn start(places: &'a Places, is_dry_run: bool) -> Self {
        Self { places, ledger: Ledger::open(places), is_dry_run }
    }

    /// On an error the file is as it was.
    pub fn install(&mut self, step: &Step) -> Result<Outcome> {
        let Step { host, scope, part, entry, .. } = *step;
        self.ensure_inside(step)?;
        let file = TextFile::open(step.file)?;
        let value = entry.value();
        // Two hosts' files can be one through a link, and neither may keep rewriting the other's entry.
        let earlier = self
            .ledger
            .receipt(&file.path, part)
            .filter(|receipt| receipt.host == host.id && self.may_have_written(step));
        let (outcome, text, receipt) = match (entry.find(&file.text)?, earlier) {
            (Some(found), _) if found == value => return Ok(Outcome::AlreadyThere),
            (Some(found), Some(earlier)) if found == earlier.value => {
                let (text, _) = entry.add(&entry.remove(&file.text, Scaffold::default())?)?;
                (Outcome::Updated, text, Receipt { value, ..earlier })
            }
            (Some(_), _) => return Ok(Outcome::LeftAlone),
            (None, _) if entry.remove_moved(&file.text)? != file.text => return Ok(Outcome::AlreadyThere),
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
        if file.text.contains(NAME) && !self.has_written_through_link(step, &file) {
            self.ensure_inside(step)?;
        }
        let outcome = if file.text.contains(NAME) { self.take_out(step, &file)? } else { Outcome::NotThere };
        if !self.is_dry_run && self.may_have_written(step) {
            self.ledger.forget(&file.path, step.part);
        }
        Ok(outcome)
    }

    pub fn finish(self) -> Result<()> {
        self.ledger.close(self.places)
    }

    /// The receipt for a file to which the user moved the entry is that of another scope.
    fn may_have_written(&self, step: &Step) -> bool {
        step.host.usual_files(step.scope, self.places).iter().any(|file| file == step.file)
    }

    /// A cloned project's link could lead to any file of the user's.
    fn ensure_inside(&self, step: &Step) -> Result<()> {
        match self.places.escape_of(step.file).filter(|_| step.scope == Scope::Project) {
            Some(real) => bail!(
                "a link leads out of the project, to {}; if the link is yours, run `{NAME} trust`",
                real.display()
            ),
            None => Ok(()),
        }
    }

    /// Whether we put the entry there for a project, and so may take it back wherever the link leads.
    fn has_written_through_link(&self, step: &Step, file: &TextFile) -> bool {
        let mut of_user = hosts().iter().flat_map(|host| host.usual_files(Scope::User, self.places));
        self.ledger.receipt(&file.path, step.part).is_some()
            && !of_user.any(|own| own.canonicalize().is_ok_and(|real| real == file.path))
    }

    fn take_out(&self, step: &Step, file: &TextFile) -> Result<Outcome> {
        let Step { part, entry, .. } = *step;
        let receipt = self.ledger.receipt(&file.path, part).filter(|_| self.may_have_written(step));
        let is_edited = |found| found != entry.value() && receipt.as_ref().is_none_or(|receipt| receipt.value != found);
        if part == Part::Skill && entry.find(&file.text)?.is_some_and(is_edited) {
            return Ok(Outcome::LeftAlone);
        }
        let text = entry.remove(&file.text, receipt.as_ref().map(|receipt| receipt.scaffold).unwrap_or_default())?;
        let text = entry.remove_moved(&text)?;
        if text == file.text {
            return Ok(Outcome::NotThere);
        }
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

/// Whether the file has the entry, as we write it or edited.
pub fn holds(file: &Path, entry: &Entry) -> bool {
    let has_entry = |text: &str| {
        entry.find(text).is_ok_and(|found| found.is_some()) || entry.remove_moved(text).is_ok_and(|rest| rest != text)
    };
    TextFile::open(file).is_ok_and(|file| file.text.contains(NAME) && has_entry(&file.text))
}

/// Whether a hook in the file runs `warm` in any form, such as part of a longer command that only its author can edit.
pub fn runs_hook(file: &Path) -> bool {
    let hook = Regex::new(&format!(r#"command"?\s*[:=]\s*["'](\\"|[^"\n])*{NAME}\S* warm"#));
    TextFile::open(file).is_ok_and(|file| hook.is_ok_and(|hook| hook.is_match(&file.text)))
}

fn may_name_us(path: &Path) -> bool {
    let names_us = |bytes: Vec<u8>| crate::workspace::decode(bytes).is_none_or(|text| text.as_str().contains(NAME));
    path.is_file() && fs::read(path).ok().is_none_or(names_us)
}
