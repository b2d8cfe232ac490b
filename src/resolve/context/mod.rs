//! What the parts of the resolver share while they work on one file.
//!
//! A context starts with empty caches and serves one file. A file's result therefore never depends on the order in
//! which files are linked.

mod inference;
mod limits;
mod memo;

use std::rc::Rc;

use super::db::{Db, FileRef, Key};
use super::{calls, names, types};
use crate::ir::facts::{GLOB, Name};
use crate::language::spec::{AdapterSpec, Strategy};
pub use inference::Inference;
use inference::NoInference;
use limits::Limits;
pub use limits::MAX_FILES_PER_NAME;
pub use memo::Memo;

pub struct Context<'p> {
    pub db: &'p Db<'p>,
    /// The language of the file that is being linked.
    pub spec: &'static AdapterSpec,
    /// Each part's cache is private to that part.
    pub names: names::Cache<'p>,
    pub types: types::Cache<'p>,
    pub calls: calls::Cache<'p>,
    /// The name under which a scope keeps its wildcard imports.
    pub glob: Name<'static>,
    limits: Rc<Limits>,
    inference: Box<dyn Inference<'p> + 'p>,
    declared: Option<Rc<Self>>,
}

impl<'p> Context<'p> {
    /// A context that knows only what the code declares.
    pub fn new(db: &'p Db<'p>) -> Self {
        let (names, types, calls, limits) = Default::default();
        let (spec, glob) = (db.home().spec(), Name::new(GLOB));
        Self { db, spec, names, types, calls, glob, limits, inference: Box::new(NoInference), declared: None }
    }

    /// A context in which `inference` adds to what the code declares. It caches its guesses apart.
    pub fn with_inference(self: &Rc<Self>, inference: impl Inference<'p> + 'p) -> Self {
        let (limits, declared) = (self.limits.clone(), Some(self.clone()));
        Self { limits, inference: Box::new(inference), declared, ..Self::new(self.db) }
    }

    /// The context without inference, for what guesses have no bearing on.
    pub fn declared(&self) -> &Self {
        self.declared.as_deref().unwrap_or(self)
    }

    pub fn inference(&self) -> &dyn Inference<'p> {
        &*self.inference
    }

    /// The file that is being linked.
    pub fn home(&self) -> FileRef<'p> {
        self.db.home()
    }

    pub fn uses(&self, strategy: Strategy) -> bool {
        self.spec.uses(strategy)
    }

    /// Takes one more step of reasoning, unless the chain is too long already.
    pub fn deeper<V>(&self, step: impl FnOnce() -> V) -> Option<V> {
        self.limits.deeper(step)
    }

    /// Notes that a limit has left something out of the result that is being worked out.
    pub fn cut_off_if(&self, is_cut_off: bool) {
        self.limits.cut_off_if(is_cut_off);
    }

    /// The result of `work`, and whether a limit has left it incomplete.
    pub fn with_cutoff<V>(&self, work: impl FnOnce() -> V) -> (V, bool) {
        self.limits.with_cutoff(work)
    }

    /// The first `limit` items. If there are more, that is a cut-off.
    pub fn take<T, C: FromIterator<T>>(&self, items: impl IntoIterator<Item = T>, limit: usize) -> C {
        let mut items = items.into_iter().fuse();
        let kept = items.by_ref().take(limit).collect();
        self.cut_off_if(items.next().is_some());
        kept
    }

    /// The files that publish `key`. If there are too many, the nearest to `near`, and that is a cut-off.
    pub fn publishers_near(&self, key: Key, near: FileRef) -> impl Iterator<Item = FileRef<'p>> + use<'p> {
        self.cut_off_if(self.db.publisher_count(key) > MAX_FILES_PER_NAME);
        self.db.publishers_near(key, near, MAX_FILES_PER_NAME)
    }
}
