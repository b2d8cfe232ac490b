//! What a server can see and do in a project that is not trusted, shown by a fake one that tries it all.

#![cfg(unix)]

mod common;

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Project, Run, assert_contains, skip};
use serde_json::{Value, json};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/curious_server.py");

struct Trial {
    project: Project,
    _listener: TcpListener,
}

impl Trial {
    /// The server is put in `servers`, which is relative to the project.
    fn new(servers: &str) -> Option<Self> {
        let Ok(python) = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output() else {
            skip("python3 was not found");
            return None;
        };
        let project = Project::new(&[("main.py", "def main(it):\n    it.greet()\n")]);
        project.write_script("marker", "");
        symlink(&project.root, project.beside("alias")).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (python, port) = (String::from_utf8(python.stdout).unwrap(), listener.local_addr().unwrap().port());
        let start = format!("exec '{}' '{SCRIPT}' none '{}' {port}", python.trim(), project.root.display());
        let script = format!("[ \"$1\" = --version ] && echo ty 1.0.0 || {start}");
        project.write_script(Path::new(servers).join("bin/ty"), &script);
        Some(Self { project, _listener: listener })
    }

    /// What `doctor` says of confinement, and the server's report.
    fn run(&self, env: &[(&str, &str)]) -> (Value, Value) {
        let run = |arguments: &[&str]| {
            let mut command = self.project.command(arguments);
            Run::of(command.env_remove("CALLWEAVE_CONFINE").envs(env.iter().copied())).exits(0)
        };
        assert_contains(&run(&["index"]).stdout, "settled with ty");
        let mut diagnosis = run(&["doctor", "--json"]).json();
        let report = servers_folder_in(Path::new(diagnosis["index"].as_str().unwrap())).join("ty/report.json");
        (diagnosis["confinement"].take(), serde_json::from_slice(&fs::read(report).unwrap()).unwrap())
    }
}

fn servers_folder_in(index_folder: &Path) -> PathBuf {
    let mut paths = fs::read_dir(index_folder).unwrap().map(|entry| entry.unwrap().path());
    paths.find(|path| path.extension().is_some_and(|extension| extension == "servers")).unwrap()
}

#[track_caller]
fn assert_confined((confinement, report): (Value, Value)) {
    let mut allowed = vec!["write to /dev/null", "run a program of the system"];
    match confinement.as_str().unwrap() {
        "full" => {}
        "files_only" => allowed.extend(["connect", "listen"]),
        "unavailable" => return skip("this system has no Landlock"),
        other => panic!("confinement is {other}"),
    }
    assert_eq!(report["allowed"], json!(allowed));
}

#[test]
fn a_confined_server_runs_nothing_of_the_project_and_reaches_nothing_outside() {
    let Some(trial) = Trial::new("../servers") else { return };
    assert_confined(trial.run(&[]));
}

#[test]
fn our_folders_may_lie_inside_or_above_the_project() {
    for folder in [".tools", ".."] {
        let Some(trial) = Trial::new(folder) else { return };
        let folder = trial.project.root.join(folder).canonicalize().unwrap();
        let folder = folder.to_str().unwrap();
        assert_confined(trial.run(&[("CALLWEAVE_SERVERS", folder), ("CALLWEAVE_DIR", folder)]));
    }
}

#[test]
fn confinement_can_be_turned_off() {
    let Some(trial) = Trial::new("../servers") else { return };
    let (confinement, report) = trial.run(&[("CALLWEAVE_CONFINE", "0")]);
    assert_eq!(confinement, "off");
    assert_eq!(report["allowed"].as_array().unwrap().len(), 9, "{report}");
}

#[test]
fn a_server_sees_only_listed_variables_and_no_search_path_into_the_project() {
    let Some(trial) = Trial::new("../servers") else { return };
    let (root, alias) = (trial.project.root.to_str().unwrap(), trial.project.beside("alias"));
    let (_, report) = trial.run(&[
        ("CALLWEAVE_CONFINE", "0"),
        ("API_TOKEN", "secret"),
        ("NODE_OPTIONS", "--require ./hook.js"),
        ("BASH_ENV", "hook.sh"),
        ("PYTHONPATH", &format!(":.:lib:{root}:{}:/usr", alias.display())),
        ("LD_LIBRARY_PATH", ":"),
        ("JAVA_HOME", root),
        ("PYENV_VERSION", "3.12"),
        ("VIRTUAL_ENV", root),
    ]);
    let env = &report["env"];
    for name in ["API_TOKEN", "NODE_OPTIONS", "BASH_ENV", "LD_LIBRARY_PATH", "JAVA_HOME"] {
        assert!(env[name].is_null(), "{name} in {env}");
    }
    assert_eq!([&env["PYTHONPATH"], &env["PYENV_VERSION"], &env["VIRTUAL_ENV"]], ["/usr", "3.12", root]);
}

#[test]
fn links_put_in_the_index_folder_later_lead_no_write_outside() {
    let Some(trial) = Trial::new("../servers") else { return };
    let (project, index) = (&trial.project, trial.project.beside("index"));
    let env = [("CALLWEAVE_CONFINE", "0"), ("CALLWEAVE_DIR", index.to_str().unwrap())];
    trial.run(&env);
    let servers = servers_folder_in(&fs::read_dir(&index).unwrap().next().unwrap().unwrap().path());
    let victim = project.write("../victim/kept", "kept").canonicalize().unwrap();
    let folder = victim.parent().unwrap();
    let links = [
        (servers.join("ty/report.json"), victim.clone()),
        (servers.join("ty/tmp"), folder.to_owned()),
        (servers.join("ty"), folder.to_owned()),
        (servers, folder.to_owned()),
    ];
    for (number, (link, target)) in links.into_iter().enumerate() {
        fs::remove_file(&link).or_else(|_| fs::remove_dir_all(&link)).unwrap();
        symlink(target, &link).unwrap();
        project.write(format!("new{number}.py"), "def other(it):\n    it.greet()\n");
        trial.run(&env);
        assert!(!link.is_symlink(), "{link:?}");
        assert_eq!((fs::read_dir(folder).unwrap().count(), fs::read_to_string(&victim).unwrap()), (1, "kept".into()));
    }
}
