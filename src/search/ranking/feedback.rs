//! Finds more words for a short description: those that the best matches have right beside its own.
//!
//! Code often has a name of its own for a thing, and a comment or a page that uses both joins the two.

use std::collections::BTreeMap;

use anyhow::Result;

use super::candidates::Evidence;
use super::description::Description;
use super::signals::rarity;
use crate::search::terms::{Term, terms};
use crate::search::words::Words;

/// A longer description has enough words of its own.
pub const MAX_OWN_TERMS: usize = 3;
/// How many of the best pieces are read.
const MAX_SOURCES: usize = 15;
/// How many of their terms are looked up, and how many of those are taken.
const MAX_LOOKED_UP: usize = 25;
const MAX_TERMS: usize = 4;
const MIN_TERM_BYTES: usize = 3;

pub fn related_words(evidence: &mut Evidence, words: &Words) -> Result<Description> {
    let mut found = BTreeMap::<Term, Vec<f32>>::new();
    for piece in evidence.best_by_words(MAX_SOURCES, |_| true) {
        for (term, nearness) in beside(&evidence.lines_of(piece), evidence) {
            found.entry(term).or_default().push(nearness);
        }
    }
    // What only one piece has there is chance.
    let shared = found.into_iter().filter(|(_, each)| each.len() > 1);
    let mut weighed: Vec<_> = shared.map(|(term, each)| (each.iter().sum::<f32>(), term)).collect();
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    weighed.truncate(MAX_LOOKED_UP);
    for (weight, term) in &mut weighed {
        *weight *= rarity(words.pieces_with(term)?.len() as f32, evidence.contents.pieces.len()).powi(2);
    }
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(Description::of_terms(weighed.into_iter().take(MAX_TERMS).map(|(_, term)| term)))
}

/// The other terms of a text, each with the weight of the description's terms on its line or the next.
fn beside(text: &str, Evidence { description, lexical, .. }: &Evidence) -> BTreeMap<Term, f32> {
    let weights: Vec<_> = text.lines().map(|line| lexical.weights.of(&description.places_in(line))).collect();
    let mut found = BTreeMap::<Term, f32>::new();
    for (at, line) in text.lines().enumerate() {
        let around = weights.iter().skip(at.saturating_sub(1)).take(if at == 0 { 2 } else { 3 });
        let nearness = weights[at] + around.copied().fold(0.0, f32::max);
        let is_new = |term: &Term| nearness > 0.0 && term.len() >= MIN_TERM_BYTES && description.is_other(term);
        for term in terms(line).into_iter().filter(is_new) {
            let best = found.entry(term).or_default();
            *best = best.max(nearness);
        }
    }
    found
}
