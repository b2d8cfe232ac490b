//! Compares the syntax graph with what the language servers say, one call at a time.

mod text;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::figures::Share;
use super::{Figures, GraphKind, MismatchKind, scratch};
use crate::base::{Evidence, RelPathBuf, SymbolId};
use crate::index::{Comparison, Enricher, Progress, ServerReport};
use crate::query::{List, Page, Snapshot};
use crate::workspace::Workspace;

/// How the syntax did on one call, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Grade {
    /// It names a function that the server does not.
    Wrong,
    /// It names none, and the server does.
    Missed,
    Agreed,
    /// Neither names a function of the project.
    Outside,
    /// The server has no answer.
    Unjudged,
}

impl Grade {
    fn of(call: &Comparison) -> Self {
        match (call.by_syntax.as_slice(), call.by_server.as_deref()) {
            (_, None) => Self::Unjudged,
            ([], Some([])) => Self::Outside,
            ([], Some(_)) => Self::Missed,
            (ours, Some(theirs)) if ours.iter().all(|callee| theirs.contains(callee)) => Self::Agreed,
            _ => Self::Wrong,
        }
    }

    fn is(self, mismatch: MismatchKind) -> bool {
        matches!((self, mismatch), (Self::Wrong, MismatchKind::Wrong) | (Self::Missed, MismatchKind::Missed))
    }
}

#[derive(Serialize)]
pub struct Agreement {
    #[serde(flatten)]
    pub figures: Figures,
    languages: Vec<LanguageAgreement>,
    examples: List<Example>,
}

#[derive(Serialize)]
struct LanguageAgreement {
    language: &'static str,
    #[serde(flatten)]
    report: ServerReport,
    #[serde(flatten)]
    figures: Figures,
    calls: GradeCounts,
    by_evidence: BTreeMap<Evidence, GradeCounts>,
}

#[derive(Default, Serialize)]
struct GradeCounts {
    agreed: usize,
    wrong: usize,
    missed: usize,
    outside: usize,
    unjudged: usize,
}

#[derive(Serialize)]
struct Example {
    grade: Grade,
    evidence: Evidence,
    file: RelPathBuf,
    line: u32,
    name: String,
    syntax: Vec<String>,
    server: Vec<String>,
}

/// The examples are one `page` of the worst calls, or else all that have the mismatch to `show`.
pub fn against_servers(
    workspace: Workspace,
    show: Option<MismatchKind>,
    page: Page,
    progress: &dyn Progress,
) -> Result<Agreement> {
    let folder = scratch::folder()?;
    let mut index = scratch::index(workspace, &folder, GraphKind::Syntax, progress)?;
    let (adapters, files) =
        (index.adapters, index.read(progress, |index, store| Snapshot::new(index, store).parsed_files())?);
    let mut enricher = Enricher::new(index, Default::default());
    let (mut languages, mut all) = (Vec::new(), Vec::new());
    for adapter in adapters.iter() {
        let mut own = files.iter().filter(|file| file.adapter == adapter.name);
        if own.any(|file| adapter.can_serve(&file.path)) {
            let (report, calls) = enricher.audit(adapter, progress)?;
            languages.push(LanguageAgreement::new(adapter.name, report, &calls));
            all.extend(calls);
        }
    }
    let figures = figures(&all);
    let mismatches = show.map_or(vec![MismatchKind::Wrong, MismatchKind::Missed], |mismatch| vec![mismatch]);
    all.retain(|call| mismatches.iter().any(|&mismatch| Grade::of(call).is(mismatch)));
    // A wrong edge that is marked as certain does the most harm, so those come first.
    all.sort_by_key(|call| (Grade::of(call), call.evidence, call.file, call.position));
    let page = if show.is_some() { Page::first(usize::MAX) } else { page };
    let examples = enricher.into_index().read(progress, |index, store| {
        let snapshot = Snapshot::new(index, store);
        page.of(&all, |call| Example::new(&snapshot, call))
    })?;
    Ok(Agreement { figures, languages, examples })
}

fn figures(calls: &[Comparison]) -> Figures {
    let (all, certain) =
        (GradeCounts::of(calls.iter()), GradeCounts::of(calls.iter().filter(|call| call.evidence.is_certain())));
    let in_project = calls.iter().filter(|call| call.by_server.as_ref().is_some_and(|callees| !callees.is_empty()));
    Figures {
        precision: Share::of(all.agreed, all.agreed + all.wrong),
        certain: Share::of(certain.agreed, certain.agreed + certain.wrong),
        recall: Share::of(all.agreed, in_project.count()),
        dispatch: Share(None),
    }
}

impl LanguageAgreement {
    fn new(language: &'static str, report: ServerReport, calls: &[Comparison]) -> Self {
        let mut by_evidence = BTreeMap::<_, GradeCounts>::new();
        calls.iter().for_each(|call| by_evidence.entry(call.evidence).or_default().count(call));
        Self { language, report, figures: figures(calls), calls: GradeCounts::of(calls.iter()), by_evidence }
    }
}

impl GradeCounts {
    fn of<'a>(calls: impl Iterator<Item = &'a Comparison>) -> Self {
        let mut counts = Self::default();
        calls.for_each(|call| counts.count(call));
        counts
    }

    fn count(&mut self, call: &Comparison) {
        *match Grade::of(call) {
            Grade::Agreed => &mut self.agreed,
            Grade::Wrong => &mut self.wrong,
            Grade::Missed => &mut self.missed,
            Grade::Outside => &mut self.outside,
            Grade::Unjudged => &mut self.unjudged,
        } += 1;
    }
}

impl Example {
    fn new(snapshot: &Snapshot, call: &Comparison) -> Result<Self> {
        let describe = |&callee: &SymbolId| {
            let (file, symbol) = (snapshot.file_of(callee)?, snapshot.symbol(callee)?);
            Ok(format!("{} ({}:{})", symbol.qualified, file.path, symbol.position.line))
        };
        Ok(Self {
            grade: Grade::of(call),
            evidence: call.evidence,
            file: snapshot.file(call.file)?.path.clone(),
            line: call.position.line,
            name: call.name.clone(),
            syntax: call.by_syntax.iter().map(describe).collect::<Result<_>>()?,
            server: call.by_server.iter().flatten().map(describe).collect::<Result<_>>()?,
        })
    }
}
