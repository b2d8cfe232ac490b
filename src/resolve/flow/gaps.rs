//! Finds what the declarations leave open at a site, and fills that in.

use super::callees::{constructors_below, run_by_call, running};
use super::subclasses;
use crate::base::Via;
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, SiteId};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Key};
use crate::resolve::resolution::{Outcome, Resolution, Target};
use crate::resolve::value::{NameQuery, Value, Values};
use crate::resolve::{names, types};

#[derive(Clone, Copy)]
pub enum Gap {
    /// Which object a member is taken from.
    Receiver,
    /// Which function a variable holds.
    Callee,
    /// Which types fit an interface without naming it.
    Implementers,
    /// Which class comes after a mixin, or which subclass makes one of its own kind.
    Subclasses,
}

pub fn gap_at(declared: &Context, id: SiteId, settled: &Resolution) -> Option<Gap> {
    let (db, file, site) = (declared.db, declared.home(), declared.home().site(id));
    let (written, is_call) = (names::candidates(declared, file, id), site.call.is_some());
    if is_call && written.defs().any(is_held) {
        return Some(Gap::Callee);
    }
    if is_call && declared.spec.untyped.is_some() {
        let is_own_kind = written.others.iter().any(|it| matches!(it, Value::Type(of) if of.is_receiver));
        if is_own_kind || matches!(site.lookup, Lookup::Member(Expr::Super(_))) && written.defs().all(DefRef::is_stub) {
            return Some(Gap::Subclasses);
        }
        if written.defs().any(|def| !replacements_of(def).is_empty()) {
            return Some(Gap::Callee);
        }
    }
    let may_be_stored = is_call && may_be_stored_member(declared, id);
    let is_open = written.others.is_guess || written.others.has_unknown();
    if may_be_stored && !is_open {
        return Some(Gap::Callee);
    }
    if !is_open || declared.spec.untyped.is_none() || !matches!(site.lookup, Lookup::Member(_)) {
        return (is_call && written.defs().any(is_of_structural_type)).then_some(Gap::Implementers);
    }
    // A server has found the member, but stops at it if it is a field.
    if !settled.is_guess {
        let is_data = |target: &Target| db.definition(target.symbol).is_some_and(|def| def.kind().holds_a_value());
        let calls_data = is_call && settled.outcome != Outcome::Library && settled.targets.iter().any(is_data);
        // It also takes a default, or the one assignment that it understands, for all that the receiver can be.
        let is_partly_known = is_call && settled.outcome == Outcome::Project && !written.found.is_empty();
        return if calls_data { Some(Gap::Callee) } else { is_partly_known.then_some(Gap::Receiver) };
    }
    let name = file.name(site.name);
    let is_defined = db.is_published(if is_call { Key::member } else { Key::property }(file.adapter(), name.hash));
    (is_defined || may_be_stored || is_call && file.members_named(name).len() > 0).then_some(Gap::Receiver)
}

/// Whether the code may have put a function into the object of a member site, as with `table.name = function`.
fn may_be_stored_member(cx: &Context, id: SiteId) -> bool {
    let (file, site) = (cx.home(), cx.home().site(id));
    let (Lookup::Member(object), Some(variable)) = (site.lookup, file.object_name(id)) else { return false };
    let is_filled = || {
        file.assignments_to(variable).next().is_some() || cx.db.is_published(Key::flows(file.adapter(), variable.hash))
    };
    let is_plain = |value: &Value| value.is_unknown() || value.class().is_some_and(|it| it.kind() == DefKind::Object);
    cx.spec.has_keys_as_members() && types::eval(cx, file, object).iter().any(is_plain) && is_filled()
}

pub fn fill(cx: &Context, gap: Gap, id: SiteId) -> Vec<Target> {
    let (file, mut targets) = (cx.home(), Vec::new());
    if let Gap::Subclasses = gap {
        return through_subclasses(cx.declared(), id);
    }
    let (call, candidates) = (Call::of(file, file.site(id)), names::candidates(cx, file, id));
    for found in &candidates.found {
        let is_abstract = found.def.is(Flags::SIGNATURE) || is_of_structural_type(found.def);
        let via = match (gap, found.def.kind()) {
            (Gap::Receiver, DefKind::Property) if candidates.found.len() == 1 => Via::Implicit,
            (Gap::Receiver, DefKind::Function) if call.is_some() => Via::Direct,
            (Gap::Implementers, DefKind::Function) if !is_abstract => Via::Dispatch,
            _ => continue,
        };
        targets.extend(running(cx, found, via));
    }
    let Some(call) = call else { return targets };
    let is_whole = matches!(call.callee, Expr::Site(_)) && !candidates.defs().any(is_held);
    let mut callees = match is_whole {
        true => candidates.others.clone(),
        false if candidates.defs().any(is_held) || candidates.others.iter().any(Value::is_container) => {
            types::eval(cx, file, call.callee)
        }
        false => Values::default(),
    };
    candidates.defs().flat_map(replacements_of).for_each(|field| callees.absorb(types::value_of(cx, field)));
    let mut run = run_by_call(cx, call, &callees);
    run.retain(|new| targets.iter().all(|known: &Target| known.symbol != new.symbol));
    targets.extend(run);
    targets
}

fn through_subclasses(cx: &Context, id: SiteId) -> Vec<Target> {
    let (file, site) = (cx.home(), cx.home().site(id));
    if let Lookup::Member(Expr::Super(mixin)) = site.lookup {
        let next = subclasses::next_after(cx, types::primary_part(cx, file.def(mixin)), NameQuery::at(file, site));
        return next.iter().filter_map(|method| running(cx, method, Via::Direct)).collect();
    }
    let below = |made| if let Value::Type(of) = made { constructors_below(cx, &of, Via::Dispatch) } else { Vec::new() };
    names::candidates(cx, file, id).others.iter().cloned().flat_map(below).collect()
}

/// The assignments by which a class puts something else in the place of one of its methods.
fn replacements_of(method: DefRef<'_>) -> Vec<DefRef<'_>> {
    let is_method =
        method.kind() == DefKind::Function && !method.is_stub() && !method.file().spec().scopes.separate_functions;
    let same_named = is_method.then(|| method.file().bound(method.scope(), method.name())).into_iter().flatten();
    same_named.filter(|def| def.kind() == DefKind::Field && def.is(Flags::ASSIGNMENT)).collect()
}

fn is_held(def: DefRef) -> bool {
    def.kind().holds_a_value() || def.kind() == DefKind::Property
}

fn is_of_structural_type(member: DefRef) -> bool {
    member.owner().is_some_and(|owner| owner.is(Flags::STRUCTURAL) && !owner.is_stub())
}
