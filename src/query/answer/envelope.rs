//! The envelope of an answer: its matches or the reason for having none, and its notes.

use std::fmt::Display;

use anyhow::Result;
use serde::Serialize;

use super::caveats::{Doubts, caveats_about};
use super::occurrences::Occurrences;
use super::page::Page;
use super::places::Definition;
use super::wording::clip;
use crate::query::find;
use crate::query::snapshot::{Hidden, Snapshot};

/// How many matches of an ambiguous name are answered. A note asks the user to qualify the name for the rest.
pub const MAX_MATCHES: usize = 20;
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
    /// Of several things that were asked for, those that were not found. The notes say why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
    /// Where else the project's text has the name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occurrences: Option<Occurrences>,
    /// How many places the question's filter has hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
    /// What the answer does not know.
    pub notes: Vec<String>,
}

impl<T> Answer<T> {
    /// With no notes and no suggestions.
    pub fn plain(query: &str, total: usize, matches: Vec<T>) -> Self {
        let (reason, near, unknown, occurrences, hidden, notes) = Default::default();
        Self { query: query.to_owned(), total, matches, reason, near, unknown, occurrences, hidden, notes }
    }

    /// For a question that cannot be answered.
    pub fn declined(query: &str, reason: String) -> Self {
        Self { reason: Some(reason), ..Self::plain(query, 0, Vec::new()) }
    }

    /// With all caveats and, if nothing was found, with similar names.
    pub fn new(snapshot: &Snapshot, query: &str, total: usize, matches: Vec<T>) -> Result<Self> {
        Self::bare(snapshot, query, total, matches)?.with_caveats(snapshot, Doubts::ALL)
    }

    /// The same, before its caveats.
    pub fn bare(snapshot: &Snapshot, query: &str, total: usize, matches: Vec<T>) -> Result<Self> {
        if total == 0 && snapshot.filter().hidden().is_some_and(|hidden| hidden.total() > 0) {
            return Ok(Self::plain(query, total, matches));
        }
        let reason = if total == 0 { find::why_not_code(snapshot, query)? } else { None };
        let near = if total == 0 { find::similar_symbols(snapshot, query)? } else { Vec::new() };
        let near = near.iter().map(|symbol| Definition::new(snapshot, symbol)).collect::<Result<_>>()?;
        Ok(Self { reason, near, ..Self::plain(query, total, matches) })
    }

    /// Says which of several names nothing has.
    pub fn lacking(mut self, unknown: Vec<String>) -> Self {
        self.notes
            .splice(..0, unknown.iter().map(|name| format!("Nothing in the index is named `{}`.", clip(name, 0))));
        Self { unknown, ..self }
    }

    /// The last step: says what the filter has hidden, and gives the caveats that bear on the `doubts`.
    pub fn with_caveats(mut self, snapshot: &Snapshot, doubts: Doubts) -> Result<Self> {
        self.hidden = snapshot.filter().hidden();
        self.notes.extend(caveats_about(snapshot, doubts)?);
        Ok(self)
    }

    pub fn is_found(&self) -> bool {
        self.total > 0
    }

    pub(super) fn is_all_hidden(&self) -> bool {
        self.occurrences.is_none() && self.hidden.is_some_and(|hidden| hidden.total() > 0)
    }
}

impl<T: Display> Answer<T> {
    /// [`Self::fitted`], with all caveats.
    pub fn for_each<S>(
        snapshot: &Snapshot,
        query: &str,
        subjects: &[S],
        page: Page,
        answer: impl Fn(&S, Page) -> Result<T>,
    ) -> Result<Self> {
        Self::fitted(snapshot, query, subjects, page, 0, answer)?.with_caveats(snapshot, Doubts::ALL)
    }

    /// Answers a question for each of the `subjects` that `query` names. Unless the caller chose the limit, lists are
    /// shortened and then matches left out until the text form fits beside `reserved` bytes.
    pub fn fitted<S>(
        snapshot: &Snapshot,
        query: &str,
        subjects: &[S],
        page: Page,
        reserved: usize,
        answer: impl Fn(&S, Page) -> Result<T>,
    ) -> Result<Self> {
        let budget = MAX_MATCHES_BYTES.saturating_sub(reserved);
        let all =
            |page| subjects.iter().take(MAX_MATCHES).map(|subject| answer(subject, page)).collect::<Result<Vec<_>>>();
        let mut matches = all(page)?;
        let bytes: usize = matches.iter().map(|found| found.to_string().len()).sum();
        if bytes > budget && !page.has_explicit_limit {
            let limit = page.limit * budget / bytes * SHORTENED_PERCENT / 100;
            matches = all(Page { limit: limit.max(MIN_LIST_LENGTH), ..page })?;
            let mut spent = 0;
            let fitting = matches.iter().take_while(|found| {
                spent += found.to_string().len();
                spent <= budget
            });
            matches.truncate(fitting.count().max(1));
        }
        let (total, answered) = (subjects.len(), matches.len());
        let mut whole = Self::bare(snapshot, query, total, matches)?;
        if answered < total {
            let note = format!("{answered} of {total} matches are answered; qualify the name, or give more of a path.");
            whole.notes.insert(0, note);
        }
        Ok(whole)
    }
}
