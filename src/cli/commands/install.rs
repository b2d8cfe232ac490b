//! `install`, `uninstall`, and the `warm` that the start-up hook runs.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::install::{
    Host, Installer, Location, NAME, Outcome, Part, Places, Scope, Step, holds, hosts, locations, runs_hook,
};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct InstallOptions {
    #[command(flatten)]
    options: HostOptions,
    /// Also add a short skill that says what each tool is for
    #[arg(long)]
    skill: bool,
    /// Also add a hook that updates the index in the background when a session starts
    #[arg(long)]
    hook: bool,
}

#[derive(Args)]
pub struct HostOptions {
    /// A host to configure; may be repeated [default: those on this machine]
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',', value_parser = host_ids())]
    hosts: Vec<String>,
    /// Whose settings to change [default: the project's, where the host has them]
    #[arg(long, value_parser = scopes())]
    scope: Option<Scope>,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

fn host_ids() -> PossibleValuesParser {
    PossibleValuesParser::new(hosts().iter().map(|host| PossibleValue::new(host.id.as_str())))
}

fn scopes() -> impl TypedValueParser<Value = Scope> {
    PossibleValuesParser::new(["project", "user"]).map(|word| if word == "user" { Scope::User } else { Scope::Project })
}

impl HostOptions {
    /// The hosts that were named, or else those that `by_default` accepts, each with its scope.
    fn hosts(&self, by_default: impl Fn(&Host) -> bool) -> Vec<(&'static Host, Scope)> {
        let is_chosen =
            |host: &&Host| if self.hosts.is_empty() { by_default(host) } else { self.hosts.contains(&host.id) };
        hosts().iter().filter(is_chosen).map(|host| (host, self.scope.unwrap_or(host.default_scope()))).collect()
    }
}

pub fn install(root: Option<&Path>, InstallOptions { options, skill, hook }: InstallOptions) -> Result<ExitCode> {
    let places = Places::of_this_user()?;
    let chosen = options.hosts(|host| host.is_present(&places));
    if chosen.is_empty() {
        let ids: Vec<_> = hosts().iter().map(|host| host.id.as_str()).collect();
        bail!("found no agent host on this machine; name one with --host: {}", ids.join(", "));
    }
    let places = with_project_if_needed(places, root, &chosen)?;
    let is_wanted = |part: &Part| match part {
        Part::Server => true,
        Part::Hook => hook,
        Part::Skill => skill,
    };
    let mut installer = Installer::start(&places, options.dry_run);
    let mut log = InstallLog::new(&places, options.dry_run);
    let mut relies_on_path = false;
    for &(host, scope) in &chosen {
        if host.target(Part::Server, scope, &places).is_none() {
            log.say(host, "has no settings per project; use --scope user");
            log.has_failed |= !options.hosts.is_empty() || chosen.len() == 1;
            continue;
        }
        for part in Part::ALL.into_iter().filter(is_wanted) {
            let mut own = locations(host, part, scope, &places);
            own.retain(|location| location.owner.is_none());
            // An entry that the user has moved stays where it is, and is not added a second time.
            let present = own.iter().find(|Location { file, entry, .. }| holds(file, entry));
            let existing = || own.iter().find(|location| location.is_usual && location.file.exists());
            let Some(Location { file, entry, .. }) = present.or_else(existing).or(own.first()) else {
                log.say(host, format_args!("skipped the {part}, which callweave cannot add to this host"));
                continue;
            };
            let step = Step { host, scope, part, file, entry };
            log.step(&step, installer.install(&step), "merge this into it by hand");
            relies_on_path |= part == Part::Hook || scope == Scope::Project || places.program() == NAME;
        }
    }
    if relies_on_path && which::which(NAME).is_err() {
        warn(format_args!("hosts will look for `{NAME}` on PATH, where it is not; add its folder to PATH"));
    }
    Ok(log.finish(installer))
}

pub fn uninstall(root: Option<&Path>, options: HostOptions) -> Result<ExitCode> {
    // A host may be gone while our entry is still there.
    let chosen = options.hosts(|_| true);
    let places = with_project_if_needed(Places::of_this_user()?, root, &chosen)?;
    let mut installer = Installer::start(&places, options.dry_run);
    let mut log = InstallLog::new(&places, options.dry_run);
    for &(host, scope) in &chosen {
        for part in Part::ALL.into_iter().rev() {
            for Location { file, entry, owner, .. } in &locations(host, part, scope, &places) {
                let step = Step { host, scope, part, file, entry };
                match owner {
                    None => log.step(&step, installer.uninstall(&step), "take this out of it by hand"),
                    Some(owner) if chosen.iter().all(|(host, _)| host.id != owner.id) => {
                        log.kept(&step, format_args!("--host {}", owner.id));
                    }
                    Some(_) => {}
                }
            }
            if options.scope.is_none() && scope == Scope::Project {
                for Location { file, entry, .. } in &locations(host, part, Scope::User, &places) {
                    log.kept(&Step { host, scope: Scope::User, part, file, entry }, "--scope user");
                }
            }
        }
        if !options.dry_run {
            log.remaining_hooks(host, scope);
        }
    }
    if log.is_empty {
        let hint = if options.scope == Some(Scope::User) { "" } else { "; for your own settings, use --scope user" };
        print(format_args!("Nothing to remove{hint}"));
    }
    Ok(log.finish(installer))
}

/// Starts an update of the index and returns at once, silently: a host waits for its hook, and shows it to the model.
pub fn warm(root: Option<&Path>) -> Result<ExitCode> {
    let mut index = Command::new(std::env::current_exe()?);
    index.args(["index", "--syntax-only"]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if let Some(root) = root {
        index.arg("--root").arg(root);
    }
    index.spawn()?;
    Ok(ExitCode::SUCCESS)
}

fn with_project_if_needed(places: Places, root: Option<&Path>, chosen: &[(&Host, Scope)]) -> Result<Places> {
    if chosen.iter().all(|&(_, scope)| scope == Scope::User) {
        return Ok(places);
    }
    match Workspace::open(root) {
        Ok(workspace) => Ok(places.with_project(workspace.root.clone(), workspace.is_trusted())),
        Err(error) => bail!("{error:#}. For your own settings, use --scope user"),
    }
}

struct InstallLog<'a> {
    places: &'a Places,
    is_dry_run: bool,
    is_empty: bool,
    has_failed: bool,
}

impl<'a> InstallLog<'a> {
    fn new(places: &'a Places, is_dry_run: bool) -> Self {
        Self { places, is_dry_run, is_empty: true, has_failed: false }
    }

    fn say(&mut self, host: &Host, text: impl Display) {
        self.is_empty = false;
        print(format_args!("{}: {text}", host.name));
    }

    fn step(&mut self, &Step { host, scope, part, file, entry }: &Step, result: Result<Outcome>, by_hand: &str) {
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
    fn kept(&mut self, &Step { host, part, file, entry, .. }: &Step, option: impl Display) {
        if holds(file, entry) {
            self.say(host, format_args!("still has the {part} in {}; {option} removes it", self.places.show(file)));
        }
    }

    fn remaining_hooks(&mut self, host: &Host, scope: Scope) {
        let read = [Part::Server, Part::Hook].into_iter().flat_map(|part| locations(host, part, scope, self.places));
        for file in read.map(|location| location.file).filter(|file| runs_hook(file)).collect::<BTreeSet<_>>() {
            (self.is_empty, self.has_failed) = (false, true);
            let file = self.places.show(&file);
            warn(format_args!("{}: a hook in {file} still runs `{NAME} warm`; take that out by hand", host.name));
        }
    }

    fn finish(self, installer: Installer) -> ExitCode {
        if let Err(error) = installer.finish() {
            warn(format_args!("{error:#}; `uninstall` will still work, but may leave empty files and folders"));
        }
        if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// A closed pipe must not stop the work halfway.
fn print(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "callweave: {line}");
}
