//! JavaScript's and TypeScript's imports: relative paths, tsconfig aliases and the project's own packages.

mod exports;
mod package;
#[cfg(test)]
mod tests;
mod tsconfig;
mod workspace;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::fields::{self, ManifestError};
use super::{ManifestFile, Resolved, Resolver, Tree, files_ending_in, folders_ending_in, is_listed};
use crate::base::{RelPath, RelPathBuf};
use exports::Conditions;
use tsconfig::Configs;
use workspace::{PackageOrigin, Packages};

/// In order of preference. Declaration files come last, since a call should lead to the implementation.
const ENDINGS: [&str; 9] = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];

/// An import names a component with its ending, though some bundlers allow `.vue` to be left out.
const COMPONENTS: [&str; 3] = [".vue", ".svelte", ".astro"];
/// The aliases that SvelteKit, Nuxt and Vue's tools set up outside any tsconfig that is checked in, and the folders of
/// the package that they may stand for. No package can be so named.
const USUAL_ALIASES: [(&str, &[&str]); 3] =
    [("$lib", &["src/lib"]), ("@", &["src", "app", ""]), ("~", &["src", "app", ""])];

/// Node's own modules, which also go by `node:NAME`.
const STANDARD: &str = "assert async_hooks buffer child_process cluster console constants crypto dgram \
    diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process \
    punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi \
    worker_threads zlib";
/// What a specifier starts with, before a colon, if the runtime provides or downloads the module.
const OUTSIDE_SCHEMES: &str = "node bun npm jsr http https data cloudflare astro";
/// The endings of the files that bundlers import and that hold no code.
const ASSETS: &str = "css scss sass less styl json yaml yml svg png jpg jpeg gif webp avif ico woff woff2 ttf mp3 \
    mp4 html txt wasm";

/// Build output lies at most this many folders below its package, as in `dist/esm`.
const MAX_OUTPUT_FOLDER_DEPTH: usize = 2;

/// What a manifest is for, by its name.
#[derive(PartialEq)]
enum ManifestKind {
    Package,
    Workspace,
    /// The settings of a tool that can define aliases. We do not read them, and only note that they exist.
    Bundler,
    Tsconfig,
}

impl ManifestKind {
    fn of(path: &RelPath) -> Self {
        match path.file_name() {
            "package.json" => Self::Package,
            "pnpm-workspace.yaml" | "lerna.json" | "rush.json" => Self::Workspace,
            "deno.json" | "deno.jsonc" | "babel.config.json" | "jest.config.json" | ".babelrc.json" => Self::Bundler,
            name if name.starts_with("webpack.") => Self::Bundler,
            name if name.ends_with(".json") || name.ends_with(".jsonc") => Self::Tsconfig,
            _ => Self::Bundler,
        }
    }
}

const PLATFORMS: [&str; 4] = [".ios", ".android", ".native", ".web"];

pub fn fields_read(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    match ManifestKind::of(path) {
        ManifestKind::Package => package::fields_read(path, text),
        ManifestKind::Workspace => workspace::fields_read(path, text),
        ManifestKind::Bundler => Ok(Value::Null),
        ManifestKind::Tsconfig => fields::pick(path, text, tsconfig::FIELDS),
    }
}

pub fn configs_referenced(manifests: &[ManifestFile], exists: &dyn Fn(&RelPath) -> bool) -> Vec<RelPathBuf> {
    tsconfig::referenced(manifests, &Packages::new(manifests), exists)
}

pub struct NodeResolver {
    configs: Configs,
    packages: Packages,
    /// The folders of the packages in which a bundler may have aliases that we do not see.
    bundled: FxHashSet<RelPathBuf>,
}

impl NodeResolver {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let packages = Packages::new(manifests);
        let bundlers = manifests.iter().filter(|manifest| ManifestKind::of(&manifest.path) == ManifestKind::Bundler);
        let bundled =
            bundlers.map(|it| packages.around(&it.path).next().map_or(RelPath::ROOT, |(folder, _)| folder).to_owned());
        Self { configs: Configs::new(manifests, &packages), bundled: bundled.collect(), packages }
    }

    fn relative(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        let path = from.parent().join(specifier);
        let merged = self.configs.governing(from).map(|options| options.in_other_roots(&path)).unwrap_or_default();
        let found = [path].iter().chain(&merged).find_map(|path| match specifier.ends_with(['.', '/']) {
            true => index_of(tree, path).map(Resolved::File).or_else(|| self.in_package(tree, from, path, "")),
            false => self.file_or_folder(tree, from, path),
        });
        found.unwrap_or(Resolved::Missing)
    }

    fn file_or_folder(&self, tree: &mut dyn Tree, from: &RelPath, path: &RelPath) -> Option<Resolved> {
        let direct = self.for_each_platform(tree, from, path).or_else(|| source_at(tree, path).map(Resolved::File));
        let direct = direct.or_else(|| self.in_package(tree, from, path, ""));
        direct.or_else(|| {
            let file = index_of(tree, path).or_else(|| vue_at(tree, path)).or_else(|| self.built_from(tree, path));
            file.map(Resolved::File)
        })
    }

    /// React Native's bundler takes `a.ios.ts` for `a` on one platform, and `a.ts` on those without a file of their
    /// own.
    fn for_each_platform(&self, tree: &mut dyn Tree, from: &RelPath, path: &RelPath) -> Option<Resolved> {
        self.packages.around(from).find(|(_, package)| package.dependencies.contains_key("react-native"))?;
        [path.to_owned(), path.join("index")].iter().find_map(|stem| {
            let mut files: Vec<_> = PLATFORMS.iter().filter_map(|it| source_at(tree, &stem.with_suffix(it))).collect();
            (!files.is_empty()).then(|| {
                files.extend(source_at(tree, stem));
                Resolved::Variants(files)
            })
        })
    }

    /// The source that the compiler builds to `output`.
    fn built_from(&self, tree: &mut dyn Tree, output: &RelPath) -> Option<RelPathBuf> {
        self.configs.sources_of(output).iter().find_map(|path| source_at(tree, path).or_else(|| index_of(tree, path)))
    }

    /// The source behind `subpath` of the package in `folder`.
    fn in_package(&self, tree: &mut dyn Tree, from: &RelPath, folder: &RelPath, subpath: &str) -> Option<Resolved> {
        let package = self.packages.at(folder)?;
        let key = if subpath.is_empty() { ".".into() } else { format!("./{subpath}") };
        self.by_conditions(from, |conditions| {
            let (source, mains) =
                if subpath.is_empty() { (&package.source, &package.mains[..]) } else { (&None, &[][..]) };
            let exported = package.exports.targets(&key, conditions);
            let written = source.iter().cloned().chain(exported).chain(mains.iter().cloned());
            let mut entries = written.chain([subpath.to_owned(), RelPath::new("src").join(subpath).into()]);
            entries.find_map(|entry| self.entry_source(tree, folder, &entry).filter(|_| !package.is_broken))
        })
    }

    /// What `find` gives under the conditions of `from`. If the file's name does not tell whether it imports or
    /// requires, the two have to agree.
    fn by_conditions(
        &self,
        from: &RelPath,
        mut find: impl FnMut(Conditions) -> Option<RelPathBuf>,
    ) -> Option<Resolved> {
        let custom = self.configs.governing(from).map_or(&[][..], |options| &options.conditions);
        let is_module = self.packages.around(from).next().is_some_and(|(_, package)| package.is_module);
        let loaders: &[_] = match from.as_str().rsplit('.').next() {
            Some("cjs" | "cts") => &["require"],
            Some("js") if !is_module => &["require", "import"],
            _ => &["import"],
        };
        let mut files: Vec<_> = loaders.iter().filter_map(|loader| find(Conditions { loader, custom })).collect();
        files.dedup();
        if files.len() > 1 { Some(Resolved::Unresolved(files)) } else { files.pop().map(Resolved::File) }
    }

    /// A package names its build output, so the source that would be built to that place is tried first.
    fn entry_source(&self, tree: &mut dyn Tree, folder: &RelPath, entry: &str) -> Option<RelPathBuf> {
        let (inside, path) = (RelPath::ROOT.join(entry), folder.join(entry));
        let sources = self.configs.root_dir(folder).unwrap_or_else(|| folder.join("src"));
        let mut without_leading_folders =
            inside.as_str().match_indices('/').map(|(at, _)| &inside.as_str()[at..]).take(MAX_OUTPUT_FOLDER_DEPTH);
        // An entry that lies in the source folder is not build output.
        let as_source = path.strip_prefix(&sources).filter(|_| sources != folder).and_then(|_| source_at(tree, &path));
        as_source
            .or_else(|| self.built_from(tree, &path))
            .or_else(|| without_leading_folders.find_map(|rest| source_at(tree, &sources.join(rest))))
            .or_else(|| source_at(tree, &path))
            .or_else(|| index_of(tree, &path))
    }

    fn bare(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        let aliased = self.configs.governing(from).map(|options| options.candidates(specifier)).unwrap_or_default();
        if let Some(found) = aliased.iter().find_map(|path| self.file_or_folder(tree, from, path)) {
            return found;
        }
        let (head, rest) = specifier.split_once('/').unwrap_or((specifier, ""));
        let own = self.packages.around(from).next();
        if let Some(((_, folders), (package, _))) = USUAL_ALIASES.iter().find(|(alias, _)| *alias == head).zip(own) {
            let mut paths = folders.iter().map(|folder| package.join(folder).join(rest));
            // A tsconfig that does not parse may give the alias another meaning.
            let found = paths.find_map(|path| self.file_or_folder(tree, from, &path));
            if let Some(found) = found.filter(|_| !self.configs.is_broken_for(from)) {
                return found;
            }
        }
        let Some((folder, package)) = own.filter(|_| specifier.starts_with('#')) else {
            return self.by_package(tree, from, specifier);
        };
        let mut other_package = None;
        let found = self.by_conditions(from, |conditions| {
            let targets = package.imports.targets(specifier, conditions);
            other_package = targets.first().filter(|target| !target.starts_with('.')).cloned();
            let mut files = targets.iter().filter(|_| other_package.is_none());
            files.find_map(|target| self.entry_source(tree, folder, target))
        });
        found.unwrap_or_else(|| self.by_package(tree, from, other_package.as_deref().unwrap_or(specifier)))
    }

    fn by_package(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        let (name, subpath) = split_package(specifier);
        let is_outside = specifier.split_once(':').is_some_and(|(scheme, _)| is_listed(OUTSIDE_SCHEMES, scheme));
        let source = self.packages.origin_of(from, name);
        if is_outside || is_listed(STANDARD, name) && !matches!(source, PackageOrigin::Folder(_)) {
            return Resolved::Library;
        }
        match source {
            PackageOrigin::Folder(folder) if self.packages.at(&folder).is_some_and(|package| package.is_broken) => {
                Resolved::Unresolved(Vec::new())
            }
            PackageOrigin::Folder(folder) => self
                .in_package(tree, from, &folder, subpath)
                .or_else(|| self.file_or_folder(tree, from, &folder.join(subpath)))
                .unwrap_or_else(|| Resolved::Unresolved(files_like(tree, from, specifier))),
            PackageOrigin::Elsewhere => Resolved::Library,
            PackageOrigin::Uncertain(folders) => {
                let file = |found| if let Resolved::File(file) = found { Some(file) } else { None };
                let found = folders.iter().filter_map(|folder| self.in_package(tree, from, folder, subpath));
                Resolved::Unresolved(found.filter_map(file).collect())
            }
            PackageOrigin::Undeclared => {
                let mut candidates = files_like(tree, from, specifier);
                let may_be_alias = !is_package_name(name)
                    || self.configs.may_alias(from, specifier)
                    || self.packages.around(from).any(|(_, package)| package.has_aliases || package.is_broken)
                    || from.parents().any(|folder| self.bundled.contains(folder));
                if may_be_alias {
                    return Resolved::Unresolved(candidates);
                }
                // A declaration file of a package's name describes that package, and is not it.
                candidates.retain(|file| !file.as_str().ends_with(".d.ts"));
                Resolved::library_unless(candidates)
            }
        }
    }
}

impl Resolver for NodeResolver {
    fn package_of<'s>(&self, specifier: &'s str) -> &'s str {
        split_package(specifier.trim_start_matches("node:")).0
    }

    fn foreign_project<'p>(&'p self, from: &'p RelPath, to: &'p RelPath) -> Option<&'p RelPath> {
        // A `package.json` with no name only says what sort of module its folder has.
        let package_of = |file| self.packages.around(file).find(|(_, package)| package.name.is_some());
        let ((own, user), (other, used)) = (package_of(from)?, package_of(to)?);
        let is_used = used.name.as_ref().is_some_and(|name| user.dependencies.contains_key(name));
        (!from.starts_with(other) && !to.starts_with(own) && !is_used).then_some(other)
    }

    fn is_standard(&self, package: &str) -> bool {
        is_listed(STANDARD, package)
    }

    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        if specifier.starts_with('.') {
            return self.relative(tree, from, specifier);
        }
        let resolved = self.bare(tree, from, specifier);
        let ending = specifier.split('?').next().and_then(|path| path.rsplit_once('.'));
        let is_asset = ending.is_some_and(|(_, ending)| is_listed(ASSETS, ending));
        if is_asset && !matches!(resolved, Resolved::File(_)) { Resolved::Library } else { resolved }
    }
}

/// The files that a specifier could mean if its start were an alias, or if some folder were searched for it.
fn files_like(tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Vec<RelPathBuf> {
    let path = specifier.split_once('/').map_or(specifier.trim_start_matches(['@', '~', '#', '$']), |(_, rest)| rest);
    let stem = ENDINGS.iter().rev().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path);
    let names = ENDINGS.iter().chain(&COMPONENTS).chain(&[""]).map(|ending| format!("{stem}{ending}"));
    let mut files: Vec<_> = names.flat_map(|name| files_ending_in(tree, RelPath::new(&name))).collect();
    for folder in folders_ending_in(tree, RelPath::new(stem)) {
        files.extend(index_of(tree, &folder).or_else(|| index_of(tree, &folder.join("src"))));
    }
    files.retain(|file| file != from);
    files
}

/// Whether a registry could have a package of this name.
fn is_package_name(name: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_alphanumeric())
            && word.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
    };
    match name.strip_prefix('@') {
        Some(scoped) => scoped.split_once('/').is_some_and(|(scope, name)| is_word(scope) && is_word(name)),
        None => is_word(name),
    }
}

/// TypeScript imports `a.ts` as `a.js`, so the extension in a specifier is only a hint.
fn source_at(tree: &mut dyn Tree, path: &RelPath) -> Option<RelPathBuf> {
    if COMPONENTS.iter().any(|ending| path.as_str().ends_with(ending)) && tree.has_file(path) {
        return Some(path.to_owned());
    }
    let written = ENDINGS.iter().rev().find_map(|ending| Some((path.strip_suffix(ending)?, *ending)));
    let (stem, twin) = match written {
        Some((stem, ending)) if ending != ".d.ts" => (stem, ending.replace('j', "t")),
        Some((stem, _)) => (stem, ".ts".to_owned()),
        None => (path, ".ts".to_owned()),
    };
    let endings = [twin.as_str()].into_iter().chain(written.map(|(_, ending)| ending).filter(|&e| e != ".d.ts"));
    endings.chain(ENDINGS).map(|ending| stem.with_suffix(ending)).find(|file| tree.has_file(file))
}

fn vue_at(tree: &mut dyn Tree, path: &RelPath) -> Option<RelPathBuf> {
    [path.with_suffix(".vue"), path.join("index.vue")].into_iter().find(|file| tree.has_file(file))
}

fn index_of(tree: &mut dyn Tree, folder: &RelPath) -> Option<RelPathBuf> {
    source_at(tree, &folder.join("index"))
}

/// Of the patterns that fit `text`, the one that Node and TypeScript take, with what its `*` stands for.
fn best_match<'a, T>(patterns: &'a [(String, T)], text: &'a str) -> Option<(&'a str, &'a T)> {
    let fitting = patterns.iter().filter_map(|(pattern, value)| match pattern.split_once('*') {
        Some((start, end)) => Some(((start.len(), end.len()), text.strip_prefix(start)?.strip_suffix(end)?, value)),
        None => (pattern == text).then_some(((usize::MAX, 0), "", value)),
    });
    fitting.max_by_key(|(rank, ..)| *rank).map(|(_, star, value)| (star, value))
}

/// Splits `@scope/name/rest` or `name/rest`.
fn split_package(specifier: &str) -> (&str, &str) {
    let slash = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    slash.map_or((specifier, ""), |(at, _)| (&specifier[..at], &specifier[at + 1..]))
}
