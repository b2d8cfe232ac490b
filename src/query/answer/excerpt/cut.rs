//! Cuts a long definition to the parts that a question is about.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use crate::query::lookup::source::{Line, Lines};

/// How many lines from the name on are always kept, for the signature.
const HEAD_LINES: usize = 3;
/// A line that was pointed at outweighs any number of words.
const POINTED_WEIGHT: f64 = 100.0;
/// The head's weight, so that what room is left goes to the start.
const HEAD_WEIGHT: f64 = 0.15;
/// At this many lines from a match, a line is worth half as much as the match.
const HALF_DISTANCE: f64 = 4.0;
/// What is farther from every line that was pointed at says nothing about them, and is left out even if there is room.
const MAX_DISTANCE: f64 = 30.0;
/// The distance that halves the worth of a line within a block that a line opens.
const BLOCK_HALF_DISTANCE: f64 = 40.0;
/// A shorter gap saves too little for the doubt that it leaves.
const MIN_GAP_BYTES: usize = 250;
/// Between stretches a gap may be a definition that is shown by itself, so only a line or two are filled in.
const MIN_GAP_BETWEEN_STRETCHES_BYTES: usize = 90;

/// What matters in a definition.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// In order.
    pub lines: Vec<u32>,
    /// Names and words, in lower case.
    pub terms: Vec<String>,
    /// If there are any, these lines are shown and hardly any others.
    pub stretches: Vec<RangeInclusive<u32>>,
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
        let is_kept = match self.stretches[..] {
            [] => self.fitted(&all, head, max_bytes),
            _ => bridged(&all, self.stretched(&all, head), MIN_GAP_BETWEEN_STRETCHES_BYTES),
        };
        let (mut omitted, mut start) = (Vec::new(), 0);
        for run in is_kept.chunk_by(|a, b| a == b) {
            omitted.extend((!run[0]).then(|| [all[start].number, all[start + run.len() - 1].number]));
            start += run.len();
        }
        (Lines(all.into_iter().zip(is_kept).filter_map(|(line, is_kept)| is_kept.then_some(line)).collect()), omitted)
    }

    fn fitted(&self, all: &[Line], head: usize, max_bytes: usize) -> Vec<bool> {
        let is_kept = bridged(all, self.choose(all, head, max_bytes), MIN_GAP_BYTES);
        let bytes: usize =
            all.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept).map(|(line, _)| line.bytes()).sum();
        if bytes <= max_bytes + MIN_GAP_BYTES {
            return is_kept;
        }
        bridged(all, self.choose(all, head, max_bytes * max_bytes / bytes), MIN_GAP_BYTES)
    }

    /// The stretches, with the line of the name and those that open the blocks around them.
    fn stretched(&self, all: &[Line], head: usize) -> Vec<bool> {
        let (mut is_kept, parents) = (vec![false; all.len()], parents(all));
        let inside = (0..all.len()).filter(|&at| self.stretches.iter().any(|it| it.contains(&all[at].number)));
        for at in inside.chain((head < all.len()).then_some(head)) {
            let mut next = Some(at);
            while let Some(at) = next.filter(|&at| !is_kept[at]) {
                (is_kept[at], next) = (true, parents[at]);
            }
        }
        is_kept
    }

    fn choose(&self, all: &[Line], head: usize, max_bytes: usize) -> Vec<bool> {
        let mut weights = self.weights(all);
        weights.iter_mut().skip(head).take(1).for_each(|weight| *weight = HEAD_WEIGHT);
        let (mut worth, parents) = (spread(&weights), parents(all));
        for block in self.blocks(all, head) {
            for (distance, at) in block.enumerate() {
                worth[at] = worth[at].max(POINTED_WEIGHT / (1.0 + distance as f64 / BLOCK_HALF_DISTANCE));
            }
        }
        let mut order: Vec<_> = (0..all.len()).collect();
        if self.lines.iter().any(|&line| all.get(head).is_some_and(|head| line > head.number)) {
            order.retain(|&at| worth[at] >= POINTED_WEIGHT / (1.0 + MAX_DISTANCE / HALF_DISTANCE));
        }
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

    /// What the blocks take that the lines open. A reader who looks for the head of an arm or a branch wants its body.
    pub fn block_bytes(&self, Lines(all): &Lines, head: u32) -> usize {
        let blocks = self.blocks(all, all.partition_point(|line| line.number < head));
        blocks.into_iter().flat_map(|block| &all[block]).map(Line::bytes).sum()
    }

    /// For each of the lines below `head`, those that follow it and are indented more. A block in another is left out.
    fn blocks(&self, all: &[Line], head: usize) -> Vec<Range<usize>> {
        let mut blocks: Vec<Range<usize>> = Vec::new();
        for at in self.lines.iter().filter_map(|&line| all.binary_search_by_key(&line, |it| it.number).ok()) {
            if at > head && blocks.last().is_none_or(|outer| outer.end <= at) {
                // A head may go on for several lines, and close its brackets at its own depth.
                let is_inside = |line: &&Line| match indent(line).cmp(&indent(&all[at])) {
                    Ordering::Equal => {
                        line.text.trim_start().starts_with([')', '}']) && line.text.ends_with('{')
                            || line.text.trim() == "{"
                    }
                    other => other.is_gt() || line.text.trim().is_empty(),
                };
                blocks.push(at + 1..at + 1 + all[at + 1..].iter().take_while(is_inside).count());
            }
        }
        blocks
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
fn bridged(all: &[Line], mut is_kept: Vec<bool>, min_gap_bytes: usize) -> Vec<bool> {
    let mut start = 0;
    for run in is_kept.chunk_by_mut(|a, b| a == b) {
        if all[start..start + run.len()].iter().map(Line::bytes).sum::<usize>() < min_gap_bytes {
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
        let indent = indent(line);
        while open.pop_if(|(outer, _)| *outer >= indent).is_some() {}
        let parent = open.last().map(|&(_, at)| at);
        open.push((indent, at));
        parent
    };
    all.iter().enumerate().map(parent_of).collect()
}

fn indent(line: &Line) -> usize {
    line.text.len() - line.text.trim_start().len()
}
