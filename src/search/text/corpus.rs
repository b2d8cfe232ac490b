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
    /// The files that are not worth searching.
    pub skips: fn(&RelPath) -> bool,
    pub cancellation: &'a Cancellation,
}

/// A file that has matches, while it is in memory.
pub struct Matched<'a> {
    pub file: &'a ScannedFile,
    pub text: &'a Arc<SourceText>,
    /// The text has only the file's keys.
    pub is_withheld: bool,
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
    /// In path order.
    pub gaps: Vec<(RelPathBuf, Gap)>,
}

/// Why a file was not searched in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Only its keys were.
    Values,
    Credentials,
    /// It is too large, or cannot be read.
    Unreadable,
}

impl Gap {
    fn of(searchable: &Searchable) -> Option<Self> {
        match searchable {
            Searchable::Keys(_) => Some(Self::Values),
            Searchable::Credentials => Some(Self::Credentials),
            Searchable::Unreadable => Some(Self::Unreadable),
            Searchable::Text(_) | Searchable::Nothing => None,
        }
    }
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

    /// Gives what `keep` makes of each file that has matches. It runs on many threads, and so the texts need not stay
    /// in memory together.
    pub fn search<T: Send>(
        &self,
        search: &Search,
        keep: impl Fn(Matched) -> Option<T> + Sync,
    ) -> Result<TextMatches<T>> {
        let search_file = |finder: &mut Finder, file: &ScannedFile| {
            search.cancellation.check()?;
            if (search.skips)(&file.path) {
                return Ok((None, None));
            }
            let searchable = self.load(search.workspace, search.filter, file);
            let is_withheld = matches!(searchable, Searchable::Keys(_));
            let found = searchable.text().map(|text| (text, finder.find(text.as_str())));
            let found = found.filter(|(_, hits)| !hits.is_empty());
            let kept = found.and_then(|(text, hits)| keep(Matched { file, text, is_withheld, hits }));
            Ok((kept, Gap::of(&searchable)))
        };
        let files = self.files.par_iter().with_min_len(MIN_FILES_PER_TASK);
        let outcomes = files.map_init(|| search.pattern.finder(), search_file).collect::<Result<Vec<_>>>()?;
        let mut matches = TextMatches { files: Vec::new(), coverage: Coverage::default() };
        for (file, (kept, gap)) in self.files.iter().zip(outcomes) {
            matches.files.extend(kept);
            matches.coverage.gaps.extend(gap.map(|gap| (file.path.clone(), gap)));
        }
        Ok(matches)
    }

    /// What may be shown of a listed file.
    pub fn text(&self, workspace: &Workspace, filter: &dyn FileFilter, path: &RelPath) -> Option<Arc<SourceText>> {
        self.load(workspace, filter, self.file_at(path)?).text().cloned()
    }

    fn load(&self, workspace: &Workspace, filter: &dyn FileFilter, file: &ScannedFile) -> Searchable {
        if let Some(known) = self.cache.as_ref().and_then(|cache| cache.get(file)) {
            return known;
        }
        let searchable = match workspace.disclose_listed(file, MAX_FILE_BYTES, filter) {
            Ok(Disclosure::Text(text)) => Searchable::Text(Arc::new(text)),
            Ok(Disclosure::Names(keys)) => Searchable::Keys(Arc::new(keys.alone())),
            Err(ReadError::Credentials) => Searchable::Credentials,
            Err(ReadError::Binary) => Searchable::Nothing,
            // These may pass, so they are not kept.
            Err(ReadError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => return Searchable::Nothing,
            Err(_) => return Searchable::Unreadable,
        };
        if let Some(cache) = self.cache.as_ref().filter(|cache| cache.has_room_for(file)) {
            cache.insert(file, searchable.clone());
        }
        searchable
    }
}
