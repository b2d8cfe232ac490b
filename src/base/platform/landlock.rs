//! Confines a child process with Landlock, as far as the running kernel can.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};

use super::{Confinement, Restrictions};

/// Devices that store nothing.
const SINKS: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

pub fn available_confinement() -> Confinement {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict().handle_access(AccessNet::ConnectTcp).is_ok() {
        Confinement::Full
    } else if strict().handle_access(AccessFs::Execute).is_ok() {
        Confinement::FilesOnly
    } else {
        Confinement::Unavailable
    }
}

/// Makes `command`, and all that it starts, obey `restrictions`.
pub fn confine(command: &mut Command, restrictions: &Restrictions) -> io::Result<()> {
    let ruleset = ruleset(restrictions).map_err(io::Error::other)?;
    let enforce = move || ruleset.try_clone()?.restrict_self().map(drop).map_err(|_| io::Error::last_os_error());
    // SAFETY: the ruleset is complete, so between fork and exec `enforce` only makes system calls.
    unsafe { command.pre_exec(enforce) };
    Ok(())
}

fn ruleset(restrictions: &Restrictions) -> Result<RulesetCreated, RulesetError> {
    let write = AccessFs::from_write(ABI::V3);
    let executable = executable_paths(restrictions).into_iter().filter_map(|path| open_unless_link(&path));
    // No rule grants a port. Signals stay free, since servers send us one to see whether we are alive.
    Ruleset::default()
        .handle_access(write | AccessFs::Execute)?
        .handle_access(AccessNet::from_all(ABI::V10))?
        .create()?
        .add_rules(path_beneath_rules([restrictions.writable], write & !(AccessFs::MakeChar | AccessFs::MakeBlock)))?
        .add_rules(path_beneath_rules(SINKS, write))?
        .add_rules(executable.map(|file| Ok(PathBeneath::new(file, AccessFs::Execute))))
}

/// Landlock can only grant, so "all but the project" is spelled as everything beside the path that leads to it.
fn executable_paths(restrictions: &Restrictions) -> Vec<PathBuf> {
    let project = restrictions.project;
    let entries = project.ancestors().skip(1).flat_map(fs::read_dir).flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    // A folder on that path may be one that cannot be listed, as `/home` often is.
    for known in restrictions.program_folders.iter().filter_map(|folder| folder.canonicalize().ok()) {
        paths.extend(known.ancestors().take_while(|folder| !project.starts_with(folder)).last().map(Path::to_owned));
    }
    paths.retain(|path| !project.starts_with(path) && !path.starts_with(project));
    paths.extend(restrictions.servers.map(Path::to_owned));
    paths
}

/// A rule for a link would be one for its target, which may be the project.
fn open_unless_link(path: &Path) -> Option<File> {
    let file = File::options().read(true).custom_flags(libc::O_PATH | libc::O_NOFOLLOW).open(path).ok()?;
    file.metadata().is_ok_and(|metadata| metadata.is_dir() || metadata.is_file()).then_some(file)
}
