//! The symbols of one name or of several, in the project or in its libraries.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::symbols;
use crate::base::Symbol;
use crate::query::find::library::library_symbols;
use crate::query::snapshot::Snapshot;

/// A longer list is pasted text.
const MAX_NAMES: usize = 16;

pub struct Listed {
    pub symbols: Vec<Symbol>,
    /// Of several names, those that nothing has. Empty if nothing was found at all.
    pub unknown: Vec<String>,
}

/// `query` is one name, or several with commas between. A name means a library's symbol only if the project has none.
pub fn listed(snapshot: &Snapshot, query: &str) -> Result<Listed> {
    let named = |name| {
        let own = symbols(snapshot, name)?;
        if own.is_empty() { library_symbols(snapshot, name) } else { Ok(own) }
    };
    let (mut listed, names) = (Listed { symbols: named(query)?, unknown: Vec::new() }, items_of(query));
    if listed.symbols.is_empty() && (2..=MAX_NAMES).contains(&names.len()) {
        let mut seen = FxHashSet::default();
        for name in names {
            let found = named(name)?;
            listed.unknown.extend(found.is_empty().then(|| name.to_owned()));
            listed.symbols.extend(found.into_iter().filter(|symbol| seen.insert(symbol.id)));
        }
        listed.unknown.retain(|_| !listed.symbols.is_empty());
    }
    Ok(listed)
}

/// Splits at commas. One in brackets belongs to its item, as in `*.{ts,tsx}` and `add(int, int)`.
pub fn items_of(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from("({[".contains(letter)) - i32::from(")}]".contains(letter));
        letter == ',' && depth <= 0
    };
    list.split(is_separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}
