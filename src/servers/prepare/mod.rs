//! Makes a project look the way its server wants it, without changing the project.
//!
//! This is the only code in the bridge that knows a language. Each preparer is chosen by name in `servers.toml`.

mod c;
mod go;
mod java;
mod python;
mod rust;
mod typescript;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::launch::Launcher;
use super::launch::policy::{Policy, output_of};
use super::launch::scratch::ScratchFolder;
use super::settings::Variables;
use super::{Problem, ServerSpec};
use crate::base::SourceText;
use crate::workspace::decode;

const MAX_TOOL_TIME: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preparer {
    CargoCrates,
    CompileCommands,
    EclipseProject,
    GoModules,
    PythonRoots,
    TsconfigOverlays,
    TsconfigInScratch,
}

/// What a preparer works from.
pub struct Context {
    pub policy: Policy,
    pub spec: Arc<ServerSpec>,
    /// The server's own folder.
    pub scratch: ScratchFolder,
    pub files: BTreeSet<String>,
    pub companions: BTreeMap<String, PathBuf>,
    /// Whether the server will run the project's own build.
    pub full_build: bool,
    /// Whether the server has started, and so uses the scratch folder.
    pub is_running: bool,
}

#[derive(Debug, Default)]
pub struct Prepared {
    /// For the placeholders in the server's settings.
    pub variables: Variables,
    /// The folder that the server is given in place of the root.
    pub workspace: Option<PathBuf>,
    /// Variables for the server's environment.
    pub env: BTreeMap<String, String>,
    /// The folder of the real tools, to be found before a version manager's shims, which obey the project's files.
    pub toolchain: Option<PathBuf>,
    pub overlays: Vec<Overlay>,
    /// The text of generated files that the server reads only when it starts.
    pub layout: String,
    pub warnings: Vec<Problem>,
}

/// A document that is kept open, so that the server sees this text whatever is on disk.
#[derive(Debug)]
pub struct Overlay {
    /// Relative to the root, or absolute.
    pub path: String,
    pub language_id: &'static str,
    pub text: SourceText,
}

impl Prepared {
    pub fn differs_in_layout(&self, other: &Self) -> bool {
        self.variables != other.variables || self.workspace != other.workspace || self.layout != other.layout
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.variables.insert(name.to_owned(), value.into());
    }

    fn warn(&mut self, cause: impl Into<String>, remedy: &str) {
        self.warnings.push(Problem::new(cause, remedy));
    }

    fn overlay(&mut self, path: &Path, language_id: &'static str, text: String) {
        self.overlays.push(Overlay { path: text_of(path), language_id, text: SourceText::new(text) });
    }
}

impl Context {
    pub fn prepare(&self) -> Result<Prepared, Problem> {
        let prepared = match self.spec.prepare {
            None => Ok(Prepared::default()),
            Some(Preparer::CargoCrates) => rust::crates(self),
            Some(Preparer::CompileCommands) => c::compile_commands(self),
            Some(Preparer::EclipseProject) => java::eclipse_project(self),
            Some(Preparer::GoModules) => go::modules(self),
            Some(Preparer::PythonRoots) => Ok(python::source_roots(self)),
            Some(Preparer::TsconfigOverlays) => Ok(typescript::overlays(self)),
            Some(Preparer::TsconfigInScratch) => typescript::in_scratch(self),
        };
        let mut prepared =
            prepared.map_err(|error| error.downcast().unwrap_or_else(|error| self.cannot_write(&error)))?;
        prepared.set("root", text_of(self.root()));
        prepared.variables.extend(self.launcher().variables());
        for (name, path) in &self.companions {
            prepared.variables.entry(name.clone()).or_insert_with(|| text_of(path).into());
        }
        Ok(prepared)
    }

    pub fn launcher(&self) -> Launcher<'_> {
        Launcher { policy: &self.policy, spec: &self.spec, scratch: &self.scratch }
    }

    pub fn set_up_scratch(&self) -> Result<(), Problem> {
        self.launcher().set_up_scratch().map_err(|error| self.cannot_write(&error))
    }

    fn cannot_write(&self, error: &io::Error) -> Problem {
        Problem::new(format!("cannot write in {}: {error}", self.scratch.path().display()), "make that folder writable")
    }

    fn root(&self) -> &Path {
        &self.policy.root
    }

    /// The source files, as absolute paths.
    fn sources(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| self.root().join(file))
    }

    /// The source files below `folder`, relative to it.
    fn files_below(&self, folder: &Path) -> impl Iterator<Item = &str> + use<'_> {
        let names = folder.strip_prefix(self.root()).unwrap_or(folder).iter();
        let prefix: String = names.map(|name| name.to_string_lossy() + "/").collect();
        self.files.range(prefix.clone()..).map_while(move |file| file.strip_prefix(&prefix))
    }

    /// The root and every folder that has a source file below it; a parent comes before its children.
    fn folders(&self) -> Vec<PathBuf> {
        let relative: BTreeSet<&Path> =
            self.files.iter().flat_map(|file| Path::new(file).ancestors().skip(1)).collect();
        relative.into_iter().map(|folder| normalise(&self.root().join(folder))).collect()
    }

    /// Those of [`Self::folders`] that hold a file with one of these names.
    fn folders_with(&self, names: &[&str]) -> Vec<PathBuf> {
        let mut folders = self.folders();
        folders.retain(|folder| names.iter().any(|name| folder.join(name).is_file()));
        folders
    }

    /// What a companion prints. It runs outside the project, where it finds none of the project's configuration.
    fn run(&self, companion: &str, args: &[&str], env: &[(&str, &str)]) -> Option<String> {
        let tool = self.launcher().tool(self.companions.get(companion)?);
        let mut command = tool.inspect_err(|error| tracing::debug!("{companion} cannot be run: {error}")).ok()?;
        command.current_dir(self.root().ancestors().last()?);
        let output = output_of(command.args(args).envs(env.iter().copied()), MAX_TOOL_TIME);
        output.inspect_err(|reason| tracing::debug!("{companion} {reason}")).ok()
    }

    /// How a message names a path.
    fn display(&self, path: &Path) -> String {
        text_of(path.strip_prefix(self.root()).unwrap_or(path))
    }
}

/// A tool that fails outside the project may be a shim, and the server would run it where the project steers it.
fn works_only_in_project(tool: &str) -> io::Error {
    let cause = format!("`{tool}` does not work outside the project");
    io::Error::other(Problem::new(cause, "give it a default version, or run `callweave trust`"))
}

/// The text of a regular file. A build file may name anything, such as a device that never ends.
fn read(path: &Path) -> Option<String> {
    let bytes = path.is_file().then(|| std::fs::read(path).ok())??;
    Some(decode(bytes)?.as_str().to_owned())
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// Resolves `.` and `..` without looking at the disk.
fn normalise(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut normal, component| {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
        normal
    })
}

/// A few of `names`, for a message.
fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 3;
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(SHOWN).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
