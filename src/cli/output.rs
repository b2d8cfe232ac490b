//! The options that most commands share, and the printing of an answer as text or JSON.

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::query::{Answer, Filter, Page, Tests};
use crate::workspace::Workspace;

#[derive(Args, Clone, Copy)]
pub struct OutputOptions {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Show at most this many entries of each list [default: 20, or fewer if the answer is long]
    #[arg(long)]
    limit: Option<usize>,
    /// Skip this many entries of each list
    #[arg(long, default_value_t = 0)]
    offset: usize,
}

impl OutputOptions {
    pub fn page(self) -> Page {
        Page::new(self.limit, Some(self.offset))
    }
}

/// For a query that lists places.
#[derive(Args)]
pub struct ListOptions {
    /// List only what is in these folders or files; repeatable, and a leading ! leaves them out
    #[arg(long = "path", value_name = "GLOB")]
    globs: Vec<String>,
    /// Whether to list what is in tests
    #[arg(long, value_parser = tests(), default_value = "include")]
    tests: Tests,
    /// Leave out guesses and possible uses
    #[arg(long)]
    certain: bool,
    #[command(flatten)]
    pub output: OutputOptions,
}

impl ListOptions {
    pub fn filter(&self, workspace: &Workspace) -> Result<Filter> {
        Filter::new(workspace, &self.globs, self.tests, self.certain)
    }
}

fn tests() -> impl TypedValueParser<Value = Tests> {
    PossibleValuesParser::new(Tests::words()).try_map(|word| Tests::named(&word).ok_or("no such choice"))
}

/// The exit status says whether each thing that was asked for was found.
pub fn print_answer<T: Serialize + Display>(answer: &Answer<T>, as_json: bool) -> Result<ExitCode> {
    print(answer, as_json)?;
    Ok(if answer.is_found() && answer.unknown.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn print(result: &(impl Serialize + Display), as_json: bool) -> Result<ExitCode> {
    let text = if as_json { serde_json::to_string_pretty(result)? + "\n" } else { result.to_string() };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
