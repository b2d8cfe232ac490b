//! What the index holds of a piece: one token for each term and field, as in `order_3` or `order_n`.
//!
//! With the count in the token, a search reads one number for each piece that has a term. FTS5's own ranking would read
//! every position, and takes many times as long.

use rustc_hash::FxHashMap;

use crate::base::{combine, hash};
use crate::search::pieces::{Document, Stretch};
use crate::search::terms::{Term, for_each_term, terms};
use crate::store::{Piece, WordFile};
use crate::workspace::ScannedFile;

/// Counts are rounded down to these, since a further repeat says ever less.
const COUNTS: [u8; 6] = [1, 2, 3, 4, 6, 9];
const SEPARATOR: char = '_';

/// Where a term stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// In the lines, about this often.
    Text(u8),
    /// In the name of the definition or section.
    Name,
    /// In the name of one around it.
    Container,
    /// These two are held only for a file's first piece.
    FileName,
    Folder,
}

/// The pieces that have one token.
pub struct Postings {
    /// Its term is the one that was asked for, and not a longer one.
    pub is_exact: bool,
    pub field: Field,
    pub pieces: Vec<u32>,
}

impl Field {
    fn letter(self) -> u8 {
        match self {
            Self::Text(count) => b'0' + count,
            Self::Name => b'n',
            Self::Container => b'c',
            Self::FileName => b'f',
            Self::Folder => b'd',
        }
    }

    fn with_letter(letter: u8) -> Option<Self> {
        let mut named = [Self::Name, Self::Container, Self::FileName, Self::Folder].into_iter();
        if letter.is_ascii_digit() { Some(Self::Text(letter - b'0')) } else { named.find(|it| it.letter() == letter) }
    }
}

pub fn prefix(start: &str, is_whole: bool) -> String {
    start.chars().chain(is_whole.then_some(SEPARATOR)).collect()
}

pub fn parse(token: &str) -> Option<(&str, Field)> {
    Some((token.get(..token.len().checked_sub(2)?)?, Field::with_letter(*token.as_bytes().last()?)?))
}

/// The file's entry, and the tokens of each of its pieces.
pub fn of_document(file: &ScannedFile, document: Document) -> (WordFile, Vec<String>) {
    let mut counts = FxHashMap::default();
    let (pieces, mut tokens): (Vec<_>, Vec<_>) =
        document.stretches.iter().map(|stretch| of_stretch(&document, stretch, &mut counts)).unzip();
    if let Some(first) = tokens.first_mut() {
        add_all(first, file.path.file_stem(), Field::FileName);
        add_all(first, file.path.parent().as_str(), Field::Folder);
    }
    let kind = document.kind as u8;
    let parts = pieces.iter().flat_map(|it: &Piece| {
        [it.digest as u64, it.first_line.into(), it.last_line.into(), it.owner.into(), it.role as u64]
    });
    let digest = parts.fold(hash([kind]), combine) as i64;
    (WordFile { path: file.path.clone(), stamp: document.stamp.0, digest, kind, first_piece: 0, pieces }, tokens)
}

fn of_stretch(document: &Document, stretch: &Stretch, counts: &mut FxHashMap<Term, u32>) -> (Piece, String) {
    for line in document.lines_of(stretch) {
        for_each_term(line, |term| *counts.entry(term.clone()).or_default() += 1);
    }
    let (length, mut tokens) = (counts.values().sum(), String::new());
    for (term, count) in counts.drain() {
        let rounded = COUNTS.into_iter().rfind(|&known| u32::from(known) <= count).unwrap_or(1);
        add(&mut tokens, &term, Field::Text(rounded));
    }
    let name_length = add_all(&mut tokens, &stretch.name, Field::Name).try_into().unwrap_or(u8::MAX);
    add_all(&mut tokens, &stretch.container, Field::Container);
    let Stretch { first_line, last_line, owner, role, .. } = *stretch;
    (Piece { first_line, last_line, length, owner, name_length, role, digest: document.digest_of(stretch) }, tokens)
}

/// Returns how many distinct terms the text has.
fn add_all(tokens: &mut String, text: &str, field: Field) -> usize {
    let mut terms = terms(text);
    terms.sort_unstable();
    terms.dedup();
    terms.iter().for_each(|term| add(tokens, term, field));
    terms.len()
}

fn add(tokens: &mut String, term: &str, field: Field) {
    tokens.push_str(term);
    tokens.extend([SEPARATOR, field.letter().into(), ' ']);
}
