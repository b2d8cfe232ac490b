//! Everything that differs between operating systems.

#[cfg(target_os = "linux")]
mod landlock;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fmt, io};

use serde::Serialize;

#[cfg(target_os = "linux")]
pub use landlock::{available_confinement, confine};

/// What a confined process may do besides reading. It has no use of the network.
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
pub fn confine(_command: &mut Command, _restrictions: &Restrictions) -> io::Result<()> {
    Ok(())
}

/// Processes that end together: when this value is dropped, and when our own process dies, even by `SIGKILL`.
///
/// The group's leader is a shell that waits on a pipe of which only we hold the other end, and then kills the group.
/// Linux's parent-death signal would not do: it follows the spawning thread, and spares grandchildren.
#[cfg(unix)]
#[derive(Debug)]
pub struct ProcessGroup {
    leader: std::process::Child,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .env_clear()
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { leader })
    }

    /// Makes `command` start inside this group.
    pub fn enrol(&self, command: &mut Command) {
        std::os::unix::process::CommandExt::process_group(command, self.id());
    }

    /// The processor time that the group has used so far, where the system tells.
    pub fn cpu_time(&self) -> Option<Duration> {
        /// `/proc` counts in hundredths of a second, whatever the kernel's own tick is.
        const TICK_MILLISECONDS: u64 = 10;

        if !cfg!(target_os = "linux") {
            return None;
        }
        let processes = std::fs::read_dir("/proc").ok()?.flatten();
        let stats = processes.filter_map(|process| std::fs::read_to_string(process.path().join("stat")).ok());
        let ticks: u64 = stats.filter_map(|stat| ticks_in_group(&stat, self.id())).sum();
        Some(Duration::from_millis(ticks * TICK_MILLISECONDS))
    }

    fn id(&self) -> i32 {
        self.leader.id().cast_signed()
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointers. The leader is not reaped yet, so the id cannot have been reused.
        unsafe { libc::killpg(self.id(), libc::SIGKILL) };
        let _ = self.leader.wait();
    }
}

/// The user and system time of a process and its reaped children, if `stat` places it in `group`.
#[cfg(unix)]
fn ticks_in_group(stat: &str, group: i32) -> Option<u64> {
    // The name in parentheses may hold anything, so fields are counted from its end.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    (fields.nth(2)?.parse() == Ok(group)).then(|| fields.skip(8).take(4).flat_map(str::parse::<u64>).sum())
}

/// Without process groups only the server itself is ended, by its owner.
#[cfg(not(unix))]
#[derive(Debug)]
pub struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn enrol(&self, _command: &mut Command) {}

    pub fn cpu_time(&self) -> Option<Duration> {
        None
    }
}

/// Creates `link` as a symbolic link to the folder `target`.
pub fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(target, link);
}

/// When a file's metadata last changed, which no program can set back, and what tells the file from a replacement.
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

/// Only root may give a file away, and under `sudo` it must. Anyone else can at best keep the group.
#[cfg(unix)]
pub fn copy_owner(from: &std::fs::Metadata, to: &std::fs::File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(to, Some(from.uid()), Some(from.gid())).or_else(|_| fchown(to, None, Some(from.gid())));
}

#[cfg(not(unix))]
pub fn copy_owner(_from: &std::fs::Metadata, _to: &std::fs::File) {}
