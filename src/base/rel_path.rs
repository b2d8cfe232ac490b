//! Paths as the index stores them: from the project's root, with `/` on every system, and empty for the root itself.
//!
//! They compare, sort and hash exactly as their strings do, so Rust, SQLite and the output agree on one order. That is
//! why this is not the `relative-path` crate, which splits a path into components for each comparison.

use std::borrow::Borrow;
use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use ref_cast::{RefCastCustom, ref_cast_custom};
use serde::{Deserialize, Serialize};

/// A borrowed path from the project's root. One that leaves the root starts with `..`, and names no file of the index.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, RefCastCustom)]
#[serde(transparent)]
#[repr(transparent)]
pub struct RelPath(str);

/// An owned [`RelPath`]. The default is the root.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RelPathBuf(String);

impl RelPath {
    pub const ROOT: &Self = Self::new("");

    /// Takes the text as it is. For text that may hold `.` or `..`, use [`Self::join`] on [`Self::ROOT`].
    #[ref_cast_custom]
    pub const fn new(text: &str) -> &Self;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The system's path to this file, in the project at `root`.
    pub fn to_path(&self, root: &Path) -> PathBuf {
        root.join(&self.0)
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the path leads out of the project.
    pub fn is_outside(&self) -> bool {
        self.starts_with(Self::new(".."))
    }

    /// The folder that holds this path. The root is its own parent.
    pub fn parent(&self) -> &Self {
        self.0.rsplit_once('/').map_or(Self::ROOT, |(folder, _)| Self::new(folder))
    }

    /// This path, and then each folder around it. The root comes last.
    pub fn ancestors(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |path| (!path.is_root()).then(|| path.parent()))
    }

    /// The folders that hold this path, from its parent out to the root.
    pub fn parents(&self) -> impl Iterator<Item = &Self> + Clone {
        self.parent().ancestors()
    }

    /// The names of the folders, and then that of the file. The root has none.
    pub fn components(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0.split_terminator('/')
    }

    /// The last component. It is empty for the root.
    pub fn file_name(&self) -> &str {
        self.0.rsplit_once('/').map_or(&self.0, |(_, name)| name)
    }

    /// The file's name without its [`Self::extension`].
    pub fn file_stem(&self) -> &str {
        self.split_extension().map_or(self.file_name(), |(stem, _)| stem)
    }

    /// What follows the last dot of the file's name. As in `std`, a name such as `.env` has none.
    pub fn extension(&self) -> Option<&str> {
        self.split_extension().map(|(_, extension)| extension)
    }

    /// What is left of a path that is `folder` or lies in it.
    pub fn strip_prefix(&self, folder: &Self) -> Option<&Self> {
        let rest = self.0.strip_prefix(&folder.0)?;
        if folder.is_root() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }.map(Self::new)
    }

    /// Whether this path is `folder` or lies in it.
    pub fn starts_with(&self, folder: &Self) -> bool {
        self.strip_prefix(folder).is_some()
    }

    /// Whether the last whole components of this path are those of `tail`.
    pub fn ends_with(&self, tail: &Self) -> bool {
        self.0.strip_suffix(&tail.0).is_some_and(|start| start.is_empty() || start.ends_with('/'))
    }

    /// How many leading components two paths share, which measures how near they are. The root shares one with itself.
    pub fn shared_components(&self, other: &Self) -> usize {
        self.0.split('/').zip(other.0.split('/')).take_while(|(own, other)| own == other).count()
    }

    /// Follows a relative path from this folder. It resolves `.` and `..`, and ignores a slash at either end.
    pub fn join(&self, relative: impl AsRef<str>) -> RelPathBuf {
        let relative = relative.as_ref();
        let mut joined = RelPathBuf(String::with_capacity(self.0.len() + 1 + relative.len()));
        self.0.split('/').chain(relative.split('/')).for_each(|component| joined.push(component));
        joined
    }

    /// The path with text added to the file's name, such as `.d.ts`.
    pub fn with_suffix(&self, suffix: &str) -> RelPathBuf {
        RelPathBuf([&self.0, suffix].concat())
    }

    /// The inverse of [`Self::with_suffix`]. Unlike the other operations, it ignores the bounds of components.
    pub fn strip_suffix(&self, suffix: &str) -> Option<&Self> {
        self.0.strip_suffix(suffix).map(Self::new)
    }

    fn split_extension(&self) -> Option<(&str, &str)> {
        self.file_name().rsplit_once('.').filter(|(stem, _)| !stem.is_empty())
    }
}

impl RelPathBuf {
    /// `path` relative to `root`, without a look at the disk. `None` if `path` lies elsewhere, or is not UTF-8.
    pub fn from_path(root: &Path, path: &Path) -> Option<Self> {
        let relative = path.strip_prefix(root).ok()?.to_str()?;
        Some(Self(relative.replace(MAIN_SEPARATOR, "/")))
    }

    pub fn as_rel_path(&self) -> &RelPath {
        RelPath::new(&self.0)
    }

    fn push(&mut self, component: &str) {
        match component {
            "" | "." => {}
            ".." if !self.is_root() && self.file_name() != ".." => self.0.truncate(self.parent().0.len()),
            _ if self.is_root() => self.0.push_str(component),
            _ => self.0.extend(["/", component]),
        }
    }
}

impl Deref for RelPathBuf {
    type Target = RelPath;

    fn deref(&self) -> &RelPath {
        self.as_rel_path()
    }
}

impl Borrow<RelPath> for RelPathBuf {
    fn borrow(&self) -> &RelPath {
        self
    }
}

impl ToOwned for RelPath {
    type Owned = RelPathBuf;

    fn to_owned(&self) -> RelPathBuf {
        RelPathBuf(self.0.to_owned())
    }
}

impl From<String> for RelPathBuf {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for RelPathBuf {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl<'a> From<&'a str> for &'a RelPath {
    fn from(text: &'a str) -> Self {
        RelPath::new(text)
    }
}

impl From<RelPathBuf> for String {
    fn from(path: RelPathBuf) -> Self {
        path.0
    }
}

macro_rules! show_as_text {
    ($($path:ty),*) => {$(
        impl AsRef<str> for $path {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl Display for $path {
            fn fmt(&self, out: &mut Formatter) -> fmt::Result {
                out.pad(&self.0)
            }
        }

        impl Debug for $path {
            fn fmt(&self, out: &mut Formatter) -> fmt::Result {
                Debug::fmt(&self.0, out)
            }
        }
    )*};
}

macro_rules! compare_as_text {
    ($($left:ty = $right:ty),*) => {$(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                self.as_str() == other.as_str()
            }
        }
    )*};
}

show_as_text!(RelPath, RelPathBuf);
compare_as_text!(RelPathBuf = RelPath, RelPathBuf = &RelPath, RelPath = RelPathBuf, &RelPath = RelPathBuf);

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> &RelPath {
        RelPath::new(text)
    }

    #[test]
    fn prefixes_and_tails_are_whole_components() {
        let below_app = |text| path(text).strip_prefix(path("app")).map(RelPath::as_str);
        assert_eq!(["app/a.py", "app", "apps/a.py"].map(below_app), [Some("a.py"), Some(""), None]);
        assert!(path("app/a.py").ends_with(path("a.py")) && !path("app/data.py").ends_with(path("a.py")));
        assert_eq!(path("app/a/x.py").shared_components(path("app/ab/x.py")), 1);
    }

    #[test]
    fn the_root_is_the_empty_path() {
        let ancestors: Vec<_> = path("a/b/c.py").ancestors().map(RelPath::as_str).collect();
        assert_eq!(ancestors, ["a/b/c.py", "a/b", "a", ""]);
        assert!(path("a/b/c.py").parents().map(RelPath::as_str).eq(["a/b", "a", ""]));
        assert!(path("a.py").starts_with(RelPath::ROOT) && RelPath::ROOT.parent().is_root());
        assert_eq!(RelPath::ROOT.components().count(), 0);
    }

    #[test]
    fn joining_resolves_dots_and_may_leave_the_root() {
        let cases = [("a/b", "../../c", "c"), ("a", "../../../c", "../../c"), ("a", "..", ""), ("", "/./a//b/", "a/b")];
        for (folder, relative, expected) in cases {
            assert_eq!(path(folder).join(relative).as_str(), expected);
        }
        assert!(path("a").join("../..").is_outside() && !path("..a").is_outside());
    }

    #[test]
    fn an_extension_belongs_to_the_last_component() {
        let split = |text| (path(text).file_stem(), path(text).extension());
        assert_eq!(["a/b.d.ts", "a.b/c", "a/.env"].map(split), [("b.d", Some("ts")), ("c", None), (".env", None)]);
    }

    #[test]
    fn paths_sort_as_their_strings_do() {
        assert!(path("a.py") < path("a/b.py") && path("a/b.py") < path("a_b.py"));
    }

    #[test]
    fn a_system_path_converts_both_ways() {
        let root = Path::new("project");
        let relative = RelPathBuf::from_path(root, &root.join("a").join("b.py")).unwrap();
        assert_eq!((relative.as_str(), relative.to_path(root)), ("a/b.py", root.join("a").join("b.py")));
        assert_eq!(RelPathBuf::from_path(root, Path::new("projects/a.py")), None);
    }
}
