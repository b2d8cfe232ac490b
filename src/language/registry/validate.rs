//! Finds the mistakes in an `adapter.toml` that would otherwise show late, or only as a poor graph.

use anyhow::{Error, Result};
use globset::Glob;

use crate::language::folder::SPEC_FILE;
use crate::language::modules::{Paths, ResolverKind};
use crate::language::spec::Strategy;
use crate::language::vocabulary::QueryFlags;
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
    paths(adapter)?;
    dependent_keys(adapter)?;
    adapter.languages().try_for_each(language)?;
    exports(adapter)
}

fn language(language: Language) -> Result<()> {
    let (adapter, spec) = (language.adapter, language.spec());
    if let Some(dotted) = spec.extensions.keys().find(|extension| extension.starts_with(['.', '*'])) {
        let bare = dotted.trim_start_matches(['.', '*']);
        return Err(error_at(adapter, dotted, &format!("write the extension `{dotted}` as `{bare}`")));
    }
    if adapter.reads_settings() {
        let message = "an adapter for settings needs a `format` for each language";
        return spec.format.map(drop).ok_or_else(|| error_at(adapter, &spec.name, message));
    }
    let has_patterns = !spec.queries.is_empty()
        || !spec.scan.patterns.is_empty()
        || adapter.rules.iter().any(|(name, _)| *name == spec.name);
    if !has_patterns && spec.container.is_none() {
        let message = format!("the language `{0}` needs query files, as in `queries = [\"{0}.scm\"]`", spec.name);
        return Err(error_at(adapter, &spec.name, &message));
    }
    if language.awaits_trust() { Ok(()) } else { language.syntax().map(drop) }
}

fn paths(adapter: &Adapter) -> Result<()> {
    let modules = &adapter.spec.modules;
    let is_read = matches!(modules.resolver, Some(ResolverKind::Paths | ResolverKind::Dune));
    if !is_read && modules.paths != Paths::default() {
        return Err(error_at_key(adapter, "paths", "`[modules.paths]` needs `resolver = \"paths\"` in `[modules]`"));
    }
    match modules.paths.files.iter().find(|file| !file.contains("{}")) {
        Some(file) => {
            let message = format!("`{file}` in `files` needs `{{}}` where the specifier goes, as in \"{{}}.lua\"");
            Err(error_at(adapter, file, &message))
        }
        None => Ok(()),
    }
}

/// The keys that do nothing without another.
fn dependent_keys(adapter: &Adapter) -> Result<()> {
    let spec = &adapter.spec;
    if spec.types.arity && !spec.scopes.clauses {
        return Err(error_at_key(adapter, "arity", "`arity` needs `clauses = true` in `[scopes]`"));
    }
    if spec.uses(Strategy::CsharpGenericArity) && !spec.types.exact_calls {
        let message = "`csharp-generic-arity` needs `exact_calls = true` in `[types]`";
        return Err(error_at(adapter, "csharp-generic-arity", message));
    }
    Ok(())
}

/// If exports must be marked and no pattern marks one, every import fails.
fn exports(adapter: &Adapter) -> Result<()> {
    let marks = QueryFlags::EXPORTED | QueryFlags::MODULE_VALUE;
    // Queries cannot be read before their grammar is trusted.
    let may_export = |language: Language| {
        language.syntax().map_or(true, |it| it.query.patterns.iter().any(|it| it.settings.flags.intersects(marks)))
    };
    if adapter.spec.modules.explicit_exports && !adapter.languages().any(may_export) {
        let message = "`explicit_exports` needs a pattern with `(#set! exported)`, or no import finds anything";
        return Err(error_at_key(adapter, "explicit_exports", message));
    }
    Ok(())
}

fn error_at(adapter: &Adapter, value: &str, message: &str) -> Error {
    adapter.folder.error_near(SPEC_FILE, value, message)
}

fn error_at_key(adapter: &Adapter, key: &str, message: &str) -> Error {
    adapter.folder.error_at_key(SPEC_FILE, key, message)
}
