//! Renders a file's outline, and the symbols that a search finds.

use std::rc::Rc;

use anyhow::Result;
use tower_lsp_server::gen_lsp_types::{
    self as lsp, BaseSymbolInformation, DocumentSymbol, SymbolInformation, WorkspaceSymbol,
};

use crate::base::{FileId, Symbol, SymbolKind};
use crate::lsp::convert::Converter;
use crate::query::editor::{self, SymbolTree};
use crate::query::lookup::members;

/// How many matches each folder gives. An editor asks again at every keystroke, so the rest is not missed.
const MAX_MATCHES: usize = 100;

pub fn outline(converter: &Converter, file: FileId) -> Result<Vec<DocumentSymbol>> {
    editor::symbol_tree(converter.snapshot, file)?
        .iter()
        .map(|root| branch(converter, root, &root.symbol.qualified))
        .collect()
}

/// For an editor that cannot show a tree.
pub fn flat_outline(converter: &Converter, file: FileId) -> Result<Vec<SymbolInformation>> {
    let entry = |symbol: &Symbol| {
        let location = converter.location(editor::whole_span(converter.snapshot, symbol)?)?;
        #[expect(deprecated, reason = "the field must be given")]
        Ok(SymbolInformation { deprecated: None, location, base_symbol_information: heading(symbol) })
    };
    members::in_file(converter.snapshot, file)?.iter().map(entry).collect()
}

pub fn search(converter: &Converter, query: &str) -> Result<Vec<WorkspaceSymbol>> {
    let entry = |symbol: &Rc<Symbol>| {
        let location = converter.name_of(symbol)?.into();
        Ok(WorkspaceSymbol { location, data: None, base_symbol_information: heading(symbol) })
    };
    editor::symbols_as_typed(converter.snapshot, query)?.iter().take(MAX_MATCHES).map(entry).collect()
}

fn branch(converter: &Converter, SymbolTree { symbol, children }: &SymbolTree, name: &str) -> Result<DocumentSymbol> {
    let children = children.iter().map(|child| branch(converter, child, &child.symbol.name));
    #[expect(deprecated, reason = "the field must be given")]
    Ok(DocumentSymbol {
        name: name.to_owned(),
        detail: Some(symbol.signature.clone()).filter(|signature| !signature.is_empty()),
        kind: kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: converter.range(editor::whole_span(converter.snapshot, symbol)?)?,
        selection_range: converter.name_of(symbol)?.range,
        children: Some(children.collect::<Result<_>>()?),
    })
}

fn heading(symbol: &Symbol) -> BaseSymbolInformation {
    let container = symbol.qualified.strip_suffix(&symbol.name).and_then(|rest| rest.strip_suffix('.'));
    let container_name = container.map(str::to_owned);
    BaseSymbolInformation { name: symbol.name.clone(), kind: kind(symbol.kind), tags: None, container_name }
}

pub fn kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::File => lsp::SymbolKind::File,
        SymbolKind::Module => lsp::SymbolKind::Module,
        SymbolKind::Class | SymbolKind::Type | SymbolKind::Table => lsp::SymbolKind::Class,
        SymbolKind::Interface => lsp::SymbolKind::Interface,
        SymbolKind::Enum => lsp::SymbolKind::Enum,
        SymbolKind::Variant => lsp::SymbolKind::EnumMember,
        SymbolKind::Function | SymbolKind::Macro | SymbolKind::Route | SymbolKind::Test => lsp::SymbolKind::Function,
        SymbolKind::Method => lsp::SymbolKind::Method,
        SymbolKind::Constructor => lsp::SymbolKind::Constructor,
        SymbolKind::Property => lsp::SymbolKind::Property,
        SymbolKind::Setting => lsp::SymbolKind::Key,
        SymbolKind::Field => lsp::SymbolKind::Field,
        SymbolKind::Variable => lsp::SymbolKind::Variable,
    }
}
