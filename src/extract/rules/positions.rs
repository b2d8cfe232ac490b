//! Finds definitions by where their names are written, since a rule points at one only by its node.

use std::cell::OnceCell;
use std::ops::Range;

use crate::extract::source::Node;
use crate::ir::facts::{DefId, Facts, NameId};

/// The named definitions, ordered by position. The list is made when a rule first needs it, which in most files none
/// does.
#[derive(Default)]
pub struct Positions(OnceCell<Vec<(u32, DefId)>>);

impl Positions {
    /// Those whose names start in the range.
    pub fn within(&self, facts: &Facts, range: Range<u32>) -> impl Iterator<Item = DefId> + use<'_> {
        let all = self.0.get_or_init(|| {
            let named = facts.def_ids().filter(|&def| facts[def].name != NameId::NONE);
            let mut all: Vec<_> = named.map(|def| (facts[def].at, def)).collect();
            all.sort_unstable();
            all
        });
        let from = &all[all.partition_point(|(at, _)| *at < range.start)..];
        from.iter().take_while(move |(at, _)| *at < range.end).map(|&(_, def)| def)
    }

    pub fn at(&self, facts: &Facts, offset: u32) -> impl Iterator<Item = DefId> + use<'_> {
        self.within(facts, offset..offset + 1)
    }

    /// A function comes before the variable that it is the value of.
    pub fn first_in(&self, facts: &Facts, node: Node) -> Option<DefId> {
        let first = self.within(facts, node.range()).next()?;
        self.at(facts, facts[first].at).min_by_key(|&def| !facts[def].kind.is_callable())
    }
}
