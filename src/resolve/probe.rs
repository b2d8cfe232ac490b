//! What one place names and, if nothing, why. Two versions of a project are compared by probing a place in both.

use super::calls::arguments::{Signature, signatures_at};
use super::db::file::File;
use super::db::program::Program;
use super::linker::Linker;
use super::names::lexical::NameQuery;
use super::types::hierarchy::Relations;
use super::value::{Candidate, Candidates, DefRef, Library, LibrarySort, Module, Value, Values};
use crate::base::{SymbolId, accessed_names};
use crate::ir::facts::{DefId, DefKind, Expr, Label, Lookup, Name, ScopeId, Site, SiteId, WantedKind};

/// Real modules nest far less deeply. Two crate roots in one folder may each seem to hold the other.
const MAX_MODULE_DEPTH: usize = 64;

/// How a name is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// To something in the project, or in the stub.
    Defined,
    /// To nothing: the scopes, type or module in which it is looked up are known in full, and lack it.
    Missing,
    /// The project's part of a type or module lacks it, but a library adds to that.
    Inherited,
    /// Its type or module answers for any name.
    Dynamic,
    Library,
    Unknown,
}

/// A definition, or a whole file.
pub type Named<'p> = (&'p File, Option<DefId>);

pub struct Probe<'p> {
    pub binding: Binding,
    /// The symbols and files that it names. A local, a folder and a namespace are neither.
    pub named: Vec<Named<'p>>,
    pub is_module: bool,
    /// For a member that is not defined, the one that it would be an accessor of.
    pub accessed: Option<Named<'p>>,
    /// For a call, each way in which it could be taken.
    pub signatures: Vec<Signature<'p>>,
}

impl<'p> Probe<'p> {
    fn of(binding: Binding) -> Self {
        Self { binding, named: Vec::new(), is_module: false, accessed: None, signatures: Vec::new() }
    }
}

/// Probes the places of one file.
pub struct Prober<'p>(Linker<'p>);

impl File {
    /// Lets the file be probed in a program that has another version of it, or none.
    pub fn into_guest(mut self) -> Self {
        self.path_hash = !self.path_hash;
        self
    }
}

impl<'p> Prober<'p> {
    pub fn new(program: &'p Program<'p>, file: &'p File) -> Self {
        Self(Linker::new(program, file))
    }

    pub fn site(&mut self, id: SiteId) -> Probe<'p> {
        let (file, site) = (self.0.file, &self.0.file.facts[id]);
        let query = NameQuery { name: file.facts.name(site.name), want: site.want, from: file };
        let receivers =
            if let Lookup::Member(object) = site.lookup { self.0.eval(file, object) } else { Values::default() };
        let overloads = match site.lookup {
            Lookup::Member(_) => receivers.iter().flat_map(|receiver| self.0.member(receiver, query).found).collect(),
            Lookup::Lexical if self.0.rules.types.overloading => self.0.lexical(site, query).found.into_vec(),
            _ => Vec::new(),
        };
        let candidates = self.0.candidates(file, id);
        let found = if candidates.found.is_empty() { &overloads[..] } else { &candidates.found };
        let modules =
            candidates.others.iter().filter_map(|it| if let Value::Module(module) = it { Some(module) } else { None });
        let files =
            modules.clone().filter_map(|it| if let Module::Scope(file, _) = it { Some((*file, None)) } else { None });
        let is_value = |it: &Value| !it.is_unknown() && !matches!(it, Value::Library(_));
        // Without a default export, the linker lets the module stand in for it.
        let is_default = self.0.rules.modules.default_export.as_deref() == Some(query.name.text);
        if is_default && found.is_empty() && !receivers.is_empty() && modules.clone().count() == candidates.others.len()
        {
            return Probe::of(Binding::Missing);
        }
        if !found.is_empty() || candidates.others.iter().any(is_value) {
            return Probe {
                named: symbols_among(found).chain(files).collect(),
                is_module: modules.count() > 0,
                signatures: signatures_at(&mut self.0, id, &overloads),
                ..Probe::of(Binding::Defined)
            };
        }
        match site.lookup {
            Lookup::Member(_) => {
                let mut bindings = receivers.iter().map(|receiver| self.lack_in(receiver, query)).collect::<Vec<_>>();
                // A module that is one value as a whole has that value's members too, so the least sure counts.
                bindings.sort_by_key(|&binding| binding as u8);
                let binding = bindings.pop().unwrap_or(Binding::Unknown);
                Probe { accessed: self.accessed(&receivers, query), ..Probe::of(binding) }
            }
            Lookup::Lexical if self.import_of(site).is_none() => Probe::of(self.lack_in_scope(site, &candidates)),
            _ if candidates.others.has_unknown() => Probe::of(Binding::Unknown),
            _ => Probe::of(Binding::Library),
        }
    }

    /// What a member of a value of unknown type probably is, in a language where such values are common.
    pub fn guess(&mut self, id: SiteId) -> Option<Probe<'p>> {
        let file = self.0.file;
        let Lookup::Member(object) = file.facts[id].lookup else { return None };
        self.0.rules.untyped.as_ref()?;
        let (receivers, candidates) =
            self.0.following_flows(|linker| (linker.eval(file, object), linker.candidates(file, id)));
        if candidates.found.is_empty() {
            return receivers.iter().any(|it| matches!(it, Value::Library(_))).then(|| Probe::of(Binding::Library));
        }
        let are_functions = candidates.found.iter().all(|it| it.def.kind == DefKind::Function && !it.def.is_stub());
        let functions = candidates.found.iter().filter(|_| are_functions && file.facts[id].call.is_some());
        Some(Probe {
            named: symbols_among(&candidates.found).collect(),
            signatures: functions.cloned().map(Signature::of).collect(),
            ..Probe::of(Binding::Defined)
        })
    }

    /// A keyword argument or a literal's key, as the name of a field.
    pub fn label(&mut self, label: &Label) -> Probe<'p> {
        let labelled = self.0.labelled(label);
        let fields = labelled.fields.iter().filter_map(|&field| self.0.definition(field));
        let named: Vec<_> = fields.map(|field| (field.file, Some(field.id))).collect();
        Probe {
            named,
            ..Probe::of(if labelled.fields.is_empty() && labelled.is_open {
                Binding::Unknown
            } else {
                Binding::Defined
            })
        }
    }

    /// The site that this one cannot be resolved without: its object or module, or the import of its name.
    pub fn origin(&self, id: SiteId) -> Option<SiteId> {
        let (facts, site) = (&self.0.file.facts, &self.0.file.facts[id]);
        let source = match site.lookup {
            Lookup::Member(object) => object,
            Lookup::Lexical => facts[self.import_of(site)?].value?,
            Lookup::Module | Lookup::Keyword(_) => return None,
        };
        let called = || if let Expr::Node(call) = source { facts.called_site(call) } else { None };
        facts.head_of(source).or_else(called).filter(|&origin| origin != id)
    }

    /// The supertypes and overrides of the file's types.
    pub fn relations(&mut self) -> Relations {
        self.0.relations()
    }

    pub fn definition(&mut self, symbol: SymbolId) -> Option<(&'p File, DefId)> {
        self.0.definition(symbol).map(|def| (def.file, def.id))
    }

    /// The symbol that holds the code of a declared function.
    pub fn body_of(&mut self, function: SymbolId) -> Option<SymbolId> {
        let declaration = self.0.definition(function)?;
        self.0.body_of(declaration)?.symbol()
    }

    /// Whether a site is a member of a type itself, and not of an instance.
    pub fn is_on_type(&mut self, id: SiteId) -> bool {
        let file = self.0.file;
        let Lookup::Member(object) = file.facts[id].lookup else { return false };
        matches!(self.0.eval(file, object)[..], [Value::Type(_)])
    }

    /// Whether a site lies in the module that holds a scope, or in one inside that.
    pub fn is_in_module_of(&mut self, id: SiteId, (file, scope): (&'p File, ScopeId)) -> bool {
        let place = (self.0.file, self.0.file.facts[id].scope);
        let mut above = |(file, scope): (&'p File, ScopeId), levels| match self.0.module_above(file, scope, levels)[..]
        {
            [Value::Module(Module::Scope(file, scope)), ..] => Some((file, scope)),
            _ => None,
        };
        let Some((home, home_scope)) = above((file, scope), 0) else { return true };
        let mut outward = std::iter::successors(above(place, 0), |&module| above(module, 1)).take(MAX_MODULE_DEPTH);
        outward.any(|(file, scope)| file.id == home.id && scope == home_scope)
    }

    fn import_of(&self, site: &Site) -> Option<DefId> {
        let facts = &self.0.file.facts;
        let mut bound = facts.scopes_from(site.scope).flat_map(|scope| facts.bound(scope, facts.name(site.name)));
        // An export of a name is an alias too, and stands for the very site that it is written at.
        let is_own_export = |def: DefId| {
            let source = facts[def].value.and_then(|value| facts.head_of(value)).map(|source| &facts[source]);
            source.is_some_and(|source| source.name == site.name && matches!(source.lookup, Lookup::Lexical))
        };
        bound.find(|&&def| facts[def].kind == DefKind::Alias && !is_own_export(def)).copied()
    }

    fn lack_in_scope(&mut self, site: &Site, candidates: &Candidates<'p>) -> Binding {
        if self.0.rules.changes.built_in.contains(self.0.file.facts.name(site.name).text) {
            return Binding::Library;
        }
        match candidates.others.first() {
            Some(Value::Library(Library { sort: LibrarySort::Unbound, .. }) | Value::Unresolved(_)) => Binding::Missing,
            Some(Value::Library(Library { sort: LibrarySort::MemberOf(_), .. }) | Value::Unknown) => Binding::Inherited,
            _ => Binding::Library,
        }
    }

    fn lack_in(&mut self, receiver: &Value<'p>, query: NameQuery<'p>) -> Binding {
        match receiver {
            Value::Library(_) => return Binding::Library,
            Value::Type(of) | Value::Instance(of) if of.def.is_stub() => return Binding::Library,
            Value::Type(of) | Value::Instance(of) if of.is_parameter() => return Binding::Unknown,
            Value::Module(_) | Value::Type(_) | Value::Instance(_) | Value::Super(_) => {}
            _ => return Binding::Unknown,
        }
        for name in &self.0.rules.changes.catch_all {
            let found =
                self.0.member(receiver, NameQuery { name: Name::new(name), want: WantedKind::Function, ..query }).found;
            if found.iter().any(|found| !found.def.is_stub()) {
                return Binding::Dynamic;
            }
        }
        match (receiver, self.0.member(receiver, query).others.first()) {
            (_, None) | (Value::Module(Module::Namespace(_)), _) => Binding::Missing,
            (Value::Module(_), Some(Value::Library(Library { sort: LibrarySort::Unbound, .. }))) => Binding::Inherited,
            (Value::Module(_), Some(Value::Unresolved(it))) if it.is_speculative => Binding::Inherited,
            (Value::Module(_), Some(Value::Library(_))) => Binding::Library,
            (Value::Module(_), _) => Binding::Unknown,
            (Value::Super(own), _) => {
                let ancestors = self.0.ancestors(*own);
                let is_own = |it: &Value| matches!(it, Value::Instance(of) if !of.def.is_stub());
                let root = self.0.rules.library.root_type.as_deref();
                let is_root = |it: &Value| it.library_type().is_some_and(|name| Some(name.text) == root);
                let is_known = ancestors.iter().any(is_own) && ancestors.iter().all(|it| is_own(it) || is_root(it));
                if is_known { Binding::Missing } else { Binding::Library }
            }
            _ => Binding::Inherited,
        }
    }

    fn accessed(&mut self, receivers: &Values<'p>, query: NameQuery<'p>) -> Option<Named<'p>> {
        let receiver = receivers.iter().find(|it| matches!(it, Value::Instance(_) | Value::Type(_)))?;
        let (Value::Instance(of) | Value::Type(of)) = receiver else { return None };
        let ancestors = self.0.ancestors(of.def);
        let inherited =
            ancestors.iter().filter_map(|it| if let Value::Instance(of) = it { Some(of.def) } else { None });
        let names = accessed_names(query.name.text);
        std::iter::once(of.def).chain(inherited).filter(|holder| !holder.is_stub()).find_map(|holder| {
            let field = names.iter().find_map(|name| self.0.own_members(holder, Name::new(name)).first().copied())?;
            Some((field.file, Some(field.symbol?)))
        })
    }
}

fn symbols_among<'a, 'p>(found: &'a [Candidate<'p>]) -> impl Iterator<Item = Named<'p>> + use<'a, 'p> {
    let symbols = found.iter().map(|found| found.def).filter(|def| def.symbol().is_some());
    symbols.map(DefRef::canonical).map(|def| (def.file, Some(def.id)))
}
