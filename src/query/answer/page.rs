//! Paging. A list always says how many items there are, so a page never passes for the whole.

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// Numbered code takes more tokens than prose, so this is on the safe side.
pub const BYTES_PER_TOKEN: usize = 3;

/// Which part of each list to show.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub limit: usize,
    pub offset: usize,
    /// The caller gave the limit, so the answer is not shortened to fit `MAX_ANSWER_BYTES`.
    pub has_explicit_limit: bool,
    /// A list of places is followed by a short form of those that are not on the page.
    pub is_summed_up: bool,
}

impl Page {
    /// About one screen of a list.
    pub const DEFAULT_LIMIT: usize = 20;
    /// The size that an answer keeps to unless the caller gives a limit. Agent hosts cut or refuse larger results.
    pub const MAX_ANSWER_BYTES: usize = 8000 * BYTES_PER_TOKEN;

    pub fn new(limit: Option<usize>, offset: Option<usize>) -> Self {
        Self {
            limit: limit.unwrap_or(Self::DEFAULT_LIMIT),
            offset: offset.unwrap_or(0),
            has_explicit_limit: limit.is_some(),
            is_summed_up: limit.is_none() && offset.unwrap_or(0) == 0,
        }
    }

    /// The first items, however long the answer is.
    pub fn first(limit: usize) -> Self {
        Self::new(Some(limit), None)
    }

    /// The same, with another length for the lists unless the caller gave one.
    pub fn or_limit(self, limit: usize) -> Self {
        if self.has_explicit_limit { self } else { Self { limit, ..self } }
    }

    /// Describes the items on the page, and only counts the others.
    pub fn of<I, T>(self, all: &[I], describe: impl FnMut(&I) -> Result<T>) -> Result<List<T>> {
        let items = all.iter().skip(self.offset).take(self.limit).map(describe).collect::<Result<_>>()?;
        Ok(List { total: all.len(), offset: self.offset, items })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct List<T> {
    pub total: usize,
    pub offset: usize,
    pub items: Vec<T>,
}

impl<T> List<T> {
    pub fn empty() -> Self {
        Self { total: 0, offset: 0, items: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Says what the page leaves out, and how to get it.
    pub fn rest(&self) -> Option<String> {
        let (first, end) = (self.offset.saturating_add(1), self.offset.saturating_add(self.items.len()));
        Some(match (self.items.len(), self.total) {
            (shown, total) if shown == total => return None,
            (0, total) => format!("none of the {total} is on this page; use a lower offset or a higher limit"),
            (_, total) if end < total => {
                format!("{first}-{end} of {total}; offset {end} gives the next, limit {total} all")
            }
            (_, total) => format!("{first}-{end} of {total}"),
        })
    }
}
