//! Translates the words of queries into those of the facts, so that either can change without the other.

use crate::ir::facts::{DefKind, Flags};
use crate::language::vocabulary::{DefinitionKind, QueryFlags};

/// The flags that a definition keeps. The others only tell extraction where and how to define it.
const KEPT: &[(QueryFlags, Flags)] = &[
    (QueryFlags::EXPORTED, Flags::EXPORTED),
    (QueryFlags::PRIVATE, Flags::PRIVATE),
    (QueryFlags::HIDDEN, Flags::HIDDEN),
    (QueryFlags::GLOBAL, Flags::GLOBAL),
    (QueryFlags::REASSIGNS, Flags::REASSIGNS),
    (QueryFlags::STATIC, Flags::STATIC),
    (QueryFlags::CONDITIONAL, Flags::CONDITIONAL),
    (QueryFlags::SIGNATURE, Flags::SIGNATURE),
    (QueryFlags::PARTIAL, Flags::PARTIAL),
    (QueryFlags::STRUCTURAL, Flags::STRUCTURAL),
    (QueryFlags::SINGLETON, Flags::SINGLETON),
    (QueryFlags::MIXIN, Flags::MIXIN),
    (QueryFlags::PART_OF_TYPE, Flags::PART_OF_TYPE),
    (QueryFlags::VIRTUAL, Flags::VIRTUAL),
    (
        QueryFlags::EXPLICIT_IMPLEMENTATION,
        Flags::EXPLICIT_IMPLEMENTATION.union(Flags::HIDDEN).union(Flags::PRIVATE).union(Flags::VIRTUAL),
    ),
    (QueryFlags::CLASS_METHOD, Flags::CLASS_METHOD),
    (QueryFlags::BINDS_SELF, Flags::BINDS_SELF),
    (QueryFlags::CONST_RECEIVER, Flags::CONST_RECEIVER),
    (QueryFlags::IMPLICIT_ARGUMENTS, Flags::IMPLICIT_ARGUMENTS),
    (QueryFlags::TEST, Flags::TEST),
    (QueryFlags::SETTER, Flags::SETTER),
    (QueryFlags::ALSO_METHOD, Flags::ALSO_METHOD),
    (QueryFlags::MACRO, Flags::MACRO),
    (QueryFlags::RECEIVER, Flags::RECEIVER),
    (QueryFlags::OPTIONAL, Flags::OPTIONAL),
    (QueryFlags::VARIADIC, Flags::VARIADIC),
    (QueryFlags::KEYWORD_ONLY, Flags::KEYWORD_ONLY),
    (QueryFlags::POSITIONAL_ONLY, Flags::POSITIONAL_ONLY),
    (QueryFlags::PROMOTED, Flags::PROMOTED),
    (QueryFlags::ASSIGNMENT, Flags::ASSIGNMENT),
    (QueryFlags::INDIRECT, Flags::INDIRECT),
    (QueryFlags::JOINS_MODULE, Flags::JOINS_MODULE),
    (QueryFlags::OWN_MEMBERS, Flags::OWN_MEMBERS),
    (QueryFlags::ATTACHES_METHODS, Flags::ATTACHES_METHODS),
    (QueryFlags::PREPENDS, Flags::PREPENDS),
    (QueryFlags::DELEGATES, Flags::DELEGATES),
    (QueryFlags::GENERATED, Flags::GENERATED),
    (QueryFlags::OF_OWNER, Flags::OF_OWNER),
    (QueryFlags::FINAL, Flags::FINAL),
    (QueryFlags::BY_REFERENCE, Flags::BY_REFERENCE),
    (QueryFlags::READ_ONLY, Flags::READ_ONLY),
    (QueryFlags::VALUE_TYPE, Flags::VALUE_TYPE),
    (QueryFlags::NULLABLE, Flags::NULLABLE),
    (QueryFlags::COVARIANT, Flags::COVARIANT),
    (QueryFlags::CONTRAVARIANT, Flags::CONTRAVARIANT),
];

pub fn flags_of(written: QueryFlags) -> Flags {
    KEPT.iter().filter(|(flag, _)| written.contains(*flag)).map(|(_, kept)| *kept).collect()
}

pub fn kind_of(written: DefinitionKind) -> DefKind {
    match written {
        DefinitionKind::Module => DefKind::Module,
        DefinitionKind::Class => DefKind::Class,
        DefinitionKind::Interface => DefKind::Interface,
        DefinitionKind::Enum => DefKind::Enum,
        DefinitionKind::Variant => DefKind::Variant,
        DefinitionKind::Object => DefKind::Object,
        DefinitionKind::Extension => DefKind::Extension,
        DefinitionKind::Type => DefKind::Type,
        DefinitionKind::TypeParameter => DefKind::TypeParameter,
        DefinitionKind::Function => DefKind::Function,
        DefinitionKind::Constructor => DefKind::Constructor,
        DefinitionKind::Property => DefKind::Property,
        DefinitionKind::Macro => DefKind::Macro,
        DefinitionKind::Field => DefKind::Field,
        DefinitionKind::Variable => DefKind::Variable,
        DefinitionKind::Parameter => DefKind::Parameter,
        DefinitionKind::Alias => DefKind::Alias,
        DefinitionKind::Glob => DefKind::Glob,
    }
}
