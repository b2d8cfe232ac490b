//! What a description asks for: its terms, which of them stand side by side, and the names that it spells out.

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use crate::search::terms::{
    Term, by_script, for_each_term, is_stop_word, is_unspaced, runs, stop_terms, sure_start, terms,
};
use crate::search::text::is_in_word;

/// More than these are a pasted text, not a question.
const MAX_TERMS: usize = 32;
const MAX_BYTES: usize = 4000;
/// A shorter term begins too many words that have nothing to do with it.
pub const MIN_ABBREVIATION_BYTES: usize = 4;

#[derive(Default)]
pub struct Description {
    pub(super) text: String,
    /// Each once.
    pub(super) terms: Vec<Term>,
    /// The terms that follow each other, by their places in `terms`.
    pub(super) pairs: Vec<[usize; 2]>,
    /// Names of several words, such as `retry_count`.
    pub(super) identifiers: Vec<String>,
    /// The place of each term. A stop word has none, and does not part its neighbours.
    places: FxHashMap<Term, Option<usize>>,
    /// Rules out most lines far more quickly than splitting them would.
    starts: Option<AhoCorasick>,
}

impl Description {
    pub fn new(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let is_letter = |word: &str| word.len() == 1 && !word.starts_with(is_unspaced);
        let mut words: Vec<_> = runs(text).collect();
        let is_significant = |word: &&str| !is_stop_word(&word.to_lowercase()) && !is_letter(word);
        if words.iter().any(is_significant) {
            words.retain(is_significant);
        }
        let mut places: FxHashMap<_, _> = stop_terms().map(|term| (term, None)).collect();
        let (mut distinct, mut order) = (Vec::new(), Vec::new());
        for term in words.into_iter().flat_map(terms) {
            let place = places.entry(term.clone()).or_default();
            if place.is_none() && distinct.len() < MAX_TERMS {
                *place = Some(distinct.len());
                distinct.push(term);
            }
            order.extend(*place);
        }
        let mut pairs: Vec<_> = order.windows(2).map(|pair| [pair[0], pair[1]]).filter(|[a, b]| a != b).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let names = text.split(|letter| !is_in_word(letter)).flat_map(by_script).filter(|it| runs(it).count() > 1);
        let identifiers = names.take(MAX_TERMS).map(str::to_owned).collect();
        let starts =
            AhoCorasick::builder().ascii_case_insensitive(true).build(distinct.iter().map(|it| sure_start(it)));
        Self { text: text.to_owned(), terms: distinct, pairs, identifiers, places, starts: starts.ok() }
    }

    pub(super) fn of_terms(terms: impl Iterator<Item = Term>) -> Self {
        let terms: Vec<_> = terms.collect();
        Self { places: terms.iter().cloned().zip((0..).map(Some)).collect(), terms, ..Self::default() }
    }

    /// Whether a term is neither one of its own nor a stop word.
    pub(super) fn is_other(&self, term: &str) -> bool {
        !self.places.contains_key(term)
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether a text has any of the terms.
    pub fn is_in(&self, text: &str) -> bool {
        self.count_in(text) > 0
    }

    /// How many of the terms a text has.
    pub fn count_in(&self, text: &str) -> usize {
        let places = self.places_in(text);
        (0..self.terms.len()).filter(|&place| places.contains(&Some(place))).count()
    }

    pub(super) fn place_of(&self, term: &str) -> Option<usize> {
        *self.places.get(term)?
    }

    /// For each word of a text but the stop words, which of the terms it is. A text with none of them may count as
    /// one word.
    pub(super) fn places_in(&self, text: &str) -> Vec<Option<usize>> {
        if text.is_ascii() && self.starts.as_ref().is_some_and(|starts| !starts.is_match(text)) {
            return Vec::from_iter(text.contains(char::is_alphanumeric).then_some(None));
        }
        let mut places = Vec::new();
        for_each_term(text, |term| match self.places.get(term) {
            Some(None) => {}
            place => places.push(place.copied().flatten()),
        });
        places
    }
}
