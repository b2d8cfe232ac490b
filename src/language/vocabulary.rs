//! The captures and settings that queries may use, in every language alike. `docs/adapters.md` explains each.

use serde::de::IntoDeserializer;
use serde::de::value::{Error as NameError, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::pattern::{Pattern, Query, QueryError};

/// What a `@define.*` capture defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DefKind {
    Module,
    Class,
    Interface,
    Enum,
    Variant,
    /// A literal with members: a type and its only value.
    Object,
    /// Members added to a type that is declared elsewhere.
    Extension,
    /// Another name for a type.
    Type,
    TypeParameter,
    Function,
    Constructor,
    Property,
    Macro,
    Field,
    Variable,
    Parameter,
    /// An import or export: a name that stands for another.
    Alias,
    /// Brings in every name of its value.
    Glob,
    /// Made by `@route`, and bound to no name.
    #[serde(rename = "")]
    Route,
    /// Made by `@test` for a test that is no function of its own, and bound to no name.
    #[serde(rename = " ")]
    Test,
}

impl DefKind {
    pub fn has_members(self) -> bool {
        matches!(self, Self::Class | Self::Interface | Self::Enum | Self::Variant | Self::Object | Self::Extension)
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Constructor | Self::Property | Self::Macro)
    }

    /// Whether it is a symbol that a rule has made, which no code can name.
    pub fn is_titled(self) -> bool {
        matches!(self, Self::Route | Self::Test)
    }

    pub fn holds_a_value(self) -> bool {
        matches!(self, Self::Field | Self::Variable | Self::Parameter)
    }

    pub fn opens_a_scope(self) -> bool {
        self.has_members() || self.is_callable() || matches!(self, Self::Module | Self::Type)
    }
}

/// What a pattern says about the node that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Construct {
    #[serde(skip)]
    Define(DefKind),
    Amend,
    Package,
    Scope,
    Branch,
    Outer,
    Static,
    Narrow,
    Prefix,
    Return,
    Ignore,
    Reparse,
    Typing,
    Words,
    Effect,
    Label,
    Store,
    Implicit,
    Invoke,
    Emit,
    Listen,
    Annotate,
    Route,
    Mount,
    Action,
    Request,
    Test,
    Prefixed,
    Reference,
    #[serde(rename = "reference.type")]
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
    #[serde(rename = "self")]
    This,
    Super,
    Module,
    #[serde(rename = "module.self")]
    ThisModule,
    #[serde(rename = "module.super")]
    ParentModule,
}

impl Construct {
    /// Whether it adds wiring, and so changes no other fact.
    pub fn is_rule(self) -> bool {
        use Construct::*;
        matches!(self, Store | Implicit | Invoke | Emit | Listen | Annotate | Route | Mount | Action | Request | Test)
    }

    pub fn is_expression(self) -> bool {
        use Construct::*;
        !self.is_rule()
            && !matches!(
                self,
                Define(_)
                    | Amend
                    | Package
                    | Scope
                    | Branch
                    | Outer
                    | Static
                    | Narrow
                    | Prefix
                    | Return
                    | Ignore
                    | Reparse
                    | Typing
                    | Words
                    | Effect
                    | Label
            )
    }
}

/// A node that belongs to a construct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Name,
    Piece,
    Pattern,
    Type,
    Value,
    Supertype,
    Mixin,
    Owner,
    Receiver,
    Body,
    Span,
    Group,
    Arity,
    Exception,
    Doc,
    Object,
    Path,
    Callee,
    Argument,
    TypeArgument,
    Key,
    Verb,
}

#[derive(Clone, Copy, Debug)]
pub enum Capture {
    Construct(Construct),
    Part(Part),
    /// A part's name in the plural captures the named children of its node, but for those with a capture of their own.
    Children(Part),
    /// `@_anything` serves only the pattern's own predicates.
    Private,
}

bitflags::bitflags! {
    /// Set on a construct with `(#set! flag)`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Flags: u64 {
        /// A declaration whose body, if any, is written elsewhere.
        const SIGNATURE = 1;
        const EXPORTED = 1 << 1;
        /// Not visible to the code around it.
        const HIDDEN = 1 << 2;
        /// Not visible to other files, or to subtypes.
        const PRIVATE = 1 << 3;
        const STATIC = 1 << 4;
        /// Can be overridden. On an extension: its methods override, and are overridden, as if the type declared them.
        const VIRTUAL = 1 << 5;
        /// A method whose receiver is the class.
        const CLASS_METHOD = 1 << 6;
        /// A parameter that holds the receiver.
        const RECEIVER = 1 << 7;
        /// A parameter that needs no argument, or a function with one more list of arguments that need not be written.
        const OPTIONAL = 1 << 8;
        const VARIADIC = 1 << 9;
        /// Belongs to the nearest function, not to the nearest block. An `@amend` is of the type around it.
        const HOIST = 1 << 10;
        /// Belongs to the file's top level.
        const GLOBAL = 1 << 11;
        /// Also a field of the type around it. A wildcard of only what the body of its type or macro declares.
        const MEMBER = 1 << 12;
        /// Gives a new value to a variable that is declared elsewhere.
        const REASSIGNS = 1 << 13;
        /// Takes the elements of its value, one by one.
        const ITERATES = 1 << 14;
        /// Takes what indexing its value gives.
        const INDEXES = 1 << 15;
        /// An alias for what the module as a whole is.
        const WHOLE = 1 << 16;
        /// A call that constructs whatever it names.
        const NEW = 1 << 17;
        /// A method that promises not to change its receiver, which makes it an overload of its own.
        const CONSTANT = 1 << 18;
        /// Names a function without calling it. A property that is a method which may be so named.
        const MENTION = 1 << 19;
        /// A macro, or a name for one, where macros have names of their own.
        const MACRO = 1 << 20;
        /// A narrowing that holds after its node, to the end of the block. A type that lasts to the next like it.
        const AFTER = 1 << 21;
        /// A definition whose scope covers its whole `@span`, or with `after` the part from its own start on.
        const WIDE = 1 << 22;
        /// A prefix of only the name that its body starts with.
        const LEADING = 1 << 23;
        /// A variable that points to its value, so that initialising it constructs nothing.
        const INDIRECT = 1 << 24;
        /// Compiled only under a condition, so that a call is not sure to dispatch into it.
        const CONDITIONAL = 1 << 25;
        /// A type that others can fit without naming it.
        const STRUCTURAL = 1 << 26;
        /// A listener for the files in and below its own folder.
        const BELOW = 1 << 27;
        /// A function that a test runner calls.
        const TEST = 1 << 28;
        /// A type that is one with all others of its qualified name that have this flag, in any file.
        const PARTIAL = 1 << 29;
        /// A class that is its own only value. A type may share its name.
        const SINGLETON = 1 << 30;
        /// The half of a property that an assignment runs, or a name that is assigned to.
        const SETTER = 1 << 31;
        /// A name that is a member of the receiver though none is written, or a definition of the type around it.
        const ON_RECEIVER = 1 << 32;
        /// A type that has no instances, and lends its methods to others.
        const MIXIN = 1 << 33;
        /// A parameter whose argument must be named. If it is `variadic` too, it takes all such arguments.
        const KEYWORD_ONLY = 1 << 34;
        /// A parameter whose argument cannot be named.
        const POSITIONAL_ONLY = 1 << 35;
    }
}

/// What `#set!` gives one pattern.
#[derive(Debug, Default)]
pub struct Settings {
    pub flags: Flags,
    /// `(#set! name "x")`: the name, where the source writes none or another.
    pub name: Option<Box<str>>,
    /// `(#set! name_pattern "x")`: an expression whose first group picks the name out of its node's text.
    pub name_pattern: Option<regex::Regex>,
    /// `(#set! kinds "x y")`: the only kinds of definition that a name can mean.
    pub kinds: Vec<DefKind>,
    /// `(#set! type "x")`: a library type.
    pub library_type: Option<Box<str>>,
    /// `(#set! namespace "x")`: where a name starts, in place of the scope that it is written in.
    pub namespace: Option<Box<str>>,
    /// `(#set! actions "GET / index, GET /{id} show")`: the routes that one `@route` makes below its path.
    pub actions: Option<Box<str>>,
    /// `(#set! result_of "x")`: a variable takes what this method of its value returns.
    pub result_of: Option<Box<str>>,
    /// `(#set! requires "x y")`: the modules of which a file must import one, for a rule to apply.
    pub requires: Vec<String>,
    /// `(#set! file "x")`: an expression that the file's path must match.
    pub file: Option<regex::Regex>,
    /// `(#set! channel "x")`: what keeps one rule's keys apart from another's.
    pub channel: Option<Box<str>>,
    /// `(#set! verb "x")`: the HTTP method, where the source writes none.
    pub verb: Option<Box<str>>,
    /// `(#set! token "x")`: the text in a route's path that stands for the rule's `@name`.
    pub token: Option<Box<str>>,
}

impl Settings {
    /// Whether the pattern is worth trying on a file. Its imports are checked once they are known.
    pub fn may_apply(&self, path: &str, mentions: &mut impl FnMut(&str) -> bool) -> bool {
        self.file.as_ref().is_none_or(|file| file.is_match(path))
            && (self.requires.is_empty() || self.requires.iter().any(|module| mentions(module)))
    }
}

/// A query whose captures and settings have all been understood.
pub struct CompiledQuery {
    pub query: Query,
    pub captures: Vec<Capture>,
    pub patterns: Vec<Settings>,
}

impl CompiledQuery {
    pub fn new(grammar: &tree_sitter::Language, source: &str) -> Result<Self, QueryError> {
        let query = Query::new(grammar, source)?;
        let captures = query.capture_names.iter().map(|name| {
            capture_named(name).ok_or_else(|| QueryError {
                offset: source.find(&format!("@{name}")).unwrap_or(0),
                message: format!("unknown capture @{name}"),
            })
        });
        let captures = captures.collect::<Result<Vec<_>, _>>()?;
        let patterns = query.patterns.iter().map(|pattern| {
            settings_of(pattern, &captures).map_err(|message| QueryError { offset: pattern.offset, message })
        });
        let patterns = patterns.collect::<Result<_, _>>()?;
        Ok(Self { query, captures, patterns })
    }
}

fn named<'de, T: Deserialize<'de>>(name: &'de str) -> Option<T> {
    let name: StrDeserializer<NameError> = name.into_deserializer();
    T::deserialize(name).ok()
}

pub fn capture_named(name: &str) -> Option<Capture> {
    if name.starts_with('_') {
        return Some(Capture::Private);
    }
    if let Some(kind) = name.strip_prefix("define.") {
        return named(kind).map(|kind| Capture::Construct(Construct::Define(kind)));
    }
    let children = || named(name.strip_suffix('s')?).map(Capture::Children);
    named(name).map(Capture::Construct).or_else(|| named(name).map(Capture::Part)).or_else(children)
}

fn settings_of(pattern: &Pattern, captures: &[Capture]) -> Result<Settings, String> {
    if !pattern.captures.iter().any(|&capture| matches!(captures[capture], Capture::Construct(_))) {
        return Err("the pattern captures no construct, such as @call or @define.function".into());
    }
    let regex = |pattern| regex::Regex::new(pattern).map_err(|error| error.to_string());
    let mut settings = Settings::default();
    for (key, value) in &pattern.properties {
        match (key.as_str(), value.as_deref()) {
            ("name", Some(name)) => settings.name = Some(name.into()),
            ("name_pattern", Some(pattern)) => settings.name_pattern = Some(regex(pattern)?),
            ("file", Some(pattern)) => settings.file = Some(regex(pattern)?),
            ("namespace", Some(path)) => settings.namespace = Some(path.into()),
            ("actions", Some(actions)) => settings.actions = Some(actions.into()),
            ("result_of", Some(name)) => settings.result_of = Some(name.into()),
            ("requires", Some(modules)) => settings.requires = modules.split_whitespace().map(str::to_owned).collect(),
            ("kinds", Some(kinds)) => {
                let kind = |kind| match named(kind) {
                    Some(DefKind::Alias | DefKind::Glob | DefKind::Extension) => {
                        Err(format!("no name means a definition of the kind `{kind}`; give the kinds that it leads to"))
                    }
                    known => known.ok_or(format!("unknown kind `{kind}`")),
                };
                settings.kinds = kinds.split_whitespace().map(kind).collect::<Result<_, _>>()?;
            }
            ("channel", Some(name)) => settings.channel = Some(name.into()),
            ("verb", Some(name)) => settings.verb = Some(name.into()),
            ("token", Some(text)) => settings.token = Some(text.into()),
            ("type", Some(name)) => settings.library_type = Some(name.into()),
            (key, value) => {
                let flag = Flags::from_name(&key.to_uppercase()).ok_or(format!("unknown setting `{key}`"))?;
                let is_set = value
                    .unwrap_or("true")
                    .parse()
                    .map_err(|_| format!("`{key}` is a flag; give it no value, \"true\" or \"false\""))?;
                settings.flags.set(flag, is_set);
            }
        }
    }
    let is_signal =
        |&capture: &usize| matches!(captures[capture], Capture::Construct(Construct::Emit | Construct::Listen));
    if pattern.captures.iter().any(is_signal) && settings.channel.is_none() {
        return Err("@emit and @listen need `(#set! channel \"NAME\")`".into());
    }
    Ok(settings)
}

#[cfg(test)]
mod tests {
    use super::{CompiledQuery, Flags};

    #[test]
    fn a_flag_is_set_unless_its_value_is_false() {
        let source = r#"((call) @call (#set! static) (#set! new "true") (#set! macro "false"))"#;
        let Ok(query) = CompiledQuery::new(&tree_sitter_python::LANGUAGE.into(), source) else {
            panic!("the query is valid")
        };
        assert!(query.patterns[0].flags == Flags::STATIC | Flags::NEW);
    }
}
