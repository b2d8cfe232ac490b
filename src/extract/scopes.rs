//! The third step: makes every scope, and the definitions that own one.
//!
//! They come before any expression, since an expression may refer to each of them. No scope is added afterwards.

use std::ops::Range;

use super::drafts::{Draft, define};
use super::source::Source;
use super::strategies::ruby_bare_names::{self, BareNames};
use super::writer::Writer;
use crate::base::Nesting;
use crate::ir::facts::{DefId, DefKind, Flags, ScopeId};
use crate::language::spec::MemberScope;
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// A file whose scopes all exist. Its definitions have no types or values yet.
pub struct Scoped<'a> {
    pub out: Writer<'a>,
    /// Each with its definition, if it opens a scope and so has one already.
    pub drafts: Vec<(Draft<'a>, Option<DefId>)>,
    pub bare_names: BareNames<'a>,
}

/// What a scope belongs to. A draft is given by its index.
#[derive(Clone, Copy)]
enum Opener {
    Block,
    Draft(usize),
    /// The extension that an `@owner` implies around a definition.
    OwnerOf(usize),
}

pub fn open<'a>(source: &'a Source<'a>, mut drafts: Vec<Draft<'a>>) -> Scoped<'a> {
    let has_bare_calls = source.spec.scopes.members == MemberScope::Nested;
    if has_bare_calls {
        ruby_bare_names::mark_statics(source, &mut drafts);
    }
    let openers = openers(source, &drafts);
    let mut out = Writer::new(source, openers.without_items());
    let mut drafts: Vec<_> = drafts.into_iter().map(|draft| (draft, None)).collect();
    for (inner, entry) in (0..).map(ScopeId).zip(openers.entries()) {
        let (Opener::Draft(index) | Opener::OwnerOf(index)) = entry.item else { continue };
        let ((draft, own_def), outer) = (&mut drafts[index], out[inner].parent.unwrap_or(ScopeId::FILE));
        let (def, body) = if matches!(entry.item, Opener::Draft(_)) {
            (*own_def.insert(define(&mut out, draft, draft.kind, draft.binds, outer)), draft.part(Part::Body))
        } else {
            let extension = define(&mut out, draft, DefKind::Extension, None, outer);
            out[extension].flags = Flags::empty();
            (extension, draft.binds)
        };
        out[def].inner = Some(inner);
        out[inner].owner = Some(def);
        out[inner].body = body.map_or(entry.range.start, |body| body.start);
    }
    let bare_names = if has_bare_calls { BareNames::declare(&out, &mut drafts) } else { BareNames::default() };
    Scoped { out, drafts, bare_names }
}

fn openers(source: &Source, drafts: &[Draft]) -> Nesting<Opener> {
    let mut openers = vec![(0..u32::MAX, Opener::Block)];
    for (index, draft) in drafts.iter().enumerate() {
        if draft.kind != DefKind::Extension && draft.owner.is_some() {
            openers.push((reach_of(draft), Opener::OwnerOf(index)));
        }
        if draft.kind.opens_a_scope() {
            openers.push((reach_of(draft), Opener::Draft(index)));
        }
    }
    for block in source.all(Construct::Scope) {
        let end = source.part(block, Part::Body).unwrap_or(block.node).end;
        openers.push((block.node.start..end, Opener::Block));
    }
    Nesting::new(openers)
}

/// The code that a definition's scope covers.
fn reach_of(draft: &Draft) -> Range<u32> {
    match draft.part(Part::Span) {
        Some(span) if draft.has(QueryFlags::SCOPE_TO_SPAN_END) => draft.node.start..span.end,
        Some(span) if draft.has(QueryFlags::SCOPE_OVER_SPAN) => span.range(),
        _ => draft.node.range(),
    }
}
