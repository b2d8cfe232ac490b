//! What a call returns, with the type parameters that its arguments fill in.

use super::{Call, accepted_by, call_methods, constructors, written_parameters};
use crate::ir::facts::{DefKind, Expr, ExprId, Flags};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::strategies::{csharp, scala};
use crate::resolve::types;
use crate::resolve::value::{Applied, Candidate, LibraryKind, Value, Values, contents_of};

/// Which arguments of a call tell something about type parameters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LearnFrom {
    AllArguments,
    /// For working out a closure's own parameters, on which its type depends.
    AllButClosures,
}

pub fn call_result<'p>(cx: &Context<'p>, file: FileRef<'p>, id: ExprId) -> Values<'p> {
    let Some(call) = Call::at(file, id) else { return Values::unknown() };
    cx.calls.results.get(cx, (file.path_hash(), id), Values::unknown, || {
        let callees = types::eval(cx, file, call.callee);
        if scala::fills_implicit_list(cx, call) {
            return callees;
        }
        let mut results = callees.flat_map(|callee| match callee {
            // Beside a module stands what it exports as a whole, and that is what is called.
            Value::Module(_) if callees.len() > 1 => Values::default(),
            _ => result_of(cx, callee, call),
        });
        if callees.iter().any(is_from_library) {
            results.absorb(cx.inference().passed_through(cx, file, call.arguments));
        }
        results
    })
}

fn is_from_library(callee: &Value) -> bool {
    match callee {
        Value::Function(function) => function.def.is_stub(),
        Value::Type(class) => class.def.is_stub(),
        other => matches!(other, Value::Library(_)),
    }
}

fn result_of<'p>(cx: &Context<'p>, callee: &Value<'p>, call: Call<'p>) -> Values<'p> {
    match callee {
        Value::Function(function) if function.def.kind() == DefKind::Constructor => {
            let Some(owner) = function.def.owner() else { return Values::unknown() };
            let made = types::eval(cx, owner.file(), Expr::This(owner.id()));
            map_instances(&made, |made| Applied { is_receiver: false, ..made.clone() })
        }
        Value::Function(function) if call.constructs => Value::instance_of(function.def).into(),
        Value::Function(function) => result_of_function(cx, function, call),
        Value::Type(_) => {
            // Calling a table runs whatever its metatable says.
            let made = types::instances(cx, &callee.clone().into()).guessed_if(cx.uses(Strategy::LuaTables));
            map_instances(&made, |made| constructed(cx, made, call))
        }
        Value::Instance(_) if !call.constructs => {
            let methods = call_methods(cx, callee, call);
            let result = |method| result_of_function(cx, method, call).guessed_if(methods.others.is_guess);
            methods.found.first().map_or_else(Values::unknown, result)
        }
        Value::Library(called) => {
            let is_type = cx.spec.types.capitalised_types && called.name.text.starts_with(char::is_uppercase);
            match called.kind {
                _ if call.constructs || is_type && called.kind != LibraryKind::Instance => {
                    Value::Library(called.instance()).into()
                }
                LibraryKind::Item => cx.inference().made_by_library(called),
                _ => csharp::nullable_result(cx, called).unwrap_or(Value::Unknown).into(),
            }
        }
        Value::Container(_) => contents_of(&callee.clone().into()),
        _ => Values::unknown(),
    }
}

fn map_instances<'p>(values: &Values<'p>, change: impl Fn(&Applied<'p>) -> Applied<'p>) -> Values<'p> {
    values.flat_map(|value| {
        if let Value::Instance(of) = value { Value::Instance(change(of)) } else { value.clone() }.into()
    })
}

fn result_of_function<'p>(cx: &Context<'p>, function: &Candidate<'p>, call: Call<'p>) -> Values<'p> {
    let general = types::returned(cx, function.def);
    if !types::is_generic(&general) {
        return types::specialise(&general, function);
    }
    types::specialise(&general, &instantiate(cx, function.clone(), function.def, call, LearnFrom::AllArguments))
}

/// A new instance of a generic type takes its type arguments from the call.
fn constructed<'p>(cx: &Context<'p>, made: &Applied<'p>, call: Call<'p>) -> Applied<'p> {
    let generic = (made.def.kind() == DefKind::Variant).then(|| made.def.owner()).flatten().unwrap_or(made.def);
    let parameters = types::type_parameters(cx, generic);
    let is_given = made.arguments().iter().any(|argument| !argument.has_unknown());
    if parameters.is_empty() || is_given {
        return if generic == made.def { made.clone() } else { Applied::bare(generic) };
    }
    let constructor = constructors(cx, &Applied::bare(made.def), call).found.into_iter().next();
    let constructor = constructor.unwrap_or(Candidate::plain(made.def));
    let known = instantiate(cx, constructor, generic, call, LearnFrom::AllArguments).substitution;
    let argument = |parameter: &DefRef<'p>| known.iter().find(|(def, _)| def == parameter).map(|(_, it)| it.clone());
    let arguments = parameters.iter().map(|parameter| argument(parameter).unwrap_or_else(Values::unknown));
    Applied { arguments: Some(arguments.collect()), ..Applied::bare(generic) }
}

/// Adds to `function` what a call tells about the type parameters of `generic`.
pub(super) fn instantiate<'p>(
    cx: &Context<'p>,
    mut function: Candidate<'p>,
    generic: DefRef<'p>,
    call: Call<'p>,
    learn_from: LearnFrom,
) -> Candidate<'p> {
    let mut known = std::mem::take(&mut function.substitution);
    for (&parameter, &written) in types::type_parameters(cx, generic).iter().zip(call.type_arguments) {
        known.push((parameter, types::instances(cx, &types::eval(cx, call.file, written))));
    }
    let pairs = call.pairs(&function);
    let omitted = written_parameters(&function).into_iter().filter(|it| pairs.iter().all(|(_, given)| given != it));
    let defaults = omitted.filter_map(|parameter| Some((parameter.file(), parameter.default_value()?, parameter)));
    let given = pairs.iter().map(|&(argument, parameter)| (call.file, argument, parameter));
    for (file, argument, parameter) in given.chain(defaults) {
        let pattern = accepted_by(cx, parameter);
        if !types::is_generic(&pattern) || learn_from == LearnFrom::AllButClosures && matches!(argument, Expr::Def(_)) {
            continue;
        }
        let mut actual = types::eval(cx, file, argument);
        let whole = parameter.is(Flags::VARIADIC).then(|| types::declared_values(cx, parameter));
        // An array that is passed for a variadic parameter holds the arguments, and is not one of them.
        if let Some(whole) = whole.filter(|whole| cx.spec.types.overloading && whole.resembles(&actual, 0)) {
            types::learn(cx, &whole, &actual, &mut known);
            continue;
        }
        if cx.spec.types.strict_overloads && parameter.is(Flags::VARIADIC) {
            let all = pairs.iter().filter(|(_, given)| *given == parameter);
            all.for_each(|&(other, _)| actual.absorb(types::eval(cx, call.file, other)));
            actual.is_guess |= actual.len() > 1;
        }
        types::learn(cx, &pattern, &actual, &mut known);
    }
    Candidate { substitution: known, ..function }
}
