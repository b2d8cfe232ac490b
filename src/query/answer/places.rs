//! A definition and a use as answers describe them: by path and line, with no ids.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::listing::Listing;
use super::page::Page;
use super::wording::clip;
use crate::base::{Evidence, FileId, Position, RelPathBuf, Role, SourceText, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::lookup::{cells, order};
use crate::query::snapshot::{CellNumber, Snapshot};
use crate::store::DamageError;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    pub qualified: String,
    pub kind: SymbolKind,
    /// Empty for a library's symbol, whose lines are 0.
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
    /// Given by `refs`, for a use of a value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    /// For a callback, where its target was handed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wired_at: Option<WiringLocation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Read,
    Write,
}

/// The line at a place, as an answer shows it.
pub(super) struct Quote {
    pub cell: CellNumber,
    /// Counts characters, from 1.
    pub column: u32,
    pub source: String,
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

impl Quote {
    /// Of a Jupyter notebook only code is shown, and decoded. `file` is `None` outside the graph.
    pub fn at(snapshot: &Snapshot, file: Option<FileId>, text: &SourceText, position: Position) -> Result<Self> {
        let cells = file.map(|file| snapshot.notebook(file)).transpose()?.flatten();
        let (line, column) = match cells.as_ref().filter(|cells| cells.is_encoded()) {
            Some(cells) => cells.line_at(position).unwrap_or_default(),
            None => (text.line(position.line), position.column as usize),
        };
        let column = line.floor_char_boundary(column);
        Ok(Self {
            cell: cells.as_ref().map(|cells| cells.at(position)).unwrap_or_default(),
            column: line[..column].chars().count() as u32 + 1,
            source: clip(line, column),
        })
    }
}

impl Site {
    pub fn new(snapshot: &Snapshot, found: &Use) -> Result<Self> {
        let file = found.caller.file().ok_or(DamageError)?;
        let Quote { cell, column, source } = Quote::at(snapshot, Some(file), &*snapshot.text(file)?, found.position)?;
        Ok(Self {
            file: snapshot.file_of(found.caller)?.path.clone(),
            line: found.position.line,
            cell,
            column,
            within: snapshot.symbol(found.caller)?.qualified.clone(),
            source,
            role: found.role,
            via: found.via,
            evidence: found.evidence,
            access: None,
            wired_at: found.wiring.map(|wiring| wiring_location(snapshot, wiring, found.target)).transpose()?,
        })
    }

    /// One page of the uses, in reading order.
    pub fn list(snapshot: &Snapshot, mut uses: Vec<Use>, page: Page) -> Result<Listing<Self>> {
        order::sort_uses(snapshot, &mut uses)?;
        Listing::new(snapshot, &uses, page, |found| found, |found| Self::new(snapshot, found))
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
