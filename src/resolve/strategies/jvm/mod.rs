//! The languages that share their classes with Java.

pub mod kotlin;
pub mod scala;
