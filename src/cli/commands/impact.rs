//! `impact` and `tests`, and the options that name a change.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::share;
use crate::cli::output::{ListOptions, print_answer};
use crate::cli::project::{Reads, ask_narrowed};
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
        // One byte more than the limit shows that it is passed.
        let mut read_from =
            |input: &mut dyn Read| input.take(Change::MAX_DIFF_BYTES as u64 + 1).read_to_end(&mut bytes);
        let read = if path == Path::new("-") {
            read_from(&mut io::stdin())
        } else {
            std::fs::File::open(&path).and_then(|mut file| read_from(&mut file))
        };
        read.with_context(|| format!("cannot read the diff {}", path.display()))?;
        ensure!(
            bytes.len() <= Change::MAX_DIFF_BYTES,
            "the diff is larger than the limit of {} MiB; leave generated files out of it, or use --base",
            Change::MAX_DIFF_BYTES >> 20
        );
        let text = decode(bytes).with_context(|| format!("{} is binary data; give a unified diff", path.display()))?;
        Ok(Change::Diff(text.as_str().to_owned()))
    }
}

#[derive(Args)]
pub struct ImpactOptions {
    #[command(flatten)]
    change: ChangeOptions,
    #[arg(long, value_enum, default_value_t = ImpactFormat::Text, conflicts_with = "json")]
    format: ImpactFormat,
    /// Exit with 1 if the risk is at least this, from 0 to 1, or if a changed source could not be analysed
    #[arg(long, value_name = "RISK", value_parser = share)]
    fail_on_risk: Option<f64>,
    #[command(flatten)]
    list: ListOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum ImpactFormat {
    Text,
    /// A review comment
    Markdown,
}

#[derive(Args)]
pub struct TestsOptions {
    #[command(flatten)]
    change: ChangeOptions,
    /// Print whole commands in place of one test a line
    #[arg(long, conflicts_with = "json")]
    commands: bool,
    #[command(flatten)]
    list: ListOptions,
}

pub fn impact(
    root: Option<&Path>,
    ImpactOptions { change, format, fail_on_risk, list }: ImpactOptions,
) -> Result<ExitCode> {
    let change = change.change()?;
    let answer = ask_narrowed(root, Reads::Graph, &list, |snapshot, page| query::impact(snapshot, &change, page))?;
    match format {
        ImpactFormat::Text => drop(print_answer(&answer, list.output.json)?),
        ImpactFormat::Markdown => write!(io::stdout(), "{}", Markdown(&answer))?,
    }
    let Some(impact) = answer.matches.first() else { return Ok(ExitCode::FAILURE) };
    let Some(limit) = fail_on_risk else { return Ok(ExitCode::SUCCESS) };
    let is_risky = impact.is_change() && impact.risk >= limit;
    let too_risky = is_risky.then(|| format!("the risk is {:.2}, and --fail-on-risk is {limit}", impact.risk));
    let failures: Vec<_> = impact.unanalysed.iter().map(ToString::to_string).chain(too_risky).collect();
    failures.iter().try_for_each(|failure| writeln!(io::stderr(), "callweave: {failure}"))?;
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Standard output has only what a test runner takes.
pub fn tests(root: Option<&Path>, TestsOptions { change, commands, list }: TestsOptions) -> Result<ExitCode> {
    let change = change.change()?;
    let answer = ask_narrowed(root, Reads::Graph, &list, |snapshot, page| query::tests(snapshot, &change, page))?;
    if list.output.json {
        return print_answer(&answer, true);
    }
    let Some(selection) = answer.matches.first() else {
        write!(io::stderr(), "{answer}")?;
        return Ok(ExitCode::FAILURE);
    };
    if commands {
        write!(io::stdout(), "{}", selection.script())?;
    } else {
        write!(io::stdout(), "{selection}")?;
    }
    let none = (selection.tests.total == 0).then(|| "No test found.".to_owned());
    let mut notes =
        none.into_iter().chain(selection.tests.rest()).chain(selection.notes()).chain(answer.notes.iter().cloned());
    notes.try_for_each(|note| writeln!(io::stderr(), "Note: {note}"))?;
    Ok(ExitCode::SUCCESS)
}
