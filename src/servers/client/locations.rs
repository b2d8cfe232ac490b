//! Turns paths into URIs, and a server's locations into our paths and positions.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde_json::Value;
use url::Url;

use super::documents::OpenDocuments;
pub use crate::base::framing::uri_of;
use crate::base::{ColumnUnit, Position, SourceText};
use crate::servers::{Location, Reply};
use crate::workspace::decode;

const BOM: &str = "\u{FEFF}";
const MAX_CACHED_BYTES: usize = 64 << 20;

#[derive(Clone)]
enum Place {
    Project(String),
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
    places: FxHashMap<String, Place>,
    texts: FxHashMap<String, Option<DiskText>>,
    cached_bytes: usize,
}

impl Locator {
    pub fn new(root: PathBuf, scratch: PathBuf, unit: ColumnUnit, counts_bom: bool) -> Self {
        let (places, texts) = Default::default();
        Self { root, scratch, unit, counts_bom, places, texts, cached_bytes: 0 }
    }

    /// Forgets what was read from disk.
    pub fn forget(&mut self) {
        self.places.clear();
        self.texts.clear();
        self.cached_bytes = 0;
    }

    /// Normalises `null`, a `Location`, or a list of `Location` or `LocationLink`.
    pub fn reply(&mut self, result: &Value, open: &OpenDocuments) -> Reply {
        let items = match result {
            Value::Null => &[],
            Value::Array(items) => items.as_slice(),
            single => std::slice::from_ref(single),
        };
        let mut locations = Vec::with_capacity(items.len());
        for item in items {
            let Some((uri, position)) = start_of(item) else { return Reply::Failed };
            match self.place(uri) {
                Place::Project(path) => {
                    let position = self.convert(&path, position, open);
                    locations.extend(position.map(|position| Location::Project { path, position }));
                }
                Place::Outside => locations.push(Location::Outside { uri: uri.to_owned() }),
                Place::Missing => {}
            }
        }
        locations.sort_unstable();
        locations.dedup();
        Reply::Locations(locations)
    }

    fn place(&mut self, uri: &str) -> Place {
        if let Some(place) = self.places.get(uri) {
            return place.clone();
        }
        let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let place = path.map_or(Place::Outside, |path| self.place_of(&path));
        self.places.insert(uri.to_owned(), place.clone());
        place
    }

    fn place_of(&self, path: &Path) -> Place {
        let Ok(real) = path.canonicalize() else {
            return if path.starts_with(&self.root) { Place::Missing } else { Place::Outside };
        };
        match real.strip_prefix(&self.root) {
            Ok(relative) if !real.starts_with(&self.scratch) => {
                Place::Project(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
            }
            _ => Place::Outside,
        }
    }

    /// From the server's column to ours.
    fn convert(&mut self, path: &str, theirs: Position, open: &OpenDocuments) -> Option<Position> {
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

    fn disk_text(&mut self, path: &str) -> Option<&DiskText> {
        if !self.texts.contains_key(path) {
            if self.cached_bytes > MAX_CACHED_BYTES {
                self.forget();
            }
            let file = self.root.join(path);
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

/// The URI and the start of the name, with the column still in the server's unit.
fn start_of(item: &Value) -> Option<(&str, Position)> {
    let uri = item.get("targetUri").or_else(|| item.get("uri"))?.as_str()?;
    let start = ["targetSelectionRange", "targetRange", "range"].iter().find_map(|key| item.get(key)?.get("start"))?;
    let number = |key| u32::try_from(start.get(key)?.as_u64()?).ok();
    Some((uri, Position { line: number("line")?.checked_add(1)?, column: number("character")? }))
}
