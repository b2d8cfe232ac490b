//! Constructs: the captures that say what a node is. Each pattern captures one.

/// What a pattern says that its node is. The tables below give the meaning of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Define(DefinitionKind),
    Amend,
    Reference,
    TypeReference,
    Member,
    Call,
    Keyword,
    Spread,
    Index,
    Element,
    Same,
    Either,
    Tuple,
    Cast,
    TypeOf,
    Literal,
    Builtin,
    Nothing,
    This,
    Super,
    Prefixed,
    Provided,
    ModuleSpecifier,
    ThisModule,
    ParentModule,
    Scope,
    Branch,
    Return,
    Effect,
    Narrow,
    Static,
    Prefix,
    Outer,
    Label,
    Package,
    Typing,
    Reparse,
    Words,
    Ignore,
    Invoke,
    Store,
    Implicit,
    Listen,
    Emit,
    Message,
    Send,
    Arm,
    Annotate,
    Test,
    Route,
    Action,
    Mount,
    Request,
    Ambient,
    Render,
    Table,
    Model,
    Access,
    Token(TokenKind),
}

/// What a `@define.*` capture defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Module,
    Class,
    Interface,
    Enum,
    Variant,
    Object,
    Extension,
    Type,
    TypeParameter,
    Function,
    Constructor,
    Property,
    Macro,
    Field,
    Variable,
    Parameter,
    Alias,
    Glob,
}

/// What a `@token.*` capture says of a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    String,
    Comment,
    Keyword,
    Name,
    Written,
    Matched,
}

/// A construct, its name in a query, and its meaning.
pub type ConstructEntry = (Construct, &'static str, &'static str);

impl Construct {
    pub fn entries() -> impl Iterator<Item = &'static ConstructEntry> {
        [DEFINITIONS, EXPRESSIONS, STRUCTURE, RULES, TOKENS].into_iter().flatten()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::entries().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        Self::entries().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    pub fn is_expression(self) -> bool {
        use Construct::*;
        matches!(
            self,
            Reference
                | TypeReference
                | Member
                | Call
                | Keyword
                | Spread
                | Index
                | Element
                | Same
                | Either
                | Tuple
                | Cast
                | TypeOf
                | Literal
                | Builtin
                | Nothing
                | This
                | Super
                | Prefixed
                | Provided
                | ModuleSpecifier
                | ThisModule
                | ParentModule
        )
    }

    pub fn is_rule(self) -> bool {
        use Construct::*;
        matches!(self, Invoke | Store | Implicit | Listen | Emit | Annotate | Test | Route | Action | Mount | Request)
            || matches!(self, Message | Send | Arm | Ambient | Render | Table | Model | Access)
    }
}

/// What binds names.
pub const DEFINITIONS: &[ConstructEntry] = &[
    (Construct::Define(DefinitionKind::Module), "define.module", "Defines a module or namespace."),
    (
        Construct::Define(DefinitionKind::Class),
        "define.class",
        "Defines a class, a struct or another type with members.",
    ),
    (Construct::Define(DefinitionKind::Interface), "define.interface", "Defines an interface, a protocol or a trait."),
    (Construct::Define(DefinitionKind::Enum), "define.enum", "Defines an enumeration."),
    (Construct::Define(DefinitionKind::Variant), "define.variant", "Defines one case of an enumeration."),
    (
        Construct::Define(DefinitionKind::Object),
        "define.object",
        "Defines a literal with members, which is both a type and its only value.",
    ),
    (
        Construct::Define(DefinitionKind::Extension),
        "define.extension",
        "Adds members to a type that is declared elsewhere.",
    ),
    (Construct::Define(DefinitionKind::Type), "define.type", "Defines another name for a type."),
    (
        Construct::Define(DefinitionKind::TypeParameter),
        "define.type_parameter",
        "Defines a parameter of a generic type or function.",
    ),
    (Construct::Define(DefinitionKind::Function), "define.function", "Defines a function, a method or a closure."),
    (
        Construct::Define(DefinitionKind::Constructor),
        "define.constructor",
        "Defines a constructor, which a call of its type runs. It must have the type's name, and gets that if it writes none. \
        For one with a fixed name, such as `init`, use the key `types.constructors`.",
    ),
    (
        Construct::Define(DefinitionKind::Property),
        "define.property",
        "Defines a method that runs when its name is read or assigned to.",
    ),
    (Construct::Define(DefinitionKind::Macro), "define.macro", "Defines a macro."),
    (Construct::Define(DefinitionKind::Field), "define.field", "Defines a field of a type."),
    (
        Construct::Define(DefinitionKind::Variable),
        "define.variable",
        "Defines a variable, or a field if it lies directly in a type.",
    ),
    (
        Construct::Define(DefinitionKind::Parameter),
        "define.parameter",
        "Defines a parameter of the function around it.",
    ),
    (
        Construct::Define(DefinitionKind::Alias),
        "define.alias",
        "Defines a name that stands for its `@value`, as an import or an export does.",
    ),
    (
        Construct::Define(DefinitionKind::Glob),
        "define.glob",
        "Brings in every name of its `@value`, as a wildcard import does.",
    ),
    (
        Construct::Amend,
        "amend",
        "Adds captures and flags to the definition that another pattern makes of the same node or `@name`.",
    ),
];

/// What has a value or names a type.
pub const EXPRESSIONS: &[ConstructEntry] = &[
    (Construct::Reference, "reference", "A name on its own."),
    (Construct::TypeReference, "reference.type", "A name that can only mean a type."),
    (Construct::Member, "member", "A member of a value, a type or a module. Needs a `@name`."),
    (Construct::Call, "call", "A call. Needs a `@callee` or a `@name`."),
    (Construct::Keyword, "keyword", "A named argument."),
    (Construct::Spread, "spread", "An argument whose elements are passed one by one."),
    (Construct::Index, "index", "An element of a container, or a generic type with its arguments."),
    (Construct::Element, "element", "What iterating over a value gives."),
    (Construct::Same, "same", "A wrapper that means what is inside it, such as parentheses."),
    (Construct::Either, "either", "Any one of several values or types."),
    (Construct::Tuple, "tuple", "Several values or types in order."),
    (Construct::Cast, "cast", "An instance of a written type."),
    (Construct::TypeOf, "type_of", "The type of a value."),
    (
        Construct::Literal,
        "literal",
        "A value of a type of the standard library, such as a list. Without a `type`, it is only known not to be the project's.",
    ),
    (Construct::Builtin, "builtin", "A type of the standard library."),
    (Construct::Nothing, "nothing", "Null, in any spelling."),
    (Construct::This, "self", "The receiver: the object that the method around it was called on."),
    (Construct::Super, "super", "The receiver, with only the members of its supertypes."),
    (Construct::Prefixed, "prefixed", "Any method of the receiver whose name starts with a given text."),
    (
        Construct::Provided,
        "provided",
        "What the listeners to a key provide: a function's result, an instance of a class, or any other value itself.",
    ),
    (Construct::ModuleSpecifier, "module", "The text by which an import names a module or a file."),
    (Construct::ThisModule, "module.self", "The module around it."),
    (Construct::ParentModule, "module.super", "The parent of the module around it."),
];

/// What says how the code around or inside it is to be read.
pub const STRUCTURE: &[ConstructEntry] = &[
    (Construct::Scope, "scope", "A block with names of its own, as every function and type already is."),
    (Construct::Branch, "branch", "Code that may not run, so that what it assigns is not sure afterwards."),
    (Construct::Return, "return", "A statement that returns from the function around it."),
    (
        Construct::Effect,
        "effect",
        "A statement that gives nothing a value, so that editing it concerns few other files.",
    ),
    (Construct::Narrow, "narrow", "A test that shows the type of an expression."),
    (
        Construct::Static,
        "static",
        "A block whose functions and aliases belong to the type itself, and not to its instances. Needs `members = \"nested\"`.",
    ),
    (Construct::Prefix, "prefix", "A path that qualifies the names in some other node, as in `use a::{b, c}`."),
    (Construct::Outer, "outer", "A statement after which assignments go to variables further out, such as `nonlocal`."),
    (
        Construct::Label,
        "label",
        "A key that sets a field of the literal around it, or outside a literal may set any field so named.",
    ),
    (Construct::Package, "package", "The name of the package that the file is part of."),
    (
        Construct::Typing,
        "typing",
        "A type that is written like an expression, in which calls name types and plain names mean nothing.",
    ),
    (Construct::Reparse, "reparse", "Text to parse again as code, such as a macro's arguments."),
    (
        Construct::Words,
        "words",
        "Text that lists names, to each of which every pattern that captures the node applies.",
    ),
    (Construct::Ignore, "ignore", "A node that names nothing, and takes no place in a list."),
];

/// Rules link code that no written call links. They are applied after all else.
pub const RULES: &[ConstructEntry] = &[
    (Construct::Invoke, "invoke", "A place that hands a function to a library, which will run it."),
    (Construct::Store, "store", "A place that puts a value into a variable, a field or a container."),
    (Construct::Implicit, "implicit", "An operator or statement that runs a method with no written call."),
    (Construct::Listen, "listen", "A place that registers a listener under a key."),
    (Construct::Emit, "emit", "A place that runs the listeners to a key."),
    (Construct::Message, "message", "An expression that builds a variant or a typed value, which an `@arm` may take."),
    (
        Construct::Send,
        "send",
        "A value that is handed to a channel or a queue. A `@message` in it is known to be sent.",
    ),
    (Construct::Arm, "arm", "Code that runs only for certain messages, such as a case of a `switch` or a handler."),
    (Construct::Annotate, "annotate", "A definition whose doc comment gives types to it or to its parameters."),
    (Construct::Test, "test", "A test that is no function of its own, such as `it(\"adds\", ...)`."),
    (Construct::Route, "route", "An HTTP route, with its handler."),
    (
        Construct::Action,
        "action",
        "A declaration in Rails' routing language. The patterns about its node add up, and pass on to the declarations inside.",
    ),
    (
        Construct::Mount,
        "mount",
        "A prefix for the paths of a router's routes. With no `@pattern`, `@value`, `@body` or `@router`, the node \
        itself is the router, or else its file.",
    ),
    (Construct::Request, "request", "An HTTP request, which calls the route that the framework would choose."),
    (
        Construct::Ambient,
        "ambient",
        "Gives the file names that it does not import. A name that nothing defines means the listeners whose key is \
        this rule's, followed by that name.",
    ),
    (Construct::Render, "render", "A place that renders a template, which it then calls."),
    (
        Construct::Table,
        "table",
        "Defines a table of a database. With no key, the first definition in the node is the table.",
    ),
    (
        Construct::Model,
        "model",
        "Says which table holds the instances of a class: the one that the node defines, or else the one around it.",
    ),
    (Construct::Access, "access", "A place that reads or changes the rows of a table."),
];

/// What sorts the places that a search of the text finds. None of it changes an edge.
pub const TOKENS: &[ConstructEntry] = &[
    (
        Construct::Token(TokenKind::String),
        "token.string",
        "A whole literal of text, with its quotes: a string, a character, a regular expression or a symbol.",
    ),
    (
        Construct::Token(TokenKind::Comment),
        "token.comment",
        "A doc string or a comment. A node that may stand anywhere and has `comment` in its type needs no pattern.",
    ),
    (
        Construct::Token(TokenKind::Keyword),
        "token.keyword",
        "A word of the language itself. One that the grammar gives no named node needs no pattern, and nor does a \
        `@self`, `@super`, `@nothing` or `@builtin`.",
    ),
    (
        Construct::Token(TokenKind::Name),
        "token.name",
        "A name that can never mean a symbol, such as the label of a loop. Other names need no pattern.",
    ),
    (
        Construct::Token(TokenKind::Written),
        "token.written",
        "The target of an assignment. Of a `@member` the `@name` is written, and of a `@tuple` or `@spread` each \
        `@value`. A variable or field that is defined with a value needs no pattern, and nor does a `@label`.",
    ),
    (
        Construct::Token(TokenKind::Matched),
        "token.matched",
        "A value that the code tests for or looks for. It counts if it is a `@token.string`, or a `@literal`, `@tuple`, \
        `@either` or `@same` that holds one. The `@key` of a `@listen` needs no pattern.",
    ),
];
