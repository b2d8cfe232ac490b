//! The `.ipynb` format, versions 3 and 4.

use std::ops::Range;

use super::json::{Json, JsonError, decode};
use super::{Notebook, NotebookCell};
use crate::language::container::Code;

const DATABRICKS: &str = "application/vnd.databricks.v1+notebook";
/// The language's name comes from the file and goes into a note, so it is cut to the length of a real one.
const MAX_NAME_BYTES: usize = 40;

#[derive(Default)]
struct JupyterReader<'t> {
    text: &'t str,
    /// `None` if the file has no list of cells.
    cells: Option<Vec<NotebookCell>>,
    /// The language that the notebook's metadata names.
    languages: Vec<&'t str>,
    kernel: &'t str,
    is_from_databricks: bool,
}

impl Notebook {
    pub fn jupyter(text: &str) -> Result<Self, String> {
        let mut reader = JupyterReader { text, ..JupyterReader::default() };
        if let Err(JsonError(at)) = reader.notebook(&mut Json::new(text)) {
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            return Err(format!("not a notebook, as its JSON is broken on line {line}"));
        }
        let JupyterReader { cells, mut languages, kernel, is_from_databricks, .. } = reader;
        languages.retain(|language| !language.is_empty());
        // A kernel can have any name, so only those of other languages' usual kernels count.
        languages.extend(Some(kernel).filter(|kernel| *kernel == "ir" || kernel.starts_with("julia")));
        if let Some(other) = languages.first().filter(|_| !languages.iter().any(|it| it.to_lowercase().contains("py")))
        {
            let other = &other[..other.floor_char_boundary(MAX_NAME_BYTES)];
            return Err(format!("a notebook in {other}; only those in Python are indexed"));
        }
        let cells = cells.ok_or("not a notebook, as it has no list of cells")?;
        Ok(Self { cells, is_encoded: true, has_language_magics: is_from_databricks })
    }
}

impl<'t> JupyterReader<'t> {
    fn notebook(&mut self, json: &mut Json<'t>) -> Result<(), JsonError> {
        json.entries(|json, key| match key {
            "cells" => self.cells(json),
            "worksheets" => {
                json.items(|json| json.entries(|json, key| if key == "cells" { self.cells(json) } else { json.skip() }))
            }
            "metadata" => self.metadata(json),
            _ => json.skip(),
        })?;
        json.peek().map_or(Ok(()), |_| Err(JsonError(json.at)))
    }

    fn metadata(&mut self, json: &mut Json<'t>) -> Result<(), JsonError> {
        json.entries(|json, table| {
            self.is_from_databricks |= table == DATABRICKS;
            if table == "language" {
                return json.word().map(|language| self.languages.push(language));
            }
            json.entries(|json, key| match (table, key) {
                ("kernelspec" | DATABRICKS, "language") | ("language_info", "name") => {
                    json.word().map(|language| self.languages.push(language))
                }
                ("kernelspec", "name") => json.word().map(|kernel| self.kernel = kernel),
                _ => json.skip(),
            })
        })
    }

    fn cells(&mut self, json: &mut Json<'t>) -> Result<(), JsonError> {
        let (text, cells) = (self.text, self.cells.get_or_insert_default());
        json.items(|json| {
            let (start, mut kind, mut strings, mut is_version_3) = (json.at, "", Vec::new(), false);
            json.entries(|json, key| match key {
                "cell_type" => json.word().map(|word| kind = word),
                "source" | "input" => json.strings().map(|found| (strings, is_version_3) = (found, key == "input")),
                _ => json.skip(),
            })?;
            let mut source = Code::new(text);
            // Version 3 could leave the line ends out of a list of lines, and nbformat checks only the first line.
            let has_end = |first: &Range<usize>| ["\\n", "\\r"].iter().any(|end| text[first.clone()].ends_with(end));
            let lacks_line_ends = is_version_3 && strings.first().is_some_and(|first| !has_end(first));
            for string in strings.into_iter().filter(|_| kind == "code") {
                if lacks_line_ends && !source.text.is_empty() {
                    source.write("\n");
                }
                decode(string, &mut source);
            }
            cells.push(NotebookCell::new(cells.len() + 1, start, source));
            Ok(())
        })
    }
}
