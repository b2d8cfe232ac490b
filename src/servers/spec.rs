//! The description of a server, as an adapter's `servers.toml` gives it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::launch::environment::InheritedEnv;
use super::prepare::Preparer;
use super::settings::Settings;

/// Reads `[[server]]` tables, in order of preference.
pub fn parse_servers(toml_text: &str) -> Result<Vec<ServerSpec>, toml::de::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        #[serde(default)]
        server: Vec<ServerSpec>,
    }
    toml::from_str(toml_text).map(|file: File| file.server)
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
    pub probe: Option<Probe>,
    #[serde(default)]
    pub companions: BTreeMap<String, Companion>,
    #[serde(default)]
    pub install: Install,
    pub prepare: Option<Preparer>,
    /// Texts to write into the server's own folder, by file name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,

    #[serde(default)]
    pub settings: Settings,
    /// Laid over `settings` in a project that is not trusted.
    #[serde(default)]
    pub safe: Settings,
    /// Laid over `settings` in a trusted project.
    #[serde(default)]
    pub trusted: Settings,
    /// What it sees of the user's environment in a project that is not trusted.
    #[serde(default)]
    pub inherit_env: InheritedEnv,

    /// Without it, the first answer shows that the server is ready.
    pub ready: Option<Readiness>,
    #[serde(default)]
    pub warnings: Vec<Warning>,

    /// By file extension, for the files that the bridge opens of its own accord.
    #[serde(default)]
    pub language_ids: BTreeMap<String, String>,
    /// Whether the server needs, or is much faster with, a document that is open.
    #[serde(default)]
    pub open_documents: bool,
    /// Whether it takes in a changed file late or never, unless that file is opened.
    #[serde(default)]
    pub reopen_changed: bool,
    /// It goes on naming the place of a definition that was removed, until it is restarted.
    #[serde(default)]
    pub remembers_removed: bool,
    #[serde(default = "count::<8>")]
    pub max_open: NonZeroUsize,
    /// How many requests may be in flight.
    #[serde(default = "count::<64>")]
    pub window: NonZeroUsize,
    /// Whether a byte order mark takes up columns in the files that the server reads from disk.
    #[serde(default)]
    pub counts_bom: bool,
}

impl ServerSpec {
    pub fn distrust(&mut self) {
        self.is_distrusted = true;
        self.install = Install::default();
    }

    /// Whether [`install`](super::launch::install) has a command to try.
    pub fn is_installable(&self) -> bool {
        !self.install.commands.is_empty()
    }

    pub fn language_id(&self, path: &str) -> Option<&str> {
        self.language_ids.get(Path::new(path).extension()?.to_str()?).map(String::as_str)
    }
}

fn count<const N: usize>() -> NonZeroUsize {
    NonZeroUsize::new(N).unwrap_or(NonZeroUsize::MIN)
}

/// A quick run that must succeed for a program to count as found, and that prints its version.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probe {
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
pub struct Install {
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
    pub when: Pattern,
    /// The same notification, saying that it is loading again.
    pub until: Option<Pattern>,
}

/// A notification whose `message` the user should see.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warning {
    pub notification: String,
    pub when: Pattern,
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
pub struct Pattern(Value);

impl Pattern {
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
