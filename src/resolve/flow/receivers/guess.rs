//! The classes that a value may still be, and each sort of evidence that narrows them.

use super::usage::{MIN_RARE_MEMBERS, MemberUse};
use super::{ArgumentCounts, ReceiverGuesser};
use crate::base::words;
use crate::ir::facts::{DefKind, Expr, Flags, Name, SiteId};
use crate::language::spec::{Arguments, Strategy, Untyped};
use crate::resolve::calls::{Call, keep_if_any, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::{ClassId, DefRef, FileRef, Key, MemberOwners, RootOwner};
use crate::resolve::strategies::ruby;
use crate::resolve::types;
use crate::resolve::value::{Applied, Candidate, NameQuery, Value};

/// A guess among more classes than this is mostly wrong.
const MAX_SIBLINGS: usize = 12;
/// Classes whose methods are compared with a call's arguments.
const MAX_COMPARED: usize = 32;
/// Two classes may have a method with the same parameters by chance.
const MIN_IN_PROTOCOL: usize = 3;
/// Letters that two words must share to have one stem, as `paginator` and `pagination` do.
const MIN_STEM: usize = 6;
const MAX_ENDING: usize = 3;

pub struct Guess<'a, 'p> {
    cx: &'a Context<'p>,
    untyped: &'a Untyped,
    site: (FileRef<'p>, SiteId),
    roots: Vec<&'a RootOwner>,
    /// More than the member at the site speaks for these classes, and against a library's type with the same member.
    pub has_evidence: bool,
    /// The variable is named like each of them.
    pub is_named_alike: bool,
}

impl<'a, 'p> Guess<'a, 'p> {
    /// Starts with the owners that the site's code could get hold of.
    pub fn among(
        cx: &'a Context<'p>,
        untyped: &'a Untyped,
        site: (FileRef<'p>, SiteId),
        owners: &'a MemberOwners,
    ) -> Self {
        let is_in_reach =
            |root: &&RootOwner| cx.db.file_with_id(root.class.0).is_some_and(|it| cx.db.can_reach(site.0, it));
        let roots = owners.roots.iter().filter(is_in_reach).collect();
        Self { cx, untyped, site, roots, has_evidence: false, is_named_alike: false }
    }

    pub fn len(&self) -> usize {
        self.roots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    fn member(&self) -> &'p str {
        self.site.0.name(self.site.0.site(self.site.1).name).text
    }

    /// Keeps the classes that can have another member which is used on the value.
    pub fn keep_having(&mut self, guesser: &ReceiverGuesser, MemberUse { name, is_called }: MemberUse) {
        // Anyone may give an object a field, but its methods come from its class.
        let is_assigned = !is_called && self.cx.db.is_published(Key::flows(self.cx.home().adapter(), name.hash));
        let is_worth_asking = !self.roots.is_empty() && !self.untyped.is_special(name.text);
        let Some(holders) = is_worth_asking.then(|| guesser.owners_of(self.cx, name)).flatten() else { return };
        let is_common = self.untyped.is_common(name.text);
        let has_it = |root: &&RootOwner| has_member_of(root, &holders);
        self.roots.retain(|root| {
            is_assigned || has_it(root) || root.extends_library && (is_common || holders.roots.is_empty())
        });
        self.has_evidence |= !is_common && self.roots.iter().any(has_it);
    }

    /// Keeps the classes that have most of the rare members which the variable's namesakes are seen with.
    pub fn keep_used_alike(&mut self, guesser: &ReceiverGuesser, members: &[Name]) {
        let others = members.iter().filter(|name| name.text != self.member());
        let holders: Vec<_> = others.filter_map(|&name| guesser.owners_of(self.cx, name)).collect();
        let count = |root: &RootOwner| holders.iter().filter(|holders| has_member_of(root, holders)).count();
        let best = self.roots.iter().map(|root| count(root)).max().unwrap_or(0);
        if best >= MIN_RARE_MEMBERS && 3 * best >= 2 * holders.len() {
            self.roots.retain(|root| count(root) == best);
            self.has_evidence = true;
        }
    }

    /// Keeps the subclasses of any of these, if there are any of these.
    pub fn keep_below(&mut self, bounds: &[DefRef]) {
        self.roots.retain(|root| bounds.is_empty() || bounds.iter().any(|&bound| is_subtype(root, bound)));
    }

    /// If the receiver's own class lacks the method, only its subclasses are kept. A mixin with none of those keeps
    /// all.
    pub fn keep_subtypes_of(&mut self, own: DefRef) {
        if !own.is(Flags::MIXIN) || self.roots.iter().any(|root| is_subtype(root, own)) {
            self.roots.retain(|root| is_subtype(root, own));
            self.has_evidence = true;
        }
    }

    /// Keeps the classes whose method takes the call's arguments.
    pub fn keep_fitting(&mut self, variable: &str) {
        let is_checked = self.untyped.arguments.is_some() && self.site.0.site(self.site.1).call.is_some();
        if is_checked && self.roots.len() <= MAX_COMPARED {
            let mut fitting: Vec<_> =
                self.roots.iter().map(|&root| (root, self.receivers_for(root, variable))).collect();
            fitting.retain(|(_, receivers)| !receivers.is_empty());
            // Most variables hold instances.
            keep_if_any(&mut fitting, |(_, receivers)| receivers.iter().any(|it| it.class().is_some()));
            self.roots = fitting.into_iter().map(|(root, _)| root).collect();
        }
    }

    /// Where a call may have any arguments, a method with a parameter for each is still the likelier.
    pub fn keep_for_as_many_arguments(&mut self) {
        let (cx, site) = (self.cx, self.site);
        let Some(call) = Call::of(site.0, site.0.site(site.1)).filter(|_| self.untyped.arguments.is_none()) else {
            return;
        };
        let suits = |root: &&RootOwner| {
            let method = cx.db.class(root.class).and_then(|class| fitting_member(cx, &Value::instance_of(class), site));
            method.is_none_or(|it| it.def.kind() != DefKind::Function || !root.overriders.is_empty() || call.suits(&it))
        };
        if self.is_named_alike && self.roots.len() <= MAX_COMPARED {
            keep_if_any(&mut self.roots, suits);
        }
    }

    /// A class that several others extend is the one that a protocol is written down in.
    pub fn keep_base_classes(&mut self) {
        keep_if_any(&mut self.roots, |root| 1 + root.overriders.len() >= MIN_IN_PROTOCOL);
    }

    /// Whether the values that are known to get to the site have the member from more than one owner.
    pub fn is_seen_to_vary(&self, known: &[Value<'p>]) -> bool {
        let is_seen = |root: &&&RootOwner| {
            let mut classes = known.iter().filter_map(|value| value.class()?.as_class());
            classes.any(|class| class == root.class || root.overriders.contains(&class))
        };
        self.roots.iter().filter(is_seen).count() > 1
    }

    /// Keeps the classes that the variable is named like, if there are any.
    pub fn keep_named_like(&mut self, variable: &str) {
        self.is_named_alike = self.keep_by_last_word(variable, have_one_stem);
        self.has_evidence |= self.is_named_alike && !self.untyped.is_built_in(self.member());
    }

    /// The same for a name such as `el`, which is too short to be evidence.
    pub fn keep_abbreviated_by(&mut self, variable: &str) {
        let is_start = |class: &str, word: &str| word.len() > 1 && common_start(class, word) == word.len();
        self.keep_by_last_word(variable, is_start);
    }

    fn keep_by_last_word(&mut self, variable: &str, are_alike: impl Fn(&str, &str) -> bool) -> bool {
        let (db, Some(word)) = (self.cx.db, words(variable).last()) else { return false };
        let is_named_alike = |root: &&RootOwner| {
            let mut mro = root.ancestors.iter().chain([&root.class]).filter_map(|&class| db.class(class));
            mro.any(|class| words(class.name().text).last().is_some_and(|own| are_alike(own, word)))
        };
        let is_any = self.roots.iter().any(is_named_alike);
        self.roots.retain(|root| !is_any || is_named_alike(root));
        is_any
    }

    /// A method that calls its namesake on another object mostly hands the work to another class.
    pub fn leave_out_the_caller(&mut self) {
        let class =
            self.namesake_around().and_then(DefRef::owner).and_then(|it| types::primary_part(self.cx, it).as_class());
        keep_if_any(&mut self.roots, |root| Some(root.class) != class);
    }

    /// The function around the site, if it has the member's name.
    fn namesake_around(&self) -> Option<DefRef<'p>> {
        let (file, site) = (self.site.0, self.site.0.site(self.site.1));
        file.owners_around(site.scope).find(|it| it.kind().is_callable() && it.name() == file.name(site.name))
    }

    /// Siblings that each define a member are one hierarchy, though their parent does not declare it.
    pub fn is_one_hierarchy(&self, is_own_receiver: bool) -> bool {
        let (cx, [first, others @ ..]) = (self.cx, &self.roots[..]) else { return true };
        // Classes that share only a mixin, or a framework's base, have little to do with each other.
        let is_loose = |class: DefRef<'p>| class.is(Flags::MIXIN) || types::extends_a_library(cx, class);
        let counts_any = is_own_receiver || !cx.uses(Strategy::RubyReceiverGuesses);
        let counts = |&&ancestor: &&ClassId| counts_any || !cx.db.class(ancestor).is_some_and(is_loose);
        let ancestors: Vec<_> = first.ancestors.iter().filter(counts).collect();
        let is_shared = |ancestor: &&ClassId| others.iter().all(|other| other.ancestors.contains(ancestor));
        // What a class shares beside a base that is not understood, or that the others lack, is only a mixin.
        let is_understood = |root: &&RootOwner| {
            root.extends_library == first.extends_library
                && cx
                    .db
                    .class(root.class)
                    .is_some_and(|class| !types::ancestors(cx, class).iter().any(Value::is_unknown))
        };
        others.is_empty()
            || self.roots.len() <= MAX_SIBLINGS
                && ancestors.iter().any(is_shared)
                && (is_own_receiver || self.roots.iter().all(is_understood))
    }

    /// Unrelated classes can stand in for each other if their methods have the same parameters. Where the variable is
    /// named like them all, the same number is enough.
    pub fn is_one_protocol(&self) -> bool {
        let definers: usize = self.roots.iter().map(|root| 1 + root.overriders.len()).sum();
        if definers < MIN_IN_PROTOCOL || self.roots.len() > MAX_SIBLINGS {
            return false;
        }
        let parameters = |root: &&RootOwner| {
            let method = fitting_member(self.cx, &Value::instance_of(self.cx.db.class(root.class)?), self.site)?;
            let names = written_parameters(&method)
                .into_iter()
                .filter(|it| !it.is(Flags::VARIADIC))
                .map(|it| it.name().text.trim_start_matches('_'));
            (method.def.kind() == DefKind::Function).then(|| names.collect::<Vec<_>>())
        };
        let Some(lists) = self.roots.iter().map(parameters).collect::<Option<Vec<_>>>() else { return false };
        match self.is_named_alike {
            true => lists.iter().all(|list| list.len() == lists[0].len()),
            // A wrapper has the parameters of what it wraps, whatever that is.
            false => {
                !self.untyped.is_common(self.member())
                    && self.namesake_around().is_none()
                    && lists.iter().all(|list| !list.is_empty() && *list == lists[0])
            }
        }
    }

    pub fn receivers(&self, variable: &str) -> Vec<Value<'p>> {
        self.roots.iter().flat_map(|root| self.receivers_for(root, variable)).collect()
    }

    /// The owner, or else those of its subclasses, whose member suits the site.
    fn receivers_for(&self, root: &RootOwner, variable: &str) -> Vec<Value<'p>> {
        let cx = self.cx;
        let holds_a_class = ruby::receiver_names::names_a_class(cx, variable);
        let receiver = |&class: &ClassId| {
            let class = cx.db.class(class)?;
            let instance = (!holds_a_class).then(|| Value::instance_of(class));
            let itself = cx
                .uses(Strategy::RubyMixins)
                .then(|| Value::Type(Applied { is_receiver: true, ..Applied::bare(class) }));
            instance.into_iter().chain(itself).find(|receiver| fitting_member(cx, receiver, self.site).is_some())
        };
        receiver(&root.class)
            .map_or_else(|| root.overriders.iter().filter_map(receiver).take(MAX_SIBLINGS).collect(), |it| vec![it])
    }
}

/// The member that a site would mean on a receiver, unless that does not take the call's arguments.
pub fn fitting_member<'p>(
    cx: &Context<'p>,
    receiver: &Value<'p>,
    (file, id): (FileRef<'p>, SiteId),
) -> Option<Candidate<'p>> {
    let (site, rule) = (file.site(id), cx.spec.untyped.as_ref()?.arguments);
    let call = Call::of(file, site).filter(|call| call.callee == Expr::Site(id) && !site.is_alternative);
    let fits = |member: &Candidate<'p>| call.zip(rule).is_none_or(|(call, rule)| takes_arguments(member, call, rule));
    types::member(cx.declared(), receiver, NameQuery::at(file, site)).found.into_iter().find(fits)
}

fn takes_arguments<'p>(member: &Candidate<'p>, call: Call<'p>, rule: Arguments) -> bool {
    let (def, parameters) = (member.def, written_parameters(member));
    let takes = |arguments| ArgumentCounts::by(call, arguments).fits(&parameters, rule, rule == Arguments::Ruby);
    if def.kind() != DefKind::Function || def.is_stub() || def.is(Flags::GENERATED) || takes(call.arguments) {
        return true;
    }
    // Ruby's macros write no parameters. A block after the arguments is none of them, nor is the name in `send(:name)`.
    rule == Arguments::Ruby
        && (!def.is(Flags::BINDS_SELF) && (def.name().text.ends_with('=') || def.value().is_none())
            || call.arguments.split_first().is_some_and(|(&first, rest)| first == Expr::Unknown && takes(rest))
            || call.arguments.split_last().is_some_and(|(_, rest)| is_block(call) && takes(rest)))
}

/// Whether the last argument may be a block, which is no expression or else a call of a symbol.
fn is_block(call: Call) -> bool {
    match call.arguments.last() {
        Some(&Expr::Node(id)) => Call::at(call.file, id).is_some_and(|inner| inner.arguments.is_empty()),
        last => last == Some(&Expr::Unknown),
    }
}

fn is_subtype(root: &RootOwner, ancestor: DefRef) -> bool {
    ancestor.as_class().is_some_and(|ancestor| root.ancestors.contains(&ancestor))
}

/// Whether the class, an ancestor or a descendant is among the owners of another member.
fn has_member_of(root: &RootOwner, holders: &MemberOwners) -> bool {
    let is_related = |other: &RootOwner| {
        root.class == other.class || root.ancestors.contains(&other.class) || other.ancestors.contains(&root.class)
    };
    holders.roots.iter().any(is_related)
}

fn have_one_stem(one: &str, other: &str) -> bool {
    let shared = common_start(one, other);
    let ending = one.len().max(other.len()) - shared;
    ending == 0 || shared >= MIN_STEM && ending <= MAX_ENDING && one.len().min(other.len()) > shared
}

fn common_start(one: &str, other: &str) -> usize {
    one.bytes().zip(other.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}
