//! Every place that a rename would have to touch.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{Evidence, Role, Symbol, SymbolId, Use, Via};
use crate::query::answer::{Definition, List, Site, counted};
use crate::query::{Answer, Page, Snapshot};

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
    // Namesakes of one family have one answer between them.
    let (mut families, mut covered) = (Vec::new(), FxHashSet::default());
    for symbol in snapshot.find(query)? {
        if !covered.contains(&symbol.id) {
            let family = snapshot.family_of(&symbol)?;
            covered.extend(family.iter().copied());
            families.push((symbol, family));
        }
    }
    snapshot
        .answer_each(query, &families, page, |(symbol, family), page| of_family(snapshot, symbol, &family[1..], page))
}

fn of_family(snapshot: &Snapshot, symbol: &Symbol, relatives: &[SymbolId], page: Page) -> Result<References> {
    let mut known = snapshot.uses_of(symbol.id)?;
    let mut places: FxHashSet<_> = known.iter().map(|site| (site.caller, site.position)).collect();
    let mut relatives =
        relatives.iter().map(|&id| Ok(definition_site(&*snapshot.symbol(id)?))).collect::<Result<Vec<_>>>()?;
    snapshot.sort(&mut relatives)?;
    for relative in &relatives {
        let uses = snapshot.store.uses_of(relative.target)?.into_iter();
        known.extend(uses.filter(|site| places.insert((site.caller, site.position))));
    }
    snapshot.sort(&mut known)?;
    let describe = |site: &Use| {
        Ok(Reference { site: snapshot.site(site)?, target: snapshot.symbol(site.target)?.qualified.clone() })
    };
    Ok(References {
        symbol: snapshot.definition(symbol)?,
        family: snapshot.sites(relatives, page)?,
        references: page.of(&known, describe)?,
        possible: snapshot.sites(snapshot.possible_uses_of(symbol.id, &known)?, page)?,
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

impl Display for References {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.symbol)?;
        if !self.symbol.signature.is_empty() {
            writeln!(out, "  {}", self.symbol.signature)?;
        }
        if self.family.total > 0 {
            write!(
                out,
                "Its override family has {}:\n{}",
                counted(self.family.total, "other definition"),
                self.family
            )?;
        }
        match self.references.total {
            0 => writeln!(out, "No known references.")?,
            total => writeln!(out, "{}:", counted(total, "reference"))?,
        }
        let mut previous = None;
        for Reference { site, target } in &self.references.items {
            let label =
                if *target == self.symbol.qualified { &site.within } else { &format!("{} -> {target}", site.within) };
            site.write(previous.replace(site), label, out)?;
        }
        self.references.write_rest(out)?;
        if self.possible.total > 0 {
            let sites = counted(self.possible.total, "unresolved site");
            write!(out, "Possibly also {sites} named `{}`:\n{}", self.symbol.name, self.possible)?;
        }
        Ok(())
    }
}
