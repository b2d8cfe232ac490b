//! `trust`, which lets language servers run a project's own build.

use std::io;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::workspace::{self, Workspace};

pub fn run(root: Option<&Path>, is_trusted: bool) -> Result<ExitCode> {
    let workspace = Workspace::open(root)?;
    workspace::set_trust(&workspace.root, is_trusted)?;
    let effect = if is_trusted {
        "is trusted: language servers may now run its build and settings"
    } else {
        "is no longer trusted"
    };
    writeln!(io::stdout(), "{} {effect}", workspace.root.display())?;
    Ok(ExitCode::SUCCESS)
}
