//! Functions that run where they are named, with no call written.

use crate::ir::facts::Site;
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::FileRef;
use crate::resolve::strategies::{kotlin, scala};
use crate::resolve::types;
use crate::resolve::value::{Candidates, Value, Values};

/// The `values` of a site, with each function that runs there replaced by its result.
pub fn run_by_name<'p>(
    cx: &Context<'p>,
    file: FileRef<'p>,
    site: &Site,
    named: &Candidates<'p>,
    values: Values<'p>,
) -> Values<'p> {
    if !cx.uses(Strategy::ScalaOptionalParentheses) && !cx.uses(Strategy::KotlinJavaAccessors) {
        return values;
    }
    let runs = |it| scala::runs_by_name(cx, it, file, site) || kotlin::runs_as_property(cx, it, file, site);
    values.flat_map(|value| match value {
        // A variable that holds a function does not run it.
        Value::Function(it) if named.found.iter().any(|found| found.def == it.def && runs(found)) => {
            types::specialise(&types::returned(cx, it.def), it)
        }
        other => other.clone().into(),
    })
}
