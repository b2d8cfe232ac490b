//! Finds what the declarations leave open at a site, and fills that in.

use super::callees::{run_by, running};
use crate::base::Via;
use crate::ir::facts::{DefKind, Flags, Lookup, SiteId};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Key};
use crate::resolve::resolution::{Outcome, Resolution, Target};
use crate::resolve::value::Value;
use crate::resolve::{names, types};

#[derive(Clone, Copy)]
pub enum Gap {
    /// Which object a member is taken from.
    Receiver,
    /// Which function a variable holds.
    Callee,
    /// Which types fit an interface without naming it.
    Implementers,
}

pub fn gap_at(declared: &Context, id: SiteId, settled: &Resolution) -> Option<Gap> {
    let (db, file, site) = (declared.db, declared.home(), declared.home().site(id));
    let (written, is_call) = (names::candidates(declared, file, id), site.call.is_some());
    if is_call && written.defs().any(is_held) {
        return Some(Gap::Callee);
    }
    let is_open = written.others.is_guess || written.others.has_unknown();
    if !is_open || declared.spec.untyped.is_none() || !matches!(site.lookup, Lookup::Member(_)) {
        return (is_call && written.defs().any(is_of_structural_type)).then_some(Gap::Implementers);
    }
    // A server has found the member, but stops at it if it is a field.
    if !settled.is_guess {
        let is_data = |target: &Target| db.definition(target.symbol).is_some_and(|def| def.kind().holds_a_value());
        let calls_data = is_call && settled.outcome != Outcome::Library && settled.targets.iter().any(is_data);
        return calls_data.then_some(Gap::Callee);
    }
    let name = file.name(site.name);
    let is_defined = db.is_published(if is_call { Key::member } else { Key::property }(file.adapter(), name.hash));
    (is_defined || is_call && file.members_named(name).len() > 0).then_some(Gap::Receiver)
}

pub fn fill(cx: &Context, gap: Gap, id: SiteId) -> Vec<Target> {
    let (file, mut targets) = (cx.home(), Vec::new());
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
    let holds_callee = candidates.defs().any(is_held) || candidates.others.iter().any(Value::is_container);
    if let Some(call) = call.filter(|_| holds_callee) {
        targets.extend(run_by(cx, &types::eval(cx, file, call.callee), Via::Callback));
    }
    targets
}

fn is_held(def: DefRef) -> bool {
    def.kind().holds_a_value() || def.kind() == DefKind::Property
}

fn is_of_structural_type(member: DefRef) -> bool {
    member.owner().is_some_and(|owner| owner.is(Flags::STRUCTURAL) && !owner.is_stub())
}
