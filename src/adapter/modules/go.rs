//! Go's import paths, by the `module` line of each `go.mod`.

use super::{ManifestFile, Resolved, Resolver, Tree, folder_of, folders_around, join};

pub struct Go {
    /// Each module's path with its folder, the longest path first.
    modules: Vec<(String, String)>,
}

impl Go {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let module_of = |manifest: &ManifestFile| {
            Some((manifest.fields.as_str()?.to_owned(), folder_of(&manifest.path).to_owned()))
        };
        let mut modules: Vec<_> = manifests.iter().filter_map(module_of).collect();
        modules.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        Self { modules }
    }
}

pub fn module_path(text: &str) -> Option<&str> {
    let rest = text.lines().find_map(|line| line.trim().strip_prefix("module"))?;
    Some(rest.split_whitespace().next()?.trim_matches('"'))
}

impl Resolver for Go {
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved {
        let in_module = |(path, folder): &(String, String)| {
            let rest = specifier.strip_prefix(path).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
            Some((folders_around(from).all(|own| own != folder), join(folder, rest)))
        };
        // Two modules may have one name, and then the file's own is meant.
        let mut candidates: Vec<_> = self.modules.iter().filter_map(in_module).collect();
        candidates.sort_by_key(|(is_other_module, _)| *is_other_module);
        let mut folders: Vec<_> = candidates.into_iter().map(|(_, folder)| folder).collect();
        // Without a go.mod, the project's own path is some unknown start of a path that names a host.
        if self.modules.is_empty() && specifier.split('/').next().is_some_and(|host| host.contains('.')) {
            folders.extend(specifier.match_indices('/').map(|(at, _)| specifier[at + 1..].to_owned()));
        }
        folders.into_iter().find(|folder| tree.has_folder(folder)).map_or(Resolved::Library, Resolved::Folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_path_leads_into_the_module_that_owns_it() {
        let manifests = [("go.mod", "module shop.test/app // main\n"), ("tools/go.mod", "module shop.test/app/kit\n")];
        let go = Go::new(&manifests.map(|(path, text)| ManifestFile::read("go", path, text)));
        let resolve =
            |specifier| go.resolve(&mut ["cart/cart.go", "tools/lint/lint.go"].as_slice(), "main.go", specifier);
        assert_eq!(resolve("shop.test/app/cart"), Resolved::Folder("cart".into()));
        assert_eq!(resolve("shop.test/app/kit/lint"), Resolved::Folder("tools/lint".into()));
        assert_eq!(resolve("shop.test/apple/cart"), Resolved::Library);
    }
}
