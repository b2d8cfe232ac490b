//! Puts together the names that are written in several pieces, such as the selector in `[a move:b to:c]`.

use crate::extract::builder::Builder;
use crate::extract::matches::Node;
use crate::ir::facts::NameId;
use crate::language::vocabulary::Part;

/// The template for the written name with a small first letter.
pub const UNCAPITALISED: &str = "{lower}";

impl Builder<'_> {
    pub fn find_pieces(&mut self) {
        for found in &self.matches.all {
            for piece in self.matches.parts(found, Part::Piece) {
                self.pieces.entry(found.node.id).or_default().push(piece);
            }
        }
        for pieces in self.pieces.values_mut() {
            pieces.sort_unstable_by_key(|piece| piece.start);
            pieces.dedup_by_key(|piece| piece.start);
        }
    }

    /// The name of a construct that has pieces. Each takes the place of a `{}` in `template`, or else follows it.
    /// Without pieces, the `written` name fills a template.
    pub fn name_from_pieces(&mut self, construct: Node, template: Option<&str>, written: &str) -> Option<NameId> {
        let Some(pieces) = self.pieces.get(&construct.id) else {
            if template == Some(UNCAPITALISED) {
                let mut letters = written.chars();
                let name: String = letters.next()?.to_lowercase().chain(letters).collect();
                return Some(self.facts.names.push(&name));
            }
            let (before, after) = template?.split_once("{}")?;
            return Some(self.facts.names.push(&[before, written, after].concat()));
        };
        let (mut between, mut name) = (template.unwrap_or_default().split("{}"), String::new());
        for &piece in pieces {
            name.extend([between.next().unwrap_or_default(), self.source(piece).trim_matches(['"', '`'])]);
        }
        name.extend(between);
        Some(self.facts.names.push(&name))
    }
}
