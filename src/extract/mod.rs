//! Turns one file's text into its facts. Pure, and knows nothing of other files or of any one language.

mod builder;
mod definitions;
mod expressions;
mod matches;
mod nesting;
mod outline;
mod rules;
mod strategies;

use std::fmt;

use crate::base::{Position, SourceText};
use crate::ir::facts::Facts;
use crate::language::Language;
use crate::language::container::Code;
use builder::Builder;
use matches::{MAX_PARSE_TIME, MAX_SYNTAX_DEPTH, Matches};
pub use outline::Outline;

pub struct Extraction {
    pub facts: Facts,
    pub symbols: Vec<Outline>,
    /// The first place that did not parse. The facts cover the rest.
    pub syntax_error: Option<Position>,
}

/// Why a file gave no facts.
#[derive(Debug)]
pub enum ExtractError {
    TooDeep,
    TooSlow,
    Adapter(String),
    /// Its container holds no code that can be read.
    NoCode(String),
}

impl fmt::Display for ExtractError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(formatter, "nested more than {MAX_SYNTAX_DEPTH} levels deep"),
            Self::TooSlow => write!(formatter, "not parsed within {} s of processor time", MAX_PARSE_TIME.as_secs()),
            Self::Adapter(reason) | Self::NoCode(reason) => write!(formatter, "{reason}"),
        }
    }
}

pub fn extract(path: &str, text: &SourceText, language: Language) -> Result<Extraction, ExtractError> {
    let Some(container) = language.spec().container else { return extract_code(path, text, language) };
    let Code { text: code, origins, flaw, .. } = container.unpack(path, text.as_str()).map_err(ExtractError::NoCode)?;
    let code = SourceText::new(code);
    let Extraction { mut facts, mut symbols, syntax_error } = extract_code(path, &code, language)?;
    symbols.iter_mut().for_each(|symbol| symbol.move_to_file(code.lines(), &origins, text.lines()));
    facts.lines = text.lines().for_code(origins);
    let unparsed = syntax_error.and_then(|at| code.lines().offset(at)).map(|offset| facts.lines.position(offset));
    let left_out = flaw.map(|offset| text.lines().position(offset as u32));
    Ok(Extraction { facts, symbols, syntax_error: unparsed.into_iter().chain(left_out).min() })
}

fn extract_code(path: &str, text: &SourceText, language: Language) -> Result<Extraction, ExtractError> {
    let syntax = language.syntax().map_err(|error| ExtractError::Adapter(error.to_string()))?;
    let matches = Matches::find(path, text.as_str(), syntax)?;
    let mut builder = Builder::new(path, text, &matches, &language.adapter.spec);
    builder.define_all();
    builder.lower_remaining_sites();
    builder.label_keys();
    builder.apply_rules();
    builder.bind_names();
    let symbols = builder.outline();
    let syntax_error = matches.error.map(|offset| text.lines().position(offset));
    Ok(Extraction { facts: builder.finish(), symbols, syntax_error })
}
