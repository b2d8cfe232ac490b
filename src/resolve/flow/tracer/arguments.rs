//! What one call gives one parameter: by position, by keyword, gathered with others, or out of a spread.

use crate::ir::facts::{DefKind, Expr, ExprNode, Flags, Lookup};
use crate::resolve::calls::{Call, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::value::{Candidate, ElementKey, Value, Values, container_of, contents_of, keyed_container};
use crate::resolve::{names, types};

pub fn given_to<'p>(cx: &Context<'p>, call: Call<'p>, function: &Candidate<'p>, parameter: DefRef<'p>) -> Values<'p> {
    let eval = |argument| types::eval(cx, call.file, argument);
    let paired = call.pairs(function).into_iter().filter(|(_, given)| *given == parameter).map(|(it, _)| eval(it));
    if cx.spec.untyped.is_none() {
        return if parameter.is(Flags::VARIADIC) { container_of(paired.collect()) } else { paired.collect() };
    }
    let parameters = written_parameters(function);
    let keywords = call.arguments.iter().filter_map(|&argument| call.keyword(argument));
    let spreads = call.arguments.iter().enumerate().filter_map(|(at, &it)| Some((at as i32, spread_value(call, it)?)));
    let Some(position) = parameters.iter().position(|&it| it == parameter).map(|it| it as i32) else {
        return Values::default();
    };
    if !parameter.is(Flags::VARIADIC) {
        let mut given: Values = paired.collect();
        let is_meant = |name: &str| name == parameter.name().text.trim_start_matches('$');
        keywords.filter(|(name, _)| is_meant(name.text)).for_each(|(_, value)| given.absorb(eval(value)));
        for (at, spread) in spreads.filter(|_| given.is_empty()).collect::<Vec<_>>() {
            let by_position = (at <= position && !parameter.is(Flags::KEYWORD_ONLY)).then(|| position - at);
            let keys = by_position.map(ElementKey::Number).into_iter().chain([ElementKey::Text(parameter.name().text)]);
            let whole = eval(spread);
            keys.for_each(|key| given.absorb(whole.flat_map(|whole| element_of_spread(cx, whole, key))));
        }
        return given;
    }
    let gathers_keywords = parameter.is(Flags::KEYWORD_ONLY);
    let mut given = keyed_container(if gathers_keywords {
        let spare = keywords.filter(|(name, _)| parameters.iter().all(|it| it.name() != *name || *it == parameter));
        spare.map(|(name, value)| (Some(ElementKey::Text(name.text)), eval(value))).collect()
    } else {
        (0..).map(|at| Some(ElementKey::Number(at))).zip(paired).collect()
    });
    for (at, spread) in spreads {
        let containers = eval(spread).filter(Value::is_container);
        given.absorb(if gathers_keywords || at == position { containers } else { container_of(containers) });
    }
    given
}

fn spread_value(call: Call, argument: Expr) -> Option<Expr> {
    match argument {
        Expr::Node(id) if let &ExprNode::Spread(value) = call.file.node(id) => Some(value),
        _ => None,
    }
}

/// Only functions are taken from a spread whose order is not known, since any of its objects could be anywhere.
fn element_of_spread<'p>(cx: &Context<'p>, whole: &Value<'p>, key: ElementKey<'p>) -> Values<'p> {
    let anywhere = || contents_of(&whole.clone().into()).filter(|it| matches!(it, Value::Function(_)));
    match whole {
        Value::Container(_) if key.position().is_some() => types::by_key(cx, whole, key).unwrap_or_else(anywhere),
        Value::Container(_) | Value::Tuple(_) => types::by_key(cx, whole, key).unwrap_or_default(),
        _ => Values::default(),
    }
}

/// The result of a call whose function returns nothing but its own parameters. Each such call gets its own arguments
/// back, and not those of all the others.
pub fn handed_back<'p>(cx: &Context<'p>, call: Call<'p>) -> Option<Values<'p>> {
    let (declared, Expr::Site(_), [_, ..]) = (cx.declared(), call.callee, call.arguments) else { return None };
    let callees = types::eval(declared, call.file, call.callee);
    let [Value::Function(function)] = &callees[..] else { return None };
    let (def, file) = (function.def, function.def.file());
    let returned = (!def.is_stub() && !call.constructs).then(|| def.value())??;
    let alternatives = match returned {
        Expr::Node(id) if let ExprNode::Either(alternatives) = file.node(id) => &alternatives[..],
        _ => std::slice::from_ref(&returned),
    };
    let own_parameter = |&result: &Expr| {
        let Expr::Site(site) = result else { return None };
        let named =
            matches!(file.site(site).lookup, Lookup::Lexical).then(|| names::candidates(declared, file, site))?;
        let [only] = &named.found[..] else { return None };
        let is_plain = only.def.kind() == DefKind::Parameter && !only.def.is(Flags::RECEIVER | Flags::VARIADIC);
        (is_plain && def.parameters().any(|it| it == only.def)).then_some(only.def)
    };
    let results = alternatives.iter().filter(|&&result| result != Expr::Nothing);
    let given = |parameter: DefRef<'p>| {
        let given = given_to(cx, call, function, parameter);
        if given.is_empty() { types::value_of(declared, parameter) } else { given }
    };
    let parameters = results.map(own_parameter).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
    Some(parameters.into_iter().map(given).collect())
}
