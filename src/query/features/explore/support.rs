//! What comes unasked after the definitions of an exploration: the rest of a short file, helpers, constants and
//! callers.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::layout::Layout;
use crate::base::{FileId, SymbolId, SymbolKind};
use crate::query::answer::{Excerpt, MatchReason, Passage, Shown, Support};
use crate::query::lookup::source::{self, Line};
use crate::query::snapshot::Snapshot;

/// A file is given whole if that adds no more than this.
const MAX_REST_OF_FILE_BYTES: usize = 1200;
/// What those files, the helpers and the constants may take together.
const MAX_SUPPORT_BYTES: usize = 2500;
/// Callers are brought along only while the answer is smaller than this.
const MAX_BYTES_WITH_CALLERS: usize = 14_000;

/// `room` is what the answer has left, and `earlier` are the passages that it has.
pub fn passages(snapshot: &Snapshot, layout: &mut Layout, earlier: &[Passage], room: usize) -> Result<Vec<Passage>> {
    let mut left = room.min(MAX_SUPPORT_BYTES);
    let whole = whole_files(snapshot, layout, &mut left)?;
    let excerpts = || layout.shown.iter().map(|(_, excerpt)| excerpt);
    let mut shown = Shown::default();
    shown.add(excerpts(), &whole);
    shown.add([], earlier);
    let mut support = Support::beside(snapshot, shown);
    let mut asked: Vec<_> = excerpts().filter(|excerpt| is_asked_for(excerpt)).collect();
    support.add_used(&asked, |excerpt, line| excerpt.lines.has(line), left)?;
    asked.retain(|excerpt| excerpt.reason == MatchReason::Named);
    support.add_callers(&asked, MAX_BYTES_WITH_CALLERS.saturating_sub(layout.spent).min(room))?;
    Ok(whole.into_iter().chain(support.into_passages()).collect())
}

fn is_asked_for(excerpt: &Excerpt) -> bool {
    matches!(excerpt.reason, MatchReason::Named | MatchReason::Text | MatchReason::Frame)
        && excerpt.symbol.kind != SymbolKind::Setting
}

fn whole_files(snapshot: &Snapshot, layout: &mut Layout, room: &mut usize) -> Result<Vec<Passage>> {
    let mut seen = FxHashSet::<FileId>::default();
    let asked = layout.shown.iter().filter(|(_, excerpt)| is_asked_for(excerpt));
    let files: Vec<_> = asked.filter_map(|(symbol, _)| symbol.id.file()).filter(|&file| seen.insert(file)).collect();
    let mut passages = Vec::new();
    for file in files {
        let (whole, path) = (snapshot.symbol(SymbolId::of_file(file))?, snapshot.file(file)?.path.clone());
        let own = || layout.shown.iter().map(|(_, excerpt)| excerpt).filter(|excerpt| excerpt.symbol.file == path);
        let shown: usize = own().filter(|it| !it.is_shown_elsewhere).map(|excerpt| excerpt.lines.bytes()).sum();
        let most = shown + MAX_REST_OF_FILE_BYTES.min(*room);
        if snapshot.text(file)?.as_str().len() > most {
            continue;
        }
        let lines = source::text_of(snapshot, &whole)?;
        let is_new = |line: &Line| !line.text.trim().is_empty() && !own().any(|it| it.shows(&path, line.number));
        if lines.bytes() <= most && lines.0.iter().any(is_new) {
            *room -= lines.bytes().saturating_sub(shown);
            let own = layout.shown.iter_mut().filter(|(symbol, _)| symbol.id.file() == Some(file));
            own.for_each(|(_, excerpt)| excerpt.is_shown_elsewhere = true);
            passages.push(Passage { file: path, is_whole_file: true, lines });
        }
    }
    Ok(passages)
}
