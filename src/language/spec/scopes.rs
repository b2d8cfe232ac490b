//! `[modules]` and `[scopes]`: where a name can be seen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entries::Expression;
use crate::language::modules::Paths;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modules {
    /// The name of the code that turns a module specifier into a file.
    pub resolver: Option<String>,
    /// The settings of the resolver `paths`.
    #[serde(default)]
    pub paths: Paths,
    /// The names of the files that the resolver or the servers read, in which one `*` stands for any text. Such a file may
    /// also be a source, or another adapter's manifest.
    #[serde(default)]
    pub manifests: Vec<String>,
    #[serde(default)]
    pub unit: ModuleUnit,
    /// Another adapter, whose namespaces these files share, so that each can name what the other defines.
    pub family: Option<String>,
    /// What stands between a namespace and a name, where one node holds both. A name that starts with it is absolute.
    pub separator: Option<char>,
    /// Files share names only if something loads them together, so one from a file that is not imported is a guess,
    /// unless it is flagged `exported`.
    #[serde(default)]
    pub presumed: bool,
    /// Types and constants are loaded when they are named, so only functions are `presumed`.
    #[serde(default)]
    pub autoloaded: bool,
    /// A file is a type as well, whose values have its definitions as their members. `@module.self` is the nearest type.
    #[serde(default)]
    pub are_types: bool,
    /// A `@module` that wants the kind `module` means the module or `@package` of that full name, in whichever file.
    #[serde(default)]
    pub declared: bool,
    /// Such a name may start with an alias, or with the name of an inner module.
    #[serde(default)]
    pub short_names: bool,
    /// Any other `@module` includes a file, whose top level becomes part of the module around the site.
    #[serde(default)]
    pub inclusion: bool,
    /// The `stubs` are interfaces: each declares its source's definitions, and other files see no others.
    #[serde(default)]
    pub interfaces: bool,
    /// Code in the namespace `A.B` sees the names of `A`, and a wildcard import brings in no namespaces.
    #[serde(default)]
    pub outer_visible: bool,
    /// An import holds from where it is written to the end of its scope, which may be a type's body.
    #[serde(default)]
    pub ordered_imports: bool,
    /// If given, an import that is flagged `exported` holds in and below its file's folder. In the folders that are
    /// listed, it holds from the one above.
    pub shared_imports: Option<Vec<String>>,
    /// Other files see only the definitions that are flagged `exported`.
    #[serde(default)]
    pub explicit_exports: bool,
    /// The export that stands for the whole module when the module does not define it.
    pub default_export: Option<String>,
    /// Names with this prefix are left out of a wildcard import.
    pub private_prefix: Option<String>,
    /// Files that only describe, or are built from, a source file: the ending, and the source's endings.
    #[serde(default)]
    pub stubs: BTreeMap<String, Vec<String>>,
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
#[serde(deny_unknown_fields)]
pub struct Scopes {
    #[serde(default)]
    pub rebinding: Rebinding,
    #[serde(default)]
    pub members: MemberScope,
    /// Functions of one name that follow each other are clauses of one, which a `signature` may describe.
    #[serde(default)]
    pub clauses: bool,
    /// What is not `exported` is seen only after its declaration. Assigning an `exported` name that nothing declares
    /// defines a global.
    #[serde(default)]
    pub declared_first: bool,
    /// A type and a value can share a name.
    #[serde(default)]
    pub separate_types: bool,
    /// A call never means a type.
    #[serde(default)]
    pub uncallable_types: bool,
    /// A function and a variable can share a name.
    #[serde(default)]
    pub separate_functions: bool,
    /// A method and a field can share a name, and only a method can be called.
    #[serde(default)]
    pub separate_methods: bool,
    /// For the text before a name that can only be a value's member, and so never means a free function.
    pub member_access: Option<Expression>,
    /// A variable that holds a function can be called, in spite of `separate_functions`.
    #[serde(default)]
    pub callable_variables: bool,
    /// Where there is a `@receiver`, it is what `@self` means, and its members can be named without it.
    #[serde(default)]
    pub implicit_receivers: bool,
    /// An assignment can give a variable another type than the one that it was declared with.
    #[serde(default)]
    pub retyping: bool,
    /// The name that throws a value away. It is never a symbol, and outside a function it binds nothing.
    pub discard: Option<String>,
    /// An inner module does not see the names of the one around it.
    #[serde(default)]
    pub closed_modules: bool,
    /// In a pattern, a capitalised name refers to a constant and binds nothing.
    #[serde(default)]
    pub capitalised_constants: bool,
    /// The names that this file gives elsewhere, such as those of constructors, must then be in lower case.
    #[serde(default)]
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
