//! By convention a variable is named after its class, as `@line_item` is after `LineItem`.

use crate::base::camel_case;
use crate::ir::facts::{DefKind, Flags, Name, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::names;
use crate::resolve::value::NameQuery;

/// The top-level class that a variable is named after.
pub fn class_named_after<'p>(cx: &Context<'p>, variable: &'p str, from: FileRef<'p>) -> Option<DefRef<'p>> {
    let is_plain = variable.trim_start_matches('@').starts_with(char::is_lowercase) && !variable.ends_with('?');
    if !cx.uses(Strategy::RubyReceiverGuesses) || !is_plain {
        return None;
    }
    let name = Name { text: variable, hash: from.name_for(&camel_case(variable)).hash };
    let query = NameQuery { name, want: WantedKind::Type, from };
    let class = names::in_namespace(cx, from.root_namespace(), query).defs().next()?;
    (class.kind() == DefKind::Class && !class.is(Flags::MIXIN) && !class.file().is_test()).then_some(class)
}

/// Whether a variable or a method is named for holding a class, as `klass` and `parser_class` are.
pub fn names_a_class(cx: &Context, variable: &str) -> bool {
    let is_class = |word: &str| ["class", "klass", "clazz", "constantize"].contains(&word);
    cx.uses(Strategy::RubyReceiverGuesses) && variable.rsplit(['_', '@']).next().is_some_and(is_class)
}
