//! The old and the new version of each changed source, and the symbols in which they differ.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use anyhow::Result;
use rustc_hash::{FxHashSet, FxHasher};

use super::edits::{Edit, FileContent};
use crate::base::{FileId, Position, RelPath, SourceText, Symbol};
use crate::extract::extract;
use crate::index::pipeline;
use crate::language::{Adapter, Language};
use crate::query::snapshot::Snapshot;
use crate::resolve::File;
use crate::store::{FileState, Packed};

/// One version of a source.
pub struct Version<'e> {
    pub text: &'e SourceText,
    pub language: Language<'static>,
    /// Without the symbol that stands for the file.
    pub symbols: Vec<Symbol>,
    pub facts: Packed,
    syntax_error: Option<Position>,
}

/// A changed source. At least one of its versions exists.
pub struct Versions<'e> {
    pub path: &'e RelPath,
    /// Its id in the index, or one that no file has.
    pub id: FileId,
    pub adapter: &'static Adapter,
    pub before: Option<Version<'e>>,
    pub after: Option<Version<'e>>,
    pub is_applied: bool,
}

/// Why a changed source has no versions to compare.
pub enum VersionError {
    /// It is minified or compiled, so the index has no symbols of it.
    NotSource,
    Unanalysed(String),
}

impl<'e> Versions<'e> {
    /// One result for each edit, which must be of a source.
    pub fn of(snapshot: &Snapshot, edits: &[(&'e Edit, &'static Adapter)]) -> Result<Vec<Result<Self, VersionError>>> {
        let (mut unused_ids, mut jobs) = (snapshot.store.next_file_id()?.0.., Vec::new());
        for &(edit, adapter) in edits {
            let record = snapshot.store.file_at(&edit.path)?;
            let id = record.as_ref().map_or_else(|| FileId(unused_ids.next().unwrap_or_default()), |record| record.id);
            let skipped = record.filter(|record| record.state == FileState::Skipped);
            jobs.push((edit, adapter, id, skipped.and_then(|record| record.note)));
        }
        let parse = |&(edit, adapter, id, ref skipped): &(&'e Edit, _, _, Option<String>)| {
            match skipped.as_deref().map(|note| note.trim_start_matches("skipped: ")) {
                Some(reason) if reason.starts_with("minified") => return Err(VersionError::NotSource),
                Some(reason) => return Err(VersionError::Unanalysed(format!("the index skips it: {reason}"))),
                None => {}
            }
            let version = |content| Version::of(&edit.path, adapter, id, content).map_err(VersionError::Unanalysed);
            let (after, before) = (version(&edit.after)?, version(&edit.before)?);
            let versions = Self { path: &edit.path, id, adapter, before, after, is_applied: edit.is_applied };
            versions.syntax_error_hiding_symbols().map_or(Ok(versions), |line| {
                Err(VersionError::Unanalysed(format!("a new syntax error on line {line} may hide definitions")))
            })
        };
        let mut all = Vec::new();
        pipeline(&jobs, parse, |versions| {
            all.push(versions);
            Ok(())
        })?;
        Ok(all)
    }

    /// The line of a syntax error that the change brings in.
    pub fn new_syntax_error(&self) -> Option<u32> {
        let after = self.after.as_ref()?;
        let line = after.syntax_error?.line;
        let flawed = self.before.iter().filter(|before| before.syntax_error.is_some());
        let mut old_lines = flawed.flat_map(|before| before.text.as_str().lines());
        (!old_lines.any(|old| old.trim() == after.text.line(line).trim())).then_some(line)
    }

    /// The line of a new syntax error, unless the error stays within one function's body. A grammar lags behind its
    /// language, so valid code can have such an error too.
    fn syntax_error_hiding_symbols(&self) -> Option<u32> {
        let after = self.new_syntax_error().and(self.after.as_ref())?;
        let error = after.syntax_error?;
        let is_in_body = |symbol: &Symbol| {
            !symbol.kind.is_container()
                && !symbol.kind.is_data()
                && symbol.position.line < error.line
                && error <= symbol.end
        };
        let new_lines: FxHashSet<_> = after.text.as_str().lines().collect();
        let is_still_written = |removed: &Symbol| {
            self.before.as_ref().is_some_and(|it| new_lines.contains(it.text.line(removed.position.line)))
        };
        (!after.symbols.iter().any(is_in_body) || self.removed().into_iter().any(is_still_written))
            .then_some(error.line)
    }

    /// The symbols whose qualified name the new version lacks.
    pub fn removed(&self) -> Vec<&Symbol> {
        let mut known: FxHashSet<_> = self.after.iter().flat_map(|it| &it.symbols).map(|it| &it.qualified).collect();
        self.before.iter().flat_map(|it| &it.symbols).filter(|symbol| known.insert(&symbol.qualified)).collect()
    }

    /// The version that the index has, and the other.
    pub fn indexed_and_other(&self) -> [Option<&Version<'e>>; 2] {
        let (before, after) = (self.before.as_ref(), self.after.as_ref());
        if self.is_applied { [after, before] } else { [before, after] }
    }

    /// The symbols of the indexed version whose own lines differ in the other, and whether the lines outside all do.
    pub fn changed(&self) -> (Vec<&Symbol>, bool) {
        let [Some(indexed), other] = self.indexed_and_other() else { return (Vec::new(), false) };
        let Some(other) = other else { return (indexed.symbols.iter().collect(), true) };
        let ((digests, outside), (other_digests, other_outside)) = (indexed.digests(), other.digests());
        let kept: FxHashSet<_> = other.symbols.iter().map(|symbol| &symbol.qualified).zip(other_digests).collect();
        let changed =
            indexed.symbols.iter().zip(digests).filter(|(it, digest)| !kept.contains(&(&it.qualified, *digest)));
        let changed: Vec<_> = changed.map(|(symbol, _)| symbol).collect();
        // The index has no symbol for what a diff has yet to add, so the file's own stands for it.
        let is_only_added_to = !self.is_applied && changed.is_empty() && other.symbols.len() > indexed.symbols.len();
        (changed, outside != other_outside || is_only_added_to)
    }

    pub fn file(&self, version: &Version) -> Result<File> {
        Ok(File::new(Some(self.id), self.path.to_owned(), self.adapter, version.facts.unpack()?))
    }
}

impl<'e> Version<'e> {
    /// The error says why the text gives no symbols.
    fn of(
        path: &RelPath,
        adapter: &'static Adapter,
        id: FileId,
        content: &'e FileContent,
    ) -> Result<Option<Self>, String> {
        let text = match content {
            FileContent::Absent => return Ok(None),
            FileContent::Unreadable(reason) => return Err(reason.clone()),
            FileContent::Text(text) => text,
        };
        // A file may have gained or lost the text that makes it a source.
        let Some(language) = adapter.language_of(path, text.as_str()) else { return Ok(None) };
        let extraction = extract(path, text, language).map_err(|error| format!("it cannot be parsed: {error}"))?;
        let mut symbols: Vec<_> = extraction.symbols.into_iter().map(|outline| outline.in_file(id)).collect();
        symbols.sort_by_key(|symbol| symbol.position);
        let facts = Packed::new(&extraction.facts).map_err(|error| format!("{error:#}"))?;
        Ok(Some(Self { text, language, symbols, facts, syntax_error: extraction.syntax_error }))
    }

    /// The lines of code that are not blank, each with its place. One line of a notebook's file may hold many.
    fn lines(&self) -> Vec<(Range<Position>, u64)> {
        let digest = |line: &str| (!line.trim().is_empty()).then(|| crate::base::hash(line));
        if let Some(notebook) = self.language.spec().container.and_then(|it| it.notebook(self.text.as_str())) {
            let position = |offset| self.text.lines().position(offset);
            let placed = notebook
                .lines()
                .map(|it| Some((position(it.place().start)..position(it.place().end), digest(it.text)?)));
            return placed.flatten().collect();
        }
        let whole = |line| Position { line, column: 0 }..Position { line, column: u32::MAX };
        (1..)
            .zip(self.text.as_str().lines())
            .filter_map(|(number, line)| Some((whole(number), digest(line)?)))
            .collect()
    }

    /// For each symbol a digest of the lines that it is the innermost around, and one of the lines that are left. A
    /// field that a method assigns does not hide the method.
    fn digests(&self) -> (Vec<u64>, u64) {
        let lines = self.lines();
        let mut innermost_first: Vec<_> = self.symbols.iter().enumerate().collect();
        innermost_first.sort_by_key(|(_, it)| (it.end.line - it.start.line, it.end, std::cmp::Reverse(it.start)));
        let (mut is_taken, mut is_only_data) = (vec![false; lines.len()], vec![false; lines.len()]);
        let mut digests = vec![0; self.symbols.len()];
        for (index, symbol) in innermost_first {
            let first = lines.partition_point(|(place, _)| place.end <= symbol.start);
            let within = first..lines.partition_point(|(place, _)| place.start < symbol.end).max(first);
            let is_own = |&at: &usize| !(is_taken[at] || is_only_data[at] && symbol.kind.is_container());
            digests[index] = digest_of(within.clone().filter(is_own).map(|at| lines[at].1));
            let marks = if symbol.kind.is_data() { &mut is_only_data } else { &mut is_taken };
            marks[within].fill(true);
        }
        let outside = (0..lines.len()).filter(|&at| !is_taken[at] && !is_only_data[at]);
        (digests, digest_of(outside.map(|at| lines[at].1)))
    }

    /// A definition's lines from its first decorator to its name.
    pub fn header_of(&self, symbol: &Symbol) -> impl Iterator<Item = &'e str> + use<'e> {
        let text = self.text;
        (symbol.start.line..=symbol.position.line).map(move |line| text.line(line).trim())
    }
}

fn digest_of(lines: impl Iterator<Item = u64>) -> u64 {
    let mut hasher = FxHasher::default();
    lines.for_each(|line| line.hash(&mut hasher));
    hasher.finish()
}
