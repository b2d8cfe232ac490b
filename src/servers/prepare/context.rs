//! What a preparer knows of the project, and how it runs tools.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{normalise, text_of};
use crate::base::{RelPath, RelPathBuf};
use crate::servers::launch::Launcher;
use crate::servers::launch::policy::Policy;
use crate::servers::launch::run::output_of;
use crate::servers::launch::scratch::ScratchFolder;
use crate::servers::{Problem, ServerSpec};

/// The slowest tool is `cargo metadata`, which takes some seconds in a large workspace.
const MAX_TOOL_TIME: Duration = Duration::from_mins(1);

/// What a preparer works from.
pub struct PrepareContext {
    pub policy: Policy,
    pub spec: Arc<ServerSpec>,
    /// The server's own folder.
    pub scratch: ScratchFolder,
    pub files: BTreeSet<RelPathBuf>,
    /// The files about which the server must forget what it has stored, before it starts.
    pub outdated: Vec<RelPathBuf>,
    pub companions: BTreeMap<String, PathBuf>,
    /// Whether the server will run the project's own build.
    pub full_build: bool,
    /// Whether the server has started, and so uses the scratch folder.
    pub is_running: bool,
}

impl PrepareContext {
    pub fn launcher(&self) -> Launcher<'_> {
        Launcher { policy: &self.policy, spec: &self.spec, scratch: &self.scratch }
    }

    pub fn set_up_scratch(&self) -> Result<(), Problem> {
        self.launcher().set_up_scratch().map_err(|error| self.cannot_write(&error))
    }

    pub(super) fn cannot_write(&self, error: &io::Error) -> Problem {
        Problem::new(format!("cannot write in {}: {error}", self.scratch.path().display()), "make that folder writable")
    }

    pub(super) fn root(&self) -> &Path {
        &self.policy.root
    }

    /// The source files, as absolute paths.
    pub(super) fn sources(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| file.to_path(self.root()))
    }

    /// The source files below `folder`, relative to it.
    pub(super) fn files_below(&self, folder: &Path) -> impl Iterator<Item = &RelPath> + use<'_> {
        let names = folder.strip_prefix(self.root()).unwrap_or(folder).iter();
        let prefix: String = names.map(|name| name.to_string_lossy() + "/").collect();
        let later = self.files.range(RelPathBuf::from(prefix.clone())..);
        later.map_while(move |file| file.as_str().strip_prefix(&prefix).map(RelPath::new))
    }

    /// The root and every folder that has a source file below it; a parent comes before its children.
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        let relative: BTreeSet<_> = self.files.iter().flat_map(|file| file.parents()).collect();
        let absolute: BTreeSet<_> = relative.iter().map(|folder| normalise(&folder.to_path(self.root()))).collect();
        absolute.into_iter().collect()
    }

    /// Those of [`Self::folders`] that hold a file with one of these names.
    pub(super) fn folders_with(&self, names: &[&str]) -> Vec<PathBuf> {
        let mut folders = self.folders();
        folders.retain(|folder| names.iter().any(|name| folder.join(name).is_file()));
        folders
    }

    /// What a companion prints. It runs outside the project, where it finds none of the project's configuration.
    pub(super) fn run(&self, companion: &str, args: &[&str], env: &[(&str, &str)]) -> Option<String> {
        let tool = self.launcher().tool(self.companions.get(companion)?);
        let mut command = tool.inspect_err(|error| tracing::debug!("{companion} cannot be run: {error}")).ok()?;
        command.current_dir(self.root().ancestors().last()?);
        let output = output_of(command.args(args).envs(env.iter().copied()), MAX_TOOL_TIME);
        output.inspect_err(|reason| tracing::debug!("{companion} {reason}")).ok()
    }

    /// How a message names a path.
    pub(super) fn display(&self, path: &Path) -> String {
        text_of(path.strip_prefix(self.root()).unwrap_or(path))
    }
}
