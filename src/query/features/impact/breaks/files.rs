//! Chooses the files and sites that a change may have broken, and checks them in parallel.

use std::sync::Arc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::broken_use::BrokenUse;
use super::checker::SiteChecker;
use super::implicit_uses;
use super::occurrences::Occurrence;
use super::programs::with_programs;
use super::removals::Removals;
use super::scope::SearchScope;
use crate::base::{FileId, Position, RelPathBuf, Role};
use crate::index::pipeline;
use crate::ir::facts::{DefKind, Lookup, SiteId};
use crate::query::features::impact::change::edits::Edits;
use crate::query::features::impact::change::versions::Versions;
use crate::resolve::{Db, File, NameStatus, Program};
use crate::search::word_of;
use crate::store::FileRecord;

/// The result of checking one source.
pub struct CheckedFile {
    pub file: FileId,
    pub path: RelPathBuf,
    pub broken_uses: Vec<(BrokenUse, Position)>,
    pub library_names: Vec<(String, NameStatus)>,
    /// The starts of the names that the file defines, and of those that still resolve.
    pub explained: FxHashSet<Position>,
    /// The starts of all sites that were checked, each with the key of the symbol around it.
    pub callers: FxHashMap<Position, u32>,
}

/// Checks each source that has one of the words, or that is in `scope` as a whole.
pub fn check_files(
    edits: &Edits,
    sources: &[Versions],
    removals: &Removals,
    scope: &SearchScope,
    words: &[&str],
    found: &[(RelPathBuf, Vec<Occurrence>)],
) -> Result<Vec<CheckedFile>> {
    if words.is_empty() && scope.files.is_empty() && scope.adapters.is_empty() {
        return Ok(Vec::new());
    }
    let records = edits.snapshot.store.files()?;
    let with_words = found.iter().filter(|(_, found)| found.iter().any(|it| it.is_exact));
    let with_words: FxHashSet<_> = with_words.map(|(path, _)| path.as_rel_path()).collect();
    // A template writes `total` for `getTotal`, so its text need not have the word.
    let has_getter = words.iter().any(|word| {
        let mut parts = crate::base::words(word);
        parts.next().is_some_and(|first| ["get", "is", "has"].contains(&first)) && parts.next().is_some()
    });
    let is_template = |record: &FileRecord| {
        let language = edits.snapshot.adapters.languages().find(|it| it.spec().name == record.language);
        language.is_some_and(|language| language.spec().is_embedded())
    };
    let unchanged = records.iter().filter(|it| !removals.sources.contains_key(&it.id));
    let unchanged = unchanged.filter(|it| {
        scope.files.contains(&it.id)
            || scope.requesters.contains(&it.id)
            || with_words.contains(it.path.as_rel_path())
            || scope.adapters.contains(it.adapter.as_str())
            || has_getter && is_template(it)
    });
    let (workspace, adapters) = (edits.snapshot.workspace, edits.snapshot.adapters);
    let changed = sources.iter().filter_map(|it| Some((it.id, it.after.as_ref()?.language.spec().name.as_str())));
    let files: Vec<_> = unchanged.map(|it| (it.id, it.language.as_str())).chain(changed).collect();
    let words: FxHashSet<_> = words.iter().map(|word| word.to_lowercase()).collect();
    let all_edits: Vec<_> = edits.by_path.values().collect();
    with_programs(edits.snapshot, &records, sources, &all_edits, |before, after| {
        let work = |&(id, language): &(FileId, &str)| {
            let Some(file) = after.file(id) else { return Ok(None) };
            let constructors = &file.adapter.spec.types.constructors;
            let is_in_scope = |&site: &SiteId| {
                let (site, name) = (&file.facts[site], file.facts.name(file.facts[site].name).text);
                // An import may have given a function another name, which a member keeps.
                let may_be_renamed = site.role == Role::Call && !matches!(site.lookup, Lookup::Member(_));
                may_be_renamed
                    || site.role == Role::Import
                    || matches!(site.lookup, Lookup::Module)
                    || scope.files.contains(&id)
                    || constructors.iter().any(|it| it == name)
                    || words.contains(&word_of(name).to_lowercase())
            };
            let sites: Vec<_> = file.facts.site_ids().filter(is_in_scope).collect();
            let mut checked = check_file([before, after], &file, language, &sites, removals)?;
            let defines_word = file.facts.defs.iter().any(|def| {
                def.kind != DefKind::Alias && words.contains(&word_of(file.facts.name(def.name).text).to_lowercase())
            });
            let changed = removals.sources.get(&id).and_then(|source| source.after.as_ref()).map(|after| after.text);
            let on_disk = (defines_word && changed.is_none()).then(|| workspace.text(&file.path, adapters)).flatten();
            if let Some(text) = changed.or(on_disk.as_ref()).filter(|_| defines_word) {
                let overrides = implicit_uses::broken_overrides([before, after], &file, text, removals);
                for broken_use in overrides.into_iter().chain(implicit_uses::broken_injections(&file, text, removals)) {
                    let position = word_position(&file, broken_use.at, &broken_use.name);
                    checked.broken_uses.push((broken_use, position));
                }
            }
            Ok(Some(checked))
        };
        let mut all = Vec::new();
        pipeline(&files, work, |checked: Result<_>| {
            all.extend(checked?);
            Ok(())
        })?;
        Ok(all)
    })
}

fn check_file(
    [before, after]: [&Program; 2],
    file: &Arc<File>,
    language: &str,
    sites: &[SiteId],
    removals: &Removals,
) -> Result<CheckedFile> {
    let (id, facts) = (file.id.ok_or(crate::store::DamageError)?, &file.facts);
    let version = removals.sources.get(&id).and_then(|source| Some((source, source.after.as_ref()?)));
    let guest = version.map(|(source, after)| source.file(after).map(File::into_other_version)).transpose()?;
    let in_old_program = guest.map(Arc::new).or_else(|| before.file(id)).unwrap_or_else(|| file.clone());
    let views = [Db::new(before, in_old_program), Db::new(after, file.clone())];
    let old = removals.predecessor(id).and_then(|old| before.file(old)).map(|old| Db::new(before, old));
    let arguments = file.adapter.spec.changes.arguments.get(language).copied();
    let checked = SiteChecker::new(&views, old.as_ref(), removals, arguments).check(sites.iter().copied());
    let word_at = |at, name| word_position(file, at, facts.name(name).text);
    let defined = facts.defs.iter().map(|def| word_at(def.at, def.name));
    let explained =
        checked.intact.iter().map(|&site| word_at(facts[site].at, facts[site].name)).chain(defined).collect();
    let placed = checked.broken_uses.into_iter().map(|it| (word_position(file, it.at, &it.name), it));
    Ok(CheckedFile {
        file: id,
        path: file.path.clone(),
        broken_uses: placed.map(|(position, broken_use)| (broken_use, position)).collect(),
        library_names: checked.library_names,
        explained,
        callers: sites.iter().map(|&site| (word_at(facts[site].at, facts[site].name), facts[site].caller)).collect(),
    })
}

/// Where the word of a name starts, after any sigil.
fn word_position(file: &File, at: u32, name: &str) -> Position {
    file.facts.lines.position(at + name.find(word_of(name)).unwrap_or_default() as u32)
}
