//! OCaml's modules, by the libraries that `dune` files describe.

use serde::{Deserialize, Serialize};

use super::paths::file_stems;
use super::{ManifestFile, Paths, Resolved, Resolver, Tree};
use crate::base::{RelPath, RelPathBuf};

/// What one `dune` file builds.
#[derive(Default, Serialize, Deserialize)]
pub struct DuneFile {
    libraries: Vec<String>,
    /// Other folders name its modules without the library's name.
    is_unwrapped: bool,
    has_subfolders: bool,
}

impl DuneFile {
    pub fn read(text: &str) -> Self {
        let code = text.lines().map(|line| line.split(';').next().unwrap_or_default());
        let words: Vec<_> =
            code.flat_map(|line| line.split(['(', ')', ' ', '\t'])).filter(|it| !it.is_empty()).collect();
        let name_in = |stanza: &[&str]| stanza.windows(2).find(|pair| pair[0] == "name").map(|pair| pair[1].to_owned());
        Self {
            libraries: words.split(|word| *word == "library").skip(1).filter_map(name_in).collect(),
            is_unwrapped: words.windows(2).any(|pair| pair == ["wrapped", "false"]),
            has_subfolders: words.windows(2).any(|pair| pair[0] == "include_subdirs" && pair[1] != "no"),
        }
    }
}

pub struct DuneResolver {
    /// Each with its folder.
    builds: Vec<(RelPathBuf, DuneFile)>,
    paths: Paths,
}

impl DuneResolver {
    pub fn new(manifests: &[ManifestFile], paths: Paths) -> Self {
        let build = |it: &ManifestFile| Some((it.path.parent().to_owned(), DuneFile::deserialize(&it.fields).ok()?));
        Self { builds: manifests.iter().filter_map(build).collect(), paths }
    }

    fn build_of(&self, path: &RelPath) -> Option<&(RelPathBuf, DuneFile)> {
        path.parents().enumerate().find_map(|(height, folder)| {
            self.builds.iter().find(|(own, build)| own == folder && (height == 0 || build.has_subfolders))
        })
    }

    fn library(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> Option<Resolved> {
        let has_it = |(_, build): &&(RelPathBuf, DuneFile)| {
            !build.is_unwrapped && file_stems(name).any(|stem| build.libraries.contains(&stem))
        };
        let (folder, _) = self.builds.iter().filter(has_it).max_by_key(|(folder, _)| folder.shared_components(from))?;
        Some(file_in(tree, folder, name).map_or_else(|| Resolved::Folder(folder.clone()), Resolved::File))
    }
}

fn file_in(tree: &mut dyn Tree, folder: &RelPath, module: &str) -> Option<RelPathBuf> {
    let names = file_stems(module).flat_map(|stem| ["ml", "mli"].map(|extension| format!("{stem}.{extension}")));
    names.map(|name| folder.join(&name)).find(|path| tree.has_file(path))
}

impl Resolver for DuneResolver {
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        self.ambient(tree, from, specifier)
    }

    fn child(&self, tree: &mut dyn Tree, parent: &RelPath, name: &str) -> Resolved {
        file_in(tree, parent, name).map_or(Resolved::Missing, Resolved::File)
    }

    fn ambient(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> Resolved {
        // In `list.ml`, `List` is some other module.
        let is_other = |path: &RelPath| path.as_str().trim_end_matches('i') != from.as_str().trim_end_matches('i');
        let beside = file_in(tree, from.parent(), name).map(Resolved::File);
        let is_usable = |found: &Resolved| !matches!(found, Resolved::File(path) if !is_other(path));
        if let Some(found) = beside.filter(is_usable).or_else(|| self.library(tree, from, name).filter(is_usable)) {
            return found;
        }
        let own = self.build_of(from).map(|(folder, _)| folder);
        let is_visible = |path: &RelPath| match self.build_of(path) {
            Some((folder, build)) => build.is_unwrapped || own == Some(folder),
            None => own.is_none(),
        };
        match self.paths.ambient(tree, from, name) {
            Resolved::File(path) if is_other(&path) && is_visible(&path) => Resolved::File(path),
            _ => Resolved::Missing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::modules::ResolverKind;

    #[test]
    fn a_wrapped_library_shows_its_modules_only_under_its_name() {
        let manifests = [
            ("bin/dune", "(executable (name main))"),
            ("kit/dune", "; (wrapped false)\n(library\n (public_name shop-kit)\n (name kit))"),
            ("flat/dune", "(library (name flat) (wrapped false))"),
        ];
        let paths = toml::from_str("files = ['{}.ml']\nambient = true\nanywhere = true").unwrap();
        let dune =
            DuneResolver::new(&manifests.map(|(path, text)| ManifestFile::read(ResolverKind::Dune, path, text)), paths);
        let find = |from, name| dune.ambient(&mut ["kit/text.ml", "flat/log.ml"].as_slice(), RelPath::new(from), name);
        assert_eq!(find("bin/main.ml", "Kit"), Resolved::Folder("kit".into()));
        assert_eq!(find("bin/main.ml", "Log"), Resolved::File("flat/log.ml".into()));
        assert_eq!(find("bin/main.ml", "Text"), Resolved::Missing);
        assert_eq!(find("kit/other.ml", "Text"), Resolved::File("kit/text.ml".into()));
        assert_eq!(find("kit/text.ml", "Text"), Resolved::Missing);
    }
}
