//! Scopes that are read from top to bottom, where the latest definition or wildcard import hides all earlier ones.

use super::bindings::{of_bindings, suits};
use super::modules::unbound;
use super::through_glob;
use crate::ir::facts::{Flags, ScopeId};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::strategies::ocaml;
use crate::resolve::value::{Candidates, NameQuery};

/// What a name means at an offset in a scope or, without one, to those who use the scope as a module.
pub(super) fn in_sequence<'p>(
    cx: &Context<'p>,
    file: FileRef<'p>,
    scope: ScopeId,
    at: Option<u32>,
    query: NameQuery<'p>,
) -> Candidates<'p> {
    if at.is_none() && scope == ScopeId::FILE && ocaml::interface_withholds(cx, file, query) {
        return Candidates::default();
    }
    let is_visible = |def: &DefRef| match at {
        Some(at) => def.declaration().end <= at && !def.is(Flags::HIDDEN),
        None => !def.is(Flags::PRIVATE),
    };
    let own = file.bound(scope, query.name).rfind(|def| is_visible(def) && suits(cx, *def, query.want));
    let is_later = |glob: &DefRef| own.is_none_or(|own| own.at() < glob.live_range().start);
    let mut is_open = false;
    for glob in file.bound(scope, cx.glob).filter(is_visible).rev().take_while(is_later) {
        let candidates = through_glob(cx, glob, query);
        if candidates.is_definite() {
            return candidates;
        }
        is_open |= !candidates.is_empty();
    }
    match own {
        Some(own) => of_bindings(cx, &[own], query.want),
        None if is_open => unbound(cx, query.name).into(),
        None => Candidates::default(),
    }
}
