//! A server's arguments, environment and options: laid over each other, and their `${placeholders}` filled in.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Problem, ServerSpec};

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

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub init_options: Value,
    /// The answers to `workspace/configuration`, by section.
    pub configuration: Value,
    /// Client capabilities beyond the ones that every server is offered.
    pub capabilities: Value,
}

impl Settings {
    /// The settings to start `spec` with.
    pub fn resolve(
        spec: &ServerSpec,
        trusted: bool,
        variables: &Variables,
        overrides: Option<&ServerOverrides>,
    ) -> Result<Self, Problem> {
        let mut settings = spec.settings.clone();
        settings.lay_over(if trusted { &spec.trusted } else { &spec.safe });
        settings.fill(variables).map_err(|name| {
            Problem::new(
                format!("the settings of {} use the unknown placeholder ${{{name}}}", spec.name),
                "correct the adapter's servers.toml",
            )
        })?;
        if let Some(overrides) = overrides {
            if let [_, args @ ..] = overrides.command.as_slice()
                && !args.is_empty()
            {
                settings.args = args.to_vec();
            }
            settings.env.extend(overrides.env.clone());
            merge(&mut settings.init_options, &overrides.init_options);
            merge(&mut settings.configuration, &overrides.settings);
        }
        Ok(settings)
    }

    fn lay_over(&mut self, top: &Self) {
        self.args.extend_from_slice(&top.args);
        self.env.extend(top.env.clone());
        merge(&mut self.init_options, &top.init_options);
        merge(&mut self.configuration, &top.configuration);
        merge(&mut self.capabilities, &top.capabilities);
    }

    fn fill(&mut self, variables: &Variables) -> Result<(), String> {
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::servers::parse_servers;

    const SPEC: &str = r#"
        [[server]]
        name = "s"
        programs = ["s"]
        settings = { args = ["--data=${scratch}/s"], init_options = { build = { roots = "${roots}" } } }
        safe = { args = ["--offline"], init_options = { build = { scripts = false } } }
    "#;

    fn variables() -> Variables {
        Variables::from([("scratch".into(), json!("/${odd}")), ("roots".into(), json!(["a"]))])
    }

    #[test]
    fn safe_settings_apply_without_trust() {
        let settings = Settings::resolve(&parse_servers(SPEC).unwrap()[0], false, &variables(), None).unwrap();
        assert_eq!(settings.args, ["--data=/${odd}/s", "--offline"]);
        assert_eq!(settings.init_options, json!({"build": {"roots": ["a"], "scripts": false}}));
    }

    #[test]
    fn overrides_come_last() {
        let overrides = toml::from_str("command = ['mine', '-x']\ninit_options.build.roots = []").unwrap();
        let spec = &parse_servers(SPEC).unwrap()[0];
        let settings = Settings::resolve(spec, true, &variables(), Some(&overrides)).unwrap();
        assert_eq!(settings.args, ["-x"]);
        assert_eq!(settings.init_options, json!({"build": {"roots": []}}));
    }

    #[test]
    fn an_unknown_placeholder_is_named() {
        let problem = Settings::resolve(&parse_servers(SPEC).unwrap()[0], false, &Variables::new(), None).unwrap_err();
        assert!(problem.cause.contains("${scratch}"), "{problem}");
    }
}
