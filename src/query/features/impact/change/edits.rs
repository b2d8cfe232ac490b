//! A change as the old and the new text of each file. Git says which files differ, and never how.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::base::{RelPath, RelPathBuf, SourceText};
use crate::language::Adapter;

use crate::query::snapshot::Snapshot;
use crate::workspace::{Blob, Blobs, Config, FileFilter, Git, decode};

pub enum Content {
    Absent,
    Text(SourceText),
    /// With the reason.
    Unreadable(String),
}

pub struct Edit {
    pub path: RelPathBuf,
    pub before: Content,
    pub after: Content,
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
                Content::Text(text) => adapter.manifest_fields(&edit.path, Some(text.as_str())),
                _ => serde_json::Value::Null,
            });
            before != after
        })
    }

    /// One file may leave a path that another then takes, which makes one edit of two.
    pub fn add(&mut self, mut edit: Edit) {
        if let Some(earlier) = self.by_path.remove(&edit.path) {
            let present = |one, other| if matches!(one, Content::Absent) { other } else { one };
            (edit.before, edit.after) = (present(earlier.before, edit.before), present(edit.after, earlier.after));
        }
        let is_same = match (&edit.before, &edit.after) {
            (Content::Text(before), Content::Text(after)) => before.as_str() == after.as_str(),
            (before, after) => matches!((before, after), (Content::Absent, Content::Absent)),
        };
        if !is_same {
            self.by_path.insert(edit.path.clone(), edit);
        }
    }

    /// Whether the index reads the file as a source or a manifest, or would if the file were there.
    pub fn is_read(&self, path: &RelPath) -> Result<bool> {
        let Snapshot { adapters, workspace, store, .. } = self.snapshot;
        let name = path.file_name();
        if !adapters.is_source(name) && adapters.for_manifest(path).is_empty() {
            return Ok(self.manifest_readers.contains_key(path));
        }
        if path.to_path(&workspace.root).symlink_metadata().is_ok() {
            return Ok(store.file_at(path)?.is_some());
        }
        workspace.would_list(path, &self.config, *adapters)
    }

    pub fn on_disk(&self, path: &RelPath) -> Content {
        let workspace = self.snapshot.workspace;
        let metadata = path.to_path(&workspace.root).symlink_metadata().ok().filter(|metadata| metadata.is_file());
        // A folder on the way may be a link, and the index follows none.
        match metadata.filter(|_| workspace.relative(&path.to_path(&workspace.root)).as_deref() == Some(path)) {
            None => Content::Absent,
            Some(metadata) if metadata.len() > self.max_bytes() => self.too_large(),
            Some(_) => match std::fs::read(path.to_path(&workspace.root)) {
                Ok(bytes) => decoded(bytes),
                Err(error) => Content::Unreadable(format!("it cannot be read: {error}")),
            },
        }
    }

    pub fn stored(&self, blobs: &mut Blobs, id: &str) -> Content {
        match blobs.read(id, self.max_bytes()) {
            Ok(Blob::Bytes(bytes)) => decoded(bytes),
            Ok(Blob::TooLarge) => self.too_large(),
            Ok(Blob::Missing) => Content::Unreadable("git does not have its other version; fetch it".to_owned()),
            Err(error) => Content::Unreadable(format!("{error:#}")),
        }
    }

    pub fn within_limit(&self, text: SourceText) -> Content {
        if text.as_str().len() as u64 > self.max_bytes() { self.too_large() } else { Content::Text(text) }
    }

    pub fn max_bytes(&self) -> u64 {
        self.config.limits.file_bytes.into()
    }

    fn too_large(&self) -> Content {
        let limit = self.max_bytes();
        Content::Unreadable(format!("it is larger than {limit} bytes; raise limits.file_bytes in callweave.toml"))
    }

    /// Adds all that differs from the commit `start`. `folder` leads from the project's root to git's.
    pub fn add_work_tree(&mut self, git: &Git, folder: &RelPath, start: &str) -> Result<()> {
        let (differences, (untracked, submodules)) =
            rayon::join(|| git.differences(start), || rayon::join(|| git.untracked_files(), || git.submodules()));
        // For each submodule, where its comparison starts, if not at its own `HEAD`.
        let mut starts: BTreeMap<_, _> = submodules?.into_iter().map(|path| (path, None)).collect();
        let (mut blobs, mut old_blobs) = (git.blobs()?, BTreeMap::new());
        for path in untracked? {
            match path.strip_suffix("/") {
                Some(repository) => drop(starts.insert(repository.to_owned(), None)),
                None => drop(old_blobs.insert(path, None)),
            }
        }
        for difference in differences? {
            if difference.commit.is_some() || starts.contains_key(&difference.path) {
                starts.insert(difference.path, Some(difference.commit));
            } else {
                old_blobs.insert(difference.path, difference.blob);
            }
        }
        for (path, blob) in old_blobs {
            let path = folder.join(&path);
            let (is_read, unread) = (self.is_read(&path)?, || Content::Unreadable("it is no source".to_owned()));
            let before =
                blob.map_or(Content::Absent, |id| if is_read { self.stored(&mut blobs, &id) } else { unread() });
            let is_only_listed = !is_read && path.to_path(&self.snapshot.workspace.root).exists();
            let after = if is_only_listed { unread() } else { self.on_disk(&path) };
            self.add(Edit { path, before, after, is_applied: true });
        }
        for (path, start) in starts {
            self.add_submodule(&folder.join(&path), start.is_some(), git.submodule(&path), |git| match start {
                Some(Some(commit)) => Ok(commit),
                Some(None) => git.empty_tree(),
                None => git.start(None),
            });
        }
        Ok(())
    }

    /// For a diff, which shows of a submodule only the ids of its old and its new commit.
    pub fn add_moved_submodule(&mut self, path: &RelPath, ids: Option<[&str; 2]>) {
        let submodule = Git::at(&self.snapshot.workspace.root).and_then(|git| git.submodule(path));
        self.add_submodule(path, true, submodule, |git| {
            // Git gives no ids if only the submodule's work tree has changed.
            let Some([old, new]) = ids else { return git.start(None) };
            anyhow::ensure!(git.head()?.starts_with(new), "its new commit is not checked out");
            if old.bytes().all(|digit| digit == b'0') { git.empty_tree() } else { Ok(old.to_owned()) }
        });
    }

    fn add_submodule(
        &mut self,
        path: &RelPath,
        has_moved: bool,
        submodule: Result<Option<Git>>,
        start: impl FnOnce(&Git) -> Result<String>,
    ) {
        let outcome = submodule.and_then(|submodule| match submodule {
            Some(git) => self.add_work_tree(&git, path, &start(&git)?),
            None if has_moved => anyhow::bail!("it is a submodule that is not checked out"),
            None => Ok(()),
        });
        let is_own = || self.snapshot.workspace.would_list(&path.join("_"), &self.config, self.snapshot.adapters);
        if let Err(error) = outcome
            && is_own().unwrap_or(true)
        {
            self.unread_submodules.push((path.to_owned(), format!("{error:#}")));
        }
    }
}

fn decoded(bytes: Vec<u8>) -> Content {
    decode(bytes).map_or_else(|| Content::Unreadable("it is binary data, not text".to_owned()), Content::Text)
}
