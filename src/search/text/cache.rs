//! Keeps the texts that a long-running process has searched, so that the next search reads only what has changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use crate::base::{RelPathBuf, SourceText};
use crate::workspace::{ScannedFile, Stamp};

/// Enough for all but the largest projects. What does not fit is read from the disk by each search.
const MAX_BYTES: u64 = 256 << 20;

/// What may be searched of a file.
#[derive(Clone)]
pub(super) enum Searchable {
    Text(Arc<SourceText>),
    /// Its keys in their places, and nothing else.
    Keys(Arc<SourceText>),
    Credentials,
    /// It is binary data, or has just been deleted.
    Nothing,
    Unreadable,
}

impl Searchable {
    pub fn text(&self) -> Option<&Arc<SourceText>> {
        match self {
            Self::Text(text) | Self::Keys(text) => Some(text),
            _ => None,
        }
    }
}

/// A search reads every file in turn, so evicting would leave nothing for the next one. The first to come stay.
#[derive(Default)]
pub struct TextCache {
    texts: DashMap<RelPathBuf, (Stamp, Searchable), FxBuildHasher>,
    bytes: AtomicU64,
}

impl TextCache {
    pub(super) fn get(&self, file: &ScannedFile) -> Option<Searchable> {
        let entry = self.texts.get(&file.path)?;
        entry.0.proves_unchanged(file.stamp).then(|| entry.1.clone())
    }

    pub(super) fn has_room_for(&self, file: &ScannedFile) -> bool {
        self.bytes.load(Ordering::Relaxed) + file.size <= MAX_BYTES
    }

    pub(super) fn insert(&self, file: &ScannedFile, text: Searchable) {
        self.bytes.fetch_add(size_of(&text), Ordering::Relaxed);
        if let Some((_, replaced)) = self.texts.insert(file.path.clone(), (file.stamp, text)) {
            self.bytes.fetch_sub(size_of(&replaced), Ordering::Relaxed);
        }
    }

    /// Forgets the files that are gone.
    pub(super) fn retain(&self, is_listed: impl Fn(&RelPathBuf) -> bool) {
        self.texts.retain(|path, (_, text)| {
            let stays = is_listed(path);
            self.bytes.fetch_sub(if stays { 0 } else { size_of(text) }, Ordering::Relaxed);
            stays
        });
    }

    pub(super) fn len(&self) -> usize {
        self.texts.len()
    }
}

fn size_of(text: &Searchable) -> u64 {
    text.text().map_or(0, |text| text.as_str().len() as u64)
}
