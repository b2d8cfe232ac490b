//! The lines of a source that belong to each of its definitions, and to its imports.

use rustc_hash::FxHashSet;

use super::cut::Region;
use crate::base::{Import, SourceText, Symbol, SymbolKind};
use crate::language::Adapter;
use crate::language::spec::entries::Convention;
use crate::store::PieceRole;

/// A field, a variable or a key with fewer lines stays with its neighbours.
const MIN_DATA_LINES: u32 = 5;
/// What stands higher above a definition is not its comment.
const MAX_PREAMBLE_LINES: usize = 200;

/// The imports that come before all `definitions`.
pub fn of_imports(imports: &[Import], definitions: &[Region]) -> Option<Region> {
    let end = definitions.iter().map(|region| region.first_line).min().unwrap_or(u32::MAX);
    let lines = imports.iter().map(|import| import.line).filter(|&line| line < end);
    Some(Region {
        first_line: lines.clone().min()?,
        last_line: lines.max()?,
        role: PieceRole::Imports,
        ..Region::default()
    })
}

/// Each has the comments and annotations above its symbol.
pub fn of_symbols(symbols: &[Symbol], adapter: Option<&Adapter>, text: &SourceText) -> Vec<Region> {
    let marks: Vec<_> = adapter.iter().flat_map(|it| it.spec.comments.iter().chain(&it.spec.annotations)).collect();
    let defining: FxHashSet<_> =
        symbols.iter().filter(|it| it.kind != SymbolKind::File).map(|it| it.position.line).collect();
    let is_preamble = |line: &u32| {
        !defining.contains(line) && marks.iter().any(|mark| text.line(*line).trim_start().starts_with(*mark))
    };
    let region = |symbol: &Symbol| {
        let above = (1..symbol.start.line).rev().take(MAX_PREAMBLE_LINES).take_while(is_preamble).last();
        Region {
            first_line: above.unwrap_or(symbol.start.line),
            last_line: symbol.last_line(),
            name: symbol.name.clone(),
            container: symbol.container().to_owned(),
            owner: symbol.id.key(),
            role: if is_test(symbol, adapter) { PieceRole::Test } else { PieceRole::Plain },
        }
    };
    symbols.iter().filter(|symbol| has_piece(symbol)).map(region).collect()
}

fn has_piece(symbol: &Symbol) -> bool {
    use SymbolKind::{Field, File, Property, Route, Setting, Variable, Variant};
    match symbol.kind {
        File => false,
        Field | Variable | Variant | Property | Route | Setting => {
            symbol.end.line + 1 >= symbol.start.line + MIN_DATA_LINES
        }
        _ => true,
    }
}

/// By its kind or its name alone, which is quick and finds nearly all tests within sources.
fn is_test(symbol: &Symbol, adapter: Option<&Adapter>) -> bool {
    let fits = |convention: &Convention| match convention {
        Convention {
            name: Some(name),
            signature: None,
            line: None,
            file: None,
            annotation: None,
            within: None,
            beside: None,
            text: None,
        } => name.is_match(&symbol.qualified),
        _ => false,
    };
    symbol.kind == SymbolKind::Test || adapter.is_some_and(|adapter| adapter.spec.entries.test.iter().any(fits))
}
