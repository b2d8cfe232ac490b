//! Renders "7 callers · 3 implementations" in each of the ways that some editor can show it.

use anyhow::Result;
use tower_lsp_server::gen_lsp_types::{CodeAction, CodeActionResponse, CodeLens, InlayHint, Label, Range};

use super::lists;
use crate::base::{FileId, Position, Symbol};
use crate::lsp::convert::Converter;
use crate::query::editor::{self, Cursor, RelatedGroup, Span};
use crate::query::lookup::members::{self, is_callable};

/// One lens for each relation, so that each opens a list of its own.
pub fn lenses(converter: &Converter, file: FileId) -> Result<Vec<CodeLens>> {
    let mut lenses = Vec::new();
    for (symbol, all) in related_by_symbol(converter, file, |_| true)? {
        let range = converter.name_of(&symbol)?.range;
        for group in &all {
            let command = lists::command(group.to_string(), converter.locator(&symbol)?, group.relation)?;
            lenses.push(CodeLens { range, command: Some(command), data: None });
        }
    }
    Ok(lenses)
}

/// At the end of the line of each name, where a hint moves no code.
pub fn hints(converter: &Converter, file: FileId, within: Range) -> Result<Vec<InlayHint>> {
    let end_of_line = |symbol: &Symbol| {
        let end = Position { column: u32::MAX, ..symbol.position };
        converter.range(Span { file, start: end, end }).map(|range| range.end)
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
    related_by_symbol(converter, file, is_asked_for)?.into_iter().map(hint).collect()
}

pub fn actions(converter: &Converter, cursor: Cursor) -> Result<Vec<CodeActionResponse>> {
    let mut actions = Vec::new();
    for symbol in editor::symbols_at(converter.snapshot, cursor)? {
        for group in editor::related_to(converter.snapshot, &symbol)?.iter().filter(|found| !found.members.is_empty()) {
            let title = lists::title(&symbol, group);
            let command = lists::command(title.clone(), converter.locator(&symbol)?, group.relation)?;
            actions.push(CodeAction { title, command: Some(command), ..Default::default() }.into());
        }
    }
    Ok(actions)
}

/// A file's functions and types, with their relatives. A prototype has its body's, unless that is in the same file.
fn related_by_symbol(
    converter: &Converter,
    file: FileId,
    is_wanted: impl Fn(&Symbol) -> bool,
) -> Result<Vec<(Symbol, Vec<RelatedGroup>)>> {
    let snapshot = converter.snapshot;
    let mut counted = Vec::new();
    for symbol in members::in_file(snapshot, file)? {
        if (is_callable(symbol.kind) || symbol.kind.is_type()) && is_wanted(&symbol) {
            let body = members::body_of(snapshot, &symbol)?;
            if body.id == symbol.id || body.id.file() != Some(file) {
                counted.push((symbol, editor::related_to(snapshot, &body)?));
            }
        }
    }
    Ok(counted)
}
