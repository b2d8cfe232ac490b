//! Makes one symbol of a function that is written as several clauses.

use rustc_hash::FxHashMap;

use crate::extract::builder::Builder;
use crate::ir::facts::{DefId, Flags, NameId};

impl Builder<'_> {
    pub fn join_clauses(&mut self) {
        let is_named = |def: &DefId| self.facts[*def].kind.opens_a_scope() && self.facts[*def].name != NameId::NONE;
        let mut defs: Vec<_> = self.facts.def_ids().filter(is_named).collect();
        defs.sort_by_key(|&def| (self.facts[def].scope, self.facts[def].at));
        let identity = |def: DefId| {
            let def = &self.facts[def];
            (def.scope, def.name, def.kind as u8, self.spec.types.arity.then_some(def.parameters.len()))
        };
        let runs = defs.chunk_by(|&one, &next| identity(one) == identity(next));
        let runs: Vec<_> =
            runs.filter(|run| self.facts[run[0]].kind.is_callable()).map(|run| (identity(run[0]), run)).collect();

        let mut bodies = FxHashMap::default();
        let mut lone_signatures = Vec::new();
        for (identity, run) in runs {
            match run.iter().find(|&&def| !self.facts[def].is(Flags::SIGNATURE)) {
                Some(&body) => {
                    bodies.entry(identity).or_insert(body);
                    self.join(run, body);
                }
                None => lone_signatures.push((identity, run)),
            }
        }
        for (identity, run) in lone_signatures {
            let symbol = bodies.get(&identity).unwrap_or(&run[0]);
            run.iter().for_each(|&def| self.facts[def].symbol = Some(*symbol));
        }
    }

    fn join(&mut self, run: &[DefId], symbol: DefId) {
        run.iter().for_each(|&def| self.facts[def].symbol = Some(symbol));
        let [first, last] = [run[0], run[run.len() - 1]].map(|def| self.layouts[def.0 as usize].clone());
        let layout = &mut self.layouts[symbol.0 as usize];
        layout.span = first.span.start..last.span.end;
        layout.signature = (run[0] != symbol).then_some(first.node);
    }
}
