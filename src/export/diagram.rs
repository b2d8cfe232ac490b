//! What the formats that are drawn have in common: which boxes and arrows there are.

use super::graph::{Edge, EdgeKind, Graph, Node};
use crate::base::Evidence;

/// A longer label makes a box that nobody can read, and Graphviz refuses a very long one.
const MAX_LABEL_CHARACTERS: usize = 160;

pub struct Diagram {
    pub groups: Vec<Group>,
    pub arrows: Vec<Arrow>,
}

/// The symbols of one file, or with no title the files or folders of a coarser graph.
pub struct Group {
    pub title: Option<String>,
    /// Each node's number and label.
    pub boxes: Vec<(usize, String)>,
}

/// Stands for all edges from one node to another.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// The strongest among them.
    pub evidence: Evidence,
    /// The kinds of the edges that are as certain as the strongest, so that a guess is never drawn as a fact.
    pub kinds: Vec<EdgeKind>,
    pub count: u32,
}

impl Diagram {
    /// Symbols with no edge are left out.
    pub fn of(graph: &Graph) -> Self {
        let has_symbols = graph.nodes.iter().any(|node| node.parent.is_some());
        let pairs = graph.edges.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
        let arrows: Vec<_> = pairs
            .filter_map(|edges| Arrow::standing_for(if has_symbols { calls_or_all(edges) } else { edges }))
            .collect();
        let mut is_drawn = vec![!has_symbols; graph.nodes.len()];
        for arrow in &arrows {
            (is_drawn[arrow.from], is_drawn[arrow.to]) = (true, true);
        }
        let drawn: Vec<_> = graph.nodes.iter().enumerate().filter(|(number, _)| is_drawn[*number]).collect();
        let name =
            |node: &Node| label(if has_symbols && node.is_file() { "(top level)" } else { &node.symbol.qualified });
        let groups = drawn.chunk_by(|a, b| !has_symbols || a.1.path == b.1.path).map(|members| Group {
            title: has_symbols.then(|| label(members[0].1.written_path())),
            boxes: members.iter().map(|&(number, node)| (number, name(node))).collect(),
        });
        Self { groups: groups.collect(), arrows }
    }
}

impl Arrow {
    fn standing_for(edges: &[Edge]) -> Option<Self> {
        let &Edge { from, to, evidence, .. } = edges.iter().min_by_key(|edge| edge.evidence)?;
        let as_sure = || edges.iter().filter(|edge| edge.evidence.is_certain() || edge.evidence == evidence);
        let mut kinds: Vec<_> = as_sure().map(|edge| edge.kind).collect();
        kinds.dedup();
        Some(Self { from, to, evidence, kinds, count: as_sure().map(|edge| edge.count).sum() })
    }

    /// Empty for one certain call.
    pub fn label(&self) -> String {
        let mut parts = Vec::new();
        if !self.kinds.contains(&EdgeKind::Call) {
            parts.extend(self.kinds.iter().map(|kind| kind.as_str().to_owned()));
        }
        parts.extend((!self.evidence.is_certain()).then(|| self.evidence.to_string()));
        parts.extend((self.count > 1).then(|| self.count.to_string()));
        parts.join(", ")
    }
}

/// An arrow between two symbols is read as a call, so a certain reference must not lend its style to a guessed one.
fn calls_or_all(edges: &[Edge]) -> &[Edge] {
    match edges.partition_point(|edge| edge.kind == EdgeKind::Call) {
        0 => edges,
        calls => &edges[..calls],
    }
}

fn label(name: &str) -> String {
    match name.char_indices().nth(MAX_LABEL_CHARACTERS) {
        Some((end, _)) => printable(&name[..end]) + "…",
        None => printable(name),
    }
}

/// Replaces what XML cannot hold even when escaped. Diagrams end up as XML too.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
