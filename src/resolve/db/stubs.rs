//! Each adapter's description of its standard library, parsed once for the whole process.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::file::File;
use crate::base::SourceText;
use crate::extract::extract;
use crate::language::Adapter;

#[derive(Default)]
struct Stub {
    is_begun: AtomicBool,
    file: OnceLock<Option<File>>,
}

fn slot_of(adapter: &'static Adapter) -> Option<&'static Stub> {
    adapter.stub.get_or_init(|| Box::new(Stub::default())).downcast_ref()
}

pub fn stub_of(adapter: &'static Adapter) -> Option<&'static File> {
    let parse = || {
        let name = adapter.spec.library.stub.as_deref()?;
        let text = SourceText::new(adapter.file(name).ok()?.to_owned());
        let facts = extract(name, &text, adapter.language_of(name, text.as_str())?).ok()?.facts;
        Some(File::new(None, String::new(), adapter, facts))
    };
    slot_of(adapter)?.file.get_or_init(parse).as_ref()
}

/// Parses a stub unless another thread has begun to. Left until linking, it would make every thread wait.
pub fn prepare_stub(adapter: &'static Adapter) {
    if slot_of(adapter).is_some_and(|stub| !stub.is_begun.swap(true, Ordering::Relaxed)) {
        stub_of(adapter);
    }
}
