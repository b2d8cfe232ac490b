//! `[changes]`: what `impact` needs to know to tell a change that breaks a use from one that does not.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::entries::Expression;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Changes {
    /// By the name of a language. In any other, a call may have any arguments.
    pub arguments: BTreeMap<String, Arguments>,
    /// Members that answer for every name which their type or module lacks.
    pub catch_all: Vec<String>,
    /// In a file whose text matches, a field has accessors that are not written.
    pub accessors: Option<Expression>,
    /// For a line in or above a definition's header that may give it other parameters than those written.
    pub rewrites: Option<Expression>,
    /// Decorators and supertypes that give a type a constructor with a parameter for each field.
    pub field_constructors: Vec<String>,
    /// Names that need no definition, beyond those in the stub.
    pub built_in: FxHashSet<String>,
    /// Members that every value has, beyond those in the stub.
    pub universal_members: FxHashSet<String>,
    /// By modifier. Of several on one definition, the widest counts.
    pub visibility: BTreeMap<String, Visibility>,
    /// That of a definition with none of those modifiers.
    pub default_visibility: Visibility,
}

/// Where a definition may be named, the narrowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// In the outermost type around it, or else in its file.
    Type,
    /// In its module, and those inside that.
    Module,
    Package,
    /// In its type and the subtypes, and in its package if that is the default.
    Subtypes,
    #[default]
    Public,
}

/// How a call's arguments must match the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arguments {
    /// Each required parameter has an argument, and each argument a parameter.
    Exact,
    /// Surplus arguments are dropped, and a variadic parameter takes named ones too.
    Php,
    /// Required parameters are filled first, and keywords that no parameter takes make one hash.
    Ruby,
}
