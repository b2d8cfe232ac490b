//! One file's view of the program.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use elsa::FrozenMap;
use rustc_hash::FxBuildHasher;

use super::FileIndex;
use super::keys::surface_keys;
use super::reads::{OpenFile, Reads};
use super::shared::{Shared, SharedTable};
use super::stubs::stub_of;
use super::{Barrel, ClassId, DefRef, File, FileRef, Key, MemberOwners, MountTable, Program};
use crate::base::{FileId, RelPath, RouteTable, SymbolId};
use crate::ir::facts::{GLOB, MODULE_VALUE, Name};

/// Opens the files that linking one file needs, and records what is read in them.
pub struct Db<'p> {
    pub(super) program: &'p Program<'p>,
    home: OpenFile,
    stub: Option<OpenFile>,
    others: FrozenMap<FileIndex, Box<OpenFile>, FxBuildHasher>,
    reads: Rc<RefCell<Reads>>,
    is_shared_work: bool,
}

impl<'p> Db<'p> {
    /// The view from `file`, which is the one that is being linked.
    pub fn new(program: &'p Program<'p>, file: Arc<File>) -> Self {
        Self::open(program, file, false)
    }

    fn open(program: &'p Program<'p>, file: Arc<File>, is_shared_work: bool) -> Self {
        let reads = Rc::<RefCell<Reads>>::default();
        let stub = stub_of(file.adapter).map(|stub| OpenFile::new(stub, None));
        // Other files take over a shared result, so to them the home file is one more file that was read.
        let home = OpenFile::new(file, is_shared_work.then(|| reads.clone()));
        Self { program, home, stub, others: FrozenMap::default(), reads, is_shared_work }
    }

    /// The file that is being linked.
    pub fn home(&self) -> FileRef<'_> {
        FileRef(&self.home)
    }

    /// What the adapter declares of the standard library.
    pub fn stub(&self) -> Option<FileRef<'_>> {
        self.stub.as_ref().map(FileRef)
    }

    /// Whether this view works out a result for all files to share.
    pub fn is_shared_work(&self) -> bool {
        self.is_shared_work
    }

    /// The short forms of all keys that were read, in order.
    pub fn reads(&self) -> Vec<u32> {
        let mut keys: Vec<_> = self.reads.borrow().keys.iter().copied().collect();
        keys.sort_unstable();
        keys
    }

    /// Has the home file linked again when `key` changes.
    pub fn depend_on(&self, key: Key) {
        self.reads.borrow_mut().keys.insert(key.short());
    }

    /// Has a server's answers about the home file doubted when the surface of any of these changes: its package,
    /// the `imported` files, and the files that were read so far. With `sees_any_file`, that of every file counts.
    pub fn depend_on_surfaces(&self, imported: impl Iterator<Item = FileId>, sees_any_file: bool) {
        let read = std::mem::take(&mut self.reads.borrow_mut().files);
        let seen = read.into_iter().filter(|&id| Some(id) != self.home.file.id).chain(imported);
        surface_keys(&self.home.file, seen, sees_any_file).for_each(|key| self.depend_on(key));
    }

    pub(super) fn file(&self, index: FileIndex) -> Option<FileRef<'_>> {
        if let Some(open) = self.others.get(&index) {
            return Some(FileRef(open));
        }
        let source = self.program.source(index);
        if Some(source.id) == self.home.file.id && !self.home.file.is_other_version() {
            return Some(self.home());
        }
        let open = OpenFile::new(self.program.load(index)?, Some(self.reads.clone()));
        Some(FileRef(self.others.insert(index, Box::new(open))))
    }

    pub fn file_at(&self, path: &RelPath) -> Option<FileRef<'_>> {
        self.depend_on(Key::path(path));
        self.file(self.program.index_at(path)?)
    }

    /// The home file or another of the program, as this view sees it.
    pub fn view_of(&self, file: &File) -> Option<FileRef<'_>> {
        if file.path_hash == self.home.file.path_hash {
            return Some(self.home());
        }
        self.file(self.program.index_of(file.id?)?)
    }

    pub fn definition(&self, symbol: SymbolId) -> Option<DefRef<'_>> {
        let file = self.file(self.program.index_of(symbol.file()?)?)?;
        let def = file.0.file.symbol(symbol.key());
        if def.is_none() {
            // Its name is not known here, so any edit may be the one that adds it.
            file.0.record(Key::whole_file);
        }
        Some(file.def(def?))
    }

    pub fn class(&self, (file, def): ClassId) -> Option<DefRef<'_>> {
        Some(self.file(self.program.index_of(file)?)?.def(def))
    }

    pub fn publisher_count(&self, key: Key) -> usize {
        self.depend_on(key);
        self.program.publishers(key).len()
    }

    pub fn is_published(&self, key: Key) -> bool {
        self.publisher_count(key) > 0
    }

    /// The files that publish `key`, in path order. Each is loaded when it is reached.
    pub fn publishers(&self, key: Key) -> impl Iterator<Item = FileRef<'_>> + use<'_, 'p> {
        self.publishers_near(key, self.home(), usize::MAX)
    }

    /// Up to `limit` of them: those around `near` in path order.
    pub fn publishers_near(
        &self,
        key: Key,
        near: FileRef,
        limit: usize,
    ) -> impl Iterator<Item = FileRef<'_>> + use<'_, 'p> {
        self.depend_on(key);
        let all = self.program.publishers(key);
        let is_before = |&index: &FileIndex| *self.program.source(index).path < *near.path();
        let middle = if all.len() > limit { all.partition_point(is_before) } else { 0 };
        let start = middle.saturating_sub(limit / 2).min(all.len().saturating_sub(limit));
        (start..all.len()).take(limit).filter_map(move |at| self.file(all[at]))
    }

    /// The classes that have a member of one name, which `find` works out in the first file that has one.
    pub fn owners_of(&self, member: Name, find: impl FnOnce(&Db) -> MemberOwners) -> Arc<MemberOwners> {
        let key = Key::member(self.home.file.adapter, member.hash);
        let first = self.publishers(key).next();
        first.map(|first| self.shared(&self.program.shared.member_owners, key, first, find)).unwrap_or_default()
    }

    /// The routes that the home file can reach, as `find` works them out.
    pub fn routes(&self, find: impl FnOnce(&Db) -> RouteTable) -> Arc<RouteTable> {
        let (owner, view) = self.routing_view(Key::routes());
        self.shared(&self.program.shared.routes, owner, view, find)
    }

    /// The mounts in the home file's language, as `find` works them out.
    pub fn mounts(&self, find: impl FnOnce(&Db) -> MountTable) -> Arc<MountTable> {
        let adapter = self.home.file.adapter;
        let (owner, view) = self.routing_view(Key::mounts(adapter));
        self.shared(&self.program.shared.mounts, (adapter.name, owner), view, find)
    }

    /// Nothing else can see a test's routes, so its tables are its own. The others are those of the first publisher.
    fn routing_view(&self, key: Key) -> (Option<u64>, FileRef<'_>) {
        let owner = self.home.file.has_own_routing().then_some(self.home.file.path_hash);
        (owner, self.publishers(key).next().filter(|_| owner.is_none()).unwrap_or(self.home()))
    }

    pub fn file_with_id(&self, id: FileId) -> Option<FileRef<'_>> {
        self.file(self.program.index_of(id)?)
    }

    /// The table of a barrel's wildcards, to look `name` up in.
    pub fn barrel(&self, file: FileRef, name: Name, build: impl FnOnce(&Db) -> Barrel) -> Arc<Barrel> {
        // These few keys stand for the many that the table has read. The root's changes when any file comes or goes.
        self.depend_on(Key::path(RelPath::ROOT));
        for name in [name, Name::new(GLOB), Name::new(MODULE_VALUE)] {
            self.depend_on(Key::top_level(file.adapter(), name.hash));
        }
        self.work_out(&self.program.shared.barrels, file.path_hash(), file, build).value.clone()
    }

    /// A result that is worked out once for the whole program. Each file that uses it takes over its reads.
    pub(super) fn shared<K: Hash + Eq, V>(
        &self,
        table: &SharedTable<K, V>,
        key: K,
        home: FileRef,
        work: impl FnOnce(&Db) -> V,
    ) -> Arc<V> {
        let shared = self.work_out(table, key, home, work);
        self.reads.borrow_mut().absorb(&shared.reads);
        shared.value.clone()
    }

    /// Does some work in the view from another file, whose language may be another, and takes over its reads.
    pub fn in_view_from<V>(&self, file: FileRef, work: impl FnOnce(&Db) -> V) -> V {
        let db = Db::open(self.program, file.0.file.clone(), true);
        let value = work(&db);
        self.reads.borrow_mut().absorb(&db.reads.borrow());
        value
    }

    fn work_out<K: Hash + Eq, V>(
        &self,
        table: &SharedTable<K, V>,
        key: K,
        home: FileRef,
        work: impl FnOnce(&Db) -> V,
    ) -> Arc<Shared<V>> {
        table.get_or_insert_with(key, || {
            let db = Db::open(self.program, home.0.file.clone(), true);
            let value = Arc::new(work(&db));
            Shared { value, reads: db.reads.take() }
        })
    }
}
