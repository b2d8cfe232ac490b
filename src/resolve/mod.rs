//! From facts to targets: scopes, imports, declared types and inheritance. Pure, and knows nothing of servers or SQL.
//!
//! Each file is linked by a `Linker` of its own, which starts with an empty memory and notes every `Key` it reads
//! elsewhere. A file's result therefore never depends on the order of work, and holds until one of those keys changes.

mod calls;
mod db;
mod flow;
mod limits;
mod linker;
mod names;
mod probe;
mod server_answers;
mod strategies;
mod targets;
mod types;
mod value;

pub use calls::arguments::Signature;
pub use db::file::File;
pub use db::keys::{Key, changed_keys, published_keys};
pub use db::program::{Archive, Program, Source};
pub use db::stubs::prepare_stub;
pub use db::surface::SurfaceChange;
pub use linker::Linker;
pub use names::unresolved::unresolved_import_targets;
pub use probe::{Binding, Named, Probe, Prober};
pub use targets::{Outcome, Resolution, Target};
pub use types::hierarchy::Relations;
