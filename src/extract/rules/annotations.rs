//! `@annotate`: the types that a doc comment gives to a definition or to its parameters.

use super::positions::Positions;
use super::stores;
use crate::extract::source::{Match, Node};
use crate::extract::strategies::php_docblocks::Docblocks;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, Expr, ExprNode, Lookup};
use crate::language::vocabulary::Part;

#[derive(Default)]
pub struct Annotations {
    docblocks: Docblocks,
}

impl Annotations {
    pub fn apply(&mut self, out: &mut Writer, positions: &Positions, rule: &Match) {
        let source = out.source();
        let Some((doc, pattern)) = source.part(rule, Part::Doc).zip(rule.settings.name_pattern.as_ref()) else {
            return;
        };
        for groups in pattern.captures_iter(source.text_of(doc)) {
            let Some((first, written)) = positions.first_in(out, rule.node).zip(groups.name("type")) else { return };
            let (name, written) = (groups.name("name").map(|name| name.as_str()), doc.within(written.range()));
            let is_meant = |def: &DefId| name.is_none_or(|name| out.name(out[*def].name).text == name);
            if let Some(words) = &source.spec.types.php_docblocks {
                if let Some(def) = positions.within(out, rule.node.range()).find(is_meant) {
                    self.docblocks.declare(out, words, def, written);
                }
                continue;
            }
            let described =
                if name.is_some() { out[first].parameters.iter().copied().find(is_meant) } else { Some(first) };
            if let Some(def) = described.filter(|&def| out[def].declared.is_none()) {
                out.add_to_header(def, source.text_of(written));
                let value = instance_of(out, written);
                stores::assign(out, def, value);
            }
        }
    }
}

/// An instance of the type that a dotted path names.
fn instance_of(out: &mut Writer, written: Node) -> Expr {
    let (mut path, mut start) = (None, 0);
    for segment in out.source().text_of(written).split('.') {
        let name = written.within(start..start + segment.len());
        path = Some(out.add_use(name, path.map_or(Lookup::Lexical, Lookup::Member)));
        start += segment.len() + ".".len();
    }
    let path = path.unwrap_or(Expr::Unknown);
    out.mark_as_type(path);
    out.add_expr(ExprNode::Instance(path))
}
