//! Brings the syntax graph up to date: parses the files that changed, and links those that the change can affect.
//!
//! An update is one transaction. If nothing has changed, it takes no lock and writes nothing.

mod changes;
mod invalidate;
pub mod parse;
mod referenced_manifests;
mod relink;
pub mod settings;

use anyhow::Result;

use super::file_table::record_at;
use super::pipeline::pipeline;
use super::{Index, NoProgress, Progress};
use crate::base::FileId;
use crate::store::{FileRecord, FileState};
use crate::workspace::{Config, Scan, ScannedFile, Stamp};
use changes::PendingChanges;
use parse::{DirtyFile, FileContents, ParsedFile};
use relink::relink;

/// The subject of the report that lists what the last scan could not read.
pub const SCAN_REPORT: &str = ".scan";

/// A source that was parsed from other text than the disk's.
pub struct SourceEdit {
    pub before: FileRecord,
    pub after: FileRecord,
    pub contents: FileContents,
}

/// Returns the generation at which the index agreed with the files. Without a `current` scan, it makes one.
pub fn update(index: &Index, current: Option<&Scan>, progress: &dyn Progress) -> Result<i64> {
    let config = Config::load(&index.workspace.root)?;
    let generation = index.store().generation()?;
    let scan_disk = || {
        let _stage = tracing::debug_span!("scan").entered();
        index.workspace.scan(&config, index.adapters)
    };
    let (mut scanned, known) = rayon::join(|| current.is_none().then(scan_disk).transpose(), || index.store().files());
    let mut known = known?;
    if let Some(scan) = scanned.as_ref().ok().and_then(Option::as_ref).or(current)
        && is_current(index, scan, &known, &config)?
    {
        return Ok(generation);
    }
    index.begin_writing(progress)?;
    // Another process may have indexed newer files than the scan saw, even before this update began.
    let lists_others =
        |scan: &Scan| !scan.files.iter().map(|file| &file.path).eq(known.iter().map(|record| &record.path));
    if index.store().generation()? != generation || current.is_some_and(lists_others) {
        (scanned, known) = (scan_disk().map(Some), index.store().files()?);
    }
    let scanned = scanned?;
    let Some(scan) = scanned.as_ref().or(current) else { return Ok(generation) };
    index.store().put_report(SCAN_REPORT, &scan.problems)?;
    let changes = parse_changes(index, scan, &known, &config, progress)?;
    if changes.affects_graph {
        relink(index, changes, progress)?;
        index.store().advance_generation()?;
    }
    let _stage = tracing::debug_span!("commit").entered();
    let generation = index.store().generation()?;
    index.store().commit().map(|()| generation)
}

/// Stores the edits and links what they affect, in the caller's transaction.
pub fn replace_sources(index: &Index, edits: Vec<SourceEdit>) -> Result<()> {
    let mut changes = PendingChanges::new(false);
    for SourceEdit { before, after, contents } in edits {
        index.store().put_file(&after)?;
        changes.replace_contents(index, &after, Some(&before), contents)?;
    }
    relink(index, changes, &NoProgress)
}

/// Whether the metadata alone proves that the index holds the files of `scan`.
fn is_current(index: &Index, scan: &Scan, known: &[FileRecord], config: &Config) -> Result<bool> {
    let are_same = scan.files.iter().zip(known).all(|(file, record)| {
        let is_too_large = file.size > config.limits.file_bytes.into();
        let is_same = if is_too_large {
            record.stamp == Stamp::UNSETTLED.0 && matches!(record.state, FileState::Skipped | FileState::Settings)
        } else {
            is_unchanged(record, file)
        };
        file.path == record.path && is_same
    });
    let problems = || index.store().report::<Vec<String>>(SCAN_REPORT);
    Ok(are_same && scan.files.len() == known.len() && problems()?.unwrap_or_default() == scan.problems)
}

fn is_unchanged(record: &FileRecord, file: &ScannedFile) -> bool {
    Stamp(record.stamp).proves_unchanged(file.stamp) && record.is_marked_generated == file.is_marked_generated
}

/// Replaces what the index holds of each file that is new, changed or gone. It links nothing.
fn parse_changes(
    index: &Index,
    scan: &Scan,
    known: &[FileRecord],
    config: &Config,
    progress: &dyn Progress,
) -> Result<PendingChanges> {
    let _stage = tracing::debug_span!("parse").entered();
    let max_bytes = config.limits.file_bytes;
    let dirty_files = dirty_files(index, scan, known, max_bytes)?;
    let mut changes = PendingChanges::new(known.is_empty());
    for gone in known.iter().filter(|record| scan.file_at(&record.path).is_none()) {
        changes.remove_file(index, gone)?;
    }
    progress.changed(&dirty_files.iter().map(|dirty| dirty.scanned.path.as_rel_path()).collect::<Vec<_>>());
    progress.begin("parsing", dirty_files.len());
    let parse = |dirty: &DirtyFile| dirty.parse(&index.workspace, index.adapters, max_bytes);
    pipeline(&dirty_files, parse, |ParsedFile { record, contents, fields }| {
        progress.advance(1);
        index.store().put_file(&record)?;
        for (reader, fields) in fields {
            changes.replace_manifest(index, record.id, reader, Some(&fields))?;
        }
        let Some(contents) = contents else { return Ok(()) };
        changes.replace_contents(index, &record, record_at(known, &record.path), contents)
    })?;
    for adapter in referenced_manifests::update(index, scan, known, max_bytes)? {
        changes.reconfigure(adapter);
    }
    Ok(changes)
}

/// The files that must be read, each with the id that it has or will get.
fn dirty_files<'a>(
    index: &Index,
    scan: &'a Scan,
    known: &'a [FileRecord],
    max_bytes: u32,
) -> Result<Vec<DirtyFile<'a>>> {
    let mut new_ids = index.store().next_file_id()?.0..;
    let mut dirty_files = Vec::new();
    for scanned in &scan.files {
        let known = record_at(known, &scanned.path);
        let is_clean = scanned.size <= max_bytes.into() && known.is_some_and(|known| is_unchanged(known, scanned));
        if !is_clean && let Some(adapter) = index.adapters.for_scanned(scanned) {
            let id = known.map_or_else(|| FileId(new_ids.next().unwrap_or_default()), |known| known.id);
            dirty_files.push(DirtyFile { id, scanned, adapter, known });
        }
    }
    Ok(dirty_files)
}
