//! A search as the user sees it: what has the exact name, followed by what shares its words.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::names::symbols;
use super::search::{symbols_alike, symbols_described};
use super::settings::{MAX_LEADING_KEYS, settings_alike, settings_named};
use crate::base::{Symbol, SymbolKind, words};
use crate::query::snapshot::Snapshot;
use crate::search::{Fit, is_unspaced};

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

/// The symbols of code that have the name, then those whose names are like it, and then those that it describes.
/// Names that match less well than `least` are given only if no others match.
pub fn code_matches(snapshot: &Snapshot, query: &str, kind: Option<SymbolKind>, least: Fit) -> Result<Vec<Match>> {
    let exact = symbols(snapshot, query)?.into_iter().filter(|symbol| kind.is_none_or(|kind| kind == symbol.kind));
    let mut found: Vec<_> = exact.map(Match::exact).collect();
    let query = query.trim();
    let is_words = query.chars().all(|character| character.is_alphanumeric() || " _$-".contains(character));
    let is_prose = query.contains(|letter: char| letter.is_whitespace() || is_unspaced(letter));
    let mut alike = if is_words { symbols_alike(snapshot, query, kind)? } else { Vec::new() };
    if !found.is_empty() || alike.iter().any(|(fit, _)| *fit >= least) {
        alike.retain(|(fit, _)| *fit >= least);
    }
    let has_words = !found.is_empty() || alike.iter().any(|(fit, _)| *fit == Fit::Words);
    // A misspelt name is better served by near matches than by whatever shares one of its parts.
    let is_plain_word = words(query).count() == 1 || is_words && query.contains('-');
    let is_described = if is_prose { found.is_empty() } else { is_plain_word && !has_words };
    found.extend(alike.into_iter().map(|(_, symbol)| Match::inexact(symbol)));
    if is_described && (is_prose || found.is_empty() || least == Fit::Words) {
        let known: FxHashSet<_> = found.iter().map(|found| found.symbol.id).collect();
        let described = symbols_described(snapshot, query, kind, is_prose)?.into_iter();
        found.extend(described.filter(|it| !known.contains(&it.id)).map(Match::inexact));
    }
    Ok(found)
}

/// Adds to the matches in code the settings that have the name, and at the end those that match it as well as `least`.
pub fn with_settings(snapshot: &Snapshot, mut found: Vec<Match>, query: &str, least: Fit) -> Result<Vec<Match>> {
    let named = settings_named(snapshot, query)?;
    let ids: FxHashSet<_> = named.iter().map(|key| key.id).collect();
    let mut named = named.into_iter().map(Match::exact);
    let exact = found.partition_point(|found| found.is_exact);
    found.splice(exact..exact, named.by_ref().take(MAX_LEADING_KEYS));
    found.extend(named);
    let matching = settings_alike(snapshot, query, least)?.into_iter().filter(|key| !ids.contains(&key.id));
    found.extend(matching.map(Match::inexact));
    Ok(found)
}
