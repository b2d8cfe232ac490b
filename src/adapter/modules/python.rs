//! Python's imports: relative ones, packages, namespace packages and `src` layouts.

use super::{ManifestFile, Resolved, Resolver, Tree, folder_of, folders_around, join, name_of};

pub struct Python {
    /// Folders that hold an installable project's top-level packages.
    roots: Vec<String>,
}

impl Python {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let projects = manifests.iter().map(|manifest| folder_of(&manifest.path)).chain([""]);
        let mut roots: Vec<_> = projects.flat_map(|folder| ["", "src", "lib"].map(|sub| join(folder, sub))).collect();
        roots.sort();
        roots.dedup();
        Self { roots }
    }

    fn absolute(&self, tree: &mut dyn Tree, from: &str, path: &str) -> Resolved {
        // A script or test sees its neighbours; a module inside a package does not.
        let nearby: Vec<_> = folders_around(from).filter(|folder| !is_package(tree, folder)).collect();
        let near_sources = nearby.iter().map(|folder| join(folder, "src"));
        let roots = nearby.iter().map(ToString::to_string).chain(near_sources).chain(self.roots.iter().cloned());
        let top = path.split('/').next().unwrap_or(path);
        let mut fallback = Resolved::Library;
        for root in roots {
            let package = module_at(tree, &join(&root, top));
            if package == Resolved::Missing {
                continue;
            }
            match (package, module_at(tree, &join(&root, path))) {
                (_, found @ Resolved::File(_)) | (Resolved::File(_), found @ Resolved::Folder(_)) => return found,
                // A folder without `__init__.py` loses to any other module of its name.
                (_, folder @ Resolved::Folder(_)) if fallback == Resolved::Library => fallback = folder,
                _ => {}
            }
        }
        fallback
    }
}

impl Resolver for Python {
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved {
        // Only a notebook's `%run` names a file, and it may leave out the ending.
        if let Some(path) = specifier.contains('/').then(|| join(folder_of(from), specifier)) {
            let mut files = ["", ".py", ".ipynb"].into_iter().map(|ending| format!("{path}{ending}"));
            return files
                .find(|file| !specifier.starts_with('/') && tree.has_file(file))
                .map_or(Resolved::Missing, Resolved::File);
        }
        let dotted: String = specifier.split_whitespace().collect();
        let path = dotted.trim_start_matches('.').replace('.', "/");
        match dotted.len() - path.len() {
            0 => self.absolute(tree, from, &path),
            dots => match folders_around(from).nth(dots - 1) {
                Some(package) => module_at(tree, &join(package, &path)),
                None => Resolved::Missing,
            },
        }
    }

    fn child(&self, tree: &mut dyn Tree, parent: &str, name: &str) -> Resolved {
        let folder = if name_of(parent).starts_with("__init__.") { folder_of(parent) } else { parent };
        module_at(tree, &join(folder, name))
    }
}

fn is_package(tree: &mut dyn Tree, folder: &str) -> bool {
    tree.has_file(&join(folder, "__init__.py"))
}

fn module_at(tree: &mut dyn Tree, path: &str) -> Resolved {
    let is_folder = tree.has_folder(path);
    for ending in ["py", "pyi"] {
        let package = is_folder.then(|| join(path, &["__init__.", ending].concat()));
        if let Some(file) = package.into_iter().chain([[path, ".", ending].concat()]).find(|file| tree.has_file(file)) {
            return Resolved::File(file);
        }
    }
    if is_folder { Resolved::Folder(path.to_owned()) } else { Resolved::Missing }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: &[&str] =
        &["src/shop/__init__.py", "src/shop/json.py", "src/shop/cart.py", "tests/helpers.py", "plugins/pay/card.py"];

    fn resolve(from: &str, specifier: &str) -> Resolved {
        Python::new(&[]).resolve(&mut { FILES }, from, specifier)
    }

    #[test]
    fn finds_src_layouts_neighbours_and_namespace_packages() {
        assert_eq!(resolve("tests/test_cart.py", "shop.cart"), Resolved::File("src/shop/cart.py".into()));
        assert_eq!(resolve("tests/test_cart.py", "helpers"), Resolved::File("tests/helpers.py".into()));
        assert_eq!(resolve("tests/test_cart.py", "plugins.pay"), Resolved::Folder("plugins/pay".into()));
    }

    #[test]
    fn a_package_member_does_not_hide_a_library() {
        assert_eq!(resolve("src/shop/cart.py", "json"), Resolved::Library);
        assert_eq!(resolve("src/shop/cart.py", ".json"), Resolved::File("src/shop/json.py".into()));
        assert_eq!(resolve("src/shop/cart.py", "....json"), Resolved::Missing);
    }
}
