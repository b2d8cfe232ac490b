//! Each adapter's description of its standard library, parsed once for the whole process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::file::File;
use crate::adapter::{Adapter, Adapters};
use crate::extract::extract;
use crate::model::SourceText;

#[derive(Default)]
struct Stub {
    is_begun: AtomicBool,
    file: OnceLock<Option<File>>,
}

static STUBS: LazyLock<FxHashMap<&'static str, Stub>> = LazyLock::new(|| {
    Adapters::built_in().iter().flat_map(|all| all.iter()).map(|adapter| (adapter.name, Stub::default())).collect()
});

pub(super) fn stub_of(adapter: &'static Adapter) -> Option<&'static File> {
    let parse = || {
        let name = adapter.manifest.library.stub.as_deref()?;
        let text = SourceText::new(adapter.file(name).ok()?.to_owned());
        let facts = extract(name, &text, adapter.language_of(name, text.as_str())?).ok()?.facts;
        Some(File::new(None, String::new(), adapter, facts))
    };
    STUBS.get(adapter.name)?.file.get_or_init(parse).as_ref()
}

/// Parses a stub unless another thread has begun to. Left until linking, it would make every thread wait.
pub fn prepare_stub(adapter: &'static Adapter) {
    if STUBS.get(adapter.name).is_some_and(|stub| !stub.is_begun.swap(true, Ordering::Relaxed)) {
        stub_of(adapter);
    }
}
