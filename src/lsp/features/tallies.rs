//! Renders "7 callers · 3 implementations" in each of the ways that some editor can show it.

use anyhow::Result;
use tower_lsp_server::gen_lsp_types::{CodeAction, CodeActionResponse, CodeLens, InlayHint, Label, Range};

use super::lists;
use crate::base::{FileId, Position, Symbol};
use crate::lsp::places::Places;
use crate::query::editor::{self, Cursor, RelatedGroup, Span};
use crate::query::lookup::members::{self, is_callable};

/// One lens for each relation, so that each opens a list of its own.
pub fn lenses(places: &Places, file: FileId) -> Result<Vec<CodeLens>> {
    let mut lenses = Vec::new();
    for (symbol, all) in tallied(places, file, |_| true)? {
        let range = places.name_of(&symbol)?.range;
        for group in &all {
            let command = lists::command(group.to_string(), places.bookmark(&symbol)?, group.relation)?;
            lenses.push(CodeLens { range, command: Some(command), data: None });
        }
    }
    Ok(lenses)
}

/// At the end of the line of each name, where a hint moves no code.
pub fn hints(places: &Places, file: FileId, within: Range) -> Result<Vec<InlayHint>> {
    let end_of_line = |symbol: &Symbol| {
        let end = Position { column: u32::MAX, ..symbol.position };
        places.range(Span { file, start: end, end }).map(|range| range.end)
    };
    let is_asked_for = |symbol: &Symbol| end_of_line(symbol).is_ok_and(|at| (within.start..=within.end).contains(&at));
    let hint = |(symbol, all): (Symbol, Vec<RelatedGroup>)| {
        Ok(InlayHint {
            position: end_of_line(&symbol)?,
            label: Label::String(all.iter().map(RelatedGroup::to_string).collect::<Vec<_>>().join(" · ")),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        })
    };
    tallied(places, file, is_asked_for)?.into_iter().map(hint).collect()
}

pub fn actions(places: &Places, cursor: Cursor) -> Result<Vec<CodeActionResponse>> {
    let mut actions = Vec::new();
    for symbol in editor::symbols_at(places.snapshot, cursor)? {
        for group in editor::related_to(places.snapshot, &symbol)?.iter().filter(|found| !found.members.is_empty()) {
            let title = lists::title(&symbol, group);
            let command = lists::command(title.clone(), places.bookmark(&symbol)?, group.relation)?;
            actions.push(CodeAction { title, command: Some(command), ..Default::default() }.into());
        }
    }
    Ok(actions)
}

/// A file's functions and types, with their relatives. A prototype has its body's, unless that is in the same file.
fn tallied(
    places: &Places,
    file: FileId,
    is_wanted: impl Fn(&Symbol) -> bool,
) -> Result<Vec<(Symbol, Vec<RelatedGroup>)>> {
    let snapshot = places.snapshot;
    let mut tallied = Vec::new();
    for symbol in members::in_file(snapshot, file)? {
        if (is_callable(symbol.kind) || symbol.kind.is_type()) && is_wanted(&symbol) {
            let body = members::body_of(snapshot, &symbol)?;
            if body.id == symbol.id || body.id.file() != Some(file) {
                tallied.push((symbol, editor::related_to(snapshot, &body)?));
            }
        }
    }
    Ok(tallied)
}
