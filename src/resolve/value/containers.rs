//! A container of any shape. A constant key gives one of its elements. Whatever else is done to it gives all its
//! contents, or it again.

use std::rc::Rc;

use super::{Value, Values};
use crate::ir::facts::ExprId;
use crate::resolve::db::FileRef;

pub struct Container<'p> {
    /// At any depth.
    pub contents: Values<'p>,
    pub layout: Layout<'p>,
}

/// Which element is where.
pub enum Layout<'p> {
    Loose,
    Written(Written<'p>),
    /// What was stored under each key. `None` is any key.
    Keyed(Vec<(Option<ElementKey<'p>>, Values<'p>)>),
}

/// A literal in the code, or a stretch of its elements.
#[derive(Clone, Copy, PartialEq)]
pub struct Written<'p> {
    pub file: FileRef<'p>,
    pub literal: ExprId,
    /// The first position, and the one after the last.
    pub stretch: Option<(usize, usize)>,
}

/// What is known of how an instance of a built-in type was made.
#[derive(Clone, Copy, PartialEq)]
pub enum Making<'p> {
    Unknown,
    /// It is of just that type, and of no subtype.
    Exact,
    Literal(Written<'p>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ElementKey<'p> {
    Number(i32),
    Text(&'p str),
}

impl Making<'_> {
    /// Makes this stand for `other` too.
    pub fn widen_to(&mut self, other: Self) {
        if *self != other {
            *self = if *self == Self::Unknown || other == Self::Unknown { Self::Unknown } else { Self::Exact };
        }
    }
}

impl<'p> ElementKey<'p> {
    /// From the text of a constant.
    pub fn of(written: &'p str) -> Self {
        let text = || Self::Text(written.strip_prefix(['"', '\'', '`']).unwrap_or(written));
        written.parse().map_or_else(|_| text(), Self::Number)
    }

    pub fn position(self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Text(text) => text.parse().ok(),
        }
    }

    /// Some languages take `1` and `"1"` for one key, and a position from the end may be any other.
    pub fn may_be(self, other: Self) -> bool {
        self == other || self.position().zip(other.position()).is_some_and(|(a, b)| a == b || (a < 0) != (b < 0))
    }
}

impl<'p> Container<'p> {
    /// Only the project's functions, types and objects count as contents, since only they can be called. A container
    /// with none of them is no value.
    pub fn holding(contents: &[Value<'p>], layout: Layout<'p>) -> Values<'p> {
        let mut kept = Values::default();
        keep_callable(contents, &mut kept);
        if kept.is_empty() { kept } else { Value::Container(Rc::new(Self { contents: kept, layout })).into() }
    }

    pub fn resembles(&self, other: &Self) -> bool {
        match (&self.layout, &other.layout) {
            (Layout::Loose, Layout::Loose) => self.contents.resembles(&other.contents, 0),
            (Layout::Written(one), Layout::Written(other)) => one == other,
            _ => false,
        }
    }
}

fn keep_callable<'p>(values: &[Value<'p>], kept: &mut Values<'p>) {
    for value in values {
        match value {
            Value::Container(inner) => kept.absorb(inner.contents.clone()),
            Value::Tuple(parts) => parts.iter().for_each(|part| keep_callable(part, kept)),
            Value::Function(_) | Value::Type(_) => kept.add(value.clone()),
            Value::Instance(of) if !of.def.is_stub() => kept.add(value.clone()),
            _ => {}
        }
    }
}

pub fn container_of(contents: Values) -> Values {
    Container::holding(&contents, Layout::Loose)
}

pub fn keyed_container<'p>(entries: Vec<(Option<ElementKey<'p>>, Values<'p>)>) -> Values<'p> {
    let contents: Vec<_> = entries.iter().flat_map(|(_, values)| values.iter().cloned()).collect();
    let has_keys = entries.iter().any(|(key, _)| key.is_some());
    Container::holding(&contents, if has_keys { Layout::Keyed(entries) } else { Layout::Loose })
}

/// What is taken out of the containers among `values`. That may be an inner container again.
pub fn contents_of<'p>(values: &Values<'p>) -> Values<'p> {
    values.flat_map(|value| match value {
        Value::Container(container) => {
            let inner = match container.layout {
                Layout::Loose => value.clone(),
                _ => {
                    Value::Container(Rc::new(Container { contents: container.contents.clone(), layout: Layout::Loose }))
                }
            };
            [container.contents.clone(), inner.into()].into_iter().collect()
        }
        _ => Values::default(),
    })
}
