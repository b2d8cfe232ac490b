//! A project seen whole: its modules, entry points, routes, hubs, cycles and unused code.

mod area;
mod cache;
mod cycles;
mod flows;
mod hubs;
mod modules;
mod project_graph;
mod reachability;
mod routes;
mod text;
mod unused;

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::project::{Status, status};
use crate::base::RelPathBuf;
use crate::query::answer::{Answer, List, Page, caveats};
use crate::query::snapshot::Snapshot;
use crate::store::Coverage;
use area::Area;
use project_graph::ProjectGraph;

// The lengths of the overview's lists, which together fill one screen.
const MAX_OVERVIEW_PACKAGES: usize = 8;
const MAX_OVERVIEW_MODULES: usize = 10;
const MAX_OVERVIEW_FLOWS: usize = 5;
const MAX_OVERVIEW_HUBS: usize = 5;
const MAX_OVERVIEW_BRIDGES: usize = 3;
const MAX_OVERVIEW_CYCLES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    /// The start of the next four, on one screen.
    Overview,
    Modules,
    Flows,
    Hubs,
    Cycles,
    Routes,
    Unused,
    /// What has no known use, but a good reason to be in use all the same.
    PossiblyUsed,
    Health,
}

impl Section {
    const WORDS: [(&str, Self); 9] = [
        ("overview", Self::Overview),
        ("modules", Self::Modules),
        ("flows", Self::Flows),
        ("hubs", Self::Hubs),
        ("cycles", Self::Cycles),
        ("routes", Self::Routes),
        ("unused", Self::Unused),
        ("possibly_used", Self::PossiblyUsed),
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
    pub path: RelPathBuf,
    pub section: Section,
    /// The number of source files in each language, most first.
    pub languages: Vec<(String, usize)>,
    /// Tests and generated files, which are left out.
    pub other_files: usize,
    /// How the calls of the whole project were settled.
    pub calls: Coverage,
    #[serde(flatten)]
    pub sections: Sections,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Status>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Sections {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub packages: Option<List<modules::packages::Package>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modules: Option<List<modules::ModuleSummary>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flows: Option<flows::Flows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hubs: Option<List<hubs::Hub>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridges: Option<List<hubs::Bridge>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<List<cycles::Cycle>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub routes: Option<List<routes::ListedRoute>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unused: Option<unused::Unused>,
}

/// Describes the folder or file at `path`, or with an empty one the whole project. For routes, it may be a URL's start.
pub fn architecture(snapshot: &Snapshot, path: &str, section: Section, page: Page) -> Result<Answer<Architecture>> {
    let is_url =
        section == Section::Routes && path.starts_with('/') && !Path::new(path).starts_with(&snapshot.workspace.root);
    let url = is_url.then_some(path);
    let area = match Area::of(snapshot, if is_url { "" } else { path })? {
        Ok(area) => area,
        Err(reason) => return Ok(Answer { notes: caveats(snapshot)?, ..Answer::declined(path, reason) }),
    };
    let mut calls = Coverage::default();
    snapshot.store.coverage()?.into_iter().for_each(|(.., of_language)| calls += of_language);
    Answer::for_each(snapshot, path, &[area], page, |area, page| {
        let question = format!("{section:?} {page:?} {} {:?}", area.path, snapshot.filter().globs);
        let sections = match section {
            Section::Routes => {
                Sections { routes: Some(routes::routes(snapshot, area, url, page)?), ..Sections::default() }
            }
            // These read files outside the graph, whose edits the cache would not notice.
            Section::Unused | Section::PossiblyUsed => {
                let unused = unused::unused(
                    &ProjectGraph::without_edges(snapshot, area)?,
                    section == Section::PossiblyUsed,
                    page,
                )?;
                Sections { unused: Some(unused), ..Sections::default() }
            }
            _ => cache::cached(snapshot, &question, || compute_sections(snapshot, area, section, page))?,
        };
        Ok(Architecture {
            path: area.path.clone(),
            section,
            languages: area.languages(),
            other_files: area.other_files,
            calls,
            sections,
            health: (section == Section::Health).then(|| status(snapshot, page)).transpose()?,
        })
    })
}

fn compute_sections(snapshot: &Snapshot, area: &Area, section: Section, page: Page) -> Result<Sections> {
    let mut sections = Sections::default();
    let is_brief = section == Section::Overview && !page.has_explicit_limit;
    let at_most = |limit: usize| if is_brief { Page { limit: limit.min(page.limit), ..page } } else { page };
    let wants = |part| section == part || section == Section::Overview;
    if wants(Section::Cycles) {
        sections.cycles = Some(cycles::cycles(snapshot, area, at_most(MAX_OVERVIEW_CYCLES))?);
    }
    if matches!(section, Section::Cycles | Section::Health) {
        return Ok(sections);
    }
    let project = ProjectGraph::of(snapshot, area)?;
    if wants(Section::Modules) || wants(Section::Hubs) {
        let (communities, users) = (modules::communities::detect(&project)?, project.using_files());
        if wants(Section::Modules) {
            sections.packages = modules::packages::packages(&project, at_most(MAX_OVERVIEW_PACKAGES))?;
            sections.modules = Some(modules::modules(&project, &communities, &users, at_most(MAX_OVERVIEW_MODULES))?);
        }
        if wants(Section::Hubs) {
            sections.hubs = Some(hubs::hubs(&project, &users, at_most(MAX_OVERVIEW_HUBS))?);
            sections.bridges = Some(hubs::bridges(&project, &communities, at_most(MAX_OVERVIEW_BRIDGES))?);
        }
    }
    if wants(Section::Flows) {
        sections.flows = Some(flows::flows(&project, at_most(MAX_OVERVIEW_FLOWS), is_brief && page.offset == 0)?);
    }
    Ok(sections)
}
