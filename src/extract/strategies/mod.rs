//! What one language writes in a way of its own. An adapter turns each on.

mod php_docblocks;
mod rails_routes;
pub mod ruby_bare_names;
