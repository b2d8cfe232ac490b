//! Everything that differs between operating systems.

#[cfg(target_os = "linux")]
mod landlock;
mod process_group;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use serde::Serialize;

#[cfg(target_os = "linux")]
pub use landlock::{available_confinement, confine};
pub use process_group::ProcessGroup;

/// What a confined process may do besides reading files. It may not use the network.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Restrictions<'a> {
    /// No program in this canonical folder may be executed.
    pub project: &'a Path,
    /// Its programs may be executed even if it lies in the project.
    pub servers: Option<&'a Path>,
    /// Places outside the project that are known to hold programs.
    pub program_folders: &'a [PathBuf],
    pub writable: &'a Path,
}

/// How much of [`Restrictions`] is enforced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Confinement {
    Full,
    FilesOnly,
    Unavailable,
    /// By the user's choice.
    Off,
}

impl fmt::Display for Confinement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Full => "confined by Landlock",
            Self::FilesOnly => "confined by Landlock, but for the network, which needs Linux 6.7",
            Self::Unavailable => "not confined, since this system has no Landlock",
            Self::Off => "not confined, since CALLWEAVE_CONFINE is 0",
        })
    }
}

#[cfg(not(target_os = "linux"))]
pub fn available_confinement() -> Confinement {
    Confinement::Unavailable
}

#[cfg(not(target_os = "linux"))]
pub fn confine(_command: &mut std::process::Command, _restrictions: &Restrictions) -> io::Result<()> {
    Ok(())
}

/// Creates `link` as a symbolic link to the folder `target`.
pub fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(target, link);
}

/// When a file's metadata last changed, which no program can set back, and its inode number.
#[cfg(unix)]
pub fn change_time_and_identity(metadata: &std::fs::Metadata) -> Option<(Duration, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?), metadata.ino()))
}

#[cfg(not(unix))]
pub fn change_time_and_identity(_metadata: &std::fs::Metadata) -> Option<(Duration, u64)> {
    None
}

/// Whether an open file no longer has a name.
#[cfg(unix)]
pub fn is_deleted(file: &std::fs::File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) == 0)
}

#[cfg(not(unix))]
pub fn is_deleted(_file: &std::fs::File) -> bool {
    false
}

/// Keeps the owner, which matters under `sudo`. A user other than root can keep the group at most.
#[cfg(unix)]
pub fn copy_owner(from: &std::fs::Metadata, to: &std::fs::File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(to, Some(from.uid()), Some(from.gid())).or_else(|_| fchown(to, None, Some(from.gid())));
}

#[cfg(not(unix))]
pub fn copy_owner(_from: &std::fs::Metadata, _to: &std::fs::File) {}
