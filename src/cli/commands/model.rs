//! `model install` and `model uninstall`, which turn search by meaning on and off.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::progress::TerminalProgress;
use crate::index::Progress;
use crate::search::{DEFAULT_MODEL, InstalledModel};

#[derive(Subcommand)]
pub enum ModelCommand {
    /// Download or copy a static embedding model, for all your projects
    Install {
        /// A model's name on Hugging Face, or a folder that holds one, in Model2Vec's format
        #[arg(value_name = "NAME|FOLDER", default_value = DEFAULT_MODEL)]
        source: String,
    },
    /// Remove the model, and search by words alone
    Uninstall,
}

pub fn run(command: ModelCommand) -> Result<ExitCode> {
    let outcome = match command {
        ModelCommand::Install { source } => {
            let progress = TerminalProgress::new();
            progress.begin("installing the model", 0);
            format!(
                "Installed {}. Searches now go by meaning too.",
                InstalledModel::install(&source, &progress)?.source
            )
        }
        ModelCommand::Uninstall if InstalledModel::uninstall()? => "Removed the model.".to_owned(),
        ModelCommand::Uninstall => "No model is installed.".to_owned(),
    };
    writeln!(std::io::stdout(), "{outcome}")?;
    Ok(ExitCode::SUCCESS)
}
