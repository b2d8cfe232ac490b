//! The source keeps the shape that `docs/architecture.md` describes.
//!
//! Each check runs on `src/`, and on a made-up tree that it must reject.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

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
/// The files below `src/`: each one's path, with `/`, and its text.
struct Sources(BTreeMap<String, String>);

impl Sources {
    fn of_this_crate() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let entries = ignore::WalkBuilder::new(&source).build().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file()).map(|file| {
            let name = file.path().strip_prefix(&source).unwrap().to_str().unwrap().replace('\\', "/");
            (name, fs::read_to_string(file.path()).unwrap())
        });
        Self(files.collect())
    }

    fn made_up(files: &[(&str, &str)]) -> Self {
        Self(files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect())
    }

    fn rust_files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter(|(name, _)| name.ends_with(".rs")).map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// Each match in a layer's code, as its file and its first group.
    fn matches_in(&self, layer: &str, expression: &Regex) -> Vec<(&str, &str)> {
        let files = self.rust_files().filter(|(name, _)| name.split('/').next() == Some(layer));
        let matches = files.flat_map(|(name, text)| expression.captures_iter(text).map(move |groups| (name, groups)));
        matches.map(|(name, groups)| (name, groups.get(1).unwrap().as_str())).collect()
    }

    /// Each file that names a later layer than its own, with that layer.
    fn imports_out_of_order(&self) -> Vec<(&str, &str)> {
        let import = Regex::new(r#"(?m)^(?:[^/"\n]*[^\w/"\n])?crate::\{?([\w, ]+)"#).unwrap();
        let of_layer = |(rank, layer)| {
            let is_later = move |name: &str| LAYERS[rank + 1..].contains(&name.trim());
            self.matches_in(layer, &import).into_iter().filter(move |(_, names)| names.split(',').any(is_later))
        };
        LAYERS.into_iter().enumerate().flat_map(of_layer).collect()
    }

    /// Each place at which a shell reaches past `query`.
    fn store_reads_in_shells(&self) -> Vec<(&str, &str)> {
        let read = Regex::new(r"(crate::store|crate::resolve|\w\.store(?:\(\))?[.,)])").unwrap();
        SHELLS.into_iter().flat_map(|shell| self.matches_in(shell, &read)).collect()
    }
}

#[test]
fn every_module_is_a_layer() {
    let sources = Sources::of_this_crate();
    let mut modules: BTreeSet<_> = sources.0.keys().filter_map(|file| file.split('/').next()).collect();
    modules.retain(|name| !["lib.rs", "main.rs"].contains(name));
    assert_eq!(modules, BTreeSet::from(LAYERS));
}

#[test]
fn a_layer_imports_only_those_before_it() {
    assert_eq!(Sources::of_this_crate().imports_out_of_order(), []);
    let sample = Sources::made_up(&[
        ("store/a.rs", "use crate::base::Symbol;\n// See crate::cli.\nuse crate::index::Index;"),
        ("store/b/c.rs", "fn run() { crate::query::run() }"),
    ]);
    assert_eq!(sample.imports_out_of_order(), [("store/a.rs", "index"), ("store/b/c.rs", "query")]);
}

#[test]
fn no_shell_reads_the_store() {
    assert_eq!(Sources::of_this_crate().store_reads_in_shells(), []);
    let sample = Sources::made_up(&[
        ("cli/a.rs", "use crate::store::Store;"),
        ("lsp/a.rs", "fn run() { snapshot.store.files() }"),
        ("query/a.rs", "use crate::store::Store;"),
    ]);
    assert_eq!(sample.store_reads_in_shells(), [("cli/a.rs", "crate::store"), ("lsp/a.rs", "t.store.")]);
}
