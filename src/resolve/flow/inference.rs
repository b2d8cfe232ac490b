//! What following flows adds to the evaluation of expressions.

use super::receivers::ReceiverGuesser;
use super::tracer::{self, Tracer};
use crate::ir::facts::{DefKind, Expr, SiteId, WantedKind};
use crate::resolve::calls::Call;
use crate::resolve::context::{Context, Inference};
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::value::{
    Candidate, Container, Layout, Library, MAX_ENTRIES, Value, Values, Written, container_of, contents_of,
};
use crate::resolve::{names, types};

#[derive(Default)]
pub struct FlowInference {
    tracer: Tracer,
    guesser: ReceiverGuesser,
}

impl<'p> Inference<'p> for FlowInference {
    fn receivers(
        &self,
        cx: &Context<'p>,
        site: (FileRef<'p>, SiteId),
        known: &Values<'p>,
        has_member: bool,
    ) -> Values<'p> {
        if !has_member {
            self.guesser.guess_receivers(cx, site, known)
        } else if known.iter().any(|it| {
            it.is_unknown() || it.class().is_some_and(|it| it.kind() == DefKind::TypeParameter && it.is_stub())
        }) {
            self.guesser.guess_rest(cx, site, known)
        } else {
            Values::default()
        }
    }

    fn variable(&self, cx: &Context<'p>, def: DefRef<'p>, declared: Values<'p>) -> Values<'p> {
        self.tracer.variable(cx, def, declared)
    }

    fn result(&self, cx: &Context<'p>, function: DefRef<'p>, declared: Values<'p>) -> Values<'p> {
        self.tracer.result(cx, function, declared)
    }

    /// Notes on each function the first symbol that has taken it as a value.
    fn named_in(&self, file: FileRef<'p>, symbol: u32, values: Values<'p>) -> Values<'p> {
        let is_new = |value: &Value| matches!(value, Value::Function(found) if found.wiring.is_none());
        if !values.iter().any(is_new) {
            return values;
        }
        values.flat_map(|value| match value {
            Value::Function(found) if is_new(value) => {
                Value::function(Candidate { wiring: file.symbol_id(symbol), ..Candidate::clone(found) }).into()
            }
            other => other.clone().into(),
        })
    }

    fn handed_back(&self, cx: &Context<'p>, call: Call<'p>) -> Option<Values<'p>> {
        tracer::handed_back(cx, call)
    }

    fn literal(&self, contents: &[Values<'p>], written: Written<'p>) -> Values<'p> {
        let contents: Vec<_> = contents.iter().flat_map(|values| values.iter().cloned()).collect();
        Container::holding(&contents, Layout::Written(written))
    }

    /// An object literal that is indexed is a table.
    fn entry_of(&self, cx: &Context<'p>, object: DefRef<'p>) -> Option<Values<'p>> {
        (object.kind() == DefKind::Object).then(|| object.body_scope())?;
        let members: Vec<_> = cx.take(object.members(), MAX_ENTRIES);
        let entries =
            members.into_iter().map(|it| types::values_of(cx, &names::of_bindings(cx, &[it], WantedKind::Anything)));
        Some(contents_of(&container_of(entries.collect())))
    }

    fn prefixed(&self, marker: DefRef<'p>) -> Values<'p> {
        let methods = marker.owner().map(|owner| Candidate::on(Value::instance_of(owner), marker));
        methods.map_or(Value::Unknown, Value::function).into()
    }

    /// A library's call returns a library's value, so no class of the project is guessed for it.
    fn made_by_library(&self, called: &Library<'p>) -> Values<'p> {
        Value::Library(called.instance()).into()
    }

    /// A library's function that is given a container most likely copies, sorts or lists it.
    fn passed_through(&self, cx: &Context<'p>, file: FileRef<'p>, arguments: &[Expr]) -> Values<'p> {
        arguments.first().map(|&first| types::eval(cx, file, first).filter(Value::is_container)).unwrap_or_default()
    }
}
