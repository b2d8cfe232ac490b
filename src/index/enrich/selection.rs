//! Starts an adapter's servers in turn, until one shows that it understands the project.

use super::choices::{ServerChoice, ServerReport};
use super::context::{EnrichContext, EnrichError};
use super::definitions::outdated_files;
use super::questions::batch::ask;
use super::questions::plan::{FilePlan, PlannedQuestion};
use super::questions::replies::is_hidden_from_servers;
use crate::base::{FileId, RelPath, RelPathBuf};
use crate::index::answers::Finding;
use crate::index::merge::is_uncertain;
use crate::index::{Index, Progress};
use crate::ir::facts::Lookup;
use crate::language::Adapter;
use crate::resolve::Resolution;
use crate::servers::{self, LanguageServer, Partner, Problem, StartOptions};

/// A server understands a project if it answers this share of the calls that the syntax is sure of. One that
/// lacks the project's build settings answers far fewer.
const MIN_UNDERSTOOD_PERCENT: usize = 70;
/// Fewer probes say too little, so the server is then assumed to understand the project.
const MIN_PROBES: usize = 4;
/// Every start of a server waits for the probes, so they are few, and spread over the project.
const MAX_PROBED_FILES: usize = 8;
const MAX_PROBES_PER_FILE: usize = 8;
/// Many files have no call to probe, so more files are examined than are needed.
const MAX_EXAMINED_FILES: usize = 3 * MAX_PROBED_FILES;

/// A server that has started, and has been probed.
pub struct SelectedServer {
    pub name: String,
    pub server: LanguageServer,
    /// The name with the version.
    label: String,
    answered_percent: usize,
}

impl SelectedServer {
    pub fn understands_project(&self) -> bool {
        self.answered_percent >= MIN_UNDERSTOOD_PERCENT
    }
}

/// The first server that understands the project, or else the one that answered most probes. The servers named in
/// `failures` are not tried. The report says what went wrong with the others.
pub fn select_server(
    index: &Index,
    adapter: &'static Adapter,
    choices: &[ServerChoice],
    failures: &[(String, Problem)],
    files: &[RelPathBuf],
    progress: &dyn Progress,
) -> Result<(Option<SelectedServer>, ServerReport), EnrichError> {
    let (root, trusted, scratch) = (&index.workspace.root, index.workspace.is_trusted(), index.paths.path("servers"));
    let mut problems: Vec<_> = failures.iter().map(|(_, problem)| problem.clone()).collect();
    let (mut missing, mut best) = (None, None::<SelectedServer>);

    let (all_files, files) = (files, &files_for(adapter, None, files));
    let usual = choices.iter().filter(|choice| !adapter.is_own_server(&choice.spec.name));
    for choice in usual.filter(|choice| failures.iter().all(|(name, _)| *name != choice.spec.name)) {
        let (name, overrides) = (&choice.spec.name, choice.overrides.as_ref().filter(|_| trusted));
        let installation = match servers::find(&choice.spec, root, trusted, overrides) {
            Ok(installation) => installation,
            Err(problem) => {
                // A server that only waits for trust is nearer to hand than one that must be installed.
                if missing.is_none() || choice.spec.lack_of_trust(trusted).as_ref() == Some(&problem) {
                    missing = Some(problem);
                }
                continue;
            }
        };
        if choice.overrides.is_some() && !trusted {
            problems.push(Problem::new(
                format!("[server.{name}] in callweave.toml is not obeyed"),
                "run `callweave trust` if you trust this project",
            ));
        }
        progress.begin(&format!("starting {name}"), 0);
        let outdated =
            if choice.spec.remembers_removed { outdated_files(&index.store(), adapter)? } else { Vec::new() };
        let options = StartOptions { root, scratch: &scratch, files, outdated: &outdated, trusted, overrides };
        let probed =
            LanguageServer::start(&choice.spec, &installation, &options).map_err(EnrichError::Server).and_then(
                |mut server| Ok((EnrichContext::with(index, |context| probe(context, adapter, &mut server))?, server)),
            );
        let ((answered, asked), server) = match probed {
            Err(EnrichError::Server(problem)) => {
                problems.push(problem);
                continue;
            }
            other => other?,
        };
        let answered_percent = if asked < MIN_PROBES { 100 } else { answered * 100 / asked };
        if best.as_ref().is_none_or(|best| answered_percent > best.answered_percent) {
            best =
                Some(SelectedServer { name: name.clone(), server, label: installation.label(name), answered_percent });
        }
        if answered_percent >= MIN_UNDERSTOOD_PERCENT {
            break;
        }
        problems.push(Problem::new(
            format!(
                "{name} resolved only {answered} of {asked} calls that the syntax is sure of, so it does not \
                 understand the project"
            ),
            choice.spec.remedy_for_silence(trusted),
        ));
    }

    if let Some(best) = &mut best {
        for name in adapter.languages().filter_map(|language| language.spec().own_server.as_deref()) {
            let reads = Box::new(move |path: &RelPath| adapter.own_server_of(path) == Some(name));
            let choice = choices.iter().find(|it| it.spec.name == name && all_files.iter().any(|file| reads(file)));
            let server = choice.map(|ServerChoice { spec, overrides }| {
                let (files, overrides) = (&files_for(adapter, Some(name), all_files), overrides.as_ref());
                let installation = servers::find(spec, root, trusted, overrides)?;
                progress.begin(&format!("starting {name}"), 0);
                let options = StartOptions { root, scratch: &scratch, files, outdated: &[], trusted, overrides };
                let server = LanguageServer::start(spec, &installation, &options)?;
                best.label += &format!(" and {}", installation.label(name));
                Ok(server)
            });
            best.server.delegate(Partner { reads, server });
        }
    }
    problems.extend(best.as_ref().map_or_else(|| Vec::from_iter(missing), |best| best.server.warnings()));
    let report = ServerReport { server: best.as_ref().map(|best| best.label.clone()), problems };
    Ok((best, report))
}

/// The files that all of an adapter's servers read, and those that `own_server` alone does.
fn files_for(adapter: &Adapter, own_server: Option<&str>, files: &[RelPathBuf]) -> Vec<RelPathBuf> {
    let is_read = |file: &&RelPathBuf| adapter.own_server_of(file).is_none_or(|own| Some(own) == own_server);
    files.iter().filter(is_read).cloned().collect()
}

/// Asks about calls between files that the syntax is sure of. Returns how many were answered, and how many asked.
fn probe(
    context: &EnrichContext,
    adapter: &Adapter,
    server: &mut LanguageServer,
) -> Result<(usize, usize), EnrichError> {
    let files = context.files_of(adapter);
    let mut plans = Vec::new();
    for &id in files.iter().step_by(files.len().div_ceil(MAX_EXAMINED_FILES).max(1)) {
        let leads_elsewhere = |resolution: &Resolution| {
            let is_elsewhere = |file: FileId| file != id;
            !is_uncertain(resolution)
                && !is_hidden_from_servers(context.program, resolution)
                && resolution.targets.iter().any(|target| target.symbol.file().is_some_and(is_elsewhere))
        };
        let mut plan = FilePlan::of_calls(context, id, leads_elsewhere)?;
        if adapter.own_server_of(&plan.file.path).is_some() {
            continue;
        }
        // Where an import is just a local variable, a server is right to stop there.
        let facts = &plan.file.facts;
        let is_bare = |request: &PlannedQuestion| matches!(request, PlannedQuestion::Site(id, _) if matches!(facts[*id].lookup, Lookup::Lexical));
        plan.requests.retain(|request| !(adapter.spec.questions.imports_are_locals && is_bare(request)));
        plan.requests.truncate(MAX_PROBES_PER_FILE);
        plans.extend(Some(plan).filter(|plan| !plan.requests.is_empty()));
    }
    let stride = plans.len().div_ceil(MAX_PROBED_FILES).max(1);
    let plans: Vec<_> = plans.into_iter().step_by(stride).collect();
    let findings = ask(context, &plans, server)?;
    let answered = findings.iter().map(|findings| count_answers(findings)).sum();
    let mut asked = 0;
    for (plan, findings) in plans.iter().zip(&findings) {
        // A server that answers next to nothing anywhere is not excused.
        let may_be_unbuilt = answered >= MIN_PROBES && count_answers(findings) == 0;
        if !(may_be_unbuilt && is_unread(context, plan, server)?) {
            asked += findings.len();
        }
    }
    Ok((answered, asked))
}

fn count_answers(findings: &[Option<Finding>]) -> usize {
    findings.iter().flatten().filter(|finding| **finding != Finding::Nothing).count()
}

/// Whether the server is silent even on the calls that stay inside a file. That file is no part of the build, as one
/// for another platform is not, and so says nothing of how well the server understands the rest.
fn is_unread(context: &EnrichContext, plan: &FilePlan, server: &mut LanguageServer) -> Result<bool, EnrichError> {
    let Some(id) = plan.file.id else { return Ok(false) };
    let stays = |resolution: &Resolution| {
        !is_uncertain(resolution) && resolution.targets.iter().any(|target| target.symbol.file() == Some(id))
    };
    let mut plan = FilePlan::of_calls(context, id, stays)?;
    plan.requests.truncate(MAX_PROBES_PER_FILE);
    Ok(count_answers(&ask(context, &[plan], server)?.concat()) == 0)
}
