//! `export`, which prints the graph in a format that another program reads.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::project::ask;
use crate::export::{self, DetailLevel, Graph};

/// The exit status that clap gives for wrong arguments.
const USAGE_ERROR: u8 = 2;

#[derive(Args)]
pub struct ExportOptions {
    #[arg(long, value_enum)]
    format: ExportFormat,
    /// What a node stands for [default: symbol]
    #[arg(long, value_enum)]
    level: Option<DetailLevel>,
    /// Keep only what lies in these files and folders, given from the project's root
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExportFormat {
    /// Call edges as JSON Lines, with dispatch expanded
    Edges,
    /// Nodes and edges, for NetworkX or D3
    Json,
    /// A picture for Graphviz
    Dot,
    /// A flowchart for Markdown
    Mermaid,
    /// Nodes and edges as XML
    Graphml,
    /// Definitions and certain references, as a binary SCIP index
    Scip,
}

pub fn run(root: Option<&Path>, ExportOptions { format, level, paths }: ExportOptions) -> Result<ExitCode> {
    if matches!(format, ExportFormat::Edges | ExportFormat::Scip) && (level.is_some() || !paths.is_empty()) {
        writeln!(io::stderr(), "callweave: edges and scip cover the whole project, and take no --level or PATH")?;
        return Ok(ExitCode::from(USAGE_ERROR));
    }
    let graph = || anyhow::Ok(ask(root, Graph::of)?.within(&paths)?.at_level(level.unwrap_or(DetailLevel::Symbol)));
    let mut out = BufWriter::new(io::stdout().lock());
    match format {
        ExportFormat::Edges => {
            for edge in ask(root, export::edges)? {
                writeln!(out, "{}", serde_json::to_string(&edge)?)?;
            }
        }
        ExportFormat::Json => export::json(&graph()?, &mut out)?,
        ExportFormat::Dot => export::dot(&graph()?, &mut out)?,
        ExportFormat::Graphml => export::graphml(&graph()?, &mut out)?,
        ExportFormat::Mermaid => {
            if !export::mermaid(&graph()?, &mut out)? {
                writeln!(io::stderr(), "callweave: too large for Mermaid's default limits; give a PATH or a --level")?;
            }
        }
        ExportFormat::Scip => out.write_all(&ask(root, export::scip)?)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
