//! The third step: makes every scope, and the definitions that own one.
//!
//! They come before any expression, since an expression may refer to each of them. No scope is added afterwards.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::drafts::{Draft, define};
use super::source::Source;
use super::strategies::ruby_bare_names::{self, BareNames};
use super::writer::Writer;
use crate::base::Nesting;
use crate::ir::facts::{DefId, DefKind, Expr, Flags, ScopeId};
use crate::language::pattern::NodeId;
use crate::language::spec::MemberScope;
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// A file whose scopes all exist. Its definitions have no types or values yet.
pub struct Scoped<'a> {
    pub out: Writer<'a>,
    /// Each with its definition, if it opens a scope and so has one already.
    pub drafts: Vec<(Draft<'a>, Option<DefId>)>,
    pub bare_names: BareNames<'a>,
    pub containers: Containers,
}

/// The scopes of the types, by their nodes.
pub struct Containers(FxHashMap<NodeId, ScopeId>);

impl Containers {
    /// The scope that a generated definition is written in. `None` for any other.
    pub fn scope_of(&self, out: &Writer, draft: &Draft) -> Option<ScopeId> {
        let named = || self.0.get(&draft.part(Part::Container)?.id).copied();
        draft.has(QueryFlags::GENERATED).then(|| named().unwrap_or_else(|| out.scope_at(draft.at())))
    }
}

/// What a scope belongs to. A draft is given by its index.
#[derive(Clone, Copy)]
enum Opener {
    Block,
    Draft(usize),
    /// The extension that an `@owner` implies around a definition.
    OwnerOf(usize),
    /// The extension that holds the fields which a function gives the objects that it makes.
    MadeBy(usize),
}

pub fn open<'a>(source: &'a Source<'a>, mut drafts: Vec<Draft<'a>>) -> Scoped<'a> {
    let has_bare_calls = source.spec.scopes.members == MemberScope::Nested;
    if has_bare_calls {
        ruby_bare_names::mark_statics(source, &mut drafts);
    }
    let openers = openers(source, &drafts);
    let mut out = Writer::new(source, openers.without_items());
    let mut scopes: Vec<_> = (0..).map(ScopeId).zip(openers.entries()).collect();
    let of_type = |&(inner, item): &(ScopeId, Opener)| match item {
        Opener::Draft(index) if drafts[index].kind.has_members() => Some((drafts[index].node.id, inner)),
        _ => None,
    };
    let containers = Containers(scopes.iter().filter_map(|(inner, entry)| of_type(&(*inner, entry.item))).collect());
    // A generated member may come before the type that it belongs to.
    scopes.sort_by_key(|(_, entry)| match entry.item {
        Opener::Draft(index) if drafts[index].has(QueryFlags::GENERATED) => {
            1 + u8::from(!drafts[index].kind.has_members())
        }
        _ => 0,
    });
    let mut drafts: Vec<_> = drafts.into_iter().map(|draft| (draft, None)).collect();
    for (inner, entry) in scopes {
        let (Opener::Draft(index) | Opener::OwnerOf(index) | Opener::MadeBy(index)) = entry.item else { continue };
        let (draft, own_def) = &mut drafts[index];
        // Only a scope that has its owner already can be the parent, which rules out a cycle.
        let is_outside = |&scope: &ScopeId| out[scope].owner.is_some() && scope != inner;
        let generated_in = containers.scope_of(&out, draft).map(|scope| out.scopes_from(scope).find(is_outside));
        let outer = generated_in.unwrap_or(out[inner].parent).unwrap_or(ScopeId::FILE);
        out[inner].parent = Some(outer);
        let (def, body) = if matches!(entry.item, Opener::Draft(_)) {
            let made = out[outer].owner.filter(|_| draft.has(QueryFlags::MAKES_OBJECTS));
            let written_in = made.map_or(outer, |made| out[made].scope);
            let def = *own_def.insert(define(&mut out, draft, draft.kind, draft.binds, written_in));
            if let Some(made) = made {
                (out[made].name, out[made].declared) = (out[def].name, Some(Expr::Def(def)));
            }
            (def, draft.part(Part::Body))
        } else {
            let extension = define(&mut out, draft, DefKind::Extension, None, outer);
            out[extension].flags &= Flags::PART_OF_TYPE;
            (extension, draft.binds)
        };
        out[def].inner = Some(inner);
        out[inner].owner = Some(def);
        out[inner].body = body.map_or(entry.range.start, |body| body.start);
    }
    let bare_names = if has_bare_calls { BareNames::declare(&out, &mut drafts) } else { BareNames::default() };
    Scoped { out, drafts, bare_names, containers }
}

fn openers(source: &Source, drafts: &[Draft]) -> Nesting<Opener> {
    let mut openers = vec![(0..u32::MAX, Opener::Block)];
    for (index, draft) in drafts.iter().enumerate() {
        if draft.kind != DefKind::Extension && draft.owner.is_some() && !draft.has(QueryFlags::GENERATED) {
            openers.push((reach_of(draft), Opener::OwnerOf(index)));
        }
        if draft.kind.is_callable() && draft.has(QueryFlags::MAKES_OBJECTS) {
            openers.push((reach_of(draft), Opener::MadeBy(index)));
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
        _ if draft.has(QueryFlags::GENERATED) => draft.at()..draft.at(),
        Some(span) if draft.has(QueryFlags::SCOPE_TO_SPAN_END) => draft.node.start..span.end,
        Some(span) if draft.has(QueryFlags::SCOPE_OVER_SPAN) => span.range(),
        _ => draft.node.range(),
    }
}
