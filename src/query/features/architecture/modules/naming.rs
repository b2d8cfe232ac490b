//! Names a group of files by the fewest paths that stand for it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::base::RelPath;
use crate::query::answer::joined;
use crate::query::features::architecture::area::with_folders;

/// A folder stands for a group that holds this percentage of it: a clear majority, so that only one group can.
const MIN_OWNED_PERCENT: usize = 67;
/// A smaller part of a group is left out of its name, where it would only distract.
const MIN_NAMED_PERCENT: usize = 8;
/// A name with more paths no longer reads as a name.
const MAX_PATHS_IN_NAME: usize = 3;

/// The weight of each file and of each folder around one.
pub struct PathWeights<'a>(BTreeMap<&'a RelPath, usize>);

impl<'a> PathWeights<'a> {
    pub fn of(files: impl IntoIterator<Item = (&'a RelPath, usize)>) -> Self {
        let mut weights = BTreeMap::new();
        for (path, weight) in files {
            with_folders(path).for_each(|place| *weights.entry(place).or_default() += weight);
        }
        Self(weights)
    }

    fn at(&self, path: &RelPath) -> usize {
        self.0.get(path).copied().unwrap_or(0)
    }
}

/// The folders and files that cover a group, each with its weight, heaviest first. `shared` is the folder that holds
/// all groups.
pub fn cover<'a>(group: &[(&'a RelPath, usize)], all: &PathWeights, shared: &RelPath) -> Vec<(&'a RelPath, usize)> {
    let own = PathWeights::of(group.iter().copied());
    let is_owned = |place: &&RelPath| match shared.starts_with(place) {
        true => own.at(place) == all.at(place),
        false => own.at(place) * 100 >= all.at(place) * MIN_OWNED_PERCENT,
    };
    let mut parts: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(path, _) in group {
        parts.entry(with_folders(path).find(is_owned).unwrap_or(path)).or_default().push(path);
    }
    let narrowed = |files: Vec<&'a RelPath>| if let [only] = files[..] { only } else { common_folder(files) };
    let mut paths: Vec<_> = parts.into_values().map(narrowed).map(|path| (path, own.at(path))).collect();
    paths.sort_by_key(|&(_, weight)| Reverse(weight));
    paths
}

/// As `app/{db, forms/fields.py}, …`.
pub fn name(cover: &[(&RelPath, usize)]) -> String {
    let whole: usize = cover.iter().map(|(_, weight)| weight).sum();
    let large = cover.iter().filter(|(_, weight)| weight * 100 >= whole * MIN_NAMED_PERCENT).count();
    let count = if large == 0 { MAX_PATHS_IN_NAME } else { large.min(MAX_PATHS_IN_NAME) };
    let shown: Vec<_> = cover.iter().take(count).map(|&(path, _)| path).collect();
    braced(&shown, if shown.len() < cover.len() { ", …" } else { "" })
}

/// Writes the folder that the paths share only once. `rest` stands for those left out.
pub fn braced(paths: &[&RelPath], rest: &str) -> String {
    let folder = if paths.len() > 1 { common_folder(paths.iter().copied()) } else { RelPath::ROOT };
    let list = joined(paths.iter().filter_map(|path| path.strip_prefix(folder)));
    if folder.is_root() { list + rest } else { format!("{folder}/{{{list}}}{rest}") }
}

pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a RelPath>) -> &'a RelPath {
    let widened = |mut folder: &'a RelPath, other: &RelPath| {
        while !other.starts_with(folder) {
            folder = folder.parent();
        }
        folder
    };
    paths.into_iter().map(RelPath::parent).reduce(widened).unwrap_or(RelPath::ROOT)
}
