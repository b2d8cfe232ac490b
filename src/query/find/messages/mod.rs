//! The format strings that could have made a pasted error message or log line.
//!
//! A search of the text for pairs of the message's words gives places. The literal at each place is read as a template
//! of words and holes, and scored by how well the message fills it in.

mod alignment;
mod literal;
mod ranking;
mod template;
#[cfg(test)]
mod tests;
mod wording;

use std::ops::Range;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::traces::paste;
use crate::base::RelPathBuf;
use crate::query::snapshot::Snapshot;
use crate::search::{FileMatches, Pattern, catalogue};
use alignment::Alignment;
use ranking::{Candidate, Origin};
use wording::Wording;

/// How many lines are read as templates. Those with the rarest pairs of words are taken.
const MAX_LINES_READ: usize = 400;
/// A longer text is a whole log, of which only the start is looked for.
const MAX_TEXT_BYTES: usize = 8192;

#[derive(Debug, PartialEq, Eq)]
pub struct Message {
    pub file: RelPathBuf,
    pub line: u32,
    /// A place within the literal, in bytes of the file's decoded text.
    pub offset: u32,
    /// The key of a translation catalogue's entry. In gettext's catalogues that is the untranslated text.
    pub key: Option<String>,
    /// It accounts for less than half of the text's words.
    pub is_small_part: bool,
}

/// The string literals, catalogue entries and texts of templates that could have made `text` or a part of it, the best
/// first. A question in prose or a list of names gives none. `meanwhile` is run if and while the files are searched.
pub fn messages(snapshot: &Snapshot, text: &str, meanwhile: impl FnOnce()) -> Result<Vec<Message>> {
    let wording = Wording::of_message(&paste::restored(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]));
    let anchors = wording.anchors();
    if anchors.is_empty() {
        return Ok(Vec::new());
    }
    let _stage = tracing::debug_span!("messages").entered();
    let files = snapshot.search(&Pattern::literal(&anchors)?, ranking::is_prose, meanwhile)?.files;
    let mut candidates = Vec::new();
    for (file, offsets) in files.iter().zip(likeliest_places(&files)).filter(|(_, offsets)| !offsets.is_empty()) {
        snapshot.store.cancellation().check()?;
        let source = snapshot.parsed_file(&file.path)?;
        let tokens = source.map(|source| snapshot.store.tokens(source)).transpose()?;
        let mut seen = FxHashSet::default();
        for offset in offsets {
            let readings = literal::around(file.text.as_str(), offset, tokens.as_ref());
            let new = readings.iter().filter(|reading| seen.insert(reading.start));
            let aligned = new.filter_map(|reading| Alignment::best(&wording, &template::parse(&reading.text)));
            if let Some(alignment) = aligned.max_by(|a, b| a.score.total_cmp(&b.score)) {
                candidates.push(Candidate { file, offset, alignment, origin: Origin::of(snapshot, file, offset)? });
            }
        }
    }
    Ok(ranking::best_first(candidates, wording.words.len()))
}

/// For each file, the offsets of the hits that are worth reading.
fn likeliest_places(files: &[FileMatches]) -> Vec<Vec<usize>> {
    let mut counts: FxHashMap<&str, f32> = FxHashMap::default();
    for file in files {
        file.hits.iter().for_each(|hit| *counts.entry(&file.text.as_str()[hit.clone()]).or_default() += 1.0);
    }
    let mut lines = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let line = |hit: &Range<usize>| file.text.lines().position(hit.start as u32).line;
        for hits in file.hits.chunk_by(|a, b| line(a) == line(b)) {
            let mut distinct: Vec<_> = hits.iter().map(|hit| (&file.text.as_str()[hit.clone()], hit.clone())).collect();
            distinct.sort_by_key(|(anchor, _)| *anchor);
            distinct.dedup_by_key(|(anchor, _)| *anchor);
            let rarity: f32 = distinct.iter().map(|(anchor, _)| counts[anchor].sqrt().recip()).sum();
            // An anchor may start with the literal's quote, so its first letter is taken.
            let offsets =
                distinct.iter().map(|(anchor, hit)| hit.start + anchor.find(char::is_alphanumeric).unwrap_or(0));
            lines.push((rarity, index, offsets.collect::<Vec<_>>()));
        }
    }
    // The copies of a text in many catalogues must not crowd out the source.
    let is_catalogue: Vec<_> = files.iter().map(|file| catalogue::is_one(&file.path)).collect();
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (catalogues, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(|(_, index, _)| is_catalogue[*index]);
    let mut places = vec![Vec::new(); files.len()];
    for (_, index, offsets) in [catalogues, others].into_iter().flat_map(|lines| lines.into_iter().take(MAX_LINES_READ))
    {
        places[index].extend(offsets);
    }
    places.iter_mut().for_each(|offsets| offsets.sort_unstable());
    places
}
