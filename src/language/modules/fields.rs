//! Takes from a manifest the few fields that a resolver reads. The rest may hold secrets, and is never stored.

use std::fmt::{self, Display, Formatter};

use globset::{GlobBuilder, GlobMatcher};
use saphyr_parser::{Event, Parser};
use serde_json::{Map, Value};

use crate::base::RelPath;

/// No field that a resolver reads lies deeper.
const MAX_DEPTH: usize = 32;

/// Why a manifest is not understood. A parser's own message may quote a secret, so only the line is kept.
#[derive(Debug, PartialEq, Eq)]
pub enum ManifestError {
    Unreadable,
    Conflict { line: usize },
    Syntax { line: usize },
}

impl Display for ManifestError {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Unreadable => write!(out, "cannot be read"),
            Self::Conflict { line } => write!(out, "has merge-conflict marks on line {line}"),
            Self::Syntax { line } => write!(out, "has a syntax error on line {line}"),
        }
    }
}

pub const CONFLICT_START: &str = "<<<<<<<";
pub const CONFLICT_END: &str = ">>>>>>>";

/// Fails on the marks of a merge, which some formats would take for text.
pub fn refuse_conflict(text: &str) -> Result<(), ManifestError> {
    let mark = text.lines().position(|line| line.starts_with(CONFLICT_START));
    mark.map_or(Ok(()), |at| Err(ManifestError::Conflict { line: at + 1 }))
}

/// All of a JSON, TOML or YAML file.
pub fn parse(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    refuse_conflict(text)?;
    match path.as_str().rsplit(['.', '/']).next() {
        Some("toml" | "Pipfile") => toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            ManifestError::Syntax { line: before.filter(|&byte| byte == b'\n').count() + 1 }
        }),
        Some("yaml" | "yml") => yaml(text),
        _ => jsonc_parser::parse_to_serde_value(text, &Default::default())
            .map_err(|error| ManifestError::Syntax { line: error.line_display() }),
    }
}

/// The `wanted` fields of a file, in their places. Each is a dotted path, in which `*` stands for any key or item.
pub fn pick(path: &RelPath, text: &str, wanted: &[&str]) -> Result<Value, ManifestError> {
    let paths: Vec<Vec<_>> = wanted.iter().map(|path| path.split('.').collect()).collect();
    Ok(within(parse(path, text)?, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap_or_default())
}

/// A string, or each in a list.
pub fn strings(value: &Value) -> impl Iterator<Item = &str> {
    items(value).filter_map(Value::as_str)
}

/// The items of a list, or else the value itself.
pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
}

/// The keys and values of a table.
pub fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// A glob for the paths below `folder`. Its `*` does not match a slash.
pub fn glob(folder: &RelPath, pattern: &str) -> Option<GlobMatcher> {
    let pattern = RelPath::new(&globset::escape(folder.as_str())).join(pattern);
    Some(GlobBuilder::new(pattern.as_str()).literal_separator(true).build().ok()?.compile_matcher())
}

fn within(value: Value, paths: &[&[&str]]) -> Option<Value> {
    if paths.iter().any(|path| path.is_empty()) {
        return Some(value);
    }
    let below = |key: &str, inner: Value| {
        let fitting = paths.iter().filter(|path| path[0] == key || path[0] == "*");
        let rest: Vec<_> = fitting.map(|path| &path[1..]).collect();
        if rest.is_empty() { None } else { within(inner, &rest) }
    };
    match value {
        Value::Object(fields) => {
            let kept = fields.into_iter().filter_map(|(key, inner)| below(&key, inner).map(|inner| (key, inner)));
            Some(kept.collect::<Map<_, _>>()).filter(|kept| !kept.is_empty()).map(Value::Object)
        }
        Value::Array(items) => {
            let kept = items.into_iter().filter_map(|item| below("*", item));
            Some(kept.collect::<Vec<_>>()).filter(|kept| !kept.is_empty()).map(Value::Array)
        }
        _ => None,
    }
}

/// The first document, with every scalar as a string and every alias as null.
fn yaml(text: &str) -> Result<Value, ManifestError> {
    let mut open: Vec<Vec<Value>> = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| ManifestError::Syntax { line: error.marker().line() })?;
        let value = match event {
            Event::MappingStart(..) | Event::SequenceStart(..) if open.len() == MAX_DEPTH => {
                return Err(ManifestError::Syntax { line: span.start.line() });
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd => Value::Array(open.pop().unwrap_or_default()),
            Event::MappingEnd => {
                let mut items = open.pop().unwrap_or_default().into_iter();
                let pairs = std::iter::from_fn(|| items.next().zip(items.next()));
                pairs.filter_map(|(key, value)| Some((key.as_str()?.to_owned(), value))).collect()
            }
            Event::Scalar(scalar, ..) => scalar.into(),
            Event::Alias(_) => Value::Null,
            _ => continue,
        };
        match open.last_mut() {
            Some(items) => items.push(value),
            None => return Ok(value),
        }
    }
    Ok(Value::Null)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_format_gives_only_the_wanted_fields() {
        let files = [
            ("a.json", r#"{"name": "kit", "key": "x", "uses": {"a": {"path": "p", "git": "x"}, "b": "x"}} // x"#),
            ("a.toml", "name = 'kit'\nkey = 'x'\n[uses]\na = { path = 'p', git = 'x' }\nb = 'x'"),
            ("a.yaml", "name: kit\nkey: [x]\nuses:\n  a: {path: p, git: x}\n  b: x\n"),
        ];
        for (path, text) in files {
            let path = RelPath::new(path);
            let fields = pick(path, text, &["name", "uses.*.path", "absent"]).unwrap();
            assert_eq!(fields, json!({"name": "kit", "uses": {"a": {"path": "p"}}}), "{path}");
            assert!(matches!(parse(path, "{ [ x"), Err(ManifestError::Syntax { .. })), "{path}");
            assert_eq!(parse(path, "\n<<<<<<< HEAD\n=======\n>>>>>>> b\n"), Err(ManifestError::Conflict { line: 2 }));
            assert!(parse(path, "").is_ok(), "{path}");
        }
    }
}
