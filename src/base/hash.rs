//! Hashes that end up in the index, and so must be the same in every process.

use xxhash_rust::xxh3::xxh3_64;

pub fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    xxh3_64(bytes.as_ref())
}

/// A hash of two others, in which their order matters.
pub fn combine(first: u64, second: u64) -> u64 {
    xxh3_64(&(u128::from(first) << 64 | u128::from(second)).to_le_bytes())
}
