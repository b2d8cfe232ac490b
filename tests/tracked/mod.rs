//! A fake Python server that tells when it was started and whether any process of it is alive.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use crate::common::peer::wait_for;
use crate::common::{Project, skip};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/tracked_server.py");

pub struct TrackedServer {
    folder: PathBuf,
}

impl TrackedServer {
    /// `fault` is one of those in `fake_server.py`, or `none`. Gives `None`, with a note, where there is no Python.
    pub fn install(project: &Project, fault: &str) -> Option<Self> {
        let Ok(found) = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output() else {
            skip("python3 was not found");
            return None;
        };
        let (python, folder) = (String::from_utf8(found.stdout).unwrap(), project.beside("servers"));
        let start = format!("exec '{}' '{SCRIPT}' {fault} '{}'", python.trim(), folder.display());
        project.write_script(folder.join("bin/ty"), &format!("[ \"$1\" = --version ] && echo ty 1.0.0 || {start}"));
        Some(Self { folder })
    }

    /// For each start, `alone` or `beside another`.
    pub fn starts(&self) -> Vec<String> {
        fs::read_to_string(self.folder.join("starts")).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    pub fn wait_for_start(&self, number: usize) {
        wait_for("a server to start", || (self.starts().len() >= number).then_some(()));
    }

    pub fn is_alive(&self) -> bool {
        File::open(self.folder.join("alive")).is_ok_and(|file| file.try_lock_shared().is_err())
    }

    pub fn wait_for_end(&self) {
        wait_for("the server and its child to end", || (!self.is_alive()).then_some(()));
    }
}

/// How many Python files a server has yet to be asked about.
pub fn waiting_files(project: &Project) -> u64 {
    project.json(&["status"])["servers"][0]["waiting_files"].as_u64().unwrap()
}

pub fn wait_until_settled(project: &Project) {
    wait_for("every file to be asked about", || (waiting_files(project) == 0).then_some(()));
}
