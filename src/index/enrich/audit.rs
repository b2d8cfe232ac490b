//! Asks a server about every call, and sets its answer beside what the syntax says. Stores no answer.

use anyhow::{Result, bail};

use super::context::{EnrichContext, EnrichError};
use super::questions::batch::ask;
use super::questions::plan::{FilePlan, PlannedQuestion};
use crate::base::{Evidence, FileId, Position, Role, SymbolId, Via};
use crate::index::answers::Finding;
use crate::index::merge::is_uncertain;
use crate::index::{Enricher, Progress, ServerReport};
use crate::language::Adapter;
use crate::resolve::{Db, Linker, Outcome, Resolution, Target};
use crate::servers::LanguageServer;

/// The texts of all files in a batch are in memory together, and progress is shown after each batch.
const MAX_FILES_AT_ONCE: usize = 32;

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
        let compare = |context: &mut EnrichContext, server: &mut LanguageServer| {
            let files = context.files_of(adapter);
            progress.begin(&format!("checking {}", adapter.name), files.len());
            let mut comparisons = Vec::new();
            for files_at_once in files.chunks(MAX_FILES_AT_ONCE) {
                let plans = files_at_once.iter().map(|&file| FilePlan::of_calls(context, file, |_| true));
                let plans = plans.collect::<Result<Vec<_>, _>>()?;
                for (plan, findings) in plans.iter().zip(ask(context, &plans, server)?) {
                    comparisons.extend(compare_plan(context, plan, findings));
                }
                progress.advance(files_at_once.len());
            }
            Ok(comparisons)
        };
        let comparisons = match self.with_dedicated_server(adapter, progress, compare) {
            Ok(comparisons) => comparisons.unwrap_or_default(),
            Err(EnrichError::Outdated) => bail!("the project changed during the check; run it again"),
            Err(EnrichError::Server(problem)) => return Err(problem.into()),
            Err(EnrichError::Failed(error)) => return Err(error),
        };
        Ok((self.index.store().report(adapter.name)?.unwrap_or_default(), comparisons))
    }
}

fn compare_plan(context: &EnrichContext, plan: &FilePlan, findings: Vec<Option<Finding>>) -> Vec<Comparison> {
    let db = Db::new(context.program, plan.file.clone());
    let (facts, linker) = (&plan.file.facts, Linker::new(&db));
    let compare = |(request, finding): (&PlannedQuestion, Option<Finding>)| {
        let PlannedQuestion::Site(site, syntax) = request else { return None };
        let by_server = match finding.unwrap_or(Finding::Nothing) {
            Finding::Nothing | Finding::Types(_) => None,
            Finding::Symbols(symbols) => Some(callees(&linker.resolve_as(*site, &symbols, None))),
            // The server stops at a variable, and has no opinion on what that holds.
            Finding::Local if syntax.outcome == Outcome::Local && !callees(syntax).is_empty() => None,
            Finding::Local | Finding::Outside(_) => Some(Vec::new()),
        };
        let evidence = match (is_uncertain(syntax), syntax.outcome) {
            (false, _) => Evidence::Scope,
            (true, Outcome::Project) => Evidence::Inferred,
            (true, _) => Evidence::Unresolved,
        };
        Some(Comparison {
            file: plan.file.id?,
            position: facts.lines.position(facts[*site].at),
            name: facts.name(facts[*site].name).text.to_owned(),
            evidence,
            by_syntax: callees(syntax),
            by_server,
        })
    };
    plan.requests.iter().zip(findings).filter_map(compare).collect()
}

/// What a call names in the project. Dispatch and callbacks are left out, since `definition` knows nothing of them.
fn callees(resolution: &Resolution) -> Vec<SymbolId> {
    let is_callee =
        |target: &&Target| target.role == Role::Call && target.via == Via::Direct && target.symbol.file().is_some();
    resolution.targets.iter().filter(is_callee).map(|target| target.symbol).collect()
}
