//! Symbols by the words of their names, signatures and doc lines. The text gives a score, and the graph weights it.

use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{Symbol, SymbolKind, words};
use crate::query::snapshot::Snapshot;
use crate::store::WordMatch;

/// How many of the best matches by text are weighted and can be listed. Each costs a look-up in the graph.
pub const MAX_RANKED: usize = 200;
/// More words than this are a pasted text, not a question.
const MAX_WORDS: usize = 32;
/// The weight of a match in a test or in generated code. These repeat the words of the source that is sought.
const SECONDARY_WEIGHT: f64 = 0.3;
/// More users than this do not make a symbol more prominent. It also bounds the cost of counting them.
const MAX_COUNTED_USERS: u32 = 50;
/// Scales down the logarithm of the number of users, so that use decides only between similar matches.
const USAGE_DAMPING: f64 = 10.0;
/// The weight of a field or variable. A question in words is more often about a type or a function.
const DATA_WEIGHT: f64 = 0.7;

/// These frame a question, and say nothing of its subject.
const STOP_WORDS: &str = "a about an and are as at be by can code codebase do does done for from happen happens how i \
    if implemented in into is it its of on or that the their them then there this to was we what when where which who \
    why with work works";

pub struct ScoredSymbol {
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
    let is_significant = |word: &String| !is_stop_word(word);
    if all.iter().any(is_significant) {
        all.retain(is_significant);
    }
    all
}

/// `word` must be in lower case.
pub fn is_stop_word(word: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| STOP_WORDS.split(' ').collect());
    ALL.contains(word)
}

/// Up to `MAX_RANKED` matches, the best first.
pub fn symbols_by_words(
    snapshot: &Snapshot,
    terms: &[String],
    how: WordMatch,
    kind: Option<SymbolKind>,
) -> Result<Vec<ScoredSymbol>> {
    let mut scored = Vec::new();
    for (id, score) in snapshot.store.symbols_with_words(terms, how)? {
        let file = snapshot.file_of(id)?;
        scored.push((if file.is_secondary() { score * SECONDARY_WEIGHT } else { score }, file, id));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (&a.1, a.2).cmp(&(&b.1, b.2))));
    let mut hits = Vec::new();
    for (score, _, id) in scored {
        let symbol = snapshot.symbol(id)?;
        if kind.is_none_or(|kind| kind == symbol.kind) {
            hits.push(ScoredSymbol { score: score * prominence(snapshot, &symbol)?, symbol });
        }
        if hits.len() == MAX_RANKED {
            break;
        }
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(hits)
}

/// How likely a symbol is to be meant, whatever the words: code before data, and the more used the better.
pub fn prominence(snapshot: &Snapshot, symbol: &Symbol) -> Result<f64> {
    let uses = f64::from(snapshot.store.user_count(symbol.id, MAX_COUNTED_USERS)?);
    Ok((1.0 + uses.ln_1p() / USAGE_DAMPING) * if symbol.kind.is_data() { DATA_WEIGHT } else { 1.0 })
}
