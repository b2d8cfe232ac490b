//! Symbols and the relations between them.

use serde::{Deserialize, Serialize};

use super::{FileId, Position, SymbolId};

/// Declares an enum that has a stable number in the index and a lower-case name in answers.
macro_rules! vocabulary {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }
    };
}

vocabulary! {
    SymbolKind {
        File = "file",
        Module = "module",
        Class = "class",
        Interface = "interface",
        Enum = "enum",
        Variant = "variant",
        Type = "type",
        Function = "function",
        Method = "method",
        Constructor = "constructor",
        Property = "property",
        Field = "field",
        Variable = "variable",
        Macro = "macro",
        Route = "route",
        Test = "test",
        /// A key of a settings file.
        Setting = "setting",
        /// A table or view of a database.
        Table = "table",
    }
}

impl SymbolKind {
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.as_str() == word)
    }

    pub fn is_type(self) -> bool {
        matches!(self, Self::Class | Self::Interface | Self::Enum | Self::Type | Self::Table)
    }

    pub fn is_container(self) -> bool {
        self.is_type() || matches!(self, Self::File | Self::Module)
    }

    pub fn is_data(self) -> bool {
        matches!(self, Self::Field | Self::Variable)
    }
}

vocabulary! {
    /// What a site does with the thing it names.
    Role {
        Reference = "reference",
        Call = "call",
        /// Names a class whose constructor is the call's target.
        Construction = "construction",
        Type = "type",
        Supertype = "supertype",
        Import = "import",
        /// A prototype or overload signature of its target.
        Declaration = "declaration",
    }
}

vocabulary! {
    /// How an edge is known, strongest first.
    Evidence {
        /// A language server said so.
        Server = "server",
        /// It follows from scopes, imports and declared types.
        Scope = "scope",
        /// A framework's or a callback's rule says so.
        Rule = "rule",
        /// A reasoned guess.
        Inferred = "inferred",
        /// Only the target's name is known.
        Unresolved = "unresolved",
    }
}

impl Evidence {
    pub fn is_certain(self) -> bool {
        self <= Self::Scope
    }

    pub fn is_guess(self) -> bool {
        matches!(self, Self::Rule | Self::Inferred)
    }
}

vocabulary! {
    /// How a call reaches its target.
    Via {
        Direct = "direct",
        /// The target overrides or implements the method that the call names.
        Dispatch = "dispatch",
        /// Through a value that holds the function.
        Callback = "callback",
        /// No call is written: a property, or an object that is called.
        Implicit = "implicit",
        /// The site builds a message that the target takes. Only a path has such steps.
        Message = "message",
        /// The site reads rows of the target, which is a table.
        Read = "read",
        /// The site changes rows of the target, which is a table.
        Write = "write",
    }
}

/// A named thing in the project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub id: SymbolId,
    pub kind: SymbolKind,
    pub name: String,
    /// The name with those of the symbols around it, joined by dots.
    pub qualified: String,
    /// Where its name is written.
    pub position: Position,
    /// The whole definition, decorators included.
    pub start: Position,
    pub end: Position,
    pub signature: String,
    pub doc: String,
    /// A framework or a tool makes it from the code at its place, as Lombok makes a getter from a field.
    pub is_generated: bool,
}

impl Symbol {
    /// A definition may end with its line's end, which is the start of the next.
    pub fn last_line(&self) -> u32 {
        self.end.line.saturating_sub((self.end.column == 0).into()).max(self.start.line)
    }

    /// The qualified name up to the symbol's own, with the last dot.
    pub fn container(&self) -> &str {
        self.qualified.strip_suffix(&self.name).unwrap_or_default()
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.id.file() == other.id.file() && self.start <= other.start && other.end <= self.end
    }
}

/// One target of one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The symbol around the site, which also tells the site's file.
    pub caller: SymbolId,
    pub position: Position,
    pub length: u32,
    pub target: SymbolId,
    pub role: Role,
    pub via: Via,
    pub evidence: Evidence,
    /// `None` for a call that cannot dispatch.
    pub receiver: Option<Receiver>,
    /// For a callback, the symbol that passed the target as a value.
    pub wiring: Option<SymbolId>,
}

/// Which overrides a call can dispatch to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Receiver {
    /// The type that an override's must be, or be below.
    pub type_id: SymbolId,
    pub filter: TypeFilter,
}

impl Receiver {
    /// Marks a site whose name comes from a module that was not found.
    pub const UNRESOLVED_MODULE: Self = Self::of(SymbolId::UNRESOLVED_MODULE);

    pub const fn of(type_id: SymbolId) -> Self {
        Self { type_id, filter: TypeFilter::ANY }
    }
}

/// What a call and an override must agree on beside the method: the first type arguments of the method's type, and the
/// sorts of the first parameters. In each place, zero agrees with anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TypeFilter(pub u64);

impl TypeFilter {
    pub const ANY: Self = Self(0);
    pub const TYPE_ARGUMENTS: usize = 2;

    /// Each is a hash, and two agree if they are equal.
    pub fn of_type_arguments(hashes: impl IntoIterator<Item = u16>) -> Self {
        Self(hashes.into_iter().zip([32, 48]).fold(0, |all, (hash, shift)| all | u64::from(hash) << shift))
    }

    /// Each is a set of bits, and two agree if they share one.
    pub fn of_parameters(sorts: impl IntoIterator<Item = u8>) -> Self {
        Self(sorts.into_iter().zip([0, 8, 16, 24]).fold(0, |all, (sort, shift)| all | u64::from(sort) << shift))
    }

    /// Joins a filter of type arguments with one of parameters.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn agrees_with(self, other: Self) -> bool {
        let hashes = [32, 48].map(|shift| [self, other].map(|filter| (filter.0 >> shift) as u16));
        let sorts = [0, 8, 16, 24].map(|shift| [self, other].map(|filter| (filter.0 >> shift) as u8));
        hashes.iter().all(|&[one, other]| one == 0 || other == 0 || one == other)
            && sorts.iter().all(|&[one, other]| one == 0 || other == 0 || one & other != 0)
    }
}

/// On a value of type `subtype`, a call of `base` runs `method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Override {
    pub base: SymbolId,
    pub method: SymbolId,
    pub subtype: SymbolId,
    pub evidence: Evidence,
    pub filter: TypeFilter,
}

/// `subtype` extends or implements `supertype`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Supertype {
    pub subtype: SymbolId,
    pub supertype: SymbolId,
}

/// A module that a file depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Import {
    pub line: u32,
    /// The module as the source spells it.
    pub specifier: String,
    /// `None` for a library, or a module that was not found.
    pub target: Option<FileId>,
}
