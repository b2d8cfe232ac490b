//! What an editor shows beside a definition: who calls it, what implements it, and how sure that is.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::span::{Span, name_span};
use crate::base::{Evidence, Override, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::lookup::members::is_callable;
use crate::query::lookup::{graph, order};
use crate::query::snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Relation {
    /// The places whose calls can run a function.
    Callers,
    /// The places that name anything else, and those that name a function without calling it.
    References,
    /// The sites of the same name whose target is not known.
    Possible,
    /// The overrides of a method, or the subtypes of an interface.
    Implementations,
    Subtypes,
    /// The methods that a method takes the place of.
    Overridden,
}

/// The far end of one edge.
pub struct RelatedItem {
    /// The override or subtype, or the symbol around the site.
    pub symbol: SymbolId,
    pub site: Option<Span>,
    pub via: Via,
    /// The index keeps none for subtypes.
    pub evidence: Option<Evidence>,
}

/// All the edges of one kind at a symbol.
pub struct RelatedGroup {
    pub relation: Relation,
    pub members: Vec<RelatedItem>,
}

impl RelatedGroup {
    pub(super) fn guesses(&self) -> usize {
        self.members.iter().filter(|member| member.evidence.is_some_and(Evidence::is_guess)).count()
    }
}

/// A symbol's callers or references, even if it has none, and then each other relation that it has.
pub fn related_to(snapshot: &Snapshot, symbol: &Symbol) -> Result<Vec<RelatedGroup>> {
    let mut uses = graph::uses_of(snapshot, symbol.id)?;
    let possible = graph::possible_uses_of(snapshot, symbol.id, &uses)?;
    uses.retain(|site| !matches!(site.role, Role::Declaration | Role::Import));
    let is_callable = is_callable(symbol.kind);
    let (calls, references) = uses.into_iter().partition(|site| is_callable && site.role == Role::Call);
    let subtypes = snapshot.store.subtypes_of(symbol.id)?.into_iter().map(|subtype| (subtype, None));
    let below = if symbol.kind == SymbolKind::Interface { Relation::Implementations } else { Relation::Subtypes };
    let methods = |edges: Vec<Override>, end: fn(&Override) -> SymbolId| {
        definition_items(snapshot, edges.iter().map(|edge| (end(edge), Some(edge.evidence))))
    };
    let all = [
        (Relation::Callers, site_items(snapshot, calls)?),
        (Relation::References, site_items(snapshot, references)?),
        (Relation::Possible, site_items(snapshot, possible)?),
        (Relation::Implementations, methods(snapshot.store.overrides_of(symbol.id)?, |edge| edge.method)?),
        (below, definition_items(snapshot, subtypes)?),
        (Relation::Overridden, methods(snapshot.store.overridden_by(symbol.id)?, |edge| edge.base)?),
    ];
    let first = if is_callable { Relation::Callers } else { Relation::References };
    let shown = all.into_iter().filter(|(relation, members)| *relation == first || !members.is_empty());
    Ok(shown.map(|(relation, members)| RelatedGroup { relation, members }).collect())
}

/// Where to go for an item: to its site, or else to the name in its definition.
pub fn span_of(snapshot: &Snapshot, item: &RelatedItem) -> Result<Span> {
    item.site.map_or_else(|| name_span(snapshot, &*snapshot.symbol(item.symbol)?), Ok)
}

fn site_items(snapshot: &Snapshot, mut sites: Vec<Use>) -> Result<Vec<RelatedItem>> {
    order::sort_uses(snapshot, &mut sites)?;
    let item = |site: &Use| {
        let span = Span::of_site(site)?;
        Ok(RelatedItem { symbol: site.caller, site: Some(span), via: site.via, evidence: Some(site.evidence) })
    };
    sites.iter().map(item).collect()
}

/// Each of the project's symbols once, with its strongest evidence, in reading order.
fn definition_items(
    snapshot: &Snapshot,
    ends: impl Iterator<Item = (SymbolId, Option<Evidence>)>,
) -> Result<Vec<RelatedItem>> {
    let mut keyed = Vec::new();
    for (symbol, evidence) in ends.filter(|(symbol, _)| symbol.file().is_some()) {
        keyed.push((snapshot.file_of(symbol)?, snapshot.symbol(symbol)?.position, symbol, evidence));
    }
    keyed.sort();
    keyed.dedup_by_key(|&mut (.., symbol, _)| symbol);
    let item = |(_, _, symbol, evidence)| RelatedItem { symbol, site: None, via: Via::Direct, evidence };
    Ok(keyed.into_iter().map(item).collect())
}
