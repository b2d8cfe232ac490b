//! What an editor shows beside a definition: who calls it, what implements it, and how sure that is.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::{Evidence, Override, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::{Snapshot, Span, counted};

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
pub struct Relative {
    /// The override or subtype, or the symbol around the site.
    pub symbol: SymbolId,
    pub site: Option<Span>,
    pub via: Via,
    /// The index keeps none for subtypes.
    pub evidence: Option<Evidence>,
}

/// All the edges of one kind at a symbol.
pub struct Relatives {
    pub relation: Relation,
    pub members: Vec<Relative>,
}

impl Relatives {
    fn guesses(&self) -> usize {
        self.members.iter().filter(|member| member.evidence.is_some_and(Evidence::is_guess)).count()
    }
}

/// "7 callers (1 inferred)".
impl Display for Relatives {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let total = self.members.len();
        let mut tally = |noun: &str| match total {
            0 => write!(out, "no known {noun}s"),
            _ => out.write_str(&counted(total, noun)),
        };
        match self.relation {
            Relation::Callers => tally("caller"),
            Relation::References => tally("reference"),
            Relation::Possible => tally("possible use"),
            Relation::Implementations => tally("implementation"),
            Relation::Subtypes => tally("subtype"),
            Relation::Overridden => write!(out, "overrides {}", counted(total, "method")),
        }?;
        match self.guesses() {
            0 => Ok(()),
            guesses => write!(out, " ({guesses} inferred)"),
        }
    }
}

impl Snapshot<'_> {
    /// A symbol's callers or references, even if it has none, and then each other relation that it has.
    pub fn relatives_of(&self, symbol: &Symbol) -> Result<Vec<Relatives>> {
        let mut uses = self.uses_of(symbol.id)?;
        let possible = self.possible_uses_of(symbol.id, &uses)?;
        uses.retain(|site| !matches!(site.role, Role::Declaration | Role::Import));
        let is_callable = is_callable(symbol.kind);
        let (calls, references) = uses.into_iter().partition(|site| is_callable && site.role == Role::Call);
        let subtypes = self.store.subtypes_of(symbol.id)?.into_iter().map(|subtype| (subtype, None));
        let below = if symbol.kind == SymbolKind::Interface { Relation::Implementations } else { Relation::Subtypes };
        let methods = |ways: Vec<Override>, end: fn(&Override) -> SymbolId| {
            self.definitions(ways.iter().map(|way| (end(way), Some(way.evidence))))
        };
        let all = [
            (Relation::Callers, self.places(calls)?),
            (Relation::References, self.places(references)?),
            (Relation::Possible, self.places(possible)?),
            (Relation::Implementations, methods(self.store.overrides_of(symbol.id)?, |way| way.method)?),
            (below, self.definitions(subtypes)?),
            (Relation::Overridden, methods(self.store.overridden_by(symbol.id)?, |way| way.base)?),
        ];
        let first = if is_callable { Relation::Callers } else { Relation::References };
        let shown = all.into_iter().filter(|(relation, members)| *relation == first || !members.is_empty());
        Ok(shown.map(|(relation, members)| Relatives { relation, members }).collect())
    }

    /// Where to go for a relative: to the site, or else to the name in its definition.
    pub fn place_of(&self, relative: &Relative) -> Result<Span> {
        relative.site.map_or_else(|| self.name_span(&*self.symbol(relative.symbol)?), Ok)
    }

    /// The function that a prototype or overload signature declares, or else the symbol itself.
    pub fn body_of(&self, symbol: &Symbol) -> Result<Rc<Symbol>> {
        self.symbol(self.declared_by(symbol)?.unwrap_or(symbol.id))
    }

    /// `None` for a symbol that is no prototype.
    pub fn declared_by(&self, symbol: &Symbol) -> Result<Option<SymbolId>> {
        let sites = self.store.uses_by(symbol.id)?;
        let declared = sites.iter().find(|site| site.role == Role::Declaration && site.position == symbol.position);
        Ok(declared.map(|site| site.target))
    }

    fn places(&self, mut sites: Vec<Use>) -> Result<Vec<Relative>> {
        self.sort(&mut sites)?;
        let relative = |site: &Use| {
            let span = Span::of_site(site)?;
            Ok(Relative { symbol: site.caller, site: Some(span), via: site.via, evidence: Some(site.evidence) })
        };
        sites.iter().map(relative).collect()
    }

    /// Each of the project's symbols once, with its strongest evidence, in reading order.
    fn definitions(&self, ends: impl Iterator<Item = (SymbolId, Option<Evidence>)>) -> Result<Vec<Relative>> {
        let mut keyed = Vec::new();
        for (symbol, evidence) in ends.filter(|(symbol, _)| symbol.file().is_some()) {
            keyed.push((self.file_of(symbol)?, self.symbol(symbol)?.position, symbol, evidence));
        }
        keyed.sort();
        keyed.dedup_by_key(|&mut (.., symbol, _)| symbol);
        let relative = |(_, _, symbol, evidence)| Relative { symbol, site: None, via: Via::Direct, evidence };
        Ok(keyed.into_iter().map(relative).collect())
    }
}

pub fn is_callable(kind: SymbolKind) -> bool {
    use SymbolKind::{Constructor, Function, Macro, Method, Property, Test};
    matches!(kind, Function | Method | Constructor | Property | Macro | Test)
}
