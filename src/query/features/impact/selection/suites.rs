//! The packages whose tests must all run, because a file changed whose effect the graph does not know.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::base::{RelPath, RelPathBuf, SymbolId, SymbolKind};
use crate::language::Adapter;
use crate::query::features::impact::change::Change;
use crate::query::find;
use crate::query::runners::ProjectFiles;
use crate::query::snapshot::{Cache, Snapshot};

const PROSE_EXTENSIONS: &[&str] = &["md", "markdown", "mdx", "rst", "adoc", "asciidoc"];
/// The names of files that are for people, or for tools that no test runs. Case and extension do not matter.
const INERT_NAMES: &[&str] = &[
    "readme",
    "license",
    "licence",
    "copying",
    "notice",
    "authors",
    "changelog",
    "changes",
    "contributing",
    "codeowners",
    ".gitignore",
    ".editorconfig",
    ".mailmap",
    ".ds_store",
    "callweave",
];
const DOC_FOLDERS: &[&str] = &["doc", "docs", "documentation"];
/// In these folders, even a prose file may be the input of a test.
const DATA_FOLDERS: &[&str] = &[
    "test",
    "tests",
    "__tests__",
    "spec",
    "testdata",
    "fixtures",
    "__fixtures__",
    "snapshots",
    "templates",
    "resources",
    "prompts",
    "data",
];

#[derive(Debug, Serialize)]
pub struct Suite {
    /// The package's folder, which is empty for the root.
    pub folder: RelPathBuf,
    /// The first changed file that selects it.
    pub cause: RelPathBuf,
    #[serde(skip)]
    pub tests: Vec<SymbolId>,
}

/// The paths of the files that a change names. If some are no code, also the change without those.
pub fn named_files(snapshot: &Snapshot, change: &Change) -> Result<(Vec<RelPathBuf>, Option<Change>)> {
    let Change::Named(names) = change else { return Ok((Vec::new(), None)) };
    let (workspace, mut paths, mut code) = (snapshot.workspace, Vec::new(), Vec::new());
    for name in names {
        let places = [workspace.root.join(name), name.into()];
        let path = places.iter().filter(|place| place.is_file()).find_map(|place| workspace.relative(place));
        if path.is_none() || !find::symbols(snapshot, name)?.is_empty() {
            code.push(name.clone());
        }
        paths.extend(path);
    }
    Ok((paths, (code.len() < names.len()).then_some(Change::Named(code))))
}

/// The suites that the changed `paths` select.
pub fn select(snapshot: &Snapshot, files: &ProjectFiles, paths: &[RelPathBuf]) -> Result<Vec<Suite>> {
    let (mut suites, has_tests) = (BTreeMap::new(), Cache::default());
    for path in paths {
        let owners: Vec<_> = snapshot.adapters.iter().filter(|adapter| configures(snapshot, path, adapter)).collect();
        if owners.is_empty()
            && (is_followed(snapshot, files, path, &has_tests)?
                || is_unread_by_tests(path)
                || is_output(snapshot, files, path))
        {
            continue;
        }
        // A file that is no language's own may be read by any.
        let adapters = if owners.is_empty() { snapshot.adapters.iter().collect() } else { owners };
        let names: Vec<_> = adapters.iter().map(|adapter| adapter.name).collect();
        let markers = adapters.iter().filter_map(|adapter| adapter.spec.runner.as_ref());
        let markers: Vec<_> = markers.flat_map(|runner| &runner.packages).collect();
        let is_package = |folder: &&RelPath| folder.is_root() || markers.iter().any(|name| files.has(folder, name));
        // A package without tests is tested from the one around it.
        for folder in path.parents().filter(is_package) {
            let key = (folder, names.clone());
            if !suites.contains_key(&key) {
                let suite = Suite {
                    folder: folder.to_owned(),
                    cause: path.clone(),
                    tests: tests_below(snapshot, files, folder, &names)?,
                };
                suites.insert(key.clone(), suite);
            }
            if !suites[&key].tests.is_empty() {
                break;
            }
        }
    }
    Ok(suites.into_values().filter(|suite| !suite.tests.is_empty()).collect())
}

/// Whether it is one of the language's manifests, lock files or settings. It may be a source as well.
fn configures(snapshot: &Snapshot, path: &RelPath, adapter: &Adapter) -> bool {
    let with_folder = RelPath::new(path.parent().file_name()).join(path.file_name());
    let fits = |pattern: &String| {
        ProjectFiles::fits(if pattern.contains('/') { with_folder.as_str() } else { path.file_name() }, pattern)
    };
    adapter.spec.runner.as_ref().is_some_and(|runner| runner.packages.iter().chain(&runner.settings).any(fits))
        || snapshot.adapters.for_manifest(path).iter().any(|reader| reader.name == adapter.name)
}

/// Whether the graph knows what depends on it. That holds for a deleted source too, through the uses that it leaves.
fn is_followed(
    snapshot: &Snapshot,
    files: &ProjectFiles,
    path: &RelPath,
    has_tests: &Cache<&'static str, bool>,
) -> Result<bool> {
    let Some(adapter) = snapshot.adapters.for_source(path) else { return Ok(false) };
    // A library, or a computed name, may render a template.
    if adapter.languages_at(path).any(|language| language.spec().is_embedded()) {
        return Ok(false);
    }
    let is_known = snapshot.parsed_file(path)?.is_some() || !path.to_path(&snapshot.workspace.root).exists();
    // A language without tests of its own, such as SQL, is loaded by others as data.
    let find_tests = || Ok(!tests_below(snapshot, files, RelPath::ROOT, &[adapter.name])?.is_empty());
    Ok(is_known && (adapter.spec.runner.is_some() || has_tests.get_or_load(adapter.name, find_tests)?))
}

fn is_unread_by_tests(path: &RelPath) -> bool {
    let path = RelPathBuf::from(path.as_str().to_lowercase());
    let lies_in = |names: &[&str]| path.parent().components().any(|folder| names.contains(&folder));
    let (stem, extension) = (path.file_stem(), path.extension().unwrap_or_default());
    let is_named =
        ["", "txt", "toml"].contains(&extension) && stem.split('-').take(1).any(|it| INERT_NAMES.contains(&it));
    !lies_in(DATA_FOLDERS) && (lies_in(DOC_FOLDERS) || PROSE_EXTENSIONS.contains(&extension) || is_named)
}

/// What a build or a run of the tests leaves behind, in a repository that does not ignore it.
fn is_output(snapshot: &Snapshot, files: &ProjectFiles, path: &RelPath) -> bool {
    let foreign = &snapshot.adapters.foreign;
    let is_filled = |folder: &RelPath| foreign.covers(folder, true, &|name| files.has(folder.parent(), name));
    // Libraries that are committed are part of the build.
    path.parents().any(|folder| folder.file_name() == ".callweave" || is_filled(folder) && !foreign.is_library(folder))
}

fn tests_below(
    snapshot: &Snapshot,
    files: &ProjectFiles,
    folder: &RelPath,
    adapters: &[&str],
) -> Result<Vec<SymbolId>> {
    let mut tests = Vec::new();
    for file in files.indexed_below(folder)?.iter().filter(|file| adapters.contains(&&*file.adapter)) {
        let mut symbols = snapshot.store.symbols_in(file.id)?;
        symbols.retain(|symbol| symbol.kind == SymbolKind::Test);
        symbols.sort_by_key(|test| test.position);
        tests.extend(symbols.iter().map(|test| test.id));
    }
    Ok(tests)
}
