//! Searches the text of all the project's files, with ripgrep's engine. Knows nothing of symbols or of the index.
//!
//! It sees each file only as [`Disclosure`](crate::workspace::Disclosure) lets an answer show it. So neither a match nor
//! the lack of one tells anything of a withheld value.

mod cache;
mod corpus;
mod names;
mod pattern;

pub use cache::TextCache;
pub use corpus::{Corpus, Coverage, FileMatches, Gap, Matched, Search, TextMatches};
pub use names::{Spelling, is_in_word, word_of};
pub use pattern::{Pattern, Syntax};
