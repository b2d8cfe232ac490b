//! Solidity's `using L for T`, which makes the functions of `L` methods of `T`. The value becomes their first argument.

use crate::ir::facts::{DefKind, Flags, Name, Site};
use crate::language::spec::Strategy;
use crate::resolve::calls::{self, Call, Fit};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::types;
use crate::resolve::value::{Candidate, Candidates, NameQuery, Value};

/// The attached function that a site calls on `receiver`, which has no such member of its own.
pub fn attached<'p>(
    cx: &Context<'p>,
    site: &Site,
    receiver: &Value<'p>,
    query: NameQuery<'p>,
) -> Option<Candidates<'p>> {
    let is_value = !matches!(receiver, Value::Type(_) | Value::Module(_) | Value::Super(_));
    let call = Call::of(query.from, site).filter(|_| is_value && cx.uses(Strategy::SolidityUsingFor))?;
    let fit_to = |def| calls::fit(cx, &receiver.clone().into(), &types::declared_values(cx, def));
    let globs = query.from.scopes_from(site.scope).flat_map(|scope| query.from.bound(scope, cx.glob));
    let mut scored = Vec::new();
    for directive in globs.filter(|glob| glob.is(Flags::ATTACHES_METHODS)) {
        let directive_fit = fit_to(directive);
        for function in functions_of(cx, directive, query.name) {
            let Some(first) = function.parameters().next() else { continue };
            let fits = [fit_to(first), directive_fit];
            if function.parameters().len() == call.arguments.len() + 1 && !fits.contains(&Fit::Unlikely) {
                scored.push((fits, function));
            }
        }
    }
    let best = scored.iter().map(|(fits, _)| *fits).min()?;
    scored.retain(|(fits, _)| *fits == best);
    scored.dedup();
    let found = scored.iter().map(|&(_, function)| Candidate::plain(function)).collect();
    Some(Candidates { is_tied: scored.len() > 1, ..found }.guessed_if(best[0] == Fit::Unknown))
}

/// The functions of a name in the library that a directive names, or else the function that it names.
fn functions_of<'p>(cx: &Context<'p>, directive: DefRef<'p>, name: Name) -> Vec<DefRef<'p>> {
    let mut functions = Vec::new();
    for source in directive.source().map(|it| types::eval(cx, directive.file(), it)).unwrap_or_default().iter() {
        match source {
            Value::Type(library) => functions.extend(types::own_members(cx, library.def, name)),
            Value::Function(function) if function.def.name() == name => functions.push(function.def),
            _ => {}
        }
    }
    functions.retain(|def| def.kind() == DefKind::Function && !def.is(Flags::PRIVATE));
    functions
}
