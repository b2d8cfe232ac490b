//! Matches names as people type them: by some of their words, or by the starts of their words.

use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::terms::{Term, runs, sure_start, terms};

/// A longer text is no name, and matching it takes time in the product of the lengths.
const MAX_TYPED_BYTES: usize = 200;
/// Fewer letters begin a word of nearly every name.
const MIN_ABBREVIATION_LETTERS: usize = 2;

/// How a name matches, the best last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// What was typed is the starts of some of its words, in order: `genOrd` or `go` for `generateOrder`.
    Abbreviated,
    /// It has each word that was typed, in some form.
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NameMatch {
    pub fit: Fit,
    /// From 0 to 1: how much of the name was typed.
    pub closeness: f64,
}

pub struct NamePattern {
    terms: Vec<Term>,
    /// The typed letters and digits, unless they are too few or too many.
    letters: Option<Atom>,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl NamePattern {
    pub fn new(typed: &str) -> Self {
        let typed = if typed.len() > MAX_TYPED_BYTES { "" } else { typed };
        let letters: String = runs(typed).collect();
        let letters = (letters.chars().count() >= MIN_ABBREVIATION_LETTERS)
            .then(|| Atom::new(&letters, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy, false));
        Self { terms: terms(typed), letters, matcher: Matcher::new(Config::DEFAULT), buffer: Vec::new() }
    }

    pub fn matches(&mut self, name: &str) -> Option<NameMatch> {
        self.by_words(name).or_else(|| self.by_starts(name))
    }

    fn by_words(&self, name: &str) -> Option<NameMatch> {
        // Most names are ruled out without being split.
        let has_start = |term: &Term| {
            let start = sure_start(term);
            start.is_empty() || name.as_bytes().windows(start.len()).any(|part| part.eq_ignore_ascii_case(start))
        };
        if self.terms.is_empty() || name.is_ascii() && !self.terms.iter().all(has_start) {
            return None;
        }
        let own = terms(name);
        let closeness = (self.terms.len() as f64 / own.len() as f64).min(1.0);
        self.terms.iter().all(|term| own.contains(term)).then_some(NameMatch { fit: Fit::Words, closeness })
    }

    fn by_starts(&mut self, name: &str) -> Option<NameMatch> {
        let mut places = Vec::new();
        self.letters.as_ref()?.indices(Utf32Str::new(name, &mut self.buffer), &mut self.matcher, &mut places)?;
        let start_of = |word: &str| name[..word.as_ptr().addr() - name.as_ptr().addr()].chars().count() as u32;
        let starts: Vec<_> = runs(name).map(start_of).collect();
        // The matcher takes the letters wherever they stand, though it prefers the starts of words.
        let stretches: Vec<_> = places.chunk_by(|a, b| a + 1 == *b).collect();
        let typed_words = starts.iter().filter(|start| places.contains(start)).count() as f64 / starts.len() as f64;
        let typed_letters = places.len() as f64 / name.chars().count() as f64;
        let closeness = (3.0 * typed_words + typed_letters) / 4.0;
        stretches.iter().all(|it| starts.contains(&it[0])).then_some(NameMatch { fit: Fit::Abbreviated, closeness })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(typed: &str, name: &str) -> Option<Fit> {
        NamePattern::new(typed).matches(name).map(|found| found.fit)
    }

    #[test]
    fn a_name_matches_by_its_words_or_by_their_starts() {
        for (typed, name) in
            [("orders generating", "generateOrder"), ("entries", "add_entry"), ("退款", "计算退款金额")]
        {
            assert_eq!(fit(typed, name), Some(Fit::Words), "{typed}");
        }
        let abbreviations = [("genOrd", "generateOrder"), ("gen_ord", "generateOrder"), ("go", "generate_order")];
        for (typed, name) in abbreviations.into_iter().chain([("OPOSI", "OmsPortalOrderServiceImpl")]) {
            assert_eq!(fit(typed, name), Some(Fit::Abbreviated), "{typed}");
        }
        for typed in ["rate", "gnrt", "ordGen", "g", "", "->"] {
            assert_eq!(fit(typed, "generateOrder"), None, "{typed}");
        }
    }

    #[test]
    fn a_name_is_closer_the_more_of_it_was_typed() {
        let closeness = |name| NamePattern::new("genOrd").matches(name).unwrap().closeness;
        assert!(closeness("generateOrder") > closeness("generateConfirmOrder"));
    }
}
