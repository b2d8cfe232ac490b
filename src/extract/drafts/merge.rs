//! Merges the matches that describe one definition, so that a query can state each optional part on its own.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::draft::Draft;
use super::translate::kind_of;
use crate::extract::source::{Match, Source};
use crate::language::pattern::NodeId;
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// The file's definitions in source order, each before those inside it.
pub fn merged<'a>(source: &'a Source<'a>) -> Vec<Draft<'a>> {
    let describes = |found: &&Match| matches!(found.construct, Construct::Define(_) | Construct::Amend);
    let mut matches: Vec<_> = source.matches().iter().filter(describes).collect();
    matches.sort_by_key(|found| (found.construct == Construct::Amend, found.precedence));

    let mut drafts: Vec<Draft> = Vec::new();
    let mut by_node: FxHashMap<NodeId, SmallVec<[usize; 1]>> = FxHashMap::default();
    let mut by_name: FxHashMap<NodeId, usize> = FxHashMap::default();
    for found in matches {
        let binds = source.part(found, Part::Name).or_else(|| source.part(found, Part::Pattern));
        let of_node = by_node.entry(found.node.id).or_default();
        let of_name = binds.and_then(|name| by_name.get(&name.id)).copied();
        let Construct::Define(kind) = found.construct else {
            let amended = if binds.is_some() { of_name.as_slice() } else { of_node.as_slice() };
            amended.iter().for_each(|&index| drafts[index].add_parts_and_flags_of(found));
            continue;
        };
        let kind = kind_of(kind);
        if found.has(QueryFlags::GENERATED) {
            drafts.extend(Draft::new(source, kind, found, binds).each_generated());
            continue;
        }
        if found.has(QueryFlags::ADDITIONAL) {
            drafts.push(Draft::new(source, kind, found, binds));
            continue;
        }
        // One node may define several variables, but a function or type has one name, whatever later patterns say.
        let rival = of_node.first().copied().filter(|_| binds.is_none() || kind.opens_a_scope());
        match of_name.or(rival) {
            Some(index) if drafts[index].node == found.node && of_name.is_some() == binds.is_some() => {
                drafts[index].add_parts_and_flags_of(found);
            }
            Some(_) => {}
            None => {
                of_node.push(drafts.len());
                by_name.extend(binds.map(|name| (name.id, drafts.len())));
                drafts.push(Draft::new(source, kind, found, binds));
            }
        }
    }
    drafts.sort_by_key(|draft| (draft.node.start, Reverse(draft.node.end), draft.binds.map(|name| name.start)));
    drafts
}
