//! Settings: what `(#set! NAME "value")` says of a construct.

use regex::Regex;

use super::constructs::{Construct, DefinitionKind};
use super::flags::QueryFlags;
use super::term::{Term, names, signals, usages, variables};
use crate::base::RelPath;
use crate::language::pattern::{Deferred, deferred};
use crate::language::spec::{Resource, Routing};

/// All that `#set!` gives one pattern. [`SETTINGS`] says what each field means.
#[derive(Debug, Default)]
pub struct Settings {
    pub flags: QueryFlags,
    pub file: Option<Deferred<Regex>>,
    pub requires: Vec<String>,
    pub name: Option<Box<str>>,
    pub name_pattern: Option<Deferred<Regex>>,
    pub kinds: Vec<DefinitionKind>,
    pub namespace: Option<Box<str>>,
    /// The setting `type`.
    pub library_type: Option<Box<str>>,
    pub result_of: Option<Box<str>>,
    pub method: Option<Box<str>>,
    pub also: Vec<String>,
    pub only: Vec<String>,
    pub separator: Option<Box<str>>,
    pub key: Option<Box<str>>,
    pub alias: Option<Box<str>>,
    pub router: Option<Box<str>>,
    pub channel: Option<Box<str>>,
    pub verb: Option<Box<str>>,
    pub token: Option<Box<str>>,
    /// The setting `resource` or `actions`.
    pub resource: Option<Resource>,
}

impl Settings {
    /// Whether the pattern is worth trying on a file. A rule's imports are checked later, once they are known.
    pub fn may_apply(&self, path: &RelPath, mentions: &mut impl FnMut(&str) -> bool) -> bool {
        self.file.as_ref().is_none_or(|file| file.is_match(path.as_str()))
            && (self.requires.is_empty() || self.requires.iter().any(|module| mentions(module)))
    }
}

/// Reads a setting's value into its field, or says what is wrong with it.
pub type Setter = fn(&mut Settings, &str, &Routing) -> Result<(), String>;

macro_rules! settings {
    ($($name:literal sets $field:ident by $parse:ident { $($usages:tt)+ })+) => {
        pub const SETTINGS: &[Term<Setter>] = &[$(Term {
            name: $name,
            value: |settings, value, routing| $parse(value, routing).map(|parsed| settings.$field = parsed),
            usages: usages!($($usages)+),
        }),+];
    };
}

settings! {
    "file" sets file by regex {
        _ => "A regular expression that the file's path must match. Its first group is the name of a definition that \
            writes none, and the path of a route or mount that has no `@key`, less any segment `index`, `(group)` \
            or `@slot`.",
    }
    "requires" sets requires by words {
        _ => "Modules, separated by spaces. A rule applies only in a file that imports one of them, and any other \
            pattern only in a file that mentions one.",
    }
    "name" sets name by text {
        Define(_) | names!() => "The name, where the source writes none or another. It is a \
            [name template](../inference.md#name-templates), in which `{}` stands for the written name.",
    }
    "also" sets also by words {
        Member => "Name templates for further members that it may mean, such as `\"get{upper} is{upper}\"`.",
    }
    "only" sets only by words {
        Listen => "On the channel `route`, the only actions that it runs for, where the source writes none.",
    }
    "separator" sets separator by text {
        Reference | TypeReference | Member => "The text that parts the name into a chain of members, as `__` does in \
            `owner__name`.",
    }
    "name_pattern" sets name_pattern by regex {
        Define(_) | Label | Prefixed => "A regular expression whose first group picks the name out of a longer text.",
        names!() => "A regular expression whose first group picks the name out of a longer text. The groups `path` \
            and `name` pick a type and its member.",
        Words => "A regular expression whose first group is one name, at each match. Without it, spaces part the names.",
        signals!() | Render | Table | Model | Access => "A regular expression whose first group picks the key out of \
            the first `@key`, without which the rule does not apply. It also picks from later keys where it matches.",
        Annotate => "A regular expression. At each match, the group `type` is the type of the parameter in the group \
            `name`, or else of the definition itself.",
        Route | Mount | Request => "A regular expression whose first group picks the name out of `@name`, the verb out \
            of `@verb`, the alias out of `@alias`, and the path out of a `@key` that is also the `@body`.",
    }
    "kinds" sets kinds by kinds {
        names!() => "The only kinds of definition that the name can mean, such as `\"class type\"`.",
    }
    "namespace" sets namespace by text {
        names!() => "The namespace in which the name is looked up, in place of the one that it is written in.",
    }
    "type" sets library_type by text {
        Define(_) => "Its type, from the standard library. A `@type` is then that type's argument.",
        Literal => "The name of its type.",
        Return => "The function is a generator: it returns this type, with the `@value` among its elements.",
        Builtin => "The type's name, if that is not the node's text.",
    }
    "result_of" sets result_of by text {
        variables!() | Define(Alias | Glob) => "A method's name. It takes what that method of its `@value` returns.",
    }
    "method" sets method by text {
        Implicit => "The name of the method that runs, in place of the one that `[operators]` gives.",
        Invoke => "The name of the method of `@value` that runs.",
        Route => "The name of the method that serves the route, where the handler is a class.",
    }
    "key" sets key by text {
        signals!() | Render | Table | Model | Access => "The key, where the source writes none or another. It is a \
            [name template](../inference.md#name-templates), which the `@key`s fill.",
        Route | Mount => "The path, where the source writes none or another. It is a name template too.",
    }
    "alias" sets alias by text {
        Route | Mount | Request => "A name template for the alias, such as `\"{}:\"` for a namespace.",
    }
    "router" sets router by text {
        Route | Mount => "A name template for the router's name, which the `@router`s fill.",
    }
    "channel" sets channel by text {
        signals!() => "Any name, which is required. Only a listener on the same channel hears what is emitted.",
    }
    "verb" sets verb by text {
        Route | Action | Request => "The HTTP method, where the source writes none.",
    }
    "token" sets token by text {
        Route | Mount => "The text in a path that stands for the `@name`, such as `\"[controller]\"`.",
    }
    "resource" sets resource by resource_name {
        Route | Action => "A key of the adapter's `[routing.resources]`. There is one route for \
            each action of that resource.",
    }
    "actions" sets resource by action_list {
        Route | Action => "A resource written in place, such as `\"GET / index, GET /{id} show\"`: \
            for each action its verb, its path below the route's, and its method.",
    }
}

fn text(value: &str, _: &Routing) -> Result<Option<Box<str>>, String> {
    Ok(Some(value.into()))
}

fn words(value: &str, _: &Routing) -> Result<Vec<String>, String> {
    Ok(value.split_whitespace().map(str::to_owned).collect())
}

fn regex(value: &str, _: &Routing) -> Result<Option<Deferred<Regex>>, String> {
    deferred(value, Regex::new).map(Some)
}

fn kinds(value: &str, _: &Routing) -> Result<Vec<DefinitionKind>, String> {
    let kind = |name| match Construct::named(&format!("define.{name}")) {
        Some(Construct::Define(DefinitionKind::Alias | DefinitionKind::Glob | DefinitionKind::Extension)) => {
            Err(format!("no name means a definition of the kind `{name}`; give the kinds that it leads to"))
        }
        Some(Construct::Define(kind)) => Ok(kind),
        _ => Err(format!("unknown kind `{name}` (a kind is what follows `@define.`)")),
    };
    value.split_whitespace().map(kind).collect()
}

fn resource_name(name: &str, routing: &Routing) -> Result<Option<Resource>, String> {
    let resource = routing.resources.get(name).cloned();
    resource.map(Some).ok_or_else(|| format!("`[routing.resources]` in the adapter has no resource `{name}`"))
}

fn action_list(value: &str, _: &Routing) -> Result<Option<Resource>, String> {
    let action = |written: &str| match written.split_whitespace().collect::<Vec<_>>()[..] {
        [verb, path, method] => Ok([method, verb, path.trim_start_matches('/')].map(str::to_owned)),
        [path, method] => Ok([method, "", path.trim_start_matches('/')].map(str::to_owned)),
        _ => Err(format!("`{}` is no action; write its verb, its path and its method", written.trim())),
    };
    let actions =
        value.split(',').filter(|written| !written.trim().is_empty()).map(action).collect::<Result<_, _>>()?;
    Ok(Some(Resource { actions, ..Resource::default() }))
}
