//! Orders tests by how likely they are to run a change.
//!
//! Most tests enter a program by the same door, and the graph cannot tell which branches each will take. Their text
//! can: a test of prompting says "prompt".

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Candidate;
use crate::base::path::name_of;
use crate::base::{Symbol, SymbolId, hash, words};
use crate::query::impact::spread::Dependents;

/// How many tests, the nearest first, have their text read.
const MAX_READ: usize = 400;
/// How many steps from the change names still describe it, and what is left of their weight at each.
const DESCRIBING_STEPS: usize = 3;
const FADING: f32 = 0.5;
const MAX_DESCRIBING: usize = 40;
const STEM_BYTES: usize = 5;

/// Words by the hash of their stem.
type Stems = FxHashSet<u64>;

impl Dependents<'_> {
    /// Those that call the change come first. Each test is kept once.
    pub fn ranked(&self, candidates: Vec<Candidate>, changed: &[SymbolId]) -> Result<Vec<Candidate>> {
        let place = |candidate: Candidate| {
            Ok((self.snapshot.file_of(candidate.test)?, self.snapshot.symbol(candidate.test)?, candidate))
        };
        let mut tests = candidates.into_iter().map(place).collect::<Result<Vec<_>>>()?;
        tests.sort_by(|a, b| {
            b.2.score.total_cmp(&a.2.score).then_with(|| (&a.0, a.1.position).cmp(&(&b.0, b.1.position)))
        });
        let mut seen = FxHashSet::default();
        tests.retain(|(.., candidate)| seen.insert(candidate.test));

        let read = tests.iter().take(MAX_READ).map(|(file, test, _)| self.stems_of(&file.path, test));
        let texts = read.collect::<Result<Vec<_>>>()?;
        let mut subject = self.subject_of(changed)?;
        for (stem, weight) in &mut subject {
            let bearers = texts.iter().filter(|[_, body]| body.contains(stem)).count();
            *weight *= (1.0 + texts.len() as f32 / (1 + bearers) as f32).ln();
        }
        for ((.., candidate), text) in tests.iter_mut().zip(&texts) {
            let shared = text.iter().flat_map(|stems| subject.iter().filter(|(stem, _)| stems.contains(stem)));
            candidate.score *= 1.0 + shared.map(|(_, weight)| weight).sum::<f32>();
        }
        tests.sort_by(|(.., a), (.., b)| (a.distance > 1).cmp(&(b.distance > 1)).then(b.score.total_cmp(&a.score)));
        Ok(tests.into_iter().map(|(.., candidate)| candidate).collect())
    }

    /// Those of a test's title, and those of all its text.
    fn stems_of(&self, path: &str, test: &Symbol) -> Result<[Stems; 2]> {
        let title: Stems = stems(name_of(path)).chain(stems(&test.qualified)).collect();
        let lines = self.snapshot.source_of(test)?.0;
        let body = lines.iter().flat_map(|line| stems(&line.text)).chain(title.iter().copied()).collect();
        Ok([title, body])
    }

    /// The words of what changed and, more faintly, of what calls that.
    fn subject_of(&self, changed: &[SymbolId]) -> Result<Vec<(u64, f32)>> {
        let (mut weights, mut level, mut weight) = (FxHashMap::default(), changed.to_vec(), 1.0);
        for _ in 0..=DESCRIBING_STEPS {
            let mut next = Vec::new();
            for &id in level.iter().take(MAX_DESCRIBING) {
                if !self.snapshot.file_of(id)?.is_test {
                    let symbol = self.snapshot.symbol(id)?;
                    stems(&symbol.qualified).for_each(|stem| _ = weights.entry(stem).or_insert(weight));
                    next.extend(self.of(id)?.iter().filter(|step| step.runs()).map(|step| step.dependent));
                }
            }
            (level, weight) = (next, weight * FADING);
        }
        let mut weights: Vec<_> = weights.into_iter().collect();
        weights.sort_unstable_by_key(|&(stem, _)| stem);
        Ok(weights)
    }
}

fn stems(text: &str) -> impl Iterator<Item = u64> {
    words(text).map(|word| hash(word[..word.floor_char_boundary(STEM_BYTES)].to_lowercase()))
}
