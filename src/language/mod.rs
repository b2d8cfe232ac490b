//! Loads and validates `adapters/`, where all knowledge of languages lives. Knows nothing of the database.

mod claims;
pub mod container;
mod folder;
mod grammars;
pub mod modules;
pub mod pattern;
mod registry;
pub mod spec;
mod suggestion;
mod syntax;
pub mod vocabulary;

use std::sync::OnceLock;

use anyhow::{Error, Result, anyhow, bail};
use globset::{Glob, GlobSet};
use serde_json::Value;

use crate::base::{RelPath, RelPathBuf, combine, hash};
use crate::workspace::{Format, interpreter};
use claims::{Claims, extensions_of};
use folder::{AdapterFolder, SPEC_FILE};
pub use folder::{Origin, SERVERS};
use modules::{ManifestFile, Resolver};
pub use registry::Adapters;
use spec::{AdapterSpec, LanguageSpec};
pub use syntax::scanner::Scanned;
pub use syntax::{Markup, Syntax};

/// Languages that can name each other's definitions, and that share servers.
pub struct Adapter {
    pub name: &'static str,
    pub spec: AdapterSpec,
    folder: AdapterFolder,
    claims: OnceLock<Claims>,
    /// One for each language, compiled when the first file needs it.
    syntaxes: Vec<OnceLock<Result<Syntax, String>>>,
    /// The globs of tests, and those of the exceptions.
    tests: OnceLock<[GlobSet; 2]>,
    data: OnceLock<GlobSet>,
    /// A project's own patterns, each with the name of its language.
    rules: Vec<(String, String)>,
}

impl Adapter {
    fn load(folder: AdapterFolder) -> Result<Self> {
        let text = folder.file(SPEC_FILE)?;
        let spec: AdapterSpec = toml::from_str(text).map_err(|error| {
            let explained = spec::explain_removed_key(text, &error).or_else(|| spec::explain_extensions(text, &error));
            match explained.zip(error.span()) {
                Some((message, span)) => folder.error_at(SPEC_FILE, span.start, &message),
                None => folder.error_in_toml(SPEC_FILE, &error),
            }
        })?;
        let syntaxes = spec.languages.iter().map(|_| OnceLock::new()).collect();
        let (claims, tests, data, rules) = Default::default();
        Ok(Self { name: folder.name.clone().leak(), spec, folder, claims, syntaxes, tests, data, rules })
    }

    fn is_named(&self, name: &str) -> bool {
        self.name == name || self.languages().any(|language| language.spec().name == name)
    }

    fn digest(&self) -> u64 {
        let claimed = self.spec.languages.iter().flat_map(|it| it.extensions.keys().chain(&it.names));
        let rules = self.rules.iter().flat_map(|(language, query)| [language, query]);
        claimed.chain(rules).map(hash).fold(self.folder.digest(), combine)
    }

    /// The same for all adapters whose files can name each other's definitions.
    pub fn family(&self) -> &str {
        self.spec.modules.family.as_deref().unwrap_or(self.name)
    }

    /// The module resolver that `adapter.toml` selects, for a project with these manifests.
    pub fn module_resolver(&self, manifests: &[ManifestFile]) -> Option<Box<dyn Resolver>> {
        Some(modules::resolver(self.spec.modules.resolver?, &self.spec.modules.paths, manifests))
    }

    /// What the module resolver reads in a manifest. `text` is `None` if the file cannot be read.
    pub fn manifest_fields(&self, path: &RelPath, text: Option<&str>) -> Value {
        modules::fields_read(self.spec.modules.resolver, path, text)
    }

    /// The files that `manifests` take settings from, whatever their names. They count as manifests too.
    pub fn manifests_referenced(
        &self,
        manifests: &[ManifestFile],
        exists: &dyn Fn(&RelPath) -> bool,
    ) -> Vec<RelPathBuf> {
        modules::files_referenced(self.spec.modules.resolver, manifests, exists)
    }

    pub fn origin(&self) -> Origin {
        self.folder.origin
    }

    /// The text of one of the adapter's own files.
    pub fn file(&self, name: &str) -> Result<&str> {
        self.folder.file(name)
    }

    /// An error that names the line of one of the adapter's TOML files.
    pub fn error_in(&self, file: &str, error: &toml::de::Error) -> Error {
        self.folder.error_in_toml(file, error)
    }

    pub fn languages(&self) -> impl Iterator<Item = Language<'_>> {
        (0..self.syntaxes.len()).map(|index| Language { adapter: self, index })
    }

    /// The language of a file. Where two claim its extension, or it has none, its text decides.
    pub fn language_of(&self, path: &RelPath, text: &str) -> Option<Language<'_>> {
        let usual = self.languages_at(path).find(|language| language.spec().takes_any_text());
        let mut others = self.languages_at(path).filter(|other| usual.is_none_or(|usual| usual.index != other.index));
        let script = || self.language_run_by(interpreter(path, text)?);
        others.find(|other| other.spec().claims_text(text)).or(usual).or_else(script)
    }

    fn language_run_by(&self, interpreter: &str) -> Option<Language<'_>> {
        self.languages().find(|language| language.spec().interpreters.iter().any(|name| name == interpreter))
    }

    /// The languages that may take a file, whatever its text.
    pub fn languages_at<'a>(&'a self, path: &RelPath) -> impl Iterator<Item = Language<'a>> {
        let claims = self.claims.get_or_init(|| {
            let mut claims = Claims::default();
            self.spec.languages.iter().enumerate().for_each(|(index, language)| claims.add(language, index));
            claims
        });
        let claimants = claims.on(path).iter().map(|&index| Language { adapter: self, index });
        claimants.filter(|language| language.spec().admits(path))
    }

    /// Whether the adapter names a server that could read this file.
    pub fn can_serve(&self, path: &RelPath) -> bool {
        self.has_servers() && self.language_of(path, "").is_some_and(|language| !language.spec().syntax_only)
    }

    /// The server that alone reads this file, if the adapter's usual ones do not.
    pub fn own_server_of(&self, path: &RelPath) -> Option<&str> {
        self.language_of(path, "")?.spec().own_server.as_deref()
    }

    /// Whether one of its languages has this server to itself.
    pub fn is_own_server(&self, name: &str) -> bool {
        self.languages().any(|language| language.spec().own_server.as_deref() == Some(name))
    }

    pub fn has_servers(&self) -> bool {
        self.folder.files.contains_key(SERVERS)
    }

    pub fn is_test(&self, path: &RelPath) -> bool {
        let [tests, exceptions] = self.tests.get_or_init(|| {
            let globs = self.spec.tests.iter().map(String::as_str);
            [
                glob_set(globs.clone().filter(|it| !it.starts_with('!'))),
                glob_set(globs.filter_map(|it| it.strip_prefix('!'))),
            ]
        });
        tests.is_match(path.as_str()) && !exceptions.is_match(path.as_str())
    }

    /// Whether its files have keys, and no code.
    pub fn reads_settings(&self) -> bool {
        self.spec.languages.iter().any(|language| language.format.is_some())
    }

    pub fn is_data(&self, path: &RelPath) -> bool {
        self.data.get_or_init(|| glob_set(self.spec.data.iter().map(String::as_str))).is_match(path.as_str())
    }

    /// The language of a settings file. A name that tells of secrets, such as `.env.yml`, decides its format.
    pub fn settings_language(&self, path: &RelPath) -> Option<Language<'_>> {
        let claimed = self.language_of(path, "").filter(|language| language.spec().format.is_some())?;
        let format = Format::of_secrets(path.file_name());
        Some(self.languages().find(|language| language.spec().format == format).unwrap_or(claimed))
    }
}

fn glob_set<'g>(globs: impl Iterator<Item = &'g str>) -> GlobSet {
    GlobSet::new(globs.filter_map(|glob| Glob::new(glob).ok())).unwrap_or_default()
}

/// One grammar of an adapter.
#[derive(Clone, Copy)]
pub struct Language<'a> {
    pub adapter: &'a Adapter,
    index: usize,
}

impl<'a> Language<'a> {
    pub fn spec(self) -> &'a LanguageSpec {
        &self.adapter.spec.languages[self.index]
    }

    pub fn grammar(self) -> Result<tree_sitter::Language> {
        let (folder, spec) = (&self.adapter.folder, self.spec());
        if spec.format.is_some() {
            bail!(
                "{} has no grammar, since only its keys are read; `callweave read --symbols-only` lists them",
                spec.name
            );
        }
        if self.awaits_trust() {
            bail!("the grammar of {} is a library, which is loaded only after `callweave trust`", spec.name);
        }
        let library = spec.library.as_ref().map(|path| folder.base.join(path));
        grammars::grammar(&spec.grammar, library.as_deref()).map_err(|error| {
            folder.error_near(SPEC_FILE, spec.library.as_ref().unwrap_or(&spec.grammar), &format!("{error:#}"))
        })
    }

    pub fn syntax(self) -> Result<&'a Syntax> {
        let compile = || Syntax::compile(self).map_err(|error| format!("{error:#}"));
        self.adapter.syntaxes[self.index].get_or_init(compile).as_ref().map_err(|error| anyhow!("{error}"))
    }

    /// Whether its grammar is a library that the project has not been trusted to run.
    pub fn awaits_trust(self) -> bool {
        self.spec().library.is_some() && !self.adapter.origin().may_run_code()
    }

    /// What servers call this file's language.
    pub fn server_id(self, path: &RelPath) -> &'a str {
        let spec = self.spec();
        extensions_of(path.file_name()).find_map(|extension| spec.extensions.get(&*extension)).unwrap_or(&spec.name)
    }
}
