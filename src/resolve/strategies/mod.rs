//! What one language does its own way. An adapter selects each strategy by name, in its `strategies` list.
//!
//! A strategy that is one condition stands where it applies. Search for its name in `Strategy` to find all its places.

pub mod csharp;
pub mod elixir;
pub mod go;
pub mod julia;
mod jvm;
pub mod lua;
pub mod ocaml;
pub mod ruby;
pub mod rust;
pub mod solidity;
pub mod swift;

pub use jvm::{kotlin, scala};
