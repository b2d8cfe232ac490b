//! Each adapter's stub, which describes its standard library, parsed once for the whole process.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::File;
use crate::base::{RelPath, RelPathBuf, SourceText, lock};
use crate::extract::extract;
use crate::language::Adapter;

#[derive(Default)]
struct Stub {
    is_begun: AtomicBool,
    file: OnceLock<Option<Arc<File>>>,
}

/// An adapter lives as long as the process does, so its address names it.
fn slot_of(adapter: &'static Adapter) -> &'static Stub {
    static STUBS: Mutex<BTreeMap<usize, &'static Stub>> = Mutex::new(BTreeMap::new());
    let mut stubs = lock(&STUBS);
    stubs.entry(std::ptr::from_ref(adapter).addr()).or_insert_with(|| Box::leak(Box::default()))
}

pub(super) fn stub_of(adapter: &'static Adapter) -> Option<Arc<File>> {
    let parse = || {
        let name = adapter.spec.library.stub.as_deref()?;
        let text = SourceText::new(adapter.file(name).ok()?.to_owned());
        let path = RelPath::new(name);
        let facts = extract(path, &text, adapter.language_of(path, text.as_str())?).ok()?.facts;
        Some(Arc::new(File::new(None, RelPathBuf::default(), adapter, facts)))
    };
    slot_of(adapter).file.get_or_init(parse).clone()
}

/// Parses a stub unless another thread has begun to. Left until linking, it would make every thread wait.
pub fn prepare_stub(adapter: &'static Adapter) {
    if !slot_of(adapter).is_begun.swap(true, Ordering::Relaxed) {
        stub_of(adapter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Adapters;

    #[test]
    fn every_built_in_stub_parses() {
        for adapter in Adapters::built_in().unwrap().iter() {
            let Some(name) = &adapter.spec.library.stub else { continue };
            let text = SourceText::new(adapter.file(name).unwrap().into());
            let path = RelPath::new(name);
            let extraction = extract(path, &text, adapter.language_of(path, text.as_str()).unwrap()).unwrap();
            assert_eq!(extraction.syntax_error, None, "in the stub of {}", adapter.name);
        }
    }
}
