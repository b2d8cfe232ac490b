//! Which language servers are installed, and why the others cannot run. It starts none of them.

use anyhow::Result;
use serde::Serialize;

use super::status::status;
use crate::base::platform::Confinement;
use crate::index::server_choices;
use crate::query::answer::Page;
use crate::query::snapshot::Snapshot;
use crate::search::InstalledModel;
use crate::servers::{self, Problem};
use crate::workspace::Config;

#[derive(Debug, Serialize)]
pub struct Diagnosis {
    pub root: String,
    pub index: String,
    pub trusted: bool,
    /// Of the servers of a project that is not trusted.
    pub confinement: Option<Confinement>,
    /// Where the model for a search by meaning came from, if one is installed.
    pub model: Option<String>,
    pub languages: Vec<LanguageDiagnosis>,
}

#[derive(Debug, Serialize)]
pub struct LanguageDiagnosis {
    pub language: String,
    pub in_project: bool,
    /// In the order in which they are tried.
    pub servers: Vec<ServerDiagnosis>,
    /// What went wrong when a server last ran here.
    pub problems: Vec<Problem>,
}

#[derive(Debug, Serialize)]
pub struct ServerDiagnosis {
    pub name: String,
    pub program: Option<String>,
    pub version: Option<String>,
    pub missing: Option<Problem>,
    /// It is installed, and starts only after `callweave trust`.
    pub needs_trust: bool,
}

pub fn doctor(snapshot: &Snapshot) -> Result<Diagnosis> {
    let workspace = snapshot.workspace;
    let (config, trusted) = (Config::load(&workspace.root)?, workspace.is_trusted());
    let present = status(snapshot, Page::new(None, None))?.servers;
    let mut languages = Vec::new();
    for adapter in snapshot.adapters.iter().filter(|adapter| adapter.has_servers()) {
        let choices = server_choices(snapshot.adapters, adapter, &config)?;
        let servers = choices.iter().map(|choice| {
            let found =
                servers::locate(&choice.spec, &workspace.root, trusted, choice.overrides.as_ref().filter(|_| trusted));
            ServerDiagnosis {
                name: choice.spec.name.clone(),
                needs_trust: found.is_ok() && choice.spec.lack_of_trust(trusted).is_some(),
                program: found.as_ref().ok().map(|found| found.program.display().to_string()),
                version: found.as_ref().ok().and_then(|found| found.version.clone()),
                missing: found.err(),
            }
        });
        let servers: Vec<_> = servers.collect();
        let status = present.iter().find(|status| status.language == adapter.name);
        let mut problems = status.map(|status| status.report.problems.clone()).unwrap_or_default();
        problems.retain(|problem| servers.iter().all(|server| server.missing.as_ref() != Some(problem)));
        problems.retain(|problem| choices.iter().all(|it| it.spec.lack_of_trust(false).as_ref() != Some(problem)));
        languages.push(LanguageDiagnosis {
            language: adapter.name.to_owned(),
            in_project: status.is_some(),
            servers,
            problems,
        });
    }
    languages.sort_by_key(|language| !language.in_project);
    Ok(Diagnosis {
        root: workspace.root.display().to_string(),
        index: workspace.home.display().to_string(),
        trusted,
        confinement: (!trusted).then(servers::confinement),
        model: InstalledModel::find().ok().flatten().map(|model| model.source),
        languages,
    })
}
