//! A definition and a use as answers describe them: by path and line, with no ids.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::page::{List, Page};
use super::wording::clip;
use crate::base::{Evidence, RelPathBuf, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::lookup::{cells, order};
use crate::query::snapshot::{CellNumber, Snapshot};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: RelPathBuf,
    pub line: u32,
    pub end_line: u32,
    #[serde(default, skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    pub signature: String,
    pub doc: String,
}

/// One use, with its line of source.
#[derive(Debug, Serialize)]
pub struct Site {
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    /// Counts characters, from 1. In a notebook, they are those of the decoded line.
    pub column: u32,
    /// The qualified name of the symbol around the site.
    pub within: String,
    pub source: String,
    pub role: Role,
    pub via: Via,
    pub evidence: Evidence,
    /// For a callback, where its target was handed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wired_at: Option<WiringLocation>,
}

#[derive(Debug, Serialize)]
pub struct WiringLocation {
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
}

impl Definition {
    pub fn new(snapshot: &Snapshot, symbol: &Symbol) -> Result<Self> {
        Ok(Self {
            name: symbol.name.clone(),
            qualified: symbol.qualified.clone(),
            kind: symbol.kind,
            file: symbol
                .id
                .file()
                .map(|id| snapshot.file(id))
                .transpose()?
                .map(|it| it.path.clone())
                .unwrap_or_default(),
            line: symbol.position.line,
            end_line: symbol.end.line,
            cell: cells::of_symbol(snapshot, symbol)?,
            signature: symbol.signature.clone(),
            doc: symbol.doc.clone(),
        })
    }

    pub fn of(snapshot: &Snapshot, id: SymbolId) -> Result<Self> {
        Self::new(snapshot, &*snapshot.symbol(id)?)
    }
}

impl Site {
    pub fn new(snapshot: &Snapshot, found: &Use) -> Result<Self> {
        let text = found.caller.file().map(|file| snapshot.text(file)).transpose()?;
        let line = text.as_ref().map_or("", |text| text.line(found.position.line));
        let cells = found.caller.file().map(|file| snapshot.notebook(file)).transpose()?.flatten();
        let decoded = cells.as_ref().filter(|cells| cells.is_encoded()).and_then(|cells| cells.line_at(found.position));
        let (line, column) = decoded.unwrap_or((line, found.position.column as usize));
        let column = line.floor_char_boundary(column);
        Ok(Self {
            file: snapshot.file_of(found.caller)?.path.clone(),
            line: found.position.line,
            cell: cells::at(snapshot, found.caller, found.position)?,
            column: line[..column].chars().count() as u32 + 1,
            within: snapshot.symbol(found.caller)?.qualified.clone(),
            source: clip(line, column),
            role: found.role,
            via: found.via,
            evidence: found.evidence,
            wired_at: found.wiring.map(|wiring| wiring_location(snapshot, wiring, found.target)).transpose()?,
        })
    }

    /// One page of the uses, in reading order.
    pub fn list(snapshot: &Snapshot, mut uses: Vec<Use>, page: Page) -> Result<List<Self>> {
        order::sort_uses(snapshot, &mut uses)?;
        page.of(&uses, |found| Self::new(snapshot, found))
    }
}

/// Where the symbol `wiring` passes `target` on as a value, or else where it starts.
fn wiring_location(snapshot: &Snapshot, wiring: SymbolId, target: SymbolId) -> Result<WiringLocation> {
    let mention =
        snapshot.store.uses_by(wiring)?.into_iter().find(|site| site.target == target && site.role == Role::Reference);
    let position = match mention {
        Some(mention) => mention.position,
        None => snapshot.symbol(wiring)?.start,
    };
    Ok(WiringLocation {
        file: snapshot.file_of(wiring)?.path.clone(),
        line: position.line,
        cell: cells::at(snapshot, wiring, position)?,
    })
}
