//! Results that many files would work out alike, kept for the whole program together with what they have read.
//!
//! They hold ids and no references, so they outlive the files that they came from. A type's ancestors are not among
//! them: in a cycle of supertypes they depend on where the search began.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::FileIndex;
use super::Key;
use super::reads::Reads;
use crate::base::{FileId, RouteTable, lock};
use crate::ir::facts::{DefId, ExprId};

#[derive(Default)]
pub(super) struct SharedResults {
    /// By the hash of the file's path.
    pub barrels: SharedTable<u64, Barrel>,
    pub member_owners: SharedTable<Key, MemberOwners>,
    /// The files that a file imports, by the adapter whose resolver was asked and the hash of the file's path.
    pub imports: SharedTable<(&'static str, u64), Vec<FileIndex>>,
    /// The project's under `None`, and under the hash of a test's path those that the test sees.
    pub routes: SharedTable<Option<u64>, RouteTable>,
    /// The same for the mounts of each adapter.
    pub mounts: SharedTable<(&'static str, Option<u64>), MountTable>,
}

pub(super) struct Shared<V> {
    pub value: Arc<V>,
    pub reads: Reads,
}

pub(super) struct SharedTable<K, V>(Mutex<FxHashMap<K, Arc<Shared<V>>>>);

impl<K, V> Default for SharedTable<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> SharedTable<K, V> {
    /// The lock is not held during `work`, which may need the table itself. Two threads that race get the same result.
    pub fn get_or_insert_with(&self, key: K, work: impl FnOnce() -> Shared<V>) -> Arc<Shared<V>> {
        let table = || lock(&self.0);
        let known = table().get(&key).cloned();
        known.unwrap_or_else(|| {
            let result = Arc::new(work());
            table().entry(key).or_insert(result).clone()
        })
    }
}

/// Which of a module's wildcard exports can bring in which name.
#[derive(Default)]
pub struct Barrel {
    /// By the hash of the name.
    pub by_name: FxHashMap<u64, Vec<DefId>>,
    /// Those that may bring in any name: their module is not known, has wildcards itself, or is a value.
    pub unlisted: Vec<DefId>,
}

pub type ClassId = (FileId, DefId);

/// The classes that define a member of one name, and do not inherit one.
#[derive(Default)]
pub struct MemberOwners {
    pub roots: Vec<RootOwner>,
    /// The extensions that give the member to a library's type.
    pub additions: Vec<ClassId>,
    /// So many classes have the member that none is listed.
    pub is_too_common: bool,
}

pub struct RootOwner {
    pub class: ClassId,
    /// Those in the project.
    pub ancestors: Vec<ClassId>,
    /// The classes below it that define the member again.
    pub overriders: Vec<ClassId>,
    /// It extends a library's class, whose members are not known.
    pub extends_library: bool,
}

/// The mounts that apply to each router, each as its file and its position among that file's mounts.
pub type MountTable = FxHashMap<RouterId, Vec<(FileId, usize)>>;

/// Something that routes can be added to. A file is given by the hash of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RouterId {
    /// A variable, a function or a class.
    Definition(u64, DefId),
    /// The call that makes one.
    Made(u64, ExprId),
    File(u64),
    /// By the hash of its name.
    Named(u64),
}
