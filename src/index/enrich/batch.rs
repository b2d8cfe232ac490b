//! Sends the questions about several files to a server at once, and stores the answers.

use super::context::{EnrichContext, EnrichError};
use super::plan::{FilePlan, PlannedQuestion, question};
use super::references::{ReferenceSearch, searches_for};
use super::replies::finding;
use crate::base::FileId;
use crate::index::answers::{Finding, ServerAnswer, SiteKey};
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
                (*reply != Reply::TimedOut).then(|| finding(context.program, &plan.file, reply, request.syntax()))
            })
            .collect()
    };
    Ok(plans.iter().map(findings_for).collect())
}

/// Stores the answers, and takes each file that has all of its answers off the queue. Returns the other files.
pub fn record(
    context: &mut EnrichContext,
    plans: Vec<FilePlan>,
    findings: Vec<Vec<Option<Finding>>>,
) -> Result<Vec<FileId>, EnrichError> {
    let (mut files, mut finished, mut unfinished, mut searches) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (FilePlan { file, requests, mut answers }, findings) in plans.into_iter().zip(findings) {
        if findings.contains(&None) { &mut unfinished } else { &mut finished }.extend(file.id);
        let keys = SiteKey::all(&file);
        for (request, finding) in requests.into_iter().zip(findings) {
            let Some(finding) = finding else { continue };
            let is_silent = finding == Finding::Nothing;
            let answer = ServerAnswer { finding, is_demoted: false, is_unreliable: context.is_unreliable };
            match request {
                PlannedQuestion::Method(key) => answers.implementations.insert(key, answer),
                PlannedQuestion::Site(site, syntax) => {
                    if is_silent && !context.is_unreliable && syntax.outcome != Outcome::Project {
                        searches.extend(searches_for(context, &file, file.facts.name(file.facts[site].name))?);
                    }
                    answers.sites.insert(keys[site.0 as usize], answer)
                }
            };
        }
        searches.extend(answers.extra_uses.iter().filter(|extra| extra.is_demoted).map(|extra| ReferenceSearch {
            adapter: file.adapter.name,
            symbol: extra.target,
            same_named: 0,
        }));
        files.push((file, answers));
    }
    context.store(&files, |store| {
        finished.iter().try_for_each(|&file| store.close_questions(file))?;
        searches.iter().try_for_each(|search| store.open_search(search.adapter, search.symbol, search.same_named))
    })?;
    Ok(unfinished)
}
