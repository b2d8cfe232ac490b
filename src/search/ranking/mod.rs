//! From a description to the pieces that it most likely means.
//!
//! The index gives a first score to every piece. The best are then read, for phrases and exact names, and weighed with
//! what the graph and the translations say. `signals` lists all the evidence, with its weights.

mod candidates;
mod description;
mod feedback;
mod history;
mod leads;
mod lexical;
mod signals;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::kinds::FileKind;
use super::meaning::{Meaning, Nearness};
use super::project::Project;
use super::words::WordIndex;
use crate::base::{RelPath, RelPathBuf};
use crate::store::{Piece, Store};
use candidates::{Candidate, Evidence};
pub use description::Description;
use lexical::Lexical;
use signals::Signals;

/// How many pieces are read. One that ranks lower by the index alone hardly ever rises to the top.
const MAX_CANDIDATES: usize = 300;
/// How many of the pieces that are nearest in meaning are read besides.
const MAX_NEAREST: usize = 30;
/// The chance that a description has none of the words of the code that it means.
const OTHER_WORDS: f64 = 0.08;
/// What a filter hides is counted among this many of the best pieces.
const MAX_HIDDEN_RANK: usize = 20;
/// At 1 a file would be as likely as all its pieces together, and at infinity as its best.
const FILE_SHARPNESS: f64 = 1.5;

/// Searches by description. One that stays keeps the list of pieces, the model and the vectors in memory.
#[derive(Default)]
pub struct Searcher {
    words: WordIndex,
    meaning: Meaning,
}

/// A filter. It is given a piece's path, and whether the piece belongs to the tests.
pub type Admits<'a> = dyn Fn(&RelPath, bool) -> bool + 'a;

#[derive(Default)]
pub struct Ranking {
    /// The best first.
    pub pieces: Vec<Ranked>,
    /// Those that would have been among the best, and are not admitted.
    pub hidden: Vec<Ranked>,
    /// Why the installed model was not used.
    pub note: Option<String>,
}

pub struct Ranked {
    pub path: RelPathBuf,
    pub kind: FileKind,
    pub is_test: bool,
    pub piece: Piece,
    /// The line that has the most of the description.
    pub line: u32,
    /// Otherwise it was found by its meaning alone.
    pub has_words: bool,
    /// The chance that it is the piece sought, if one of them is.
    pub likelihood: f64,
}

impl Searcher {
    /// Brings the words and the vectors up to date, so that the next search need not.
    pub fn prepare(&self, project: &Project) -> Result<()> {
        if let Nearness::Failed(cause) = self.meaning.nearness(project, &self.words.current(project)?.contents, None)? {
            project.progress.note(&cause);
        }
        Ok(())
    }

    /// Unless it `waits`, it answers from the words as they were last indexed, and not by meaning.
    pub fn rank(
        &self,
        project: &Project,
        graph: &Store,
        description: &Description,
        admits: Option<&Admits>,
        waits: bool,
    ) -> Result<Ranking> {
        if description.is_empty() || !waits && !project.paths.words().is_file() {
            return Ok(Ranking::default());
        }
        let words = if waits { self.words.current(project) } else { self.words.stored(project) }?;
        let contents = &*words.contents;
        let nearness = waits.then(|| self.meaning.nearness(project, contents, Some(&description.text)));
        let (nearness, note) = match nearness.transpose()?.unwrap_or(Nearness::NoModel) {
            Nearness::Known(nearness) => (nearness, None),
            Nearness::NoModel => (Vec::new(), None),
            Nearness::Failed(cause) => (Vec::new(), Some(format!("{cause}."))),
        };
        let _stage = tracing::debug_span!("rank").entered();
        graph.cancellation().check()?;
        let mut evidence = Evidence::new(project, contents, description, Lexical::of(&words, description)?, nearness);
        let translations = leads::from_translations(&mut evidence, &words)?;

        if description.terms.len() <= feedback::MAX_OWN_TERMS {
            let related = feedback::related_words(&mut evidence, &words)?;
            evidence.related = Lexical::of(&words, &related)?.pieces;
        }

        let is_admitted = |piece| admits.is_none_or(|admits| admits(contents.path_of(piece), contents.is_test(piece)));
        let overall = admits.map(|_| evidence.best_by_words(MAX_HIDDEN_RANK, |_| true)).unwrap_or_default();
        let hidden = overall.into_iter().filter(|&piece| !is_admitted(piece));
        let hidden = hidden.map(|piece| ranked(&evidence, piece, contents.pieces[piece].1.first_line, 0.0)).collect();
        let mut pieces = BTreeSet::from_iter(evidence.best_by_meaning(MAX_NEAREST, is_admitted));
        let other_words = if pieces.is_empty() { 0.0 } else { OTHER_WORDS };
        pieces.extend(evidence.best_by_words(MAX_CANDIDATES, is_admitted));
        pieces.extend(translations.keys().copied().filter(|&piece| is_admitted(piece)));

        let mut candidates = evidence.read(&Vec::from_iter(pieces));
        for Candidate { piece, signals, .. } in &mut candidates {
            signals.translation = translations.get(piece).copied().unwrap_or(0.0);
        }
        candidates.sort_by(|a, b| b.signals.score().total_cmp(&a.signals.score()));
        leads::add_callers(&mut candidates, &evidence, graph)?;
        let chances = chances(&candidates, Signals::score).zip(chances(&candidates, Signals::score_by_meaning));
        let likelihoods = chances.map(|(overall, by_meaning)| overall + other_words * (by_meaning - overall));
        let pieces = candidates.iter().zip(likelihoods);
        let mut pieces: Vec<_> =
            pieces.map(|(it, likelihood)| ranked(&evidence, it.piece, it.line, likelihood)).collect();
        pieces.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        Ok(Ranking { pieces, hidden, note })
    }
}

/// Turns scores into chances that sum to 1.
fn chances(candidates: &[Candidate], score: fn(&Signals) -> f32) -> impl Iterator<Item = f64> {
    let top = candidates.iter().map(|it| score(&it.signals)).fold(f32::MIN, f32::max);
    let odds = candidates.iter().map(move |it| f64::from(score(&it.signals) - top).exp());
    let total: f64 = odds.clone().sum();
    odds.map(move |odds| odds / total)
}

/// The files of some pieces, the likeliest first. Several good pieces make a file likelier, but many weak ones do not
/// outweigh a strong one.
pub fn likeliest_files(pieces: &[Ranked]) -> Vec<&RelPathBuf> {
    let mut sums = BTreeMap::<_, f64>::new();
    pieces.iter().for_each(|it| *sums.entry(&it.path).or_default() += it.likelihood.powf(FILE_SHARPNESS));
    let mut files = Vec::from_iter(sums);
    files.sort_by(|a, b| b.1.total_cmp(&a.1));
    files.into_iter().map(|(file, _)| file).collect()
}

fn ranked(Evidence { contents, lexical, .. }: &Evidence, at: usize, line: u32, likelihood: f64) -> Ranked {
    let (file, piece) = contents.pieces[at];
    let (path, kind) = (contents.files[file].path.clone(), contents.about[file].kind);
    Ranked {
        path,
        kind,
        is_test: contents.is_test(at),
        piece,
        line,
        has_words: lexical.pieces[at].text > 0.0,
        likelihood,
    }
}
