//! The part of the project that a question is about.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::base::{Position, RelPath, RelPathBuf};
use crate::query::answer::joined;
use crate::query::lookup::conventions;
use crate::query::snapshot::Snapshot;
use crate::search::is_in_test_folder;
use crate::store::FileRecord;

/// How many paths an error suggests. They must fit in one sentence.
const MAX_PATHS_OFFERED: usize = 12;

pub struct Area {
    pub path: RelPathBuf,
    /// The whole project's files that are neither tests nor generated, in path order.
    pub sources: Vec<FileRecord>,
    /// How many tests and generated files lie in the area.
    pub other_files: usize,
    /// The sources that the question's filter hides.
    hidden: BTreeSet<RelPathBuf>,
}

impl Area {
    /// `wanted` is the path of a folder or a file, or the end of one. The inner error says why it gives no area.
    pub fn of(snapshot: &Snapshot, wanted: &str) -> Result<Result<Self, String>> {
        let files = snapshot.parsed_files()?;
        let path = match resolve(snapshot, &files, wanted) {
            Ok(path) => path,
            Err(reason) => return Ok(Err(reason)),
        };
        let is_test = |path: &RelPath| snapshot.adapters.for_source(path).is_some_and(|adapter| adapter.is_test(path));
        // A stub only declares what another file or a library has.
        let is_other = |file: &FileRecord| {
            file.is_generated
                || is_test(&file.path)
                || is_in_test_folder(&file.path)
                || conventions::is_stub(snapshot, &file.path)
        };
        let (others, sources): (Vec<_>, Vec<_>) = files.into_iter().partition(is_other);
        let other_files = others.iter().filter(|file| file.path.starts_with(&path)).count();
        let mut hidden = BTreeSet::new();
        for file in sources.iter().filter(|file| file.path.starts_with(&path)) {
            let is_admitted = snapshot.filter().admits(&file.path, Position::default(), true, || Ok(false))?;
            hidden.extend((!is_admitted).then(|| file.path.clone()));
        }
        let area = Self { path, sources, other_files, hidden };
        let has_sources = area.files().next().is_some();
        Ok(match (has_sources, other_files) {
            (true, _) => Ok(area),
            _ if !area.hidden.is_empty() => {
                Err("The filters leave no source file, and this answer leaves tests out.".to_owned())
            }
            (false, 0) => Err("The index holds no source file.".to_owned()),
            (false, _) => Err("Only tests and generated files are there, and this answer leaves those out.".to_owned()),
        })
    }

    pub fn holds(&self, path: &RelPath) -> bool {
        path.starts_with(&self.path) && !self.hidden.contains(path)
    }

    pub fn files(&self) -> impl Iterator<Item = &FileRecord> {
        self.sources.iter().filter(|file| self.holds(&file.path))
    }

    pub fn languages(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::new();
        self.files().for_each(|file| *counts.entry(file.language.clone()).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}

fn resolve(snapshot: &Snapshot, files: &[FileRecord], wanted: &str) -> Result<RelPathBuf, String> {
    let spelled = wanted.trim().replace('\\', "/");
    let workspace = snapshot.workspace;
    let full = workspace.root.join(&spelled);
    if full == workspace.root {
        return Ok(RelPathBuf::default());
    }
    let known: BTreeSet<_> = files.iter().flat_map(|file| with_folders(&file.path)).collect();
    if let Some(exact) = workspace.relative(&full).filter(|path| path.is_root() || known.contains(path.as_rel_path())) {
        return Ok(exact);
    }
    let tail = format!("/{}", spelled.trim_end_matches('/'));
    let offer = |paths: Vec<&RelPath>| {
        let rest = paths.len().saturating_sub(MAX_PATHS_OFFERED);
        let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
        joined(&paths[..paths.len() - rest]) + &more
    };
    let fitting: Vec<_> = known.iter().copied().filter(|path| path.as_str().ends_with(&tail)).collect();
    match fitting[..] {
        [only] => Ok(only.to_owned()),
        [] if known.is_empty() => Ok(RelPathBuf::default()),
        [] => {
            let top = known.into_iter().filter(|path| path.parent().is_root()).collect();
            Err(format!("No folder or file in the index has that path. At the top are: {}.", offer(top)))
        }
        _ => Err(format!("Several paths end that way; give one of: {}.", offer(fitting))),
    }
}

/// The folders around a path, outermost first, and then the path.
pub fn with_folders(path: &RelPath) -> impl Iterator<Item = &RelPath> {
    let text = path.as_str();
    text.match_indices('/').map(|(at, _)| RelPath::new(&text[..at])).chain([path])
}
