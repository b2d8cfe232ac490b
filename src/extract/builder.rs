//! The state that the steps of an extraction share.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use smallvec::SmallVec;

use super::matches::{Match, Matches, Node};
use super::nesting::Nesting;
use super::strategies::ruby_bare_names::BareNames;
use crate::base::SourceText;
use crate::ir::facts::{DefId, Expr, ExprId, ExprNode, Facts, NameId, Names, ScopeId};
use crate::language::pattern::NodeId;
use crate::language::spec::AdapterSpec;
use crate::language::vocabulary::{Construct, Flags, Part};

pub struct Builder<'a> {
    pub path: &'a str,
    pub text: &'a SourceText,
    pub matches: &'a Matches<'a>,
    pub spec: &'a AdapterSpec,
    pub facts: Facts,
    /// Where each definition is written, by `DefId`.
    pub layouts: Vec<Layout>,
    /// By `ScopeId`.
    pub scopes: Nesting<()>,
    pub blocks: Nesting<()>,
    /// The definitions that are expressions too, such as closures, by node.
    pub defined_by: FxHashMap<NodeId, DefId>,
    /// The match that explains each expression, by node.
    pub expressions: Vec<Option<u32>>,
    /// By match, so that no node gives two sites.
    pub lowered: Vec<Option<Expr>>,
    /// Offsets at which a name is already accounted for, and so is no reference of its own.
    pub claimed: Vec<bool>,
    /// The nodes that count for nothing, even in a list of arguments.
    pub ignored: FxHashSet<NodeId>,
    pub prefixes: Nesting<Node>,
    /// The `@piece`s of each name that is written in several, by the node of its construct.
    pub pieces: FxHashMap<NodeId, SmallVec<[Node; 4]>>,
    /// The types that are written like expressions.
    pub typings: Nesting<()>,
    /// For the text of an expression, the ranges in which it has a narrower type.
    pub narrowings: FxHashMap<&'a str, Nesting<Node>>,
    /// The name of the first parameter in each function's scope.
    pub first_parameters: FxHashMap<ScopeId, NameId>,
    /// These two are made when a rule first needs them: what the file imports, and where each name is defined.
    pub imports: OnceCell<Vec<&'a str>>,
    pub by_position: OnceCell<Vec<(u32, DefId)>>,
    /// The types in doc comments, by offset, since one may describe several definitions.
    pub documented: FxHashMap<u32, Expr>,
    /// Each type's first supertype that is no mixin.
    pub parents: FxHashMap<DefId, Expr>,
    pub bare: BareNames<'a>,
    pub depth: u32,
    interned: FxHashMap<&'a str, NameId>,
}

#[derive(Clone)]
pub struct Layout {
    pub node: Range<u32>,
    /// The node with its decorators and keywords.
    pub span: Range<u32>,
    /// From the name to the end of any type that is written after it.
    pub declarator: Range<u32>,
    pub value_start: Option<u32>,
    pub body: Option<Range<u32>>,
    pub doc: Option<Range<u32>>,
    /// A signature above it, which describes it better than its header does.
    pub signature: Option<Range<u32>>,
    /// A hash of its written types and supertypes, which some languages put outside the header.
    pub types: u64,
}

impl<'a> Builder<'a> {
    pub fn new(path: &'a str, text: &'a SourceText, matches: &'a Matches<'a>, spec: &'a AdapterSpec) -> Self {
        let mut builder = Self {
            path,
            text,
            matches,
            spec,
            facts: Facts {
                names: Names::new(spec.scopes.ignore_case),
                lines: text.lines().clone(),
                ..Facts::default()
            },
            layouts: Vec::new(),
            scopes: Nesting::default(),
            blocks: Nesting::default(),
            defined_by: FxHashMap::default(),
            expressions: vec![None; matches.node_count],
            lowered: vec![None; matches.all.len()],
            claimed: vec![false; text.as_str().len() + 1],
            ignored: FxHashSet::default(),
            prefixes: Nesting::default(),
            pieces: FxHashMap::default(),
            typings: Nesting::default(),
            narrowings: FxHashMap::default(),
            first_parameters: FxHashMap::default(),
            imports: OnceCell::new(),
            by_position: OnceCell::new(),
            documented: FxHashMap::default(),
            parents: FxHashMap::default(),
            bare: BareNames::default(),
            depth: 0,
            interned: FxHashMap::default(),
        };
        builder.intern("");
        builder.survey();
        builder
    }

    /// Notes what the later steps need to look up by node or by offset.
    fn survey(&mut self) {
        let matches = self.matches;
        for (index, found) in matches.all.iter().enumerate() {
            for name in matches.parts(found, Part::Name).filter(|_| !found.construct.is_rule()) {
                self.claimed[name.start as usize] = true;
            }
            if matches!(found.construct, Construct::Ignore | Construct::Module | Construct::Package) {
                self.claimed[found.node.start as usize..found.node.end as usize].fill(true);
            }
            if found.construct == Construct::Ignore {
                self.ignored.insert(found.node.id);
            }
            if found.construct == Construct::Package {
                self.facts.package = Some(self.intern(self.source(found.node)));
            }
            if found.construct.is_expression() {
                let best = self.expressions[found.node.id as usize].get_or_insert(index as u32);
                if found.precedence < matches.all[*best as usize].precedence {
                    *best = index as u32;
                }
            }
        }
        let blocks = self.all(Construct::Branch).chain(self.all(Construct::Scope));
        self.blocks = Nesting::new(blocks.map(|block| (block.node.range(), ())));
        let prefix = |found: &Match| {
            let (body, is_leading) = (matches.part(found, Part::Body)?, found.settings.flags.contains(Flags::LEADING));
            Some((if is_leading { body.start..body.start + 1 } else { body.range() }, matches.part(found, Part::Path)?))
        };
        self.prefixes = Nesting::new(self.all(Construct::Prefix).filter_map(prefix));
        self.typings = Nesting::new(self.all(Construct::Typing).map(|typing| (typing.node.range(), ())));
        self.find_narrowings();
        self.find_pieces();
    }

    fn find_narrowings(&mut self) {
        let matches = self.matches;
        let mut narrowings: FxHashMap<&str, Vec<(Range<u32>, Node)>> = FxHashMap::default();
        for found in self.all(Construct::Narrow) {
            let (Some(value), Some(to)) = (matches.part(found, Part::Value), matches.part(found, Part::Type)) else {
                continue;
            };
            let after = found.node.end..self.block_end(found.node.start);
            let within = matches.part(found, Part::Body).filter(|_| !found.settings.flags.contains(Flags::AFTER));
            narrowings.entry(self.source(value)).or_default().push((within.map_or(after, Node::range), to));
        }
        if narrowings.is_empty() {
            return;
        }
        // An assignment ends what a test has shown.
        for found in matches.all.iter().filter(|found| matches!(found.construct, Construct::Define(_))) {
            let bound = matches.part(found, Part::Pattern).or_else(|| matches.part(found, Part::Name));
            let affected = bound.and_then(|bound| narrowings.get_mut(self.source(bound))).into_iter().flatten();
            for (range, _) in affected.filter(|(range, _)| range.contains(&found.node.start)) {
                range.end = range.end.min(found.node.end);
            }
        }
        self.narrowings = narrowings.into_iter().map(|(text, ranges)| (text, Nesting::new(ranges))).collect();
    }

    pub fn finish(mut self) -> Facts {
        self.facts.defs.shrink_to_fit();
        self.facts.sites.shrink_to_fit();
        self.facts.expr_nodes.shrink_to_fit();
        self.facts
    }

    pub fn all(&self, construct: Construct) -> impl Iterator<Item = &'a Match<'a>> + use<'a> {
        self.matches.all.iter().filter(move |found| found.construct == construct)
    }

    /// The match that says what kind of expression a node is.
    pub fn explanation(&self, node: Node) -> Option<&'a Match<'a>> {
        self.expressions[node.id as usize].map(|index| &self.matches.all[index as usize])
    }

    /// A match's parts of one sort, without those that the query ignores.
    pub fn parts(&self, found: &Match, part: Part) -> SmallVec<[Node; 4]> {
        self.matches.parts(found, part).filter(|node| !self.ignored.contains(&node.id)).collect()
    }

    /// The name inside a declarator or a qualified name, and the flags of what is wrapped around it.
    pub fn core_of(&self, mut node: Node) -> (Node, Flags) {
        let mut flags = Flags::empty();
        while let Some(found) = self.explanation(node) {
            let inner =
                self.matches.part(found, if found.construct == Construct::Index { Part::Object } else { Part::Value });
            let is_wrapper = matches!(found.construct, Construct::Same | Construct::Index);
            let Some(inner) = inner.filter(|inner| is_wrapper && inner.end - inner.start < node.end - node.start)
            else {
                break;
            };
            (node, flags) = (inner, flags | found.settings.flags);
        }
        (node, flags)
    }

    pub fn source(&self, node: Node) -> &'a str {
        self.slice(node.range())
    }

    pub fn slice(&self, range: Range<u32>) -> &'a str {
        self.text.as_str().get(range.start as usize..range.end as usize).unwrap_or_default()
    }

    /// A node's text as a name: without the quotes or brackets that some places allow around one.
    pub fn name_at(&mut self, node: Node) -> NameId {
        let text = self.source(node);
        let is_quoted =
            text.len() > 2 && text.starts_with(['"', '\'', '`', '<']) && text.ends_with(['"', '\'', '`', '>']);
        self.intern(if is_quoted { &text[1..text.len() - 1] } else { text })
    }

    pub fn intern(&mut self, name: &'a str) -> NameId {
        match self.interned.entry(name) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => *slot.insert(self.facts.names.push(name)),
        }
    }

    /// The name of a field that is known only by its position.
    pub fn ordinal(&mut self, index: usize) -> NameId {
        self.facts.names.push(&index.to_string())
    }

    pub fn expr_node(&mut self, expr_node: ExprNode) -> Expr {
        self.facts.expr_nodes.push(expr_node);
        Expr::Node(ExprId(self.facts.expr_nodes.len() as u32 - 1))
    }

    pub fn scope_at(&self, offset: u32) -> ScopeId {
        ScopeId(self.scopes.indices_around(offset).next().unwrap_or(0))
    }

    pub fn block_end(&self, offset: u32) -> u32 {
        self.blocks.innermost(offset).map_or(u32::MAX, |block| block.range.end)
    }

    /// The definitions whose scopes hold `offset`, innermost first.
    pub fn owners_around(&self, offset: u32) -> impl Iterator<Item = DefId> {
        self.facts.scopes_from(self.scope_at(offset)).filter_map(|scope| self.facts[scope].owner)
    }
}
