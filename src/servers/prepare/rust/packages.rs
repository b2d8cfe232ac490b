//! Cargo packages, read from their manifests or from the output of `cargo metadata`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::servers::prepare::{normalise, read};

const EDITIONS: &[&str] = &["2015", "2018", "2021", "2024"];

#[derive(Default)]
pub struct CargoPackage {
    /// The folder of its workspace's manifest.
    pub workspace: PathBuf,
    pub edition: String,
    pub library: Option<LibraryTarget>,
    pub is_proc_macro: bool,
    /// The roots of binaries, tests, examples, benchmarks and the build script.
    pub programs: Vec<PathBuf>,
    pub features: BTreeSet<String>,
    pub dependencies: Vec<CrateDependency>,
    /// The names of the dependencies whose source was not found.
    pub unresolved: BTreeSet<String>,
    /// The dependencies from a registry that nothing has looked for yet.
    pub requirements: Vec<Requirement>,
}

#[derive(Default)]
pub struct Requirement {
    /// The name in code, and the package's own.
    pub name: String,
    pub package: String,
    pub version: String,
    pub is_dev: bool,
    pub is_optional: bool,
}

pub struct LibraryTarget {
    pub name: String,
    pub root: PathBuf,
}

pub struct CrateDependency {
    pub folder: PathBuf,
    /// The name in code, if it may differ from the library's own.
    pub rename: Option<String>,
    pub is_dev: bool,
}

impl CargoPackage {
    /// A package of the project, with its path dependencies. All features are on, so that all its code is read.
    pub fn from_manifest(folder: &Path) -> Option<Self> {
        let manifest = manifest_in(folder)?;
        let name = manifest["package"]["name"].as_str()?;
        let (workspace, shared) = workspace_of(folder).unwrap_or((folder.to_owned(), Value::Null));
        let edition = &manifest["package"]["edition"];
        let edition = if edition.is_object() { &shared["package"]["edition"] } else { edition };
        let library = LibraryTarget {
            name: manifest["lib"]["name"].as_str().unwrap_or(name).to_owned(),
            root: normalise(&folder.join(manifest["lib"]["path"].as_str().unwrap_or("src/lib.rs"))),
        };
        let mut package = Self {
            workspace,
            edition: known_edition(edition),
            library: library.root.is_file().then_some(library),
            is_proc_macro: manifest["lib"]["proc-macro"] == true,
            programs: programs(folder, &manifest),
            features: fields(&manifest["features"]).map(|(name, _)| name.clone()).collect(),
            ..Self::default()
        };
        for table in fields(&manifest["target"]).map(|(_, table)| table).chain([&manifest]) {
            for kind in ["dependencies", "dev-dependencies", "build-dependencies"] {
                for (name, declared) in fields(&table[kind]) {
                    package.declare(folder, &shared, name, declared, kind != "dependencies");
                }
            }
        }
        Some(package)
    }

    /// The library of a downloaded package, with its default features.
    pub fn as_dependency(folder: &Path) -> Option<Self> {
        let (mut package, manifest) = (Self::from_manifest(folder)?, manifest_in(folder)?);
        let (mut features, mut pending) = (BTreeSet::new(), vec!["default"]);
        while let Some(feature) = pending.pop() {
            if features.insert(feature.trim_start_matches("dep:").to_owned()) {
                pending.extend(items(&manifest["features"][feature]).filter_map(Value::as_str));
            }
        }
        package
            .requirements
            .retain(|needed| !needed.is_dev && (!needed.is_optional || features.contains(&needed.name)));
        let requirements = package.requirements;
        Some(Self {
            edition: package.edition,
            library: package.library,
            is_proc_macro: package.is_proc_macro,
            features,
            requirements,
            ..Self::default()
        })
    }

    /// The libraries of a resolved workspace, by folder.
    pub fn from_metadata(metadata: &Value) -> Vec<(PathBuf, Self)> {
        let packages: BTreeMap<&str, &Value> =
            items(&metadata["packages"]).filter_map(|package| Some((package["id"].as_str()?, package))).collect();
        let folder_of = |id: &Value| Path::new(packages.get(id.as_str()?)?["manifest_path"].as_str()?).parent();
        let dependency = |dependency: &Value| {
            Some(CrateDependency {
                folder: folder_of(&dependency["pkg"])?.to_owned(),
                rename: Some(dependency["name"].as_str()?.to_owned()),
                is_dev: items(&dependency["dep_kinds"]).all(|kind| !kind["kind"].is_null()),
            })
        };
        let resolved = |node: &Value| {
            let package = packages.get(node["id"].as_str()?)?;
            let is_library = |kind: &str| kind.ends_with("lib") || kind == "proc-macro";
            let library = items(&package["targets"]).find(|target| target["kind"][0].as_str().is_some_and(is_library));
            let target = |it: &Value| {
                Some(LibraryTarget { name: it["name"].as_str()?.into(), root: it["src_path"].as_str()?.into() })
            };
            let resolved = Self {
                edition: known_edition(&package["edition"]),
                library: library.and_then(target),
                is_proc_macro: library.is_some_and(|library| library["kind"][0] == "proc-macro"),
                features: items(&node["features"]).filter_map(Value::as_str).map(str::to_owned).collect(),
                dependencies: items(&node["deps"]).filter_map(dependency).collect(),
                ..Self::default()
            };
            Some((folder_of(&node["id"])?.to_owned(), resolved))
        };
        items(&metadata["resolve"]["nodes"]).filter_map(resolved).collect()
    }

    /// Adds what cargo resolved for this same package.
    pub fn take_resolution(&mut self, resolved: Self) {
        self.dependencies.extend(resolved.dependencies);
        self.features.extend(resolved.features);
        self.unresolved.clear();
        self.requirements.clear();
    }

    fn declare(&mut self, folder: &Path, shared: &Value, name: &str, declared: &Value, is_dev: bool) {
        let is_optional = declared["optional"] == true;
        if is_optional {
            self.features.insert(name.to_owned());
        }
        let (base, declared) = match declared["workspace"].as_bool() {
            Some(true) => (self.workspace.as_path(), &shared["dependencies"][name]),
            _ => (folder, declared),
        };
        if let Some(path) = declared["path"].as_str() {
            let rename = declared.get("package").map(|_| name.to_owned());
            self.dependencies.push(CrateDependency { folder: normalise(&base.join(path)), rename, is_dev });
            return;
        }
        if !is_optional {
            self.unresolved.insert(name.to_owned());
        }
        let package = declared["package"].as_str().unwrap_or(name).to_owned();
        if let Some(version) = declared.as_str().or(declared["version"].as_str()).map(str::to_owned) {
            self.requirements.push(Requirement { name: name.to_owned(), package, version, is_dev, is_optional });
        }
    }
}

fn manifest_in(folder: &Path) -> Option<Value> {
    toml::from_str(&read(&folder.join("Cargo.toml"))?).ok()
}

/// The folder and the `[workspace]` table of the workspace that the package in `folder` belongs to.
fn workspace_of(folder: &Path) -> Option<(PathBuf, Value)> {
    folder.ancestors().find_map(|above| {
        let workspace = manifest_in(above)?.get("workspace")?.clone();
        let mut excluded = items(&workspace["exclude"]).filter_map(Value::as_str);
        let is_excluded = excluded.any(|path| folder.starts_with(above.join(path)));
        drop(excluded);
        (!is_excluded).then(|| (above.to_owned(), workspace))
    })
}

/// The targets that the manifest names, and those that Cargo finds by its conventions.
fn programs(folder: &Path, manifest: &Value) -> Vec<PathBuf> {
    let named = ["bin", "test", "example", "bench"].iter().flat_map(|kind| items(&manifest[kind]));
    let named = named.map(|target| &target["path"]).chain([&manifest["package"]["build"]]).filter_map(Value::as_str);
    let mut roots: BTreeSet<PathBuf> =
        named.chain(["src/main.rs", "build.rs"]).map(|path| normalise(&folder.join(path))).collect();
    for conventional in ["src/bin", "tests", "examples", "benches"] {
        let entries = std::fs::read_dir(folder.join(conventional)).into_iter().flatten().flatten();
        roots.extend(entries.flat_map(|entry| [entry.path(), entry.path().join("main.rs")]));
    }
    roots.into_iter().filter(|root| root.extension().is_some_and(|it| it == "rs") && root.is_file()).collect()
}

/// An edition that the server does not know would make it refuse the whole project.
fn known_edition(edition: &Value) -> String {
    let written = edition.as_str().unwrap_or("2015");
    EDITIONS.iter().find(|known| **known == written).or(EDITIONS.last()).unwrap_or(&written).to_string()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn fields(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}
