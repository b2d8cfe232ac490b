//! What is true of a definition beside its kind. Each flag has one meaning, and only those that resolution or the
//! outline reads are kept: the flags of a query that only place a definition end in `extract`.

use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Flags: u64 {
        /// Other files can name it, in a language where they cannot name everything.
        const EXPORTED = 1;
        /// Other files and subtypes cannot name it.
        const PRIVATE = 1 << 1;
        /// The code around it cannot use its bare name.
        const HIDDEN = 1 << 2;
        /// It belongs to the top level of the file, wherever it is written.
        const GLOBAL = 1 << 3;
        /// It gives a new value to a name that is declared elsewhere.
        const REASSIGNS = 1 << 4;
        /// It belongs to the type itself, and not to its instances.
        const STATIC = 1 << 5;
        /// It is compiled only under a condition, so no call is sure to dispatch into it.
        const CONDITIONAL = 1 << 6;
        /// It only declares. Its body, if there is one, is elsewhere.
        const SIGNATURE = 1 << 7;
        /// A type that is one with all others that have its qualified name and this flag.
        const PARTIAL = 1 << 8;
        /// A type that others can fit without naming it.
        const STRUCTURAL = 1 << 9;
        /// A class that is its own only instance.
        const SINGLETON = 1 << 10;
        /// A class that has no instances, and gives its methods to the types that include it.
        const MIXIN = 1 << 11;
        /// An extension whose methods override, and are overridden, as if the extended type declared them.
        const PART_OF_TYPE = 1 << 12;
        /// A method that is marked as one that a subtype can override.
        const VIRTUAL = 1 << 13;
        /// A member that is reached only through the interface which it implements.
        const EXPLICIT_IMPLEMENTATION = 1 << 14;
        /// A method whose receiver is the class.
        const CLASS_METHOD = 1 << 15;
        /// A function that has a receiver of its own, and does not share that of the code around it.
        const BINDS_SELF = 1 << 16;
        /// A method that promises not to change its receiver, which makes it an overload of its own.
        const CONST_RECEIVER = 1 << 17;
        /// A function with one more list of arguments, which a call need not write.
        const IMPLICIT_ARGUMENTS = 1 << 18;
        /// A function that a test runner calls, or the declaration of a module that only tests have.
        const TEST = 1 << 19;
        /// The half of a property that an assignment runs.
        const SETTER = 1 << 20;
        /// A property that can be called like a method too.
        const ALSO_METHOD = 1 << 21;
        /// A macro whose name is apart from all other names.
        const MACRO = 1 << 22;
        /// A parameter that holds the receiver.
        const RECEIVER = 1 << 23;
        /// A parameter that needs no argument.
        const OPTIONAL = 1 << 24;
        /// A parameter that takes all the remaining arguments.
        const VARIADIC = 1 << 25;
        /// A parameter whose argument must be named.
        const KEYWORD_ONLY = 1 << 26;
        /// A parameter whose argument cannot be named.
        const POSITIONAL_ONLY = 1 << 27;
        /// A constructor's parameter that is also a field, or that field.
        const PROMOTED = 1 << 28;
        /// A variable or field that an assignment makes, and no declaration.
        const ASSIGNMENT = 1 << 29;
        /// A variable that points to its value, so that initialising it constructs nothing.
        const INDIRECT = 1 << 30;
        /// A wildcard import that makes one module of two files, private names included.
        const JOINS_MODULE = 1 << 31;
        /// A wildcard import of only what the body of its type or macro declares.
        const OWN_MEMBERS = 1 << 32;
        /// A wildcard import that makes functions the methods of its declared type, or of every type.
        const ATTACHES_METHODS = 1 << 33;
        /// A wildcard import in a type that puts a mixin's methods before those of the instances.
        const PREPENDS = 1 << 34;
        /// A wildcard import in a type that gives it the members of another, where it has none of its own.
        const DELEGATES = 1 << 35;
        /// A tool or a framework makes it, and the source has no code for it.
        const GENERATED = 1 << 36;
        /// A type that is a table of a database.
        const TABLE = 1 << 37;
        /// A field whose value has, as its type argument, the class through which it is reached.
        const OF_OWNER = 1 << 38;
        /// A method that no subtype can override.
        const FINAL = 1 << 39;
        /// A type parameter whose argument may be a subtype of the one that is asked for.
        const COVARIANT = 1 << 40;
        /// A type parameter whose argument may be a supertype of the one that is asked for.
        const CONTRAVARIANT = 1 << 41;
        /// A parameter whose argument must be marked as passed by reference.
        const BY_REFERENCE = 1 << 42;
        /// A parameter that takes its argument with or without that mark.
        const READ_ONLY = 1 << 43;
        /// A type whose values are never null.
        const VALUE_TYPE = 1 << 44;
        /// A parameter that takes null, even if it is of such a type.
        const NULLABLE = 1 << 45;
    }
}
