//! Puts together the names that no one node holds: those in several pieces, such as the selector in `[a move:b to:c]`,
//! and those that a template makes of the written name.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::matches::{Matches, Node};
use crate::language::pattern::NodeId;
use crate::language::vocabulary::Part;

/// The template for the written name with a small first letter.
const UNCAPITALISED: &str = "{lower}";

/// The `@piece`s of each construct's name, in source order.
pub(super) struct Pieces(FxHashMap<NodeId, SmallVec<[Node; 4]>>);

impl Pieces {
    pub fn find(matches: &Matches) -> Self {
        let mut all: FxHashMap<_, SmallVec<[Node; 4]>> = FxHashMap::default();
        for found in &matches.all {
            matches.parts(found, Part::Piece).for_each(|piece| all.entry(found.node.id).or_default().push(piece));
        }
        for pieces in all.values_mut() {
            pieces.sort_unstable_by_key(|piece| piece.start);
            pieces.dedup_by_key(|piece| piece.start);
        }
        Self(all)
    }

    pub fn of(&self, construct: Node) -> Option<&[Node]> {
        self.0.get(&construct.id).map(|pieces| &pieces[..])
    }
}

/// Each piece takes the place of a `{}` in `template`, or else follows it.
pub(super) fn join<'t>(template: &str, pieces: impl Iterator<Item = &'t str>) -> String {
    let (mut between, mut name) = (template.split("{}"), String::new());
    for piece in pieces {
        name.extend([between.next().unwrap_or_default(), piece.trim_matches(['"', '`'])]);
    }
    name.extend(between);
    name
}

/// `None` if the template has no place for the written name.
pub(super) fn fill(template: &str, written: &str) -> Option<String> {
    if template == UNCAPITALISED {
        let mut letters = written.chars();
        return Some(letters.next()?.to_lowercase().chain(letters).collect());
    }
    let (before, after) = template.split_once("{}")?;
    Some([before, written, after].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_takes_the_pieces_or_the_written_name() {
        assert_eq!(join("", ["move:", "to:"].into_iter()), "move:to:");
        assert_eq!(join("data.{}.{}", ["\"a\"", "b"].into_iter()), "data.a.b");
        assert_eq!(fill("{}=", "size").as_deref(), Some("size="));
        assert_eq!(fill("{lower}", "Active").as_deref(), Some("active"));
        assert_eq!(fill("new", "size"), None);
    }
}
