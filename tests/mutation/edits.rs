//! The kinds of edit. Each takes its names and code from the project, so that most edits change what something means.

use std::ops::Range;

use fastrand::Rng;

use super::text::{blocks_in, names_in, renamed};
use super::tree::Tree;

const SOURCES: &[&str] = &[
    "c", "cc", "cjs", "cpp", "cs", "dart", "go", "h", "hpp", "java", "js", "jsx", "kt", "mjs", "php", "py", "rb", "rs",
    "scala", "swift", "ts", "tsx",
];
const MANIFESTS: &[&str] = &["csproj", "json", "mod", "toml", "txt", "work", "yaml"];

/// Edits the file at a path and says how, or gives `None` if the file has no place for it.
type Edit = fn(&mut Mutator, &str) -> Option<String>;

const SOURCE_EDITS: [Edit; 15] = [
    Mutator::replace_name,
    Mutator::replace_name,
    Mutator::replace_name,
    Mutator::add_parameter,
    Mutator::rename_in_file,
    Mutator::rename_everywhere,
    Mutator::copy_block,
    Mutator::copy_block,
    Mutator::move_block,
    Mutator::swap_blocks,
    Mutator::delete_block,
    Mutator::shift_lines,
    Mutator::copy_file,
    Mutator::move_file,
    Mutator::delete_file,
];
const MANIFEST_EDITS: [Edit; 4] =
    [Mutator::replace_name, Mutator::delete_block, Mutator::move_file, Mutator::delete_file];

pub struct Mutator {
    pub tree: Tree,
    original: Tree,
    random: Rng,
}

impl Mutator {
    pub fn new(original: &Tree, seed: u64) -> Self {
        Self { tree: original.clone(), original: original.clone(), random: Rng::with_seed(seed) }
    }

    /// Changes the tree, and says how.
    pub fn edit(&mut self) -> String {
        let before = self.tree.clone();
        loop {
            let description = match self.random.u8(..10) {
                0 => self.edit_one_of(MANIFESTS, &MANIFEST_EDITS),
                1 | 2 => self.revert(),
                _ => self.edit_one_of(SOURCES, &SOURCE_EDITS),
            };
            match description {
                Some(description) if self.tree != before => return description,
                _ => self.tree.clone_from(&before),
            }
        }
    }

    fn edit_one_of(&mut self, extensions: &[&str], edits: &[Edit]) -> Option<String> {
        let path = self.some_path(extensions)?;
        let edit = self.random.choice(edits)?;
        Some(format!("{path}: {}", edit(self, &path)?))
    }

    fn revert(&mut self) -> Option<String> {
        let paths = self.tree.keys().chain(self.original.keys());
        let changed: Vec<_> = paths.filter(|path| self.tree.get(*path) != self.original.get(*path)).cloned().collect();
        let path = self.random.choice(changed)?;
        match self.original.get(&path) {
            Some(text) => self.tree.insert(path.clone(), text.clone()),
            None => self.tree.remove(&path),
        };
        Some(format!("{path}: revert"))
    }

    /// Depending on where it falls, this changes a body, a signature, a supertype or an import.
    fn replace_name(&mut self, path: &str) -> Option<String> {
        let (range, old) = self.some_name(path)?;
        let new = self.name_like(&old, path)?;
        self.splice(path, range, &new)
    }

    fn add_parameter(&mut self, path: &str) -> Option<String> {
        let text = &self.tree[path];
        let (at, _) = self.random.choice(text.match_indices(')').collect::<Vec<_>>())?;
        let comma = if text[..at].ends_with('(') { "" } else { ", " };
        let parameter = match extension_of(path) {
            "go" => "added int",
            "rs" => "added: u8",
            "c" | "cc" | "cpp" | "cs" | "dart" | "h" | "hpp" | "java" => "int added",
            "kt" | "scala" | "swift" => "added: Int",
            "php" => "$added",
            _ => "added",
        };
        self.splice(path, at..at, &format!("{comma}{parameter}"))
    }

    fn rename_in_file(&mut self, path: &str) -> Option<String> {
        let (_, old) = self.some_name(path)?;
        let new = self.name_like(&old, path)?;
        let text = self.tree.get_mut(path)?;
        *text = renamed(text, &old, &new);
        Some(format!("rename {old} to {new}"))
    }

    fn rename_everywhere(&mut self, path: &str) -> Option<String> {
        let (_, old) = self.some_name(path)?;
        let new = format!("{old}2");
        self.tree.values_mut().for_each(|text| *text = renamed(text, &old, &new));
        Some(format!("rename {old} to {new} in every file"))
    }

    /// At the top level this adds an export or an import, and in a type a member or an override.
    fn copy_block(&mut self, path: &str) -> Option<String> {
        let source = self.some_path(&[extension_of(path)])?;
        let block = self.random.choice(blocks_in(&self.tree[&source]))?;
        let code = self.tree[&source][block.range].to_owned();
        self.insert(path, &code, block.indent)
    }

    fn move_block(&mut self, path: &str) -> Option<String> {
        let target = if self.random.bool() { path.to_owned() } else { self.some_path(&[extension_of(path)])? };
        let block = self.random.choice(blocks_in(&self.tree[path]))?;
        let code = self.tree[path][block.range.clone()].to_owned();
        let removal = self.splice(path, block.range, "")?;
        Some(format!("{removal}; {target}: {}", self.insert(&target, &code, block.indent)?))
    }

    /// No text changes, and only the order of a block and the next of its depth does.
    fn swap_blocks(&mut self, path: &str) -> Option<String> {
        let (text, blocks) = (&self.tree[path], blocks_in(&self.tree[path]));
        let first = self.random.choice(&blocks)?;
        let second = blocks.iter().find(|it| it.range.start >= first.range.end && it.indent == first.indent)?;
        let parts = [second.range.clone(), first.range.end..second.range.start, first.range.clone()];
        let swapped = parts.map(|part| &text[part]).concat();
        self.splice(path, first.range.start..second.range.end, &swapped)
    }

    fn delete_block(&mut self, path: &str) -> Option<String> {
        let block = self.random.choice(blocks_in(&self.tree[path]))?;
        self.splice(path, block.range, "")
    }

    fn shift_lines(&mut self, path: &str) -> Option<String> {
        let start = self.random.choice(blocks_in(&self.tree[path]))?.range.start;
        self.splice(path, start..start, "\n")
    }

    /// The copy takes the folder of one file and the name of another, so it may hide or replace a module.
    fn copy_file(&mut self, path: &str) -> Option<String> {
        let (neighbour, namesake) = (self.some_path(SOURCES)?, self.some_path(&[extension_of(path)])?);
        let folder = match self.random.u8(..4) {
            0 => format!("{}/", neighbour.rsplit_once('.')?.0),
            _ => neighbour.strip_suffix(name_of(&neighbour))?.to_owned(),
        };
        let target = folder + name_of(if self.random.bool() { path } else { &namesake });
        self.tree.insert(target.clone(), self.tree[path].clone());
        Some(format!("copy to {target}"))
    }

    fn move_file(&mut self, path: &str) -> Option<String> {
        Some(format!("{} and {}", self.copy_file(path)?, self.delete_file(path)?))
    }

    fn delete_file(&mut self, path: &str) -> Option<String> {
        self.tree.remove(path).map(|_| "delete".to_owned())
    }

    fn some_path(&mut self, extensions: &[&str]) -> Option<String> {
        let paths: Vec<_> = self.tree.keys().filter(|path| extensions.contains(&extension_of(path))).collect();
        self.random.choice(paths).cloned()
    }

    fn some_name(&mut self, path: &str) -> Option<(Range<usize>, String)> {
        let name = self.random.choice(names_in(&self.tree[path]).collect::<Vec<_>>())?;
        Some((name.range(), name.as_str().to_owned()))
    }

    /// Capitals tell types from values well enough.
    fn name_like(&mut self, old: &str, path: &str) -> Option<String> {
        let source = if self.random.bool() { path.to_owned() } else { self.some_path(SOURCES)? };
        let is_capital = |name: &str| name.starts_with(char::is_uppercase);
        let names = names_in(&self.tree[&source]).map(|name| name.as_str());
        let alike: Vec<_> = names.filter(|name| is_capital(name) == is_capital(old)).collect();
        self.random.choice(alike).map(str::to_owned)
    }

    fn insert(&mut self, path: &str, code: &str, indent: usize) -> Option<String> {
        let siblings: Vec<_> = blocks_in(&self.tree[path]).into_iter().filter(|block| block.indent == indent).collect();
        let sibling = self.random.choice(siblings)?.range;
        let at = if self.random.bool() { sibling.start } else { sibling.end };
        self.splice(path, at..at, code)
    }

    fn splice(&mut self, path: &str, range: Range<usize>, new: &str) -> Option<String> {
        let text = self.tree.get_mut(path)?;
        let line = text[..range.start].matches('\n').count() + 1;
        let description = format!("line {line}, {:?} becomes {new:?}", &text[range.clone()]);
        text.replace_range(range, new);
        Some(description)
    }
}

fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

fn extension_of(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}
