//! From names or a diff to the symbols that a change touches.

mod diff;
pub mod edits;
pub mod versions;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Unanalysed;
use super::breaks::Breaks;
use crate::base::{Symbol, SymbolId};
use crate::query::Snapshot;
use crate::query::answer::counted;
use crate::workspace::Git;
use edits::Edits;
use versions::{Flaw, Versions};

pub enum Change {
    /// Symbols or files.
    Named(Vec<String>),
    /// What differs from `HEAD`, or from where that left a base.
    Uncommitted {
        base: Option<String>,
    },
    Diff(String),
}

impl Change {
    /// About a million changed lines. A diff is held in memory, so there must be a bound.
    pub const MAX_DIFF_BYTES: usize = 64 << 20;
}

#[derive(Default)]
pub struct Touched {
    pub symbols: Vec<Rc<Symbol>>,
    /// Those that a diff has yet to remove, and the index so still has.
    pub doomed: Vec<SymbolId>,
    pub breaks: Breaks,
    pub unanalysed: Vec<Unanalysed>,
    /// The paths of the changed files that are no sources.
    pub other_files: Vec<String>,
    /// The paths of all files that a diff or git says have changed.
    pub paths: Vec<String>,
    pub notes: Vec<String>,
}

/// Why there is nothing to answer for.
pub enum ChangeError {
    UnknownName(String),
    Reason(String),
}

impl Touched {
    pub fn by(snapshot: &Snapshot, change: &Change) -> Result<Result<Self, ChangeError>> {
        let mut touched = Self::default();
        match change {
            Change::Named(names) => {
                for name in names {
                    let symbols = snapshot.find(name)?;
                    if symbols.is_empty() {
                        let Some(reason) = snapshot.why_not_code(name)? else {
                            return Ok(Err(ChangeError::UnknownName(name.clone())));
                        };
                        touched.notes.push(reason);
                    }
                    symbols.into_iter().try_for_each(|symbol| touched.add_whole(snapshot, symbol))?;
                }
                if let Some(reason) = touched.notes.first().filter(|_| touched.symbols.is_empty()) {
                    return Ok(Err(ChangeError::Reason(reason.clone())));
                }
            }
            Change::Diff(text) => {
                let mut edits = Edits::new(snapshot)?;
                if let Err(error) = diff::edits_in(text, &mut edits) {
                    return Ok(Err(ChangeError::Reason(format!("The change is not known: {error:#}."))));
                }
                touched.add_edits(&edits)?;
            }
            Change::Uncommitted { base } => {
                let mut edits = Edits::new(snapshot)?;
                let add = |git: Git| edits.add_work_tree(&git, "", &git.start(base.as_deref())?);
                if let Err(error) = Git::at(&snapshot.workspace.root).and_then(add) {
                    return Ok(Err(ChangeError::Reason(format!(
                        "The change is not known: {error:#}. Name symbols or files, or give a diff."
                    ))));
                }
                touched.add_edits(&edits)?;
            }
        }
        let mut seen = FxHashSet::default();
        touched.symbols.retain(|symbol| seen.insert(symbol.id));
        Ok(Ok(touched))
    }

    fn add_whole(&mut self, snapshot: &Snapshot, symbol: Symbol) -> Result<()> {
        let contents = snapshot.contents_of(&symbol)?;
        self.symbols.extend(std::iter::once(symbol).chain(contents).map(Rc::new));
        Ok(())
    }

    fn add_edits(&mut self, edits: &Edits) -> Result<()> {
        let (snapshot, mut of_sources, mut sources) = (edits.snapshot, Vec::new(), Vec::new());
        self.paths.extend(edits.by_path.keys().cloned());
        for edit in edits.by_path.values() {
            let adapter = snapshot.adapters.for_source(&edit.path);
            match adapter.filter(|adapter| adapter.language_of(&edit.path, "").is_some()) {
                Some(adapter) if edits.is_read(&edit.path)? => of_sources.push((edit, adapter)),
                _ => self.other_files.push(edit.path.clone()),
            }
        }
        for (versions, (edit, _)) in Versions::of(snapshot, &of_sources)?.into_iter().zip(&of_sources) {
            match versions {
                Ok(versions) => sources.push(versions),
                Err(Flaw::NotSource) => self.other_files.push(edit.path.clone()),
                Err(Flaw::Unanalysed(reason)) => {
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
        let doomed: FxHashSet<_> = source.removed().into_iter().map(|symbol| &symbol.qualified).collect();
        let mut indexed = snapshot.store.symbols_in(source.id)?;
        indexed.sort_by_key(|symbol| symbol.position);
        for symbol in indexed.into_iter().filter(|symbol| changed.contains(&symbol.id)) {
            if doomed.contains(&symbol.qualified) || source.after.is_none() {
                self.doomed.push(symbol.id);
            } else {
                self.symbols.push(Rc::new(symbol));
            }
        }
        Ok(())
    }
}
