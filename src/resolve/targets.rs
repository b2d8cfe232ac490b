//! From what a site names to the edges that it makes.

use smallvec::SmallVec;

use super::calls::Call;
use super::linker::Linker;
use super::types::partial_types::is_part;
use super::value::{Applied, Candidate, Candidates, DefRef, Library, LibrarySort, Module, Value, Values};
use crate::base::{Evidence, Role, SymbolId, Via};
use crate::ir::facts::{DefId, DefKind, Expr, Flags, Lookup, Name, Site, SiteId};

/// Where a site leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Unknown,
    /// To a name that nothing in scope defines, which is most likely built in.
    Unbound,
    Library,
    /// To a variable or parameter that is no symbol.
    Local,
    Project,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub symbol: SymbolId,
    pub role: Role,
    pub via: Via,
    pub evidence: Evidence,
    pub receiver: Option<SymbolId>,
    pub wiring: Option<SymbolId>,
}

impl Target {
    pub fn direct(symbol: SymbolId, role: Role, evidence: Evidence) -> Self {
        Self { symbol, role, via: Via::Direct, evidence, receiver: None, wiring: None }
    }
}

#[derive(Clone, Debug)]
pub struct Resolution {
    pub outcome: Outcome,
    /// The outcome may be wrong, or the targets incomplete.
    pub is_guess: bool,
    /// It is a guess because something was not looked at, so that it can be any symbol of its name.
    pub is_open: bool,
    pub targets: SmallVec<[Target; 2]>,
}

impl Resolution {
    /// The same, with nothing in it certain.
    pub fn opened(mut self) -> Self {
        self.targets.iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
        let outcome = if self.outcome == Outcome::Project { Outcome::Project } else { Outcome::Unknown };
        Self { outcome, is_guess: true, is_open: true, ..self }
    }

    pub fn add(&mut self, symbol: Option<SymbolId>, role: Role, via: Via, receiver: Option<SymbolId>, is_guess: bool) {
        let Some(symbol) = symbol else { return };
        let evidence = if is_guess || self.is_guess { Evidence::Inferred } else { Evidence::Scope };
        let target = Target { symbol, role, via, evidence, receiver, wiring: None };
        if !self.targets.contains(&target) {
            self.targets.push(target);
        }
    }
}

impl<'p> Linker<'p> {
    /// What the syntax says about one of this file's sites.
    pub fn resolve(&mut self, id: SiteId) -> Resolution {
        let (resolution, is_cut_off) = self.with_cutoff(|linker| {
            let candidates = linker.candidates(linker.file, id);
            linker.resolution_of(&linker.file.facts[id], &candidates)
        });
        if is_cut_off { resolution.opened() } else { resolution }
    }

    /// The function that one of this file's prototypes or overload signatures declares, or the type of a part.
    pub fn declared_by(&mut self, id: DefId) -> Option<SymbolId> {
        let def = DefRef { file: self.file, id };
        if is_part(def) {
            return Some(self.whole(def)).filter(|&whole| whole != def)?.symbol();
        }
        if self.rules.modules.interfaces {
            return self.implementation_of(Some(def).filter(|def| def.symbol.is_some())?)?.symbol();
        }
        // A clause's signature is part of its symbol.
        if self.rules.scopes.clauses {
            return None;
        }
        let is_prototype = def.kind.is_callable() && def.is(Flags::SIGNATURE) && def.is_named();
        is_prototype.then(|| self.body_of(def).or(Some(def.canonical())))?.filter(|&body| body != def)?.symbol()
    }

    pub fn resolution_of(&mut self, site: &'p Site, candidates: &Candidates<'p>) -> Resolution {
        if candidates.is_tied {
            return Resolution { outcome: Outcome::Unknown, is_guess: true, is_open: false, targets: SmallVec::new() };
        }
        let outcome_of_other = |other: &Value| match other {
            Value::Unknown | Value::Unresolved(_) => Outcome::Unknown,
            Value::Library(Library { sort: LibrarySort::Unbound, .. }) => Outcome::Unbound,
            Value::Library(_) => Outcome::Library,
            Value::Module(_) => Outcome::Project,
            _ => Outcome::Local,
        };
        let outcomes = candidates.found.iter().map(|found| match found.def.symbol() {
            Some(_) => Outcome::Project,
            None if found.def.is_stub() => Outcome::Library,
            None => Outcome::Local,
        });
        let outcome = outcomes.chain(candidates.others.iter().map(outcome_of_other)).max().unwrap_or(Outcome::Unknown);
        let is_guess = candidates.others.is_guess || candidates.others.has_unknown();
        let mut resolution = Resolution { outcome, is_guess, is_open: false, targets: SmallVec::new() };

        // In `table[key]()` the name is only read.
        let is_indexed = |call: &Call| {
            !matches!(call.callee, Expr::Site(_)) && candidates.found.iter().all(|found| found.def.kind.holds_a_value())
        };
        let call = site.call.and_then(|id| Call::at(self.file, id)).filter(|call| !is_indexed(call));
        let role = if call.is_none() && site.role == Role::Call { Role::Reference } else { site.role };
        for found in &candidates.found {
            if call.is_none() && self.runs_by_name(found, site, self.file) {
                let receiver = self.dispatch_below(found);
                resolution.add(found.def.symbol(), Role::Call, Via::Direct, receiver, false);
                continue;
            }
            self.add_definition(found, role, call, candidates, &mut resolution);
        }
        if let Some(call) = call.filter(|_| {
            candidates.found.iter().any(|found| found.def.kind.holds_a_value() || found.def.kind == DefKind::Property)
        }) {
            let is_settled =
                |found: &Candidate| found.def.is(Flags::INDIRECT) || found.def.kind == DefKind::Constructor;
            let held = if call.constructs && candidates.found.iter().any(is_settled) {
                Values::default()
            } else {
                self.values_of(candidates)
            };
            self.add_called(&held, call, Via::Callback, &mut resolution);
        } else if let Some(call) = call {
            self.add_called(&candidates.others, call, Via::Direct, &mut resolution);
        } else if let Some(Value::Module(Module::Scope(file, _))) =
            candidates.others.first().filter(|_| role == Role::Import)
        {
            resolution.add(file.id.map(SymbolId::of_file), role, Via::Direct, None, false);
        }
        if resolution.targets.iter().any(|target| target.symbol.file().is_some() && target.via == Via::Direct) {
            resolution.outcome = Outcome::Project;
        }
        resolution
    }

    fn add_definition(
        &mut self,
        found: &Candidate<'p>,
        role: Role,
        call: Option<Call<'p>>,
        all: &Candidates<'p>,
        into: &mut Resolution,
    ) {
        let def = found.def;
        match (def.kind, call) {
            (DefKind::Property, _) => {
                let receiver = self.dispatch_below(found);
                // Such a property is also a method, and a call of it is written out.
                let via = if call.is_some() && def.is(Flags::MENTION) { Via::Direct } else { Via::Implicit };
                into.add(def.symbol(), Role::Call, via, receiver, false);
            }
            (kind, Some(call)) if kind.has_members() && self.rules.types.calls_convert && !call.constructs => {
                into.add(def.symbol(), Role::Type, Via::Direct, None, false);
            }
            (kind, Some(call)) if kind.has_members() || kind == DefKind::Type => {
                // A server that names the constructor too has already chosen among them.
                let is_chosen =
                    all.found.iter().any(|other| other.def.kind.is_callable() && other.def.owner().is_some());
                let made = self.instances(&Value::Type(Applied::bare(def)).into());
                let runs_code = is_chosen || self.add_constructors(&made, call, Via::Direct, into);
                into.add(
                    def.symbol(),
                    if runs_code { Role::Construction } else { Role::Call },
                    Via::Direct,
                    None,
                    false,
                );
            }
            (DefKind::Field, Some(call)) if call.constructs => {
                into.add(def.symbol(), Role::Reference, Via::Direct, None, false);
            }
            (_, Some(call)) => {
                let is_called_object = self.rules.types.call_method.as_deref() == Some(def.name().text)
                    && !matches!(call.callee, Expr::Site(site) if self.file.facts.name(self.file.facts[site].name) == def.name());
                self.add_function(found, call, if is_called_object { Via::Implicit } else { Via::Direct }, false, into);
            }
            (_, None) => into.add(def.symbol(), role, Via::Direct, None, false),
        }
    }

    fn add_function(
        &mut self,
        function: &Candidate<'p>,
        call: Call<'p>,
        via: Via,
        is_guess: bool,
        into: &mut Resolution,
    ) {
        let receiver = self.dispatch_below(function);
        if !function.def.is_stub() {
            return into.add(function.def.symbol(), Role::Call, via, receiver, is_guess);
        }
        let Some(Value::Instance(applied)) = &function.receiver else { return };
        let own = Value::Instance(applied.clone());
        let nearest = std::iter::once(&own).chain(self.ancestors(applied.def).iter()).find_map(Value::library_type);
        // A structural interface shares its methods with those that embed it.
        let library = if self.rules.types.structural { function.def.owner().map(DefRef::name) } else { nearest };
        let method = library.map(|library| self.library_method_id(library, function.def.name(), call.shape()));
        into.add(method, Role::Call, via, receiver, is_guess);
    }

    /// Adds what runs when `values` are called.
    fn add_called(&mut self, values: &Values<'p>, call: Call<'p>, via: Via, into: &mut Resolution) {
        let is_guess = values.is_guess || values.has_unknown() || values.len() > 1 && via == Via::Callback;
        let first = into.targets.len();
        for value in values.iter() {
            match value {
                Value::Function(function) => self.add_function(function, call, via, is_guess, into),
                Value::Type(made) => {
                    let instances = self.instances(&value.clone().into());
                    if !self.add_constructors(&instances, call, via, into) {
                        into.add(made.def.symbol(), Role::Call, via, None, is_guess);
                    }
                }
                Value::Super(def) => {
                    let mut constructors = self.inherited_constructors(value, call);
                    if let (true, Some(Value::Instance(parent))) =
                        (constructors.found.is_empty(), self.ancestors(*def).first())
                    {
                        constructors = self.constructors(parent, call);
                    }
                    self.add_each_constructor(&constructors, via, into);
                }
                Value::Instance(_) if call.constructs => {
                    self.add_constructors(&value.clone().into(), call, Via::Direct, into);
                }
                Value::Instance(_) => {
                    let methods = self.call_methods_for(value, call);
                    if let Some(method) = methods.found.first() {
                        self.add_function(method, call, Via::Implicit, is_guess || methods.others.is_guess, into);
                    }
                }
                Value::Library(Library { name, sort: LibrarySort::MemberOf(owner) }) if via == Via::Direct => {
                    let method = self.library_method_id(*owner, *name, call.shape());
                    let receiver = self.library_receiver(call, *owner);
                    into.add(receiver.and(Some(method)), Role::Call, via, receiver, false);
                }
                _ => {}
            }
        }
        if is_guess {
            into.targets[first..].iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
        }
    }

    /// The type below which a call of a library's method can reach the project's overrides.
    pub fn library_receiver(&mut self, call: Call<'p>, owner: Name) -> Option<SymbolId> {
        // A library's type is known only by name, and so cannot be told from an interface so named.
        let site = &self.file.facts[self.file.facts.head_of(call.callee).filter(|_| !self.rules.types.structural)?];
        let object = match site.lookup {
            Lookup::Member(object) => object,
            _ => Expr::This(
                self.file
                    .facts
                    .scopes_from(site.scope)
                    .filter_map(|scope| self.file.facts[scope].owner)
                    .find(|&def| self.file.facts[def].kind.has_members())?,
            ),
        };
        match &self.eval(self.file, object)[..] {
            [Value::Super(_) | Value::Type(_)] => None,
            [Value::Instance(applied)] if !applied.is_parameter() => self.type_id(applied.def),
            // Every model extends the framework's base, so a doubtful receiver would reach them all.
            _ if self.rules.types.mixins => None,
            _ => Some(self.library_type_id(owner)),
        }
    }

    /// Returns whether any constructor of the project runs.
    fn add_constructors(&mut self, made: &Values<'p>, call: Call<'p>, via: Via, into: &mut Resolution) -> bool {
        let mut runs_code = false;
        for value in made.iter() {
            if let Value::Instance(made) = value {
                let constructors = self.constructors(made, call);
                runs_code |= constructors.found.iter().any(|found| !found.def.is_stub());
                self.add_each_constructor(&constructors, via, into);
            }
        }
        runs_code
    }

    fn add_each_constructor(&mut self, constructors: &Candidates<'p>, via: Via, into: &mut Resolution) {
        into.is_guess |= constructors.is_tied;
        for constructor in constructors.found.iter().filter(|_| !constructors.is_tied) {
            into.add(constructor.def.symbol(), Role::Call, via, None, constructors.others.is_guess);
        }
    }

    /// The type below which a call of `method` can dispatch.
    pub fn dispatch_below(&mut self, method: &Candidate<'p>) -> Option<SymbolId> {
        let types = &self.rules.types;
        let is_static = method.def.is(Flags::STATIC) && types.overloading;
        if is_static
            || method.def.kind == DefKind::Constructor
            || types.constructors.iter().any(|name| name == method.def.name().text)
        {
            return None;
        }
        match method.receiver.as_ref()? {
            Value::Instance(applied) => self.type_id(applied.def),
            Value::Type(applied) if applied.is_receiver || applied.def.kind == DefKind::Interface => {
                self.type_id(applied.def)
            }
            _ => None,
        }
    }
}
