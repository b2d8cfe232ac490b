//! A loader such as Zeitwerk loads a class or constant when it is first named, so it needs no `require`.

use crate::ir::facts::{Name, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::types;
use crate::resolve::value::{Candidates, NameQuery};

/// Whether naming this is enough to load it. A function's file must be required.
pub fn loads(cx: &Context, query: NameQuery) -> bool {
    cx.uses(Strategy::RubyAutoload) && query.want != WantedKind::Function
}

/// What the project defines in a namespace that no file declares: the loader makes one for a folder, or it is a
/// library's.
pub fn in_undeclared_namespace<'p>(
    cx: &Context<'p>,
    namespace: Name<'p>,
    query: NameQuery<'p>,
) -> Option<Candidates<'p>> {
    let is_constant = cx.uses(Strategy::RubyAutoload) && namespace.text.starts_with(char::is_uppercase);
    is_constant.then(|| types::in_library_type(cx, namespace, query).defined())?
}
