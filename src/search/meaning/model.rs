//! The one model that a user has installed, for all projects.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use model2vec_rs::model::StaticModel;
use serde::{Deserialize, Serialize};

use super::download;
use crate::base::{combine, hash};
use crate::index::Progress;
use crate::index::storage::lock::{Lock, LockMode};

/// Distilled from a model that was trained on code, and small enough to load for a single command.
pub const DEFAULT_MODEL: &str = "minishlab/potion-code-16M";
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
/// Names the folder that is in use. Replacing it is the one step that changes the model.
const RECORD: &str = "installed.json";
const FOLDER_PREFIX: &str = "model-";

/// The record of an installed model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstalledModel {
    /// The name or the folder that it came from.
    pub source: String,
    /// Of its files.
    digest: u64,
}

pub(super) struct Model {
    pub installed: InstalledModel,
    model: StaticModel,
}

impl InstalledModel {
    pub fn find() -> Result<Option<Self>> {
        let Ok(record) = home().map(|home| home.join(RECORD)) else { return Ok(None) };
        match fs::read(&record) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            bytes => Ok(Some(serde_json::from_slice(&bytes?)?)),
        }
    }

    /// Takes a model from a folder, or else from Hugging Face. The one that is in use stays unless the new one works.
    pub fn install(source: &str, progress: &dyn Progress) -> Result<Self> {
        let (home, folder) = (home()?, Path::new(source));
        let is_local = folder.exists() || !download::is_name(source);
        ensure!(
            !is_local || folder.is_dir(),
            "`{source}` is not a folder; give a folder that holds a model, or a name such as {DEFAULT_MODEL}"
        );
        let cannot_write = || format!("cannot write to {}", home.display());
        fs::create_dir_all(&home).with_context(cannot_write)?;
        let _lock = Lock::take(&home.join("lock"), LockMode::Exclusive, "installing a model", progress)?;
        let staged = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(&home).with_context(cannot_write)?;
        for name in FILES {
            let (from, to) = (folder.join(name), staged.path().join(name));
            if is_local {
                ensure!(from.is_file(), "{source} has no {name}; a model's folder holds {}", FILES.join(", "));
                fs::write(to, fs::read(&from).with_context(|| format!("cannot read {}", from.display()))?)
                    .with_context(cannot_write)?;
            } else {
                download::file(source, name, &to)?;
            }
        }
        let files = read_files(staged.path())?;
        parse(&files).with_context(|| {
            format!("{source} is damaged, or is no static model in Model2Vec's format, as {DEFAULT_MODEL} is")
        })?;
        let installed = Self { source: source.to_owned(), digest: files.iter().map(hash).fold(0, combine) };
        let kept = installed.folder()?;
        let _absent = fs::remove_dir_all(&kept);
        fs::rename(staged.path(), &kept).with_context(cannot_write)?;
        let record = tempfile::NamedTempFile::new_in(&home).with_context(cannot_write)?;
        serde_json::to_writer(&record, &installed).with_context(cannot_write)?;
        record.persist(home.join(RECORD)).with_context(cannot_write)?;
        remove_folders(&home, Some(&kept));
        Ok(installed)
    }

    /// Returns whether there was a model.
    pub fn uninstall() -> Result<bool> {
        let home = home()?;
        let removed = match fs::remove_file(home.join(RECORD)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            removed => removed.map(|()| true).with_context(|| format!("cannot remove the model in {}", home.display())),
        };
        remove_folders(&home, None);
        removed
    }

    pub(super) fn id(&self) -> i64 {
        self.digest as i64
    }

    fn folder(&self) -> Result<PathBuf> {
        Ok(home()?.join(format!("{FOLDER_PREFIX}{:016x}", self.digest)))
    }
}

impl Model {
    pub fn load(installed: InstalledModel) -> Result<Self> {
        Ok(Self { model: parse(&read_files(&installed.folder()?)?)?, installed })
    }

    /// A unit vector, or zeros if the model knows none of the words.
    pub fn embed(&self, text: &str) -> Vec<f32> {
        self.model.encode_single(text)
    }
}

fn home() -> Result<PathBuf> {
    Ok(dirs::data_dir().context("there is no home folder to keep a model in")?.join("callweave").join("models"))
}

fn read_files(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let read = |path: PathBuf| fs::read(&path).with_context(|| format!("cannot read {}", path.display()));
    FILES.iter().map(|name| read(folder.join(name))).collect()
}

/// `files` are in the order of `FILES`.
fn parse(files: &[Vec<u8>]) -> Result<StaticModel> {
    StaticModel::from_bytes(&files[1], &files[2], &files[0], Some(true))
}

/// Removes earlier models, and what an install that was killed has left. What cannot be removed costs only room.
fn remove_folders(home: &Path, kept: Option<&Path>) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(FOLDER_PREFIX.as_bytes()) && Some(&*entry.path()) != kept {
            let _left = fs::remove_dir_all(entry.path());
        }
    }
}
