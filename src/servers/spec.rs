//! The description of a server, as an adapter's `servers.toml` gives it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;
use serde_json::Value;

use super::Problem;
use super::settings::{ServerOverrides, ServerSettings, Variables};
use crate::base::RelPath;

/// A server keeps each open document analysed, which costs it memory and time.
const DEFAULT_MAX_OPEN: usize = 8;
/// Enough requests to keep a server's threads busy while its answers are read.
const DEFAULT_MAX_IN_FLIGHT: usize = 64;

/// Reads `[[server]]` tables, in order of preference.
pub fn parse_servers(toml_text: &str) -> Result<Vec<ServerSpec>, toml::de::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ServersFile {
        #[serde(default)]
        server: Vec<ServerSpec>,
    }
    toml::from_str(toml_text).map(|file: ServersFile| file.server)
}

/// How to find, install, start and talk to one server. `docs/servers.md` describes each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServerSpec {
    pub name: String,
    /// The names that its executable goes by.
    pub programs: Vec<String>,
    /// Our tests run it.
    #[serde(default)]
    pub tested: bool,
    /// A project that is not trusted described it, so nothing that it names may be run.
    #[serde(skip)]
    pub is_distrusted: bool,
    /// Folders below the root in which a trusted project may keep its own copy.
    #[serde(default)]
    pub project_folders: Vec<String>,
    /// No setting keeps it from running the project's code.
    #[serde(default)]
    pub needs_trust: bool,
    pub probe: Option<VersionProbe>,
    #[serde(default)]
    pub companions: BTreeMap<String, Companion>,
    #[serde(default)]
    pub install: InstallSpec,
    pub prepare: Option<Preparer>,
    /// Texts to write into the server's own folder, by file name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,

    #[serde(default)]
    pub settings: ServerSettings,
    /// Laid over `settings` in a project that is not trusted.
    #[serde(default)]
    pub safe: ServerSettings,
    /// Laid over `settings` in a trusted project.
    #[serde(default)]
    pub trusted: ServerSettings,
    /// What it sees of the user's environment in a project that is not trusted.
    #[serde(default)]
    pub inherit_env: InheritedEnv,

    /// Without it, the first answer shows that the server is ready.
    pub ready: Option<Readiness>,
    #[serde(default)]
    pub warnings: Vec<Warning>,

    /// By file extension, for the files that the client opens without being asked about them.
    #[serde(default)]
    pub language_ids: BTreeMap<String, String>,
    /// Whether the server needs, or is much faster with, a document that is open.
    #[serde(default)]
    pub open_documents: bool,
    /// Whether it notices a change late or never, unless the changed file is opened.
    #[serde(default)]
    pub reopen_changed: bool,
    /// It still reports a definition after that has been removed, until it is restarted.
    #[serde(default)]
    pub remembers_removed: bool,
    #[serde(default = "count::<DEFAULT_MAX_OPEN>")]
    pub max_open: NonZeroUsize,
    /// How many requests may be in flight.
    #[serde(default = "count::<DEFAULT_MAX_IN_FLIGHT>")]
    pub window: NonZeroUsize,
    /// Whether a byte order mark takes up columns in the files that the server reads from disk.
    #[serde(default)]
    pub counts_bom: bool,
}

impl ServerSpec {
    pub fn distrust(&mut self) {
        self.is_distrusted = true;
        self.install = InstallSpec::default();
    }

    /// Whether `callweave servers install` has a command to try.
    pub fn is_installable(&self) -> bool {
        !self.install.commands.is_empty()
    }

    /// The settings to start the server with.
    pub fn resolve_settings(
        &self,
        trusted: bool,
        variables: &Variables,
        overrides: Option<&ServerOverrides>,
    ) -> Result<ServerSettings, Problem> {
        let mut settings = self.settings.clone();
        settings.lay_over(if trusted { &self.trusted } else { &self.safe });
        settings.fill(variables).map_err(|name| {
            Problem::new(
                format!("the settings of {} use the unknown placeholder ${{{name}}}", self.name),
                "correct the adapter's servers.toml",
            )
        })?;
        if let Some(overrides) = overrides {
            settings.apply(overrides);
        }
        Ok(settings)
    }

    pub fn language_id(&self, path: &RelPath) -> Option<&str> {
        self.language_ids.get(path.extension()?).map(String::as_str)
    }
}

fn count<const N: usize>() -> NonZeroUsize {
    NonZeroUsize::new(N).unwrap_or(NonZeroUsize::MIN)
}

/// The code in `prepare` that makes a project ready for the server.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preparer {
    CargoCrates,
    CompileCommands,
    EclipseProject,
    GoModules,
    PythonRoots,
    TsconfigOverlays,
    TsconfigInScratch,
}

/// The variables that one server needs besides the general ones.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InheritedEnv {
    /// Passed on as they are.
    pub values: Vec<String>,
    /// Each holds a path or a list of paths, and loses those that are empty, relative or in the project.
    pub paths: Vec<String>,
    /// For those that the user has not set.
    pub defaults: BTreeMap<String, String>,
}

/// A quick run that must succeed for a program to count as found, and that prints its version.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VersionProbe {
    pub args: Vec<String>,
    /// Another program in the same folder, for a server that cannot print its version.
    pub program: Option<String>,
    pub min_major: Option<u32>,
}

/// A file that the server needs, and that it would otherwise take from the project.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Companion {
    /// Paths relative to the folder of the server's real executable.
    #[serde(default)]
    pub beside: Vec<String>,
    /// Names that are looked up like the server's own.
    #[serde(default)]
    pub programs: Vec<String>,
    #[serde(default)]
    pub optional: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InstallSpec {
    /// Alternatives: the first that succeeds is enough. `${prefix}` is the server's own folder.
    pub commands: Vec<Vec<String>>,
    pub env: BTreeMap<String, String>,
    /// How to get the server by hand.
    pub manual: Option<String>,
}

/// The notification by which a server says that it has loaded the project.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Readiness {
    pub notification: String,
    pub when: JsonPattern,
    /// The same notification, saying that it is loading again.
    pub until: Option<JsonPattern>,
}

/// A notification whose `message` the user should see.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warning {
    pub notification: String,
    pub when: JsonPattern,
    /// Words that the message must hold.
    #[serde(default)]
    pub containing: String,
    pub remedy: String,
    /// In a trusted project this means that the build did not load, and that the safe settings will do better.
    #[serde(default)]
    pub build_failed: bool,
}

/// Matches the JSON values that hold at least these keys, with these values.
#[derive(Clone, Debug, Deserialize)]
pub struct JsonPattern(Value);

impl JsonPattern {
    pub fn matches(&self, value: &Value) -> bool {
        fn holds(value: &Value, wanted: &Value) -> bool {
            match wanted {
                Value::Object(fields) => fields.iter().all(|(key, wanted)| holds(&value[key], wanted)),
                _ => value == wanted,
            }
        }
        holds(value, &self.0)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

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
        let settings = parse_servers(SPEC).unwrap()[0].resolve_settings(false, &variables(), None).unwrap();
        assert_eq!(settings.args, ["--data=/${odd}/s", "--offline"]);
        assert_eq!(settings.init_options, json!({"build": {"roots": ["a"], "scripts": false}}));
    }

    #[test]
    fn overrides_come_last() {
        let overrides = toml::from_str("command = ['mine', '-x']\ninit_options.build.roots = []").unwrap();
        let spec = &parse_servers(SPEC).unwrap()[0];
        let settings = spec.resolve_settings(true, &variables(), Some(&overrides)).unwrap();
        assert_eq!(settings.args, ["-x"]);
        assert_eq!(settings.init_options, json!({"build": {"roots": []}}));
    }

    #[test]
    fn an_unknown_placeholder_is_named() {
        let problem = parse_servers(SPEC).unwrap()[0].resolve_settings(false, &Variables::new(), None).unwrap_err();
        assert!(problem.cause.contains("${scratch}"), "{problem}");
    }
}
