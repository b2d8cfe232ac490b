//! Merges the patterns that describe one definition, so that a query can state each optional part on its own.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pieces::UNCAPITALISED;
use crate::extract::matches::{Match, Matches, Node};
use crate::language::pattern::NodeId;
use crate::language::vocabulary::{Construct, DefKind, Flags, Part};

pub struct Draft<'a> {
    pub kind: DefKind,
    pub node: Node,
    /// The name or pattern that it binds.
    pub binds: Option<Node>,
    pub flags: Flags,
    /// The type that it adds a member to, or that an extension extends.
    pub owner: Option<Node>,
    /// The code after its node that belongs to it.
    pub rest: Option<Node>,
    matches: &'a Matches<'a>,
    sources: SmallVec<[&'a Match<'a>; 4]>,
}

impl<'a> Draft<'a> {
    pub fn part(&self, part: Part) -> Option<Node> {
        self.sources.iter().find_map(|source| self.matches.part(source, part))
    }

    pub fn parts(&self, part: Part) -> Vec<Node> {
        let mut nodes: Vec<_> = self.sources.iter().flat_map(|source| self.matches.parts(source, part)).collect();
        nodes.sort_by_key(|node| node.start);
        nodes.dedup();
        nodes
    }

    pub fn written_types(&self) -> impl Iterator<Item = Node> {
        let of = move |source: &&'a Match<'a>| {
            let source = *source;
            [Part::Type, Part::Supertype, Part::Mixin, Part::Receiver]
                .into_iter()
                .flat_map(move |part| self.matches.parts(source, part))
        };
        self.sources.iter().flat_map(of)
    }

    /// From `name` to the end of any type that is written between it and the value.
    pub fn declarator(&self, name: Option<Node>) -> Range<u32> {
        let name = name.map_or(self.node.start..self.node.start, Node::range);
        let rest = [Part::Value, Part::Body].into_iter().filter_map(|part| self.part(part));
        let limit = rest.map(|node| node.start).filter(|&start| start >= name.end).fold(self.node.end, u32::min);
        let types = self.sources.iter().flat_map(|source| self.matches.parts(source, Part::Type));
        let is_declared = |end: &u32| *end <= limit;
        name.start..types.map(|written| written.end).filter(is_declared).fold(name.end, u32::max)
    }

    pub fn given_name(&self) -> Option<&'a str> {
        self.sources.first()?.settings.name.as_deref()
    }

    /// The part of a name's text that is the name, where a `name_pattern` says.
    pub fn name_in(&self, text: &'a str) -> Option<&'a str> {
        let groups = self.sources.first()?.settings.name_pattern.as_ref()?.captures(text.trim_matches(['"', '`']))?;
        Some(groups.get(1)?.as_str())
    }

    /// The first group of the setting `file`, for a definition that writes no name.
    pub fn name_in_path(&self, path: &'a str) -> Option<&'a str> {
        Some(self.sources.first()?.settings.file.as_ref()?.captures(path)?.get(1)?.as_str())
    }

    pub fn result_of(&self) -> Option<&'a str> {
        self.sources.first()?.settings.result_of.as_deref()
    }

    pub fn library_type(&self) -> Option<&'a str> {
        self.sources.iter().find_map(|source| source.settings.library_type.as_deref())
    }

    pub fn add_parts_of(&mut self, source: &'a Match<'a>) {
        self.sources.push(source);
    }

    fn absorb(&mut self, source: &'a Match<'a>) {
        self.flags |= source.settings.flags;
        self.sources.push(source);
    }
}

/// Whether the type around gets another form of the name beside the written one, as it does a setter's.
fn adds_a_name(found: &Match) -> bool {
    found.settings.name.as_deref().is_some_and(|name| {
        found.settings.flags.contains(Flags::ON_RECEIVER) && (name.contains("{}") || name == UNCAPITALISED)
    })
}

/// The file's definitions, in source order.
pub fn drafts<'a>(matches: &'a Matches<'a>) -> Vec<Draft<'a>> {
    let describes = |found: &&Match| matches!(found.construct, Construct::Define(_) | Construct::Amend);
    let bound_by = |found| matches.part(found, Part::Name).or_else(|| matches.part(found, Part::Pattern));
    let mut sources: Vec<_> = matches.all.iter().filter(describes).map(|found| (found, bound_by(found))).collect();
    sources.sort_by_key(|(found, _)| (found.construct == Construct::Amend, found.precedence));

    let mut drafts: Vec<Draft> = Vec::new();
    let mut by_node: FxHashMap<NodeId, SmallVec<[usize; 1]>> = FxHashMap::default();
    let mut by_name: FxHashMap<NodeId, usize> = FxHashMap::default();
    for (found, binds) in sources {
        if let Construct::Define(kind) = found.construct
            && adds_a_name(found)
        {
            let (node, flags, sources) = (found.node, found.settings.flags, SmallVec::from_slice(&[found]));
            drafts.push(Draft { kind, node, binds, flags, owner: None, rest: None, matches, sources });
            continue;
        }
        let siblings = by_node.entry(found.node.id).or_default();
        let known = binds.and_then(|name| by_name.get(&name.id)).copied();
        let Construct::Define(kind) = found.construct else {
            let amended = if binds.is_some() { known.as_slice() } else { siblings.as_slice() };
            amended.iter().for_each(|&index| drafts[index].absorb(found));
            continue;
        };
        // A function or type has one name, whatever later patterns would call it.
        let same_node = siblings.first().copied().filter(|_| binds.is_none() || kind.opens_a_scope());
        match known.or(same_node) {
            Some(index) if drafts[index].node == found.node && known.is_some() == binds.is_some() => {
                drafts[index].absorb(found);
            }
            Some(_) => {}
            None => {
                siblings.push(drafts.len());
                by_name.extend(binds.map(|name| (name.id, drafts.len())));
                let (node, flags) = (found.node, found.settings.flags);
                drafts.push(Draft {
                    kind,
                    node,
                    binds,
                    flags,
                    owner: None,
                    rest: None,
                    matches,
                    sources: SmallVec::from_slice(&[found]),
                });
            }
        }
    }
    drafts.sort_by_key(|draft| (draft.node.start, std::cmp::Reverse(draft.node.end), draft.binds.map(|n| n.start)));
    drafts
}
