//! From what a user has typed to the symbols, settings or files that it means.
//!
//! A function here returns every match, the likeliest first, and nothing if there is none. It never picks one for the user.

mod files;
mod matches;
mod names;
mod search;
mod settings;
mod similar;

pub use files::{settings_files, source_files};
pub use matches::{Match, code_matches, with_settings};
pub use names::symbols;
pub use search::{MAX_RANKED, ScoredSymbol, prominence, symbols_by_words, terms};
pub use settings::{MAX_LEADING_KEYS, settings_by_words, settings_named, why_not_code};
pub use similar::similar_symbols;
