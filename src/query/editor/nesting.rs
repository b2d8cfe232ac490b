//! The symbols of one file, as they lie within each other.

use anyhow::Result;

use crate::base::{FileId, Symbol, SymbolKind};
use crate::query::Snapshot;

/// Deeper symbols are listed beside their parents, since editors and serialisers recurse over the tree.
const MAX_DEPTH: usize = 32;

pub struct Nested {
    pub symbol: Symbol,
    pub children: Vec<Nested>,
}

impl Snapshot<'_> {
    /// In reading order, without the symbol that stands for the file.
    pub fn symbols_written_in(&self, file: FileId) -> Result<Vec<Symbol>> {
        let mut symbols = self.store.symbols_in(file)?;
        symbols.retain(|symbol| symbol.kind != SymbolKind::File);
        symbols.sort_by_key(|symbol| (symbol.start, std::cmp::Reverse(symbol.end), symbol.position));
        Ok(symbols)
    }

    pub fn symbol_tree(&self, file: FileId) -> Result<Vec<Nested>> {
        let mut roots = Vec::new();
        for symbol in self.symbols_written_in(file)? {
            insert(&mut roots, symbol, 1);
        }
        Ok(roots)
    }
}

fn insert(siblings: &mut Vec<Nested>, symbol: Symbol, depth: usize) {
    match siblings.last_mut() {
        Some(last) if depth < MAX_DEPTH && encloses(&last.symbol, &symbol) => {
            insert(&mut last.children, symbol, depth + 1)
        }
        _ => siblings.push(Nested { symbol, children: Vec::new() }),
    }
}

/// The names of `int a, b;` share a range, and neither holds the other.
fn encloses(outer: &Symbol, inner: &Symbol) -> bool {
    inner.end <= outer.end && (outer.start, outer.end) != (inner.start, inner.end)
}
