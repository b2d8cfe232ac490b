//! Adds an entry to a host's file or removes it, and leaves alone what the user wrote.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use regex::Regex;

use super::entry::{HostEntry, Scaffold};
use super::file::{FileAccess, TextFile};
use super::hosts::{Host, hosts};
use super::ledger::{InstallRecord, Ledger};
use super::{NAME, Part, Places, Scope};

/// One part of one host, in one file.
pub struct Step<'a> {
    pub host: &'a Host,
    pub scope: Scope,
    pub part: Part,
    pub file: &'a Path,
    pub entry: &'a HostEntry,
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
        let earlier =
            self.ledger.record(&file.path, part).filter(|record| record.host == host.id && self.may_have_written(step));
        let (outcome, text, record) = match (entry.find(&file.text)?, earlier) {
            (Some(found), _) if found == value => return Ok(Outcome::AlreadyThere),
            (Some(found), Some(earlier)) if found == earlier.value => {
                let (text, _) = entry.add(&entry.remove(&file.text, Scaffold::default())?)?;
                (Outcome::Updated, text, InstallRecord { value, ..earlier })
            }
            (Some(_), _) => return Ok(Outcome::LeftAlone),
            (None, _) if entry.remove_moved(&file.text)? != file.text => return Ok(Outcome::AlreadyThere),
            (None, _) => {
                let (text, scaffold) = entry.add(&file.text)?;
                (
                    Outcome::Added,
                    text,
                    InstallRecord { host: host.id.clone(), value, scaffold, created_file: !file.exists() },
                )
            }
        };
        ensure!(entry.find(&text).is_ok_and(|found| found == Some(entry.value())), "its layout leaves no safe place");
        file.ensure_writable()?;
        if !self.is_dry_run {
            self.ledger.write(&file, &text, scope.pick(FileAccess::Default, FileAccess::Owner))?;
            self.ledger.insert(&file.path, part, record);
        }
        Ok(outcome)
    }

    /// On an error the file is as it was.
    pub fn uninstall(&mut self, step: &Step) -> Result<Outcome> {
        // A file that cannot be opened is an error only if it may hold our entry.
        let file = match TextFile::open(step.file) {
            Ok(file) => file,
            Err(error) if may_mention_program(step.file) => return Err(error),
            Err(_) => return Ok(Outcome::NotThere),
        };
        if file.text.contains(NAME) && !self.has_written_through_link(step, &file) {
            self.ensure_inside(step)?;
        }
        let outcome = if file.text.contains(NAME) { self.remove_entry(step, &file)? } else { Outcome::NotThere };
        if !self.is_dry_run && self.may_have_written(step) {
            self.ledger.forget(&file.path, step.part);
        }
        Ok(outcome)
    }

    pub fn finish(self) -> Result<()> {
        self.ledger.close(self.places)
    }

    /// Whether `install` could have chosen this file. If not, the user moved the entry there, and any record for the
    /// file belongs to another scope.
    fn may_have_written(&self, step: &Step) -> bool {
        step.host.usual_files(step.scope, self.places).iter().any(|file| file == step.file)
    }

    /// A cloned project's link could lead to any file of the user's.
    fn ensure_inside(&self, step: &Step) -> Result<()> {
        match self.places.link_target_outside(step.file).filter(|_| step.scope == Scope::Project) {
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
        self.ledger.record(&file.path, step.part).is_some()
            && !of_user.any(|own| own.canonicalize().is_ok_and(|real| real == file.path))
    }

    fn remove_entry(&self, step: &Step, file: &TextFile) -> Result<Outcome> {
        let Step { part, entry, .. } = *step;
        let record = self.ledger.record(&file.path, part).filter(|_| self.may_have_written(step));
        let is_edited = |found| found != entry.value() && record.as_ref().is_none_or(|record| record.value != found);
        if part == Part::Skill && entry.find(&file.text)?.is_some_and(is_edited) {
            return Ok(Outcome::LeftAlone);
        }
        let text = entry.remove(&file.text, record.as_ref().map(|record| record.scaffold).unwrap_or_default())?;
        let text = entry.remove_moved(&text)?;
        if text == file.text {
            return Ok(Outcome::NotThere);
        }
        ensure!(entry.find(&text).is_ok(), "its layout does not let the entry be cut out safely");
        file.ensure_writable()?;
        if !self.is_dry_run {
            let is_our_file = record.map_or(part == Part::Skill, |record| record.created_file);
            if is_our_file && text.is_empty() {
                fs::remove_file(&file.path)?;
            } else {
                file.replace(&text, FileAccess::Owner)?;
            }
        }
        Ok(Outcome::Removed)
    }
}

/// Whether the file has the entry, as we write it or edited.
pub fn holds(file: &Path, entry: &HostEntry) -> bool {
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

fn may_mention_program(path: &Path) -> bool {
    let mentions_program =
        |bytes: Vec<u8>| crate::workspace::decode(bytes).is_none_or(|text| text.as_str().contains(NAME));
    path.is_file() && fs::read(path).ok().is_none_or(mentions_program)
}
