//! Suggestions for a name that matches nothing.

use anyhow::Result;

use super::names::segments;
use crate::base::{RelPath, Symbol};
use crate::query::lookup::order;
use crate::query::snapshot::Snapshot;

/// More than these would not be read.
const MAX_SUGGESTIONS: usize = 8;
/// How alike two names must be, from 0 to 1, for one to be a slip for the other. A name that contains the other is at least this alike.
const MIN_SIMILARITY: f64 = 0.6;
/// A longer query is not compared with each qualified name, which takes time in the product of their lengths.
const MAX_COMPARED_BYTES: usize = 200;
/// The symbols whose names are most like one that matched nothing.
pub fn similar_symbols(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let as_path = RelPath::new(query);
    let is_path = snapshot.adapters.for_source(as_path).is_some();
    let wanted =
        if is_path { as_path.file_name() } else { segments(query).last().copied().unwrap_or_default() }.to_lowercase();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let shorter = name.len().min(wanted.len()) as f64 / name.len().max(wanted.len()) as f64;
        match name.contains(&wanted) {
            true => MIN_SIMILARITY + shorter * (1.0 - MIN_SIMILARITY),
            false if shorter < MIN_SIMILARITY => 0.0,
            false => strsim::normalized_damerau_levenshtein(&name, &wanted),
        }
    };
    let mut names = Vec::new();
    for name in snapshot.store.names()?.into_iter().filter(|_| !wanted.is_empty()) {
        snapshot.store.cancellation().check()?;
        names.extend(Some((similarity(&name), name)).filter(|(score, _)| *score >= MIN_SIMILARITY));
    }
    names.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let mut near = Vec::new();
    for (_, name) in names.iter().take(MAX_SUGGESTIONS) {
        let mut same_named = order::by_likelihood(snapshot, snapshot.store.symbols_named(name)?)?;
        if query != name && query.len() < MAX_COMPARED_BYTES {
            same_named.sort_by_cached_key(|symbol| strsim::levenshtein(&symbol.qualified, query));
        }
        near.extend(same_named);
    }
    near.truncate(MAX_SUGGESTIONS);
    Ok(near)
}
