//! The keys of `adapter.toml`. `docs/adapters.md` explains each.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::entries::{Entries, Expression};
use super::modules::Paths;
use super::scan::Scan;
use crate::container::Container;
use crate::workspace::Format;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "language")]
    pub languages: Vec<LanguageManifest>,
    /// Marks that open a comment line, longest first.
    #[serde(default)]
    pub comments: Vec<String>,
    /// Marks that open a line which may stand between a comment and its definition.
    #[serde(default)]
    pub annotations: Vec<String>,
    /// Globs of the files that hold tests.
    #[serde(default)]
    pub tests: Vec<String>,
    /// Globs of the settings files that are data, and whose keys are left out.
    #[serde(default)]
    pub data: Vec<String>,
    #[serde(default)]
    pub foreign: Foreign,
    #[serde(default)]
    pub entries: Entries,
    #[serde(default)]
    pub cycles: Cycles,
    #[serde(default)]
    pub modules: Modules,
    #[serde(default)]
    pub scopes: Scopes,
    #[serde(default)]
    pub types: Types,
    #[serde(default)]
    pub library: Library,
    pub runner: Option<Runner>,
    #[serde(default)]
    pub routing: Routing,
    /// Present if values often have no written type.
    pub untyped: Option<Untyped>,
    /// The method that each operator runs on its left operand.
    #[serde(default)]
    pub operators: BTreeMap<String, String>,
}

impl Manifest {
    /// The sources of the regular expressions that are compiled only when used.
    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        let claims = self.languages.iter().flat_map(|language| &language.claims);
        let single = self.cycles.harmless.iter().chain(&self.scopes.member_access);
        self.entries.expressions().chain(single).chain(claims).map(Expression::source)
    }
}

/// One grammar with its queries. Languages of one adapter see each other's definitions.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageManifest {
    pub name: String,
    #[serde(default)]
    pub about: About,
    /// For settings files, which have this in place of a grammar and queries.
    pub format: Option<Format>,
    #[serde(default)]
    pub grammar: String,
    /// The compiled library that holds the grammar, if it is not bundled.
    pub library: Option<String>,
    /// File extensions, each with the `languageId` that servers expect for it.
    #[serde(default)]
    pub extensions: BTreeMap<String, String>,
    /// Whole file names. One that ends in `*` is the start of a name.
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default)]
    pub queries: Vec<String>,
    /// A file whose extension an earlier language also claims is this language's if it matches this expression.
    pub claims: Option<Expression>,
    /// The kind of file that the code is taken out of before it is parsed.
    pub container: Option<Container>,
    /// Expressions whose first group is code. If there are any, the rest of a file is blanked before parsing.
    #[serde(default)]
    pub code: Vec<String>,
    /// What is put after each piece of `code`, to keep it apart from the next.
    pub code_end: Option<char>,
    /// Expressions whose first group is blanked before parsing, because the grammar cannot read it.
    #[serde(default)]
    pub blank: Vec<String>,
    /// Expressions whose first group is parsed as underscores: a name that the grammar would take for a keyword.
    #[serde(default)]
    pub mask: Vec<String>,
    /// The grammar needs the last line to end, so a line end is added where there is none.
    #[serde(default)]
    pub final_newline: bool,
    /// Runs on the whole file, whatever `code` and `blank` leave to the grammar.
    #[serde(default)]
    pub scan: Scan,
    /// The adapter's servers cannot read these files.
    #[serde(default)]
    pub syntax_only: bool,
}

/// What `callweave languages` says of a language.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    pub title: Option<String>,
    pub gets: String,
    /// How that was checked.
    pub checked: String,
    /// The usual server of a `syntax_only` language, which is named and never started.
    pub server: Option<String>,
}

/// What lies in a project without being its source. A path is matched by its last segments.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Foreign {
    /// Folders that hold installed libraries.
    pub libraries: Vec<String>,
    /// Folders that tools fill, wherever they are.
    pub folders: Vec<String>,
    /// Folders that hold a build's output when they lie beside one of the given files.
    pub outputs: BTreeMap<String, Vec<String>>,
    /// Files that mark the folder which they are in.
    pub markers: Vec<String>,
    /// Endings of the names of generated files.
    pub endings: Vec<String>,
    /// How the last line of a compiled file begins.
    pub last_lines: Vec<String>,
    /// A file of very long lines is minified.
    pub minified: bool,
}

impl Foreign {
    /// `has_sibling` tests for a name beside `path`.
    pub fn covers(&self, path: &str, is_folder: bool, has_sibling: &dyn Fn(&str) -> bool) -> bool {
        if !is_folder {
            return self.endings.iter().any(|ending| path.ends_with(ending));
        }
        let is_named =
            |name: &String| path.strip_suffix(name).is_some_and(|above| above.is_empty() || above.ends_with('/'));
        let is_output =
            |(name, beside): (&String, &Vec<String>)| is_named(name) && beside.iter().any(|file| has_sibling(file));
        self.libraries.iter().chain(&self.folders).any(is_named) || self.outputs.iter().any(is_output)
    }

    pub fn is_library(&self, path: &str) -> bool {
        path.split('/').any(|segment| self.libraries.iter().any(|folder| folder == segment))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modules {
    /// The name of the code that turns a module specifier into a file.
    pub resolver: Option<String>,
    /// The settings of the resolver `paths`.
    #[serde(default)]
    pub paths: Paths,
    /// Globs of the file names that the resolver or the servers read. Such a file may also be a source, or another
    /// adapter's manifest.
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

/// Which imports make a cycle that is worth reporting.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cycles {
    /// Files of one folder use each other freely, so only cycles among folders count.
    pub among_folders: bool,
    /// A folder must name those inside it, so that does not count.
    pub parents_declare: bool,
    /// For the line of a dependency that does not load the other file along with this one.
    pub harmless: Option<Expression>,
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

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Types {
    #[serde(default)]
    pub overridable: Overridable,
    /// A type and its instances have separate methods. A `glob` in a type lends a `mixin`'s methods to the type itself
    /// or, if `leading`, to its instances before their own. The last supertype is searched first.
    #[serde(default)]
    pub mixins: bool,
    /// Types and named objects are plain tables: one can extend another, and calling one may not make an instance.
    #[serde(default)]
    pub tables: bool,
    /// Method names that a construction runs.
    #[serde(default)]
    pub constructors: Vec<String>,
    /// Rules that the linker does not follow can change what a call means, so servers are asked about every call.
    #[serde(default)]
    pub needs_compiler: bool,
    /// Servers name the constructor when asked at a construction's arguments, and only the type at its name.
    #[serde(default)]
    pub constructor_at_arguments: bool,
    /// Functions of one name differ by their parameters.
    #[serde(default)]
    pub overloading: bool,
    /// A call never means a function that does not take its arguments, nor what is private to another file.
    #[serde(default)]
    pub exact_calls: bool,
    /// Arguments are labelled with their parameters' names, in order. A parameter called `_` takes no label.
    #[serde(default)]
    pub labels: bool,
    /// A closure that is the last argument is for the last parameter.
    #[serde(default)]
    pub trailing_closures: bool,
    /// Calling a library's capitalised name makes an instance of a type so named.
    #[serde(default)]
    pub capitalised_types: bool,
    #[serde(default)]
    pub extensions: Extensions,
    /// A call means only the functions that take its number of arguments, not counting keywords. Needs `clauses`.
    #[serde(default)]
    pub arity: bool,
    /// Types and functions of one name differ by their number of type parameters.
    #[serde(default)]
    pub generic_arity: bool,
    /// A closure fits only a function type that has as many parameters.
    #[serde(default)]
    pub function_types: bool,
    /// An overload whose parameters are exactly the arguments' types is sure. One that they do not fit gives way to
    /// an extension, or is doubted if a library's base type may have another.
    #[serde(default)]
    pub exact_fit: bool,
    /// Only a call that is flagged `new` can mean a type.
    #[serde(default)]
    pub explicit_new: bool,
    /// Naming a function that has no parameters calls it.
    #[serde(default)]
    pub optional_parentheses: bool,
    /// A tuple pattern takes an object apart into the fields that its first constructor's parameters name.
    #[serde(default)]
    pub positional_fields: bool,
    /// Of a type's supertypes, the one written last is searched first.
    #[serde(default)]
    pub last_parent_first: bool,
    /// A type implements every interface whose methods it has.
    #[serde(default)]
    pub structural: bool,
    /// Calling a type converts a value to it, and runs no constructor unless the call is flagged `new`.
    #[serde(default)]
    pub calls_convert: bool,
    /// A `glob` flagged `receiver` makes the functions of its `@value` methods of its `@type`, or of any.
    #[serde(default)]
    pub attached_functions: bool,
    #[serde(default)]
    pub first_parameter_is_receiver: bool,
    /// A function without a declared return type returns what its body returns.
    #[serde(default)]
    pub inferred_returns: bool,
    /// A single value can be taken apart as a pair: itself, and whether it was found.
    #[serde(default)]
    pub optional_second_result: bool,
    /// The name of the type that the code is in.
    pub self_type: Option<String>,
    /// The method that runs when an object is called.
    pub call_method: Option<String>,
    /// The method whose result holds what a pattern `Name(a, b)` binds. Without one, the class's parameters do.
    pub extractor_method: Option<String>,
    /// The method that runs when an object is indexed.
    pub index_method: Option<String>,
    /// Present if the types that `@annotate` finds count as written, and not just as evidence.
    pub documented: Option<DocumentedTypes>,
    /// For each library type, the others that accept its values as arguments, best first.
    #[serde(default)]
    pub conversions: BTreeMap<String, Vec<String>>,
}

/// Where a member that is added to a library's type, or to any by a `@receiver`, can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extensions {
    #[default]
    None,
    /// What has a `@receiver` counts where its name is in scope, or that of the `static` type which holds it.
    Scoped,
    /// An `@define.extension` is as much a part of its type as the type's own body.
    Global,
}

/// The words in a doc comment's type that name no class. Around names stand `?A`, `A|B`, `A[]` and `A<K, V>`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DocumentedTypes {
    /// The receiver's type.
    pub receiver: Vec<String>,
    /// The type that the comment is in.
    pub own: Vec<String>,
    pub nothing: Vec<String>,
    /// The stub's type that `A[]` means, and its other names.
    pub lists: Vec<String>,
    /// The language's other types.
    pub plain: Vec<String>,
}

/// Which methods a subtype can replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overridable {
    #[default]
    All,
    /// Those flagged `virtual`, and their overrides.
    Marked,
    /// Those of an interface.
    Interfaces,
}

/// The conventions by which an `@action` leads to a method.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Routing {
    /// A controller's class, with `{}` for its name in camel case.
    pub controller: String,
    /// By the `type` that a pattern sets.
    pub resources: BTreeMap<String, Resource>,
}

/// The routes that one declaration stands for. In their paths, `{}` is the resource's name in the singular.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resource {
    /// Each with its verb and its path.
    pub actions: Vec<[String; 3]>,
    /// The path of what is declared in its body.
    pub nested: String,
    /// The same where an `@object` names the place.
    pub places: BTreeMap<String, String>,
    /// Its controller has its name in the plural.
    pub is_singular: bool,
}

/// What the linker knows of the standard library.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    /// Declarations in the language itself, of the types through which project values pass.
    pub stub: Option<String>,
    /// Top-level modules whose members are looked up in the stub.
    #[serde(default)]
    pub modules: Vec<String>,
    /// The stub's type that every other extends.
    pub root_type: Option<String>,
    /// The stub's type whose values are the class given as its argument.
    pub class_type: Option<String>,
    /// A library's file is named after the type in it.
    #[serde(default)]
    pub file_per_type: bool,
    /// Type names that say nothing about a value.
    #[serde(default)]
    pub dynamic_types: Vec<String>,
}

/// What guessing at a value's type needs to know.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Untyped {
    /// Members of the built-in types. Only another member used on the same value can show that it is the project's.
    built_in_members: FxHashSet<String>,
    /// Members of widespread libraries' types. For these, a variable that is named like the class will do too.
    library_members: FxHashSet<String>,
}

impl Untyped {
    pub fn is_built_in(&self, member: &str) -> bool {
        self.built_in_members.contains(member) || member.starts_with("__")
    }

    /// Whether a member's name alone says nothing of its receiver.
    pub fn is_common(&self, member: &str) -> bool {
        self.is_built_in(member) || self.library_members.contains(member)
    }
}

/// How the language's usual test runner is told which tests to run.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Runner {
    /// One test, with `{file}` and `{name}` in it.
    pub id: String,
    /// What stands between the parts of a qualified name.
    pub separator: String,
    /// What comes before the tests. With `{folder}` in it, each folder has its own command.
    pub command: String,
    /// Where all tests make one argument: what comes before, between and after them.
    pub filter: Option<[String; 3]>,
    /// The commands of other runners, by the ending of their files' names.
    #[serde(default)]
    others: BTreeMap<String, String>,
}

impl Runner {
    pub fn command_for(&self, path: &str) -> &str {
        self.others.iter().find(|(ending, _)| path.ends_with(*ending)).map_or(&self.command, |(_, command)| command)
    }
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
