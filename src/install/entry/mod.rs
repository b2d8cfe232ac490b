//! What we put into a file, as pure functions on its text. Adding only inserts bytes, and removing takes out the same.

mod json;
mod toml;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use json::Member;

#[derive(Clone)]
pub enum HostEntry {
    /// A property with our name, in the JSON object at the keys `under`.
    Property { under: Vec<String>, value: Value },
    /// An element of the JSON array at the keys `under`.
    Element { under: Vec<String>, value: Value },
    /// A table with our name, in the TOML table at the keys `under`.
    TomlTable { under: Vec<String>, value: Value },
    /// The whole file.
    Document(&'static str),
}

/// What was added around an entry to make room for it. The text alone does not tell that from what the user wrote.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Scaffold {
    /// How many of the enclosing objects and arrays are new, counted from the innermost.
    pub containers: usize,
    /// Whether a closing bracket was moved to a line of its own.
    pub line_break: bool,
}

impl HostEntry {
    pub fn value(&self) -> Value {
        match self {
            Self::Property { value, .. } | Self::Element { value, .. } | Self::TomlTable { value, .. } => value.clone(),
            Self::Document(document) => (*document).into(),
        }
    }

    /// What `text` holds in this entry's place.
    pub fn find(&self, text: &str) -> Result<Option<Value>> {
        match self {
            Self::Property { under, .. } => json::find(text, under, Member::Property),
            Self::Element { under, value } => json::find(text, under, Member::ElementLike(value)),
            Self::TomlTable { under, .. } => toml::find(text, under),
            // Git may have changed the line ends.
            Self::Document(_) => Ok((!text.is_empty()).then(|| text.replace("\r\n", "\n").into())),
        }
    }

    /// Adds the entry to a text that lacks it.
    pub fn add(&self, text: &str) -> Result<(String, Scaffold)> {
        match self {
            Self::Property { under, value } => json::add(text, under, Member::Property, value),
            Self::Element { under, value } => json::add(text, under, Member::ElementLike(value), value),
            Self::TomlTable { under, value } => Ok((toml::add(text, under, value)?, Scaffold::default())),
            Self::Document(document) => Ok(((*document).to_owned(), Scaffold::default())),
        }
    }

    /// Removes the entry, and as much of its scaffold as holds nothing else.
    pub fn remove(&self, text: &str, scaffold: Scaffold) -> Result<String> {
        match self {
            Self::Property { under, .. } => json::remove(text, under, Member::Property, scaffold),
            Self::Element { under, value } => json::remove(text, under, Member::ElementLike(value), scaffold),
            Self::TomlTable { under, .. } => toml::remove(text, under),
            Self::Document(_) => Ok(String::new()),
        }
    }

    /// Removes the copies of a hook that were put under another event, or into a group with other hooks.
    pub fn remove_moved(&self, text: &str) -> Result<String> {
        let mut text = text.to_owned();
        if let Self::Element { under, value } = self {
            while let Some(shorter) = json::remove_below(&text, &under[0], value)? {
                text = shorter;
            }
        }
        Ok(text)
    }

    /// A file that holds only this entry.
    pub fn snippet(&self) -> String {
        self.add("").map(|(text, _)| text).unwrap_or_default()
    }
}

/// The line end that `text` uses first.
pub fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

pub fn without_line_end(text: &str) -> &str {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(text)
}

/// An object's fields in the order that people write them: the type, then plain values, then lists.
pub fn in_reading_order(fields: &serde_json::Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut fields: Vec<_> = fields.iter().collect();
    fields.sort_by_key(|(key, value)| (*key != "type", value.is_array() || value.is_object()));
    fields
}
