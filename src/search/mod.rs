//! Finds code by a pattern, by a name as people type it, or by a description.
//!
//! It sees each file only as [`Disclosure`](crate::workspace::Disclosure) lets an answer show it. So no withheld value
//! enters an index, and neither a match nor the lack of one tells anything of such a value.
//!
//! | Part | Its job |
//! |---|---|
//! | `text` | Finds a pattern in all the project's files |
//! | `terms` | Splits and stems words |
//! | `names` | Matches a name by its words, or by their starts |
//! | `pieces` | Cuts a file into functions and sections |
//! | `words` | Keeps the index of which pieces have each term, and the subjects of past commits |
//! | `meaning` | The optional model, and its vector for each piece |
//! | `ranking` | Weighs all the evidence for a description |

pub mod catalogue;
mod kinds;
mod meaning;
mod names;
mod pieces;
mod project;
mod ranking;
mod terms;
mod text;
mod words;

pub use kinds::{FileKind, belongs_to_tests, is_doc, is_in_test_folder, is_tooling, template_extension};
pub use meaning::{DEFAULT_MODEL, InstalledModel};
pub use names::{Fit, NamePattern};
pub use pieces::markdown;
pub use project::Project;
pub use ranking::{Description, Ranked, Ranking, Searcher, likeliest_files};
pub use terms::{by_script, is_stop_word, is_unspaced};
pub use text::{
    Corpus, Coverage, FileMatches, Gap, Matched, Pattern, Search, Spelling, Syntax, TextCache, TextMatches, is_in_word,
    word_of,
};
