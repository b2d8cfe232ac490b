//! The values of expressions and definitions.

use std::rc::Rc;

use crate::base::SymbolId;
use crate::ir::facts::{DefKind, Expr, ExprId, ExprNode, Flags, Name, SiteId, WantedKind};
use crate::language::spec::Rebinding;
use crate::resolve::db::file::File;
use crate::resolve::flow::{container_of, contents_of};
use crate::resolve::limits::MAX_ENTRIES;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::value::{Applied, Candidate, Candidates, DefRef, Library, LibrarySort, Module, Value, Values};

impl<'p> Linker<'p> {
    pub fn eval(&mut self, file: &'p File, expr: Expr) -> Values<'p> {
        let def = |id| DefRef { file, id };
        match expr {
            Expr::Unknown => Values::unknown(),
            Expr::Nothing => Values::default(),
            Expr::Site(site) => {
                let candidates = self.candidates(file, site);
                let values = self.values_at(&file.facts[site], file, &candidates);
                self.note_wiring(file, file.facts[site].caller, values)
            }
            Expr::Def(id) => {
                let values = self.value_of(def(id));
                self.note_wiring(file, file.facts[id].key, values)
            }
            Expr::This(owner) => self.receiver_in(def(owner), Value::Instance),
            Expr::ThisType(owner) => self.receiver_in(def(owner), Value::Type),
            Expr::Super(owner) => self.receiver_in(def(owner), |applied| Value::Super(applied.def)),
            Expr::Module(scope, levels) => self.module_above(file, scope, levels),
            Expr::Builtin(name) => self.builtin(file.facts.name(name)),
            Expr::Node(id) => self.deeper(|linker| linker.eval_node(file, id)).unwrap_or_else(Values::unknown),
        }
    }

    /// Notes on each function the first symbol that has taken it as a value.
    fn note_wiring(&self, file: &File, symbol: u32, values: Values<'p>) -> Values<'p> {
        let is_new = |value: &Value| matches!(value, Value::Function(found) if found.wiring.is_none());
        if !self.is_following_flows() || !values.iter().any(is_new) {
            return values;
        }
        let wiring = file.id.map(|file| SymbolId::new(file, symbol));
        values.flat_map(|value| match value {
            Value::Function(found) if is_new(value) => {
                Value::Function(Rc::new(Candidate { wiring, ..Candidate::clone(found) })).into()
            }
            other => other.clone().into(),
        })
    }

    fn eval_node(&mut self, file: &'p File, id: ExprId) -> Values<'p> {
        match file.facts[id] {
            ExprNode::Call { .. } => self.call_result(file, id),
            ExprNode::Keyword { value, .. } => self.eval(file, value),
            ExprNode::Spread(values) | ExprNode::Element(values) => {
                self.eval(file, values).flat_map(|value| self.element(value))
            }
            ExprNode::Index { base: Expr::Site(array), .. } if self.is_array(file, array) => {
                self.eval(file, Expr::Site(array))
            }
            ExprNode::Index { base, ref arguments } => {
                self.eval(file, base).flat_map(|base| self.index(base, file, arguments))
            }
            ExprNode::Either(ref alternatives) => {
                self.cutoffs.note_if(alternatives.len() > MAX_ENTRIES);
                alternatives.iter().take(MAX_ENTRIES).map(|&expr| self.eval(file, expr)).collect()
            }
            ExprNode::Tuple(ref parts) => {
                Value::Tuple(parts.iter().map(|&part| self.eval(file, part)).collect()).into()
            }
            ExprNode::Part { tuple, index } => {
                self.eval(file, tuple).flat_map(|tuple| self.part(tuple, index as usize))
            }
            ExprNode::Payload { constructor, value, field } => {
                let query = NameQuery { name: file.facts.name(field), want: WantedKind::Value, from: file };
                let whole = self.eval(file, value);
                let constructors = self.eval(file, constructor);
                if self.rules.types.extractor_method.is_some() {
                    return self.extracted(&constructors, &whole, query);
                }
                constructors.flat_map(|constructor| self.payload(constructor, &whole, query))
            }
            ExprNode::Unwritten { object, name, want } => {
                let query = NameQuery { name: file.facts.name(name), want, from: file };
                self.eval(file, object).flat_map(|object| {
                    let member = self.member(object, query);
                    self.values_of(&member)
                })
            }
            ExprNode::Instance(written) => {
                let written = self.eval(file, written);
                self.instances(&written)
            }
            ExprNode::LambdaReceiver { closure, outer } => {
                self.read_body(DefRef { file, id: closure });
                self.lambda_receiver(DefRef { file, id: closure }).unwrap_or_else(|| self.eval(file, outer))
            }
            ExprNode::Expected { call, argument } => self.expected_as(file, call, argument).flat_map(type_of),
            ExprNode::Namespace { path, from } => self.namespace_at(file, file.facts.name(path), from).into(),
            ExprNode::TypeOf(value) => self.eval(file, value).flat_map(type_of),
            ExprNode::Literal { type_name, ref contents } => {
                let contents: Rc<[_]> =
                    contents.iter().map(|&expr| self.eval(file, expr)).map(mixed_is_a_guess).collect();
                let container = if self.is_following_flows() {
                    container_of(contents.iter().cloned().collect())
                } else {
                    Values::default()
                };
                let literal = self.builtin_instance(file.facts.name(type_name)).flat_map(|literal| match literal {
                    Value::Instance(of) => {
                        Value::Instance(Applied { arguments: Some(contents.clone()), ..of.clone() }).into()
                    }
                    other => other.clone().into(),
                });
                [literal, container].into_iter().collect()
            }
            ExprNode::ResultOf { object, method } => {
                self.eval(file, object).flat_map(|object| self.result_of_method(object, file.facts.name(method)))
            }
            ExprNode::Prefixed(marker) => {
                match (DefRef { file, id: marker }).owner().filter(|_| self.is_following_flows()) {
                    Some(owner) => {
                        let receiver = Some(Value::Instance(Applied::bare(owner)));
                        Value::Function(Rc::new(Candidate { receiver, ..Candidate::plain(owner.beside(marker)) }))
                            .into()
                    }
                    None => Values::unknown(),
                }
            }
            ExprNode::Provided(signal) => self.provided(file, signal),
            ExprNode::Narrowed { value, to } => {
                let tested = self.eval(file, to).flat_map(|to| match to {
                    Value::Tuple(types) => types.iter().cloned().collect(),
                    single => single.clone().into(),
                });
                let mut narrowed = self.instances(&tested);
                // A project's type may extend the library's type that was tested for.
                if narrowed.iter().any(|value| value.is_unknown() || value.library_type().is_some()) {
                    narrowed.absorb(self.eval(file, value));
                }
                narrowed
            }
        }
    }

    pub fn values_of(&mut self, candidates: &Candidates<'p>) -> Values<'p> {
        let mut values = candidates.others.clone();
        for found in &candidates.found {
            let value = match found.def.kind {
                DefKind::Function | DefKind::Constructor | DefKind::Macro => {
                    Value::Function(Rc::new(found.clone())).into()
                }
                _ => {
                    let general = self.value_of(found.def);
                    self.specialise(&general, found)
                }
            };
            values.absorb(value);
        }
        let is_binding = |found: &&Candidate| {
            found.def.kind.holds_a_value() || matches!(found.def.kind, DefKind::Type | DefKind::Class)
        };
        if candidates.found.iter().filter(is_binding).count() > 1 { mixed_is_a_guess(values) } else { values }
    }

    /// A definition's value, before anything is known of the way by which it was reached.
    pub fn value_of(&mut self, def: DefRef<'p>) -> Values<'p> {
        match def.kind {
            DefKind::Class if def.is(Flags::SINGLETON) => Value::Instance(Applied::bare(def)).into(),
            DefKind::Function | DefKind::Constructor | DefKind::Macro => {
                Value::Function(Rc::new(Candidate::plain(def))).into()
            }
            DefKind::Class
            | DefKind::Interface
            | DefKind::Enum
            | DefKind::Variant
            | DefKind::Type
            | DefKind::TypeParameter => Value::Type(Applied::bare(def)).into(),
            DefKind::Object => Value::Instance(Applied::bare(def)).into(),
            DefKind::Module => {
                def.inner.map_or(Value::Unknown, |scope| Value::Module(Module::Scope(def.file, scope))).into()
            }
            DefKind::Property => self.returned(def),
            DefKind::Extension | DefKind::Alias | DefKind::Glob | DefKind::Route | DefKind::Test => Values::unknown(),
            DefKind::Field | DefKind::Variable | DefKind::Parameter => {
                let work = |linker: &mut Self| {
                    let written = linker.held_by(def);
                    if linker.is_following_flows() { linker.with_flows(def, written) } else { written }
                };
                self.once(|memory| &mut memory.evaluated().values, def, Values::unknown, work)
            }
        }
    }

    fn held_by(&mut self, def: DefRef<'p>) -> Values<'p> {
        let declared = def.declared.map(|_| self.declared_values(def));
        // `auto` leaves the type to the value, and so, less surely, does a type that is not understood.
        let is_vague = declared.as_ref().is_some_and(|declared| matches!(declared[..], [Value::Unknown]));
        if let Some(declared) = declared.filter(|declared| def.value.is_none() || !is_vague && !declared.is_empty()) {
            return declared;
        }
        self.read_body(def);
        let assigned = def.value.map(|value| self.eval(def.file, value));
        match (def.kind, assigned) {
            (DefKind::Parameter, default) if !def.is(Flags::RECEIVER) => {
                let mut passed = self.passed_by_context(def).unwrap_or_else(Values::unknown);
                passed.absorb(default.unwrap_or_default());
                passed
            }
            (_, Some(assigned)) => assigned.guessed_if(is_vague),
            (DefKind::Variable, None)
                if self.rules.scopes.rebinding == Rebinding::Assigns
                    && def.declaration.end.checked_sub(def.at) == Some(def.name().text.len() as u32) =>
            {
                Values::default()
            }
            (_, None) => Values::unknown(),
        }
    }

    /// Instances of a definition's written type.
    pub fn declared_values(&mut self, def: DefRef<'p>) -> Values<'p> {
        let function = def.file.facts[def.scope].owner.filter(|_| def.kind == DefKind::Parameter);
        self.read_header(function.map_or(def, |function| def.beside(function)));
        let written = def.declared.map_or_else(Values::unknown, |declared| self.eval(def.file, declared));
        self.instances(&written)
    }

    pub fn returned(&mut self, function: DefRef<'p>) -> Values<'p> {
        let work = |linker: &mut Self| {
            let written = linker.written_result(function);
            if linker.is_following_flows() { linker.with_results(function, written) } else { written }
        };
        self.once(|memory| &mut memory.evaluated().returns, function, Values::unknown, work)
    }

    fn written_result(&mut self, function: DefRef<'p>) -> Values<'p> {
        if function.declared.is_some() {
            return self.declared_values(function);
        }
        if function.is_named() && !self.rules.types.inferred_returns {
            return Values::unknown();
        }
        self.read_body(function);
        let returned = function.value.map_or_else(Values::unknown, |value| self.eval(function.file, value));
        let returned = self.specialised_to_subtype(function, returned);
        // An override is free to return something else.
        let is_open = function.owner().is_some()
            && !self.rules.types.exact_calls
            && !returned.iter().all(|value| matches!(value, Value::Instance(of) if of.is_receiver));
        mixed_is_a_guess(returned).guessed_if(is_open)
    }

    /// What a method returns that the language calls by itself.
    fn result_of_method(&mut self, object: &Value<'p>, name: Name<'p>) -> Values<'p> {
        let method = self.member(object, NameQuery { name, want: WantedKind::Function, from: self.file });
        let Some(method) = method.found.first() else { return Values::unknown() };
        let general = self.returned(method.def);
        self.specialise(&general, method)
    }

    /// The receiver, inside a type or an extension of one.
    fn receiver_in(&mut self, owner: DefRef<'p>, make: impl Fn(Applied<'p>) -> Value<'p>) -> Values<'p> {
        if owner.kind != DefKind::Extension {
            let parameters = self.type_parameters(owner);
            let own = parameters.iter().map(|&parameter| Value::Instance(Applied::bare(parameter)).into());
            let arguments = (!parameters.is_empty()).then(|| own.collect());
            return make(Applied { def: self.whole(owner), arguments, is_receiver: true }).into();
        }
        let written = self.declared_values(owner);
        if let [Value::Instance(extended)] = &written[..] {
            return make(Applied { is_receiver: true, ..extended.clone() }).into();
        }
        match self.extended_by(owner)[..] {
            [extended] if extended.kind.is_callable() => make(Applied::bare(extended)).into(),
            _ => written,
        }
    }

    pub fn builtin(&mut self, name: Name<'p>) -> Values<'p> {
        match self.in_stub(NameQuery { name, want: WantedKind::Type, from: self.file }) {
            Some(declared) => self.values_of(&declared),
            None => Value::library(name, LibrarySort::Item).into(),
        }
    }

    pub fn builtin_instance(&mut self, name: Name<'p>) -> Values<'p> {
        let builtin = self.builtin(name);
        self.instances(&builtin)
    }

    /// The values that have the given types.
    pub fn instances(&mut self, types: &Values<'p>) -> Values<'p> {
        let library = &self.rules.library;
        types.flat_map(|written| match written {
            Value::Type(alias) if alias.def.kind == DefKind::Type => self.expand_alias(alias),
            Value::Type(class)
                if class.def.is_stub() && library.class_type.as_deref() == Some(class.def.name().text) =>
            {
                let instances = class.arguments().first().cloned().unwrap_or_else(Values::unknown);
                instances.flat_map(type_of)
            }
            Value::Type(applied) => Value::Instance(applied.clone()).into(),
            Value::Library(Library { name, sort }) => {
                let is_open = matches!(sort, LibrarySort::MemberOf(_))
                    || library.dynamic_types.iter().any(|open| open == name.text);
                if is_open { Values::unknown() } else { Value::library(*name, LibrarySort::Instance).into() }
            }
            Value::Tuple(parts) => {
                let convert =
                    |linker: &mut Self| Value::Tuple(parts.iter().map(|part| linker.instances(part)).collect());
                self.deeper(convert).unwrap_or(Value::Unknown).into()
            }
            Value::Function(_) => written.clone().into(),
            Value::Instance(applied) if applied.is_receiver || self.rules.types.tables => written.clone().into(),
            Value::Module(_) if self.rules.modules.are_types => written.clone().into(),
            // Beside a module stands what it exports as a whole.
            Value::Module(_) if types.len() > 1 => Values::default(),
            _ => Values::unknown(),
        })
    }

    /// Whether a name is a pointer or array, which has the type of its elements.
    fn is_array(&mut self, file: &'p File, name: SiteId) -> bool {
        let candidates = self.candidates(file, name);
        let is_library = |value: &Value| value.library_type().is_some();
        matches!(&candidates.found[..], [found] if found.def.is(Flags::INDIRECT))
            && !self.values_of(&candidates).iter().any(is_library)
    }

    /// A generic type with its arguments, or an element of a container.
    fn index(&mut self, base: &Value<'p>, file: &'p File, arguments: &[Expr]) -> Values<'p> {
        match base {
            Value::Type(_) if self.rules.types.tables || self.rules.types.mixins => Values::unknown(),
            Value::Type(generic) if generic.def.kind != DefKind::Enum || self.rules.scopes.separate_types => {
                let written: Vec<_> = arguments.iter().map(|&argument| self.eval(file, argument)).collect();
                let arguments = written.iter().map(|argument| self.instances(argument)).collect();
                Value::Type(Applied { arguments: Some(arguments), ..generic.clone() }).into()
            }
            Value::Library(Library {
                sort: LibrarySort::Item | LibrarySort::Standard | LibrarySort::Unbound,
                name,
            }) if !arguments.is_empty() && name.text.starts_with(char::is_alphabetic) => {
                // A library's generic type may be a mere wrapper, and its table may hold anything.
                Values::from(base.clone()).guessed_if(true)
            }
            Value::Function(_) => base.clone().into(),
            Value::Instance(container) => match self.library_views(container).first() {
                Some(view) if self.type_parameters(view.def).len() < view.arguments().len() => {
                    mixed_is_a_guess(view.arguments().iter().cloned().collect())
                }
                Some(view) => view.arguments().last().cloned().unwrap_or_else(Values::unknown),
                None if self.is_following_flows() && container.def.kind == DefKind::Object => {
                    contents_of(&self.container_of_members(container))
                }
                None => match &self.rules.types.index_method {
                    Some(method) => self.result_of_method(base, Name::new(method)),
                    None => Values::unknown(),
                },
            },
            _ => self.element(base),
        }
    }

    pub fn element(&mut self, container: &Value<'p>) -> Values<'p> {
        match container {
            Value::Tuple(parts) => mixed_is_a_guess(parts.iter().cloned().collect()),
            Value::Container(_) => contents_of(&container.clone().into()),
            Value::Instance(container) => {
                let views = self.library_views(container);
                views.last().and_then(|view| view.arguments().first().cloned()).unwrap_or_else(Values::unknown)
            }
            _ => Values::unknown(),
        }
    }

    fn part(&mut self, whole: &Value<'p>, index: usize) -> Values<'p> {
        match whole {
            Value::Tuple(parts) => parts.get(index).cloned().unwrap_or_else(Values::unknown),
            Value::Instance(tuple)
                if tuple.def.is_stub() && self.type_parameters(tuple.def).len() < tuple.arguments().len() =>
            {
                tuple.arguments().get(index).cloned().unwrap_or_else(Values::unknown)
            }
            _ if self.rules.types.optional_second_result => {
                if index == 0 {
                    whole.clone().into()
                } else {
                    Values::unknown()
                }
            }
            Value::Instance(of) if self.rules.types.positional_fields => {
                let constructor = self.own_members(of.def, of.def.name()).first().copied().unwrap_or(of.def);
                let Some(&parameter) = constructor.get().parameters.get(index) else { return self.element(whole) };
                let name = constructor.beside(parameter).name();
                let field = self.member(whole, NameQuery { name, want: WantedKind::Value, from: self.file });
                self.values_of(&field.non_empty().unwrap_or_else(Candidates::unknown))
            }
            _ => self.element(whole),
        }
    }

    /// A value as each of the stub's generic types that it is one of, nearest first.
    fn library_views(&mut self, applied: &Applied<'p>) -> Vec<Applied<'p>> {
        let mut views = vec![applied.clone()];
        for ancestor in self.ancestors(applied.def).iter() {
            if let [Value::Instance(view)] = &self.as_seen_from(ancestor, applied)[..] {
                views.push(view.clone());
            }
        }
        views.retain(|view| view.def.is_stub() && !view.arguments().is_empty());
        views
    }

    fn payload(&mut self, constructor: &Value<'p>, whole: &Values<'p>, field: NameQuery<'p>) -> Values<'p> {
        let Value::Type(constructor) = constructor else { return Values::unknown() };
        let Some(&def) = self.own_members(constructor.def, field.name).first() else { return Values::unknown() };
        let general = self.value_of(def);
        let substitution = match &whole[..] {
            [Value::Instance(holder)] => self.substitution_for(holder, def),
            _ => Vec::new(),
        };
        self.specialise(&general, &Candidate { def, receiver: None, substitution, wiring: None })
            .guessed_if(whole.is_guess)
    }
}

fn type_of<'p>(value: &Value<'p>) -> Values<'p> {
    if let Value::Instance(of) = value { Value::Type(of.clone()) } else { Value::Unknown }.into()
}

/// Where code gives a value different types at different times, each of them is only possible.
fn mixed_is_a_guess(values: Values) -> Values {
    let is_mixed = values.iter().any(|value| !value.resembles(&values[0], 0));
    values.guessed_if(is_mixed)
}
