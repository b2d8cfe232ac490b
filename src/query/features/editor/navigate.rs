//! From the thing under the cursor to its definitions, references and implementations.

use anyhow::Result;

use super::cursor::{named_at, symbols_of};
use super::span::{Cursor, Span, name_span};
use crate::base::{Role, SymbolId};
use crate::query::lookup::graph;
use crate::query::snapshot::Snapshot;

/// Where the thing under the cursor is defined.
pub fn definitions_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<Span>> {
    names_of(snapshot, named_at(snapshot, cursor)?)
}

/// The uses of the thing under the cursor, and the calls that dispatch to it.
pub fn references_at(snapshot: &Snapshot, cursor: Cursor, with_declarations: bool) -> Result<Vec<Span>> {
    let mut spans = Vec::new();
    for symbol in named_at(snapshot, cursor)? {
        let name = name_span(snapshot, &*snapshot.symbol(symbol)?)?;
        spans.extend(with_declarations.then_some(name));
        for site in graph::uses_of(snapshot, symbol)? {
            let span = Span::of_site(&site)?;
            let declares = site.role == Role::Declaration || span == name;
            spans.extend((with_declarations || !declares).then_some(span));
        }
    }
    in_reading_order(snapshot, spans)
}

/// The overrides of the method under the cursor, or the subtypes of the type.
pub fn implementations_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<Span>> {
    let mut below = Vec::new();
    for symbol in named_at(snapshot, cursor)? {
        below.extend(snapshot.store.subtypes_of(symbol)?);
        below.extend(snapshot.store.overrides_of(symbol)?.iter().map(|edge| edge.method));
    }
    names_of(snapshot, below)
}

fn names_of(snapshot: &Snapshot, ids: Vec<SymbolId>) -> Result<Vec<Span>> {
    in_reading_order(
        snapshot,
        symbols_of(snapshot, ids)?.iter().map(|symbol| name_span(snapshot, symbol)).collect::<Result<_>>()?,
    )
}

/// Sorts as other answers do, and lists each place once.
fn in_reading_order(snapshot: &Snapshot, spans: Vec<Span>) -> Result<Vec<Span>> {
    let mut keyed = spans.into_iter().map(|span| Ok((snapshot.file(span.file)?, span))).collect::<Result<Vec<_>>>()?;
    keyed.sort_by(|(a, x), (b, y)| (a, x.start).cmp(&(b, y.start)));
    keyed.dedup_by_key(|(_, span)| (span.file, span.start));
    Ok(keyed.into_iter().map(|(_, span)| span).collect())
}
