//! Swift's modules, which the package manager keeps in `Sources/NAME`.

use super::{Resolved, Resolver, Tree, folders_ending_in};
use crate::base::RelPath;

pub struct SwiftPmResolver;

impl Resolver for SwiftPmResolver {
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        self.ambient(tree, from, specifier)
    }

    /// All files share one scope, so we cannot tell which of its names belong to the module.
    fn ambient(&self, tree: &mut dyn Tree, _from: &RelPath, name: &str) -> Resolved {
        let is_own = !folders_ending_in(tree, &RelPath::new("Sources").join(name)).is_empty();
        if is_own { Resolved::Unresolved(Vec::new()) } else { Resolved::Missing }
    }
}
