//! Runs the real binary on a temporary project, with a home folder of its own.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

pub mod dump;
pub mod flow;
pub mod host;
pub mod peer;
pub mod shapes;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub struct Project {
    _folder: TempDir,
    pub root: PathBuf,
    has_real_servers: bool,
}

impl Project {
    /// A project on a machine that has no language server.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("callweave-test-").tempdir().unwrap();
        let project = Self {
            root: folder.path().canonicalize().unwrap().join("project"),
            _folder: folder,
            has_real_servers: false,
        };
        fs::create_dir(&project.root).unwrap();
        fs::create_dir(project.beside("home")).unwrap();
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// Lets the binary find this machine's servers. `None`, with a note, unless all of `wanted` are there.
    /// Each is the name of a server, or of a language that any server will do for.
    pub fn with_servers(mut self, wanted: &[&str]) -> Option<Self> {
        self.has_real_servers = true;
        // Asked elsewhere, so that nothing has touched the project when the test starts.
        let empty = self.beside("empty");
        fs::create_dir(&empty).unwrap();
        let diagnosis = Run::of(self.command(&["doctor", "--json", "--root"]).arg(empty)).json();
        let languages = diagnosis["languages"].as_array().unwrap();
        for &name in wanted {
            let fitting = languages.iter().flat_map(|language| {
                let servers = language["servers"].as_array().unwrap().iter();
                servers.filter(move |server| language["language"] == name || server["name"] == name)
            });
            let absences: Vec<_> = fitting.map(|server| &server["missing"]).collect();
            if !absences.iter().any(|absence| absence.is_null()) {
                skip(absences[0]["cause"].as_str().unwrap());
                return None;
            }
        }
        Some(self)
    }

    /// A path outside the project, which is removed along with it.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.root.with_file_name(name)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    #[cfg(unix)]
    pub fn write_script(&self, path: impl AsRef<Path>, body: &str) -> PathBuf {
        let path = self.write(path, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        path
    }

    /// The binary, in the project's root.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callweave"));
        let is_setting = |name: &OsStr| {
            ["CALLWEAVE_", "CLAUDE_", "XDG_"].iter().any(|start| name.to_string_lossy().starts_with(start))
        };
        for (name, _) in env::vars_os().filter(|(name, _)| is_setting(name)) {
            command.env_remove(name);
        }
        command.args(arguments).current_dir(&self.root).env("HOME", self.beside("home"));
        if self.has_real_servers {
            let servers = env::var_os("CALLWEAVE_SERVERS").map(|folder| std::path::absolute(folder).unwrap());
            command.envs(servers.map(|folder| ("CALLWEAVE_SERVERS", folder)));
            // Cargo's setting makes any other rustc of its version load Cargo's toolchain, and report that as its own.
            command.env_remove("LD_LIBRARY_PATH");
            // A rustup proxy would look for its toolchain in the scratch home.
            let rustup =
                env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".rustup")));
            command.envs(rustup.map(|folder| ("RUSTUP_HOME", folder)));
        } else {
            command.env("CALLWEAVE_SERVERS", self.beside("servers")).env("PATH", self.beside("bin"));
            // Fake servers tell what they did in files outside their own folder.
            command.env("CALLWEAVE_CONFINE", "0");
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// What a command that must succeed prints, with the temporary folder's name taken out.
    #[track_caller]
    pub fn text(&self, arguments: &[&str]) -> String {
        self.run(arguments).exits(0).stdout.replace(self.root.parent().unwrap().to_str().unwrap(), "[TEMP]")
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[arguments, &["--json"]].concat()).exits(0).json()
    }

    /// Holds the lock that the first build takes, so that the index is unfinished until the file is dropped.
    pub fn hold_up_indexing(&self) -> fs::File {
        self.text(&["index", "--syntax-only"]);
        let entries = || fs::read_dir(self.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
        let database = entries().find(|path| path.extension().is_some_and(|extension| extension == "db")).unwrap();
        fs::remove_file(&database).unwrap();
        let lock = fs::File::open(database.with_extension("lock")).unwrap();
        lock.lock().unwrap();
        lock
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "`{part}` is in:\n{text}");
}

/// One field of each item of a JSON list, as text.
#[track_caller]
pub fn column(list: &Value, pointer: &str) -> Vec<String> {
    let fields = list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap());
    fields.map(|field| field.as_str().map_or_else(|| field.to_string(), str::to_owned)).collect()
}

/// The sorted names of the symbols that `impact` reports as changed.
pub fn changed(project: &Project, arguments: &[&str]) -> Vec<String> {
    let answer = project.json(&[&["impact"], arguments].concat());
    let mut names = column(&answer["matches"][0]["changed"]["items"], "/symbol/qualified");
    names.sort();
    names
}

/// Says that a test cannot run here, or fails it where everything must run.
pub fn skip(cause: &str) {
    assert!(env::var_os("CALLWEAVE_REQUIRE_SERVERS").is_none(), "{cause}");
    let thread = std::thread::current();
    // Unlike `eprintln!`, this is shown for a test that passes.
    let _ = writeln!(std::io::stderr(), "skipped {}: {cause}", thread.name().unwrap_or_default());
}

/// Root may read any file, so a command that it starts gives that right up.
pub fn obeying_permissions(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    {
        const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
        const CAP_DAC_READ_SEARCH: libc::c_ulong = 2;
        let give_up = || {
            for capability in [CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH] {
                // SAFETY: it takes only numbers. For other users it fails, and they have nothing to give up.
                unsafe { libc::prctl(libc::PR_CAPBSET_DROP, capability) };
            }
            Ok(())
        };
        // SAFETY: between fork and exec, `give_up` only makes system calls.
        unsafe { std::os::unix::process::CommandExt::pre_exec(command, give_up) };
    }
    command
}
