//! Makes a graph smaller: a part of the project, or files or folders in place of symbols.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::graph::{Edge, Graph, Node, merged};
use crate::base::{RelPath, SymbolKind};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DetailLevel {
    Symbol,
    File,
    Folder,
}

impl Graph {
    /// Keeps what lies in these files and folders, or everything if none is given.
    pub fn within(self, paths: &[String]) -> Result<Self> {
        for path in paths {
            let exists = self.nodes.iter().any(|node| lies_in(&node.path, path));
            ensure!(exists, "no indexed file lies in {path}; give a path from the project's root");
        }
        if paths.is_empty() {
            return Ok(self);
        }
        let (mut nodes, mut numbers) = (Vec::new(), Vec::new());
        for node in self.nodes {
            let is_kept = paths.iter().any(|path| lies_in(&node.path, path));
            numbers.push(is_kept.then_some(nodes.len()));
            nodes.extend(is_kept.then_some(node));
        }
        for node in &mut nodes {
            node.parent = node.parent.and_then(|parent| numbers[parent]);
        }
        let renumbered = |edge: Edge| Some(Edge { from: numbers[edge.from]?, to: numbers[edge.to]?, ..edge });
        Ok(Self { nodes, edges: self.edges.into_iter().filter_map(renumbered).collect() })
    }

    /// Edges within one file or folder are dropped.
    pub fn at_level(self, level: DetailLevel) -> Self {
        if level == DetailLevel::Symbol {
            return self;
        }
        let kind = if level == DetailLevel::File { SymbolKind::File } else { SymbolKind::Module };
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (number, node) in self.nodes.iter().enumerate() {
            let path = if level == DetailLevel::File { &node.path } else { node.path.parent() };
            members.entry(path).or_default().push((number, node));
        }
        let mut grouped = Vec::new();
        for (path, members) in members {
            let is_test = members.iter().all(|(_, node)| node.is_test);
            grouped.push((Node::for_path(members[0].1.symbol.id, kind, path, is_test), members));
        }
        grouped.sort_by(|(a, _), (b, _)| a.written_path().cmp(b.written_path()));
        let (mut nodes, mut groups) = (Vec::new(), vec![0; self.nodes.len()]);
        for (mut group, members) in grouped {
            for (number, node) in members {
                groups[number] = nodes.len();
                group.uncertain_calls += node.uncertain_calls;
            }
            nodes.push(group);
        }
        let edges = self.edges.iter().map(|edge| Edge { from: groups[edge.from], to: groups[edge.to], ..*edge });
        Self { nodes, edges: merged(edges.filter(|edge| edge.from != edge.to).collect()) }
    }
}

/// Whether a file lies in a folder or file that the user has typed.
fn lies_in(file: &RelPath, typed: &str) -> bool {
    let typed = typed.trim_end_matches('/').trim_start_matches("./");
    typed == "." || !typed.is_empty() && file.starts_with(RelPath::new(typed))
}
