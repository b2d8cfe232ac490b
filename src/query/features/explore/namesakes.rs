//! Chooses among the symbols that have a name, by how each belongs with the question's other names.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::question::Name;
use crate::base::{FileId, Symbol, SymbolId, words};
use crate::query::find;
use crate::query::lookup::graph;
use crate::query::snapshot::{FileInfo, Snapshot};

/// The edges of a name with more symbols are not read. They would say little, and take long.
const MAX_SYMBOLS_WITH_EDGES: usize = 8;
/// Neither are the users of a symbol that has more, since nearly anything is among them.
const MAX_USERS: u32 = 300;

// What a tie between two symbols is worth.
const MEMBER: f64 = 5.0;
const EDGE: f64 = 4.0;
const SAME_FILE: f64 = 3.0;
const EDGE_TO_FILE: f64 = 2.0;
/// Times the share of their folders that they have in common.
const NEARBY: f64 = 1.0;
/// For each word of the question that is in a symbol's path or container.
const WORD: f64 = 1.5;
/// A test's symbol is meant only if it is tied much better than any in source.
const SECONDARY: f64 = -4.5;
/// A symbol that scores this much less than the best of its name is not meant.
const MAX_RIVAL_GAP: f64 = 1.0;

/// The symbols of one name.
pub struct Choice {
    /// The likeliest, and then those that are about as likely.
    pub meant: Vec<Symbol>,
    pub others: Vec<Symbol>,
}

/// What the symbols of one name are tied to.
#[derive(Default)]
struct Ties {
    ids: FxHashSet<SymbolId>,
    qualified: FxHashSet<String>,
    containers: FxHashSet<String>,
    files: Vec<Rc<FileInfo>>,
    file_ids: FxHashSet<Option<FileId>>,
    /// What they use, or are used by.
    neighbours: FxHashSet<SymbolId>,
    neighbour_files: FxHashSet<Option<FileId>>,
    /// A tie to one of many namesakes may be chance.
    weight: f64,
}

/// A doubtful name whose symbols belong with no other is left out.
pub fn choose(snapshot: &Snapshot, names: Vec<Name>, prose: &[String]) -> Result<Vec<Choice>> {
    let ties_of =
        |name: &Name| if names.len() > 1 && !name.is_doubtful { Ties::of(snapshot, name) } else { Ok(Ties::default()) };
    let ties = names.iter().map(ties_of).collect::<Result<Vec<_>>>()?;
    let mut choices = Vec::new();
    for (at, Name { symbols, is_doubtful, .. }) in names.into_iter().enumerate() {
        let mut scored = Vec::new();
        for symbol in symbols {
            let file = snapshot.file_of(symbol.id)?;
            let others = ties.iter().enumerate().filter(|&(other, _)| other != at);
            let strengths: Vec<_> = others.map(|(_, ties)| ties.to(&symbol, &file)).collect();
            if is_doubtful && (symbol.kind.is_data() || file.is_test || strengths.iter().all(|&tie| tie < SAME_FILE)) {
                continue;
            }
            let place = words(file.path.as_str()).chain(words(symbol.container())).map(str::to_lowercase);
            let place: FxHashSet<_> = place.collect();
            let score = strengths.iter().sum::<f64>()
                + WORD * prose.iter().filter(|word| place.contains(*word)).count() as f64
                + if file.is_secondary() { SECONDARY } else { 0.0 }
                + find::prominence(snapshot, &symbol)?;
            scored.push((score, symbol));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some(&(best, _)) = scored.first() else { continue };
        let rivals = scored.partition_point(|(score, _)| best - score < MAX_RIVAL_GAP);
        let mut meant: Vec<_> = scored.into_iter().map(|(_, symbol)| symbol).collect();
        let others = meant.split_off(rivals);
        choices.push(Choice { meant, others: if is_doubtful { Vec::new() } else { others } });
    }
    Ok(choices)
}

impl Ties {
    fn of(snapshot: &Snapshot, Name { symbols, .. }: &Name) -> Result<Self> {
        let mut ties = Self::default();
        let mut sources = Vec::new();
        for symbol in symbols {
            sources.extend((!snapshot.file_of(symbol.id)?.is_secondary()).then_some(symbol));
        }
        let symbols = if sources.is_empty() { symbols.iter().collect() } else { sources };
        ties.weight = 1.0 / (symbols.len() as f64).powf(0.25);
        for symbol in &symbols {
            ties.ids.insert(symbol.id);
            ties.qualified.insert(format!("{}.", symbol.qualified));
            ties.containers.insert(symbol.container().to_owned());
            ties.file_ids.insert(symbol.id.file());
            if symbols.len() <= MAX_SYMBOLS_WITH_EDGES {
                ties.files.push(snapshot.file_of(symbol.id)?);
                ties.add_edges(snapshot, symbol)?;
            }
        }
        ties.neighbour_files = ties.neighbours.iter().map(|id| id.file()).collect();
        Ok(ties)
    }

    fn add_edges(&mut self, snapshot: &Snapshot, symbol: &Symbol) -> Result<()> {
        for site in graph::sites_of(snapshot, symbol.id)? {
            self.neighbours.extend(graph::targets_of(snapshot, site)?.iter().map(|edge| edge.target));
        }
        if snapshot.store.user_count(symbol.id, MAX_USERS)? < MAX_USERS {
            self.neighbours.extend(graph::uses_of(snapshot, symbol.id)?.iter().map(|site| site.caller));
        }
        Ok(())
    }

    /// The strongest tie between a symbol and any of these.
    fn to(&self, symbol: &Symbol, file: &FileInfo) -> f64 {
        let is_in_file = self.file_ids.contains(&symbol.id.file());
        let is_member = self.qualified.contains(symbol.container())
            || is_in_file && self.containers.contains(&format!("{}.", symbol.qualified));
        let nearness = |other: &Rc<FileInfo>| {
            let depth = file.path.parent().components().count().max(other.path.parent().components().count());
            file.path.parent().shared_components(other.path.parent()) as f64 / depth.max(1) as f64
        };
        let strongest = if self.ids.contains(&symbol.id) {
            0.0
        } else if is_member {
            MEMBER
        } else if self.neighbours.contains(&symbol.id) {
            EDGE
        } else if is_in_file {
            SAME_FILE
        } else if self.neighbour_files.contains(&symbol.id.file()) {
            EDGE_TO_FILE
        } else {
            NEARBY * self.files.iter().map(nearness).fold(0.0, f64::max)
        };
        strongest * self.weight
    }
}
