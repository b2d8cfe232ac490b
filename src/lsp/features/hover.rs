//! Renders a symbol's callers and overrides, each with its evidence and a link.

use anyhow::Result;
use tower_lsp_server::gen_lsp_types::Hover;

use super::lists::ListItem;
use crate::base::Symbol;
use crate::lsp::Mode;
use crate::lsp::convert::Converter;
use crate::lsp::markup::Markup;
use crate::query::caveats;
use crate::query::editor::{self, Cursor, RelatedGroup};

/// How many items each relation lists. A hover should fit without scrolling.
const MAX_ITEMS: usize = 6;
/// How many symbols of an ambiguous name are described, for the same reason.
const MAX_SYMBOLS: usize = 3;

pub fn hover(converter: &Converter, cursor: Cursor, mode: Mode, markup: Markup) -> Result<Option<Hover>> {
    let mut paragraphs = Vec::new();
    for symbol in editor::symbols_at(converter.snapshot, cursor)?.iter().take(MAX_SYMBOLS) {
        // A main server shows the signature already.
        if mode == Mode::Standalone {
            paragraphs.extend(introduction(converter, symbol, markup)?);
        }
        let all = editor::related_to(converter.snapshot, symbol)?;
        for (at, group) in all.iter().enumerate() {
            let subject = if at == 0 { format!("{}: ", markup.code(&symbol.qualified)) } else { String::new() };
            paragraphs.push(subject + &section(converter, group, markup)?);
        }
        // An empty list misleads unless it says what the graph does not know yet.
        if all.first().is_some_and(|first| first.members.is_empty()) {
            paragraphs.extend(caveats(converter.snapshot)?.iter().map(|caveat| markup.text(&caveat.replace('`', ""))));
        }
    }
    let contents = markup.content(paragraphs.join("\n\n")).into();
    Ok((!paragraphs.is_empty()).then_some(Hover { contents, range: None }))
}

fn introduction(converter: &Converter, symbol: &Symbol, markup: Markup) -> Result<Vec<String>> {
    let language = symbol.id.file().map(|file| converter.snapshot.language_of(file)).transpose()?.unwrap_or_default();
    let signature = (!symbol.signature.is_empty()).then(|| markup.code_block(&language, &symbol.signature));
    Ok(signature.into_iter().chain((!symbol.doc.is_empty()).then(|| markup.text(&symbol.doc))).collect())
}

fn section(converter: &Converter, group: &RelatedGroup, markup: Markup) -> Result<String> {
    let mut lines = vec![markup.strong(&group.to_string())];
    for item in group.members.iter().take(MAX_ITEMS) {
        lines.push(format!("- {}", ListItem::of(converter, item)?.linked(markup)));
    }
    if let rest @ 1.. = group.members.len().saturating_sub(MAX_ITEMS) {
        lines.push(format!("- and {rest} more"));
    }
    Ok(lines.join("\n"))
}
