//! Tree-sitter's query language, matched by backtracking over a flat copy of the tree.
//!
//! Tree-sitter's own engine analyses the whole grammar to compile a query, and steps every open pattern at every node.
//! That cost as much as parsing did. A test holds this module to that engine's matches.

mod deferred;
mod parse;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use std::num::NonZeroU16;

use regex::bytes::Regex;

pub use deferred::{Deferred, deferred};
use tree_sitter::Language;

pub use parse::unknown_node;
pub use search::{BudgetError, QueryMatch};
pub use tree::{FlatTree, NodeId};

/// A position in [`Query::capture_names`].
pub type CaptureId = usize;
type KindId = u16;
type FieldId = NonZeroU16;

const ERROR_KIND: KindId = KindId::MAX;

pub struct Query {
    pub capture_names: Vec<String>,
    pub patterns: Vec<Pattern>,
    /// For each kind of node, the patterns that can start at one. Errors come last.
    starters: Vec<Vec<usize>>,
}

pub struct Pattern {
    /// Where it starts in the query's text.
    pub offset: usize,
    pub captures: Vec<CaptureId>,
    /// The key and value of each `#set!`.
    pub properties: Vec<(String, Option<String>)>,
    root: Step,
    conditions: Vec<Condition>,
    /// With an optional step, conditions wait for the whole match, since a failed one must not make that step look
    /// absent.
    has_optional: bool,
}

/// An error in a query, with its offset in the text.
#[derive(Debug)]
pub struct QueryError {
    pub offset: usize,
    pub message: String,
}

struct Step {
    shape: Shape,
    field: Option<FieldId>,
    /// No named node may come between the step before and this one.
    is_anchored: bool,
    /// No named node may follow.
    is_last: bool,
    is_optional: bool,
    /// Whether it or a step within it has a capture. If not, one way to match it is as good as all.
    has_captures: bool,
}

enum Shape {
    Node { kind: Kind, captures: Vec<CaptureId>, children: Vec<Step>, absent: Vec<FieldId> },
    Either(Vec<Step>),
    Siblings(Box<Step>, Vec<Step>),
}

#[derive(Clone, Copy)]
enum Kind {
    Is(KindId),
    Named,
    Any,
}

/// A test of a captured node. It holds if nothing was captured.
struct Condition {
    capture: CaptureId,
    test: Test,
    is_negated: bool,
}

enum Test {
    OneOf(Vec<String>),
    Matches(Deferred<Regex>),
    SameAs(CaptureId),
    HasKind(Vec<KindId>),
}

impl Query {
    pub fn new(grammar: &Language, source: &str) -> Result<Self, QueryError> {
        let (patterns, capture_names) = parse::patterns(grammar, source)?;
        let kinds = (0..grammar.node_kind_count() as KindId).chain([ERROR_KIND]);
        let starters_of = |kind| {
            let is_named = kind == ERROR_KIND || grammar.node_kind_is_named(kind);
            (0..patterns.len()).filter(|&index| patterns[index].root.can_start_at(kind, is_named)).collect()
        };
        Ok(Self { starters: kinds.map(starters_of).collect(), capture_names, patterns })
    }

    fn starting_at(&self, kind: KindId) -> &[usize] {
        &self.starters[usize::from(kind).min(self.starters.len() - 1)]
    }
}

impl Step {
    fn can_start_at(&self, kind: KindId, is_named: bool) -> bool {
        match &self.shape {
            Shape::Node { kind: wanted, .. } => wanted.admits(kind, is_named),
            Shape::Either(branches) => branches.iter().any(|branch| branch.can_start_at(kind, is_named)),
            Shape::Siblings(first, _) => first.can_start_at(kind, is_named),
        }
    }
}

impl Kind {
    fn admits(self, kind: KindId, is_named: bool) -> bool {
        match self {
            Self::Is(wanted) => kind == wanted,
            Self::Named => is_named && kind != ERROR_KIND,
            Self::Any => kind != ERROR_KIND,
        }
    }
}
