//! The form in which parts, flags and settings are defined.

use super::constructs::Construct;

/// A word that a pattern may use beside its construct.
pub struct Term<T> {
    pub name: &'static str,
    pub value: T,
    pub usages: &'static [Usage],
}

/// Some constructs that a term suits, and what it says of those.
pub struct Usage {
    pub suits: fn(Construct) -> bool,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the generator of the reference reads it"))]
    pub meaning: &'static str,
}

/// The flags and settings that count only in the pattern which makes a definition.
pub const NOT_AMENDABLE: [&str; 5] = ["additional", "generated", "name_pattern", "result_of", "name"];

impl<T> Term<T> {
    /// `@amend` may be about a definition of any kind, so a term for any one kind suits it too.
    pub fn suits(&self, construct: Construct) -> bool {
        let is_listed = |construct| self.usages.iter().any(|usage| (usage.suits)(construct));
        let mut definitions = Construct::entries().map(|entry| entry.0).filter(|it| matches!(it, Construct::Define(_)));
        is_listed(construct) || construct == Construct::Amend && definitions.any(is_listed)
    }
}

/// A list of [`Usage`]s, each written as `CONSTRUCTS => "meaning"`, where the constructs are a pattern.
macro_rules! usages {
    ($($constructs:pat $(if $guard:expr)? => $meaning:literal),+ $(,)?) => {{
        #[allow(unused_imports, reason = "not every list names a construct or a kind")]
        use $crate::language::vocabulary::constructs::{Construct::*, DefinitionKind::*};
        &[$($crate::language::vocabulary::term::Usage {
            suits: |construct| matches!(construct, $constructs $(if $guard)?),
            meaning: $meaning,
        }),+]
    }};
}

/// In a list of usages, the definitions that have members.
macro_rules! types {
    () => {
        Define(Class | Interface | Enum | Variant | Object | Extension)
    };
}

/// In a list of usages, the definitions that can be called.
macro_rules! functions {
    () => {
        Define(Function | Constructor | Property | Macro)
    };
}

/// In a list of usages, the definitions that hold a value.
macro_rules! variables {
    () => {
        Define(Field | Variable | Parameter)
    };
}

/// In a list of usages, the expressions that look a name up.
macro_rules! names {
    () => {
        Reference | TypeReference | Member | Call | ModuleSpecifier
    };
}

/// In a list of usages, the constructs that have a channel and a key.
macro_rules! signals {
    () => {
        Listen | Emit | Provided | Ambient
    };
}

pub(super) use {functions, names, signals, types, usages, variables};
