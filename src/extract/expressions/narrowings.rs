//! The stretches of code in which a test such as `isinstance(x, Cart)` has shown an expression's type.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::Nesting;
use crate::extract::source::{Node, Source};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// By the text of an expression, the ranges in which it has a narrower type, with that type's node.
pub struct Narrowings<'a>(FxHashMap<&'a str, Nesting<Node>>);

impl<'a> Narrowings<'a> {
    pub fn find(source: &Source<'a>) -> Self {
        let mut all: FxHashMap<&str, Vec<(Range<u32>, Node)>> = FxHashMap::default();
        for found in source.all(Construct::Narrow) {
            let Some((value, to)) = source.part(found, Part::Value).zip(source.part(found, Part::Type)) else {
                continue;
            };
            let rest_of_block = found.node.end..source.block_end(found.node.start);
            let body = source.part(found, Part::Body).filter(|_| !found.has(QueryFlags::REST_OF_BLOCK));
            all.entry(source.text_of(value)).or_default().push((body.map_or(rest_of_block, Node::range), to));
        }
        if all.is_empty() {
            return Self(FxHashMap::default());
        }
        // An assignment ends what a test has shown.
        for found in source.matches().iter().filter(|found| matches!(found.construct, Construct::Define(_))) {
            let bound = source.part(found, Part::Pattern).or_else(|| source.part(found, Part::Name));
            let affected = bound.and_then(|bound| all.get_mut(source.text_of(bound))).into_iter().flatten();
            for (range, _) in affected.filter(|(range, _)| range.contains(&found.node.start)) {
                range.end = range.end.min(found.node.end);
            }
        }
        Self(all.into_iter().map(|(text, ranges)| (text, Nesting::new(ranges))).collect())
    }

    /// The node of the type that an expression has been shown to have.
    pub fn type_of(&self, source: &Source<'a>, value: Node) -> Option<Node> {
        // Most files have none, and the text of a long chain is costly to hash.
        if self.0.is_empty() {
            return None;
        }
        Some(self.0.get(source.text_of(value))?.innermost(value.start)?.item)
    }
}
