//! Which types extend which, and which methods take the place of which.

use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::{TypeName, class_named};
use super::overrides::{Base, Overrider};
use crate::base::{Evidence, Override, Supertype, SymbolId, TypeFilter};
use crate::ir::facts::{DefId, DefKind, Flags, Name, PREFIXED};
use crate::language::spec::{Extensions, LibraryDispatch, Overridable, Strategy};
use crate::resolve::calls;
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::strategies::{go, rust};
use crate::resolve::types;
use crate::resolve::value::Value;

/// What one file's types add to the hierarchy. Both lists reach all ancestors, not only the nearest.
#[derive(Default)]
pub struct Relations {
    pub supertypes: Vec<Supertype>,
    pub overrides: Vec<Override>,
    /// The methods that may override more than is listed, since a limit was reached.
    pub cut_off: Vec<DefId>,
}

pub fn relations(cx: &Context) -> Relations {
    let (file, mut relations) = (cx.home(), Relations::default());
    for def in file.facts().def_ids().map(|id| file.def(id)).filter(|def| def.kind().has_members()) {
        let relate = || calls::type_id(cx, def).map(|id| Subtype { cx, def, id, into: &mut relations }.relate());
        if let (_, true) = cx.with_cutoff(relate) {
            relations.cut_off.extend(def.members().into_iter().filter(|&it| is_method(cx, it)).map(DefRef::id));
        }
    }
    relations
}

/// The file's types that may have more ancestors in libraries than the code shows. Each comes as its key, with the
/// offset of a name at which a server finds them.
pub fn types_with_open_ancestors<'p>(cx: &Context<'p>) -> Vec<(u32, u32)> {
    let (file, library) = (cx.home(), &cx.spec.library);
    let question = |def: DefRef<'p>| {
        let is_type = matches!(def.kind(), DefKind::Class | DefKind::Enum | DefKind::Interface) && def.has_symbol();
        if !is_type || library.dispatch != LibraryDispatch::Any {
            return None;
        }
        let is_open = |it: &Value| it.is_unknown() || it.library_type().is_some_and(|name| !library.is_root(name.text));
        let has_open_ancestor = match cx.uses(Strategy::GoMethodSets) {
            true => def.kind() != DefKind::Interface && !go::method_set(cx, def).is_empty(),
            false => {
                def.members().into_iter().any(|it| is_method(cx, it)) && types::ancestors(cx, def).iter().any(is_open)
            }
        };
        let parent = || Some(file.site(file.head_of(*def.supertypes().first()?)?).at);
        Some((def.key(), if def.is_named() { def.at() } else { parent()? })).filter(|_| has_open_ancestor)
    };
    file.facts().def_ids().filter_map(|id| question(file.def(id))).collect()
}

/// The relations of a type to the `supertypes` that a server has found for it.
pub fn relations_to<'p>(cx: &Context<'p>, def: DefRef<'p>, supertypes: &[TypeName]) -> Relations {
    let mut relations = Relations::default();
    if let Some(id) = calls::type_id(cx, def) {
        let mut subtype = Subtype { cx, def, id, into: &mut relations };
        supertypes.iter().for_each(|named| subtype.relate_to(named));
    }
    relations
}

/// Whether a method that a server calls an implementation of `base` can be one.
pub fn implements<'p>(cx: &Context<'p>, method: DefRef<'p>, base: DefRef<'p>) -> Implementation {
    let (Some(owner), Some(interface)) = (method.owner(), base.owner()) else { return Implementation::Unseen };
    if cx.uses(Strategy::GoMethodSets) {
        let receiver = types::extended_by(cx, owner).first().copied().unwrap_or(owner);
        let is_seen = go::implemented_by(cx, receiver).iter().any(|it| it.interface == interface && !it.is_guess);
        return if is_seen { Implementation::Seen } else { Implementation::Unseen };
    }
    let ancestors = types::ancestors(cx, owner);
    // Where overloads go by types, an implementation names its interface. One that is inherited is seen by the syntax.
    match (types::is_subtype(cx, owner, interface), cx.spec.types.overloading) {
        _ if !calls::can_override(cx, method, base) => Implementation::Impossible,
        (true, _) => Implementation::Seen,
        (false, true) if !ancestors.iter().any(Value::is_unknown) && !interface.is(Flags::STRUCTURAL) => {
            Implementation::Impossible
        }
        (false, _) => Implementation::Unseen,
    }
}

/// What the syntax makes of a method that a server calls an implementation.
pub enum Implementation {
    Seen,
    Unseen,
    Impossible,
}

/// Collects the relations of one type.
struct Subtype<'a, 'p> {
    cx: &'a Context<'p>,
    def: DefRef<'p>,
    id: SymbolId,
    into: &'a mut Relations,
}

impl<'p> Subtype<'_, 'p> {
    fn relate(mut self) {
        let is_concrete = !matches!(self.def.kind(), DefKind::Interface | DefKind::Extension);
        if is_concrete && self.cx.uses(Strategy::GoMethodSets) { self.implement_interfaces() } else { self.inherit() }
    }

    fn add_supertype(&mut self, supertype: Option<SymbolId>) {
        self.into.supertypes.extend(supertype.map(|supertype| Supertype { subtype: self.id, supertype }));
    }

    fn add_override(
        &mut self,
        base: Option<SymbolId>,
        method: Option<SymbolId>,
        evidence: Evidence,
        filter: TypeFilter,
    ) {
        let distinct = base.zip(method).filter(|(base, method)| base != method);
        self.into.overrides.extend(distinct.map(|(base, method)| Override {
            base,
            method,
            subtype: self.id,
            evidence,
            filter,
        }));
    }

    fn implement_interfaces(&mut self) {
        let (cx, own) = (self.cx, self.id);
        for go::Implementation { interface, methods, is_guess } in go::implemented_by(cx, self.def) {
            self.id = if is_guess { own.guessed_subtype() } else { own };
            self.add_supertype(calls::type_id(cx, interface));
            for (base, method) in methods.into_iter().filter(|(_, method)| !method.is(Flags::SIGNATURE)) {
                let in_stub = || base.owner().map(|owner| calls::library_method_id(cx, owner.name(), base.name(), 0));
                let base = if base.is_stub() { in_stub() } else { calls::method_id(cx, base) };
                self.add_override(base, method.symbol(), evidence_for(cx, method, is_guess), TypeFilter::ANY);
            }
        }
    }

    fn relate_to(&mut self, named: &TypeName) {
        let (cx, def, class) = (self.cx, self.def, class_named(self.cx, named));
        let id = match (class, named) {
            (Some(class), _) => calls::type_id(cx, class),
            (None, TypeName::Library(full)) => Some(calls::library_type_id(cx, full)),
            (None, TypeName::Project(_)) => None,
        };
        self.add_supertype(id.filter(|&id| id != self.id));
        let TypeName::Library(full) = named else { return };
        let is_structural = cx.uses(Strategy::GoMethodSets);
        // The syntax has dealt with the stub's types that it knows to be above.
        if !is_structural && class.is_some_and(|class| types::is_subtype(cx, def, class)) {
            return;
        }
        let mut names = FxHashSet::default();
        for method in if is_structural { go::method_set(cx, def) } else { def.members() } {
            let is_hidden = is_structural && !names.insert(method.name().hash);
            let Some(body) = calls::body_of(cx, method).filter(|_| is_method(cx, method) && !is_hidden) else {
                continue;
            };
            if let Some(base) = Overrider::new(cx, def, method, &[]).in_unknown_type(Name::new(full.last_step())) {
                self.add_override(Some(base.id), body.symbol(), evidence_for(cx, method, base.is_guess), base.filter);
            }
        }
    }

    fn inherit(&mut self) {
        let (cx, def) = (self.cx, self.def);
        let is_extension = def.kind() == DefKind::Extension;
        let is_part_of_type =
            is_extension && (cx.spec.types.extensions == Extensions::Global || def.is(Flags::PART_OF_TYPE));
        let extended = is_part_of_type.then(|| types::extended_by(cx, def).first().copied()).flatten();
        if is_extension && def.supertypes().is_empty() && extended.is_none() {
            return;
        }
        let ancestors = types::ancestors(cx, extended.unwrap_or(def));
        for ancestor in ancestors.iter() {
            self.add_supertype(calls::class_id(cx, ancestor));
        }
        if cx.spec.untyped.is_some() {
            self.override_prefixes(&ancestors);
        }
        // A trait only requires its supertraits, and implements none of their methods.
        let only_requires = def.kind() == DefKind::Interface && cx.spec.types.overridable == Overridable::Interfaces;
        if !ancestors.is_empty() && !only_requires {
            self.override_methods(&ancestors);
        }
    }

    /// Where a type or an ancestor looks methods up by a prefix, each method that has it overrides the prefix.
    fn override_prefixes(&mut self, ancestors: &[Value<'p>]) {
        let (cx, def) = (self.cx, self.def);
        let holders = std::iter::once(def).chain(ancestors.iter().filter_map(Value::class));
        for marker in holders.flat_map(|holder| holder.bound_inside(Name::new(PREFIXED))) {
            let (base, prefix) = (calls::prefix_id(cx, marker), marker.prefix().unwrap_or_default());
            for method in
                def.members().into_iter().filter(|&it| it.name().text.starts_with(prefix) && is_method(cx, it))
            {
                self.add_override(base, method.symbol(), Evidence::Inferred, TypeFilter::ANY);
            }
        }
    }

    fn override_methods(&mut self, ancestors: &[Value<'p>]) {
        let (cx, def) = (self.cx, self.def);
        // A table's functions are mostly assigned to it from outside.
        let mut methods = if cx.uses(Strategy::LuaTables) { types::all_members(cx, def) } else { def.members() };
        // With several parents, one's method can stand in for another's.
        if def.supertypes().len() > 1 {
            methods.extend(self.inherited_methods(ancestors));
        }
        for method in methods.into_iter().filter(|&method| is_method(cx, method)) {
            let Some(body) = calls::body_of(cx, method) else { continue };
            for Base { id, filter, is_guess } in Overrider::new(cx, def, method, ancestors).bases() {
                self.add_override(Some(id), body.symbol(), evidence_for(cx, method, is_guess), filter);
            }
        }
    }

    /// For each name that several ancestors define and the type itself does not, the first definition with a body.
    fn inherited_methods(&self, ancestors: &[Value<'p>]) -> Vec<DefRef<'p>> {
        let (cx, mut by_name) = (self.cx, FxHashMap::<u64, Vec<DefRef>>::default());
        for member in ancestors.iter().filter_map(Value::class).flat_map(|class| types::all_members(cx, class)) {
            by_name.entry(member.name().hash).or_default().push(member);
        }
        let mut inherited = Vec::new();
        for same_named in by_name.into_values().filter(|same_named| same_named.len() > 1) {
            let mut hiding = types::own_members(cx, self.def, same_named[0].name());
            for method in same_named.into_iter().filter(|method| !method.is(Flags::SIGNATURE)) {
                if !hiding.iter().any(|&lower| calls::can_override(cx, lower, method)) {
                    hiding.push(method);
                    inherited.push(method);
                }
            }
        }
        inherited
    }
}

fn is_method(cx: &Context, def: DefRef) -> bool {
    matches!(def.kind(), DefKind::Function | DefKind::Property)
        && !cx.spec.types.is_constructor(def.name().text)
        && def.canonical() == def
}

/// No call is sure to reach a method that is compiled only under a condition.
fn evidence_for<'p>(cx: &Context<'p>, method: DefRef<'p>, is_guess: bool) -> Evidence {
    let mut around = std::iter::once(method).chain(method.file().owners_around(method.scope()));
    let is_conditional =
        around.any(|it| it.is(Flags::CONDITIONAL)) || rust::is_module_declared(cx, method.file(), Flags::CONDITIONAL);
    if is_guess || is_conditional { Evidence::Inferred } else { Evidence::Scope }
}
