//! The part that a file plays in the project, whether or not it is in the graph.

use std::rc::Rc;

use anyhow::Result;

use crate::base::{FileId, RelPath};
use crate::query::snapshot::{FileInfo, Snapshot};
use crate::store::FileState;
use crate::workspace::{ScannedFile, is_catalogue};

/// No adapter claims a template or a fixture, so these folders tell whether it belongs to the tests.
const TEST_FOLDERS: &[&str] =
    &["test", "tests", "spec", "specs", "__tests__", "__snapshots__", "testdata", "test-data", "test_data", "e2e"];
const TEMPLATE_EXTENSIONS: &str = "aspx blade builder cshtml eex ejs erb ftl ftlh gohtml gotmpl gsp haml handlebars hbs heex htm \
    html j2 jade jbuilder jinja jinja2 jsp jspx leex liquid mako mustache njk pug razor slim tera tmpl tpl twig vm xhtml";
const DOC_EXTENSIONS: &[&str] = &["md", "markdown", "rst", "adoc", "asciidoc", "rdoc", "org", "pod", "tex", "license"];
const DOC_FOLDERS: &[&str] = &["doc", "docs", "documentation"];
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

pub struct TextFile {
    pub kind: FileKind,
    pub info: Rc<FileInfo>,
    /// `None` unless it is a source in the graph.
    pub id: Option<FileId>,
    /// `None` unless the index has its keys.
    pub settings: Option<FileId>,
    /// Only its keys were searched.
    pub is_withheld: bool,
}

impl TextFile {
    pub fn new(snapshot: &Snapshot, file: &ScannedFile) -> Result<Self> {
        let path = file.path.as_rel_path();
        let is_indexed = !file.is_foreign && snapshot.adapters.for_file(path).is_some();
        let record = if is_indexed { snapshot.store.file_at(path)? } else { None };
        let settings = record.as_ref().filter(|record| record.state == FileState::Settings).map(|record| record.id);
        let is_minified = record.as_ref().and_then(|it| it.note.as_ref()).is_some_and(|note| note.contains("minified"));
        if let Some(record) = record.filter(|record| record.state == FileState::Parsed) {
            let (id, info) = (record.id, FileInfo::new(snapshot.adapters, record));
            let kind = match (info.is_test, info.is_generated) {
                (true, _) => FileKind::Test,
                (_, true) => FileKind::Generated,
                // Some languages write these in their own syntax.
                _ if is_catalogue(path) => FileKind::Catalogue,
                _ if template_extension(path).is_some() => FileKind::Template,
                _ => FileKind::Source,
            };
            return Ok(Self { kind, info: Rc::new(info), id: Some(id), settings, is_withheld: false });
        }
        let is_test =
            is_below(path, TEST_FOLDERS) || snapshot.adapters.for_source(path).is_some_and(|it| it.is_test(path));
        let is_generated =
            file.is_foreign || is_minified || GENERATED_ENDINGS.iter().any(|ending| path.as_str().ends_with(ending));
        let kind = if is_generated {
            FileKind::Generated
        } else if is_doc(path) {
            FileKind::Doc
        } else if template_extension(path).is_none() && is_catalogue(path) {
            FileKind::Catalogue
        } else if is_test {
            FileKind::Test
        } else if template_extension(path).is_some() {
            FileKind::Template
        } else {
            FileKind::Other
        };
        let info = FileInfo { is_test, is_generated, path: path.to_owned(), container: None };
        Ok(Self { kind, info: Rc::new(info), id: None, settings, is_withheld: false })
    }
}

/// The last of a file's extensions that makes it a template.
pub fn template_extension(path: &RelPath) -> Option<&str> {
    path.file_name().split('.').skip(1).filter(|own| TEMPLATE_EXTENSIONS.split(' ').any(|it| it == *own)).last()
}

fn is_below(path: &RelPath, folders: &[&str]) -> bool {
    path.parent().components().any(|folder| folders.iter().any(|known| folder.eq_ignore_ascii_case(known)))
}

fn is_doc(path: &RelPath) -> bool {
    match path.extension().map(str::to_ascii_lowercase).as_deref() {
        Some(extension) if DOC_EXTENSIONS.contains(&extension) => true,
        // Elsewhere, a text file may be the template of an email.
        Some("txt") if is_below(path, DOC_FOLDERS) => true,
        None | Some("txt") => DOC_NAMES.contains(&path.file_stem()),
        Some(_) => false,
    }
}
