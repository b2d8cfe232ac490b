//! The graph in forms that other programs read. `docs/export.md` describes them.

mod dot;
mod edges;
mod graph;
mod graphml;
mod json;
mod mermaid;
mod picture;
mod scip;
mod selection;

pub use dot::dot;
pub use edges::{Callee, Edge, edges};
pub use graph::{Graph, LinkKind};
pub use graphml::graphml;
pub use json::json;
pub use mermaid::mermaid;
pub use scip::scip;
pub use selection::Level;
