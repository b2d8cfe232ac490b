//! Orders tests by how likely they are to run a change.
//!
//! Most tests enter a program at the same function, and the graph cannot tell which branches each will take. So a test
//! ranks higher the more words it shares with the changed code: a test of prompting says "prompt".

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::TestCandidate;
use crate::base::{RelPath, Symbol, SymbolId, hash, words};
use crate::query::features::impact::dependents::Dependents;
use crate::query::lookup::source;

/// How many tests, the nearest first, have their text read. Each may cost a read of its file.
const MAX_TESTS_READ: usize = 400;
/// Up to this many calls away, a caller's name still describes the change.
const MAX_VOCABULARY_DEPTH: usize = 3;
/// What is left of a word's weight at each of those calls, since a farther caller says less of the change.
const DEPTH_WEIGHT: f32 = 0.5;
/// A hub has so many callers that their names would say nothing.
const MAX_NAMES_PER_DEPTH: usize = 40;
/// Words are compared by this much of their start, so that their other forms match too.
const STEM_BYTES: usize = 5;

/// Words by the hash of their stem.
type Stems = FxHashSet<u64>;

/// Sorts the tests, with those that call the change directly first. Each test is kept once.
pub fn rank_tests(
    dependents: &Dependents,
    candidates: Vec<TestCandidate>,
    changed: &[SymbolId],
) -> Result<Vec<TestCandidate>> {
    let place = |candidate: TestCandidate| {
        Ok((dependents.snapshot.file_of(candidate.test)?, dependents.snapshot.symbol(candidate.test)?, candidate))
    };
    let mut tests = candidates.into_iter().map(place).collect::<Result<Vec<_>>>()?;
    tests.sort_by(|a, b| b.2.score.total_cmp(&a.2.score).then_with(|| (&a.0, a.1.position).cmp(&(&b.0, b.1.position))));
    let mut seen = FxHashSet::default();
    tests.retain(|(.., candidate)| seen.insert(candidate.test));

    let read = tests.iter().take(MAX_TESTS_READ).map(|(file, test, _)| stems_of(dependents, &file.path, test));
    let texts = read.collect::<Result<Vec<_>>>()?;
    let mut vocabulary = change_vocabulary(dependents, changed)?;
    for (stem, weight) in &mut vocabulary {
        let frequency = texts.iter().filter(|[_, body]| body.contains(stem)).count();
        *weight *= (1.0 + texts.len() as f32 / (1 + frequency) as f32).ln();
    }
    for ((.., candidate), text) in tests.iter_mut().zip(&texts) {
        let shared = text.iter().flat_map(|stems| vocabulary.iter().filter(|(stem, _)| stems.contains(stem)));
        candidate.score *= 1.0 + shared.map(|(_, weight)| weight).sum::<f32>();
    }
    tests.sort_by(|(.., a), (.., b)| (a.distance > 1).cmp(&(b.distance > 1)).then(b.score.total_cmp(&a.score)));
    Ok(tests.into_iter().map(|(.., candidate)| candidate).collect())
}

/// The stems of a test's file name and own name, and those together with the stems of its body.
fn stems_of(dependents: &Dependents, path: &RelPath, test: &Symbol) -> Result<[Stems; 2]> {
    let title: Stems = stems(path.file_name()).chain(stems(&test.qualified)).collect();
    let lines = source::text_of(dependents.snapshot, test)?.0;
    let body = lines.iter().flat_map(|line| stems(&line.text)).chain(title.iter().copied()).collect();
    Ok([title, body])
}

/// The stems in the names of what changed and, with less weight, of what calls that.
fn change_vocabulary(dependents: &Dependents, changed: &[SymbolId]) -> Result<Vec<(u64, f32)>> {
    let (mut weights, mut level, mut weight) = (FxHashMap::default(), changed.to_vec(), 1.0);
    for _ in 0..=MAX_VOCABULARY_DEPTH {
        let mut next = Vec::new();
        for &id in level.iter().take(MAX_NAMES_PER_DEPTH) {
            if !dependents.snapshot.file_of(id)?.is_test {
                let symbol = dependents.snapshot.symbol(id)?;
                stems(&symbol.qualified).for_each(|stem| _ = weights.entry(stem).or_insert(weight));
                next.extend(dependents.of(id)?.iter().filter(|step| step.runs()).map(|step| step.dependent));
            }
        }
        (level, weight) = (next, weight * DEPTH_WEIGHT);
    }
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_unstable_by_key(|&(stem, _)| stem);
    Ok(weights)
}

fn stems(text: &str) -> impl Iterator<Item = u64> {
    words(text).map(|word| hash(word[..word.floor_char_boundary(STEM_BYTES)].to_lowercase()))
}
