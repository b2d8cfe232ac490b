//! Names that are written with their qualifier in one node, such as `Shop\Cart` or `"Cart@total"`.

use std::ops::Range;

use crate::base::Role;
use crate::extract::builder::Builder;
use crate::extract::matches::{Match, Node};
use crate::ir::facts::{Expr, ExprNode, Flags, Lookup, WantedKind};

impl Node {
    /// A part of the node's text, by offsets from its start.
    pub fn within(self, part: Range<usize>) -> Self {
        Self { start: self.start + part.start as u32, end: self.start + part.end as u32, ..self }
    }
}

impl<'a> Builder<'a> {
    /// `None` for a name with no qualifier.
    pub fn qualified_reference(&mut self, found: &'a Match<'a>, node: Node) -> Option<Expr> {
        let (settings, separator) = (found.settings, self.spec.modules.separator);
        let splits = |pattern: &regex::Regex| pattern.capture_names().any(|group| group == Some("path"));
        let pattern = settings.name_pattern.as_ref();
        if separator.is_none() && !pattern.is_some_and(splits) {
            return None;
        }
        let groups = pattern.and_then(|pattern| pattern.captures(self.source(node)));
        let prefix = self.prefixes.innermost(node.start).map(|prefix| self.source(prefix.item));
        let base = settings.namespace.as_deref().or(prefix.filter(|_| separator.is_some()));
        let named = match groups.as_ref().and_then(|groups| groups.name("path").zip(groups.name("name"))) {
            Some((path, name)) => {
                let owner = self.qualified(node.within(path.range()), base);
                self.mark_as_type(owner);
                self.site(node.within(name.range()), Lookup::Member(owner))
            }
            None => {
                let name = groups.and_then(|groups| groups.get(1)).map_or(node, |group| node.within(group.range()));
                (base.is_some() || self.source(name).contains(separator?)).then(|| self.qualified(name, base))?
            }
        };
        if settings.flags.contains(Flags::MENTION) {
            self.mark(named, Role::Reference, WantedKind::Function);
        }
        Some(named)
    }

    /// The site of a name's last part. With a `base`, the name starts in that namespace and not where it is written.
    pub fn qualified(&mut self, node: Node, base: Option<&str>) -> Expr {
        let (text, Some(separator)) = (self.source(node), self.spec.modules.separator) else {
            return self.site(node, Lookup::Lexical);
        };
        let (path, last) = text.rsplit_once(separator).unwrap_or(("", text));
        let is_absolute = text.starts_with(separator);
        let (path, from) = match base.filter(|_| !is_absolute) {
            None if last.len() == text.len() => return self.site(node, Lookup::Lexical),
            None => (self.intern(path), (!is_absolute).then(|| self.scope_at(node.start))),
            Some("") => (self.intern(path), None),
            Some(base) => (self.facts.names.push(&format!("{base}{separator}{path}")), None),
        };
        let namespace = self.expr_node(ExprNode::Namespace { path, from });
        self.site(node.within(text.len() - last.len()..text.len()), Lookup::Member(namespace))
    }
}
