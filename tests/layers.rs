//! The source keeps the shape that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// A module imports only those before it.
const LAYERS: [&str; 18] = [
    "base",
    "workspace",
    "language",
    "ir",
    "extract",
    "resolve",
    "servers",
    "store",
    "index",
    "query",
    "session",
    "export",
    "view",
    "check",
    "install",
    "mcp",
    "lsp",
    "cli",
];
/// They turn a protocol into calls of `query`, and know nothing of how an answer is found.
const SHELLS: [&str; 3] = ["cli", "lsp", "mcp"];
/// A folder with more has grown a job that deserves a folder of its own.
const MAX_FOLDER_ENTRIES: usize = 14;

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A folder, and all that is below it.
fn tree(folder: PathBuf) -> Vec<PathBuf> {
    entries(&folder).into_iter().flat_map(tree).chain([folder]).collect()
}

/// Each match in a layer's code, with its file and its first group.
fn matches_in(layer: &str, expression: &str) -> Vec<(PathBuf, String)> {
    let (expression, mut all) = (Regex::new(expression).unwrap(), Vec::new());
    for file in tree(source().join(layer)).into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let text = fs::read_to_string(&file).unwrap();
        all.extend(expression.captures_iter(&text).map(|groups| (file.clone(), groups[1].to_owned())));
    }
    all
}

#[test]
fn every_module_is_a_layer() {
    let folders = entries(&source()).into_iter().filter(|path| !path.ends_with("lib.rs") && !path.ends_with("main.rs"));
    let mut names: Vec<_> = folders.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect();
    names.sort_by_key(|name| LAYERS.iter().position(|layer| layer == name));
    assert_eq!(names, LAYERS);
}

#[test]
fn a_layer_imports_only_those_before_it() {
    for (rank, layer) in LAYERS.into_iter().enumerate() {
        let mut imports = matches_in(layer, r#"(?m)^(?:[^/"\n]*[^\w/"\n])?crate::\{?([\w, ]+)"#);
        assert!(!imports.is_empty() || rank == 0, "no import was seen in {layer}");
        let is_later = |name: &str| LAYERS[rank + 1..].contains(&name.trim());
        imports.retain(|(_, imported)| imported.split(',').any(is_later));
        assert_eq!(imports, []);
    }
}

#[test]
fn no_shell_reads_the_store() {
    for shell in SHELLS {
        assert_eq!(matches_in(shell, r"(crate::store|crate::resolve|\w\.store(?:\(\))?[.,)])"), []);
    }
}

#[test]
fn no_folder_is_a_heap() {
    let folders = LAYERS.iter().flat_map(|layer| tree(source().join(layer)));
    let heaps: Vec<_> = folders.filter(|folder| entries(folder).len() > MAX_FOLDER_ENTRIES).collect();
    assert_eq!(heaps, [] as [PathBuf; 0]);
}
