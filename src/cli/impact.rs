//! `impact` and `tests`, and the options that name a change.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use super::arguments::Output;
use super::check::share;
use super::{ask, print_answer};
use crate::query::{self, Change, Markdown};
use crate::workspace::decode;

#[derive(Args)]
#[group(multiple = false)]
pub struct ChangeOptions {
    /// The symbols or files that change [default: what is not committed]
    #[arg(value_name = "SYMBOL|FILE")]
    targets: Vec<String>,
    /// Take all that has changed since this branch or commit was left
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// Take the change from a unified diff; `-` is standard input
    #[arg(long, value_name = "FILE")]
    diff: Option<PathBuf>,
}

impl ChangeOptions {
    pub fn change(self) -> Result<Change> {
        let Some(path) = self.diff else {
            return Ok(if self.targets.is_empty() {
                Change::Uncommitted { base: self.base }
            } else {
                Change::Named(self.targets)
            });
        };
        let mut bytes = Vec::new();
        let read = if path == Path::new("-") {
            io::stdin().read_to_end(&mut bytes)
        } else {
            std::fs::File::open(&path).and_then(|mut file| file.read_to_end(&mut bytes))
        };
        read.with_context(|| format!("cannot read the diff {}", path.display()))?;
        let text = decode(bytes).with_context(|| format!("{} is binary data; give a unified diff", path.display()))?;
        Ok(Change::Diff(text.as_str().to_owned()))
    }
}

#[derive(Args)]
pub struct Impact {
    #[command(flatten)]
    change: ChangeOptions,
    #[arg(long, value_enum, default_value_t = Format::Text, conflicts_with = "json")]
    format: Format,
    /// Exit with 1 if the risk is at least this, from 0 to 1
    #[arg(long, value_name = "RISK", value_parser = share)]
    fail_on_risk: Option<f64>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// A review comment
    Markdown,
}

#[derive(Args)]
pub struct Tests {
    #[command(flatten)]
    change: ChangeOptions,
    /// Print whole commands in place of one test a line
    #[arg(long, conflicts_with = "json")]
    commands: bool,
    #[command(flatten)]
    output: Output,
}

pub fn impact(root: Option<&Path>, Impact { change, format, fail_on_risk, output }: Impact) -> Result<ExitCode> {
    let change = change.change()?;
    let answer = ask(root, |snapshot| query::impact(snapshot, &change, output.page()))?;
    match format {
        Format::Text => drop(print_answer(&answer, output.json)?),
        Format::Markdown => write!(io::stdout(), "{}", Markdown(&answer))?,
    }
    let Some(impact) = answer.matches.first() else { return Ok(ExitCode::FAILURE) };
    let is_change = impact.changed.total + impact.removed.total > 0;
    if let Some(limit) = fail_on_risk.filter(|&limit| is_change && impact.risk >= limit) {
        writeln!(io::stderr(), "callweave: the risk is {:.2}, and --fail-on-risk is {limit}", impact.risk)?;
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

/// Standard output has only what a test runner takes.
pub fn tests(root: Option<&Path>, Tests { change, commands, output }: Tests) -> Result<ExitCode> {
    let change = change.change()?;
    let answer = ask(root, |snapshot| query::tests(snapshot, &change, output.page()))?;
    if output.json {
        return print_answer(&answer, true);
    }
    let Some(selection) = answer.matches.first() else {
        write!(io::stderr(), "{answer}")?;
        return Ok(ExitCode::FAILURE);
    };
    if commands {
        selection.commands.iter().try_for_each(|command| writeln!(io::stdout(), "{command}"))?;
    } else {
        write!(io::stdout(), "{selection}")?;
    }
    let none = (selection.tests.total == 0).then(|| "No test found.".to_owned());
    let mut notes = none.into_iter().chain(selection.tests.rest()).chain(answer.notes.iter().cloned());
    notes.try_for_each(|note| writeln!(io::stderr(), "Note: {note}"))?;
    Ok(ExitCode::SUCCESS)
}
