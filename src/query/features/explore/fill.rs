//! Fills what an answer has left with the matches by words.

use std::collections::BTreeSet;

use anyhow::Result;

use super::layout::Layout;
use super::words::{Chosen, WordMatches};
use crate::base::SymbolKind;
use crate::query::answer::{Excerpt, Page, Passage, Request, Shown, Told};
use crate::query::lookup::source::Lines;
use crate::query::snapshot::Snapshot;

/// A function that matches by words is given whole if that adds no more than this. The best match may add more.
const REST_BYTES: usize = 400;
const BEST_REST_BYTES: usize = 1500;
/// Later matches by words are shown without their callers.
const MAX_WITH_CALLERS: usize = 3;

/// `page` counts from the first match by words.
pub fn add_words(snapshot: &Snapshot, layout: &mut Layout, mut words: WordMatches, page: Page) -> Result<()> {
    if page.has_explicit_limit {
        return add_whole(snapshot, layout, &words, page);
    }
    let _stage = tracing::debug_span!("fill").entered();
    words.skip(page.offset);
    let (first, budget) = (layout.shown.len(), layout.budget_for_words());
    // What the estimates of a first choice leave unused goes to a second.
    for _ in 0..2 {
        let mut shown = Shown::default();
        shown.add(layout.shown.iter().map(|(_, excerpt)| excerpt), &layout.passages);
        for chosen in words.choose(snapshot, &shown, budget.saturating_sub(layout.spent))? {
            add(snapshot, layout, &chosen, layout.shown.len() - first, budget)?;
        }
    }
    // The excerpts of a file come together, at the place of its best.
    let files: Vec<_> = layout.shown[first..].iter().map(|(_, excerpt)| excerpt.symbol.file.clone()).collect();
    layout.shown[first..].sort_by_key(|(_, excerpt)| files.iter().position(|file| *file == excerpt.symbol.file));
    Ok(())
}

fn add_whole(snapshot: &Snapshot, layout: &mut Layout, words: &WordMatches, page: Page) -> Result<()> {
    for chosen in words.all(snapshot)?.into_iter().skip(page.offset) {
        match chosen.request().filter(|request| request.symbol.kind != SymbolKind::File) {
            Some(Request { symbol, reason, .. }) => {
                layout.offer_whole(snapshot, &Request::new(symbol, reason), page.limit)?
            }
            None if layout.has_room_for_one_of(page.limit) => add(snapshot, layout, &chosen, 0, usize::MAX)?,
            None => {}
        }
    }
    Ok(())
}

fn add(snapshot: &Snapshot, layout: &mut Layout, chosen: &Chosen, rank: usize, budget: usize) -> Result<()> {
    let Some(mut request) = chosen.request() else { return add_passage(snapshot, layout, chosen, budget) };
    let symbol = request.symbol.clone();
    if layout.shown.iter().any(|(_, excerpt)| chosen.lines().all(|line| excerpt.shows(&chosen.file, line))) {
        return Ok(());
    }
    if let Some(at) = layout.shown.iter().position(|(known, excerpt)| known.id == symbol.id && !excerpt.is_outline) {
        let known = &layout.shown[at].1.lines;
        request.focus.stretches.extend(known.0.iter().map(|line| line.number..=line.number));
        let Excerpt { lines, omitted, .. } = Excerpt::new(snapshot, &request, 0, None)?;
        if layout.spend(lines.bytes().saturating_sub(known.bytes()), budget) {
            let known = &mut layout.shown[at].1;
            (known.lines, known.omitted) = (lines, omitted);
        }
        return Ok(());
    }
    let (rest, told) = match rank {
        _ if symbol.kind.is_container() => (0, Told::Nothing),
        0 => (BEST_REST_BYTES, Told::Callers),
        _ => (REST_BYTES, if rank < MAX_WITH_CALLERS { Told::Callers } else { Told::Nothing }),
    };
    let mut excerpt = layout.excerpt(snapshot, &request, chosen.bytes + rest)?;
    excerpt.told = told;
    if layout.spend(excerpt.to_string().len(), budget) {
        layout.shown.push((symbol, excerpt));
    }
    Ok(())
}

/// A file has one passage, with gaps.
fn add_passage(snapshot: &Snapshot, layout: &mut Layout, chosen: &Chosen, budget: usize) -> Result<()> {
    let at = layout.passages.iter().position(|known| known.file == chosen.file).unwrap_or(layout.passages.len());
    let known = layout.passages.get(at);
    let numbers: BTreeSet<_> =
        known.iter().flat_map(|it| &it.lines.0).map(|it| it.number).chain(chosen.lines()).collect();
    let lines = Lines::of(&*snapshot.text_at(&chosen.file)?, numbers);
    let passage = Passage { file: chosen.file.clone(), is_whole_file: false, lines };
    let replaced = at..at + usize::from(known.is_some());
    if layout.spend(passage.to_string().len().saturating_sub(known.map_or(0, |it| it.to_string().len())), budget) {
        layout.passages.splice(replaced, [passage]);
    }
    Ok(())
}
