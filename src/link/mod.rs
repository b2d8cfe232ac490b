//! From facts to targets: scopes, imports, declared types and inheritance. Pure, and knows nothing of servers or SQL.
//!
//! Each file is linked by a `Linker` of its own, which starts with an empty memory and notes every `Key` it reads
//! elsewhere. A file's result therefore never depends on the order of work, and holds until one of those keys changes.

mod applicable;
mod arguments;
mod attached;
mod barrels;
mod calls;
mod companions;
mod declared;
mod eval;
mod extensions;
mod file;
mod generics;
mod hierarchy;
mod imports;
mod inclusion;
mod inference;
mod keys;
mod labels;
mod lexical;
mod limits;
mod linker;
mod members;
mod mixins;
mod modules;
mod namespaces;
mod outside;
mod overloads;
mod partial;
mod probe;
mod program;
mod qualified;
mod receivers;
mod sequence;
mod signatures;
mod sorts;
mod stubs;
mod surface;
mod surroundings;
mod targets;
mod unresolved;
mod value;

pub use arguments::Signature;
pub use file::File;
pub use keys::{Key, changed_keys, published_keys};
pub use linker::Linker;
pub use probe::{Binding, Named, Probe, Prober};
pub use program::{Archive, Program, Source};
pub use stubs::prepare_stub;
pub use surface::SurfaceChange;
pub use targets::{Outcome, Resolution, Target};
pub use unresolved::unresolved_import_targets;
