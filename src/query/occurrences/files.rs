//! What is known of a file that a search has found, whether or not it is in the graph.

use std::rc::Rc;

use anyhow::Result;

use crate::base::FileId;
use crate::query::snapshot::{FileInfo, Snapshot};
use crate::search::{FileKind, belongs_to_tests};
use crate::store::FileState;
use crate::workspace::ScannedFile;

pub struct TextFile {
    pub kind: FileKind,
    pub info: Rc<FileInfo>,
    /// `None` unless it is a source in the graph.
    pub id: Option<FileId>,
    /// `None` unless the index has its keys.
    pub settings: Option<FileId>,
    /// Only its keys were searched.
    pub is_withheld: bool,
}

impl TextFile {
    pub fn new(snapshot: &Snapshot, file: &ScannedFile) -> Result<Self> {
        let path = file.path.as_rel_path();
        let is_indexed = !file.is_foreign && snapshot.adapters.for_scanned(file).is_some();
        let record = if is_indexed { snapshot.store.file_at(path)? } else { None };
        let settings = record.as_ref().filter(|record| record.state == FileState::Settings).map(|record| record.id);
        let kind = FileKind::of(snapshot.adapters, file, record.as_ref());
        let (id, info) = match record.filter(|record| record.state == FileState::Parsed) {
            Some(record) => (Some(record.id), FileInfo::new(snapshot.adapters, record)),
            None => {
                let (is_test, is_generated) = (belongs_to_tests(snapshot.adapters, path), kind == FileKind::Generated);
                (None, FileInfo { is_test, is_generated, path: path.to_owned(), container: None })
            }
        };
        Ok(Self { kind, info: Rc::new(info), id, settings, is_withheld: false })
    }
}
