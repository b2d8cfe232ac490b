//! The keys of `adapter.toml`. The doc comments of these types are the text of `docs/reference/adapter-keys.md`.

mod changes;
pub mod entries;
mod removed;
mod runner;
mod scanner;
mod scopes;
mod strategies;
mod templates;
mod traces;
mod types;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::container::Container;
use crate::base::RelPath;
use crate::workspace::Format;
pub use changes::*;
use entries::{Entries, LazyRegex};
pub use removed::explain_removed_key;
pub use runner::*;
pub use scanner::ScannerSpec;
pub use scopes::*;
pub use strategies::Strategy;
pub use templates::{MarkupSpec, Substitution};
pub use traces::Traces;
pub use types::*;

/// Only `[[language]]` is required. In TOML, the keys that belong to no table must come before the first table.
///
/// ```toml
/// comments = ["///", "//"]
/// tests = ["**/*_test.shop"]
///
/// [[language]]
/// name = "shop"
/// grammar = "typescript"
/// extensions = { shop = "shop" }
/// queries = ["shop.scm"]
/// ```
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AdapterSpec {
    /// The adapter's languages.
    #[serde(rename = "language")]
    pub languages: Vec<LanguageSpec>,
    /// The marks that open a comment line, longest first, as in `["///", "//"]`. The comment above a definition is its
    /// documentation.
    #[serde(default)]
    pub comments: Vec<String>,
    /// The marks that open a decorator or an attribute, as in `["@"]`. Such a line may stand between a definition and
    /// its comment.
    #[serde(default)]
    pub annotations: Vec<String>,
    /// Globs of the files that hold tests, from the project's root, as in `["**/test_*.py"]`. One that starts with `!`
    /// lists exceptions.
    #[serde(default)]
    pub tests: Vec<String>,
    /// In an adapter for settings files, globs of those that hold data, such as lock files. Their keys are not indexed.
    #[serde(default)]
    pub data: Vec<String>,
    /// The rules of single languages that this one follows too, as in `["go-method-sets"]`.
    #[serde(default)]
    strategies: Vec<Strategy>,
    /// Which files are not the project's own source.
    #[serde(default)]
    pub foreign: Foreign,
    /// Which symbols are used from outside the project's code.
    #[serde(default)]
    pub entries: Entries,
    /// Which imports count towards a cycle.
    #[serde(default)]
    pub cycles: Cycles,
    /// Which changes break a use.
    #[serde(default)]
    pub changes: Changes,
    /// How files see each other's names.
    #[serde(default)]
    pub modules: Modules,
    /// Which definition a name means within a file.
    #[serde(default)]
    pub scopes: Scopes,
    /// How classes, methods and calls behave.
    #[serde(default)]
    pub types: Types,
    /// What is known of the standard library.
    #[serde(default)]
    pub library: LibrarySpec,
    /// What language servers are asked.
    #[serde(default)]
    pub questions: Questions,
    /// How tests are run.
    pub runner: Option<Runner>,
    /// The conventions of a web framework's routes.
    #[serde(default)]
    pub routing: Routing,
    /// How stack traces spell functions and places.
    #[serde(default)]
    pub traces: Traces,
    /// Turns on guessing, for a language whose values often have no written type.
    pub untyped: Option<Untyped>,
    /// For each operator that an `@implicit` captures, the method that it runs on its `@object`, as in `{ "+" =
    /// "__add__" }`.
    #[serde(default)]
    pub operators: BTreeMap<String, String>,
}

impl AdapterSpec {
    pub fn uses(&self, strategy: Strategy) -> bool {
        self.strategies.contains(&strategy)
    }

    /// The sources of the regular expressions that are compiled only when used.
    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        let claims =
            self.languages.iter().flat_map(|it| [&it.claims, &it.containing, &it.within, &it.template]).flatten();
        let single = self.cycles.harmless.iter().chain(&self.scopes.member_access);
        let single = single.chain(&self.changes.accessors).chain(&self.changes.rewrites);
        self.entries.expressions().chain(self.traces.expressions()).chain(single).chain(claims).map(LazyRegex::source)
    }
}

/// One grammar with its queries, and the files that it reads. The languages of one adapter see each other's
/// definitions, as JavaScript and TypeScript do, and share all the other tables.
///
/// Before a file is parsed, `code`, `mask`, `substitute` and `blank` change its text, in that order. To blank text is
/// to put spaces in its place, so every position stays the same.
///
/// ```toml
/// [[language]]
/// name = "template"
/// grammar = "python"
/// extensions = { tpl = "python" }
/// queries = ["calls.scm"]
/// code = ['<%(.*?)%>']
/// code_end = ";"
/// ```
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LanguageSpec {
    /// The name by which answers and a project's rules refer to the language.
    pub name: String,
    /// What `callweave languages` says of it.
    #[serde(default)]
    pub about: About,
    /// Makes it a kind of settings file, of which only the keys are read. It then needs no grammar and no queries.
    /// Either all of an adapter's languages have a format, or none has.
    pub format: Option<Format>,
    /// The name of a bundled tree-sitter grammar, such as `"python"`. A wrong name gets the list. With `library`, it is
    /// what follows `tree_sitter_` in the name of the library's entry point.
    #[serde(default)]
    pub grammar: String,
    /// The path of a compiled grammar, from the adapter's folder. A project's own is loaded only after `callweave
    /// trust`.
    pub library: Option<String>,
    /// Its file extensions, without the dot, each with the `languageId` that a language server expects for it, as in `{
    /// py = "python" }`. Without a server, any id will do.
    #[serde(default)]
    pub extensions: BTreeMap<String, String>,
    /// The whole names of further files, as in `["Rakefile"]`. One that ends in `*` is the start of a name.
    #[serde(default)]
    pub names: Vec<String>,
    /// The programs that a `#!` line names in its scripts, without folder or version, as in `["python"]`. It takes such
    /// a file if that has no extension. No server is asked about one.
    #[serde(default)]
    pub interpreters: Vec<String>,
    /// The query files in the adapter's folder. They are read as one text, in this order.
    #[serde(default)]
    pub queries: Vec<String>,
    /// It takes only the files whose path matches, for an extension that means different things in different folders.
    pub within: Option<LazyRegex>,
    /// It takes only the files whose text matches, and those before any other language. This is for an extension that
    /// is mostly used for other things, such as `.xml`.
    pub containing: Option<LazyRegex>,
    /// Where another language takes the same file, this one gets it if the text matches.
    pub claims: Option<LazyRegex>,
    /// Makes its files templates, which a `@render` can name. The first group picks a template's name out of its
    /// path, as in `'(?:^|/)templates/(.+)'`. Where it does not match, the name is the whole path.
    pub template: Option<LazyRegex>,
    /// Turns a template into a program that the `grammar` can read.
    pub markup: Option<MarkupSpec>,
    /// The kind of file that the code is taken out of before it is parsed.
    pub container: Option<Container>,
    /// Regular expressions whose first group is code. If there are any, the rest of a file is blanked.
    #[serde(default)]
    pub code: Vec<String>,
    /// An ASCII character that is put after each piece of `code`, to keep it apart from the next.
    pub code_end: Option<char>,
    /// Regular expressions whose first group is blanked, for syntax that the grammar cannot read.
    #[serde(default)]
    pub blank: Vec<String>,
    /// Regular expressions whose first group is parsed as underscores, for a name that the grammar would take for a
    /// keyword. The name keeps its real text.
    #[serde(default)]
    pub mask: Vec<String>,
    /// Puts other text of the same length in the place of syntax that the grammar spells otherwise.
    #[serde(default)]
    pub substitute: Vec<Substitution>,
    /// Substitutions for valid code that the grammar rejects. Each is made only where a match of `within`, or without
    /// that one of `find`, shares a line with a syntax error. It is undone unless less of the file is then in error.
    #[serde(default)]
    pub repair: Vec<Substitution>,
    /// Adds a line end to a file that has none at its end, for a grammar that needs one.
    #[serde(default)]
    pub final_newline: bool,
    /// Regular expressions that find what the grammar cannot parse.
    #[serde(default)]
    pub scan: ScannerSpec,
    /// The adapter's servers are not asked about this language's files.
    #[serde(default)]
    pub syntax_only: bool,
    /// The name of a server in `servers.toml` that is asked about this language's files, and only about those. It runs
    /// beside the adapter's usual server, which is not asked about them.
    pub own_server: Option<String>,
}

impl LanguageSpec {
    /// Whether a file that has one of its extensions or names lies where it takes them.
    pub fn claims_text(&self, text: &str) -> bool {
        [&self.containing, &self.claims].into_iter().flatten().any(|marker| marker.is_match(text))
    }

    /// Whether its files are markup that a framework fills in, and no programs.
    pub fn is_embedded(&self) -> bool {
        self.template.is_some() || self.containing.is_some()
    }

    /// Whether the path alone is enough.
    pub fn takes_any_text(&self) -> bool {
        self.containing.is_none()
    }

    pub fn admits(&self, path: &RelPath) -> bool {
        self.within.as_ref().is_none_or(|within| within.is_match(path.as_str()))
    }
}

/// A better message for an error in `text`, if `extensions` is a list there, as it is in `callweave.toml`.
pub fn explain_extensions(text: &str, error: &toml::de::Error) -> Option<String> {
    let (before, value) = text.split_at_checked(error.span()?.start)?;
    let is_extensions = before.trim_end().strip_suffix('=')?.trim_end().ends_with("extensions");
    let first = value.split(['"', '\'']).nth(1).filter(|_| is_extensions && error.message().ends_with("a map"))?;
    let first = first.trim_start_matches(['*', '.']);
    Some(format!("here each extension has its language's id, as in `extensions = {{ {first} = \"{first}\" }}`"))
}

/// What `callweave languages` says of a language. None of it changes the graph.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct About {
    /// The name to show, such as `"C++"`. Without it, `name` is shown.
    pub title: Option<String>,
    /// What the adapter understands, as in `"Imports, classes and dispatch"`.
    pub gets: String,
    /// How that was checked, as in `"Fixtures"`.
    pub checked: String,
    /// The usual server of a `syntax_only` language. It is named, and never started.
    pub server: Option<String>,
}

/// The files that lie in a project without being its source, and so are not indexed. A folder is matched by the last
/// segments of its path. The folders, markers and endings of all adapters apply to the files of every language.
///
/// ```toml
/// [foreign]
/// libraries = ["node_modules"]
/// outputs = { target = ["pom.xml"] }
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Foreign {
    /// Folders that hold installed libraries. A server's answer that leads into one means a library.
    pub libraries: Vec<String>,
    /// Folders that tools fill, wherever they are, as in `["__pycache__"]`.
    pub folders: Vec<String>,
    /// Folders that hold a build's output, each with the files of which one must lie beside it.
    pub outputs: BTreeMap<String, Vec<String>>,
    /// Names that make the folder which holds them foreign, as in `["pyvenv.cfg"]`.
    pub markers: Vec<String>,
    /// How the names of generated files end, as in `[".min.js"]`.
    pub endings: Vec<String>,
    /// How the last line of a compiled file begins, as in `["//# sourceMappingURL="]`.
    pub last_lines: Vec<String>,
    /// A large file of very long lines is taken to be minified, and is skipped.
    pub minified: bool,
}

impl Foreign {
    /// Takes over what another tells by the names of files and folders.
    pub fn add_names(&mut self, other: &Self) {
        let add = |known: &mut Vec<String>, more: &[String]| {
            known.extend_from_slice(more);
            known.sort_unstable();
            known.dedup();
        };
        add(&mut self.libraries, &other.libraries);
        add(&mut self.folders, &other.folders);
        add(&mut self.markers, &other.markers);
        add(&mut self.endings, &other.endings);
        other.outputs.iter().for_each(|(name, beside)| add(self.outputs.entry(name.clone()).or_default(), beside));
    }

    /// `has_sibling` tests for a name beside `path`.
    pub fn covers(&self, path: &RelPath, is_folder: bool, has_sibling: &dyn Fn(&str) -> bool) -> bool {
        if !is_folder {
            return self.endings.iter().any(|ending| path.as_str().ends_with(ending));
        }
        let is_named = |name: &String| path.ends_with(RelPath::new(name));
        let is_output =
            |(name, beside): (&String, &Vec<String>)| is_named(name) && beside.iter().any(|file| has_sibling(file));
        self.libraries.iter().chain(&self.folders).any(is_named) || self.outputs.iter().any(is_output)
    }

    pub fn is_library(&self, path: &RelPath) -> bool {
        path.components().any(|segment| self.libraries.iter().any(|folder| folder == segment))
    }
}

/// Which dependencies count when the overview of a project looks for cycles.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Cycles {
    /// Only cycles among folders count, since the files of one folder use each other freely, as in Java.
    pub among_folders: bool,
    /// A dependency on what lies inside one's own folder does not count, since a module must declare its children, as
    /// in Rust.
    pub parents_declare: bool,
    /// A dependency does not count if its line matches. This is for imports that load nothing at the start, as with
    /// `'^import type\b'`.
    pub harmless: Option<LazyRegex>,
}

/// The conventions by which a `@route` or an `@action` leads to the methods of a controller.
///
/// ```toml
/// [routing.resources.api]
/// actions = [["index", "GET", ""], ["show", "GET", "{id}"]]
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Routing {
    /// The name of the class that serves an `@action`, with `{}` for the controller's name in camel case, as in
    /// `"{}Controller"`.
    pub controller: String,
    /// The kinds of resource. A pattern selects one with `(#set! resource "NAME")`.
    pub resources: BTreeMap<String, Resource>,
}

/// A resource is one declaration that stands for several routes, as `resources :photos` does in Rails. In the paths of
/// an `@action`'s resource, `{}` is its name in the singular.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Resource {
    /// Its routes, each as the method that serves it, the HTTP verb, and the path below the resource's own.
    pub actions: Vec<[String; 3]>,
    /// For each method, a name template that makes the alias of its route of the resource's `@alias`, or else of its
    /// path, as in `{ index = "{}.index" }`.
    pub aliases: BTreeMap<String, String>,
    /// For each method, the library's types that have it. With this table, an action gets a route only if the class has
    /// the method or extends one of those.
    pub providers: BTreeMap<String, Vec<String>>,
    /// The path between the resource and what is nested in it, as in `":{}_id"`.
    pub nested: String,
    /// For each word that a `@place` may capture, the path to use in place of `nested`, as in `{ member = ":id" }`.
    pub places: BTreeMap<String, String>,
    /// An `@action` names the resource in the singular, and its controller has that name in the plural.
    pub is_singular: bool,
    /// In the path of a `@route`, this character stands for `nested`, as the dot does in Laravel's `photos.comments`.
    pub separator: Option<char>,
}

impl Resource {
    /// The actions that get a route: those in `only`, or all if that is empty, less those in `except`.
    pub fn actions_among<'r>(&'r self, only: &[&str], except: &[&str]) -> impl Iterator<Item = &'r [String; 3]> {
        let is_wanted = move |method: &str| (only.is_empty() || only.contains(&method)) && !except.contains(&method);
        self.actions.iter().filter(move |[method, ..]| is_wanted(method))
    }
}
