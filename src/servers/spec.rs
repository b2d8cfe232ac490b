//! The description of a server, as an adapter's `servers.toml` gives it.
//!
//! The doc comments of these types are the text of `docs/reference/adapter-keys.md`.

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

/// How to find, install, start and talk to one language server. The file holds one such table for each, in order of
/// preference.
///
/// ```toml
/// [[server]]
/// name = "starpls"
/// programs = ["starpls"]
/// needs_trust = true
/// open_documents = true
/// settings.args = ["server"]
/// ```
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ServerSpec {
    /// The name by which messages and a project's settings refer to the server.
    pub name: String,
    /// The names that its executable goes by, best first.
    pub programs: Vec<String>,
    /// callweave's own tests run it. `callweave languages` marks the others.
    #[serde(default)]
    pub tested: bool,
    /// A project that is not trusted described it, so nothing that it names may be run.
    #[serde(skip)]
    pub is_distrusted: bool,
    /// The folders, from the project's root, in which a trusted project may keep its own copy, as in
    /// `["node_modules/.bin"]`.
    #[serde(default)]
    pub project_folders: Vec<String>,
    /// It is started only in a trusted project, since no setting keeps it from running the project's code.
    #[serde(default)]
    pub needs_trust: bool,
    /// How to check that a program is the right one.
    pub probe: Option<VersionProbe>,
    /// Further files that it needs.
    #[serde(default)]
    pub companions: BTreeMap<String, Companion>,
    /// How `callweave servers install` gets it.
    #[serde(default)]
    pub install: InstallSpec,
    /// What is done first to make a project look the way that the server wants it. No file of the project is changed.
    pub prepare: Option<Preparer>,
    /// For each file name, a text to write into `${scratch}` before the server starts.
    #[serde(default)]
    pub files: BTreeMap<String, String>,

    /// What it is started with.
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

    /// How it says that it has loaded the project. Without this table, its first answer shows that.
    pub ready: Option<Readiness>,
    /// Its messages that the user should see.
    #[serde(default)]
    pub warnings: Vec<Warning>,

    /// The `languageId` of each file extension, for the files that are opened in the server without being asked about.
    #[serde(default)]
    pub language_ids: BTreeMap<String, String>,
    /// A file is opened in the server before it is asked about. Many servers need that, or are much faster with it.
    #[serde(default)]
    pub open_documents: bool,
    /// A changed file is opened in the server, which would otherwise notice the change late or never.
    #[serde(default)]
    pub reopen_changed: bool,
    /// It still reports a definition after that has been removed, so it is restarted then.
    #[serde(default)]
    pub remembers_removed: bool,
    /// Its answers may be wrong or leave targets out. They add `inferred` edges, and remove none.
    #[serde(default)]
    pub guesses: bool,
    /// How many files stay open in the server.
    #[serde(default = "count::<DEFAULT_MAX_OPEN>")]
    pub max_open: NonZeroUsize,
    /// How many requests may wait for their answers at once.
    #[serde(default = "count::<DEFAULT_MAX_IN_FLIGHT>")]
    pub window: NonZeroUsize,
    /// A byte order mark takes up columns in the files that the server reads from disk.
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
        !self.install.commands.is_empty() || self.install.conda.is_some()
    }

    /// Why the server may not start, though it is installed.
    pub fn lack_of_trust(&self, trusted: bool) -> Option<Problem> {
        (self.needs_trust && !trusted).then(|| {
            let cause = format!("{} cannot be kept from running a project's code", self.name);
            Problem::new(cause, "run `callweave trust`, or install another server")
        })
    }

    /// What to do about a server that leaves too much unanswered. The cause is not known, and may be our own settings.
    pub fn remedy_for_silence(&self, trusted: bool) -> String {
        let settings = format!("the settings that callweave gives {} may not suit this project", self.name);
        if trusted {
            format!(
                "{settings}, or a dependency may be missing; `[server.{}]` in callweave.toml sets others",
                self.name
            )
        } else {
            format!("{settings}, or it may need the project's own build, which `callweave trust` allows")
        }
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Preparer {
    /// Lists Rust's crates, so that the server need not run Cargo. Sets `${projects}` and `${sysroot}`.
    CargoCrates,
    /// Writes a `compile_commands.json` for C and C++, from the project's own or by guessing.
    CompileCommands,
    /// Writes a `package_config.json` for Dart into `${scratch}`, so that `dart pub get` is not needed.
    DartPackages,
    /// Writes an Eclipse project that links to the Java sources. Sets `${data}`.
    EclipseProject,
    /// Writes `files.json` into `${scratch}`, with the absolute path of each source file.
    FileList,
    /// Joins Go's modules into one workspace. Sets `${go_env}` and `${go_flags}`.
    GoModules,
    /// Lets Kotlin's server find the standard library in its companion `libraries`, for a project that has no build.
    KotlinStdlib,
    /// Finds the folders from which Python's packages are imported. Sets `${source_roots}`.
    PythonRoots,
    /// Gives the server a `tsconfig.json` where there is none or where it uses `baseUrl`, as an open document.
    TsconfigOverlays,
    /// Writes a `tsconfig.json` into `${scratch}` for a project that has none.
    TsconfigInScratch,
}

/// The environment variables that the server needs in a project that is not trusted, besides those that every server
/// gets.
///
/// ```toml
/// [[server]]
/// name = "flow"
/// programs = ["flow"]
/// inherit_env = { values = ["FLOW_DIALECT"], paths = ["FLOW_PATH"] }
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct InheritedEnv {
    /// Variables that are passed on as they are.
    pub values: Vec<String>,
    /// Variables that hold a path or a list of paths. They lose the entries that are empty, relative or in the project.
    pub paths: Vec<String>,
    /// Values for the variables that the user has not set. They may use `${scratch}`, `${user_cache}` and
    /// `${user_config}`.
    pub defaults: BTreeMap<String, String>,
}

/// A quick run that must succeed for a program to count as found, and that prints its version.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VersionProbe {
    /// The arguments that make it print its version, as in `["--version"]`.
    pub args: Vec<String>,
    /// Another program in the same folder to run in its place, for a server that cannot print its version.
    pub program: Option<String>,
    /// The lowest major version that will do.
    pub min_major: Option<u32>,
    /// The lowest minor version of `min_major` that will do.
    pub min_minor: Option<u32>,
}

/// A file that the server needs, and that it would otherwise take from the project. In the settings, `${NAME}` is its
/// path.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Companion {
    /// The paths to try, from the folder of the server's real executable.
    #[serde(default)]
    pub beside: Vec<String>,
    /// The names of programs to try, which are looked up as the server is.
    #[serde(default)]
    pub programs: Vec<String>,
    /// The server is started even if the file is not found.
    #[serde(default)]
    pub optional: bool,
}

/// How `callweave servers install` gets the server. `${prefix}` is the folder to install it into.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct InstallSpec {
    /// Commands, each as a program and its arguments. They are tried in turn until one succeeds.
    pub commands: Vec<Vec<String>>,
    /// Environment variables for those commands.
    pub env: BTreeMap<String, String>,
    /// What micromamba, mamba or conda installs from conda-forge, if no command succeeds. It is not used on Windows.
    pub conda: Option<CondaPackages>,
    /// A sentence that tells the user how to get the server by hand.
    pub manual: Option<String>,
    /// A sentence about the terms that its user must accept. It is shown, and the server is installed only when it or
    /// its language is named.
    pub licence: Option<String>,
}

/// A server on conda-forge. It gets an environment of its own, which is `${prefix}` here, and a script that starts the
/// first of its `programs` there.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CondaPackages {
    /// The packages with their versions, as in `["ruby=4.0.6"]`.
    pub packages: Vec<String>,
    /// What the script starts, from `${prefix}`, if not the program in `bin`. Some of those break on a space in the path.
    pub program: Option<String>,
    /// The variables that the script sets, since it does not activate the environment.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// For each file name, a text to write into the environment, where the packages lack that file.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
}

/// The notification by which a server says that it has loaded the project.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Readiness {
    /// The notification's method, such as `"experimental/serverStatus"`.
    pub notification: String,
    /// The keys and values that its parameters hold once the project is loaded, as in `{ quiescent = true }`.
    pub when: JsonPattern,
    /// The keys and values that its parameters hold when the server is loading again.
    pub until: Option<JsonPattern>,
}

/// A notification whose `message` the user should see.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Warning {
    /// The notification's method, such as `"window/showMessage"`.
    pub notification: String,
    /// The keys and values that its parameters must hold, as in `{ type = 1 }`.
    pub when: JsonPattern,
    /// A text that the message must hold.
    #[serde(default)]
    pub containing: String,
    /// What the user can do about it.
    pub remedy: String,
    /// In a trusted project, the message means that the build did not load, and that the `safe` settings will do
    /// better.
    #[serde(default)]
    pub build_failed: bool,
}

/// Matches the JSON values that hold at least these keys, with these values.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
