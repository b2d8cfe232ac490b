//! Groups the files that use each other more than the rest, with the Leiden algorithm.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use leiden_rs::{GraphDataBuilder, Leiden, LeidenConfig};

use crate::base::{RelPath, SymbolKind};
use crate::query::features::architecture::project_graph::ProjectGraph;

/// Fixed, so that the same project always gives the same modules.
const SEED: u64 = 1;
/// How hard a folder pulls on a file, as a share of the file's uses. It places the files whose uses point several ways.
const FOLDER_PULL: f64 = 0.5;
/// How hard a folder pulls on one inside it, as a share of that one's own pull. It is weak, so that it only breaks
/// ties.
const PARENT_PULL: f64 = 0.25;
/// The weight of a file that uses nothing, which then stays with its folder.
const MIN_WEIGHT: f64 = 0.1;

pub struct Communities {
    /// The files of each, in path order. The community with most symbols comes first.
    pub members: Vec<Vec<usize>>,
    /// For each file, its community. One outside the area, or with nothing in it, has none.
    pub of_file: Vec<Option<usize>>,
    /// For each file, how many symbols it holds.
    pub sizes: Vec<usize>,
}

pub fn detect(project: &ProjectGraph) -> Result<Communities> {
    let _stage = tracing::debug_span!("communities").entered();
    let mut sizes = vec![0; project.area.sources.len()];
    project.in_area().for_each(|(_, node)| sizes[node.file] += usize::from(node.symbol.kind != SymbolKind::File));
    let mut edges = edges_of_use(project);
    let mut weights = vec![0.0; sizes.len()];
    for (&(a, b), weight) in &edges {
        weights[a] += weight;
        weights[b] += weight;
    }
    let files: Vec<_> = (0..sizes.len()).filter(|&file| sizes[file] > 0 || weights[file] > 0.0).collect();
    let node_count = add_folder_edges(project, &files, &weights, &mut edges);

    let mut builder = GraphDataBuilder::new(node_count);
    for ((a, b), weight) in edges {
        builder.add_edge(a, b, weight)?;
    }
    let leiden = Leiden::new(LeidenConfig { seed: Some(SEED), ..LeidenConfig::default() });
    let partition = leiden.run(&builder.build()?)?.partition;

    let mut grouped: BTreeMap<_, Vec<_>> = BTreeMap::new();
    files.into_iter().for_each(|file| grouped.entry(partition.community_of(file)).or_default().push(file));
    let mut members: Vec<_> = grouped.into_values().collect();
    members.sort_by_cached_key(|files| (Reverse(files.iter().map(|&file| sizes[file]).sum::<usize>()), files[0]));
    let mut of_file = vec![None; sizes.len()];
    for (community, files) in members.iter().enumerate() {
        files.iter().for_each(|&file| of_file[file] = Some(community));
    }
    Ok(Communities { members, of_file, sizes })
}

/// Using a file that everything uses says little, so such an edge is weaker.
fn edges_of_use(project: &ProjectGraph) -> BTreeMap<(usize, usize), f64> {
    let mut counts: BTreeMap<_, f64> = BTreeMap::new();
    for (user, used) in project.uses.iter().map(|&(user, used)| (&project.nodes[user], &project.nodes[used])) {
        if user.is_in_area && used.is_in_area && user.file != used.file {
            *counts.entry((user.file, used.file)).or_default() += 1.0;
        }
    }
    let mut users = vec![0.0; project.area.sources.len()];
    counts.keys().for_each(|&(_, used)| users[used] += 1.0);
    let mut edges = BTreeMap::new();
    for ((user, used), count) in counts {
        *edges.entry((user.min(used), user.max(used))).or_default() += (count / users[used]).sqrt();
    }
    edges
}

/// Adds a node for each folder, numbered after the files. Gives the number of all nodes.
fn add_folder_edges(
    project: &ProjectGraph,
    files: &[usize],
    weights: &[f64],
    edges: &mut BTreeMap<(usize, usize), f64>,
) -> usize {
    let mut folders: BTreeMap<&RelPath, Vec<(usize, f64)>> = BTreeMap::new();
    for &file in files {
        let pull = FOLDER_PULL * weights[file].max(MIN_WEIGHT);
        folders.entry(project.path(file).parent()).or_default().push((file, pull));
    }
    let mut next = weights.len();
    // A folder sorts before those in it, and so is taken after them.
    while let Some((folder, contents)) = folders.pop_last() {
        edges.extend(contents.iter().map(|&(inner, pull)| ((inner, next), pull)));
        if !folder.is_root() {
            let pull = PARENT_PULL * contents.iter().map(|(_, pull)| pull).sum::<f64>();
            folders.entry(folder.parent()).or_default().push((next, pull));
        }
        next += 1;
    }
    next
}
