//! The text of a file or a symbol, as an agent's own read tool gives it.

mod text;

use anyhow::Result;
use serde::Serialize;

use crate::base::{FileId, RelPathBuf, SourceText, Symbol, SymbolId, SymbolKind};
use crate::query::answer::{Answer, BYTES_PER_TOKEN, Definition, Page, caveats, clip, counted};
use crate::query::find;
use crate::query::lookup::source::{self, Line, Lines};
use crate::query::snapshot::{CellNumber, Snapshot};
use crate::workspace::{Disclosure, FileFilter, Keys};

/// The same as in agents' own read tools.
const DEFAULT_LINES: usize = 2000;
/// What a file's lines may take unless the caller gives a limit. It stays below what agent hosts refuse.
const MAX_FILE_BYTES: usize = 20_000 * BYTES_PER_TOKEN;
/// The same for a symbol's lines. The rest of an answer is kept for its heading and notes.
const MAX_SYMBOL_BYTES: usize = Page::MAX_ANSWER_BYTES * 9 / 10;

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
    pub file: RelPathBuf,
    pub symbol: Option<Definition>,
    pub form: Form,
    /// The files that import this one. `None` for a file that is not in the graph.
    pub dependents: Option<Vec<RelPathBuf>>,
    /// How many lines there are in all, and which of them is the first in `lines`.
    pub total: usize,
    pub offset: usize,
    /// The offset that gives the next page of a notebook's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
    pub lines: Lines,
}

impl Window {
    /// Selects from a notebook's code, and also returns the offset of the next page. An offset is a line of the file, as
    /// in every other answer. Where several lines of code share one line of the file, it counts lines of code instead.
    fn select_code(self, all: Vec<Line>) -> (usize, Lines, Option<usize>) {
        let are_apart = all.is_sorted_by(|earlier, later| earlier.number < later.number);
        let numbered = all.iter().zip(1..).map(|(line, rank)| if are_apart { line.number as usize } else { rank });
        let offsets: Vec<_> = numbered.collect();
        let skipped = offsets.partition_point(|&offset| offset < self.offset.unwrap_or(1));
        let (rank, lines) = Self { offset: Some(skipped + 1), ..self }.select(all.into_iter(), MAX_FILE_BYTES);
        let next = offsets.get(skipped + lines.0.len()).copied();
        (rank, lines, next)
    }

    /// Returns the offset of the first line, and the lines. Without a limit, those that fit in `budget`, and at least one.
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
    if is_on_disk
        || !find::source_files(snapshot, query)?.is_empty()
        || !find::settings_files(snapshot, query)?.is_empty()
    {
        return read_file(snapshot, query, window);
    }
    read_symbol(snapshot, query, window)
}

/// Reads the file that has this path, or whose path ends like this. It need not be in the graph.
pub fn read_file(snapshot: &Snapshot, query: &str, window: Window) -> Result<Answer<Reading>> {
    let indexed = [find::source_files(snapshot, query)?, find::settings_files(snapshot, query)?].concat();
    let is_on_disk = snapshot.workspace.root.join(query).symlink_metadata().is_ok();
    let spelled = match indexed[..] {
        [only] if !is_on_disk => snapshot.file(only)?.path.to_string(),
        [_, _, ..] => {
            let files = indexed.iter().take(Page::DEFAULT_LIMIT).map(|&file| file_definition(snapshot, file));
            let reason = format!("{} end in `{query}`; give more of the path.", counted(indexed.len(), "file"));
            return Ok(Answer { near: files.collect::<Result<_>>()?, ..Answer::declined(query, reason) });
        }
        _ => query.to_owned(),
    };
    let (file, disclosure) = match snapshot.workspace.disclose(&spelled, snapshot.adapters)? {
        Ok(disclosed) => disclosed,
        Err(error) => {
            let near =
                if is_on_disk { Vec::new() } else { Answer::<Reading>::new(snapshot, query, 0, Vec::new())?.near };
            return Ok(Answer { near, ..Answer::declined(query, format!("`{}` {error}.", clip(query, 0))) });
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
            .map(|key| Line { number: key.position.line, cell: CellNumber::default(), text: key.qualified })
            .collect::<Vec<_>>()
    };
    let (form, all) = match (disclosure, id) {
        (Disclosure::Names(keys), _) => (Form::SettingNames, names(keys)),
        (Disclosure::Text(_), Some(id)) if window.symbols_only => {
            (Form::Outline, source::outline_of(snapshot, &*snapshot.symbol(SymbolId::of_file(id))?)?.0)
        }
        (Disclosure::Text(text), None) if window.symbols_only => {
            let Some(format) = snapshot.adapters.settings_format(file.as_str()) else {
                let reason = format!("`{file}` is not in the graph, so it has no outline; read its text.");
                return Ok(Answer::declined(query, reason));
            };
            (Form::Outline, names(format.keys_in(&text)))
        }
        (Disclosure::Text(_), Some(id)) if let Some(cells) = snapshot.notebook(id)? => {
            let form = if cells.is_encoded() { Form::Cells } else { Form::Source };
            (form, source::text_of(snapshot, &*snapshot.symbol(SymbolId::of_file(id))?)?.0)
        }
        (Disclosure::Text(text), _) => (Form::Source, numbered(&text)),
    };
    let total = all.len();
    let (offset, lines, next_offset) = if form == Form::Cells {
        window.select_code(all)
    } else {
        let (offset, lines) = window.select(all.into_iter(), MAX_FILE_BYTES);
        (offset, lines, None)
    };
    let dependents = id.filter(|_| snapshot.pending.is_none()).map(|id| dependents_of(snapshot, id)).transpose()?;
    let reading = Reading { file, symbol: None, form, dependents, total, offset, next_offset, lines };
    notes.extend(snapshot.pending.clone().filter(|_| form == Form::Outline));
    Ok(Answer { notes, ..Answer::plain(query, 1, vec![reading]) })
}

/// Reads each symbol that has this name, or else each setting.
pub fn read_symbol(snapshot: &Snapshot, query: &str, window: Window) -> Result<Answer<Reading>> {
    let read_one = |symbol: &Symbol, _| {
        let is_outline = window.symbols_only && symbol.kind.is_container();
        let all = if is_outline { source::outline_of(snapshot, symbol)? } else { source::text_of(snapshot, symbol)? }.0;
        let total = all.len();
        let (offset, lines) = window.select(all.into_iter(), MAX_SYMBOL_BYTES);
        Ok(Reading {
            file: snapshot.file_of(symbol.id)?.path.clone(),
            symbol: Some(Definition::new(snapshot, symbol)?),
            form: match symbol.kind {
                SymbolKind::Setting => Form::SettingNames,
                _ if is_outline => Form::Outline,
                _ => Form::Source,
            },
            dependents: symbol
                .id
                .file()
                .filter(|_| symbol.kind != SymbolKind::Setting)
                .map(|file| dependents_of(snapshot, file))
                .transpose()?,
            total,
            offset,
            next_offset: None,
            lines,
        })
    };
    let mut symbols = find::symbols(snapshot, query)?;
    if symbols.is_empty() {
        symbols = find::settings_named(snapshot, query)?;
    }
    let mut answer = Answer::for_each(snapshot, query, &symbols, Page::new(window.limit, None), read_one)?;
    // The graph's caveats do not apply to source that was found and is shown verbatim.
    if answer.is_found() && snapshot.pending.is_none() {
        let general = caveats(snapshot)?;
        answer.notes.retain(|note| !general.contains(note));
    }
    Ok(answer)
}

fn numbered(text: &SourceText) -> Vec<Line> {
    Lines::of(text, 1..=text.line_count()).0
}

/// A settings file has no symbol of its own.
fn file_definition(snapshot: &Snapshot, id: FileId) -> Result<Definition> {
    let file = snapshot.file(id)?.path.clone();
    if snapshot.adapters.for_settings(&file).is_none() {
        return Definition::of(snapshot, SymbolId::of_file(id));
    }
    let (name, qualified, (signature, doc)) = (file.file_name().to_owned(), file.to_string(), Default::default());
    Ok(Definition {
        name,
        qualified,
        kind: SymbolKind::File,
        file,
        line: 1,
        end_line: 1,
        cell: CellNumber::default(),
        signature,
        doc,
    })
}

fn dependents_of(snapshot: &Snapshot, file: FileId) -> Result<Vec<RelPathBuf>> {
    let importers = snapshot.store.importers_of(file)?.into_iter();
    let mut files = importers.map(|(importer, _)| snapshot.file(importer)).collect::<Result<Vec<_>>>()?;
    files.sort();
    files.dedup();
    Ok(files.iter().map(|file| file.path.clone()).collect())
}
