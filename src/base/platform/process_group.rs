//! Ends a child process together with all that it has started.

use std::io;
use std::process::Command;
use std::time::Duration;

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
    /// The layout of `/proc/PID/stat` after the name, as `proc(5)` gives it.
    const FIELDS_BEFORE_GROUP: usize = 2;
    const FIELDS_BEFORE_TIMES: usize = 8;
    const TIME_FIELDS: usize = 4;
    // The name in parentheses may hold anything, so fields are counted from its end.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    (fields.nth(FIELDS_BEFORE_GROUP)?.parse() == Ok(group))
        .then(|| fields.skip(FIELDS_BEFORE_TIMES).take(TIME_FIELDS).flat_map(str::parse::<u64>).sum())
}

/// This system has no process groups, so only the child itself is ended, by the code that started it.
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
