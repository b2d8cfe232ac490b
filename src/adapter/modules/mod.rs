//! Module resolution: from the specifier in an import to a file. The one part of a language that is code.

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
mod tsconfig;

use serde_json::Value;

use super::manifest::Modules;
pub use paths::Paths;

/// A project file that configures module resolution.
pub struct ManifestFile {
    pub path: String,
    /// What `fields_read` took from it.
    pub fields: Value,
}

#[cfg(test)]
impl ManifestFile {
    fn read(resolver: &str, path: &str, text: &str) -> Self {
        Self { path: path.to_owned(), fields: fields_read(Some(resolver), path, text) }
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
}

#[derive(Debug, PartialEq, Eq)]
pub enum Resolved {
    File(String),
    Folder(String),
    /// Code outside the project.
    Library,
    /// Should be in the project, and is not.
    Missing,
}

/// Where a type's full name leads when the program runs.
#[derive(Debug, PartialEq, Eq)]
pub enum Loading {
    ThisFile,
    Library,
}

pub trait Resolver: Send + Sync {
    /// What `specifier` means in the file `from`.
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved;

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
        "cargo" => Box::new(cargo::Cargo::new(manifests)),
        "composer" => Box::new(composer::Composer::new(manifests)),
        "dune" => Box::new(dune::Dune::new(manifests, modules.paths.clone())),
        "go" => Box::new(go::Go::new(manifests)),
        "godot" => Box::new(godot::Godot::new(manifests)),
        "node" => Box::new(node::Node::new(manifests)),
        "paths" => Box::new(modules.paths.clone()),
        "pub" => Box::new(pubspec::Pubspec::new(manifests)),
        "python" => Box::new(python::Python::new(manifests)),
        _ => return None,
    })
}

/// What a resolver reads in one of its manifests. The index stores no other value of that file.
pub fn fields_read(resolver: Option<&str>, path: &str, text: &str) -> Value {
    match resolver {
        Some("cargo") => fields::pick(path, text, cargo::FIELDS),
        Some("composer") => composer::fields_read(path, text),
        Some("dune") => serde_json::to_value(dune::Build::read(text)).unwrap_or_default(),
        Some("go") => go::module_path(text).into(),
        Some("godot") => godot::autoloads(text),
        Some("node") if name_of(path) == "package.json" => fields::pick(path, text, node::PACKAGE_FIELDS),
        Some("node") => fields::pick(path, text, tsconfig::FIELDS),
        Some("pub") => fields::pick(path, text, &["name"]),
        _ => Value::Null,
    }
}

/// The folder that holds `path`; empty for the root.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folders around `path`, innermost first, down to the root.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

/// Follows a relative path from a folder. A result outside the root starts with `..`, and so matches no file.
pub fn join(folder: &str, relative: &str) -> String {
    let mut segments: Vec<&str> = Vec::new();
    for segment in folder.split('/').chain(relative.split('/')) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

#[cfg(test)]
impl Tree for &[&str] {
    fn has_file(&mut self, path: &str) -> bool {
        self.contains(&path)
    }

    fn has_folder(&mut self, path: &str) -> bool {
        self.iter().any(|file| folders_around(file).any(|folder| folder == path))
    }

    fn files_named(&mut self, name: &str) -> Vec<String> {
        self.iter().filter(|file| name_of(file) == name).map(ToString::to_string).collect()
    }
}
