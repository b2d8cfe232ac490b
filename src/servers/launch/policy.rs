//! Which programs may run for a project, and the working folder and `PATH` that they get.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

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
            servers: servers_folder().and_then(|folder| folder.canonicalize().ok()),
            path: env::var_os("PATH").map(|path| env::split_paths(&path).collect()).unwrap_or_default(),
        }
    }

    /// Whether a program may run. Without trust, none may that lies in the project or is reached through a link there.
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

    /// Our folder of servers. `None` if the project lies inside it, since its programs would then count as ours.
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

/// Where our own copies of servers live.
pub fn servers_folder() -> Option<PathBuf> {
    match std::env::var_os("CALLWEAVE_SERVERS").filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(folder).ok(),
        None => Some(dirs::data_dir()?.join("callweave").join("servers")),
    }
}
