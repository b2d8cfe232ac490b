//! Which types extend which, and which methods take the place of which.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Evidence, Override, Supertype, SymbolId};
use crate::ir::facts::{DefId, DefKind, Flags, Name, PREFIXED, ScopeId, WantedKind};
use crate::language::spec::{Extensions, Overridable};
use crate::resolve::calls::applicability::shape_of;
use crate::resolve::calls::written_parameters;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::{Defs, NameQuery};
use crate::resolve::value::{Applied, Candidate, DefRef, Value};

/// What one file's types add to the hierarchy. Both lists reach all ancestors, not only the nearest.
#[derive(Default)]
pub struct Relations {
    pub supertypes: Vec<Supertype>,
    pub overrides: Vec<Override>,
    /// The methods that may override more than is listed, since a bound was reached.
    pub cut_off: Vec<DefId>,
}

impl Relations {
    fn add_override(
        &mut self,
        subtype: SymbolId,
        base: Option<SymbolId>,
        method: Option<SymbolId>,
        evidence: Evidence,
    ) {
        if let (Some(base), Some(method)) = (base, method)
            && base != method
        {
            self.overrides.push(Override { base, method, subtype, evidence });
        }
    }
}

impl<'p> Linker<'p> {
    pub fn relations(&mut self) -> Relations {
        let file = self.file;
        let mut relations = Relations::default();
        for def in file.facts.def_ids().map(|id| DefRef { file, id }).filter(|def| def.kind.has_members()) {
            let is_concrete = def.kind != DefKind::Interface;
            let ((), is_cut_off) = self.with_cutoff(|linker| match linker.type_id(def) {
                Some(subtype) if linker.rules.types.structural && is_concrete && def.kind != DefKind::Extension => {
                    linker.match_interfaces(def, subtype, &mut relations);
                }
                Some(subtype) => linker.inherit(def, subtype, &mut relations),
                None => {}
            });
            if is_cut_off {
                let methods = self.members_written_in(def).into_iter().filter(|&member| self.is_method(member));
                relations.cut_off.extend(methods.map(|method| method.id));
            }
        }
        relations
    }

    /// The id by which dispatch knows a type, or the type that an extension adds to.
    pub fn type_id(&mut self, def: DefRef<'p>) -> Option<SymbolId> {
        let def = self.whole(def);
        let extended = if def.kind == DefKind::Extension { self.extended_by(def).first().copied() } else { Some(def) };
        let is_outside = def.kind == DefKind::Extension || def.is_stub();
        extended.and_then(DefRef::symbol).or_else(|| is_outside.then(|| self.library_type_id(def.name())))
    }

    pub fn library_type_id(&self, name: Name) -> SymbolId {
        SymbolId::library_type(self.file.adapter.name, name.text)
    }

    /// A library's overloads are told apart by the number or the labels of their arguments alone.
    pub fn library_method_id(&self, owner: Name, name: Name, shape: usize) -> SymbolId {
        let method = self.library_type_id(owner).library_member(name.text);
        if self.rules.types.overloading { method.library_member(&shape.to_string()) } else { method }
    }

    fn inherit(&mut self, def: DefRef<'p>, subtype: SymbolId, relations: &mut Relations) {
        let is_one_type = def.kind == DefKind::Extension
            && (self.rules.types.extensions == Extensions::Global || def.is(Flags::VIRTUAL));
        let extended = is_one_type.then(|| self.extended_by(def).first().copied()).flatten();
        if def.kind == DefKind::Extension && def.supertypes.is_empty() && extended.is_none() {
            return;
        }
        let ancestors = self.ancestors(extended.unwrap_or(def));
        for ancestor in ancestors.iter() {
            let supertype = match ancestor {
                Value::Instance(parent) => self.type_id(parent.def),
                _ => ancestor.library_type().map(|name| self.library_type_id(name)),
            };
            relations.supertypes.extend(supertype.map(|supertype| Supertype { subtype, supertype }));
        }
        self.match_prefixes(def, subtype, &ancestors, relations);
        if ancestors.is_empty() {
            return;
        }
        let mut methods = if self.rules.types.tables { self.all_members(def) } else { self.members_written_in(def) };
        // With several parents, one's method can stand in for another's.
        if def.supertypes.len() > 1 {
            methods.extend(self.inherited_methods(def, &ancestors));
        }
        for method in methods.into_iter().filter(|&method| self.is_method(method)).collect::<Vec<_>>() {
            let Some(body) = self.body_of(method) else { continue };
            // A library's overloads are known only by their number of parameters.
            let is_alike = |other: &&DefRef| other.parameters.len() == method.parameters.len();
            let same_named =
                if self.rules.types.overloading { self.own_members(def, method.name()) } else { Defs::new() };
            let is_ambiguous =
                same_named.iter().filter(is_alike).filter(|other| other.scope == method.scope).count() > 1;
            for base in self.bases_of(method, &ancestors) {
                let evidence = if is_conditional(method) || is_ambiguous && base.file().is_none() {
                    Evidence::Inferred
                } else {
                    Evidence::Scope
                };
                relations.add_override(subtype, Some(base), body.symbol(), evidence);
            }
        }
    }

    /// Where a type or an ancestor looks methods up by a prefix, makes each that has it an override of the prefix.
    fn match_prefixes(
        &mut self,
        def: DefRef<'p>,
        subtype: SymbolId,
        ancestors: &[Value<'p>],
        relations: &mut Relations,
    ) {
        let above = ancestors.iter().filter_map(|it| if let Value::Instance(of) = it { Some(of.def) } else { None });
        for holder in std::iter::once(def).chain(above).filter(|_| self.rules.untyped.is_some()) {
            let Some(scope) = holder.inner else { continue };
            for marker in self.bound(holder.file, scope, Name::new(PREFIXED)) {
                let (base, prefix) = (self.prefix_id(marker), marker.prefix().unwrap_or_default());
                for method in self.members_written_in(def).into_iter().filter(|it| it.name().text.starts_with(prefix)) {
                    relations.add_override(
                        subtype,
                        base,
                        method.symbol().filter(|_| self.is_method(method)),
                        Evidence::Inferred,
                    );
                }
            }
        }
    }

    fn is_method(&self, def: DefRef) -> bool {
        let is_constructor = self.rules.types.constructors.iter().any(|name| name == def.name().text);
        matches!(def.kind, DefKind::Function | DefKind::Property) && !is_constructor && def.canonical() == def
    }

    /// For each name that several ancestors define and the type itself does not, the first definition with a body.
    fn inherited_methods(&mut self, def: DefRef<'p>, ancestors: &[Value<'p>]) -> Vec<DefRef<'p>> {
        let mut by_name: FxHashMap<u64, Vec<DefRef>> = FxHashMap::default();
        for ancestor in ancestors {
            if let Value::Instance(parent) = ancestor {
                self.all_members(parent.def)
                    .into_iter()
                    .for_each(|member| by_name.entry(member.name().hash).or_default().push(member));
            }
        }
        let mut inherited = Vec::new();
        for same_named in by_name.into_values().filter(|same_named| same_named.len() > 1) {
            let mut hiding = self.own_members(def, same_named[0].name());
            for method in same_named.into_iter().filter(|method| !method.is(Flags::SIGNATURE)) {
                if !hiding.iter().any(|&lower| self.can_override(lower, method)) {
                    hiding.push(method);
                    inherited.push(method);
                }
            }
        }
        inherited
    }

    /// The ancestors' methods that `method` takes the place of.
    fn bases_of(&mut self, method: DefRef<'p>, ancestors: &[Value<'p>]) -> Vec<SymbolId> {
        let (types, name) = (&self.rules.types, method.name());
        let shape =
            shape_of(method.file, written_parameters(&Candidate::plain(method)).iter().map(|it| it.name().text));
        let mut bases = Vec::new();
        // The farthest ancestor comes first, since an override of a virtual method is virtual itself.
        let mut is_virtual = false;
        for ancestor in ancestors.iter().rev() {
            let holder = if let Value::Instance(parent) = ancestor { Some(parent.def) } else { None };
            let same_named = holder.map(|holder| self.own_members(holder, name)).unwrap_or_default();
            if let Some(library) = ancestor.library_type() {
                let is_root = self.rules.library.root_type.as_deref() == Some(library.text);
                let is_apart = types.mixins && method.is(Flags::STATIC);
                if !(is_apart || is_root && same_named.is_empty()) {
                    bases.push(self.library_method_id(library, name, shape));
                }
                continue;
            }
            let is_interface = holder.is_some_and(|holder| holder.kind == DefKind::Interface);
            for base in same_named {
                let is_declaration =
                    base.owner().is_some_and(|owner| owner.kind != DefKind::Extension || owner.is(Flags::VIRTUAL))
                        || !types.overloading;
                let is_alike = base.kind.is_callable() && base.is(Flags::STATIC) == method.is(Flags::STATIC)
                    || base.kind == DefKind::Field && is_interface
                    || types.first_parameter_is_receiver && base.kind.is_callable();
                if !is_declaration || !is_alike || base.is(Flags::PRIVATE) || !self.can_override(method, base) {
                    continue;
                }
                is_virtual |= match types.overridable {
                    Overridable::All => true,
                    Overridable::Marked => base.is(Flags::VIRTUAL),
                    Overridable::Interfaces => is_interface,
                };
                if is_virtual {
                    bases.extend(self.body_of(base).unwrap_or(base).symbol());
                }
            }
        }
        bases
    }

    /// The definition that holds a function's code. An abstract method has none.
    pub fn body_of(&mut self, function: DefRef<'p>) -> Option<DefRef<'p>> {
        if !function.is(Flags::SIGNATURE) || !self.rules.types.overloading {
            return Some(function.canonical()).filter(|body| !body.is(Flags::SIGNATURE));
        }
        let name = function.name();
        let mut bodies = match (function.owner(), function.file.namespace(function.scope)) {
            (Some(owner), _) => self.own_members(owner, name),
            (None, namespace) => {
                let query = NameQuery { name, want: WantedKind::Function, from: function.file };
                let namespace = namespace.or(function.file.namespace(ScopeId::FILE))?;
                self.in_namespace(namespace, query).found.iter().map(|found| found.def).collect()
            }
        };
        bodies.retain(|body| body.kind.is_callable() && !body.is(Flags::SIGNATURE));
        self.body_among(function, &bodies)
    }

    /// Relates a type to every interface whose methods it has.
    fn match_interfaces(&mut self, def: DefRef<'p>, subtype: SymbolId, relations: &mut Relations) {
        let mut methods: FxHashMap<u64, DefRef> = FxHashMap::default();
        for method in self.method_set(def) {
            methods.entry(method.name().hash).or_insert(method);
        }
        let mut pending: Vec<_> = methods.values().flat_map(|method| self.interfaces_with(method.name())).collect();
        let mut seen = FxHashSet::default();
        while let Some(interface) = pending.pop() {
            if !seen.insert((interface.file.path_hash, interface.id)) {
                continue;
            }
            let required = self.method_set(interface);
            let pairs = required.into_iter().map(|base| {
                methods
                    .get(&base.name().hash)
                    .filter(|&&method| self.can_override(method, base))
                    .map(|&method| (base, method))
            });
            let Some(pairs) = pairs.collect::<Option<Vec<_>>>() else { continue };
            pending.extend(self.interfaces_with(interface.name()));
            relations.supertypes.extend(self.type_id(interface).map(|supertype| Supertype { subtype, supertype }));
            for (base, method) in pairs.into_iter().filter(|(_, method)| !method.is(Flags::SIGNATURE)) {
                let in_stub = || base.owner().map(|owner| self.library_method_id(owner.name(), base.name(), 0));
                relations.add_override(subtype, base.symbol().or_else(in_stub), method.symbol(), Evidence::Scope);
            }
        }
    }

    /// The interfaces that have a method, or embed an interface, of this name.
    fn interfaces_with(&mut self, part: Name) -> Vec<DefRef<'p>> {
        let files = self.publishers(Key::interface_part(self.file.adapter, part.hash)).chain(self.stub);
        files.flat_map(|file| file.interfaces_with(part).iter().map(move |&id| DefRef { file, id })).collect()
    }

    /// A type's methods, its own before those of the types that it embeds.
    fn method_set(&mut self, def: DefRef<'p>) -> Vec<DefRef<'p>> {
        let mut methods = Vec::new();
        for holder in std::iter::once(&Value::Instance(Applied::bare(def))).chain(self.ancestors(def).iter()) {
            if let Value::Instance(holder) = holder {
                methods
                    .extend(self.all_members(holder.def).into_iter().filter(|member| member.kind == DefKind::Function));
            }
        }
        methods
    }
}

fn is_conditional(def: DefRef) -> bool {
    let facts = &def.file.facts;
    facts.scopes_from(def.scope).filter_map(|scope| facts[scope].owner).any(|owner| facts[owner].is(Flags::CONDITIONAL))
}
