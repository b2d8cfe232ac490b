//! The command line: parses arguments, calls a query, and prints its answer. Knows nothing of SQL or tree-sitter.

mod arguments;
mod check;
mod export;
mod impact;
mod install;
mod manual;
mod progress;
mod servers;
mod view;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use serde::Serialize;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::index::{Enricher, Index, adapters_for};
use crate::language::Adapters;
use crate::query::{self, Answer, Direction, Section, Snapshot, Window};
use crate::session::{ChangePoller, Indexer, UpdateState};
use crate::workspace::{self, Workspace};
use crate::{lsp, mcp};
use arguments::{Area, Cli, Command, Output, ServersCommand, Walk};
use progress::Terminal;

const FOLLOW_INTERVAL: Duration = Duration::from_secs(1);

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
    let walk = |Walk { symbol, depth, output }, direction| {
        print_answer(
            &ask(root, |snapshot| query::call_graph(snapshot, &symbol, direction, depth, output.page()))?,
            output.json,
        )
    };
    let describe = |Area { path, output }, section| {
        let path = path.unwrap_or_default();
        print_answer(&ask(root, |snapshot| query::architecture(snapshot, &path, section, output.page()))?, output.json)
    };
    match command {
        Command::Index { syntax_only, rebuild, watch, output } => {
            let (status, shown) = index(root, syntax_only, rebuild, output)?;
            if watch { follow(root, syntax_only, output, shown) } else { Ok(status) }
        }
        Command::Status(output) => print(&ask(root, |snapshot| query::status(snapshot, output.page()))?, output.json),
        Command::Doctor(output) => print(&ask(root, query::doctor)?, output.json),
        Command::Languages { tree: None, json } => print(&query::languages(adapters_at(root)?)?, json),
        Command::Languages { tree: Some(file), .. } => print(&query::syntax_tree(adapters_at(root)?, &file)?, false),
        Command::Servers(ServersCommand::Install { languages }) => servers::install(root, &languages),
        Command::Check(options) => check::run(root, options),
        Command::Impact(options) => impact::impact(root, options),
        Command::Tests(options) => impact::tests(root, options),
        Command::Install(options) => install::install(root, options),
        Command::Uninstall(choice) => install::uninstall(root, choice),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { folder } => manual::man_pages(&folder),
        Command::Warm => install::warm(root),
        Command::Trust { revoke } => trust(root, !revoke),
        Command::Explore { query, output } => {
            print_answer(&ask(root, |snapshot| query::explore(snapshot, &query.join(" "), output.page()))?, output.json)
        }
        Command::Read { target, symbols_only, limit, offset, json } => print_answer(
            &ask(root, |snapshot| query::read(snapshot, &target, Window { offset, limit, symbols_only }))?,
            json,
        ),
        Command::Path { from, to, output } => {
            print_answer(&ask(root, |snapshot| query::path(snapshot, &from, &to, output.page()))?, output.json)
        }
        Command::Symbol { query, kind, output } => {
            print_answer(&ask(root, |snapshot| query::symbols(snapshot, &query, kind, output.page()))?, output.json)
        }
        Command::Refs { symbol, output } => {
            print_answer(&ask(root, |snapshot| query::references(snapshot, &symbol, output.page()))?, output.json)
        }
        Command::Architecture { section, area } => describe(area, section),
        Command::Flows(area) => describe(area, Section::Flows),
        Command::Unused(area) => describe(area, Section::Unused),
        Command::Callers(arguments) => walk(arguments, Direction::Callers),
        Command::Callees(arguments) => walk(arguments, Direction::Callees),
        Command::Deps { file, output } => {
            print_answer(&ask(root, |snapshot| query::dependencies(snapshot, &file, output.page()))?, output.json)
        }
        Command::Export(options) => export::run(root, options),
        Command::View(options) => view::run(root, options),
        Command::Mcp { syntax_only, tools } => mcp::serve(root, !syntax_only, &tools),
        Command::Lsp { syntax_only, companion, stdio: _ } => {
            let mode = if companion { lsp::Mode::Companion } else { lsp::Mode::Standalone };
            lsp::serve(lsp::Launch { root: root.map(Path::to_owned), uses_servers: !syntax_only, mode })
        }
    }
}

/// The project's adapters, or the built-in ones where there is no project.
fn adapters_at(root: Option<&Path>) -> Result<&'static Adapters> {
    match Workspace::open(root) {
        Err(_) if root.is_none() => Adapters::built_in(),
        workspace => adapters_for(&workspace?),
    }
}

/// Answers from an index that has just been brought up to date.
fn ask<T>(root: Option<&Path>, question: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
    let terminal = Terminal::new();
    let mut index = Index::open_current(Workspace::open(root)?, &terminal)?;
    index.read(&terminal, |index, store| question(&Snapshot::new(index, store)))
}

/// The generation of the index, and its status as text.
type Shown = (i64, String);

fn index(root: Option<&Path>, syntax_only: bool, rebuild: bool, output: Output) -> Result<(ExitCode, Shown)> {
    let (workspace, terminal) = (Workspace::open(root)?, Terminal::new());
    let mut index =
        if rebuild { Index::rebuild(workspace, &terminal) } else { Index::open_current(workspace, &terminal) }?;
    if !syntax_only {
        let mut enricher = Enricher::new(index, Default::default());
        enricher.settle(&terminal)?;
        index = enricher.into_index();
    }
    let (generation, status) =
        index.read(&terminal, |index, store| dated_status(&Snapshot::new(index, store), output))?;
    terminal.clear();
    print(&status, output.json)?;
    Ok((
        if status.languages.is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS },
        (generation, status.to_string()),
    ))
}

fn dated_status(snapshot: &Snapshot, output: Output) -> Result<(i64, query::Status)> {
    Ok((snapshot.generation()?, query::status(snapshot, output.page())?))
}

/// Prints the status again whenever it has changed, until the process is ended.
fn follow(root: Option<&Path>, syntax_only: bool, output: Output, mut shown: Shown) -> Result<ExitCode> {
    let indexer = Indexer::start(root, !syntax_only)?;
    let mut poller = ChangePoller::default();
    let look = |index: &Index, store: &_| dated_status(&Snapshot::new(index, store), output);
    loop {
        // The indexer logs the cause of a failure, and tries again.
        let seen = match indexer.update_state() {
            UpdateState::Current(view) => poller.read_if_changed(view, look).ok().flatten(),
            UpdateState::Deleted => {
                indexer.reader(Instant::now()).and_then(|it| it.read(&Default::default(), look)).ok()
            }
            UpdateState::Pending | UpdateState::Failed(_) => None,
        };
        if let Some((generation, status)) = seen {
            let now = (generation, status.to_string());
            if now != shown {
                print(&status, output.json)?;
                shown = now;
            }
        }
        std::thread::sleep(FOLLOW_INTERVAL);
    }
}

fn trust(root: Option<&Path>, is_trusted: bool) -> Result<ExitCode> {
    let workspace = Workspace::open(root)?;
    workspace::set_trust(&workspace.root, is_trusted)?;
    let effect = if is_trusted {
        "is trusted: language servers may now run its build and settings"
    } else {
        "is no longer trusted"
    };
    writeln!(io::stdout(), "{} {effect}", workspace.root.display())?;
    Ok(ExitCode::SUCCESS)
}

fn print_answer<T: Serialize + Display>(answer: &Answer<T>, as_json: bool) -> Result<ExitCode> {
    print(answer, as_json)?;
    Ok(if answer.is_found() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(result: &(impl Serialize + Display), as_json: bool) -> Result<ExitCode> {
    let text = if as_json { serde_json::to_string_pretty(result)? + "\n" } else { result.to_string() };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
