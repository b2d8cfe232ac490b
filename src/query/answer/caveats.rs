//! Why an answer may be incomplete: work that is pending, servers that have not run, and files that were not read.

use anyhow::Result;

use super::wording::counted;
use crate::index::{SCAN_REPORT, ServerReport};
use crate::language::modules::FAULT;
use crate::query::snapshot::Snapshot;
use crate::store::FileRecord;

/// Covers only the languages that the question has looked at so far, so call it last.
pub fn caveats(snapshot: &Snapshot) -> Result<Vec<String>> {
    let mut caveats = Vec::from_iter(snapshot.pending.clone());
    // A script's missing server says nothing of an answer about the program beside it.
    let concerned = snapshot.families_looked_at();
    let is_concerned = |adapter: &str| {
        concerned.is_empty() || snapshot.adapters.named(adapter).is_some_and(|it| concerned.contains(it.family()))
    };
    let (mut unchecked, mut unserved) = (Vec::new(), Vec::new());
    for (language, files) in snapshot.store.waiting_counts()?.into_iter().filter(|(adapter, _)| is_concerned(adapter)) {
        let report: ServerReport = snapshot.store.report(&language)?.unwrap_or_default();
        let files = counted(files as usize, &format!("{language} file"));
        match (report.server, report.problems.last()) {
            (None, Some(problem)) => unserved.push((files, problem.clone())),
            _ => unchecked.push(files),
        }
    }
    match &unserved[..] {
        [] => {}
        [(files, problem)] => caveats.push(format!("No language server has checked {files}: {problem}.")),
        several => {
            let files = several.iter().map(|(files, _)| files.as_str()).collect::<Vec<_>>().join(", ");
            caveats.push(format!("No language server has checked {files}; `callweave doctor` says why."));
        }
    }
    if !unchecked.is_empty() {
        let files = unchecked.join(", ");
        caveats.push(format!("A language server has yet to check {files}; until then their edges come from syntax."));
    }
    let matters = |file: &&FileRecord| {
        is_concerned(&file.adapter) || snapshot.adapters.for_manifest(&file.path).iter().any(|it| is_concerned(it.name))
    };
    let flawed = snapshot.store.files_with_notes()?.iter().filter(matters).count()
        + snapshot.store.manifests_with(FAULT)?.iter().filter(|(_, adapter, _)| is_concerned(adapter)).count()
        + snapshot.store.report::<Vec<String>>(SCAN_REPORT)?.unwrap_or_default().len();
    if flawed > 0 {
        caveats.push(format!("{} could not be read in full; `callweave status` lists them.", counted(flawed, "file")));
    }
    Ok(caveats)
}
