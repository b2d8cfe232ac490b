//! What a file's queries have matched, in a form that owes nothing to tree-sitter.

use std::hash::Hash;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::language::pattern::NodeId;
use crate::language::vocabulary::{Construct, Part, QueryFlags, Settings, TokenKind};

static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\S+)").expect("the expression is valid"));

/// A syntax node, reduced to its identity and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: NodeId,
    pub start: u32,
    pub end: u32,
}

impl Node {
    pub fn range(self) -> Range<u32> {
        self.start..self.end
    }

    /// A part of the node's text, by offsets from its start.
    pub fn within(self, part: Range<usize>) -> Self {
        Self { start: self.start + part.start as u32, end: self.start + part.end as u32, ..self }
    }
}

/// One pattern's statement that a node is a construct.
pub struct Match<'q> {
    pub construct: Construct,
    pub node: Node,
    /// The place of its pattern in the query. Where patterns disagree about a node, the lowest wins.
    pub precedence: u32,
    pub settings: &'q Settings,
    /// Its share of `Matches::parts`.
    pub(super) parts: Range<u32>,
}

impl Match<'_> {
    pub fn has(&self, flag: QueryFlags) -> bool {
        self.settings.flags.contains(flag)
    }

    /// Where in `text` the first group of the setting `name_pattern` is, if there is one and it matches.
    pub fn picked_in(&self, text: &str) -> Option<Range<usize>> {
        Some(self.settings.name_pattern.as_ref()?.captures(text)?.get(1)?.range())
    }
}

#[derive(Default)]
pub(super) struct Matches<'q> {
    pub all: Vec<Match<'q>>,
    pub parts: Vec<(Part, Node)>,
    /// Apart from `all`, since they are many and only one step reads them.
    pub marks: Vec<(TokenKind, Node)>,
    /// The text of each `@reparse`, with whether it has parsed as code.
    pub reparsed: Vec<(Range<u32>, bool)>,
    /// The names that the file's own tree has in that text.
    pub reparsed_names: Vec<Node>,
    /// One more than the highest node id.
    pub node_count: usize,
    /// The offset of the first syntax error.
    pub error: Option<u32>,
}

impl Matches<'_> {
    pub fn parts(&self, of: &Match, part: Part) -> impl Iterator<Item = Node> + use<'_> {
        let parts = &self.parts[of.parts.start as usize..of.parts.end as usize];
        parts.iter().filter(move |(kind, _)| *kind == part).map(|&(_, node)| node)
    }

    /// Makes every node end by `end`, past which the text was added only for the grammar's sake.
    pub fn cut_at(&mut self, end: u32) {
        let nodes = self.all.iter_mut().map(|found| &mut found.node).chain(self.parts.iter_mut().map(|(_, node)| node));
        let nodes = nodes.chain(self.marks.iter_mut().map(|(_, node)| node));
        nodes.for_each(|node| (node.start, node.end) = (node.start.min(end), node.end.min(end)));
        self.error = self.error.map(|offset| offset.min(end));
    }

    /// Makes a node of each word in a `@words`, and repeats for each of them the matches that hold the list.
    pub fn spread_words(&mut self, text: &str) {
        let mut lists: FxHashMap<NodeId, Vec<Node>> = FxHashMap::default();
        for Match { node: list, settings, .. } in self.all.iter().filter(|found| found.construct == Construct::Words) {
            let listed = text.get(list.start as usize..list.end as usize).unwrap_or_default();
            let words = settings.name_pattern.as_deref().unwrap_or(&WORD).captures_iter(listed);
            let words = words.filter_map(|groups| groups.get(1)).map(|word| {
                self.node_count += 1;
                let (start, end) = (list.start + word.start() as u32, list.start + word.end() as u32);
                Node { id: self.node_count as NodeId - 1, start, end }
            });
            lists.insert(list.id, words.collect());
        }
        if lists.is_empty() {
            return;
        }
        for found in std::mem::take(&mut self.all) {
            let own = found.parts.start as usize..found.parts.end as usize;
            let mut nodes = self.parts[own.clone()].iter().map(|&(_, node)| node).chain([found.node]);
            let Some((list, words)) = nodes.find_map(|node| lists.get_key_value(&node.id)) else {
                self.all.push(found);
                continue;
            };
            for &word in words {
                let (first, in_place) = (self.parts.len(), |node: Node| if node.id == *list { word } else { node });
                self.parts.extend_from_within(own.clone());
                self.parts[first..].iter_mut().for_each(|(_, node)| *node = in_place(*node));
                self.all.push(Match {
                    node: in_place(found.node),
                    parts: first as u32..self.parts.len() as u32,
                    ..found
                });
            }
        }
    }
}

/// Of the matches that have the same `identity`, keeps those of the pattern that is written first.
pub fn first_written<'a, K: Hash + Eq>(
    mut matches: Vec<&'a Match<'a>>,
    identity: impl Fn(&Match) -> K,
) -> Vec<&'a Match<'a>> {
    let mut first: FxHashMap<K, u32> = FxHashMap::default();
    for found in &matches {
        let precedence = first.entry(identity(found)).or_insert(found.precedence);
        *precedence = found.precedence.min(*precedence);
    }
    matches.retain(|found| first[&identity(found)] == found.precedence);
    matches
}
