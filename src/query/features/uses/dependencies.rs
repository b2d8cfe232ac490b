//! What a file imports, and what imports it.

use anyhow::Result;
use serde::Serialize;

use crate::base::{FileId, Import, Position, RelPathBuf};
use crate::query::answer::{Answer, List, Page};
use crate::query::find;
use crate::query::lookup::{cells, narrowing};
use crate::query::snapshot::{CellNumber, Snapshot};

#[derive(Debug, Serialize)]
pub struct Dependencies {
    pub file: RelPathBuf,
    pub imports: List<Dependency>,
    /// Modules that are libraries, or that were not found.
    pub outside: List<String>,
    pub imported_by: List<Dependency>,
}

#[derive(Debug, Serialize)]
pub struct Dependency {
    /// The other file.
    pub file: RelPathBuf,
    /// The line of the import, in the file that imports.
    pub line: u32,
    #[serde(skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
}

pub fn dependencies(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<Dependencies>> {
    Answer::for_each(snapshot, query, &find::source_files(snapshot, query)?, page, |&file, page| {
        of_file(snapshot, file, page)
    })
}

fn of_file(snapshot: &Snapshot, file: FileId, page: Page) -> Result<Dependencies> {
    let list = |others: Vec<(FileId, u32, CellNumber)>| {
        let mut named = others
            .into_iter()
            .map(|(id, line, cell)| Ok((snapshot.file(id)?, line, cell)))
            .collect::<Result<Vec<_>>>()?;
        named = narrowing::keep(named, |(file, line, _)| {
            snapshot.filter().admits(&file.path, Position { line: *line, column: 0 }, true, || Ok(file.is_test))
        })?;
        named.sort();
        page.of(&named, |(file, line, cell)| Ok(Dependency { file: file.path.clone(), line: *line, cell: *cell }))
    };
    let imports = snapshot.store.imports_of(file)?;
    let outside: Vec<_> = imports.iter().filter(|import| import.target.is_none()).collect();
    let importers = snapshot.store.importers_of(file)?;
    let placed = |other, importer, import: &Import| {
        anyhow::Ok((other, import.line, cells::of_import(snapshot, importer, import)?))
    };
    let imported = imports.iter().filter_map(|import| Some(placed(import.target?, file, import)));
    let importing = importers.iter().map(|(importer, import)| placed(*importer, *importer, import));
    Ok(Dependencies {
        file: snapshot.file(file)?.path.clone(),
        imports: list(imported.collect::<Result<_>>()?)?,
        outside: page.of(&outside, |import| Ok(import.specifier.clone()))?,
        imported_by: list(importing.collect::<Result<_>>()?)?,
    })
}
