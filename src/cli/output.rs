//! The options that most commands share, and the printing of an answer as text or JSON.

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::query::{Answer, Page};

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

/// The exit status says whether anything was found.
pub fn print_answer<T: Serialize + Display>(answer: &Answer<T>, as_json: bool) -> Result<ExitCode> {
    print(answer, as_json)?;
    Ok(if answer.is_found() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn print(result: &(impl Serialize + Display), as_json: bool) -> Result<ExitCode> {
    let text = if as_json { serde_json::to_string_pretty(result)? + "\n" } else { result.to_string() };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
