//! Flags: what `(#set! NAME)` says of a construct.

use super::term::{Term, functions, names, signals, types, usages, variables};

macro_rules! flags {
    ($($flag:ident $name:literal: $constructs:pat => $meaning:literal,)+) => {
        /// Numbers the flags.
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "a bit has the name of its flag")]
        enum Bit { $($flag),+ }

        bitflags::bitflags! {
            /// The flags of one pattern.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct QueryFlags: u128 { $(#[doc = $meaning] const $flag = 1 << Bit::$flag as u32;)+ }
        }

        pub const FLAGS: &[Term<QueryFlags>] =
            &[$(Term { name: $name, value: QueryFlags::$flag, usages: usages!($constructs => $meaning) }),+];
    };
}

flags! {
    // Who sees a definition
    EXPORTED "exported": Define(_) => "Other files can name it, in a language where they cannot name everything.",
    PRIVATE "private": Define(_) => "Other files and subtypes cannot name it.",
    HIDDEN "hidden": Define(_) => "The code around it cannot use its bare name. It is still a member or an export.",

    // Which scope a definition is in
    FUNCTION_SCOPED "function_scoped": Define(_) =>
        "It belongs to the nearest function, type or module, and not to the nearest block.",
    GLOBAL "global": Define(_) => "It belongs to the top level of the file, wherever it is written.",
    IN_ENCLOSING_TYPE "in_enclosing_type": Define(_) =>
        "It belongs to the nearest type, wherever it is written.",
    ADDITIONAL "additional": Define(_) =>
        "It is a definition of its own beside what other patterns make of the node, as a generated setter is.",
    GENERATED "generated": Define(_) =>
        "A tool or a framework makes it, as a member of the type around its name. A written member of its name takes \
        its place. A use of it is also a use of the written definition that has the same `@name`. There is one for \
        each word of `name` and each match of `name_pattern`.",
    REASSIGNS "reassigns": Define(_) => "It gives a new value or bound to a name that is declared elsewhere.",
    STATIC "static": Define(_) => "It belongs to the type itself, and not to its instances.",
    CONDITIONAL "conditional": Define(_) =>
        "It is compiled only under a condition, so no call is sure to dispatch into it.",

    // How far a definition's own scope reaches
    SCOPE_OVER_SPAN "scope_over_span": types!() | functions!() | Define(Module | Type) =>
        "Its scope covers its whole `@span`, such as the type parameters that are written before it.",
    SCOPE_TO_SPAN_END "scope_to_span_end": types!() | functions!() | Define(Module | Type) =>
        "Its scope goes on past its node, to the end of its `@span`.",
    UNTIL_NEXT "until_next": types!() =>
        "It has no body of its own, and lasts to the next type with this flag or to the end of the block.",

    // Types
    PARTIAL "partial": types!() =>
        "It is one type with all others that have its qualified name and this flag, in any file.",
    STRUCTURAL "structural": types!() => "A type with the same members fits it without naming it.",
    SINGLETON "singleton": Define(Class) => "It is its own only instance. A type may share its name.",
    VALUE_TYPE "value_type": Define(Class | Enum) => "Its values are never null, as with a `struct` in C#.",
    MIXIN "mixin": Define(Class) => "It has no instances, and gives its methods to the types that include it.",
    PART_OF_TYPE "part_of_type": Define(Extension | Function) =>
        "Its methods override, and are overridden, as if the extended type declared them. So does a function with an \
        `@owner`.",
    COVARIANT "covariant": Define(TypeParameter) =>
        "Its argument may be a subtype of the one that is asked for. Only `types.reified_generics` needs it.",
    CONTRAVARIANT "contravariant": Define(TypeParameter) =>
        "Its argument may be a supertype of the one that is asked for. Only `types.reified_generics` needs it.",
    AMENDS_ENCLOSING_TYPE "amends_enclosing_type": Amend =>
        "Its `@supertype` and `@mixin` are added to the type around the node.",

    // Functions
    SIGNATURE "signature": types!() | functions!() => "It only declares. Its body, if there is one, is elsewhere.",
    VIRTUAL "virtual": functions!() => "A subtype can override it, in a language where that must be marked.",
    FINAL "final": functions!() => "No subtype can override it, so a call of it never dispatches.",
    EXPLICIT_IMPLEMENTATION "explicit_implementation": functions!() =>
        "It implements an interface's member, and is reached only through that interface, which is its `@supertype`. \
        This implies `hidden`, `private` and `virtual`.",
    CLASS_METHOD "class_method": functions!() => "Its receiver is the class, and not an instance.",
    BINDS_SELF "binds_self": functions!() =>
        "It has a receiver of its own. A closure without this flag shares that of the code around it.",
    MAKES_OBJECTS "makes_objects": Define(Function) =>
        "It is a type too, and its receiver is a new instance of it, as with a constructor function in JavaScript.",
    CONST_RECEIVER "const_receiver": functions!() | Same | Index =>
        "The method promises not to change its receiver, which makes it an overload of its own. On a declarator, \
        this holds for what is declared.",
    IMPLICIT_ARGUMENTS "implicit_arguments": functions!() =>
        "It takes one more list of arguments, which a call need not write.",
    TEST "test": Define(Function | Alias) =>
        "A test runner calls the function. An alias declares a module that only tests have, and needs `rust-modules`.",
    SETTER "setter": Define(Property) => "It is the half of the property that an assignment runs.",
    ALSO_METHOD "also_method": Define(Property) => "It can be called like a method too.",
    MACRO "macro": Define(Macro) | names!() => "The name is a macro's, and macros have names apart from all others.",

    // Parameters
    RECEIVER "receiver": Define(Parameter) => "It holds the receiver, and takes no argument.",
    OPTIONAL "optional": Define(Parameter) => "It needs no argument.",
    VARIADIC "variadic": Define(Parameter | Function) =>
        "It takes all the remaining arguments. Of functions, only a `generated` one can have this flag.",
    BY_REFERENCE "by_reference": Define(Parameter) | Same =>
        "It is passed by reference, which both the parameter and its argument must say, as with `ref` and `out` in C#.",
    READ_ONLY "read_only": Define(Parameter) => "Its argument may be `by_reference` or not, as with `in` in C#.",
    NULLABLE "nullable": Define(Parameter) => "It takes null, even if its type is a `value_type`.",
    KEYWORD_ONLY "keyword_only": Define(Parameter) =>
        "Its argument must be named. With `variadic`, it takes all the remaining named ones.",
    POSITIONAL_ONLY "positional_only": Define(Parameter) => "Its argument cannot be named.",
    PROMOTED "promoted": Define(Parameter | Field) =>
        "It is written among a constructor's parameters, and is a field of the type.",

    // Variables
    ASSIGNMENT "assignment": Define(Field | Variable) =>
        "An assignment makes it, and no declaration. If its `@pattern` is a member of the receiver, that is a field.",
    OF_OWNER "of_owner": Define(Field | Variable) =>
        "Its value has, as its type argument, the class through which it is reached, as a model's manager does.",
    ITERATES "iterates": variables!() => "It takes the elements of its `@value`, one by one.",
    INDEXES "indexes": variables!() => "It takes what indexing its `@value` gives.",
    OUT_ARGUMENT "out_argument": variables!() =>
        "Its node is an argument of the call in `@value`, and it has the type of the parameter that it is passed for.",
    INDIRECT "indirect": variables!() | Same | Index =>
        "The variable points to its value, so initialising it constructs nothing. On a declarator, this holds for \
        what is declared.",

    // Imports and exports
    MODULE_VALUE "module_value": Define(Alias) =>
        "Its `@value` is what importing the file gives, as with `module.exports = value`.",
    JOINS_MODULE "joins_module": Define(Glob) => "It makes one module of the two files, private names included.",
    OWN_MEMBERS "own_members": Define(Glob) => "It brings in only what the body of the type or macro declares.",
    ATTACHES_METHODS "attaches_methods": Define(Glob) =>
        "It makes the functions of its `@value` methods of its `@type`, or of every type if it has none.",
    PREPENDS "prepends": Define(Glob) =>
        "In a type, it puts a mixin's methods before those of the instances. Without this flag they go to the type \
        itself.",
    DELEGATES "delegates": Define(Glob) =>
        "The type around it passes the members that it lacks on to an instance of `@value`, as a facade does.",

    // Expressions
    OF_ELEMENT "of_element": Member => "It is a member of what iterating over the `@object` gives.",
    DOTTED "dotted": Reference => "It is a dotted path from a module of the project, as in `shop.cart.Cart`.",
    NEW "new": Call | Reference => "The call constructs whatever it names.",
    OF_RESULT_TYPE "of_result_type": Call =>
        "Its `@callee` is a keyword, which stands for the declared result type of the function around it.",
    MENTION "mention": Reference | Member | Request => "It names a function or a route without calling it.",
    ASSIGNED_TO "assigned_to": Reference | Member => "It is assigned to, which runs a property's setter.",
    ON_RECEIVER "on_receiver": Reference | Member | Call =>
        "A name with no object is a member of the receiver. A `@reference` that names no variable is then a call, and \
        a `@call` with no name calls the overridden method, or with `new` a constructor. Needs `members = \"nested\"`.",
    ON_INSTANCE "on_instance": Reference | Member | Call =>
        "With `on_receiver`, it is a member of the instances even where it is written in the type's body.",
    AS_TYPE "as_type": This | Super | Provided =>
        "It means a type: for `@self` the one around it, for `@super` its parent, and for `@provided` the class.",
    RECEIVER_TYPE "receiver_type": This => "It means the receiver's type, which may be a subtype of the one around it.",
    OWN_INSTANCE "own_instance": This =>
        "It means the instance of the type around it, even inside a function that has a `@receiver`.",
    ORDERED "ordered": Literal => "Its elements have the positions in which they are written.",
    SLICE "slice": Index => "It is a stretch of the `@object`, whose bounds the `@key` gives as in `1:-1`.",
    MAPPING "mapping": Literal => "Its elements are what indexing gives, and not what iterating gives.",

    // Structure
    REST_OF_BLOCK "rest_of_block": Narrow | Arm =>
        "The type holds, or the arm runs, from the end of the node to the end of its block.",
    FIRST_NAME_ONLY "first_name_only": Prefix => "It qualifies only the name that its `@body` starts with.",

    // Rules
    DIRECT "direct": Invoke => "The place is a call of the `@value` like any other, as `f.call(x)` is in JavaScript.",
    SPREADS "spreads": Invoke => "The function is given the elements of the `@argument`.",
    CLASS_ONLY "class_only": Invoke => "The method runs only if the `@value` is a class, on a new instance of it.",
    INTO_CONTAINER "into_container": Store => "The value is put into the object, and does not replace it.",
    IF_ABSENT "if_absent": Store => "It leaves in place what the container has under the `@key` already.",
    SCOPE_ONLY "scope_only": Listen => "It hears only what is emitted in its own scope.",
    FOLDER_ONLY "folder_only": Listen => "It hears only what is emitted in or below its file's folder.",
    TYPED "typed": Listen | Emit =>
        "A listener hears only the instances of a class and its subclasses: that of its `@object`, or else the one \
        around it. On the channel `route` it runs for each route that such a class serves.",
    CANCELS "cancels": Listen => "On the channel `route`, it takes back a listener with the same function.",
    ANY_LANGUAGE "any_language": Listen | Emit => "It is linked with the other side in any language, if that has this flag too.",
    GUESS "guess": signals!() => "The key alone does not prove the link, so the edge is `inferred`.",
    SENT_ONLY "sent_only": Message | Arm => "It builds or takes a message only if that is in a `@send`.",
    OWN_FILE_FIRST "own_file_first": Message => "If an arm in its own file takes it, those in other files do not.",
    FALLS_THROUGH "falls_through": Arm => "It has no code of its own, and runs that of the next arm.",
    ABSOLUTE "absolute": Route => "Its path takes no prefix from a `@mount`.",
    IN_ORDER "in_order": Route => "Of the routes that fit a request the first wins, and not the most specific.",
    CONSTRAINED "constrained": Route | Action => "It has a condition beside its path, so a later route may win.",
    ADDS "adds": Route | Mount =>
        "It adds to what another pattern says of the node: to a route its `@alias` and flags, and to a mount a second one.",
    REPLACES "replaces": Mount => "Its prefix takes the place of the one that the router was made with.",
    CLIENT "client": Mount | Request =>
        "A mount with this flag is the base URL of a client. A request with it counts only if its `@object` has one.",
    SHALLOW "shallow": Action => "The routes to one item of a nested resource leave out the resources around it.",
    SKIPPED "skipped": Action | Mount => "Neither it nor what is inside it makes a route.",
    OPEN_ENDED "open_ended": Request => "Its path goes on with one segment that is not known.",
    RELATIVE "relative": Request => "Its path may lack the leading slash.",
    UNDERSCORED "underscored": Render => "The name of the template's file may start with an underscore.",
    WRITES "writes": Access => "It changes rows, and does not only read them.",
}
