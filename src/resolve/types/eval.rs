//! The values of expressions.

use std::rc::Rc;

use super::definitions::{builtin, builtin_instance, made_exactly, type_of};
use super::elements::{index, part, payload, slice, taken_by};
use super::receivers::lambda_receiver;
use super::signals::provided;
use super::{
    declared_values, element, extended_by, instances, member, primary_part, returned, specialise, type_parameters,
    value_of, values_of,
};
use crate::ir::facts::{DefKind, Expr, ExprId, ExprNode, Flags, Name, SiteId, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::strategies::scala;
use crate::resolve::value::{Applied, MAX_ENTRIES, Making, NameQuery, Value, Values, Written};
use crate::resolve::{calls, names};

/// A written type evaluates to the type itself. `instances` makes values of that.
pub fn eval<'p>(cx: &Context<'p>, file: FileRef<'p>, expr: Expr) -> Values<'p> {
    match expr {
        Expr::Unknown => Values::unknown(),
        Expr::Nothing => Values::default(),
        Expr::Site(id) => {
            let (site, candidates) = (file.site(id), names::candidates(cx, file, id));
            let values = calls::run_by_name(cx, file, site, &candidates, values_of(cx, &candidates));
            cx.inference().named_in(file, site.caller, values)
        }
        Expr::Def(id) => {
            let def = file.def(id);
            cx.inference().named_in(file, def.key(), value_of(cx, def))
        }
        Expr::This(owner) => receiver_in(cx, file.def(owner), Value::Instance),
        Expr::ThisType(owner) => receiver_in(cx, file.def(owner), Value::Type),
        Expr::Super(owner) => receiver_in(cx, file.def(owner), |applied| Value::Super(applied.def)),
        Expr::Module(scope, levels) => names::module_above(cx, file, scope, levels),
        Expr::Builtin(name) => builtin(cx, file.name(name)),
        Expr::Node(id) => cx.deeper(|| eval_node(cx, file, id)).unwrap_or_else(Values::unknown),
    }
}

fn eval_node<'p>(cx: &Context<'p>, file: FileRef<'p>, id: ExprId) -> Values<'p> {
    let eval = |expr: Expr| eval(cx, file, expr);
    match *file.node(id) {
        ExprNode::Call { .. } => call_result(cx, file, id),
        ExprNode::Keyword { value, .. } | ExprNode::Constant { value, .. } | ExprNode::ByReference(value) => {
            eval(value)
        }
        ExprNode::Slice { of, bounds } => eval(of).flat_map(|whole| slice(cx, whole, bounds)),
        ExprNode::Spread(values) | ExprNode::Element(values) => eval(values).flat_map(|value| element(cx, value)),
        ExprNode::Index { base: base @ Expr::Site(array), .. } if is_array(cx, file, array) => eval(base),
        ExprNode::Index { base, ref arguments } => eval(base).flat_map(|base| index(cx, base, file, arguments)),
        ExprNode::Either(ref alternatives) => {
            cx.cut_off_if(alternatives.len() > MAX_ENTRIES);
            alternatives.iter().copied().take(MAX_ENTRIES).map(eval).collect()
        }
        ExprNode::Tuple(ref parts) => Value::Tuple(parts.iter().copied().map(eval).collect()).into(),
        ExprNode::Part { tuple, index } => eval(tuple).flat_map(|tuple| part(cx, tuple, index as usize)),
        ExprNode::Payload { constructor, value, field } => {
            let field = NameQuery { name: file.name(field), want: WantedKind::Value, from: file };
            let (matched, constructors) = (eval(value), eval(constructor));
            if cx.uses(Strategy::ScalaExtractors) {
                return scala::extracted(cx, &constructors, &matched, field);
            }
            constructors.flat_map(|constructor| payload(cx, constructor, &matched, field.name))
        }
        ExprNode::Unwritten { object, name, want } => {
            let query = NameQuery { name: file.name(name), want, from: file };
            eval(object).flat_map(|object| values_of(cx, &member(cx, object, query)))
        }
        ExprNode::Instance(written) => instances(cx, &eval(written)),
        ExprNode::LambdaReceiver { closure, outer } => {
            lambda_receiver(cx, file.def(closure)).unwrap_or_else(|| eval(outer))
        }
        ExprNode::Expected { call, argument } => calls::expected_argument(cx, file, call, argument).flat_map(type_of),
        ExprNode::Namespace { path, from } => names::namespace_at(cx, file, file.name(path), from).into(),
        ExprNode::TypeOf(value) => eval(value).flat_map(type_of),
        ExprNode::Literal { type_name, ref contents, .. } => {
            let contents = contents.iter().map(|&expr| eval(expr).guessed_if_mixed()).collect();
            literal_of(cx, file.name(type_name), contents, Written { file, literal: id, stretch: None })
        }
        ExprNode::ResultOf { object, method } => {
            eval(object).flat_map(|it| result_of_method(cx, it, file.name(method)))
        }
        ExprNode::Prefixed(marker) => cx.inference().prefixed(file.def(marker)),
        ExprNode::Provided(signal) => provided(cx, file, signal),
        ExprNode::Dotted(path) => names::dotted(cx, file, file.name(path)),
        ExprNode::Narrowed { value, to: to @ Expr::Node(test) }
            if cx.spec.library.guard_type.is_some() && calls::Call::at(file, test).is_some() =>
        {
            guarded(cx, &eval(to), eval(value))
        }
        ExprNode::Narrowed { value, to } => {
            let tested = eval(to).flat_map(|to| match to {
                Value::Tuple(types) => types.iter().cloned().collect(),
                single => single.clone().into(),
            });
            let mut narrowed = instances(cx, &tested);
            // A project's type may extend the library's type that was tested for.
            if narrowed.iter().any(|value| value.is_unknown() || value.library_type().is_some()) {
                narrowed.absorb(eval(value));
            }
            narrowed
        }
    }
}

/// What a value is once a function with this `result` has accepted it.
fn guarded<'p>(cx: &Context<'p>, result: &Values<'p>, mut value: Values<'p>) -> Values<'p> {
    let is_guard = |def: DefRef| def.is_stub() && cx.spec.library.guard_type.as_deref() == Some(def.name().text);
    let [Value::Instance(guard)] = &result[..] else { return value };
    let Some(shown) = guard.arguments().first().filter(|it| is_guard(guard.def) && !it.has_unknown()) else {
        return value;
    };
    // A mere shape or a library's type adds to what is known, and a class takes its place.
    if shown.iter().all(|it| it.class().is_some_and(|def| def.kind() == DefKind::Class && !def.is_stub())) {
        value = Values::default();
    }
    value.absorb(shown.clone().guessed_if(result.is_guess));
    value
}

fn call_result<'p>(cx: &Context<'p>, file: FileRef<'p>, id: ExprId) -> Values<'p> {
    let Some(call) = calls::Call::at(file, id).filter(|_| cx.spec.untyped.is_some()) else {
        return calls::call_result(cx, file, id);
    };
    if let Some(values) = taken_by(cx, call).or_else(|| cx.inference().handed_back(cx, call)) {
        return values;
    }
    let result = calls::call_result(cx, file, id);
    let names_its_type =
        |class: DefRef| matches!(call.callee, Expr::Site(it) if file.name(file.site(it).name) == class.name());
    // What `new` makes also gives a variable its type, which any subtype may then be assigned to.
    if !call.constructs && result.iter().filter_map(Value::class).any(names_its_type) {
        made_exactly(&result)
    } else {
        result
    }
}

/// A value of a built-in type, which has its contents as its type arguments.
pub(super) fn literal_of<'p>(
    cx: &Context<'p>,
    type_name: Name<'p>,
    contents: Rc<[Values<'p>]>,
    written: Written<'p>,
) -> Values<'p> {
    let making = if contents.is_empty() { Making::Exact } else { Making::Literal(written) };
    let literal = builtin_instance(cx, type_name).flat_map(|literal| match literal {
        Value::Instance(of) => {
            Value::Instance(Applied { arguments: Some(contents.clone()), making, ..of.clone() }).into()
        }
        other => other.clone().into(),
    });
    [literal, cx.inference().literal(&contents, written)].into_iter().collect()
}

/// What a method returns that the language calls by itself.
pub fn result_of_method<'p>(cx: &Context<'p>, object: &Value<'p>, name: Name<'p>) -> Values<'p> {
    let methods = member(cx, object, NameQuery::function(name, cx.home()));
    methods.found.first().map_or_else(Values::unknown, |method| specialise(&returned(cx, method.def), method))
}

/// The receiver, inside a type or an extension of one.
fn receiver_in<'p>(cx: &Context<'p>, owner: DefRef<'p>, make: impl Fn(Applied<'p>) -> Value<'p>) -> Values<'p> {
    if owner.kind() != DefKind::Extension {
        let parameters = type_parameters(cx, owner);
        let own = parameters.iter().map(|&parameter| Value::instance_of(parameter).into());
        let arguments = (!parameters.is_empty()).then(|| own.collect());
        return make(Applied { arguments, is_receiver: true, ..Applied::bare(primary_part(cx, owner)) }).into();
    }
    let written = declared_values(cx, owner);
    if let [Value::Instance(extended)] = &written[..] {
        return make(Applied { is_receiver: true, ..extended.clone() }).into();
    }
    match extended_by(cx, owner)[..] {
        // A function can be a constructor, with methods on its prototype.
        [extended] if extended.kind().is_callable() => {
            make(Applied { is_receiver: true, ..Applied::bare(extended) }).into()
        }
        [extended]
            if cx.spec.has_keys_as_members()
                && (extended.kind() == DefKind::Object || extended.kind().holds_a_value()) =>
        {
            Value::instance_of(extended).into()
        }
        _ => written,
    }
}

/// Whether a name is a pointer or array, which is given the type of its elements.
fn is_array<'p>(cx: &Context<'p>, file: FileRef<'p>, name: SiteId) -> bool {
    let candidates = names::candidates(cx, file, name);
    matches!(&candidates.found[..], [found] if found.def.is(Flags::INDIRECT))
        && values_of(cx, &candidates).iter().all(|value| value.library_type().is_none())
}
