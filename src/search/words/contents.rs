//! The files, pieces and commits of one state of the word index, in memory. Each is known by its place in its list.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use quick_cache::sync::Cache;
use rustc_hash::FxHashMap;

use super::history::History;
use super::postings::Postings;
use crate::base::RelPath;
use crate::search::kinds::{FileKind, is_example, is_migration};
use crate::store::{DamageError, Piece, PieceRole, WordFile};

const MAX_CACHED_TERMS: usize = 2000;

/// What every search needs to know of a file.
pub struct About {
    pub kind: FileKind,
    pub is_example: bool,
    pub is_migration: bool,
    /// How many terms it has.
    pub length: f32,
}

pub struct Contents {
    pub revision: i64,
    /// In path order.
    pub files: Vec<WordFile>,
    pub about: Vec<About>,
    /// The pieces of all files in a row, each with its file.
    pub pieces: Vec<(usize, Piece)>,
    /// For each file, a number that it shares with the others in its folder. It is less than the number of files.
    pub folders: Vec<usize>,
    pub history: History,
    /// For each commit of the history, those of its files that are still there.
    pub changed: Vec<Vec<usize>>,
    /// By the prefix of their tokens. The common words take longest to read, and come again in most searches.
    pub(super) postings: Cache<String, Arc<[Postings]>>,
    /// Where each file's pieces start in `pieces`.
    starts: Vec<usize>,
    /// For each id that was ever given out, the piece that has it now.
    by_id: Vec<Option<u32>>,
}

impl Contents {
    pub fn new(revision: i64, files: Vec<WordFile>, history: History) -> Result<Self> {
        let about = |WordFile { path, kind, pieces, .. }: &WordFile| {
            let (kind, length) =
                (*FileKind::ALL.get(usize::from(*kind))?, pieces.iter().map(|it| it.length as f32).sum());
            Some(About { kind, is_example: is_example(path), is_migration: is_migration(path), length })
        };
        let about = files.iter().map(about).collect::<Option<_>>().context(DamageError)?;
        let (mut pieces, mut starts, mut by_id) = (Vec::new(), Vec::new(), Vec::new());
        for (at, file) in files.iter().enumerate() {
            starts.push(pieces.len());
            by_id.resize(by_id.len().max(file.first_piece as usize + file.pieces.len()), None);
            for (id, &piece) in (file.first_piece as usize..).zip(&file.pieces) {
                by_id[id] = Some(pieces.len() as u32);
                pieces.push((at, piece));
            }
        }
        let mut numbers = FxHashMap::default();
        let folders = files.iter().enumerate().map(|(at, file)| *numbers.entry(file.path.parent()).or_insert(at));
        let folders = folders.collect();
        let searched = files.iter().enumerate().filter(|(_, file)| !file.pieces.is_empty());
        let by_path: FxHashMap<_, _> = searched.map(|(at, file)| (&file.path, at)).collect();
        let present = |paths: &[_]| paths.iter().filter_map(|path| by_path.get(path).copied()).collect();
        let changed = history.commits.iter().map(|commit| present(&commit.files)).collect();
        Ok(Self {
            revision,
            files,
            about,
            pieces,
            folders,
            history,
            changed,
            postings: Cache::new(MAX_CACHED_TERMS),
            starts,
            by_id,
        })
    }

    pub fn file_at(&self, path: &RelPath) -> Option<usize> {
        self.files.binary_search_by(|file| file.path.as_rel_path().cmp(path)).ok()
    }

    pub fn pieces_of(&self, file: usize) -> Range<usize> {
        self.starts[file]..self.starts[file] + self.files[file].pieces.len()
    }

    pub fn path_of(&self, piece: usize) -> &RelPath {
        &self.files[self.pieces[piece].0].path
    }

    pub fn is_test(&self, piece: usize) -> bool {
        let (file, piece) = self.pieces[piece];
        self.about[file].kind == FileKind::Test || piece.role == PieceRole::Test
    }

    pub(super) fn piece_with_id(&self, id: u32) -> Option<u32> {
        *self.by_id.get(id as usize)?
    }
}
