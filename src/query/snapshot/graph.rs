//! The edges at one symbol, with dispatch expanded.

use anyhow::Result;

use crate::base::{Evidence, Override, Role, SymbolId, SymbolKind, Use, Via};
use crate::language::spec::entries::Expression;
use crate::query::Snapshot;
use crate::store::DamageError;

impl Snapshot<'_> {
    /// The calls that can run `symbol`. For a file, the calls into it from other files.
    pub fn calls_to(&self, symbol: SymbolId) -> Result<Vec<Use>> {
        let mut calls = Vec::new();
        let whole_file = symbol.file().filter(|_| symbol.key() == 0);
        match whole_file {
            None => calls = self.edges_to(symbol)?,
            Some(file) => {
                for member in self.store.symbols_in(file)?.iter().filter(|member| member.kind != SymbolKind::File) {
                    calls.extend(self.edges_to(member.id)?.into_iter().filter(|call| call.caller.file() != Some(file)));
                }
            }
        }
        calls.retain(|call| call.role == Role::Call || call.role == Role::Construction && whole_file.is_none());
        Ok(strongest(calls))
    }

    /// The sites that name `symbol`, and the calls that dispatch to it.
    pub fn uses_of(&self, symbol: SymbolId) -> Result<Vec<Use>> {
        self.edges_to(symbol).map(strongest)
    }

    /// One site may have several, as where a function is both named and handed to a library to run.
    pub fn edges_to(&self, symbol: SymbolId) -> Result<Vec<Use>> {
        let mut uses = self.store.uses_of(symbol)?;
        let mut overridden = self.store.overridden_by(symbol)?;
        overridden.sort_unstable();
        for ways in overridden.chunk_by(|a, b| a.base == b.base) {
            for call in self.store.uses_of(ways[0].base)? {
                for way in ways {
                    uses.extend(self.dispatched(&call, way)?);
                }
            }
        }
        Ok(uses)
    }

    /// The calls that `symbol` makes to the project's symbols. For a file, all that are written in it.
    pub fn calls_by(&self, symbol: SymbolId) -> Result<Vec<Use>> {
        let mut calls = Vec::new();
        for call in self.sites_of(symbol)?.into_iter().filter(|site| site.role == Role::Call) {
            calls.extend(self.targets_of(call)?);
        }
        Ok(strongest(calls))
    }

    /// What a site names in the project, and the overrides that it can reach.
    pub fn targets_of(&self, site: Use) -> Result<Vec<Use>> {
        let mut targets = Vec::from_iter(site.target.file().map(|_| site));
        if site.receiver.is_some() {
            for way in self.store.overrides_of(site.target)? {
                targets.extend(self.dispatched(&site, &way)?);
            }
        }
        Ok(targets)
    }

    /// The sites in `symbol`, or for a file in all of it.
    pub fn sites_of(&self, symbol: SymbolId) -> Result<Vec<Use>> {
        match symbol.file() {
            Some(file) if symbol.key() == 0 => self.store.uses_in(file),
            _ => self.store.uses_by(symbol),
        }
    }

    /// The sites of a symbol's name whose target is not known, and which are not among its `known` uses.
    pub fn possible_uses_of(&self, symbol: SymbolId, known: &[Use]) -> Result<Vec<Use>> {
        let symbol = self.symbol(symbol)?;
        let family_of = |id: SymbolId| self.language_family(id.file().ok_or(DamageError)?);
        let mut sites = self.store.uses_of(SymbolId::unresolved(&symbol.name))?;
        if symbol.name == symbol.qualified {
            sites.extend(self.store.uses_of(SymbolId::unbound(&symbol.name))?);
        }
        let known: rustc_hash::FxHashSet<_> = known.iter().map(|site| (site.caller, site.position)).collect();
        let (own, mut possible) = (family_of(symbol.id)?, Vec::new());
        let scopes = own.and_then(|family| self.adapters.named(family)).map(|adapter| &adapter.spec.scopes);
        let access = scopes.and_then(|it| it.member_access.as_ref()).filter(|_| symbol.kind == SymbolKind::Function);
        for site in sites.into_iter().filter(|site| !known.contains(&(site.caller, site.position))) {
            // A request in any language can reach a route.
            let is_in_reach = symbol.kind == SymbolKind::Route || family_of(site.caller)? == own;
            if is_in_reach && !access.map_or(Ok(false), |access| self.comes_after(access, &site))? {
                possible.push(site);
            }
        }
        Ok(possible)
    }

    fn comes_after(&self, expression: &Expression, site: &Use) -> Result<bool> {
        let text = self.text(site.caller.file().ok_or(DamageError)?)?;
        let before = text.line(site.position.line).get(..site.position.column as usize);
        Ok(before.is_some_and(|before| expression.is_match(before)))
    }

    /// The edge from a call of `way.base` to the override, if the call's receiver can be of the override's type.
    fn dispatched(&self, call: &Use, way: &Override) -> Result<Option<Use>> {
        let Some(receiver) = call.receiver else { return Ok(None) };
        let is_below = way.subtype == receiver || self.ancestors(way.subtype)?.contains(&receiver);
        let via = if call.via == Via::Direct { Via::Dispatch } else { call.via };
        let evidence = if way.evidence.is_certain() { call.evidence } else { Evidence::Inferred };
        Ok(is_below.then_some(Use { target: way.method, via, evidence, ..*call }))
    }
}

/// Keeps one edge for each site and target: the most direct, with the strongest evidence.
fn strongest(mut uses: Vec<Use>) -> Vec<Use> {
    uses.sort_unstable_by_key(|edge| (edge.caller, edge.position, edge.target, edge.via, edge.evidence, edge.role));
    uses.dedup_by_key(|edge| (edge.caller, edge.position, edge.target));
    uses
}
