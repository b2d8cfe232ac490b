//! Follows a variable backwards, to the arguments and assignments that give it a value.

use super::containers::{container_of, contents_of};
use super::index::Flow;
use crate::ir::facts::{Context, DefKind, Expr, ExprNode, Flags, Lookup, Name, NameId};
use crate::ir::wiring::{Assignment, Destination};
use crate::resolve::calls::Call;
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::limits::MAX_ENTRIES;
use crate::resolve::linker::Linker;
use crate::resolve::types::generics::is_generic;
use crate::resolve::value::{Candidate, DefRef, Value, Values};

/// Calls and assignments in a row that a value is followed through. Each multiplies the work and the wrong guesses.
const MAX_HOPS: u32 = 3;
/// A name that more files give values to is too common to follow beyond its own file.
const MAX_FLOW_FILES: usize = 12;
/// Places that give one name a value, not counting those that give it a function. Each costs an evaluation.
const MAX_FLOWS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum FlowKind {
    Calls,
    Stores,
    /// Those in one file, for what no other can name.
    OwnStores,
}

impl<'p> Linker<'p> {
    /// The `written` value of a variable, with all that is seen to flow into it.
    pub fn with_flows(&mut self, def: DefRef<'p>, mut values: Values<'p>) -> Values<'p> {
        if !self.follows_flows_of(def)
            || def.is(Flags::RECEIVER)
            || def.declared.is_some() && values.iter().all(is_settled)
        {
            return values;
        }
        self.read_body(def);
        if let (Some(_), Some(assigned)) = (def.declared, def.value) {
            values.absorb(self.eval(def.file, assigned));
        }
        values.absorb(self.hop(|linker| {
            let passed = if def.kind == DefKind::Parameter { linker.passed_to(def) } else { Values::default() };
            [passed, linker.stored_in(def)].into_iter().collect()
        }));
        values
    }

    /// A function's `written` result, with what its body and its doc comment add.
    pub fn with_results(&mut self, function: DefRef<'p>, mut values: Values<'p>) -> Values<'p> {
        if function.is_stub()
            || function.declared.is_some() && (values.iter().all(is_settled) || has_type_parameter(&values))
        {
            return values;
        }
        self.read_body(function);
        if let (Some(_), Some(returned)) = (function.declared, function.value) {
            values.absorb(self.eval(function.file, returned));
        }
        values.absorb(self.stored_in(function));
        values
    }

    /// Tests are many, and each would trace the same source again. There, names alone must do for what it holds.
    fn follows_flows_of(&self, def: DefRef) -> bool {
        !def.is_stub() && (def.file.is_test || !self.file.is_test)
    }

    fn hop(&mut self, step: impl FnOnce(&mut Self) -> Values<'p>) -> Values<'p> {
        if self.hops == MAX_HOPS {
            self.cutoffs.note_if(true);
            return Values::default();
        }
        self.hops += 1;
        let values = step(self);
        self.hops -= 1;
        values
    }

    fn passed_to(&mut self, parameter: DefRef<'p>) -> Values<'p> {
        let facts = &parameter.file.facts;
        let Some(function) = facts[parameter.scope].owner.map(|id| parameter.beside(id)) else {
            return Values::default();
        };
        if let Some(Context::ArgumentOf(call)) = function.context {
            let callee = Call::at(function.file, call).map(|call| self.eval(call.file, call.callee));
            return contents_of(&callee.unwrap_or_default());
        }
        let mut passed = Values::default();
        for name in self.names_of_calls(function) {
            for (file, flow) in self.flows_named(name, function, FlowKind::Calls) {
                let Some(call) = (if let Flow::Call(id) = flow { Call::at(file, id) } else { None }) else { continue };
                let Some(called) = self.as_called_by(call, function) else { continue };
                for (argument, _) in call.pairs(&called).into_iter().filter(|(_, given)| *given == parameter) {
                    passed.absorb(self.eval(file, argument));
                }
            }
        }
        if parameter.is(Flags::VARIADIC) { container_of(passed) } else { passed }
    }

    /// A constructor is also called by its class's name, and a function's result by that function's.
    fn names_of_calls(&mut self, function: DefRef<'p>) -> Vec<Name<'p>> {
        let (facts, types) = (&function.file.facts, &self.rules.types);
        let is_implied = types.constructors.iter().chain(&types.call_method).any(|name| name == function.name().text);
        let around =
            facts.scopes_from(function.scope).find_map(|scope| facts[scope].owner).map(|id| function.beside(id));
        let also = around.filter(|outer| is_implied || outer.kind.is_callable());
        let mut names: Vec<_> =
            [function].into_iter().chain(also).filter(|def| def.is_named()).map(DefRef::name).collect();
        names.dedup();
        names
    }

    /// `function` with the receiver that `call` gives it, if the call can run it.
    fn as_called_by(&mut self, call: Call<'p>, function: DefRef<'p>) -> Option<Candidate<'p>> {
        // Following the receiver of every call with this name is the dearest step of all, so only the first hop does.
        let written = self.as_written(|linker| linker.eval(call.file, call.callee));
        let is_wanted = self.hops == 1 && written.has_unknown() || !matches!(call.callee, Expr::Site(_));
        let callees = if is_wanted { self.eval(call.file, call.callee) } else { written };
        let mut named = Vec::new();
        for callee in callees.iter() {
            match callee {
                Value::Function(found) => named.push(Candidate::clone(found)),
                Value::Type(made) => named.extend(self.constructors(made, call).found),
                Value::Super(_) => named.extend(self.inherited_constructors(callee, call).found),
                _ => {}
            }
        }
        let found = named
            .into_iter()
            .find(|found| self.body_of(found.def) == Some(function.canonical()) || self.can_reach(found, function))?;
        Some(Candidate { def: function, ..found })
    }

    /// Whether a call of `base` can dispatch to `method`.
    fn can_reach(&mut self, base: &Candidate<'p>, method: DefRef<'p>) -> bool {
        let (Some(Value::Instance(receiver)), Some(owner)) = (&base.receiver, method.owner()) else { return false };
        base.def.name() == method.name() && self.dispatch_below(base).is_some() && self.is_subtype(owner, receiver.def)
    }

    pub fn is_subtype(&mut self, subtype: DefRef<'p>, ancestor: DefRef<'p>) -> bool {
        subtype == ancestor
            || self.ancestors(subtype).iter().any(|it| matches!(it, Value::Instance(of) if of.def == ancestor))
    }

    fn stored_in(&mut self, def: DefRef<'p>) -> Values<'p> {
        let is_shared = def.kind.holds_a_value() && (def.symbol.is_some() || def.owner().is_some());
        let holder =
            def.owner().filter(|owner| self.rules.untyped.is_none() && owner.is_named() && def.kind == DefKind::Field);
        let (mut whole, mut inside) = (Values::default(), Values::default());
        for name in [def].into_iter().chain(holder).filter(|def| def.name != NameId::NONE).map(DefRef::name) {
            for (file, flow) in
                self.flows_named(name, def, if is_shared { FlowKind::Stores } else { FlowKind::OwnStores })
            {
                let Flow::Assignment(position) = flow else { continue };
                let store = &file.facts.wiring.stores[position];
                if self.is_destination(def, file, store) {
                    let values = if matches!(store.target, Destination::Inside(_)) { &mut inside } else { &mut whole };
                    values.absorb(self.eval(file, store.value));
                }
            }
        }
        whole.absorb(container_of(inside));
        whole
    }

    fn is_destination(&mut self, def: DefRef<'p>, file: &'p File, store: &Assignment) -> bool {
        let mut is_holder = |written: Expr| {
            let written = self.eval(file, written);
            self.instances(&written)
                .iter()
                .any(|value| matches!(value, Value::Instance(of) if Some(of.def) == def.owner()))
        };
        match store.target {
            Destination::Field(written) => file.facts.name(store.name) == def.name() && is_holder(written),
            Destination::Position(written, position) => {
                let fields = def.file.facts.bound_in(def.scope).iter().map(|&id| def.beside(id));
                is_holder(written)
                    && fields.filter(|field| field.kind == DefKind::Field && field.at < def.at).count()
                        == position as usize
            }
            Destination::Whole(Expr::Site(site)) | Destination::Inside(Expr::Site(site)) => {
                // Of a name's many bindings, only those in this variable's own function can be meant.
                let is_elsewhere = def.symbol.is_none()
                    && def.region != 0
                    && file.facts.region_of(store.scope) != def.region
                    && def.owner().is_none();
                !is_elsewhere && self.candidates(file, site).found.iter().any(|found| found.def == def)
            }
            Destination::Whole(target) | Destination::Inside(target) => {
                target == Expr::Def(def.id) && std::ptr::eq(file, def.file)
            }
        }
    }

    /// The flows to `name` in the file of `def` and in others.
    fn flows_named(&mut self, name: Name, def: DefRef<'p>, kind: FlowKind) -> Vec<(&'p File, Flow)> {
        let key = Key::flows(def.file.adapter, name.hash);
        let mut files = vec![def.file];
        if kind != FlowKind::OwnStores {
            let is_too_common = self.is_published(key) && self.program.publisher_count(key) > MAX_FLOW_FILES;
            self.cutoffs.note_if(is_too_common);
            if !is_too_common {
                files.extend(self.publishers(key).filter(|file| !std::ptr::eq(*file, def.file)));
            }
            files.extend(Some(self.file).filter(|own| own.is_test && !std::ptr::eq(*own, def.file)));
        }
        let mut flows = Vec::new();
        for file in files {
            self.read_in(
                file,
                || if kind == FlowKind::Calls { Key::flows_in } else { Key::stores_in }(file, name.hash),
            );
            let is_wanted = |flow: &&Flow| matches!(flow, Flow::Call(_)) == (kind == FlowKind::Calls);
            let named = file.flows().named(name).iter().filter(is_wanted).map(|&flow| (file, flow));
            flows.append(&mut self.cutoffs.take(named, MAX_ENTRIES - flows.len()));
        }
        let further = flows.split_off(flows.len().min(MAX_FLOWS));
        for (file, flow) in further {
            let gives_a_function = self.gives_a_function(file, flow);
            self.cutoffs.note_if(!gives_a_function);
            flows.extend(gives_a_function.then_some((file, flow)));
        }
        flows
    }

    /// Whether a flow adds an entry to a table of functions, as far as names alone tell.
    fn gives_a_function(&mut self, file: &'p File, flow: Flow) -> bool {
        let given = match flow {
            Flow::Call(id) => Call::at(file, id).map_or(&[][..], |call| call.arguments),
            Flow::Assignment(position) => std::slice::from_ref(&file.facts.wiring.stores[position].value),
        };
        given.iter().any(|&given| {
            let value = match given {
                Expr::Node(id) if let ExprNode::Keyword { value, .. } = file.facts[id] => value,
                _ => given,
            };
            match value {
                Expr::Def(id) => file.facts[id].kind.is_callable() && file.facts[id].symbol.is_some(),
                Expr::Site(site) if matches!(file.facts[site].lookup, Lookup::Lexical) => {
                    self.candidates(file, site).found.iter().any(|found| found.def.kind == DefKind::Function)
                }
                _ => false,
            }
        })
    }
}

/// Whether a declared type says all that flows could: it is neither a function's nor a container's, nor structural.
fn is_settled(declared: &Value) -> bool {
    match declared {
        Value::Instance(of) if of.def.is_stub() => {
            of.def.file.facts.bound_in(of.def.inner.unwrap_or_default()).is_empty()
        }
        Value::Instance(of) => !of.def.is(Flags::STRUCTURAL) && !of.is_parameter() && of.def.kind != DefKind::Interface,
        _ => false,
    }
}

/// Then the result depends on each call's own arguments, which its body would mix up.
fn has_type_parameter(result: &Values) -> bool {
    is_generic(result) && !result.iter().any(|value| matches!(value, Value::Function(_)))
}
