//! Asks a server about every call, and sets its answer beside what the syntax says. Stores no answer.

use anyhow::{Result, bail};

use super::answers::Verdict;
use super::batch::{Halt, Interview, Sheet, Topic};
use crate::base::{Evidence, FileId, Position, Role, SymbolId, Via};
use crate::index::update::merge::is_uncertain;
use crate::index::{Enricher, Progress, ServerReport};
use crate::language::Adapter;
use crate::resolve::{Linker, Outcome, Resolution, Target};
use crate::servers::Session;

const BATCH_FILES: usize = 32;

/// Where one call leads. An empty list means that it leads to no function of the project.
pub struct Comparison {
    pub file: FileId,
    pub position: Position,
    pub name: String,
    /// How sure the syntax is.
    pub evidence: Evidence,
    pub by_syntax: Vec<SymbolId>,
    /// `None` if the server's answer proves nothing.
    pub by_server: Option<Vec<SymbolId>>,
}

impl Enricher {
    /// Compares all calls in an adapter's files. There are none if no server works, and the report says why.
    pub fn audit(
        &mut self,
        adapter: &'static Adapter,
        progress: &dyn Progress,
    ) -> Result<(ServerReport, Vec<Comparison>)> {
        let compare = |interview: &mut Interview, session: &mut Session| {
            let files = interview.files_of(adapter);
            progress.begin(&format!("checking {}", adapter.name), files.len());
            let mut comparisons = Vec::new();
            for batch in files.chunks(BATCH_FILES) {
                let sheets = batch.iter().map(|&file| interview.sheet_of_calls(file, |_| true));
                let sheets = sheets.collect::<Result<Vec<_>, _>>()?;
                for (sheet, verdicts) in sheets.iter().zip(interview.ask(&sheets, session)?) {
                    comparisons.extend(compare_sheet(interview, sheet, verdicts));
                }
                progress.advance(batch.len());
            }
            Ok(comparisons)
        };
        let comparisons = match self.consult(adapter, progress, compare) {
            Ok(comparisons) => comparisons.unwrap_or_default(),
            Err(Halt::Outdated) => bail!("the project changed during the check; run it again"),
            Err(Halt::Server(problem)) => return Err(problem.into()),
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok((self.index.store().report(adapter.name)?.unwrap_or_default(), comparisons))
    }
}

fn compare_sheet(interview: &Interview, sheet: &Sheet, verdicts: Vec<Option<Verdict>>) -> Vec<Comparison> {
    let (facts, mut linker) = (&sheet.file.facts, Linker::new(interview.program, sheet.file));
    let compare = |(topic, verdict): (&Topic, Option<Verdict>)| {
        let Topic::Site(site, syntax) = topic else { return None };
        let by_server = match verdict.unwrap_or(Verdict::Nothing) {
            Verdict::Nothing => None,
            Verdict::Symbols(symbols) => Some(callees(&linker.resolve_as(*site, &symbols))),
            // The server stops at a variable, and has no opinion on what that holds.
            Verdict::Local if syntax.outcome == Outcome::Local && !callees(syntax).is_empty() => None,
            Verdict::Local | Verdict::Outside(_) => Some(Vec::new()),
        };
        let evidence = match (is_uncertain(syntax), syntax.outcome) {
            (false, _) => Evidence::Scope,
            (true, Outcome::Project) => Evidence::Inferred,
            (true, _) => Evidence::Unresolved,
        };
        Some(Comparison {
            file: sheet.file.id?,
            position: facts.lines.position(facts[*site].at),
            name: facts.name(facts[*site].name).text.to_owned(),
            evidence,
            by_syntax: callees(syntax),
            by_server,
        })
    };
    sheet.topics.iter().zip(verdicts).filter_map(compare).collect()
}

/// What a call names in the project. Dispatch and callbacks are left out, since `definition` knows nothing of them.
fn callees(resolution: &Resolution) -> Vec<SymbolId> {
    let is_callee =
        |target: &&Target| target.role == Role::Call && target.via == Via::Direct && target.symbol.file().is_some();
    resolution.targets.iter().filter(is_callee).map(|target| target.symbol).collect()
}
