//! The hosts of `hosts.toml`, and which entries each one gets in which files.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::entry::Entry;
use super::places::Places;
use super::{NAME, Part, Scope};

const SKILL: &str = include_str!("skill.md");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Host {
    pub id: String,
    pub name: String,
    #[serde(default)]
    programs: Vec<String>,
    marks: Vec<String>,
    /// What the host still wants from the user before it uses a project's entry.
    pub project_note: Option<String>,
    server: Setting,
    hook: Option<Setting>,
    #[serde(default)]
    skills: SkillFolders,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setting {
    #[serde(default)]
    project: Vec<String>,
    user: Vec<String>,
    under: Vec<String>,
    value: Value,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SkillFolders {
    project: Option<String>,
    user: Option<String>,
}

/// An entry, and the files that the host would read it from, the preferred one first.
pub struct Target {
    pub files: Vec<PathBuf>,
    pub entry: Entry,
}

pub fn hosts() -> &'static [Host] {
    #[derive(Deserialize)]
    struct File {
        host: Vec<Host>,
    }
    static FILE: LazyLock<File> =
        LazyLock::new(|| toml::from_str(include_str!("hosts.toml")).expect("the built-in hosts are well-formed"));
    &FILE.host
}

impl Host {
    pub fn is_present(&self, places: &Places) -> bool {
        self.marks.iter().any(|mark| places.of_user(mark).exists())
            || self.programs.iter().any(|program| which::which(program).is_ok())
    }

    pub fn default_scope(&self) -> Scope {
        if self.server.project.is_empty() { Scope::User } else { Scope::Project }
    }

    /// `None` if the host has no place for this part in this scope.
    pub fn target(&self, part: Part, scope: Scope, places: &Places) -> Option<Target> {
        let locate = |template: &String| match scope {
            Scope::Project => places.of_project(template),
            Scope::User => Some(places.of_user(template)),
        };
        let files_of = |setting: &Setting| -> Vec<_> {
            scope.pick(&setting.project, &setting.user).iter().filter_map(locate).collect()
        };
        let target = match part {
            Part::Server => {
                let (files, under) = (files_of(&self.server), self.server.under.clone());
                // A project's files are shared, so they name no path of this machine.
                let value = with_program(&self.server.value, scope.pick(NAME, places.program()));
                let is_toml = files.first()?.extension().is_some_and(|extension| extension == "toml");
                let entry = if is_toml { Entry::TomlTable { under, value } } else { Entry::Property { under, value } };
                Target { files, entry }
            }
            Part::Hook => {
                let hook = self.hook.as_ref()?;
                let entry = Entry::Element { under: hook.under.clone(), value: hook.value.clone() };
                Target { files: files_of(hook), entry }
            }
            Part::Skill => {
                let folder = locate(scope.pick(&self.skills.project, &self.skills.user).as_ref()?)?;
                Target { files: vec![folder.join(NAME).join("SKILL.md")], entry: Entry::Document(SKILL) }
            }
        };
        (!target.files.is_empty()).then_some(target)
    }
}

/// `value` with `program` in place of each string that is our bare name.
fn with_program(value: &Value, program: &str) -> Value {
    match value {
        Value::String(text) if text == NAME => program.into(),
        Value::Array(items) => items.iter().map(|item| with_program(item, program)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key, with_program(field, program))).collect(),
        other => other.clone(),
    }
}
