//! The tokens that a grammar tells by itself, with no query: its keywords and its comments.

use rustc_hash::FxHashSet;

use crate::language::pattern::{FlatTree, NodeId};
use crate::language::vocabulary::TokenKind;

/// By the id of a kind of node.
pub struct TokenKinds(Box<[Option<Known>]>);

#[derive(Clone, Copy)]
enum Known {
    /// A node that is not this long is some other text under the keyword's name.
    Keyword {
        length: u32,
    },
    Comment,
}

impl TokenKinds {
    pub fn of(grammar: &tree_sitter::Language) -> Self {
        let known = |id| {
            let name = grammar.node_kind_for_id(id)?;
            if grammar.node_kind_is_named(id) {
                // Not every extra is a comment. Some grammars have directives and heredocs among them.
                name.to_lowercase().contains("comment").then_some(Known::Comment)
            } else {
                let is_word = name.contains(char::is_alphabetic) || name == "_";
                is_word.then_some(Known::Keyword { length: name.len() as u32 })
            }
        };
        Self((0..grammar.node_kind_count() as u16).map(known).collect())
    }

    /// Reports the keywords and comments among `nodes`, which are in source order.
    pub fn find(
        &self,
        tree: &FlatTree,
        nodes: impl Iterator<Item = NodeId>,
        mut report: impl FnMut(TokenKind, NodeId),
    ) {
        // In code that did not parse, what looks like a keyword may be a name.
        let mut unparsed = FxHashSet::default();
        for id in nodes {
            let node = &tree[id];
            match self.0.get(usize::from(node.kind)) {
                Some(Some(Known::Comment)) if node.is_extra => report(TokenKind::Comment, id),
                Some(&Some(Known::Keyword { length }))
                    if node.end - node.start == length && !unparsed.contains(&id) =>
                {
                    report(TokenKind::Keyword, id);
                }
                Some(_) => {}
                // Only an error has a kind that the grammar does not list.
                None => unparsed.extend(tree.children(id)),
            }
        }
    }
}
