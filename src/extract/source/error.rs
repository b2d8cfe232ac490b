//! The limits of parsing, and the error for a file that gives no facts.

use std::fmt;
use std::time::Duration;

/// Some grammars take minutes to recover from errors in a large file, and one file must not hold up an index.
pub const MAX_PARSE_TIME: Duration = Duration::from_secs(20);
/// Only generated code is nested more deeply, and matching it would take time out of all proportion.
pub const MAX_SYNTAX_DEPTH: usize = 10_000;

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
