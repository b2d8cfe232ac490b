//! The member of a value: the look-up through a type and its ancestors.

use super::generics::{as_seen_from, expand_alias};
use super::{ancestors, bounds, eval, own_members, specialise, substitution_for};
use crate::ir::facts::{DefKind, Expr, Flags, WantedKind};
use crate::language::spec::{Extensions, Strategy};
use crate::resolve::calls::{self, OverloadSet, keep_if_any};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::names;
use crate::resolve::strategies::{csharp, go, ruby, rust};
use crate::resolve::value::{
    Applied, Candidate, Candidates, ElementKey, Layout, LibraryKind, NameQuery, Value, Values,
};

/// Empty if the value is known to have no such member. Every overload is still among the result.
pub fn member<'p>(cx: &Context<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    let of_library = || Value::library(query.name, LibraryKind::Item).into();
    let prototype = cx.spec.untyped.as_ref().and_then(|untyped| untyped.prototype.as_deref());
    match receiver {
        Value::Function(it) if prototype == Some(query.name.text) => Value::Type(Applied::bare(it.def)).into(),
        Value::Type(_) if prototype == Some(query.name.text) => receiver.clone().into(),
        Value::Unknown => Candidates::unknown(),
        Value::Unresolved(unresolved) => unresolved.member(query.name).into(),
        Value::Container(container) => match &container.layout {
            Layout::Keyed(entries) if cx.spec.has_keys_as_members() => {
                let named = entries.iter().filter(|(key, _)| *key == Some(ElementKey::Text(query.name.text)));
                let mut values: Values = named.map(|(_, values)| values.clone()).collect();
                if values.is_empty() && cx.spec.untyped.as_ref().is_some_and(|it| it.is_built_in(query.name.text)) {
                    values.add(receiver.clone());
                }
                values.into()
            }
            _ => receiver.clone().into(),
        },
        Value::Module(module) => names::in_module(cx, module, query),
        Value::Library(library) => {
            csharp::nullable_member(cx, library, query).unwrap_or_else(|| names::in_library(cx, library, query))
        }
        Value::Tuple(parts) => {
            let part = query.name.text.parse().ok().and_then(|position: usize| parts.get(position));
            part.map_or_else(of_library, |part| part.clone().into())
        }
        Value::Function(function) => {
            let mut added = own_members(cx, function.def, query.name);
            if prototype.is_some() {
                added.retain(|def| def.is(Flags::STATIC) || def.kind() == DefKind::Property);
            }
            names::of_bindings(cx, &added, query.want).non_empty().unwrap_or_else(Candidates::unknown)
        }
        Value::Type(of) | Value::Instance(of) => match of.def.kind() {
            // A library's type argument that was not worked out is one type, and not any that has the member.
            DefKind::TypeParameter if of.def.is_stub() && cx.uses(Strategy::RustTraits) => Candidates::unknown(),
            DefKind::TypeParameter => member_of_each(cx, &bounds(cx, of.def), query),
            DefKind::Type => member_of_each(cx, &expand_alias(cx, of), query),
            _ => {
                let own = std::iter::once(Value::Instance(of.clone()));
                let mro: Vec<_> = own.chain(ancestors(cx, of.def).iter().cloned()).collect();
                MroWalk::new(cx, receiver, of, query).through(&mro)
            }
        },
        Value::Super(def) => {
            let inherited = MroWalk::new(cx, receiver, &Applied::bare(*def), query).through(&ancestors(cx, *def));
            inherited.non_empty().unwrap_or_else(of_library)
        }
    }
}

fn member_of_each<'p>(cx: &Context<'p>, receivers: &Values<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    let mut candidates = Candidates::default().guessed_if(receivers.is_guess);
    for receiver in receivers.iter() {
        candidates.absorb(cx.deeper(|| member(cx, receiver, query)).unwrap_or_else(Candidates::unknown));
    }
    candidates
}

/// A walk along a method resolution order.
struct MroWalk<'a, 'p> {
    cx: &'a Context<'p>,
    receiver: &'a Value<'p>,
    /// The receiver's type, in terms of whose type parameters its ancestors are written.
    class: &'a Applied<'p>,
    query: NameQuery<'p>,
    candidates: Candidates<'p>,
    is_doubtful: bool,
}

impl<'a, 'p> MroWalk<'a, 'p> {
    fn new(cx: &'a Context<'p>, receiver: &'a Value<'p>, class: &'a Applied<'p>, query: NameQuery<'p>) -> Self {
        Self { cx, receiver, class, query, candidates: Candidates::default(), is_doubtful: false }
    }

    fn through(mut self, mro: &[Value<'p>]) -> Candidates<'p> {
        let (cx, class) = (self.cx, self.class);
        for (index, ancestor) in mro.iter().enumerate() {
            let Value::Instance(holder) = ancestor else {
                self.is_doubtful |= ancestor.is_unknown() && self.candidates.is_empty();
                continue;
            };
            if holder.is_parameter() && cx.uses(Strategy::RustTraits) && matches!(self.receiver, Value::Type(_)) {
                continue;
            }
            if holder.is_parameter() && self.candidates.is_empty() {
                // A wrapper, such as a smart pointer, has the members of what it holds.
                self.candidates = member_of_each(cx, &as_seen_from(cx, ancestor, class), self.query);
                continue;
            }
            let defs = self.suitable_members(holder.def);
            if defs.is_empty() {
                continue;
            }
            // What a project adds to a library's generic type is often only for some of its arguments.
            self.is_doubtful |= holder.def.is_stub()
                && cx.spec.types.extensions != Extensions::Global
                && defs.iter().any(|def| !def.is_stub());
            let is_own = index == 0 && holder.def == class.def;
            let holder = match &as_seen_from(cx, ancestor, class)[..] {
                [Value::Instance(holder)] if !is_own => holder.clone(),
                _ => class.clone(),
            };
            if !self.inherit(&defs, &holder) {
                break;
            }
        }
        if self.candidates.is_empty() { self.missing_from(mro) } else { self.candidates.guessed_if(self.is_doubtful) }
    }

    /// What the name may still be, though no type on the way declares it.
    fn missing_from(&self, mro: &[Value<'p>]) -> Candidates<'p> {
        let &Self { cx, query, .. } = self;
        if let Some(global) = ruby::open_classes::outside_mro(cx, self.receiver, query) {
            return global;
        }
        if let Some(delegated) = self.delegated(mro) {
            return delegated;
        }
        // The root type is fully known. Any other library type may have members that its stub leaves out.
        match mro.iter().filter_map(Value::library_type).find(|name| !cx.spec.library.is_root(name.text)) {
            _ if self.is_doubtful => Candidates::unknown(),
            Some(_) if query.want == WantedKind::Type => Value::library(query.name, LibraryKind::Unbound).into(),
            Some(library) => Value::library(query.name, LibraryKind::MemberOf(library)).into(),
            None => Candidates::default(),
        }
    }

    /// The member of what the nearest type that delegates passes the name on to.
    fn delegated(&self, mro: &[Value<'p>]) -> Option<Candidates<'p>> {
        let (cx, classes) = (self.cx, mro.iter().filter_map(Value::class));
        let mut globs = classes.flat_map(|class| own_members(cx, class, cx.glob));
        let glob = globs.find(|glob| glob.is(Flags::DELEGATES)).filter(|_| self.query.want != WantedKind::Type)?;
        let written = cx.deeper(|| eval(cx.declared(), glob.file(), glob.value().unwrap_or(Expr::Unknown)))?;
        let targets = written.flat_map(|target| match target {
            Value::Type(class) => Value::Instance(class.clone()).into(),
            other => other.clone().into(),
        });
        let substitution = substitution_for(cx, self.class, glob);
        let targets = specialise(&targets, &Candidate { substitution, ..Candidate::plain(glob) });
        Some(member_of_each(cx, &targets, self.query).defined()?.guessed_if(rust::may_be_derived(cx, self.query.name)))
    }

    /// Adds one type's definitions of the name to those of its subtypes. Returns whether its ancestors still matter.
    fn inherit(&mut self, defs: &[DefRef<'p>], holder: &Applied<'p>) -> bool {
        let cx = self.cx;
        let is_untyped_field = |def: DefRef| def.kind() == DefKind::Field && def.declared().is_none();
        // An assignment in a method may be to a field that an ancestor declares.
        let is_only_assigned = |def: DefRef| is_untyped_field(def) && def.is(Flags::PROMOTED | Flags::ASSIGNMENT);
        if !self.candidates.found.is_empty() && self.candidates.defs().all(is_only_assigned) {
            if defs.iter().copied().all(is_untyped_field) {
                return true;
            }
            self.candidates.found.clear();
        }
        let mut lower = OverloadSet::default();
        self.candidates.defs().for_each(|def| lower.add(cx, def));
        let is_overridden = |def| lower.like(cx, def).into_iter().any(|lower| calls::can_override(cx, lower, def));
        for &def in defs {
            if def.kind() == DefKind::Alias {
                self.candidates.absorb(names::of_bindings(cx, &[def], self.query.want));
            } else if lower.is_empty() || def.kind().is_callable() && !is_overridden(def) {
                let receiver =
                    go::embedded_receiver(cx, self.receiver, holder).unwrap_or_else(|| self.receiver.clone());
                let substitution = substitution_for(cx, holder, def);
                self.candidates.found.push(Candidate { substitution, ..Candidate::on(receiver, def) });
            }
        }
        defs.iter().copied().all(is_only_assigned)
            || cx.spec.types.overloading && defs.iter().all(|def| def.kind() == DefKind::Function)
    }

    fn suitable_members(&self, holder: DefRef<'p>) -> Defs<'p> {
        let &Self { cx, receiver, query, .. } = self;
        if cx.uses(Strategy::RubyMixins) && query.want == WantedKind::Function {
            return ruby::mixins::methods_for(cx, holder, receiver, query.name);
        }
        let mut defs = own_members(cx, holder, query.name);
        defs.retain(|def| names::suits(cx, *def, query.want) && !def.is(Flags::EXPLICIT_IMPLEMENTATION));
        if defs.len() < 2 {
            return defs;
        }
        let mut defs = defs.into_vec();
        if !cx.spec.types.overloading {
            keep_if_any(&mut defs, |def| def.is(Flags::STATIC) == matches!(receiver, Value::Type(_)));
        }
        // A field and a method can share a name, and an assignment can replace a method.
        keep_if_any(&mut defs, |def| match query.want {
            WantedKind::Value => def.canonical().kind() == DefKind::Field,
            _ => def.kind() != DefKind::Field,
        });
        keep_if_any(&mut defs, |def| def.kind() != DefKind::Field || def.declared().is_some());
        if cx.spec.scopes.separate_functions && query.want == WantedKind::Function {
            keep_if_any(&mut defs, |def| def.kind() == DefKind::Function);
        }
        // One accessor stands for a property. The site picks between getter and setter.
        let accessor = defs.iter().copied().find(|def| def.kind() == DefKind::Property);
        accessor.map_or_else(|| defs.into(), |accessor| Defs::from_slice(&[accessor]))
    }
}
