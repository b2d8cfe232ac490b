//! Follows a variable backwards, to the arguments and assignments that give it a value.

mod arguments;
mod holders;

use std::cell::Cell;

use crate::ir::facts::{self, DefKind, Expr, ExprNode, Flags, Lookup, Name, OUTER_REGION};
use crate::ir::wiring::{Assignment, Destination};
use crate::resolve::calls::{self, Call};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key};
use crate::resolve::value::{Applied, Candidate, ElementKey, MAX_ENTRIES, Value, Values, contents_of, keyed_container};
use crate::resolve::{names, types};
use arguments::given_to;
pub use arguments::handed_back;
use holders::Handovers;

/// Calls and assignments in a row that a value is followed through. Each multiplies the work and the wrong guesses.
const MAX_HOPS: u32 = 3;
/// A name that more files give values to is too common to follow beyond its own file.
const MAX_FLOW_FILES: usize = 12;
/// Places that give one name a value, not counting those that give it a function. Each costs an evaluation.
const MAX_FLOWS: usize = 32;

#[derive(Default)]
pub struct Tracer {
    /// How many flows are being followed at the moment.
    hops: Cell<u32>,
    handovers: Handovers,
}

impl Tracer {
    /// The declared `values` of a variable, with all that is seen to flow into it.
    pub fn variable<'p>(&self, cx: &Context<'p>, def: DefRef<'p>, mut values: Values<'p>) -> Values<'p> {
        // For a test, the variables of other code are not traced, since every test would repeat that work.
        let is_traced = !def.is_stub() && (def.file().is_test() || !cx.home().is_test());
        if !is_traced || def.is(Flags::RECEIVER) || def.declared().is_some() && values.iter().all(needs_no_flow) {
            return values;
        }
        values.absorb(value_behind_type(cx, def));
        let hops = self.hops.get();
        cx.cut_off_if(hops == MAX_HOPS);
        if hops < MAX_HOPS {
            self.hops.set(hops + 1);
            let passed = || if def.kind() == DefKind::Parameter { self.passed_to(cx, def) } else { Values::default() };
            let (passed, is_cut_off) = cx.with_cutoff(passed);
            // What the callers pass is all that a parameter is known to be.
            if !passed.is_empty() && !is_cut_off && def.value().is_none() && def.declared().is_none() {
                values = values.filter(|value| !value.is_unknown());
            }
            values.absorb(detached([passed, assigned_to(cx, def)].into_iter().collect()));
            self.hops.set(hops);
        }
        values
    }

    /// The declared result of a function, with what its body and its doc comment add.
    pub fn result<'p>(&self, cx: &Context<'p>, function: DefRef<'p>, mut values: Values<'p>) -> Values<'p> {
        // A generic result depends on each call's own arguments, which the body would mix up.
        let is_generic = || types::is_generic(&values) && !values.iter().any(|it| matches!(it, Value::Function(_)));
        if function.is_stub() || function.declared().is_some() && (values.iter().all(needs_no_flow) || is_generic()) {
            return values;
        }
        values.absorb(value_behind_type(cx, function));
        values.absorb(assigned_to(cx, function));
        values
    }

    fn passed_to<'p>(&self, cx: &Context<'p>, parameter: DefRef<'p>) -> Values<'p> {
        let Some(function) = parameter.file().owner_of(parameter.scope()) else { return Values::default() };
        let mut passed = self.passed_through_holders(cx, function, parameter);
        // A closure that is passed to a container's method gets the container's contents.
        if let Some(facts::ExpectedFrom::ArgumentOf(call)) = function.expected_from() {
            let callee = Call::at(function.file(), call).map(|call| types::eval(cx, call.file, call.callee));
            passed.absorb(contents_of(&callee.unwrap_or_default()));
            return passed;
        }
        let returning = self.handovers.returned_by(cx, function).into_iter().map(DefRef::name);
        for name in names_of_calls(cx, function).into_iter().chain(returning) {
            for call in calls_named(cx, name, files_with_flows(cx, name, function)) {
                let Some(called) = self.as_called_by(cx, call, function) else { continue };
                passed.absorb(given_to(cx, call, &called, parameter));
            }
        }
        passed
    }

    /// What the calls pass that do not name the function.
    fn passed_through_holders<'p>(&self, cx: &Context<'p>, function: DefRef<'p>, parameter: DefRef<'p>) -> Values<'p> {
        if cx.spec.untyped.is_none() {
            return Values::default();
        }
        let reach = self.handovers.reach_of(cx, function);
        let mut calls = reach.immediate_calls;
        for holder in reach.holders {
            let is_shared = holder.has_symbol() || holder.owner().is_some();
            let files = if is_shared { files_with_flows(cx, holder.name(), holder) } else { vec![holder.file()] };
            let is_meant = |def: DefRef| def == function || def.canonical() == holder.canonical();
            let calls_it = |call: &Call<'p>| matches!(call.callee, Expr::Site(it) if names::candidates(cx.declared(), call.file, it).defs().any(is_meant));
            calls.extend(calls_named(cx, holder.name(), files).into_iter().filter(calls_it));
        }
        calls.into_iter().map(|call| given_to(cx, call, &Candidate::plain(function), parameter)).collect()
    }

    /// `function` with the receiver that `call` gives it, if the call can run it.
    fn as_called_by<'p>(&self, cx: &Context<'p>, call: Call<'p>, function: DefRef<'p>) -> Option<Candidate<'p>> {
        // Following the receiver of every call with this name is the dearest step of all, so only the first hop does.
        let written = types::eval(cx.declared(), call.file, call.callee);
        let is_traced = self.hops.get() == 1 && written.has_unknown() || !matches!(call.callee, Expr::Site(_));
        let callees = if is_traced { types::eval(cx, call.file, call.callee) } else { written };
        let mut named = Vec::new();
        for callee in callees.iter() {
            match callee {
                Value::Function(found) => named.push(Candidate::clone(found)),
                Value::Instance(_) => named.extend(calls::call_method(cx, callee)),
                Value::Type(made) => named.extend(calls::constructors(cx, made, call).found),
                Value::Super(_) => named.extend(calls::inherited_constructors(cx, callee, call).found),
                _ => {}
            }
        }
        let runs_it = |it: &Candidate<'p>| {
            calls::body_of(cx, it.def) == Some(function.canonical()) || can_dispatch(cx, it, function)
        };
        named.into_iter().find(runs_it).map(|found| Candidate { def: function, ..found })
    }
}

/// The receiver of the code that hands a value over is not that of the code which uses it.
fn detached(values: Values) -> Values {
    values.flat_map(|value| match value {
        Value::Instance(of) => Value::Instance(Applied { is_receiver: false, ..of.clone() }).into(),
        Value::Type(of) => Value::Type(Applied { is_receiver: false, ..of.clone() }).into(),
        other => other.clone().into(),
    })
}

fn calls_named<'p>(cx: &Context<'p>, name: Name, files: Vec<FileRef<'p>>) -> Vec<Call<'p>> {
    let calls = files.into_iter().flat_map(|file| file.calls_of(name).iter().filter_map(move |&id| Call::at(file, id)));
    limited(cx, calls, |call| (call.file, call.arguments))
}

/// The value of a definition that has a declared type, which the declared values then leave out.
fn value_behind_type<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Values<'p> {
    def.value().filter(|_| def.declared().is_some()).map(|it| types::eval(cx, def.file(), it)).unwrap_or_default()
}

/// Whether a declared type says all that flows could: it is neither a function's nor a container's, nor structural.
fn needs_no_flow(declared: &Value) -> bool {
    declared.class().is_some_and(|class| match class.kind() {
        _ if class.is_stub() => class.has_no_members(),
        DefKind::Interface | DefKind::TypeParameter => false,
        _ => !class.is(Flags::STRUCTURAL),
    })
}

/// A constructor is also called by its class's name, and a function's result by that function's.
fn names_of_calls<'p>(cx: &Context<'p>, function: DefRef<'p>) -> Vec<Name<'p>> {
    let (types, name) = (&cx.spec.types, function.name().text);
    let is_implied = types.is_constructor(name) || types.call_method.as_deref() == Some(name);
    let around = function.file().owners_around(function.scope()).next();
    let also = around.filter(|outer| is_implied || outer.kind().is_callable());
    let mut names: Vec<_> = [function].into_iter().chain(also).filter(|def| def.is_named()).map(DefRef::name).collect();
    names.dedup();
    names
}

/// Whether a call of `base` can dispatch to `method`.
fn can_dispatch<'p>(cx: &Context<'p>, base: &Candidate<'p>, method: DefRef<'p>) -> bool {
    let extended = |owner: DefRef<'p>| match owner.kind() {
        DefKind::Extension if owner.is(Flags::PART_OF_TYPE) => types::extended_by(cx, owner).first().copied(),
        _ => Some(owner),
    };
    let (Some(receiver), Some(owner)) =
        (base.receiver.as_ref().and_then(Value::class), method.owner().and_then(extended))
    else {
        return false;
    };
    base.def.name() == method.name()
        && calls::dispatch_below(cx, base).is_some()
        && types::is_subtype(cx, owner, receiver)
}

fn assigned_to<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Values<'p> {
    let is_shared = def.kind().holds_a_value() && (def.has_symbol() || def.owner().is_some());
    // A typed language can set a field by its position in a literal, which names only the type.
    let holder = (cx.spec.untyped.is_none() && def.kind() == DefKind::Field).then(|| def.owner()).flatten();
    let (mut whole, mut inside) = (Values::default(), Vec::new());
    for name in [def].into_iter().chain(holder).filter(|def| def.is_named()).map(DefRef::name) {
        let files = if is_shared { files_with_flows(cx, name, def) } else { vec![def.file()] };
        let all = files.into_iter().flat_map(|file| file.assignments_to(name).map(move |it| (file, it)));
        for (file, assignment) in limited(cx, all, |&(file, it)| (file, std::slice::from_ref(&it.value))) {
            if is_destination(cx, def, file, assignment) {
                let values = types::eval(cx, file, assignment.value);
                match assignment.target {
                    Destination::Inside(element) => inside.push(stored_at(file, element, values)),
                    _ => whole.absorb(values),
                }
            }
        }
    }
    whole.absorb(keyed_container(inside));
    whole
}

/// The outermost key of an element such as `table["a"][0]`, with what storing `values` there puts under that key.
fn stored_at<'p>(file: FileRef<'p>, mut element: Expr, values: Values<'p>) -> (Option<ElementKey<'p>>, Values<'p>) {
    let mut entry: Option<(Option<ElementKey>, Values)> = None;
    while let Expr::Node(id) = element
        && let ExprNode::Index { base, arguments } = file.node(id)
    {
        let key = arguments.first().and_then(|&key| types::constant_key(file, key));
        entry = Some((key, entry.map_or_else(|| values.clone(), |inner| keyed_container(vec![inner]))));
        element = *base;
    }
    entry.unwrap_or((None, values))
}

fn is_destination<'p>(cx: &Context<'p>, def: DefRef<'p>, file: FileRef<'p>, assignment: &Assignment) -> bool {
    let is_holder = |written: Expr| {
        types::instances(cx, &types::eval(cx, file, written))
            .iter()
            .filter_map(Value::class)
            .any(|it| Some(it) == def.owner())
    };
    match assignment.target {
        Destination::Field(written) => file.name(assignment.name) == def.name() && is_holder(written),
        Destination::Position(written, position) => {
            let is_earlier = |field: &DefRef| field.kind() == DefKind::Field && field.at() < def.at();
            let earlier = |owner: DefRef| owner.members().into_iter().filter(is_earlier).count();
            is_holder(written) && def.owner().map(earlier) == Some(position as usize)
        }
        Destination::Variable(target) | Destination::Inside(target) if let Some(site) = file.head_of(target) => {
            // Of a name's many bindings, only those in a local's own function can mean it.
            let is_local = !def.has_symbol() && def.region() != OUTER_REGION && def.owner().is_none();
            (!is_local || file.region_of(assignment.scope) == def.region())
                && names::candidates(cx, file, site).defs().any(|found| found == def)
        }
        Destination::Variable(target) | Destination::Inside(target) => {
            target == Expr::Def(def.id()) && file == def.file()
        }
    }
}

/// The files that may give `def` a value under `name`, its own first.
fn files_with_flows<'p>(cx: &Context<'p>, name: Name, def: DefRef<'p>) -> Vec<FileRef<'p>> {
    let key = Key::flows(def.file().adapter(), name.hash);
    let is_too_common = cx.db.publisher_count(key) > MAX_FLOW_FILES;
    cx.cut_off_if(is_too_common);
    let published = (!is_too_common).then(|| cx.db.publishers(key)).into_iter().flatten();
    // A test publishes no flows, but sees its own.
    let others = published.chain(Some(cx.home()).filter(|home| home.is_test()));
    // A base class calls what its subclasses override.
    let owner =
        def.owner().filter(|_| is_too_common && cx.spec.untyped.is_some() && !cx.spec.types.is_constructor(name.text));
    let bases = owner.map(|owner| types::ancestors(cx, owner)).unwrap_or_default();
    let mut files = vec![def.file()];
    for file in others.chain(bases.iter().filter_map(Value::class).filter(|it| !it.is_stub()).map(DefRef::file)) {
        files.extend((!files.contains(&file)).then_some(file));
    }
    files
}

/// The first flows, and those later ones that fill a table of functions. `given` says which expressions a flow gives.
fn limited<'p, T>(
    cx: &Context<'p>,
    flows: impl Iterator<Item = T>,
    given: impl Fn(&T) -> (FileRef<'p>, &'p [Expr]),
) -> Vec<T> {
    let mut flows: Vec<_> = cx.take(flows, MAX_ENTRIES);
    for flow in flows.split_off(flows.len().min(MAX_FLOWS)) {
        let (file, values) = given(&flow);
        let is_kept = values.iter().any(|&value| names_a_function(cx, file, value));
        cx.cut_off_if(!is_kept);
        flows.extend(is_kept.then_some(flow));
    }
    flows
}

/// As far as names alone tell, which is cheap.
fn names_a_function<'p>(cx: &Context<'p>, file: FileRef<'p>, value: Expr) -> bool {
    match value {
        Expr::Node(id) if let &ExprNode::Keyword { value, .. } = file.node(id) => names_a_function(cx, file, value),
        Expr::Def(id) => file.def(id).kind().is_callable() && file.def(id).has_symbol(),
        Expr::Site(site) if matches!(file.site(site).lookup, Lookup::Lexical) => {
            names::candidates(cx, file, site).defs().any(|def| def.kind() == DefKind::Function)
        }
        _ => false,
    }
}
