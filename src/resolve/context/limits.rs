//! The limits that several parts of the resolver share, and the record of where any limit was reached.
//!
//! A limit that leaves candidates out of a certain result reports a cut-off. A result that was worked out meanwhile, or
//! from a cached one that was, is incomplete. The linker makes a guess of it, so that its site is listed as possible
//! and a server is asked.

use std::cell::Cell;

/// Files that are read for one name. Each file that uses the name reads them all.
pub const MAX_FILES_PER_NAME: usize = 256;
/// Steps in one chain of reasoning, each of which takes room on the stack.
const MAX_DEPTH: u32 = 120;

#[derive(Default)]
pub struct Limits {
    depth: Cell<u32>,
    cutoffs: Cell<u64>,
}

impl Limits {
    pub fn deeper<V>(&self, step: impl FnOnce() -> V) -> Option<V> {
        let depth = self.depth.get();
        if depth >= MAX_DEPTH {
            self.cut_off_if(true);
            return None;
        }
        self.depth.set(depth + 1);
        let result = step();
        self.depth.set(depth);
        Some(result)
    }

    pub fn cut_off_if(&self, is_cut_off: bool) {
        self.cutoffs.update(|count| count + u64::from(is_cut_off));
    }

    pub fn with_cutoff<V>(&self, work: impl FnOnce() -> V) -> (V, bool) {
        let before = self.cutoffs.get();
        let result = work();
        (result, self.cutoffs.get() != before)
    }
}
