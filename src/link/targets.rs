//! From what a site names to the edges that it makes.

use smallvec::SmallVec;

use super::calls::Call;
use super::keys::Key;
use super::linker::Linker;
use super::value::{Applied, DefRef, Found, Library, LibrarySort, Meaning, Module, Value, Values};
use crate::extract::facts::{DefId, DefKind, Expr, Flags, Lookup, Name, ScopeId, Site, SiteId, Want};
use crate::model::{Evidence, Import, Role, SymbolId, Via};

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
}

#[derive(Clone, Debug)]
pub struct Resolution {
    pub outcome: Outcome,
    /// The outcome may be wrong, or the targets incomplete.
    pub is_guess: bool,
    pub targets: SmallVec<[Target; 2]>,
}

impl Resolution {
    fn add(&mut self, symbol: Option<SymbolId>, role: Role, via: Via, receiver: Option<SymbolId>, is_guess: bool) {
        let Some(symbol) = symbol else { return };
        let evidence = if is_guess || self.is_guess { Evidence::Inferred } else { Evidence::Scope };
        let target = Target { symbol, role, via, evidence, receiver };
        if !self.targets.contains(&target) {
            self.targets.push(target);
        }
    }
}

impl<'p> Linker<'p> {
    /// What the syntax says about one of this file's sites.
    pub fn resolve(&mut self, id: SiteId) -> Resolution {
        let meaning = self.meaning(self.file, id);
        self.resolution_of(&self.file.facts[id], &meaning)
    }

    /// The edges that a site makes if it names `symbols`, as a language server says it does.
    pub fn resolve_as(&mut self, id: SiteId, symbols: &[SymbolId]) -> Resolution {
        let site = &self.file.facts[id];
        let ours = self.meaning(self.file, id);
        let mut meaning = Meaning::default();
        for def in symbols.iter().filter_map(|&symbol| self.definition(symbol)).collect::<Vec<_>>() {
            let def = if def.kind.is_callable() { self.body_of(def).unwrap_or(def) } else { def };
            // The syntax may know the receiver more exactly than the type that declares the member.
            let known = ours.found.iter().filter(|found| found.def.canonical() == def && !ours.others.is_guess);
            let mut found: Vec<_> = known.cloned().collect();
            if found.is_empty() {
                found.push(Found { def, receiver: self.presumed_receiver(site, def), substitution: Vec::new() });
            }
            meaning.found.extend(found);
        }
        // In a template, a server can only list the candidates.
        if self.rules.types.overloading {
            meaning = self.choose_overload(meaning, self.file, site.call);
        }
        // A server that names only the constructor still means the type that is written.
        if meaning.found.iter().all(|found| found.def.kind == DefKind::Constructor) && !meaning.is_empty() {
            meaning.found.extend(ours.found.iter().filter(|found| !found.def.kind.is_callable()).cloned());
        }
        self.resolution_of(site, &meaning)
    }

    /// The edges that a site makes if it names something in the library's file `stem`: those that dispatch back.
    pub fn resolve_outside(&mut self, id: SiteId, stem: &str) -> Resolution {
        let mut resolution = self.resolve(id);
        (resolution.outcome, resolution.is_guess) = (Outcome::Library, false);
        resolution.targets.retain(|target| target.symbol.file().is_none());
        let site = &self.file.facts[id];
        let call = site.call.and_then(|call| Call::at(self.file, call)).filter(|call| !call.constructs);
        if let Some(call) = call.filter(|_| resolution.targets.is_empty() && self.rules.library.file_per_type) {
            let owner = Name::new(stem);
            let method = self.library_method_id(owner, self.file.facts.name(site.name), call.arguments.len());
            let receiver = self.library_receiver(call, owner);
            resolution.add(receiver.and(Some(method)), Role::Call, Via::Direct, receiver, false);
        }
        resolution
    }

    /// Whether a site is a call that makes an object.
    pub fn constructs(&mut self, id: SiteId) -> bool {
        let Some(call) = self.file.facts[id].call.and_then(|call| Call::at(self.file, call)) else { return false };
        let makes = |found: &Found| {
            found.def.kind.has_members() || matches!(found.def.kind, DefKind::Constructor | DefKind::Type)
        };
        call.constructs || self.meaning(self.file, id).found.iter().any(makes)
    }

    /// Whether a site's name is one that an import has made up, so that its target may be called otherwise.
    pub fn is_renamed_import(&mut self, id: SiteId) -> bool {
        let (facts, site) = (&self.file.facts, &self.file.facts[id]);
        let bound = facts.scopes_from(site.scope).flat_map(|scope| facts.bound(scope, facts.name(site.name)));
        matches!(site.lookup, Lookup::Lexical) && bound.take(1).any(|&def| facts[def].kind == DefKind::Alias)
    }

    /// The keys of this file's methods whose implementers need not name their type, and so may be known only to a server.
    pub fn interface_methods(&self) -> Vec<u32> {
        let facts = &self.file.facts;
        let is_abstract = |def: DefId| facts.owner_of(def).is_some_and(|owner| facts[owner].kind == DefKind::Interface);
        let methods =
            facts.def_ids().filter(|&def| facts[def].symbol == Some(def) && facts[def].kind == DefKind::Function);
        methods
            .filter(|&def| {
                is_abstract(def)
                    && facts.name(facts[def].name).text != self.rules.types.call_method.as_deref().unwrap_or_default()
            })
            .map(|def| facts[def].key)
            .collect()
    }

    fn definition(&mut self, symbol: SymbolId) -> Option<DefRef<'p>> {
        let file = self.program.file(symbol.file()?)?;
        let def = DefRef { file, id: file.symbol(symbol.key())? };
        self.read_header(def);
        Some(def)
    }

    /// The key that changes when a symbol's declaration does. `None` once the symbol is gone.
    pub fn declaration_key(&mut self, symbol: SymbolId) -> Option<Key> {
        self.definition(symbol).map(|def| Key::binding(def.file, def.name().hash))
    }

    /// The type that a symbol is a member of, as dispatch knows it.
    pub fn owner_id(&mut self, symbol: SymbolId) -> Option<SymbolId> {
        let owner = self.definition(symbol)?.owner()?;
        self.type_id(owner)
    }

    /// The symbol that holds the code of a function that `symbol` may only declare.
    pub fn body_id(&mut self, symbol: SymbolId) -> Option<SymbolId> {
        let def = self.definition(symbol).filter(|def| def.kind.is_callable())?;
        self.body_of(def)?.symbol()
    }

    /// The function that one of this file's prototypes or overload signatures declares.
    pub fn declared_by(&mut self, id: DefId) -> Option<SymbolId> {
        let def = DefRef { file: self.file, id };
        let is_prototype = def.kind.is_callable() && def.is(Flags::SIGNATURE) && def.is_named();
        is_prototype.then(|| self.body_of(def).or(Some(def.canonical())))?.filter(|&body| body != def)?.symbol()
    }

    /// A receiver for a member that only a server could find: any instance of its type, unless the site rules that out.
    fn presumed_receiver(&mut self, site: &Site, member: DefRef<'p>) -> Option<Value<'p>> {
        let owner = member.owner()?;
        let owner = if owner.kind == DefKind::Extension { *self.extended_by(owner).first()? } else { owner };
        let is_fixed = |value: &Value| match value {
            Value::Type(applied) => !applied.is_receiver && !applied.is_parameter(),
            other => matches!(other, Value::Super(_)),
        };
        let is_static =
            matches!(site.lookup, Lookup::Member(object) if self.eval(self.file, object).iter().any(is_fixed));
        (!is_static).then(|| Value::Instance(Applied::bare(owner)))
    }

    fn resolution_of(&mut self, site: &'p Site, meaning: &Meaning<'p>) -> Resolution {
        if meaning.is_tied {
            return Resolution { outcome: Outcome::Unknown, is_guess: true, targets: SmallVec::new() };
        }
        let outcome_of_other = |other: &Value| match other {
            Value::Unknown => Outcome::Unknown,
            Value::Library(Library { sort: LibrarySort::Unbound, .. }) => Outcome::Unbound,
            Value::Library(_) => Outcome::Library,
            Value::Module(_) => Outcome::Project,
            _ => Outcome::Local,
        };
        let outcomes = meaning.found.iter().map(|found| match found.def.symbol() {
            Some(_) => Outcome::Project,
            None if found.def.is_stub() => Outcome::Library,
            None => Outcome::Local,
        });
        let outcome = outcomes.chain(meaning.others.iter().map(outcome_of_other)).max().unwrap_or(Outcome::Unknown);
        let is_guess = meaning.others.is_guess || meaning.others.has_unknown();
        let mut resolution = Resolution { outcome, is_guess, targets: SmallVec::new() };

        // In `table[key]()` the name is only read.
        let is_indexed = |call: &Call| {
            !matches!(call.callee, Expr::Site(_)) && meaning.found.iter().all(|found| found.def.kind.holds_a_value())
        };
        let call = site.call.and_then(|id| Call::at(self.file, id)).filter(|call| !is_indexed(call));
        let role = if call.is_none() && site.role == Role::Call { Role::Reference } else { site.role };
        for found in &meaning.found {
            self.add_definition(found, role, call, meaning, &mut resolution);
        }
        if let Some(call) = call.filter(|_| {
            meaning.found.iter().any(|found| found.def.kind.holds_a_value() || found.def.kind == DefKind::Property)
        }) {
            let is_settled = |found: &Found| found.def.is(Flags::INDIRECT) || found.def.kind == DefKind::Constructor;
            let held = if call.constructs && meaning.found.iter().any(is_settled) {
                Values::default()
            } else {
                self.values_of(meaning)
            };
            self.add_called(&held, call, Via::Callback, &mut resolution);
        } else if let Some(call) = call {
            self.add_called(&meaning.others, call, Via::Direct, &mut resolution);
        } else if let Some(Value::Module(Module::Scope(file, _))) =
            meaning.others.first().filter(|_| role == Role::Import)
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
        found: &Found<'p>,
        role: Role,
        call: Option<Call<'p>>,
        all: &Meaning<'p>,
        into: &mut Resolution,
    ) {
        let def = found.def;
        match (def.kind, call) {
            (DefKind::Property, _) => {
                let receiver = self.dispatch_below(found);
                into.add(def.symbol(), Role::Call, Via::Implicit, receiver, false);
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

    fn add_function(&mut self, function: &Found<'p>, call: Call<'p>, via: Via, is_guess: bool, into: &mut Resolution) {
        let receiver = self.dispatch_below(function);
        if !function.def.is_stub() {
            return into.add(function.def.symbol(), Role::Call, via, receiver, is_guess);
        }
        let Some(Value::Instance(applied)) = &function.receiver else { return };
        let own = Value::Instance(applied.clone());
        let nearest = std::iter::once(&own).chain(self.ancestors(applied.def).iter()).find_map(Value::library_type);
        // A structural interface shares its methods with those that embed it.
        let library = if self.rules.types.structural { function.def.owner().map(DefRef::name) } else { nearest };
        let method = library.map(|library| self.library_method_id(library, function.def.name(), call.arguments.len()));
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
                    if let Some(method) = self.call_method(value) {
                        self.add_function(&method, call, Via::Implicit, is_guess, into);
                    }
                }
                Value::Library(Library { name, sort: LibrarySort::MemberOf(owner) }) if via == Via::Direct => {
                    let method = self.library_method_id(*owner, *name, call.arguments.len());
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
    fn library_receiver(&mut self, call: Call<'p>, owner: Name) -> Option<SymbolId> {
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

    fn add_each_constructor(&mut self, constructors: &Meaning<'p>, via: Via, into: &mut Resolution) {
        into.is_guess |= constructors.is_tied;
        for constructor in constructors.found.iter().filter(|_| !constructors.is_tied) {
            into.add(constructor.def.symbol(), Role::Call, via, None, constructors.others.is_guess);
        }
    }

    /// The type below which a call of `method` can dispatch.
    fn dispatch_below(&mut self, method: &Found<'p>) -> Option<SymbolId> {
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

    /// The modules that this file depends on.
    pub fn imports(&mut self) -> Vec<Import> {
        let file = self.file;
        let mut imports: Vec<Import> = Vec::new();
        for id in file.facts.site_ids() {
            let site = &file.facts[id];
            let is_specifier = matches!(site.lookup, Lookup::Module);
            // Where files share a namespace, they use each other without saying so.
            let is_shared = file.namespace(ScopeId::FILE).is_some() && site.want != Want::Macro;
            if !is_specifier && site.role != Role::Import && !is_shared {
                continue;
            }
            let meaning = self.meaning(file, id);
            let modules = meaning.others.iter().filter_map(|other| match other {
                Value::Module(Module::Scope(module, _)) => Some(module.id),
                Value::Module(_) => None,
                _ => (is_specifier && meaning.others.len() == 1).then_some(None),
            });
            let used =
                meaning.found.iter().filter(|found| is_shared && found.receiver.is_none() && !found.def.is_stub());
            for target in modules.chain(used.map(|found| found.def.file.id)).filter(|&target| target != file.id) {
                let specifier = file.facts.name(site.name).text;
                let is_known =
                    |known: &Import| known.target == target && (target.is_some() || known.specifier == specifier);
                if !imports.iter().any(is_known) {
                    imports.push(Import {
                        line: file.facts.lines.position(site.at).line,
                        specifier: specifier.to_owned(),
                        target,
                    });
                }
            }
        }
        imports.sort_by_key(|import| import.line);
        imports
    }
}
