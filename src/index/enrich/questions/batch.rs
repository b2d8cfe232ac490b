//! Sends the questions about several files to a server at once, and stores the answers.

use std::collections::BTreeSet;

use super::budget::Budget;
use super::plan::{FilePlan, PlannedQuestion, question};
use super::references::{ReferenceSearch, searches_for};
use super::replies::finding;
use crate::base::FileId;
use crate::index::answers::{Finding, ServerAnswer, SiteKey};
use crate::index::enrich::context::{EnrichContext, EnrichError};
use crate::resolve::{Db, Linker, Outcome};
use crate::servers::{LanguageServer, Reply};

/// One finding for each request of each plan, or `None` where the server ran out of time.
pub fn ask(
    context: &EnrichContext,
    plans: &[FilePlan],
    server: &mut LanguageServer,
) -> Result<Vec<Vec<Option<Finding>>>, EnrichError> {
    let asked: Vec<_> = plans.iter().filter(|plan| !plan.requests.is_empty()).collect();
    let documents = asked.iter().map(|plan| {
        let db = Db::new(context.program, plan.file.clone());
        let (mut document, linker) = (context.document(&plan.file, Vec::new())?, Linker::new(&db));
        document.questions =
            plan.requests.iter().map(|request| question(&linker, &plan.file, &document.text, request)).collect();
        Ok::<_, EnrichError>(document)
    });
    let replies = context.send(&documents.collect::<Result<Vec<_>, _>>()?, server)?;
    let requests = asked.iter().flat_map(|plan| &plan.requests);
    let failures = requests
        .zip(replies.iter().flatten())
        .filter(|(request, reply)| request.syntax().is_some() && **reply == Reply::Failed);
    context.failed.update(|failed| failed + failures.count());
    let mut replies = replies.into_iter();
    let findings_for = |plan: &FilePlan| {
        let replies = if plan.requests.is_empty() { Vec::new() } else { replies.next().unwrap_or_default() };

        plan.requests
            .iter()
            .zip(&replies)
            .map(|(request, reply)| {
                let name = match *request {
                    PlannedQuestion::Site(site, _) => Some(plan.file.facts.name(plan.file.facts[site].name).text),
                    _ => None,
                };
                (*reply != Reply::TimedOut).then(|| finding(context.program, &plan.file, reply, request.syntax(), name))
            })
            .collect()
    };
    Ok(plans.iter().map(findings_for).collect())
}

/// Asks the planned questions and those that their answers raise, and stores the answers. Each file that has all of its
/// answers is taken off the queue. Returns the other files.
pub fn settle(
    context: &mut EnrichContext,
    plans: Vec<FilePlan>,
    server: &mut LanguageServer,
    budget: &mut Budget,
) -> Result<BTreeSet<FileId>, EnrichError> {
    let mut batch = Batch { plans, unfinished: BTreeSet::new(), searches: Vec::new() };
    batch.ask_planned(context, server, budget)?;
    batch.plans.iter_mut().for_each(|plan| plan.follow_up(context));
    batch.ask_planned(context, server, budget)?;
    let Batch { plans, unfinished, mut searches } = batch;
    for FilePlan { file, answers, .. } in &plans {
        let demoted = answers.extra_uses.iter().filter(|extra| extra.is_demoted);
        searches.extend(demoted.map(|it| ReferenceSearch {
            adapter: file.adapter.name,
            symbol: it.target,
            same_named: 0,
        }));
    }
    let files: Vec<_> = plans.into_iter().map(|plan| (plan.file, plan.answers)).collect();
    let fruitful = context.store(&files, |store| {
        let mut finished = files.iter().filter_map(|(file, _)| file.id).filter(|id| !unfinished.contains(id));
        finished.try_for_each(|file| store.close_questions(file))?;
        searches.iter().try_for_each(|search| store.open_search(search.adapter, search.symbol, search.same_named))
    })?;
    budget.end_batch(&fruitful);
    Ok(unfinished)
}

struct Batch {
    plans: Vec<FilePlan>,
    /// The files with a question that ran out of time.
    unfinished: BTreeSet<FileId>,
    searches: Vec<ReferenceSearch>,
}

impl Batch {
    /// Turns the plans' requests into answers.
    fn ask_planned(
        &mut self,
        context: &mut EnrichContext,
        server: &mut LanguageServer,
        budget: &mut Budget,
    ) -> Result<(), EnrichError> {
        for plan in &mut self.plans {
            plan.requests.retain(|request| !server.can(request.kind()) || budget.allows(request.topic()));
        }
        let findings = ask(context, &self.plans, server)?;
        for (FilePlan { file, requests, answers }, findings) in self.plans.iter_mut().zip(findings) {
            self.unfinished.extend(file.id.filter(|_| findings.contains(&None)));
            let keys = if requests.is_empty() { Vec::new() } else { SiteKey::all(file) };
            for (request, finding) in requests.drain(..).zip(findings) {
                let Some(finding) = finding else { continue };
                let is_silent = finding == Finding::Nothing && !context.is_unreliable;
                let answer = ServerAnswer { finding, is_demoted: false, is_unreliable: context.is_unreliable };
                match request {
                    PlannedQuestion::Method(key) => answers.implementations.insert(key, answer),
                    PlannedQuestion::Supertypes(key, _) => answers.supertypes.insert(key, answer),
                    PlannedQuestion::Receiver(site, _) => answers.receivers.insert(keys[site.0 as usize], answer),
                    PlannedQuestion::Site(site, syntax) => {
                        if is_silent && syntax.outcome != Outcome::Project {
                            self.searches.extend(searches_for(context, file, file.facts.name(file.facts[site].name))?);
                        }
                        answers.sites.insert(keys[site.0 as usize], answer)
                    }
                };
            }
        }
        Ok(())
    }
}
