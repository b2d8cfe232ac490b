//! The types that one batch of questions has met on its way up. A server gives one level of supertypes at a time, and
//! each type is asked about once.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::servers::{NamedType, Reply};

/// Ends the walk of a server that goes on naming new types.
const MAX_TYPES: usize = 10_000;

/// A position in [`Hierarchy`]'s list of types.
pub type TypeIndex = usize;

struct Node {
    /// As the server sent it, since it wants it back unchanged.
    item: Value,
    named: NamedType,
    /// `Err` has the reply that stands for them until they are known.
    supertypes: Result<Vec<TypeIndex>, Reply>,
}

#[derive(Default)]
pub struct Hierarchy {
    nodes: Vec<Node>,
    by_identity: FxHashMap<String, TypeIndex>,
}

impl Hierarchy {
    /// Returns the type's index, and whether its supertypes are to be asked for.
    pub fn add(&mut self, item: &Value, named: NamedType) -> (TypeIndex, bool) {
        let identity = format!("{} {} {}", item["uri"], item["name"], item["selectionRange"]);
        let next = self.nodes.len();
        let index = *self.by_identity.entry(identity).or_insert(next);
        if index == next {
            self.nodes.push(Node { item: item.clone(), named, supertypes: Err(Reply::Failed) });
        }
        (index, index == next && next < MAX_TYPES)
    }

    pub fn item(&self, index: TypeIndex) -> &Value {
        &self.nodes[index].item
    }

    pub fn set_supertypes(&mut self, index: TypeIndex, supertypes: Result<Vec<TypeIndex>, Reply>) {
        self.nodes[index].supertypes = supertypes;
    }

    /// These types and all above them. A list with a gap is no answer.
    pub fn reply(&self, mut pending: Vec<TypeIndex>) -> Reply {
        let (mut seen, mut types) = (FxHashSet::default(), Vec::new());
        while let Some(index) = pending.pop() {
            if seen.insert(index) {
                match &self.nodes[index].supertypes {
                    Ok(supertypes) => pending.extend(supertypes),
                    Err(reply) => return reply.clone(),
                }
                types.push(self.nodes[index].named.clone());
            }
        }
        Reply::Types(types)
    }
}
