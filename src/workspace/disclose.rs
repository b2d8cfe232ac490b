//! How much of a file an answer may show: all, the names of its settings, or nothing.

use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::settings::{Format, Keys};
use super::{Config, Selection, Workspace, decode};
use crate::model::SourceText;

/// Files that hold nothing but credentials, by the end of their name.
const CREDENTIALS: &[&str] = &[
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    ".key",
    ".ppk",
    ".p8",
    ".p12",
    ".pfx",
    ".jks",
    ".keystore",
    ".netrc",
    ".pgpass",
    ".git-credentials",
    ".htpasswd",
];

pub enum Disclosure {
    Text(SourceText),
    Names(Keys),
}

#[derive(Debug)]
pub enum Refusal {
    Missing,
    Outside,
    Ignored,
    NotAFile,
    Binary,
    Credentials,
    TooLarge(u32),
    Unreadable(std::io::Error),
}

impl Display for Refusal {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Missing => write!(out, "does not exist; give a path from the project's root"),
            Self::Outside => write!(out, "leads out of the project, so it is not read"),
            Self::Ignored => write!(out, "is ignored, so it is not read; `include` in callweave.toml can change that"),
            Self::NotAFile => write!(out, "is not a file; name one in it"),
            Self::Binary => write!(out, "is binary data, not text"),
            Self::Credentials => write!(out, "holds a private key or credentials, so it is not read"),
            Self::TooLarge(limit) => {
                write!(out, "is larger than {limit} bytes; raise limits.file_bytes in callweave.toml")
            }
            Self::Unreadable(error) => write!(out, "cannot be read: {error}"),
        }
    }
}

impl Workspace {
    /// A file's path as the index spells it, and what may be shown of it. The outer error is a broken configuration.
    pub fn disclose(&self, spelled: &str, selection: &dyn Selection) -> Result<Result<(String, Disclosure), Refusal>> {
        let config = Config::load(&self.root)?;
        let given = self.root.join(spelled.trim());
        // Whether a file outside exists is none of the asker's business either.
        let nearest = given.ancestors().find_map(|place| place.canonicalize().ok());
        if nearest.is_none_or(|nearest| !nearest.starts_with(&self.root)) {
            return Ok(Err(Refusal::Outside));
        }
        let Some(path) = self.relative(&given).filter(|_| given.exists()) else { return Ok(Err(Refusal::Missing)) };
        if !given.is_file() {
            return Ok(Err(Refusal::NotAFile));
        }
        let Some(entry) = self.entry_at(&path, &config, selection)? else { return Ok(Err(Refusal::Ignored)) };
        if entry.size > config.limits.file_bytes.into() {
            return Ok(Err(Refusal::TooLarge(config.limits.file_bytes)));
        }
        Ok(disclosure(&self.root.join(&path), &given, selection).map(|disclosure| (path, disclosure)))
    }
}

/// A link's own name counts as well as its target's.
fn disclosure(real: &Path, given: &Path, selection: &dyn Selection) -> Result<Disclosure, Refusal> {
    static PRIVATE_KEY: LazyLock<Result<Regex, regex::Error>> =
        LazyLock::new(|| Regex::new(r"BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1"));
    let names = [real, given].map(|path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase());
    if names.iter().any(|name| CREDENTIALS.iter().any(|ending| name.ends_with(ending))) {
        return Err(Refusal::Credentials);
    }
    let text = decode(std::fs::read(real).map_err(Refusal::Unreadable)?).ok_or(Refusal::Binary)?;
    let mut formats =
        names.iter().filter_map(|name| Format::of_secrets(name).or_else(|| selection.settings_format(name)));
    if let Some(format) = formats.find(|format| format.hides_values()) {
        return Ok(Disclosure::Names(format.keys_in(&text)));
    }
    let has_key = || PRIVATE_KEY.as_ref().map_or(true, |marker| marker.is_match(text.as_str()));
    // Code that handles keys names their markers.
    if !selection.is_source(&names[0]) && has_key() { Err(Refusal::Credentials) } else { Ok(Disclosure::Text(text)) }
}
