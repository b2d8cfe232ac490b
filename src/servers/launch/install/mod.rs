//! Installs a server's pinned version into our own folder, with its ecosystem's package manager.

mod conda;

use std::path::Path;
use std::time::Duration;

use super::find::find_under;
use super::policy::{Policy, executable_in};
use super::run::output_of;
use crate::servers::settings::{Variables, fill_text};
use crate::servers::{Installation, Problem, ServerSpec, servers_folder};

/// Some servers are compiled from source, which takes minutes on a slow machine.
const MAX_INSTALL_TIME: Duration = Duration::from_mins(20);

/// Installs `spec`, or says how to get it by hand. This is the one part of `servers` that uses the network.
pub fn install(spec: &ServerSpec) -> Result<Installation, Problem> {
    if !spec.is_installable() {
        return Err(Problem::new(format!("no package manager can install {} for us", spec.name), manual(spec)));
    }
    let elsewhere = "set CALLWEAVE_SERVERS to a folder that you can write to";
    let servers = servers_folder().ok_or_else(|| Problem::new("there is no user data folder", elsewhere))?;
    let prefix = servers.join(&spec.name);
    std::fs::create_dir_all(&prefix)
        .map_err(|error| Problem::new(format!("cannot create {}: {error}", prefix.display()), elsewhere))?;
    // The package manager runs in our folder, so that no project's configuration steers it.
    install_under(spec, &Policy::new(&prefix, true))
}

/// Installs into the policy's root.
pub fn install_under(spec: &ServerSpec, policy: &Policy) -> Result<Installation, Problem> {
    let installed = || find_under(spec, policy).map_err(|problem| Problem::new(problem.cause, manual(spec)));
    let on_path = |manager: &str| policy.search_path().find_map(|folder| executable_in(folder, manager));
    let mut failures = Vec::new();
    for (manager, args) in spec.install.commands.iter().filter_map(|command| command.split_first()) {
        let program = on_path(manager).ok_or("is not on PATH".to_owned());
        match program.and_then(|program| run(spec, policy, &program, args)) {
            Ok(()) => return installed(),
            Err(reason) => failures.push(format!("{manager} {reason}")),
        }
    }
    if let Some(packages) = spec.install.conda.as_ref().filter(|_| cfg!(unix)) {
        // They all get the same packages, so a second would only fail as the first did.
        match conda::MANAGERS.iter().find_map(|manager| Some((manager, on_path(manager)?))) {
            Some((manager, program)) => match conda::install(spec, packages, policy, &program) {
                Ok(()) => return installed(),
                Err(reason) => failures.push(format!("{manager} {reason}")),
            },
            None => failures.push(format!("none of {} is on PATH", conda::MANAGERS.join(", "))),
        }
    }
    let reasons = if failures.is_empty() { "no package manager has it here".into() } else { failures.join(", and ") };
    Err(Problem::new(format!("{} was not installed: {reasons}", spec.name), manual(spec)))
}

fn run(spec: &ServerSpec, policy: &Policy, manager: &Path, args: &[String]) -> Result<(), String> {
    let mut command = policy.command(manager);
    for arg in args {
        command.arg(with_prefix(arg, &policy.root)?);
    }
    for (name, value) in &spec.install.env {
        command.env(name, with_prefix(value, &policy.root)?);
    }
    output_of(&mut command, MAX_INSTALL_TIME).map(drop)
}

/// Fills in `${prefix}`. The error reads as the end of a sentence about the package manager.
fn with_prefix(text: &str, prefix: &Path) -> Result<String, String> {
    let variables = Variables::from([("prefix".to_owned(), prefix.to_string_lossy().into())]);
    fill_text(text, &variables).map_err(|name| format!("is given the unknown ${{{name}}}"))
}

fn manual(spec: &ServerSpec) -> String {
    spec.install.manual.clone().unwrap_or_else(|| format!("install {} yourself and put it on PATH", spec.name))
}
