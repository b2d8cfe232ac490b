//! Finds the mistakes in an `adapter.toml` that would otherwise show only when a file is read.

use anyhow::{Error, Result};
use globset::Glob;

use crate::language::folder::SPEC_FILE;
use crate::language::{Adapter, Language, syntax};

pub fn adapter(adapter: &Adapter) -> Result<()> {
    let spec = &adapter.spec;
    for glob in spec.tests.iter().chain(&spec.data) {
        Glob::new(glob).map_err(|error| error_at(adapter, glob, &error.to_string()))?;
    }
    for source in spec.expressions() {
        syntax::regex(adapter, source)?;
    }
    if spec.runner.as_ref().is_some_and(|runner| !runner.is_complete()) {
        return Err(error_at(adapter, "[runner]", "`[runner]` needs a `command` or a `strategy`"));
    }
    if let Some(stub) = &spec.library.stub {
        adapter.file(stub)?;
    }
    adapter.languages().try_for_each(language)
}

fn language(language: Language) -> Result<()> {
    let (adapter, spec) = (language.adapter, language.spec());
    if adapter.reads_settings() {
        let message = "an adapter for settings needs a `format` for each language";
        return spec.format.map(drop).ok_or_else(|| error_at(adapter, &spec.name, message));
    }
    if language.awaits_trust() { Ok(()) } else { language.syntax().map(drop) }
}

fn error_at(adapter: &Adapter, value: &str, message: &str) -> Error {
    adapter.folder.error_near(SPEC_FILE, value, message)
}
