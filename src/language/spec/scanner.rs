//! The `[language.scan]` table.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A scanner finds with regular expressions what a grammar cannot parse. Their named groups are captures, as in a
/// query, and their matches join those of the queries. It reads the whole file, whatever `code` and `blank` leave to
/// the grammar.
///
/// ```toml
/// [[language]]
/// name = "procedures"
/// grammar = "python"
///
/// [language.scan]
/// skip = '(--.*)'
/// terms = { word = '\w+' }
/// patterns = ['\bCALL\s+(?<call>(?<name>{word}))']
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ScannerSpec {
    /// A regular expression whose first group, such as a comment or a string, is blanked before the patterns run.
    /// Groups inside it that are named `token.comment` or `token.string` say which of the two it is.
    pub skip: Option<String>,
    /// Pieces of regular expressions, each of which a pattern can use as `{NAME}`. A term may use other terms that use
    /// none themselves.
    pub terms: BTreeMap<String, String>,
    /// The regular expressions. Digits after a group's name, as in `name2`, let one capture occur twice. A match that
    /// holds no construct is passed over.
    pub patterns: Vec<String>,
}
