//! The memory of one file's linking: what has been worked out, and what was read to do so.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::db::file::File;
use super::db::keys::Key;
use super::db::program::Program;
use super::db::stubs::stub_of;
use super::flow::Family;
use super::limits::{Cutoffs, MAX_FILES};
use super::names::lexical::Defs;
use super::strategies::julia_includes::Place;
use super::types::extensions::Addition;
use super::value::{Candidates, DefRef, Value, Values};
use crate::base::{FileId, Route, SymbolId};
use crate::ir::facts::{ExprId, GLOB, Name, ScopeId, SiteId, WantedKind};
use crate::language::spec::AdapterSpec;

/// Bounds every chain of reasoning, and with it the stack.
const MAX_DEPTH: u32 = 120;

pub struct Linker<'p> {
    pub program: &'p Program<'p>,
    pub file: &'p File,
    pub rules: &'p AdapterSpec,
    /// What the adapter declares of the standard library.
    pub stub: Option<&'p File>,
    pub memory: Memory<'p>,
    /// What each lookup through wildcard imports has visited so far, by the hash of its name.
    pub open_globs: FxHashMap<u64, GlobSearch<'p>>,
    pub glob: Name<'p>,
    /// How many flows are being followed at the moment.
    pub hops: u32,
    pub cutoffs: Cutoffs,
    /// It works for other files than its own, so what it reads there counts too.
    pub is_detached: bool,
    reads: FxHashSet<u32>,
    /// The other files that those keys are about.
    pub files_read: FxHashSet<FileId>,
    depth: u32,
}

#[derive(Default)]
pub struct GlobSearch<'p> {
    pub globs: FxHashSet<DefRef<'p>>,
    /// Each by the hash of its file's path.
    pub modules: FxHashSet<(u64, ScopeId)>,
}

/// Results, each with whether a bound has left it incomplete.
type Memo<K, V> = FxHashMap<K, (V, bool)>;

/// Files are told apart by the hash of their path.
#[derive(Default)]
pub struct Memory<'p> {
    is_following_flows: bool,
    /// One for what the code writes, and one for what following flows adds to that.
    evaluated: [Evaluated<'p>; 2],
    pub ancestors: Memo<DefRef<'p>, Rc<[Value<'p>]>>,
    pub extensions: Memo<(DefRef<'p>, Addition), Defs<'p>>,
    /// By the hash of a namespace, a name and the file that asks.
    pub globals: Memo<(u64, WantedKind), Candidates<'p>>,
    pub wholes: Memo<DefRef<'p>, DefRef<'p>>,
    pub type_parameters: Memo<DefRef<'p>, Rc<[DefRef<'p>]>>,
    pub families: FxHashMap<Key, Option<Arc<Family>>>,
    /// Each with whether its path is the whole one.
    pub routes: Option<Rc<[(Route, bool, SymbolId)]>>,
    pub homes: Memo<u64, Place<'p>>,
    pub included: Memo<u64, Rc<FxHashMap<u64, &'p File>>>,
}

#[derive(Default)]
pub struct Evaluated<'p> {
    pub sites: Memo<(u64, SiteId), Rc<Candidates<'p>>>,
    pub calls: Memo<(u64, ExprId), Values<'p>>,
    pub values: Memo<DefRef<'p>, Values<'p>>,
    pub returns: Memo<DefRef<'p>, Values<'p>>,
}

impl<'p> Memory<'p> {
    pub fn evaluated(&mut self) -> &mut Evaluated<'p> {
        &mut self.evaluated[usize::from(self.is_following_flows)]
    }
}

impl<'p> Linker<'p> {
    pub fn new(program: &'p Program<'p>, file: &'p File) -> Self {
        Self {
            program,
            file,
            rules: &file.adapter.spec,
            stub: stub_of(file.adapter),
            memory: Memory::default(),
            open_globs: FxHashMap::default(),
            glob: Name::new(GLOB),
            hops: 0,
            cutoffs: Cutoffs::default(),
            is_detached: false,
            reads: FxHashSet::default(),
            files_read: FxHashSet::default(),
            depth: 0,
        }
    }

    pub fn detached(program: &'p Program<'p>, file: &'p File) -> Self {
        Self { is_detached: true, ..Self::new(program, file) }
    }

    /// Whether values are being followed through flows, which makes every result a guess.
    pub fn is_following_flows(&self) -> bool {
        self.memory.is_following_flows
    }

    pub fn following_flows<V>(&mut self, work: impl FnOnce(&mut Self) -> V) -> V {
        self.with_flows_followed(true, work)
    }

    /// For what flows have no bearing on, and so is worked out once for both ways.
    pub fn as_written<V>(&mut self, work: impl FnOnce(&mut Self) -> V) -> V {
        self.with_flows_followed(false, work)
    }

    fn with_flows_followed<V>(&mut self, is_following_flows: bool, work: impl FnOnce(&mut Self) -> V) -> V {
        let before = std::mem::replace(&mut self.memory.is_following_flows, is_following_flows);
        let result = work(self);
        self.memory.is_following_flows = before;
        result
    }

    /// The short forms of all keys that were read, in order.
    pub fn into_reads(self) -> Vec<u32> {
        let mut reads: Vec<_> = self.reads.into_iter().collect();
        reads.sort_unstable();
        reads
    }

    pub fn read(&mut self, key: Key) {
        self.reads.insert(key.short());
    }

    pub fn read_all(&mut self, keys: impl IntoIterator<Item = u32>) {
        self.reads.extend(keys);
    }

    pub fn is_published(&mut self, key: Key) -> bool {
        self.read(key);
        self.program.publisher_count(key) > 0
    }

    /// An edit to the file itself links it again anyway, and a stub never changes.
    pub fn read_in(&mut self, file: &File, key: impl FnOnce() -> Key) {
        if let Some(id) = file.id.filter(|_| self.is_detached || !std::ptr::eq(file, self.file)) {
            self.files_read.insert(id);
            self.read(key());
        }
    }

    /// The definitions of `name` in exactly one scope.
    pub fn bound(
        &mut self,
        file: &'p File,
        scope: ScopeId,
        name: Name,
    ) -> impl DoubleEndedIterator<Item = DefRef<'p>> + Clone + use<'p> {
        self.read_in(file, || Key::binding(file, name.hash));
        file.facts.bound(scope, name).iter().map(move |&id| DefRef { file, id })
    }

    /// Notes that the result depends on a definition's header.
    pub fn read_header(&mut self, def: DefRef<'p>) {
        if def.is_named() {
            self.read_in(def.file, || Key::binding(def.file, def.name().hash))
        } else {
            self.read_body(def)
        }
    }

    /// Notes that the result depends on the code in and around a definition.
    pub fn read_body(&mut self, def: DefRef<'p>) {
        self.read_in(def.file, || Key::region(def.file, def.region));
    }

    pub fn publishers(&mut self, key: Key) -> impl Iterator<Item = &'p File> + use<'p> {
        self.read(key);
        self.program.publishers_near(key, self.file, usize::MAX)
    }

    /// The nearest to `near` of the files that publish `key`.
    pub fn publishers_near(&mut self, key: Key, near: &File) -> impl Iterator<Item = &'p File> + use<'p> {
        self.read(key);
        self.cutoffs.note_if(self.program.publisher_count(key) > MAX_FILES);
        self.program.publishers_near(key, near, MAX_FILES)
    }

    /// The result of `work`, and whether a bound has left it incomplete.
    pub fn with_cutoff<V>(&mut self, work: impl FnOnce(&mut Self) -> V) -> (V, bool) {
        let before = self.cutoffs;
        let result = work(self);
        (result, self.cutoffs != before)
    }

    /// Works something out once. Whoever asks for it meanwhile, in a cycle, gets `fallback`.
    pub fn once<K: Hash + Eq + Copy, V: Clone>(
        &mut self,
        table: for<'m> fn(&'m mut Memory<'p>) -> &'m mut Memo<K, V>,
        key: K,
        fallback: impl Fn() -> V,
        work: impl FnOnce(&mut Self) -> V,
    ) -> V {
        if let Some((known, is_cut_off)) = table(&mut self.memory).get(&key) {
            self.cutoffs.note_if(*is_cut_off);
            return known.clone();
        }
        let result = self.deeper(|linker| {
            table(&mut linker.memory).insert(key, (fallback(), false));
            let (result, is_cut_off) = linker.with_cutoff(work);
            table(&mut linker.memory).insert(key, (result.clone(), is_cut_off));
            result
        });
        result.unwrap_or_else(fallback)
    }

    /// As `once`, for a table that holds only what is written.
    pub fn once_as_written<K: Hash + Eq + Copy, V: Clone>(
        &mut self,
        table: for<'m> fn(&'m mut Memory<'p>) -> &'m mut Memo<K, V>,
        key: K,
        fallback: impl Fn() -> V,
        work: impl FnOnce(&mut Self) -> V,
    ) -> V {
        self.as_written(|linker| linker.once(table, key, fallback, work))
    }

    /// Takes one more step of reasoning, unless the chain is too long already.
    pub fn deeper<V>(&mut self, step: impl FnOnce(&mut Self) -> V) -> Option<V> {
        if self.depth >= MAX_DEPTH {
            self.cutoffs.note_if(true);
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }
}
