//! The parts that answers are made of: the envelope, pages of lists, definitions and sites, and caveats.
//!
//! An answer is plain data that borrows nothing from the snapshot. Its fields are its JSON form, so they are public
//! interface. `text` has the text form of the parts.

mod caveats;
mod envelope;
mod page;
mod places;
mod text;
mod wording;

pub use caveats::caveats;
pub use envelope::Answer;
pub use page::{BYTES_PER_TOKEN, List, Page};
pub use places::{Definition, Site};
pub use text::marks;
pub use wording::{clip, counted, joined};
