//! The choice among the bindings of one name in one scope, and what an import or export among them stands for.

use super::candidates;
use crate::ir::facts::{DefKind, Expr, Flags, WantedKind};
use crate::language::spec::{Rebinding, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::value::{Candidate, Candidates, Value};
use crate::resolve::{calls, types};

/// Whether a definition is the sort of thing that a site can mean.
pub fn suits(cx: &Context, def: DefRef, want: WantedKind) -> bool {
    let (scopes, kind) = (&cx.spec.scopes, def.kind());
    let is_value = kind.holds_a_value() || kind.is_callable();
    match want {
        _ if kind == DefKind::Alias => match def.source() {
            Some(Expr::Site(site)) if want.is_exact() => def.file().site(site).want.overlaps(want),
            _ => true,
        },
        WantedKind::Anything => true,
        WantedKind::Kinds(_) => want.overlaps(WantedKind::only(kind)),
        WantedKind::Arity(arity) if kind.is_callable() => !def.is(Flags::MACRO) && calls::has_arity(def, arity.into()),
        WantedKind::Arity(_) => !if kind.holds_a_value() { scopes.separate_functions } else { scopes.separate_types },
        WantedKind::Macro => kind == DefKind::Macro,
        _ if def.is(Flags::MACRO) => false,
        WantedKind::Type => {
            !(def.is(Flags::SINGLETON) || is_value && scopes.separate_types || kind == DefKind::Parameter)
        }
        WantedKind::Function => (is_value || !cx.uses(Strategy::CsharpExplicitNew)) && can_be_called(cx, def),
        WantedKind::Value => kind == DefKind::Property || !(kind.is_callable() && scopes.separate_functions),
    }
}

fn can_be_called(cx: &Context, def: DefRef) -> bool {
    let scopes = &cx.spec.scopes;
    match def.kind() {
        kind if kind.has_members() && scopes.uncallable_types => false,
        DefKind::Field if scopes.separate_methods => false,
        kind if kind.holds_a_value() => {
            !scopes.separate_functions || scopes.callable_variables || def.has_implicit_accessor()
        }
        DefKind::Interface if cx.uses(Strategy::KotlinSamConstructors) => true,
        DefKind::Module | DefKind::Interface => !scopes.separate_types,
        _ => true,
    }
}

/// The reaching definitions: those bindings whose value can arrive at the offset `at`.
pub(super) fn reaching<'p>(cx: &Context<'p>, mut bound: Defs<'p>, at: u32, runs_later: bool) -> Defs<'p> {
    if cx.spec.scopes.rebinding == Rebinding::Shadows {
        return unshadowed(bound, at);
    }
    if !runs_later && bound.len() > 1 {
        // In `x = x + 1`, the second `x` is an earlier one.
        let has_initialiser = |kind: DefKind| kind.holds_a_value() || kind == DefKind::Alias || kind.has_members();
        bound.retain(|def| !(has_initialiser(def.kind()) && def.declaration().contains(&at) && def.at() != at));
    }
    if bound.len() < 2 {
        return bound;
    }
    let live: Vec<_> = bound.iter().map(|def| def.live_range()).collect();
    if let Some(typed) = only_typed(cx, &bound) {
        return Defs::from_slice(&[typed]);
    }
    if runs_later || cx.spec.scopes.separate_types && bound.iter().any(|def| !def.kind().holds_a_value()) {
        return bound;
    }
    let earlier = live.partition_point(|range| range.start <= at);
    let sure = live[..earlier].iter().rposition(|range| at < range.end).unwrap_or(0);
    let recent = &bound[sure..earlier];
    // In a loop, a variable that starts as null gets its value further down.
    let is_null = |def: &DefRef| def.kind() == DefKind::Variable && matches!(def.value(), None | Some(Expr::Nothing));
    if recent.iter().all(is_null) { bound } else { Defs::from_slice(recent) }
}

/// The latest local that is declared by `at`, or else whatever is not a local.
fn unshadowed(mut bound: Defs, at: u32) -> Defs {
    let is_local = |def: &DefRef| def.kind().holds_a_value() && !def.has_symbol();
    bound.retain(|def| def.kind() != DefKind::Alias || !def.declaration().contains(&at));
    let latest = bound.iter().rfind(|def| is_local(def) && def.declaration().end <= at).copied();
    bound.retain(|def| latest.map_or(!is_local(def), |latest| latest == *def));
    bound
}

/// The one binding that declares the variable's type, which the others must then keep to.
fn only_typed<'p>(cx: &Context<'p>, bound: &[DefRef<'p>]) -> Option<DefRef<'p>> {
    let mut typed = bound.iter().copied().filter(|def| def.kind().holds_a_value() && def.declared().is_some());
    let only = typed.next().filter(|_| typed.next().is_none() && !cx.uses(Strategy::PhpRetyping))?;
    matches!(&types::value_of(cx, only)[..], [value] if !value.is_unknown()).then_some(only)
}

/// Follows the imports and exports among some bindings to what they stand for.
pub fn of_bindings<'p>(cx: &Context<'p>, bindings: &[DefRef<'p>], want: WantedKind) -> Candidates<'p> {
    let mut all = Candidates::default();
    for (index, &def) in bindings.iter().enumerate() {
        // One clause stands for all of its function's.
        let is_clause = cx.spec.scopes.clauses && def.kind().is_callable();
        if is_clause && bindings[..index].last().is_some_and(|above| above.canonical() == def.canonical()) {
            continue;
        }
        let def = types::primary_part(cx, def);
        all.absorb(if def.kind() == DefKind::Alias { follow(cx, def, want) } else { Candidate::plain(def).into() });
    }
    // A type that is declared in parts may be an alias on one platform, as with Kotlin's `actual typealias`.
    if all.found.len() > 1 && all.defs().any(|def| def.kind() == DefKind::Type) {
        all.found.retain(|found| !found.def.is_part());
    }
    if all.found.len() > 1 && all.defs().any(|def| is_preferred(def, want)) {
        all.found.retain(|found| is_preferred(found.def, want));
    }
    all
}

fn follow<'p>(cx: &Context<'p>, alias: DefRef<'p>, want: WantedKind) -> Candidates<'p> {
    let file = alias.file();
    let mut targets = match alias.source() {
        Some(Expr::Site(site)) => Candidates::clone(&candidates(cx, file, site)),
        Some(Expr::Def(def)) => Candidate::plain(file.def(def)).into(),
        _ => alias.value().map_or_else(Candidates::unknown, |value| types::eval(cx, file, value).into()),
    };
    targets.found.retain(|found| suits(cx, found.def, want));
    let is_plain_module = matches!(targets.others[..], [Value::Module(_)]);
    if want == WantedKind::Function && is_plain_module && cx.spec.scopes.uncallable_modules {
        targets.others = Default::default();
    }
    targets
}

/// Where a value and a type share a name, whether this is the one that a site more likely means.
fn is_preferred(def: DefRef, want: WantedKind) -> bool {
    match want {
        WantedKind::Type => def.kind().has_members() || def.kind() == DefKind::Module,
        WantedKind::Function | WantedKind::Value => !matches!(def.kind(), DefKind::Type | DefKind::Interface),
        WantedKind::Anything | WantedKind::Macro | WantedKind::Arity(_) | WantedKind::Kinds(_) => true,
    }
}
