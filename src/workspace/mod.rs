//! The project on disk: its root, settings, trust and files. Knows nothing of languages.
//!
//! A project may come from anyone, so nothing here runs its code or follows its links out of the root.

mod config;
mod decode;
mod disclose;
mod git;
mod home;
mod root;
mod scan;
mod settings;
mod stamp;
mod trust;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::RelPathBuf;

pub use config::{Config, ListedLanguage, Rule};
pub use decode::{Decoded, decode};
pub use disclose::{Disclosure, ReadError, is_catalogue};
pub use git::{Blob, Blobs, Git, Head, Log};
pub use scan::scripts::{interpreter, may_be_script};
pub use scan::watch::Watch;
pub use scan::{FileFilter, Scan, ScannedFile};
pub use settings::{Format, Keys, SettingKey};
pub use stamp::Stamp;
pub use trust::set_trust;

#[derive(Clone)]
pub struct Workspace {
    /// Canonical.
    pub root: PathBuf,
    /// The folder that holds the index.
    pub home: PathBuf,
    /// Why the index is not in its usual place.
    pub relocation: Option<String>,
}

impl Workspace {
    /// Opens the project whose root is `root`, or else the one around the current folder.
    pub fn open(root: Option<&Path>) -> Result<Self> {
        let root = root::choose(root)?;
        let (home, relocation) = home::choose(&root)?;
        Ok(Self { root, home, relocation })
    }

    /// Creates the index folder if it is not there.
    pub fn prepare_home(&self) -> Result<()> {
        root::ensure_present(&self.root)?;
        home::prepare(&self.home)
    }

    /// A number that differs for every index folder, even for a copy of this one. `None` while there is no folder.
    pub fn home_token(&self) -> Option<u64> {
        home::token(&self.root, &self.home)
    }

    pub fn is_trusted(&self) -> bool {
        trust::is_trusted(&self.root)
    }

    /// How the index spells a path, if it lies in the project. The file need not exist.
    pub fn relative(&self, path: &Path) -> Option<RelPathBuf> {
        let through_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let real = path.canonicalize().ok().or_else(through_folder)?;
        RelPathBuf::from_path(&self.root, &real)
    }
}
