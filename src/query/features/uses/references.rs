//! The uses of a symbol and of the members that it overrides or is overridden by, with the sites that may be more.

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{Evidence, Role, Symbol, SymbolId, Use, Via};
use crate::query::answer::{Answer, Definition, List, Page, Site};
use crate::query::find;
use crate::query::lookup::{graph, inheritance, order};
use crate::query::snapshot::Snapshot;

#[derive(Debug, Serialize)]
pub struct References {
    pub symbol: Definition,
    /// Where the members that it overrides or is overridden by are defined, however indirectly.
    pub family: List<Site>,
    /// The uses of the symbol and of its family.
    pub references: List<Reference>,
    /// Sites of the same name whose target is not known.
    pub possible: List<Site>,
}

#[derive(Debug, Serialize)]
pub struct Reference {
    #[serde(flatten)]
    pub site: Site,
    /// The qualified name of the family's member that the site reaches.
    pub target: String,
}

pub fn references(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<References>> {
    // Matches that are in one override family share one answer.
    let (mut families, mut covered) = (Vec::new(), FxHashSet::default());
    for symbol in find::symbols(snapshot, query)? {
        if !covered.contains(&symbol.id) {
            let family = inheritance::override_family(snapshot, &symbol)?;
            covered.extend(family.iter().copied());
            families.push((symbol, family));
        }
    }
    Answer::for_each(snapshot, query, &families, page, |(symbol, family), page| {
        of_family(snapshot, symbol, &family[1..], page)
    })
}

fn of_family(snapshot: &Snapshot, symbol: &Symbol, others: &[SymbolId], page: Page) -> Result<References> {
    let mut known = graph::uses_of(snapshot, symbol.id)?;
    let mut places: FxHashSet<_> = known.iter().map(|site| (site.caller, site.position)).collect();
    let mut others =
        others.iter().map(|&id| Ok(definition_site(&*snapshot.symbol(id)?))).collect::<Result<Vec<_>>>()?;
    order::sort_uses(snapshot, &mut others)?;
    for other in &others {
        let uses = snapshot.store.uses_of(other.target)?.into_iter();
        known.extend(uses.filter(|site| places.insert((site.caller, site.position))));
    }
    order::sort_uses(snapshot, &mut known)?;
    let describe = |site: &Use| {
        Ok(Reference { site: Site::new(snapshot, site)?, target: snapshot.symbol(site.target)?.qualified.clone() })
    };
    Ok(References {
        symbol: Definition::new(snapshot, symbol)?,
        family: Site::list(snapshot, others, page)?,
        references: page.of(&known, describe)?,
        possible: Site::list(snapshot, graph::possible_uses_of(snapshot, symbol.id, &known)?, page)?,
    })
}

fn definition_site(symbol: &Symbol) -> Use {
    Use {
        caller: symbol.id,
        position: symbol.position,
        length: symbol.name.len() as u32,
        target: symbol.id,
        role: Role::Reference,
        via: Via::Direct,
        evidence: Evidence::Scope,
        receiver: None,
        wiring: None,
    }
}
