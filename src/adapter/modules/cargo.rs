//! Rust's module tree, and the crates of a Cargo workspace.

use super::{ManifestFile, Resolved, Resolver, Tree, folder_of, folders_around, join, name_of};

/// Folders in which each file is a crate of its own.
const TARGET_FOLDERS: [&str; 4] = ["bin", "examples", "tests", "benches"];

pub const FIELDS: &[&str] = &[
    "package.name",
    "lib.name",
    "lib.path",
    "dependencies.*.package",
    "dev-dependencies.*.package",
    "build-dependencies.*.package",
    "workspace.dependencies.*.package",
];

pub struct Cargo {
    packages: Vec<Package>,
    /// The other names that manifests give packages: the folder of the manifest, the name, and the package's own.
    renames: Vec<(String, String, String)>,
}

struct Package {
    /// As code spells it.
    name: String,
    folder: String,
    library: String,
}

impl Cargo {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let package_of = |manifest: &ManifestFile| {
            let field = |section: &str, key: &str| manifest.fields[section][key].as_str();
            let (name, folder) = (field("lib", "name").or(field("package", "name"))?, folder_of(&manifest.path));
            let library = join(folder, field("lib", "path").unwrap_or("src/lib.rs"));
            Some(Package { name: name.replace('-', "_"), folder: folder.to_owned(), library })
        };
        Self {
            packages: manifests.iter().filter_map(package_of).collect(),
            renames: manifests.iter().flat_map(renames_in).collect(),
        }
    }

    fn is_crate_root(&self, path: &str) -> bool {
        let folder = folder_of(path);
        let above = if name_of(folder) == "bin" { folder_of(folder_of(folder)) } else { folder_of(folder) };
        let is_target =
            TARGET_FOLDERS.contains(&name_of(folder)) && self.packages.iter().any(|package| package.folder == above);
        is_target
            || ["lib.rs", "main.rs", "build.rs"].contains(&name_of(path)) && !self.is_plain_build_module(path)
            || self.packages.iter().any(|package| package.library == path)
    }

    /// Only the `build.rs` beside a manifest is a build script.
    fn is_plain_build_module(&self, path: &str) -> bool {
        name_of(path) == "build.rs" && self.packages.iter().all(|package| package.folder != folder_of(path))
    }

    fn parent_file(&self, tree: &mut dyn Tree, from: &str) -> Option<String> {
        let folder = if name_of(from) == "mod.rs" { folder_of(folder_of(from)) } else { folder_of(from) };
        let libraries =
            self.packages.iter().map(|package| package.library.clone()).filter(|library| folder_of(library) == folder);
        let usual = [join(folder, "mod.rs"), format!("{folder}.rs"), join(folder, "lib.rs"), join(folder, "main.rs")];
        libraries.chain(usual).find(|file| file != from && tree.has_file(file))
    }

    fn crate_root(&self, tree: &mut dyn Tree, from: &str) -> Option<String> {
        let mut file = from.to_owned();
        for _ in folders_around(from).chain([""]) {
            if self.is_crate_root(&file) {
                return Some(file);
            }
            file = self.parent_file(tree, &file)?;
        }
        None
    }
}

fn renames_in(manifest: &ManifestFile) -> Vec<(String, String, String)> {
    let table = &manifest.fields;
    let shared = table.get("workspace").and_then(|workspace| workspace.get("dependencies"));
    let sections = ["dependencies", "dev-dependencies", "build-dependencies"].map(|section| table.get(section));
    let dependencies = sections.into_iter().chain([shared]).filter_map(|section| section?.as_object()).flatten();
    let rename = |(name, dependency): (&String, &serde_json::Value)| {
        let package = dependency.get("package")?.as_str()?;
        Some((folder_of(&manifest.path).to_owned(), name.replace('-', "_"), package.replace('-', "_")))
    };
    dependencies.filter_map(rename).collect()
}

impl Resolver for Cargo {
    /// `specifier` is `crate`, or the name in `mod name;`.
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved {
        if specifier == "crate" {
            return self.crate_root(tree, from).map_or(Resolved::Missing, Resolved::File);
        }
        let owns_its_folder = name_of(from) == "mod.rs" || self.is_crate_root(from);
        let folder = if owns_its_folder { folder_of(from) } else { from.trim_end_matches(".rs") };
        let name = specifier.trim_start_matches("r#");
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")].map(|file| join(folder, &file));
        files.into_iter().find(|file| tree.has_file(file)).map_or(Resolved::Missing, Resolved::File)
    }

    fn parent(&self, tree: &mut dyn Tree, from: &str) -> Resolved {
        self.parent_file(tree, from).map_or(Resolved::Missing, Resolved::File)
    }

    fn ambient(&self, tree: &mut dyn Tree, from: &str, name: &str) -> Resolved {
        let renamed =
            |folder| self.renames.iter().find(|(declared_in, alias, _)| alias == name && declared_in == folder);
        let name = folders_around(from).find_map(renamed).map_or(name, |(.., package)| package);
        let shared =
            |package: &&Package| package.folder.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
        let package = self.packages.iter().filter(|package| package.name == name).max_by_key(shared);
        package
            .filter(|package| tree.has_file(&package.library))
            .map_or(Resolved::Missing, |package| Resolved::File(package.library.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: &[&str] = &[
        "kit/src/lib.rs",
        "kit/src/net.rs",
        "kit/src/net/tcp/mod.rs",
        "kit/src/net/tcp/port.rs",
        "kit/tests/smoke.rs",
    ];

    fn cargo() -> Cargo {
        Cargo::new(&[ManifestFile::read("cargo", "kit/Cargo.toml", "[package]\nname = 'tool-kit'")])
    }

    fn file(path: &str) -> Resolved {
        Resolved::File(path.into())
    }

    #[test]
    fn walks_the_module_tree_both_ways() {
        assert_eq!(cargo().resolve(&mut { FILES }, "kit/src/net.rs", "tcp"), file("kit/src/net/tcp/mod.rs"));
        assert_eq!(cargo().parent(&mut { FILES }, "kit/src/net/tcp/mod.rs"), file("kit/src/net.rs"));
        assert_eq!(cargo().resolve(&mut { FILES }, "kit/src/net/tcp/port.rs", "crate"), file("kit/src/lib.rs"));
    }

    #[test]
    fn an_integration_test_is_its_own_crate_and_names_the_library() {
        assert_eq!(cargo().resolve(&mut { FILES }, "kit/tests/smoke.rs", "crate"), file("kit/tests/smoke.rs"));
        assert_eq!(cargo().ambient(&mut { FILES }, "kit/tests/smoke.rs", "tool_kit"), file("kit/src/lib.rs"));
    }
}
