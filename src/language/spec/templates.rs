//! The tables by which a language reads templates.

use serde::Deserialize;

/// The file is first parsed with a grammar for markup. A query over that tree then writes a program, in which each name
/// keeps its place in the file. [Templates](../adapters.md#templates) describes such queries.
///
/// ```toml
/// [[language]]
/// name = "erb"
/// grammar = "ruby"
/// extensions = { erb = "erb" }
/// markup = { grammar = "embedded_template", query = "erb-markup.scm" }
/// ```
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MarkupSpec {
    /// The name of a bundled grammar, such as `"html"`.
    pub grammar: String,
    /// The query file in the adapter's folder.
    pub query: String,
}

/// Substitutions are made in order, each in the result of the one before.
///
/// ```toml
/// [[language]]
/// name = "django"
/// grammar = "jinja"
///
/// [[language.substitute]]
/// within = '(\{\{.*?\}\})'
/// find = '\|\w+(:)'
/// with = "~"
/// ```
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Substitution {
    /// A regular expression whose first group is the text to search. Without it, that is the whole file.
    pub within: Option<String>,
    /// A regular expression whose first group is replaced.
    pub find: String,
    /// What the group is to start with. The rest of it is blanked.
    pub with: String,
}
