//! The files that a search reads, and the search of them all.

use std::io::ErrorKind;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::cache::{Searchable, TextCache};
use super::pattern::{Finder, Pattern};
use crate::base::{RelPath, RelPathBuf, SourceText};
use crate::store::Cancellation;
use crate::workspace::{Disclosure, FileFilter, ReadError, Scan, ScannedFile, Workspace};

/// A larger file is a dump or a recording. It is not searched, and the answer names it.
const MAX_FILE_BYTES: u32 = 64 << 20;
/// Fewer files are not worth handing to another thread.
const MIN_FILES_PER_TASK: usize = 64;

/// All the project's files at one moment.
#[derive(Clone)]
pub struct Corpus {
    /// In path order.
    files: Arc<[ScannedFile]>,
    cache: Option<Arc<TextCache>>,
}

/// One search of a corpus.
pub struct Search<'a> {
    pub workspace: &'a Workspace,
    pub filter: &'a dyn FileFilter,
    pub pattern: &'a Pattern,
    pub cancellation: &'a Cancellation,
}

/// A file that has matches, while it is in memory.
pub struct Matched<'a> {
    pub file: &'a ScannedFile,
    pub text: &'a Arc<SourceText>,
    /// In order, as bytes of `text`.
    pub hits: Vec<Range<usize>>,
}

/// The same, to keep.
pub struct FileMatches {
    pub path: RelPathBuf,
    pub text: Arc<SourceText>,
    pub hits: Vec<Range<usize>>,
}

pub struct TextMatches<T = FileMatches> {
    /// In path order.
    pub files: Vec<T>,
    pub coverage: Coverage,
}

/// What a search has not seen. It is the same for every pattern.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The files of which only the keys were searched.
    pub withheld: Vec<RelPathBuf>,
    /// The files that are too large or cannot be read.
    pub unread: Vec<RelPathBuf>,
}

enum Outcome<T> {
    Searched(Option<T>),
    Unread,
}

impl Corpus {
    /// `scan` must have listed all files. With a `cache`, texts are kept for later searches.
    pub fn of(scan: &Scan, cache: Option<Arc<TextCache>>) -> Self {
        let mut files: Vec<_> = scan.all_files().cloned().collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let corpus = Self { files: files.into(), cache };
        if let Some(cache) = corpus.cache.as_ref().filter(|cache| cache.len() > corpus.files.len()) {
            cache.retain(|path| corpus.file_at(path).is_some());
        }
        corpus
    }

    pub fn files(&self) -> &[ScannedFile] {
        &self.files
    }

    pub fn file_at(&self, path: &RelPath) -> Option<&ScannedFile> {
        self.files.binary_search_by(|file| file.path.as_rel_path().cmp(path)).ok().map(|at| &self.files[at])
    }

    /// Gives what `keep` makes of each file that has matches. It runs on many threads, and so the texts need not stay in
    /// memory together.
    pub fn search<T: Send>(
        &self,
        search: &Search,
        keep: impl Fn(Matched) -> Option<T> + Sync,
    ) -> Result<TextMatches<T>> {
        let search_file = |finder: &mut Finder, file| {
            search.cancellation.check()?;
            Ok(match self.find(search, finder, file) {
                Ok(found) => {
                    Outcome::Searched(found.and_then(|(text, hits)| keep(Matched { file, text: &text, hits })))
                }
                Err(_) => Outcome::Unread,
            })
        };
        let files = self.files.par_iter().with_min_len(MIN_FILES_PER_TASK);
        let outcomes = files.map_init(|| search.pattern.finder(), search_file).collect::<Result<Vec<_>>>()?;
        let mut matches = TextMatches { files: Vec::new(), coverage: Coverage::default() };
        for (file, outcome) in self.files.iter().zip(outcomes) {
            match outcome {
                Outcome::Searched(kept) => matches.files.extend(kept),
                Outcome::Unread => matches.coverage.unread.push(file.path.clone()),
            }
        }
        matches.coverage.withheld = self.withheld(search.filter);
        Ok(matches)
    }

    /// What may be shown of a listed file.
    pub fn text(&self, workspace: &Workspace, filter: &dyn FileFilter, path: &RelPath) -> Option<Arc<SourceText>> {
        self.load(workspace, filter, self.file_at(path)?, |_| true).ok()?
    }

    fn withheld(&self, filter: &dyn FileFilter) -> Vec<RelPathBuf> {
        let withheld =
            self.files.par_iter().filter(|file| Disclosure::withholding_format(&file.path, filter).is_some());
        withheld.map(|file| file.path.clone()).collect()
    }

    fn find(&self, search: &Search, finder: &mut Finder, file: &ScannedFile) -> Result<Option<Found>, ReadError> {
        let mut found = None;
        let has_match = |text: &SourceText| !found.insert(finder.find(text.as_str())).is_empty();
        let Some(text) = self.load(search.workspace, search.filter, file, has_match)? else { return Ok(None) };
        let hits = found.unwrap_or_else(|| finder.find(text.as_str()));
        Ok((!hits.is_empty()).then_some((text, hits)))
    }

    /// If `is_wanted` is asked, it sees the very text that is returned.
    fn load(
        &self,
        workspace: &Workspace,
        filter: &dyn FileFilter,
        file: &ScannedFile,
        is_wanted: impl FnOnce(&SourceText) -> bool,
    ) -> Result<Searchable, ReadError> {
        if let Some(known) = self.cache.as_ref().and_then(|cache| cache.get(file)) {
            return Ok(known);
        }
        let cache = self.cache.as_ref().filter(|cache| cache.has_room_for(file));
        let is_wanted = |text: &SourceText| cache.is_some() || is_wanted(text);
        let text = match workspace.disclose_listed(file, MAX_FILE_BYTES, filter, is_wanted) {
            Ok(disclosure) => disclosure.map(|disclosure| Arc::new(disclosure.into_text())),
            Err(ReadError::Binary | ReadError::Credentials) => None,
            Err(ReadError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        };
        cache.inspect(|cache| cache.insert(file, text.clone()));
        Ok(text)
    }
}

type Found = (Arc<SourceText>, Vec<Range<usize>>);
