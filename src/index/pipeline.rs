//! Spreads work over the cores while one thread writes.

use std::sync::{LazyLock, mpsc};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Room for the deepest chains that extraction and linking follow.
pub const STACK_BYTES: usize = 32 << 20;
/// How far the workers may get ahead of the writer. It bounds the memory that one slow item can cost.
const MAX_BACKLOG: usize = 1024;

/// Works on the items in parallel while this thread stores the results. It does so in order, since rising keys fill
/// the database's pages.
pub fn pipeline<I: Sync, O: Send>(
    items: &[I],
    work: impl Fn(&I) -> O + Sync,
    mut store: impl FnMut(O) -> Result<()>,
) -> Result<()> {
    static WORKERS: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok());
    // Each item reserves a slot in the queue before it is worked on, and its result arrives in that slot.
    let (queue, slots) = mpsc::sync_channel(MAX_BACKLOG);
    let queued = items.iter().map_while(move |item| {
        let (sender, slot) = mpsc::sync_channel(1);
        queue.send(slot).ok().map(|()| (item, sender))
    });
    WORKERS.as_ref().context("cannot start worker threads")?.in_place_scope(|scope| {
        // A send fails only once storing has failed, and then the rest of the work is of no use.
        scope.spawn(|_| _ = queued.par_bridge().try_for_each(|(item, sender)| sender.send(work(item)).ok()));
        // A slot stays empty only if its worker has panicked, which the scope passes on.
        slots.into_iter().map_while(|slot| slot.recv().ok()).try_for_each(&mut store)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_come_in_order_and_workers_never_run_far_ahead() {
        let (items, begun, mut stored) = (Vec::from_iter(0..MAX_BACKLOG * 4), AtomicUsize::new(0), Vec::new());
        let work = |&item: &usize| {
            begun.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(if item == 0 { 100 } else { 0 }));
            item
        };
        pipeline(&items, work, |item| {
            assert!(begun.load(Ordering::Relaxed) <= item + MAX_BACKLOG + 2);
            stored.push(item);
            Ok(())
        })
        .unwrap();
        assert_eq!(stored, items);
    }
}
