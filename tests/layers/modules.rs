//! Reads a crate's modules with tree-sitter: what each one names, and which types it adds methods to.
//!
//! Modules called `tests` are left out.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use tree_sitter::{Node, Parser};

/// A real chain of re-exports is far shorter. One that names itself, such as `use regex::regex`, has no end.
const MAX_REEXPORTS: usize = 8;

/// The segments of a path such as `store::files`. The crate's root has none.
type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// The names of its own items.
    defined: BTreeSet<String>,
    /// What each imported name stands for, as it is written.
    imports: BTreeMap<String, ItemPath>,
    globs: Vec<ItemPath>,
    /// Every path in its imports and its code.
    mentions: Vec<ItemPath>,
    /// The type of each `impl` block that is not for a trait.
    inherent_impls: Vec<ItemPath>,
}

pub struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    /// Each file comes as its path below `src`, with `/`, and its text.
    pub fn parse<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut parser, mut modules) = (Parser::new(), BTreeMap::new());
        parser.set_language(&tree_sitter_rust::LANGUAGE.into()).unwrap();
        for (file, text) in files {
            let segments = file.trim_end_matches(".rs").split('/').filter(|name| !["mod", "lib"].contains(name));
            let path: ItemPath = segments.map(str::to_owned).collect();
            if !path.iter().any(|name| name == "tests") {
                modules.insert(path, Module::read(parser.parse(text, None).unwrap().root_node(), text));
            }
        }
        Self(modules)
    }

    /// For each type, the number of files that have an inherent `impl` block for it.
    pub fn impl_file_counts(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for (path, module) in &self.0 {
            let types =
                module.inherent_impls.iter().map(|written| self.resolve(path, written, MAX_REEXPORTS).join("::"));
            for name in BTreeSet::from_iter(types) {
                *counts.entry(name).or_default() += 1;
            }
        }
        counts
    }

    /// Each group of sibling modules that import each other, with the imports that tie it together.
    ///
    /// A module counts together with all that is below it, and a name counts where it is defined, whoever re-exports
    /// it. `merged` may give several modules one name, and they are then taken for one.
    pub fn sibling_cycles(&self, merged: impl Fn(String) -> String) -> Vec<Vec<String>> {
        let mut examples = BTreeMap::new();
        for (from, module) in &self.0 {
            for item in module.mentions.iter().map(|written| self.resolve(from, written, MAX_REEXPORTS)) {
                let depth = from.iter().zip(&item).take_while(|(own, other)| own == other).count() + 1;
                if let (Some(own), Some(other)) = (from.get(..depth), item.get(..depth))
                    && self.0.contains_key(other)
                {
                    let edge = (merged(own.join("::")), merged(other.join("::")));
                    examples.entry(edge).or_insert_with(|| format!("{} uses {}", from.join("::"), item.join("::")));
                }
            }
        }
        examples.retain(|(from, to), _| from != to);
        let graph: DiGraphMap<_, ()> = examples.keys().map(|(from, to)| (from, to)).collect();
        let describe = |cycle: Vec<&String>| {
            let inside = examples.iter().filter(|((from, to), _)| cycle.contains(&from) && cycle.contains(&to));
            inside.map(|(_, example)| example.clone()).collect()
        };
        tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1).map(describe).collect()
    }

    /// The full path of the module or top-level item that a path means in the module `from`. A name that is not the
    /// crate's is taken for an item of the module that uses it.
    fn resolve(&self, from: &[String], written: &[String], reexports: usize) -> ItemPath {
        let mut path = from.to_vec();
        for (at, name) in written.iter().enumerate() {
            match name.as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "self" => {}
                _ => path = self.lookup(&path, name, reexports),
            }
            if at + 1 < written.len() && !self.0.contains_key(&path) {
                break;
            }
        }
        path
    }

    fn lookup(&self, path: &[String], name: &str, reexports: usize) -> ItemPath {
        let own = [path, &[name.to_owned()]].concat();
        let (Some(module), Some(reexports)) = (self.0.get(path), reexports.checked_sub(1)) else { return own };
        if self.is_defined(&own) {
            return own;
        }
        if let Some(imported) = module.imports.get(name) {
            return self.resolve(path, imported, reexports);
        }
        let globbed = module.globs.iter().filter(|glob| glob[0] != name);
        let mut found = globbed.map(|glob| self.lookup(&self.resolve(path, glob, reexports), name, reexports));
        found.find(|item| self.is_defined(item)).unwrap_or(own)
    }

    fn is_defined(&self, item: &[String]) -> bool {
        let Some((name, module)) = item.split_last() else { return true };
        self.0.contains_key(item) || self.0.get(module).is_some_and(|module| module.defined.contains(name))
    }
}

impl Module {
    fn read(root: Node, text: &str) -> Self {
        let (mut module, mut pending) = (Self::default(), vec![root]);
        while let Some(node) = pending.pop() {
            let name = node.child_by_field_name("name").map(|name| &text[name.byte_range()]);
            module.defined.extend(name.filter(|_| node.parent() == Some(root)).map(str::to_owned));
            match node.kind() {
                "mod_item" if name == Some("tests") => continue,
                "use_declaration" => {
                    module.import(&[], node.child_by_field_name("argument").unwrap(), text);
                    continue;
                }
                "scoped_identifier" | "scoped_type_identifier" => module.mentions.push(segments(node, text)),
                "impl_item" if node.child_by_field_name("trait").is_none() => {
                    module.inherent_impls.push(segments(node.child_by_field_name("type").unwrap(), text));
                }
                _ => {}
            }
            pending.extend(node.named_children(&mut node.walk()));
        }
        module
    }

    fn import(&mut self, prefix: &[String], node: Node, text: &str) {
        let extended = |node: Option<Node>| [prefix, &node.map_or_else(Vec::new, |it| segments(it, text))].concat();
        let field = |name| node.child_by_field_name(name);
        match node.kind() {
            "use_list" => node.named_children(&mut node.walk()).for_each(|item| self.import(prefix, item, text)),
            "scoped_use_list" => self.import(&extended(field("path")), field("list").unwrap(), text),
            "use_wildcard" => {
                self.globs.push(extended(node.named_child(0)));
                self.mentions.push(extended(node.named_child(0)));
            }
            kind => {
                let path = extended(if kind == "use_as_clause" { field("path") } else { Some(node) });
                let alias = field("alias").map(|alias| text[alias.byte_range()].to_owned());
                let name = alias.or_else(|| path.iter().rfind(|name| *name != "self").cloned());
                self.imports.extend(name.map(|name| (name, path.clone())));
                self.mentions.push(path);
            }
        }
    }
}

/// Generic arguments, and all after them, are dropped.
fn segments(node: Node, text: &str) -> ItemPath {
    let path = text[node.byte_range()].split('<').next().unwrap_or_default();
    path.split("::").map(|name| name.trim().to_owned()).collect()
}
