//! The names that no one node holds, since they are in several pieces, such as the selector in `[a move:b to:c]`.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::matches::{Matches, Node};
use crate::language::pattern::NodeId;
use crate::language::vocabulary::Part;

/// The `@piece`s of each construct's name, in source order.
pub(super) struct Pieces(FxHashMap<NodeId, SmallVec<[Node; 4]>>);

impl Pieces {
    pub fn find(matches: &Matches) -> Self {
        let mut all: FxHashMap<_, SmallVec<[Node; 4]>> = FxHashMap::default();
        for found in &matches.all {
            matches.parts(found, Part::Piece).for_each(|piece| all.entry(found.node.id).or_default().push(piece));
        }
        for pieces in all.values_mut() {
            pieces.sort_unstable_by_key(|piece| piece.start);
            pieces.dedup_by_key(|piece| piece.start);
        }
        Self(all)
    }

    pub fn of(&self, construct: Node) -> Option<&[Node]> {
        self.0.get(&construct.id).map(|pieces| &pieces[..])
    }
}
