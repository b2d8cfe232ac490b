//! Ruby's object model, and the conventions of its class loaders.

pub mod autoload;
pub mod mixins;
pub mod open_classes;
pub mod receiver_names;
