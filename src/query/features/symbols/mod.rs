//! Definitions by name, or by words.

mod text;

use anyhow::Result;
use serde::Serialize;

use crate::base::SymbolKind;
use crate::query::answer::{Answer, Definition, Page};
use crate::query::find::{self, MAX_RANKED, Match};
use crate::query::snapshot::Snapshot;

#[derive(Debug, Serialize)]
pub struct SymbolMatch {
    #[serde(flatten)]
    pub definition: Definition,
    /// It has the name that was asked for, and does not merely share words with it.
    pub is_exact: bool,
}

/// Those that have the name come first, and then those that share its words.
pub fn symbols(snapshot: &Snapshot, query: &str, kind: Option<SymbolKind>, page: Page) -> Result<Answer<SymbolMatch>> {
    let code = find::code_matches(snapshot, query, kind)?;
    let wants_keys = kind.is_none_or(|kind| kind == SymbolKind::Setting);
    let found = if wants_keys { find::with_settings(snapshot, code, query, &find::terms(query))? } else { code };
    let describe = |Match { symbol, is_exact }: &Match| {
        Ok(SymbolMatch { definition: Definition::new(snapshot, symbol)?, is_exact: *is_exact })
    };
    let list = page.of(&found, describe)?;
    let rest = list.rest().map(|rest| format!("{rest}."));
    let is_cut = found.iter().filter(|found| !found.is_exact).count() >= MAX_RANKED;
    let cut =
        is_cut.then(|| format!("Only the best {MAX_RANKED} matches by words are counted; give more words, or a kind."));
    let mut answer = Answer::new(snapshot, query, list.total, list.items)?;
    answer.reason = None;
    answer.notes.splice(..0, rest.into_iter().chain(cut));
    Ok(answer)
}
