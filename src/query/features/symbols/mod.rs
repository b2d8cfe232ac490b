//! Definitions by name, or by words.

mod text;

use anyhow::Result;
use serde::Serialize;

use crate::base::SymbolKind;
use crate::query::answer::{Answer, Definition, Doubts, Page};
use crate::query::find::{self, MAX_RANKED, Match};
use crate::query::lookup::narrowing;
use crate::query::snapshot::Snapshot;
use crate::search::Fit;

#[derive(Debug, Serialize)]
pub struct SymbolMatch {
    #[serde(flatten)]
    pub definition: Definition,
    /// It has the name that was asked for, and does not merely share words with it.
    pub is_exact: bool,
}

/// Those that have the name come first, and then those that share its words.
pub fn symbols(snapshot: &Snapshot, query: &str, kind: Option<SymbolKind>, page: Page) -> Result<Answer<SymbolMatch>> {
    let code = find::code_matches(snapshot, query, kind, Fit::Words)?;
    let wants_keys = kind.is_none_or(|kind| kind == SymbolKind::Setting);
    let mut found = if wants_keys { find::with_settings(snapshot, code, query, Fit::Words)? } else { code };
    if !found.iter().any(|found| found.is_exact) {
        let libraries = find::library_symbols(snapshot, query)?.into_iter();
        found.splice(..0, libraries.filter(|it| kind.is_none_or(|kind| kind == it.kind)).map(Match::exact));
    }
    let found = narrowing::keep(found, |found| narrowing::admits_symbol(snapshot, &found.symbol))?;
    let describe = |Match { symbol, is_exact }: &Match| {
        Ok(SymbolMatch { definition: Definition::new(snapshot, symbol)?, is_exact: *is_exact })
    };
    let list = page.of(&found, describe)?;
    let rest = list.rest().map(|rest| format!("{rest}."));
    let is_cut = found.iter().filter(|found| !found.is_exact).count() >= MAX_RANKED;
    let cut =
        is_cut.then(|| format!("Only the best {MAX_RANKED} matches by words are counted; give more words, or a kind."));
    let names = [query];
    let mut answer = Answer::bare(snapshot, query, list.total, list.items)?;
    let is_description = answer.total == 0 && !snapshot.filter().is_active() && query.trim().contains(' ');
    answer.reason = is_description
        .then(|| "No definition matches these words. Exploring them also searches documents and templates.".to_owned());
    let mut answer = answer.with_caveats(snapshot, Doubts { has_edges: false, names: Some(&names) })?;
    answer.notes.splice(..0, rest.into_iter().chain(cut));
    Ok(answer)
}
