//! The editor's workspace folders. Each is a project with an index of its own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::base::lock;
use crate::index::Buffer;
use crate::query::Snapshot;
use crate::session::{Overlays, Project};

pub struct Folder {
    /// As it was named to us. `None` stands for the project around the current folder.
    pub path: Option<PathBuf>,
    real_path: Option<PathBuf>,
    pub project: Arc<Project>,
    overlays: Arc<Overlays>,
}

impl Folder {
    /// Answers from the files as they are now, with the editor's buffers in the place of theirs.
    pub async fn ask<T: Send + 'static>(
        &self,
        buffers: Vec<Buffer>,
        question: impl Fn(&Snapshot) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let overlays = self.overlays.clone();
        self.project.ask(move |saved| overlays.ask(saved, &buffers, &question)).await
    }

    /// How many segments of a file's path are the folder's. `None` if the file lies elsewhere.
    fn depth_around(&self, file: &Path, real_file: Option<&Path>) -> Option<usize> {
        let Some(path) = &self.path else { return Some(0) };
        let real_path = self.real_path.as_ref().unwrap_or(path);
        let holds_file = file.starts_with(path) || real_file.is_some_and(|file| file.starts_with(real_path));
        holds_file.then(|| real_path.components().count())
    }
}

pub struct Folders {
    uses_servers: bool,
    open: Mutex<Vec<Arc<Folder>>>,
}

impl Folders {
    pub fn new(uses_servers: bool) -> Self {
        Self { uses_servers, open: Mutex::default() }
    }

    /// Begins to index a folder. `None` if it is open already.
    pub fn add(&self, path: Option<PathBuf>) -> Option<Arc<Folder>> {
        let mut open = lock(&self.open);
        if open.iter().any(|folder| folder.path == path) {
            return None;
        }
        let real_path = path.as_ref().and_then(|path| path.canonicalize().ok());
        let project = Project::open(path.as_deref(), self.uses_servers);
        let folder = Arc::new(Folder { path, real_path, project, overlays: Arc::default() });
        open.push(folder.clone());
        Some(folder)
    }

    /// The folder's servers stop once its last question is answered.
    pub fn remove(&self, path: &Path) {
        lock(&self.open).retain(|folder| folder.path.as_deref() != Some(path));
    }

    /// The innermost folder around a file.
    pub fn around(&self, file: &Path) -> Option<Arc<Folder>> {
        let real_file = file.canonicalize().ok();
        let depths =
            self.all().into_iter().map(|folder| Some((folder.depth_around(file, real_file.as_deref())?, folder)));
        depths.flatten().max_by_key(|(depth, _)| *depth).map(|(_, folder)| folder)
    }

    pub fn all(&self) -> Vec<Arc<Folder>> {
        lock(&self.open).clone()
    }
}
