//! What `tsconfig.json` and `jsconfig.json`, and the configs that they extend or refer to, say about module names.

use std::sync::OnceLock;

use globset::GlobMatcher;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::exports::Conditions;
use super::workspace::{PackageOrigin, Packages};
use super::{ManifestKind, best_match, split_package};
use crate::base::{RelPath, RelPathBuf};
use crate::language::modules::ManifestFile;
use crate::language::modules::fields::{entries, glob, items, strings};

pub const FIELDS: &[&str] = &[
    "extends",
    "files",
    "include",
    "exclude",
    "references.*.path",
    "compilerOptions.baseUrl",
    "compilerOptions.customConditions",
    "compilerOptions.outDir",
    "compilerOptions.rootDir",
    "compilerOptions.rootDirs",
    "compilerOptions.paths",
];

/// Stands for the folder of the config that is compiled, wherever in the chain of `extends` it is written.
const CONFIG_DIR: &str = "${configDir}";

/// The options of one config, with its `extends` applied.
#[derive(Default)]
pub struct CompilerOptions {
    folder: RelPathBuf,
    base_url: Option<RelPathBuf>,
    out_dir: Option<RelPathBuf>,
    root_dir: Option<RelPathBuf>,
    root_dirs: Vec<RelPathBuf>,
    pub conditions: Vec<String>,
    paths: Vec<(String, Vec<String>)>,
    /// The folder of the config that wrote `paths`.
    paths_folder: RelPathBuf,
    files: Option<Vec<RelPathBuf>>,
    include: Option<Vec<RelPathBuf>>,
    exclude: Vec<RelPathBuf>,
    /// `include` and `exclude`, compiled when a choice among configs first needs them.
    globs: OnceLock<[Vec<GlobMatcher>; 2]>,
    references: Vec<RelPathBuf>,
    /// It, or one that it extends, does not parse.
    is_broken: bool,
    /// It extends one that is not there, such as one that a framework generates.
    is_incomplete: bool,
}

impl CompilerOptions {
    fn place(&self, folder: &RelPath, written: &str) -> RelPathBuf {
        written.strip_prefix(CONFIG_DIR).map_or_else(|| folder.join(written), |rest| self.folder.join(rest))
    }

    fn apply(&mut self, config: &ManifestFile) {
        let (folder, fields, options) = (config.folder(), &config.fields, &config.fields["compilerOptions"]);
        let one = |key: &str| options[key].as_str().map(|written| self.place(folder, written));
        let list = |list: &Value| list.is_array().then(|| strings(list).map(|it| self.place(folder, it)).collect());
        let [base_url, out_dir, root_dir] = ["baseUrl", "outDir", "rootDir"].map(one);
        let [root_dirs, files, include, exclude]: [Option<Vec<_>>; 4] =
            [&options["rootDirs"], &fields["files"], &fields["include"], &fields["exclude"]].map(list);
        self.base_url = base_url.or(self.base_url.take());
        self.out_dir = out_dir.or(self.out_dir.take());
        self.root_dir = root_dir.or(self.root_dir.take());
        self.files = files.or(self.files.take());
        self.include = include.or(self.include.take());
        self.root_dirs = root_dirs.unwrap_or(std::mem::take(&mut self.root_dirs));
        self.exclude = exclude.unwrap_or(std::mem::take(&mut self.exclude));
        self.is_broken |= config.is_broken();
        let owned = |list| strings(list).map(str::to_owned).collect();
        if options["customConditions"].is_array() {
            self.conditions = owned(&options["customConditions"]);
        }
        if options["paths"].is_object() {
            self.paths = entries(&options["paths"]).map(|(pattern, to)| (pattern.to_owned(), owned(to))).collect();
            self.paths_folder = folder.to_owned();
        }
    }

    fn includes(&self, path: &RelPath) -> bool {
        let compile = |patterns: &[RelPathBuf]| {
            patterns.iter().filter_map(|pattern| glob(RelPath::ROOT, pattern.as_str())).collect()
        };
        let [include, exclude] =
            self.globs.get_or_init(|| [compile(self.include.as_deref().unwrap_or_default()), compile(&self.exclude)]);
        let fits =
            |globs: &[GlobMatcher]| path.ancestors().any(|path| globs.iter().any(|glob| glob.is_match(path.as_str())));
        let takes_all = self.files.is_none() && self.include.is_none() && path.starts_with(&self.folder);
        self.files.iter().flatten().any(|file| file == path) || (takes_all || fits(include)) && !fits(exclude)
    }

    /// The paths that a bare specifier may stand for, in the order that the compiler tries them.
    pub fn candidates(&self, specifier: &str) -> Vec<RelPathBuf> {
        let base = self.base_url.as_deref().unwrap_or(&self.paths_folder);
        let best = best_match(&self.paths, specifier).into_iter();
        let mapped = best.flat_map(|(star, targets)| targets.iter().map(move |to| to.replacen('*', star, 1)));
        mapped.map(|to| self.place(base, &to)).chain(self.base_url.iter().map(|base| base.join(specifier))).collect()
    }

    /// The same path in each of `rootDirs`, which the compiler takes for one folder.
    pub fn in_other_roots(&self, path: &RelPath) -> Vec<RelPathBuf> {
        let rest =
            self.root_dirs.iter().filter_map(|root| path.strip_prefix(root)).min_by_key(|rest| rest.as_str().len());
        rest.into_iter().flat_map(|rest| self.root_dirs.iter().map(move |root| root.join(rest))).collect()
    }
}

pub struct Configs {
    by_path: FxHashMap<RelPathBuf, CompilerOptions>,
    /// For the `tsconfig.json` or `jsconfig.json` of each folder, its path and those of all that it refers to.
    projects: FxHashMap<RelPathBuf, Vec<RelPathBuf>>,
    /// By `outDir`, the folders whose sources may be built to it.
    outputs: FxHashMap<RelPathBuf, Vec<RelPathBuf>>,
    /// The patterns of `paths` in all configs.
    aliases: Vec<(String, ())>,
}

impl Configs {
    pub fn new(manifests: &[ManifestFile], packages: &Packages) -> Self {
        let files: FxHashMap<_, _> = configs_in(manifests).map(|config| (config.path.as_rel_path(), config)).collect();
        let (mut by_path, mut outputs) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let mut aliases = Vec::new();
        for config in configs_in(manifests) {
            let options = load(config, &files, packages);
            if let Some(out_dir) = &options.out_dir {
                let usual = || vec![options.folder.join("src"), options.folder.clone()];
                outputs
                    .entry(out_dir.clone())
                    .or_default()
                    .extend(options.root_dir.clone().map_or_else(usual, |it| vec![it]));
            }
            aliases.extend(options.paths.iter().filter(|(it, _)| it != "*").map(|(it, _)| (it.clone(), ())));
            by_path.insert(config.path.clone(), options);
        }
        aliases.sort_unstable();
        aliases.dedup();
        let mut projects = FxHashMap::default();
        for name in ["jsconfig.json", "tsconfig.json"] {
            for path in by_path.keys().filter(|path| path.file_name() == name) {
                let direct = &by_path[path].references;
                projects.insert(path.parent().to_owned(), [std::slice::from_ref(path), direct].concat());
            }
        }
        Self { by_path, projects, outputs, aliases }
    }

    /// The configs that may govern a file: the nearest, and then those that it refers to.
    fn around(&self, path: &RelPath) -> impl Iterator<Item = &CompilerOptions> + Clone {
        let project = path.parents().find_map(|folder| self.projects.get(folder));
        project.into_iter().flatten().filter_map(|path| self.by_path.get(path))
    }

    pub fn governing(&self, path: &RelPath) -> Option<&CompilerOptions> {
        let mut configs = self.around(path);
        let nearest = configs.next()?;
        // A referenced project keeps its files, even if the one that refers to it includes them too.
        let including = configs.clone().find(|options| options.includes(path));
        let beside =
            || configs.find(|it| nearest.paths.is_empty() && it.folder == nearest.folder && !it.paths.is_empty());
        including.filter(|it| !it.paths.is_empty() || !nearest.includes(path)).or_else(beside).or(Some(nearest))
    }

    pub fn is_broken_for(&self, path: &RelPath) -> bool {
        self.around(path).any(|options| options.is_broken)
    }

    /// Whether some config has, or may have, an alias that fits.
    pub fn may_alias(&self, from: &RelPath, specifier: &str) -> bool {
        self.around(from).any(|options| options.is_broken || options.is_incomplete)
            || best_match(&self.aliases, specifier).is_some()
    }

    pub fn root_dir(&self, folder: &RelPath) -> Option<RelPathBuf> {
        self.projects
            .get(folder)?
            .iter()
            .filter_map(|path| self.by_path.get(path))
            .find_map(|options| options.root_dir.clone().filter(|_| options.folder == folder))
    }

    /// Where the source of a built file may lie.
    pub fn sources_of(&self, output: &RelPath) -> Vec<RelPathBuf> {
        let out_dirs = output.ancestors();
        let roots = out_dirs.filter_map(|out_dir| Some((self.outputs.get(out_dir)?, output.strip_prefix(out_dir)?)));
        roots.flat_map(|(roots, rest)| roots.iter().map(move |root| root.join(rest))).collect()
    }
}

fn configs_in(manifests: &[ManifestFile]) -> impl Iterator<Item = &ManifestFile> {
    manifests.iter().filter(|manifest| ManifestKind::of(&manifest.path) == ManifestKind::Tsconfig)
}

fn load(config: &ManifestFile, files: &FxHashMap<&RelPath, &ManifestFile>, packages: &Packages) -> CompilerOptions {
    let exists = |path: &RelPath| files.contains_key(path);
    let mut options = CompilerOptions { folder: config.folder().to_owned(), ..CompilerOptions::default() };
    // Each config comes before those that it overrides.
    let (mut chain, mut pending) = (Vec::new(), vec![config]);
    let mut seen = FxHashSet::default();
    while let Some(next) = pending.pop() {
        if !seen.insert(&next.path) {
            continue;
        }
        chain.push(next);
        for written in strings(&next.fields["extends"]) {
            let Some(places) = extended_places(&next.path, written, packages) else { continue };
            match first_existing(places, &exists) {
                Some(path) => pending.push(files[path.as_rel_path()]),
                None => options.is_incomplete = true,
            }
        }
    }
    chain.into_iter().rev().for_each(|config| options.apply(config));
    options.references = references_of(config, &exists).collect();
    options
}

/// The configs that those among `manifests` extend or refer to.
pub fn referenced(
    manifests: &[ManifestFile],
    packages: &Packages,
    exists: &dyn Fn(&RelPath) -> bool,
) -> Vec<RelPathBuf> {
    let mut paths = Vec::new();
    for config in configs_in(manifests) {
        let extended = strings(&config.fields["extends"]).filter_map(|it| extended_places(&config.path, it, packages));
        paths.extend(extended.filter_map(|places| first_existing(places, exists)).chain(references_of(config, exists)));
    }
    paths
}

fn references_of(config: &ManifestFile, exists: &dyn Fn(&RelPath) -> bool) -> impl Iterator<Item = RelPathBuf> {
    let written = items(&config.fields["references"]).filter_map(|reference| reference["path"].as_str());
    written.filter_map(|path| first_existing(vec![config.folder().join(path)], exists))
}

/// Where the value of an `extends` may lead. `None` for a library's config, which names none of the project's files.
fn extended_places(config: &RelPath, written: &str, packages: &Packages) -> Option<Vec<RelPathBuf>> {
    if written.starts_with('.') {
        return Some(vec![config.parent().join(written)]).filter(|_| !written.contains("node_modules/"));
    }
    let (name, subpath) = split_package(written);
    let folders = match packages.origin_of(config, name) {
        PackageOrigin::Folder(folder) => vec![folder],
        PackageOrigin::Uncertain(folders) => folders,
        PackageOrigin::Elsewhere | PackageOrigin::Undeclared => return None,
    };
    let [folder] = &folders[..] else { return Some(Vec::new()) };
    let mut entries = Vec::new();
    if let Some(package) = packages.at(folder) {
        let key = if subpath.is_empty() { ".".into() } else { format!("./{subpath}") };
        entries = package.exports.targets(&key, Conditions { loader: "require", custom: &[] });
        entries.extend(package.tsconfig.clone().filter(|_| subpath.is_empty()));
    }
    Some(entries.iter().map(String::as_str).chain([subpath]).map(|entry| folder.join(entry)).collect())
}

fn first_existing(places: Vec<RelPathBuf>, exists: &dyn Fn(&RelPath) -> bool) -> Option<RelPathBuf> {
    let mut spellings = places.into_iter().flat_map(|it| [it.with_suffix(".json"), it.join("tsconfig.json"), it]);
    spellings.find(|path| ManifestKind::of(path) == ManifestKind::Tsconfig && exists(path))
}
