//! `index`, which updates the index once or keeps doing so.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cli::output::{OutputOptions, print};
use crate::cli::progress::TerminalProgress;
use crate::query::{self, Snapshot};
use crate::session::{BatchOptions, ChangePoller, Indexer, UpdateState, ask_once};
use crate::workspace::Workspace;

/// How often `--watch` looks whether the status has changed. A person reads it, so a second is soon enough.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// The generation of the index, and its status as text.
type Shown = (i64, String);

pub fn run(root: Option<&Path>, options: BatchOptions, watches: bool, output: OutputOptions) -> Result<ExitCode> {
    let (workspace, terminal) = (Workspace::open(root)?, TerminalProgress::new());
    let (generation, status) = ask_once(workspace, options, &terminal, |snapshot| {
        snapshot.prepare_search(&terminal)?;
        generation_and_status(snapshot, output)
    })?;
    terminal.clear();
    print(&status, output.json)?;
    if watches {
        return watch(root, options.uses_servers, output, (generation, status.to_string()));
    }
    Ok(if status.languages.is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn generation_and_status(snapshot: &Snapshot, output: OutputOptions) -> Result<(i64, query::Status)> {
    Ok((snapshot.generation()?, query::status(snapshot, output.page())?))
}

/// Prints the status again whenever it has changed, until the process is ended.
fn watch(root: Option<&Path>, uses_servers: bool, output: OutputOptions, mut shown: Shown) -> Result<ExitCode> {
    let indexer = Indexer::start(root, uses_servers)?;
    let mut poller = ChangePoller::default();
    let look = |snapshot: &Snapshot| generation_and_status(snapshot, output);
    loop {
        // The indexer logs the cause of a failure, and tries again.
        let seen = match indexer.update_state() {
            UpdateState::Current(view) => poller.read_if_changed(view, look).ok().flatten(),
            UpdateState::Deleted => indexer.reader(Instant::now()).and_then(|reader| reader.ask(look)).ok(),
            UpdateState::Pending | UpdateState::Failed(_) => None,
        };
        if let Some((generation, status)) = seen {
            let now = (generation, status.to_string());
            if now != shown {
                print(&status, output.json)?;
                shown = now;
            }
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}
