//! The places that run code without naming it: `@invoke`, `@implicit`, `@render`, and `@emit` with its `@listen`.

use super::positions::Positions;
use super::stores;
use crate::base::Role;
use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, first_written};
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, Expr, ExprNode, NameId, WantedKind};
use crate::ir::wiring::{Cause, Listener, Reach, Signal};
use crate::language::vocabulary::{Part, QueryFlags};

pub fn invoke(lowerer: &mut Lowerer, rule: &Match) {
    let source = lowerer.out.source();
    let written = source.part(rule, Part::Name);
    for node in source.listed_parts(rule, Part::Value) {
        let value = lowerer.lower(node);
        if pass_on_arguments(lowerer, rule, value) {
            continue;
        }
        let out = &mut lowerer.out;
        match written.map(|name| source.word(name)).or(rule.settings.method.as_deref()) {
            Some(method) if out.may_hold_code(value) => {
                let instance = out.add_expr(ExprNode::Instance(value));
                let object =
                    if rule.has(QueryFlags::CLASS_ONLY) { instance } else { out.either(vec![instance, value]) };
                let name = out.add_name(method);
                let method = out.add_expr(ExprNode::Unwritten { object, name, want: WantedKind::Function });
                out.add_trigger(Cause::Invoke(method), written.unwrap_or(node));
            }
            None if matches!(value, Expr::Site(_)) || rule.has(QueryFlags::DIRECT) && out.may_hold_code(value) => {
                out.add_trigger(Cause::Invoke(value), node)
            }
            _ => {}
        }
    }
}

/// Adds the call that is made for the rule, so that its arguments are followed. Returns whether that is a site's call,
/// and so needs no trigger.
fn pass_on_arguments(lowerer: &mut Lowerer, rule: &Match, callee: Expr) -> bool {
    let mut arguments = Vec::new();
    for node in lowerer.out.source().listed_parts(rule, Part::Argument) {
        let value = lowerer.lower(node);
        arguments.push(if rule.has(QueryFlags::SPREADS) {
            lowerer.out.add_expr(ExprNode::Spread(value))
        } else {
            value
        });
    }
    let out = &mut lowerer.out;
    let site = match callee {
        Expr::Site(site) if rule.has(QueryFlags::DIRECT) && out[site].call.is_none() => Some(site),
        _ if arguments.is_empty() => return false,
        _ => None,
    };
    let (id, arguments) = (out.next_expr_id(), arguments.into());
    out.add_expr(ExprNode::Call { callee, arguments, type_arguments: Box::default(), constructs: false });
    if let Some(site) = site {
        (out[site].role, out[site].call) = (Role::Call, Some(id));
    }
    site.is_some()
}

pub fn render(lowerer: &mut Lowerer, rule: &Match) {
    let Some(name) = lowerer.key(rule).filter(|name| !name.is_empty()) else { return };
    let out = &mut lowerer.out;
    let cause = Cause::Render { name: out.add_name(&name), is_underscored: rule.has(QueryFlags::UNDERSCORED) };
    let key = out.source().part(rule, Part::Key).filter(|key| rule.node.range().contains(&key.start));
    out.add_trigger(cause, key.unwrap_or(rule.node));
}

pub fn ambient(lowerer: &mut Lowerer, rule: &Match) {
    let signal = lowerer.signal(rule);
    lowerer.out.wiring_mut().ambient.extend(signal);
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
    let Some(signal) = lowerer.signal(rule) else { return };
    let out = &mut lowerer.out;
    out.add_trigger(Cause::Emit(signal), rule.node);
    let Some(injected) = out.source().part(rule, Part::Pattern) else { return };
    for def in positions.at(out, injected.start) {
        let value = out.add_expr(ExprNode::Provided(signal));
        stores::assign(out, def, value);
    }
}

/// Without a `@value`, the listener is the named function around the rule's node.
pub fn listen<'a>(lowerer: &mut Lowerer<'a>, rule: &Match<'a>) {
    let Some(mut signal) = lowerer.signal(rule) else { return };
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
    let out = &mut lowerer.out;
    if rule.has(QueryFlags::TYPED) && name_heard_class(out, rule, &mut signal).is_none() {
        return;
    }
    let [only, except] = [Part::Only, Part::Exception].map(|part| {
        let mut words = out.source().words_in(rule, part);
        words.extend(rule.settings.only.iter().map(String::as_str).filter(|_| part == Part::Only));
        words.into_iter().map(|word| out.intern(word)).collect()
    });
    let (cancels, at) = (rule.has(QueryFlags::CANCELS), rule.node.start);
    out.wiring_mut().listeners.push(Listener { signal, value, reach, only, except, cancels, at, caller: 0 });
}

/// Ends the key with the name of the class that the listener hears, so that an emitter finds it by its own ancestors.
fn name_heard_class(out: &mut Writer, rule: &Match, signal: &mut Signal) -> Option<()> {
    let name = if let Expr::Builtin(name) = signal.object {
        out.name(name)
    } else if out.source().part(rule, Part::Object).is_some() {
        out.name(out[out.head_of(signal.object)?].name)
    } else {
        let class = out.type_around(rule.node.start)?;
        signal.object = Expr::This(class);
        out.name(out[class].name)
    };
    let key = format!("{} {}", out.name(signal.key).text, name.text);
    signal.key = out.add_name(&key);
    Some(())
}
