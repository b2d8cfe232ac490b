//! The pieces that are worth a closer look, and what their text adds to what the index knows.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::description::Description;
use super::lexical::{Lexical, PieceMatch};
use super::signals::Signals;
use crate::base::SourceText;
use crate::search::kinds::FileKind;
use crate::search::pieces::searched_line;
use crate::search::project::Project;
use crate::search::terms::terms;
use crate::search::words::Contents;
use crate::store::PieceRole;

/// With less nearness than this, in standard deviations, a piece that has none of the words is no match.
const MIN_MEANING: f32 = 2.0;
/// How many pieces get a score from all that the index knows.
const MAX_SCORED: usize = 8000;

pub struct Candidate {
    pub piece: usize,
    pub signals: Signals,
    /// The line that has the most of the description.
    pub line: u32,
}

/// All that is known of every piece before any text is read.
pub struct Evidence<'a> {
    pub project: &'a Project<'a>,
    pub contents: &'a Contents,
    pub description: &'a Description,
    pub lexical: Lexical,
    /// How each piece matches the words that go with the description's. Empty if there are none.
    pub related: Vec<PieceMatch>,
    /// Empty without a model.
    meaning: Vec<f32>,
    texts: FxHashMap<usize, Option<Arc<SourceText>>>,
}

impl<'a> Evidence<'a> {
    /// `nearness` has a cosine for each piece, or none.
    pub fn new(
        project: &'a Project<'a>,
        contents: &'a Contents,
        description: &'a Description,
        mut lexical: Lexical,
        nearness: Vec<f32>,
    ) -> Self {
        for ((signals, file), about) in lexical.files.iter_mut().zip(&contents.files).zip(&contents.about) {
            if file.pieces.is_empty() {
                continue;
            }
            if signals.file_name > 0.0 {
                signals.file_name = (signals.file_name / terms(file.path.file_stem()).len() as f32).min(1.0);
            }
            signals.file_length = about.length.ln_1p();
            *match about.kind {
                FileKind::Test => continue,
                FileKind::Generated => &mut signals.is_generated,
                FileKind::Doc => &mut signals.is_doc,
                FileKind::Catalogue => &mut signals.is_catalogue,
                FileKind::Other => &mut signals.is_other,
                _ if about.is_example => &mut signals.is_example,
                _ if about.is_migration => &mut signals.is_migration,
                FileKind::Source | FileKind::Template => continue,
            } = 1.0;
        }
        let (related, texts) = Default::default();
        Self { project, contents, description, lexical, related, meaning: standardised(nearness), texts }
    }

    /// Of the pieces that have some of the words and pass a test, the `count` that score best so far, in no order.
    pub fn best_by_words(&self, count: usize, passes: impl Fn(usize) -> bool) -> Vec<usize> {
        let matches = self.lexical.pieces.iter().map(|it| it.text).enumerate();
        // A common word is in most pieces, and a poor match of the text is not made up for by the other signals.
        let likely = best(matches.filter(|&(at, text)| text > 0.0 && passes(at)), MAX_SCORED);
        best(likely.into_iter().map(|at| (at, self.signals(at).score())), count)
    }

    /// The same, for the pieces that are near in meaning.
    pub fn best_by_meaning(&self, count: usize, passes: impl Fn(usize) -> bool) -> Vec<usize> {
        let near = (0..self.meaning.len()).filter(|&at| self.meaning[at] >= MIN_MEANING && passes(at));
        best(near.map(|at| (at, self.signals(at).score_by_meaning())), count)
    }

    fn signals(&self, at: usize) -> Signals {
        let ((file, piece), PieceMatch { text, container, name_terms }) =
            (self.contents.pieces[at], self.lexical.pieces[at]);
        let (shared, name) = (self.lexical.files[file], (name_terms / f32::from(piece.name_length.max(1))).min(1.0));
        Signals {
            text,
            definition: text,
            container,
            name,
            whole_name: (piece.name_length > 1 && name == 1.0).into(),
            length: (piece.length as f32).ln_1p(),
            is_imports: (piece.role == PieceRole::Imports).into(),
            is_test: self.contents.is_test(at).into(),
            related: self.related.get(at).map_or(0.0, |related| related.text),
            meaning: self.meaning.get(at).copied().unwrap_or(0.0),
            ..shared
        }
    }

    pub fn text_of(&mut self, file: usize) -> Option<Arc<SourceText>> {
        self.texts.entry(file).or_insert_with(|| self.project.text(&self.contents.files[file].path)).clone()
    }

    pub fn lines_of(&mut self, at: usize) -> String {
        let (file, piece) = self.contents.pieces[at];
        let Some(text) = self.text_of(file) else { return String::new() };
        (piece.first_line..=piece.last_line).flat_map(|line| [searched_line(&text, line), "\n"]).collect()
    }

    /// Reads the pieces, which must be in order. One whose file has just been deleted is left out.
    pub fn read(&mut self, pieces: &[usize]) -> Vec<Candidate> {
        let (contents, identifiers) = (self.contents, &self.description.identifiers);
        let (mut candidates, mut files) = (Vec::new(), Vec::new());
        for own in pieces.chunk_by(|&a, &b| contents.pieces[a].0 == contents.pieces[b].0) {
            let file = contents.pieces[own[0]].0;
            let Some(text) = self.text_of(file) else { continue };
            let has_identifier: Vec<_> = identifiers.iter().map(|name| text.as_str().contains(name)).collect();
            let start = candidates.len();
            candidates.extend(self.read_file(file, &text, own));
            files.push((start..candidates.len(), has_identifier));
        }
        for at in 0..identifiers.len() {
            let having: Vec<_> = files.iter().filter(|(_, has)| has[at]).map(|(range, _)| range).collect();
            for candidate in having.iter().flat_map(|&range| range.clone()) {
                candidates[candidate].signals.file_identifiers += (having.len() as f32).sqrt().recip();
            }
        }
        candidates
    }

    fn read_file(&self, file: usize, text: &SourceText, pieces: &[usize]) -> Vec<Candidate> {
        let (description, weights) = (self.description, &self.lexical.weights);
        let mut best_of_owner = FxHashMap::<u32, f32>::default();
        for at in self.contents.pieces_of(file).filter(|&at| self.contents.pieces[at].1.owner != 0) {
            let best = best_of_owner.entry(self.contents.pieces[at].1.owner).or_default();
            *best = best.max(self.lexical.pieces[at].text);
        }
        let weight_of = |&[first, second]: &[usize; 2]| weights.0[first].min(weights.0[second]);
        let (mut candidates, mut in_file) = (Vec::new(), Vec::<[usize; 2]>::new());
        for &at in pieces {
            let (piece, mut signals) = (self.contents.pieces[at].1, self.signals(at));
            let (mut line, mut most, mut places) = (piece.first_line, 0.0, Vec::new());
            for number in piece.first_line..=piece.last_line {
                let own = description.places_in(searched_line(text, number));
                let weight = weights.of(&own);
                if weight > most {
                    (line, most) = (number, weight);
                }
                places.extend(own);
            }
            signals.definition = best_of_owner.get(&piece.owner).copied().unwrap_or(signals.text);
            in_file.extend(places.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?])));
            candidates.push(Candidate { piece: at, signals, line });
        }
        let file_phrases = description.pairs.iter().filter(|pair| in_file.contains(pair)).map(weight_of).sum();
        candidates.iter_mut().for_each(|candidate| candidate.signals.file_phrases = file_phrases);
        candidates
    }
}

fn best(scored: impl Iterator<Item = (usize, f32)>, count: usize) -> Vec<usize> {
    let mut scored: Vec<_> = scored.collect();
    if scored.len() > count {
        scored.select_nth_unstable_by(count, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    }
    scored.into_iter().take(count).map(|(piece, _)| piece).collect()
}

/// Models differ in how high and how far apart their cosines are.
fn standardised(mut values: Vec<f32>) -> Vec<f32> {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt();
    values.iter_mut().for_each(|value| *value = (*value - mean) / deviation.max(f32::EPSILON));
    values
}
