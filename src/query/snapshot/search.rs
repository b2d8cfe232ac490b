//! Symbols by their words, ranked by the text and weighted by the graph.

use std::rc::Rc;

use anyhow::Result;

use crate::base::{Symbol, SymbolKind, words};
use crate::query::Snapshot;
use crate::store::SearchHit;

/// How many of the best matches by text are weighed by the graph, and so can be listed.
pub const RANKED: usize = 200;
/// More words than this are a pasted text, not a question.
const MAX_WORDS: usize = 32;
/// What a match in a test or in generated code is worth, beside one in source.
const SECONDARY_WEIGHT: f64 = 0.3;
/// More users than this do not make a symbol more central.
const WELL_USED: u32 = 50;

/// These frame a question, and say nothing of its subject.
const FILLERS: &str = "a about an and are as at be by can code codebase do does done for from happen happens how i \
    if implemented in into is it its of on or that the their them then there this to was we what when where which who \
    why with work works";

pub struct Hit {
    pub symbol: Rc<Symbol>,
    pub score: f64,
}

/// The distinct words of a question that are worth searching for, in lower case.
pub fn terms(question: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for word in words(question).map(str::to_lowercase) {
        if all.len() < MAX_WORDS && !all.contains(&word) {
            all.push(word);
        }
    }
    let is_telling = |word: &String| !FILLERS.split(' ').any(|filler| filler == word);
    if all.iter().any(is_telling) {
        all.retain(is_telling);
    }
    all
}

impl Snapshot<'_> {
    /// Up to `RANKED` matches, the best first.
    pub fn search(&self, terms: &[String], how: SearchHit, kind: Option<SymbolKind>) -> Result<Vec<Hit>> {
        let mut scored = Vec::new();
        for (id, score) in self.store.symbols_with_words(terms, how)? {
            let file = self.file_of(id)?;
            scored.push((if file.is_secondary() { score * SECONDARY_WEIGHT } else { score }, file, id));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (&a.1, a.2).cmp(&(&b.1, b.2))));
        let mut hits = Vec::new();
        for (score, _, id) in scored {
            let symbol = self.symbol(id)?;
            if kind.is_none_or(|kind| kind == symbol.kind) {
                hits.push(Hit { score: score * self.weight(&symbol)?, symbol });
            }
            if hits.len() == RANKED {
                break;
            }
        }
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(hits)
    }

    /// How likely a symbol is to be the one that is meant, whatever the words: code before data, and the more used the better.
    pub fn weight(&self, symbol: &Symbol) -> Result<f64> {
        let uses = f64::from(self.store.user_count(symbol.id, WELL_USED)?);
        Ok((1.0 + uses.ln_1p() / 10.0) * if symbol.kind.is_data() { 0.7 } else { 1.0 })
    }
}
