//! A search as the user sees it: what has the exact name, followed by what shares its words.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::names::symbols;
use super::search::{symbols_by_words, terms};
use super::settings::{MAX_LEADING_KEYS, settings_by_words, settings_named};
use crate::base::{Symbol, SymbolKind, words};
use crate::query::snapshot::Snapshot;
use crate::store::WordMatch;

/// A longer text is not searched for as the parts of one name, which takes time in the square of their number.
const MAX_NAME_BYTES: usize = 1024;

pub struct Match {
    pub symbol: Rc<Symbol>,
    /// It has the name that was asked for, and does not merely share words with it.
    pub is_exact: bool,
}

impl Match {
    pub fn exact(symbol: Symbol) -> Self {
        Self { symbol: Rc::new(symbol), is_exact: true }
    }

    pub fn inexact(symbol: Rc<Symbol>) -> Self {
        Self { symbol, is_exact: false }
    }
}

/// The symbols of code that have the name, and then those that match by words.
pub fn code_matches(snapshot: &Snapshot, query: &str, kind: Option<SymbolKind>) -> Result<Vec<Match>> {
    let exact = symbols(snapshot, query)?.into_iter().filter(|symbol| kind.is_none_or(|kind| kind == symbol.kind));
    let mut found: Vec<_> = exact.map(Match::exact).collect();
    let query = query.trim();
    let is_prose = query.contains(char::is_whitespace);
    let is_bare_name = query.chars().all(|character| character.is_alphanumeric() || "_$-".contains(character));
    let mut hits = Vec::new();
    if is_bare_name && query.len() <= MAX_NAME_BYTES {
        hits = symbols_by_words(
            snapshot,
            &words(query).map(str::to_owned).collect::<Vec<_>>(),
            WordMatch::AllInName,
            kind,
        )?;
    }
    // A misspelt name is better served by near matches than by whatever shares one of its parts.
    if found.is_empty() && hits.is_empty() && (is_prose || words(query).count() == 1) {
        hits = symbols_by_words(snapshot, &terms(query), WordMatch::Any, kind)?;
    }
    hits.retain(|hit| hit.symbol.name != query);
    found.extend(hits.into_iter().map(|hit| Match::inexact(hit.symbol)));
    Ok(found)
}

/// Adds to the matches in code the settings that have the name, and at the end those that have all the `words`.
pub fn with_settings(snapshot: &Snapshot, mut found: Vec<Match>, query: &str, words: &[String]) -> Result<Vec<Match>> {
    let named = settings_named(snapshot, query)?;
    let ids: FxHashSet<_> = named.iter().map(|key| key.id).collect();
    let mut named = named.into_iter().map(Match::exact);
    let exact = found.partition_point(|found| found.is_exact);
    found.splice(exact..exact, named.by_ref().take(MAX_LEADING_KEYS));
    found.extend(named);
    let matching = settings_by_words(snapshot, words)?.into_iter().filter(|key| !ids.contains(&key.id));
    found.extend(matching.map(Match::inexact));
    Ok(found)
}
