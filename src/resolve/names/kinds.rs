//! Names that the syntax says more about: which kinds of definition they mean, or how many arguments they take.

use crate::ir::facts::{DefKind, Expr, Flags, WantedKind};
use crate::resolve::calls::Call;
use crate::resolve::calls::overloads::keep_if_any;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Candidate, Candidates, DefRef};

impl<'p> Linker<'p> {
    /// Whether a definition suits a site that wants certain kinds, or a certain arity.
    pub fn is_of_sort(&self, def: DefRef, want: WantedKind) -> bool {
        match (def.kind, want) {
            (DefKind::Alias, _) => match def.value {
                Some(Expr::Site(site)) => def.file.facts[site].want.overlaps(want),
                _ => true,
            },
            (kind, WantedKind::Arity(arity)) if kind.is_callable() => {
                !def.is(Flags::MACRO) && has_arity(def, arity.into())
            }
            (kind, WantedKind::Arity(_)) if kind.holds_a_value() => !self.rules.scopes.separate_functions,
            (_, WantedKind::Arity(_)) => !self.rules.scopes.separate_types,
            (kind, _) => want.overlaps(WantedKind::only(kind)),
        }
    }

    /// Keeps one clause of each function. Where several functions remain, each is only possible.
    pub fn choose_among_clauses(&self, mut candidates: Candidates<'p>, call: Option<Call<'p>>) -> Candidates<'p> {
        let mut functions: Vec<Candidate> = Vec::new();
        for found in candidates.found.drain(..) {
            if functions.iter().all(|known| known.def.canonical() != found.def.canonical()) {
                functions.push(found);
            }
        }
        // Nothing has looked at the arity of these yet.
        let is_unchecked = |found: &Candidate| found.def.is(Flags::MACRO) || found.def.kind == DefKind::Constructor;
        if let Some(call) = call.filter(|_| self.rules.types.arity && functions.iter().all(is_unchecked)) {
            keep_if_any(&mut functions, |found| has_arity(found.def, call.arguments.len()));
        }
        let is_guess = functions.len() > 1;
        candidates.found.extend(functions);
        candidates.guessed_if(is_guess)
    }
}

fn has_arity(function: DefRef, arity: usize) -> bool {
    let parameters = || function.parameters.iter().map(|&id| function.beside(id));
    parameters().filter(|parameter| !parameter.is(Flags::OPTIONAL | Flags::VARIADIC)).count() <= arity
        && (arity <= function.parameters.len() || parameters().any(|parameter| parameter.is(Flags::VARIADIC)))
}

/// Whether a wildcard import names an exception that fits.
pub fn is_excepted(glob: DefRef, name: u64, want: WantedKind) -> bool {
    let facts = &glob.file.facts;
    let mut exceptions = glob.supertypes.iter().filter_map(|&exception| facts.head_of(exception));
    exceptions.any(|site| facts.name(facts[site].name).hash == name && facts[site].want.overlaps(want))
}
