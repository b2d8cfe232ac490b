//! A server's arguments, environment and options: laid over each other, and their `${placeholders}` filled in.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// The values of placeholders, by name.
pub type Variables = BTreeMap<String, Value>;

/// What a project's own configuration changes about a server. It runs programs, so it needs trust.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerOverrides {
    /// The program and its arguments. A program alone keeps the usual arguments.
    pub command: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// Laid over the `initializationOptions`.
    pub init_options: Value,
    /// Laid over the answers to `workspace/configuration`, by section.
    pub settings: Value,
}

/// What a server is started with. `safe` or `trusted` is laid over `settings`: tables are merged, and `args` are
/// appended. A text may use `${root}` for the project's root, `${scratch}` for the server's own folder in the index,
/// `${user_cache}` and `${user_config}` for the user's folders, the name of a companion, and what `prepare` sets.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ServerSettings {
    /// The arguments of its command.
    pub args: Vec<String>,
    /// Environment variables to set.
    pub env: BTreeMap<String, String>,
    /// The `initializationOptions` that it is sent.
    pub init_options: Value,
    /// The answers to `workspace/configuration`, by section.
    pub configuration: Value,
    /// Client capabilities beyond the ones that every server is offered.
    pub capabilities: Value,
}

impl ServerSettings {
    /// Lays a project's own settings over these.
    pub fn apply(&mut self, overrides: &ServerOverrides) {
        if let [_, args @ ..] = overrides.command.as_slice()
            && !args.is_empty()
        {
            self.args = args.to_vec();
        }
        self.env.extend(overrides.env.clone());
        merge(&mut self.init_options, &overrides.init_options);
        merge(&mut self.configuration, &overrides.settings);
    }

    pub fn lay_over(&mut self, top: &Self) {
        self.args.extend_from_slice(&top.args);
        self.env.extend(top.env.clone());
        merge(&mut self.init_options, &top.init_options);
        merge(&mut self.configuration, &top.configuration);
        merge(&mut self.capabilities, &top.capabilities);
    }

    /// Fills in the placeholders. The error is the name of one that has no value.
    pub fn fill(&mut self, variables: &Variables) -> Result<(), String> {
        for text in self.args.iter_mut().chain(self.env.values_mut()) {
            *text = fill_text(text, variables)?;
        }
        fill_value(&mut self.init_options, variables)?;
        fill_value(&mut self.configuration, variables)
    }
}

/// Objects merge key by key; any other value but `null` replaces what was there.
pub fn merge(base: &mut Value, top: &Value) {
    match (base, top) {
        (_, Value::Null) => {}
        (Value::Object(base), Value::Object(top)) => {
            for (key, value) in top {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, top) => *base = top.clone(),
    }
}

/// Fills in each placeholder. The error is the name of one that has no text.
pub fn fill_text(text: &str, variables: &Variables) -> Result<String, String> {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, name, after)) = split_placeholder(rest) {
        filled.push_str(before);
        filled.push_str(variables.get(name).and_then(Value::as_str).ok_or(name)?);
        rest = after;
    }
    Ok(filled + rest)
}

/// A string that is only a placeholder takes on the variable's type, such as a list.
fn fill_value(value: &mut Value, variables: &Variables) -> Result<(), String> {
    match value {
        Value::String(text) => {
            *value = match split_placeholder(text) {
                Some(("", name, "")) => variables.get(name).ok_or(name)?.clone(),
                _ => fill_text(text, variables)?.into(),
            };
            Ok(())
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill_value(item, variables)),
        Value::Object(fields) => fields.values_mut().try_for_each(|field| fill_value(field, variables)),
        _ => Ok(()),
    }
}

fn split_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("${")?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}
