//! The envelope of an answer: its matches or the reason for having none, and its notes.

use std::fmt::Display;

use anyhow::Result;
use serde::Serialize;

use super::caveats::caveats;
use super::page::Page;
use super::places::Definition;
use crate::query::find;
use crate::query::snapshot::Snapshot;

/// How many matches of an ambiguous name are answered. A note asks the user to qualify the name for the rest.
const MAX_MATCHES: usize = 20;
/// What the matches may take together. The rest of an answer is kept for its notes.
const MAX_MATCHES_BYTES: usize = Page::MAX_ANSWER_BYTES - 1500;
/// Lists are shortened to this percentage of what would just fit, since headings do not shrink with them.
const SHORTENED_PERCENT: usize = 80;
/// A shorter list would say too little, so whole matches are left out first.
const MIN_LIST_LENGTH: usize = 3;

/// What a question about a name gives: one result for each thing so named, or else what is named alike.
#[derive(Debug, Serialize)]
pub struct Answer<T> {
    pub query: String,
    /// How many things have the name. `matches` may hold fewer.
    pub total: usize,
    pub matches: Vec<T>,
    /// Why there is no match, if not because the name is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub near: Vec<Definition>,
    /// What the answer does not know.
    pub notes: Vec<String>,
}

impl<T> Answer<T> {
    /// With no notes and no suggestions.
    pub fn plain(query: &str, total: usize, matches: Vec<T>) -> Self {
        Self { query: query.to_owned(), total, matches, reason: None, near: Vec::new(), notes: Vec::new() }
    }

    /// For a question that cannot be answered.
    pub fn declined(query: &str, reason: String) -> Self {
        Self { reason: Some(reason), ..Self::plain(query, 0, Vec::new()) }
    }

    /// With the question's caveats and, if nothing was found, with similar names.
    pub fn new(snapshot: &Snapshot, query: &str, total: usize, matches: Vec<T>) -> Result<Self> {
        let reason = if total == 0 { find::why_not_code(snapshot, query)? } else { None };
        let near = if total == 0 { find::similar_symbols(snapshot, query)? } else { Vec::new() };
        let near = near.iter().map(|symbol| Definition::new(snapshot, symbol)).collect::<Result<_>>()?;
        Ok(Self { reason, near, notes: caveats(snapshot)?, ..Self::plain(query, total, matches) })
    }

    /// Answers a question for each of the `subjects` that `query` names. Unless the caller chose the limit, lists are
    /// shortened and then matches left out until the text form fits.
    pub fn for_each<S>(
        snapshot: &Snapshot,
        query: &str,
        subjects: &[S],
        page: Page,
        answer: impl Fn(&S, Page) -> Result<T>,
    ) -> Result<Self>
    where
        T: Display,
    {
        let all =
            |page| subjects.iter().take(MAX_MATCHES).map(|subject| answer(subject, page)).collect::<Result<Vec<_>>>();
        let mut matches = all(page)?;
        let bytes: usize = matches.iter().map(|found| found.to_string().len()).sum();
        if bytes > MAX_MATCHES_BYTES && !page.has_explicit_limit {
            let limit = page.limit * MAX_MATCHES_BYTES / bytes * SHORTENED_PERCENT / 100;
            matches = all(Page { limit: limit.max(MIN_LIST_LENGTH), ..page })?;
            let mut spent = 0;
            let fitting = matches.iter().take_while(|found| {
                spent += found.to_string().len();
                spent <= MAX_MATCHES_BYTES
            });
            matches.truncate(fitting.count().max(1));
        }
        let (total, answered) = (subjects.len(), matches.len());
        let mut whole = Self::new(snapshot, query, total, matches)?;
        if answered < total {
            let note = format!("{answered} of {total} matches are answered; qualify the name, or give more of a path.");
            whole.notes.insert(0, note);
        }
        Ok(whole)
    }

    pub fn is_found(&self) -> bool {
        self.total > 0
    }
}
