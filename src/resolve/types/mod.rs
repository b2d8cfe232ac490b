//! Type evaluation: the values of expressions, and the members that those have through their supertypes.

mod eval;
pub mod extensions;
pub mod generics;
pub mod hierarchy;
mod members;
pub mod partial_types;
mod receivers;
