//! Imports that name a file by its path, in the way that `[modules.paths]` describes.

use serde::Deserialize;

use super::{Resolved, Resolver, Tree, files_ending_in};
use crate::base::{RelPath, RelPathBuf};

/// How the resolver `"paths"` finds the file for a specifier. One that starts with `./` or `../` is a path from the
/// importing file's folder. Any other is tried from that folder and then from each one around it, below each of the
/// `roots`. If no file of the project could be meant, it names a library.
///
/// This finds `src/shop/cart.lua` or `src/shop/cart/init.lua` for `shop.cart`:
///
/// ```toml
/// [modules.paths]
/// separator = "."
/// files = ["{}.lua", "{}/init.lua"]
/// roots = ["", "src"]
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Paths {
    /// What stands for `/` in a specifier, such as `"."`. For a name that holds its namespace, see `separator` in
    /// `[modules]`.
    separator: Option<String>,
    /// The files that a specifier may mean, best first, with `{}` in its place.
    pub files: Vec<String>,
    /// A specifier may also mean a folder, if it means no file.
    folders: bool,
    /// The module `a` has the module `a/b` as its member `b`, unless it defines that name, as a package does in Python.
    /// This implies `folders`.
    submodules: bool,
    /// The folders in which a specifier may start, below the importing file's folder or one around it.
    roots: Vec<String>,
    /// Every specifier is a path from the importing file's folder, even without `./`.
    relative: bool,
    /// If nothing else is found, the nearest file whose path ends with the specifier is meant, as with C's include
    /// folders.
    anywhere: bool,
    /// A capitalised name means the module of that name without any import, as in OCaml. The file's name may start in
    /// lower case.
    pub ambient: bool,
    /// The specifiers of the standard library. One that is not found nearby is a library's, even if some other file has
    /// such a name.
    standard: Vec<String>,
}

impl Default for Paths {
    fn default() -> Self {
        let (separator, folders, submodules, relative, anywhere, ambient, standard) = Default::default();
        Self {
            separator,
            files: vec!["{}".into()],
            folders,
            submodules,
            roots: vec![String::new()],
            relative,
            anywhere,
            ambient,
            standard,
        }
    }
}

impl Paths {
    fn has_folders(&self) -> bool {
        self.folders || self.submodules
    }

    /// What `files` puts after a specifier, best first.
    fn endings(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter_map(|file| file.rsplit_once("{}")).map(|(_, ending)| ending)
    }

    fn below(&self, tree: &mut dyn Tree, folder: &RelPath, path: &str) -> Option<Resolved> {
        let mut files = self.files.iter().map(|file| folder.join(file.replace("{}", path)));
        let file = files.find(|file| tree.has_file(file)).map(Resolved::File);
        file.or_else(|| {
            Some(folder.join(path)).filter(|it| self.has_folders() && tree.has_folder(it)).map(Resolved::Folder)
        })
    }

    fn nearest(&self, tree: &mut dyn Tree, from: &RelPath, path: &str) -> Option<RelPathBuf> {
        self.files.iter().find_map(|file| {
            let ending = format!("/{}", file.replace("{}", path));
            let candidates = tree
                .files_named(RelPath::new(&ending).file_name())
                .into_iter()
                .filter(|path| path.as_str().ends_with(&ending));
            candidates.rev().max_by_key(|path| path.parent().shared_components(from))
        })
    }

    /// The files that `path` could mean from a folder that only the build knows, or under a prefix that it maps.
    fn candidates(&self, tree: &mut dyn Tree, from: &RelPath, path: &str) -> Vec<RelPathBuf> {
        let whole = RelPath::ROOT.join(path);
        let whole = whole.as_str().trim_start_matches("../");
        let mut found = Vec::new();
        for ending in [whole].into_iter().chain(whole.split_once('/').map(|(_, rest)| rest)) {
            self.files
                .iter()
                .for_each(|file| found.extend(files_ending_in(tree, RelPath::new(&file.replace("{}", ending)))));
            found.retain(|file| file != from);
            if !found.is_empty() {
                break;
            }
        }
        found
    }
}

/// What the file of a module with a capitalised name may be called.
pub fn file_stems(name: &str) -> impl Iterator<Item = String> {
    let rest = name.strip_prefix(|initial: char| initial.is_ascii_uppercase());
    rest.into_iter().flat_map(|rest| [name.to_owned(), name[..1].to_ascii_lowercase() + rest])
}

impl Resolver for Paths {
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        let is_dotted = specifier.starts_with("./") || specifier.starts_with("../");
        let is_standard = self.standard.iter().any(|name| name == specifier);
        if self.relative || is_dotted && !self.anywhere {
            // Where modules are folders, a bare name is an address in a registry. Otherwise the build defines it.
            let is_library = is_standard || self.has_folders() && !is_dotted;
            let unknown = if is_library { Resolved::Library } else { Resolved::Missing };
            return self.below(tree, from.parent(), specifier).unwrap_or(unknown);
        }
        let separator = self.separator.as_deref().filter(|_| !is_dotted).unwrap_or("/");
        let path = specifier.replace(separator, "/");
        let mut starts = from.parents().flat_map(|folder| self.roots.iter().map(|root| folder.join(root)));
        if let Some(nearby) = starts.find_map(|start| self.below(tree, &start, &path)) {
            return nearby;
        }
        if is_standard {
            return Resolved::Library;
        }
        let elsewhere = self.anywhere.then(|| self.nearest(tree, from, &path)).flatten();
        elsewhere.map_or_else(|| Resolved::library_unless(self.candidates(tree, from, &path)), Resolved::File)
    }

    fn child(&self, tree: &mut dyn Tree, parent: &RelPath, name: &str) -> Resolved {
        if !self.submodules {
            return Resolved::Missing;
        }
        // The longest ending counts, so that `a/init.lua` is the module `a`, and not `a/init`.
        let folder = self.endings().filter_map(|it| parent.as_str().strip_suffix(it)).min_by_key(|it| it.len());
        let path = folder.map_or(parent, RelPath::new).join(name);
        let file = self.endings().map(|ending| path.with_suffix(ending)).find(|file| tree.has_file(file));
        let folder = || tree.has_folder(&path).then_some(Resolved::Folder(path));
        file.map(Resolved::File).or_else(folder).unwrap_or(Resolved::Missing)
    }

    fn ambient(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> Resolved {
        let names = file_stems(name).filter(|_| self.ambient);
        let mut found = names.map(|name| self.resolve(tree, from, &name));
        found.find(|it| matches!(it, Resolved::File(path) if path != from)).unwrap_or(Resolved::Missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(rules: &str, files: &[&str], from: &str, specifier: &str) -> Resolved {
        toml::from_str::<Paths>(rules).unwrap().resolve(&mut { files }, from.into(), specifier)
    }

    #[test]
    fn a_file_is_found_nearby_first_and_then_by_its_ending() {
        let files = ["app/util.h", "lib/include/kit/db.h", "lib/src/util.h", "lib/src/port/string.h"];
        let resolve = |specifier| resolve("anywhere = true\nstandard = ['string.h']", &files, "app/main.c", specifier);
        assert_eq!(resolve("util.h"), Resolved::File("app/util.h".into()));
        assert_eq!(resolve("kit/db.h"), Resolved::File("lib/include/kit/db.h".into()));
        assert_eq!(resolve("string.h"), Resolved::Library);
    }

    #[test]
    fn a_dotted_name_is_looked_for_below_each_root() {
        let rules = "separator = '.'\nfiles = ['{}.lua', '{}/init.lua']\nroots = ['', 'lua']";
        let resolve = |specifier| resolve(rules, &["lua/kit/init.lua", "other/json.lua"], "spec/a.lua", specifier);
        assert_eq!(resolve("kit"), Resolved::File("lua/kit/init.lua".into()));
        assert_eq!(resolve("kit.init"), Resolved::File("lua/kit/init.lua".into()));
        assert_eq!(resolve("json"), Resolved::Unresolved(vec!["other/json.lua".into()]));
        assert_eq!(resolve("rock.json"), Resolved::Unresolved(vec!["other/json.lua".into()]));
        assert_eq!(resolve("socket"), Resolved::Library);
    }

    #[test]
    fn a_relative_path_starts_only_at_its_own_folder() {
        let resolve = |specifier| resolve("folders = true", &["net/main.tf"], "app/main.tf", specifier);
        assert_eq!(resolve("../net"), Resolved::Folder("net".into()));
        assert_eq!(resolve("./net"), Resolved::Missing);
    }

    #[test]
    fn a_name_that_only_the_build_explains_is_no_library() {
        let resolve = |specifier| resolve("relative = true\nstandard = ['std']", &["kit/root.zig"], "a.zig", specifier);
        assert_eq!(resolve("kit"), Resolved::Missing);
        assert_eq!(resolve("std"), Resolved::Library);
    }
}
