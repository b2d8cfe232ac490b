//! Which folder of the project, if any, a package manager installs under a package's name.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ManifestKind;
use super::package::{NodeDependency, NodePackage, local_overrides};
use crate::base::{RelPath, RelPathBuf};
use crate::language::modules::ManifestFile;
use crate::language::modules::fields::{self, ManifestError, glob, items, strings};

/// What a file beside the root's `package.json` says about the workspace.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct WorkspaceSettings {
    patterns: Vec<String>,
    overrides: BTreeMap<String, NodeDependency>,
    /// pnpm links a member only where `workspace:` asks for it, unless it is told otherwise.
    needs_protocol: bool,
}

pub fn fields_read(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    let all = fields::parse(path, text)?;
    let projects = items(&all["projects"]).filter_map(|project| project["projectFolder"].as_str());
    let usual = (path.file_name() == "lerna.json" && all["packages"].is_null()).then_some("packages/*");
    let links_ranges = matches!(all["linkWorkspacePackages"].as_str(), Some("true" | "deep"));
    Ok(json!(WorkspaceSettings {
        patterns: strings(&all["packages"]).chain(projects).chain(usual).map(str::to_owned).collect(),
        overrides: local_overrides(path.parent(), &[&all["overrides"]]),
        needs_protocol: path.file_name() == "pnpm-workspace.yaml" && !links_ranges,
    }))
}

/// Where a package comes from.
pub enum PackageOrigin {
    Folder(RelPathBuf),
    Elsewhere,
    /// Perhaps from the project, and then most likely from one of these folders.
    Uncertain(Vec<RelPathBuf>),
    Undeclared,
}

#[derive(Default)]
struct NodeWorkspace {
    members: FxHashSet<RelPathBuf>,
    needs_protocol: bool,
    overrides: BTreeMap<String, NodeDependency>,
    /// Its own manifest does not parse, so any package below it may be a member.
    is_broken: bool,
    /// A member's manifest does not parse, so that it may have any name.
    has_broken_member: bool,
}

pub struct Packages {
    by_folder: FxHashMap<RelPathBuf, NodePackage>,
    /// The folders of the packages of each name, in path order.
    by_name: FxHashMap<String, Vec<RelPathBuf>>,
    workspaces: FxHashMap<RelPathBuf, NodeWorkspace>,
    /// The names that some package gets from outside the project, which hoisting shows to the others too.
    installed: FxHashSet<String>,
}

impl Packages {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let (mut by_folder, mut by_name) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let mut roots = Vec::new();
        for manifest in manifests {
            let (folder, is_broken) = (manifest.folder().to_owned(), manifest.is_broken());
            match ManifestKind::of(&manifest.path) {
                ManifestKind::Package => {
                    let mut package =
                        NodePackage { is_broken, ..NodePackage::deserialize(&manifest.fields).unwrap_or_default() };
                    let (patterns, overrides) = (package.workspaces.clone(), std::mem::take(&mut package.overrides));
                    roots.push((manifest, WorkspaceSettings { patterns, overrides, needs_protocol: false }));
                    package.name.iter().for_each(|name| by_name.entry(name.clone()).or_default().push(folder.clone()));
                    by_folder.insert(folder, package);
                }
                ManifestKind::Workspace => {
                    roots.push((manifest, WorkspaceSettings::deserialize(&manifest.fields).unwrap_or_default()))
                }
                ManifestKind::Bundler | ManifestKind::Tsconfig => {}
            }
        }
        let mut workspaces = FxHashMap::<_, NodeWorkspace>::default();
        for (manifest, settings) in roots {
            let workspace = workspaces.entry(manifest.folder().to_owned()).or_default();
            workspace.members.extend(members(manifest.folder(), &settings.patterns, by_folder.keys()));
            workspace.overrides.extend(settings.overrides);
            workspace.needs_protocol |= settings.needs_protocol;
            workspace.is_broken |= manifest.is_broken();
            workspace.has_broken_member = workspace.members.iter().any(|member| by_folder[member].is_broken);
        }
        let dependencies = by_folder.values().flat_map(|package| &package.dependencies);
        let outside =
            dependencies.filter(|(_, it)| matches!(it, NodeDependency::Range { .. } | NodeDependency::Remote));
        Self { installed: outside.map(|(name, _)| name.clone()).collect(), by_folder, by_name, workspaces }
    }

    pub fn at(&self, folder: &RelPath) -> Option<&NodePackage> {
        self.by_folder.get(folder)
    }

    /// The packages that hold a file, innermost first, each with its folder.
    pub fn around<'p>(&'p self, path: &'p RelPath) -> impl Iterator<Item = (&'p RelPath, &'p NodePackage)> {
        path.parents().filter_map(|folder| Some((folder, self.at(folder)?)))
    }

    fn workspaces_around<'p>(&'p self, path: &'p RelPath) -> impl Iterator<Item = (&'p RelPath, &'p NodeWorkspace)> {
        path.parents().filter_map(|folder| Some((folder, self.workspaces.get(folder)?)))
    }

    fn named(&self, name: &str) -> &[RelPathBuf] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The folder of the member called `name`, in a workspace around `from`.
    fn member<'p>(&'p self, from: &'p RelPath, name: &str) -> Option<(&'p RelPathBuf, &'p NodeWorkspace)> {
        self.workspaces_around(from).find_map(|(_, workspace)| {
            Some((self.named(name).iter().find(|folder| workspace.members.contains(*folder))?, workspace))
        })
    }

    /// Whether a manifest that does not parse could make `name` a member of a workspace around `from`.
    fn may_be_member(&self, from: &RelPath, name: &str) -> bool {
        self.workspaces_around(from).any(|(root, workspace)| {
            workspace.has_broken_member
                || workspace.is_broken && self.named(name).iter().any(|folder| folder.starts_with(root))
        })
    }

    pub fn origin_of(&self, from: &RelPath, name: &str) -> PackageOrigin {
        let is_named = |package: &NodePackage| package.name.as_deref() == Some(name);
        let overridden = self.workspaces_around(from).find_map(|(_, workspace)| workspace.overrides.get(name));
        if let Some(dependency) = overridden {
            return self.follow(from, name, dependency);
        }
        for (folder, package) in self.around(from) {
            match package.dependencies.get(name) {
                Some(dependency) => return self.follow(from, name, dependency),
                None if is_named(package) && !package.exports.is_empty() => {
                    return PackageOrigin::Folder(folder.to_owned());
                }
                None => {}
            }
        }
        let types = format!("@types/{}", name.trim_start_matches('@').replace('/', "__"));
        // Node lets a package import itself only through `exports`, but test runners are set up to allow it.
        let itself = || self.around(from).find(|(_, package)| is_named(package)).map(|(folder, _)| folder);
        match self.member(from, name).map(|(folder, _)| folder.as_rel_path()).or_else(itself) {
            Some(folder) => PackageOrigin::Folder(folder.to_owned()),
            None if !self.named(name).is_empty() || self.may_be_member(from, name) => self.uncertain(name),
            None if self.installed.contains(name) || self.installed.contains(&types) => PackageOrigin::Elsewhere,
            None => PackageOrigin::Undeclared,
        }
    }

    fn follow(&self, from: &RelPath, name: &str, dependency: &NodeDependency) -> PackageOrigin {
        match dependency {
            NodeDependency::Remote => PackageOrigin::Elsewhere,
            NodeDependency::Folder(folder) if folder.is_outside() => PackageOrigin::Elsewhere,
            NodeDependency::Folder(folder) => PackageOrigin::Folder(folder.clone()),
            NodeDependency::Workspace(name) => match (self.member(from, name), self.named(name)) {
                (Some((folder, _)), _) | (None, [folder]) => PackageOrigin::Folder(folder.clone()),
                _ => self.uncertain(name),
            },
            NodeDependency::Range { major } => match self.member(from, name) {
                Some((folder, workspace)) => match (*major, self.by_folder[folder].major_version) {
                    (Some(wanted), Some(present)) if wanted != present => PackageOrigin::Elsewhere,
                    (Some(_), None) => self.uncertain(name),
                    // It may be told otherwise in `.npmrc`, which holds credentials and is not read.
                    _ if workspace.needs_protocol => self.uncertain(name),
                    _ => PackageOrigin::Folder(folder.clone()),
                },
                // An example often depends on the published copy of the package around it.
                None if self.around(from).any(|(_, it)| it.name.as_deref() == Some(name)) => self.uncertain(name),
                None if self.may_be_member(from, name) => self.uncertain(name),
                None => PackageOrigin::Elsewhere,
            },
        }
    }

    fn uncertain(&self, name: &str) -> PackageOrigin {
        PackageOrigin::Uncertain(self.named(name).to_vec())
    }
}

/// The `folders` that a workspace's patterns take in. One that starts with `!` leaves folders out.
fn members<'f>(root: &RelPath, patterns: &[String], folders: impl Iterator<Item = &'f RelPathBuf>) -> Vec<RelPathBuf> {
    // The package managers match the manifest's path, so that `**` at the end may stand for no folder at all.
    let manifests = |pattern: &str| glob(root, &format!("{pattern}/package.json"));
    let taken: Vec<_> = patterns.iter().filter(|it| !it.starts_with('!')).filter_map(|it| manifests(it)).collect();
    if taken.is_empty() {
        return Vec::new();
    }
    let left_out: Vec<_> = patterns.iter().filter_map(|it| manifests(it.strip_prefix('!')?)).collect();
    let is_member = |folder: &&RelPathBuf| {
        let manifest = folder.join("package.json");
        taken.iter().any(|glob| glob.is_match(manifest.as_str()))
            && !left_out.iter().any(|glob| glob.is_match(manifest.as_str()))
    };
    folders.filter(is_member).cloned().collect()
}
