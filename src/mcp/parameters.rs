//! A tool's parameters, declared once for both its schema and the check of a call.
//!
//! A derived schema would have references and unions, for which some hosts drop a tool.

use anyhow::{Result, bail};
use rmcp::model::JsonObject;
use serde_json::{Value, json};

use crate::query::check_argument;
use crate::query::find::items_of;

pub struct Parameter {
    pub name: &'static str,
    /// Empty where the name and the choices say all, since every host pays for each byte.
    pub description: &'static str,
    pub kind: ValueKind,
    pub is_required: bool,
}

pub enum ValueKind {
    Text,
    List,
    Flag,
    Count,
    OneOf(fn() -> Vec<&'static str>),
}

impl Parameter {
    pub const fn required(name: &'static str, kind: ValueKind, description: &'static str) -> Self {
        Self { name, description, kind, is_required: true }
    }

    pub const fn optional(name: &'static str, kind: ValueKind, description: &'static str) -> Self {
        Self { name, description, kind, is_required: false }
    }

    fn schema(&self) -> Value {
        let mut schema = match self.kind {
            ValueKind::Text => json!({ "type": "string" }),
            ValueKind::List => json!({ "type": "array", "items": { "type": "string" } }),
            ValueKind::Flag => json!({ "type": "boolean" }),
            ValueKind::Count => json!({ "type": "integer", "minimum": 0 }),
            ValueKind::OneOf(words) => json!({ "type": "string", "enum": words() }),
        };
        if !self.description.is_empty() {
            schema["description"] = self.description.into();
        }
        schema
    }
}

impl ValueKind {
    fn accepts(&self, value: &Value) -> bool {
        match self {
            Self::Text => value.as_str().is_some_and(|text| !text.trim().is_empty()),
            Self::List => list_in(value).is_some(),
            Self::Flag => flag_in(value).is_some(),
            Self::Count => count_in(value).is_some(),
            Self::OneOf(words) => value.as_str().is_some_and(|word| words().contains(&word)),
        }
    }

    /// Whether a value is what some hosts and models send for an argument that they leave out.
    fn is_unset(&self, value: &Value) -> bool {
        let is_zero = value.as_f64() == Some(0.0) || matches!(self, Self::Count) && count_in(value) == Some(0);
        is_zero || value.as_str().is_some_and(|text| text.trim().is_empty())
    }

    fn expectation(&self) -> String {
        match self {
            Self::Text => "a string that is not empty".to_owned(),
            Self::List => "a list of strings".to_owned(),
            Self::Flag => "true or false".to_owned(),
            Self::Count => "a whole number that is not negative".to_owned(),
            Self::OneOf(words) => format!("one of {}", words().join(", ")),
        }
    }
}

/// The JSON Schema of a tool's input.
pub fn schema(parameters: &[Parameter]) -> JsonObject {
    let properties = parameters.iter().map(|parameter| (parameter.name, parameter.schema()));
    let required = parameters.iter().filter(|parameter| parameter.is_required).map(|parameter| parameter.name);
    JsonObject::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.collect()),
        ("required".to_owned(), required.collect()),
    ])
}

/// The arguments of a call, known to fit the tool's parameters.
pub struct Arguments(JsonObject);

impl Arguments {
    pub fn check(parameters: &[Parameter], mut given: JsonObject) -> Result<Self> {
        let optional = |name: &str| parameters.iter().find(|known| known.name == name && !known.is_required);
        given.retain(|name, value| !value.is_null() && !optional(name).is_some_and(|it| it.kind.is_unset(value)));
        for (name, value) in &given {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            check_argument("an argument's name", &[name])?;
            check_argument(&format!("`{name}`"), &[text])?;
        }
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
        if let Some(unknown) = given.keys().find(|name| !names.contains(&name.as_str())) {
            bail!("there is no argument `{unknown}`; this tool takes: {}", names.join(", "));
        }
        for Parameter { name, description, kind, is_required } in parameters {
            match given.get(*name) {
                None if *is_required => bail!("the argument `{name}` is missing; give it as: {description}"),
                Some(value) if !kind.accepts(value) => bail!("`{name}` is {value}; it must be {}", kind.expectation()),
                _ => {}
            }
        }
        Ok(Self(given))
    }

    /// Empty for an optional argument that was left out.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let items = self.0.get(name).and_then(list_in).unwrap_or_default();
        items.into_iter().filter(|item| !item.trim().is_empty()).collect()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.0.get(name).and_then(flag_in).unwrap_or(false)
    }

    pub fn count(&self, name: &str) -> Option<usize> {
        self.0.get(name).and_then(count_in).map(|count| count.try_into().unwrap_or(usize::MAX))
    }
}

/// Models often put a number in quotes, and some hosts write every number with a fraction.
fn count_in(value: &Value) -> Option<u64> {
    let whole = || value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as u64);
    value.as_u64().or_else(whole).or_else(|| value.as_str()?.parse().ok())
}

fn flag_in(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.parse().ok())
}

/// Models often give one string, or the list's JSON in quotes.
fn list_in(value: &Value) -> Option<Vec<String>> {
    match value.as_str() {
        Some(text) => {
            Some(serde_json::from_str(text).unwrap_or_else(|_| items_of(text).into_iter().map(Into::into).collect()))
        }
        None => serde_json::from_value(value.clone()).ok(),
    }
}
