//! Paths as another machine, a bundler or a web page spells them, and which file of the project each means.

use std::path::Path;

use crate::base::{RelPath, RelPathBuf};
use crate::language::Adapter;
use crate::query::snapshot::Snapshot;

/// Where a project keeps the folder that is installed as its package.
const PACKAGE_FOLDERS: [&str; 2] = ["", "src"];
/// A larger file is not read for a package's name.
const MAX_MANIFEST_BYTES: u64 = 1 << 20;

/// How surely a path means a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// They share the file's name and no folder.
    Name,
    /// They share a folder too, or the path ends in the file's whole path.
    Ending,
}

pub struct ForeignPath {
    /// With `/`, and without a URL's query and escapes.
    spelled: String,
    /// Without `.`, `..` and empty components.
    path: RelPathBuf,
}

impl ForeignPath {
    pub fn new(text: &str) -> Self {
        let mut spelled = text.trim().replace('\\', "/");
        if spelled.contains("://") {
            spelled = unescaped(spelled.split('?').next().unwrap_or_default());
        }
        Self { path: RelPath::ROOT.join(&spelled), spelled }
    }

    pub fn path(&self) -> &RelPath {
        &self.path
    }

    pub fn file_name(&self) -> &str {
        self.path.file_name()
    }

    /// Those of the `files` that share the longest ending with this path, and how well they fit.
    pub fn best_among<'f, T>(
        &self,
        snapshot: &Snapshot,
        files: impl IntoIterator<Item = (&'f RelPath, T)>,
    ) -> (Fit, Vec<T>) {
        let mut ranked: Vec<_> = files.into_iter().map(|(path, file)| (self.rank(snapshot, path), file)).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).max().filter(|(fit, ..)| *fit > Fit::None);
        ranked.retain(|(rank, _)| Some(*rank) == best);
        (best.map_or(Fit::None, |(fit, ..)| fit), ranked.into_iter().map(|(_, file)| file).collect())
    }

    /// Whether it lies where `adapter`'s libraries are installed.
    pub fn is_library(&self, snapshot: &Snapshot, adapter: &Adapter) -> bool {
        snapshot.adapters.foreign.is_library(&self.path) || self.in_library(adapter).is_some()
    }

    /// The fit, the number of shared components, and whether those are all of `file`.
    fn rank(&self, snapshot: &Snapshot, file: &RelPath) -> (Fit, usize, bool) {
        let pairs = self.path.components().rev().zip(file.components().rev());
        let shared = pairs.take_while(|(own, other)| own == other).count();
        let is_whole = self.path.ends_with(file);
        let root = &snapshot.workspace.root;
        let adapter = snapshot.adapters.for_source(file);
        let fit = if let Some(own) = RelPathBuf::from_path(root, Path::new(&self.spelled)) {
            if own == file { Fit::Ending } else { Fit::None }
        } else if self.path == file {
            Fit::Ending
        } else if let Some(adapter) = adapter.filter(|adapter| self.is_library(snapshot, adapter)) {
            if self.is_installed_copy(snapshot, adapter, file) { Fit::Ending } else { Fit::None }
        } else if snapshot.adapters.foreign.is_library(&self.path) || shared == 0 {
            Fit::None
        } else if self.is_from_elsewhere() {
            if is_whole || shared > 1 { Fit::Ending } else { Fit::Name }
        } else if file.ends_with(&self.path) {
            if shared > 1 { Fit::Ending } else { Fit::Name }
        } else {
            // A relative path that starts in a folder of the project is more likely a slip than a prefix.
            let starts_here = || self.path.components().next().is_some_and(|first| root.join(first).exists());
            let is_prefixed = is_whole && (shared > 1 || !starts_here()) && !self.path.to_path(root).exists();
            if is_prefixed { Fit::Ending } else { Fit::None }
        };
        (fit, shared, is_whole)
    }

    /// Whether it starts at a root, a drive, a scheme, a host, a home or a parent folder.
    fn is_from_elsewhere(&self) -> bool {
        let is_start = |first: &str| first.is_empty() || first != "." && first.contains([':', '.', '~']);
        self.spelled.split_once('/').is_some_and(|(first, _)| is_start(first))
    }

    /// The name of the library's package, if the path tells it, and the path within the library.
    fn in_library(&self, adapter: &Adapter) -> Option<(Option<String>, RelPathBuf)> {
        // So that a relative path can start with a folder that the expressions put a slash before.
        let rooted = format!("/{}", self.spelled);
        let mut expressions = adapter.spec.traces.libraries.iter().filter_map(|library| library.regex());
        expressions.find_map(|library| {
            let text = [&self.spelled, &rooted].into_iter().find(|text| library.is_match(text))?;
            let groups = library.captures(text)?;
            let package = groups.name("package").map(|package| package.as_str().to_owned());
            Some((package, RelPath::ROOT.join(&text[groups.get(0)?.end()..])))
        })
    }

    /// Whether the library is the project itself, installed.
    fn is_installed_copy(&self, snapshot: &Snapshot, adapter: &Adapter, file: &RelPath) -> bool {
        let Some((package, within)) = self.in_library(adapter) else { return false };
        let Some(folder) = file.parents().find(|folder| file.strip_prefix(folder) == Some(&within)) else {
            return false;
        };
        match package {
            Some(package) => package_name(snapshot, adapter, folder).is_some_and(|own| {
                RelPath::new(&package.replace('!', "").to_lowercase()).ends_with(RelPath::new(&own.to_lowercase()))
            }),
            // The folder of a package is its name, as in Python.
            None => {
                adapter.spec.foreign.is_library(&self.path)
                    && !within.parent().is_root()
                    && PACKAGE_FOLDERS.contains(&folder.as_str())
            }
        }
    }
}

/// The name that a manifest in `folder` gives its package.
pub fn package_name(snapshot: &Snapshot, adapter: &Adapter, folder: &RelPath) -> Option<String> {
    adapter.spec.traces.packages.iter().find_map(|(manifest, name)| {
        // The name is only compared and never shown, so it may come from a file whose values are withheld.
        let path = folder.join(manifest).to_path(&snapshot.workspace.root);
        path.symlink_metadata().ok().filter(|entry| entry.is_file() && entry.len() <= MAX_MANIFEST_BYTES)?;
        name.first_group(&std::fs::read_to_string(path).ok()?).map(str::to_owned)
    })
}

/// Decodes a URL's `%20` and its like.
fn unescaped(url: &str) -> String {
    let mut pieces = url.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
