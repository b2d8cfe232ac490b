//! The hosts of `hosts.toml`, and which entries each one gets in which files.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::entry::HostEntry;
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
    /// What the user must still do before the host uses a project's entry.
    pub project_note: Option<String>,
    server: PartSpec,
    hook: Option<PartSpec>,
    #[serde(default)]
    skills: SkillFolders,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartSpec {
    #[serde(default)]
    project: Vec<String>,
    user: Vec<String>,
    under: Vec<String>,
    value: Value,
    #[serde(default)]
    elsewhere: Vec<OtherFile>,
    note: Option<String>,
}

/// A file that the host reads too, and to which a user may move our entry.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OtherFile {
    project: Option<String>,
    user: Option<String>,
    under: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SkillFolders {
    project: Vec<String>,
    user: Vec<String>,
}

/// An entry, and the files that the host would read it from, the preferred one first.
pub struct EntryFiles {
    pub files: Vec<PathBuf>,
    pub entry: HostEntry,
}

/// One file from which a host reads a part.
pub struct Location {
    pub file: PathBuf,
    pub entry: HostEntry,
    /// Whether `install` may choose it.
    pub is_usual: bool,
    /// The host that owns the file, if that is another one.
    pub owner: Option<&'static Host>,
}

/// The preferred one comes first.
pub fn locations(host: &Host, part: Part, scope: Scope, places: &Places) -> Vec<Location> {
    let usual = host.target(part, scope, places).map(|target| (target, true));
    let others = host.other_targets(part, scope, places).into_iter().map(|target| (target, false));
    let mut locations = Vec::new();
    for (EntryFiles { files, entry }, is_usual) in usual.into_iter().chain(others) {
        locations.extend(files.into_iter().map(|file| {
            let owner = hosts()
                .iter()
                .find(|other| !is_usual && other.id != host.id && other.usual_files(scope, places).contains(&file));
            Location { file, entry: entry.clone(), is_usual, owner }
        }));
    }
    locations
}

pub fn hosts() -> &'static [Host] {
    #[derive(Deserialize)]
    struct HostsFile {
        host: Vec<Host>,
    }
    static FILE: LazyLock<HostsFile> =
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

    /// What the user should know once a part is added.
    pub fn note(&self, part: Part) -> Option<&str> {
        self.setting(part)?.note.as_deref()
    }

    /// Where `install` puts a part. `None` if the host has no place for it in this scope.
    pub fn target(&self, part: Part, scope: Scope, places: &Places) -> Option<EntryFiles> {
        let locate = |templates: &[String]| -> Vec<_> {
            templates.iter().filter_map(|template| places.of(scope, template)).collect()
        };
        if part == Part::Skill {
            let folders = locate(scope.pick(&self.skills.project, &self.skills.user));
            let files: Vec<_> = folders.iter().map(|folder| folder.join(NAME).join("SKILL.md")).collect();
            return (!files.is_empty()).then_some(EntryFiles { files, entry: HostEntry::Document(SKILL) });
        }
        let setting = self.setting(part)?;
        let files = locate(scope.pick(&setting.project, &setting.user));
        let entry = setting.entry(part, files.first()?, setting.under.clone(), scope.pick(NAME, places.program()));
        Some(EntryFiles { files, entry })
    }

    /// The other places in this scope from which the host reads a part.
    fn other_targets(&self, part: Part, scope: Scope, places: &Places) -> Vec<EntryFiles> {
        let Some(setting) = self.setting(part) else { return Vec::new() };
        let target = |other: &OtherFile| {
            let file = places.of(scope, scope.pick(&other.project, &other.user).as_ref()?)?;
            let keys = other.under.as_ref().unwrap_or(&setting.under).iter();
            let under = keys.map(|key| if key == "<root>" { places.root_key() } else { Some(key.clone()) });
            let entry = setting.entry(part, &file, under.collect::<Option<_>>()?, scope.pick(NAME, places.program()));
            Some(EntryFiles { files: vec![file], entry })
        };
        setting.elsewhere.iter().filter_map(target).collect()
    }

    /// The files that `install` may choose, for any part.
    pub fn usual_files(&self, scope: Scope, places: &Places) -> Vec<PathBuf> {
        Part::ALL.into_iter().filter_map(|part| self.target(part, scope, places)).flat_map(|it| it.files).collect()
    }

    fn setting(&self, part: Part) -> Option<&PartSpec> {
        match part {
            Part::Server => Some(&self.server),
            Part::Hook => self.hook.as_ref(),
            Part::Skill => None,
        }
    }
}

impl PartSpec {
    /// A project's files are shared, so their `program` names no path of this machine.
    fn entry(&self, part: Part, file: &Path, under: Vec<String>, program: &str) -> HostEntry {
        let value = with_program(&self.value, program);
        match part {
            Part::Hook => HostEntry::Element { under, value },
            _ if file.extension().is_some_and(|extension| extension == "toml") => HostEntry::TomlTable { under, value },
            _ => HostEntry::Property { under, value },
        }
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
