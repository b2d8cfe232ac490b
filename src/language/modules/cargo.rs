//! Rust's module tree, and the crates of a Cargo workspace.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fields::{self, ManifestError, entries, items};
use super::{ManifestFile, Resolved, Resolver, Tree, is_listed};
use crate::base::{RelPath, RelPathBuf};

/// Folders in which each file is a crate of its own.
const TARGET_FOLDERS: [&str; 4] = ["bin", "examples", "tests", "benches"];
const DEPENDENCY_TABLES: [&str; 5] =
    ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies"];
/// The built-in crates and primitive types. They look like the names of crates, but no manifest lists them.
const BUILT_IN: &str = "std core alloc proc_macro test bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 \
    u64 u128 usize";

/// What one `Cargo.toml` says. Names are as code spells them, and paths start at the project's root.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct CargoManifest {
    folder: RelPathBuf,
    library_name: Option<String>,
    /// The root files of its library, and of the other targets that name one.
    library: RelPathBuf,
    targets: Vec<RelPathBuf>,
    dependencies: BTreeMap<String, CargoDependency>,
    /// What the members of its workspace may inherit.
    shared: BTreeMap<String, CargoDependency>,
    /// By package, the folders that `[patch]` and `[replace]` put in the place of published code.
    patches: BTreeMap<String, RelPathBuf>,
    #[serde(skip)]
    is_broken: bool,
}

#[derive(Serialize, Deserialize)]
enum CargoDependency {
    Folder(RelPathBuf),
    Inherited,
    /// The package of this name, from a registry or a repository.
    Published(String),
}

pub fn fields_read(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    let (all, folder) = (fields::parse(path, text)?, path.parent());
    let spelled = |name: &str| name.replace('-', "_");
    let dependency = |(name, table): (&str, &Value)| {
        let dependency = match table["path"].as_str() {
            Some(path) => CargoDependency::Folder(folder.join(path)),
            None if table["workspace"] == true => CargoDependency::Inherited,
            None => CargoDependency::Published(spelled(table["package"].as_str().unwrap_or(name))),
        };
        (spelled(name), dependency)
    };
    let holders = entries(&all["target"]).map(|(_, platform)| platform).chain([&all]);
    let dependencies = holders.flat_map(|holder| DEPENDENCY_TABLES.map(|table| &holder[table])).flat_map(entries);
    let patch = |(key, table): (&str, &Value)| {
        let name = table["package"].as_str().or(key.rsplit('#').next()?.split([':', '@']).next())?;
        Some((spelled(name), folder.join(table["path"].as_str()?)))
    };
    let patches = entries(&all["patch"]).map(|(_, source)| source).chain([&all["replace"]]).flat_map(entries);
    let targets = ["bin", "test", "example", "bench"].into_iter().flat_map(|kind| items(&all[kind]));
    let targets = targets.map(|target| &target["path"]).chain([&all["package"]["build"]]).filter_map(Value::as_str);
    Ok(json!(CargoManifest {
        folder: folder.to_owned(),
        library_name: all["lib"]["name"].as_str().or(all["package"]["name"].as_str()).map(spelled),
        library: folder.join(all["lib"]["path"].as_str().unwrap_or("src/lib.rs")),
        targets: targets.map(|path| folder.join(path)).collect(),
        dependencies: dependencies.map(dependency).collect(),
        shared: entries(&all["workspace"]["dependencies"]).map(dependency).collect(),
        patches: patches.filter_map(patch).collect(),
        is_broken: false,
    }))
}

pub struct CargoResolver {
    /// By their folders.
    manifests: BTreeMap<RelPathBuf, CargoManifest>,
    /// The root files that manifests name, by their folders.
    roots: BTreeMap<RelPathBuf, Vec<RelPathBuf>>,
    library_names: FxHashSet<String>,
}

impl CargoResolver {
    pub fn new(files: &[ManifestFile]) -> Self {
        let (mut manifests, mut roots) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for file in files {
            let (folder, is_broken) = (file.folder().to_owned(), file.is_broken());
            let manifest =
                CargoManifest { folder, is_broken, ..CargoManifest::deserialize(&file.fields).unwrap_or_default() };
            for root in [&manifest.library].into_iter().chain(&manifest.targets).filter(|root| !root.is_root()) {
                roots.entry(root.parent().to_owned()).or_default().push(root.clone());
            }
            manifests.insert(manifest.folder.clone(), manifest);
        }
        let library_names = manifests.values().filter_map(|manifest| manifest.library_name.clone()).collect();
        Self { manifests, roots, library_names }
    }

    /// The manifests around a file, innermost first.
    fn around<'c>(&'c self, from: &'c RelPath) -> impl Iterator<Item = &'c CargoManifest> {
        from.parents().filter_map(|folder| self.manifests.get(folder))
    }

    fn roots_in(&self, folder: &RelPath) -> &[RelPathBuf] {
        self.roots.get(folder).map_or(&[], Vec::as_slice)
    }

    fn is_crate_root(&self, path: &RelPath) -> bool {
        let folder = path.parent();
        let above = if folder.file_name() == "bin" { folder.parent().parent() } else { folder.parent() };
        TARGET_FOLDERS.contains(&folder.file_name()) && self.manifests.contains_key(above)
            || ["lib.rs", "main.rs"].contains(&path.file_name())
            || path.file_name() == "build.rs" && self.manifests.contains_key(folder)
            || self.roots_in(folder).iter().any(|root| root == path)
    }

    /// The files whose modules lie in a folder.
    fn owners_of(&self, tree: &mut dyn Tree, folder: &RelPath) -> Vec<RelPathBuf> {
        let usual = [folder.join("mod.rs"), folder.with_suffix(".rs"), folder.join("lib.rs"), folder.join("main.rs")];
        self.roots_in(folder).iter().cloned().chain(usual).filter(|file| tree.has_file(file)).collect()
    }

    /// The file with the `mod` of a module. One with a `#[path]` is sought only in the folders around the module.
    fn declaring_file(&self, tree: &mut dyn Tree, from: &RelPath) -> Option<RelPathBuf> {
        let usual = self.parent_file(tree, from);
        let module = from.strip_suffix("/mod.rs").or(from.strip_suffix(".rs"))?;
        if usual.as_ref().is_some_and(|file| tree.has_import(file, module.file_name())) {
            return usual;
        }
        let by_path = from.parents().find_map(|folder| {
            self.owners_of(tree, folder).into_iter().find(|file| {
                let path = from.components().skip(file.parent().components().count()).collect::<Vec<_>>().join("/");
                tree.has_import(file, &path) || tree.has_import(file, &format!("./{path}"))
            })
        });
        by_path.or(usual)
    }

    fn parent_file(&self, tree: &mut dyn Tree, from: &RelPath) -> Option<RelPathBuf> {
        let module = from.strip_suffix("/mod.rs").or(from.strip_suffix(".rs"))?;
        let mut files = self.owners_of(tree, module.parent());
        files.retain(|file| file != from);
        // Several crates may have their roots in one folder.
        let has_several = files.iter().any(|file| *file != files[0]);
        let declaring = files.iter().find(|file| has_several && tree.has_import(file, module.file_name()));
        declaring.or(files.first()).cloned()
    }

    fn crate_root(&self, tree: &mut dyn Tree, from: &RelPath) -> Option<RelPathBuf> {
        let mut file = from.to_owned();
        for _ in from.parents().chain([RelPath::ROOT]) {
            if self.is_crate_root(&file) {
                return Some(file);
            }
            file = self.declaring_file(tree, &file).or_else(|| self.inline_parent_file(tree, &file))?;
        }
        None
    }

    /// The file that declares a module inside inline ones, as `mod outer { mod inner; }` does for `outer/inner.rs`.
    fn inline_parent_file(&self, tree: &mut dyn Tree, from: &RelPath) -> Option<RelPathBuf> {
        let module = from.strip_suffix("/mod.rs").or(from.strip_suffix(".rs"))?;
        module.parents().filter(|folder| !folder.is_root()).find_map(|folder| {
            self.parent_file(tree, &folder.with_suffix(".rs")).filter(|file| tree.has_import(file, module.file_name()))
        })
    }

    fn library_in(&self, tree: &mut dyn Tree, folder: &RelPath) -> Resolved {
        match self.manifests.get(folder) {
            Some(manifest) if tree.has_file(&manifest.library) => Resolved::File(manifest.library.clone()),
            _ if folder.is_outside() => Resolved::Missing,
            _ => Resolved::Unresolved(Vec::new()),
        }
    }

    /// A crate from outside the project gives `Missing`, so its name counts as one that the project does not define.
    fn dependency(&self, tree: &mut dyn Tree, from: &RelPath, name: &str, dependency: &CargoDependency) -> Resolved {
        match dependency {
            CargoDependency::Folder(folder) => self.library_in(tree, folder),
            CargoDependency::Inherited => match self.around(from).find_map(|manifest| manifest.shared.get(name)) {
                Some(CargoDependency::Inherited) => Resolved::Missing,
                Some(shared) => self.dependency(tree, from, name, shared),
                None if self.around(from).any(|manifest| manifest.is_broken) => Resolved::Unresolved(Vec::new()),
                // The workspace's root lies outside the project.
                None => self.by_library_name(tree, from, name),
            },
            CargoDependency::Published(package) => match self.around(from).find_map(|it| it.patches.get(package)) {
                Some(folder) => self.library_in(tree, folder),
                None => Resolved::Missing,
            },
        }
    }

    /// A library's own name need not be its package's, under which others depend on it.
    fn by_library_name(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> Resolved {
        if !self.library_names.contains(name) {
            return Resolved::Missing;
        }
        let named = self.manifests.values().filter(|manifest| manifest.library_name.as_deref() == Some(name));
        let nearest = named.max_by_key(|manifest| manifest.folder.shared_components(from));
        let library = nearest.map(|manifest| manifest.library.clone()).filter(|library| tree.has_file(library));
        library.map_or(Resolved::Missing, Resolved::File)
    }

    /// Whether a crate that no manifest accounts for could be one of the project's.
    fn could_be_here(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> bool {
        if !name.starts_with(char::is_lowercase) || is_listed(BUILT_IN, name) {
            return false;
        }
        let Some(own) = self.around(from).next() else {
            let folders = [name.to_owned(), name.replace('_', "-")].map(|name| tree.folders_named(&name)).concat();
            return folders.iter().any(|it| ["lib.rs", "src/lib.rs"].iter().any(|root| tree.has_file(&it.join(root))));
        };
        let is_broken = |dependency: &CargoDependency| match dependency {
            CargoDependency::Folder(folder) => self.manifests.get(folder).is_some_and(|it| it.is_broken),
            CargoDependency::Inherited | CargoDependency::Published(_) => false,
        };
        own.is_broken || own.dependencies.values().any(is_broken)
    }
}

impl Resolver for CargoResolver {
    /// `specifier` is `crate`, the name in `mod name;`, or the path in a `#[path]`.
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        if specifier == "crate" {
            return self.crate_root(tree, from).map_or(Resolved::Missing, Resolved::File);
        }
        if specifier.ends_with(".rs") {
            let file = from.parent().join(specifier);
            return if tree.has_file(&file) { Resolved::File(file) } else { Resolved::Missing };
        }
        let owns_its_folder = from.file_name() == "mod.rs" || self.is_crate_root(from);
        let folder = if owns_its_folder { from.parent() } else { from.strip_suffix(".rs").unwrap_or(from) };
        let name = specifier.trim_start_matches("r#");
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")].map(|file| folder.join(&file));
        files.into_iter().find(|file| tree.has_file(file)).map_or(Resolved::Missing, Resolved::File)
    }

    fn resolve_within(&self, tree: &mut dyn Tree, from: &RelPath, modules: &[&str], specifier: &str) -> Resolved {
        if specifier == "crate" {
            return self.resolve(tree, from, specifier);
        }
        let steps: Vec<_> = modules.iter().chain([&specifier]).map(|name| name.trim_start_matches("r#")).collect();
        self.resolve(tree, from, &steps.join("/"))
    }

    fn parent(&self, tree: &mut dyn Tree, from: &RelPath) -> Resolved {
        self.declaring_file(tree, from).map_or(Resolved::Missing, Resolved::File)
    }

    fn ambient(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> Resolved {
        match self.around(from).next().and_then(|own| own.dependencies.get(name)) {
            Some(dependency) => self.dependency(tree, from, name, dependency),
            None => match self.by_library_name(tree, from, name) {
                Resolved::Missing if self.could_be_here(tree, from, name) => Resolved::Unresolved(Vec::new()),
                resolved => resolved,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::modules::ResolverKind;

    const FILES: &[&str] = &[
        "kit/src/lib.rs",
        "kit/src/net.rs",
        "kit/src/net/tcp/mod.rs",
        "kit/src/net/tcp/port.rs",
        "kit/tests/smoke.rs",
    ];

    fn cargo() -> CargoResolver {
        CargoResolver::new(&[ManifestFile::read(ResolverKind::Cargo, "kit/Cargo.toml", "[package]\nname = 'tool-kit'")])
    }

    fn file(path: &str) -> Resolved {
        Resolved::File(path.into())
    }

    #[test]
    fn walks_the_module_tree_both_ways() {
        assert_eq!(cargo().resolve(&mut { FILES }, "kit/src/net.rs".into(), "tcp"), file("kit/src/net/tcp/mod.rs"));
        assert_eq!(cargo().parent(&mut { FILES }, "kit/src/net/tcp/mod.rs".into()), file("kit/src/net.rs"));
        assert_eq!(cargo().resolve(&mut { FILES }, "kit/src/net/tcp/port.rs".into(), "crate"), file("kit/src/lib.rs"));
    }

    #[test]
    fn an_integration_test_is_its_own_crate_and_names_the_library() {
        assert_eq!(cargo().resolve(&mut { FILES }, "kit/tests/smoke.rs".into(), "crate"), file("kit/tests/smoke.rs"));
        assert_eq!(cargo().ambient(&mut { FILES }, "kit/tests/smoke.rs".into(), "tool_kit"), file("kit/src/lib.rs"));
    }

    #[test]
    fn a_target_with_a_path_is_a_crate() {
        for table in ["[[bin]]", "[[test]]", "[[example]]", "[[bench]]", "[lib]"] {
            let text = format!("[package]\nname = 'kit'\n{table}\npath = 'tool/cli.rs'");
            let cargo = CargoResolver::new(&[ManifestFile::read(ResolverKind::Cargo, "Cargo.toml", &text)]);
            let mut files = ["tool/cli.rs", "tool/args.rs"].as_slice();
            assert_eq!(cargo.resolve(&mut files, "tool/cli.rs".into(), "args"), file("tool/args.rs"), "{table}");
            assert_eq!(cargo.resolve(&mut files, "tool/args.rs".into(), "crate"), file("tool/cli.rs"), "{table}");
        }
    }

    #[test]
    fn a_dependency_is_the_projects_only_by_a_path() {
        let kit = |root: &str, app: &str| {
            let manifests = [("Cargo.toml", root), ("app/Cargo.toml", app), ("kit/Cargo.toml", "package.name = 'kit'")];
            let cargo =
                CargoResolver::new(&manifests.map(|(path, text)| ManifestFile::read(ResolverKind::Cargo, path, text)));
            ["kit", "tools"].map(|name| cargo.ambient(&mut { FILES }, "app/src/main.rs".into(), name))
        };
        let library = file("kit/src/lib.rs");
        assert_eq!(
            kit("", "[target.'cfg(unix)'.dependencies]\ntools = { package = 'kit', path = '../kit' }")[1],
            library
        );
        let shared = "[workspace.dependencies]\ntools = { package = 'kit', path = 'kit' }";
        assert_eq!(kit(shared, "dependencies.tools.workspace = true")[1], library);
        assert_eq!(kit("patch.crates-io.kit.path = 'kit'", "dependencies.kit = '1'")[0], library);
        assert_eq!(kit("", "dependencies.kit = '1'"), [Resolved::Missing, Resolved::Missing]);
        assert_eq!(kit("", "[dependencies")[1], Resolved::Unresolved(Vec::new()));
        assert_eq!(kit("[workspace", "dependencies.tools.workspace = true")[1], Resolved::Unresolved(Vec::new()));
    }
}
