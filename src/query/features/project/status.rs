//! What the index holds, how its calls were resolved, and what is missing from it.

use anyhow::Result;
use serde::Serialize;

use crate::index::{DATA_NOTE, SCAN_REPORT, ServerCost, ServerReport};
use crate::language::modules::FAULT;
use crate::language::{Adapter, Language};
use crate::query::answer::{List, Page, counted};
use crate::query::snapshot::Snapshot;
use crate::store::{Coverage, FileState, ServerGains};

/// How many settings files a note names. There may be thousands.
const MAX_FILES_NAMED: usize = 3;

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
    #[serde(flatten)]
    pub gains: ServerGains,
    pub cost: ServerCost,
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
            report: server_report(snapshot, adapter.name)?,
            gains: store.server_gains(adapter.name)?,
            cost: ServerCost::of(store, adapter.name)?,
        })
    });
    let mut notes = Vec::from_iter(snapshot.workspace.relocation.clone());
    notes.extend(snapshot.adapters.warnings.iter().cloned());
    notes.extend(store.report::<Vec<String>>(SCAN_REPORT)?.unwrap_or_default());
    let broken = store.manifests_with(FAULT)?.into_iter();
    notes
        .extend(broken.map(|(path, _, fault)| format!("{path}: {fault}, so imports that depend on it are unresolved")));
    let mut files = store.files_with_notes()?;
    files.sort_by_key(|file| file.state != FileState::Skipped);
    notes.extend(files.into_iter().map(|file| format!("{}: {}", file.path, file.note.unwrap_or_default())));
    let encodings = store.encodings()?.into_iter();
    notes.extend(encodings.map(|(path, encoding)| format!("{path}: not clean UTF-8; read as {encoding}")));
    notes.extend(settings_notes(snapshot)?);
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

/// Which server last ran for an adapter's languages, and what went wrong. It is empty if none was ever started.
pub fn server_report(snapshot: &Snapshot, adapter: &str) -> Result<ServerReport> {
    Ok(snapshot.store.report(adapter)?.unwrap_or_default())
}

/// Which settings files lack keys in the index. There may be thousands, so each cause has one note.
fn settings_notes(snapshot: &Snapshot) -> Result<Vec<String>> {
    let (data, unclear): (Vec<_>, Vec<_>) =
        snapshot.store.settings_notes()?.into_iter().partition(|(_, note)| note == DATA_NOTE);
    let data: Vec<_> = data.into_iter().map(|(path, _)| path.to_string()).collect();
    let unclear: Vec<_> = unclear.into_iter().map(|(path, note)| format!("{path} ({note})")).collect();
    let causes = [(data, "taken for data, so no keys are indexed"), (unclear, "not understood, so keys are missing")];
    let notes = causes.into_iter().filter(|(files, _)| !files.is_empty()).map(|(files, cause)| {
        let (named, others) = files.split_at(files.len().min(MAX_FILES_NAMED));
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        format!("{} {cause}: {}{others}", counted(files.len(), "settings file"), named.join(", "))
    });
    Ok(notes.collect())
}
