//! A container of any shape, of which only the contents are known. Whatever is done to it gives them, or it again.

use std::rc::Rc;

use crate::ir::facts::Want;
use crate::resolve::calls::Call;
use crate::resolve::limits::MAX_ENTRIES;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Applied, Value, Values};

pub fn bag_of(contents: Values) -> Values {
    let mut kept = Values::default();
    for value in contents.iter() {
        match value {
            Value::Bag(inner) => kept.absorb(Values::clone(inner)),
            Value::Tuple(parts) => kept.absorb(contents_of(&bag_of(parts.iter().cloned().collect()))),
            Value::Function(_) | Value::Type(_) => kept.add(value.clone()),
            Value::Instance(of) if !of.def.is_stub() => kept.add(value.clone()),
            _ => {}
        }
    }
    if kept.is_empty() { kept } else { Value::Bag(Rc::new(kept)).into() }
}

/// What is taken out of the bags among `values`. That may be an inner container, and so a bag again.
pub fn contents_of<'p>(values: &Values<'p>) -> Values<'p> {
    values.flat_map(|value| match value {
        Value::Bag(contents) => [Values::clone(contents), value.clone().into()].into_iter().collect(),
        _ => Values::default(),
    })
}

impl<'p> Linker<'p> {
    /// An object literal that is indexed is a table.
    pub fn bag_of_members(&mut self, object: &Applied<'p>) -> Values<'p> {
        self.read_body(object.def);
        let members = self.members_written_in(object.def);
        let entries = self.cutoffs.take::<_, Vec<_>>(members, MAX_ENTRIES).into_iter().map(|member| {
            let meaning = self.meaning_of_bindings(&[member], Want::Anything);
            self.values_of(&meaning)
        });
        bag_of(entries.collect())
    }

    /// A library's function that is given a bag most likely copies, sorts or lists it.
    pub fn bags_passed_in(&mut self, call: Call<'p>) -> Values<'p> {
        let passed = call.arguments.first().map(|&argument| self.eval(call.file, argument)).unwrap_or_default();
        passed.flat_map(|value| if value.is_bag() { value.clone().into() } else { Values::default() })
    }
}
