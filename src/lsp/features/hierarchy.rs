//! Renders symbols and calls as the items of a call or type hierarchy.

use std::rc::Rc;

use anyhow::Result;
use serde_json::json;
use tower_lsp_server::gen_lsp_types::{
    CallHierarchyIncomingCall, CallHierarchyItem, CallHierarchyOutgoingCall, Location, Range, TypeHierarchyItem,
};

use super::symbols::kind;
use crate::base::{Evidence, Symbol, Via};
use crate::lsp::convert::{Converter, SymbolLocator};
use crate::query::editor::{self, CallGroup};

pub fn call_item(converter: &Converter, symbol: &Symbol) -> Result<CallHierarchyItem> {
    let Location { uri, range: selection_range } = converter.name_of(symbol)?;
    Ok(CallHierarchyItem {
        name: symbol.qualified.clone(),
        kind: kind(symbol.kind),
        tags: None,
        detail: Some(converter.snapshot.file_of(symbol.id)?.path.to_string()),
        uri,
        range: converter.range(editor::whole_span(converter.snapshot, symbol)?)?,
        selection_range,
        data: None,
    })
}

pub fn type_items(converter: &Converter, types: &[Rc<Symbol>]) -> Result<Vec<TypeHierarchyItem>> {
    let item = |symbol: &Rc<Symbol>| {
        let CallHierarchyItem { name, kind, tags, detail, uri, range, selection_range, data } =
            call_item(converter, symbol)?;
        Ok(TypeHierarchyItem { name, kind, tags, detail, uri, range, selection_range, data })
    };
    types.iter().map(item).collect()
}

impl From<CallHierarchyItem> for SymbolLocator {
    fn from(item: CallHierarchyItem) -> Self {
        Self { uri: item.uri, position: item.selection_range.start, name: item.name }
    }
}

impl From<TypeHierarchyItem> for SymbolLocator {
    fn from(item: TypeHierarchyItem) -> Self {
        Self { uri: item.uri, position: item.selection_range.start, name: item.name }
    }
}

pub fn incoming(converter: &Converter, caller: &CallGroup) -> Result<CallHierarchyIncomingCall> {
    Ok(CallHierarchyIncomingCall { from: marked_item(converter, caller)?, from_ranges: ranges(converter, caller)? })
}

pub fn outgoing(converter: &Converter, callee: &CallGroup) -> Result<CallHierarchyOutgoingCall> {
    Ok(CallHierarchyOutgoingCall { to: marked_item(converter, callee)?, from_ranges: ranges(converter, callee)? })
}

/// The marks come before the path, because a narrow panel cuts off the end. `data` has them for our own extensions.
fn marked_item(converter: &Converter, group: &CallGroup) -> Result<CallHierarchyItem> {
    let mut item = call_item(converter, &group.symbol)?;
    let via = (group.via != Via::Direct).then_some(group.via.as_str());
    let guess = group.is_inferred.then_some(Evidence::Inferred.as_str());
    let marks: Vec<_> = via.into_iter().chain(guess).collect();
    if !marks.is_empty() {
        item.detail = item.detail.map(|path| format!("[{}] {path}", marks.join(", ")));
        item.data = Some(json!({ "marks": marks }));
    }
    Ok(item)
}

fn ranges(converter: &Converter, group: &CallGroup) -> Result<Vec<Range>> {
    group.calls.iter().map(|&call| converter.range(call)).collect()
}
