//! The lines that one target gives.

use anyhow::Result;
use serde::Serialize;

use crate::base::{FileId, RelPathBuf};
use crate::query::answer::Definition;
use crate::query::lookup::source::Lines;
use crate::query::snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Source,
    /// The code of a Jupyter notebook, decoded.
    Cells,
    Outline,
    SettingNames,
}

#[derive(Debug, Serialize)]
pub struct Reading {
    pub file: RelPathBuf,
    pub symbol: Option<Definition>,
    pub form: Form,
    /// The files that import this one. `None` for a file that is not in the graph, and for a range.
    pub dependents: Option<Vec<RelPathBuf>>,
    /// How many lines there are in all, and which of them is the first in `lines`.
    pub total: usize,
    pub offset: usize,
    /// The offset that gives the next page of a notebook's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
    pub lines: Lines,
    /// For a range, the line at which it was asked to end.
    #[serde(skip)]
    pub range_end: Option<u32>,
    /// The text form names the dependents.
    #[serde(skip)]
    pub names_dependents: bool,
}

pub fn dependents_of(snapshot: &Snapshot, file: FileId) -> Result<Vec<RelPathBuf>> {
    let importers = snapshot.store.importers_of(file)?.into_iter();
    let mut files = importers.map(|(importer, _)| snapshot.file(importer)).collect::<Result<Vec<_>>>()?;
    files.sort();
    files.dedup();
    Ok(files.iter().map(|file| file.path.clone()).collect())
}
