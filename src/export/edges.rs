//! The `edges` format: each call site with each of its targets.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::{Evidence, RelPathBuf, SymbolId, Via};
use crate::query::lookup::{cells, graph};
use crate::query::{CellNumber, Snapshot};

/// One line of the `edges` format.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CallRecord {
    pub from: CallSite,
    pub to: Callee,
    pub via: Via,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CallSite {
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(default, skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Callee {
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(default, skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    pub name: String,
}

/// Every call edge, with dispatch expanded, in an order that depends only on the sources.
pub fn edges(snapshot: &Snapshot) -> Result<Vec<CallRecord>> {
    let mut edges = Vec::new();
    for file in snapshot.parsed_files()? {
        for call in graph::calls_by(snapshot, SymbolId::of_file(file.id))? {
            let (target, target_file) = (snapshot.symbol(call.target)?, snapshot.file_of(call.target)?);
            edges.push(CallRecord {
                from: CallSite {
                    file: file.path.clone(),
                    line: call.position.line,
                    cell: cells::at(snapshot, call.caller, call.position)?,
                },
                to: Callee {
                    file: target_file.path.clone(),
                    line: target.position.line,
                    cell: cells::of_symbol(snapshot, &target)?,
                    name: target.name.clone(),
                },
                via: call.via,
                evidence: call.evidence,
            });
        }
    }
    edges.sort_unstable();
    edges.dedup_by(|later, earlier| (&later.from, &later.to, later.via) == (&earlier.from, &earlier.to, earlier.via));
    Ok(edges)
}
