//! An index in the SCIP format. It has no way to mark a guess, so it gets only what is certain.

mod names;

use anyhow::{Result, anyhow};
use protobuf::{Message, MessageField};
use rustc_hash::FxHashMap;
use scip::types::{
    Document, Index, Metadata, Occurrence, PositionEncoding, Relationship, Signature, SymbolInformation, SymbolRole,
    TextEncoding, ToolInfo,
};

use super::graph::{Node, nodes_of, numbers_of};
use crate::base::{Position, Role, SourceText, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::Snapshot;
use crate::query::lookup::{graph, inheritance};
use crate::store::FileRecord;
use names::{kind, language, names_of};

pub fn scip(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let files = snapshot.parsed_files()?;
    let nodes = nodes_of(snapshot, &files)?;
    let writer = ScipWriter { snapshot, nodes: &nodes, numbers: numbers_of(&nodes), names: names_of(&nodes) };
    let root = url::Url::from_directory_path(&snapshot.workspace.root).map_err(|()| anyhow!("the root has no URL"))?;
    let tool = ToolInfo { name: "callweave".into(), version: env!("CARGO_PKG_VERSION").into(), ..Default::default() };
    let metadata = Metadata {
        tool_info: Some(tool).into(),
        project_root: root.into(),
        text_document_encoding: TextEncoding::UTF8.into(),
        ..Default::default()
    };
    // Protocol Buffers merge messages that follow each other, so only one document is held at a time.
    let mut bytes = Index { metadata: Some(metadata).into(), ..Default::default() }.write_to_bytes()?;
    for (file, members) in files.iter().zip(nodes.chunk_by(|a, b| a.path == b.path)) {
        let documents = vec![writer.document(file, members)?];
        bytes.extend(Index { documents, ..Default::default() }.write_to_bytes()?);
    }
    Ok(bytes)
}

struct ScipWriter<'a> {
    snapshot: &'a Snapshot<'a>,
    nodes: &'a [Node],
    numbers: FxHashMap<SymbolId, usize>,
    names: Vec<String>,
}

impl ScipWriter<'_> {
    fn name(&self, symbol: SymbolId) -> Option<String> {
        self.numbers.get(&symbol).map(|&number| self.names[number].clone())
    }

    fn document(&self, file: &FileRecord, members: &[Node]) -> Result<Document> {
        let text = self
            .snapshot
            .workspace
            .text(&file.path, self.snapshot.adapters)
            .unwrap_or_else(|| SourceText::new(String::new()));
        let mut occurrences: Vec<_> = members.iter().filter_map(|node| self.definition(&node.symbol, &text)).collect();
        occurrences.extend(
            graph::sites_of(self.snapshot, SymbolId::of_file(file.id))?.iter().filter_map(|site| self.reference(site)),
        );
        // Stable, so that a definition wins over a use in the same place.
        occurrences.sort_by(|a, b| (&a.range, &a.symbol).cmp(&(&b.range, &b.symbol)));
        occurrences.dedup_by(|a, b| (&a.range, &a.symbol) == (&b.range, &b.symbol));
        Ok(Document {
            language: language(&file.language),
            relative_path: file.path.to_string(),
            occurrences,
            symbols: members.iter().map(|node| self.information(&node.symbol, file)).collect::<Result<_>>()?,
            position_encoding: PositionEncoding::UTF8CodeUnitOffsetFromLineStart.into(),
            ..Default::default()
        })
    }

    fn definition(&self, symbol: &Symbol, text: &SourceText) -> Option<Occurrence> {
        // The name of a file or a route is not written where it is defined.
        let rest = text.lines().offset(symbol.position).and_then(|offset| text.as_str().get(offset as usize..));
        let is_written = rest.is_some_and(|rest| rest.starts_with(&symbol.name)) && symbol.kind != SymbolKind::File;
        let body = [point(symbol.start), point(symbol.end)].concat();
        Some(Occurrence {
            range: range(symbol.position, if is_written { symbol.name.len() as u32 } else { 0 }),
            symbol: self.name(symbol.id)?,
            symbol_roles: SymbolRole::Definition as i32,
            enclosing_range: if is_written { body } else { Vec::new() },
            ..Default::default()
        })
    }

    fn reference(&self, site: &Use) -> Option<Occurrence> {
        let &target = self.numbers.get(&site.target)?;
        let is_property = site.via == Via::Implicit && self.nodes[target].symbol.kind == SymbolKind::Property;
        let role = match site.role {
            Role::Import => SymbolRole::Import,
            Role::Declaration => SymbolRole::ForwardDefinition,
            _ => SymbolRole::UnspecifiedSymbolRole,
        };
        (site.evidence.is_certain() && (site.via == Via::Direct || is_property)).then(|| Occurrence {
            range: range(site.position, site.length),
            symbol: self.names[target].clone(),
            symbol_roles: role as i32,
            ..Default::default()
        })
    }

    fn information(&self, symbol: &Symbol, file: &FileRecord) -> Result<SymbolInformation> {
        let text = symbol.signature.clone();
        let signature = Signature { language: language(&file.language), text, ..Default::default() };
        Ok(SymbolInformation {
            symbol: self.name(symbol.id).unwrap_or_default(),
            documentation: Vec::from_iter((!symbol.doc.is_empty()).then(|| symbol.doc.clone())),
            relationships: self.implemented_by(symbol)?,
            kind: kind(symbol.kind).into(),
            display_name: symbol.name.clone(),
            signature_documentation: MessageField::from_option((!signature.text.is_empty()).then_some(signature)),
            ..Default::default()
        })
    }

    fn implemented_by(&self, symbol: &Symbol) -> Result<Vec<Relationship>> {
        let is_type = symbol.kind.is_type();
        let bases = if is_type {
            self.snapshot.ancestors(symbol.id)?.to_vec()
        } else {
            let bases = inheritance::bases_of(self.snapshot, symbol.id)?.into_iter();
            bases.filter(|(_, evidence)| evidence.is_certain()).map(|(base, _)| base).collect()
        };
        let mut names: Vec<_> = bases.into_iter().filter_map(|base| self.name(base)).collect();
        names.sort_unstable();
        let relationship =
            |symbol| Relationship { symbol, is_implementation: true, is_reference: !is_type, ..Default::default() };
        Ok(names.into_iter().map(relationship).collect())
    }
}

fn point(position: Position) -> [i32; 2] {
    [position.line.saturating_sub(1) as i32, position.column as i32]
}

/// The form that old and new readers both know.
fn range(start: Position, length: u32) -> Vec<i32> {
    let [line, column] = point(start);
    vec![line, column, column.saturating_add_unsigned(length)]
}

#[cfg(test)]
mod tests {
    #[test]
    fn languages_are_spelled_as_scip_spells_them() {
        let spelled = ["csharp", "ruby", "bash", "cpp", "tsx", "starlark"].map(super::language);
        assert_eq!(spelled, ["CSharp", "Ruby", "ShellScript", "CPP", "TypeScriptReact", "starlark"]);
    }
}
