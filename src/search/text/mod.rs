//! Finds a pattern in the text of all the project's files, with ripgrep's engine.

mod cache;
mod corpus;
mod pattern;
mod spelling;

pub use cache::TextCache;
pub use corpus::{Corpus, Coverage, FileMatches, Gap, Matched, Search, TextMatches};
pub use pattern::{Pattern, Syntax};
pub use spelling::{Spelling, is_in_word, word_of};
