//! The uses that a change leaves dangling, the calls that it leaves unfitting, and where else an old name is written.

mod dependents;
mod judge;
mod losses;
mod occurrences;
mod places;
mod programs;
mod suspects;
mod templates;
mod visibility;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::edits::{Content, Edits};
use super::change::versions::Versions;
use crate::base::{FileId, Position, RelPath, RelPathBuf, Role, Symbol, SymbolId, SymbolKind};
use crate::index::pipeline;
use crate::ir::facts::{DefKind, Lookup, SiteId};
use crate::query::snapshot::Snapshot;
use crate::resolve::{Binding, Db, File, Program};
use judge::{Finding, Judge, Subject, Verdict};
use losses::{Loss, Losses};
use occurrences::{Occurrence, word_of};
use places::Place;
use programs::with_programs;
use suspects::Suspects;
use templates::Mention;

/// A symbol, a file or a module that a change removes, hides or gives other parameters.
pub struct Broken {
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: RelPathBuf,
    pub places: Vec<Place>,
    /// The lines that have its name without being known as its uses, or as those of anything else.
    pub mentions: Rc<[(RelPathBuf, u32)]>,
}

#[derive(Default)]
pub struct Breaks {
    /// Each with the uses that it leaves dangling, if any.
    pub removed: Vec<Broken>,
    /// Each with the calls that no longer fit.
    pub redeclared: Vec<Broken>,
    /// The indexed symbols around mentions in code of a name that nothing has any more.
    pub mentioners: Vec<SymbolId>,
}

/// What the linker has said of one source.
struct Examined {
    file: FileId,
    path: RelPathBuf,
    findings: Vec<(Finding, Position)>,
    foreign: Vec<(String, Binding)>,
    /// Where the names start that are defined here, or that mean something still.
    explained: FxHashSet<Position>,
    /// Where the other sites start, each with the key of the symbol around it.
    unresolved: FxHashMap<Position, u32>,
}

/// By the file and the qualified name of their subject.
type BySubject = BTreeMap<(RelPathBuf, String), Broken>;

impl Breaks {
    pub fn of(edits: &Edits, sources: &[Versions]) -> Result<Self> {
        let snapshot = edits.snapshot;
        let deleted = edits.by_path.values().filter(|edit| matches!(edit.after, Content::Absent));
        let deleted: Vec<_> = deleted.map(|edit| edit.path.as_rel_path()).collect();
        let (losses, suspects) = (Losses::of(edits, sources, &deleted)?, Suspects::of(edits, sources, &deleted)?);
        let spellings = losses.all.iter().flat_map(|loss| &loss.spellings);
        let names =
            suspects.names.iter().chain(spellings).map(String::as_str).chain(losses.narrowed.names()).map(word_of);
        let mut words: Vec<_> =
            names.chain(deleted.iter().map(|path| path.file_name())).filter(|it| !it.is_empty()).collect();
        words.sort_unstable();
        words.dedup();
        let found = occurrences::search(edits, &words)?;
        let examined = examine(edits, sources, &losses, &suspects, &words, &found)?;

        let mut report = Report { snapshot, losses: &losses, removed: BySubject::new(), redeclared: BySubject::new() };
        for loss in &losses.all {
            entry(&mut report.removed, loss.source.path, &loss.symbol.qualified, loss.symbol.kind);
        }
        let listed = report.add_findings(&examined)?;
        let mentioners = report.add_mentions(&words, &found, &examined, &listed)?;
        let [removed, redeclared] = [report.removed, report.redeclared].map(|all| {
            let mut all: Vec<_> = all.into_values().collect();
            all.iter_mut().for_each(|it| it.places.sort_by(|a, b| (&a.path, a.position).cmp(&(&b.path, b.position))));
            all
        });
        Ok(Self { removed, redeclared, mentioners })
    }

    /// All that are broken.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.removed.iter().chain(&self.redeclared).flat_map(|broken| &broken.places)
    }
}

/// Probes each source that has one of the words, or is suspect as a whole.
fn examine(
    edits: &Edits,
    sources: &[Versions],
    losses: &Losses,
    suspects: &Suspects,
    words: &[&str],
    found: &[(RelPathBuf, Vec<Occurrence>)],
) -> Result<Vec<Examined>> {
    if words.is_empty() && suspects.files.is_empty() && suspects.adapters.is_empty() {
        return Ok(Vec::new());
    }
    let records = edits.snapshot.store.files()?;
    let with_words = found.iter().filter(|(_, found)| found.iter().any(|it| it.is_exact));
    let with_words: FxHashSet<_> = with_words.map(|(path, _)| path.as_rel_path()).collect();
    let unchanged = records.iter().filter(|it| !losses.sources.contains_key(&it.id));
    let unchanged = unchanged.filter(|it| {
        suspects.files.contains(&it.id)
            || with_words.contains(it.path.as_rel_path())
            || suspects.adapters.contains(it.adapter.as_str())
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
            let is_suspect = |&site: &SiteId| {
                let (site, name) = (&file.facts[site], file.facts.name(file.facts[site].name).text);
                // An import may have given a function another name, which a member keeps.
                let may_be_renamed = site.role == Role::Call && !matches!(site.lookup, Lookup::Member(_));
                may_be_renamed
                    || site.role == Role::Import
                    || matches!(site.lookup, Lookup::Module)
                    || suspects.files.contains(&id)
                    || constructors.iter().any(|it| it == name)
                    || words.contains(&word_of(name).to_lowercase())
            };
            let sites: Vec<_> = file.facts.site_ids().filter(is_suspect).collect();
            let mut examined = examine_file([before, after], &file, language, &sites, losses)?;
            let defines_word = file.facts.defs.iter().any(|def| {
                def.kind != DefKind::Alias && words.contains(&word_of(file.facts.name(def.name).text).to_lowercase())
            });
            let changed = losses.sources.get(&id).and_then(|source| source.after.as_ref()).map(|after| after.text);
            let on_disk = (defines_word && changed.is_none()).then(|| workspace.text(&file.path, adapters)).flatten();
            if let Some(text) = changed.or(on_disk.as_ref()).filter(|_| defines_word) {
                let overrides = dependents::broken_overrides([before, after], &file, text, losses);
                for finding in overrides.into_iter().chain(dependents::broken_injections(&file, text, losses)) {
                    let position = word_position(&file, finding.at, &finding.name);
                    examined.findings.push((finding, position));
                }
            }
            Ok(Some(examined))
        };
        let mut all = Vec::new();
        pipeline(&files, work, |examined: Result<_>| {
            all.extend(examined?);
            Ok(())
        })?;
        Ok(all)
    })
}

fn examine_file(
    [before, after]: [&Program; 2],
    file: &Arc<File>,
    language: &str,
    sites: &[SiteId],
    losses: &Losses,
) -> Result<Examined> {
    let (id, facts) = (file.id.ok_or(crate::store::DamageError)?, &file.facts);
    let version = losses.sources.get(&id).and_then(|source| Some((source, source.after.as_ref()?)));
    let guest = version.map(|(source, after)| source.file(after).map(File::into_guest)).transpose()?;
    let twin = guest.map(Arc::new).or_else(|| before.file(id)).unwrap_or_else(|| file.clone());
    let views = [Db::new(before, twin), Db::new(after, file.clone())];
    let old = losses.predecessor(id).and_then(|old| before.file(old)).map(|old| Db::new(before, old));
    let arguments = file.adapter.spec.changes.arguments.get(language).copied();
    let judgement = Judge::new(&views, old.as_ref(), losses, arguments).judge(sites.iter().copied());
    let word_at = |at, name| word_position(file, at, facts.name(name).text);
    let defined = facts.defs.iter().map(|def| word_at(def.at, def.name));
    let explained =
        judgement.sound.iter().map(|&site| word_at(facts[site].at, facts[site].name)).chain(defined).collect();
    let placed = judgement.findings.into_iter().map(|it| (word_position(file, it.at, &it.name), it));
    Ok(Examined {
        file: id,
        path: file.path.clone(),
        findings: placed.map(|(position, finding)| (finding, position)).collect(),
        foreign: judgement.foreign,
        explained,
        unresolved: sites.iter().map(|&site| (word_at(facts[site].at, facts[site].name), facts[site].caller)).collect(),
    })
}

/// Where the word of a name starts, after any sigil.
fn word_position(file: &File, at: u32, name: &str) -> Position {
    file.facts.lines.position(at + name.find(word_of(name)).unwrap_or_default() as u32)
}

struct Report<'a> {
    snapshot: &'a Snapshot<'a>,
    losses: &'a Losses<'a>,
    removed: BySubject,
    redeclared: BySubject,
}

fn entry<'b>(all: &'b mut BySubject, file: &RelPath, qualified: &str, kind: SymbolKind) -> &'b mut Broken {
    let (file, qualified) = (file.to_owned(), qualified.to_owned());
    let key = (file.clone(), qualified.clone());
    all.entry(key).or_insert(Broken { qualified, kind, file, places: Vec::new(), mentions: Rc::default() })
}

impl Report<'_> {
    /// Returns the lines that it has listed.
    fn add_findings(&mut self, examined: &[Examined]) -> Result<FxHashSet<(FileId, u32)>> {
        let foreign: FxHashSet<_> = examined.iter().flat_map(|it| &it.foreign).map(|(name, it)| (name, *it)).collect();
        let (mut listed, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for (file, (finding, position)) in
            examined.iter().flat_map(|file| file.findings.iter().map(move |it| (file, it)))
        {
            let Finding { subject, verdict, name, role, caller, .. } = finding;
            let is_foreign = match *verdict {
                Verdict::DanglingUnless(binding) => {
                    [binding, Binding::Inherited].iter().any(|&it| foreign.contains(&(name, it)))
                }
                Verdict::Dangling | Verdict::Misfit => false,
            };
            if is_foreign || !seen.insert((file.file, *position, subject)) {
                continue;
            }
            let (path, qualified, kind) = self.describe(subject, &file.path)?;
            let caller = SymbolId::new(file.file, *caller);
            let pending = self.losses.sources.get(&file.file).filter(|source| !source.is_applied);
            let place = match pending {
                Some(source) => Place::pending(source, caller, *position, *role),
                None => Place::indexed(&file.path, caller, *position, *role),
            };
            let all = if *verdict == Verdict::Misfit { &mut self.redeclared } else { &mut self.removed };
            entry(all, &path, &qualified, kind).places.push(place);
            listed.insert((file.file, position.line));
        }
        Ok(listed)
    }

    /// The file, qualified name and kind of what a place in the file `user` has named.
    fn describe(&self, subject: &Subject, user: &RelPath) -> Result<(RelPathBuf, String, SymbolKind)> {
        let of_file = |path: &RelPath| (path.to_owned(), path.to_string(), SymbolKind::File);
        let of_symbol = |path: &RelPath, symbol: &Symbol| (path.to_owned(), symbol.qualified.clone(), symbol.kind);
        Ok(match subject {
            Subject::File(path) => of_file(path),
            Subject::Module(name) => {
                let last = name.rsplit(['/', '.', ':', '\\']).next();
                let within =
                    self.losses.deleted.iter().copied().filter(|path| path.components().any(|it| Some(it) == last));
                (within.min().unwrap_or(user).to_owned(), name.clone(), SymbolKind::Module)
            }
            Subject::Symbol(id) => match id.file().and_then(|file| self.losses.sources.get(&file)) {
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
    fn add_mentions(
        &mut self,
        words: &[&str],
        found: &[(RelPathBuf, Vec<Occurrence>)],
        examined: &[Examined],
        listed: &FxHashSet<(FileId, u32)>,
    ) -> Result<Vec<SymbolId>> {
        let examined: FxHashMap<_, _> = examined.iter().map(|it| (it.path.as_rel_path(), it)).collect();
        let (mut by_word, mut mentioners) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        // The names that code still binds or passes on, and so may hand to a template.
        let (mut provided, mut bound) = (FxHashSet::default(), FxHashSet::default());
        for (path, occurrence) in found.iter().flat_map(|(path, all)| all.iter().map(move |it| (path, it))) {
            let (word, position, source) =
                (words[occurrence.word], occurrence.position, examined.get(path.as_rel_path()));
            if !occurrence.is_exact || source.is_some_and(|it| listed.contains(&(it.file, position.line))) {
                continue;
            }
            let caller = source.and_then(|it| Some((it.file, *it.unresolved.get(&position)?)));
            let is_explained = source.is_some_and(|it| it.explained.contains(&position));
            provided.extend((is_explained || source.is_some() && occurrence.is_key).then_some(word));
            bound.extend(is_explained.then_some(word));
            if !is_explained {
                let is_indexed =
                    |(file, _): &(FileId, u32)| self.losses.sources.get(file).is_none_or(|it| it.is_applied);
                let caller = caller.filter(is_indexed).filter(|_| self.losses.spelt(word).any(|loss| loss.was_last));
                mentioners.extend(caller.map(|(file, key)| SymbolId::new(file, key)));
                by_word.entry(word).or_default().push((path, occurrence));
            }
        }
        for (word, mentions) in &mut by_word {
            mentions.retain(|(path, occurrence)| {
                let named = |loss: &&Loss| is_named_by_string(loss, path, occurrence) && !bound.contains(word);
                if let Some(loss) = self.losses.spelt(word).find(named) {
                    let broken = entry(&mut self.removed, loss.source.path, &loss.symbol.qualified, loss.symbol.kind);
                    broken.places.push(Place::in_string(path, occurrence.position));
                    return false;
                }
                let user =
                    |loss: &&Loss| occurrence.in_template.is_some_and(|how| is_used_by_template(loss, word, how));
                let Some(loss) = self.losses.spelt(word).find(user).filter(|_| !provided.contains(word)) else {
                    return true;
                };
                let broken = entry(&mut self.removed, loss.source.path, &loss.symbol.qualified, loss.symbol.kind);
                broken.places.push(Place::in_template(path, occurrence.position));
                false
            });
        }
        let mut shared = FxHashMap::default();
        let mut lines_of = |spellings: Vec<&'_ str>| -> Rc<[(RelPathBuf, u32)]> {
            let lines = shared.entry(spellings.join(" ")).or_insert_with(|| {
                let all = spellings.iter().flat_map(|word| by_word.get(*word)).flatten();
                let rank = |path: &RelPath, it: &Occurrence| it.in_template.is_none() && !examined.contains_key(path);
                let mut lines: Vec<_> =
                    all.map(|(path, it)| (rank(path, it), path.as_rel_path(), it.position.line)).collect();
                lines.sort_unstable();
                lines.dedup();
                lines.into_iter().map(|(_, path, line)| (path.to_owned(), line)).collect::<Rc<[_]>>()
            });
            lines.clone()
        };
        for Loss { source, symbol, spellings, .. } in &self.losses.all {
            let mentions = lines_of(spellings.iter().map(String::as_str).collect());
            entry(&mut self.removed, source.path, &symbol.qualified, symbol.kind).mentions = mentions;
        }
        for path in self.losses.sources.values().filter(|source| source.after.is_none()).map(|source| source.path) {
            let mentions = lines_of(vec![path.file_name()]);
            if !mentions.is_empty() {
                entry(&mut self.removed, path, path.as_str(), SymbolKind::File).mentions = mentions;
            }
        }
        Ok(mentioners)
    }
}

/// Whether a string is the whole dotted path of a symbol, by which settings and mocks load it. In the symbol's own file,
/// such a string is rather a label that outlasts a rename.
fn is_named_by_string(loss: &Loss, path: &RelPath, occurrence: &Occurrence) -> bool {
    let Some(written) = &occurrence.dotted_path else { return false };
    let file = loss.source.path.as_str();
    let module = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let whole = format!(".{}.{}", module.replace('/', "."), loss.symbol.qualified);
    let is_below_module = written.len() > loss.symbol.qualified.len();
    loss.was_last
        && !loss.was_override()
        && path != loss.source.path
        && is_below_module
        && whole.ends_with(&format!(".{written}"))
}

/// A template has no types, so a name in it is taken for a symbol only if nothing else has that name.
fn is_used_by_template(loss: &Loss, word: &str, how: Mention) -> bool {
    let is_common = loss.source.adapter.spec.untyped.as_ref().is_some_and(|untyped| untyped.is_common(word));
    let is_test = loss.source.adapter.is_test(loss.source.path);
    loss.was_last && !is_common && !is_test && !loss.was_override() && (how == Mention::Bare || loss.owner.is_some())
}
