//! The graph in forms that other programs read. `docs/export.md` describes them.

mod diagram;
mod dot;
mod edges;
mod graph;
mod graphml;
mod json;
mod mermaid;
mod reduce;
mod scip;

pub use dot::dot;
pub use edges::{CallRecord, Callee, edges};
pub use graph::{EdgeKind, Graph};
pub use graphml::graphml;
pub use json::json;
pub use mermaid::mermaid;
pub use reduce::DetailLevel;
pub use scip::scip;
