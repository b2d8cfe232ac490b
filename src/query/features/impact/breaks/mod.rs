//! What a change breaks: the uses that it leaves dangling, and the calls that no longer fit their function.
//!
//! `removals` and `scope` say what to look for, and `occurrences` finds those words in the text. `files` then resolves
//! each site among them twice, in the project before the change and after it. `builder` groups the results by symbol.

mod broken_use;
mod builder;
mod checker;
mod files;
mod implicit_uses;
mod occurrences;
mod places;
mod programs;
mod removals;
mod scope;

use std::rc::Rc;

use anyhow::Result;

use super::change::edits::{Edits, FileContent};
use super::change::versions::Versions;
use crate::base::{RelPathBuf, SymbolId, SymbolKind};
use crate::search::word_of;
use builder::BreaksBuilder;
use files::check_files;
use places::BrokenPlace;
use removals::Removals;
use scope::SearchScope;

/// A symbol, a file or a module that a change removes, hides or gives other parameters.
pub struct BrokenSymbol {
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: RelPathBuf,
    pub places: Vec<BrokenPlace>,
    /// The lines that have its name without being known as its uses, or as those of anything else.
    pub mentions: Rc<[(RelPathBuf, u32)]>,
}

#[derive(Default)]
pub struct Breaks {
    /// Each with the uses that it leaves dangling, if any.
    pub removed: Vec<BrokenSymbol>,
    /// Each with the calls that no longer fit.
    pub redeclared: Vec<BrokenSymbol>,
    /// The indexed symbols around mentions in code of a name that nothing has any more.
    pub mentioners: Vec<SymbolId>,
}

impl Breaks {
    pub fn of(edits: &Edits, sources: &[Versions]) -> Result<Self> {
        let snapshot = edits.snapshot;
        let deleted = edits.by_path.values().filter(|edit| matches!(edit.after, FileContent::Absent));
        let deleted: Vec<_> = deleted.map(|edit| edit.path.as_rel_path()).collect();
        let (removals, scope) = (Removals::of(edits, sources, &deleted)?, SearchScope::of(edits, sources, &deleted)?);
        let spellings = removals.all.iter().flat_map(|removal| &removal.spellings);
        let names =
            scope.names.iter().chain(spellings).map(String::as_str).chain(removals.narrowed.names()).map(word_of);
        let mut words: Vec<_> =
            names.chain(deleted.iter().map(|path| path.file_name())).filter(|it| !it.is_empty()).collect();
        words.sort_unstable();
        words.dedup();
        let found = occurrences::search(edits, &words)?;
        let checked = check_files(edits, sources, &removals, &scope, &words, &found)?;

        let mut builder = BreaksBuilder::new(snapshot, &removals);
        let listed = builder.add_broken_uses(&checked)?;
        let mentioners = builder.add_mentions(&words, &found, &checked, &listed)?;
        Ok(builder.finish(mentioners))
    }

    /// Every place that the change breaks.
    pub fn places(&self) -> impl Iterator<Item = &BrokenPlace> {
        self.removed.iter().chain(&self.redeclared).flat_map(|broken| &broken.places)
    }
}
