//! Takes from a manifest the few fields that a resolver reads. The rest may hold secrets, and is never stored.

use saphyr_parser::{Event, Parser};
use serde_json::{Map, Value};

/// No field that a resolver reads lies deeper.
const DEEPEST: usize = 32;

/// The `wanted` fields of a JSON, TOML or YAML file, in their places. Each is a dotted path, in which `*` stands for
/// any key or item. A file that cannot be parsed has none.
pub fn pick(path: &str, text: &str, wanted: &[&str]) -> Value {
    let whole = match path.rsplit('.').next() {
        Some("toml") => toml::from_str(text).ok(),
        Some("yaml" | "yml") => yaml(text),
        _ => jsonc_parser::parse_to_serde_value(text, &Default::default()).ok(),
    };
    let paths: Vec<Vec<_>> = wanted.iter().map(|path| path.split('.').collect()).collect();
    whole.and_then(|whole| within(whole, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>())).unwrap_or_default()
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
fn yaml(text: &str) -> Option<Value> {
    let mut open: Vec<Vec<Value>> = Vec::new();
    for event in Parser::new_from_str(text) {
        let value = match event.ok()?.0 {
            Event::MappingStart(..) | Event::SequenceStart(..) if open.len() == DEEPEST => return None,
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd => Value::Array(open.pop()?),
            Event::MappingEnd => {
                let mut items = open.pop()?.into_iter();
                let pairs = std::iter::from_fn(|| items.next().zip(items.next()));
                pairs.filter_map(|(key, value)| Some((key.as_str()?.to_owned(), value))).collect()
            }
            Event::Scalar(scalar, ..) => scalar.into(),
            Event::Alias(_) => Value::Null,
            _ => continue,
        };
        match open.last_mut() {
            Some(items) => items.push(value),
            None => return Some(value),
        }
    }
    None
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
            let fields = pick(path, text, &["name", "uses.*.path", "absent"]);
            assert_eq!(fields, json!({"name": "kit", "uses": {"a": {"path": "p"}}}), "{path}");
            assert_eq!(pick(path, "{ [ x", &["name"]), Value::Null);
        }
    }
}
