//! A change as the old and the new text of each file, whether a diff or a work tree gives it.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::base::{RelPath, RelPathBuf, SourceText};
use crate::language::Adapter;

use crate::query::snapshot::Snapshot;
use crate::workspace::{Blob, Blobs, Config, FileFilter, decode, may_be_script};

pub enum FileContent {
    Absent,
    Text(SourceText),
    /// With the reason.
    Unreadable(String),
}

pub struct Edit {
    pub path: RelPathBuf,
    pub before: FileContent,
    pub after: FileContent,
    /// The disk, and with it the index, has the new version and not the old.
    pub is_applied: bool,
}

pub struct Edits<'s> {
    pub snapshot: &'s Snapshot<'s>,
    pub config: Config,
    pub by_path: BTreeMap<RelPathBuf, Edit>,
    /// The submodules whose changes cannot be had, each with the reason.
    pub unread_submodules: Vec<(RelPathBuf, String)>,
    /// How many changed files lie outside the project's root.
    pub outside: usize,
    /// The adapters that read each manifest in the index, also one that is so only because another names it.
    manifest_readers: BTreeMap<RelPathBuf, Vec<&'static Adapter>>,
}

impl<'s> Edits<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Result<Self> {
        let config = Config::load(&snapshot.workspace.root)?;
        let mut manifest_readers = BTreeMap::<_, Vec<_>>::new();
        for adapter in snapshot.adapters.iter().filter(|adapter| adapter.spec.modules.resolver.is_some()) {
            for path in snapshot.store.manifest_files(adapter.name)?.into_iter().filter_map(|(_, path)| path) {
                manifest_readers.entry(path).or_default().push(adapter);
            }
        }
        let (by_path, unread_submodules) = Default::default();
        Ok(Self { snapshot, config, by_path, unread_submodules, outside: 0, manifest_readers })
    }

    /// The edits that change what a module resolver reads, each with that resolver's adapter.
    pub fn of_manifests(&self) -> impl Iterator<Item = (&Edit, &'static Adapter)> {
        let read = self.by_path.values().flat_map(|edit| {
            let readers = self.manifest_readers.get(&edit.path).cloned();
            let readers = readers.unwrap_or_else(|| self.snapshot.adapters.for_manifest(&edit.path));
            readers.into_iter().map(move |adapter| (edit, adapter))
        });
        read.filter(|(edit, adapter)| {
            let [before, after] = [&edit.before, &edit.after].map(|content| match content {
                FileContent::Text(text) => adapter.manifest_fields(&edit.path, Some(text.as_str())),
                _ => serde_json::Value::Null,
            });
            before != after
        })
    }

    /// One file may leave a path that another then takes, which makes one edit of two.
    pub fn add(&mut self, mut edit: Edit) {
        if let Some(earlier) = self.by_path.remove(&edit.path) {
            let present = |one, other| if matches!(one, FileContent::Absent) { other } else { one };
            (edit.before, edit.after) = (present(earlier.before, edit.before), present(edit.after, earlier.after));
        }
        let is_same = match (&edit.before, &edit.after) {
            (FileContent::Text(before), FileContent::Text(after)) => before.as_str() == after.as_str(),
            (before, after) => matches!((before, after), (FileContent::Absent, FileContent::Absent)),
        };
        if !is_same {
            self.by_path.insert(edit.path.clone(), edit);
        }
    }

    /// Whether the index reads the file as a source or a manifest, or would if the file were there.
    pub fn is_read(&self, path: &RelPath) -> Result<bool> {
        let Snapshot { adapters, workspace, store, .. } = self.snapshot;
        let is_script = |content: &FileContent| matches!(content, FileContent::Text(text) if adapters.for_text(path, text.as_str()).is_some());
        let edit = self.by_path.get(path).filter(|_| may_be_script(path));
        let is_source = adapters.for_source(path).is_some() && adapters.wants_file(path)
            || edit.is_some_and(|edit| is_script(&edit.before) || is_script(&edit.after));
        if !is_source && adapters.for_manifest(path).is_empty() {
            return Ok(
                self.manifest_readers.contains_key(path) || may_be_script(path) && store.file_at(path)?.is_some()
            );
        }
        if path.to_path(&workspace.root).symlink_metadata().is_ok() {
            return Ok(store.file_at(path)?.is_some());
        }
        workspace.would_list(path, &self.config, *adapters)
    }

    pub fn on_disk(&self, path: &RelPath) -> FileContent {
        let workspace = self.snapshot.workspace;
        let metadata = path.to_path(&workspace.root).symlink_metadata().ok().filter(|metadata| metadata.is_file());
        // A folder on the way may be a link, and the index follows none.
        match metadata.filter(|_| workspace.relative(&path.to_path(&workspace.root)).as_deref() == Some(path)) {
            None => FileContent::Absent,
            Some(metadata) if metadata.len() > self.max_bytes() => self.too_large(),
            Some(_) => match std::fs::read(path.to_path(&workspace.root)) {
                Ok(bytes) => decoded(bytes),
                Err(error) => FileContent::Unreadable(format!("it cannot be read: {error}")),
            },
        }
    }

    pub fn stored(&self, blobs: &mut Blobs, id: &str) -> FileContent {
        match blobs.read(id, self.max_bytes()) {
            Ok(Blob::Bytes(bytes)) => decoded(bytes),
            Ok(Blob::TooLarge) => self.too_large(),
            Ok(Blob::Missing) => FileContent::Unreadable("git does not have its other version; fetch it".to_owned()),
            Err(error) => FileContent::Unreadable(format!("{error:#}")),
        }
    }

    pub fn within_limit(&self, text: SourceText) -> FileContent {
        if text.as_str().len() as u64 > self.max_bytes() { self.too_large() } else { FileContent::Text(text) }
    }

    pub fn max_bytes(&self) -> u64 {
        self.config.limits.file_bytes.into()
    }

    fn too_large(&self) -> FileContent {
        let limit = self.max_bytes();
        FileContent::Unreadable(format!("it is larger than {limit} bytes; raise limits.file_bytes in callweave.toml"))
    }
}

fn decoded(bytes: Vec<u8>) -> FileContent {
    decode(bytes).map_or_else(|| FileContent::Unreadable("it is binary data, not text".to_owned()), FileContent::Text)
}
