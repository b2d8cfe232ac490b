//! What a call runs and returns, and what a closure is passed.

pub mod applicability;
pub mod arguments;
mod labels;
pub mod overloads;
pub mod signatures;

use super::db::file::File;
use super::flow::contents_of;
use super::linker::Linker;
use super::names::lexical::{Defs, NameQuery};
use super::types::generics::is_generic;
use super::value::{Applied, Candidate, Candidates, DefRef, Library, LibrarySort, Value, Values};
use crate::ir::facts::{Context, DefKind, Expr, ExprId, ExprNode, Flags, Name, WantedKind};
use overloads::takes;

/// A call in any file.
#[derive(Clone, Copy)]
pub struct Call<'p> {
    pub file: &'p File,
    pub id: ExprId,
    pub callee: Expr,
    pub arguments: &'p [Expr],
    pub type_arguments: &'p [Expr],
    pub constructs: bool,
}

impl<'p> Call<'p> {
    pub fn at(file: &'p File, id: ExprId) -> Option<Self> {
        let ExprNode::Call { callee, ref arguments, ref type_arguments, constructs } = file.facts[id] else {
            return None;
        };
        Some(Self { file, id, callee, arguments, type_arguments, constructs })
    }

    pub fn is_in_constant_method(self) -> bool {
        let facts = &self.file.facts;
        let scopes = facts.head_of(self.callee).into_iter().flat_map(|site| facts.scopes_from(facts[site].scope));
        scopes.filter_map(|scope| facts[scope].owner).any(|owner| facts[owner].is(Flags::CONSTANT))
    }

    pub fn expr_node(self, argument: Expr) -> Option<&'p ExprNode> {
        if let Expr::Node(id) = argument { Some(&self.file.facts[id]) } else { None }
    }

    /// Each argument with the parameter that it is for, as far as that can be told.
    pub fn pairs(self, function: &Candidate<'p>) -> Vec<(Expr, DefRef<'p>)> {
        let types = &self.file.adapter.spec.types;
        if types.labels {
            return self.labelled_pairs(function).unwrap_or_default();
        }
        let parameters = written_parameters(function);
        let mut pairs = Vec::new();
        for (index, &argument) in self.arguments.iter().enumerate() {
            let rest = || parameters.iter().take(index + 1).find(|parameter| parameter.is(Flags::VARIADIC));
            let (value, parameter) = match self.expr_node(argument) {
                Some(&ExprNode::Keyword { name, value }) => {
                    (value, parameters.iter().find(|parameter| parameter.name() == self.file.facts.name(name)))
                }
                Some(ExprNode::Spread(_)) => break,
                _ if types.trailing_closures && index + 1 == self.arguments.len() && self.is_closure(argument) => {
                    (argument, parameters.last())
                }
                _ => (argument, rest().or(parameters.get(index))),
            };
            pairs.extend(parameter.map(|&parameter| (value, parameter)));
        }
        pairs
    }
}

/// The parameters that a call of `function` writes arguments for.
pub fn written_parameters<'p>(function: &Candidate<'p>) -> Defs<'p> {
    let def = function.def;
    // Called through its type, a method is given its receiver like any other argument.
    let is_unbound = matches!(function.receiver, Some(Value::Type(_))) && !def.is(Flags::CLASS_METHOD);
    // So is an extension that is called by its bare name, inside the static type that holds it.
    let is_unbound = is_unbound
        || def.receiver.is_some()
            && matches!(&function.receiver, Some(Value::Instance(of)) if of.def.is(Flags::STATIC));
    let parameters = def.parameters.iter().map(|&id| def.beside(id));
    parameters.filter(|parameter| is_unbound || !parameter.is(Flags::RECEIVER)).collect()
}

fn is_outside(callee: &Value) -> bool {
    match callee {
        Value::Function(function) => function.def.is_stub(),
        Value::Type(class) => class.def.is_stub(),
        other => matches!(other, Value::Library(_)),
    }
}

impl<'p> Linker<'p> {
    pub fn call_result(&mut self, file: &'p File, id: ExprId) -> Values<'p> {
        let Some(call) = Call::at(file, id) else { return Values::unknown() };
        self.once(
            |memory| &mut memory.evaluated().calls,
            (file.path_hash, id),
            Values::unknown,
            |linker| {
                let callees = linker.eval(file, call.callee);
                if linker.fills_optional_list(call) {
                    return callees;
                }
                let is_alone = callees.len() == 1;
                let mut results = callees.flat_map(|callee| match callee {
                    Value::Module(_) if !is_alone => Values::default(),
                    _ => linker.result_of(callee, call),
                });
                if linker.is_following_flows() && callees.iter().any(is_outside) {
                    results.absorb(linker.containers_passed_in(call));
                }
                results
            },
        )
    }

    /// Whether a call only writes out the last list of arguments of a function that is flagged `optional`.
    pub fn fills_optional_list(&mut self, call: Call<'p>) -> bool {
        let Expr::Node(inner) = call.callee else { return false };
        let Some(inner) = Call::at(call.file, inner).filter(|_| self.rules.types.optional_parentheses) else {
            return false;
        };
        let called = self.eval(call.file, inner.callee);
        called.iter().any(|value| matches!(value, Value::Function(function) if function.def.is(Flags::OPTIONAL)))
    }

    fn result_of(&mut self, callee: &Value<'p>, call: Call<'p>) -> Values<'p> {
        match callee {
            Value::Function(function) if function.def.kind == DefKind::Constructor => match function.def.owner() {
                Some(owner) => self.eval(owner.file, Expr::This(owner.id)).flat_map(|made| match made {
                    Value::Instance(of) => Value::Instance(Applied { is_receiver: false, ..of.clone() }).into(),
                    other => other.clone().into(),
                }),
                None => Values::unknown(),
            },
            Value::Function(function) if call.constructs => Value::Instance(Applied::bare(function.def)).into(),
            Value::Function(function) => self.result_of_function(function, call),
            Value::Type(_) => {
                self.instances(&callee.clone().into()).guessed_if(self.rules.types.tables).flat_map(|made| match made {
                    Value::Instance(made) => Value::Instance(self.constructed(made, call)).into(),
                    other => other.clone().into(),
                })
            }
            Value::Instance(_) if !call.constructs => {
                let methods = self.call_methods_for(callee, call);
                match methods.found.first() {
                    Some(method) => self.result_of_function(method, call).guessed_if(methods.others.is_guess),
                    None => Values::unknown(),
                }
            }
            Value::Library(Library { name, .. }) if call.constructs => {
                Value::library(*name, LibrarySort::Instance).into()
            }
            Value::Library(Library { name, sort })
                if self.rules.types.capitalised_types
                    && *sort != LibrarySort::Instance
                    && name.text.starts_with(char::is_uppercase) =>
            {
                Value::library(*name, LibrarySort::Instance).into()
            }
            // What a library makes is its own, and no name of a member should suggest otherwise.
            Value::Library(Library { name, sort: LibrarySort::Item }) if self.is_following_flows() => {
                Value::library(*name, LibrarySort::Instance).into()
            }
            Value::Container(_) => contents_of(&callee.clone().into()),
            _ => Values::unknown(),
        }
    }

    fn result_of_function(&mut self, function: &Candidate<'p>, call: Call<'p>) -> Values<'p> {
        let general = self.returned(function.def);
        if !is_generic(&general) {
            return self.specialise(&general, function);
        }
        let function = self.with_arguments(function.clone(), function.def, call, true);
        self.specialise(&general, &function)
    }

    /// A new instance of a generic type takes its type arguments from the call.
    fn constructed(&mut self, made: &Applied<'p>, call: Call<'p>) -> Applied<'p> {
        let generic = made.def.owner().filter(|_| made.def.kind == DefKind::Variant).unwrap_or(made.def);
        let parameters = self.type_parameters(generic);
        let is_given = made.arguments().iter().any(|argument| !argument.has_unknown());
        if parameters.is_empty() || is_given {
            return if generic == made.def { made.clone() } else { Applied::bare(generic) };
        }
        let constructor = self.constructors(&Applied::bare(made.def), call).found.into_iter().next();
        let known =
            self.with_arguments(constructor.unwrap_or(Candidate::plain(made.def)), generic, call, true).substitution;
        let argument =
            |parameter: &DefRef<'p>| known.iter().find(|(def, _)| def == parameter).map(|(_, value)| value.clone());
        let arguments = parameters.iter().map(|parameter| argument(parameter).unwrap_or_else(Values::unknown));
        Applied { def: generic, arguments: Some(arguments.collect()), is_receiver: false }
    }

    /// Adds to `function` what a call tells about the type parameters of `generic`.
    fn with_arguments(
        &mut self,
        mut function: Candidate<'p>,
        generic: DefRef<'p>,
        call: Call<'p>,
        closures_too: bool,
    ) -> Candidate<'p> {
        let mut known = std::mem::take(&mut function.substitution);
        for (&parameter, &written) in self.type_parameters(generic).iter().zip(call.type_arguments) {
            let written = self.eval(call.file, written);
            known.push((parameter, self.instances(&written)));
        }
        let pairs = call.pairs(&function);
        let is_omitted = |parameter: &DefRef| pairs.iter().all(|(_, given)| given != parameter);
        let defaults = written_parameters(&function).into_iter().filter(is_omitted);
        let defaults = defaults.filter_map(|parameter| Some((parameter.file, parameter.value?, parameter)));
        let given = pairs.iter().map(|&(argument, parameter)| (call.file, argument, parameter));
        for (file, argument, parameter) in given.chain(defaults) {
            let pattern = self.accepted_by(parameter);
            if is_generic(&pattern) && (closures_too || !matches!(argument, Expr::Def(_))) {
                let mut actual = self.eval(file, argument);
                if self.rules.types.exact_fit && parameter.is(Flags::VARIADIC) {
                    let all = pairs.iter().filter(|(_, given)| *given == parameter);
                    all.for_each(|&(other, _)| actual.absorb(self.eval(call.file, other)));
                    actual.is_guess |= actual.len() > 1;
                }
                self.learn(&pattern, &actual, &mut known);
            }
        }
        Candidate { substitution: known, ..function }
    }

    /// The declared type of one argument for `parameter`.
    pub fn accepted_by(&mut self, parameter: DefRef<'p>) -> Values<'p> {
        let declared = self.declared_values(parameter);
        if parameter.is(Flags::VARIADIC) { declared.flat_map(|all| self.element(all)) } else { declared }
    }

    /// The constructors that run when `made` is constructed by `call`. None if the type has only an implicit one.
    pub fn constructors(&mut self, made: &Applied<'p>, call: Call<'p>) -> Candidates<'p> {
        let instance = Value::Instance(made.clone());
        let named_as_type = self.own_members(made.def, made.def.name());
        let mut own = Candidates::default();
        for def in named_as_type.into_iter().filter(|def| def.kind == DefKind::Constructor) {
            own.found.push(Candidate { def, receiver: Some(instance.clone()), substitution: Vec::new(), wiring: None });
        }
        own.found.retain(|found| !self.rules.types.exact_calls || takes(found, call));
        let mut all = self.choose_overload(own, call.file, Some(call.id));
        all.absorb(self.inherited_constructors(&instance, call));
        all
    }

    pub fn inherited_constructors(&mut self, receiver: &Value<'p>, call: Call<'p>) -> Candidates<'p> {
        let mut all = Candidates::default();
        for name in &self.rules.types.constructors {
            let mut named =
                self.member(receiver, NameQuery { name: Name::new(name), want: WantedKind::Function, from: call.file });
            named.found.retain(|found| found.def.kind.is_callable());
            if self.rules.types.exact_calls {
                named.found.retain(|found| takes(found, call));
                named = self.choose_overload(named, call.file, Some(call.id));
                all.is_tied |= named.is_tied;
            }
            all.others.is_guess |= named.others.is_guess;
            all.found.extend(named.found);
        }
        all
    }

    /// The method that runs when an object is called.
    pub fn call_method(&mut self, object: &Value<'p>) -> Option<Candidate<'p>> {
        let name = Name::new(self.rules.types.call_method.as_deref()?);
        self.member(object, NameQuery { name, want: WantedKind::Function, from: self.file }).found.into_iter().next()
    }

    /// Those of an object's methods for calls that suit the arguments.
    pub fn call_methods_for(&mut self, object: &Value<'p>, call: Call<'p>) -> Candidates<'p> {
        let Some(name) = self.rules.types.call_method.as_deref().map(Name::new) else { return Candidates::default() };
        let mut methods = self.member(object, NameQuery { name, want: WantedKind::Function, from: self.file });
        if !self.rules.types.overloading {
            return methods.found.into_iter().next().map(Candidates::from).unwrap_or_default();
        }
        methods = self.choose_overload(methods, call.file, Some(call.id));
        if methods.is_tied { Candidates::default() } else { methods }
    }

    /// The function that a closure must be like, if it is to be a value of `expected`.
    fn signature_of(&mut self, expected: &Value<'p>) -> Option<Candidate<'p>> {
        match expected {
            Value::Function(signature) => Some(Candidate::clone(signature)),
            Value::Instance(open) if open.is_parameter() => {
                let bounds = self.bounds(open.def);
                bounds.iter().find_map(|bound| self.deeper(|linker| linker.signature_of(bound)).flatten())
            }
            Value::Instance(interface) => self.call_method(expected).or_else(|| {
                let members = self.all_members(interface.def);
                let abstract_methods: Defs = members.into_iter().filter(|member| member.is(Flags::SIGNATURE)).collect();
                let [def] = abstract_methods[..] else { return None };
                Some(Candidate {
                    def,
                    receiver: None,
                    substitution: self.substitution_for(interface, def),
                    wiring: None,
                })
            }),
            _ => None,
        }
    }

    /// The type of a closure's parameter, from the place where the closure is used.
    pub fn passed_by_context(&mut self, parameter: DefRef<'p>) -> Option<Values<'p>> {
        let closure = parameter.beside(parameter.file.facts[parameter.scope].owner?);
        let position =
            written_parameters(&Candidate::plain(closure)).iter().position(|&written| written == parameter)?;
        let expected = self.expected_by_context(closure)?;
        let signature = expected.iter().find_map(|expected| self.signature_of(expected))?;
        let declared = self.accepted_by(*written_parameters(&signature).get(position)?);
        Some(self.specialise(&declared, &signature).guessed_if(expected.is_guess))
    }

    /// The declared type of the place where a closure or an object literal is used.
    pub fn expected_by_context(&mut self, literal: DefRef<'p>) -> Option<Values<'p>> {
        Some(match literal.context? {
            Context::Declared(written) => {
                let written = self.eval(literal.file, written);
                self.instances(&written)
            }
            Context::ArgumentOf(call) => self.expected_of(Expr::Def(literal.id), Call::at(literal.file, call)?),
        })
    }

    pub fn expected_as(&mut self, file: &'p File, call: ExprId, argument: Expr) -> Values<'p> {
        let expected = Call::at(file, call).map(|call| self.expected_of(argument, call));
        expected.filter(|expected| !expected.is_empty()).unwrap_or_else(Values::unknown)
    }

    /// The declared type of the parameter that an argument is passed for.
    fn expected_of(&mut self, argument: Expr, call: Call<'p>) -> Values<'p> {
        self.eval(call.file, call.callee).flat_map(|callee| {
            let function = match callee {
                Value::Function(function) => Some(Candidate::clone(function)),
                Value::Type(made) => {
                    let own_parameters = || (!made.def.parameters.is_empty()).then(|| Candidate::plain(made.def));
                    self.constructors(made, call).found.into_iter().next().or_else(own_parameters)
                }
                _ => None,
            };
            let Some(function) = function else { return Values::default() };
            let Some(&(_, parameter)) = call.pairs(&function).iter().find(|(given, _)| *given == argument) else {
                return Values::default();
            };
            let generic = function.def;
            let function = self.with_arguments(function, generic, call, false);
            let declared = self.accepted_by(parameter);
            self.specialise(&declared, &function)
        })
    }
}
