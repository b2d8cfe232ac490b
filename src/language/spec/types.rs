//! `[types]`, `[library]` and `[untyped]`: what a value's members are, and which of them a call means.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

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
