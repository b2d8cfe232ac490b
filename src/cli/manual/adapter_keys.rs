//! Generates `docs/reference/adapter-keys.md` from the types that an adapter's TOML files are read into.
//!
//! Their doc comments are the text. This lies here because it needs both `language` and `servers`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema, schema_for};
use serde_json::Value;

use crate::base::assert_page_is;
use crate::language::spec::AdapterSpec;
use crate::language::spec::entries::LazyRegex;
use crate::servers::{ServerSpec, parse_servers};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/adapter-keys.md");
const UPDATE: &str = "INSTA_UPDATE=always cargo test --lib adapter_keys";

const INTRODUCTION: &str = r#"# Adapter key reference

This page lists every key of an adapter's [`adapter.toml`](#adaptertoml) and [`servers.toml`](#serverstoml).
[Adapters](../adapters.md) defines the terms and leads through an example. Captures such as `@call`, and flags such as
`exported`, are in the [query reference](queries.md).

Where no default is shown, a key that is left out is false, empty or not set. The meaning of a boolean key is what holds
when it is true. A choice is one of the strings that its link lists. Regular expressions have the syntax of Rust's `regex`
crate, and match anywhere in a text unless they are anchored. An unknown key or value is an error that names its file and
line.
"#;

impl JsonSchema for LazyRegex {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "LazyRegex".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "regex" })
    }
}

/// The schema of one TOML file.
struct FileSchema(Value);

/// A table, or a set of named values, with all the keys that have it as their type.
struct Section<'s> {
    schema: &'s Value,
    paths: Vec<String>,
}

impl FileSchema {
    fn of<T: JsonSchema>() -> Self {
        Self(schema_for!(T).to_value())
    }

    /// The type itself, behind any `Option` and any reference.
    fn resolve<'s>(&'s self, schema: &'s Value) -> &'s Value {
        let inner = schema["anyOf"].get(0).or_else(|| self.0.pointer(schema["$ref"].as_str()?.strip_prefix('#')?));
        inner.map_or(schema, |inner| self.resolve(inner))
    }

    /// The table or the set of values that a key holds, perhaps in a list or by name.
    fn section_in<'s>(&'s self, schema: &'s Value, path: String) -> Option<(&'s Value, String)> {
        let schema = self.resolve(schema);
        if ["properties", "oneOf", "enum"].iter().any(|key| schema.get(key).is_some()) {
            Some((schema, path))
        } else if let Some(items) = schema.get("items") {
            let is_table = self.resolve(items).get("properties").is_some();
            self.section_in(items, if is_table { format!("{path}[]") } else { path })
        } else {
            self.section_in(schema.get("additionalProperties")?, format!("{path}.NAME"))
        }
    }

    /// Each section comes before those of its keys.
    fn collect<'s>(&'s self, schema: &'s Value, path: String, sections: &mut Vec<Section<'s>>) {
        if let Some(known) = sections.iter_mut().find(|known| std::ptr::eq(known.schema, schema)) {
            return known.paths.push(path);
        }
        let prefix = if path.is_empty() { String::new() } else { format!("{}.", path.trim_end_matches("[]")) };
        sections.push(Section { schema, paths: vec![path] });
        for (name, key) in keys_of(schema) {
            if let Some((inner, path)) = self.section_in(key, format!("{prefix}{name}")) {
                self.collect(inner, path, sections);
            }
        }
    }

    fn type_name(&self, schema: &Value) -> Result<String> {
        let schema = self.resolve(schema);
        let inner = |key| self.type_name(&schema[key]);
        // An `Option` adds "null" after the type.
        Ok(match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
            _ if schema.get("oneOf").is_some() => "choice".into(),
            Some("string") if schema["format"] == "regex" => "regular expression".into(),
            Some("string") if schema["maxLength"] == 1 => "character".into(),
            Some(plain @ ("string" | "boolean" | "integer")) => plain.into(),
            Some("array") => match schema["maxItems"].as_u64() {
                Some(count) => format!("list of {count} {}", plural(&inner("items")?)),
                None => format!("list of {}", plural(&inner("items")?)),
            },
            Some("object") if schema["additionalProperties"].is_object() => {
                format!("table of {}", plural(&inner("additionalProperties")?))
            }
            // What has no type is any JSON that a server may want.
            Some("object") | None => "table".into(),
            Some(other) => bail!("TOML has no {other}"),
        })
    }

    /// `root` is the path of the file's outermost table.
    fn render(&self, root: &str) -> Result<String> {
        let mut sections = Vec::new();
        self.collect(&self.0, root.to_owned(), &mut sections);
        let mut text = String::new();
        for section in &sections {
            let heading = section.heading();
            if !heading.is_empty() {
                text += &format!("\n{} {heading}\n", if section.is_table() { "###" } else { "####" });
            }
            let body = if section.is_table() { self.table(section, &sections) } else { values(section.schema) };
            text += &body.with_context(|| format!("in `{}`", section.paths[0]))?;
        }
        Ok(text)
    }

    fn table(&self, section: &Section, sections: &[Section]) -> Result<String> {
        let introduction = description(section.schema).context("the table has no doc comment")?;
        let mut text = format!("\n{introduction}\n\n| Key | Type | Meaning |\n|---|---|---|\n");
        for (name, key) in keys_of(section.schema) {
            let mut meaning = cell(key).with_context(|| format!("the key `{name}` has no doc comment"))?;
            if is_required(section.schema, name) {
                meaning += " Required.";
            } else if let Some(default) = key.get("default").filter(|default| is_worth_showing(default)) {
                meaning += &format!(" The default is `{default}`.");
            }
            let inner = self.section_in(key, String::new());
            let inner = inner.and_then(|(inner, _)| sections.iter().find(|it| std::ptr::eq(it.schema, inner)));
            let type_name = self.type_name(key)?;
            let link = inner.map(|inner| format!("[{type_name}](#{})", anchor(&inner.heading())));
            text += &format!("| `{name}` | {} | {meaning} |\n", link.unwrap_or(type_name));
        }
        Ok(text)
    }
}

impl Section<'_> {
    fn is_table(&self) -> bool {
        self.schema.get("properties").is_some()
    }

    /// Empty for the keys that are in no table.
    fn heading(&self) -> String {
        let written = |path: &String| match path.strip_suffix("[]") {
            Some(path) => format!("`[[{path}]]`"),
            None if self.is_table() => format!("`[{path}]`"),
            None => format!("`{path}`"),
        };
        match &self.paths[..] {
            [path] if path.is_empty() => String::new(),
            paths if !self.is_table() => format!("Values of {}", Vec::from_iter(paths.iter().map(written)).join(", ")),
            [first, _, ..] if first.ends_with("[]") => {
                format!("The lists in `[{}]`", first.rsplit_once('.').unwrap_or_default().0)
            }
            paths => Vec::from_iter(paths.iter().map(written)).join(", "),
        }
    }
}

/// The required keys, and then the others, each in the order of the alphabet.
fn keys_of(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let keys = table["properties"].as_object().into_iter().flatten();
    let sorted: BTreeMap<_, _> = keys.map(|(name, key)| ((!is_required(table, name), name.as_str()), key)).collect();
    sorted.into_iter().map(|((_, name), key)| (name, key))
}

fn is_required(table: &Value, key: &str) -> bool {
    table["required"].as_array().is_some_and(|required| required.iter().any(|name| name == key))
}

fn is_worth_showing(default: &Value) -> bool {
    match default {
        Value::Null | Value::Bool(false) | Value::Object(_) => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Bool(true) | Value::Number(_) => true,
    }
}

fn values(schema: &Value) -> Result<String> {
    let mut text = String::from("\n| Value | Meaning |\n|---|---|\n");
    // The variants without a doc comment are gathered in one `enum`.
    for value in schema["oneOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice) {
        let described = value.get("const").zip(cell(value));
        let (name, meaning) = described.with_context(|| format!("the values {} have no doc comment", value["enum"]))?;
        text += &format!("| `{name}` | {meaning} |\n");
    }
    Ok(text)
}

fn description(schema: &Value) -> Option<&str> {
    schema["description"].as_str().filter(|text| !text.is_empty())
}

/// The description as one cell of a Markdown table.
fn cell(schema: &Value) -> Option<String> {
    description(schema).map(|text| text.replace('\n', " ").replace('|', "\\|"))
}

fn plural(type_name: &str) -> String {
    match type_name.split_once(" of ") {
        Some((outer, inner)) => format!("{outer}s of {inner}"),
        None => format!("{type_name}s"),
    }
}

/// The id that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " _-".contains(letter));
    kept.collect::<String>().replace(' ', "-").to_lowercase()
}

fn page() -> Result<String> {
    let adapter = FileSchema::of::<AdapterSpec>().render("")?;
    let servers = FileSchema::of::<ServerSpec>().render("server[]")?;
    Ok(format!(
        "<!-- Generated by `{UPDATE}`. -->\n\n{INTRODUCTION}\n## `adapter.toml`\n{adapter}\n## `servers.toml`\n{servers}"
    ))
}

#[test]
fn the_reference_is_up_to_date() {
    assert_page_is(PAGE, &page().unwrap(), UPDATE);
}

#[test]
fn every_example_has_only_known_keys() {
    let page = page().unwrap();
    let examples: Vec<_> = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let parsed = if example.starts_with("[[server]]") {
            parse_servers(example).map(drop)
        } else {
            let required = if example.contains("[[language]]") { "" } else { "language = []\n" };
            toml::from_str::<AdapterSpec>(&format!("{required}{example}")).map(drop)
        };
        assert_eq!(parsed, Ok(()), "{example}");
    }
}

#[test]
#[expect(dead_code, reason = "only the schemas of these types are used")]
fn a_key_or_a_value_without_a_description_is_refused() {
    /// A table.
    #[derive(JsonSchema)]
    struct WithBareKey {
        bare: bool,
    }
    /// A table.
    #[derive(JsonSchema)]
    struct WithBareValue {
        /// A key.
        key: Choice,
    }
    #[derive(JsonSchema)]
    enum Choice {
        /// A value.
        Described,
        Bare,
    }
    let error_in = |schema: FileSchema| format!("{:#}", schema.render("table").unwrap_err());
    assert_eq!(error_in(FileSchema::of::<WithBareKey>()), "in `table`: the key `bare` has no doc comment");
    assert_eq!(
        error_in(FileSchema::of::<WithBareValue>()),
        r#"in `table.key`: the values ["Bare"] have no doc comment"#
    );
}
