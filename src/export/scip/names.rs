//! SCIP's names for symbols, kinds and languages.

use protobuf::Enum;
use rustc_hash::FxHashMap;
use scip::symbol::{SymbolFormatOptions, format_symbol_with};
use scip::types::descriptor::Suffix;
use scip::types::symbol_information::Kind;
use scip::types::{Descriptor, Language};

use crate::base::SymbolKind;
use crate::export::graph::Node;

/// The scheme, and a package with no manager, name or version.
const PREFIX: &str = "callweave . . . ";

/// Each node's SCIP symbol: its path as namespaces, then its owners, then itself.
pub fn names_of(nodes: &[Node]) -> Vec<String> {
    let mut owners_first: Vec<_> = nodes.iter().enumerate().collect();
    owners_first.sort_by_key(|(_, node)| node.parent.map(|_| node.symbol.qualified.len()));
    let (mut names, mut name_counts) = (vec![String::new(); nodes.len()], FxHashMap::<String, u32>::default());
    for (number, node) in owners_first {
        let Some(parent) = node.parent else {
            names[number] = node
                .path
                .components()
                .fold(PREFIX.to_owned(), |name, part| name + &descriptor(part, SymbolKind::Module));
            continue;
        };
        let mut name = names[parent].clone();
        if let Some(owner) = node.symbol.container().strip_suffix('.').filter(|_| nodes[parent].is_file()) {
            name += &descriptor(owner, SymbolKind::Type);
        }
        name += &descriptor(&node.symbol.name, node.symbol.kind);
        let earlier = *name_counts.entry(name.clone()).and_modify(|count| *count += 1).or_default();
        names[number] = match name.strip_suffix(").") {
            _ if earlier == 0 => name,
            Some(method) => format!("{method}+{earlier})."),
            None => format!("{name}{earlier}:"),
        };
    }
    names
}

fn descriptor(name: &str, kind: SymbolKind) -> String {
    use SymbolKind::*;
    let suffix = match kind {
        File | Module => Suffix::Namespace,
        Class | Interface | Enum | Type | Table => Suffix::Type,
        Function | Method | Constructor | Route | Test => Suffix::Method,
        Variant | Property | Field | Variable | Setting => Suffix::Term,
        Macro => Suffix::Macro,
    };
    // The grammar has no empty name.
    let name = if name.is_empty() { "_" } else { name }.to_owned();
    let descriptors = vec![Descriptor { name, suffix: suffix.into(), ..Default::default() }];
    let only_descriptors = SymbolFormatOptions {
        include_scheme: false,
        include_package_manager: false,
        include_package_name: false,
        include_package_version: false,
        include_descriptor: true,
    };
    format_symbol_with(scip::types::Symbol { descriptors, ..Default::default() }, only_descriptors)
}

pub fn kind(kind: SymbolKind) -> Kind {
    match kind {
        SymbolKind::File => Kind::File,
        SymbolKind::Module => Kind::Module,
        SymbolKind::Class | SymbolKind::Table => Kind::Class,
        SymbolKind::Interface => Kind::Interface,
        SymbolKind::Enum => Kind::Enum,
        SymbolKind::Variant => Kind::EnumMember,
        SymbolKind::Type => Kind::Type,
        SymbolKind::Function | SymbolKind::Route | SymbolKind::Test => Kind::Function,
        SymbolKind::Method => Kind::Method,
        SymbolKind::Constructor => Kind::Constructor,
        SymbolKind::Property => Kind::Property,
        SymbolKind::Field => Kind::Field,
        SymbolKind::Variable => Kind::Variable,
        SymbolKind::Macro => Kind::Macro,
        SymbolKind::Setting => Kind::Key,
    }
}

/// SCIP's spelling of a language, where it knows it.
pub fn language(name: &str) -> String {
    let name = match name {
        "bash" => "ShellScript",
        "objc" => "Objective_C",
        "ocaml_interface" => "OCaml",
        "tsx" => "TypeScriptReact",
        "databricks" | "jupyter" => "Python",
        "blade" => "PHP",
        other => other,
    };
    let mut known = Language::VALUES.iter().map(|language| format!("{language:?}"));
    known.find(|known| known.eq_ignore_ascii_case(name)).unwrap_or_else(|| name.to_owned())
}
