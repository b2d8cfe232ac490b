//! Turns one file's text into its facts. Pure, and knows nothing of other files or of any one language.

mod actions;
mod binding;
mod builder;
mod clauses;
mod definitions;
mod documented;
mod drafts;
mod expressions;
pub mod facts;
mod labels;
mod matches;
mod nesting;
mod outline;
mod own_receiver;
mod patterns;
mod pieces;
mod qualified;
mod routes;
mod rules;
pub mod wiring;

use std::fmt;

use crate::adapter::Language;
use crate::model::{Position, SourceText};
use builder::Builder;
use facts::Facts;
use matches::{DEPTH_LIMIT, Matches, TIME_LIMIT};
pub use outline::Outline;

pub struct Extraction {
    pub facts: Facts,
    pub symbols: Vec<Outline>,
    /// The first place that did not parse. The facts cover the rest.
    pub syntax_error: Option<Position>,
}

/// Why a file gave no facts.
#[derive(Debug)]
pub enum Refusal {
    TooDeep,
    TooSlow,
    Adapter(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(formatter, "nested more than {DEPTH_LIMIT} levels deep"),
            Self::TooSlow => write!(formatter, "not parsed within {} s", TIME_LIMIT.as_secs()),
            Self::Adapter(mistake) => write!(formatter, "{mistake}"),
        }
    }
}

pub fn extract(path: &str, text: &SourceText, language: Language) -> Result<Extraction, Refusal> {
    let syntax = language.syntax().map_err(|error| Refusal::Adapter(error.to_string()))?;
    let matches = Matches::find(path, text.as_str(), syntax)?;
    let mut builder = Builder::new(path, text, &matches, &language.adapter.manifest);
    builder.define_all();
    builder.lower_remaining_sites();
    builder.label_keys();
    builder.apply_rules();
    builder.bind_names();
    let symbols = builder.outline();
    let syntax_error = matches.error.map(|offset| text.lines().position(offset));
    Ok(Extraction { facts: builder.finish(), symbols, syntax_error })
}
