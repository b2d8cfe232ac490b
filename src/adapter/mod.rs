//! Loads and validates `adapters/`, where all knowledge of languages lives. Knows nothing of the database.

pub mod entries;
mod grammars;
pub mod manifest;
pub mod modules;
mod syntax;
pub mod vocabulary;

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow};
use globset::{Glob, GlobSet};
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

use crate::model::{combine, hash};
use manifest::{LanguageManifest, Manifest};
pub use syntax::Syntax;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/adapters");

/// A family of languages that can name each other's definitions, and that share servers.
pub struct Adapter {
    pub name: &'static str,
    pub manifest: Manifest,
    folder: &'static Dir<'static>,
    /// One for each language, compiled when the first file needs it.
    syntaxes: Vec<OnceLock<Result<Syntax, String>>>,
    tests: OnceLock<GlobSet>,
    /// A project's own patterns, each with the name of its language.
    rules: Vec<(String, String)>,
}

impl Adapter {
    fn load(folder: &'static Dir<'static>) -> Result<Self> {
        let name = folder.path().to_str().unwrap_or_default();
        let text = read(folder, "adapter.toml")?;
        let manifest: Manifest = toml::from_str(text).with_context(|| format!("adapters/{name}/adapter.toml"))?;
        let syntaxes = manifest.languages.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { name, manifest, folder, syntaxes, tests: OnceLock::new(), rules: Vec::new() })
    }

    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.languages().any(|language| language.manifest().name == name)
    }

    /// The text of one of the adapter's own files.
    pub fn file(&self, name: &str) -> Result<&'static str> {
        read(self.folder, name)
    }

    pub fn languages(&self) -> impl Iterator<Item = Language<'_>> {
        (0..self.syntaxes.len()).map(|index| Language { adapter: self, index })
    }

    /// The language of a file. Where two claim its extension, its text decides.
    pub fn language_of(&self, path: &str, text: &str) -> Option<Language<'_>> {
        let extension = extension(path)?;
        let mut claimants =
            self.languages().filter(|language| language.manifest().extensions.contains_key(&*extension));
        let first = claimants.next()?;
        Some(claimants.find(|later| later.syntax().is_ok_and(|syntax| syntax.claims(text))).unwrap_or(first))
    }

    pub fn is_test(&self, path: &str) -> bool {
        self.tests.get_or_init(|| glob_set(&self.manifest.tests)).is_match(path)
    }
}

/// One grammar of an adapter.
#[derive(Clone, Copy)]
pub struct Language<'a> {
    pub adapter: &'a Adapter,
    index: usize,
}

impl<'a> Language<'a> {
    pub fn manifest(self) -> &'a LanguageManifest {
        &self.adapter.manifest.languages[self.index]
    }

    pub fn syntax(self) -> Result<&'a Syntax> {
        let compile = || Syntax::compile(self.adapter, self.manifest()).map_err(|error| format!("{error:#}"));
        self.adapter.syntaxes[self.index].get_or_init(compile).as_ref().map_err(|error| anyhow!("{error}"))
    }

    /// What servers call this file's language.
    pub fn server_id(self, path: &str) -> &'a str {
        let manifest = self.manifest();
        extension(path).and_then(|extension| manifest.extensions.get(&*extension)).unwrap_or(&manifest.name)
    }
}

/// Every adapter there is.
pub struct Adapters {
    all: Vec<Adapter>,
    by_extension: FxHashMap<String, usize>,
    manifests: Vec<GlobSet>,
}

impl Adapters {
    pub fn built_in() -> Result<&'static Self> {
        static LOADED: LazyLock<Result<Adapters>> = LazyLock::new(Adapters::load);
        LOADED.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The built-in adapters with a project's rules, each a language and a query. The rules must have been checked.
    pub fn with_rules(rules: Vec<(String, String)>) -> Result<&'static Self> {
        // A set lives as long as the process, so each is made only once.
        static MADE: LazyLock<Mutex<FxHashMap<u64, &'static Adapters>>> = LazyLock::new(Mutex::default);
        if rules.is_empty() {
            return Self::built_in();
        }
        Ok(match MADE.lock().unwrap_or_else(PoisonError::into_inner).entry(digest_of(&rules)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let mut adapters = Self::load()?;
                for adapter in &mut adapters.all {
                    adapter.rules =
                        rules.iter().filter(|(language, _)| adapter.answers_to(language)).cloned().collect();
                }
                slot.insert(Box::leak(Box::new(adapters)))
            }
        })
    }

    fn load() -> Result<Self> {
        let all = BUILT_IN.dirs().map(Adapter::load).collect::<Result<Vec<_>>>()?;
        let mut by_extension = FxHashMap::default();
        for (index, adapter) in all.iter().enumerate() {
            let extensions = adapter.manifest.languages.iter().flat_map(|language| language.extensions.keys());
            by_extension.extend(extensions.map(|extension| (extension.clone(), index)));
        }
        let manifests = all.iter().map(|adapter| glob_set(&adapter.manifest.modules.manifests)).collect();
        Ok(Self { all, by_extension, manifests })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Adapter> {
        self.all.iter()
    }

    /// The adapter of that name, or the one with a language of that name.
    pub fn named(&self, name: &str) -> Option<&Adapter> {
        self.all.iter().find(|adapter| adapter.answers_to(name))
    }

    pub fn for_source(&self, path: &str) -> Option<&Adapter> {
        self.by_extension.get(&*extension(path)?).map(|&index| &self.all[index])
    }

    /// The adapter whose module resolution or servers read this file.
    pub fn for_manifest(&self, path: &str) -> Option<&Adapter> {
        let name = globset::Candidate::new(path.rsplit('/').next()?);
        self.manifests.iter().position(|globs| globs.is_match_candidate(&name)).map(|index| &self.all[index])
    }

    /// Changes whenever any adapter does.
    pub fn digest(&self) -> u64 {
        let files = self.all.iter().flat_map(|adapter| adapter.folder.files());
        files
            .map(|file| hash(file.contents()))
            .chain(self.all.iter().map(|adapter| digest_of(&adapter.rules)))
            .fold(0, combine)
    }
}

fn digest_of(rules: &[(String, String)]) -> u64 {
    rules.iter().flat_map(|(language, query)| [hash(language), hash(query)]).fold(0, combine)
}

fn read(folder: &'static Dir<'static>, name: &str) -> Result<&'static str> {
    let path = folder.path().join(name);
    let text = folder.get_file(&path).and_then(|file| file.contents_utf8());
    text.with_context(|| format!("adapters/{} is missing or is not UTF-8", path.display()))
}

/// In lower case, since some systems save names in capitals.
fn extension(path: &str) -> Option<Cow<'_, str>> {
    let (_, extension) = path.rsplit_once('.')?;
    Some(if extension.contains(char::is_uppercase) { extension.to_lowercase().into() } else { extension.into() })
}

fn glob_set(globs: &[String]) -> GlobSet {
    GlobSet::new(globs.iter().filter_map(|glob| Glob::new(glob).ok())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_adapter_is_valid() {
        for adapter in Adapters::built_in().unwrap().iter() {
            for language in adapter.languages() {
                language.syntax().unwrap();
            }
            let manifest = &adapter.manifest;
            for glob in manifest.tests.iter().chain(&manifest.modules.manifests) {
                Glob::new(glob).unwrap();
            }
            if let Some(resolver) = &manifest.modules.resolver {
                assert!(modules::resolver(resolver, &[]).is_some(), "{} names no resolver", adapter.name);
            }
            if let Some(stub) = &manifest.library.stub {
                let text = crate::model::SourceText::new(adapter.file(stub).unwrap().into());
                let language = adapter.language_of(stub, text.as_str()).unwrap();
                let extraction = crate::extract::extract(stub, &text, language).unwrap();
                assert_eq!(extraction.syntax_error, None, "in the stub of {}", adapter.name);
            }
        }
    }
}
