//! Writes a draft as a definition: its name, its scope, its flags and its place.

use super::draft::Draft;
use super::translate::flags_of;
use crate::base::{combine, hash};
use crate::extract::source::Node;
use crate::extract::writer::naming::Namer;
use crate::extract::writer::{Layout, Writer};
use crate::ir::facts::{Def, DefId, DefKind, GLOB, MODULE_VALUE, NameId, ScopeId};
use crate::language::vocabulary::{Part, QueryFlags};

/// Adds a definition that has no type or value yet. One draft may give several, each with its own `kind` and `name`.
pub fn define<'a>(
    out: &mut Writer<'a>,
    draft: &Draft<'a>,
    kind: DefKind,
    name: Option<Node>,
    written_in: ScopeId,
) -> DefId {
    let (source, node) = (out.source(), draft.node);
    let name_id = name_of(out, draft, kind, name);
    let def = out.add_def(node, kind, name_id, binding_scope(out, draft, written_in));

    let start = name.map_or(node.start, |name| name.start.min(node.start));
    let (span, value) = (draft.part(Part::Span).unwrap_or(node), draft.part(Part::Value));
    *out.layout_mut(def) = Layout {
        node: start..node.end,
        name: name.map(Node::range),
        span: span.start.min(start)..span.end.max(node.end),
        declarator: draft.declarator(name),
        value_start: value.map(|value| value.start),
        body: draft.part(Part::Body).or(draft.trailing_body).map(Node::range),
        doc: draft.part(Part::Doc).map(Node::range),
        signature: None,
        types: draft.written_types().map(|written| hash(source.text_of(written))).fold(0, combine),
    };

    // The paths count as declaration, since in `use a::{a, b}` the first `a` is not the one that is being imported.
    let paths = source.prefixes_at(start).filter(|_| kind == DefKind::Alias);
    let start = paths.map(|path| path.start).fold(start, u32::min);
    let end = value.filter(|_| kind.holds_a_value()).map_or(node.end, |value| value.end.max(node.end));
    let Def { flags, at, declaration, .. } = &mut out[def];
    *flags = flags_of(draft.flags);
    *at = name.unwrap_or(node).start;
    *declaration = draft.part(Part::Group).map_or(start..end, |group| group.start..group.start);
    def
}

fn name_of<'a>(out: &mut Writer<'a>, draft: &Draft<'a>, kind: DefKind, name: Option<Node>) -> NameId {
    let source = out.source();
    let given = match kind {
        DefKind::Extension => return name.map_or(NameId::NONE, |name| out.name_at(name)),
        DefKind::Glob => Some(GLOB),
        _ if draft.has(QueryFlags::MODULE_VALUE) => Some(MODULE_VALUE),
        _ => draft.given_name(name),
    };
    let written = given.and(name).map_or("", |name| draft.picked_name(name).unwrap_or(source.text_of(name)));
    let written = name.filter(|_| draft.has(QueryFlags::GENERATED)).map_or(written, |name| source.word(name));
    match (Namer { out, settings: draft.settings, node: draft.node }.composed(given, written), given, name) {
        (Some(composed), ..) => out.add_name(&composed),
        (None, Some(given), _) => out.intern(given),
        (None, None, Some(name)) => out.name_at(name),
        (None, None, None) => NameId::NONE,
    }
}

/// The scope in which the name is bound.
fn binding_scope(out: &Writer, draft: &Draft, written_in: ScopeId) -> ScopeId {
    let scope = if draft.has(QueryFlags::GLOBAL) {
        None
    } else if draft.has(QueryFlags::IN_ENCLOSING_TYPE) || draft.has(QueryFlags::GENERATED) {
        out.type_body_from(written_in)
    } else if draft.has(QueryFlags::FUNCTION_SCOPED) {
        out.scopes_from(written_in).find(|&scope| out[scope].owner.is_some())
    } else {
        Some(written_in)
    };
    scope.unwrap_or(ScopeId::FILE)
}
