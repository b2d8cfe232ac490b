//! The command line: parses arguments, calls a query, and prints its answer. Knows nothing of SQL or tree-sitter.

mod arguments;
mod commands;
mod manual;
mod output;
mod progress;
mod project;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::query::{self, Direction, Section, Selection, Target, Window};
use crate::search::Syntax;
use crate::session::BatchOptions;
use crate::{lsp, mcp};
use arguments::{AreaOptions, CallOptions, Cli, Command, ServersCommand};
use commands::{check, export, impact, index, install, model, servers, trust, view};
use output::{print, print_answer};
use project::Reads::{Graph, Text};
use project::{adapters_at, ask, list};

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    start_logging();
    match execute(cli.root.as_deref(), cli.command) {
        Ok(status) => status,
        // Whoever reads our output has seen enough.
        Err(error) if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "callweave: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// `CALLWEAVE_LOG=debug` also shows how long each stage took.
fn start_logging() {
    let filter = EnvFilter::try_from_env("CALLWEAVE_LOG").unwrap_or_else(|_| EnvFilter::new("callweave=warn"));
    let logger = tracing_subscriber::fmt().with_env_filter(filter).with_span_events(FmtSpan::CLOSE).with_target(false);
    logger.with_writer(io::stderr).log_internal_errors(false).init();
}

fn execute(root: Option<&Path>, command: Command) -> Result<ExitCode> {
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match &command {
        Command::Explore { query, .. } => query::check_argument("the query", query)?,
        _ => words.iter().try_for_each(|word| query::check_argument("an argument", &[word]))?,
    }
    let calls = |CallOptions { symbol, depth, list: options }, direction| {
        list(root, Graph, &options, |snapshot, page| query::call_graph(snapshot, &symbol, direction, depth, page))
    };
    let describe = |AreaOptions { path, list: options }, section| {
        let path = path.unwrap_or_default();
        list(root, Graph, &options, |snapshot, page| query::architecture(snapshot, &path, section, page))
    };
    match command {
        Command::Index { syntax_only, rebuild, watch, output } => index::run(
            root,
            BatchOptions { rebuilds: rebuild, uses_servers: !syntax_only, ..BatchOptions::default() },
            watch,
            output,
        ),
        Command::Status(output) => print(&ask(root, |snapshot| query::status(snapshot, output.page()))?, output.json),
        Command::Doctor(output) => print(&ask(root, query::doctor)?, output.json),
        Command::Languages { tree: None, json } => print(&query::languages(adapters_at(root)?)?, json),
        Command::Languages { tree: Some(file), .. } => print(&query::syntax_tree(adapters_at(root)?, &file)?, false),
        Command::Servers(ServersCommand::Install { languages }) => servers::install(root, &languages),
        Command::Model(command) => model::run(command),
        Command::Check(options) => check::run(root, options),
        Command::Impact(options) => impact::impact(root, options),
        Command::Tests(options) => impact::tests(root, options),
        Command::Install(options) => install::install(root, options),
        Command::Uninstall(choice) => install::uninstall(root, choice),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { folder } => manual::man_pages(&folder),
        Command::Warm => install::warm(root),
        Command::Trust { revoke } => trust::run(root, !revoke),
        Command::Explore { query, list: options } => {
            list(root, Text, &options, |snapshot, page| query::explore(snapshot, &query.join(" "), None, page))
        }
        Command::Grep { pattern, fixed_strings, ignore_case, list: options } => {
            let syntax = Syntax { is_literal: fixed_strings, ignores_case: ignore_case };
            list(root, Text, &options, |snapshot, page| query::grep(snapshot, &pattern, syntax, page))
        }
        Command::Read { targets, symbols_only, limit, offset, json } => {
            let targets: Vec<_> = targets.iter().map(|target| Target::Any(target)).collect();
            let window = Window { offset, limit, symbols_only };
            print_answer(&ask(root, |snapshot| query::read(snapshot, &targets, window))?, json)
        }
        Command::Path { from, to, list: options } => {
            list(root, Graph, &options, |snapshot, page| query::path(snapshot, &from, &to, page))
        }
        Command::Symbol { query, kind, list: options } => {
            list(root, Graph, &options, |snapshot, page| query::symbols(snapshot, &query, kind, page))
        }
        Command::Refs { symbol, role, all, list: options } => {
            let selection = Selection::new(&role.unwrap_or_default(), all);
            list(root, Text, &options, |snapshot, page| query::references(snapshot, &symbol, selection, page))
        }
        Command::Hierarchy { symbol, list: options } => {
            list(root, Graph, &options, |snapshot, page| query::hierarchy(snapshot, &symbol, page))
        }
        Command::Architecture { section, area } => describe(area, section),
        Command::Flows(area) => describe(area, Section::Flows),
        Command::Routes(area) => describe(area, Section::Routes),
        Command::Unused(area) => describe(area, Section::Unused),
        Command::Callers(arguments) => calls(arguments, Direction::Callers),
        Command::Callees(arguments) => calls(arguments, Direction::Callees),
        Command::Deps { file, list: options } => {
            list(root, Graph, &options, |snapshot, page| query::dependencies(snapshot, &file, page))
        }
        Command::Export(options) => export::run(root, options),
        Command::View(options) => view::run(root, options),
        Command::Mcp { syntax_only, tools } => mcp::serve(root, !syntax_only, &tools),
        Command::Lsp { syntax_only, companion, stdio: _ } => {
            let mode = if companion { lsp::Mode::Companion } else { lsp::Mode::Standalone };
            lsp::serve(lsp::LaunchOptions { root: root.map(Path::to_owned), uses_servers: !syntax_only, mode })
        }
    }
}
