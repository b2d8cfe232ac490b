//! Lists the keys of settings files, whose values may be secrets. Nothing here returns a value, a comment or a parser's
//! message.
//!
//! A value can span lines and look like anything, so reading stops at the first syntax error.

mod assignments;
mod json;
mod toml;
mod yaml;

use std::iter::repeat_n;

use serde::Deserialize;

use crate::base::{Position, SourceText};

/// A longer name is data rather than a setting, and a file full of them would take quadratic room.
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Lines of `NAME=value`, as in `.env`.
    Env,
    /// JSON, with or without comments.
    Json,
    /// Java's `.properties`.
    Properties,
    /// TOML.
    Toml,
    /// YAML.
    Yaml,
}

pub struct SettingKey {
    pub name: String,
    /// With the keys above it, as `server.port`. A list adds nothing to it.
    pub qualified: String,
    pub position: Position,
    /// Around its own name and those of the keys below it.
    pub start: Position,
    pub end: Position,
    outer: KeyParent,
}

pub struct Keys {
    /// In the order in which they are written.
    pub all: Vec<SettingKey>,
    /// The line from which keys could not be told from values.
    pub unread_from: Option<u32>,
}

impl Keys {
    /// The file's text with each key's name in its place, and all else blanked out.
    pub fn alone(&self) -> SourceText {
        let (mut text, mut end) = (String::new(), Position { line: 1, column: 0 });
        for SettingKey { name, position, .. } in &self.all {
            if *position < end {
                continue;
            }
            let column = if position.line == end.line { end.column } else { 0 };
            text.extend(repeat_n('\n', (position.line - end.line) as usize));
            text.extend(repeat_n(' ', (position.column - column) as usize).chain(name.chars()));
            end = Position { column: position.column + name.len() as u32, ..*position };
        }
        SourceText::new(text)
    }
}

impl Format {
    /// The format of a file whose values are never shown, whatever the adapters say.
    /// Copies and templates, such as `app.yml.dist`, are of their original's format.
    pub fn of_secrets(file_name: &str) -> Option<Self> {
        const COPIES: &[&str] =
            &["backup", "bak", "dist", "example", "j2", "local", "old", "orig", "sample", "save", "template", "tpl"];
        const ENVIRONMENTS: &[&str] = &[".env", ".dev.vars", ".flaskenv", ".renviron"];
        let name = file_name.to_lowercase();
        match name.trim_end_matches('~').rsplit('.').find(|ending| !COPIES.contains(ending))? {
            "yaml" | "yml" => Some(Self::Yaml),
            _ if ENVIRONMENTS.iter().any(|start| name.starts_with(start)) => Some(Self::Env),
            ending if ending == name => None,
            "env" | "envrc" | "npmrc" | "pypirc" | "tfvars" => Some(Self::Env),
            "hcl" if name.contains(".pkrvars.") => Some(Self::Env),
            "dev" | "development" | "prod" | "production" | "staging" | "test"
                if name.split('.').any(|it| it == "env") =>
            {
                Some(Self::Env)
            }
            "properties" => Some(Self::Properties),
            _ => None,
        }
    }

    /// Whether `read` shows only the keys of such a file, and not its text.
    pub fn hides_values(self) -> bool {
        !matches!(self, Self::Json | Self::Toml)
    }

    pub fn keys_in(self, text: &SourceText) -> Keys {
        let mut collector = KeyCollector { text, keys: Vec::new() };
        let outcome = match self {
            Self::Env | Self::Properties => assignments::read(self, &mut collector),
            Self::Json => json::read(&mut collector),
            Self::Toml => toml::read(&mut collector),
            Self::Yaml => yaml::read(&mut collector),
        };
        collector.keys.sort_by_key(|key| key.position);
        Keys { all: collector.keys, unread_from: outcome.err() }
    }
}

/// What a key lies in.
#[derive(Clone, Copy)]
enum KeyParent {
    File,
    Key(usize),
    /// Something that only looks like a key, so all below it is part of a value.
    Data,
}

/// The keys that a reader has come across. A reader's error is the line at which it stopped.
struct KeyCollector<'t> {
    text: &'t SourceText,
    keys: Vec<SettingKey>,
}

impl KeyCollector<'_> {
    /// Notes the key that is written at `offset`, and returns it for those below it.
    fn add(&mut self, outer: KeyParent, name: &str, offset: usize) -> KeyParent {
        let qualified = match outer {
            KeyParent::File => name.to_owned(),
            KeyParent::Key(at) => format!("{}.{name}", self.keys[at].qualified),
            KeyParent::Data => return KeyParent::Data,
        };
        if qualified.len() > MAX_NAME_BYTES || !is_name(name) {
            return KeyParent::Data;
        }
        let written = self.text.as_str().get(offset..).unwrap_or_default();
        let quote = usize::from(written.starts_with(['"', '\'']));
        let length = if written[quote..].starts_with(name) { name.len() } else { 0 };
        let (position, end) = (self.position(offset + quote), self.position(offset + quote + length));
        let mut above = outer;
        while let KeyParent::Key(at) = above {
            let key = &mut self.keys[at];
            (key.start, key.end, above) = (key.start.min(position), key.end.max(end), key.outer);
        }
        self.keys.push(SettingKey { name: name.to_owned(), qualified, position, start: position, end, outer });
        KeyParent::Key(self.keys.len() - 1)
    }

    fn position(&self, offset: usize) -> Position {
        self.text.lines().position(offset as u32)
    }
}

/// Rejects what only parses as a key and may hold a secret: an address with a password, or the start of the YAML list
/// item `curl -u me:secret -H "Accept: json"`.
fn is_name(name: &str) -> bool {
    let is_odd = |character: char| character.is_control() || "=\"'".contains(character);
    !(name.trim().is_empty() || name.contains(is_odd) || name.contains("://") || name.contains(" -"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_some_names_tell_of_secrets() {
        assert_eq!(Format::of_secrets("app.yml.dist"), Some(Format::Yaml));
        assert_eq!(Format::of_secrets(".env.json"), Some(Format::Env));
        for name in ["env", "env.py", "yaml.rs", "properties.ts", "README", "package.json"] {
            assert_eq!(Format::of_secrets(name), None, "{name}");
        }
    }
}
