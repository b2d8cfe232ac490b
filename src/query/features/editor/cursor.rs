//! What is under a cursor: the symbols that a site there names, or the one that is defined there.

use std::rc::Rc;

use anyhow::Result;

use super::span::{Cursor, Span, name_span};
use crate::base::{Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::lookup::members::{self, is_callable};
use crate::query::snapshot::Snapshot;

/// The project's symbols that the name under the cursor stands for. A module's file is left out.
pub fn symbols_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<Rc<Symbol>>> {
    let mut symbols = symbols_of(snapshot, named_at(snapshot, cursor)?)?;
    symbols.retain(|symbol| symbol.kind != SymbolKind::File);
    Ok(symbols)
}

/// What a call hierarchy starts from: whatever the call under the cursor runs, or else the thing named there, or
/// else the function around it.
pub fn callables_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<Rc<Symbol>>> {
    let calls = sites_at(snapshot, cursor)?.into_iter().filter(|site| site.role == Role::Call);
    let called = distinct_targets(calls);
    let mut symbols = symbols_of(snapshot, if called.is_empty() { named_at(snapshot, cursor)? } else { called })?;
    symbols.retain(|symbol| symbol.kind != SymbolKind::File);
    if symbols.is_empty() {
        let is_around =
            |symbol: &Symbol| is_callable(symbol.kind) && (symbol.start..=symbol.end).contains(&cursor.position);
        symbols.extend(members::in_file(snapshot, cursor.file)?.into_iter().rfind(is_around).map(Rc::new));
    }
    Ok(symbols)
}

pub fn named_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<SymbolId>> {
    // `Point()` names the class before its constructor, and `handler()` the variable before what it holds.
    let indirection = |site: &Use| (site.role != Role::Construction, site.via != Via::Direct);
    let sites = sites_at(snapshot, cursor)?;
    let least = sites.iter().map(indirection).min();
    let named = distinct_targets(sites.into_iter().filter(|site| Some(indirection(site)) == least));
    if named.is_empty() { defined_at(snapshot, cursor) } else { Ok(named) }
}

fn defined_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<SymbolId>> {
    let mut defined = Vec::new();
    for symbol in snapshot.store.symbols_in(cursor.file)? {
        let is_on_line = symbol.kind != SymbolKind::File && symbol.position.line == cursor.position.line;
        if is_on_line && name_span(snapshot, &symbol)?.touches(cursor) {
            defined.push(symbol.id);
        }
    }
    Ok(defined)
}

/// The uses of the project's symbols under the cursor. Where two sites touch, the later one counts.
fn sites_at(snapshot: &Snapshot, cursor: Cursor) -> Result<Vec<Use>> {
    let mut sites = snapshot.store.uses_on_line(cursor.file, cursor.position.line)?;
    sites.retain(|site| Span::on_line(cursor.file, site.position, site.length).touches(cursor));
    let last = sites.iter().map(|site| site.position).max();
    sites.retain(|site| Some(site.position) == last && site.target.file().is_some());
    Ok(sites)
}

/// A library's symbols have no place, and are left out.
pub fn symbols_of(snapshot: &Snapshot, ids: Vec<SymbolId>) -> Result<Vec<Rc<Symbol>>> {
    ids.into_iter().filter(|id| id.file().is_some()).map(|id| snapshot.symbol(id)).collect()
}

fn distinct_targets(sites: impl Iterator<Item = Use>) -> Vec<SymbolId> {
    let mut targets: Vec<_> = sites.map(|site| site.target).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
