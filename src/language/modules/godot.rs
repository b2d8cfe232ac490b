//! GDScript: `res://` paths, and the scripts that `project.godot` loads under a global name.

use serde_json::Value;

use super::{ManifestFile, Resolved, Resolver, Tree};
use crate::base::{RelPath, RelPathBuf};

const ROOT: &str = "res://";

pub struct GodotResolver {
    /// Each project's folder, with the paths of its autoloads by name.
    projects: Vec<(RelPathBuf, Value)>,
}

/// The section `[autoload]`, whose lines read `Name="*res://path.gd"`.
pub fn autoloads(text: &str) -> Value {
    let section = text.lines().map(str::trim).skip_while(|line| *line != "[autoload]").skip(1);
    let entries = section.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    entries.filter_map(|(name, path)| Some((name.trim(), path.split_once(ROOT)?.1.trim_end_matches('"')))).collect()
}

impl GodotResolver {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        Self {
            projects: manifests
                .iter()
                .map(|it| (it.path.parent().to_owned(), it.fields["autoloads"].clone()))
                .collect(),
        }
    }
}

impl Resolver for GodotResolver {
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        // An add-on is often kept without its project, so any folder above may be the root.
        let (path, starts) = specifier.strip_prefix(ROOT).map_or((specifier, 1), |path| (path, usize::MAX));
        let mut paths = from.parents().take(starts).map(|folder| folder.join(path));
        paths.find(|path| tree.has_file(path)).map_or(Resolved::Missing, Resolved::File)
    }

    fn ambient(&self, tree: &mut dyn Tree, from: &RelPath, name: &str) -> Resolved {
        let project = from.parents().find_map(|folder| self.projects.iter().find(|(root, _)| root == folder));
        let path = project.and_then(|(root, autoloads)| Some(root.join(autoloads[name].as_str()?)));
        path.filter(|path| tree.has_file(path)).map_or(Resolved::Missing, Resolved::File)
    }
}
