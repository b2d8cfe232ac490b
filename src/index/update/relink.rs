//! Links the files that a change affects: those that were parsed, those that read a changed key, and those whose
//! servers' answers it has demoted.

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::changes::PendingChanges;
use crate::base::FileId;
use crate::index::answers::ServerAnswers;
use crate::index::file_table::FileTable;
use crate::index::merge::link_file;
use crate::index::pipeline::pipeline;
use crate::index::{Index, Progress};
use crate::resolve::Program;
use crate::store::{DamageError, Packed, Store};

pub fn relink(index: &Index, changes: PendingChanges, progress: &dyn Progress) -> Result<()> {
    let _stage = tracing::debug_span!("link").entered();
    let PendingChanges { parsed, keys, reconfigured, invalidation, .. } = changes;
    let table = FileTable::new(index)?;
    let edited: FxHashSet<FileId> = parsed.iter().filter_map(|file| file.id).collect();
    let to_resolve = table.sources.iter().filter(|source| reconfigured.contains(source.adapter.name));
    let mut affected = if keys.is_empty() { Vec::new() } else { index.store().readers_of(&keys)? };
    affected.extend(edited.iter().copied().chain(to_resolve.map(|source| source.id)));
    let has_answers = index.store().has_answers()?;
    if has_answers {
        let store = index.store();
        affected.extend(demote_answers(&store, invalidation.affected_files(&store, &table.sources)?)?);
    }
    affected.sort_unstable();
    affected.dedup();

    let program = Program::new(index.adapters, &table.sources, parsed, &table);
    let link = |&id: &FileId| -> Result<_> {
        let file = program.file(id).context(DamageError)?;
        let packed = if has_answers { index.store().answers(id)? } else { None };
        let mut answers: Option<ServerAnswers> = packed.map(|packed| packed.unpack()).transpose()?;
        if let Some(answers) = &mut answers {
            answers.demote(&program, &file, edited.contains(&id), &keys);
        }
        let links = link_file(&program, &file, answers.as_ref());
        Ok((id, links, answers.as_ref().map(Packed::new).transpose()?, file.adapter.can_serve(&file.path)))
    };
    progress.begin("linking", affected.len());
    pipeline(&affected, link, |linked| {
        let (id, links, answers, can_be_asked) = linked?;
        progress.advance(1);
        let store = index.store();
        answers.map(|answers| store.put_answers(id, &answers)).transpose()?;
        can_be_asked.then(|| store.open_questions(id, edited.contains(&id))).transpose()?;
        store.put_links(id, &links)
    })?;
    table.check()
}

/// Demotes all answers in these files, and has them asked again. Returns the files whose edges that changes.
fn demote_answers(store: &Store, files: FxHashSet<FileId>) -> Result<Vec<FileId>> {
    let mut changed = Vec::new();
    for file in files {
        let Some(packed) = store.answers(file)? else { continue };
        let mut answers: ServerAnswers = packed.unpack()?;
        if answers.is_confirmed_in_part() {
            changed.extend(answers.demote_all().then_some(file));
            store.put_answers(file, &Packed::new(&answers)?)?;
            store.open_questions(file, false)?;
        }
    }
    Ok(changed)
}
