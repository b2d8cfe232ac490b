//! Tells the user what each step of `install` or `uninstall` did, and remembers whether one failed.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use crate::install::{Host, Installer, NAME, Outcome, Part, Places, Scope, Step, holds, locations, runs_hook};

pub struct InstallLog<'a> {
    places: &'a Places,
    is_dry_run: bool,
    pub is_empty: bool,
    pub has_failed: bool,
}

impl<'a> InstallLog<'a> {
    pub fn new(places: &'a Places, is_dry_run: bool) -> Self {
        Self { places, is_dry_run, is_empty: true, has_failed: false }
    }

    pub fn say(&mut self, host: &Host, text: impl Display) {
        self.is_empty = false;
        print(format_args!("{}: {text}", host.name));
    }

    pub fn step(&mut self, &Step { host, scope, part, file, entry }: &Step, result: Result<Outcome>, by_hand: &str) {
        let file = self.places.show(file);
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(error) => {
                (self.is_empty, self.has_failed) = (false, true);
                let remedy = format!("Mend that and run the command again, or {by_hand}:\n\n{}", entry.snippet());
                return warn(format_args!("{}: left {file} as it is: {error:#}\n{remedy}", host.name));
            }
        };
        let verb = |done, planned| if self.is_dry_run { planned } else { done };
        let text = match outcome {
            Outcome::Added => format!("{} the {part} to {file}", verb("added", "would add")),
            Outcome::Updated => format!("{} the {part} in {file}", verb("updated", "would update")),
            Outcome::Removed => format!("{} the {part} from {file}", verb("removed", "would remove")),
            Outcome::AlreadyThere => format!("the {part} is already in {file}"),
            Outcome::LeftAlone => format!("kept the {part} in {file}, which differs from what callweave writes"),
            Outcome::NotThere => return,
        };
        self.say(host, text);
        let writes = matches!(outcome, Outcome::Added | Outcome::Updated);
        if writes && self.is_dry_run && part != Part::Skill {
            entry.snippet().lines().for_each(|line| print(format_args!("    {line}")));
        } else if writes {
            let for_project = host.project_note.as_deref().filter(|_| part == Part::Server && scope == Scope::Project);
            for_project.into_iter().chain(host.note(part)).for_each(|note| self.say(host, note));
        }
    }

    /// Names an entry that the host still reads, and that the options given do not cover.
    pub fn kept(&mut self, &Step { host, part, file, entry, .. }: &Step, option: impl Display) {
        if holds(file, entry) {
            self.say(host, format_args!("still has the {part} in {}; {option} removes it", self.places.show(file)));
        }
    }

    pub fn remaining_hooks(&mut self, host: &Host, scope: Scope) {
        let read = [Part::Server, Part::Hook].into_iter().flat_map(|part| locations(host, part, scope, self.places));
        for file in read.map(|location| location.file).filter(|file| runs_hook(file)).collect::<BTreeSet<_>>() {
            (self.is_empty, self.has_failed) = (false, true);
            let file = self.places.show(&file);
            warn(format_args!("{}: a hook in {file} still runs `{NAME} warm`; take that out by hand", host.name));
        }
    }

    pub fn finish(self, installer: Installer) -> ExitCode {
        if let Err(error) = installer.finish() {
            warn(format_args!("{error:#}; `uninstall` will still work, but may leave empty files and folders"));
        }
        if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// A closed pipe must not stop the work halfway.
pub fn print(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "callweave: {line}");
}
