//! Syntax trees as one array in source order, so that each node is fetched from tree-sitter once.

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::{Index, Range};

use tree_sitter::{Tree, TreeCursor};

use super::{FieldId, KindId};

pub type NodeId = u32;

pub struct FlatNode {
    pub start: u32,
    pub end: u32,
    /// Allowed anywhere, as a comment is.
    pub is_extra: bool,
    pub is_named: bool,
    pub kind: KindId,
    pub field: Option<FieldId>,
    /// The first child is the next node.
    has_children: bool,
    next_sibling: Option<NonZeroU32>,
}

#[derive(Default)]
pub struct FlatTree(Vec<FlatNode>);

impl FlatTree {
    /// Appends the nodes of a tree and gives their ids, or nothing if it is nested deeper than `depth_limit`.
    pub fn append(&mut self, tree: &Tree, depth_limit: usize) -> Option<Range<NodeId>> {
        let root = self.len();
        self.0.reserve(tree.root_node().descendant_count());
        let mut cursor = tree.walk();
        let mut ancestors = Vec::new();
        loop {
            let mut latest = self.0.len();
            self.0.push(FlatNode::at(&cursor));
            if cursor.goto_first_child() {
                self.0[latest].has_children = true;
                ancestors.push(latest);
                if ancestors.len() > depth_limit {
                    return None;
                }
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = ancestors.pop() else { return Some(root..self.len()) };
                cursor.goto_parent();
                latest = parent;
            }
            self.0[latest].next_sibling = NonZeroU32::new(self.len());
        }
    }

    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn children(&self, of: NodeId) -> impl Iterator<Item = NodeId> {
        self.siblings_from(self.first_child(of))
    }

    pub fn siblings_from(&self, first: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        successors(first, |&node| self.next_sibling(node))
    }

    pub fn first_child(&self, of: NodeId) -> Option<NodeId> {
        self[of].has_children.then_some(of + 1)
    }

    pub fn next_sibling(&self, of: NodeId) -> Option<NodeId> {
        self[of].next_sibling.map(NonZeroU32::get)
    }
}

impl Index<NodeId> for FlatTree {
    type Output = FlatNode;

    fn index(&self, node: NodeId) -> &FlatNode {
        &self.0[node as usize]
    }
}

impl FlatNode {
    fn at(cursor: &TreeCursor) -> Self {
        let node = cursor.node();
        Self {
            start: node.start_byte() as u32,
            end: node.end_byte() as u32,
            is_extra: node.is_extra(),
            is_named: node.is_named(),
            kind: node.kind_id(),
            field: cursor.field_id(),
            has_children: false,
            next_sibling: None,
        }
    }
}
