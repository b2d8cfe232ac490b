//! Guesses a value's class from the members that are used on it.
//!
//! The owners of a name are the classes that define a member so named and do not inherit one. A guess starts with the
//! owners of the member at a site, narrows them by further evidence, and counts only if what is left is one hierarchy.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::origins::is_on_library_value;
use crate::base::words;
use crate::ir::facts::{DefKind, Flags, Name, SiteId};
use crate::language::spec::{Strategy, Untyped};
use crate::resolve::context::Context;
use crate::resolve::db::{ClassId, Db, DefRef, Defs, FileRef, Key, MemberOwners, RootOwner};
use crate::resolve::strategies::ruby;
use crate::resolve::types;
use crate::resolve::value::{NameQuery, Value, Values};

/// A member that more files define is too common to tell anything.
const MAX_OWNER_FILES: usize = 40;
/// The same for classes, of which one file may hold any number.
const MAX_CLASSES: usize = 256;
/// A guess among more classes than this is mostly wrong.
const MAX_SIBLINGS: usize = 12;
/// The same for unrelated classes that have a field of one name.
const MAX_HOLDERS_OF_A_FIELD: usize = 4;
/// Further members seldom rule out another class, and each is looked up for every site.
const MAX_MEMBERS_COMPARED: usize = 12;
/// The uses of a variable that are searched for those members. Most repeat a member that was seen already.
const MAX_USES_SEARCHED: usize = 4 * MAX_MEMBERS_COMPARED;

/// The owners that the home file has asked for, by the hash of the name. `None` for a name that is too common.
#[derive(Default)]
pub struct ReceiverGuesser(RefCell<FxHashMap<u64, Option<Arc<MemberOwners>>>>);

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
            Value::Instance(of) => types::extends_a_library(cx, of.def),
            _ => true,
        };
        if known.iter().any(may_have_it) {
            return Values::default();
        }
        let others = members_beside(file, id);
        if untyped.is_built_in(name.text) && others.iter().all(|other| untyped.is_common(other.name.text)) {
            return Values::default();
        }
        let variable = file.object_name(id).map_or("", |name| name.text);
        let named_class = ruby::receiver_names::class_named_after(cx, variable, file);
        if let Some(instance) = named_class.map(Value::instance_of)
            && !types::member(cx, &instance, NameQuery::at(file, site)).found.is_empty()
        {
            return instance.into();
        }
        let Some(owners) = self.owners_of(cx, name) else { return Values::default() };
        let own = if let [Value::Instance(own)] = &known[..] { own.is_receiver.then_some(own.def) } else { None };

        let mut guess = Guess { cx, untyped, roots: owners.roots.iter().collect(), has_evidence: false };
        others.into_iter().for_each(|other| guess.keep_having(self, other));
        // The library may well give the member to the class that the variable is named after.
        if let Some(class) = named_class.filter(|&class| types::extends_a_library(cx, class)) {
            guess.roots.retain(|root| is_subtype(root, class));
        }
        if let Some(own) = own.filter(|_| cx.uses(Strategy::RubyReceiverGuesses)) {
            guess.keep_subtypes_of(own);
        }
        guess.keep_named_like(variable, name);
        // Of a field only the value matters, and fields of one name often hold the same sort.
        let is_few_fields = site.call.is_none() && guess.roots.len() <= MAX_HOLDERS_OF_A_FIELD;
        let is_decided = guess.is_one_hierarchy(own.is_some()) || is_few_fields;
        // That no other class of the project has the member says nothing about a value which a library has made.
        let is_rare = || !untyped.is_common(name.text) && !is_on_library_value(cx, file, site, known);
        let is_accepted = is_decided && !guess.roots.is_empty() && (guess.has_evidence || is_rare());
        let classes = guess.roots.iter().filter(|_| is_accepted).filter_map(|it| cx.db.class(it.class));
        classes.map(|class| Value::instance_of(class).into()).collect()
    }

    /// The classes above a partly known receiver that the rest of it may be.
    pub fn guess_ancestors<'p>(&self, cx: &Context<'p>, site: (FileRef<'p>, SiteId), known: &Values<'p>) -> Values<'p> {
        let mros: Vec<_> = known.iter().filter_map(Value::class).map(|class| types::ancestors(cx, class)).collect();
        let is_ancestor =
            |class: DefRef<'p>| mros.iter().flat_map(|mro| mro.iter()).any(|it| it.class() == Some(class));
        let guesses = self.guess_receivers(cx, site, &Values::unknown());
        guesses.filter(|guess| guess.class().is_some_and(|class| !class.is(Flags::MIXIN) && is_ancestor(class)))
    }

    fn owners_of(&self, cx: &Context, name: Name) -> Option<Arc<MemberOwners>> {
        let fetch = || {
            let is_rare = cx.db.publisher_count(Key::member(cx.home().adapter(), name.hash)) <= MAX_OWNER_FILES;
            is_rare.then(|| cx.db.owners_of(name, |db| find_owners(db, name))).filter(|it| !it.is_too_common)
        };
        self.0.borrow_mut().entry(name.hash).or_insert_with(fetch).clone()
    }
}

/// The classes that a value may still be.
struct Guess<'a, 'p> {
    cx: &'a Context<'p>,
    untyped: &'a Untyped,
    roots: Vec<&'a RootOwner>,
    /// More than the member at the site speaks for these classes, and against a library's type with the same member.
    has_evidence: bool,
}

impl<'p> Guess<'_, 'p> {
    /// Keeps the classes that can have another member which is used on the value.
    fn keep_having(&mut self, guesser: &ReceiverGuesser, MemberUse { name, is_called }: MemberUse) {
        // Anyone may give an object a field, but its methods come from its class.
        let is_assigned = !is_called && self.cx.db.is_published(Key::flows(self.cx.home().adapter(), name.hash));
        let is_worth_asking = !self.roots.is_empty() && !self.untyped.is_special(name.text);
        let Some(holders) = is_worth_asking.then(|| guesser.owners_of(self.cx, name)).flatten() else { return };
        let is_common = self.untyped.is_common(name.text);
        let has_it = |root: &&RootOwner| holders.roots.iter().any(|holder| is_ancestor_or_descendant(root, holder));
        self.roots.retain(|root| {
            is_assigned || has_it(root) || root.extends_library && (is_common || holders.roots.is_empty())
        });
        self.has_evidence |= !is_common && self.roots.iter().any(has_it);
    }

    /// If the receiver's own class lacks the method, only its subclasses are kept. A mixin with none of those keeps
    /// all.
    fn keep_subtypes_of(&mut self, own: DefRef) {
        if !own.is(Flags::MIXIN) || self.roots.iter().any(|root| is_subtype(root, own)) {
            self.roots.retain(|root| is_subtype(root, own));
            self.has_evidence = true;
        }
    }

    /// Keeps the classes that the variable is named like, if there are any.
    fn keep_named_like(&mut self, variable: &str, member: Name) {
        let db = self.cx.db;
        let is_named_alike = |root: &&RootOwner| {
            let mut mro = root.ancestors.iter().chain([&root.class]).filter_map(|&class| db.class(class));
            mro.any(|class| end_in_same_word(class.name().text, variable))
        };
        if self.roots.iter().any(is_named_alike) {
            self.roots.retain(is_named_alike);
            self.has_evidence |= !self.untyped.is_built_in(member.text);
        }
    }

    /// Siblings that each define a member are one hierarchy, though their parent does not declare it.
    fn is_one_hierarchy(&self, is_own_receiver: bool) -> bool {
        let (cx, [first, others @ ..]) = (self.cx, &self.roots[..]) else { return true };
        // Classes that share only a mixin, or a framework's base, have little to do with each other.
        let is_loose = |class: DefRef<'p>| class.is(Flags::MIXIN) || types::extends_a_library(cx, class);
        let counts_any = is_own_receiver || !cx.uses(Strategy::RubyReceiverGuesses);
        let counts = |&&ancestor: &&ClassId| counts_any || !cx.db.class(ancestor).is_some_and(is_loose);
        let ancestors: Vec<_> = first.ancestors.iter().filter(counts).collect();
        let is_shared = |ancestor: &&ClassId| others.iter().all(|other| other.ancestors.contains(ancestor));
        others.is_empty() || self.roots.len() <= MAX_SIBLINGS && ancestors.iter().any(is_shared)
    }
}

fn find_owners(db: &Db, name: Name) -> MemberOwners {
    let cx = Context::new(db);
    let members = db.publishers(Key::member(db.home().adapter(), name.hash)).flat_map(|file| file.members_named(name));
    let mut holders = Vec::new();
    for owner in members.filter_map(DefRef::owner) {
        let is_extension = owner.kind() == DefKind::Extension;
        let classes = if is_extension { types::extended_by(&cx, owner) } else { Defs::from_slice(&[owner]) };
        let is_class = |it: &DefRef| it.is_named() && (it.kind() != DefKind::Object || cx.uses(Strategy::LuaTables));
        holders.extend(classes.into_iter().filter(is_class).map(|class| types::primary_part(&cx, class)));
    }
    holders.dedup();
    if holders.len() > MAX_CLASSES {
        return MemberOwners { roots: Vec::new(), is_too_common: true };
    }
    let all: FxHashSet<_> = holders.iter().filter_map(|holder| holder.as_class()).collect();
    let roots = holders.iter().filter_map(|&holder| {
        let ancestors: Vec<_> = types::ancestors(&cx, holder).iter().filter_map(|it| it.class()?.as_class()).collect();
        let class = holder.as_class().filter(|_| !ancestors.iter().any(|ancestor| all.contains(ancestor)))?;
        Some(RootOwner { class, ancestors, extends_library: types::extends_a_library(&cx, holder) })
    });
    MemberOwners { roots: roots.collect(), is_too_common: false }
}

fn is_subtype(root: &RootOwner, ancestor: DefRef) -> bool {
    ancestor.as_class().is_some_and(|ancestor| root.ancestors.contains(&ancestor))
}

fn is_ancestor_or_descendant(one: &RootOwner, other: &RootOwner) -> bool {
    one.class == other.class || one.ancestors.contains(&other.class) || other.ancestors.contains(&one.class)
}

#[derive(Clone, Copy, PartialEq)]
struct MemberUse<'p> {
    name: Name<'p>,
    is_called: bool,
}

/// The other members that a site's function takes from the same variable.
fn members_beside(file: FileRef<'_>, id: SiteId) -> Vec<MemberUse<'_>> {
    let mut others = Vec::new();
    for site in file.members_beside(id).take(MAX_USES_SEARCHED).filter(|site| site.name != file.site(id).name) {
        let other = MemberUse { name: file.name(site.name), is_called: site.call.is_some() };
        if others.len() < MAX_MEMBERS_COMPARED && !others.contains(&other) {
            others.push(other);
        }
    }
    others
}

/// As `TreeWalker` and `my_walker` do.
fn end_in_same_word(class: &str, variable: &str) -> bool {
    let last = |name: &str| name.bytes().next_back().map(|byte| byte.to_ascii_lowercase());
    last(class) == last(variable)
        && words(class).last().zip(words(variable).last()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
}
