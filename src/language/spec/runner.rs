//! The `[runner]` table: how a language's tests are run.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::RelPath;

/// How `callweave tests` names the language's tests, and which commands run them. Either `command` or `strategy` is
/// required.
///
/// ```toml
/// [runner]
/// packages = ["shop.toml"]
/// id = "{file}::{name}"
/// command = "shop test"
/// ```
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Runner {
    /// A runner that callweave knows, and whose commands it works out itself. Without it, the other keys describe the
    /// command.
    pub strategy: Option<RunnerStrategy>,
    /// The files that mark a package's folder, in which its commands run. A `*` stands for any text. Without them,
    /// commands run in the project's root.
    #[serde(default)]
    pub packages: Vec<String>,
    /// Further files whose change selects all tests of a package, as in `["*.lock", "config/*.exs"]`.
    #[serde(default)]
    pub settings: Vec<String>,
    /// How the command names one test, with `{file}` for its file and `{name}` for its qualified name. Without it,
    /// `command` runs all tests.
    pub id: Option<String>,
    /// What stands between the parts of `{name}`, such as a class and its method.
    #[serde(default = "dot")]
    pub separator: String,
    /// The command, to which the ids are added as arguments. With `{folder}` in it, each folder has its own command.
    #[serde(default)]
    pub command: String,
    /// Joins all ids into one argument: what comes before, between and after them, as in `["--filter=", "|", ""]`.
    pub filter: Option<[String; 3]>,
    /// The command that runs all tests of a package. Without it, they are named one by one.
    pub suite: Option<String>,
    /// For the files whose names have a given ending, another command in place of `command`, as in `{ "_spec.rb" =
    /// "rspec" }`.
    #[serde(default)]
    others: BTreeMap<String, String>,
}

/// The runners that need code of their own, which is in `query::runners`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RunnerStrategy {
    /// `cargo test`, for the package and the target that a file is part of.
    Cargo,
    /// CTest, Meson or Make, after a build.
    Ctest,
    /// What the other keys describe, but with `flutter test` in a package that uses Flutter.
    Dart,
    /// `dotnet test`, with a filter of full names.
    Dotnet,
    /// Foundry's `forge test`, with filters for the contract and the function.
    Forge,
    /// `go test`, in the test's own module.
    Go,
    /// Maven or Gradle. It reads `id` and `separator`.
    Jvm,
    /// The JavaScript runner that the package uses, such as Jest or Vitest, on whole files.
    Node,
    /// PowerShell's `Invoke-Pester`, on whole files.
    Pester,
    /// What the other keys describe, but Pest in a package that requires it.
    Phpunit,
    /// pytest, unittest or Django's runner, whichever the project uses.
    Python,
    /// `zig test` for a file that stands alone, and otherwise `zig build test`.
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
