//! Names that are written with their qualifier in one node, as PHP's `Shop\Cart` and Laravel's `"Cart@total"` are.
//!
//! An adapter selects this with `modules.separator`, or a pattern with the groups `path` and `name` in `name_pattern`.

use crate::base::Role;
use crate::extract::source::{Match, Node};
use crate::extract::writer::Writer;
use crate::ir::facts::{Expr, ExprNode, Lookup, WantedKind};
use crate::language::vocabulary::QueryFlags;

/// `None` for a name with no qualifier.
pub fn reference(out: &mut Writer, found: &Match, node: Node) -> Option<Expr> {
    let source = out.source();
    let (separator, pattern) = (source.spec.modules.separator, found.settings.name_pattern.as_deref());
    let splits = |pattern: &regex::Regex| pattern.capture_names().any(|group| group == Some("path"));
    if separator.is_none() && !pattern.is_some_and(splits) {
        // Without a separator no path can be spelled, but the root needs none.
        let path = (found.settings.namespace.as_deref() == Some("")).then(|| out.intern(""))?;
        let root = out.add_expr(ExprNode::Namespace { path, from: None });
        return Some(out.add_use(node, Lookup::Member(root)));
    }
    let groups = pattern.and_then(|pattern| pattern.captures(source.text_of(node)));
    let prefix = source.prefixes_at(node.start).next().map(|path| source.text_of(path));
    let base = found.settings.namespace.as_deref().or(prefix.filter(|_| separator.is_some()));
    let named = match groups.as_ref().and_then(|groups| groups.name("path").zip(groups.name("name"))) {
        Some((path, name)) => {
            let owner = lower(out, node.within(path.range()), base);
            out.mark_as_type(owner);
            out.add_use(node.within(name.range()), Lookup::Member(owner))
        }
        None => {
            let name = groups.and_then(|groups| groups.get(1)).map_or(node, |group| node.within(group.range()));
            (base.is_some() || source.text_of(name).contains(separator?)).then(|| lower(out, name, base))?
        }
    };
    if found.has(QueryFlags::MENTION) {
        out.mark(named, Role::Reference, WantedKind::Function);
    }
    Some(named)
}

/// The site of a name's last part. With a `base`, the name starts in that namespace and not where it is written.
pub fn lower(out: &mut Writer, node: Node, base: Option<&str>) -> Expr {
    let (text, Some(separator)) = (out.source().text_of(node), out.source().spec.modules.separator) else {
        return out.add_use(node, Lookup::Lexical);
    };
    let (path, last) = text.rsplit_once(separator).unwrap_or(("", text));
    let is_absolute = text.starts_with(separator);
    let (path, from) = match base.filter(|_| !is_absolute) {
        None if last.len() == text.len() => return out.add_use(node, Lookup::Lexical),
        None => (out.intern(path), (!is_absolute).then(|| out.scope_at(node.start))),
        Some("") => (out.intern(path), None),
        Some(base) => (out.add_name(&format!("{base}{separator}{path}")), None),
    };
    let namespace = out.add_expr(ExprNode::Namespace { path, from });
    out.add_use(node.within(text.len() - last.len()..text.len()), Lookup::Member(namespace))
}
