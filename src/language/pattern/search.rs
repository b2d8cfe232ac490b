//! Finds every way in which a query's patterns fit a tree.

use std::ops::Range;

use super::tree::FlatNode;
use super::{CaptureId, Condition, FlatTree, NodeId, Query, Shape, Step, Test};
use crate::base::Budget;

/// How many nodes are tried between two readings of the clock, which costs far more than one try.
const TRIES_PER_CLOCK_READING: u32 = 1 << 14;

pub struct QueryMatch<'a> {
    /// A position in [`Query::patterns`].
    pub pattern: usize,
    /// In source order, and for one node as they are written.
    pub captures: &'a [(CaptureId, NodeId)],
}

pub struct BudgetError;

impl Query {
    /// Reports the matches of the enabled patterns that start at `nodes`, ordered by node and then by pattern.
    pub fn search(
        &self,
        tree: &FlatTree,
        nodes: Range<NodeId>,
        text: &[u8],
        is_enabled: &[bool],
        budget: Budget,
        mut report: impl FnMut(QueryMatch),
    ) -> Result<(), BudgetError> {
        let mut search = Search { tree, text, early: &[], captures: Vec::new(), tries: 0, budget, is_late: false };
        let mut previous = Vec::new();
        for node in nodes {
            for &index in self.starting_at(tree[node].kind).iter().filter(|&&index| is_enabled[index]) {
                let pattern = &self.patterns[index];
                previous.clear();
                search.early = if pattern.has_optional { &[] } else { &pattern.conditions };
                search.at(&pattern.root, node, &mut |search, _| {
                    // Two branches of an alternation can fit the same nodes.
                    if search.captures != previous && pattern.conditions.iter().all(|it| search.meets(it)) {
                        previous.clone_from(&search.captures);
                        report(QueryMatch { pattern: index, captures: &search.captures });
                    }
                    true
                });
            }
        }
        if search.is_late { Err(BudgetError) } else { Ok(()) }
    }
}

struct Search<'a> {
    tree: &'a FlatTree,
    text: &'a [u8],
    /// The conditions to test as soon as their node is captured.
    early: &'a [Condition],
    /// The captures of the steps that fit so far.
    captures: Vec<(CaptureId, NodeId)>,
    tries: u32,
    budget: Budget,
    is_late: bool,
}

/// The rest of a pattern. It gets the first sibling that is not yet used, and says whether it fits.
type Rest<'r, 'a> = &'r mut dyn FnMut(&mut Search<'a>, Option<NodeId>) -> bool;

impl<'a> Search<'a> {
    /// Tries a step at exactly this node, and the rest once for each way in which it fits.
    fn at(&mut self, step: &Step, id: NodeId, rest: Rest<'_, 'a>) -> bool {
        let (tree, node) = (self.tree, &self.tree[id]);
        if step.field.is_some() && step.field != node.field {
            return false;
        }
        let may_end_before = |next| !step.is_last || !tree.siblings_from(next).any(|later| tree[later].is_named);
        match &step.shape {
            Shape::Node { kind, captures, children, absent } => {
                let next = tree.next_sibling(id);
                let has_field = |&field| tree.children(id).any(|child| tree[child].field == Some(field));
                if !kind.admits(node.kind, node.is_named) || !may_end_before(next) || absent.iter().any(has_field) {
                    return false;
                }
                let earlier = self.captures.len();
                self.captures.extend(captures.iter().map(|&capture| (capture, id)));
                let is_met = |it: &Condition| !captures.contains(&it.capture) || self.meets(it);
                let fits = (captures.is_empty() || self.early.iter().all(is_met))
                    && self.among(children, tree.first_child(id), &mut |search, _| rest(search, next));
                self.captures.truncate(earlier);
                fits
            }
            Shape::Either(branches) => branches.iter().fold(false, |fits, branch| {
                self.at(branch, id, &mut |search, next| may_end_before(next) && rest(search, next)) | fits
            }),
            Shape::Siblings(first, others) => self.at(first, id, &mut |search, next| {
                search.among(others, next, &mut |search, next| may_end_before(next) && rest(search, next))
            }),
        }
    }

    /// Tries the steps in order on a node and its later siblings. An optional one is left out only if it must be.
    fn among(&mut self, steps: &[Step], from: Option<NodeId>, rest: Rest<'_, 'a>) -> bool {
        let Some((step, later)) = steps.split_first() else { return rest(self, from) };
        let tree = self.tree;
        let mut fits = false;
        for node in tree.siblings_from(from) {
            if self.is_out_of_time() {
                return false;
            }
            if step.has_captures {
                fits |= self.at(step, node, &mut |search, next| search.among(later, next, rest));
            } else if let Some(next) = self.end_of(step, node) {
                fits |= self.among(later, next, rest);
                if !later.first().is_some_and(|following| following.is_anchored) {
                    break;
                }
            }
            if step.is_anchored && tree[node].is_named {
                break;
            }
        }
        fits || (step.is_optional && self.among(later, from, rest))
    }

    /// If the step fits here, the first sibling that it leaves.
    fn end_of(&mut self, step: &Step, node: NodeId) -> Option<Option<NodeId>> {
        let mut end = None;
        self.at(step, node, &mut |_, next| {
            end.get_or_insert(next);
            true
        });
        end
    }

    fn is_out_of_time(&mut self) -> bool {
        self.tries = (self.tries + 1) % TRIES_PER_CLOCK_READING;
        self.is_late = self.is_late || (self.tries == 0 && self.budget.is_spent());
        self.is_late
    }

    fn meets(&self, condition: &Condition) -> bool {
        let text = |node: &FlatNode| self.text.get(node.start as usize..node.end as usize).unwrap_or_default();
        self.captured(condition.capture).all(|node| match &condition.test {
            Test::OneOf(words) => words.iter().any(|word| word.as_bytes() == text(node)) != condition.is_negated,
            Test::Matches(regex) => regex.is_match(text(node)) != condition.is_negated,
            Test::SameAs(other) => {
                self.captured(*other).all(|other| (text(other) == text(node)) != condition.is_negated)
            }
            Test::HasKind(kinds) => kinds.contains(&node.kind) != condition.is_negated,
        })
    }

    fn captured(&self, by: CaptureId) -> impl Iterator<Item = &FlatNode> {
        self.captures.iter().filter(move |(capture, _)| *capture == by).map(|&(_, node)| &self.tree[node])
    }
}
