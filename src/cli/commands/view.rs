//! `view`, which writes the graph as an HTML page.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::impact::ChangeOptions;
use crate::cli::project::ask;
use crate::export::Graph;
use crate::{query, view};

#[derive(Args)]
#[command(mut_group("ChangeOptions", |change| change.requires("impact")))]
pub struct ViewOptions {
    /// Where to write the page; `-` is standard output [default: view.html in the index folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Colour what a change reaches
    #[arg(long)]
    impact: bool,
    #[command(flatten)]
    change: ChangeOptions,
}

pub fn run(root: Option<&Path>, ViewOptions { output, impact, change }: ViewOptions) -> Result<ExitCode> {
    let change = impact.then(|| change.change()).transpose()?;
    let (page, workspace) = ask(root, |snapshot| {
        let scores = change.as_ref().map(|change| query::reach_of(snapshot, change)).transpose()?;
        let name = snapshot.workspace.root.file_name().map_or("/".into(), |name| name.to_string_lossy());
        Ok((view::page(&name, &Graph::of(snapshot)?, scores.as_deref())?, snapshot.workspace.clone()))
    })?;
    let path = output.unwrap_or_else(|| {
        let usual = workspace.home.join("view.html");
        // Writing in place would follow a link of that name.
        let _absent = fs::remove_file(&usual);
        usual
    });
    if path == Path::new("-") {
        io::stdout().write_all(page.as_bytes())?;
    } else {
        // A link in the project may have come with it. One elsewhere, such as /dev/stdout, is the user's own.
        let folder = std::path::absolute(&path)?.parent().and_then(|folder| folder.canonicalize().ok());
        ensure!(
            !(path.is_symlink() && folder.is_some_and(|folder| folder.starts_with(&workspace.root))),
            "{} is a link, so it is not written; remove it or name another file",
            path.display()
        );
        fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(io::stdout(), "{}", path.display())?;
    }
    Ok(ExitCode::SUCCESS)
}
