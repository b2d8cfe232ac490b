//! What `tsconfig.json` and `jsconfig.json` say about module names.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{folder_of, join};

pub const FIELDS: &[&str] = &[
    "extends",
    "references.*.path",
    "compilerOptions.baseUrl",
    "compilerOptions.outDir",
    "compilerOptions.rootDir",
    "compilerOptions.paths",
];

/// Deeper chains of `extends` are taken to be cycles.
const MAX_EXTENDS: usize = 16;

/// The options of one config, with its `extends` applied. Folders are relative to the project's root.
#[derive(Clone, Default)]
pub struct Options {
    pub base_url: Option<String>,
    pub out_dir: Option<String>,
    pub root_dir: Option<String>,
    paths: Vec<(String, Vec<String>)>,
    /// The folder of the config that wrote `paths`.
    paths_folder: String,
}

impl Options {
    /// `locate` turns the value of an `extends` into the path of a config.
    pub fn load(path: &str, configs: &FxHashMap<&str, Value>, locate: &dyn Fn(&str, &str) -> String) -> Self {
        let mut options = Self::default();
        options.apply(path, configs, locate, &mut Vec::new());
        // A config that only lists `references` leaves the options to those.
        let references = configs.get(path).and_then(|config| config["references"].as_array());
        for reference in references.into_iter().flatten().filter_map(|reference| reference["path"].as_str()) {
            let reference = join(folder_of(path), reference);
            if options.paths.is_empty() && folder_of(&reference) == folder_of(path) {
                options.apply(&reference, configs, locate, &mut Vec::new());
            }
        }
        options
    }

    fn apply(
        &mut self,
        path: &str,
        configs: &FxHashMap<&str, Value>,
        locate: &dyn Fn(&str, &str) -> String,
        seen: &mut Vec<String>,
    ) {
        let spellings = [path.to_owned(), format!("{path}.json"), join(path, "tsconfig.json")];
        let Some((&path, config)) = spellings.iter().find_map(|path| configs.get_key_value(path.as_str())) else {
            return;
        };
        if seen.len() > MAX_EXTENDS || seen.iter().any(|earlier| earlier == path) {
            return;
        }
        seen.push(path.to_owned());
        let folder = folder_of(path);
        for parent in strings(&config["extends"]) {
            self.apply(&locate(folder, parent), configs, locate, seen);
        }
        let options = &config["compilerOptions"];
        for (key, slot) in
            [("baseUrl", &mut self.base_url), ("outDir", &mut self.out_dir), ("rootDir", &mut self.root_dir)]
        {
            if let Some(relative) = options[key].as_str() {
                *slot = Some(join(folder, relative));
            }
        }
        if let Some(paths) = options["paths"].as_object() {
            let targets = |value| strings(value).into_iter().map(str::to_owned).collect();
            self.paths = paths.iter().map(|(pattern, value)| (pattern.clone(), targets(value))).collect();
            self.paths_folder = folder.to_owned();
        }
    }

    /// The paths that a bare specifier may stand for, in the order that the compiler tries them.
    pub fn candidates(&self, specifier: &str) -> Vec<String> {
        let matches = self.paths.iter().filter_map(|(pattern, targets)| Some((wildcard(pattern, specifier)?, targets)));
        let base = self.base_url.as_deref().unwrap_or(&self.paths_folder);
        let best = matches.min_by_key(|(star, _)| star.len());
        let mapped =
            best.into_iter().flat_map(|(star, targets)| targets.iter().map(move |to| to.replacen('*', star, 1)));
        mapped.map(|target| join(base, &target)).chain(self.base_url.iter().map(|base| join(base, specifier))).collect()
    }
}

/// What the `*` of `pattern` stands for in `text`; empty when a pattern without one equals it.
pub fn wildcard<'t>(pattern: &str, text: &'t str) -> Option<&'t str> {
    match pattern.split_once('*') {
        Some((prefix, suffix)) => text.strip_prefix(prefix)?.strip_suffix(suffix),
        None => (pattern == text).then_some(""),
    }
}

/// Every string in a JSON value, however it is nested.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
