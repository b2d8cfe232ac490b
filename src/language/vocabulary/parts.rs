//! Parts: the captures for the nodes that belong to a construct.

use super::term::{Term, functions, names, signals, types, usages};

macro_rules! parts {
    ($($part:ident $name:literal { $($usages:tt)+ })+) => {
        /// A node that belongs to a construct. [`PARTS`] says what it is to each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Part { $($part),+ }

        pub const PARTS: &[Term<Part>] = &[$(Term { name: $name, value: Part::$part, usages: usages!($($usages)+) }),+];
    };
}

parts! {
    Name "name" {
        Define(_) => "Its name.",
        Member => "The member's name.",
        Call => "The function's name, where no one node is the `@callee`.",
        Keyword => "The parameter's name.",
        Invoke => "The name of the method of `@value` that runs.",
        Store => "The field of `@type` that takes the value. Without it, the value's position tells the field.",
        Message => "The variant, type or constant, if that is not the first name in the node.",
        Route | Mount => "The name that, in lower case, replaces the `token` in paths.",
        Action => "The name of the controller's action, if it is not the last segment of the path.",
    }
    Piece "piece" {
        Define(_) | names!() => "One piece of a name that is written in several. The pieces from all patterns about the \
            node are joined, or fill each `{}` of the setting `name`.",
    }
    Pattern "pattern" {
        Define(_) => "A declarator or a destructuring pattern, in place of `@name`. It is read as an expression, and \
            each name in it is defined.",
        Emit => "The name of a parameter that is injected with what the listeners return.",
        Arm => "What it matches. It takes each variant, type or constant that is named there, and nothing in there is \
            a `@message`.",
        Mount => "The name of the variable that holds the prefixed router.",
    }
    Type "type" {
        Define(_) => "Its written type: for a function its result, and for a type parameter its bound.",
        Cast => "The type.",
        Narrow => "The type that the test shows.",
        Store => "The type whose field takes the value.",
        Model => "In place of a key, the model whose table it is, as for a repository.",
    }
    Value "value" {
        Define(_) => "What is assigned or imported, or what a function of one expression returns.",
        Keyword | Spread => "The argument.",
        Element => "What is iterated over.",
        Same => "What is inside.",
        Either | Tuple => "One of the values or types.",
        Cast => "In a destructuring pattern, the pattern that takes the instance.",
        TypeOf => "The value.",
        Literal => "One of its elements.",
        Prefixed => "What it is if no method has the prefix.",
        Return => "What is returned.",
        Narrow => "The expression that is tested.",
        Outer => "The name of one of the variables.",
        Invoke => "The function, or the class or instance whose method runs.",
        Store => "The value. With neither `@object` nor `@type`, the first definition in the node takes it.",
        Listen => "The listener, if it is not the named function around the node.",
        Route => "The handler: a function, or a class with a method for each verb or action.",
        Mount => "What is mounted: a router, or a function, class or module with routes in it.",
    }
    Supertype "supertype" {
        types!() => "A type that it extends or implements.",
        functions!() => "With the flag `explicit_implementation`, the interface whose member it is.",
    }
    Mixin "mixin" {
        types!() => "A supertype that is searched before the others, the last written first.",
    }
    Owner "owner" {
        Define(_) => "The type that it adds members to, where it is written outside that type.",
    }
    Container "container" {
        Define(_) => "For a `generated` definition, the node of the type that it is a member of.",
    }
    Receiver "receiver" {
        functions!() | Define(Type) => "The type that an extension function is called on. In a function type, the \
            receiver that a closure of that type has.",
        types!() => "The type that each of its members is called on.",
    }
    Body "body" {
        Define(_) => "Its body. What comes before is its header, from which its signature is taken.",
        Scope => "The node with which the scope ends, if that is before the end of its own.",
        Narrow => "The code in which the expression has the type.",
        Prefix => "The node whose names are qualified.",
        Arm => "The code that runs, if that is not all of the node after its `@pattern` or `@key`.",
        Action => "The block of declarations that it groups.",
        Mount => "The code whose routes get the prefix. If that is a type's body, its subtypes inherit the prefix.",
        Access => "SQL, which says itself what it reads and writes. A string that starts like SQL needs no rule.",
    }
    Span "span" {
        Define(_) => "The whole definition, with the decorators and keywords that lie outside its node.",
    }
    Group "group" {
        Define(_) => "The node from whose start the name is visible, as in a group of recursive definitions.",
    }
    Doc "doc" {
        Define(_) => "Its doc string, if that is no comment above it.",
        Annotate => "The comment.",
    }
    Object "object" {
        Member => "The value whose member it is. If that is a `@nothing`, the type that is expected there has the member.",
        Call => "The value that has the method `@name`.",
        Index => "The container, or the generic type.",
        Prefixed => "The receiver.",
        Store => "The variable or field that takes the value.",
        Implicit => "The value whose method runs.",
        Listen | Emit => "The emitter, where there can be several.",
        Arm => "The value that is tested, where the `@pattern` is the bare name of one of its type's constants.",
        Route | Mount => "The router that it is added to.",
        Request => "The client that sends it, whose base URL comes before the path.",
        Access => "A model's class, an instance, a query that gives instances, or a repository.",
    }
    Path "path" {
        Member | Call => "The type or module that has the member `@name`, in place of an `@object`.",
        Prefix => "The type or module that the names are members of.",
    }
    Callee "callee" {
        Call => "What is called.",
    }
    Argument "argument" {
        functions!() => "For a `generated` function, the type of a parameter.",
        Call => "An argument.",
        Index => "An index, or a type argument.",
        Builtin => "A type argument.",
        Invoke => "An argument that the function is given.",
    }
    TypeArgument "type_argument" {
        Call => "A type argument.",
    }
    Arity "arity" {
        names!() => "A number: only a function of that many parameters is meant.",
    }
    Operator "operator" {
        Call => "In a call that names nothing, the word that makes it one, such as `super` or `new`.",
        Implicit => "The operator, whose method the table `[operators]` gives.",
    }
    Marker "marker" {
        expression if expression.is_expression() => "A name that belongs to the syntax of the expression, and so is \
            no `@reference`.",
    }
    Key "key" {
        Index | Store => "The key or the position of the element. If it is a number or a plain string, it stands for that \
            element alone.",
        Same => "In a `@literal`, the key that it is the value of.",
        Call => "An argument before all others, if the call takes the element with that key out of a container, as `get` does.",
        Prefixed => "The string that the names start with.",
        signals!() => "The string that ties a listener to the places that run it. Several are joined by spaces.",
        Render => "The template's name, with or without its extensions.",
        Table | Model | Access => "The table's name.",
        Message | Arm => "The tag that tells the message, where no name does. Of several, all must agree.",
        Test => "The title. Several are joined by dots.",
        Route | Mount | Request => "The path. It may be joined from strings and constants.",
        Action => "The path, or the name of a resource.",
    }
    Maker "maker" {
        Listen | Emit | Render => "A variable of the same file. The text of its declaration comes before the `@key`s.",
    }
    Alias "alias" {
        Route | Action => "The name by which code refers to the route.",
        Mount => "What it puts before the aliases of its routes.",
        Request => "In place of a path, the alias of a route.",
    }
    Router "router" {
        Route => "The name of the router that it is added to, where no variable holds one. Several are joined.",
        Mount => "The name of the router that is mounted, where no variable holds one. Several are joined.",
    }
    Verb "verb" {
        Route | Action | Request => "The HTTP method, or a name that starts with it.",
    }
    Only "only" {
        Route | Action => "Names of the resource's actions. No other action gets a route.",
        Listen => "On the channel `route`, the only actions that it runs for.",
    }
    Exception "exception" {
        Define(Glob) => "A name that it leaves out.",
        Route | Action => "Names of the resource's actions that get no route.",
        Listen => "On the channel `route`, the actions that it does not run for.",
    }
    Controller "controller" {
        Action => "The name of the controller, perhaps with an action, as in `photos#show`.",
    }
    Namespace "namespace" {
        Action => "The module that the controllers are in.",
    }
    Segment "segment" {
        Action => "What it adds to the path, if that is not its `@key`.",
    }
    Place "place" {
        Action => "One of the `places` of the resource around it, such as `member`.",
    }
}
