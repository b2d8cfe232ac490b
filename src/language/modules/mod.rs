//! Module resolution: from the specifier in an import to a file. The one part of a language that is code.
//!
//! A module is a library's only on evidence: it is in the standard library, a manifest declares it as a dependency
//! from elsewhere, or nothing in the project could be it. Any other that is not found stays unresolved.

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

use serde_json::{Value, json};

use super::spec::Modules;
use crate::base::path::{ends_in, folder_of, name_of};
use fields::ManifestError;
pub use paths::Paths;

/// The field that says why a manifest is not understood.
pub const FAULT: &str = "fault";

/// A project file that configures module resolution.
pub struct ManifestFile {
    pub path: String,
    /// What `fields_read` took from it.
    pub fields: Value,
}

impl ManifestFile {
    /// It does not parse, and so may say anything.
    fn is_broken(&self) -> bool {
        self.fields.get(FAULT).is_some()
    }

    fn folder(&self) -> &str {
        folder_of(&self.path)
    }

    #[cfg(test)]
    fn read(resolver: &str, path: &str, text: &str) -> Self {
        Self { path: path.to_owned(), fields: fields_read(Some(resolver), path, Some(text)) }
    }
}

/// The project's source files, as far as a resolver may know them.
///
/// Every question is recorded, so that a file which appears or goes later changes the right answers.
pub trait Tree {
    fn has_file(&mut self, path: &str) -> bool;
    fn has_folder(&mut self, path: &str) -> bool;
    /// The files whose last path segment is `name`.
    fn files_named(&mut self, name: &str) -> Vec<String>;
    /// The folders whose last path segment is `name`.
    fn folders_named(&mut self, name: &str) -> Vec<String>;
    /// Whether the file at `path` names a module by this specifier.
    fn has_import(&mut self, path: &str, specifier: &str) -> bool;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Resolved {
    File(String),
    Folder(String),
    /// Code outside the project.
    Library,
    /// It may be the project's, and the manifests do not say where. These files could be it; so could others.
    Unresolved(Vec<String>),
    /// Nothing has that name or path. An import of it is unresolved, and a bare name is sought elsewhere.
    Missing,
}

impl Resolved {
    /// For a module that no manifest accounts for.
    fn library_unless(candidates: Vec<String>) -> Self {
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

pub trait Resolver: Send + Sync {
    /// What `specifier` means in the file `from`.
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved;

    /// The same for a specifier inside modules that the file itself defines, which are named outermost first.
    fn resolve_within(&self, tree: &mut dyn Tree, from: &str, _modules: &[&str], specifier: &str) -> Resolved {
        self.resolve(tree, from, specifier)
    }

    /// The module called `name` inside the module at `parent`, which is a file or a folder.
    fn child(&self, _tree: &mut dyn Tree, _parent: &str, _name: &str) -> Resolved {
        Resolved::Missing
    }

    /// Whether code in `from` gets the type that the file at `path` declares. `None` if the manifests do not say.
    fn loading(&self, _from: &str, _path: &str, _namespace: &str, _name: &str) -> Option<Loading> {
        None
    }

    /// The module that holds the one in the file `from`.
    fn parent(&self, _tree: &mut dyn Tree, _from: &str) -> Resolved {
        Resolved::Missing
    }

    /// The module that `name` means in the file `from` without any import.
    fn ambient(&self, _tree: &mut dyn Tree, _from: &str, _name: &str) -> Resolved {
        Resolved::Missing
    }
}

/// The resolver that `adapter.toml` selects.
pub fn resolver(modules: &Modules, manifests: &[ManifestFile]) -> Option<Box<dyn Resolver>> {
    Some(match modules.resolver.as_deref()? {
        "cargo" => Box::new(cargo::CargoResolver::new(manifests)),
        "composer" => Box::new(composer::ComposerResolver::new(manifests)),
        "dune" => Box::new(dune::DuneResolver::new(manifests, modules.paths.clone())),
        "go" => Box::new(go::GoResolver::new(manifests)),
        "godot" => Box::new(godot::GodotResolver::new(manifests)),
        "node" => Box::new(node::NodeResolver::new(manifests)),
        "paths" => Box::new(modules.paths.clone()),
        "pub" => Box::new(pubspec::PubResolver::new(manifests)),
        "python" => Box::new(python::PythonResolver::new(manifests)),
        "swiftpm" => Box::new(swiftpm::SwiftPmResolver),
        _ => return None,
    })
}

/// What a resolver reads in one of its manifests, which has no `text` if it cannot be read. The index stores no other
/// value of that file.
pub fn fields_read(resolver: Option<&str>, path: &str, text: Option<&str>) -> Value {
    let read: fn(&str, &str) -> Result<Value, ManifestError> = match resolver {
        Some("cargo") => cargo::fields_read,
        Some("composer") => composer::fields_read,
        Some("dune") => |_, text| Ok(json!(dune::Build::read(text))),
        Some("go") => |_, text| Ok(go::fields_read(text)),
        Some("godot") => |_, text| Ok(json!({ "autoloads": godot::autoloads(text) })),
        Some("node") => node::fields_read,
        Some("pub") => |path, text| fields::pick(path, text, &["name"]),
        Some("python") => python::fields_read,
        _ => return Value::Null,
    };
    let fields = text.ok_or(ManifestError::Unreadable).and_then(|text| read(path, text));
    fields.unwrap_or_else(|error| json!({ FAULT: error.to_string() }))
}

/// The files that `manifests` take settings from, whatever their names. The resolver reads these as manifests too.
pub fn files_referenced(
    resolver: Option<&str>,
    manifests: &[ManifestFile],
    exists: &dyn Fn(&str) -> bool,
) -> Vec<String> {
    match resolver {
        Some("node") => node::configs_referenced(manifests, exists),
        _ => Vec::new(),
    }
}

fn files_ending_in(tree: &mut dyn Tree, ending: &str) -> Vec<String> {
    tree.files_named(name_of(ending)).into_iter().filter(|path| ends_in(path, ending)).collect()
}

fn folders_ending_in(tree: &mut dyn Tree, ending: &str) -> Vec<String> {
    tree.folders_named(name_of(ending)).into_iter().filter(|path| ends_in(path, ending)).collect()
}

/// Whether `word` is among the words of `list`.
fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
impl Tree for &[&str] {
    fn has_file(&mut self, path: &str) -> bool {
        self.contains(&path)
    }

    fn has_folder(&mut self, path: &str) -> bool {
        self.iter().any(|file| crate::base::path::folders_around(file).any(|folder| folder == path))
    }

    fn files_named(&mut self, name: &str) -> Vec<String> {
        self.iter().filter(|file| name_of(file) == name).map(ToString::to_string).collect()
    }

    fn folders_named(&mut self, name: &str) -> Vec<String> {
        let all: std::collections::BTreeSet<_> =
            self.iter().flat_map(|file| crate::base::path::folders_around(file)).collect();
        all.into_iter().filter(|folder| name_of(folder) == name).map(str::to_owned).collect()
    }

    fn has_import(&mut self, _path: &str, _specifier: &str) -> bool {
        false
    }
}
