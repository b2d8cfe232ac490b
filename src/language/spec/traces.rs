//! The `[traces]` table: how a language's stack traces spell functions and places.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::entries::LazyRegex;

/// How to read a pasted stack trace, and the names and paths in it. None of it changes the graph. The expressions are
/// searched for anywhere in the text, since a log may put a prefix before each line or join the lines.
///
/// ```toml
/// [traces]
/// frames = ['\bin (?<function>\S+) at (?<file>\S+\.shop):(?<line>\d+)']
/// messages = ['\bfailed: (?<message>.+)']
/// rewrites = [{ from = '\$lambda\d+' }, { from = '\$', to = '.' }]
/// ```
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Traces {
    /// Each matches one frame. All groups are optional: `function`, `line`, and either `file` for a path or `file_name`
    /// for a name without folders, which counts only in the function's own package. `callee` is the function of the
    /// frame before, as PHP prints it. `message` is an error's text within the frame.
    pub frames: Vec<LazyRegex>,
    /// A trace starts with the outermost call and ends with the error, as in Python.
    pub outermost_first: bool,
    /// Matches the headings of a trace, and what stands between the traces of an error and of its cause.
    pub separator: Option<LazyRegex>,
    /// An error's trace comes before that of its cause, as in Java.
    pub causes_last: bool,
    /// Each finds an error's text, as its group `message`, in what stands between the frames.
    pub messages: Vec<LazyRegex>,
    /// Applied in order, they turn a function's name at run time into its name in the source. A closure gets the name
    /// of the function around it, or an empty one.
    pub rewrites: Vec<Rewrite>,
    /// Each matches a path, written with `/`, up to where a library's own files begin. Such a file is not the
    /// project's, unless the group `package` ends in a name that `packages` finds. The folders in `foreign.libraries`
    /// need no entry.
    pub libraries: Vec<LazyRegex>,
    /// For the name of a manifest, an expression whose first group is the name of its package.
    pub packages: BTreeMap<String, LazyRegex>,
    /// Its first group is the namespace that a file declares, where that is no part of its symbols' qualified names.
    pub namespace: Option<LazyRegex>,
}

/// One change to a function's name.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rewrite {
    /// Every match of it is replaced.
    pub from: LazyRegex,
    /// The replacement, in which `$1` is the first group. Without it, the match is removed.
    #[serde(default)]
    pub to: String,
}

impl Traces {
    pub fn expressions(&self) -> impl Iterator<Item = &LazyRegex> {
        let lists = self.frames.iter().chain(&self.messages).chain(&self.libraries).chain(self.packages.values());
        lists.chain(self.rewrites.iter().map(|rewrite| &rewrite.from)).chain(&self.separator).chain(&self.namespace)
    }

    /// A function's name as the source spells it.
    pub fn rewrite(&self, name: &str) -> String {
        let mut name = name.to_owned();
        for Rewrite { from, to } in &self.rewrites {
            if let Some(Cow::Owned(changed)) = from.regex().map(|from| from.replace_all(&name, to)) {
                name = changed;
            }
        }
        name
    }
}
