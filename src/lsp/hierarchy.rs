//! Renders symbols and calls as the items of a call hierarchy.

use anyhow::Result;
use tower_lsp_server::gen_lsp_types::{
    self as lsp, CallHierarchyIncomingCall, CallHierarchyItem, CallHierarchyOutgoingCall, Range,
};

use super::places::Places;
use crate::model::{Evidence, Symbol, SymbolKind, Via};
use crate::query::{Neighbour, Span};

/// An item carries no id, since ids do not outlive a rebuild. Its file and qualified name find the symbol again.
pub fn item(places: &Places, symbol: &Symbol) -> Result<CallHierarchyItem> {
    let name = places.snapshot.name_span(symbol)?;
    // Editors refuse an item whose name lies outside its range.
    let whole = Span { start: symbol.start.min(name.start), end: symbol.end.max(name.end), ..name };
    Ok(CallHierarchyItem {
        name: symbol.qualified.clone(),
        kind: kind(symbol.kind),
        tags: None,
        detail: Some(places.snapshot.file(name.file)?.path.clone()),
        uri: places.uri(name.file)?,
        range: places.range(whole)?,
        selection_range: places.range(name)?,
        data: None,
    })
}

pub fn incoming(places: &Places, caller: &Neighbour) -> Result<CallHierarchyIncomingCall> {
    Ok(CallHierarchyIncomingCall { from: marked_item(places, caller)?, from_ranges: ranges(places, caller)? })
}

pub fn outgoing(places: &Places, callee: &Neighbour) -> Result<CallHierarchyOutgoingCall> {
    Ok(CallHierarchyOutgoingCall { to: marked_item(places, callee)?, from_ranges: ranges(places, callee)? })
}

/// The marks come before the path, because a narrow panel cuts off the end.
fn marked_item(places: &Places, neighbour: &Neighbour) -> Result<CallHierarchyItem> {
    let mut item = item(places, &neighbour.symbol)?;
    let way = (neighbour.via != Via::Direct).then_some(neighbour.via.as_str());
    let doubt = neighbour.is_inferred.then_some(Evidence::Inferred.as_str());
    let marks: Vec<_> = way.into_iter().chain(doubt).collect();
    if !marks.is_empty() {
        item.detail = item.detail.map(|path| format!("[{}] {path}", marks.join(", ")));
    }
    Ok(item)
}

fn ranges(places: &Places, neighbour: &Neighbour) -> Result<Vec<Range>> {
    neighbour.calls.iter().map(|&call| places.range(call)).collect()
}

fn kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::File => lsp::SymbolKind::File,
        SymbolKind::Module => lsp::SymbolKind::Module,
        SymbolKind::Class | SymbolKind::Type => lsp::SymbolKind::Class,
        SymbolKind::Interface => lsp::SymbolKind::Interface,
        SymbolKind::Enum => lsp::SymbolKind::Enum,
        SymbolKind::Variant => lsp::SymbolKind::EnumMember,
        SymbolKind::Function | SymbolKind::Macro => lsp::SymbolKind::Function,
        SymbolKind::Method => lsp::SymbolKind::Method,
        SymbolKind::Constructor => lsp::SymbolKind::Constructor,
        SymbolKind::Property => lsp::SymbolKind::Property,
        SymbolKind::Field => lsp::SymbolKind::Field,
        SymbolKind::Variable => lsp::SymbolKind::Variable,
    }
}
