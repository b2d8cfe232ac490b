//! Brings the syntax graph up to date: parses the files that changed, and links those that the change can affect.

mod invalidate;
pub mod parse;
mod referenced_manifests;
pub mod settings;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::answers::Answers;
use super::file_table::FileTable;
use super::merge::link_file;
use super::pipeline::pipeline;
use super::{Index, Progress, Quiet};
use crate::base::FileId;
use crate::language::Adapter;
use crate::resolve::{File, Program, changed_keys, published_keys};
use crate::store::{FileRecord, FileState, Packed};
use crate::workspace::{Config, Scan, Stamp};
use invalidate::Doubts;
use parse::{Contents, DirtyFile, Parsed};

/// The subject of the report that lists what the last scan could not read.
pub const SCAN_REPORT: &str = ".scan";

/// What the files that changed mean for all the others.
#[derive(Default)]
struct Change {
    parsed: Vec<File>,
    keys: FxHashSet<u32>,

    /// The adapters whose module resolution may have changed as a whole.
    reconfigured: FxHashSet<&'static str>,
    doubts: Doubts,
    is_real: bool,
}

impl Index {
    /// Returns the generation at which the index agreed with the files.
    pub fn update(&self, current: Option<&Scan>, progress: &dyn Progress) -> Result<i64> {
        let config = Config::load(&self.workspace.root)?;
        let generation = self.store().generation()?;
        let look = || {
            let _stage = tracing::debug_span!("scan").entered();
            self.workspace.scan(&config, self.adapters)
        };
        let (mut scanned, known) = rayon::join(|| current.is_none().then(look).transpose(), || self.store().files());
        let mut known = known?;
        if let Some(scan) = scanned.as_ref().ok().and_then(Option::as_ref).or(current)
            && self.is_current(scan, &known, &config)?
        {
            return Ok(generation);
        }
        self.begin_writing(progress)?;
        // Another process may have indexed newer files than the scan saw, even before this update began.
        let lists_others =
            |scan: &Scan| !scan.files.iter().map(|entry| &entry.path).eq(known.iter().map(|record| &record.path));
        if self.store().generation()? != generation || current.is_some_and(lists_others) {
            (scanned, known) = (look().map(Some), self.store().files()?);
        }
        let scanned = scanned?;
        let Some(scan) = scanned.as_ref().or(current) else { return Ok(generation) };
        self.store().put_report(SCAN_REPORT, &scan.problems)?;
        let change = self.parse_changes(scan, &known, &config, progress)?;
        if change.is_real {
            self.link_changes(change, progress)?;
            self.store().advance_generation()?;
        }
        let _stage = tracing::debug_span!("commit").entered();
        let generation = self.store().generation()?;
        self.store().commit().map(|()| generation)
    }

    /// Replaces sources that were parsed elsewhere. Each comes as its record before, its record now and its contents.
    pub fn replace_sources(&self, edits: Vec<(FileRecord, FileRecord, Contents)>) -> Result<()> {
        let mut change = Change::default();
        for (known, record, contents) in edits {
            self.store().put_file(&record)?;
            self.replace_contents(&record, Some(&known), contents, &mut change, true)?;
        }
        self.link_changes(change, &Quiet)
    }

    fn is_current(&self, scan: &Scan, known: &[FileRecord], config: &Config) -> Result<bool> {
        let mut pairs = scan.files.iter().zip(known);
        let are_same = pairs.all(|(entry, record)| {
            let is_still_too_large = entry.size > config.limits.file_bytes.into();
            let is_same = if is_still_too_large {
                record.stamp == Stamp::UNSETTLED.0 && matches!(record.state, FileState::Skipped | FileState::Settings)
            } else {
                Stamp(record.stamp).proves_unchanged(entry.stamp)
            };
            entry.path == record.path && is_same
        });
        let problems = || self.store().report::<Vec<String>>(SCAN_REPORT);
        Ok(are_same && scan.files.len() == known.len() && problems()?.unwrap_or_default() == scan.problems)
    }

    fn parse_changes(
        &self,
        scan: &Scan,
        known: &[FileRecord],
        config: &Config,
        progress: &dyn Progress,
    ) -> Result<Change> {
        let _stage = tracing::debug_span!("parse").entered();
        let record_of =
            |path: &str| known.binary_search_by(|record| record.path.as_str().cmp(path)).ok().map(|at| &known[at]);
        let mut new_ids = self.store().next_file_id()?.0..;
        let mut dirty_files = Vec::new();
        for entry in &scan.files {
            let known = record_of(&entry.path);
            let is_unchanged = entry.size <= config.limits.file_bytes.into()
                && known.is_some_and(|known| Stamp(known.stamp).proves_unchanged(entry.stamp));
            if !is_unchanged && let Some(adapter) = self.adapters.for_file(&entry.path) {
                let id = known.map_or_else(|| FileId(new_ids.next().unwrap_or_default()), |known| known.id);
                dirty_files.push(DirtyFile { id, entry, adapter, known });
            }
        }

        let mut change = Change::default();
        for gone in
            known.iter().filter(|record| scan.files.binary_search_by(|entry| entry.path.cmp(&record.path)).is_err())
        {
            self.replace_contents(gone, Some(gone), Contents::default(), &mut change, true)?;
            for reader in self.adapters.for_manifest(&gone.path) {
                self.replace_manifest(gone.id, reader, None, &mut change)?;
            }
            self.store().remove_file(gone.id)?;
        }
        progress.changed(&dirty_files.iter().map(|dirty| dirty.entry.path.as_str()).collect::<Vec<_>>());
        progress.begin("parsing", dirty_files.len());
        let parse = |dirty: &DirtyFile| dirty.parse(&self.workspace, self.adapters, config.limits.file_bytes);
        pipeline(&dirty_files, parse, |Parsed { record, contents, fields }| {
            progress.advance(1);
            self.store().put_file(&record)?;
            for (reader, fields) in fields {
                self.replace_manifest(record.id, reader, Some(&fields), &mut change)?;
            }
            let Some(contents) = contents else { return Ok(()) };
            self.replace_contents(&record, record_of(&record.path), contents, &mut change, !known.is_empty())
        })?;
        for adapter in referenced_manifests::update(self, scan, known, config.limits.file_bytes)? {
            change.is_real = true;
            change.reconfigured.insert(adapter);
            change.doubts.add_manifest(adapter);
        }
        Ok(change)
    }

    fn replace_manifest(&self, id: FileId, reader: &Adapter, fields: Option<&str>, change: &mut Change) -> Result<()> {
        change.doubts.add_manifest(reader.name);
        if self.store().set_manifest(id, reader.name, fields)? {
            change.reconfigured.insert(reader.name);
        }
        Ok(())
    }

    /// `has_readers` is false in a first build, where no file has read any key yet.
    fn replace_contents(
        &self,
        record: &FileRecord,
        known: Option<&FileRecord>,
        contents: Contents,
        change: &mut Change,
        has_readers: bool,
    ) -> Result<()> {
        let (store, id) = (self.store(), record.id);
        change.is_real = true;
        let adapter = self
            .adapters
            .for_source(&record.path)
            .filter(|_| known.is_some_and(|known| known.state == FileState::Parsed));
        let load =
            |adapter| anyhow::Ok(File::new(Some(id), record.path.clone(), adapter, store.contents(id)?.unpack()?));
        let before = adapter.map(load).transpose()?;
        if has_readers {
            change.doubts.add_edit(before.as_ref(), contents.file.as_ref());
            change
                .keys
                .extend(changed_keys(before.as_ref(), contents.file.as_ref()).into_iter().map(|key| key.short()));
        }
        if let Some(before) = &before {
            store.withdraw_keys(id, published_keys(before).into_iter().map(|key| key.0))?;
        }
        if known.is_some() {
            store.clear_contents(id)?;
        }
        contents.packed.map(|packed| store.put_contents(id, &packed)).transpose()?;
        if known.is_some_and(|known| known.state == FileState::Settings) {
            store.clear_settings(id)?;
        }
        store.put_settings(&contents.settings)?;
        store.put_symbols(&contents.symbols)?;
        store.put_words(&record.path, &contents.symbols)?;
        let Some(file) = contents.file else { return store.clear_links(id) };
        store.publish_keys(id, published_keys(&file).into_iter().map(|key| key.0))?;
        change.parsed.push(file);
        Ok(())
    }

    fn link_changes(&self, change: Change, progress: &dyn Progress) -> Result<()> {
        let _stage = tracing::debug_span!("link").entered();
        let Change { parsed, keys, reconfigured, doubts, .. } = change;
        let table = FileTable::new(self)?;
        let edited: FxHashSet<FileId> = parsed.iter().filter_map(|file| file.id).collect();
        let to_resolve = table.sources.iter().filter(|source| reconfigured.contains(source.adapter.name));
        let mut affected = if keys.is_empty() { Vec::new() } else { self.store().readers_of(&keys)? };
        affected.extend(edited.iter().copied().chain(to_resolve.map(|source| source.id)));
        let has_answers = self.store().has_answers()?;
        if has_answers {
            let doubted = doubts.spread(&self.store(), &table.sources)?;
            affected.extend(self.demote_answers(doubted)?);
        }
        affected.sort_unstable();
        affected.dedup();

        let program = Program::new(self.adapters, &table.sources, parsed, &table);
        let link = |&id: &FileId| -> Result<_> {
            let file = program.file(id).context(crate::store::DamageError)?;
            let packed = if has_answers { self.store().answers(id)? } else { None };
            let mut answers: Option<Answers> = packed.map(|packed| packed.unpack()).transpose()?;
            if let Some(answers) = &mut answers {
                answers.demote(&program, &file, edited.contains(&id), &keys);
            }
            let links = link_file(&program, &file, answers.as_ref());
            Ok((id, links, answers.as_ref().map(Packed::new).transpose()?, file.adapter.can_serve(&file.path)))
        };
        progress.begin("linking", affected.len());
        pipeline(&affected, link, |linked| {
            let (id, links, answers, can_be_asked) = linked?;
            progress.advance(1);
            let store = self.store();
            answers.map(|answers| store.put_answers(id, &answers)).transpose()?;
            can_be_asked.then(|| store.open_questions(id, edited.contains(&id))).transpose()?;
            store.put_links(id, &links)
        })?;
        table.check()
    }

    /// Demotes all answers in these files, and has them asked again. Returns the files whose edges that changes.
    fn demote_answers(&self, files: FxHashSet<FileId>) -> Result<Vec<FileId>> {
        let (store, mut changed) = (self.store(), Vec::new());
        for file in files {
            let Some(packed) = store.answers(file)? else { continue };
            let mut answers: Answers = packed.unpack()?;
            if answers.is_confirmed_in_part() {
                changed.extend(answers.demote_all().then_some(file));
                store.put_answers(file, &Packed::new(&answers)?)?;
                store.open_questions(file, false)?;
            }
        }
        Ok(changed)
    }
}
