//! Finds the overloads that may have a function's parameters, without comparing it to each.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::written_parameters;
use crate::base::combine;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::Defs;
use crate::resolve::value::{Candidate, DefRef, Value};

/// Fewer functions than this are quicker to compare than to sort.
const FEW: usize = 8;

/// Functions of one name.
#[derive(Default)]
pub struct Signatures<'p> {
    all: Defs<'p>,
    /// Positions in `all`, by the digest of the parameters' types.
    by_types: FxHashMap<u64, Vec<usize>>,
    /// The positions of those that have no digest, or came first.
    others: Vec<usize>,
}

impl<'p> Signatures<'p> {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn add(&mut self, linker: &mut Linker<'p>, function: DefRef<'p>) {
        if self.all.len() == FEW {
            self.others.extend(0..FEW);
        }
        if self.all.len() >= FEW {
            let positions = match digest(linker, function) {
                Some(digest) => self.by_types.entry(digest).or_default(),
                None => &mut self.others,
            };
            positions.push(self.all.len());
        }
        self.all.push(function);
    }

    /// All that are not known to take other types than `function`, in the order in which they were added.
    pub fn like(&self, linker: &mut Linker<'p>, function: DefRef<'p>) -> Defs<'p> {
        let digest = (self.all.len() > FEW).then(|| digest(linker, function)).flatten();
        let Some(digest) = digest else { return self.all.clone() };
        let mut positions: Vec<_> = self.by_types.get(&digest).into_iter().flatten().chain(&self.others).collect();
        positions.sort_unstable();
        positions.into_iter().map(|&position| self.all[position]).collect()
    }
}

/// `None` unless the language has overloads and each parameter has one known type.
fn digest<'p>(linker: &mut Linker<'p>, function: DefRef<'p>) -> Option<u64> {
    let parameters = linker.rules.types.overloading.then(|| written_parameters(&Candidate::plain(function)))?;
    parameters.into_iter().try_fold(0, |digest, parameter| match &linker.declared_values(parameter)[..] {
        [Value::Instance(of)] if !of.is_parameter() => Some(combine(digest, FxBuildHasher.hash_one(of.def))),
        [Value::Library(library)] => Some(combine(digest, library.name.hash)),
        _ => None,
    })
}
