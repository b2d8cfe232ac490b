//! Evidence that one piece gives for another: a text for users leads to the code that has its key, and a definition
//! to those that it uses.

use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::candidates::{Candidate, Evidence};
use crate::base::{Position, SymbolId};
use crate::search::catalogue;
use crate::search::kinds::FileKind;
use crate::search::pieces::searched_line;
use crate::search::terms::terms;
use crate::search::words::Words;
use crate::store::Store;

/// How many pieces of catalogues are read.
const MAX_SOURCES: usize = 4;
/// How many texts for users are followed. Each takes reading the keys of its catalogue.
const MAX_TEXTS: usize = 3;
/// A text must have this share of the description's weight, and this share of its words must be the description's.
const MIN_WEIGHT_SHARE: f32 = 0.4;
const MIN_WORD_SHARE: f32 = 0.2;
/// A key that more pieces have points at none of them.
const MAX_TARGETS: usize = 4;
/// How many pieces are read for a key whose terms they have.
const MAX_READ: usize = 60;
/// How many of the best definitions have their uses read.
const MAX_USERS: usize = 60;

/// The strength of the best lead to each piece.
pub type Leads = FxHashMap<usize, f32>;

pub fn from_translations(evidence: &mut Evidence, words: &Words) -> Result<Leads> {
    let (contents, mut entries) = (evidence.contents, Vec::new());
    for at in best_in_catalogues(evidence) {
        let (file, piece) = contents.pieces[at];
        let Some(text) = evidence.text_of(file) else { continue };
        for line in piece.first_line..=piece.last_line {
            let places = evidence.description.places_in(searched_line(&text, line));
            let weight = evidence.lexical.weights.of(&places);
            let share = places.iter().flatten().count() as f32 / places.len().max(1) as f32;
            if weight >= MIN_WEIGHT_SHARE * evidence.lexical.weights.total() && share >= MIN_WORD_SHARE {
                entries.push((weight * share.sqrt(), file, line, text.clone()));
            }
        }
    }
    entries.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut leads = Leads::default();
    for (strength, file, line, text) in entries.into_iter().take(MAX_TEXTS) {
        let end = text.lines().offset(Position { line, column: text.line(line).len() as u32 }).unwrap_or(0);
        let Some(key) = catalogue::key_at(&contents.files[file].path, &text, end as usize) else { continue };
        for piece in pieces_with_key(evidence, words, &key)? {
            leads.entry(piece).or_insert(strength);
        }
    }
    Ok(leads)
}

/// Those that have the whole key, or else its last part in quotes, as where a scope gives the rest.
fn pieces_with_key(evidence: &mut Evidence, words: &Words, key: &str) -> Result<Vec<usize>> {
    let (contents, last) = (evidence.contents, key.rsplit('.').next().unwrap_or(key));
    let (wanted, mut counts) = (terms(last), FxHashMap::<usize, usize>::default());
    for term in &wanted {
        words.pieces_with(term)?.into_iter().for_each(|piece| *counts.entry(piece).or_default() += 1);
    }
    let is_code = |piece: usize| contents.about[contents.pieces[piece].0].kind <= FileKind::Template;
    let having = counts.into_iter().filter(|&(piece, count)| count == wanted.len() && is_code(piece));
    let mut having: Vec<_> = having.map(|(piece, _)| piece).collect();
    // The rest of the key is mostly words of the description too.
    having
        .sort_by(|&a, &b| evidence.lexical.pieces[b].text.total_cmp(&evidence.lexical.pieces[a].text).then(a.cmp(&b)));
    let texts: Vec<_> = having.into_iter().take(MAX_READ).map(|piece| (piece, evidence.lines_of(piece))).collect();
    let with = |key: &str| {
        let is_key = |text: &str, at: usize| {
            text[..at].ends_with(['"', '\'', '`', ':', '.', '{']) && !text[at + key.len()..].starts_with(is_in_key)
        };
        let having = texts.iter().filter(|(_, text)| text.match_indices(key).any(|(at, _)| is_key(text, at)));
        having.map(|&(piece, _)| piece).collect::<Vec<_>>()
    };
    let found = Some(with(key)).filter(|found| !found.is_empty()).unwrap_or_else(|| with(last));
    Ok(if found.len() > MAX_TARGETS { Vec::new() } else { found })
}

fn is_in_key(letter: char) -> bool {
    letter.is_alphanumeric() || "_-.(".contains(letter)
}

/// Gives each candidate the match of the best among the others that use it. They must be the best first.
pub fn add_callers(candidates: &mut [Candidate], evidence: &Evidence, graph: &Store) -> Result<()> {
    let (mut files, mut owned, mut order) = (FxHashMap::default(), FxHashMap::<_, Vec<usize>>::default(), Vec::new());
    for (at, candidate) in candidates.iter().enumerate() {
        let (file, piece) = evidence.contents.pieces[candidate.piece];
        if piece.owner == 0 || candidate.signals.is_test > 0.0 {
            continue;
        }
        let id = match files.entry(file) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(graph.file_at(&evidence.contents.files[file].path)?.map(|it| it.id)),
        };
        if let Some(symbol) = id.map(|id| SymbolId::new(id, piece.owner)) {
            order.extend((!owned.contains_key(&symbol)).then_some(symbol));
            owned.entry(symbol).or_default().push(at);
        }
    }
    for caller in order.into_iter().take(MAX_USERS) {
        let (strength, uses) = (candidates[owned[&caller][0]].signals.definition, graph.uses_by(caller)?);
        for &at in uses.iter().filter(|site| site.target != caller).filter_map(|it| owned.get(&it.target)).flatten() {
            candidates[at].signals.callers = candidates[at].signals.callers.max(strength);
        }
    }
    Ok(())
}

/// The best first.
fn best_in_catalogues(evidence: &Evidence) -> Vec<usize> {
    let (contents, text) = (evidence.contents, |piece: usize| evidence.lexical.pieces[piece].text);
    let files = (0..contents.files.len()).filter(|&file| contents.about[file].kind == FileKind::Catalogue);
    let mut pieces: Vec<_> = files.flat_map(|file| contents.pieces_of(file)).filter(|&it| text(it) > 0.0).collect();
    pieces.sort_by(|&a, &b| text(b).total_cmp(&text(a)));
    pieces.truncate(MAX_SOURCES);
    pieces
}
