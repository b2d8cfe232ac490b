//! The second step: gathers what the queries say about each definition into one [`Draft`].
//!
//! The step itself writes no facts. Later steps turn a draft into one or more definitions with [`define`].

mod define;
mod draft;
mod merge;
mod translate;

use rustc_hash::FxHashMap;

use super::source::{Node, Source};
use crate::base::Nesting;
use crate::language::vocabulary::{Construct, Part, QueryFlags};
pub use define::define;
pub use draft::Draft;
pub use translate::{flags_of, kind_of};

/// The file's definitions in source order, each before those inside it.
pub fn collect<'a>(source: &'a Source<'a>) -> Vec<Draft<'a>> {
    let mut drafts = merge::merged(source);
    drafts.retain(|draft| draft.part(Part::Span).is_none_or(|span| !source.is_ignored(span)));
    extend_until_next(source, &mut drafts);
    amend_enclosing_types(source, &mut drafts);
    drafts.iter_mut().for_each(|draft| find_name_and_owner(source, draft));
    drafts
}

/// Makes each type with the flag `until_next` last to the next one in its block, or to the end of that block.
fn extend_until_next(source: &Source, drafts: &mut [Draft]) {
    let mut next_in_block: FxHashMap<u32, u32> = FxHashMap::default();
    for draft in drafts.iter_mut().rev().filter(|it| it.kind.has_members() && it.has(QueryFlags::UNTIL_NEXT)) {
        let block_end = source.block_end(draft.node.start).min(source.end());
        let end = next_in_block.insert(block_end, draft.node.start).unwrap_or(block_end);
        let end = draft.node.end + source.slice(draft.node.end..end).trim_end().len() as u32;
        draft.trailing_body = Some(Node { start: draft.node.end, end, ..draft.node });
        draft.node.end = end;
    }
}

/// Gives each type the supertypes that statements in its body name.
fn amend_enclosing_types<'a>(source: &'a Source<'a>, drafts: &mut [Draft<'a>]) {
    let mut amendments = source.all(Construct::Amend).filter(|it| it.has(QueryFlags::AMENDS_ENCLOSING_TYPE)).peekable();
    if amendments.peek().is_none() {
        return;
    }
    let types = drafts.iter().enumerate().filter(|(_, it)| it.kind.has_members() && !it.has(QueryFlags::GENERATED));
    let types = Nesting::new(types.map(|(index, draft)| (draft.node.range(), index)));
    for found in amendments.filter(|it| source.part(it, Part::Supertype).or(source.part(it, Part::Mixin)).is_some()) {
        if let Some(around) = types.innermost(found.node.start) {
            drafts[around.item].add_parts_of(found);
        }
    }
}

/// The `@pattern` of a function or type is a declarator. It holds the name, and its qualifier names the owner.
fn find_name_and_owner(source: &Source, draft: &mut Draft) {
    draft.owner = draft.part(Part::Owner);
    // A pattern that has seen through the owner's name knows better than one that has not.
    if draft.settings.flags.contains(QueryFlags::PART_OF_TYPE) && draft.owner.is_some() {
        draft.flags.set(QueryFlags::STATIC, draft.settings.flags.contains(QueryFlags::STATIC));
    }
    if let Some(declarator) = draft.part(Part::Pattern).filter(|_| draft.kind.opens_a_scope()) {
        let (name, flags) = source.declared_name(declarator);
        draft.binds = Some(name);
        draft.flags |= flags;
        draft.owner = draft.owner.or(source.prefixes_at(name.start).next());
    }
}
