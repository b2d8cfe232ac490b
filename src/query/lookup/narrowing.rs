//! Applies the question's filter to symbols and uses. What it rejects is counted, for the answer to say.

use anyhow::Result;

use super::conventions;
use crate::base::{Symbol, SymbolId, SymbolKind, Use};
use crate::query::snapshot::Snapshot;

pub fn admits_use(snapshot: &Snapshot, site: &Use) -> Result<bool> {
    if !snapshot.filter().is_active() {
        return Ok(true);
    }
    let path = &snapshot.file_of(site.caller)?.path;
    snapshot.filter().admits(path, site.position, site.evidence.is_certain(), || is_in_test(snapshot, site.caller))
}

pub fn admits_symbol(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    admits_symbol_if(snapshot, symbol, true)
}

/// For a symbol that may be listed on a guess. A library's symbol has no place, and is always admitted.
pub fn admits_symbol_if(snapshot: &Snapshot, symbol: &Symbol, is_certain: bool) -> Result<bool> {
    if !snapshot.filter().is_active() || symbol.id.file().is_none() {
        return Ok(true);
    }
    let file = snapshot.file_of(symbol.id)?;
    snapshot.filter().admits(&file.path, symbol.position, is_certain, || match symbol.kind {
        SymbolKind::Setting => Ok(file.is_test),
        _ => conventions::is_test_code(snapshot, symbol),
    })
}

pub fn uses(snapshot: &Snapshot, all: Vec<Use>) -> Result<Vec<Use>> {
    keep(all, |site| admits_use(snapshot, site))
}

/// The items that pass a test which can fail.
pub fn keep<T>(all: Vec<T>, mut passes: impl FnMut(&T) -> Result<bool>) -> Result<Vec<T>> {
    all.into_iter().filter_map(|item| passes(&item).map(|passes| passes.then_some(item)).transpose()).collect()
}

/// Tests may also lie in a file of source, as Rust's do.
pub fn is_in_test(snapshot: &Snapshot, symbol: SymbolId) -> Result<bool> {
    let is_test_code = || conventions::is_test_code(snapshot, &*snapshot.symbol(symbol)?);
    Ok(snapshot.file_of(symbol)?.is_test || snapshot.test_code.get_or_load(symbol, is_test_code)?)
}
