//! What is generated from definitions: `completions` and `man` from the commands, and the reference of adapter keys.

#[cfg(test)]
mod adapter_keys;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::arguments::Cli;
use super::output::print;

pub fn completions(shell: Shell) -> Result<ExitCode> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "callweave", &mut script);
    print(&String::from_utf8(script)?, false)
}

pub fn man_pages(folder: &Path) -> Result<ExitCode> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .with_context(|| format!("cannot write to {}; name a folder that can be written", folder.display()))?;
    Ok(ExitCode::SUCCESS)
}
