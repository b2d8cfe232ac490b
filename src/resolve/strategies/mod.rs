//! What one language resolves in a way of its own. An adapter turns each on.

pub mod julia_includes;
mod ruby_mixins;
mod scala_companions;
mod solidity_using;
