//! Symbols by a name that is half typed, or that an editor has kept from an earlier answer.

use std::rc::Rc;

use anyhow::Result;

use super::span::Cursor;
use crate::base::{Position, Symbol};
use crate::query::find::{self, Match};
use crate::query::snapshot::Snapshot;
use crate::search::Fit;

/// What a search finds, or else the nearest names, since the query may be half typed.
pub fn symbols_as_typed(snapshot: &Snapshot, query: &str) -> Result<Vec<Rc<Symbol>>> {
    // A range that is half typed is no mistake yet.
    let query = if find::line_range(snapshot, query).is_err() {
        query.rsplit_once(':').map_or(query, |(file, _)| file)
    } else {
        query
    };
    let mut found = find::code_matches(snapshot, query, None, Fit::Abbreviated)?;
    if found.is_empty() {
        found.extend(find::similar_symbols(snapshot, query)?.into_iter().map(Rc::new).map(Match::inexact));
    }
    Ok(find::with_settings(snapshot, found, query, Fit::Abbreviated)?.into_iter().map(|found| found.symbol).collect())
}

/// Finds a symbol again that was at `last_seen`, though edits may have moved it.
pub fn find_again(snapshot: &Snapshot, qualified: &str, last_seen: Cursor) -> Result<Option<Symbol>> {
    let same_named =
        snapshot.store.all_symbols_in(last_seen.file)?.into_iter().filter(|other| other.qualified == qualified);
    let Position { line, column } = last_seen.position;
    Ok(same_named.min_by_key(|other| (other.position.line.abs_diff(line), other.position.column.abs_diff(column))))
}
