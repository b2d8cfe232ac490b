//! The one element that a constant key or position picks, and the stretch that a slice does.

use super::super::eval::literal_of;
use super::super::{eval, member, values_of};
use super::{element, index};
use crate::ir::facts::{Expr, ExprNode, Lookup, Shape, WantedKind};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::FileRef;
use crate::resolve::value::{
    Applied, ElementKey, Layout, MAX_ENTRIES, Making, NameQuery, Value, Values, Written, container_of, contents_of,
};

/// The key that an expression is, if it is a constant.
pub fn constant_key(file: FileRef<'_>, expr: Expr) -> Option<ElementKey<'_>> {
    match expr {
        Expr::Node(id) if let &ExprNode::Constant { text, .. } = file.node(id) => {
            Some(ElementKey::of(file.name(text).text))
        }
        _ => None,
    }
}

/// `None` if nothing tells the elements of `whole` apart.
pub fn by_key<'p>(cx: &Context<'p>, whole: &Value<'p>, key: ElementKey<'p>) -> Option<Values<'p>> {
    match whole {
        Value::Tuple(parts) => parts.get(place(key.position()?, parts.len())?).cloned(),
        Value::Instance(of) if let Making::Literal(written) = of.making => {
            // The code may put others there later.
            let is_mixed = of.arguments().last().is_some_and(|all| all.is_guess || all.len() > 1);
            let found = in_literal(cx, written, key);
            Some(if found.is_empty() { Values::unknown() } else { found.guessed_if(is_mixed) })
        }
        Value::Container(container) => match &container.layout {
            Layout::Loose => None,
            &Layout::Written(written) => Some(in_literal(cx, written, key)),
            Layout::Keyed(entries) => {
                let under_key = |(own, values): &(Option<ElementKey<'p>>, Values<'p>)| match own {
                    Some(own) => own.may_be(key).then(|| values.clone()),
                    None => Some(contents_of(&container_of(values.clone()))),
                };
                Some(entries.iter().filter_map(under_key).collect())
            }
        },
        Value::Instance(of) | Value::Type(of) if cx.spec.has_keys_as_members() && !of.def.is_stub() => {
            let text = match key {
                ElementKey::Text(text) => text.to_owned(),
                ElementKey::Number(number) => number.to_string(),
            };
            let holders =
                std::iter::once(whole.clone()).chain(super::ancestors(cx, of.def).iter().cloned().collect::<Vec<_>>());
            let classes =
                holders.filter_map(|holder| if let Value::Type(of) = holder { Some(of.def) } else { holder.class() });
            let name = classes.flat_map(|class| super::own_members(cx, class, cx.home().name_for(&text))).next();
            let query = |name| NameQuery { name, want: WantedKind::Value, from: cx.home() };
            Some(name.map_or_else(Values::unknown, |it| values_of(cx, &member(cx, whole, query(it.name())))))
        }
        _ => None,
    }
}

/// What a call such as `table.get("key", fallback)` gives, where the elements of the table can be told apart.
pub fn taken_by<'p>(cx: &Context<'p>, call: Call<'p>) -> Option<Values<'p>> {
    let (file, [key, fallbacks @ ..], Expr::Site(method)) = (call.file, call.arguments, call.callee) else {
        return None;
    };
    let (key, Lookup::Member(table)) = (constant_key(file, *key)?, file.site(method).lookup) else { return None };
    let tables = eval(cx, file, table);
    let has_keys = |table: &Value| {
        matches!(table, Value::Container(_) | Value::Instance(Applied { making: Making::Literal(_), .. }))
    };
    let is_built_in =
        |table: &Value| table.is_container() || table.is_unknown() || table.class().is_some_and(|it| it.is_stub());
    if !tables.iter().any(has_keys) || !tables.iter().all(is_built_in) {
        return None;
    }
    let mut taken = tables.flat_map(|table| by_key(cx, table, key).unwrap_or_else(|| index(cx, table, file, &[])));
    fallbacks.iter().for_each(|&fallback| taken.absorb(eval(cx, file, fallback)));
    Some(taken.guessed_if_mixed())
}

/// A stretch of anything else is like the whole.
pub fn slice<'p>(cx: &Context<'p>, whole: &Value<'p>, bounds: Option<(i32, Option<i32>)>) -> Values<'p> {
    let stretch = |length: usize| {
        let bound = |at: i32| place(at, length).map_or(0, |at| at.min(length));
        bounds.map(|(start, end)| (bound(start), end.map_or(length, bound).max(bound(start))))
    };
    match whole {
        Value::Tuple(parts) => match stretch(parts.len()) {
            Some((start, end)) => Value::Tuple(parts[start..end].into()).into(),
            None => Value::Tuple(std::iter::repeat_n(element(cx, whole), parts.len()).collect()).into(),
        },
        Value::Instance(of) if let Making::Literal(written) = of.making => {
            let (elements, shape) = elements_of(written);
            let Some((start, end)) = stretch(elements.len()).filter(|_| shape == Shape::Ordered) else {
                return Value::Instance(Applied { making: Making::Exact, ..of.clone() }).into();
            };
            let offset = written.stretch.map_or(0, |(offset, _)| offset);
            let contents: Values = evaluated(cx, written.file, elements[start..end].iter());
            let written = Written { stretch: Some((offset + start, offset + end)), ..written };
            literal_of(cx, of.def.name(), [contents.guessed_if_mixed()].into(), written)
        }
        Value::Container(container) => match container.layout {
            // The literal's own value stands beside this one, and its stretch has a container again.
            Layout::Written(written) if bounds.is_some() && elements_of(written).1 == Shape::Ordered => {
                Values::default()
            }
            _ => container_of(container.contents.clone()),
        },
        _ => whole.clone().into(),
    }
}

/// Whether a value is what a generator gives.
pub fn is_yielded(value: &Value) -> bool {
    matches!(value, Value::Instance(Applied { making: Making::Literal(it), .. }) if elements_of(*it).1 == Shape::Yielded)
}

/// A negative position counts from the end.
fn place(position: i32, length: usize) -> Option<usize> {
    usize::try_from(position).ok().or_else(|| length.checked_sub(position.unsigned_abs() as usize))
}

fn elements_of(Written { file, literal, stretch }: Written<'_>) -> (&[Expr], Shape) {
    let ExprNode::Literal { contents, shape, .. } = file.node(literal) else { return (&[], Shape::Loose) };
    let all = match contents.last() {
        Some(&Expr::Node(id)) if let ExprNode::Either(elements) = file.node(id) => &elements[..],
        last => last.map_or(&[][..], std::slice::from_ref),
    };
    (stretch.and_then(|(start, end)| all.get(start..end)).unwrap_or(all), *shape)
}

/// The elements of a literal that may have the key.
fn in_literal<'p>(cx: &Context<'p>, written: Written<'p>, key: ElementKey<'p>) -> Values<'p> {
    let (file, (elements, shape)) = (written.file, elements_of(written));
    if shape == Shape::Ordered {
        return evaluated(cx, file, key.position().and_then(|at| elements.get(place(at, elements.len())?)).into_iter());
    }
    let key_of = |element: &Expr| match *element {
        Expr::Node(id) if let &ExprNode::Keyword { name, .. } = file.node(id) => {
            Some(ElementKey::of(file.name(name).text))
        }
        _ => None,
    };
    cx.cut_off_if(elements.len() > MAX_ENTRIES);
    let elements = &elements[..elements.len().min(MAX_ENTRIES)];
    let is_exact = elements.iter().any(|element| key_of(element) == Some(key));
    let may_have_key = |it: &&Expr| key_of(it).is_none_or(|own| if is_exact { own == key } else { own.may_be(key) });
    evaluated(cx, file, elements.iter().filter(may_have_key))
}

fn evaluated<'p>(cx: &Context<'p>, file: FileRef<'p>, elements: impl Iterator<Item = &'p Expr>) -> Values<'p> {
    cx.take::<_, Vec<_>>(elements, MAX_ENTRIES).into_iter().map(|&element| eval(cx, file, element)).collect()
}
