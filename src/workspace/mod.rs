//! The project on disk. Knows nothing of languages.

mod decode;

pub use decode::decode;
