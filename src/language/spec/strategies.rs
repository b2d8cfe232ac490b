//! `strategies`: what one language does its own way. Their code is in `resolve::strategies`, but one that is a
//! single condition stands where it applies.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    /// Only a call that is flagged `new` can mean a type.
    CsharpExplicitNew,
    /// Types and functions of one name differ by their number of type parameters. Needs `types.exact_calls`.
    CsharpGenericArity,
    /// Code in the namespace `A.B` sees the names of `A`. A wildcard import brings in no namespaces. An import that is
    /// flagged `exported` holds in and below its file's folder.
    CsharpNamespaces,
    /// A built-in type whose name ends in `?` has the members `Value` and `GetValueOrDefault`, which give the plain type.
    CsharpNullables,
    /// A declared module's name may start with an alias, or with the name of an inner module.
    ElixirAliases,
    /// A single value can be taken apart as a pair: itself, and whether it was found.
    GoCommaOk,
    /// A type implements every interface whose methods it has. Its `@supertype`s are embedded: they lend their members
    /// without making it a subtype.
    GoMethodSets,
    /// A `@module` that names a file includes it. That file's top level becomes part of the module around the site.
    JuliaIncludes,
    /// A member that is read or assigned to runs the getter or setter of that name, if another language of the family
    /// defines one.
    KotlinJavaAccessors,
    /// Calling an interface makes an instance of it from a lambda.
    KotlinSamConstructors,
    /// A lambda that is the last argument is for the last parameter.
    KotlinTrailingLambdas,
    /// A definition that is not `exported` is a local, which is seen only after its declaration. Assigning to an
    /// `exported` name that no local declares defines a global.
    LuaLocals,
    /// Types and named objects are plain tables. One can extend another, and calling one may not make an instance.
    LuaTables,
    /// The files that `modules.stubs` lists are interfaces. Each declares its source's definitions, and other files see
    /// no others.
    OcamlInterfaces,
    /// An assignment can give a variable another type than the one that it was declared with.
    PhpRetyping,
    /// A type that declares no type parameters has those that its supertypes are given, as with `class
    /// Box(Generic[T])`.
    PythonGenericBases,
    /// Types and constants are loaded when they are named, so `modules.guess_unimported` holds only for functions. A
    /// namespace needs no file that declares it.
    RubyAutoload,
    /// A class and its instances have separate methods. A `@define.glob` in a class lends the methods of a type flagged
    /// `mixin` to the class itself. With the flag `prepends` it lends them to the instances, before their own.
    RubyMixins,
    /// A `partial` type that has the name of a type in the stub opens that type again, and keeps its members. A
    /// function at the top level is a method of every object.
    RubyOpenClasses,
    /// A variable of unknown type, or a call without arguments, is guessed to be of the class that it is named after. A
    /// method that the receiver's class lacks is sought in its subclasses. A shared mixin does not make classes alike.
    RubyReceiverGuesses,
    /// The flags `test` and `conditional` on the alias that declares a module hold for its file, and for those below.
    RustModules,
    /// Of the methods that several traits give a type, a call means one whose trait is in scope. A path such as
    /// `Arc::clone` does not look inside a wrapper. In a method that is added to a library's type, a call of its own name
    /// may mean that type's own method.
    RustTraits,
    /// The pattern `Name(a, b)` binds what `Name.unapply` returns, or else the parameters of the class.
    ScalaExtractors,
    /// Naming a function that has no parameters calls it.
    ScalaOptionalParentheses,
    /// Calling a type converts a value to it, and runs no constructor unless the call is flagged `new`.
    SolidityConversions,
    /// A `@define.glob` flagged `attaches_methods` makes the functions of its `@value` methods of its `@type`, or of
    /// any type.
    SolidityUsingFor,
    /// Arguments are labelled with their parameters' names, in order. A parameter called `_` takes no label.
    SwiftArgumentLabels,
    /// A file is a type as well, whose values have its definitions as their members. `@module.self` is the nearest
    /// type.
    ZigFileStructs,
}
