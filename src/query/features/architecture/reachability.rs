//! Counts what each of many symbols can reach, without a walk for each.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

/// One pass over the graph carries a bit for each start.
const STARTS_PER_PASS: usize = u64::BITS as usize;

/// For each start, how many other nodes lie at the end of some chain of `edges`.
pub fn reachable_counts(node_count: usize, edges: &[(usize, usize)], starts: &[usize]) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::with_capacity(node_count, edges.len());
    (0..node_count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.iter().map(|&(from, to)| (NodeIndex::new(from), NodeIndex::new(to))));
    // With each cycle drawn together into one group, callers come before their callees.
    let groups: Vec<_> = kosaraju_scc(&graph).into_iter().rev().collect();
    let mut group_of = vec![0; node_count];
    for (number, group) in groups.iter().enumerate() {
        group.iter().for_each(|node| group_of[node.index()] = number);
    }
    let mut links: Vec<_> = edges.iter().map(|&(from, to)| (group_of[from], group_of[to])).collect();
    links.sort_unstable();
    links.dedup();

    let mut counts = vec![0; starts.len()];
    for (starts, counts) in starts.chunks(STARTS_PER_PASS).zip(counts.chunks_mut(STARTS_PER_PASS)) {
        let mut reached = vec![0u64; groups.len()];
        starts.iter().enumerate().for_each(|(bit, &start)| reached[group_of[start]] |= 1 << bit);
        for &(from, to) in &links {
            reached[to] |= reached[from];
        }
        for (group, mut bits) in groups.iter().zip(reached) {
            while bits != 0 {
                counts[bits.trailing_zeros() as usize] += group.len();
                bits &= bits - 1;
            }
        }
    }
    counts.into_iter().map(|with_start| with_start - 1).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn counts_agree_with_a_plain_walk() {
        let mut random = fastrand::Rng::with_seed(7);
        let edges: Vec<_> = (0..260).map(|_| (random.usize(..200), random.usize(..200))).collect();
        let walk = |start| {
            let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
            while let Some(node) = open.pop() {
                open.extend(edges.iter().filter(|&&(from, to)| from == node && seen.insert(to)).map(|edge| edge.1));
            }
            seen.len() - 1
        };
        assert_eq!(reachable_counts(200, &edges, &Vec::from_iter(0..200)), Vec::from_iter((0..200).map(walk)));
    }
}
