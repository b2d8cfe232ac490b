//! Guesses a value's class from the members that are used on it.
//!
//! The owners of a name are the classes that define a member so named and do not inherit one. A guess starts with the
//! owners of the member at a site, narrows them by further evidence, and counts only if what is left is one hierarchy,
//! or one protocol.

mod counts;
mod guess;
mod origins;
mod owners;
mod usage;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::subclasses;
use crate::ir::facts::{DefKind, Flags, Name, SiteId};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key, MemberOwners};
use crate::resolve::strategies::ruby;
use crate::resolve::types;
use crate::resolve::value::{NameQuery, Value, Values};
pub use counts::ArgumentCounts;
use guess::Guess;
use origins::is_on_library_value;
use usage::{Usage, members_beside};

/// A member that more files define is too common to tell anything.
const MAX_OWNER_FILES: usize = 40;
/// The same for unrelated classes that have a field of one name.
const MAX_HOLDERS_OF_A_FIELD: usize = 4;

#[derive(Default)]
pub struct ReceiverGuesser {
    /// The owners that the home file has asked for, by the hash of the name. `None` for a name that is too common.
    owners: RefCell<FxHashMap<u64, Option<Arc<MemberOwners>>>>,
    usage: Usage,
}

impl ReceiverGuesser {
    /// The instances that the object of a member site may be. What is `known` of it lacks the member.
    pub fn guess_receivers<'p>(
        &self,
        cx: &Context<'p>,
        (file, id): (FileRef<'p>, SiteId),
        known: &Values<'p>,
    ) -> Values<'p> {
        let (site, Some(untyped)) = (file.site(id), &cx.spec.untyped) else { return Values::default() };
        let name = file.name(site.name);
        let may_have_it = |value: &Value<'p>| match value {
            Value::Unknown | Value::Container(_) => false,
            Value::Instance(of) if of.def.is_stub() => untyped.is_common(name.text),
            Value::Instance(of) => {
                (of.is_receiver || untyped.is_common(name.text)) && types::extends_a_library(cx, of.def)
            }
            _ => true,
        };
        if known.iter().any(may_have_it) {
            return Values::default();
        }
        if let Some(own) = own_class(known).filter(|own| own.kind() != DefKind::Object) {
            let (below, is_cut_off) = cx.with_cutoff(|| subclasses::having(cx, own, NameQuery::at(file, site)));
            if !below.is_empty() && !is_cut_off {
                return Values::distinct(below);
            }
        }
        self.guess(cx, (file, id), known, false)
    }

    /// What else a receiver may be, of which some values have the member and others are not known.
    pub fn guess_rest<'p>(
        &self,
        cx: &Context<'p>,
        (file, id): (FileRef<'p>, SiteId),
        known: &Values<'p>,
    ) -> Values<'p> {
        let (site, Some(_)) = (file.site(id), &cx.spec.untyped) else { return Values::default() };
        let declares_it = |&class: &DefRef<'p>| {
            let is_method = |def: &DefRef| def.kind().is_callable();
            !class.is_stub()
                && !class.is(Flags::MIXIN)
                && types::own_members(cx, class, file.name(site.name)).iter().any(is_method)
        };
        let classes =
            known.iter().filter(|it| !matches!(it, Value::Instance(of) if of.is_receiver)).filter_map(Value::class);
        let classes: Vec<_> = classes.filter(|class| !class.is_stub()).collect();
        let tops = classes
            .iter()
            .filter_map(|&it| types::ancestors(cx, it).iter().rev().filter_map(Value::class).find(declares_it));
        let mut rest: Vec<_> = tops.map(Value::instance_of).collect();
        if site.call.is_some() && !classes.is_empty() {
            rest.extend(self.guess(cx, (file, id), known, true).iter().cloned());
        }
        let mut distinct: Vec<Value> = Vec::new();
        for value in rest {
            if !known.iter().chain(&distinct).any(|it| it.resembles(&value, 0)) {
                distinct.push(value);
            }
        }
        Values::distinct(distinct)
    }

    /// `has_member` says that one of the project's objects with the member is known to get there.
    fn guess<'p>(
        &self,
        cx: &Context<'p>,
        (file, id): (FileRef<'p>, SiteId),
        known: &Values<'p>,
        has_member: bool,
    ) -> Values<'p> {
        let (site, Some(untyped)) = (file.site(id), &cx.spec.untyped) else { return Values::default() };
        let (name, others) = (file.name(site.name), members_beside(file, id));
        let variable = file.object_name(id).map_or("", |name| name.text);
        let is_plain = untyped.is_built_in(name.text) && others.iter().all(|other| untyped.is_common(other.name.text));
        let elsewhere = || self.usage.rare_members(cx, file, id);
        if is_plain && !has_member && elsewhere().is_empty() {
            return Values::default();
        }
        let named_class = ruby::receiver_names::class_named_after(cx, variable, file);
        if let Some(instance) = named_class.filter(|_| !is_plain && !has_member).map(Value::instance_of)
            && guess::fitting_member(cx, &instance, (file, id)).is_some()
        {
            return instance.into();
        }
        let Some(owners) = self.owners_of(cx, name) else { return Values::default() };
        let own = own_class(known);

        let mut guess = Guess::among(cx, untyped, (file, id), &owners);
        others.into_iter().for_each(|other| guess.keep_having(self, other));
        // The library may well give the member to a class that extends one of its own.
        let has_library_base = |&class: &DefRef<'p>| !class.is_stub() && types::extends_a_library(cx, class);
        let bounds = known.iter().filter_map(Value::class).filter(|_| !has_member).chain(named_class);
        guess.keep_below(&bounds.filter(has_library_base).collect::<Vec<_>>());
        if let Some(own) = own.filter(|_| cx.uses(Strategy::RubyReceiverGuesses)) {
            guess.keep_subtypes_of(own);
        }
        guess.keep_fitting(variable);
        guess.keep_named_like(variable);
        if has_member && !guess.is_named_alike && !guess.is_seen_to_vary(known) {
            return Values::default();
        }
        guess.has_evidence |= has_member && (guess.is_named_alike || !untyped.is_built_in(name.text));
        guess.keep_for_as_many_arguments();
        // That no other class of the project has the member says nothing about a value which a library has made.
        let is_rare = || !untyped.is_common(name.text) && !is_on_library_value(cx, file, site, known);
        // Of a field only the value matters, and fields of one name often hold the same sort.
        let is_decided = |guess: &Guess| {
            guess.is_one_hierarchy(own.is_some())
                || site.call.is_none() && guess.len() <= MAX_HOLDERS_OF_A_FIELD
                || guess.is_one_protocol()
        };
        if !guess.is_empty() && !(is_decided(&guess) && (guess.has_evidence || is_rare())) {
            guess.keep_abbreviated_by(variable);
            guess.keep_used_alike(self, &elsewhere());
            if !is_decided(&guess) && own.is_none() {
                guess.leave_out_the_caller();
            }
        }
        if !guess.is_one_hierarchy(own.is_some()) && guess.is_one_protocol() {
            guess.keep_base_classes();
        }
        let is_accepted = is_decided(&guess) && (guess.has_evidence || is_rare());
        let added = owners.additions.iter().filter(|_| own.is_none() && is_rare()).filter_map(|&it| cx.db.class(it));
        let added: Vec<_> = added.flat_map(|it| types::declared_values(cx, it).to_vec()).collect();
        // What the project adds to the library's types, it expects of any value.
        let classes = if is_accepted || !added.is_empty() && guess.len() <= MAX_HOLDERS_OF_A_FIELD {
            guess.receivers(variable)
        } else {
            Vec::new()
        };
        Values::distinct(classes.into_iter().chain(added))
    }

    fn owners_of(&self, cx: &Context, name: Name) -> Option<Arc<MemberOwners>> {
        let fetch = || {
            let is_rare = cx.db.publisher_count(Key::member(cx.home().adapter(), name.hash)) <= MAX_OWNER_FILES;
            is_rare.then(|| cx.db.owners_of(name, |db| owners::find(db, name))).filter(|it| !it.is_too_common)
        };
        self.owners.borrow_mut().entry(name.hash).or_insert_with(fetch).clone()
    }
}

/// The class of the method around the site, if the object is that method's receiver.
fn own_class<'p>(known: &Values<'p>) -> Option<DefRef<'p>> {
    if let [Value::Instance(own)] = &known[..] { own.is_receiver.then_some(own.def) } else { None }
}
