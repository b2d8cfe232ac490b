//! Spreads work over the cores while one thread writes.

use std::collections::BTreeMap;
use std::sync::{LazyLock, mpsc};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Room for the deepest chains that extraction and linking follow.
pub const STACK_BYTES: usize = 32 << 20;
/// How many results may wait for the writer.
const BACKLOG: usize = 256;

/// Works on the items in parallel while this thread stores the results. It does so in order, since rising keys fill
/// the database's pages.
pub fn pipeline<I: Sync, O: Send>(
    items: &[I],
    work: impl Fn(&I) -> O + Sync,
    mut store: impl FnMut(O) -> Result<()>,
) -> Result<()> {
    static WORKERS: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok());
    let (sender, results) = mpsc::sync_channel(BACKLOG);
    WORKERS.as_ref().context("cannot start worker threads")?.in_place_scope(|scope| {
        // A send fails only once storing has failed, and then the rest of the work is of no use.
        scope.spawn(|_| {
            let numbered = items.iter().enumerate().par_bridge();
            numbered.try_for_each_with(sender, |sender, (at, item)| sender.send((at, work(item))).ok());
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (at, result) in results {
            early.insert(at, result);
            while let Some(result) = early.remove(&next) {
                store(result)?;
                next += 1;
            }
        }
        Ok(())
    })
}
