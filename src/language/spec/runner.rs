//! The `[runner]` table: how a language's tests are run.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::RelPath;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Runner {
    /// Code that knows the runners. Without it, the keys from `id` on are a template.
    pub strategy: Option<RunnerStrategy>,
    /// The files that mark a package's folder, in which its commands run. A `*` stands for any text.
    #[serde(default)]
    pub packages: Vec<String>,
    /// Further files on which all tests of a package depend, such as its lock file. Each may have a folder before it.
    #[serde(default)]
    pub settings: Vec<String>,
    /// One test, with `{file}` and `{name}` in it. Without it, `command` runs all tests.
    pub id: Option<String>,
    /// What stands between the parts of a qualified name.
    #[serde(default = "dot")]
    pub separator: String,
    /// What comes before the tests. With `{folder}` in it, each folder has its own command.
    #[serde(default)]
    pub command: String,
    /// Where all tests make one argument: what comes before, between and after them.
    pub filter: Option<[String; 3]>,
    /// What runs all tests of a package. Without it, they are named one by one.
    pub suite: Option<String>,
    /// The commands of other runners, by the ending of their files' names.
    #[serde(default)]
    others: BTreeMap<String, String>,
}

/// Each is described in `src/query/runners`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunnerStrategy {
    Cargo,
    Ctest,
    Dart,
    Dotnet,
    Forge,
    Go,
    Jvm,
    Node,
    Pester,
    Phpunit,
    Python,
    Zig,
}

fn dot() -> String {
    ".".to_owned()
}

impl Runner {
    pub fn command_for(&self, path: &RelPath) -> &str {
        self.others
            .iter()
            .find(|(ending, _)| path.as_str().ends_with(*ending))
            .map_or(&self.command, |(_, command)| command)
    }

    pub fn is_complete(&self) -> bool {
        self.strategy.is_some() || !self.command.is_empty()
    }
}
