//! The text of a file or a symbol, as an agent's own read tool gives it.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::Serialize;

use super::answer::{BYTES_PER_TOKEN, Definition, counted, excerpt};
use super::snapshot::excerpt::{Line, Lines};
use super::{Answer, Cell, Page, Snapshot};
use crate::base::path::name_of;
use crate::base::{FileId, SourceText, Symbol, SymbolId, SymbolKind};

use crate::workspace::{Disclosure, FileFilter, Keys};

const DEFAULT_LINES: usize = 2000;
const FILE_BYTES: usize = 20_000 * BYTES_PER_TOKEN;
const DEPENDENTS_NAMED: usize = 5;

/// Which lines to give.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// From 1, and counted from the start of the file, symbol or outline.
    pub offset: Option<usize>,
    pub limit: Option<usize>,
    pub symbols_only: bool,
}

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
    pub file: String,
    pub symbol: Option<Definition>,
    pub form: Form,
    /// The files that import this one. `None` for a file that is not in the graph.
    pub dependents: Option<Vec<String>>,
    /// How many lines there are in all, and which of them is the first in `lines`.
    pub total: usize,
    pub offset: usize,
    /// The offset that gives the next page of a notebook's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
    pub lines: Lines,
}

impl Window {
    /// An offset into a notebook is a line of its file, as in every other answer, unless lines of code share one.
    /// Also returns the offset of the next page.
    fn select_code(self, all: Vec<Line>) -> (usize, Lines, Option<usize>) {
        let are_apart = all.is_sorted_by(|earlier, later| earlier.number < later.number);
        let numbered = all.iter().zip(1..).map(|(line, rank)| if are_apart { line.number as usize } else { rank });
        let offsets: Vec<_> = numbered.collect();
        let skipped = offsets.partition_point(|&offset| offset < self.offset.unwrap_or(1));
        let (rank, lines) = Self { offset: Some(skipped + 1), ..self }.select(all.into_iter(), FILE_BYTES);
        let next = offsets.get(skipped + lines.0.len()).copied();
        (rank, lines, next)
    }

    /// Without a limit, as many lines as fit in `budget`, and at least one.
    fn select(self, all: impl Iterator<Item = Line>, budget: usize) -> (usize, Lines) {
        let offset = self.offset.unwrap_or(1).max(1);
        let mut spent = 0;
        let fits = |line: &Line| {
            let is_first = spent == 0;
            spent += line.bytes();
            self.limit.is_some() || is_first || spent <= budget
        };
        (offset, Lines(all.skip(offset - 1).take(self.limit.unwrap_or(DEFAULT_LINES)).take_while(fits).collect()))
    }
}

/// Reads a file if one has this path, and otherwise a symbol.
pub fn read(snapshot: &Snapshot, query: &str, window: Window) -> Result<Answer<Reading>> {
    let is_on_disk = snapshot.workspace.root.join(query).symlink_metadata().is_ok_and(|entry| !entry.is_dir());
    if is_on_disk || !snapshot.find_files(query)?.is_empty() || !snapshot.settings_files(query)?.is_empty() {
        return read_file(snapshot, query, window);
    }
    read_symbol(snapshot, query, window)
}

pub fn read_file(snapshot: &Snapshot, query: &str, window: Window) -> Result<Answer<Reading>> {
    let indexed = [snapshot.find_files(query)?, snapshot.settings_files(query)?].concat();
    let is_on_disk = snapshot.workspace.root.join(query).symlink_metadata().is_ok();
    let spelled = match indexed[..] {
        [only] if !is_on_disk => snapshot.file(only)?.path.clone(),
        [_, _, ..] => {
            let files = indexed.iter().take(Page::DEFAULT_LIMIT).map(|&file| snapshot.file_definition(file));
            let reason = format!("{} end in `{query}`; give more of the path.", counted(indexed.len(), "file"));
            return Ok(Answer { near: files.collect::<Result<_>>()?, ..Answer::declined(query, reason) });
        }
        _ => query.to_owned(),
    };
    let (file, disclosure) = match snapshot.workspace.disclose(&spelled, snapshot.adapters)? {
        Ok(disclosed) => disclosed,
        Err(refusal) => {
            let near = if is_on_disk { Vec::new() } else { snapshot.answer::<Reading>(query, 0, Vec::new())?.near };
            return Ok(Answer { near, ..Answer::declined(query, format!("`{}` {refusal}.", excerpt(query, 0))) });
        }
    };
    let id = snapshot.parsed_file(&file)?;
    let mut notes = Vec::new();
    let mut names = |Keys { all, unread_from }: Keys| {
        notes.extend(
            unread_from
                .map(|line| format!("The file cannot be understood from line {line}, so no later names are given.")),
        );
        all.into_iter()
            .map(|key| Line { number: key.position.line, cell: Cell::default(), text: key.qualified })
            .collect::<Vec<_>>()
    };
    let (form, all) = match (disclosure, id) {
        (Disclosure::Names(keys), _) => (Form::SettingNames, names(keys)),
        (Disclosure::Text(_), Some(id)) if window.symbols_only => {
            (Form::Outline, snapshot.outline_of(&*snapshot.symbol(SymbolId::of_file(id))?)?.0)
        }
        (Disclosure::Text(text), None) if window.symbols_only => {
            let Some(format) = snapshot.adapters.settings_format(&file) else {
                let reason = format!("`{file}` is not in the graph, so it has no outline; read its text.");
                return Ok(Answer::declined(query, reason));
            };
            (Form::Outline, names(format.keys_in(&text)))
        }
        (Disclosure::Text(_), Some(id)) if let Some(cells) = snapshot.cells_of(id)? => {
            let form = if cells.is_encoded() { Form::Cells } else { Form::Source };
            (form, snapshot.source_of(&*snapshot.symbol(SymbolId::of_file(id))?)?.0)
        }
        (Disclosure::Text(text), _) => (Form::Source, numbered(&text)),
    };
    let total = all.len();
    let (offset, lines, next_offset) = if form == Form::Cells {
        window.select_code(all)
    } else {
        let (offset, lines) = window.select(all.into_iter(), FILE_BYTES);
        (offset, lines, None)
    };
    let dependents = id.filter(|_| snapshot.pending.is_none()).map(|id| snapshot.dependents_of(id)).transpose()?;
    let reading = Reading { file, symbol: None, form, dependents, total, offset, next_offset, lines };
    notes.extend(snapshot.pending.clone().filter(|_| form == Form::Outline));
    Ok(Answer { notes, ..Answer::new(query, 1, vec![reading]) })
}

pub fn read_symbol(snapshot: &Snapshot, query: &str, window: Window) -> Result<Answer<Reading>> {
    let read_one = |symbol: &Symbol, _| {
        let is_outline = window.symbols_only && symbol.kind.is_container();
        let all = if is_outline { snapshot.outline_of(symbol)? } else { snapshot.source_of(symbol)? }.0;
        let total = all.len();
        let (offset, lines) = window.select(all.into_iter(), Page::ANSWER_BYTES * 9 / 10);
        Ok(Reading {
            file: snapshot.file_of(symbol.id)?.path.clone(),
            symbol: Some(snapshot.definition(symbol)?),
            form: match symbol.kind {
                SymbolKind::Setting => Form::SettingNames,
                _ if is_outline => Form::Outline,
                _ => Form::Source,
            },
            dependents: symbol
                .id
                .file()
                .filter(|_| symbol.kind != SymbolKind::Setting)
                .map(|file| snapshot.dependents_of(file))
                .transpose()?,
            total,
            offset,
            next_offset: None,
            lines,
        })
    };
    let mut symbols = snapshot.find(query)?;
    if symbols.is_empty() {
        symbols = snapshot.find_settings(query)?;
    }
    let mut answer = snapshot.answer_each(query, &symbols, Page::new(window.limit, None), read_one)?;
    // What the graph does not know has no bearing on a text that was found.
    if answer.is_found() && snapshot.pending.is_none() {
        let caveats = snapshot.caveats()?;
        answer.notes.retain(|note| !caveats.contains(note));
    }
    Ok(answer)
}

fn numbered(text: &SourceText) -> Vec<Line> {
    Lines::of(text, 1..=text.line_count()).0
}

impl Snapshot<'_> {
    /// A settings file has no symbol of its own.
    fn file_definition(&self, id: FileId) -> Result<Definition> {
        let file = self.file(id)?.path.clone();
        if self.adapters.for_settings(&file).is_none() {
            return self.definition_of(SymbolId::of_file(id));
        }
        let (name, qualified, (signature, doc)) = (name_of(&file).to_owned(), file.clone(), Default::default());
        Ok(Definition {
            name,
            qualified,
            kind: SymbolKind::File,
            file,
            line: 1,
            end_line: 1,
            cell: Cell::default(),
            signature,
            doc,
        })
    }

    fn dependents_of(&self, file: FileId) -> Result<Vec<String>> {
        let importers = self.store.importers_of(file)?.into_iter();
        let mut files = importers.map(|(importer, _)| self.file(importer)).collect::<Result<Vec<_>>>()?;
        files.sort();
        files.dedup();
        Ok(files.iter().map(|file| file.path.clone()).collect())
    }
}

impl Display for Reading {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { file, symbol, form, dependents, total, offset, next_offset, lines } = self;
        match symbol {
            Some(symbol) => write!(out, "{symbol}, ")?,
            None => write!(out, "{file}, ")?,
        }
        let unit = match form {
            Form::Source | Form::Cells => "line",
            Form::Outline => "symbol",
            Form::SettingNames => "setting",
        };
        let next = offset.saturating_add(lines.0.len());
        match lines.0.len() {
            shown if shown == *total => write!(out, "{}.", counted(shown, unit))?,
            0 => write!(
                out,
                "{}, and none is on this page; use a lower offset or a higher limit.",
                counted(*total, unit)
            )?,
            shown if *form == Form::Cells => {
                let next = next_offset.map(|next| format!("; offset {next} gives the next")).unwrap_or_default();
                write!(out, "{shown} of {}{next}.", counted(*total, unit))?
            }
            _ if next <= *total => {
                write!(out, "{unit}s {offset}-{} of {total}; offset {next} gives the next.", next - 1)?
            }
            _ => write!(out, "{unit}s {offset}-{total} of {total}.")?,
        }
        if *form == Form::Cells {
            write!(out, " Only code cells are shown, with the line numbers of the file.")?;
        }
        if *form == Form::SettingNames {
            write!(out, " Only their names are shown, since the values may be secrets.")?;
        }
        match dependents.as_deref() {
            None => {}
            Some([]) => write!(out, " No known file depends on this one.")?,
            Some(all) => {
                let (named, others) = all.split_at(all.len().min(DEPENDENTS_NAMED));
                let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
                write!(out, " Depended on by {}{others}.", named.join(", "))?;
            }
        }
        write!(out, "\n{lines}")
    }
}
