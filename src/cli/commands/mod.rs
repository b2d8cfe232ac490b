//! The commands that do more than call one query and print its answer. Each has its options beside it.

pub mod check;
pub mod export;
pub mod impact;
pub mod index;
pub mod install;
pub mod model;
pub mod servers;
pub mod trust;
pub mod view;

use anyhow::Result;

/// Parses an option from 0 to 1.
fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}
