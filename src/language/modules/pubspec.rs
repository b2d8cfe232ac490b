//! Dart's `package:` and relative URIs, by the name in each `pubspec.yaml`.

use super::{ManifestFile, Resolved, Resolver, Tree, files_ending_in};
use crate::base::{RelPath, RelPathBuf};

pub struct PubResolver {
    /// Each package's name with its folder.
    packages: Vec<(String, RelPathBuf)>,
}

impl PubResolver {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let package_of = |manifest: &ManifestFile| {
            Some((manifest.fields["name"].as_str()?.to_owned(), manifest.path.parent().to_owned()))
        };
        Self { packages: manifests.iter().filter_map(package_of).collect() }
    }

    /// Two packages may have one name, and then the nearer is meant.
    fn nearest(&self, name: &str, from: &RelPath) -> Option<&RelPath> {
        let folders = self.packages.iter().filter(|(known, _)| known == name).map(|(_, folder)| folder.as_rel_path());
        folders.max_by_key(|folder| (from.parents().any(|own| own == *folder), folder.shared_components(from)))
    }

    /// The files at `path` in a `lib` folder whose package could have any name.
    fn candidates(&self, tree: &mut dyn Tree, path: &str) -> Vec<RelPathBuf> {
        let ending = RelPath::new("lib").join(path);
        let mut files = files_ending_in(tree, &ending);
        let lies_in = |file: &RelPath, folder: &RelPath| file == folder.join(&ending);
        files.retain(|file| !self.packages.iter().any(|(_, folder)| lies_in(file, folder)));
        files
    }
}

impl Resolver for PubResolver {
    fn package_of<'s>(&self, specifier: &'s str) -> &'s str {
        specifier.trim_start_matches("package:").split('/').next().unwrap_or_default()
    }

    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        let path = match specifier.strip_prefix("package:").and_then(|rest| rest.split_once('/')) {
            Some((name, path)) => match self.nearest(name, from) {
                Some(folder) => folder.join("lib").join(path),
                None => return Resolved::library_unless(self.candidates(tree, path)),
            },
            None if specifier.contains(':') => return Resolved::Library,
            // In `part of shop.cart;` the library goes by a name, which its file usually repeats.
            None if !specifier.ends_with(".dart") => {
                let name = format!("{}.dart", specifier.rsplit('.').next().unwrap_or_default());
                let mut paths = from.parents().map(|folder| folder.join(&name));
                return paths
                    .find(|path| path != from && tree.has_file(path))
                    .map_or(Resolved::Missing, Resolved::File);
            }
            None => from.parent().join(specifier),
        };
        if tree.has_file(&path) { Resolved::File(path) } else { Resolved::Missing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::modules::ResolverKind;

    #[test]
    fn a_package_uri_leads_into_the_nearest_package_of_that_name() {
        let manifests = ["a/pubspec.yaml", "b/pubspec.yaml"]
            .map(|path| ManifestFile::read(ResolverKind::Pub, path, "name: shop\n"));
        let resolve = |specifier| {
            let files = ["a/lib/cart.dart", "b/lib/cart.dart", "a/test/fakes.dart"];
            PubResolver::new(&manifests).resolve(&mut files.as_slice(), "a/test/cart_test.dart".into(), specifier)
        };
        assert_eq!(resolve("package:shop/cart.dart"), Resolved::File("a/lib/cart.dart".into()));
        assert_eq!(resolve("fakes.dart"), Resolved::File("a/test/fakes.dart".into()));
        assert_eq!(resolve("package:shop/gone.dart"), Resolved::Missing);
        assert_eq!(resolve("package:other/cart.dart"), Resolved::Library);
        assert_eq!(resolve("shop.fakes"), Resolved::File("a/test/fakes.dart".into()));
        assert_eq!(resolve("dart:io"), Resolved::Library);
    }

    #[test]
    fn a_package_whose_name_is_not_known_could_be_any() {
        let pubspec = PubResolver::new(&[ManifestFile::read(ResolverKind::Pub, "pubspec.yaml", "name: [shop")]);
        let resolve = |specifier| pubspec.resolve(&mut ["lib/cart.dart"].as_slice(), "bin/a.dart".into(), specifier);
        assert_eq!(resolve("package:shop/cart.dart"), Resolved::Unresolved(vec!["lib/cart.dart".into()]));
        assert_eq!(resolve("package:http/http.dart"), Resolved::Library);
    }
}
