//! The keys of settings files. They are kept apart from code, so only a question that asks for keys finds them.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::files::{files_in_state, settings_files};
use super::search::{MAX_RANKED, terms};
use crate::base::{RelPath, Symbol};
use crate::query::snapshot::Snapshot;
use crate::search::{Fit, NamePattern};
use crate::store::FileState;

/// How many keys with the exact name come before code that only shares words with it. Many files may repeat a key.
pub const MAX_LEADING_KEYS: usize = 5;

/// The keys that a dotted name or its end, `FILE:NAME` or `FILE:LINE` stands for. `FILE` stands for its top keys.
pub fn settings_named(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let query = query.trim();
    let mut found = snapshot.store.settings_named(query)?;
    let (path, what) = query.split_once(':').unwrap_or((query, ""));
    if found.is_empty() && snapshot.adapters.for_settings(RelPath::new(path)).is_some() {
        for file in files_in_state(snapshot, path, FileState::Settings)? {
            let line = what.parse::<u32>().ok();
            let is_named = !what.is_empty() && line.is_none();
            let keys =
                if is_named { snapshot.store.settings_named(what)? } else { snapshot.store.settings_in(file)? };
            found.extend(keys.into_iter().filter(|key| match line {
                Some(line) => key.position.line == line,
                None if is_named => key.id.file() == Some(file),
                None => key.container().is_empty(),
            }));
        }
    }
    // The nearer a file is to the root, the likelier it is to be the project's own settings.
    let rank = |key: Symbol| {
        let file = snapshot.file_of(key.id)?;
        Ok(((key.qualified != query, file.path.components().count(), file, key.position), key))
    };
    let mut ranked = found.into_iter().map(rank).collect::<Result<Vec<_>>>()?;
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(ranked.into_iter().map(|(_, key)| key).collect())
}

/// The best keys whose dotted names match as well as `least`. One that a file repeats is given once.
pub fn settings_alike(snapshot: &Snapshot, typed: &str, least: Fit) -> Result<Vec<Rc<Symbol>>> {
    let mut pattern = NamePattern::new(&terms(typed).join(" "));
    let scored = snapshot.store.settings_scored(|name| pattern.matches(name).filter(|it| it.fit >= least))?.into_iter();
    let mut scored = scored.map(|(id, score)| Ok((score, snapshot.file_of(id)?, id))).collect::<Result<Vec<_>>>()?;
    scored.sort_by(|a, b| {
        b.0.fit.cmp(&a.0.fit).then(b.0.closeness.total_cmp(&a.0.closeness)).then_with(|| (&a.1, a.2).cmp(&(&b.1, b.2)))
    });
    let (mut seen, mut keys) = (FxHashSet::default(), Vec::new());
    for (.., id) in scored {
        let key = snapshot.store.setting(id)?;
        keys.extend(seen.insert((id.file(), key.qualified.clone())).then(|| Rc::new(key)));
        if keys.len() == MAX_RANKED {
            break;
        }
    }
    Ok(keys)
}

/// Why a question about code has no answer for `query`, if that is because it names settings.
pub fn why_not_code(snapshot: &Snapshot, query: &str) -> Result<Option<String>> {
    let what = if !settings_files(snapshot, query)?.is_empty() {
        "a settings file"
    } else if !settings_named(snapshot, query)?.is_empty() {
        "a setting"
    } else {
        return Ok(None);
    };
    Ok(Some(format!("`{query}` is {what}. The graph does not know which code reads a key, so search the text for it.")))
}
