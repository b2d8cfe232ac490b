//! The symbols and files that a change removes, indexed by id and by the words that other code would name them with.

mod visibility;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::search::{is_in_word, word_of};

use crate::base::{FileId, RelPath, Symbol, SymbolId, SymbolKind, accessor_names, words};
use crate::ir::facts::DefKind;
use crate::query::features::impact::change::edits::{Edits, FileContent};
use crate::query::features::impact::change::versions::{Version, Versions};
use crate::resolve::{File, Named};
use visibility::NarrowedSymbols;

/// A symbol that the new version of its file lacks.
pub struct Removal<'a> {
    pub source: &'a Versions<'a>,
    pub symbol: &'a Symbol,
    /// The words by which other code could name it, its own first. A function inside another has none.
    pub spellings: Vec<String>,
    /// The name of the type that it was a member of.
    pub owner: Option<&'a str>,
    /// No symbol of the project has its name any more.
    pub was_last: bool,
}

pub struct Removals<'a> {
    pub all: Vec<Removal<'a>>,
    pub sources: FxHashMap<FileId, &'a Versions<'a>>,
    /// The paths of the deleted files, of any kind.
    pub deleted: FxHashSet<&'a RelPath>,
    pub narrowed: NarrowedSymbols<'a>,
    /// The words in the changed manifests, among which are the names of their dependencies.
    manifest_words: FxHashSet<&'a str>,
    /// Overloads share one removal.
    by_id: FxHashMap<SymbolId, usize>,
    by_spelling: FxHashMap<String, Vec<usize>>,
    /// The deleted files by their [`move_fingerprints`].
    moved: FxHashMap<&'a str, FileId>,
}

impl<'a> Removals<'a> {
    pub fn of(edits: &'a Edits, sources: &'a [Versions<'a>], deleted: &[&'a RelPath]) -> Result<Self> {
        let (snapshot, narrowed) = (edits.snapshot, NarrowedSymbols::of(sources));
        let manifests = edits.of_manifests().filter_map(|(edit, _)| match &edit.after {
            FileContent::Text(text) => Some(text.as_str()),
            _ => None,
        });
        let manifest_words =
            manifests.flat_map(|text| text.split(|it| !is_in_word(it) && !"@/.-".contains(it))).collect();
        let (all, by_id, by_spelling, moved) = Default::default();
        let (by_file, deleted) = (sources.iter().map(|it| (it.id, it)).collect(), deleted.iter().copied().collect());
        let mut removals = Self { all, sources: by_file, deleted, narrowed, manifest_words, by_id, by_spelling, moved };
        let new_symbols = sources.iter().flat_map(|source| &source.after).flat_map(|after| &after.symbols);
        let new_names: FxHashSet<_> = new_symbols.map(|symbol| symbol.name.as_str()).collect();
        let mut is_kept = FxHashMap::default();
        for (source, before) in sources.iter().filter_map(|source| Some((source, source.before.as_ref()?))) {
            let by_name: FxHashMap<_, _> = before.symbols.iter().map(|it| (it.qualified.as_str(), it)).collect();
            let mut numbers = FxHashMap::default();
            for symbol in source.removed() {
                if !is_kept.contains_key(&symbol.name) {
                    let mut same_named =
                        snapshot.store.symbols_named(&symbol.name)?.into_iter().filter_map(|it| it.id.file());
                    let is_elsewhere = same_named.any(|file| !removals.sources.contains_key(&file));
                    is_kept.insert(&symbol.name, is_elsewhere || new_names.contains(symbol.name.as_str()));
                }
                let container = symbol.container().strip_suffix('.');
                let is_local = container
                    .and_then(|it| by_name.get(it))
                    .is_some_and(|it| !it.kind.is_container() && !it.kind.is_data());
                let owner = container.and_then(|container| container.rsplit('.').next());
                let spellings = if is_local { Vec::new() } else { spellings_of(symbol) };
                spellings
                    .iter()
                    .for_each(|it| removals.by_spelling.entry(it.clone()).or_default().push(removals.all.len()));
                numbers.insert(&symbol.qualified, removals.all.len());
                removals.all.push(Removal { source, symbol, spellings, owner, was_last: !is_kept[&symbol.name] });
            }
            removals.by_id.extend(before.symbols.iter().filter_map(|it| Some((it.id, *numbers.get(&it.qualified)?))));
            removals.moved.extend(
                move_fingerprints(source.path, before).filter(|_| source.after.is_none()).map(|it| (it, source.id)),
            );
        }
        Ok(removals)
    }

    pub fn of_symbol(&self, id: SymbolId) -> Option<&Removal<'a>> {
        Some(&self.all[*self.by_id.get(&id)?])
    }

    pub fn spelled(&self, name: &str) -> impl Iterator<Item = &Removal<'a>> {
        self.by_spelling.get(word_of(name)).into_iter().flatten().map(|&at| &self.all[at])
    }

    /// Whether a changed manifest names the package of a module, which may then be installed as a library.
    pub fn is_in_named_package(&self, specifier: &str) -> bool {
        let ends = specifier.match_indices(['/', '.']).map(|(at, _)| at).chain([specifier.len()]);
        ends.map(|end| &specifier[..end]).any(|it| it.contains(is_in_word) && self.manifest_words.contains(it))
    }

    /// The file that holds a changed file's old text: itself, or a deleted one that it seems to be moved from.
    pub fn predecessor(&self, file: FileId) -> Option<FileId> {
        let source = self.sources.get(&file)?;
        let moved =
            || move_fingerprints(source.path, source.after.as_ref()?).find_map(|mark| self.moved.get(mark).copied());
        source.before.as_ref().map(|_| file).or_else(moved)
    }

    /// Whether a member has moved down. Without declared types, a class may use what only its subclasses have.
    pub fn is_in_subtype_now(&self, removal: &Removal) -> bool {
        let mut versions = self.sources.values().filter_map(|source| source.after.as_ref());
        removal.source.adapter.spec.untyped.is_some()
            && versions.any(|version| {
                let members = version.symbols.iter().filter(|symbol| symbol.name == removal.symbol.name);
                let mut owners = members.filter_map(|it| {
                    version.symbols.iter().find(|owner| Some(&*owner.qualified) == it.container().strip_suffix('.'))
                });
                owners.any(|owner| {
                    owner
                        .signature
                        .split(|it| !is_in_word(it))
                        .any(|word| Some(word) == removal.owner && word != owner.name)
                })
            })
    }

    /// Whether a function that a site named has another header in the new version of its file.
    pub fn is_redeclared(&self, named: &[Named]) -> bool {
        named.iter().filter_map(|&named| id_of(named)).any(|id| {
            let Some(source) = id.file().and_then(|file| self.sources.get(&file)) else { return false };
            let [old, new] =
                [&source.before, &source.after].map(|it| it.iter().flat_map(|it| &it.symbols).find(|it| it.id == id));
            let parameters = |symbol: &'a Symbol| symbol.signature.split_once('(').map(|(_, rest)| rest);
            old.is_some_and(|old| new.is_none_or(|new| parameters(old) != parameters(new)))
        })
    }

    /// Whether a field has accessors that are not written.
    pub fn has_accessors(&self, (file, _): Named) -> bool {
        // An unchanged file still has its accessors, so its text need not be read.
        let source = file.id.and_then(|id| self.sources.get(&id));
        let text = source.and_then(|source| source.after.as_ref()).map(|after| after.text.as_str());
        file.adapter.spec.changes.accessors.as_ref().is_some_and(|it| text.is_none_or(|text| it.is_match(text)))
    }

    /// The decorators and the like that may give a changed definition, or its type, other parameters than it writes.
    pub fn rewriting_lines(&self, named @ (file, def): Named, is_old: bool) -> Vec<&'a str> {
        let source = file.id.and_then(|id| self.sources.get(&id));
        let version = source.and_then(|source| if is_old { &source.before } else { &source.after }.as_ref());
        let Some((version, rewrites)) = version.zip(file.adapter.spec.changes.rewrites.as_ref()) else {
            return Vec::new();
        };
        let owner =
            def.filter(|&def| file.facts[def].kind == DefKind::Constructor).and_then(|def| file.facts.owner_of(def));
        let ids = [id_of(named), owner.and_then(|owner| id_of((file, Some(owner))))];
        let symbols = version.symbols.iter().filter(|symbol| ids.contains(&Some(symbol.id)));
        symbols.flat_map(|symbol| version.header_of(symbol)).filter(|line| rewrites.is_match(line)).collect()
    }
}

impl Removal<'_> {
    /// Whether its type is still there, with the header that it had.
    pub fn keeps_supertypes(&self) -> bool {
        let [old, new] = [&self.source.before, &self.source.after].map(|it| self.owner_header(it.as_ref()));
        old == new && self.source.after.is_some()
    }

    /// Whether it was a field with accessors that are not written.
    pub fn has_accessors(&self) -> bool {
        let accessors = self.source.adapter.spec.changes.accessors.as_ref().zip(self.source.before.as_ref());
        self.symbol.kind.is_data() && accessors.is_some_and(|(it, before)| it.is_match(before.text.as_str()))
    }

    /// Whether its text says that it replaced a supertype's member, which is then what its uses mean now.
    pub fn was_override(&self) -> bool {
        let Some(before) = &self.source.before else { return false };
        let is_marked = before.header_of(self.symbol).flat_map(words).any(|word| word.eq_ignore_ascii_case("override"));
        let mut lines = (self.symbol.position.line..=self.symbol.end.line).map(|line| before.text.line(line));
        is_marked || lines.any(|line| words(line).any(|word| word == "super"))
    }

    /// The first line of its type in a version of its file.
    pub fn owner_header<'v>(&self, version: Option<&Version<'v>>) -> Option<&'v str> {
        let (version, container) = (version?, self.symbol.container().strip_suffix('.')?);
        Some(version.text.line(version.symbols.iter().find(|it| it.qualified == container)?.position.line))
    }
}

/// The symbol of a definition or a file.
pub fn id_of((file, def): Named) -> Option<SymbolId> {
    let File { id, facts, .. } = file;
    Some(SymbolId::new((*id)?, def.map_or(Some(0), |def| Some(facts[facts[def].symbol?].key))?))
}

fn spellings_of(symbol: &Symbol) -> Vec<String> {
    let word = word_of(&symbol.name);
    if word.is_empty() || symbol.name.starts_with('<') {
        return Vec::new();
    }
    match symbol.kind {
        SymbolKind::Route | SymbolKind::Test | SymbolKind::Constructor | SymbolKind::Table => Vec::new(),
        SymbolKind::Field | SymbolKind::Property => [vec![word.to_owned()], accessor_names(word)].concat(),
        _ => vec![word.to_owned()],
    }
}

/// What shows that a new file is a deleted one that was moved: its text, its first symbol or its name, in that order.
fn move_fingerprints<'a>(path: &'a RelPath, version: &'a Version) -> impl Iterator<Item = &'a str> {
    [version.text.as_str()]
        .into_iter()
        .chain(version.symbols.first().map(|it| it.qualified.as_str()))
        .chain([path.file_name()])
}
