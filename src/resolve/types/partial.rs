//! Types whose members are spread over several declarations. One part stands for the whole, and the rest extend it.

use crate::resolve::context::Context;
use crate::resolve::db::{Addition, DefRef, Defs};

/// The part that stands for a partial type: the first with a supertype, or else the first. Anything else is itself.
pub fn primary_part<'p>(cx: &Context<'p>, part: DefRef<'p>) -> DefRef<'p> {
    if !part.is_part() {
        return part;
    }
    let first_with = |addition| {
        let identity = part.identity();
        let file = cx.db.publishers(part.file().extension_key(identity, addition)).next()?;
        file.extensions(part.name(), identity, addition).next()
    };
    let search = || first_with(Addition::Supertypes).or_else(|| first_with(Addition::Anything)).unwrap_or(part);
    cx.declared().types.wholes.get(cx, part, || part, search)
}

/// Leaves one definition for all the parts of each type.
pub fn join_parts<'p>(cx: &Context<'p>, defs: &mut Defs<'p>) {
    if !defs.iter().any(|def| def.is_part()) {
        return;
    }
    for def in std::mem::take(defs) {
        let primary = primary_part(cx, def);
        if !defs.contains(&primary) {
            defs.push(primary);
        }
    }
}

/// The other parts of a type that make an addition to it.
pub(super) fn other_parts<'p>(cx: &Context<'p>, primary: DefRef<'p>, addition: Addition) -> Defs<'p> {
    if !primary.is_part() {
        return Defs::new();
    }
    let identity = primary.identity();
    let files = cx.publishers_near(primary.file().extension_key(identity, addition), primary.file());
    files.flat_map(|file| file.extensions(primary.name(), identity, addition)).filter(|&part| part != primary).collect()
}
