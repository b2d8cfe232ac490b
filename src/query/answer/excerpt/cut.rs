//! Cuts a long definition to the parts that a question is about.

use crate::query::lookup::source::{Line, Lines};

/// How many lines from the name on are always kept, for the signature.
const HEAD_LINES: usize = 3;
/// A line that was pointed at outweighs any number of words.
const POINTED_WEIGHT: f64 = 100.0;
/// The head's weight, so that what room is left goes to the start.
const HEAD_WEIGHT: f64 = 0.15;
/// At this many lines from a match, a line is worth half as much as the match.
const HALF_DISTANCE: f64 = 4.0;
/// A shorter gap saves too little for the doubt that it leaves.
const MIN_GAP_BYTES: usize = 250;

/// What matters in a definition.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// In order.
    pub lines: Vec<u32>,
    /// Names and words, in lower case.
    pub terms: Vec<String>,
}

impl Focus {
    /// Whether it points at anything below the line `head`.
    pub fn has_match(&self, lines: &Lines, head: u32) -> bool {
        self.weights(&lines.0).iter().zip(&lines.0).any(|(&weight, line)| weight > 0.0 && line.number > head)
    }

    /// The lines that are kept, and the first and last line of each gap. `head` is the line of the name.
    pub fn cut(&self, Lines(all): Lines, head: u32, max_bytes: usize) -> (Lines, Vec<[u32; 2]>) {
        if all.iter().map(Line::bytes).sum::<usize>() <= max_bytes {
            return (Lines(all), Vec::new());
        }
        let head = all.partition_point(|line| line.number < head);
        let mut is_kept = bridged(&all, self.choose(&all, head, max_bytes));
        let bytes: usize =
            all.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept).map(|(line, _)| line.bytes()).sum();
        if bytes > max_bytes + MIN_GAP_BYTES {
            is_kept = bridged(&all, self.choose(&all, head, max_bytes * max_bytes / bytes));
        }
        let (mut omitted, mut start) = (Vec::new(), 0);
        for run in is_kept.chunk_by(|a, b| a == b) {
            omitted.extend((!run[0]).then(|| [all[start].number, all[start + run.len() - 1].number]));
            start += run.len();
        }
        (Lines(all.into_iter().zip(is_kept).filter_map(|(line, is_kept)| is_kept.then_some(line)).collect()), omitted)
    }

    fn choose(&self, all: &[Line], head: usize, max_bytes: usize) -> Vec<bool> {
        let mut weights = self.weights(all);
        weights.iter_mut().skip(head).take(1).for_each(|weight| *weight = HEAD_WEIGHT);
        let (worth, parents) = (spread(&weights), parents(all));
        let mut order: Vec<_> = (0..all.len()).collect();
        order.sort_by(|&a, &b| worth[b].total_cmp(&worth[a]));
        let (mut is_kept, mut spent) = (vec![false; all.len()], 0);
        for at in (head..all.len()).take(HEAD_LINES).chain(order) {
            if spent >= max_bytes {
                break;
            }
            // The lines that open the blocks around a line say when it runs.
            let mut next = Some(at);
            while let Some(at) = next.filter(|&at| !is_kept[at]) {
                (is_kept[at], spent, next) = (true, spent + all[at].bytes(), parents[at]);
            }
        }
        is_kept
    }

    /// A term that few lines have weighs more in each.
    fn weights(&self, all: &[Line]) -> Vec<f64> {
        let pointed = |line: &Line| if self.lines.binary_search(&line.number).is_ok() { POINTED_WEIGHT } else { 0.0 };
        let mut weights: Vec<_> = all.iter().map(pointed).collect();
        let texts: Vec<_> = all.iter().map(|line| line.text.to_lowercase()).collect();
        for term in &self.terms {
            let matching: Vec<_> = (0..all.len()).filter(|&at| texts[at].contains(term)).collect();
            matching.iter().for_each(|&at| weights[at] += 1.0 / (matching.len() as f64).sqrt());
        }
        weights
    }
}

/// Keeps the lines of short gaps too.
fn bridged(all: &[Line], mut is_kept: Vec<bool>) -> Vec<bool> {
    let mut start = 0;
    for run in is_kept.chunk_by_mut(|a, b| a == b) {
        if all[start..start + run.len()].iter().map(Line::bytes).sum::<usize>() < MIN_GAP_BYTES {
            run.fill(true);
        }
        start += run.len();
    }
    is_kept
}

/// Each line's worth: that of the best match near it, the less the farther away it is.
fn spread(weights: &[f64]) -> Vec<f64> {
    let mut worth = vec![0.0_f64; weights.len()];
    for order in [Vec::from_iter(0..weights.len()), (0..weights.len()).rev().collect()] {
        let (mut weight, mut distance) = (0.0, 0.0);
        for at in order {
            distance += 1.0;
            if weights[at] >= weight / (1.0 + distance / HALF_DISTANCE) {
                (weight, distance) = (weights[at], 0.0);
            }
            worth[at] = worth[at].max(weight / (1.0 + distance / HALF_DISTANCE));
        }
    }
    worth
}

/// For each line, the nearest one above it that is indented less and has a word.
fn parents(all: &[Line]) -> Vec<Option<usize>> {
    let mut open: Vec<(usize, usize)> = Vec::new();
    let parent_of = |(at, line): (usize, &Line)| {
        if !line.text.contains(char::is_alphanumeric) {
            return None;
        }
        let indent = line.text.len() - line.text.trim_start().len();
        while open.pop_if(|(outer, _)| *outer >= indent).is_some() {}
        let parent = open.last().map(|&(_, at)| at);
        open.push((indent, at));
        parent
    };
    all.iter().enumerate().map(parent_of).collect()
}
