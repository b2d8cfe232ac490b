//! Functions that a `glob` with the flag `receiver` attaches to values, which become their first argument.

use crate::ir::facts::{DefKind, Flags, Site};
use crate::resolve::calls::Call;
use crate::resolve::calls::overloads::Fit;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::value::{Candidate, Candidates, DefRef, Value};

impl<'p> Linker<'p> {
    /// The attached function that a site calls on `receiver`, which has no such member of its own.
    pub fn attached(&mut self, site: &Site, receiver: &Value<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
        let is_value = !matches!(receiver, Value::Type(_) | Value::Module(_) | Value::Super(_));
        let call = Call::at(query.from, site.call.filter(|_| is_value && self.rules.types.attached_functions)?)?;
        let (file, receiver, mut scored) = (query.from, receiver.clone().into(), Vec::new());
        for scope in file.facts.scopes_from(site.scope) {
            for glob in self.bound(file, scope, self.glob).filter(|glob| glob.is(Flags::RECEIVER)) {
                let attached_to = self.declared_values(glob);
                let outer_fit = self.fit(&receiver, &attached_to);
                for function in self.lent_by(glob, query) {
                    let Some((&first, rest)) = function.get().parameters.split_first() else { continue };
                    let accepted = self.declared_values(function.beside(first));
                    let fits = [self.fit(&receiver, &accepted), outer_fit];
                    if rest.len() == call.arguments.len() && !fits.contains(&Fit::Unlikely) {
                        scored.push((fits, function));
                    }
                }
            }
        }
        let best = scored.iter().map(|(fits, _)| *fits).min()?;
        scored.retain(|(fits, _)| *fits == best);
        scored.dedup();
        let found = scored.iter().map(|&(_, function)| Candidate::plain(function)).collect();
        Some(
            Candidates { found, is_tied: scored.len() > 1, ..Candidates::default() }
                .guessed_if(best[0] == Fit::Unknown),
        )
    }

    /// The functions of a name in the type that a glob names, or else the function that it names.
    fn lent_by(&mut self, glob: DefRef<'p>, query: NameQuery<'p>) -> Vec<DefRef<'p>> {
        let mut functions = Vec::new();
        for source in glob.value.map(|value| self.eval(glob.file, value)).unwrap_or_default().iter() {
            match source {
                Value::Type(holder) => functions.extend(self.own_members(holder.def, query.name)),
                Value::Function(function) if function.def.name() == query.name => functions.push(function.def),
                _ => {}
            }
        }
        functions.retain(|def| def.kind == DefKind::Function && !def.is(Flags::PRIVATE));
        functions
    }
}
