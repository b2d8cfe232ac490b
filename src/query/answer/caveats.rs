//! Why an answer may be incomplete: work that is pending, filters, servers that have not run, and files that were not
//! read.

use anyhow::Result;

use super::wording::{counted, joined};
use crate::index::{SCAN_REPORT, ServerReport};
use crate::language::modules::FAULT;
use crate::query::snapshot::{Hidden, Snapshot, Tests};
use crate::search::{Coverage, Gap, word_of};
use crate::store::{FileRecord, FileState};

/// With more flawed files, reading them all to see which bear on a name would take longer than the question.
const MAX_FLAWED_READ: usize = 50;
/// The files that a text search could not read are named in one line.
const MAX_UNREAD_NAMED: usize = 2;

/// What an answer's truth depends on.
#[derive(Clone, Copy)]
pub struct Doubts<'a> {
    /// It has edges, or lacks some, that a language server could correct.
    pub has_edges: bool,
    /// Only the files that have one of these names bear on it. `None` if any file may.
    pub names: Option<&'a [&'a str]>,
}

impl Doubts<'_> {
    pub const ALL: Self = Self { has_edges: true, names: None };
    /// For source that is shown verbatim.
    pub const NONE: Self = Self { has_edges: false, names: Some(&[]) };
}

/// Covers only the languages that the question has looked at so far, so call it last.
pub fn caveats(snapshot: &Snapshot) -> Result<Vec<String>> {
    caveats_about(snapshot, Doubts::ALL)
}

pub fn caveats_about(snapshot: &Snapshot, doubts: Doubts) -> Result<Vec<String>> {
    let mut caveats: Vec<_> =
        [misfit_note(snapshot)?, hidden_note(snapshot), snapshot.pending.clone()].into_iter().flatten().collect();
    // A script's missing server says nothing of an answer about the program beside it.
    let concerned = snapshot.families_looked_at();
    let is_concerned = |adapter: &str| {
        concerned.is_empty() || snapshot.adapters.named(adapter).is_some_and(|it| concerned.contains(it.family()))
    };
    if doubts.has_edges {
        caveats.extend(server_notes(snapshot, &is_concerned)?);
    }
    if doubts.names.is_none_or(|names| !names.is_empty()) {
        caveats.extend(flaw_note(snapshot, &is_concerned, doubts.names)?);
    }
    Ok(caveats)
}

/// What a text search has not seen. It must not depend on the matches, which could betray a withheld value.
pub fn text_caveats(snapshot: &Snapshot, coverage: &Coverage) -> Vec<String> {
    let note = |gap| {
        let own = coverage.gaps.iter().filter(|(path, own)| *own == gap && snapshot.filter().has_path(path));
        let paths: Vec<_> = own.map(|(path, _)| path).collect();
        let (named, others) = paths.split_at(paths.len().min(MAX_UNREAD_NAMED));
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        (!paths.is_empty()).then(|| match gap {
            Gap::Values => {
                format!("In {} only keys were searched; values are withheld.", counted(paths.len(), "settings file"))
            }
            Gap::Credentials => format!("Withheld as credentials, so not searched: {}{more}.", joined(named)),
            Gap::Unreadable => format!("Too large or unreadable, so not searched: {}{more}.", joined(named)),
        })
    };
    [Gap::Values, Gap::Credentials, Gap::Unreadable].into_iter().filter_map(note).collect()
}

/// A glob that fits nothing would otherwise look like an answer that has found nothing.
fn misfit_note(snapshot: &Snapshot) -> Result<Option<String>> {
    let filter = snapshot.filter();
    let fits_none = !filter.globs.is_empty()
        && !filter.has_admitted_any()
        && !snapshot.corpus()?.files().iter().any(|file| filter.has_path(&file.path));
    Ok(fits_none.then(|| format!("No file of the project fits the path `{}`.", filter.globs.join("`, `"))))
}

fn hidden_note(snapshot: &Snapshot) -> Option<String> {
    let Hidden { path, tests, certain } = snapshot.filter().hidden().filter(|hidden| hidden.total() > 0)?;
    let side = if snapshot.filter().tests == Tests::Only { "outside tests" } else { "in tests" };
    let parts = [(path, "outside the paths"), (tests, side), (certain, "not certain")];
    let parts = parts.iter().filter(|(count, _)| *count > 0).map(|(count, cause)| format!("{count} {cause}"));
    Some(format!("Hidden by the filters: {}.", joined(parts)))
}

fn server_notes(snapshot: &Snapshot, is_concerned: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let (mut notes, mut unchecked, mut unserved) = (Vec::new(), Vec::new(), Vec::new());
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
        [(files, problem)] => notes.push(format!("No language server has checked {files}: {problem}.")),
        several => {
            let files = joined(several.iter().map(|(files, _)| files));
            notes.push(format!("No language server has checked {files}; `callweave doctor` says why."));
        }
    }
    if !unchecked.is_empty() {
        let files = unchecked.join(", ");
        notes.push(format!("A language server has yet to check {files}; until then their edges come from syntax."));
    }
    Ok(notes)
}

fn flaw_note(
    snapshot: &Snapshot,
    is_concerned: &dyn Fn(&str) -> bool,
    names: Option<&[&str]>,
) -> Result<Option<String>> {
    let mut files = snapshot.store.files_with_notes()?;
    files.retain(|file| {
        is_concerned(&file.adapter) || snapshot.adapters.for_manifest(&file.path).iter().any(|it| is_concerned(it.name))
    });
    if let Some(names) = names.filter(|_| files.len() <= MAX_FLAWED_READ) {
        files.retain(|file| may_have_any(snapshot, file, names));
    }
    let flawed = files.len()
        + snapshot.store.manifests_with(FAULT)?.iter().filter(|(_, adapter, _)| is_concerned(adapter)).count()
        + snapshot.store.report::<Vec<String>>(SCAN_REPORT)?.unwrap_or_default().len();
    let files = counted(flawed, "file");
    Ok((flawed > 0).then(|| format!("{files} could not be read in full; `callweave status` lists them.")))
}

/// Only a source with a syntax error is read again, since one that was skipped may be huge.
fn may_have_any(snapshot: &Snapshot, file: &FileRecord, names: &[&str]) -> bool {
    let text = (file.state == FileState::Parsed).then(|| snapshot.workspace.text(&file.path, snapshot.adapters));
    text.flatten().is_none_or(|text| names.iter().any(|name| text.as_str().contains(word_of(name))))
}
