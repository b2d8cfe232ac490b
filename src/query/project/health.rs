//! How far the index can be believed, and what would make it better.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::Serialize;

use crate::base::platform::Confinement;
use crate::index::{SCAN_REPORT, ServerReport, server_choices};
use crate::language::modules::FAULT;
use crate::language::{Adapter, Language};
use crate::query::answer::{List, counted};
use crate::query::{Page, Snapshot};
use crate::servers::{self, Problem};
use crate::store::{Coverage, FileRecord, FileState};
use crate::workspace::Config;

#[derive(Debug, Serialize)]
pub struct Status {
    pub root: String,
    pub symbols: u32,
    pub languages: Vec<LanguageStatus>,
    /// Their files and keys are not counted with the code.
    pub settings: Vec<SettingsStatus>,
    pub servers: Vec<ServerStatus>,
    /// The files and folders that are missing from the graph, wholly or in part, each with the cause, and the
    /// files that are not clean UTF-8.
    pub notes: List<String>,
}

#[derive(Debug, Serialize)]
pub struct LanguageStatus {
    pub language: String,
    pub files: u32,
    /// How many calls each kind of evidence settled.
    pub calls: Coverage,
}

#[derive(Debug, Serialize)]
pub struct SettingsStatus {
    pub language: String,
    pub files: u32,
    pub keys: u32,
}

#[derive(Debug, Serialize)]
pub struct ServerStatus {
    pub language: String,
    /// The files that no server has been asked about since they, or what they use, changed.
    pub waiting_files: u32,
    #[serde(flatten)]
    pub report: ServerReport,
}

pub fn status(snapshot: &Snapshot, page: Page) -> Result<Status> {
    let store = snapshot.store;
    let languages =
        store.coverage()?.into_iter().map(|(language, files, calls)| LanguageStatus { language, files, calls });
    let languages: Vec<_> = languages.collect();
    let is_present = |adapter: &&Adapter| {
        let mut served = adapter.languages().map(Language::spec).filter(|it| adapter.has_servers() && !it.syntax_only);
        served.any(|language| languages.iter().any(|present| present.language == language.name))
    };
    let waiting = store.waiting_counts()?;
    let servers = snapshot.adapters.iter().filter(is_present).map(|adapter| {
        Ok(ServerStatus {
            language: adapter.name.to_owned(),
            waiting_files: waiting.iter().find(|(name, _)| name == adapter.name).map_or(0, |(_, count)| *count),
            report: store.report(adapter.name)?.unwrap_or_default(),
        })
    });
    let mut notes = Vec::from_iter(snapshot.workspace.relocation.clone());
    notes.extend(store.report::<Vec<String>>(SCAN_REPORT)?.unwrap_or_default());
    let broken = store.manifests_with(FAULT)?.into_iter();
    notes
        .extend(broken.map(|(path, _, fault)| format!("{path}: {fault}, so imports that depend on it are unresolved")));
    let mut files = store.files_with_notes()?;
    files.sort_by_key(|file| file.state != FileState::Skipped);
    notes.extend(files.into_iter().map(|file| format!("{}: {}", file.path, file.note.unwrap_or_default())));
    let encodings = store.encodings()?.into_iter();
    notes.extend(encodings.map(|(path, encoding)| format!("{path}: not clean UTF-8; read as {encoding}")));
    notes.extend(snapshot.settings_notes()?);
    let settings = store.settings_counts()?.into_iter();
    Ok(Status {
        settings: settings.map(|(language, files, keys)| SettingsStatus { language, files, keys }).collect(),
        root: snapshot.workspace.root.display().to_string(),
        symbols: store.symbol_count()?,
        servers: servers.collect::<Result<_>>()?,
        languages,
        notes: page.of(&notes, |note| Ok(note.clone()))?,
    })
}

impl Display for Status {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let files = self.languages.iter().map(|language| language.files as usize).sum();
        writeln!(out, "{}: {}, {}", self.root, counted(files, "file"), counted(self.symbols as usize, "symbol"))?;
        if files == 0 {
            writeln!(out, "No source file was found. Check --root, the ignore files and `exclude` in callweave.toml.")?;
        } else {
            writeln!(
                out,
                "{:<12}{:>7}{:>9}{:>9}{:>9}{:>10}{:>12}",
                "", "files", "calls", "server", "scope", "inferred", "unresolved"
            )?;
        }
        for LanguageStatus { language, files, calls } in &self.languages {
            let (total, Coverage { server, scope, inferred, unresolved }) = (calls.total(), calls);
            writeln!(out, "{language:<12}{files:>7}{total:>9}{server:>9}{scope:>9}{inferred:>10}{unresolved:>12}")?;
        }
        for SettingsStatus { language, files, keys } in &self.settings {
            writeln!(out, "{language:<12}{files:>7}  settings, with {}", counted(*keys as usize, "key"))?;
        }
        let (unasked, asked): (Vec<_>, Vec<_>) =
            self.servers.iter().partition(|it| it.report == ServerReport::default());
        if !unasked.is_empty() {
            let languages: Vec<_> = unasked.iter().map(|status| status.language.as_str()).collect();
            writeln!(out, "{}: syntax only; `callweave index` asks a language server", languages.join(", "))?;
        }
        for ServerStatus { language, waiting_files, report } in asked {
            let waiting = counted(*waiting_files as usize, "file");
            match &report.server {
                Some(server) if *waiting_files == 0 => writeln!(out, "{language}: settled with {server}")?,
                Some(server) => {
                    writeln!(out, "{language}: {waiting} still to ask {server} about; `callweave index` does that")?
                }
                None => writeln!(out, "{language}: syntax only")?,
            }
            report.problems.iter().try_for_each(|problem| writeln!(out, "  {problem}"))?;
        }
        self.notes.items.iter().try_for_each(|note| writeln!(out, "Note: {note}"))?;
        self.notes.write_rest(out)
    }
}

impl Snapshot<'_> {
    /// Why an answer about the files that the question has looked at may be incomplete.
    pub fn caveats(&self) -> Result<Vec<String>> {
        let mut caveats = Vec::from_iter(self.pending.clone());
        // A script's missing server says nothing of an answer about the program beside it.
        let concerned = self.families_looked_at();
        let is_concerned = |adapter: &str| {
            concerned.is_empty() || self.adapters.named(adapter).is_some_and(|it| concerned.contains(it.family()))
        };
        let (mut unchecked, mut unserved) = (Vec::new(), Vec::new());
        for (language, files) in self.store.waiting_counts()?.into_iter().filter(|(adapter, _)| is_concerned(adapter)) {
            let report: ServerReport = self.store.report(&language)?.unwrap_or_default();
            let files = counted(files as usize, &format!("{language} file"));
            match (report.server, report.problems.last()) {
                (None, Some(problem)) => unserved.push((files, problem.clone())),
                _ => unchecked.push(files),
            }
        }
        match &unserved[..] {
            [] => {}
            [(files, problem)] => caveats.push(format!("No language server has checked {files}: {problem}.")),
            several => {
                let files = several.iter().map(|(files, _)| files.as_str()).collect::<Vec<_>>().join(", ");
                caveats.push(format!("No language server has checked {files}; `callweave doctor` says why."));
            }
        }
        if !unchecked.is_empty() {
            let files = unchecked.join(", ");
            caveats
                .push(format!("A language server has yet to check {files}; until then their edges come from syntax."));
        }
        let matters = |file: &&FileRecord| {
            is_concerned(&file.adapter) || self.adapters.for_manifest(&file.path).iter().any(|it| is_concerned(it.name))
        };
        let flawed = self.store.files_with_notes()?.iter().filter(matters).count()
            + self.store.manifests_with(FAULT)?.iter().filter(|(_, adapter, _)| is_concerned(adapter)).count()
            + self.store.report::<Vec<String>>(SCAN_REPORT)?.unwrap_or_default().len();
        if flawed > 0 {
            caveats
                .push(format!("{} could not be read in full; `callweave status` lists them.", counted(flawed, "file")));
        }
        Ok(caveats)
    }
}

#[derive(Debug, Serialize)]
pub struct Diagnosis {
    pub root: String,
    pub index: String,
    pub trusted: bool,
    /// Of the servers of a project that is not trusted.
    pub confinement: Option<Confinement>,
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
}

pub fn doctor(snapshot: &Snapshot) -> Result<Diagnosis> {
    let workspace = snapshot.workspace;
    let (config, trusted) = (Config::load(&workspace.root)?, workspace.is_trusted());
    let present = status(snapshot, Page::new(None, None))?.servers;
    let mut languages = Vec::new();
    for adapter in snapshot.adapters.iter().filter(|adapter| adapter.has_servers()) {
        let servers = server_choices(snapshot.adapters, adapter, &config)?.into_iter().map(|choice| {
            let found =
                servers::find(&choice.spec, &workspace.root, trusted, choice.overrides.as_ref().filter(|_| trusted));
            ServerDiagnosis {
                name: choice.spec.name,
                program: found.as_ref().ok().map(|found| found.program.display().to_string()),
                version: found.as_ref().ok().and_then(|found| found.version.clone()),
                missing: found.err(),
            }
        });
        let servers: Vec<_> = servers.collect();
        let status = present.iter().find(|status| status.language == adapter.name);
        let mut problems = status.map(|status| status.report.problems.clone()).unwrap_or_default();
        problems.retain(|problem| servers.iter().all(|server| server.missing.as_ref() != Some(problem)));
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
        languages,
    })
}

impl Display for Diagnosis {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let trust = if self.trusted { "trusted" } else { "not trusted: servers run none of its code" };
        writeln!(out, "Project: {} ({trust})\nIndex:   {}", self.root, self.index)?;
        self.confinement.iter().try_for_each(|confinement| writeln!(out, "Servers: {confinement}"))?;
        for LanguageDiagnosis { language, in_project, servers, problems } in &self.languages {
            let is_served = servers.iter().any(|server| server.missing.is_none());
            if !(*in_project || is_served) {
                continue;
            }
            writeln!(out, "\n{language}{}", if *in_project { "" } else { " (not in this project)" })?;
            for (at, ServerDiagnosis { name, program, version, missing }) in servers.iter().enumerate() {
                match (program, version, missing) {
                    (Some(program), Some(version), _) => writeln!(out, "  found    {name} {version} at {program}")?,
                    (Some(program), ..) => writeln!(out, "  found    {name} at {program}")?,
                    (.., Some(problem)) if !is_served && at == 0 => writeln!(out, "  missing  {problem}")?,
                    _ => writeln!(out, "  missing  {name}")?,
                }
            }
            problems.iter().try_for_each(|problem| writeln!(out, "  problem  {problem}"))?;
        }
        writeln!(out, "\n`callweave languages` lists the other languages and their servers.")
    }
}
