//! A project seen whole: its modules, entry points, hubs, cycles and unused code.

mod cache;
mod cycles;
mod flows;
mod hubs;
mod modules;
mod reach;
mod scope;
mod survey;
mod text;
mod unused;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::project::health::Status;
use super::{Answer, List, Page, Snapshot};
use crate::store::Coverage;
use scope::Scope;
use survey::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    /// The start of the next four, on one screen.
    Overview,
    Modules,
    Flows,
    Hubs,
    Cycles,
    Unused,
    Health,
}

impl Section {
    const WORDS: [(&str, Self); 7] = [
        ("overview", Self::Overview),
        ("modules", Self::Modules),
        ("flows", Self::Flows),
        ("hubs", Self::Hubs),
        ("cycles", Self::Cycles),
        ("unused", Self::Unused),
        ("health", Self::Health),
    ];

    pub fn words() -> Vec<&'static str> {
        Self::WORDS.map(|(word, _)| word).into()
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS.into_iter().find(|(known, _)| *known == word).map(|(_, section)| section)
    }
}

#[derive(Debug, Serialize)]
pub struct Architecture {
    /// The folder or file that is described; empty for the whole project.
    pub path: String,
    pub section: Section,
    /// The number of source files in each language, most first.
    pub languages: Vec<(String, usize)>,
    /// Tests and generated files, which are left out.
    pub other_files: usize,
    /// How the calls of the whole project were settled.
    pub calls: Coverage,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Status>,
}

/// What takes a pass over the whole graph, and so is cached.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modules: Option<List<modules::Module>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flows: Option<flows::Flows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hubs: Option<List<hubs::Hub>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridges: Option<List<hubs::Bridge>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<List<cycles::Cycle>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unused: Option<unused::Unused>,
}

/// Describes the folder or file at `path`, or with an empty one the whole project.
pub fn architecture(snapshot: &Snapshot, path: &str, section: Section, page: Page) -> Result<Answer<Architecture>> {
    let scope = match Scope::of(snapshot, path)? {
        Ok(scope) => scope,
        Err(reason) => return Ok(Answer { notes: snapshot.caveats()?, ..Answer::declined(path, reason) }),
    };
    let mut calls = Coverage::default();
    snapshot.store.coverage()?.into_iter().for_each(|(.., of_language)| calls += of_language);
    snapshot.answer_each(path, &[scope], page, |scope, page| {
        let question = format!("{section:?} {page:?} {}", scope.path);
        Ok(Architecture {
            path: scope.path.clone(),
            section,
            languages: scope.languages(),
            other_files: scope.other_files,
            calls,
            findings: cache::remembered(snapshot, &question, || find(snapshot, scope, section, page))?,
            health: (section == Section::Health).then(|| super::status(snapshot, page)).transpose()?,
        })
    })
}

fn find(snapshot: &Snapshot, scope: &Scope, section: Section, page: Page) -> Result<Findings> {
    let mut findings = Findings::default();
    let is_brief = section == Section::Overview && !page.is_chosen;
    let at_most = |limit: usize| if is_brief { Page { limit: limit.min(page.limit), ..page } } else { page };
    let wants = |part| section == part || section == Section::Overview;
    if wants(Section::Cycles) {
        findings.cycles = Some(cycles::cycles(snapshot, scope, at_most(2))?);
    }
    if matches!(section, Section::Cycles | Section::Health) {
        return Ok(findings);
    }
    let survey = Survey::of(snapshot, scope)?;
    if wants(Section::Modules) || wants(Section::Hubs) {
        let (communities, users) = (modules::communities::detect(&survey)?, survey.using_files());
        if wants(Section::Modules) {
            findings.modules = Some(modules::modules(&survey, &communities, &users, at_most(10))?);
        }
        if wants(Section::Hubs) {
            findings.hubs = Some(hubs::hubs(&survey, &users, at_most(5))?);
            findings.bridges = Some(hubs::bridges(&survey, &communities, at_most(3))?);
        }
    }
    if wants(Section::Flows) {
        findings.flows = Some(flows::flows(&survey, at_most(5), is_brief && page.offset == 0)?);
    }
    if section == Section::Unused {
        findings.unused = Some(unused::unused(&survey, page)?);
    }
    Ok(findings)
}
