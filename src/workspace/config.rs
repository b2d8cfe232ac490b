//! `callweave.toml`. `docs/configuration.md` explains each key.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};
use globset::GlobBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;

use super::decode;
use crate::base::{RelPath, SourceText};

pub const FILE: &str = "callweave.toml";
/// A larger source file is almost always generated.
const DEFAULT_MAX_FILE_BYTES: u32 = 8 << 20;
/// A language server can take gigabytes of memory.
const DEFAULT_MAX_SERVERS: NonZero<usize> = NonZero::new(2).unwrap();

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    include: Vec<Spanned<String>>,
    exclude: Vec<Spanned<String>>,
    pub limits: Limits,
    /// For each language, the servers to try.
    pub servers: BTreeMap<Spanned<String>, Vec<Spanned<String>>>,
    /// Changes to how each server is started. They count only in a trusted project.
    pub server: BTreeMap<Spanned<String>, toml::Table>,
    #[serde(rename = "rule")]
    pub rules: Vec<Rule>,
    /// Folders of the project that hold adapters.
    pub adapters: Vec<Spanned<String>>,
    #[serde(rename = "language")]
    pub languages: Vec<ListedLanguage>,
    #[serde(skip)]
    text: Option<SourceText>,
}

/// A language of the project's own, or more files for a known one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedLanguage {
    pub name: Spanned<String>,
    #[serde(default)]
    pub extensions: Vec<String>,
    #[serde(default)]
    pub names: Vec<String>,
    pub grammar: Option<Spanned<String>>,
    pub library: Option<Spanned<String>>,
    #[serde(default)]
    pub functions: Vec<Spanned<String>>,
    #[serde(default)]
    pub classes: Vec<Spanned<String>>,
    #[serde(default)]
    pub imports: Vec<Spanned<String>>,
    #[serde(default)]
    pub calls: Vec<Spanned<String>>,
    #[serde(default)]
    pub comments: Vec<String>,
    /// The command that starts its language server.
    #[serde(default)]
    pub server: Vec<String>,
}

impl ListedLanguage {
    /// Whether it defines a new language, and does not just add files to a known one.
    pub fn is_own(&self) -> bool {
        let nodes = [&self.functions, &self.classes, &self.imports, &self.calls];
        let words = [&self.comments, &self.server];
        self.grammar.is_some()
            || self.library.is_some()
            || nodes.iter().any(|list| !list.is_empty())
            || words.iter().any(|list| !list.is_empty())
    }
}

/// Patterns that are added to a language's queries.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub language: Spanned<String>,
    pub query: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub file_bytes: u32,
    /// How many language servers run at once.
    pub servers: NonZero<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_bytes: DEFAULT_MAX_FILE_BYTES, servers: DEFAULT_MAX_SERVERS }
    }
}

impl Config {
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(FILE);
        // A link to a device or a pipe would be read without end.
        ensure!(path.is_file() || !path.exists(), "{FILE} is not a file; make it a readable file or remove it");
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => {
                read.map_err(|error| anyhow!("cannot read {FILE}: {error}; make it a readable file or remove it"))?
            }
        };
        let text = decode(bytes).ok_or_else(|| anyhow!("{FILE} is not text; save it as UTF-8 or remove it"))?;
        let parsed = toml::from_str::<Self>(text.as_str());
        let blank = Self { text: Some(text), ..Self::default() };
        match parsed {
            Ok(config) => Ok(Self { text: blank.text, ..config }),
            Err(error) => Err(blank.error_at(error.span().map_or(0, |span| span.start), error.message())),
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_ref().map_or("", SourceText::as_str)
    }

    /// An error that points at the line which holds `offset`.
    pub fn error_at(&self, offset: usize, message: &str) -> Error {
        let line = self.text.as_ref().map_or(1, |text| text.lines().position(offset as u32).line);
        anyhow!("{FILE}:{line}: {}; correct that line or remove it", message.trim_end())
    }

    /// The files to index although they would be ignored.
    pub fn included(&self) -> Result<Gitignore> {
        self.patterns(&self.include)
    }

    pub fn excluded(&self) -> Result<Gitignore> {
        self.patterns(&self.exclude)
    }

    /// Whether an `include` pattern names something below a folder, which must then be entered though it is ignored.
    pub fn includes_below(&self, folder: &RelPath) -> bool {
        self.include.iter().any(|pattern| {
            let mut segments = pattern.get_ref().trim_start_matches('/').split('/');
            let fits = |name: &str, segment: &str| {
                GlobBuilder::new(segment).build().is_ok_and(|glob| glob.compile_matcher().is_match(name))
            };
            let mut is_open = false;
            let mut names = folder.components().enumerate();
            names.all(|(depth, name)| {
                let segment = segments.next();
                is_open |= segment == Some("**") && depth > 0;
                is_open || segment.is_some_and(|segment| segment != "**" && fits(name, segment))
            }) && (is_open || segments.next().is_some())
        })
    }

    fn patterns(&self, patterns: &[Spanned<String>]) -> Result<Gitignore> {
        let mut builder = GitignoreBuilder::new("");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let added = builder.add_line(None, pattern.get_ref());
            added.map_err(|error| self.error_at(pattern.span().start, &error.to_string()))?;
        }
        builder.build().map_err(|error| self.error_at(0, &error.to_string()))
    }
}
