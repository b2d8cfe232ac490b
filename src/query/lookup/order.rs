//! The orders in which answers list things. They go by path and position, never by file id, which depends on past
//! edits.

use anyhow::Result;

use crate::base::{Symbol, Use};
use crate::query::snapshot::Snapshot;

/// Each symbol once, the likeliest to be meant first: sources before tests, and types and functions before variables.
pub fn by_likelihood(snapshot: &Snapshot, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let mut keyed = Vec::new();
    for symbol in symbols {
        let file = snapshot.file_of(symbol.id)?;
        keyed.push(((file.is_secondary(), symbol.kind.is_data(), file, symbol.position), symbol));
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    keyed.dedup_by_key(|(_, symbol)| symbol.id);
    Ok(keyed.into_iter().map(|(_, symbol)| symbol).collect())
}

/// By file, and then by position.
pub fn sort_uses(snapshot: &Snapshot, uses: &mut [Use]) -> Result<()> {
    let mut keyed =
        uses.iter().map(|found| Ok((snapshot.file_of(found.caller)?, *found))).collect::<Result<Vec<_>>>()?;
    keyed.sort_by(|(a, x), (b, y)| {
        let by_file = if std::rc::Rc::ptr_eq(a, b) { std::cmp::Ordering::Equal } else { a.cmp(b) };
        by_file.then_with(|| (x.position, x.via, x.target.key()).cmp(&(y.position, y.via, y.target.key())))
    });
    uses.iter_mut().zip(keyed).for_each(|(slot, (_, found))| *slot = found);
    Ok(())
}
