//! Reads and replaces one of the user's files, so that a reader sees the old text or the new and nothing else changes.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Who may read a file that we create.
#[derive(Clone, Copy)]
pub enum FileAccess {
    /// Hosts go on to keep tokens in the user's own files.
    Owner,
    /// As with any new file.
    Default,
}

pub struct TextFile {
    /// With links followed, so that replacing the file leaves them in place.
    pub path: PathBuf,
    /// Without a byte order mark, and empty if there is no file yet.
    pub text: String,
    has_byte_order_mark: bool,
    metadata: Option<Metadata>,
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self> {
        let path = real_path(path)?;
        let metadata = match path.metadata() {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self { path, text: String::new(), has_byte_order_mark: false, metadata: None });
            }
            Err(error) => return Err(error.into()),
        };
        ensure!(metadata.is_file(), "it is not a regular file");
        let whole = String::from_utf8(fs::read(&path)?).ok().context("it is not UTF-8 text")?;
        let text = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&whole).to_owned();
        Ok(Self { path, has_byte_order_mark: text.len() < whole.len(), text, metadata: Some(metadata) })
    }

    pub fn exists(&self) -> bool {
        self.metadata.is_some()
    }

    /// A rename would get past the file's own permissions, which say that it is not to be changed.
    pub fn ensure_writable(&self) -> Result<()> {
        ensure!(!self.metadata.as_ref().is_some_and(|metadata| metadata.permissions().readonly()), "it is read-only");
        Ok(())
    }

    /// The folders that `replace` will create.
    pub fn missing_folders(&self) -> Vec<PathBuf> {
        self.path.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned).collect()
    }

    pub fn replace(&self, text: &str, access: FileAccess) -> Result<()> {
        let folder = self.path.parent().context("it has no folder")?;
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(".callweave-");
        let mut draft = match (&self.metadata, access) {
            (None, FileAccess::Default) => builder.make_in(folder, |path| File::create_new(path)),
            _ => builder.tempfile_in(folder),
        }?;
        if self.has_byte_order_mark {
            write!(draft, "{BYTE_ORDER_MARK}")?;
        }
        draft.write_all(text.as_bytes())?;
        if let Some(metadata) = &self.metadata {
            copy_access(metadata, draft.as_file())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// Follows the links in a path whose end need not exist.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(real), ..) => Ok(real),
        (Err(error), Some(folder), Some(name)) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(target) => Err(anyhow!("{} is a link to {}, which is missing", name.display(), target.display())),
            Err(_) => Ok(real_path(folder)?.join(name)),
        },
        (Err(error), ..) => Err(error.into()),
    }
}

fn copy_access(from: &Metadata, to: &File) -> io::Result<()> {
    crate::base::platform::copy_owner(from, to);
    to.set_permissions(from.permissions())
}
