//! The `exports` and `imports` maps of a `package.json`, in which the order of conditions matters.

use jsonc_parser::ast::Value;
use serde::{Deserialize, Serialize};

use super::best_match;
use crate::language::modules::is_listed;

/// The conditions that always hold under Node.
const ACTIVE: &str = "default node module-sync node-addons";
/// Conditions that choose another implementation, and not another form of the same code.
const PLATFORMS: &str = "browser react-native react-server deno bun electron worker workerd edge-light";

#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// `import` or `require`.
    pub loader: &'a str,
    pub custom: &'a [String],
}

/// Each pattern with its targets, in the order in which they are written.
#[derive(Default, Serialize, Deserialize)]
pub struct SubpathMap(Vec<(String, Vec<ConditionalTarget>)>);

#[derive(Serialize, Deserialize)]
struct ConditionalTarget {
    /// All of these must hold.
    conditions: Vec<String>,
    /// `None` closes the subpath.
    path: Option<String>,
}

impl SubpathMap {
    pub fn read(map: &Value) -> Self {
        let targets = |value| {
            let mut targets = Vec::new();
            flatten(value, &mut Vec::new(), &mut targets);
            targets
        };
        match map {
            Value::Object(map) if map.properties.iter().any(|it| it.name.as_str().starts_with(['.', '#'])) => {
                Self(map.properties.iter().map(|it| (it.name.as_str().to_owned(), targets(&it.value))).collect())
            }
            main => Self(vec![(".".into(), targets(main))]),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The target that Node takes comes first. It is often build output that cannot be traced to its source, so the
    /// other forms of the same code follow.
    pub fn targets(&self, key: &str, Conditions { loader, custom }: Conditions) -> Vec<String> {
        let Some((star, targets)) = best_match(&self.0, key) else { return Vec::new() };
        let holds = |it: &String| it == loader || is_listed(ACTIVE, it) || custom.contains(it);
        let taken = targets.iter().find(|target| target.conditions.iter().all(holds));
        let is_other_platform = |it: &String| taken.is_some() && !holds(it) && is_listed(PLATFORMS, it);
        let others = targets.iter().filter(|target| !target.conditions.iter().any(is_other_platform));
        taken.into_iter().chain(others).filter_map(|target| Some(target.path.as_ref()?.replace('*', star))).collect()
    }
}

fn flatten(value: &Value, conditions: &mut Vec<String>, into: &mut Vec<ConditionalTarget>) {
    match value {
        Value::Array(fallbacks) => fallbacks.elements.iter().for_each(|it| flatten(it, conditions, into)),
        Value::Object(choices) => {
            for choice in &choices.properties {
                conditions.push(choice.name.as_str().to_owned());
                flatten(&choice.value, conditions, into);
                conditions.pop();
            }
        }
        leaf => {
            // An address is no valid target, and may hold a password.
            let path = leaf.as_string_lit().map(|it| it.value.to_string()).filter(|path| !path.contains("://"));
            into.push(ConditionalTarget { conditions: conditions.clone(), path });
        }
    }
}
