//! The first step: a file's text with all that its queries matched, indexed by node and by offset.
//!
//! A [`Source`] never changes once it is made. Every later step reads it.

mod error;
mod matches;
mod parse;
mod pieces;

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::base::{Nesting, Position, RelPath, SourceText};
use crate::language::Language;
use crate::language::pattern::NodeId;
use crate::language::spec::AdapterSpec;
use crate::language::vocabulary::{Construct, Part, QueryFlags, TokenKind};
pub use error::ExtractError;
use matches::Matches;
pub use matches::{Match, Node, first_written};
pub use parse::write_markup;
use pieces::Pieces;

pub struct Source<'a> {
    pub path: &'a RelPath,
    pub text: &'a SourceText,
    pub spec: &'a AdapterSpec,
    matches: Matches<'a>,
    /// By node, the index of the match that says what expression it is.
    expressions: Vec<Option<u32>>,
    ignored: FxHashSet<NodeId>,
    pieces: Pieces,
    blocks: Nesting<()>,
    /// The code that each `@prefix` qualifies, with its path.
    prefixes: Nesting<Node>,
    typings: Nesting<()>,
    /// The text of each `@reparse`, with whether it has parsed as code.
    reparsed: Nesting<bool>,
}

impl<'a> Source<'a> {
    pub fn parse(path: &'a RelPath, text: &'a SourceText, language: Language<'a>) -> Result<Self, ExtractError> {
        let syntax = language.syntax().map_err(|error| ExtractError::Adapter(error.to_string()))?;
        let matches = parse::find_matches(path, text.as_str(), syntax)?;
        let all = |construct| matches.all.iter().filter(move |found| found.construct == construct);
        let ranges = |construct| all(construct).map(|found| (found.node.range(), ()));
        Ok(Self {
            path,
            text,
            spec: &language.adapter.spec,
            expressions: winning_expressions(&matches),
            ignored: all(Construct::Ignore).map(|found| found.node.id).collect(),
            pieces: Pieces::find(&matches),
            blocks: Nesting::new(ranges(Construct::Branch).chain(ranges(Construct::Scope))),
            prefixes: Nesting::new(all(Construct::Prefix).filter_map(|found| prefixed_range(&matches, found))),
            typings: Nesting::new(ranges(Construct::Typing)),
            reparsed: Nesting::new(matches.reparsed.iter().cloned()),
            matches,
        })
    }

    pub fn syntax_error(&self) -> Option<Position> {
        self.matches.error.map(|offset| self.text.lines().position(offset))
    }

    /// The offset at which the text ends.
    pub fn end(&self) -> u32 {
        self.text.as_str().len() as u32
    }

    /// Empty for a range that splits a letter, as one in a damaged tree may.
    pub fn slice(&self, range: Range<u32>) -> &'a str {
        self.text.as_str().get(range.start as usize..range.end as usize).unwrap_or_default()
    }

    pub fn text_of(&self, node: Node) -> &'a str {
        self.slice(node.range())
    }

    /// A string literal's text, without its prefix and quotes. The text of any other node is left as it is.
    pub fn unquoted(&self, node: Node) -> &'a str {
        self.text_of(self.inside_quotes(node))
    }

    /// The same, and also without the colon of a symbol such as `:name`.
    pub fn word(&self, node: Node) -> &'a str {
        let text = self.unquoted(node);
        if text.len() == node.range().len() { text.strip_prefix(':').unwrap_or(text) } else { text }
    }

    pub fn inside_quotes(&self, node: Node) -> Node {
        const QUOTES: [char; 3] = ['"', '\'', '`'];
        let text = self.text_of(node);
        let literal = text.trim_start_matches(|letter: char| letter.is_alphabetic() || matches!(letter, '$' | '@'));
        let inside = literal.trim_start_matches(QUOTES);
        let start = text.len() - inside.len();
        if literal.starts_with(QUOTES) {
            node.within(start..start + inside.trim_end_matches(QUOTES).len())
        } else {
            node
        }
    }

    pub fn matches(&self) -> &[Match<'a>] {
        &self.matches.all
    }

    pub fn all(&self, construct: Construct) -> impl Iterator<Item = &Match<'a>> {
        self.matches.all.iter().filter(move |found| found.construct == construct)
    }

    /// What the grammar and the `@token.*` captures say of nodes.
    pub fn marks(&self) -> &[(TokenKind, Node)] {
        &self.matches.marks
    }

    pub fn marked(&self, kind: TokenKind) -> impl Iterator<Item = Node> {
        self.marks().iter().filter(move |mark| mark.0 == kind).map(|&(_, node)| node)
    }

    pub fn parts(&self, of: &Match, part: Part) -> impl Iterator<Item = Node> + use<'_> {
        self.matches.parts(of, part)
    }

    pub fn part(&self, of: &Match, part: Part) -> Option<Node> {
        self.parts(of, part).next()
    }

    /// The names in the parts of one sort, each of which may be a list in any spelling.
    pub fn words_in(&self, of: &Match, part: Part) -> Vec<&'a str> {
        let lists = self.parts(of, part).map(|list| self.text_of(list));
        let words = lists.flat_map(|list| list.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        words.filter(|word| !word.is_empty()).collect()
    }

    /// The parts that take a place in a list, which an `@ignore` does not.
    pub fn listed_parts(&self, of: &Match, part: Part) -> SmallVec<[Node; 4]> {
        self.parts(of, part).filter(|&node| !self.is_ignored(node)).collect()
    }

    pub fn is_ignored(&self, node: Node) -> bool {
        self.ignored.contains(&node.id)
    }

    /// The place in [`Self::matches`] of the match that says what expression a node is.
    pub fn expression_index(&self, node: Node) -> Option<usize> {
        self.expressions[node.id as usize].map(|index| index as usize)
    }

    /// The match that says what expression a node is.
    pub fn expression(&self, node: Node) -> Option<&Match<'a>> {
        self.expression_index(node).map(|index| &self.matches.all[index])
    }

    pub fn is(&self, node: Node, construct: Construct) -> bool {
        self.expression(node).is_some_and(|found| found.construct == construct)
    }

    /// The name inside a declarator, such as `p` in `*p[3]`, and the flags of what is wrapped around it.
    pub fn declared_name(&self, mut node: Node) -> (Node, QueryFlags) {
        let mut flags = QueryFlags::empty();
        while let Some(found) = self.expression(node) {
            let inner = match found.construct {
                Construct::Same => self.part(found, Part::Value),
                Construct::Index => self.part(found, Part::Object),
                _ => None,
            };
            // A query may name a node as a part of itself.
            let Some(inner) = inner.filter(|inner| inner.range().len() < node.range().len()) else { break };
            (node, flags) = (inner, flags | found.settings.flags);
        }
        (node, flags)
    }

    /// The `@piece`s of a construct's name, from all patterns about its node.
    pub fn pieces_of(&self, construct: Node) -> Option<&[Node]> {
        self.pieces.of(construct)
    }

    /// The end of the innermost `@branch` or `@scope` at an offset.
    pub fn block_end(&self, offset: u32) -> u32 {
        self.blocks.innermost(offset).map_or(u32::MAX, |block| block.range.end)
    }

    /// The paths of the `@prefix`es that qualify a name at an offset, innermost first.
    pub fn prefixes_at(&self, offset: u32) -> impl Iterator<Item = Node> {
        self.prefixes.around(offset).map(|prefix| prefix.item)
    }

    pub fn is_reparsed(&self, offset: u32) -> bool {
        self.reparsed.innermost(offset).is_some()
    }

    /// The names inside each `@reparse`, each with whether the text around it has parsed as code.
    pub fn reparsed_names(&self) -> impl Iterator<Item = (Node, bool)> {
        self.matches
            .reparsed_names
            .iter()
            .map(|&name| (name, self.reparsed.innermost(name.start).is_some_and(|it| it.item)))
    }

    pub fn is_in_typing(&self, offset: u32) -> bool {
        self.typings.innermost(offset).is_some()
    }
}

fn winning_expressions(matches: &Matches) -> Vec<Option<u32>> {
    let mut by_node = vec![None; matches.node_count];
    for (index, found) in (0..).zip(&matches.all).filter(|(_, found)| found.construct.is_expression()) {
        let best = by_node[found.node.id as usize].get_or_insert(index);
        if found.precedence < matches.all[*best as usize].precedence {
            *best = index;
        }
    }
    by_node
}

fn prefixed_range(matches: &Matches, prefix: &Match) -> Option<(Range<u32>, Node)> {
    let (body, path) = (matches.parts(prefix, Part::Body).next()?, matches.parts(prefix, Part::Path).next()?);
    Some((if prefix.has(QueryFlags::FIRST_NAME_ONLY) { body.start..body.start + 1 } else { body.range() }, path))
}
