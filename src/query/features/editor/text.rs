//! The label of a group of related items, which lenses, hints and hovers share.

use std::fmt::{self, Display, Formatter};

use super::relations::{RelatedGroup, Relation};
use crate::query::answer::counted;

/// "7 callers (1 inferred)".
impl Display for RelatedGroup {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let total = self.members.len();
        let mut write_count = |noun: &str| match total {
            0 => write!(out, "no known {noun}s"),
            _ => out.write_str(&counted(total, noun)),
        };
        match self.relation {
            Relation::Callers => write_count("caller"),
            Relation::References => write_count("reference"),
            Relation::Possible => write_count("possible use"),
            Relation::Implementations => write_count("implementation"),
            Relation::Subtypes => write_count("subtype"),
            Relation::Overridden => write!(out, "overrides {}", counted(total, "method")),
        }?;
        match self.guesses() {
            0 => Ok(()),
            guesses => write!(out, " ({guesses} inferred)"),
        }
    }
}
