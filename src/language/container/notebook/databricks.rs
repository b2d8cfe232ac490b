//! A Databricks notebook in source form: Python, with comments that separate its cells and hide other languages.

use super::{Notebook, NotebookCell};
use crate::language::container::Code;

const HEADER: &str = "# Databricks notebook source";
const SEPARATOR: &str = "# COMMAND ----------";
const TITLE: &str = "# DBTITLE ";
const MAGIC: &str = "# MAGIC";

impl Notebook {
    pub fn databricks(text: &str) -> Self {
        let (mut cells, mut source, mut start, mut at) = (Vec::new(), Code::new(text), 0, 0);
        for line in text.split_inclusive('\n') {
            if line.trim_end() == SEPARATOR {
                cells.push(NotebookCell::new(cells.len() + 1, start, std::mem::replace(&mut source, Code::new(text))));
                start = at;
            } else if !line.starts_with(HEADER) && !line.starts_with(TITLE) {
                let code = line.strip_prefix(MAGIC).map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest));
                source.copy(at + line.len() - code.len()..at + line.len());
            }
            at += line.len();
        }
        cells.push(NotebookCell::new(cells.len() + 1, start, source));
        Self { cells, is_encoded: false, has_language_magics: true }
    }
}
