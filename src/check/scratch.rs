//! An index that lasts as long as one check.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::GraphKind;
use crate::base::RelPath;
use crate::index::{Enricher, Index, Progress};
use crate::query::{Snapshot, server_report};
use crate::workspace::Workspace;

pub fn folder() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("callweave-check-").tempdir();
    folder.context("cannot create a temporary folder; set TMPDIR to a folder that can be written")
}

/// Indexes a project into `folder`.
pub fn index(workspace: Workspace, folder: &TempDir, graph: GraphKind, progress: &dyn Progress) -> Result<Index> {
    let workspace = Workspace { home: folder.path().canonicalize()?.join("index"), relocation: None, ..workspace };
    let index = Index::rebuild(workspace, progress)?;
    if graph == GraphKind::Syntax {
        return Ok(index);
    }
    let mut enricher = Enricher::new(index, Default::default());
    enricher.settle(progress)?;
    Ok(enricher.into_index())
}

/// Says, for each language of these files that no server has settled, why not.
pub fn missing_servers<'a>(snapshot: &Snapshot, paths: impl Iterator<Item = &'a RelPath>) -> Result<Vec<String>> {
    let served = |path| snapshot.adapters.for_source(path).filter(|adapter| adapter.can_serve(path));
    let languages: BTreeSet<_> = paths.filter_map(served).map(|adapter| adapter.name).collect();
    let mut reasons = Vec::new();
    for language in languages {
        let report = server_report(snapshot, language)?;
        if report.server.is_none() {
            let problems = report.problems.iter().map(|problem| format!(": {problem}"));
            reasons.push(format!("no {language} server ran{}", problems.collect::<String>()));
        }
    }
    Ok(reasons)
}
