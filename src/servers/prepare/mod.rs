//! Makes a project look the way its server wants it, without changing the project.
//!
//! This is the only code in `servers` that knows a language. Each preparer is chosen by name in `servers.toml`.

mod c;
mod context;
mod dart;
mod go;
mod java;
mod kotlin;
mod python;
mod rust;
mod typescript;

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::Problem;
use super::settings::Variables;
use super::spec::Preparer;
use crate::base::SourceText;
use crate::workspace::decode;
pub use context::PrepareContext;

/// What a preparer gives the server.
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
    pub overlays: Vec<PinnedDocument>,
    /// The text of generated files that the server reads only when it starts.
    pub layout: String,
    pub warnings: Vec<Problem>,
}

/// A document that is kept open, so that the server sees this text whatever is on disk.
#[derive(Debug)]
pub struct PinnedDocument {
    /// Absolute.
    pub path: PathBuf,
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
        self.overlays.push(PinnedDocument { path: path.to_owned(), language_id, text: SourceText::new(text) });
    }
}

/// Runs the preparer that the server's spec selects, and adds the placeholders that every server has.
pub fn prepare(context: &PrepareContext) -> Result<Prepared, Problem> {
    let prepared = match context.spec.prepare {
        None => Ok(Prepared::default()),
        Some(Preparer::CargoCrates) => rust::crates(context),
        Some(Preparer::CompileCommands) => c::compile_commands(context),
        Some(Preparer::DartPackages) => dart::packages(context),
        Some(Preparer::EclipseProject) => java::eclipse_project(context),
        Some(Preparer::FileList) => file_list(context),
        Some(Preparer::GoModules) => go::modules(context),
        Some(Preparer::KotlinStdlib) => kotlin::stdlib(context),
        Some(Preparer::PythonRoots) => Ok(python::source_roots(context)),
        Some(Preparer::TsconfigOverlays) => Ok(typescript::overlays(context)),
        Some(Preparer::TsconfigInScratch) => typescript::in_scratch(context),
    };
    let mut prepared =
        prepared.map_err(|error| error.downcast().unwrap_or_else(|error| context.cannot_write(&error)))?;
    prepared.set("root", text_of(context.root()));
    prepared.variables.extend(context.launcher().variables());
    for (name, path) in &context.companions {
        prepared.variables.entry(name.clone()).or_insert_with(|| text_of(path).into());
    }
    Ok(prepared)
}

/// For a server that would otherwise read all that lies below the root, installed libraries too.
fn file_list(context: &PrepareContext) -> io::Result<Prepared> {
    let files = Value::from_iter(context.sources().map(|file| text_of(&file)));
    context.scratch.write("files.json", &files.to_string())?;
    Ok(Prepared::default())
}

/// A tool that fails outside the project may be a shim. Inside the project, a shim could run the project's code.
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
    /// Enough to recognise the problem by, while the message stays one line.
    const MAX_NAMES_SHOWN: usize = 3;
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MAX_NAMES_SHOWN).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
