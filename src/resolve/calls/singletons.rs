//! A singleton is a class that is its own only value. A type of the same name is its companion.

use super::{Call, can_override, choose_overload, constructors};
use crate::ir::facts::{DefKind, Flags, Name, Site, WantedKind};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::types;
use crate::resolve::value::{Applied, Candidates, NameQuery, Value};

/// Where a name has led to a singleton, says whether it means that, its method for calls, or its companion.
pub fn choose_companion<'p>(
    cx: &Context<'p>,
    mut candidates: Candidates<'p>,
    file: FileRef<'p>,
    site: &Site,
) -> Candidates<'p> {
    let Some(singleton) = candidates.defs().find(|def| def.is(Flags::SINGLETON)) else { return candidates };
    let (Some(call), Some(method)) = (Call::of(file, site), &cx.spec.types.call_method) else {
        // An enum is no companion here, since its cases are named through the enum itself.
        let is_type = |def: DefRef| matches!(def.kind(), DefKind::Class | DefKind::Interface | DefKind::Type);
        candidates.found.retain(|it| site.want != WantedKind::Value || it.def == singleton || !is_type(it.def));
        return candidates;
    };
    let is_guess = candidates.others.is_guess;
    let mut callees = types::member(cx, &Value::instance_of(singleton), NameQuery::function(Name::new(method), file));
    let class = candidates.found.iter().find(|it| it.def.kind() == DefKind::Class && it.def != singleton).cloned();
    if let Some(class) = &class {
        if !callees.found.iter().any(|found| call.suits(found)) {
            return Candidates::from(class.clone()).guessed_if(is_guess);
        }
        for constructor in constructors(cx, &Applied::bare(class.def), call).found {
            if !callees.defs().any(|def| can_override(cx, def, constructor.def)) {
                callees.found.push(constructor);
            }
        }
    }
    if callees.found.is_empty() {
        return candidates;
    }
    let chosen = choose_overload(cx, callees, Some(call)).guessed_if(is_guess);
    match (class, &chosen.found[..]) {
        (Some(class), [only]) if only.def.kind() == DefKind::Constructor => {
            Candidates::from(class).guessed_if(chosen.others.is_guess)
        }
        _ => chosen,
    }
}
