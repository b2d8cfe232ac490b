//! `[types]`, `[library]`, `[untyped]` and `[questions]`: what a value's members are, and which of them a call means.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::Arguments;

/// What a value's members are, and which of them a call runs. The defaults suit a language in which every method can be
/// overridden, and no two functions of one scope share a name.
///
/// ```toml
/// [types]
/// constructors = ["__init__"]
/// first_parameter_is_receiver = true
/// inferred_returns = true
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Types {
    /// Which methods a subtype can override.
    pub overridable: Overridable,
    /// The names of the methods that run when an instance is made, as in `["__init__"]`. A subtype inherits
    /// them. A `@define.constructor` that has its type's name needs no entry.
    pub constructors: Vec<String>,
    /// Functions of one name may differ by their parameters, and a call's arguments choose among them.
    pub overloading: bool,
    /// A call of a `static` method runs just that method, and never a subtype's, as in Java.
    pub final_statics: bool,
    /// A field hides an inherited one of its name, as in Java. Without this key, and where `overridable` is `"all"`,
    /// the two count as one member.
    pub hiding_fields: bool,
    /// An override must return what the overridden method does, so a result that `inferred_returns` finds for a method
    /// is no guess.
    pub overrides_keep_results: bool,
    /// A `@narrow` counts for arguments too, so that `if (x is Circle) draw(x)` chooses the overload for a circle.
    pub narrowed_arguments: bool,
    /// `Name[x]` on a type gives some unknown value, as in Ruby. Without this key it is the type with a type argument.
    pub index_is_value: bool,
    /// A look-up passes over every definition that cannot be used at that place, and goes on to outer scopes and
    /// extensions, as in C#. That is a function which does not take the arguments, or a definition that is `private` to
    /// another file. A type prefers its `static` members, and an instance its others.
    pub exact_calls: bool,
    /// Calling a library's capitalised name makes an instance of a type of that name, as in Kotlin.
    pub capitalised_types: bool,
    /// Where a member that is added to a type from outside can be used.
    pub extensions: Extensions,
    /// Functions of one name differ by their number of parameters, as in Erlang. Named arguments do not count. Needs
    /// `scopes.clauses`.
    pub arity: bool,
    /// A closure fits a parameter only if that has a function type with as many parameters.
    pub function_types: bool,
    /// The types of arguments are trusted to decide among overloads, since the language converts them only as
    /// `conversions` lists. A method that they do not fit gives way to an extension, or is a guess if a library's base
    /// type may have another overload. Type arguments count too, so `List<A>` and `List<B>` make two overloads.
    pub strict_overloads: bool,
    /// Objects keep their type arguments when the program runs, as in C#. So a call on an `ISink<string>` never
    /// dispatches to a type that is only an `ISink<int>`.
    pub reified_generics: bool,
    /// A tuple pattern takes an object apart into the fields that its first constructor's parameters name, as with
    /// Kotlin's data classes.
    pub positional_fields: bool,
    /// Of a type's supertypes, the one written last is searched first, as in Scala.
    pub last_parent_first: bool,
    /// The first parameter of every method that is not `static` holds its receiver, as `self` does in Python.
    pub first_parameter_is_receiver: bool,
    /// A named function without a written result type returns what its `@return`s do. A closure always does.
    pub inferred_returns: bool,
    /// The name that means the type around it, such as `"Self"`.
    pub self_type: Option<String>,
    /// The method that runs when an object is called, such as `"__call__"`.
    pub call_method: Option<String>,
    /// The method whose result an `@index` on an object gives, such as `"__getitem__"`.
    pub index_method: Option<String>,
    /// Reads the types in doc comments as PHP writes them.
    pub php_docblocks: Option<PhpDocblocks>,
    /// For each type of the standard library, the other types that accept its values as arguments, best first, as in `{
    /// int = ["long", "double"] }`.
    pub conversions: BTreeMap<String, Vec<String>>,
    /// The types of the standard library that cannot be null, as in `["int", "bool"]`. With this key, a null argument
    /// chooses the overload with the most specific of the other types.
    pub never_null: Vec<String>,
}

impl Types {
    pub fn is_constructor(&self, method: &str) -> bool {
        self.constructors.iter().any(|name| name == method)
    }

    pub fn is_never_null(&self, type_name: &str) -> bool {
        self.never_null.iter().any(|name| name == type_name)
    }
}

/// Where a member that is added to a library's type, or to any by a `@receiver`, can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Extensions {
    /// Only a `@define.extension` of one of the project's own types is certain. What is added to a library's type may
    /// be a guess, and a `@receiver` makes no member.
    #[default]
    None,
    /// A function with a `@receiver` is a member wherever its name is in scope, or that of the `static` type which
    /// holds it, as in Kotlin and C#.
    Scoped,
    /// A `@define.extension` is as much a part of its type as the type's own body, in every file, as in Swift.
    Global,
}

/// With this table, the types that `@annotate` finds count as written types, and not as guesses. They are read in PHP's
/// notation: `?A`, `A|B`, `A[]` and `A<K, V>`. The keys list the words that name no class.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PhpDocblocks {
    /// The words for the receiver's type, such as `"static"`.
    pub receiver: Vec<String>,
    /// The words for the type that the comment is in, such as `"self"`.
    pub own: Vec<String>,
    /// The words for null and for no result, such as `"void"`.
    pub nothing: Vec<String>,
    /// First the stub's type that `A[]` means, and then its other names.
    pub lists: Vec<String>,
    /// The words for the language's other types, such as `"int"`.
    pub plain: Vec<String>,
}

/// Which methods a subtype can replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Overridable {
    /// Every method that is not flagged `private`.
    #[default]
    All,
    /// Those flagged `virtual`, and their overrides, as in C++.
    Marked,
    /// Only those of an interface, as in Rust.
    Interfaces,
}

/// What is known of the standard library. The **stub** is a file that declares, in the language itself, the library's
/// types through which the project's values pass.
///
/// ```toml
/// [library]
/// stub = "library.pyi"
/// modules = ["collections", "typing"]
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LibrarySpec {
    /// The name of the stub in the adapter's folder. Its extension must be one of the adapter's. Its top-level names
    /// need no import.
    pub stub: Option<String>,
    /// The top-level modules whose members are looked up in the stub.
    pub modules: Vec<String>,
    /// For a package that is no part of the language, those of the stub's names that it exports, as in `{ django =
    /// ["QuerySet"] }`. Only an import from the package leads to them.
    pub packages: BTreeMap<String, Vec<String>>,
    /// The stub's type that every other type extends, such as `"Object"`.
    pub root_type: Option<String>,
    /// The stub's generic type whose value is the class that it gets as its argument, as `type[Cart]` is in Python.
    pub class_type: Option<String>,
    /// The stub's generic type that a function returns to say that its argument is of some type. Where the `@type` of a
    /// `@narrow` is a call, only such a result narrows.
    pub guard_type: Option<String>,
    /// A library's file is named after the type in it, as in Java. So a server's answer that leads into one tells the
    /// type.
    pub file_per_type: bool,
    /// Names of types that say nothing about a value, as in `["Any"]`.
    pub dynamic_types: Vec<String>,
    /// For each type that the stub has made up, the real type after which answers name its members, as in
    /// `{ ArrayLiteral = "Array" }`. For a package's type, its whole path.
    pub real_names: BTreeMap<String, String>,
    /// The stub's generic types that libraries often declare an alias for under the same name, as Rust's do for
    /// `Result`.
    pub often_aliased: Vec<String>,
    /// The stub's methods have their real parameters, so a method with other types overrides none of them.
    pub exact_signatures: bool,
    /// For an ending of a name, the stub's type that every library's type so named extends, as in
    /// `{ Exception = "Exception" }`.
    pub bases_by_ending: BTreeMap<String, String>,
    /// When a call of a library's method can run the project's overrides of it.
    pub dispatch: LibraryDispatch,
}

impl LibrarySpec {
    pub fn is_standard(&self, module: &str) -> bool {
        self.modules.iter().any(|name| name == module)
    }

    /// The package that exports one of the stub's names, if it is not the language's own.
    pub fn package_of(&self, name: &str) -> Option<&str> {
        self.packages_of(name).next()
    }

    pub fn packages_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let exporting = self.packages.iter().filter(move |(_, names)| names.iter().any(|own| own == name));
        exporting.map(|(package, _)| package.as_str())
    }

    pub fn is_root(&self, type_name: &str) -> bool {
        self.root_type.as_deref() == Some(type_name)
    }

    pub fn is_dynamic(&self, type_name: &str) -> bool {
        self.dynamic_types.iter().any(|name| name == type_name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum LibraryDispatch {
    /// On any receiver.
    #[default]
    Any,
    /// Only on a receiver whose class is known. This suits a language in which most classes extend one library type.
    Known,
    /// Only for the methods that the stub declares. This suits a language in which a library's type cannot be extended.
    None,
}

/// What the adapter's language servers are asked. By default that is each site of which the syntax is not sure, and a
/// sample of the others.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Questions {
    /// Ask about every call that could lead into the project, since macros, traits or templates can change what one
    /// means.
    pub every_call: bool,
    /// A type implements an interface only by naming it, as in Java. The syntax then sees every implementation, and
    /// none is asked for.
    pub declared_implementations: bool,
    /// The type that a server gives for a variable may be only one of those that it has, as in Python. So none is asked
    /// for.
    pub partial_types: bool,
    /// Ask about a construction at its arguments, since at its name the server gives only the type.
    pub constructor_at_arguments: bool,
    /// An import is a local variable, at which a server stops, as in Lua. So no bare name is used to test whether the
    /// server understands the project.
    pub imports_are_locals: bool,
}

/// With this table, even an empty one, the class of a value without a written type is guessed from what flows into it
/// and from the members that are used on it.
///
/// ```toml
/// [untyped]
/// built_in_members = ["append", "get"]
/// special_prefix = "__"
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Untyped {
    /// Members of the built-in types. A class is guessed for one of these only if a rarer member is used on the same
    /// value.
    built_in_members: FxHashSet<String>,
    /// Members of the types of widespread libraries. For these, a variable that is named like the class is enough too.
    library_members: FxHashSet<String>,
    /// How the names of the language's special members begin, such as `__`. Any value may have those.
    special_prefix: Option<String>,
    /// How a call's arguments must match a method's parameters, for that method to be guessed. Without this key, any
    /// arguments fit.
    pub arguments: Option<Arguments>,
    /// `object["name"]` and `object.name` are the same, as in JavaScript. A method is then only a member that holds a
    /// function, and the `@owner` of one may be any object or function.
    pub keys_are_members: bool,
    /// The member of a class or a function that holds the methods of its instances, such as `"prototype"`.
    pub prototype: Option<String>,
    /// The method that gives an object's iterator and the one that gives that iterator's next element, as in
    /// `["__iter__", "__next__"]`.
    pub iteration: Option<(String, String)>,
    /// The method that runs when a field is read that the class lacks, such as `"__getattr__"`.
    pub missing_field: Option<String>,
    /// The method that runs when a method is called that the class lacks, such as `"method_missing"`.
    pub missing_method: Option<String>,
    /// The methods of a class attribute's value that run when the attribute is read and when it is set, as in
    /// `["__get__", "__set__"]`.
    pub descriptor: Option<(String, String)>,
}

impl Untyped {
    pub fn is_built_in(&self, member: &str) -> bool {
        self.built_in_members.contains(member) || self.is_special(member)
    }

    pub fn is_special(&self, member: &str) -> bool {
        self.special_prefix.as_ref().is_some_and(|prefix| member.starts_with(prefix))
    }

    /// Whether a member's name alone says nothing of its receiver.
    pub fn is_common(&self, member: &str) -> bool {
        self.is_built_in(member) || self.library_members.contains(member)
    }
}

impl super::AdapterSpec {
    pub fn has_keys_as_members(&self) -> bool {
        self.untyped.as_ref().is_some_and(|untyped| untyped.keys_are_members)
    }
}
