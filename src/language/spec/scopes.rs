//! `[modules]` and `[scopes]`: where a name can be seen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entries::LazyRegex;
use crate::language::modules::{Paths, ResolverKind};

/// How files see each other's names. A **specifier** is the text by which an import names a module, which a query
/// captures as `@module`.
///
/// A language whose imports name files needs a `resolver`. One whose files declare a package, as in Java, needs
/// `unit = "namespace"` instead.
///
/// ```toml
/// [modules]
/// resolver = "paths"
/// explicit_exports = true
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Modules {
    /// How a specifier is turned into a file. A resolver reads only the project files that `manifests` lists.
    pub resolver: Option<ResolverKind>,
    /// The settings of the resolver `"paths"`.
    pub paths: Paths,
    /// The names of the project files that the resolver or the servers read, as in `["go.mod"]`. One `*` stands for any
    /// text. A change to one has the servers asked again.
    pub manifests: Vec<String>,
    /// Which files share their top-level names without an import.
    pub unit: ModuleUnit,
    /// The name of another adapter whose namespaces these files share, so that each can name what the other defines.
    /// Kotlin has `"java"`.
    pub family: Option<String>,
    /// The character between a namespace and a name where one node holds both, as the backslash in PHP's `Shop\Cart`. A
    /// name that starts with it is looked up from the root namespace. For the dots in a specifier such as `shop.cart`,
    /// see `separator` in `[modules.paths]`.
    pub separator: Option<char>,
    /// Files that share names see each other only if something loads them together, as shell scripts do. So a
    /// definition in a file that is not imported is only a guess, unless it is flagged `exported`.
    pub guess_unimported: bool,
    /// An import pastes in a file's text, as `#include` does. So an edit outdates a server's answers only in the files
    /// that include the edited one, and not in all of its namespace.
    pub textual_includes: bool,
    /// Modules are found by the names that they declare, wherever their files lie, as in Haskell. A `@module` with
    /// `(#set! kinds "module")` then means the `@define.module` or `@package` of that full name.
    pub declared: bool,
    /// An import holds only from where it is written to the end of its scope, which may be a type's body, as in Scala.
    pub ordered_imports: bool,
    /// An import finds only the definitions that are flagged `exported`. Some pattern must set that flag, or
    /// `module_value`, which needs this key.
    pub explicit_exports: bool,
    /// The name of the export that means the whole module if the module does not define it, as `"default"` does in
    /// JavaScript. A wildcard import leaves it out.
    pub default_export: Option<String>,
    /// A wildcard import leaves out the names that start with this text, as with `"_"` in Python.
    pub private_prefix: Option<String>,
    /// For the ending of a file that only describes a source file, the endings that this source may have, as in `{
    /// ".pyi" = [".py"] }`. A server's answer that leads into the first is moved to the second.
    pub stubs: BTreeMap<String, Vec<String>>,
}

impl Modules {
    pub fn is_default_export(&self, name: &str) -> bool {
        self.default_export.as_deref() == Some(name)
    }
}

/// What shares a top-level scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum ModuleUnit {
    /// None do. Each file has its own names, as in Python.
    #[default]
    File,
    /// The files of one folder, as in Go.
    Folder,
    /// The files that declare the same `@package` or `@define.module`, as in Java. Those that declare none share the
    /// root namespace.
    Namespace,
}

/// Which definition a bare name means. A **bare name** has no object or path before it. It is looked up from the
/// innermost scope outwards, and last in the stub.
///
/// ```toml
/// [scopes]
/// rebinding = "shadows"
/// members = "always"
/// separate_types = true
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Scopes {
    /// What it means to define a name twice in one scope.
    pub rebinding: Rebinding,
    /// Where a bare name can mean a member of the type around it.
    pub members: MemberScope,
    /// Functions of one name that follow each other are clauses of one function, as in Erlang. A definition that is
    /// flagged `signature` may describe them.
    pub clauses: bool,
    /// Types are not values, so a type and a value can share a name, as in Java. The name of a type then never means a
    /// variable or a function, and a call never means an interface or a module.
    pub separate_types: bool,
    /// A call never means a type, so a table and a function can share a name, as in SQL.
    pub uncallable_types: bool,
    /// A call never means a module, so a module and a function can be imported under one name, as in Rust.
    pub uncallable_modules: bool,
    /// A closure in a type's header, such as an argument to its parent's constructor, sees the type's members.
    pub header_closures_see_members: bool,
    /// A function and a variable can share a name, as in Java. A call then means the function, and any other use the
    /// variable.
    pub separate_functions: bool,
    /// A method and a field can share a name, and a call means the method, as in Rust.
    pub separate_methods: bool,
    /// Matches the text before a name that can only be a value's member, as `'(\.|->)\s*$'` does in C. Such a use is
    /// never listed as possible for a free function.
    pub member_access: Option<LazyRegex>,
    /// A call can mean a variable that holds a function, in spite of `separate_functions`.
    pub callable_variables: bool,
    /// Inside a function or closure that has a `@receiver`, `@self` means that receiver, and a bare name can mean one
    /// of its members, as in Kotlin.
    pub implicit_receivers: bool,
    /// The name that throws a value away, such as `"_"`. It is never a symbol, and outside a function it defines
    /// nothing.
    pub discard: Option<String>,
    /// An inner module does not see the names of the one around it, except for macros, as in Rust.
    pub closed_modules: bool,
    /// In a `@pattern`, a capitalised name refers to a constant and defines no variable, as in Haskell.
    pub capitalised_constants: bool,
    /// Which letters of a name may be written in either case. The names in this file, such as `constructors`, must then
    /// have those letters in lower case.
    pub ignore_case: IgnoreCase,
}

/// Which letters of a name may be written in either case. Symbols are still shown as they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum IgnoreCase {
    /// None.
    #[default]
    Never,
    /// All, as in SQL.
    Always,
    /// All but the first, which keeps the class `View` apart from the function `view`. None in `$variables` or
    /// `CONSTANTS`.
    Php,
}

impl IgnoreCase {
    /// The spelling that stands for all those of one name.
    pub fn fold(self, name: &str) -> Cow<'_, str> {
        let kept = match self {
            Self::Always => 0,
            Self::Php if !name.starts_with('$') && name.contains(char::is_lowercase) => name.ceil_char_boundary(1),
            _ => return name.into(),
        };
        let (start, rest) = name.split_at(kept);
        if rest.contains(char::is_uppercase) { format!("{start}{}", rest.to_lowercase()).into() } else { name.into() }
    }
}

/// What it means to bind a name twice in one scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Rebinding {
    /// One variable gets a new value, as in Python.
    #[default]
    Assigns,
    /// A new local variable hides the old one from there on, as with `let` in Rust. A local is not visible before its
    /// declaration ends.
    Shadows,
    /// Every definition and wildcard import hides the earlier ones, as in OCaml. None is visible before its own end, or
    /// the start of its `@group`.
    Sequence,
}

/// Where a type's members can be named without a receiver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum MemberScope {
    /// Nowhere. A member needs its receiver, as in JavaScript's `this.total()`.
    #[default]
    Never,
    /// In the type's body, but not inside its methods, as in Python.
    Body,
    /// In the type and its methods, but only for what the type defines itself, as in Perl. Such a call reaches no
    /// override.
    Own,
    /// In the type and its methods, inherited members included, as in Java.
    Always,
    /// By Ruby's rules. A constant is visible in all the types nested in its own. A bare name is a variable if one was
    /// assigned above, and otherwise calls a method of the receiver where its pattern has the flag `on_receiver`.
    Nested,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_ignored_only_where_the_adapter_says() {
        let fold = |case: IgnoreCase| ["GetÄrger", "view", "$userName", "NAME", ""].map(|name| case.fold(name));
        assert_eq!(fold(IgnoreCase::Never), ["GetÄrger", "view", "$userName", "NAME", ""]);
        assert_eq!(fold(IgnoreCase::Always), ["getärger", "view", "$username", "name", ""]);
        assert_eq!(fold(IgnoreCase::Php), ["Getärger", "view", "$userName", "NAME", ""]);
    }
}
