//! Finds what is valid in an adapter but can have no effect, and so would only show as a poor graph.
//!
//! These are no errors, since the rest of the adapter still works.

use crate::language::folder::SPEC_FILE;
use crate::language::modules::{Paths, ResolverKind};
use crate::language::spec::Strategy;
use crate::language::vocabulary::QueryFlags;
use crate::language::{Adapter, Language};

/// Each warning names its file and line.
pub fn of(adapter: &Adapter) -> Vec<String> {
    let mut warnings = Warnings { adapter, all: Vec::new() };
    warnings.check_paths();
    warnings.check_dependent_keys();
    adapter.languages().for_each(|language| warnings.check_language(language));
    warnings.check_exports();
    warnings.all
}

struct Warnings<'a> {
    adapter: &'a Adapter,
    all: Vec<String>,
}

impl Warnings<'_> {
    fn check_language(&mut self, language: Language) {
        let spec = language.spec();
        for dotted in spec.extensions.keys().filter(|extension| extension.starts_with(['.', '*'])) {
            let bare = dotted.trim_start_matches(['.', '*']);
            self.at_value(dotted, &format!("write the extension `{dotted}` as `{bare}`"));
        }
        if self.adapter.reads_settings() {
            return;
        }
        let has_patterns = !spec.queries.is_empty()
            || !spec.scan.patterns.is_empty()
            || self.adapter.rules.iter().any(|(name, _)| *name == spec.name);
        if !has_patterns && spec.container.is_none() {
            let message = format!("the language `{0}` needs query files, as in `queries = [\"{0}.scm\"]`", spec.name);
            self.at_value(&spec.name, &message);
        }
        self.all.extend(language.syntax().into_iter().flat_map(|syntax| syntax.warnings.clone()));
    }

    fn check_paths(&mut self) {
        let modules = &self.adapter.spec.modules;
        let is_read = matches!(modules.resolver, Some(ResolverKind::Paths | ResolverKind::Dune));
        if !is_read && modules.paths != Paths::default() {
            self.at_key("paths", "`[modules.paths]` needs `resolver = \"paths\"` in `[modules]`");
        }
        for file in modules.paths.files.iter().filter(|file| !file.contains("{}")) {
            self.at_value(
                file,
                &format!("`{file}` in `files` needs `{{}}` where the specifier goes, as in \"{{}}.lua\""),
            );
        }
    }

    /// The keys that do nothing without another.
    fn check_dependent_keys(&mut self) {
        let spec = &self.adapter.spec;
        if spec.types.arity && !spec.scopes.clauses {
            self.at_key("arity", "`arity` needs `clauses = true` in `[scopes]`");
        }
        if spec.uses(Strategy::CsharpGenericArity) && !spec.types.exact_calls {
            self.at_value("csharp-generic-arity", "`csharp-generic-arity` needs `exact_calls = true` in `[types]`");
        }
    }

    /// If exports must be marked and no pattern marks one, every import fails.
    fn check_exports(&mut self) {
        let marks = QueryFlags::EXPORTED | QueryFlags::MODULE_VALUE;
        // Queries cannot be read before their grammar is trusted.
        let may_export = |language: Language| {
            language.syntax().map_or(true, |it| it.query.patterns.iter().any(|it| it.settings.flags.intersects(marks)))
        };
        if self.adapter.spec.modules.explicit_exports && !self.adapter.languages().any(may_export) {
            let message = "`explicit_exports` needs a pattern with `(#set! exported)`, or no import finds anything";
            self.at_key("explicit_exports", message);
        }
    }

    fn at_value(&mut self, value: &str, message: &str) {
        self.all.push(self.adapter.folder.error_near(SPEC_FILE, value, message).to_string());
    }

    fn at_key(&mut self, key: &str, message: &str) {
        self.all.push(self.adapter.folder.error_at_key(SPEC_FILE, key, message).to_string());
    }
}
