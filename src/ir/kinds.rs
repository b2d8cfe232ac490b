//! The kinds of definition, and the kinds that a name can be looking for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefKind {
    Module,
    Class,
    Interface,
    Enum,
    Variant,
    /// A literal with members, which is both a type and its only value.
    Object,
    /// Members added to a type that is declared elsewhere.
    Extension,
    /// Another name for a type.
    Type,
    TypeParameter,
    Function,
    Constructor,
    Property,
    Macro,
    Field,
    Variable,
    Parameter,
    /// An import or export: a name that stands for another.
    Alias,
    /// A wildcard import, which brings in every name of its value.
    Glob,
    /// An HTTP route, whose value is its handler.
    Route,
    /// A test that is no function of its own.
    Test,
    /// A table of a database, where no type stands for it.
    Table,
}

impl DefKind {
    pub fn has_members(self) -> bool {
        matches!(self, Self::Class | Self::Interface | Self::Enum | Self::Variant | Self::Object | Self::Extension)
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Constructor | Self::Property | Self::Macro)
    }

    /// Whether its name is a title, such as `GET /orders`, which no code can refer to.
    pub fn is_titled(self) -> bool {
        matches!(self, Self::Route | Self::Test | Self::Table)
    }

    pub fn holds_a_value(self) -> bool {
        matches!(self, Self::Field | Self::Variable | Self::Parameter)
    }

    pub fn opens_a_scope(self) -> bool {
        self.has_members() || self.is_callable() || matches!(self, Self::Module | Self::Type)
    }
}

/// Which sort of definition a name refers to, where several sorts can share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WantedKind {
    Anything,
    Value,
    Function,
    Type,
    Macro,
    /// A function that takes this many arguments.
    Arity(u8),
    /// A bit for each `DefKind`.
    Kinds(u32),
}

impl WantedKind {
    pub fn of_kinds(kinds: impl IntoIterator<Item = DefKind>) -> Self {
        Self::Kinds(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u32))
    }

    pub fn only(kind: DefKind) -> Self {
        Self::of_kinds([kind])
    }

    /// Whether the query has said what is wanted, so that the site's place says no more.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Arity(_) | Self::Kinds(_))
    }

    pub fn is_for_modules(self) -> bool {
        matches!(self, Self::Kinds(_)) && self.overlaps(Self::only(DefKind::Module))
    }

    /// Whether one definition could be what both want.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Kinds(one), Self::Kinds(other)) => one & other != 0,
            (Self::Arity(one), Self::Arity(other)) => one == other,
            _ => true,
        }
    }
}
