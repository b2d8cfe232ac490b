//! `[changes]`: what `impact` needs to know to tell a change that breaks a use from one that does not.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::entries::LazyRegex;

/// What `callweave impact` needs to tell a change that breaks a use from one that does not. None of it changes the
/// graph.
///
/// ```toml
/// [changes]
/// arguments = { shop = "exact" }
/// visibility = { private = "type", protected = "subtypes" }
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Changes {
    /// For the name of each `[[language]]`, how a call's arguments must match the parameters. In a language that is not
    /// listed, any arguments fit.
    pub arguments: BTreeMap<String, Arguments>,
    /// Members that answer for every name which their type or module lacks, as in `["__getattr__"]`.
    pub catch_all: Vec<String>,
    /// In a file whose text matches, fields have getters and setters that are not written, as with `'\blombok\b'`.
    pub accessors: Option<LazyRegex>,
    /// If a line in or above a definition's header matches, it may have other parameters than those written, as with
    /// `'^@'` for decorators.
    pub rewrites: Option<LazyRegex>,
    /// Decorators and supertypes that give a type a constructor with a parameter for each field, as in `["dataclass"]`.
    pub field_constructors: Vec<String>,
    /// Names that need no definition, beyond those in the stub, as in `["print"]`.
    pub built_in: FxHashSet<String>,
    /// Members that every value has, beyond those in the stub, as in `["toString"]`.
    pub universal_members: FxHashSet<String>,
    /// For each modifier, where a definition that has it may be named. Of several on one definition, the widest counts.
    pub visibility: BTreeMap<String, Visibility>,
    /// Where a definition with none of those modifiers may be named.
    pub default_visibility: Visibility,
}

/// Where a definition may be named, the narrowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// In the outermost type around it, or else in its file.
    Type,
    /// In its module, and those inside that.
    Module,
    /// In its own package.
    Package,
    /// In its type and the subtypes, and also in its package if `default_visibility` is `"package"`.
    Subtypes,
    /// Anywhere.
    #[default]
    Public,
}

/// How a call's arguments must match the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Arguments {
    /// Each required parameter has an argument, and each argument a parameter.
    Exact,
    /// As in PHP: surplus arguments are dropped, and a variadic parameter takes named ones too.
    Php,
    /// As in Ruby: required parameters are filled first, and keywords that no parameter takes make one hash.
    Ruby,
}
