//! The `[entries]` table of `adapter.toml`: how a language marks what is run or used from outside.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

/// In each list, one convention that fits is enough.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entries {
    /// Where a program starts.
    pub main: Vec<Convention>,
    /// What a command-line framework runs.
    pub command: Vec<Convention>,
    /// What a framework runs on a message, a signal or a schedule.
    pub handler: Vec<Convention>,
    /// What the language or its standard library uses with no written call.
    pub runtime: Vec<Convention>,
    /// What is written as an override, so that a library calls it unless the project declares what it overrides.
    pub implementation: Vec<Convention>,
    /// Test code in a file that is not a test.
    pub test: Vec<Convention>,
    /// What other projects can name, if they can name what it is in.
    pub public: Vec<Convention>,
    /// The exceptions to `public`.
    pub private: Vec<Convention>,
    /// The paths of the files that present an API. If given, what they neither hold nor pass on is no entry point.
    pub facades: Option<Expression>,
}

impl Entries {
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let Self { main, command, handler, runtime, implementation, test, public, private, facades } = self;
        let conventions =
            [main, command, handler, runtime, implementation, test, public, private].into_iter().flatten();
        let expressions = conventions.flat_map(|Convention { name, signature, file, annotation, within, text }| {
            [name, signature, file, annotation, within, text]
        });
        expressions.chain([facades]).flatten()
    }
}

/// Fits a symbol if all of its expressions do.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Convention {
    /// For the qualified name.
    pub name: Option<Expression>,
    pub signature: Option<Expression>,
    /// For the path of the symbol's file.
    pub file: Option<Expression>,
    /// For the lines from the first decorator or attribute to the name.
    pub annotation: Option<Expression>,
    /// For the nearest line above that is indented less, which opens the block around the symbol.
    pub within: Option<Expression>,
    /// For a file's whole text. A convention with this fits files, and one without it fits the symbols in them.
    pub text: Option<Expression>,
}

/// A regular expression that is compiled when first used, since most commands use none.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Expression {
    source: String,
    compiled: OnceLock<Option<Regex>>,
}

impl From<String> for Expression {
    fn from(source: String) -> Self {
        Self { source, compiled: OnceLock::new() }
    }
}

impl Expression {
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.compiled.get_or_init(|| Regex::new(&self.source).ok()).as_ref().is_some_and(|regex| regex.is_match(text))
    }
}
