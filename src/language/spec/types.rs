//! `[types]`, `[library]`, `[untyped]` and `[questions]`: what a value's members are, and which of them a call means.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Types {
    /// Which methods a subtype can replace.
    pub overridable: Overridable,
    /// The names of the methods that run when an instance is made, such as `__init__`.
    pub constructors: Vec<String>,
    /// Functions of one name differ by their parameters.
    pub overloading: bool,
    /// A call of a `static` method runs just that method, and never a subtype's.
    pub final_statics: bool,
    /// A field hides an inherited one of its name. Otherwise the two are one and the same.
    pub hiding_fields: bool,
    /// An override returns what the overridden method does, so a result that is inferred from the body is no guess.
    pub overrides_keep_results: bool,
    /// A test of an argument's type, as in `if (x is Circle) draw(x)`, counts in the choice among overloads.
    pub narrowed_arguments: bool,
    /// `Name[x]` on a type gives some value. Otherwise it is the type with a type argument.
    pub index_is_value: bool,
    /// A call never means a function that does not take its arguments, nor what is private to another file.
    pub exact_calls: bool,
    /// Calling a library's capitalised name makes an instance of a type so named.
    pub capitalised_types: bool,
    /// Where a member that is added to a type from outside can be used.
    pub extensions: Extensions,
    /// A call means only the functions that take its number of arguments, not counting keywords. Needs `clauses`.
    pub arity: bool,
    /// A closure fits only a function type that has as many parameters.
    pub function_types: bool,
    /// Arguments are converted only as `conversions` lists. A method that their types do not fit gives way to an
    /// extension, or is doubted if a library's base type may have another.
    pub strict_overloads: bool,
    /// A tuple pattern takes an object apart into the fields that its first constructor's parameters name.
    pub positional_fields: bool,
    /// Of a type's supertypes, the one written last is searched first.
    pub last_parent_first: bool,
    /// A method's first parameter holds its receiver, so a `static` method can override one that is not.
    pub first_parameter_is_receiver: bool,
    /// A function without a declared return type returns what its body returns.
    pub inferred_returns: bool,
    /// The name of the type that the code is in.
    pub self_type: Option<String>,
    /// The method that runs when an object is called.
    pub call_method: Option<String>,
    /// The method that runs when an object is indexed.
    pub index_method: Option<String>,
    /// Present if the types that `@annotate` finds count as written, and not just as evidence.
    pub documented: Option<DocumentedTypes>,
    /// For each library type, the others that accept its values as arguments, best first.
    pub conversions: BTreeMap<String, Vec<String>>,
}

impl Types {
    pub fn is_constructor(&self, method: &str) -> bool {
        self.constructors.iter().any(|name| name == method)
    }
}

/// Where a member that is added to a library's type, or to any by a `@receiver`, can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extensions {
    /// Only a project's own types can be extended for certain.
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
    /// Null, and no result at all.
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
    /// Every method.
    #[default]
    All,
    /// Those flagged `virtual`, and their overrides.
    Marked,
    /// Those of an interface.
    Interfaces,
}

/// What is known of the standard library.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    /// Declarations in the language itself, of the types through which project values pass.
    pub stub: Option<String>,
    /// Top-level modules whose members are looked up in the stub.
    pub modules: Vec<String>,
    /// The stub's type that every other extends.
    pub root_type: Option<String>,
    /// The stub's type whose values are the class given as its argument.
    pub class_type: Option<String>,
    /// A library's file is named after the type in it.
    pub file_per_type: bool,
    /// Type names that say nothing about a value.
    pub dynamic_types: Vec<String>,
    /// When a call of a library's method can run the project's overrides of it.
    pub dispatch: LibraryDispatch,
}

impl Library {
    pub fn is_standard(&self, module: &str) -> bool {
        self.modules.iter().any(|name| name == module)
    }

    pub fn is_root(&self, type_name: &str) -> bool {
        self.root_type.as_deref() == Some(type_name)
    }

    pub fn is_dynamic(&self, type_name: &str) -> bool {
        self.dynamic_types.iter().any(|name| name == type_name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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

/// What language servers are asked.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Questions {
    /// Ask about every call, not only the uncertain ones, since macros, traits or templates can change what one means.
    pub every_call: bool,
    /// Ask about a construction at its arguments, since at its name the server gives only the type.
    pub constructor_at_arguments: bool,
    /// An import is a local variable, at which a server stops. So no bare name is used to test the server.
    pub imports_are_locals: bool,
}

/// What guessing at a value's type needs to know.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Untyped {
    /// Members of the built-in types. Only another member used on the same value can show that it is the project's.
    built_in_members: FxHashSet<String>,
    /// Members of widespread libraries' types. For these, a variable that is named like the class will do too.
    library_members: FxHashSet<String>,
    /// How the names of the language's special members begin, such as `__`. Any value may have those.
    special_prefix: Option<String>,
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
