//! The members of a value, through its type's extensions and ancestors.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::extensions::Addition;
use crate::ir::facts::{DefKind, Flags, Name, WantedKind};
use crate::language::spec::Extensions;
use crate::resolve::calls::signatures::Signatures;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::{Defs, NameQuery};
use crate::resolve::value::{Applied, Candidate, Candidates, DefRef, LibrarySort, Value, Values};

/// Each type stores all its ancestors, so a chain of types takes room by the square of its length.
const MAX_ANCESTORS: usize = 256;

impl<'p> Linker<'p> {
    /// Empty if the value is known to have no such member.
    pub fn member(&mut self, receiver: &Value<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        match receiver {
            Value::Unknown => Candidates::unknown(),
            Value::Unresolved(unresolved) => unresolved.member(query.name).into(),
            Value::Container(_) => receiver.clone().into(),
            Value::Module(module) => self.in_module(module, query),
            Value::Library(library) => self.in_library(*library, query),
            Value::Tuple(parts) => match query.name.text.parse().ok().and_then(|index: usize| parts.get(index)) {
                Some(part) => part.clone().into(),
                None => Value::library(query.name, LibrarySort::Item).into(),
            },
            Value::Function(function) => {
                let added = self.own_members(function.def, query.name);
                self.candidates_of_bindings(&added, query.want).non_empty().unwrap_or_else(Candidates::unknown)
            }
            Value::Type(applied) | Value::Instance(applied)
                if matches!(applied.def.kind, DefKind::Type | DefKind::TypeParameter) =>
            {
                let actual = if applied.is_parameter() { self.bounds(applied.def) } else { self.expand_alias(applied) };
                self.member_of_each(&actual, query)
            }
            Value::Type(applied) | Value::Instance(applied) => {
                let own = std::iter::once(Value::Instance(applied.clone()));
                let mro: Vec<_> = own.chain(self.ancestors(applied.def).iter().cloned()).collect();
                self.in_mro(receiver, applied, &mro, query)
            }
            Value::Super(def) => {
                let mro = self.ancestors(*def);
                let missing = || Value::library(query.name, LibrarySort::Item).into();
                self.in_mro(receiver, &Applied::bare(*def), &mro, query).non_empty().unwrap_or_else(missing)
            }
        }
    }

    fn member_of_each(&mut self, receivers: &Values<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        let mut candidates = Candidates::default().guessed_if(receivers.is_guess);
        for receiver in receivers.iter() {
            candidates.absorb(self.deeper(|linker| linker.member(receiver, query)).unwrap_or_else(Candidates::unknown));
        }
        candidates
    }

    /// `mro` is written in terms of the type parameters of `applied`.
    fn in_mro(
        &mut self,
        receiver: &Value<'p>,
        applied: &Applied<'p>,
        mro: &[Value<'p>],
        query: NameQuery<'p>,
    ) -> Candidates<'p> {
        let mut candidates = Candidates::default();
        let mut is_doubtful = false;
        for (index, ancestor) in mro.iter().enumerate() {
            let holder = match ancestor {
                Value::Instance(holder) => holder,
                _ => {
                    is_doubtful |= ancestor.is_unknown() && candidates.is_empty();
                    continue;
                }
            };
            let is_own = index == 0 && holder.def == applied.def;
            if holder.is_parameter() && candidates.is_empty() {
                // A wrapper, such as a smart pointer, that has the members of what it holds.
                let held = self.as_seen_from(ancestor, applied);
                candidates = self.member_of_each(&held, query);
                continue;
            }
            let defs = self.suitable_members(holder.def, receiver, query);
            if defs.is_empty() {
                continue;
            }

            // What a project adds to a library's generic type is often only for some of its arguments.
            is_doubtful |= holder.def.is_stub()
                && self.rules.types.extensions != Extensions::Global
                && defs.iter().any(|def| !def.is_stub());
            let holder = match &self.as_seen_from(ancestor, applied)[..] {
                [Value::Instance(holder)] if !is_own => holder.clone(),
                _ => applied.clone(),
            };
            if !self.add_inherited(&mut candidates, &defs, receiver, &holder, query.want) {
                break;
            }
        }
        if !candidates.is_empty() {
            return candidates.guessed_if(is_doubtful);
        }
        if self.rules.types.mixins
            && let Some(beyond) = self.outside_mro(receiver, query)
        {
            let is_open =
                !beyond.found.is_empty() && query.want == WantedKind::Function && self.extends_a_library(applied.def);
            return beyond.guessed_if(is_open);
        }
        // The root type is fully known; any other library type may have members that its stub leaves out.
        let is_root = |name: &Name| self.rules.library.root_type.as_deref() == Some(name.text);
        match mro.iter().filter_map(Value::library_type).find(|name| !is_root(name)) {
            _ if is_doubtful => Candidates::unknown(),
            Some(_) if query.want == WantedKind::Type => Value::library(query.name, LibrarySort::Unbound).into(),
            Some(library) => Value::library(query.name, LibrarySort::MemberOf(library)).into(),
            None => Candidates::default(),
        }
    }

    /// Adds one type's definitions of a name to those of its subtypes. Returns whether its ancestors still matter.
    fn add_inherited(
        &mut self,
        candidates: &mut Candidates<'p>,
        defs: &[DefRef<'p>],
        receiver: &Value<'p>,
        holder: &Applied<'p>,
        want: WantedKind,
    ) -> bool {
        // An assignment in a method may be to a field that an ancestor declares.
        let is_only_assigned =
            |def: &DefRef| def.kind == DefKind::Field && def.is(Flags::MEMBER) && def.declared.is_none();
        let is_tentative =
            !candidates.found.is_empty() && candidates.found.iter().all(|found| is_only_assigned(&found.def));
        if is_tentative {
            if defs.iter().all(|def| def.kind == DefKind::Field && def.declared.is_none()) {
                return true;
            }
            candidates.found.clear();
        }
        let mut overriding = Signatures::default();
        candidates.found.iter().for_each(|found| overriding.add(self, found.def));
        for &def in defs {
            if def.kind == DefKind::Alias {
                candidates.absorb(self.candidates_of_bindings(&[def], want));
            } else if overriding.is_empty()
                || def.kind.is_callable()
                    && overriding.like(self, def).into_iter().all(|lower| !self.can_override(lower, def))
            {
                // Embedding lends its members without making a subtype.
                let is_interface =
                    matches!(receiver, Value::Instance(applied) if applied.def.kind == DefKind::Interface);
                let is_embedded = self.rules.types.structural && !is_interface;
                let receiver = if is_embedded { Value::Instance(holder.clone()) } else { receiver.clone() };
                let substitution = self.substitution_for(holder, def);
                candidates.found.push(Candidate { def, receiver: Some(receiver), substitution, wiring: None });
            }
        }
        defs.iter().all(is_only_assigned)
            || self.rules.types.overloading && defs.iter().all(|def| def.kind == DefKind::Function)
    }

    fn suitable_members(&mut self, holder: DefRef<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> Defs<'p> {
        if self.rules.types.mixins && query.want == WantedKind::Function {
            return self.methods_for(holder, receiver, query);
        }
        let mut defs = self.own_members(holder, query.name);
        defs.retain(|def| self.suits(*def, query.want));
        // Such a member only implements an interface's, and is reached through that.
        defs.retain(|def| !def.flags.contains(Flags::HIDDEN | Flags::PRIVATE | Flags::VIRTUAL));
        if defs.len() < 2 {
            return defs;
        }
        let mut keep_if_any = |test: &dyn Fn(&DefRef) -> bool| {
            if defs.iter().any(test) {
                defs.retain(|def| test(def));
            }
        };
        if !self.rules.types.overloading {
            keep_if_any(&|def| def.is(Flags::STATIC) == matches!(receiver, Value::Type(_)));
        }
        // A field and a method can share a name, and an assignment can replace a method.
        keep_if_any(&|def| match query.want {
            WantedKind::Value => def.canonical().kind == DefKind::Field,
            _ => def.kind != DefKind::Field,
        });
        keep_if_any(&|def| def.kind != DefKind::Field || def.declared.is_some());
        if let Some(&getter) = defs.iter().find(|def| def.kind == DefKind::Property) {
            return Defs::from_slice(&[getter]);
        }
        defs
    }

    /// A type's ancestors in lookup order, as instances written in terms of its own type parameters.
    pub fn ancestors(&mut self, def: DefRef<'p>) -> Rc<[Value<'p>]> {
        let def = self.whole(def);
        self.once_as_written(
            |memory| &mut memory.ancestors,
            def,
            Rc::default,
            |linker| {
                let mut all = Vec::new();
                let mut parents = linker.parents(def);
                if linker.rules.types.last_parent_first {
                    parents.reverse();
                }
                for parent in parents {
                    all.push(parent.clone());
                    if let Value::Instance(parent) = &parent
                        && !parent.is_parameter()
                    {
                        for ancestor in linker.ancestors(parent.def).iter() {
                            all.extend(linker.as_seen_from(ancestor, parent).iter().cloned());
                        }
                    }
                }
                let root = linker.rules.library.root_type.as_deref().filter(|_| def.kind.has_members());
                all.extend(
                    root.map(|root| linker.builtin_instance(Name::new(root)))
                        .iter()
                        .flat_map(|root| root.iter().cloned()),
                );
                // A shared ancestor comes after all the types that inherit from it.
                let (mut ordered, mut seen) = (Vec::<Value>::new(), FxHashSet::from_iter([def]));
                for ancestor in all.into_iter().rev() {
                    let is_new = match &ancestor {
                        Value::Instance(applied) => seen.insert(applied.def),
                        _ => !ordered.iter().any(|later| later.resembles(&ancestor, 0)),
                    };
                    if is_new {
                        ordered.push(ancestor);
                    }
                }
                linker.cutoffs.take(ordered.into_iter().rev(), MAX_ANCESTORS)
            },
        )
    }

    fn parents(&mut self, def: DefRef<'p>) -> Vec<Value<'p>> {
        let mut parents = Vec::new();
        if let (DefKind::Variant, Some(owner)) = (def.kind, def.owner()) {
            parents.push(Value::Instance(Applied::bare(owner)));
        }
        let parts: Defs = if def.kind == DefKind::Extension {
            Defs::from_slice(&[def])
        } else {
            self.parts_of(def, Addition::Supertypes)
        };
        for part in parts {
            self.read_header(part);
            for &supertype in &part.get().supertypes {
                let written = self.eval(part.file, supertype);
                let instances = self.instances(&written);
                parents.extend(instances.iter().map(|parent| match parent {
                    Value::Function(constructor) => Value::Instance(Applied::bare(constructor.def)),
                    Value::Instance(_) | Value::Library(_) => parent.clone(),
                    _ => Value::Unknown,
                }));
            }
        }
        if self.rules.types.mixins {
            parents.reverse();
            parents.extend(self.reopened_by(def).map(|original| Value::Instance(Applied::bare(original))));
        }
        parents
    }
}
