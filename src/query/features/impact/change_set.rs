//! From names, a diff or the work tree to the symbols that a change touches and the uses that it breaks.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::breaks::Breaks;
use super::change::Change;
use super::change::diff::edits_in;
use super::change::edits::{Edits, FileContent};
use super::change::versions::{VersionError, Versions};
use crate::base::{RelPath, RelPathBuf, Symbol, SymbolId};
use crate::query::answer::counted;
use crate::query::find;
use crate::query::lookup::members;
use crate::query::snapshot::Snapshot;
use crate::workspace::Git;

/// All that a change does to the project, before its effects are followed through the graph.
#[derive(Default)]
pub struct ChangeSet {
    pub symbols: Vec<Rc<Symbol>>,
    /// The symbols that a diff removes, and that the index still has because the diff is not applied.
    pub pending_removals: Vec<SymbolId>,
    pub breaks: Breaks,
    pub unanalysed: Vec<Unanalysed>,
    /// The paths of the changed files that are no sources.
    pub other_files: Vec<RelPathBuf>,
    /// The paths of all files that a diff or git says have changed.
    pub paths: Vec<RelPathBuf>,
    pub notes: Vec<String>,
}

/// A changed source whose effect is not known.
#[derive(Clone, Debug, Serialize)]
pub struct Unanalysed {
    pub file: RelPathBuf,
    pub reason: String,
}

/// Why a change has no answer.
pub enum ChangeError {
    UnknownName(String),
    Reason(String),
}

impl ChangeSet {
    pub fn new(snapshot: &Snapshot, change: &Change) -> Result<Result<Self, ChangeError>> {
        let mut changes = Self::default();
        match change {
            Change::Named(names) => {
                for name in names {
                    let symbols = find::symbols(snapshot, name)?;
                    if symbols.is_empty() {
                        if Git::at(&snapshot.workspace.root).and_then(|git| git.start(Some(name))).is_ok() {
                            let remedy = format!(
                                "`{name}` is a revision. For the changes since it, give it as the base: --base {name}"
                            );
                            return Ok(Err(ChangeError::Reason(remedy)));
                        }
                        let Some(reason) = find::why_not_code(snapshot, name)? else {
                            return Ok(Err(ChangeError::UnknownName(name.clone())));
                        };
                        changes.notes.push(reason);
                    }
                    symbols.into_iter().try_for_each(|symbol| changes.add_whole(snapshot, symbol))?;
                }
                if let Some(reason) = changes.notes.first().filter(|_| changes.symbols.is_empty()) {
                    return Ok(Err(ChangeError::Reason(reason.clone())));
                }
            }
            Change::Diff(text) => {
                let mut edits = Edits::new(snapshot)?;
                if let Err(error) = edits_in(text, &mut edits) {
                    return Ok(Err(ChangeError::Reason(format!("The change is not known: {error:#}."))));
                }
                changes.add_edits(&edits)?;
            }
            Change::Uncommitted { base } => {
                let mut edits = Edits::new(snapshot)?;
                let add = |git: Git| edits.add_work_tree(&git, RelPath::ROOT, &git.start(base.as_deref())?);
                if let Err(error) = Git::at(&snapshot.workspace.root).and_then(add) {
                    return Ok(Err(ChangeError::Reason(format!(
                        "The change is not known: {error:#}. Name symbols or files, or give a diff."
                    ))));
                }
                changes.add_edits(&edits)?;
            }
        }
        let mut seen = FxHashSet::default();
        changes.symbols.retain(|symbol| seen.insert(symbol.id));
        Ok(Ok(changes))
    }

    fn add_whole(&mut self, snapshot: &Snapshot, symbol: Symbol) -> Result<()> {
        let contents = members::contents_of(snapshot, &symbol)?;
        self.symbols.extend(std::iter::once(symbol).chain(contents).map(Rc::new));
        Ok(())
    }

    fn add_edits(&mut self, edits: &Edits) -> Result<()> {
        let (snapshot, mut of_sources, mut sources) = (edits.snapshot, Vec::new(), Vec::new());
        self.paths.extend(edits.by_path.keys().cloned());
        for edit in edits.by_path.values() {
            let texts =
                [&edit.after, &edit.before].map(|it| if let FileContent::Text(text) = it { text.as_str() } else { "" });
            let reader = |text| {
                let adapter = snapshot.adapters.for_text(&edit.path, text)?;
                adapter.language_of(&edit.path, text).map(|_| adapter)
            };
            match texts.into_iter().find_map(reader) {
                Some(adapter) if edits.is_read(&edit.path)? => of_sources.push((edit, adapter)),
                _ => self.other_files.push(edit.path.clone()),
            }
        }
        for (versions, (edit, _)) in Versions::of(snapshot, &of_sources)?.into_iter().zip(&of_sources) {
            match versions {
                Ok(versions) => sources.push(versions),
                Err(VersionError::NotSource) => self.other_files.push(edit.path.clone()),
                Err(VersionError::Unanalysed(reason)) => {
                    self.unanalysed.push(Unanalysed { file: edit.path.clone(), reason });
                    if let Some(file) = snapshot.parsed_file(&edit.path)? {
                        self.add_whole(snapshot, snapshot.store.symbol(SymbolId::of_file(file))?)?;
                    }
                }
            }
        }
        sources.iter().try_for_each(|source| self.add_changed(snapshot, source))?;
        self.breaks = Breaks::of(edits, &sources)?;
        self.unanalysed
            .extend(edits.unread_submodules.iter().cloned().map(|(file, reason)| Unanalysed { file, reason }));
        if let [first, others @ ..] = &self.other_files[..] {
            let others = match others.len() {
                0 => " is".to_owned(),
                more => format!(" and {} are", counted(more, "more changed file")),
            };
            self.notes.push(format!("{first}{others} not in the graph, so what that affects is not known."));
        }
        if edits.outside > 0 {
            self.notes.push(format!("The diff also changes {} outside the root.", counted(edits.outside, "file")));
        }
        Ok(())
    }

    fn add_changed(&mut self, snapshot: &Snapshot, source: &Versions) -> Result<()> {
        if let Some(line) = source.new_syntax_error() {
            self.notes
                .push(format!("{} has a new syntax error on line {line}, so uses near it may be missed.", source.path));
        }
        if snapshot.parsed_file(source.path)?.is_none() {
            if source.after.is_some() {
                self.notes.push(format!("{} is new and not on disk, so its own symbols are not listed.", source.path));
            }
            return Ok(());
        }
        let (changed, is_outside_changed) = source.changed();
        let mut changed: FxHashSet<_> = changed.into_iter().map(|symbol| symbol.id).collect();
        changed.extend(is_outside_changed.then_some(SymbolId::of_file(source.id)));
        let pending_removals: FxHashSet<_> = source.removed().into_iter().map(|symbol| &symbol.qualified).collect();
        let mut indexed = snapshot.store.all_symbols_in(source.id)?;
        indexed.sort_by_key(|symbol| symbol.position);
        for symbol in indexed.into_iter().filter(|symbol| changed.contains(&symbol.id)) {
            if pending_removals.contains(&symbol.qualified) || source.after.is_none() {
                self.pending_removals.push(symbol.id);
            } else {
                self.symbols.push(Rc::new(symbol));
            }
        }
        Ok(())
    }
}
