//! Which types extend which, and which methods take the place of which.

use rustc_hash::FxHashMap;

use crate::base::{Evidence, Override, Supertype, SymbolId};
use crate::ir::facts::{DefId, DefKind, Flags, Name, PREFIXED};
use crate::language::spec::{Extensions, Overridable, Strategy};
use crate::resolve::calls::{self, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::strategies::go;
use crate::resolve::types;
use crate::resolve::value::{Candidate, Value};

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

    fn add_override(&mut self, base: Option<SymbolId>, method: Option<SymbolId>, evidence: Evidence) {
        let distinct = base.zip(method).filter(|(base, method)| base != method);
        self.into.overrides.extend(distinct.map(|(base, method)| Override {
            base,
            method,
            subtype: self.id,
            evidence,
        }));
    }

    fn implement_interfaces(&mut self) {
        let cx = self.cx;
        for go::Implementation { interface, methods } in go::implemented_by(cx, self.def) {
            self.add_supertype(calls::type_id(cx, interface));
            for (base, method) in methods.into_iter().filter(|(_, method)| !method.is(Flags::SIGNATURE)) {
                let in_stub = || base.owner().map(|owner| calls::library_method_id(cx, owner.name(), base.name(), 0));
                self.add_override(base.symbol().or_else(in_stub), method.symbol(), Evidence::Scope);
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
        if !ancestors.is_empty() {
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
                self.add_override(base, method.symbol(), Evidence::Inferred);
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
            // A library's overloads are known only by their number of parameters.
            let is_alike =
                |it: &DefRef| it.parameters().len() == method.parameters().len() && it.scope() == method.scope();
            let is_ambiguous = cx.spec.types.overloading
                && types::own_members(cx, def, method.name()).into_iter().filter(is_alike).count() > 1;
            let is_conditional = method.file().owners_around(method.scope()).any(|it| it.is(Flags::CONDITIONAL));
            for base in bases_of(cx, method, ancestors) {
                let is_guess = is_conditional || is_ambiguous && base.file().is_none();
                self.add_override(
                    Some(base),
                    body.symbol(),
                    if is_guess { Evidence::Inferred } else { Evidence::Scope },
                );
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

/// The ancestors' methods that `method` takes the place of.
fn bases_of<'p>(cx: &Context<'p>, method: DefRef<'p>, ancestors: &[Value<'p>]) -> Vec<SymbolId> {
    let shape = calls::shape_of(cx, written_parameters(&Candidate::plain(method)).iter().map(|it| it.name().text));
    let (name, mut bases, mut is_virtual) = (method.name(), Vec::new(), false);
    // The farthest ancestor comes first, since an override of a virtual method is virtual itself.
    for ancestor in ancestors.iter().rev() {
        let same_named = ancestor.class().map(|holder| types::own_members(cx, holder, name)).unwrap_or_default();
        if let Some(library) = ancestor.library_type() {
            // The root type is fully known, and a class's own methods replace none of its instances'.
            let is_absent = cx.spec.library.is_root(library.text) && same_named.is_empty();
            let is_singleton_method = cx.uses(Strategy::RubyMixins) && method.is(Flags::STATIC);
            bases.extend(
                (!is_absent && !is_singleton_method).then(|| calls::library_method_id(cx, library, name, shape)),
            );
            continue;
        }
        let is_interface = ancestor.class().is_some_and(|holder| holder.kind() == DefKind::Interface);
        for base in same_named.into_iter().filter(|&base| matches_base(cx, method, base, is_interface)) {
            is_virtual |= match cx.spec.types.overridable {
                Overridable::All => true,
                Overridable::Marked => base.is(Flags::VIRTUAL),
                Overridable::Interfaces => is_interface,
            };
            if is_virtual {
                bases.extend(calls::body_of(cx, base).unwrap_or(base).symbol());
            }
        }
    }
    bases
}

/// Whether `method` is of the same sort as an ancestor's member of its name, and has its signature.
fn matches_base<'p>(cx: &Context<'p>, method: DefRef<'p>, base: DefRef<'p>, is_interface: bool) -> bool {
    let types = &cx.spec.types;
    // A body that is written outside its class is reached through the prototype inside.
    let is_in_type = |owner: DefRef| owner.kind() != DefKind::Extension || owner.is(Flags::PART_OF_TYPE);
    let is_declaration = !types.overloading || base.owner().is_some_and(is_in_type);
    let has_same_receiver = base.is(Flags::STATIC) == method.is(Flags::STATIC) || types.first_parameter_is_receiver;
    let is_alike = base.kind().is_callable() && has_same_receiver || base.kind() == DefKind::Field && is_interface;
    is_declaration && is_alike && !base.is(Flags::PRIVATE) && calls::can_override(cx, method, base)
}
