//! Gives TypeScript's servers a project where there is none, and rewrites `baseUrl`, which TypeScript 7 ignores.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{PrepareContext, Prepared, normalise, read, text_of};
use crate::servers::settings::merge;

const CONFIG_NAMES: &[&str] = &["tsconfig.json", "jsconfig.json"];
/// Bounds the configurations read for one `extends` chain, which may be a cycle.
const MAX_EXTENDED_CONFIGS: usize = 32;

/// For TypeScript 7, which reads an open `tsconfig.json` in place of the one on disk, even if there is none.
pub fn overlays(context: &PrepareContext) -> Prepared {
    let mut prepared = Prepared::default();
    for (path, mut config) in configs(context) {
        if let Some(paths) = ImportOptions::of(&path).paths_without_base_url(folder_of(&path)) {
            merge(&mut config, &json!({"compilerOptions": {}}));
            config["compilerOptions"]["paths"] = paths.into();
            config["compilerOptions"]["baseUrl"] = Value::Null;
            prepared.overlay(&path, "json", config.to_string());
        }
    }
    let loose = loose_files(context);
    if !loose.is_empty() {
        prepared.overlay(&context.root().join("tsconfig.json"), "json", config_for(&loose));
    }
    prepared
}

/// For tsserver, which reads configurations from disk and keeps a project loaded while one of its files is open.
pub fn in_scratch(context: &PrepareContext) -> io::Result<Prepared> {
    let mut prepared = Prepared::default();
    let mut loose = loose_files(context);
    if !loose.is_empty() {
        let anchor = context.scratch.write("anchor.ts", "")?;
        prepared.overlay(&anchor, "typescript", String::new());
        loose.push(text_of(&anchor));
        context.scratch.write("tsconfig.json", &config_for(&loose))?;
    }
    Ok(prepared)
}

/// The files with no configuration above them. Outside a project, `references` sees only what a file imports.
fn loose_files(context: &PrepareContext) -> Vec<String> {
    let configured = BTreeSet::from_iter(context.folders_with(CONFIG_NAMES));
    let has_config = |folder: &Path| CONFIG_NAMES.iter().any(|name| folder.join(name).is_file());
    if context.root().ancestors().any(has_config) {
        return Vec::new();
    }
    let loose = context.sources().filter(|file| !file.ancestors().any(|folder| configured.contains(folder)));
    loose.map(|file| text_of(&file)).collect()
}

fn config_for(files: &[String]) -> String {
    let options = json!({
        "allowJs": true,
        "allowImportingTsExtensions": true,
        "disableSizeLimit": true,
        "jsx": "preserve",
        "module": "preserve",
        "moduleResolution": "bundler",
        "noEmit": true,
        "target": "esnext",
    });
    json!({"compilerOptions": options, "files": files}).to_string()
}

/// The configurations above the source files, and those that they reference.
fn configs(context: &PrepareContext) -> Vec<(PathBuf, Value)> {
    let folders = context.folders_with(CONFIG_NAMES);
    let mut pending: Vec<PathBuf> =
        folders.iter().flat_map(|folder| CONFIG_NAMES.iter().map(|name| folder.join(name))).collect();
    let mut seen = BTreeSet::new();
    let mut configs = Vec::new();
    while let Some(path) = pending.pop() {
        let is_new = path.canonicalize().is_ok_and(|real| seen.insert(real));
        let Some(config) = is_new.then(|| read_config(&path)).flatten() else { continue };
        for reference in config["references"].as_array().into_iter().flatten().filter_map(|it| it["path"].as_str()) {
            pending.extend(config_at(&folder_of(&path).join(reference)));
        }
        configs.push((path, config));
    }
    configs
}

/// The options that steer imports, after `extends`.
#[derive(Default)]
struct ImportOptions {
    /// As written, with the folder of the configuration that set it.
    base_url: Option<(PathBuf, String)>,
    paths: Map<String, Value>,
    configs_read: usize,
}

impl ImportOptions {
    fn of(config: &Path) -> Self {
        let mut options = Self::default();
        options.apply(config);
        options
    }

    fn apply(&mut self, path: &Path) {
        self.configs_read += 1;
        let Some(config) = (self.configs_read <= MAX_EXTENDED_CONFIGS).then(|| read_config(path)).flatten() else {
            return;
        };
        let folder = folder_of(path);
        let extends = &config["extends"];
        let bases = extends.as_array().map_or(std::slice::from_ref(extends), Vec::as_slice);
        for base in bases.iter().filter_map(Value::as_str).filter_map(|name| extended_config(folder, name)) {
            self.apply(&base);
        }
        if let Some(base_url) = config["compilerOptions"].get("baseUrl") {
            self.base_url = base_url.as_str().map(|base_url| (folder.to_owned(), base_url.to_owned()));
        }
        if let Some(paths) = config["compilerOptions"].get("paths") {
            self.paths = paths.as_object().cloned().unwrap_or_default();
        }
    }

    /// `paths` that do what `baseUrl` did for the configuration in `folder`; `None` if it has no `baseUrl`.
    fn paths_without_base_url(self, folder: &Path) -> Option<Map<String, Value>> {
        let absolute = |base: &Path, path: &str| normalise(&base.join(path.replace("${configDir}", &text_of(folder))));
        let (declared_in, base_url) = self.base_url?;
        let base = absolute(&declared_in, &base_url);
        let mut paths = self.paths;
        paths.entry("*").or_insert_with(|| json!([]));
        for (pattern, targets) in &mut paths {
            let written = targets.as_array().into_iter().flatten().filter_map(Value::as_str);
            // Only the best pattern is tried, so each needs the lookup below `baseUrl` as its last resort.
            *targets = written.chain([pattern.as_str()]).map(|target| text_of(&absolute(&base, target))).collect();
        }
        Some(paths)
    }
}

fn extended_config(folder: &Path, name: &str) -> Option<PathBuf> {
    if name.starts_with('.') {
        return config_at(&folder.join(name));
    }
    folder.ancestors().find_map(|above| config_at(&above.join("node_modules").join(name)))
}

/// A configuration may be named with or without its extension, or by its folder.
fn config_at(path: &Path) -> Option<PathBuf> {
    let path = normalise(path);
    [path.with_added_extension("json"), path.join("tsconfig.json"), path].into_iter().find(|path| path.is_file())
}

fn read_config(path: &Path) -> Option<Value> {
    jsonc_parser::parse_to_serde_value(&read(path)?, &Default::default()).ok().filter(Value::is_object)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
