//! The keys of `adapter.toml`. `docs/adapters.md` says what each table is for.

mod changes;
pub mod entries;
mod runner;
mod scopes;
mod strategies;
mod types;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::container::Container;
use super::syntax::scanner::ScannerSpec;
use crate::base::RelPath;
use crate::workspace::Format;
pub use changes::*;
use entries::{Entries, Expression};
pub use runner::*;
pub use scopes::*;
pub use strategies::Strategy;
pub use types::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdapterSpec {
    #[serde(rename = "language")]
    pub languages: Vec<LanguageSpec>,
    /// Marks that open a comment line, longest first.
    #[serde(default)]
    pub comments: Vec<String>,
    /// Marks that open a line which may stand between a comment and its definition.
    #[serde(default)]
    pub annotations: Vec<String>,
    /// Globs of the files that hold tests.
    #[serde(default)]
    pub tests: Vec<String>,
    /// Globs of the settings files that are data, and whose keys are left out.
    #[serde(default)]
    pub data: Vec<String>,
    /// What the language does its own way.
    #[serde(default)]
    strategies: Vec<Strategy>,
    #[serde(default)]
    pub foreign: Foreign,
    #[serde(default)]
    pub entries: Entries,
    #[serde(default)]
    pub cycles: Cycles,
    #[serde(default)]
    pub changes: Changes,
    #[serde(default)]
    pub modules: Modules,
    #[serde(default)]
    pub scopes: Scopes,
    #[serde(default)]
    pub types: Types,
    #[serde(default)]
    pub library: Library,
    #[serde(default)]
    pub questions: Questions,
    pub runner: Option<Runner>,
    #[serde(default)]
    pub routing: Routing,
    /// Present if values often have no written type.
    pub untyped: Option<Untyped>,
    /// The method that each operator runs on its left operand.
    #[serde(default)]
    pub operators: BTreeMap<String, String>,
}

impl AdapterSpec {
    pub fn uses(&self, strategy: Strategy) -> bool {
        self.strategies.contains(&strategy)
    }

    /// The sources of the regular expressions that are compiled only when used.
    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        let claims = self.languages.iter().flat_map(|language| &language.claims);
        let single = self.cycles.harmless.iter().chain(&self.scopes.member_access);
        let single = single.chain(&self.changes.accessors).chain(&self.changes.rewrites);
        self.entries.expressions().chain(single).chain(claims).map(Expression::source)
    }
}

/// One grammar with its queries. Languages of one adapter see each other's definitions.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageSpec {
    pub name: String,
    #[serde(default)]
    pub about: About,
    /// For settings files, which have this in place of a grammar and queries.
    pub format: Option<Format>,
    #[serde(default)]
    pub grammar: String,
    /// The compiled library that holds the grammar, if it is not bundled.
    pub library: Option<String>,
    /// File extensions, each with the `languageId` that servers expect for it.
    #[serde(default)]
    pub extensions: BTreeMap<String, String>,
    /// Whole file names. One that ends in `*` is the start of a name.
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default)]
    pub queries: Vec<String>,
    /// A file whose extension an earlier language also claims is this language's if it matches this expression.
    pub claims: Option<Expression>,
    /// The kind of file that the code is taken out of before it is parsed.
    pub container: Option<Container>,
    /// Expressions whose first group is code. If there are any, the rest of a file is blanked before parsing.
    #[serde(default)]
    pub code: Vec<String>,
    /// What is put after each piece of `code`, to keep it apart from the next.
    pub code_end: Option<char>,
    /// Expressions whose first group is blanked before parsing, because the grammar cannot read it.
    #[serde(default)]
    pub blank: Vec<String>,
    /// Expressions whose first group is parsed as underscores: a name that the grammar would take for a keyword.
    #[serde(default)]
    pub mask: Vec<String>,
    /// The grammar needs the last line to end, so a line end is added where there is none.
    #[serde(default)]
    pub final_newline: bool,
    /// Runs on the whole file, whatever `code` and `blank` leave to the grammar.
    #[serde(default)]
    pub scan: ScannerSpec,
    /// The adapter's servers cannot read these files.
    #[serde(default)]
    pub syntax_only: bool,
}

/// What `callweave languages` says of a language.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    pub title: Option<String>,
    pub gets: String,
    /// How that was checked.
    pub checked: String,
    /// The usual server of a `syntax_only` language, which is named and never started.
    pub server: Option<String>,
}

/// What lies in a project without being its source. A path is matched by its last segments.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Foreign {
    /// Folders that hold installed libraries.
    pub libraries: Vec<String>,
    /// Folders that tools fill, wherever they are.
    pub folders: Vec<String>,
    /// Folders that hold a build's output when they lie beside one of the given files.
    pub outputs: BTreeMap<String, Vec<String>>,
    /// Files that mark the folder which they are in.
    pub markers: Vec<String>,
    /// Endings of the names of generated files.
    pub endings: Vec<String>,
    /// How the last line of a compiled file begins.
    pub last_lines: Vec<String>,
    /// A file of very long lines is minified.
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

/// Which imports make a cycle that is worth reporting.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cycles {
    /// Files of one folder use each other freely, so only cycles among folders count.
    pub among_folders: bool,
    /// A folder must name those inside it, so that does not count.
    pub parents_declare: bool,
    /// For the line of a dependency that does not load the other file along with this one.
    pub harmless: Option<Expression>,
}

/// The conventions by which a `@route` or an `@action` leads to the methods of a controller.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Routing {
    /// A controller's class, with `{}` for its name in camel case.
    pub controller: String,
    /// By the name that a pattern's setting `resource` gives.
    pub resources: BTreeMap<String, Resource>,
}

/// The routes that one declaration stands for. In their paths, `{}` is the resource's name in the singular.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resource {
    /// Each as the method that serves it, its verb, and its path below the resource's.
    pub actions: Vec<[String; 3]>,
    /// The path of what is declared in its body.
    pub nested: String,
    /// The same where a `@place` names the place.
    pub places: BTreeMap<String, String>,
    /// Its controller has its name in the plural.
    pub is_singular: bool,
    /// In the path of a `@route`, this letter stands for `nested`, as the dot does in Laravel's `photos.comments`.
    pub separator: Option<char>,
}

impl Resource {
    /// The actions that get a route: those in `only`, or all if that is empty, less those in `except`.
    pub fn actions_among<'r>(&'r self, only: &[&str], except: &[&str]) -> impl Iterator<Item = &'r [String; 3]> {
        let is_wanted = move |method: &str| (only.is_empty() || only.contains(&method)) && !except.contains(&method);
        self.actions.iter().filter(move |[method, ..]| is_wanted(method))
    }
}
