//! The index as it would be if an editor's buffers were saved. Nothing of them leaves this process.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::pipeline::pipeline;
use super::update::parse::DirtyFile;
use super::update::{SourceEdit, replace_sources};
use crate::base::{FileId, SourceText, combine, hash};
use crate::index::storage::build;
use crate::index::{Index, NoProgress, adapters_for};
use crate::language::Adapters;
use crate::store::{Cancellation, FileRecord, FileState, Store};
use crate::workspace::{Config, ScannedFile, Stamp, Workspace};

/// What an editor holds for a file, saved or not.
#[derive(Clone)]
pub struct Buffer {
    pub path: PathBuf,
    pub text: Arc<SourceText>,
}

/// A buffer of an indexed source that differs from the disk.
pub struct Unsaved {
    record: FileRecord,
    pub text: Arc<SourceText>,
}

impl Unsaved {
    /// In path order. If links give one file two buffers, only one of them is kept.
    pub fn among(buffers: &[Buffer], workspace: &Workspace, store: &Store) -> Result<Vec<Self>> {
        let (mut unsaved, adapters) = (Vec::new(), adapters_for(workspace)?);
        for Buffer { path, text } in buffers {
            let Some(path) = workspace.relative(path) else { continue };
            let Some(record) = store.file_at(&path)?.filter(|record| record.state == FileState::Parsed) else {
                continue;
            };
            if workspace.text(&path, adapters).is_some_and(|saved| saved.as_str() != text.as_str()) {
                unsaved.push(Self { record, text: text.clone() });
            }
        }
        unsaved.sort_by(|a, b| a.record.path.cmp(&b.record.path));
        unsaved.dedup_by_key(|unsaved| unsaved.record.id);
        Ok(unsaved)
    }

    pub fn file(&self) -> FileId {
        self.record.id
    }
}

/// A read-only connection, and the work that it has done for the last buffers.
#[derive(Default)]
pub struct Overlay {
    index: Option<Index>,
    /// A digest of the stored revision and of the unsaved texts that have been applied to it.
    applied: Option<u64>,
}

impl Overlay {
    /// Runs `read` on the stored index with these texts in the place of their files.
    pub fn read<T>(
        &mut self,
        workspace: &Workspace,
        adapters: &'static Adapters,
        unsaved: &[Unsaved],
        cancellation: &Cancellation,
        read: impl FnOnce(&Index, &Store) -> Result<T>,
    ) -> Result<T> {
        let is_usable = |index: &Index| {
            index.workspace.home == workspace.home && std::ptr::eq(index.adapters, adapters) && !index.is_replaced()
        };
        // Both are put back only on success, so that after an error or a panic the next question starts afresh.
        let (index, applied) = match (self.index.take().filter(is_usable), self.applied.take()) {
            (Some(index), applied) => (index, applied),
            (None, _) => {
                let index = build::open_read_only(workspace, &NoProgress)?
                    .context("the index has just been removed; try again")?;
                index.store().add_overlay()?;
                (index, None)
            }
        };
        index.store().begin_reading()?;
        index.store().attach_cancellation(cancellation);
        let texts = unsaved.iter().map(|unsaved| combine(unsaved.file().0.into(), hash(unsaved.text.as_str())));
        let wanted = Some(texts.fold(index.store().revision()? as u64, combine));
        if wanted != applied {
            index.store().clear_overlay()?;
            apply_unsaved(&index, unsaved)?;
        }
        let answer = read(&index, &index.store())?;
        index.store().detach_cancellation()?;
        index.store().commit()?;
        (self.index, self.applied) = (Some(index), wanted);
        Ok(answer)
    }
}

/// Runs the same steps as an update after a save, so the files that an edit affects are linked again too.
fn apply_unsaved(index: &Index, unsaved: &[Unsaved]) -> Result<()> {
    let max_bytes = Config::load(&index.workspace.root)?.limits.file_bytes;
    let parse = |Unsaved { record: known, text }: &Unsaved| {
        let adapter = index.adapters.for_text(&known.path, text.as_str())?;
        let scanned = ScannedFile {
            path: known.path.clone(),
            stamp: Stamp::UNSETTLED,
            size: text.as_str().len() as u64,
            is_foreign: false,
            is_marked_generated: known.is_marked_generated,
            interpreter: None,
        };
        let dirty = DirtyFile { id: known.id, scanned: &scanned, adapter, known: Some(known) };
        let mut record = FileRecord { state: FileState::Skipped, ..known.clone() };
        let contents = (scanned.size <= max_bytes.into()).then(|| dirty.contents(text, &mut record).ok()).flatten();
        Some(SourceEdit { before: known.clone(), after: record, contents: contents.unwrap_or_default() })
    };
    let mut edits = Vec::new();
    pipeline(unsaved, parse, |edit| {
        edits.extend(edit);
        Ok(())
    })?;
    replace_sources(index, edits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::tokens::Token;

    #[test]
    fn the_tokens_of_a_file_follow_a_buffer_and_a_save() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().canonicalize().unwrap().join("a.py");
        std::fs::write(&path, "# total\n").unwrap();
        let mut index = Index::open_current(Workspace::open(path.parent()).unwrap(), &NoProgress).unwrap();
        let file = index.store().file_at("a.py".into()).unwrap().unwrap().id;
        let first = |store: &Store| Ok(store.tokens(file)?.at(0));

        let buffers = [Buffer { path: path.clone(), text: Arc::new(SourceText::new("pass\n".into())) }];
        let unsaved = Unsaved::among(&buffers, &index.workspace, &index.store()).unwrap();
        let (mut overlay, cancellation) = (Overlay::default(), Cancellation::default());
        let seen = overlay.read(&index.workspace, index.adapters, &unsaved, &cancellation, |_, store| first(store));
        assert_eq!([seen.unwrap(), first(&index.store()).unwrap()], [Token::Keyword, Token::Comment]);

        std::fs::write(&path, "total = 1\n").unwrap();
        index.refresh(&NoProgress).unwrap();
        assert_eq!(first(&index.store()).unwrap(), Token::Name { is_written: true, is_definition: true });

        std::fs::remove_file(&path).unwrap();
        index.refresh(&NoProgress).unwrap();
        assert_eq!(first(&index.store()).unwrap(), Token::Unread);
    }
}
