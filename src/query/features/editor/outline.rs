//! The symbols of one file, as they lie within each other.

use anyhow::Result;

use crate::base::{FileId, Symbol};
use crate::query::lookup::members;
use crate::query::snapshot::Snapshot;

/// Deeper symbols are listed beside their parents, since editors and serialisers recurse over the tree.
const MAX_DEPTH: usize = 32;

pub struct SymbolTree {
    pub symbol: Symbol,
    pub children: Vec<SymbolTree>,
}

pub fn symbol_tree(snapshot: &Snapshot, file: FileId) -> Result<Vec<SymbolTree>> {
    let mut roots = Vec::new();
    for symbol in members::in_file(snapshot, file)? {
        insert(&mut roots, symbol, 1);
    }
    Ok(roots)
}

fn insert(siblings: &mut Vec<SymbolTree>, symbol: Symbol, depth: usize) {
    match siblings.last_mut() {
        Some(last) if depth < MAX_DEPTH && encloses(&last.symbol, &symbol) => {
            insert(&mut last.children, symbol, depth + 1)
        }
        _ => siblings.push(SymbolTree { symbol, children: Vec::new() }),
    }
}

/// The names of `int a, b;` share a range, and neither holds the other.
fn encloses(outer: &Symbol, inner: &Symbol) -> bool {
    inner.end <= outer.end && (outer.start, outer.end) != (inner.start, inner.end)
}
