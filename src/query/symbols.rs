//! Definitions by name, or by words.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::answer::Definition;
use super::snapshot::search::{RANKED, terms};
use super::snapshot::settings::LEADING_KEYS;
use super::{Answer, Page, Snapshot};
use crate::base::{Symbol, SymbolKind, words};
use crate::store::SearchHit;

/// A longer text is not searched for as the parts of one name, which takes time in the square of their number.
const MAX_NAME_BYTES: usize = 1024;

#[derive(Debug, Serialize)]
pub struct Described {
    #[serde(flatten)]
    pub definition: Definition,
    /// It has the name that was asked for, and does not merely share words with it.
    pub is_exact: bool,
}

impl Display for Described {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { definition, is_exact } = self;
        writeln!(out, "{definition}{}", if *is_exact { "" } else { " [by words]" })?;
        let details = [&definition.signature, &definition.doc];
        details.iter().filter(|text| !text.is_empty()).try_for_each(|text| writeln!(out, "  {text}"))
    }
}

pub fn symbols(snapshot: &Snapshot, query: &str, kind: Option<SymbolKind>, page: Page) -> Result<Answer<Described>> {
    let code = snapshot.symbols_for(query, kind)?;
    let wants_keys = kind.is_none_or(|kind| kind == SymbolKind::Setting);
    let found = if wants_keys { snapshot.with_settings(code, query, &terms(query))? } else { code };
    let describe = |(symbol, is_exact): &(Rc<Symbol>, bool)| {
        Ok(Described { definition: snapshot.definition(symbol)?, is_exact: *is_exact })
    };
    let list = page.of(&found, describe)?;
    let rest = list.rest().map(|rest| format!("{rest}."));
    let is_cut = found.iter().filter(|(_, is_exact)| !is_exact).count() >= RANKED;
    let cut =
        is_cut.then(|| format!("Only the best {RANKED} matches by words are counted; give more words, or a kind."));
    let mut answer = snapshot.answer(query, list.total, list.items)?;
    answer.reason = None;
    answer.notes.splice(..0, rest.into_iter().chain(cut));
    Ok(answer)
}

impl Snapshot<'_> {
    /// Adds to what was found in code the keys so named, and at the end those that have all the `words`.
    pub fn with_settings(
        &self,
        mut found: Vec<(Rc<Symbol>, bool)>,
        query: &str,
        words: &[String],
    ) -> Result<Vec<(Rc<Symbol>, bool)>> {
        let named = self.find_settings(query)?;
        let ids: FxHashSet<_> = named.iter().map(|key| key.id).collect();
        let mut named = named.into_iter().map(|key| (Rc::new(key), true));
        let exact = found.partition_point(|(_, is_exact)| *is_exact);
        found.splice(exact..exact, named.by_ref().take(LEADING_KEYS));
        found.extend(named);
        let matching = self.search_settings(words)?.into_iter().filter(|key| !ids.contains(&key.id));
        found.extend(matching.map(|key| (key, false)));
        Ok(found)
    }

    /// The symbols of code so named, and then those that match by words; each with whether it is of the first sort.
    pub fn symbols_for(&self, query: &str, kind: Option<SymbolKind>) -> Result<Vec<(Rc<Symbol>, bool)>> {
        let exact = self.find(query)?.into_iter().filter(|symbol| kind.is_none_or(|kind| kind == symbol.kind));
        let mut found: Vec<_> = exact.map(|symbol| (Rc::new(symbol), true)).collect();
        let query = query.trim();
        let is_prose = query.contains(char::is_whitespace);
        let is_bare_name = query.chars().all(|character| character.is_alphanumeric() || "_$-".contains(character));
        let mut hits = Vec::new();
        if is_bare_name && query.len() <= MAX_NAME_BYTES {
            hits = self.search(&words(query).map(str::to_owned).collect::<Vec<_>>(), SearchHit::AllInName, kind)?;
        }
        // A misspelt name is better served by near matches than by whatever shares one of its parts.
        if found.is_empty() && hits.is_empty() && (is_prose || words(query).count() == 1) {
            hits = self.search(&terms(query), SearchHit::Any, kind)?;
        }
        hits.retain(|hit| hit.symbol.name != query);
        found.extend(hits.into_iter().map(|hit| (hit.symbol, false)));
        Ok(found)
    }
}
