//! A container of any shape, of which only the contents are known. Whatever is done to it gives them, or it again.

use std::rc::Rc;

use crate::ir::facts::WantedKind;
use crate::resolve::calls::Call;
use crate::resolve::limits::MAX_ENTRIES;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Applied, Value, Values};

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

impl<'p> Linker<'p> {
    /// An object literal that is indexed is a table.
    pub fn container_of_members(&mut self, object: &Applied<'p>) -> Values<'p> {
        self.read_body(object.def);
        let members = self.members_written_in(object.def);
        let entries = self.cutoffs.take::<_, Vec<_>>(members, MAX_ENTRIES).into_iter().map(|member| {
            let candidates = self.candidates_of_bindings(&[member], WantedKind::Anything);
            self.values_of(&candidates)
        });
        container_of(entries.collect())
    }

    /// A library's function that is given a container most likely copies, sorts or lists it.
    pub fn containers_passed_in(&mut self, call: Call<'p>) -> Values<'p> {
        let passed = call.arguments.first().map(|&argument| self.eval(call.file, argument)).unwrap_or_default();
        passed.flat_map(|value| if value.is_container() { value.clone().into() } else { Values::default() })
    }
}
