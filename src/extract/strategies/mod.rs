//! What one language or framework writes in a way of its own. Each runs only where an adapter asks for it.

pub mod php_docblocks;
pub mod qualified_names;
pub mod rails_routes;
pub mod ruby_bare_names;
