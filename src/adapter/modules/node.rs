//! JavaScript's and TypeScript's imports: relative paths, tsconfig aliases and workspace packages.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::tsconfig::{Options, strings, wildcard};
use super::{ManifestFile, Resolved, Resolver, Tree, folder_of, folders_around, join, name_of};

/// In order of preference. Declaration files come last, since a call should reach code.
const ENDINGS: [&str; 9] = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];

/// An import names a component with its ending, though some bundlers allow `.vue` to be left out.
const COMPONENTS: [&str; 3] = [".vue", ".svelte", ".astro"];
/// The aliases that SvelteKit, Nuxt and Vue's tools set up outside any tsconfig that is checked in, and the folders of
/// the package that they may stand for. No package can be so named.
const USUAL_ALIASES: [(&str, &[&str]); 3] =
    [("$lib", &["src/lib"]), ("@", &["src", "app", ""]), ("~", &["src", "app", ""])];

pub const PACKAGE_FIELDS: &[&str] = &["name", "exports", "imports", "source", "module", "main", "types"];

pub struct Node {
    /// By the folder that they govern.
    options: FxHashMap<String, Options>,
    /// Each `package.json`, by its folder.
    packages: FxHashMap<String, Value>,
    package_folders: FxHashMap<String, String>,
}

impl Node {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let mut configs = FxHashMap::default();
        let mut packages = FxHashMap::default();
        let mut package_folders = FxHashMap::default();
        for manifest in manifests {
            let (json, folder) = (manifest.fields.clone(), folder_of(&manifest.path).to_owned());
            if name_of(&manifest.path) != "package.json" {
                configs.insert(manifest.path.as_str(), json);
                continue;
            }
            if let Some(name) = json["name"].as_str() {
                package_folders.entry(name.to_owned()).or_insert(folder.clone());
            }
            packages.insert(folder, json);
        }
        let locate = |folder: &str, extended: &str| {
            let (package, rest) = split_package(extended);
            package_folders.get(package).map_or_else(|| join(folder, extended), |package| join(package, rest))
        };
        let mut options = FxHashMap::default();
        for name in ["jsconfig.json", "tsconfig.json"] {
            for path in configs.keys().filter(|path| name_of(path) == name) {
                options.insert(folder_of(path).to_owned(), Options::load(path, &configs, &locate));
            }
        }
        Self { options, packages, package_folders }
    }

    fn file_or_folder(&self, tree: &mut dyn Tree, path: &str) -> Option<String> {
        source_at(tree, path)
            .or_else(|| self.in_package(tree, path, ""))
            .or_else(|| index_of(tree, path))
            .or_else(|| vue_at(tree, path))
    }

    /// The source behind `subpath` of the package in `folder`.
    fn in_package(&self, tree: &mut dyn Tree, folder: &str, subpath: &str) -> Option<String> {
        let package = self.packages.get(folder)?;
        let exports = &package["exports"];
        let mut entries = mapped(exports, if subpath.is_empty() { ".".into() } else { format!("./{subpath}") });
        if subpath.is_empty() {
            let has_subpaths = exports.as_object().is_some_and(|map| map.keys().any(|key| key.starts_with('.')));
            let plain_exports = if has_subpaths { &Value::Null } else { exports };
            let fields = [&package["source"], plain_exports, &package["module"], &package["main"], &package["types"]];
            entries.extend(fields.into_iter().flat_map(strings).map(str::to_owned));
        }
        entries.extend([subpath.to_owned(), join("src", subpath)]);
        self.first_source(tree, folder, &entries)
    }

    /// A package names its build output, so the source that would be built to that place is tried first.
    fn first_source(&self, tree: &mut dyn Tree, folder: &str, entries: &[String]) -> Option<String> {
        let options = self.options.get(folder);
        let sources = options.and_then(|options| options.root_dir.clone()).unwrap_or_else(|| join(folder, "src"));
        entries.iter().find_map(|entry| {
            let (inside, path) = (join("", entry), join(folder, entry));
            let configured = options.and_then(|options| path.strip_prefix(options.out_dir.as_deref()?));
            let without_leading_folders = inside.match_indices('/').map(|(at, _)| &inside[at..]);
            let mut unbuilt = configured.into_iter().chain(without_leading_folders.take(2));
            let source = unbuilt.find_map(|rest| source_at(tree, &join(&sources, rest)));
            source.or_else(|| source_at(tree, &path)).or_else(|| index_of(tree, &path))
        })
    }

    fn bare(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Option<String> {
        let options = folders_around(from).find_map(|folder| self.options.get(folder));
        let aliased = options.map(|options| options.candidates(specifier)).unwrap_or_default();
        if let Some(file) = aliased.iter().find_map(|path| self.file_or_folder(tree, path)) {
            return Some(file);
        }
        let (head, rest) = specifier.split_once('/').unwrap_or((specifier, ""));
        if let Some((_, folders)) = USUAL_ALIASES.iter().find(|(alias, _)| *alias == head) {
            let package = folders_around(from).find(|folder| self.packages.contains_key(*folder))?;
            return folders.iter().find_map(|folder| self.file_or_folder(tree, &join(&join(package, folder), rest)));
        }
        if specifier.starts_with('#') {
            let (folder, package) = folders_around(from).find_map(|folder| self.packages.get_key_value(folder))?;
            return self.first_source(tree, folder, &mapped(&package["imports"], specifier.to_owned()));
        }
        let (package, subpath) = split_package(specifier);
        self.in_package(tree, self.package_folders.get(package)?, subpath)
    }
}

impl Resolver for Node {
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved {
        if !specifier.starts_with('.') {
            return self.bare(tree, from, specifier).map_or(Resolved::Library, Resolved::File);
        }
        let path = join(folder_of(from), specifier);
        let file = if specifier.ends_with(['.', '/']) {
            index_of(tree, &path).or_else(|| self.in_package(tree, &path, ""))
        } else {
            self.file_or_folder(tree, &path)
        };
        file.map_or(Resolved::Missing, Resolved::File)
    }
}

/// TypeScript sources are imported by the name of their output, so a written ending is only a hint.
fn source_at(tree: &mut dyn Tree, path: &str) -> Option<String> {
    if COMPONENTS.iter().any(|ending| path.ends_with(ending)) && tree.has_file(path) {
        return Some(path.to_owned());
    }
    let written = ENDINGS.iter().rev().find_map(|ending| Some((path.strip_suffix(ending)?, *ending)));
    let (stem, twin) = match written {
        Some((stem, ending)) if ending != ".d.ts" => (stem, ending.replace('j', "t")),
        Some((stem, _)) => (stem, ".ts".to_owned()),
        None => (path, ".ts".to_owned()),
    };
    let endings = [twin.as_str()].into_iter().chain(written.map(|(_, ending)| ending).filter(|&e| e != ".d.ts"));
    endings.chain(ENDINGS).map(|ending| format!("{stem}{ending}")).find(|file| tree.has_file(file))
}

fn vue_at(tree: &mut dyn Tree, path: &str) -> Option<String> {
    [format!("{path}.vue"), join(path, "index.vue")].into_iter().find(|file| tree.has_file(file))
}

fn index_of(tree: &mut dyn Tree, folder: &str) -> Option<String> {
    source_at(tree, &join(folder, "index"))
}

/// The targets that an `exports` or `imports` map gives `key`, under any condition.
fn mapped(map: &Value, key: String) -> Vec<String> {
    let entries = map.as_object().into_iter().flatten();
    let best = entries.filter_map(|(pattern, targets)| Some((wildcard(pattern, &key)?, targets)));
    let Some((star, targets)) = best.min_by_key(|(star, _)| star.len()) else { return Vec::new() };
    strings(targets).into_iter().map(|target| target.replace('*', star)).collect()
}

/// Splits `@scope/name/rest` or `name/rest`.
fn split_package(specifier: &str) -> (&str, &str) {
    let slash = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    slash.map_or((specifier, ""), |(at, _)| (&specifier[..at], &specifier[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(manifests: &[(&str, &str)], mut files: &[&str], from: &str, specifier: &str) -> Resolved {
        let manifests: Vec<_> = manifests.iter().map(|&(path, text)| ManifestFile::read("node", path, text)).collect();
        Node::new(&manifests).resolve(&mut files, from, specifier)
    }

    fn file(path: &str) -> Resolved {
        Resolved::File(path.into())
    }

    #[test]
    fn relative_imports_prefer_source_to_output_and_declarations() {
        let files = ["a/b.js", "a/b.ts", "a/c.d.ts", "a/c.js", "a/index.tsx", "a.ts"];
        assert_eq!(resolve(&[], &files, "a/x.ts", "./b.js"), file("a/b.ts"));
        assert_eq!(resolve(&[], &files, "a/x.ts", "./c"), file("a/c.js"));
        assert_eq!(resolve(&[], &files, "a/x.ts", "."), file("a/index.tsx"));
        assert_eq!(resolve(&[], &files, "a/x.ts", "../../a"), Resolved::Missing);
    }

    #[test]
    fn paths_are_relative_to_the_config_that_wrote_them() {
        let manifests = [
            ("config/tsconfig.base.json", r#"{"compilerOptions": {"paths": {"~/*": ["../lib/*"],}}} // shared"#),
            ("app/tsconfig.json", r#"{"extends": ["../config/tsconfig.base", "./tsconfig.json"]}"#),
            ("old/jsconfig.json", r#"{"compilerOptions": {"baseUrl": "src"}}"#),
        ];
        let files = ["lib/time.ts", "old/src/util.js"];
        assert_eq!(resolve(&manifests, &files, "app/x.ts", "~/time"), file("lib/time.ts"));
        assert_eq!(resolve(&manifests, &files, "old/src/x.js", "util"), file("old/src/util.js"));
        assert_eq!(resolve(&manifests, &files, "app/x.ts", "util"), Resolved::Library);
    }

    #[test]
    fn a_workspace_package_leads_to_its_source() {
        let package =
            r#"{"name": "@shop/ui", "exports": {".": {"import": "./dist/esm/main.js"}, "./*": "./dist/*.js"}}"#;
        let (manifests, files) = ([("ui/package.json", package)], ["ui/src/main.ts", "ui/src/menu.tsx"]);
        assert_eq!(resolve(&manifests, &files, "app/x.ts", "@shop/ui"), file("ui/src/main.ts"));
        assert_eq!(resolve(&manifests, &files, "app/x.ts", "@shop/ui/menu"), file("ui/src/menu.tsx"));
    }
}
