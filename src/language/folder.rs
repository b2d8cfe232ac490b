//! An adapter's files, wherever they come from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};
use include_dir::{Dir, include_dir};

use crate::base::{combine, hash};
use crate::workspace::decode;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/adapters");

pub const SPEC_FILE: &str = "adapter.toml";
pub const SERVERS: &str = "servers.toml";

/// Who wrote an adapter, which decides whether it may name programs and libraries to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    User,
    Project { is_trusted: bool },
}

impl Origin {
    pub fn may_run_code(self) -> bool {
        self != Self::Project { is_trusted: false }
    }
}

pub struct AdapterFolder {
    pub name: String,
    pub origin: Origin,
    /// What messages call it.
    pub shown: String,
    /// Where the paths in it start from.
    pub base: PathBuf,
    pub files: BTreeMap<String, Cow<'static, str>>,
    /// A hash of the files that are not text, such as a grammar library.
    pub binaries: u64,
}

impl AdapterFolder {
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.dirs().map(|folder| {
            let name = folder.path().to_string_lossy().into_owned();
            let files = folder.files().filter_map(|file| {
                Some((file.path().file_name()?.to_str()?.to_owned(), Cow::Borrowed(file.contents_utf8()?)))
            });
            let (shown, base) = (format!("adapters/{name}"), PathBuf::new());
            Self { name, origin: Origin::BuiltIn, shown, base, files: files.collect(), binaries: 0 }
        })
    }

    /// Those in `CALLWEAVE_ADAPTERS`, or else in the user's settings.
    pub fn of_user() -> Result<Vec<Self>> {
        let named = std::env::var_os("CALLWEAVE_ADAPTERS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || dirs::config_dir().map(|folder| folder.join("callweave/adapters")).filter(|it| it.is_dir());
        let Some(parent) = named.or_else(usual) else { return Ok(Vec::new()) };
        let entries = fs::read_dir(&parent)
            .with_context(|| format!("cannot list {}; correct CALLWEAVE_ADAPTERS or unset it", parent.display()))?;
        let mut folders: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        folders.retain(|folder| folder.join(SPEC_FILE).is_file());
        folders.sort_unstable();
        folders.iter().map(|folder| Self::read(folder, folder.display().to_string(), Origin::User)).collect()
    }

    /// Links are left out, so that no message can show what lies outside a project.
    pub fn read(path: &Path, shown: String, origin: Origin) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut folder = Self { name, origin, shown, base: path.to_owned(), files: BTreeMap::new(), binaries: 0 };
        for entry in fs::read_dir(path).with_context(|| format!("cannot list {}", folder.shown))?.flatten() {
            if !entry.file_type().is_ok_and(|kind| kind.is_file()) {
                continue;
            }
            let name = entry.file_name().to_string_lossy().into_owned();
            let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {}/{name}", folder.shown))?;
            let digest = hash(&bytes);
            match decode(bytes) {
                Some(text) => drop(folder.files.insert(name, Cow::Owned(text.as_str().to_owned()))),
                None => folder.binaries ^= digest,
            }
        }
        if !folder.files.contains_key(SPEC_FILE) {
            bail!("{} holds no {SPEC_FILE}", folder.shown);
        }
        Ok(folder)
    }

    pub fn file(&self, name: &str) -> Result<&str> {
        let missing = || self.error_near(SPEC_FILE, name, &format!("the folder has no text file `{name}`"));
        self.files.get(name).map(|text| &**text).ok_or_else(missing)
    }

    /// An error that points at the line of `file` which holds `offset`.
    pub fn error_at(&self, file: &str, offset: usize, message: &str) -> Error {
        let before = self.files.get(file).map(|text| text.bytes().take(offset)).into_iter().flatten();
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("{}/{file}:{line}: {}; correct that line or remove it", self.shown, message.trim_end())
    }

    /// An error that points at the first line of `file` which quotes `value`.
    pub fn error_near(&self, file: &str, value: &str, message: &str) -> Error {
        let text = self.files.get(file).map_or("", |text| text);
        let offset = ['"', '\''].into_iter().find_map(|quote| text.find(&format!("{quote}{value}{quote}")));
        self.error_at(file, offset.or_else(|| text.find(value)).unwrap_or(0), message)
    }

    /// An error that points at the first line of a TOML file which sets `key`, or opens a table of that name.
    pub fn error_at_key(&self, file: &str, key: &str, message: &str) -> Error {
        let text = self.files.get(file).map_or("", |text| text);
        let is_key = |&at: &usize| {
            let is_comment = text[..at].rsplit('\n').next().is_some_and(|line| line.contains('#'));
            !is_comment && text[at + key.len()..].trim_start().starts_with(['=', '.', ']'])
        };
        self.error_at(file, text.match_indices(key).map(|(at, _)| at).find(is_key).unwrap_or(0), message)
    }

    pub fn error_in_toml(&self, file: &str, error: &toml::de::Error) -> Error {
        self.error_at(file, error.span().map_or(0, |span| span.start), error.message())
    }

    /// Changes whenever what the adapter does may.
    pub fn digest(&self) -> u64 {
        let files = self.files.iter().flat_map(|(name, text)| [hash(name), hash(&**text)]);
        files.chain([hash(&self.name), self.origin.may_run_code().into()]).fold(self.binaries, combine)
    }
}
