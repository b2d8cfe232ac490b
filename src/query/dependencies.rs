//! What a file imports, and what imports it.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::Serialize;

use super::answer::{List, counted};
use super::{Answer, Page, Snapshot};
use crate::model::FileId;

#[derive(Debug, Serialize)]
pub struct Dependencies {
    pub file: String,
    pub imports: List<Dependency>,
    /// Modules that are libraries, or that were not found.
    pub outside: List<String>,
    pub imported_by: List<Dependency>,
}

#[derive(Debug, Serialize)]
pub struct Dependency {
    /// The other file.
    pub file: String,
    /// The line of the import, in the file that imports.
    pub line: u32,
}

pub fn dependencies(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<Dependencies>> {
    snapshot.answer_each(query, &snapshot.find_files(query)?, page, |&file, page| of_file(snapshot, file, page))
}

fn of_file(snapshot: &Snapshot, file: FileId, page: Page) -> Result<Dependencies> {
    let list = |others: Vec<(FileId, u32)>| {
        let mut named =
            others.into_iter().map(|(id, line)| Ok((snapshot.file(id)?, line))).collect::<Result<Vec<_>>>()?;
        named.sort();
        page.of(&named, |(file, line)| Ok(Dependency { file: file.path.clone(), line: *line }))
    };
    let imports = snapshot.store.imports_of(file)?;
    let outside: Vec<_> = imports.iter().filter(|import| import.target.is_none()).collect();
    let importers = snapshot.store.importers_of(file)?;
    Ok(Dependencies {
        file: snapshot.file(file)?.path.clone(),
        imports: list(imports.iter().filter_map(|import| Some((import.target?, import.line))).collect())?,
        outside: page.of(&outside, |import| Ok(import.specifier.clone()))?,
        imported_by: list(importers.into_iter().map(|(importer, import)| (importer, import.line)).collect())?,
    })
}

impl Display for Dependencies {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}\nImports {} of the project", self.file, counted(self.imports.total, "file"))?;
        self.imports.items.iter().try_for_each(|import| writeln!(out, "  {} (line {})", import.file, import.line))?;
        self.imports.write_rest(out)?;
        if self.outside.total > 0 {
            writeln!(out, "From outside the index: {}", self.outside.items.join(", "))?;
            self.outside.write_rest(out)?;
        }
        writeln!(out, "Imported by {}", counted(self.imported_by.total, "file"))?;
        self.imported_by.items.iter().try_for_each(|import| writeln!(out, "  {}:{}", import.file, import.line))?;
        self.imported_by.write_rest(out)
    }
}
