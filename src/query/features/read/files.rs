//! Reads a file, or a range of its lines, as far as the rules on secrets allow.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::reading::{Form, Reading, dependents_of};
use super::window::Window;
use crate::base::{FileId, SourceText, SymbolId, SymbolKind};
use crate::query::answer::{Answer, Definition, Page, clip, counted};
use crate::query::find;
use crate::query::lookup::source::{self, Line, Lines};
use crate::query::snapshot::{CellNumber, Snapshot};
use crate::workspace::{Disclosure, FileFilter, Keys};

/// Reads the file that has this path, or whose path ends like this. It need not be in the graph.
pub fn read_file(
    snapshot: &Snapshot,
    query: &str,
    range: Option<&RangeInclusive<u32>>,
    window: Window,
    budget: usize,
) -> Result<Answer<Reading>> {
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
    let (offset, lines, next_offset) = if let Some(range) = range {
        let last = all.last().map_or(0, |line| line.number);
        if *range.start() > last && form == Form::Source {
            let (first, lines) = (range.start(), counted(total, "line"));
            return Ok(Answer::declined(query, format!("`{file}` has {lines}, so a range cannot start at {first}.")));
        }
        if form != Form::Source && !all.iter().any(|line| range.contains(&line.number)) {
            return Ok(Answer::declined(query, format!("`{file}` has nothing that may be shown on those lines.")));
        }
        let skipped = all.partition_point(|line| line.number < *range.start());
        let (offset, lines) = window.select(all.into_iter().filter(|line| range.contains(&line.number)), budget);
        (skipped.saturating_add(offset), lines, None)
    } else if form == Form::Cells {
        window.select_code(all, budget)
    } else {
        let (offset, lines) = window.select(all.into_iter(), budget);
        (offset, lines, None)
    };
    let dependents = id
        .filter(|_| snapshot.pending.is_none() && range.is_none())
        .map(|id| dependents_of(snapshot, id))
        .transpose()?;
    let range_end = range.map(|range| *range.end());
    let reading = Reading {
        file,
        symbol: None,
        form,
        dependents,
        total,
        offset,
        next_offset,
        lines,
        names_dependents: true,
        range_end,
    };
    notes.extend(snapshot.pending.clone().filter(|_| form == Form::Outline));
    Ok(Answer { notes, ..Answer::plain(query, 1, vec![reading]) })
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
