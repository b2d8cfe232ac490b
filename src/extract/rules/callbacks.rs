//! The places that run code without naming it: `@invoke`, `@implicit`, and `@emit` with its `@listen`.

use super::positions::Positions;
use super::stores;
use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, first_written};
use crate::ir::facts::{DefId, Expr, ExprNode, NameId};
use crate::ir::wiring::{Cause, Listener, Reach, Signal};
use crate::language::vocabulary::{Part, QueryFlags};

pub fn invoke(lowerer: &mut Lowerer, rule: &Match) {
    for node in lowerer.out.source().listed_parts(rule, Part::Value) {
        if let value @ Expr::Site(_) = lowerer.lower(node) {
            lowerer.out.add_trigger(Cause::Invoke(value), node);
        }
    }
}

pub fn implicit_calls<'a>(lowerer: &mut Lowerer<'a>, rules: Vec<&'a Match<'a>>) {
    let source = lowerer.out.source();
    // Of the patterns about one operator the first wins, so that an assignment to an element does not also read it.
    let identity = |rule: &Match| match source.part(rule, Part::Operator) {
        Some(operator) => (operator.id, None),
        None => (rule.node.id, Some(rule.precedence)),
    };
    for rule in first_written(rules, identity) {
        let operator = source.part(rule, Part::Operator);
        let of_operator = operator.and_then(|it| source.spec.operators.get(source.text_of(it))).map(String::as_str);
        let Some(method) = rule.settings.method.as_deref().or(of_operator) else { continue };
        let object = lowerer.lower_part(rule, Part::Object);
        if lowerer.out.may_hold_code(object) {
            let cause = Cause::Implicit { object, method: lowerer.out.intern(method), is_binary: operator.is_some() };
            lowerer.out.add_trigger(cause, operator.unwrap_or(rule.node));
        }
    }
}

pub fn emit(lowerer: &mut Lowerer, positions: &Positions, rule: &Match) {
    let Some(signal) = signal_of(lowerer, rule) else { return };
    let out = &mut lowerer.out;
    out.add_trigger(Cause::Emit(signal), rule.node);
    let Some(injected) = out.source().part(rule, Part::Pattern) else { return };
    for def in positions.at(out, injected.start) {
        let value = out.add_expr(ExprNode::Provided(signal));
        stores::assign(out, def, value);
    }
}

/// Without a `@value`, the listener is the named function around the rule's node.
pub fn listen(lowerer: &mut Lowerer, rule: &Match) {
    let Some(mut signal) = signal_of(lowerer, rule) else { return };
    let out = &lowerer.out;
    if let Some(def) = lowerer.definition_of(rule.node) {
        signal.scope = out[def].scope;
    }
    let value = match out.source().part(rule, Part::Value) {
        Some(node) => lowerer.lower(node),
        None => {
            let is_named_function = |&def: &DefId| out[def].kind.is_callable() && out[def].name != NameId::NONE;
            out.owners_around(rule.node.start).find(is_named_function).map_or(Expr::Unknown, Expr::Def)
        }
    };
    let reach = if rule.has(QueryFlags::SCOPE_ONLY) {
        Reach::Scope
    } else if rule.has(QueryFlags::FOLDER_ONLY) {
        Reach::Folder
    } else {
        Reach::Project
    };
    lowerer.out.wiring_mut().listeners.push(Listener { signal, value, reach, at: rule.node.start, caller: 0 });
}

/// `None` if the rule has no key, or its `name_pattern` does not match.
fn signal_of(lowerer: &mut Lowerer, rule: &Match) -> Option<Signal> {
    let (source, settings) = (lowerer.out.source(), rule.settings);
    let mut written = source.part(rule, Part::Key).map(|key| source.unquoted(key));
    if settings.name_pattern.is_some() {
        written = Some(&written?[rule.picked_in(written?)?]);
    }
    let key = format!("{} {}", settings.channel.as_deref()?, settings.key.as_deref().or(written)?);
    let object = lowerer.lower_part(rule, Part::Object);
    Some(Signal { key: lowerer.out.add_name(&key), object, scope: lowerer.out.scope_at(rule.node.start) })
}
