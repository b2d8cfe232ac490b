//! Scores how well a stretch of a message fills in a template. A word that both have is worth about one.
//!
//! The costs tell a message from a question that merely shares words with a literal: a message starts and ends where
//! a clause does, and its holes hold values and not prose.

use std::ops::Range;

use super::template::Part;
use super::wording::{Gap, Word, Wording};

/// Two telling words that are a whole literal and a whole clause are just enough.
const MIN_SCORE: f32 = 1.85;
/// One word is enough for a literal with a hole, if it wraps an error that has been recognised.
const MIN_WRAPPER_SCORE: f32 = 0.85;

const COMMON_WORD: f32 = 0.5;
const IDEOGRAPH: f32 = 0.75;
/// A word that is joined to the one before is part of the same name or path.
const JOINED_WORD: f32 = 0.25;
/// It decides between literals that have the same words.
const SAME_PUNCTUATION: f32 = 0.01;
const OTHER_CASE: f32 = -0.2;
const OTHER_GAP: f32 = -0.4;
/// The message has only a part of the literal. It counts for each end.
const CUT: f32 = -0.3;
/// The literal ends in the middle of one of the message's clauses. It counts for each end.
const OFF_EDGE: f32 = -1.5;
const COMMON_WORD_IN_HOLE: f32 = -0.8;
/// A plain word in a hole, other than the first.
const PROSE_IN_HOLE: f32 = -0.35;
/// It makes the shorter of two stretches win.
const VALUE_IN_HOLE: f32 = -0.002;
const EMPTY_HOLE: f32 = -0.05;

#[derive(Clone, Debug)]
pub struct Alignment {
    pub score: f32,
    /// From the first to the last of the message's words that the template has too.
    pub words: Range<usize>,
}

impl Alignment {
    const NONE: Self = Self { score: f32::NEG_INFINITY, words: 0..0 };

    /// `None` if the template cannot have made any part of the message.
    pub fn best(message: &Wording, template: &[Part]) -> Option<Self> {
        let count = message.words.len();
        let mut best = Self::NONE;
        // For each number of the message's words, the best way to have used them up with the parts so far.
        let mut row = vec![Self::NONE; count + 1];
        for done in 0..=template.len() {
            let is_whole = done == 0 || done == template.len();
            let is_line = matches!(template.get(done), Some(Part::Word(word)) if word.before == Gap::Line);
            for (cell, &is_edge) in row.iter_mut().zip(&message.is_edge) {
                let cost = match (is_whole, is_edge) {
                    (true, true) => 0.0,
                    (false, true) => CUT,
                    (true, false) => OFF_EDGE,
                    (false, false) if is_line => OFF_EDGE + CUT,
                    (false, false) => continue,
                };
                best.raise(cell.plus(cost));
                cell.raise(Self { score: cost, words: 0..0 });
            }
            row = match template.get(done) {
                Some(Part::Word(word)) => {
                    let follows_word = done > 0 && matches!(template[done - 1], Part::Word(_));
                    after_word(&row, message, word, follows_word)
                }
                Some(Part::Hole) => after_hole(&row, message),
                None => break,
            };
        }
        let is_wrapper = matches!(template, [Part::Word(_), Part::Hole]);
        (best.score >= if is_wrapper { MIN_WRAPPER_SCORE } else { MIN_SCORE }).then_some(best)
    }

    /// Whether it shows by itself that the text is a message.
    pub fn is_telling(&self) -> bool {
        self.score >= MIN_SCORE
    }

    fn plus(&self, gain: f32) -> Self {
        Self { score: self.score + gain, words: self.words.clone() }
    }

    fn raise(&mut self, other: Self) {
        if other.score > self.score {
            *self = other;
        }
    }
}

fn after_word(row: &[Alignment], message: &Wording, wanted: &Word, follows_word: bool) -> Vec<Alignment> {
    let mut next = vec![Alignment::NONE; row.len()];
    for (at, word) in message.words.iter().enumerate().filter(|(_, word)| word.lower == wanted.lower) {
        let is_first = row[at].words.is_empty();
        let mut gain = match word.before {
            _ if word.is_ideograph() => IDEOGRAPH,
            Gap::Tight if !is_first && follows_word => JOINED_WORD,
            _ if word.is_common || word.is_number() || word.written.len() == 1 => COMMON_WORD,
            _ => 1.0,
        };
        // A line may be broken anywhere.
        let is_other_gap = word.before != wanted.before && ![word.before, wanted.before].contains(&Gap::Line);
        gain += if is_other_gap && follows_word && !is_first { OTHER_GAP } else { 0.0 };
        gain += if word.written == wanted.written { 0.0 } else { OTHER_CASE };
        gain += if word.next == wanted.next { SAME_PUNCTUATION } else { 0.0 };
        let first = if is_first { at } else { row[at].words.start };
        next[at + 1] = Alignment { score: row[at].score + gain, words: first..at + 1 };
    }
    next
}

fn after_hole(row: &[Alignment], message: &Wording) -> Vec<Alignment> {
    let mut next: Vec<_> = row.iter().map(|cell| cell.plus(EMPTY_HOLE)).collect();
    let mut inside = Alignment::NONE;
    for (at, word) in message.words.iter().enumerate() {
        let is_joined =
            word.before == Gap::Tight || message.words.get(at + 1).is_some_and(|it| it.before == Gap::Tight);
        let (first, later) = match word {
            _ if word.is_ideograph() => (VALUE_IN_HOLE, PROSE_IN_HOLE / 2.0),
            _ if is_joined || word.is_number() => (VALUE_IN_HOLE, VALUE_IN_HOLE),
            _ if word.is_common => (COMMON_WORD_IN_HOLE, COMMON_WORD_IN_HOLE),
            _ => (VALUE_IN_HOLE, PROSE_IN_HOLE),
        };
        inside = inside.plus(later);
        inside.raise(row[at].plus(first));
        next[at + 1].raise(inside.clone());
    }
    next
}
