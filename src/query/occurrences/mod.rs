//! Where the project's text has a name or a pattern, and what each occurrence is.
//!
//! `search` finds the text. Here each hit meets the graph: its file's part in the project, the symbol around it, and
//! whether it is code, a string or a comment.

mod census;
mod files;
mod hits;
mod namesakes;

pub use census::{Census, Class, Entry, Known};
pub use files::TextFile;
pub use hits::{Context, Hit, Hits, is_in_prose, quoted};
pub use namesakes::Namesakes;
