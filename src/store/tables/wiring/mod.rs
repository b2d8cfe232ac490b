//! What links code beside its calls: messages and routes.

pub mod messages;
mod routes;
