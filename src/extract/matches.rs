//! Parses a file and runs its query. Nothing after this step sees tree-sitter.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, Parser, QueryCursor, QueryCursorOptions, QueryMatch, StreamingIterator, Tree};

use super::Refusal;
use crate::adapter::Syntax;
use crate::adapter::vocabulary::{Capture, Construct, Part, Settings};

pub const TIME_LIMIT: Duration = Duration::from_secs(20);
pub const DEPTH_LIMIT: u32 = 10_000;
/// How far `@reparse` is followed into code that it has uncovered itself.
const REPARSE_DEPTH: usize = 4;

/// A syntax node, reduced to its identity and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: usize,
    pub start: u32,
    pub end: u32,
}

impl Node {
    fn of(node: tree_sitter::Node) -> Self {
        Self { id: node.id(), start: node.start_byte() as u32, end: node.end_byte() as u32 }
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
    parts: Vec<(Part, Node)>,
    /// Node ids are addresses, and stay distinct only while their trees live.
    trees: Vec<Tree>,
}

thread_local! {
    static PARSER: RefCell<(Parser, QueryCursor)> = RefCell::default();
}

impl<'q> Matches<'q> {
    pub fn find(text: &str, syntax: &'q Syntax) -> Result<Self, Refusal> {
        PARSER.with_borrow_mut(|(parser, cursor)| {
            parser.set_language(&syntax.grammar).map_err(|error| Refusal::Adapter(error.to_string()))?;
            let bytes = syntax.parseable(text);
            let mut run = Run { parser, cursor, syntax, bytes: &bytes, deadline: Instant::now() + TIME_LIMIT };
            let mut matches = Self::default();
            run.collect(&[], 0, &mut matches)?;
            Ok(matches)
        })
    }

    pub fn parts(&self, of: &Match, part: Part) -> impl Iterator<Item = Node> + use<'_> {
        let parts = &self.parts[of.parts.start as usize..of.parts.end as usize];
        parts.iter().filter(move |(kind, _)| *kind == part).map(|&(_, node)| node)
    }

    pub fn part(&self, of: &Match, part: Part) -> Option<Node> {
        self.parts(of, part).next()
    }

    fn push<'t>(
        &mut self,
        found: &QueryMatch<'_, 't>,
        syntax: &'q Syntax,
    ) -> Option<(Construct, tree_sitter::Node<'t>)> {
        let first_part = self.parts.len() as u32;
        let mut subject = None;
        for capture in found.captures() {
            let node = capture.node;
            match syntax.query.captures[capture.index as usize] {
                Capture::Construct(construct) => subject = subject.or(Some((construct, node))),
                Capture::Part(part) if !node.is_extra() => self.parts.push((part, Node::of(node))),
                Capture::Children(part) => {
                    let mut walk = node.walk();
                    let is_captured =
                        |child: &tree_sitter::Node| found.captures().iter().any(|other| other.node == *child);
                    let children =
                        node.named_children(&mut walk).filter(|child| !child.is_extra() && !is_captured(child));
                    self.parts.extend(children.map(|child| (part, Node::of(child))));
                }
                Capture::Part(_) | Capture::Private => {}
            }
        }
        let (construct, node) = subject.filter(|(_, node)| !node.byte_range().is_empty())?;
        self.all.push(Match {
            construct,
            node: Node::of(node),
            precedence: found.pattern_index as u32,
            settings: &syntax.query.patterns[found.pattern_index],
            parts: first_part..self.parts.len() as u32,
        });
        subject
    }
}

struct Run<'a, 'q> {
    parser: &'a mut Parser,
    cursor: &'a mut QueryCursor,
    syntax: &'q Syntax,
    bytes: &'a [u8],
    deadline: Instant,
}

impl<'q> Run<'_, 'q> {
    /// Adds the matches within `ranges`; no range means the whole file.
    fn collect(&mut self, ranges: &[tree_sitter::Range], depth: usize, into: &mut Matches<'q>) -> Result<(), Refusal> {
        let tree = self.parse(ranges)?;
        if is_too_deep(&tree) {
            return Err(Refusal::TooDeep);
        }
        if depth == 0 {
            into.error = first_error(&tree);
        }
        let first = into.all.len();
        let mut opaque = self.query(&tree, into)?;
        into.trees.push(tree);
        if opaque.is_empty() || depth == REPARSE_DEPTH {
            return Ok(());
        }
        opaque.sort_by_key(|range| range.start_byte);
        let is_opaque = |node: Node| {
            let before = opaque.partition_point(|range| range.start_byte <= node.start as usize);
            before > 0 && node.end as usize <= opaque[before - 1].end_byte
        };
        into.all.extract_if(first.., |found| is_opaque(found.node)).for_each(drop);
        opaque.into_iter().try_for_each(|range| self.collect(&[range], depth + 1, into))
    }

    fn parse(&mut self, ranges: &[tree_sitter::Range]) -> Result<Tree, Refusal> {
        let (bytes, deadline) = (self.bytes, self.deadline);
        self.parser.reset();
        self.parser.set_included_ranges(ranges).map_err(|error| Refusal::Adapter(error.to_string()))?;
        let mut in_time = |_: &_| until(deadline);
        let options = ParseOptions::new().progress_callback(&mut in_time);
        let mut read = |offset, _| bytes.get(offset..).unwrap_or_default();
        self.parser.parse_with_options(&mut read, None, Some(options)).ok_or(Refusal::TooSlow)
    }

    /// Returns the ranges that the query wants parsed again as code of their own.
    fn query(&mut self, tree: &Tree, into: &mut Matches<'q>) -> Result<Vec<tree_sitter::Range>, Refusal> {
        let deadline = self.deadline;
        let mut in_time = |_: &_| until(deadline);
        let options = QueryCursorOptions::new().progress_callback(&mut in_time);
        let mut found =
            self.cursor.matches_with_options(&self.syntax.query.query, tree.root_node(), self.bytes, options);
        let mut opaque = Vec::new();
        while let Some(one) = found.next() {
            if let Some((Construct::Reparse, node)) = into.push(one, self.syntax) {
                opaque.push(node.range());
            }
        }
        if until(deadline).is_break() { Err(Refusal::TooSlow) } else { Ok(opaque) }
    }
}

fn until(deadline: Instant) -> ControlFlow<()> {
    if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Enters only the subtrees that have enough nodes to reach the limit, which real code hardly has.
fn is_too_deep(tree: &Tree) -> bool {
    let mut cursor = tree.walk();
    let mut depth = 0;
    loop {
        if depth + cursor.node().descendant_count() > DEPTH_LIMIT as usize && cursor.goto_first_child() {
            depth += 1;
            if depth > DEPTH_LIMIT as usize {
                return true;
            }
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return false;
            }
            depth -= 1;
        }
    }
}

fn first_error(tree: &Tree) -> Option<u32> {
    let mut node = Some(tree.root_node()).filter(tree_sitter::Node::has_error)?;
    while !node.is_error() {
        let Some(child) = node.children(&mut node.walk()).find(tree_sitter::Node::has_error) else { break };
        node = child;
    }
    Some(node.start_byte() as u32)
}
