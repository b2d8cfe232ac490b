//! Keyword arguments and the keys of literals: names that set a field of something else.

use super::{Call, written_parameters};
use crate::base::SymbolId;
use crate::ir::facts::{DefKind, Expr, Flags, Label, WantedKind};
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::value::{Candidate, DefRef, Value, Values};

/// The fields that a label sets.
#[derive(Default)]
pub struct Labelled {
    pub fields: Vec<SymbolId>,
    /// It may set a field of its name that is not among them.
    pub is_open: bool,
}

impl<'p> Linker<'p> {
    pub fn labelled(&mut self, label: &Label) -> Labelled {
        let (labelled, is_cut_off) = self.with_cutoff(|linker| linker.fields_set_by(label));
        if is_cut_off { Labelled { fields: Vec::new(), is_open: true } } else { labelled }
    }

    fn fields_set_by(&mut self, label: &Label) -> Labelled {
        let file = self.file;
        let query = NameQuery { name: file.facts.name(label.name), want: WantedKind::Anything, from: file };
        let call = if let Expr::Node(id) = label.of { Call::at(file, id) } else { None };
        let holders = match (call, label.of) {
            (Some(call), _) => self.eval(file, call.callee),
            (None, Expr::Def(id)) => self.expected_by_context(DefRef { file, id }).unwrap_or_else(Values::unknown),
            _ => Values::unknown(),
        };
        let is_parameter_of = |function: &Candidate| {
            written_parameters(function).iter().any(|given| given.name() == query.name && !given.is(Flags::VARIADIC))
        };
        let mut labelled = Labelled { fields: Vec::new(), is_open: holders.is_guess || holders.is_empty() };
        for holder in holders.iter() {
            let (made, is_parameter) = match (holder, call) {
                (Value::Function(function), Some(_)) if is_parameter_of(function) => continue,
                (Value::Type(made), Some(call)) => {
                    (made, self.constructors(made, call).found.iter().any(is_parameter_of))
                }
                (Value::Instance(expected), None) => (expected, false),
                _ => {
                    labelled.is_open = true;
                    continue;
                }
            };
            let members = self.member(&Value::Instance(made.clone()), query).found;
            let settable = members.iter().filter(|member| {
                call.is_none() || member.def.kind != DefKind::Function || made.def.kind == DefKind::Interface
            });
            let fields: Vec<_> = settable.filter_map(|member| member.def.symbol()).collect();
            // A constructor's parameter is not the field that it fills, though they are often renamed together.
            labelled.is_open |= is_parameter != fields.is_empty();
            labelled.fields.extend(fields.into_iter().filter(|_| !is_parameter && !holders.is_guess));
        }
        labelled
    }
}
