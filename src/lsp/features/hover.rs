//! Renders a symbol's callers and overrides, each with its evidence and a link.

use anyhow::Result;
use tower_lsp_server::gen_lsp_types::Hover;

use super::lists::Entry;
use crate::base::Symbol;
use crate::lsp::Mode;
use crate::lsp::markup::Markup;
use crate::lsp::places::Places;
use crate::query::caveats;
use crate::query::editor::{self, Cursor, RelatedGroup};

/// Of each relation.
const ENTRIES_SHOWN: usize = 6;
/// Of the symbols that an ambiguous name can stand for.
const SYMBOLS_SHOWN: usize = 3;

pub fn hover(places: &Places, cursor: Cursor, mode: Mode, markup: Markup) -> Result<Option<Hover>> {
    let mut paragraphs = Vec::new();
    for symbol in editor::symbols_at(places.snapshot, cursor)?.iter().take(SYMBOLS_SHOWN) {
        // A main server shows the signature already.
        if mode == Mode::Standalone {
            paragraphs.extend(introduction(places, symbol, markup)?);
        }
        let all = editor::related_to(places.snapshot, symbol)?;
        for (at, group) in all.iter().enumerate() {
            let subject = if at == 0 { format!("{}: ", markup.code(&symbol.qualified)) } else { String::new() };
            paragraphs.push(subject + &section(places, group, markup)?);
        }
        // Here it matters most what the graph does not know yet.
        if all.first().is_some_and(|first| first.members.is_empty()) {
            paragraphs.extend(caveats(places.snapshot)?.iter().map(|caveat| markup.text(&caveat.replace('`', ""))));
        }
    }
    let contents = markup.content(paragraphs.join("\n\n")).into();
    Ok((!paragraphs.is_empty()).then_some(Hover { contents, range: None }))
}

fn introduction(places: &Places, symbol: &Symbol, markup: Markup) -> Result<Vec<String>> {
    let language = symbol.id.file().map(|file| places.snapshot.language_of(file)).transpose()?.unwrap_or_default();
    let signature = (!symbol.signature.is_empty()).then(|| markup.code_block(&language, &symbol.signature));
    Ok(signature.into_iter().chain((!symbol.doc.is_empty()).then(|| markup.text(&symbol.doc))).collect())
}

fn section(places: &Places, group: &RelatedGroup, markup: Markup) -> Result<String> {
    let mut lines = vec![markup.strong(&group.to_string())];
    for item in group.members.iter().take(ENTRIES_SHOWN) {
        lines.push(format!("- {}", Entry::of(places, item)?.linked(markup)));
    }
    if let rest @ 1.. = group.members.len().saturating_sub(ENTRIES_SHOWN) {
        lines.push(format!("- and {rest} more"));
    }
    Ok(lines.join("\n"))
}
