//! From names or a diff to the symbols that a change touches.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::diff::{self, FileDiff};
use super::removed::Removed;
use crate::adapter::Adapters;
use crate::extract::extract;
use crate::index::pipeline;
use crate::model::{FileId, SourceText, Symbol, SymbolId, SymbolKind};
use crate::query::Snapshot;
use crate::workspace::Git;

pub enum Change {
    /// Symbols or files.
    Named(Vec<String>),
    /// What differs from `HEAD`, or from where that left a base.
    Uncommitted {
        base: Option<String>,
    },
    Diff(String),
}

#[derive(Default)]
pub struct Touched {
    pub symbols: Vec<Rc<Symbol>>,
    pub removed: Vec<Removed>,
    pub notes: Vec<String>,
}

/// The side of a file's diff that is not on disk.
struct OtherVersion<'d> {
    path: &'d str,
    file: FileId,
    text: SourceText,
    changed: &'d [u32],
    is_old: bool,
    /// The symbols that are on disk.
    current: Vec<Symbol>,
}

/// Why there is nothing to answer for.
pub enum Unusable {
    UnknownName(String),
    Reason(String),
}

impl Touched {
    pub fn by(snapshot: &Snapshot, change: &Change) -> Result<Result<Self, Unusable>> {
        let mut touched = Self::default();
        match change {
            Change::Named(names) => {
                for name in names {
                    let symbols = snapshot.find(name)?;
                    if symbols.is_empty() {
                        let Some(reason) = snapshot.why_not_code(name)? else {
                            return Ok(Err(Unusable::UnknownName(name.clone())));
                        };
                        touched.notes.push(reason);
                    }
                    symbols.into_iter().try_for_each(|symbol| touched.add_whole(snapshot, symbol))?;
                }
                if let Some(reason) = touched.notes.first().filter(|_| touched.symbols.is_empty()) {
                    return Ok(Err(Unusable::Reason(reason.clone())));
                }
            }
            Change::Diff(text) => {
                let files = diff::parse(text);
                if files.is_empty() && !text.trim().is_empty() && !text.contains("diff --git ") {
                    return Ok(Err(Unusable::Reason(
                        "That is no unified diff: it has no `---` and `+++` lines. Use `diff -u`.".into(),
                    )));
                }
                touched.add_diffs(snapshot, &files)?;
            }
            Change::Uncommitted { base } => {
                let ask = |git: Git| {
                    let (diff, untracked) = rayon::join(|| git.diff(base.as_deref()), || git.untracked_files());
                    anyhow::Ok((diff?, untracked?))
                };
                let (text, untracked) = match Git::at(&snapshot.workspace.root).and_then(ask) {
                    Ok(answers) => answers,
                    Err(error) => {
                        return Ok(Err(Unusable::Reason(format!(
                            "The change is not known: {error:#}. Name symbols or files, or give a diff."
                        ))));
                    }
                };
                touched.add_diffs(snapshot, &diff::parse(&text))?;
                for file in untracked.iter().filter_map(|path| snapshot.parsed_file(path).transpose()) {
                    touched.add_whole(snapshot, snapshot.store.symbol(SymbolId::of_file(file?))?)?;
                }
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

    fn add_diffs(&mut self, snapshot: &Snapshot, diffs: &[FileDiff]) -> Result<()> {
        let (mut unknown, mut versions) = (Vec::new(), Vec::new());
        for diff in diffs {
            // Tools put any number of folders before the project's own path.
            let mut tails = std::iter::successors(Some(diff.path.as_str()), |path| Some(path.split_once('/')?.1));
            let unprefixed =
                diff.path.strip_prefix(['a', 'b']).and_then(|rest| rest.strip_prefix('/')).unwrap_or(&diff.path);
            let exists = |path: &&str| snapshot.workspace.root.join(path).exists();
            let path = Some(unprefixed)
                .filter(|path| diff.is_deleted || exists(path))
                .or_else(|| tails.find(exists))
                .unwrap_or(unprefixed);
            match snapshot.parsed_file(path)? {
                Some(file) => versions.extend(self.add_edited(snapshot, diff, path, file)?),
                None if diff.is_deleted && snapshot.adapters.for_source(path).is_some() => {
                    let old = diff.new.turn_into(&diff.old, &SourceText::new(String::new()));
                    self.removed.extend(Removed::with_file(snapshot, path, symbols_in(snapshot.adapters, path, &old))?);
                }
                None => unknown.push(path),
            }
        }
        let (adapters, mut in_order) = (snapshot.adapters, versions.iter());
        let parse = |version: &OtherVersion| symbols_in(adapters, version.path, &version.text);
        pipeline(&versions, parse, |symbols| {
            in_order.next().map_or(Ok(()), |version| self.add_from_other(snapshot, version, &symbols))
        })?;
        if let [first, others @ ..] = &unknown[..] {
            let others = if others.is_empty() {
                " is".to_owned()
            } else {
                format!(" and {} more changed files are", others.len())
            };
            self.notes.push(format!("{first}{others} not in the graph, so what that affects is not known."));
        }
        Ok(())
    }

    /// Adds what the lines on disk touch, and returns the other version if it has lines of its own.
    fn add_edited<'d>(
        &mut self,
        snapshot: &Snapshot,
        diff: &'d FileDiff,
        path: &'d str,
        file: FileId,
    ) -> Result<Option<OtherVersion<'d>>> {
        let (text, current) = (snapshot.text(file)?, snapshot.store.symbols_in(file)?);
        let is_applied = !diff.is_deleted && diff.new.is_shown_by(&text);
        let (own, other) = if is_applied { (&diff.new, &diff.old) } else { (&diff.old, &diff.new) };
        if !own.is_shown_by(&text) {
            self.notes
                .push(format!("The diff does not fit {path} as it is on disk, so the whole file counts as changed."));
            return self.add_whole(snapshot, snapshot.store.symbol(SymbolId::of_file(file))?).map(|()| None);
        }
        self.symbols.extend(touching(&current, &own.changed, &text).map(|symbol| Rc::new(symbol.clone())));
        let version = || OtherVersion {
            path,
            file,
            text: own.turn_into(other, &text),
            changed: &other.changed,
            is_old: is_applied,
            current,
        };
        Ok((!other.changed.is_empty()).then(version))
    }

    fn add_from_other(&mut self, snapshot: &Snapshot, version: &OtherVersion, symbols: &[Symbol]) -> Result<()> {
        let OtherVersion { file, ref text, changed, is_old, ref current, .. } = *version;
        for symbol in touching(symbols, changed, text) {
            match current.iter().find(|now| now.qualified == symbol.qualified) {
                Some(now) => self.symbols.push(Rc::new(now.clone())),
                None if is_old => self.removed.push(Removed::from_file(snapshot, file, symbol.clone())?),
                None => {}
            }
        }
        Ok(())
    }
}

/// The symbols of a text that is not on disk. Their ids mean nothing.
fn symbols_in(adapters: &Adapters, path: &str, text: &SourceText) -> Vec<Symbol> {
    let language = adapters.for_source(path).and_then(|adapter| adapter.language_of(path, text.as_str()));
    let extraction = language.and_then(|language| extract(path, text, language).ok());
    extraction.into_iter().flat_map(|extraction| extraction.symbols).map(|outline| outline.in_file(FileId(0))).collect()
}

/// The innermost symbol at each line that is not blank. A field that a method assigns does not hide the method.
fn touching<'s>(symbols: &'s [Symbol], lines: &[u32], text: &SourceText) -> impl Iterator<Item = &'s Symbol> + use<'s> {
    let mut open: Vec<_> = lines.iter().copied().filter(|&line| !text.line(line).trim().is_empty()).collect();
    open.sort_unstable();
    let mut innermost_first: Vec<_> = symbols.iter().collect();
    innermost_first
        .sort_by_key(|symbol| (symbol.kind == SymbolKind::File, symbol.end.line - symbol.start.line, symbol.position));
    let (mut is_taken, mut is_only_data) = (vec![false; open.len()], vec![false; open.len()]);
    innermost_first.retain(|symbol| {
        let within = open.partition_point(|&line| line < symbol.start.line)
            ..open.partition_point(|&line| line <= symbol.end.line);
        let is_free = |at: usize| !(is_taken[at] || is_only_data[at] && symbol.kind.is_container());
        let is_touched = within.clone().any(is_free);
        let marks = if symbol.kind.is_data() { &mut is_only_data } else { &mut is_taken };
        marks[within].fill(true);
        is_touched
    });
    innermost_first.sort_by_key(|symbol| symbol.position);
    innermost_first.into_iter()
}
