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
use crate::store::{FileRecord, Store};

/// The hash of each definition's name, by a digest of its id and signature.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Definitions(BTreeMap<u64, u64>);

impl Definitions {
    /// Those in an adapter's files now.
    pub fn current(store: &Store, adapter: &Adapter) -> Result<Self> {
        let mut definitions = Self::default();
        let digest = |symbol: &Symbol| combine(symbol.id.0 as u64, hash(&symbol.signature));
        for file in files_of(store, adapter)? {
            definitions
                .0
                .extend(store.all_symbols_in(file.id)?.iter().map(|symbol| (digest(symbol), hash(&symbol.name))));
        }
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
    let Some(seen) = store.report::<Definitions>(&subject(adapter))? else {
        return Ok(files_of(store, adapter)?.map(|file| file.path).collect());
    };
    let (removed, mut outdated) = (seen.names_removed_in(&Definitions::current(store, adapter)?), Vec::new());
    if !removed.is_empty() {
        for file in files_of(store, adapter)? {
            let declares_one =
                store.all_symbols_in(file.id)?.iter().any(|symbol| removed.contains(&hash(&symbol.name)));
            outdated.extend(declares_one.then_some(file.path));
        }
    }
    Ok(outdated)
}

fn files_of(store: &Store, adapter: &Adapter) -> Result<impl Iterator<Item = FileRecord>> {
    Ok(store.files()?.into_iter().filter(|file| file.adapter == adapter.name))
}

fn subject(adapter: &Adapter) -> String {
    format!(".definitions.{}", adapter.name)
}
