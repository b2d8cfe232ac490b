//! A Python project of any size, in which every answer is easy to tell.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::fs;
use std::path::PathBuf;

use crate::common::Project;

pub const CALLS_PER_MODULE: usize = 10;

/// `hub.py` defines `target`, and each module calls it.
pub fn hub_with(modules: usize) -> Project {
    let project = Project::new(&[("hub.py", "def target():\n    pass\n")]);
    (0..modules).for_each(|module| write_module(&project, module, 0));
    project
}

/// Replaces the file in one step, so that no reader can find half of it.
pub fn write_module(project: &Project, module: usize, version: usize) {
    let mark = mark(module, version);
    let function =
        |number| format!("def f{number}_{version}(anything):\n    target()  {mark}\n    anything.target()\n");
    let functions: String = (0..CALLS_PER_MODULE).map(function).collect();
    let draft = project.write(format!("m{module}.draft"), format!("from hub import target\n{functions}"));
    fs::rename(&draft, draft.with_extension("py")).unwrap();
}

/// The comment on each call in one version of a module.
pub fn mark(module: usize, version: usize) -> String {
    format!("# module {module}, version {version}.")
}

pub fn database(project: &Project) -> PathBuf {
    let mut paths = fs::read_dir(project.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
    paths.find(|path| path.extension().is_some_and(|extension| extension == "db")).unwrap()
}

pub fn write_ahead_log(project: &Project) -> PathBuf {
    database(project).with_extension("db-wal")
}
