//! All that the queries say about one definition.

use std::ops::Range;

use smallvec::SmallVec;

use crate::extract::source::{Match, Node, Source};
use crate::ir::facts::DefKind;
use crate::language::vocabulary::{Part, QueryFlags, Settings};

/// A definition that has no id or scope yet.
#[derive(Clone)]
pub struct Draft<'a> {
    pub kind: DefKind,
    pub node: Node,
    /// The name or pattern that it binds.
    pub binds: Option<Node>,
    pub flags: QueryFlags,
    /// The type that it adds a member to, or that an extension extends.
    pub owner: Option<Node>,
    /// The code after its node that serves as its body.
    pub trailing_body: Option<Node>,
    /// Those of the pattern that made it. Later patterns cannot rename it.
    pub settings: &'a Settings,
    /// The setting `name`, or for a generated definition one word of it.
    pub template: Option<&'a str>,
    source: &'a Source<'a>,
    matches: SmallVec<[&'a Match<'a>; 4]>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(source: &'a Source<'a>, kind: DefKind, found: &'a Match<'a>, binds: Option<Node>) -> Self {
        let (node, settings, matches) = (found.node, found.settings, SmallVec::from_slice(&[found]));
        let (flags, template) = (settings.flags, settings.name.as_deref());
        Self { kind, node, binds, flags, owner: None, trailing_body: None, settings, template, source, matches }
    }

    /// The definitions that a pattern flagged `generated` stands for: one for each name that it picks and each word of
    /// its template.
    pub(super) fn each_generated(self) -> Vec<Self> {
        let names: Vec<_> = match self.binds.zip(self.settings.name_pattern.as_ref()) {
            Some((list, pattern)) => {
                let groups = pattern.captures_iter(self.source.text_of(list)).filter_map(|groups| groups.get(1));
                groups.map(|name| Some(list.within(name.range()))).collect()
            }
            None => vec![self.binds],
        };
        let named = |binds: Option<Node>| {
            let node = binds.filter(|_| self.binds == Some(self.node)).unwrap_or(self.node);
            let templates = self.template.unwrap_or("{}").split_whitespace();
            templates.map(|template| Self { node, binds, template: Some(template), ..self.clone() }).collect::<Vec<_>>()
        };
        names.into_iter().flat_map(named).collect()
    }

    /// Where its name is written, or else where it starts.
    pub fn at(&self) -> u32 {
        self.binds.unwrap_or(self.node).start
    }

    pub(super) fn add_parts_of(&mut self, found: &'a Match<'a>) {
        self.matches.push(found);
    }

    pub(super) fn add_parts_and_flags_of(&mut self, found: &'a Match<'a>) {
        self.flags |= found.settings.flags;
        self.add_parts_of(found);
    }

    pub fn has(&self, flag: QueryFlags) -> bool {
        self.flags.contains(flag)
    }

    /// The first pattern that captures the part decides.
    pub fn part(&self, part: Part) -> Option<Node> {
        self.matches.iter().find_map(|found| self.source.part(found, part))
    }

    /// Those from all patterns, in source order.
    pub fn parts(&self, part: Part) -> Vec<Node> {
        let mut nodes: Vec<_> = self.matches.iter().flat_map(|found| self.source.parts(found, part)).collect();
        nodes.sort_by_key(|node| node.start);
        nodes.dedup();
        nodes
    }

    pub fn written_types(&self) -> impl Iterator<Item = Node> {
        const TYPES: [Part; 5] = [Part::Type, Part::Supertype, Part::Mixin, Part::Receiver, Part::Argument];
        self.matches.iter().flat_map(move |found| TYPES.into_iter().flat_map(move |it| self.source.parts(found, it)))
    }

    /// From `name` to the end of any type that is written between it and the value.
    pub fn declarator(&self, name: Option<Node>) -> Range<u32> {
        let name = name.map_or(self.node.start..self.node.start, Node::range);
        let rest = [Part::Value, Part::Body].into_iter().filter_map(|part| self.part(part));
        let limit = rest.map(|node| node.start).filter(|&start| start >= name.end).fold(self.node.end, u32::min);
        let types = self.matches.iter().flat_map(|found| self.source.parts(found, Part::Type));
        name.start..types.map(|written| written.end).filter(|&end| end <= limit).fold(name.end, u32::max)
    }

    /// What the setting `name_pattern` picks out of a name's node.
    pub fn picked_name(&self, name: Node) -> Option<&'a str> {
        let pattern = self.settings.name_pattern.as_ref().filter(|_| !self.has(QueryFlags::GENERATED))?;
        let groups = pattern.captures(self.source.text_of(name).trim_matches(['"', '`']))?;
        Some(groups.get(1)?.as_str())
    }

    /// The name that the settings give it, in place of the text of its name's node if it has one.
    pub fn given_name(&self, name: Option<Node>) -> Option<&'a str> {
        let in_path = || Some(self.settings.file.as_ref()?.captures(self.source.path.as_str())?.get(1)?.as_str());
        self.template.or_else(|| name.map_or_else(in_path, |name| self.picked_name(name)))
    }

    pub fn library_type(&self) -> Option<&'a str> {
        self.matches.iter().find_map(|found| found.settings.library_type.as_deref())
    }
}
