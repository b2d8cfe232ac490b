//! The part that a file plays in the project, whether or not it is in the graph.

use crate::base::{RelPath, words};
use crate::language::Adapters;
use crate::store::{FileRecord, FileState};
use crate::workspace::{ScannedFile, is_catalogue};

/// No adapter claims a template or a fixture, so these folders tell whether it belongs to the tests.
const TEST_FOLDERS: &[&str] =
    &["test", "tests", "spec", "specs", "__tests__", "__snapshots__", "testdata", "test-data", "test_data", "e2e"];
const TEMPLATE_EXTENSIONS: &str = "aspx blade builder cshtml eex ejs erb ftl ftlh gohtml gotmpl gsp haml handlebars hbs heex htm \
    html j2 jade jbuilder jinja jinja2 jsp jspx leex liquid mako mustache njk pug razor slim tera tmpl tpl twig vm xhtml";
const DOC_EXTENSIONS: &[&str] =
    &["md", "markdown", "mdx", "rst", "adoc", "asciidoc", "rdoc", "org", "pod", "tex", "license"];
const DOC_FOLDERS: &[&str] = &["doc", "docs", "documentation"];
/// Not `example` or `demo`, which are also the names of Java's packages.
const EXAMPLE_FOLDERS: &[&str] =
    &["examples", "_examples", "demos", "benches", "benchmarks", "fixtures", "mocks", "__mocks__"];
const TOOL_FOLDERS: &[&str] = &["script", "scripts", "tools", "xtask", "fuzz", "contrib", "hack", "ci"];
const DOC_NAMES: &[&str] =
    &["AUTHORS", "CHANGELOG", "CHANGES", "COPYING", "HISTORY", "LICENSE", "NEWS", "NOTICE", "README"];
const GENERATED_ENDINGS: &[&str] =
    &[".lock", "-lock.json", "-lock.yaml", ".map", ".min.js", ".min.css", ".svg", "go.sum"];

/// In the order in which answers list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Source,
    Template,
    /// A settings file, a script, data or anything else that is not in the graph.
    Other,
    Test,
    Doc,
    Catalogue,
    /// A tool's output, or other people's code.
    Generated,
}

impl FileKind {
    pub const ALL: [Self; 7] =
        [Self::Source, Self::Template, Self::Other, Self::Test, Self::Doc, Self::Catalogue, Self::Generated];

    /// `record` is what the graph holds of the file.
    pub fn of(adapters: &Adapters, file: &ScannedFile, record: Option<&FileRecord>) -> Self {
        let path = file.path.as_rel_path();
        let is_template = template_extension(path).is_some();
        if let Some(record) = record.filter(|record| record.state == FileState::Parsed) {
            return match () {
                () if adapters.recorded(&record.adapter).is_some_and(|adapter| adapter.is_test(path)) => Self::Test,
                () if record.is_generated => Self::Generated,
                // Some languages write these in their own syntax.
                () if is_catalogue(path) => Self::Catalogue,
                () if is_template => Self::Template,
                () => Self::Source,
            };
        }
        let is_minified = record.and_then(|it| it.note.as_ref()).is_some_and(|note| note.contains("minified"));
        let is_output = GENERATED_ENDINGS.iter().any(|ending| path.as_str().ends_with(ending));
        match () {
            () if file.is_foreign || file.is_marked_generated || is_minified || is_output => Self::Generated,
            () if is_doc(path) => Self::Doc,
            () if !is_template && is_catalogue(path) => Self::Catalogue,
            () if belongs_to_tests(adapters, path) => Self::Test,
            () if is_template => Self::Template,
            () => Self::Other,
        }
    }
}

/// For a file that is not in the graph.
pub fn belongs_to_tests(adapters: &Adapters, path: &RelPath) -> bool {
    is_below(path, TEST_FOLDERS) || adapters.for_source(path).is_some_and(|adapter| adapter.is_test(path))
}

/// Whether its folder holds tests or their data in any language. An inner `test` or `spec` may be a part of the
/// product.
pub fn is_in_test_folder(path: &RelPath) -> bool {
    let mut folders = path.parent().components().enumerate();
    folders.any(|(depth, folder)| {
        TEST_FOLDERS.contains(&folder) && (depth == 0 || !matches!(folder, "test" | "spec" | "specs"))
    })
}

/// Whether it serves the project's developers, and not its users.
pub fn is_tooling(path: &RelPath) -> bool {
    is_example(path) || is_below(path, TOOL_FOLDERS) || path.as_str().starts_with('.')
}

pub(super) fn is_example(path: &RelPath) -> bool {
    is_below(path, EXAMPLE_FOLDERS) || is_below(path, DOC_FOLDERS)
}

pub(super) fn is_migration(path: &RelPath) -> bool {
    words(path.parent().as_str()).any(|word| ["migrations", "migrate"].iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// The last of a file's extensions that makes it a template.
pub fn template_extension(path: &RelPath) -> Option<&str> {
    path.file_name().split('.').skip(1).filter(|own| TEMPLATE_EXTENSIONS.split(' ').any(|it| it == *own)).last()
}

fn is_below(path: &RelPath, folders: &[&str]) -> bool {
    path.parent().components().any(|folder| folders.iter().any(|known| folder.eq_ignore_ascii_case(known)))
}

pub fn is_doc(path: &RelPath) -> bool {
    match path.extension().map(str::to_ascii_lowercase).as_deref() {
        Some(extension) if DOC_EXTENSIONS.contains(&extension) => true,
        // Elsewhere, a text file may be the template of an email.
        Some("txt") if is_below(path, DOC_FOLDERS) => true,
        None | Some("txt") => DOC_NAMES.contains(&path.file_stem()),
        Some(_) => false,
    }
}
