//! The adapters of one project: the built-in ones, the user's, and what `callweave.toml` adds.

use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex};

use anyhow::Result;
use rustc_hash::FxHashMap;
use toml::Spanned;

use super::{listed, load_built_in, validate, warnings};
use crate::base::{combine, hash, lock};
use crate::language::folder::{AdapterFolder, Origin};
use crate::language::pattern::QueryError;
use crate::language::vocabulary::{CompiledQuery, unmet_needs};
use crate::language::{Adapter, Adapters};
use crate::workspace::{Config, Rule, Workspace};

impl Adapters {
    /// The same set is returned for as long as nothing that it is made of changes.
    pub fn of(workspace: &Workspace, config: &Config) -> Result<&'static Self> {
        // A set lives as long as the process, so each is made only once.
        static MADE: LazyLock<Mutex<FxHashMap<u64, &'static Adapters>>> = LazyLock::new(Mutex::default);

        let mut folders = AdapterFolder::of_user()?;
        if folders.is_empty() && config.adapters.is_empty() && config.languages.is_empty() && config.rules.is_empty() {
            return Self::built_in();
        }
        let origin = Origin::Project { is_trusted: workspace.is_trusted() };
        for path in &config.adapters {
            folders.push(project_folder(workspace, config, path, origin)?);
        }
        let libraries = config.languages.iter().map(|language| listed::library_digest(language, &workspace.root));
        let settings = [hash(config.text()), origin.may_run_code().into()];
        // An adapter in the root shares its folder with the sources.
        let places = folders.iter().filter_map(|folder| workspace.relative(&folder.base));
        let places: Vec<_> = places.filter(|place| !place.is_root()).collect();
        let settings = settings.into_iter().chain(places.iter().map(|place| hash(place.as_str())));
        let key = folders.iter().map(AdapterFolder::digest).chain(libraries).chain(settings).fold(0, combine);
        Ok(match lock(&MADE).entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let made = Self { folders: places, ..make(folders, workspace, config, origin)? };
                slot.insert(Box::leak(Box::new(made)))
            }
        })
    }
}

fn project_folder(
    workspace: &Workspace,
    config: &Config,
    path: &Spanned<String>,
    origin: Origin,
) -> Result<AdapterFolder> {
    let error_at = |message: String| config.error_at(path.span().start, &message);
    let real = workspace.root.join(path.get_ref()).canonicalize().ok().filter(|it| it.starts_with(&workspace.root));
    let real = real.ok_or_else(|| error_at(format!("the project has no folder `{}`", path.get_ref())))?;
    AdapterFolder::read(&real, path.get_ref().trim_end_matches('/').to_owned(), origin)
        .map_err(|error| error_at(format!("{error:#}")))
}

fn make(folders: Vec<AdapterFolder>, workspace: &Workspace, config: &Config, origin: Origin) -> Result<Adapters> {
    let mut all = load_built_in()?;
    for folder in folders {
        if !all.iter().any(|known| known.folder.digest() == folder.digest()) {
            replace_or_add(&mut all, Adapter::load(folder)?);
        }
    }
    for language in &config.languages {
        if language.is_own() {
            replace_or_add(&mut all, Adapter::load(listed::folder(language, config, &workspace.root, origin)?)?);
        } else {
            let (adapter, index) = language_named(&all, &language.name, config, "a new language needs a `grammar`")?;
            listed::add_files(language, &mut all[adapter].spec.languages[index]);
            // The later adapter gets a file that two claim, so this one moves to the end.
            all[adapter..].rotate_left(1);
        }
    }
    let mut warnings = Vec::new();
    for rule in &config.rules {
        let (adapter, index) = language_named(&all, &rule.language, config, "a rule needs one of those")?;
        warnings.extend(check_rule(rule, &all[adapter], index, config)?);
        all[adapter].rules.push((rule.language.get_ref().clone(), rule.query.get_ref().clone()));
    }
    for adapter in all.iter().filter(|adapter| adapter.origin() != Origin::BuiltIn) {
        validate::adapter(adapter)?;
        warnings.extend(warnings::of(adapter));
    }
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(Adapters { warnings, ..Adapters::new(all) })
}

fn replace_or_add(all: &mut Vec<Adapter>, adapter: Adapter) {
    all.retain(|known| known.name != adapter.name);
    all.push(adapter);
}

/// The places of the adapter, and of the language in it.
fn language_named(all: &[Adapter], name: &Spanned<String>, config: &Config, advice: &str) -> Result<(usize, usize)> {
    let place_in = |adapter: &Adapter| adapter.spec.languages.iter().position(|it| it.name == *name.get_ref());
    all.iter().enumerate().rev().find_map(|(at, adapter)| Some((at, place_in(adapter)?))).ok_or_else(|| {
        let known: Vec<_> = all.iter().flat_map(|it| &it.spec.languages).map(|it| it.name.as_str()).collect();
        config.error_at(name.span().start, &format!("`{}` is none of {} ({advice})", name.get_ref(), known.join(", ")))
    })
}

/// Returns the warnings about a rule that compiles.
fn check_rule(rule: &Rule, adapter: &Adapter, index: usize, config: &Config) -> Result<Vec<String>> {
    let language = crate::language::Language { adapter, index };
    if language.awaits_trust() {
        return Ok(Vec::new());
    }
    let query = rule.query.get_ref();
    let locate = |error: QueryError| {
        // Counted from the end, since TOML drops a line end after the opening quotes.
        let after = query.len() - error.offset + "'''".len();
        let span = rule.query.span();
        config.error_at(span.end.saturating_sub(after).max(span.start), &error.message)
    };
    let compiled = CompiledQuery::new(&language.grammar()?, query, &adapter.spec.routing).map_err(locate)?;
    Ok(unmet_needs(&compiled, &adapter.spec).into_iter().map(|need| locate(need).to_string()).collect())
}
