//! What the word index says of every piece and file: how well its terms and its past commits match.

use anyhow::Result;

use super::description::{Description, MIN_ABBREVIATION_BYTES};
use super::history::Past;
use super::signals::{Signals, rarity};
use crate::search::words::{Contents, Field, Postings, Words};

/// BM25's two constants: how soon repeats stop counting, and how much a piece's length counts against it.
const SATURATION: f32 = 1.2;
const LENGTH_EFFECT: f32 = 0.5;
/// A term in a name or a path counts as this many in the text.
const NAME: f32 = 3.0;
const FILE_NAME: f32 = 2.0;
/// What a word counts that begins with a term or begins it, as `auth` and `authentication` do.
const ABBREVIATION: f32 = 0.3;

/// The weight of each term of a description.
pub struct Weights(pub Vec<f32>);

pub struct Lexical {
    pub pieces: Vec<PieceMatch>,
    /// Only the signals that a file's pieces share.
    pub files: Vec<Signals>,
    pub weights: Weights,
}

#[derive(Clone, Copy, Default)]
pub struct PieceMatch {
    pub text: f32,
    pub container: f32,
    pub name_terms: f32,
}

/// Where one term stands.
struct Places {
    pieces: Vec<InPiece>,
    files: Vec<InFile>,
    /// How many pieces have it in their lines.
    having: f32,
}

#[derive(Clone, Copy, Default)]
struct InPiece {
    text: f32,
    name: f32,
    container: f32,
}

#[derive(Clone, Copy, Default)]
struct InFile {
    has_term: bool,
    text: f32,
    name: f32,
    folder: f32,
}

impl Lexical {
    pub fn of(words: &Words, description: &Description) -> Result<Self> {
        let contents = &*words.contents;
        let mut pieces = vec![PieceMatch::default(); contents.pieces.len()];
        let mut files = vec![Signals::default(); contents.files.len()];
        let searched = contents.files.iter().filter(|file| !file.pieces.is_empty()).count();
        let usual_length = contents.about.iter().map(|file| file.length).sum::<f32>() / pieces.len() as f32;
        let mut found = Places::new(contents);
        let past = Past::of(contents, description);
        let (mut weights, mut file_weights) = (Vec::new(), 0.0);
        for (at, term) in description.terms.iter().enumerate() {
            found.read(words, term)?;
            let worth = past.worth(at, |file| found.files[file].text >= 1.0);
            let weight = worth * rarity(found.having, pieces.len());
            let file_weight = worth * rarity(found.files.iter().map(|it| it.text.min(1.0)).sum(), searched);
            for (file, in_file) in found.files.iter().enumerate().filter(|(_, it)| it.has_term) {
                let (range, in_path) = (contents.pieces_of(file), FILE_NAME * in_file.name + in_file.folder);
                let each = pieces[range.clone()].iter_mut().zip(&mut found.pieces[range]);
                for ((sum, own), piece) in each.zip(&contents.files[file].pieces) {
                    let own = std::mem::take(own);
                    let count = own.text + NAME * own.name + own.container + in_path;
                    let relative_length = 1.0 - LENGTH_EFFECT + LENGTH_EFFECT / usual_length * piece.length as f32;
                    sum.text += weight * count / (count + SATURATION * relative_length);
                    sum.container += weight * own.container;
                    sum.name_terms += own.name;
                }
            }
            for (sum, own) in files.iter_mut().zip(&found.files) {
                sum.file_terms += file_weight * own.text.min(1.0);
                sum.folder += file_weight * own.folder * (1.0 - own.name);
                sum.file_name += own.name;
            }
            let is_anywhere = found.files.iter().any(|it| it.has_term);
            weights.push(if is_anywhere { weight } else { 0.0 });
            file_weights += if is_anywhere { file_weight } else { 0.0 };
        }
        // A longer description makes the scores surer, but less than in proportion.
        let [scale, file_scale] = [(weights.iter().sum(), 5.0), (file_weights, 4.0)]
            .map(|(sum, unit): (f32, f32)| (sum.sqrt() * unit).max(1.0).recip());
        for piece in &mut pieces {
            (piece.text, piece.container) = (piece.text * scale, piece.container * scale);
        }
        for file in &mut files {
            (file.file_terms, file.folder) = (file.file_terms * file_scale, file.folder * file_scale);
        }
        past.add_signals(&mut files, file_scale);
        Ok(Self { pieces, files, weights: Weights(weights.iter().map(|weight| weight * scale).collect()) })
    }
}

impl Places {
    fn new(Contents { pieces, files, .. }: &Contents) -> Self {
        Self {
            pieces: vec![InPiece::default(); pieces.len()],
            files: vec![InFile::default(); files.len()],
            having: 0.0,
        }
    }

    /// The caller must have taken what `pieces` held of the term before. That spares a pass over them all.
    fn read(&mut self, words: &Words, term: &str) -> Result<()> {
        self.files.fill(InFile::default());
        self.having = 0.0;
        // One Chinese letter finds the pairs that start with it.
        for postings in &*words.postings(term, term.is_ascii() && term.len() < MIN_ABBREVIATION_BYTES)? {
            self.add(&words.contents, postings, if postings.is_exact { 1.0 } else { ABBREVIATION });
        }
        for (end, _) in term.char_indices().skip(MIN_ABBREVIATION_BYTES) {
            words.postings(&term[..end], true)?.iter().for_each(|it| self.add(&words.contents, it, ABBREVIATION));
        }
        Ok(())
    }

    fn add(&mut self, contents: &Contents, Postings { field, pieces, .. }: &Postings, share: f32) {
        for &at in pieces {
            let (piece, file) = (&mut self.pieces[at as usize], &mut self.files[contents.pieces[at as usize].0]);
            file.has_term = true;
            match *field {
                Field::Text(count) => {
                    let added = share * f32::from(count);
                    self.having += (piece.text + added).min(1.0) - piece.text.min(1.0);
                    (piece.text, file.text) = (piece.text + added, file.text + added);
                }
                Field::Name => piece.name = piece.name.max(share),
                Field::Container => piece.container = piece.container.max(share),
                Field::FileName => file.name = file.name.max(share),
                Field::Folder => file.folder = file.folder.max(share),
            }
        }
    }
}

impl Weights {
    /// Of the distinct terms among these places.
    pub fn of(&self, places: &[Option<usize>]) -> f32 {
        self.0.iter().enumerate().filter(|(at, _)| places.contains(&Some(*at))).map(|(_, weight)| weight).sum()
    }

    pub fn total(&self) -> f32 {
        self.0.iter().sum()
    }
}
