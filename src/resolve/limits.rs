//! The bounds that several parts of the linker share, and the record of where any bound was reached.
//!
//! Whatever leaves candidates out tells `Cutoffs`. A result that was worked out meanwhile, or from a remembered one that
//! was, is incomplete: `Linker::resolve` makes a guess of it, so that its site is listed and a server is asked.

/// Definitions of one name that a site chooses among. Each of its calls compares them all.
pub const MAX_CANDIDATES: usize = 512;
/// Files that are read for one name. Each file that uses the name reads them all.
pub const MAX_FILES: usize = 256;
/// Entries of one table, and functions that one value can be. Each call through it has an edge to them all.
pub const MAX_ENTRIES: usize = 1024;

/// How often a bound has left something out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cutoffs(u64);

impl Cutoffs {
    pub fn note_if(&mut self, is_cut_off: bool) {
        self.0 += u64::from(is_cut_off);
    }

    /// The first `limit` items.
    pub fn take<T, C: FromIterator<T>>(&mut self, items: impl IntoIterator<Item = T>, limit: usize) -> C {
        let mut items = items.into_iter().fuse();
        let kept = items.by_ref().take(limit).collect();
        self.note_if(items.next().is_some());
        kept
    }
}
