//! A set of adapters, and which of them a file belongs to.

mod listed;
mod project;
pub mod validate;
mod warnings;

use std::sync::LazyLock;

use anyhow::{Result, anyhow};

use super::claims::Claims;
use super::folder::AdapterFolder;
use super::spec::Foreign;
use super::{Adapter, Language, grammars};
use crate::base::{RelPath, RelPathBuf, combine};
use crate::workspace::{FileFilter, Format, ScannedFile, interpreter};

pub struct Adapters {
    all: Vec<Adapter>,
    sources: Claims,
    /// How each manifest's name starts and, if it has a `*`, ends; and its adapter. Globs would take long to compile.
    manifests: Vec<(String, Option<String>, usize)>,
    /// The rules of all adapters for vendored and generated files, merged because a scan asks about every file and
    /// folder.
    pub foreign: Foreign,
    /// What can have no effect in the user's adapters and rules, each with its place.
    pub warnings: Vec<String>,
    /// The project's folders that hold adapters. Their files, such as a stub, are not its sources.
    folders: Vec<RelPathBuf>,
}

impl Adapters {
    pub fn built_in() -> Result<&'static Self> {
        static LOADED: LazyLock<Result<Adapters>> = LazyLock::new(|| Ok(Adapters::new(load_built_in()?)));
        LOADED.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// If two adapters claim a file, the later one gets it.
    pub fn new(all: Vec<Adapter>) -> Self {
        let (mut sources, mut manifests, mut foreign) = (Claims::default(), Vec::new(), Foreign::default());
        for (index, adapter) in all.iter().enumerate() {
            adapter.spec.languages.iter().for_each(|language| sources.add(language, index));
            manifests.extend(adapter.spec.modules.manifests.iter().map(|name| match name.split_once('*') {
                Some((start, end)) => (start.to_owned(), Some(end.to_owned()), index),
                None => (name.clone(), None, index),
            }));
            foreign.add_names(&adapter.spec.foreign);
        }
        Self { all, sources, manifests, foreign, warnings: Vec::new(), folders: Vec::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Adapter> {
        self.all.iter()
    }

    pub fn languages(&self) -> impl Iterator<Item = Language<'_>> {
        self.all.iter().flat_map(Adapter::languages)
    }

    /// The adapter of that name, or the one with a language of that name.
    pub fn named(&self, name: &str) -> Option<&Adapter> {
        self.all.iter().rfind(|adapter| adapter.is_named(name))
    }

    pub fn for_source(&self, path: &RelPath) -> Option<&Adapter> {
        self.claimant(path).filter(|adapter| !adapter.reads_settings())
    }

    pub fn for_settings(&self, path: &RelPath) -> Option<Language<'_>> {
        self.claimant(path).filter(|adapter| adapter.reads_settings())?.settings_language(path)
    }

    /// The adapter that reads a source with this text. It is that of [`Self::for_source`] but for templates and scripts.
    pub fn for_text(&self, path: &RelPath, text: &str) -> Option<&Adapter> {
        let claiming = self.claimants(path).find(|it| it.spec().is_embedded() && it.spec().claims_text(text));
        let script = || self.for_script(interpreter(path, text)?);
        claiming.map(|language| language.adapter).or_else(|| self.for_source(path)).or_else(script)
    }

    /// The adapter for the scripts that this program runs.
    fn for_script(&self, interpreter: &str) -> Option<&Adapter> {
        self.all.iter().rfind(|adapter| adapter.language_run_by(interpreter).is_some())
    }

    /// The adapter that the index has recorded for a file, if that is a source.
    pub fn recorded(&self, name: &str) -> Option<&Adapter> {
        self.all.iter().rfind(|adapter| adapter.name == name).filter(|adapter| !adapter.reads_settings())
    }

    fn claimant(&self, path: &RelPath) -> Option<&Adapter> {
        // One that asks for a certain text comes last.
        let turn = |language: &Language| (!language.spec().takes_any_text(), language.spec().claims.is_some());
        self.claimants(path).min_by_key(turn).map(|language| language.adapter)
    }

    /// The languages that may take the file. The latest adapter comes first.
    fn claimants(&self, path: &RelPath) -> impl Iterator<Item = Language<'_>> {
        self.sources.on(path).iter().rev().flat_map(move |&index| self.all[index].languages_at(path))
    }

    /// The adapters whose module resolution or servers read this file. It may be a source as well.
    pub fn for_manifest(&self, path: &RelPath) -> Vec<&Adapter> {
        let name = path.file_name();
        let fitting = self.manifests.iter().filter(|(start, end, _)| match end {
            Some(end) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
            None => name == start,
        });
        let mut readers: Vec<_> = fitting.map(|&(.., reader)| reader).collect();
        readers.dedup();
        readers.into_iter().map(|index| &self.all[index]).collect()
    }

    /// The adapter under which the index lists this file.
    pub fn for_file(&self, path: &RelPath) -> Option<&Adapter> {
        self.claimant(path).or_else(|| self.for_manifest(path).first().copied())
    }

    /// The same, also for a script without an extension.
    pub fn for_scanned(&self, file: &ScannedFile) -> Option<&Adapter> {
        self.for_file(&file.path).or_else(|| self.for_script(file.interpreter.as_ref()?))
    }

    /// Changes whenever any adapter does.
    pub fn digest(&self) -> u64 {
        self.all.iter().map(Adapter::digest).fold(0, combine)
    }
}

impl FileFilter for Adapters {
    fn wants_file(&self, path: &RelPath) -> bool {
        let is_source = self.for_source(path).is_some() && !path.file_name().starts_with(".env");
        is_source || self.for_settings(path).is_some() || !self.for_manifest(path).is_empty()
    }

    fn wants_script(&self, interpreter: &str) -> bool {
        self.for_script(interpreter).is_some()
    }

    /// A file such as `.env.js` holds secrets, and any `.xml` may, so they do not count as source.
    fn is_source(&self, name: &str) -> bool {
        self.for_source(name.into()).is_some_and(|adapter| adapter.language_of(name.into(), "").is_some())
            && !name.starts_with(".env")
    }

    fn settings_format(&self, name: &str) -> Option<Format> {
        self.for_settings(name.into())?.spec().format
    }

    fn is_foreign(&self, path: &RelPath, is_folder: bool, has_sibling: &dyn Fn(&str) -> bool) -> bool {
        // An adapter's folder is still entered, so that it is watched.
        let is_adapter_file = !is_folder && self.folders.iter().any(|folder| folder.as_rel_path() == path.parent());
        is_adapter_file || self.foreign.covers(path, is_folder, has_sibling)
    }

    fn marks_foreign_folder(&self, name: &str) -> bool {
        self.foreign.markers.iter().any(|marker| marker == name)
    }
}

/// The built-in adapters, with the languages whose grammars this build has.
pub fn load_built_in() -> Result<Vec<Adapter>> {
    // Every command waits for this, so two threads share it. Rayon could deadlock: its workers may be waiting here.
    let load = |folders: Vec<AdapterFolder>| folders.into_iter().map(Adapter::load).collect::<Result<Vec<_>>>();
    let mut first: Vec<_> = AdapterFolder::built_in().collect();
    let second = first.split_off(first.len() / 2);
    let mut all = std::thread::scope(|scope| {
        let later = std::thread::Builder::new().spawn_scoped(scope, || load(second))?;
        let mut all = load(first)?;
        all.extend(later.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        anyhow::Ok(all)
    })?;
    all.retain_mut(|Adapter { spec, syntaxes, .. }| {
        spec.languages.retain(|it| it.format.is_some() || grammars::bundled(&it.grammar).is_some());
        syntaxes.truncate(spec.languages.len());
        !syntaxes.is_empty()
    });
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_adapter_is_valid() {
        let adapters = Adapters::built_in().unwrap();
        let loaded = AdapterFolder::built_in().map(|folder| Adapter::load(folder).unwrap().languages().count());
        assert!(!cfg!(feature = "all-languages") || adapters.languages().count() == loaded.sum::<usize>());
        for adapter in adapters.iter() {
            validate::adapter(adapter).unwrap();
            assert_eq!(warnings::of(adapter), [""; 0]);
        }
    }

    #[test]
    fn no_two_built_in_adapters_claim_one_file() {
        let adapters = Adapters::built_in().unwrap();
        let takes_all = |language: &Language| language.spec().within.is_none() && language.spec().takes_any_text();
        for language in adapters.languages().filter(takes_all) {
            let names = language.spec().extensions.keys().map(|extension| format!("a.{extension}"));
            for name in names.chain(language.spec().names.iter().cloned()) {
                let mut claimants = adapters.claimants(RelPath::new(&name)).filter(takes_all);
                assert!(claimants.all(|claimant| claimant.adapter.name == language.adapter.name), "{name}");
            }
        }
    }
}
