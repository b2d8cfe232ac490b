//! `install`, `uninstall`, and the `warm` that the start-up hook runs.

mod log;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::install::{Host, Installer, Location, NAME, Part, Places, Scope, Step, holds, hosts, locations};
use crate::workspace::Workspace;
use log::{InstallLog, print, warn};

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
