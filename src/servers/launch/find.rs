//! Finds a working copy of a server on this machine.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Launcher;
use super::policy::{Policy, executable_in};
use super::run::output_of;
use super::scratch::ScratchFolder;
use crate::servers::spec::{Companion, VersionProbe};
use crate::servers::{Problem, ServerOverrides, ServerSpec};

/// Printing a version takes seconds at most, even if a JVM has to start.
const MAX_PROBE_TIME: Duration = Duration::from_secs(15);

/// A server that can be started.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Installation {
    pub program: PathBuf,
    pub version: Option<String>,
    /// The other files that it needs, by the name of their placeholder.
    pub companions: BTreeMap<String, PathBuf>,
}

impl Installation {
    /// The server's name, with its version if it tells one.
    pub fn label(&self, name: &str) -> String {
        self.version.as_ref().map_or_else(|| name.to_owned(), |version| format!("{name} {version}"))
    }
}

/// A server that is installed, and may be started in this project.
pub fn find(
    spec: &ServerSpec,
    root: &Path,
    trusted: bool,
    overrides: Option<&ServerOverrides>,
) -> Result<Installation, Problem> {
    let installation = locate(spec, root, trusted, overrides)?;
    spec.lack_of_trust(trusted).map_or(Ok(installation), Err)
}

/// Looks in our own folder, then in a trusted project's folders, then on `PATH`. What it finds may still need trust.
pub fn locate(
    spec: &ServerSpec,
    root: &Path,
    trusted: bool,
    overrides: Option<&ServerOverrides>,
) -> Result<Installation, Problem> {
    let policy = Policy::new(root, trusted);
    match overrides.filter(|_| trusted).and_then(|overrides| overrides.command.first()) {
        Some(program) => find_configured(spec, &policy, program),
        None => find_under(spec, &policy),
    }
}

pub fn find_under(spec: &ServerSpec, policy: &Policy) -> Result<Installation, Problem> {
    if spec.is_distrusted {
        return Err(Problem::new(format!("{} is a command of the project's own", spec.name), "run `callweave trust`"));
    }
    let folders = folders(spec, policy);
    let mut first_refusal = None;
    for program in executables(&folders, &spec.programs) {
        match examine(spec, policy, &folders, &program) {
            Ok(found) => return Ok(found),
            Err(reason) => first_refusal = first_refusal.or(Some(format!(" ({} {reason})", program.display()))),
        }
    }
    let cause = format!("{} was not found{}", spec.name, first_refusal.unwrap_or_default());
    let remedy = match &spec.install.manual {
        _ if spec.is_installable() && spec.install.licence.is_some() => {
            format!("run `callweave servers install {}` if you accept its licence", spec.name)
        }
        _ if spec.is_installable() => "run `callweave servers install`".to_owned(),
        Some(manual) => manual.clone(),
        None => format!("put `{}` on PATH", spec.programs.first().unwrap_or(&spec.name)),
    };
    Err(Problem::new(cause, remedy))
}

/// The user's own command may be any wrapper, so it is not probed.
fn find_configured(spec: &ServerSpec, policy: &Policy, name: &str) -> Result<Installation, Problem> {
    let problem =
        |reason| Problem::new(format!("the command `{name}` of {} {reason}", spec.name), "correct callweave.toml");
    let folders = folders(spec, policy);
    let program = if Path::new(name).components().count() > 1 {
        executable_in(&policy.root, name)
    } else {
        folders.iter().find_map(|folder| executable_in(folder, name))
    };
    let program = program.ok_or_else(|| problem("was not found".to_owned()))?;
    let companions = companions(spec, policy, &folders, &program).map_err(problem)?;
    Ok(Installation { program, version: None, companions })
}

fn folders(spec: &ServerSpec, policy: &Policy) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(servers) = &policy.servers {
        let prefix = servers.join(&spec.name);
        folders.extend([servers.join("bin"), prefix.join("bin"), prefix.join("node_modules/.bin"), servers.clone()]);
    }
    if policy.trusted {
        folders.extend(spec.project_folders.iter().map(|folder| policy.root.join(folder)));
    }
    // Folders inside the project stay in the list, so that the refusal can name what it refused.
    folders.extend(policy.path.iter().filter(|folder| folder.is_absolute()).cloned());
    folders
}

fn executables(folders: &[PathBuf], names: &[String]) -> impl Iterator<Item = PathBuf> {
    folders.iter().flat_map(move |folder| names.iter().filter_map(move |name| executable_in(folder, name)))
}

fn examine(spec: &ServerSpec, policy: &Policy, folders: &[PathBuf], program: &Path) -> Result<Installation, String> {
    ensure_permitted(policy, program)?;
    let companions = companions(spec, policy, folders, program)?;
    let version = match &spec.probe {
        Some(probe) => probe_version(spec, probe, policy, program)?,
        None => None,
    };
    Ok(Installation { program: program.to_owned(), version, companions })
}

fn ensure_permitted(policy: &Policy, program: &Path) -> Result<(), String> {
    policy.permits(program).then_some(()).ok_or_else(|| "lies inside the project, which needs `callweave trust`".into())
}

fn companions(
    spec: &ServerSpec,
    policy: &Policy,
    folders: &[PathBuf],
    program: &Path,
) -> Result<BTreeMap<String, PathBuf>, String> {
    let real = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let locate = |companion: &Companion| {
        let beside = companion.beside.iter().filter_map(|path| real.parent()?.join(path).canonicalize().ok());
        beside.chain(executables(folders, &companion.programs)).find(|path| policy.permits(path))
    };
    let mut found = BTreeMap::new();
    for (name, companion) in &spec.companions {
        match locate(companion) {
            Some(path) => found.extend([(name.clone(), path)]),
            None if companion.optional => {}
            None => return Err(format!("needs {name}, which was not found")),
        }
    }
    Ok(found)
}

fn probe_version(
    spec: &ServerSpec,
    probe: &VersionProbe,
    policy: &Policy,
    program: &Path,
) -> Result<Option<String>, String> {
    let program = match &probe.program {
        Some(name) => program.parent().and_then(|folder| executable_in(folder, name)).ok_or(format!("lacks {name}"))?,
        None => program.to_owned(),
    };
    ensure_permitted(policy, &program)?;
    let output = run_probe(spec, probe, policy, &program).map_err(|error| format!("cannot be run: {error}"))??;
    let version = version_in(&output);
    let part = |at| version.and_then(|version| version.split('.').nth(at)?.parse().ok());
    match probe.min_major {
        Some(major) if (part(0), part(1)) < (Some(major), probe.min_minor) => {
            let least = probe.min_minor.map_or(major.to_string(), |minor| format!("{major}.{minor}"));
            Err(format!("is version {}, and {least} or later is needed", version.unwrap_or("unknown")))
        }
        _ => Ok(version.map(str::to_owned)),
    }
}

/// A probe may run where there is no index, so a temporary folder stands in for the server's own.
fn run_probe(
    spec: &ServerSpec,
    probe: &VersionProbe,
    policy: &Policy,
    program: &Path,
) -> io::Result<Result<String, String>> {
    let folder = tempfile::tempdir()?;
    let launcher = Launcher { policy, spec, scratch: &ScratchFolder::open(folder.path())? };
    launcher.set_up_scratch()?;
    Ok(output_of(launcher.tool(program)?.args(&probe.args), MAX_PROBE_TIME))
}

fn version_in(output: &str) -> Option<&str> {
    let mut words = output.split_whitespace().map(|word| word.trim_start_matches('v'));
    words.find(|word| word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('.'))
}
