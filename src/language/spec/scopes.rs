//! `[modules]` and `[scopes]`: where a name can be seen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entries::Expression;
use crate::language::modules::Paths;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modules {
    /// The name of the code that turns a module specifier into a file.
    pub resolver: Option<String>,
    /// The settings of the resolver `paths`.
    pub paths: Paths,
    /// The names of the files that the resolver or the servers read, in which one `*` stands for any text. Such a file may
    /// also be a source, or another adapter's manifest.
    pub manifests: Vec<String>,
    pub unit: ModuleUnit,
    /// Another adapter, whose namespaces these files share, so that each can name what the other defines.
    pub family: Option<String>,
    /// What stands between a namespace and a name, where one node holds both. A name that starts with it is absolute.
    pub separator: Option<char>,
    /// Files share names only if something loads them together, so one from a file that is not imported is a guess,
    /// unless it is flagged `exported`.
    pub guess_unimported: bool,
    /// An import pastes in a file's text, so files that share a namespace see each other only through imports.
    pub textual_includes: bool,
    /// A `@module` that wants the kind `module` means the module or `@package` of that full name, in whichever file.
    pub declared: bool,
    /// An import holds from where it is written to the end of its scope, which may be a type's body.
    pub ordered_imports: bool,
    /// Other files see only the definitions that are flagged `exported`.
    pub explicit_exports: bool,
    /// The export that stands for the whole module when the module does not define it.
    pub default_export: Option<String>,
    /// Names with this prefix are left out of a wildcard import.
    pub private_prefix: Option<String>,
    /// Files that only describe, or are built from, a source file: the ending, and the source's endings.
    pub stubs: BTreeMap<String, Vec<String>>,
}

impl Modules {
    pub fn is_default_export(&self, name: &str) -> bool {
        self.default_export.as_deref() == Some(name)
    }
}

/// What shares a top-level scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModuleUnit {
    #[default]
    File,
    Folder,
    /// All code that declares the same package or namespace, or none.
    Namespace,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scopes {
    pub rebinding: Rebinding,
    pub members: MemberScope,
    /// Functions of one name that follow each other are clauses of one, which a `signature` may describe.
    pub clauses: bool,
    /// A type and a value can share a name.
    pub separate_types: bool,
    /// A call never means a type.
    pub uncallable_types: bool,
    /// A call never means a module, so a module and a function can be imported under one name.
    pub uncallable_modules: bool,
    /// A closure in a type's header, such as a default argument, sees the type's members.
    pub header_closures_see_members: bool,
    /// A function and a variable can share a name.
    pub separate_functions: bool,
    /// A method and a field can share a name, and only a method can be called.
    pub separate_methods: bool,
    /// For the text before a name that can only be a value's member, and so never means a free function.
    pub member_access: Option<Expression>,
    /// A variable that holds a function can be called, in spite of `separate_functions`.
    pub callable_variables: bool,
    /// Where there is a `@receiver`, it is what `@self` means, and its members can be named without it.
    pub implicit_receivers: bool,
    /// The name that throws a value away. It is never a symbol, and outside a function it binds nothing.
    pub discard: Option<String>,
    /// An inner module does not see the names of the one around it.
    pub closed_modules: bool,
    /// In a pattern, a capitalised name refers to a constant and binds nothing.
    pub capitalised_constants: bool,
    /// The names that this file gives elsewhere, such as those of constructors, must then be in lower case.
    pub ignore_case: IgnoreCase,
}

/// Which letters of a name may be written in either case. Symbols are still shown as they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum IgnoreCase {
    #[default]
    Never,
    Always,
    /// All but the first, which keeps the class `View` apart from the function `view`. None in `$variables` or `CONSTANTS`.
    Inner,
}

impl IgnoreCase {
    /// The spelling that stands for all those of one name.
    pub fn fold(self, name: &str) -> Cow<'_, str> {
        let kept = match self {
            Self::Always => 0,
            Self::Inner if !name.starts_with('$') && name.contains(char::is_lowercase) => name.ceil_char_boundary(1),
            _ => return name.into(),
        };
        let (start, rest) = name.split_at(kept);
        if rest.contains(char::is_uppercase) { format!("{start}{}", rest.to_lowercase()).into() } else { name.into() }
    }
}

/// What it means to bind a name twice in one scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rebinding {
    /// One variable gets a new value.
    #[default]
    Assigns,
    /// A new variable hides the old one from there on.
    Shadows,
    /// So does any definition or wildcard import, and none is visible above its end or its `@group`.
    Sequence,
}

/// Where a type's members can be named without a receiver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MemberScope {
    #[default]
    Never,
    /// In the type's body, but not in its methods.
    Body,
    /// In the type and its methods, but only those that it defines itself, and no override takes their place.
    Own,
    Always,
    /// Constants in all the types nested in it. Methods need `on_receiver`, and a variable's first assignment declares it.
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
        assert_eq!(fold(IgnoreCase::Inner), ["Getärger", "view", "$userName", "NAME", ""]);
    }
}
