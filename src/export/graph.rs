//! The whole graph as plain lists, in an order that depends only on the sources.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Evidence, FileId, Position, RelPath, RelPathBuf, Role, Symbol, SymbolId, SymbolKind, Via};
use crate::query::lookup::{cells, conventions, graph, inheritance, members};
use crate::query::{CellNumber, Snapshot};
use crate::store::FileRecord;

pub struct Graph {
    /// Each file is followed by its symbols.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

/// A symbol or a file; after [`Graph::at_level`], perhaps a folder.
#[derive(Clone)]
pub struct Node {
    /// A file's names are its path. A folder is a module named by its path and a slash.
    pub symbol: Symbol,
    pub path: RelPathBuf,
    is_folder: bool,
    pub cell: CellNumber,
    pub parent: Option<usize>,
    pub is_test: bool,
    /// Its calls with no certain target, for which edges may be missing.
    pub uncertain_calls: u32,
}

/// All the sites at which `from` uses `to` in one way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    pub via: Via,
    pub evidence: Evidence,
    pub count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeKind {
    /// Sorts first.
    Call,
    Reference,
    Import,
    Supertype,
    Override,
}

impl EdgeKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Reference => "reference",
            Self::Import => "import",
            Self::Supertype => "supertype",
            Self::Override => "override",
        }
    }

    /// `None` for a call, whose dispatch has to be expanded, and for a prototype, which uses nothing.
    fn of_plain_site(role: Role) -> Option<Self> {
        match role {
            Role::Reference | Role::Type | Role::Construction => Some(Self::Reference),
            Role::Import => Some(Self::Import),
            Role::Supertype => Some(Self::Supertype),
            Role::Call | Role::Declaration => None,
        }
    }
}

impl Node {
    pub fn is_file(&self) -> bool {
        self.symbol.kind == SymbolKind::File
    }

    /// The path as the formats write it. A folder's ends in a slash.
    pub fn written_path(&self) -> &str {
        if self.is_folder { &self.symbol.qualified } else { self.path.as_str() }
    }

    pub fn kind(&self) -> &'static str {
        if self.is_folder { "folder" } else { self.symbol.kind.as_str() }
    }

    /// A file or a folder has none.
    pub fn line(&self) -> Option<u32> {
        (!self.is_file() && !self.is_folder).then_some(self.symbol.position.line)
    }

    /// The node of a file, or of a folder if `kind` is that of a module.
    pub(super) fn for_path(id: SymbolId, kind: SymbolKind, path: &RelPath, is_test: bool) -> Self {
        let is_folder = kind == SymbolKind::Module;
        let name = match (is_folder, path.is_root()) {
            (true, true) => "./".to_owned(),
            (true, false) => format!("{path}/"),
            (false, _) => path.to_string(),
        };
        let (qualified, top) = (name.clone(), Position { line: 1, column: 0 });
        let (signature, doc) = Default::default();
        let symbol = Symbol {
            id,
            kind,
            name,
            qualified,
            position: top,
            start: top,
            end: top,
            signature,
            doc,
            is_generated: false,
        };
        Self {
            symbol,
            path: path.to_owned(),
            is_folder,
            cell: CellNumber::default(),
            parent: None,
            is_test,
            uncertain_calls: 0,
        }
    }
}

impl Graph {
    pub fn of(snapshot: &Snapshot) -> Result<Self> {
        let files = snapshot.parsed_files()?;
        let mut graph = Self { nodes: nodes_of(snapshot, &files)?, edges: Vec::new() };
        let numbers = numbers_of(&graph.nodes);
        for file in &files {
            graph.add_edges_of(snapshot, file.id, &numbers)?;
        }
        for (from, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.parent.is_some()) {
            for (base, evidence) in inheritance::bases_of(snapshot, node.symbol.id)? {
                let edge = |&to| Edge { from, to, kind: EdgeKind::Override, via: Via::Direct, evidence, count: 1 };
                graph.edges.extend(numbers.get(&base).map(edge));
            }
        }
        graph.edges = merged(graph.edges);
        Ok(graph)
    }

    fn add_edges_of(&mut self, snapshot: &Snapshot, file: FileId, numbers: &FxHashMap<SymbolId, usize>) -> Result<()> {
        let mut add = |from, to, kind, via, evidence| {
            if let (Some(&from), Some(&to)) = (numbers.get(&from), numbers.get(&to)) {
                self.edges.push(Edge { from, to, kind, via, evidence, count: 1 });
            }
        };
        let whole = SymbolId::of_file(file);
        for call in graph::calls_by(snapshot, whole)? {
            add(call.caller, call.target, EdgeKind::Call, call.via, call.evidence);
        }
        let mut imported = FxHashSet::default();
        for site in graph::sites_of(snapshot, whole)? {
            if let Some(kind) = EdgeKind::of_plain_site(site.role) {
                add(site.caller, site.target, kind, Via::Direct, site.evidence);
            }
            if site.role == Role::Import {
                imported.extend(site.target.file());
            } else if site.role == Role::Call
                && site.target.is_unresolved()
                && let Some(&caller) = numbers.get(&site.caller)
            {
                self.nodes[caller].uncertain_calls += 1;
            }
        }
        // An `#include`, or an import for its side effects, names no symbol.
        for target in graph::imports_of(snapshot, file)?.into_iter().filter_map(|import| import.target) {
            if imported.insert(target) {
                add(whole, SymbolId::of_file(target), EdgeKind::Import, Via::Direct, Evidence::Scope);
            }
        }
        Ok(())
    }
}

pub(super) fn nodes_of(snapshot: &Snapshot, files: &[FileRecord]) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    for file in files {
        let (first, is_test) = (nodes.len(), snapshot.file(file.id)?.is_test);
        nodes.push(Node::for_path(SymbolId::of_file(file.id), SymbolKind::File, &file.path, is_test));
        let symbols = members::in_file(snapshot, file.id)?;
        let owners = owners_among(&symbols);
        for (symbol, owner) in symbols.into_iter().zip(owners) {
            let parent = Some(owner.map_or(first, |owner| first + 1 + owner));
            let (is_test, cell) = (conventions::is_test_code(snapshot, &symbol)?, cells::of_symbol(snapshot, &symbol)?);
            nodes.push(Node {
                symbol,
                path: file.path.clone(),
                is_folder: false,
                cell,
                parent,
                is_test,
                uncertain_calls: 0,
            });
        }
    }
    Ok(nodes)
}

pub(super) fn numbers_of(nodes: &[Node]) -> FxHashMap<SymbolId, usize> {
    nodes.iter().enumerate().map(|(number, node)| (node.symbol.id, number)).collect()
}

/// For each symbol, the one that holds it. This goes by name and not by range, since Go, Rust and C++ write methods
/// outside their type.
fn owners_among(symbols: &[Symbol]) -> Vec<Option<usize>> {
    let names = || symbols.iter().enumerate().map(|(number, symbol)| (symbol.qualified.as_str(), number));
    let mut nearest: FxHashMap<_, _> = names().rev().collect();
    let owners = names().map(|(qualified, number)| {
        nearest.insert(qualified, number);
        nearest.get(symbols[number].container().strip_suffix('.')?).copied()
    });
    owners.collect()
}

/// Sorted, with the counts of equal edges added up.
pub(super) fn merged(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_unstable();
    edges.dedup_by(|later, earlier| {
        let is_same = Edge { count: earlier.count, ..*later } == *earlier;
        earlier.count += if is_same { later.count } else { 0 };
        is_same
    });
    edges
}
