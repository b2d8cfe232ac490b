//! A cache for one recursive question, which survives cycles and remembers cut-offs.
//!
//! What is worked out from a cycle's fallback stays in the cache, so that each question is answered once. A look-up
//! must therefore not enter a cycle that the code does not have, as that of an import's path through its own wildcard
//! would.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Context;

/// Each result with whether a limit has left it incomplete.
pub struct Memo<K, V>(RefCell<FxHashMap<K, (V, bool)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq + Copy, V: Clone> Memo<K, V> {
    /// Works a result out once. Whoever asks for it meanwhile, in a cycle, gets `fallback`.
    pub fn get(&self, cx: &Context, key: K, fallback: impl Fn() -> V, work: impl FnOnce() -> V) -> V {
        if let Some((known, is_cut_off)) = self.0.borrow().get(&key) {
            cx.cut_off_if(*is_cut_off);
            return known.clone();
        }
        let result = cx.deeper(|| {
            self.0.borrow_mut().insert(key, (fallback(), false));
            let (result, is_cut_off) = cx.with_cutoff(work);
            self.0.borrow_mut().insert(key, (result.clone(), is_cut_off));
            result
        });
        result.unwrap_or_else(fallback)
    }
}
