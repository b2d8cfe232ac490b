//! `check`: its options, and the exit status that makes it a gate.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgGroup, Args, ValueEnum};
use serde::Serialize;

use super::share;
use crate::check::{self, GraphKind, Minimums, MismatchKind};
use crate::cli::output::{OutputOptions, print};
use crate::cli::progress::TerminalProgress;
use crate::workspace::Workspace;

#[derive(Args)]
#[command(group(ArgGroup::new("reference").args(["truth", "fixtures"])))]
pub struct CheckOptions {
    /// Score the graph against the calls in this truth file
    #[arg(long, value_name = "FILE")]
    truth: Option<PathBuf>,
    /// Run each annotated project in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["show", "Thresholds"])]
    fixtures: Option<PathBuf>,
    /// Run only the fixtures whose names start like this
    #[arg(long, value_name = "PREFIX", requires = "fixtures", conflicts_with = "truth")]
    only: Vec<String>,
    /// Start no language server
    #[arg(long, requires = "reference")]
    syntax_only: bool,
    /// List every call that has this fault
    #[arg(long, value_enum)]
    show: Option<Show>,
    #[command(flatten)]
    thresholds: Thresholds,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Args)]
struct Thresholds {
    /// Fail if less than this share of the edges is right
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_precision: Option<f64>,
    /// Fail if less than this share of the edges that are not marked as guesses is right
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_certain: Option<f64>,
    /// Fail if less than this share of the calls is found
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_recall: Option<f64>,
    /// Fail if less than this share of the calls of overrides and implementations is found
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "truth")]
    min_dispatch: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Show {
    Missed,
    Wrong,
}

pub fn run(root: Option<&Path>, options: CheckOptions) -> Result<ExitCode> {
    let CheckOptions { truth, fixtures, only, syntax_only, show, thresholds, output } = options;
    let graph = if syntax_only { GraphKind::Syntax } else { GraphKind::Merged };
    let show = show.map(|show| match show {
        Show::Missed => MismatchKind::Missed,
        Show::Wrong => MismatchKind::Wrong,
    });
    let minimums = Minimums {
        precision: thresholds.min_precision,
        certain: thresholds.min_certain,
        recall: thresholds.min_recall,
        dispatch: thresholds.min_dispatch,
    };
    if let Some(folder) = fixtures {
        let results = check::against_fixtures(&folder, &only, graph, &TerminalProgress::new())?;
        print_and_gate(&results, &results.failures(), output)
    } else if let Some(truth) = truth {
        let score = check::against_truth(Workspace::open(root)?, &truth, graph, show, &TerminalProgress::new())?;
        print_and_gate(&score, &score.figures.failures(minimums), output)
    } else {
        let agreement = check::against_servers(Workspace::open(root)?, show, output.page(), &TerminalProgress::new())?;
        print_and_gate(&agreement, &agreement.figures.failures(minimums), output)
    }
}

fn print_and_gate(result: &(impl Serialize + Display), failures: &[String], output: OutputOptions) -> Result<ExitCode> {
    let printed = print(result, output.json);
    if failures.is_empty() {
        return printed;
    }
    // Write errors are ignored: a closed pipe would end the process with success, although the check has failed.
    let _ = failures.iter().try_for_each(|failure| writeln!(io::stderr(), "callweave: {failure}"));
    Ok(ExitCode::FAILURE)
}
