//! Chooses among the literals that fit a message, and orders them.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Message;
use super::alignment::Alignment;
use crate::base::RelPath;
use crate::query::snapshot::Snapshot;
use crate::search::{FileMatches, catalogue, is_doc};

const MAX_MESSAGES: usize = 20;
/// How much worse than the best for the same words a literal may fit, and still be listed.
const TOLERANCE: f32 = 0.25;
/// Finding a key takes reading the catalogue, so only so many entries for the same words are looked at.
const MAX_ENTRIES_READ: usize = 6;
/// A file with a longer line has been built from others.
const MAX_WRITTEN_LINE_BYTES: usize = 2000;
/// For the files that have no adapter to say so.
const TEST_FOLDERS: [&str; 7] = ["__snapshots__", "__tests__", "fixtures", "spec", "test", "testdata", "tests"];

/// Where a literal is, in the order in which equal ones are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Source,
    Catalogue,
    /// A template or any other file.
    Other,
    /// A test or generated code, which only repeats a message.
    Secondary,
}

impl Origin {
    pub fn of(snapshot: &Snapshot, file: &FileMatches, offset: usize) -> Result<Self> {
        let source = snapshot.parsed_file(&file.path)?;
        let is_secondary = match source {
            Some(source) => snapshot.file(source)?.is_secondary(),
            None => file.path.components().any(|folder| TEST_FOLDERS.contains(&folder)),
        };
        let line = file.text.line(file.text.lines().position(offset as u32).line);
        Ok(match source {
            _ if is_secondary => Self::Secondary,
            _ if catalogue::is_one(&file.path) => Self::Catalogue,
            _ if line.len() > MAX_WRITTEN_LINE_BYTES => Self::Secondary,
            Some(_) => Self::Source,
            None => Self::Other,
        })
    }
}

pub struct Candidate<'f> {
    pub file: &'f FileMatches,
    pub offset: usize,
    pub alignment: Alignment,
    pub origin: Origin,
}

/// Documents and logs quote messages, and make none.
pub fn is_prose(path: &RelPath) -> bool {
    is_doc(path) || path.extension() == Some("log")
}

/// The best literal for each part of the message comes first, and then those that fit about as well.
pub fn best_first(mut candidates: Vec<Candidate>, word_count: usize) -> Vec<Message> {
    if !candidates.iter().any(|candidate| candidate.alignment.is_telling()) {
        return Vec::new();
    }
    // A test has the message with its values filled in, and so fits better than the literal that made it.
    candidates.sort_by(|a, b| {
        let is_secondary = |it: &Candidate| it.origin == Origin::Secondary || !it.alignment.is_telling();
        is_secondary(a).cmp(&is_secondary(b)).then(b.alignment.score.total_cmp(&a.alignment.score))
    });
    let mut rivals: Vec<Vec<Candidate>> = Vec::new();
    for candidate in candidates {
        let Alignment { score, words } = &candidate.alignment;
        let overlaps = |best: &Alignment| best.words.start < words.end && words.start < best.words.end;
        match rivals.iter_mut().find(|group| overlaps(&group[0].alignment)) {
            Some(group) if *score >= group[0].alignment.score - TOLERANCE => group.push(candidate),
            Some(_) => {}
            None => rivals.push(vec![candidate]),
        }
    }
    let mut listed: Vec<_> =
        rivals.into_iter().flat_map(|group| in_order(group, word_count).into_iter().enumerate()).collect();
    listed.sort_by_key(|(place, _)| *place > 0);
    listed.into_iter().map(|(_, message)| message).take(MAX_MESSAGES).collect()
}

/// The literals that fit the same words. Of an entry's translations, one is kept.
fn in_order(mut group: Vec<Candidate>, word_count: usize) -> Vec<Message> {
    group.sort_by_cached_key(|it| {
        (it.origin, (it.origin == Origin::Catalogue).then(|| catalogue::precedence(&it.file.path)))
    });
    let (mut keys, mut lines, mut entries, mut messages) = (FxHashSet::default(), FxHashSet::default(), 0, Vec::new());
    for Candidate { file, offset, origin, alignment } in group {
        entries += usize::from(origin == Origin::Catalogue);
        let key = match origin {
            Origin::Catalogue if entries > MAX_ENTRIES_READ => continue,
            Origin::Catalogue => catalogue::key_at(&file.path, &file.text, offset),
            _ => None,
        };
        let line = file.text.lines().position(offset as u32).line;
        if (origin != Origin::Catalogue || keys.insert(key.clone())) && lines.insert((&file.path, line)) {
            let is_small_part = alignment.words.len() * 2 < word_count;
            messages.push(Message { file: file.path.clone(), line, offset: offset as u32, key, is_small_part });
        }
    }
    messages
}
