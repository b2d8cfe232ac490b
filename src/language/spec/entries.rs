//! The `[entries]` table of `adapter.toml`: how a language marks what is run or used from outside.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

/// How the language marks what is run or used from outside the project's code. The overview of a project finds its
/// entry points by these keys, and does not report such symbols as unused. A symbol belongs to a list if one convention
/// in it fits.
///
/// ```toml
/// [entries]
/// main = [{ name = '^main$' }]
/// public = [{}]
/// private = [{ name = '(^|\.)_' }]
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Entries {
    /// Where a program starts.
    pub main: Vec<Convention>,
    /// What a command-line framework runs.
    pub command: Vec<Convention>,
    /// What a framework runs on a message, a signal or a schedule.
    pub handler: Vec<Convention>,
    /// What the language or its standard library calls with no written call, such as `toString`.
    pub runtime: Vec<Convention>,
    /// What is marked as an override, such as by `@Override`. A library is taken to call it, unless the project
    /// declares what it overrides.
    pub implementation: Vec<Convention>,
    /// What a library may call, though nothing says so. It is reported as possibly used.
    pub hooks: Vec<Convention>,
    /// Test code in a file that is not a test.
    pub test: Vec<Convention>,
    /// What other projects can name, provided that they can name the type around it.
    pub public: Vec<Convention>,
    /// The exceptions to `public`.
    pub private: Vec<Convention>,
    /// Matches the paths of the files that present an API, such as `__init__.py`. If it is given, a public symbol is an
    /// entry point only if such a file defines it or passes it on.
    pub facades: Option<LazyRegex>,
    /// Matches the decorators and attributes that hand a definition to nobody, such as `@staticmethod`. Any other may
    /// register it, so that it is not reported as unused.
    pub inert: Option<LazyRegex>,
}

impl Entries {
    pub fn expressions(&self) -> impl Iterator<Item = &LazyRegex> {
        let Self { main, command, handler, runtime, implementation, hooks, test, public, private, facades, inert } =
            self;
        let conventions =
            [main, command, handler, runtime, implementation, hooks, test, public, private].into_iter().flatten();
        let expressions =
            conventions.flat_map(|Convention { name, signature, line, file, annotation, within, beside, text }| {
                [name, signature, line, file, annotation, within, beside, text]
            });
        expressions.chain([facades, inert]).flatten()
    }
}

/// A convention fits a symbol if all of its regular expressions match, so `{}` fits every symbol.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Convention {
    /// Matches the qualified name, such as `Cart.total`.
    pub name: Option<LazyRegex>,
    /// Matches the signature, which is the definition's text before its body.
    pub signature: Option<LazyRegex>,
    /// Matches the line on which its name is written, which also has the start of a variable's value.
    pub line: Option<LazyRegex>,
    /// Matches the path of the symbol's file.
    pub file: Option<LazyRegex>,
    /// Matches the definition's decorators or attributes: its lines that start with one of the `annotations`.
    pub annotation: Option<LazyRegex>,
    /// Matches the line that opens the block around the symbol, which is the nearest line above that is indented less.
    pub within: Option<LazyRegex>,
    /// Matches somewhere in the text of the symbol's file.
    pub beside: Option<LazyRegex>,
    /// Matches the whole text of a file. A convention with this key fits files, and one without it fits the symbols in
    /// them.
    pub text: Option<LazyRegex>,
}

/// A regular expression that is compiled when first used, since most commands use none.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct LazyRegex {
    source: String,
    compiled: OnceLock<Option<Regex>>,
}

impl From<String> for LazyRegex {
    fn from(source: String) -> Self {
        Self { source, compiled: OnceLock::new() }
    }
}

impl LazyRegex {
    pub fn source(&self) -> &str {
        &self.source
    }

    /// `None` if it is not valid.
    pub fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| Regex::new(&self.source).ok()).as_ref()
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    pub fn first_group<'t>(&self, text: &'t str) -> Option<&'t str> {
        Some(self.regex()?.captures(text)?.get(1)?.as_str())
    }
}
