//! Parses a file and runs its language's query and scanner. No other part of extraction sees tree-sitter.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use memchr::memmem;
use rustc_hash::FxHashMap;
use tree_sitter::{ParseOptions, Parser, Point, Tree};

use super::error::{ExtractError, MAX_PARSE_TIME, MAX_SYNTAX_DEPTH};
use super::matches::{Match, Matches, Node};
use crate::base::{Budget, RelPath, hash};
use crate::language::container::Code;
use crate::language::pattern::{BudgetError, FlatTree, NodeId, QueryMatch};
use crate::language::vocabulary::{Capture, Construct, Part};
use crate::language::{Markup, Scanned, Syntax};

/// How far `@reparse` is followed into code that it has uncovered itself, since each level parses that code again.
const MAX_REPARSE_DEPTH: usize = 32;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::default();
}

pub(super) fn find_matches<'q>(path: &RelPath, text: &str, syntax: &'q Syntax) -> Result<Matches<'q>, ExtractError> {
    PARSER.with_borrow_mut(|parser| {
        parser.set_language(&syntax.grammar).map_err(|error| ExtractError::Adapter(error.to_string()))?;
        let budget = Budget::start(MAX_PARSE_TIME);
        let (tree, ref bytes) = syntax.tree(text, |bytes| parse(parser, bytes, None, budget))?;
        let is_enabled = enabled_patterns(syntax, path, bytes);
        let mut run = Run { is_enabled, parser, syntax, bytes, budget, nodes: FlatTree::default() };
        let mut matches = Matches { error: first_error(&tree), ..Matches::default() };
        run.collect(tree, 0, &mut matches)?;
        if bytes.len() > text.len() {
            matches.cut_at(text.len() as u32);
        }
        matches.node_count = run.nodes.len() as usize;
        add_scanned(&mut matches, syntax.scanner.find(text, budget).ok_or(ExtractError::TooSlow)?, syntax);
        matches.spread_words(text);
        Ok(matches)
    })
}

pub fn write_markup<'t>(markup: &Markup, path: &RelPath, text: &'t str) -> Result<Code<'t>, ExtractError> {
    PARSER.with_borrow_mut(|parser| {
        parser.set_language(&markup.grammar).map_err(|error| ExtractError::Adapter(error.to_string()))?;
        let budget = Budget::start(MAX_PARSE_TIME);
        let tree = parse(parser, text.as_bytes(), None, budget)?;
        markup.write(path, text, &tree, budget).map_err(|BudgetError| ExtractError::TooSlow)
    })
}

/// For each pattern, whether it is worth trying on this file.
fn enabled_patterns(syntax: &Syntax, path: &RelPath, bytes: &[u8]) -> Vec<bool> {
    let mut mentioned = FxHashMap::default();
    let mut mentions =
        |word: &str| *mentioned.entry(hash(word)).or_insert_with(|| memmem::find(bytes, word.as_bytes()).is_some());
    syntax.query.patterns.iter().map(|pattern| pattern.settings.may_apply(path, &mut mentions)).collect()
}

fn add_queried<'q>(matches: &mut Matches<'q>, found: QueryMatch, tree: &FlatTree, syntax: &'q Syntax) {
    let (pattern, parts) = (&syntax.query.patterns[found.pattern], &mut matches.parts);
    let node_of = |id| Node { id, start: tree[id].start, end: tree[id].end };
    let (first_part, mut subject, mut lists) = (parts.len(), None::<(Construct, Node)>, 0);
    for &(capture, node) in found.captures {
        match pattern.captures[capture] {
            Capture::Construct(Construct::Token(kind)) => matches.marks.push((kind, node_of(node))),
            Capture::Construct(construct) => subject = subject.or(Some((construct, node_of(node)))),
            // A wildcard matches comments too, which are seldom meant.
            Capture::Part(part)
                if !tree[node].is_extra || part == Part::Doc || subject.is_some_and(|(_, it)| it.id == node) =>
            {
                parts.push((part, node_of(node)))
            }
            Capture::Children(part) => {
                lists += 1;
                let is_captured = |child| found.captures.iter().any(|&(_, other)| other == child);
                let counts = |&child: &NodeId| tree[child].is_named && !tree[child].is_extra && !is_captured(child);
                parts.extend(tree.children(node).filter(counts).map(|child| (part, node_of(child))));
            }
            Capture::Part(_) | Capture::Private => {}
        }
    }
    // One list may lie inside another.
    if lists > 1 {
        parts[first_part..].sort_by_key(|(_, node)| node.start);
    }
    matches.all.extend(subject.filter(|(_, node)| !node.range().is_empty()).map(|(construct, node)| Match {
        construct,
        node,
        precedence: found.pattern as u32,
        settings: &pattern.settings,
        parts: first_part as u32..parts.len() as u32,
    }));
}

/// Adds what regular expressions find, which gives way to what queries do. Groups with the same range are one node.
fn add_scanned<'q>(matches: &mut Matches<'q>, scanned: Vec<Scanned>, syntax: &'q Syntax) {
    let (first, mut ids) = (matches.node_count, FxHashMap::default());
    let mut node = |range: Range<usize>| {
        let next = (first + ids.len()) as NodeId;
        Node { start: range.start as u32, end: range.end as u32, id: *ids.entry(range).or_insert(next) }
    };
    for found in scanned {
        if let Construct::Token(kind) = found.construct {
            matches.marks.push((kind, node(found.range)));
            continue;
        }
        let first_part = matches.parts.len() as u32;
        matches.parts.extend(found.parts.into_iter().map(|(part, range)| (part, node(range))));
        matches.all.push(Match {
            construct: found.construct,
            node: node(found.range),
            precedence: (syntax.query.patterns.len() + found.pattern) as u32,
            settings: &syntax.scanner.settings,
            parts: first_part..matches.parts.len() as u32,
        });
    }
    matches.node_count += ids.len();
}

/// The parses of one file: that of the whole, and one for each `@reparse`.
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
    /// Adds the matches in the tree of the whole file, or of one node's text.
    fn collect(&mut self, tree: Tree, depth: usize, into: &mut Matches<'q>) -> Result<(), ExtractError> {
        let added = self.nodes.append(&tree, MAX_SYNTAX_DEPTH).ok_or(ExtractError::TooDeep)?;
        drop(tree);
        let (first, nodes, syntax) = (into.all.len(), &self.nodes, self.syntax);
        let mark = |kind, id| into.marks.push((kind, Node { id, start: nodes[id].start, end: nodes[id].end }));
        syntax.token_kinds.find(nodes, added.clone(), mark);
        let searched = syntax
            .query
            .query
            .search(nodes, added, self.bytes, &self.is_enabled, self.budget, |it| add_queried(into, it, nodes, syntax));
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
        for found in into.all.extract_if(first.., |found| is_opaque(found.node)) {
            into.reparsed_names.extend((depth == 0 && found.construct == Construct::Reference).then_some(found.node));
        }
        opaque.into_iter().try_for_each(|node| {
            let tree = parse(self.parser, self.bytes, Some(node), self.budget)?;
            into.reparsed.push((node.range(), !tree.root_node().has_error()));
            self.collect(tree, depth + 1, into)
        })
    }
}

fn parse(parser: &mut Parser, bytes: &[u8], within: Option<Node>, budget: Budget) -> Result<Tree, ExtractError> {
    // Only offsets are read from the tree, so its rows and columns may be anything.
    let range = within.map(|node| tree_sitter::Range {
        start_byte: node.start as usize,
        end_byte: node.end as usize,
        start_point: Point::default(),
        end_point: Point::default(),
    });
    parser.reset();
    parser.set_included_ranges(range.as_slice()).map_err(|error| ExtractError::Adapter(error.to_string()))?;
    let mut in_time = |_: &_| if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let options = ParseOptions::new().progress_callback(&mut in_time);
    let mut read = |offset, _| bytes.get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options)).ok_or(ExtractError::TooSlow)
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
