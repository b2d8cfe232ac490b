//! The keys of settings files. Only the questions that search ask for them, and none shows the text around a key.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::excerpt::{Line, Lines};
use super::search::RANKED;
use crate::base::{FileId, Symbol};
use crate::index::DATA_NOTE;
use crate::query::answer::counted;
use crate::query::{Cell, Snapshot};
use crate::store::{DamageError, FileState};

/// So many keys with the very name that was asked for come before the code that only shares words with it.
pub const LEADING_KEYS: usize = 5;
const FILES_NAMED: usize = 3;

impl Snapshot<'_> {
    /// The keys that a dotted name or its end, `FILE:NAME` or `FILE:LINE` stands for. `FILE` stands for its top keys.
    pub fn find_settings(&self, query: &str) -> Result<Vec<Symbol>> {
        let query = query.trim();
        let mut found = self.store.settings_named(query)?;
        let (path, what) = query.split_once(':').unwrap_or((query, ""));
        if found.is_empty() && self.adapters.for_settings(path).is_some() {
            for file in self.files_in_state(path, FileState::Settings)? {
                let line = what.parse::<u32>().ok();
                let is_named = !what.is_empty() && line.is_none();
                let keys = if is_named { self.store.settings_named(what)? } else { self.store.settings_in(file)? };
                found.extend(keys.into_iter().filter(|key| match line {
                    Some(line) => key.position.line == line,
                    None if is_named => key.id.file() == Some(file),
                    None => key.container().is_empty(),
                }));
            }
        }
        // The nearer a file is to the root, the likelier it is to be the project's own settings.
        let rank = |key: Symbol| {
            let file = self.file_of(key.id)?;
            Ok(((key.qualified != query, file.path.matches('/').count(), file, key.position), key))
        };
        let mut ranked = found.into_iter().map(rank).collect::<Result<Vec<_>>>()?;
        ranked.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(ranked.into_iter().map(|(_, key)| key).collect())
    }

    /// The best keys that have all the words. One that a file repeats is given once.
    pub fn search_settings(&self, words: &[String]) -> Result<Vec<Rc<Symbol>>> {
        let scored = self.store.settings_with_words(words)?.into_iter();
        let mut scored = scored.map(|(id, score)| Ok((score, self.file_of(id)?, id))).collect::<Result<Vec<_>>>()?;
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (&a.1, a.2).cmp(&(&b.1, b.2))));
        let (mut seen, mut keys) = (FxHashSet::default(), Vec::new());
        for (.., id) in scored {
            let key = self.store.setting(id)?;
            keys.extend(seen.insert((id.file(), key.qualified.clone())).then(|| Rc::new(key)));
            if keys.len() == RANKED {
                break;
            }
        }
        Ok(keys)
    }

    pub fn settings_files(&self, path: &str) -> Result<Vec<FileId>> {
        let is_claimed = self.adapters.for_settings(path.trim()).is_some();
        if is_claimed { self.files_in_state(path, FileState::Settings) } else { Ok(Vec::new()) }
    }

    /// The dotted names of a key and of those below it.
    pub fn names_below(&self, key: &Symbol) -> Result<Lines> {
        let prefix = format!("{}.", key.qualified);
        let all = self.store.settings_in(key.id.file().ok_or(DamageError)?)?.into_iter();
        let below =
            all.filter(|other| other.id == key.id || key.encloses(other) && other.qualified.starts_with(&prefix));
        Ok(Lines(
            below.map(|key| Line { number: key.position.line, cell: Cell::default(), text: key.qualified }).collect(),
        ))
    }

    /// Why a question about code has no answer for `query`, if that is because it names settings.
    pub fn why_not_code(&self, query: &str) -> Result<Option<String>> {
        let what = if !self.settings_files(query)?.is_empty() {
            "a settings file"
        } else if !self.find_settings(query)?.is_empty() {
            "a setting"
        } else {
            return Ok(None);
        };
        Ok(Some(format!(
            "`{query}` is {what}. The graph does not know which code reads a key, so search the text for it."
        )))
    }

    /// Which settings files lack keys in the index. There may be thousands, so each cause has one note.
    pub fn settings_notes(&self) -> Result<Vec<String>> {
        let (data, unclear): (Vec<_>, Vec<_>) =
            self.store.settings_notes()?.into_iter().partition(|(_, note)| note == DATA_NOTE);
        let data: Vec<_> = data.into_iter().map(|(path, _)| path).collect();
        let unclear: Vec<_> = unclear.into_iter().map(|(path, note)| format!("{path} ({note})")).collect();
        let causes =
            [(data, "taken for data, so no keys are indexed"), (unclear, "not understood, so keys are missing")];
        let notes = causes.into_iter().filter(|(files, _)| !files.is_empty()).map(|(files, cause)| {
            let (named, others) = files.split_at(files.len().min(FILES_NAMED));
            let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            format!("{} {cause}: {}{others}", counted(files.len(), "settings file"), named.join(", "))
        });
        Ok(notes.collect())
    }
}
