//! Module resolution: from the specifier in an import to a file. An adapter selects one of these resolvers by name.
//!
//! A module that is not found counts as a library's only if it is in the standard library, a manifest declares it as
//! an outside dependency, or nothing in the project could be it. Otherwise it stays unresolved.

mod cargo;
mod composer;
mod dune;
mod fields;
mod go;
mod godot;
mod node;
mod paths;
mod pubspec;
mod python;
mod swiftpm;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::{RelPath, RelPathBuf, SEPARATORS};
use fields::ManifestError;
pub use paths::Paths;

/// The field that says why a manifest is not understood.
pub const FAULT: &str = "fault";

/// A project file that configures module resolution.
pub struct ManifestFile {
    pub path: RelPathBuf,
    /// What `fields_read` took from it.
    pub fields: Value,
}

impl ManifestFile {
    /// Whether it failed to parse. A resolver then rules nothing out on its account.
    fn is_broken(&self) -> bool {
        self.fields.get(FAULT).is_some()
    }

    fn folder(&self) -> &RelPath {
        self.path.parent()
    }

    #[cfg(test)]
    fn read(resolver: ResolverKind, path: &str, text: &str) -> Self {
        let path = RelPath::new(path);
        Self { path: path.to_owned(), fields: fields_read(Some(resolver), path, Some(text)) }
    }
}

/// The project's source files, as far as a resolver may know them.
///
/// The implementation records each call, so that the importing file is linked again when an answer changes.
pub trait Tree {
    fn has_file(&mut self, path: &RelPath) -> bool;
    fn has_folder(&mut self, path: &RelPath) -> bool;
    /// The files whose last path segment is `name`.
    fn files_named(&mut self, name: &str) -> Vec<RelPathBuf>;
    /// The folders whose last path segment is `name`.
    fn folders_named(&mut self, name: &str) -> Vec<RelPathBuf>;
    /// Whether the file at `path` names a module by this specifier.
    fn has_import(&mut self, path: &RelPath, specifier: &str) -> bool;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Resolved {
    File(RelPathBuf),
    /// One file for each platform, of which the build takes one.
    Variants(Vec<RelPathBuf>),
    Folder(RelPathBuf),
    /// Code outside the project.
    Library,
    /// It may be in the project, but the manifests do not say where. These are the candidates, and there may be others.
    Unresolved(Vec<RelPathBuf>),
    /// Nothing has that name or path. An import of it is unresolved, and a bare name is looked up elsewhere.
    Missing,
}

impl Resolved {
    /// For a module that no manifest accounts for.
    fn library_unless(candidates: Vec<RelPathBuf>) -> Self {
        if candidates.is_empty() { Self::Library } else { Self::Unresolved(candidates) }
    }
}

/// Where a type's full name leads when the program runs.
#[derive(Debug, PartialEq, Eq)]
pub enum Loading {
    ThisFile,
    Library,
    /// No rule loads this file, and a library may have the name.
    Doubtful,
}

/// The outermost name in a module's specifier, such as `os` in `os.path`.
pub fn first_step(specifier: &str) -> &str {
    specifier.split(SEPARATORS).next().unwrap_or_default()
}

pub trait Resolver: Send + Sync {
    /// What `specifier` means in the file `from`.
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved;

    /// The same for a specifier inside modules that the file itself defines, which are named outermost first.
    fn resolve_within(&self, tree: &mut dyn Tree, from: &RelPath, _modules: &[&str], specifier: &str) -> Resolved {
        self.resolve(tree, from, specifier)
    }

    /// The package that provides a library's module.
    fn package_of<'s>(&self, specifier: &'s str) -> &'s str {
        first_step(specifier)
    }

    /// Whether a package is known to come with the language.
    fn is_standard(&self, _package: &str) -> bool {
        false
    }

    /// The module called `name` inside the module at `parent`, which is a file or a folder.
    fn child(&self, _tree: &mut dyn Tree, _parent: &RelPath, _name: &str) -> Resolved {
        Resolved::Missing
    }

    /// Whether code in `from` gets the type that the file at `path` declares. `None` if the manifests do not say.
    fn loading(&self, _from: &RelPath, _path: &RelPath, _namespace: &str, _name: &str) -> Option<Loading> {
        None
    }

    /// The folder of the project that holds `to`, if that lies beside the project of `from`, which does not depend on it.
    fn foreign_project<'p>(&'p self, _from: &'p RelPath, _to: &'p RelPath) -> Option<&'p RelPath> {
        None
    }

    /// The module that holds the one in the file `from`.
    fn parent(&self, _tree: &mut dyn Tree, _from: &RelPath) -> Resolved {
        Resolved::Missing
    }

    /// The module that `name` means in the file `from` without any import.
    fn ambient(&self, _tree: &mut dyn Tree, _from: &RelPath, _name: &str) -> Resolved {
        Resolved::Missing
    }
}

/// The resolvers that `adapter.toml` can select.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ResolverKind {
    /// A specifier is a file's path, in the way that `[modules.paths]` describes. This suits any language.
    Paths,
    /// Rust's module tree, and the crates that `Cargo.toml` describes.
    Cargo,
    /// PHP's classes, by the autoloading in `composer.json`. Also files that are required by path, and Blade's views.
    Composer,
    /// OCaml's modules, by the libraries that `dune` files describe. It reads `[modules.paths]` too.
    Dune,
    /// Go's import paths, by `go.mod` and `go.work`.
    Go,
    /// Godot's `res://` paths, and the scripts that `project.godot` loads under a global name.
    Godot,
    /// JavaScript's and TypeScript's imports, by `package.json` and `tsconfig.json`.
    Node,
    /// Dart's `package:` and relative addresses, by `pubspec.yaml`.
    Pub,
    /// Python's modules and packages, by the layouts that `pyproject.toml` and its like describe.
    Python,
    /// Swift's modules, which lie in `Sources/NAME`.
    Swiftpm,
}

pub(super) fn resolver(kind: ResolverKind, paths: &Paths, manifests: &[ManifestFile]) -> Box<dyn Resolver> {
    match kind {
        ResolverKind::Cargo => Box::new(cargo::CargoResolver::new(manifests)),
        ResolverKind::Composer => Box::new(composer::ComposerResolver::new(manifests)),
        ResolverKind::Dune => Box::new(dune::DuneResolver::new(manifests, paths.clone())),
        ResolverKind::Go => Box::new(go::GoResolver::new(manifests)),
        ResolverKind::Godot => Box::new(godot::GodotResolver::new(manifests)),
        ResolverKind::Node => Box::new(node::NodeResolver::new(manifests)),
        ResolverKind::Paths => Box::new(paths.clone()),
        ResolverKind::Pub => Box::new(pubspec::PubResolver::new(manifests)),
        ResolverKind::Python => Box::new(python::PythonResolver::new(manifests)),
        ResolverKind::Swiftpm => Box::new(swiftpm::SwiftPmResolver),
    }
}

/// The fields that a resolver reads in a manifest, or else the error. The index stores nothing else of that file.
pub(super) fn fields_read(resolver: Option<ResolverKind>, path: &RelPath, text: Option<&str>) -> Value {
    let read: fn(&RelPath, &str) -> Result<Value, ManifestError> = match resolver {
        Some(ResolverKind::Cargo) => cargo::fields_read,
        Some(ResolverKind::Composer) => composer::fields_read,
        Some(ResolverKind::Dune) => |_, text| Ok(json!(dune::DuneFile::read(text))),
        Some(ResolverKind::Go) => |_, text| Ok(go::fields_read(text)),
        Some(ResolverKind::Godot) => |_, text| Ok(json!({ "autoloads": godot::autoloads(text) })),
        Some(ResolverKind::Node) => node::fields_read,
        Some(ResolverKind::Pub) => |path, text| fields::pick(path, text, &["name"]),
        Some(ResolverKind::Python) => python::fields_read,
        Some(ResolverKind::Paths | ResolverKind::Swiftpm) | None => return Value::Null,
    };
    let fields = text.ok_or(ManifestError::Unreadable).and_then(|text| read(path, text));
    fields.unwrap_or_else(|error| json!({ FAULT: error.to_string() }))
}

pub(super) fn files_referenced(
    resolver: Option<ResolverKind>,
    manifests: &[ManifestFile],
    exists: &dyn Fn(&RelPath) -> bool,
) -> Vec<RelPathBuf> {
    match resolver {
        Some(ResolverKind::Node) => node::configs_referenced(manifests, exists),
        _ => Vec::new(),
    }
}

fn files_ending_in(tree: &mut dyn Tree, ending: &RelPath) -> Vec<RelPathBuf> {
    tree.files_named(ending.file_name()).into_iter().filter(|path| path.ends_with(ending)).collect()
}

fn folders_ending_in(tree: &mut dyn Tree, ending: &RelPath) -> Vec<RelPathBuf> {
    tree.folders_named(ending.file_name()).into_iter().filter(|path| path.ends_with(ending)).collect()
}

/// Whether `word` is among the words of `list`.
fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
impl Tree for &[&str] {
    fn has_file(&mut self, path: &RelPath) -> bool {
        self.contains(&path.as_str())
    }

    fn has_folder(&mut self, path: &RelPath) -> bool {
        self.iter().any(|file| RelPath::new(file).parents().any(|folder| folder == path))
    }

    fn files_named(&mut self, name: &str) -> Vec<RelPathBuf> {
        self.iter().map(|&file| RelPathBuf::from(file)).filter(|file| file.file_name() == name).collect()
    }

    fn folders_named(&mut self, name: &str) -> Vec<RelPathBuf> {
        let all: std::collections::BTreeSet<_> = self.iter().flat_map(|file| RelPath::new(file).parents()).collect();
        all.into_iter().filter(|folder| folder.file_name() == name).map(RelPath::to_owned).collect()
    }

    fn has_import(&mut self, _path: &RelPath, _specifier: &str) -> bool {
        false
    }
}
