//! Converts a server's locations to our paths and positions.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde_json::Value;
use url::Url;

use super::documents::OpenDocuments;
use crate::base::{ColumnUnit, LibraryName, Position, RelPath, RelPathBuf, SourceText};
use crate::servers::{Location, NamedType, Reply};
use crate::workspace::decode;

const BOM: &str = "\u{FEFF}";
/// Texts are cached to convert columns. This bounds their memory in a large project.
const MAX_CACHED_BYTES: usize = 64 << 20;

/// Where a URI in a server's answer leads.
#[derive(Clone)]
enum UriTarget {
    Project(RelPathBuf),
    Outside,
    /// Below the root but not on disk, so it proves nothing.
    Missing,
}

struct DiskText {
    text: SourceText,
    has_bom: bool,
}

/// Reads the answers of one server.
pub struct Locator {
    root: PathBuf,
    scratch: PathBuf,
    pub unit: ColumnUnit,
    counts_bom: bool,
    targets: FxHashMap<String, UriTarget>,
    texts: FxHashMap<RelPathBuf, Option<DiskText>>,
    cached_bytes: usize,
}

impl Locator {
    pub fn new(root: PathBuf, scratch: PathBuf, unit: ColumnUnit, counts_bom: bool) -> Self {
        let (targets, texts) = Default::default();
        Self { root, scratch, unit, counts_bom, targets, texts, cached_bytes: 0 }
    }

    /// Forgets what was read from disk.
    pub fn clear_cache(&mut self) {
        self.targets.clear();
        self.texts.clear();
        self.cached_bytes = 0;
    }

    /// Normalises `null`, a `Location`, or a list of `Location` or `LocationLink`.
    pub fn reply(&mut self, result: &Value, open: &OpenDocuments) -> Reply {
        let mut locations = Vec::new();
        for item in items_of(result) {
            let Some((uri, position)) = start_of(item) else { return Reply::Failed };
            locations.extend(self.location(uri, position, open));
        }
        locations.sort_unstable();
        locations.dedup();
        Reply::Locations(locations)
    }

    /// The type at a location, or the one that an item of a type hierarchy stands for.
    pub fn named_type(&mut self, item: &Value, open: &OpenDocuments) -> Option<NamedType> {
        let (uri, position) = start_of(item)?;
        let name = match (item["name"].as_str(), item["detail"].as_str()) {
            (Some(name), detail) => Some(library_name(detail.unwrap_or_default(), name)),
            (None, _) => self.name_at(uri, position),
        };
        Some(NamedType { location: self.location(uri, position, open)?, name })
    }

    /// A library's folder is named after its package. A file that cannot be read, such as one in an archive, is named
    /// after its type.
    fn name_at(&self, uri: &str, theirs: Position) -> Option<LibraryName> {
        let url = Url::parse(uri).ok()?;
        let path = RelPath::new(url.path());
        let folder = path.parent().file_name().split(['@', '%']).next()?;
        let Some(file) = url.to_file_path().ok().filter(|file| url.scheme() == "file" && file.is_file()) else {
            return Some(library_name(folder, path.file_name().split('.').next()?));
        };
        let text = decode(std::fs::read(file).ok()?)?;
        let Position { line, column } = text.position_from(self.unit, theirs.line, theirs.column);
        Some(library_name(folder, text.line(line).get(column as usize..)?))
    }

    fn location(&mut self, uri: &str, theirs: Position, open: &OpenDocuments) -> Option<Location> {
        match self.target(uri) {
            UriTarget::Project(path) => Some(Location::Project { position: self.convert(&path, theirs, open)?, path }),
            UriTarget::Outside => Some(Location::Outside { uri: uri.to_owned() }),
            UriTarget::Missing => None,
        }
    }

    fn target(&mut self, uri: &str) -> UriTarget {
        if let Some(target) = self.targets.get(uri) {
            return target.clone();
        }
        let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let target = path.map_or(UriTarget::Outside, |path| self.target_of(&path));
        self.targets.insert(uri.to_owned(), target.clone());
        target
    }

    fn target_of(&self, path: &Path) -> UriTarget {
        let Ok(real) = path.canonicalize() else {
            return if path.starts_with(&self.root) { UriTarget::Missing } else { UriTarget::Outside };
        };
        match real.strip_prefix(&self.root) {
            // A name that is not UTF-8 belongs to no file of the index.
            Ok(_) if !real.starts_with(&self.scratch) => {
                RelPathBuf::from_path(&self.root, &real).map_or(UriTarget::Missing, UriTarget::Project)
            }
            _ => UriTarget::Outside,
        }
    }

    /// From the server's column to ours.
    fn convert(&mut self, path: &RelPath, theirs: Position, open: &OpenDocuments) -> Option<Position> {
        let unit = self.unit;
        let may_follow_bom = self.counts_bom && theirs.line == 1;
        if unit == ColumnUnit::Utf8 && !may_follow_bom {
            return Some(theirs);
        }
        if let Some(text) = open.text(path) {
            return Some(text.position_from(unit, theirs.line, theirs.column));
        }
        let disk = self.disk_text(path)?;
        let skipped = match unit {
            _ if !(may_follow_bom && disk.has_bom) => 0,
            ColumnUnit::Utf8 => BOM.len() as u32,
            ColumnUnit::Utf16 => 1,
        };
        Some(disk.text.position_from(unit, theirs.line, theirs.column.saturating_sub(skipped)))
    }

    fn disk_text(&mut self, path: &RelPath) -> Option<&DiskText> {
        if !self.texts.contains_key(path) {
            if self.cached_bytes > MAX_CACHED_BYTES {
                self.clear_cache();
            }
            let file = path.to_path(&self.root);
            let disk = file.is_file().then(|| std::fs::read(file).ok()).flatten().and_then(|bytes| {
                self.cached_bytes += bytes.len();
                let has_bom = bytes.starts_with(BOM.as_bytes());
                Some(DiskText { text: decode(bytes)?, has_bom })
            });
            self.texts.insert(path.to_owned(), disk);
        }
        self.texts.get(path)?.as_ref()
    }
}

/// A result is null, one item or a list.
pub fn items_of(result: &Value) -> &[Value] {
    match result {
        Value::Null => &[],
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

/// `text` starts with the type's name.
fn library_name(namespace: &str, text: &str) -> LibraryName {
    let name = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    if namespace.is_empty() { LibraryName::bare(name) } else { LibraryName::in_namespace(namespace, name) }
}

/// The URI and the start of the name, with the column still in the server's unit.
fn start_of(item: &Value) -> Option<(&str, Position)> {
    let uri = item.get("targetUri").or_else(|| item.get("uri"))?.as_str()?;
    let start = ["targetSelectionRange", "selectionRange", "targetRange", "range"]
        .iter()
        .find_map(|key| item.get(key)?.get("start"))?;
    let number = |key| u32::try_from(start.get(key)?.as_u64()?).ok();
    Some((uri, Position { line: number("line")?.checked_add(1)?, column: number("character")? }))
}
