//! Makes edges of an answer from someone who knows more, such as a compiler.
//!
//! The answer only says what a site names. Which constructor runs, and below which type a call dispatches, is still
//! worked out here.

use super::targets::{add_library_call, resolution_of, resolve};
use crate::base::SymbolId;
use crate::ir::facts::{DefKind, Lookup, Name, Site, SiteId};
use crate::resolve::calls::{self, Call};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::resolution::{Outcome, Resolution};
use crate::resolve::value::{Candidate, Candidates, Value};
use crate::resolve::{names, types};

pub fn resolve_as(cx: &Context, id: SiteId, symbols: &[SymbolId]) -> Resolution {
    let (file, site) = (cx.home(), cx.home().site(id));
    let (ours, mut candidates) = (names::candidates(cx, file, id), Candidates::default());
    for def in symbols.iter().filter_map(|&symbol| cx.db.definition(symbol)) {
        let def = if def.kind().is_callable() { calls::body_of(cx, def).unwrap_or(def) } else { def };
        // The declarations may know the receiver more exactly than the type that has the member.
        let mut known = ours.found.iter().filter(|it| it.def.canonical() == def && !ours.others.is_guess).peekable();
        if known.peek().is_none() {
            candidates.found.push(Candidate { receiver: presumed_receiver(cx, site, def), ..Candidate::plain(def) });
        }
        candidates.found.extend(known.cloned());
    }
    // In a template, a server can only list the overloads.
    if cx.spec.types.overloading {
        candidates = calls::choose_overload(cx, candidates, Call::of(file, site));
    }
    // A server that names only the constructor still means the type that is written.
    if !candidates.is_empty() && candidates.defs().all(|def| def.kind() == DefKind::Constructor) {
        candidates.found.extend(ours.found.iter().filter(|found| !found.def.kind().is_callable()).cloned());
    }
    resolution_of(cx, site, &candidates)
}

pub fn resolve_outside(cx: &Context, id: SiteId, stem: &str) -> Resolution {
    let (file, site) = (cx.home(), cx.home().site(id));
    let mut resolution =
        Resolution { outcome: Outcome::Library, is_guess: false, is_incomplete: false, ..resolve(cx, id) };
    resolution.targets.retain(|target| target.symbol.file().is_none());
    let call = Call::of(file, site).filter(|call| !call.constructs);
    if let Some(call) = call.filter(|_| resolution.targets.is_empty() && cx.spec.library.file_per_type) {
        add_library_call(cx, call, Name::new(stem), file.name(site.name), &mut resolution);
    }
    resolution
}

/// A receiver for a member that only a server could find: any instance of its type, unless the site rules that out.
fn presumed_receiver<'p>(cx: &Context<'p>, site: &Site, member: DefRef<'p>) -> Option<Value<'p>> {
    let owner = member.owner()?;
    let owner = if owner.kind() == DefKind::Extension { *types::extended_by(cx, owner).first()? } else { owner };
    let is_fixed = |value: &Value| match value {
        Value::Type(applied) => !applied.is_receiver && !applied.is_parameter(),
        other => matches!(other, Value::Super(_)),
    };
    let is_static = matches!(site.lookup, Lookup::Member(it) if types::eval(cx, cx.home(), it).iter().any(is_fixed));
    (!is_static).then(|| Value::instance_of(owner))
}
