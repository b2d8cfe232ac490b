//! Git's rules for which files of a folder count, and which are generated.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::workspace::git::checkout::{Checkout, Tracked};
use crate::workspace::git::patterns::{GeneratedPatterns, IgnorePatterns};
use crate::workspace::stamp::Inputs;

pub const IGNORE_FILE: &str = ".gitignore";
pub const ATTRIBUTES_FILE: &str = ".gitattributes";
/// Git passes over a file of rules that is larger.
const MAX_RULES_BYTES: u64 = 100 << 20;

/// The rules that hold in one folder.
#[derive(Clone, Default)]
pub struct IgnoreRules {
    /// The path from the top of the checkout to this folder: empty, or with a final slash.
    prefix: String,
    /// Weakest first, each with the length of `prefix` in the folder that holds it.
    ignore_files: Vec<(usize, Arc<IgnorePatterns>)>,
    /// Likewise.
    attributes_files: Vec<(usize, Arc<GeneratedPatterns>)>,
    tracked: Arc<Tracked>,
    ignores_case: bool,
    /// A pattern matches this folder or one around it, so only tracked files count.
    is_ignored: bool,
}

impl IgnoreRules {
    /// The rules at the top of a checkout, before its own ignore file.
    pub fn of_checkout(top: &Path, inputs: &Inputs, problems: &mut Vec<String>) -> Self {
        let checkout = Checkout::open(top, inputs);
        let tracked = checkout.tracked(inputs).unwrap_or_else(|error| {
            problems.push(format!("{}: {error}, so ignored files that git tracks are left out", top.display()));
            Tracked::default()
        });
        let mut rules = Self { tracked: Arc::new(tracked), ignores_case: checkout.ignores_case(), ..Self::default() };
        for file in checkout.ignore_files(top) {
            inputs.add(&file);
            rules.add(&file, fs::metadata(&file));
        }
        rules
    }

    /// What a root inherits from the checkout that it is a part of, before its own ignore file.
    pub fn of_root(root: &Path, inputs: &Inputs, problems: &mut Vec<String>) -> Self {
        let Some(top) = Checkout::top_of(root) else { return Self::default() };
        let (mut rules, mut folder) = (Self::of_checkout(top, inputs, problems), top.to_owned());
        for name in root.strip_prefix(top).into_iter().flatten() {
            inputs.add(&folder.join(IGNORE_FILE));
            inputs.add(&folder.join(ATTRIBUTES_FILE));
            rules.add_ignore_file_of(&folder);
            rules.add_attributes_file_of(&folder);
            rules = rules.inside(&name.to_string_lossy());
            folder.push(name);
        }
        // A root that the checkout ignores is a project of its own, and inherits no rules.
        if rules.is_ignored { Self::default() } else { rules }
    }

    /// Like git, this follows no link in the tree.
    pub fn add_ignore_file_of(&mut self, folder: &Path) {
        let file = folder.join(IGNORE_FILE);
        self.add(&file, fs::symlink_metadata(&file));
    }

    fn add(&mut self, file: &Path, metadata: std::io::Result<fs::Metadata>) {
        if let Some(bytes) = read(file, metadata) {
            self.ignore_files.push((self.prefix.len(), Arc::new(IgnorePatterns::parse(&bytes, self.ignores_case))));
        }
    }

    pub fn add_attributes_file_of(&mut self, folder: &Path) {
        let file = folder.join(ATTRIBUTES_FILE);
        if let Some(bytes) = read(&file, fs::symlink_metadata(&file)) {
            let patterns = GeneratedPatterns::parse(&bytes, self.ignores_case);
            self.attributes_files.push((self.prefix.len(), Arc::new(patterns)));
        }
    }

    pub fn marks_generated(&self, name: &str) -> bool {
        let mut strongest_first = self.attributes_files.iter().rev();
        strongest_first.find_map(|(base, patterns)| patterns.marks(&self.path_of(name)[*base..])).unwrap_or(false)
    }

    /// The rules in a subfolder, before its own ignore file.
    pub fn inside(&self, name: &str) -> Self {
        let path = self.path_of(name);
        Self { is_ignored: self.ignores(&path, true), prefix: path + "/", ..self.clone() }
    }

    pub fn counts_file(&self, name: &str) -> bool {
        let path = self.path_of(name);
        self.tracked.has(&path) || !self.ignores(&path, false)
    }

    pub fn tracks_file(&self, name: &str) -> bool {
        self.tracked.has(&self.path_of(name))
    }

    /// Whether anything in this folder can count.
    pub fn counts_folder(&self) -> bool {
        !self.is_ignored || self.tracks_files() || self.tracked.has(self.prefix.trim_end_matches('/'))
    }

    /// Whether the checkout tracks files in this folder, which it does not in a submodule.
    pub fn tracks_files(&self) -> bool {
        self.tracked.has_any_below(self.prefix.trim_end_matches('/'))
    }

    fn path_of(&self, name: &str) -> String {
        [&self.prefix, name].concat()
    }

    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let mut strongest_first = self.ignore_files.iter().rev();
        self.is_ignored
            || strongest_first.find_map(|(base, patterns)| patterns.ignores(&path[*base..], is_folder)).unwrap_or(false)
    }
}

fn read(file: &Path, metadata: std::io::Result<fs::Metadata>) -> Option<Vec<u8>> {
    metadata.ok().filter(|metadata| metadata.is_file() && metadata.len() < MAX_RULES_BYTES)?;
    fs::read(file).ok()
}
