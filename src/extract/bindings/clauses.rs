//! Makes one symbol of a function that is written as several clauses, as in Erlang and Haskell.

use rustc_hash::FxHashMap;

use crate::extract::writer::Layouts;
use crate::ir::facts::{DefId, Facts, Flags, NameId};

/// With `by_arity`, clauses that differ in their number of parameters are different functions.
pub fn join(facts: &mut Facts, layouts: &mut Layouts, by_arity: bool) {
    let is_named = |def: &DefId| facts[*def].kind.opens_a_scope() && facts[*def].name != NameId::NONE;
    let mut defs: Vec<_> = facts.def_ids().filter(is_named).collect();
    defs.sort_by_key(|&def| (facts[def].scope, facts[def].at));
    let identity = |def: DefId| {
        let def = &facts[def];
        (def.scope, def.name, def.kind as u8, by_arity.then_some(def.parameters.len()))
    };
    let runs = defs.chunk_by(|&one, &next| identity(one) == identity(next));
    let runs: Vec<_> = runs.filter(|run| facts[run[0]].kind.is_callable()).map(|run| (identity(run[0]), run)).collect();

    let mut bodies = FxHashMap::default();
    let mut lone_signatures = Vec::new();
    for (identity, run) in runs {
        match run.iter().find(|&&def| !facts[def].is(Flags::SIGNATURE)) {
            Some(&body) => {
                bodies.entry(identity).or_insert(body);
                run.iter().for_each(|&def| facts[def].symbol = Some(body));
                cover(layouts, run, body);
            }
            None => lone_signatures.push((identity, run)),
        }
    }
    for (identity, run) in lone_signatures {
        let symbol = *bodies.get(&identity).unwrap_or(&run[0]);
        run.iter().for_each(|&def| facts[def].symbol = Some(symbol));
    }
}

/// Stretches a symbol over all its clauses, and over the signature above them.
fn cover(layouts: &mut Layouts, run: &[DefId], symbol: DefId) {
    let (first, last) = (run[0], run[run.len() - 1]);
    layouts[symbol].span = layouts[first].span.start..layouts[last].span.end;
    layouts[symbol].signature = (first != symbol).then(|| layouts[first].node.clone());
}
