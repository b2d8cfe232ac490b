//! The source keeps the shape that `docs/architecture.md` describes.
//!
//! Each check runs on `src/`, and on a made-up tree that it must reject.

#[path = "layers/modules.rs"]
mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use modules::Crate;
use regex::Regex;

/// A module imports only those before it.
const LAYERS: [&str; 19] = [
    "base",
    "workspace",
    "language",
    "ir",
    "extract",
    "resolve",
    "servers",
    "store",
    "index",
    "search",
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
const MAX_FOLDER_ENTRIES: usize = 12;
/// A type whose methods need more files has several jobs, and should be several types.
const MAX_IMPL_FILES: usize = 6;
/// The database connection. Its methods share no state but the connection, and lie beside the tables that they use.
const STORE: &str = "store::Store";
/// The one accepted cycle. A member needs its object's type, a type needs the call that gives it, and a call needs its
/// name resolved. So these are one recursive function, with the context that caches it and the strategies that vary it.
const RECURSIVE_CORE: [&str; 5] =
    ["resolve::names", "resolve::types", "resolve::calls", "resolve::context", "resolve::strategies"];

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

    /// The folders of the layers that have too many entries, each with their number.
    fn crowded_folders(&self) -> Vec<(&str, usize)> {
        let mut entries: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for file in self.0.keys() {
            for (slash, _) in file.match_indices('/') {
                entries.entry(&file[..slash]).or_default().extend(file[slash + 1..].split('/').next());
            }
        }
        let counts = entries.into_iter().map(|(folder, names)| (folder, names.len()));
        counts.filter(|&(_, count)| count > MAX_FOLDER_ENTRIES).collect()
    }

    fn modules(&self) -> Crate {
        Crate::parse(self.rust_files())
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

#[test]
fn no_folder_has_too_many_entries() {
    assert_eq!(Sources::of_this_crate().crowded_folders(), []);
    let files = (0..MAX_FOLDER_ENTRIES).map(|number| (format!("base/deep/{number}.rs"), String::new()));
    let mut sample = Sources(files.collect());
    assert_eq!(sample.crowded_folders(), []);
    sample.0.insert("base/deep/more/mod.rs".into(), String::new());
    assert_eq!(sample.crowded_folders(), [("base/deep", MAX_FOLDER_ENTRIES + 1)]);
}

#[test]
fn no_type_but_the_store_is_spread_over_many_files() {
    let mut counts = Sources::of_this_crate().modules().impl_file_counts();
    assert!(counts.remove(STORE).is_some_and(|files| files > 1), "the impl blocks of {STORE} were not seen");
    counts.retain(|_, files| *files > MAX_IMPL_FILES);
    assert!(counts.is_empty(), "{counts:#?}");
}

#[test]
fn no_sibling_modules_import_each_other() {
    let is_in_core = |module: &str| RECURSIVE_CORE.iter().any(|part| module.starts_with(part));
    let merged = |module: String| if is_in_core(&module) { RECURSIVE_CORE[0].to_owned() } else { module };
    let cycles = Sources::of_this_crate().modules().sibling_cycles(merged);
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn impl_blocks_are_counted_by_type_and_not_by_name() {
    let sample = Sources::made_up(&[
        ("lib.rs", "pub use a::Big;"),
        ("a.rs", "pub struct Big<T>(T); impl<T> Big<T> {} impl Big<u8> {}"),
        ("b.rs", "use crate::Big as Large; impl Large<u16> {}"),
        ("c.rs", "use super::*; impl Big<u32> {}"),
        ("d.rs", "struct Big; impl Big {} impl Clone for crate::a::Big<u8> {}"),
    ]);
    assert_eq!(
        Vec::from_iter(sample.modules().impl_file_counts()),
        [("a::Big".to_owned(), 3), ("d::Big".to_owned(), 1)]
    );
}

#[test]
fn a_cycle_is_seen_through_reexports_and_at_any_depth() {
    let cycles_with = |second: &str| {
        let sample = Sources::made_up(&[
            ("lib.rs", ""),
            ("top/mod.rs", "pub use a::A; pub struct Shared;"),
            ("top/a.rs", "use super::{Shared, b::{self}}; pub struct A;"),
            ("top/b/mod.rs", ""),
            ("top/b/inner.rs", second),
        ]);
        sample.modules().sibling_cycles(|module| module)
    };
    for second in ["use crate::top::A;", "fn make() { super::super::a::A::new(); }"] {
        assert_eq!(cycles_with(second), [["top::a uses top::b", "top::b::inner uses top::a::A"]]);
    }
    for second in ["use crate::top::Shared;", "mod tests { use crate::top::A; }"] {
        assert!(cycles_with(second).is_empty(), "{second}");
    }
}
