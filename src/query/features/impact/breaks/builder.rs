//! Groups the broken uses by the symbol that they named, and adds what only the text search has found.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::broken_use::{Breakage, BrokenTarget, BrokenUse};
use super::files::CheckedFile;
use super::occurrences::{Occurrence, TemplateUse};
use super::places::BrokenPlace;
use super::removals::{Removal, Removals};
use super::{Breaks, BrokenSymbol};
use crate::base::{FileId, RelPath, RelPathBuf, Symbol, SymbolId, SymbolKind};
use crate::query::snapshot::Snapshot;
use crate::resolve::NameStatus;

/// By the file and the qualified name of their target.
type ByTarget = BTreeMap<(RelPathBuf, String), BrokenSymbol>;

pub struct BreaksBuilder<'a> {
    snapshot: &'a Snapshot<'a>,
    removals: &'a Removals<'a>,
    removed: ByTarget,
    redeclared: ByTarget,
}

impl<'a> BreaksBuilder<'a> {
    /// Every removed symbol is listed, even one that nothing used.
    pub fn new(snapshot: &'a Snapshot<'a>, removals: &'a Removals<'a>) -> Self {
        let mut removed = ByTarget::new();
        for removal in &removals.all {
            entry(&mut removed, removal.source.path, &removal.symbol.qualified, removal.symbol.kind);
        }
        Self { snapshot, removals, removed, redeclared: ByTarget::new() }
    }

    pub fn finish(self, mentioners: Vec<SymbolId>) -> Breaks {
        let [removed, redeclared] = [self.removed, self.redeclared].map(|all| {
            let mut all: Vec<_> = all.into_values().collect();
            all.iter_mut().for_each(|it| it.places.sort_by(|a, b| (&a.path, a.position).cmp(&(&b.path, b.position))));
            all
        });
        Breaks { removed, redeclared, mentioners }
    }

    /// Returns the lines of the uses, which need not be listed again as mentions.
    pub fn add_broken_uses(&mut self, checked: &[CheckedFile]) -> Result<FxHashSet<(FileId, u32)>> {
        let library_names: FxHashSet<_> =
            checked.iter().flat_map(|it| &it.library_names).map(|(name, it)| (name, *it)).collect();
        let (mut listed, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for (file, (broken_use, position)) in
            checked.iter().flat_map(|file| file.broken_uses.iter().map(move |it| (file, it)))
        {
            let BrokenUse { target, breakage, name, role, caller, .. } = broken_use;
            let is_library_name = match *breakage {
                Breakage::DanglingUnless(status) => {
                    [status, NameStatus::Inherited].iter().any(|&it| library_names.contains(&(name, it)))
                }
                Breakage::Dangling | Breakage::SignatureMismatch => false,
            };
            if is_library_name || !seen.insert((file.file, *position, target)) {
                continue;
            }
            let (path, qualified, kind) = self.describe(target, &file.path)?;
            let caller = SymbolId::new(file.file, *caller);
            let pending = self.removals.sources.get(&file.file).filter(|source| !source.is_applied);
            let place = match pending {
                Some(source) => BrokenPlace::pending(source, caller, *position, *role),
                None => BrokenPlace::indexed(&file.path, caller, *position, *role),
            };
            let all = if *breakage == Breakage::SignatureMismatch { &mut self.redeclared } else { &mut self.removed };
            entry(all, &path, &qualified, kind).places.push(place);
            listed.insert((file.file, position.line));
        }
        Ok(listed)
    }

    /// The file, qualified name and kind of what a place in the file `user` has named.
    fn describe(&self, target: &BrokenTarget, user: &RelPath) -> Result<(RelPathBuf, String, SymbolKind)> {
        let of_file = |path: &RelPath| (path.to_owned(), path.to_string(), SymbolKind::File);
        let of_symbol = |path: &RelPath, symbol: &Symbol| (path.to_owned(), symbol.qualified.clone(), symbol.kind);
        Ok(match target {
            BrokenTarget::File(path) => of_file(path),
            BrokenTarget::Module(name) => {
                let last = name.rsplit(['/', '.', ':', '\\']).next();
                let within =
                    self.removals.deleted.iter().copied().filter(|path| path.components().any(|it| Some(it) == last));
                (within.min().unwrap_or(user).to_owned(), name.clone(), SymbolKind::Module)
            }
            BrokenTarget::Symbol(id) => match id.file().and_then(|file| self.removals.sources.get(&file)) {
                Some(source) => {
                    let mut symbols = source.before.iter().chain(&source.after).flat_map(|version| &version.symbols);
                    symbols
                        .find(|it| it.id == *id)
                        .map_or_else(|| of_file(source.path), |it| of_symbol(source.path, it))
                }
                None => of_symbol(&self.snapshot.file_of(*id)?.path, &*self.snapshot.symbol(*id)?),
            },
        })
    }

    /// Lists what the text search has found beyond the linker's sites. Returns the symbols of `Breaks::mentioners`.
    pub fn add_mentions(
        &mut self,
        words: &[&str],
        found: &[(RelPathBuf, Vec<Occurrence>)],
        checked: &[CheckedFile],
        listed: &FxHashSet<(FileId, u32)>,
    ) -> Result<Vec<SymbolId>> {
        let checked: FxHashMap<_, _> = checked.iter().map(|it| (it.path.as_rel_path(), it)).collect();
        let (mut by_word, mut mentioners) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        // The names that code still binds or passes on, and so may hand to a template.
        let (mut provided, mut bound) = (FxHashSet::default(), FxHashSet::default());
        for (path, occurrence) in found.iter().flat_map(|(path, all)| all.iter().map(move |it| (path, it))) {
            let (word, position, source) =
                (words[occurrence.word], occurrence.position, checked.get(path.as_rel_path()));
            if !occurrence.is_exact || source.is_some_and(|it| listed.contains(&(it.file, position.line))) {
                continue;
            }
            let caller = source.and_then(|it| Some((it.file, *it.callers.get(&position)?)));
            let is_explained = source.is_some_and(|it| it.explained.contains(&position));
            provided.extend((is_explained || source.is_some() && occurrence.is_key).then_some(word));
            bound.extend(is_explained.then_some(word));
            if !is_explained {
                let is_indexed =
                    |(file, _): &(FileId, u32)| self.removals.sources.get(file).is_none_or(|it| it.is_applied);
                let caller =
                    caller.filter(is_indexed).filter(|_| self.removals.spelled(word).any(|removal| removal.was_last));
                mentioners.extend(caller.map(|(file, key)| SymbolId::new(file, key)));
                by_word.entry(word).or_default().push((path, occurrence));
            }
        }
        for (word, mentions) in &mut by_word {
            mentions.retain(|(path, occurrence)| {
                let named = |removal: &&Removal| is_named_by_string(removal, path, occurrence) && !bound.contains(word);
                if let Some(removal) = self.removals.spelled(word).find(named) {
                    let broken =
                        entry(&mut self.removed, removal.source.path, &removal.symbol.qualified, removal.symbol.kind);
                    broken.places.push(BrokenPlace::in_string(path, occurrence.position));
                    return false;
                }
                let user = |removal: &&Removal| {
                    occurrence.in_template.is_some_and(|how| is_used_by_template(removal, word, how))
                };
                let Some(removal) = self.removals.spelled(word).find(user).filter(|_| !provided.contains(word)) else {
                    return true;
                };
                let broken =
                    entry(&mut self.removed, removal.source.path, &removal.symbol.qualified, removal.symbol.kind);
                broken.places.push(BrokenPlace::in_template(path, occurrence.position));
                false
            });
        }
        let mut shared = FxHashMap::default();
        let mut lines_of = |spellings: Vec<&'_ str>| -> Rc<[(RelPathBuf, u32)]> {
            let lines = shared.entry(spellings.join(" ")).or_insert_with(|| {
                let all = spellings.iter().flat_map(|word| by_word.get(*word)).flatten();
                let rank = |path: &RelPath, it: &Occurrence| it.in_template.is_none() && !checked.contains_key(path);
                let mut lines: Vec<_> =
                    all.map(|(path, it)| (rank(path, it), path.as_rel_path(), it.position.line)).collect();
                lines.sort_unstable();
                lines.dedup();
                lines.into_iter().map(|(_, path, line)| (path.to_owned(), line)).collect::<Rc<[_]>>()
            });
            lines.clone()
        };
        for Removal { source, symbol, spellings, .. } in &self.removals.all {
            let mentions = lines_of(spellings.iter().map(String::as_str).collect());
            entry(&mut self.removed, source.path, &symbol.qualified, symbol.kind).mentions = mentions;
        }
        for path in self.removals.sources.values().filter(|source| source.after.is_none()).map(|source| source.path) {
            let mentions = lines_of(vec![path.file_name()]);
            if !mentions.is_empty() {
                entry(&mut self.removed, path, path.as_str(), SymbolKind::File).mentions = mentions;
            }
        }
        Ok(mentioners)
    }
}

fn entry<'b>(all: &'b mut ByTarget, file: &RelPath, qualified: &str, kind: SymbolKind) -> &'b mut BrokenSymbol {
    let (file, qualified) = (file.to_owned(), qualified.to_owned());
    let key = (file.clone(), qualified.clone());
    all.entry(key).or_insert(BrokenSymbol { qualified, kind, file, places: Vec::new(), mentions: Rc::default() })
}

/// Whether a string is the whole dotted path of a symbol, by which settings and mocks load it. In the symbol's own
/// file, such a string is rather a label that outlasts a rename.
fn is_named_by_string(removal: &Removal, path: &RelPath, occurrence: &Occurrence) -> bool {
    let Some(written) = &occurrence.dotted_path else { return false };
    let file = removal.source.path.as_str();
    let module = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let whole = format!(".{}.{}", module.replace('/', "."), removal.symbol.qualified);
    let is_below_module = written.len() > removal.symbol.qualified.len();
    removal.was_last
        && !removal.was_override()
        && path != removal.source.path
        && is_below_module
        && whole.ends_with(&format!(".{written}"))
}

/// A template has no types, so a name in it is taken for a symbol only if nothing else has that name.
fn is_used_by_template(removal: &Removal, word: &str, how: TemplateUse) -> bool {
    let is_common = removal.source.adapter.spec.untyped.as_ref().is_some_and(|untyped| untyped.is_common(word));
    let is_test = removal.source.adapter.is_test(removal.source.path);
    removal.was_last
        && !is_common
        && !is_test
        && !removal.was_override()
        && (how == TemplateUse::Bare || removal.owner.is_some())
}
