//! From facts to edges. It knows nothing of servers or SQL. One language's rules run only if the adapter selects their
//! strategy.
//!
//! A [`Linker`] works out the edges of one file, and a [`Prober`] explains single places in one. Both see other files
//! only through a [`Db`], which records what they read. Their results hold until an edit changes one of those keys.
//!
//! `names`, `types` and `calls` follow what the code declares. They call each other, as a member needs its object's
//! type and a type needs its name resolved. `flow` builds on the three, and guesses where the declarations leave a gap.

mod calls;
mod context;
mod db;
mod flow;
mod link;
mod names;
mod probe;
mod resolution;
mod strategies;
mod types;
mod value;

pub use db::{Archive, Db, File, Key, Program, SourceFile, SurfaceChange, changed_keys, prepare_stub, published_keys};
pub use link::{Implementation, LibraryTarget, Linker, Relations, TypeName};
pub use probe::{NameStatus, Named, Probe, Prober, Signature};
pub use resolution::{Outcome, Resolution, Target};
