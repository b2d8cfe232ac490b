//! The project as the linker would see it before a change and after it: the index, with the changed files swapped.

use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};

use anyhow::{Context, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{FileId, RelPathBuf, lock};
use crate::ir::facts::Facts;
use crate::language::modules::ManifestFile;
use crate::language::{Adapter, Adapters};
use crate::query::features::impact::change::edits::{Edit, FileContent};
use crate::query::features::impact::change::versions::{Version, Versions};
use crate::query::snapshot::Snapshot;
use crate::resolve::{Archive, Key, Program, SourceFile, published_keys};
use crate::store::{FileRecord, FileState, Store};

/// Runs `work` on the programs before and after the change. It runs on another thread, whose reads this one serves.
pub fn with_programs<T: Send>(
    snapshot: &Snapshot,
    records: &[FileRecord],
    sources: &[Versions],
    edits: &[&Edit],
    work: impl FnOnce(&Program, &Program) -> Result<T> + Send,
) -> Result<T> {
    let (adapters, (sender, requests)) = (snapshot.adapters, mpsc::channel());
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
            let index = RemoteStore { adapters, requests: sender, failure: Mutex::default() };
            let [before, after] = [ProgramSide::Before, ProgramSide::After]
                .map(|side| RevisionArchive::new(&index, side, sources, edits));
            let (before, after) = (before?, after?);
            let [old_sources, new_sources] = [&before, &after].map(|it| it.sources(adapters, records));
            let program = |sources, revision| Program::new(adapters, sources, Vec::new(), revision);
            let result = work(&program(&old_sources, &before), &program(&new_sources, &after));
            let failure = lock(&index.failure).take();
            failure.map_or(result, Err)
        })?;
        requests.into_iter().for_each(|request: Request| request(snapshot.store));
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

type Request = Box<dyn FnOnce(&Store) + Send>;

/// Sends reads to the thread that owns the snapshot's connection, so that they see the same state as the rest of the
/// answer.
struct RemoteStore {
    adapters: &'static Adapters,
    requests: Sender<Request>,
    /// The linker has no way to return an error, so one is kept here until the work has ended.
    failure: Mutex<Option<Error>>,
}

impl RemoteStore {
    fn read<T: Send + 'static>(&self, read: impl FnOnce(&Store) -> Result<T> + Send + 'static) -> Option<T> {
        let (sender, reply) = mpsc::channel();
        // Either end is gone only if its thread has panicked, and then no reply comes.
        let _ = self.requests.send(Box::new(move |store| drop(sender.send(read(store)))));
        self.keep_failure(reply.recv().context("the index cannot be read").and_then(|result| result))
    }

    fn keep_failure<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| *lock(&self.failure) = Some(error)).ok()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ProgramSide {
    Before,
    After,
}

/// The index's files, with those of one side of the change in the place of the indexed ones.
struct RevisionArchive<'a> {
    index: &'a RemoteStore,
    side: ProgramSide,
    /// The sources that differ from the index on this side, each with its version if it exists.
    swapped: FxHashMap<FileId, (&'a Versions<'a>, Option<&'a Version<'a>>)>,
    published: FxHashMap<Key, Vec<FileId>>,
    /// The edits in which this side differs from the index.
    edits: Vec<&'a Edit>,
}

impl<'a> RevisionArchive<'a> {
    fn new(index: &'a RemoteStore, side: ProgramSide, sources: &'a [Versions], edits: &[&'a Edit]) -> Result<Self> {
        let differs = |is_applied| is_applied == (side == ProgramSide::Before);
        let (mut swapped, mut published) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for source in sources.iter().filter(|source| differs(source.is_applied)) {
            let [_, version] = source.indexed_and_other();
            swapped.insert(source.id, (source, version));
            let keys = version.map(|version| source.file(version)).transpose()?.map(|file| published_keys(&file));
            for key in FxHashSet::from_iter(keys.into_iter().flatten()) {
                published.entry(key).or_default().push(source.id);
            }
        }
        let edits = edits.iter().copied().filter(|edit| differs(edit.is_applied)).collect();
        Ok(Self { index, side, swapped, published, edits })
    }

    /// In path order.
    fn sources(&self, adapters: &'static Adapters, records: &[FileRecord]) -> Vec<SourceFile> {
        let kept = records.iter().filter(|it| it.state == FileState::Parsed && !self.swapped.contains_key(&it.id));
        let kept = kept.filter_map(|it| {
            Some(SourceFile { id: it.id, path: it.path.clone(), adapter: adapters.recorded(&it.adapter)? })
        });
        let swapped = self.swapped.values().filter(|(_, version)| version.is_some());
        let swapped = swapped.map(|(it, _)| SourceFile { id: it.id, path: it.path.to_owned(), adapter: it.adapter });
        let mut sources: Vec<_> = kept.chain(swapped).collect();
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        sources
    }
}

impl Archive for RevisionArchive<'_> {
    fn facts(&self, file: FileId) -> Option<Facts> {
        self.index.keep_failure(match self.swapped.get(&file) {
            Some((_, version)) => version.as_ref()?.facts.unpack(),
            None => self.index.read(move |store| store.contents(file))?.unpack(),
        })
    }

    fn publishers(&self, key: Key) -> Vec<FileId> {
        let stored = self.index.read(move |store| store.publishers(key.0)).into_iter().flatten();
        let swapped = self.published.get(&key).into_iter().flatten().copied();
        stored.filter(|file| !self.swapped.contains_key(file)).chain(swapped).collect()
    }

    fn manifests(&self, adapter: &Adapter) -> Vec<ManifestFile> {
        let name = adapter.name;
        let stored = self.index.read(move |store| store.manifests(name)).into_iter().flatten();
        let parse = |(path, fields): (RelPathBuf, String)| {
            Some(ManifestFile {
                path,
                fields: self.index.keep_failure(serde_json::from_str(&fields).map_err(Error::from))?,
            })
        };
        let mut manifests: Vec<_> = stored.filter_map(parse).collect();
        for edit in &self.edits {
            let is_read = self.index.adapters.for_manifest(&edit.path).iter().any(|reader| reader.name == name)
                || manifests.iter().any(|manifest| manifest.path == edit.path);
            let content = if self.side == ProgramSide::Before { &edit.before } else { &edit.after };
            if is_read && !matches!(content, FileContent::Unreadable(_)) {
                manifests.retain(|manifest| manifest.path != edit.path);
            }
            if let (true, FileContent::Text(text)) = (is_read, content) {
                let fields = adapter.manifest_fields(&edit.path, Some(text.as_str()));
                manifests.push(ManifestFile { path: edit.path.clone(), fields });
            }
        }
        manifests.sort_by(|a, b| a.path.cmp(&b.path));
        manifests
    }
}
