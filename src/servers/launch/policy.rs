//! Which programs may run for a project, and the surroundings they run in.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::base::platform::ProcessGroup;

/// How much of a program's complaints a message quotes.
const QUOTED_LINES: usize = 6;
const QUOTED_LINE_BYTES: usize = 300;

/// The rules for running programs on behalf of one project.
#[derive(Clone, Debug)]
pub struct Policy {
    pub root: PathBuf,
    pub trusted: bool,
    /// Our own folder of servers. It counts as ours even when it lies inside the project.
    pub servers: Option<PathBuf>,
    /// The folders of `PATH`, as the user set it.
    pub path: Vec<PathBuf>,
}

impl Policy {
    pub fn new(root: &Path, trusted: bool) -> Self {
        Self {
            root: root.canonicalize().unwrap_or_else(|_| root.to_owned()),
            trusted,
            servers: crate::servers::servers_folder().and_then(|folder| folder.canonicalize().ok()),
            path: env::var_os("PATH").map(|path| env::split_paths(&path).collect()).unwrap_or_default(),
        }
    }

    /// Without trust, nothing may run that lies in the project or is reached through it.
    pub fn permits(&self, path: &Path) -> bool {
        if self.trusted {
            return true;
        }
        let Ok(real) = path.canonicalize() else { return false };
        let is_ours = |path: &Path| self.own_servers().is_some_and(|servers| path.starts_with(servers));
        // A link in the project may point anywhere, and the project chooses where.
        let real_folder = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let is_foreign = |path: &Path| path.starts_with(&self.root) && !is_ours(path);
        is_ours(&real) || !(is_foreign(path) || is_foreign(&real_folder) || is_foreign(&real))
    }

    /// Our folder of servers, unless it holds the whole project, whose programs would then pass for ours.
    pub fn own_servers(&self) -> Option<&Path> {
        self.servers.as_deref().filter(|servers| !self.root.starts_with(servers))
    }

    /// The folders of `PATH` that may be searched. Relative ones never are: they depend on where a program runs.
    pub fn search_path(&self) -> impl Iterator<Item = &PathBuf> {
        self.path.iter().filter(|folder| folder.is_absolute() && self.permits(folder))
    }

    /// [`Self::search_path`] as the value of `PATH`.
    pub fn path_variable(&self) -> OsString {
        // An empty value would mean the working folder.
        env::join_paths(self.search_path())
            .ok()
            .filter(|path| !path.is_empty())
            .unwrap_or_else(|| "/nonexistent".into())
    }

    /// A command that, without trust, runs outside the project and finds none of its programs.
    ///
    /// The working folder matters because rustup, pyenv and their like obey files that they find from there upwards.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        if self.trusted {
            command.current_dir(&self.root);
        } else {
            command.current_dir(self.root.ancestors().last().unwrap_or(&self.root));
            command.env("PATH", self.path_variable());
        }
        command
    }
}

/// The executable called `name` in `folder`.
pub fn executable_in(folder: &Path, name: &str) -> Option<PathBuf> {
    which::which_global(folder.join(name)).ok()
}

/// Runs `command` to its end and returns what it printed. The error reads as the end of a sentence about the program.
pub fn output_of(command: &mut Command, limit: Duration) -> Result<String, String> {
    run(command, limit).unwrap_or_else(|error| Err(format!("cannot be run: {error}")))
}

fn run(command: &mut Command, limit: Duration) -> io::Result<Result<String, String>> {
    // Files, unlike pipes, neither fill up nor stay open in a grandchild.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let group = ProcessGroup::new()?;
    group.enrol(command);
    let mut child = command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    let started = Instant::now();
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return read_back(stdout).map(Ok),
            Some(status) => return Ok(Err(format!("failed ({status}){}", quote(&read_back(stderr)?)))),
            None if started.elapsed() < limit => thread::sleep(Duration::from_millis(5)),
            None => {
                child.kill()?;
                child.wait()?;
                return Ok(Err(format!("did not finish in {limit:.0?}")));
            }
        }
    }
}

fn read_back(mut file: std::fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The last lines of `output` on one line, after a colon; nothing if there are none.
pub fn quote(output: &str) -> String {
    // The frames of a backtrace would crowd out the message above them.
    let message = output.lines().map(str::trim).take_while(|line| !line.eq_ignore_ascii_case("stack backtrace:"));
    let message: Vec<_> = message.filter(|line| !line.is_empty()).collect();
    let shorten = |line: &str| line[..line.floor_char_boundary(QUOTED_LINE_BYTES)].replace(char::is_control, " ");
    let lines: Vec<_> =
        message[message.len().saturating_sub(QUOTED_LINES)..].iter().map(|line| shorten(line)).collect();
    if lines.is_empty() { String::new() } else { format!(": {}", lines.join(" | ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_ends_before_a_backtrace() {
        let frames = "   0: main\n".repeat(9);
        assert_eq!(quote(&format!("error: no such tool\n\nStack backtrace:\n{frames}")), ": error: no such tool");
    }
}
