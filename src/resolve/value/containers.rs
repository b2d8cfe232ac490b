//! A container of any shape, of which only the contents are known. Whatever is done to it gives them, or it again.

use std::rc::Rc;

use super::{Value, Values};

/// Only the project's functions, types and objects are kept, since only they can be called.
pub fn container_of(contents: Values) -> Values {
    let mut kept = Values::default();
    for value in contents.iter() {
        match value {
            Value::Container(inner) => kept.absorb(Values::clone(inner)),
            Value::Tuple(parts) => kept.absorb(contents_of(&container_of(parts.iter().cloned().collect()))),
            Value::Function(_) | Value::Type(_) => kept.add(value.clone()),
            Value::Instance(of) if !of.def.is_stub() => kept.add(value.clone()),
            _ => {}
        }
    }
    if kept.is_empty() { kept } else { Value::Container(Rc::new(kept)).into() }
}

/// What is taken out of the containers among `values`. That may be an inner container again.
pub fn contents_of<'p>(values: &Values<'p>) -> Values<'p> {
    values.flat_map(|value| match value {
        Value::Container(contents) => [Values::clone(contents), value.clone().into()].into_iter().collect(),
        _ => Values::default(),
    })
}
