//! What one place names and, if nothing, why. Two versions of a project are compared by probing a place in both.

mod arguments;
mod misses;
mod signatures;

use std::rc::Rc;

use super::context::Context;
use super::db::{Db, DefRef, File, FileRef};
use super::flow::Flows;
use super::link::{self, Relations};
use super::value::{Candidate, Module, NameQuery, Value, Values};
use super::{calls, names, types};
use crate::base::{Evidence, SymbolId};
use crate::ir::facts::{DefId, DefKind, Expr, Label, Lookup, ScopeId, Site, SiteId};
use crate::ir::wiring::Cause;
use crate::language::spec::Arguments;
pub use signatures::Signature;

/// Real modules nest far less deeply. Two crate roots in one folder may each seem to hold the other.
const MAX_MODULE_DEPTH: usize = 64;

/// How a name is bound. The further down, the less is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NameStatus {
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
    pub status: NameStatus,
    /// The symbols and files that it names. A local, a folder and a namespace are neither.
    pub named: Vec<Named<'p>>,
    pub is_module: bool,
    /// For a member that is not defined, the one that it would be an accessor of.
    pub accessed: Option<Named<'p>>,
    /// For a call, each way in which it could be taken.
    pub signatures: Vec<Signature<'p>>,
}

impl Probe<'_> {
    fn of(status: NameStatus) -> Self {
        Self { status, named: Vec::new(), is_module: false, accessed: None, signatures: Vec::new() }
    }
}

/// Probes the places of a [`Db`]'s home file.
pub struct Prober<'p> {
    cx: Rc<Context<'p>>,
    flows: Flows<'p>,
}

impl<'p> Prober<'p> {
    pub fn new(db: &'p Db<'p>) -> Self {
        let cx = Rc::new(Context::new(db));
        Self { flows: Flows::new(&cx), cx }
    }

    pub fn file(&self) -> &'p File {
        self.cx.home().read_all()
    }

    /// The routes or templates that a place leads to for certain. `None` if it leads nowhere, not even by a guess.
    pub fn triggered_by(&self, cause: Cause) -> Option<Vec<SymbolId>> {
        let targets = Some(self.flows.triggered_by(cause)).filter(|targets| !targets.is_empty())?;
        Some(targets.iter().filter(|it| it.evidence == Evidence::Rule).map(|it| it.symbol).collect())
    }

    pub fn site(&self, id: SiteId) -> Probe<'p> {
        let (cx, file, site) = (&*self.cx, self.cx.home(), self.cx.home().site(id));
        let query = NameQuery::at(file, site);
        let receivers =
            if let Lookup::Member(it) = site.lookup { types::eval(cx, file, it) } else { Values::default() };
        let overloads: Vec<_> = match site.lookup {
            Lookup::Member(_) => {
                receivers.iter().flat_map(|receiver| types::member(cx, receiver, query).found).collect()
            }
            Lookup::Lexical if cx.spec.types.overloading => names::lexical(cx, site, query).found.into_vec(),
            _ => Vec::new(),
        };
        let candidates = names::candidates(cx, file, id);
        let found = if candidates.found.is_empty() { &overloads[..] } else { &candidates.found };
        let modules = candidates.others.iter().filter(|other| matches!(other, Value::Module(_))).count();
        // Without a default export, the resolver lets the module stand in for it.
        let is_default = cx.spec.modules.is_default_export(query.name.text);
        if is_default && found.is_empty() && !receivers.is_empty() && modules == candidates.others.len() {
            return Probe::of(NameStatus::Missing);
        }
        if !found.is_empty() || candidates.others.iter().any(|it| !it.is_unknown() && !matches!(it, Value::Library(_)))
        {
            let files = candidates.others.iter().filter_map(|other| match other {
                Value::Module(Module::Scope(file, _)) => Some((file.read_all(), None)),
                _ => None,
            });
            let (named, signatures) =
                (symbols_among(found).chain(files).collect(), signatures::at(cx, site, &overloads));
            return Probe { named, is_module: modules > 0, signatures, ..Probe::of(NameStatus::Defined) };
        }
        match site.lookup {
            Lookup::Member(_) => {
                // A module that is one value as a whole has that value's members too, so the least sure counts.
                let status = receivers.iter().map(|receiver| misses::in_receiver(cx, receiver, query)).max();
                let accessed = misses::accessed_field(cx, &receivers, query.name).map(named);
                Probe { accessed, ..Probe::of(status.unwrap_or(NameStatus::Unknown)) }
            }
            Lookup::Lexical if self.import_of(site).is_none() => {
                Probe::of(misses::in_scopes(cx, query.name, &candidates))
            }
            _ if candidates.others.has_unknown() => Probe::of(NameStatus::Unknown),
            _ => Probe::of(NameStatus::Library),
        }
    }

    /// What a member of a value of unknown type probably is, in a language where such values are common.
    pub fn guess(&self, id: SiteId) -> Option<Probe<'p>> {
        let (cx, file, site) = (self.flows.context(), self.cx.home(), self.cx.home().site(id));
        let (Lookup::Member(object), Some(_)) = (site.lookup, &cx.spec.untyped) else { return None };
        let (receivers, candidates) = (types::eval(cx, file, object), names::candidates(cx, file, id));
        if candidates.found.is_empty() {
            return receivers.iter().any(|it| matches!(it, Value::Library(_))).then(|| Probe::of(NameStatus::Library));
        }
        let are_functions = candidates.defs().all(|def| def.kind() == DefKind::Function && !def.is_stub());
        let functions = candidates.found.iter().filter(|_| are_functions && site.call.is_some());
        let signatures = functions.cloned().map(Signature::of).collect();
        Some(Probe { named: symbols_among(&candidates.found).collect(), signatures, ..Probe::of(NameStatus::Defined) })
    }

    /// A keyword argument or a literal's key, as the name of a field.
    pub fn label(&self, label: &Label) -> Probe<'p> {
        let labelled = link::labelled(&self.cx, label);
        let named = labelled.fields.iter().filter_map(|&field| self.cx.db.definition(field)).map(named).collect();
        let is_unknown = labelled.fields.is_empty() && labelled.may_set_others;
        Probe { named, ..Probe::of(if is_unknown { NameStatus::Unknown } else { NameStatus::Defined }) }
    }

    /// Whether a signature, which may be from another version of the project, takes the arguments of a site's call.
    pub fn fits(&self, id: SiteId, signature: &Signature<'p>, rule: Arguments) -> bool {
        arguments::fit(self.cx.home(), self.cx.home().site(id), signature, rule)
    }

    /// The site that this one cannot be resolved without: its object or module, or the import of its name.
    pub fn origin(&self, id: SiteId) -> Option<SiteId> {
        let (file, site) = (self.cx.home(), self.cx.home().site(id));
        let source = match site.lookup {
            Lookup::Member(object) => object,
            Lookup::Lexical => self.import_of(site)?.source()?,
            Lookup::Module | Lookup::Keyword(_) => return None,
        };
        let called = || if let Expr::Node(call) = source { file.called_site(call) } else { None };
        file.head_of(source).or_else(called).filter(|&origin| origin != id)
    }

    /// The supertypes and overrides of the file's types.
    pub fn relations(&self) -> Relations {
        link::relations(&self.cx)
    }

    pub fn definition(&self, symbol: SymbolId) -> Option<(&'p File, DefId)> {
        self.cx.db.definition(symbol).map(|def| (def.file().read_all(), def.id()))
    }

    /// The symbol that holds the code of a declared function.
    pub fn body_of(&self, function: SymbolId) -> Option<SymbolId> {
        calls::body_of(&self.cx, self.cx.db.definition(function)?)?.symbol()
    }

    /// Whether a site is a member of a type itself, and not of an instance.
    pub fn is_on_type(&self, id: SiteId) -> bool {
        let file = self.cx.home();
        matches!(file.site(id).lookup, Lookup::Member(it) if matches!(types::eval(&self.cx, file, it)[..], [Value::Type(_)]))
    }

    /// Whether a site lies in the module that holds a scope of any file, or in one inside that.
    pub fn is_in_module_of(&self, id: SiteId, (file, scope): (&File, ScopeId)) -> bool {
        let above = |(file, scope): (FileRef<'p>, ScopeId), levels| {
            let modules = names::module_above(&self.cx, file, scope, levels);
            if let Some(&Value::Module(Module::Scope(file, scope))) = modules.first() {
                Some((file, scope))
            } else {
                None
            }
        };
        let Some(wanted) = self.cx.db.view_of(file).and_then(|file| above((file, scope), 0)) else { return true };
        let own = above((self.cx.home(), self.cx.home().site(id).scope), 0);
        let mut outward = std::iter::successors(own, |&module| above(module, 1)).take(MAX_MODULE_DEPTH);
        outward.any(|(file, scope)| file.id() == wanted.0.id() && scope == wanted.1)
    }

    fn import_of(&self, site: &Site) -> Option<DefRef<'p>> {
        let file = self.cx.home();
        // An export of a name is an alias too, and stands for the very site that it is written at.
        let is_own_export = |alias: DefRef| {
            let source = alias.source().and_then(|source| file.head_of(source)).map(|source| file.site(source));
            source.is_some_and(|source| source.name == site.name && matches!(source.lookup, Lookup::Lexical))
        };
        let mut bound = file.scopes_from(site.scope).flat_map(|scope| file.bound(scope, file.name(site.name)));
        bound.find(|&def| def.kind() == DefKind::Alias && !is_own_export(def))
    }
}

fn named(def: DefRef<'_>) -> Named<'_> {
    (def.file().read_all(), Some(def.canonical().id()))
}

fn symbols_among<'a, 'p>(found: &'a [Candidate<'p>]) -> impl Iterator<Item = Named<'p>> + use<'a, 'p> {
    found.iter().map(|found| found.def).filter(|def| def.symbol().is_some()).map(named)
}
