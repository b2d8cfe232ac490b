//! The limit on what a question may be given, for every way of asking.

use anyhow::{Result, ensure};

/// Room for a pasted stack trace of two thousand frames.
const MAX_ARGUMENT_BYTES: usize = 256 << 10;

/// Refuses an argument that is too long. One that is a list is given as its `parts`, which count together.
pub fn check_argument(name: &str, parts: &[impl AsRef<str>]) -> Result<()> {
    let bytes: usize = parts.iter().map(|part| part.as_ref().len()).sum();
    ensure!(
        bytes <= MAX_ARGUMENT_BYTES,
        "{name} is {bytes} bytes long, over the limit of {} KiB; give a shorter one",
        MAX_ARGUMENT_BYTES >> 10
    );
    Ok(())
}
