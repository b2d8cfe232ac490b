//! The definitions that a server has seen, for a server that goes on reporting one after it has been removed.
//!
//! Such a server keeps a body's place with its prototype, in memory and on disk. So it is restarted when a definition
//! goes, and is told which files' prototypes may still point to it.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::{RelPathBuf, Symbol, combine, hash};
use crate::language::Adapter;
use crate::store::Store;

/// The hash of each definition's name, by a digest of its id and signature.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Definitions(BTreeMap<u64, u64>);

impl Definitions {
    /// Those in an adapter's files now.
    pub fn current(store: &Store, adapter: &Adapter) -> Result<Self> {
        let mut definitions = Self::default();
        for_each_file(store, adapter, |_, symbols| {
            let digest = |symbol: &Symbol| combine(symbol.id.0 as u64, hash(&symbol.signature));
            definitions.0.extend(symbols.iter().map(|symbol| (digest(symbol), hash(&symbol.name))));
        })?;
        Ok(definitions)
    }

    /// Keeps them for the server's next start, which may be in another process.
    pub fn save(&self, store: &Store, adapter: &Adapter) -> Result<()> {
        store.put_report(&subject(adapter), self)
    }

    /// The hashes of the names of those that `later` lacks.
    pub fn names_removed_in(&self, later: &Self) -> FxHashSet<u64> {
        self.0.iter().filter(|(digest, _)| !later.0.contains_key(digest)).map(|(_, &name)| name).collect()
    }
}

/// The files that declare the name of a definition which has gone since the server last ran. If that is not known, all.
pub fn outdated_files(store: &Store, adapter: &Adapter) -> Result<Vec<RelPathBuf>> {
    let (seen, current) = (store.report::<Definitions>(&subject(adapter))?, Definitions::current(store, adapter)?);
    let (removed, mut files) = (seen.map(|seen| seen.names_removed_in(&current)), Vec::new());
    for_each_file(store, adapter, |path, symbols| {
        let declares_one = |names: &FxHashSet<u64>| symbols.iter().any(|symbol| names.contains(&hash(&symbol.name)));
        files.extend(removed.as_ref().is_none_or(declares_one).then_some(path));
    })?;
    Ok(files)
}

fn for_each_file(store: &Store, adapter: &Adapter, mut visit: impl FnMut(RelPathBuf, &[Symbol])) -> Result<()> {
    for file in store.files()?.into_iter().filter(|file| file.adapter == adapter.name) {
        visit(file.path, &store.symbols_in(file.id)?);
    }
    Ok(())
}

fn subject(adapter: &Adapter) -> String {
    format!(".definitions.{}", adapter.name)
}
