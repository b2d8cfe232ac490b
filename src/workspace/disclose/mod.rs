//! How much of a file an answer may show: all, the names of its settings, or nothing.
//!
//! [`Disclosure::of`] decides that, and every text that reaches an answer has passed through it.

mod credentials;

use std::fmt::{self, Display, Formatter};
use std::fs;

use anyhow::Result;

use super::settings::{Format, Keys};
use super::{Config, FileFilter, Workspace, decode};
use crate::base::{RelPath, RelPathBuf, SourceText};
use credentials::{holds_credentials, is_named_as_credentials};

pub enum Disclosure {
    Text(SourceText),
    Names(Keys),
}

impl Disclosure {
    /// What may be shown of a text. `paths` are all that it is known by, since a link's name counts as its target's
    /// does.
    pub fn of(paths: &[&RelPath], text: SourceText, filter: &dyn FileFilter) -> Result<Self, ReadError> {
        let names = || paths.iter().map(|path| path.file_name());
        let format = |name: &str| Format::of_secrets(name).or_else(|| filter.settings_format(&name.to_lowercase()));
        if let Some(format) = names().filter_map(format).find(|format| format.hides_values()) {
            return Ok(Self::Names(format.keys_in(&text)));
        }
        // Source code is exempt: code that handles credentials has their names and patterns, but not their values.
        if names().all(|name| filter.is_source(name)) {
            Ok(Self::Text(text))
        } else if holds_credentials(text.as_str()) {
            Err(ReadError::Credentials)
        } else if paths.iter().any(|path| is_named_as_credentials(path)) {
            names().find_map(format).map(|format| Self::Names(format.keys_in(&text))).ok_or(ReadError::Credentials)
        } else {
            Ok(Self::Text(text))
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
        Some(match Disclosure::of(&[path], self.read(path).ok()?, filter).ok()? {
            Disclosure::Text(text) => text,
            Disclosure::Names(keys) => keys.alone(),
        })
    }

    /// Reads a regular file. A link is refused.
    fn read(&self, path: &RelPath) -> Result<SourceText, ReadError> {
        let path = path.to_path(&self.root);
        if !path.symlink_metadata().map_err(ReadError::Unreadable)?.is_file() {
            return Err(ReadError::NotAFile);
        }
        decode(fs::read(path).map_err(ReadError::Unreadable)?).ok_or(ReadError::Binary)
    }
}
