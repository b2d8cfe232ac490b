//! The names that are part of a definition or of some other construct, and so are no reference of their own.

use crate::extract::source::{Node, Source};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// By the offset at which a name starts.
pub struct DefiningNames(Vec<bool>);

impl DefiningNames {
    /// Starts with those that the matches alone tell.
    pub(super) fn new(source: &Source) -> Self {
        let mut defining = Self(vec![false; source.end() as usize + 1]);
        for found in
            source.matches().iter().filter(|found| !found.construct.is_rule() && !found.has(QueryFlags::GENERATED))
        {
            source
                .parts(found, Part::Name)
                .chain(source.parts(found, Part::Marker))
                .for_each(|name| defining.add(name));
            if matches!(found.construct, Construct::Ignore | Construct::ModuleSpecifier | Construct::Package) {
                defining.0[found.node.start as usize..found.node.end as usize].fill(true);
            }
        }
        defining
    }

    pub(super) fn add(&mut self, name: Node) {
        self.0[name.start as usize] = true;
    }

    pub fn covers(&self, name: Node) -> bool {
        self.0[name.start as usize]
    }
}
