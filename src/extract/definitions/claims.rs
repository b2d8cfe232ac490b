//! The names that are part of a definition or of some other construct, and so are no reference of their own.

use crate::extract::source::{Node, Source};
use crate::language::vocabulary::{Construct, Part};

/// By the offset at which a name starts.
pub struct Claims(Vec<bool>);

impl Claims {
    /// Starts with those that the matches alone tell.
    pub(super) fn new(source: &Source) -> Self {
        let mut claims = Self(vec![false; source.end() as usize + 1]);
        for found in source.matches().iter().filter(|found| !found.construct.is_rule()) {
            source.parts(found, Part::Name).chain(source.parts(found, Part::Marker)).for_each(|name| claims.add(name));
            if matches!(found.construct, Construct::Ignore | Construct::ModuleSpecifier | Construct::Package) {
                claims.0[found.node.start as usize..found.node.end as usize].fill(true);
            }
        }
        claims
    }

    pub(super) fn add(&mut self, name: Node) {
        self.0[name.start as usize] = true;
    }

    pub fn covers(&self, name: Node) -> bool {
        self.0[name.start as usize]
    }
}
