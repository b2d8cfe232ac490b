//! How much of a file an answer may show: all, the names of its settings, or nothing.
//!
//! [`Disclosure::of`] decides that, and every text that reaches an answer has passed through it.

mod catalogues;
mod credentials;

use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::decode::{MAX_SAMPLE_BYTES, decode, is_binary};
use super::settings::{Format, Keys};
use super::{Config, FileFilter, ScannedFile, Workspace};
use crate::base::{RelPath, RelPathBuf, SourceText};
pub use catalogues::is_catalogue;
use credentials::{holds_credentials, is_named_as_credentials};

/// A larger file is read only if its start is text. For a smaller one, that test would cost more than it saves.
const MAX_UNSAMPLED_BYTES: u64 = 256 << 10;

pub enum Disclosure {
    Text(SourceText),
    Names(Keys),
}

impl Disclosure {
    /// What may be shown of a text. `paths` are all that it is known by, since a link's name counts as its target's
    /// does.
    pub fn of(paths: &[&RelPath], text: SourceText, filter: &dyn FileFilter) -> Result<Self, ReadError> {
        let names = || paths.iter().map(|path| path.file_name());
        if let Some(format) = paths.iter().find_map(|path| Self::withholding_format(path, filter)) {
            return Ok(Self::Names(format.keys_in(&text)));
        }
        // Source code is exempt: code that handles credentials has their names and patterns, but not their values.
        if names().all(|name| filter.is_source(name)) {
            Ok(Self::Text(text))
        } else if holds_credentials(text.as_str()) {
            Err(ReadError::Credentials)
        } else if paths.iter().any(|path| is_named_as_credentials(path)) {
            let format = paths.iter().find_map(|path| Self::settings_format(path, filter));
            format.map(|format| Self::Names(format.keys_in(&text))).ok_or(ReadError::Credentials)
        } else {
            Ok(Self::Text(text))
        }
    }

    /// The format of a file that may be shown as its keys alone.
    fn settings_format(path: &RelPath, filter: &dyn FileFilter) -> Option<Format> {
        Format::of_secrets(path.file_name()).or_else(|| filter.settings_format(&path.file_name().to_lowercase()))
    }

    /// The format of a file whose values are withheld because of that format.
    fn withholding_format(path: &RelPath, filter: &dyn FileFilter) -> Option<Format> {
        let format = Self::settings_format(path, filter).filter(|format| format.hides_values());
        format.filter(|&format| format == Format::Env || !is_catalogue(path))
    }

    /// The text, with whatever may not be shown blanked out.
    pub fn into_text(self) -> SourceText {
        match self {
            Self::Text(text) => text,
            Self::Names(keys) => keys.alone(),
        }
    }
}

#[derive(Debug)]
pub enum ReadError {
    Missing,
    Outside,
    Ignored,
    NotAFile,
    Binary,
    Credentials,
    TooLarge(u32),
    Unreadable(std::io::Error),
}

impl Display for ReadError {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Missing => write!(out, "does not exist; give a path from the project's root"),
            Self::Outside => write!(out, "leads out of the project, so it is not read"),
            Self::Ignored => write!(out, "is ignored, so it is not read; `include` in callweave.toml can change that"),
            Self::NotAFile => write!(out, "is not a file; name one in it"),
            Self::Binary => write!(out, "is binary data, not text"),
            Self::Credentials => {
                write!(out, "holds a private key, credentials or a deployment's state, so it is not read")
            }
            Self::TooLarge(limit) => {
                write!(out, "is larger than {limit} bytes; raise limits.file_bytes in callweave.toml")
            }
            Self::Unreadable(error) => write!(out, "cannot be read: {error}"),
        }
    }
}

impl Workspace {
    /// A file's path as the index spells it, and what may be shown of it. The outer error is a broken configuration.
    pub fn disclose(
        &self,
        spelled: &str,
        filter: &dyn FileFilter,
    ) -> Result<Result<(RelPathBuf, Disclosure), ReadError>> {
        let config = Config::load(&self.root)?;
        let given = self.root.join(spelled.trim());
        // This comes first, so that no error reveals whether a file outside the project exists.
        let nearest = given.ancestors().find_map(|place| place.canonicalize().ok());
        if nearest.is_none_or(|nearest| !nearest.starts_with(&self.root)) {
            return Ok(Err(ReadError::Outside));
        }
        let Some(path) = self.relative(&given).filter(|_| given.exists()) else { return Ok(Err(ReadError::Missing)) };
        if !given.is_file() {
            return Ok(Err(ReadError::NotAFile));
        }
        let Some(scanned) = self.scan_file(&path, &config, filter)? else { return Ok(Err(ReadError::Ignored)) };
        if scanned.size > config.limits.file_bytes.into() {
            return Ok(Err(ReadError::TooLarge(config.limits.file_bytes)));
        }
        let given = given.strip_prefix(&self.root).unwrap_or(&given).to_string_lossy().replace('\\', "/");
        let disclosure = self.read(&path).and_then(|text| Disclosure::of(&[&path, RelPath::new(&given)], text, filter));
        Ok(disclosure.map(|disclosure| (path, disclosure)))
    }

    /// The current text of a file that is in the index, with whatever may not be shown blanked out.
    pub fn text(&self, path: &RelPath, filter: &dyn FileFilter) -> Option<SourceText> {
        Disclosure::of(&[path], self.read(path).ok()?, filter).ok().map(Disclosure::into_text)
    }

    /// Lets `inspect` see a settings file with its values. It must keep nothing of them but places.
    pub fn inspect_settings<T>(&self, path: &RelPath, inspect: impl FnOnce(&SourceText) -> T) -> Option<T> {
        self.read(path).ok().map(|text| inspect(&text))
    }

    /// What may be shown of a file that a scan has just listed.
    pub fn disclose_listed(
        &self,
        file: &ScannedFile,
        max_bytes: u32,
        filter: &dyn FileFilter,
    ) -> Result<Disclosure, ReadError> {
        Disclosure::of(&[&file.path], read_text(&file.path.to_path(&self.root), file.size, max_bytes)?, filter)
    }

    /// Reads a regular file. A link is refused.
    fn read(&self, path: &RelPath) -> Result<SourceText, ReadError> {
        let path = path.to_path(&self.root);
        let metadata = path.symlink_metadata().map_err(ReadError::Unreadable)?;
        if metadata.is_file() { read_text(&path, metadata.len(), u32::MAX) } else { Err(ReadError::NotAFile) }
    }
}

fn read_text(path: &Path, size: u64, max_bytes: u32) -> Result<SourceText, ReadError> {
    let (file, mut bytes) = (File::open(path).map_err(ReadError::Unreadable)?, Vec::new());
    let mut read = |limit: u64| {
        bytes.reserve(limit.min(size) as usize + 1);
        (&file).take(limit).read_to_end(&mut bytes).map_err(ReadError::Unreadable)?;
        if is_binary(&bytes) { Err(ReadError::Binary) } else { Ok(()) }
    };
    if size > MAX_UNSAMPLED_BYTES {
        read(MAX_SAMPLE_BYTES as u64)?;
    }
    if size > max_bytes.into() {
        return Err(ReadError::TooLarge(max_bytes));
    }
    read(max_bytes.into())?;
    decode(bytes).ok_or(ReadError::Binary)
}
