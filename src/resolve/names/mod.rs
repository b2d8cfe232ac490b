//! Name resolution: from a name to its definitions, through scopes, modules, namespaces and imports.
//!
//! It starts at [`candidates`], which answers for one site. The member of a value is a question for `types`, and the
//! choice among overloads one for `calls`.

mod bindings;
mod declared_modules;
mod globs;
mod lexical;
mod modules;
mod namespaces;
mod nested;
mod qualified;
mod sequential;
mod sites;
mod written_paths;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::context::Memo;
use super::strategies::julia::ScopeRef;
use super::value::Candidates;
use crate::ir::facts::{SiteId, WantedKind};
pub use bindings::{of_bindings, suits};
pub use declared_modules::full_name_at;
pub use globs::{exported_through_globs, through_glob};
pub use lexical::lexical;
pub use modules::{anywhere_in_stub, dotted, in_library, in_module, in_stub, module_above, module_at, module_value};
pub use namespaces::in_namespace;
pub use qualified::namespace_at;
pub use sites::candidates;
pub use written_paths::{is_namespace_value, written_path};

/// Files are told apart by the hashes of their paths.
#[derive(Default)]
pub struct Cache<'p> {
    sites: Memo<(u64, SiteId), Rc<Candidates<'p>>>,
    /// By one hash of a namespace, a name and the file that asks.
    globals: Memo<(u64, WantedKind), Candidates<'p>>,
    included: Memo<u64, Rc<namespaces::Included<'p>>>,
    /// The look-ups through wildcards that are under way, by the hash of their name.
    glob_searches: RefCell<FxHashMap<u64, globs::VisitedGlobs<'p>>>,
    /// The module that includes each file.
    pub(super) including_modules: Memo<u64, ScopeRef<'p>>,
}
