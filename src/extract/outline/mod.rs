//! The last step: describes a file's symbols for people and its words for searches, and adds the keys and digests by
//! which edits are followed.

mod describe;
mod digests;
mod signature;
mod symbol_ids;
pub mod tokens;

use super::bindings::Bound;
use crate::base::{FileId, LineStarts, Origins, Symbol, SymbolId};
use crate::ir::facts::Facts;

/// A symbol whose file has no id yet.
pub struct Outline(Symbol);

impl Outline {
    pub fn in_file(self, file: FileId) -> Symbol {
        Symbol { id: SymbolId::new(file, self.0.id.key()), ..self.0 }
    }

    /// Turns positions in code that was taken out of a file into positions in that file.
    pub fn move_to_file(&mut self, code: &LineStarts, origins: &Origins, file: &LineStarts) {
        let symbol = &mut self.0;
        let [start, name, end] = [symbol.start, symbol.position, symbol.end].map(|at| code.offset(at).unwrap_or(0));
        if origins.is_glue(name) {
            // The file has no such text.
            symbol.signature.clear();
        }
        symbol.position = file.position(origins.start_in_file(name));
        symbol.start = file.position(origins.start_in_file(start)).min(symbol.position);
        symbol.end = file.position(origins.end_in_file(end)).max(symbol.position);
    }
}

pub fn finish(Bound { source, mut facts, layouts }: Bound) -> (Facts, Vec<Outline>) {
    let symbols = symbol_ids::assign(&mut facts, &layouts, source.spec.scopes.clauses);
    let describe = |(def, qualified)| Outline(describe::symbol(source, &facts, &layouts[def], def, qualified));
    let outlines = symbols.into_iter().map(describe).collect();
    digests::add(source, &mut facts, &layouts);
    (facts, outlines)
}
