//! Parses a file and runs its query. Nothing after this step sees tree-sitter.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::time::Duration;

use memchr::memmem;
use regex::Regex;
use rustc_hash::FxHashMap;
use tree_sitter::{ParseOptions, Parser, Point, Tree};

use super::ExtractError;
use crate::base::{Budget, hash};
use crate::language::pattern::{BudgetError, FlatTree, NodeId, QueryMatch};
use crate::language::vocabulary::{Capture, Construct, Part, Settings};
use crate::language::{Scanned, Syntax};

pub const MAX_PARSE_TIME: Duration = Duration::from_secs(20);
pub const MAX_SYNTAX_DEPTH: usize = 10_000;
/// How far `@reparse` is followed into code that it has uncovered itself, each time parsing that code again.
const MAX_REPARSE_DEPTH: usize = 32;

static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\S+)").expect("the expression is valid"));

/// A syntax node, reduced to its identity and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: NodeId,
    pub start: u32,
    pub end: u32,
}

impl Node {
    fn of(tree: &FlatTree, id: NodeId) -> Self {
        Self { id, start: tree[id].start, end: tree[id].end }
    }

    pub fn range(self) -> Range<u32> {
        self.start..self.end
    }
}

pub struct Match<'q> {
    pub construct: Construct,
    pub node: Node,
    /// Where patterns disagree about a node, the one written first wins.
    pub precedence: u32,
    pub settings: &'q Settings,
    parts: Range<u32>,
}

#[derive(Default)]
pub struct Matches<'q> {
    pub all: Vec<Match<'q>>,
    /// The offset of the first syntax error.
    pub error: Option<u32>,
    /// One more than the highest node id.
    pub node_count: usize,
    parts: Vec<(Part, Node)>,
}

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::default();
}

impl<'q> Matches<'q> {
    pub fn find(path: &str, text: &str, syntax: &'q Syntax) -> Result<Self, ExtractError> {
        PARSER.with_borrow_mut(|parser| {
            parser.set_language(&syntax.grammar).map_err(|error| ExtractError::Adapter(error.to_string()))?;
            let (bytes, budget) = (&syntax.parseable(text), Budget::start(MAX_PARSE_TIME));
            let mut mentioned = FxHashMap::default();
            let mut mentions = |word: &str| {
                *mentioned.entry(hash(word)).or_insert_with(|| memmem::find(bytes, word.as_bytes()).is_some())
            };
            let is_enabled =
                syntax.query.patterns.iter().map(|settings| settings.may_apply(path, &mut mentions)).collect();
            let mut run = Run { is_enabled, parser, syntax, bytes, budget, nodes: FlatTree::default() };
            let mut matches = Self::default();
            run.collect(None, 0, &mut matches)?;
            if bytes.len() > text.len() {
                matches.cut_at(text.len() as u32);
            }
            matches.node_count = run.nodes.len() as usize;
            matches.add_scanned(syntax.scanner.find(text, budget).ok_or(ExtractError::TooSlow)?, syntax);
            matches.spread_words(text);
            Ok(matches)
        })
    }

    /// Adds what regular expressions find, after all that queries do. Groups that cover the same text are one node.
    fn add_scanned(&mut self, scanned: Vec<Scanned>, syntax: &'q Syntax) {
        let (first, mut ids) = (self.node_count, FxHashMap::default());
        let mut node = |range: Range<usize>| {
            let next = (first + ids.len()) as NodeId;
            Node { start: range.start as u32, end: range.end as u32, id: *ids.entry(range).or_insert(next) }
        };
        for found in scanned {
            let first_part = self.parts.len() as u32;
            self.parts.extend(found.parts.into_iter().map(|(part, range)| (part, node(range))));
            self.all.push(Match {
                construct: found.construct,
                node: node(found.range),
                precedence: (syntax.query.patterns.len() + found.pattern) as u32,
                settings: &syntax.scanner.settings,
                parts: first_part..self.parts.len() as u32,
            });
        }
        self.node_count += ids.len();
    }

    /// Takes what was added for the grammar's sake out of every node.
    fn cut_at(&mut self, end: u32) {
        let nodes = self.all.iter_mut().map(|found| &mut found.node).chain(self.parts.iter_mut().map(|(_, node)| node));
        nodes.for_each(|node| (node.start, node.end) = (node.start.min(end), node.end.min(end)));
        self.error = self.error.map(|offset| offset.min(end));
    }

    /// Makes a node of each word in a `@words`, and repeats for each of them the matches that hold the list.
    fn spread_words(&mut self, text: &str) {
        let mut lists: FxHashMap<NodeId, Vec<Node>> = FxHashMap::default();
        for Match { node: list, settings, .. } in self.all.iter().filter(|found| found.construct == Construct::Words) {
            let listed = text.get(list.start as usize..list.end as usize).unwrap_or_default();
            let words = settings.name_pattern.as_ref().unwrap_or(&WORD).captures_iter(listed);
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

    pub fn parts(&self, of: &Match, part: Part) -> impl Iterator<Item = Node> + use<'_> {
        let parts = &self.parts[of.parts.start as usize..of.parts.end as usize];
        parts.iter().filter(move |(kind, _)| *kind == part).map(|&(_, node)| node)
    }

    pub fn part(&self, of: &Match, part: Part) -> Option<Node> {
        self.parts(of, part).next()
    }

    fn push(&mut self, found: QueryMatch, tree: &FlatTree, syntax: &'q Syntax) {
        let first_part = self.parts.len() as u32;
        let (mut subject, mut lists) = (None, 0);
        for &(capture, node) in found.captures {
            match syntax.query.captures[capture] {
                Capture::Construct(construct) => subject = subject.or(Some((construct, Node::of(tree, node)))),
                Capture::Part(part)
                    if !tree[node].is_extra
                        || part == Part::Doc
                        || subject.is_some_and(|(_, it): (_, Node)| it.id == node) =>
                {
                    self.parts.push((part, Node::of(tree, node)))
                }
                Capture::Children(part) => {
                    lists += 1;
                    let is_captured = |child| found.captures.iter().any(|&(_, other)| other == child);
                    let counts = |&child: &NodeId| tree[child].is_named && !tree[child].is_extra && !is_captured(child);
                    self.parts.extend(tree.children(node).filter(counts).map(|child| (part, Node::of(tree, child))));
                }
                Capture::Part(_) | Capture::Private => {}
            }
        }
        // One list may lie inside another.
        if lists > 1 {
            self.parts[first_part as usize..].sort_by_key(|(_, node)| node.start);
        }
        self.all.extend(subject.filter(|(_, node)| !node.range().is_empty()).map(|(construct, node)| Match {
            construct,
            node,
            precedence: found.pattern as u32,
            settings: &syntax.query.patterns[found.pattern],
            parts: first_part..self.parts.len() as u32,
        }));
    }
}

struct Run<'a, 'q> {
    parser: &'a mut Parser,
    syntax: &'q Syntax,
    bytes: &'a [u8],
    budget: Budget,
    /// By pattern.
    is_enabled: Vec<bool>,
    /// Of all the file's trees, so that their ids are distinct.
    nodes: FlatTree,
}

impl<'q> Run<'_, 'q> {
    /// Adds the matches within one node's text, or else the whole file.
    fn collect(&mut self, within: Option<Node>, depth: usize, into: &mut Matches<'q>) -> Result<(), ExtractError> {
        let tree = self.parse(within)?;
        if depth == 0 {
            into.error = first_error(&tree);
        }
        let added = self.nodes.append(&tree, MAX_SYNTAX_DEPTH).ok_or(ExtractError::TooDeep)?;
        drop(tree);
        let (first, nodes, syntax) = (into.all.len(), &self.nodes, self.syntax);
        let searched = syntax
            .query
            .query
            .search(nodes, added, self.bytes, &self.is_enabled, self.budget, |it| into.push(it, nodes, syntax));
        searched.map_err(|BudgetError| ExtractError::TooSlow)?;

        let reparsed = into.all[first..].iter().filter(|found| found.construct == Construct::Reparse);
        let mut opaque: Vec<_> = reparsed.map(|found| found.node).collect();
        if opaque.is_empty() || depth == MAX_REPARSE_DEPTH {
            // What stays unread is reported like code that does not parse.
            into.error = into.error.or(opaque.first().map(|node| node.start));
            return Ok(());
        }
        opaque.sort_by_key(|node| node.start);
        let is_opaque = |node: Node| {
            let before = opaque.partition_point(|other| other.start <= node.start);
            before > 0 && node.end <= opaque[before - 1].end
        };
        into.all.extract_if(first.., |found| is_opaque(found.node)).for_each(drop);
        opaque.into_iter().try_for_each(|node| self.collect(Some(node), depth + 1, into))
    }

    fn parse(&mut self, within: Option<Node>) -> Result<Tree, ExtractError> {
        let (bytes, budget) = (self.bytes, self.budget);
        // Only offsets are read from the tree, so its rows and columns may be anything.
        let range = within.map(|node| tree_sitter::Range {
            start_byte: node.start as usize,
            end_byte: node.end as usize,
            start_point: Point::default(),
            end_point: Point::default(),
        });
        self.parser.reset();
        self.parser.set_included_ranges(range.as_slice()).map_err(|error| ExtractError::Adapter(error.to_string()))?;
        let mut in_time = |_: &_| if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let options = ParseOptions::new().progress_callback(&mut in_time);
        let mut read = |offset, _| bytes.get(offset..).unwrap_or_default();
        self.parser.parse_with_options(&mut read, None, Some(options)).ok_or(ExtractError::TooSlow)
    }
}

fn first_error(tree: &Tree) -> Option<u32> {
    let mut node = Some(tree.root_node()).filter(tree_sitter::Node::has_error)?;
    // After a bad enough error the root itself is one, and the cause lies further in.
    while !node.is_error() || node.parent().is_none() {
        let Some(child) = node.children(&mut node.walk()).find(tree_sitter::Node::has_error) else { break };
        node = child;
    }
    Some(node.start_byte() as u32)
}
