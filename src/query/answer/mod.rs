//! The parts that answers are made of: the envelope, pages of lists, definitions and sites, and caveats.
//!
//! An answer is plain data that borrows nothing from the snapshot. Its fields are its JSON form, so they are public
//! interface. `text` has the text form of the parts.

mod caveats;
mod envelope;
mod excerpt;
mod listing;
mod occurrences;
mod page;
mod places;
mod room;
mod text;
mod wording;

pub use caveats::{Doubts, caveats, text_caveats};
pub use envelope::{Answer, MAX_MATCHES};
pub use excerpt::{Excerpt, Focus, MatchReason, Neighbours, Passage, Request, Shown, Support, Told, write_excerpts};
pub use listing::{Listing, Place};
pub use occurrences::{Occurrence, Occurrences};
pub use page::{BYTES_PER_TOKEN, List, Page};
pub use places::{Access, Definition, Site};
pub use room::{Claim, allot};
pub use text::marks;
pub use wording::{clip, counted, joined};
