//! From what a site names to the edges that it makes.

use smallvec::SmallVec;

use crate::base::{Evidence, Receiver, Role, SymbolId, Via};
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Name, Site, SiteId};
use crate::language::spec::Strategy;
use crate::resolve::calls::{self, Call, filters};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::flow::names_its_function;
use crate::resolve::resolution::{Outcome, Resolution};
use crate::resolve::strategies::{kotlin, scala, swift};
use crate::resolve::value::{Applied, Candidate, Candidates, Library, LibraryKind, Making, Module, Value, Values};
use crate::resolve::{names, types};

pub fn resolve(cx: &Context, id: SiteId) -> Resolution {
    let file = cx.home();
    let (resolution, is_cut_off) =
        cx.with_cutoff(|| resolution_of(cx, file.site(id), &names::candidates(cx, file, id)));
    if is_cut_off { resolution.into_incomplete() } else { resolution }
}

pub fn resolution_of<'p>(cx: &Context<'p>, site: &Site, candidates: &Candidates<'p>) -> Resolution {
    let is_guess = candidates.is_tied || candidates.others.is_guess || candidates.others.has_unknown();
    let mut resolution =
        Resolution { outcome: Outcome::Unknown, is_guess, is_incomplete: false, targets: SmallVec::new() };
    if candidates.is_tied {
        return resolution;
    }
    // In `table[key]()` the name is only read.
    let is_indexed =
        |call: &Call| !matches!(call.callee, Expr::Site(_)) && candidates.defs().all(|def| def.kind().holds_a_value());
    match Call::of(cx.home(), site).filter(|call| !is_indexed(call)) {
        Some(call) => CallEdges { cx, call, into: &mut resolution }.add_all(candidates),
        None => add_mentions(cx, site, candidates, &mut resolution),
    }
    for origin in candidates.defs().filter_map(DefRef::origin).filter(|origin| !origin.kind().has_members()) {
        resolution.add(origin.symbol(), Role::Reference, Via::Implicit, None, false);
    }
    let is_project =
        resolution.targets.iter().any(|target| target.symbol.file().is_some() && target.via == Via::Direct);
    resolution.outcome = if is_project { Outcome::Project } else { outcome_of(candidates) };
    resolution
}

fn outcome_of(candidates: &Candidates) -> Outcome {
    let defined = candidates.defs().map(|def| match def.symbol() {
        Some(_) => Outcome::Project,
        None if def.is_stub() => Outcome::Library,
        None => Outcome::Local,
    });
    let others = candidates.others.iter().map(|other| match other {
        Value::Unknown | Value::Unresolved(_) => Outcome::Unknown,
        Value::Library(Library { kind: LibraryKind::Unbound, .. }) => Outcome::Unbound,
        Value::Library(_) => Outcome::Library,
        Value::Module(_) => Outcome::Project,
        _ => Outcome::Local,
    });
    defined.chain(others).max().unwrap_or(Outcome::Unknown)
}

/// The edges of a site that is no call, though naming something may still run it.
fn add_mentions<'p>(cx: &Context<'p>, site: &Site, candidates: &Candidates<'p>, into: &mut Resolution) {
    let role = if site.role == Role::Call { Role::Reference } else { site.role };
    for found in &candidates.found {
        let symbol = found.def.symbol();
        if scala::runs_by_name(cx, found, cx.home(), site) {
            into.add(symbol, Role::Call, Via::Direct, calls::dispatch_below(cx, found), false);
        } else if found.def.kind() == DefKind::Property || kotlin::runs_as_property(cx, found, cx.home(), site) {
            into.add(symbol, Role::Call, Via::Implicit, calls::dispatch_below(cx, found), false);
        } else {
            into.add(symbol, role, Via::Direct, None, false);
        }
    }
    if let (Role::Import, Some(Value::Module(Module::Scope(file, _)))) = (role, candidates.others.first()) {
        into.add(file.id().map(SymbolId::of_file), role, Via::Direct, None, false);
    }
}

fn shape_of<'p>(cx: &Context<'p>, call: Call<'p>) -> usize {
    calls::shape_of(cx, call.arguments.iter().map(|&argument| swift::labelled(call, argument).0))
}

/// Adds the edge by which a call of a library's method reaches the project's overrides of it.
pub fn add_library_call<'p>(
    cx: &Context<'p>,
    call: Call<'p>,
    (owner, name): (Name, Name),
    receiver: Option<SymbolId>,
    into: &mut Resolution,
) {
    let Some(type_id) = receiver else { return };
    let method = calls::library_method_id(cx, owner, name, shape_of(cx, call));
    let receiver = Receiver { type_id, filter: filters::of_arguments(cx, call) };
    into.add(Some(method), Role::Call, Via::Direct, Some(receiver), false);
}

/// In a typed language, a variable that is given a literal may have a wider type.
fn is_exact(cx: &Context, object: &Value) -> bool {
    cx.spec.untyped.is_some() && matches!(object, Value::Instance(of) if of.making != Making::Unknown)
}

/// Whether an object of the home file is made on the spot, or all that is known of it is literals and the like.
pub fn is_only_made_exactly(cx: &Context, object: Expr) -> bool {
    let objects = types::eval(cx, cx.home(), object);
    let is_new = matches!(object, Expr::Node(id) if Call::at(cx.home(), id).is_some_and(|call| call.constructs));
    is_new && cx.spec.untyped.is_some() && objects.iter().all(|it| it.library_type().is_some())
        || objects.iter().any(|it| is_exact(cx, it)) && objects.iter().all(|it| it.is_unknown() || is_exact(cx, it))
}

/// Collects the edges of one call.
struct CallEdges<'a, 'p> {
    cx: &'a Context<'p>,
    call: Call<'p>,
    into: &'a mut Resolution,
}

impl<'p> CallEdges<'_, 'p> {
    fn add_all(&mut self, candidates: &Candidates<'p>) {
        candidates.found.iter().for_each(|found| self.add_definition(found, candidates));
        if !candidates.defs().any(|def| def.kind().holds_a_value() || def.kind() == DefKind::Property) {
            return self.add_called(&candidates.others, Via::Direct);
        }
        // Initialising a pointer constructs nothing, and a constructor that is named is already an edge.
        let constructs_nothing = |def: DefRef| def.is(Flags::INDIRECT) || def.kind() == DefKind::Constructor;
        if !(self.call.constructs && candidates.defs().any(constructs_nothing)) {
            self.add_called(&types::values_of(self.cx, candidates), Via::Callback);
        }
    }

    fn add_definition(&mut self, found: &Candidate<'p>, all: &Candidates<'p>) {
        let (cx, call, def) = (self.cx, self.call, found.def);
        let role = match def.kind() {
            DefKind::Property => {
                // Such a property is also a method, and this call of it is written out.
                let via = if def.is(Flags::ALSO_METHOD) { Via::Direct } else { Via::Implicit };
                return self.into.add(def.symbol(), Role::Call, via, calls::dispatch_below(cx, found), false);
            }
            kind if kind.has_members() && cx.uses(Strategy::SolidityConversions) && !call.constructs => Role::Type,
            kind if kind.has_members() || kind == DefKind::Type => {
                // A server that names the constructor too has already chosen among them.
                let is_chosen = all.defs().any(|other| other.kind().is_callable() && other.owner().is_some());
                let made = types::instances(cx, &Value::Type(Applied::bare(def)).into());
                if is_chosen || self.add_constructors(&made, Via::Direct) { Role::Construction } else { Role::Call }
            }
            DefKind::Field if call.constructs => Role::Reference,
            _ => {
                let is_named =
                    matches!(call.callee, Expr::Site(it) if call.file.name(call.file.site(it).name) == def.name());
                let is_call_method = cx.spec.types.call_method.as_deref() == Some(def.name().text);
                return self.add_function(
                    found,
                    if is_call_method && !is_named { Via::Implicit } else { Via::Direct },
                    false,
                );
            }
        };
        self.into.add(def.symbol(), role, Via::Direct, None, false);
    }

    fn add_function(&mut self, function: &Candidate<'p>, via: Via, is_guess: bool) {
        let (cx, def) = (self.cx, function.def);
        let around = kotlin::dispatch_receiver(cx, def, self.call).and_then(|class| calls::type_id(cx, class));
        let receiver =
            calls::dispatch_below(cx, function).map(|it| Receiver { type_id: around.unwrap_or(it.type_id), ..it });
        if !def.is_stub() {
            return self.into.add(calls::method_id(cx, def), Role::Call, via, receiver, is_guess);
        }
        let may_dispatch = matches!(&function.receiver, Some(object @ Value::Instance(_)) if !is_exact(cx, object))
            && !self.has_exact_receiver();
        let Some((owner, receiver)) = def.owner().zip(receiver).filter(|_| may_dispatch) else { return };
        let method = calls::stub_method_id(cx, owner, def.name(), shape_of(cx, self.call));
        // A generic parameter takes any sort of argument, whatever type an override gives it.
        let is_generic = def.parameters().any(|it| types::is_generic(&types::declared_values(cx, it)));
        let filter =
            if is_generic { receiver.filter } else { receiver.filter.and(filters::of_arguments(cx, self.call)) };
        self.into.add(Some(method), Role::Call, via, Some(Receiver { filter, ..receiver }), is_guess);
    }

    /// Adds what runs when `values` are called.
    fn add_called(&mut self, values: &Values<'p>, via: Via) {
        let (cx, call, first) = (self.cx, self.call, self.into.targets.len());
        let is_guess = values.is_guess || values.has_unknown() || values.len() > 1 && via == Via::Callback;
        for value in values.iter() {
            match value {
                Value::Function(function) => {
                    let via = if names_its_function(cx, call, function.def) { Via::Direct } else { via };
                    self.add_function(function, via, is_guess);
                }
                Value::Type(made) => {
                    let runs_code = self.add_constructors(&types::instances(cx, &value.clone().into()), via);
                    self.into.add(made.def.symbol().filter(|_| !runs_code), Role::Call, via, None, is_guess);
                }
                Value::Super(own) => {
                    let inherited = calls::inherited_constructors(cx, value, call);
                    match types::ancestors(cx, *own).first() {
                        Some(Value::Instance(parent)) if inherited.found.is_empty() => {
                            self.add_each_constructor(&calls::constructors(cx, parent, call), via);
                        }
                        _ => self.add_each_constructor(&inherited, via),
                    }
                }
                Value::Instance(_) if call.constructs => _ = self.add_constructors(&value.clone().into(), Via::Direct),
                Value::Instance(_) => {
                    let methods = calls::call_methods(cx, value, call);
                    if let Some(method) = methods.found.first() {
                        self.add_function(method, Via::Implicit, is_guess || methods.others.is_guess);
                    }
                }
                &Value::Library(Library { name, kind: LibraryKind::MemberOf(owner), .. })
                    if via == Via::Direct && !self.has_exact_receiver() =>
                {
                    add_library_call(cx, call, (owner, name), calls::library_receiver(cx, call, owner), self.into);
                }
                _ => {}
            }
        }
        if is_guess {
            self.into.targets[first..].iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
        }
    }

    /// Whether the object of the call is of no subtype that the project could have written.
    fn has_exact_receiver(&self) -> bool {
        let (cx, file) = (self.cx, self.call.file);
        let Some(Lookup::Member(object)) = file.head_of(self.call.callee).map(|it| file.site(it).lookup) else {
            return false;
        };
        cx.spec.untyped.is_some() && is_only_made_exactly(cx, object)
    }

    /// Returns whether any constructor of the project runs.
    fn add_constructors(&mut self, made: &Values<'p>, via: Via) -> bool {
        let mut runs_code = false;
        for value in made.iter() {
            let Value::Instance(made) = value else { continue };
            let constructors = calls::constructors(self.cx, made, self.call);
            runs_code |= constructors.defs().any(|def| !def.is_stub());
            self.add_each_constructor(&constructors, via);
        }
        runs_code
    }

    fn add_each_constructor(&mut self, constructors: &Candidates<'p>, via: Via) {
        self.into.is_guess |= constructors.is_tied;
        for constructor in constructors.defs().filter(|_| !constructors.is_tied) {
            self.into.add(constructor.symbol(), Role::Call, via, None, constructors.others.is_guess);
        }
    }
}
