//! The record of what linking one file has read in others.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{File, Key};
use crate::base::FileId;

#[derive(Default)]
pub(super) struct Reads {
    /// In their short form.
    pub keys: FxHashSet<u32>,
    /// The files that were looked into.
    pub files: FxHashSet<FileId>,
}

impl Reads {
    pub fn absorb(&mut self, other: &Self) {
        self.keys.extend(&other.keys);
        self.files.extend(&other.files);
    }
}

/// A file that a [`Db`](super::Db) has opened. It stays in memory for as long as that lives.
pub(super) struct OpenFile {
    pub file: Arc<File>,
    /// `None` if reading it needs no record: an edit to the linked file links it anyway, and a stub never changes.
    reads: Option<Rc<RefCell<Reads>>>,
    is_listed: Cell<bool>,
}

impl OpenFile {
    pub fn new(file: Arc<File>, reads: Option<Rc<RefCell<Reads>>>) -> Self {
        Self { file, reads, is_listed: Cell::new(false) }
    }

    pub fn record(&self, key: impl FnOnce(&File) -> Key) {
        let Some(reads) = &self.reads else { return };
        let mut reads = reads.borrow_mut();
        reads.keys.insert(key(&self.file).short());
        if !self.is_listed.replace(true) {
            reads.files.extend(self.file.id);
            reads.keys.insert(Key::order(&self.file).short());
        }
    }
}
