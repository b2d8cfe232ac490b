//! Callers and callees, to any depth.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::{Definition, List, Site, counted};
use crate::query::{Answer, Page, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Callers,
    Callees,
    Both,
}

#[derive(Debug, Serialize)]
pub struct CallGraph {
    pub symbol: Definition,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callers: Option<Calls>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callees: Option<Calls>,
}

#[derive(Debug, Serialize)]
pub struct Calls {
    /// The nearest come first.
    #[serde(flatten)]
    pub calls: List<Call>,
    /// The walk stopped at this depth, since the page was full, and `total` counts no further.
    pub counted_to_depth: u32,
    pub has_deeper: bool,
    /// Calls whose target is not known: those of the symbol's name, or those that the symbol makes.
    pub unresolved: List<Site>,
    /// For callers: where the function is passed on or stored, and no call of that value is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unfollowed: Option<List<Site>>,
}

#[derive(Debug, Serialize)]
pub struct Call {
    pub depth: u32,
    pub caller: Definition,
    pub callee: Definition,
    #[serde(flatten)]
    pub site: Site,
}

pub fn call_graph(
    snapshot: &Snapshot,
    query: &str,
    direction: Direction,
    depth: u32,
    page: Page,
) -> Result<Answer<CallGraph>> {
    snapshot.answer_each(query, &snapshot.find(query)?, page, |symbol, page| {
        let walk = |wanted| {
            (direction == wanted || direction == Direction::Both).then(|| walk(snapshot, symbol, wanted, depth, page))
        };
        Ok(CallGraph {
            symbol: snapshot.definition(symbol)?,
            callers: walk(Direction::Callers).transpose()?,
            callees: walk(Direction::Callees).transpose()?,
        })
    })
}

/// Breadth first, so each symbol is expanded once, at its least depth.
fn walk(snapshot: &Snapshot, start: &Symbol, direction: Direction, depth: u32, page: Page) -> Result<Calls> {
    let is_upward = direction == Direction::Callers;
    let step = |symbol| if is_upward { snapshot.calls_to(symbol) } else { snapshot.calls_by(symbol) };
    let mut seen = FxHashSet::from_iter([start.id]);
    let (mut frontier, mut edges, mut reached) = (vec![start.id], Vec::new(), 0);
    while reached < depth.max(1) && !frontier.is_empty() && edges.len() <= page.offset.saturating_add(page.limit) {
        reached += 1;
        let mut level = frontier.drain(..).map(step).collect::<Result<Vec<_>>>()?.concat();
        snapshot.sort(&mut level)?;
        let ends = level.iter().map(|edge| if is_upward { edge.caller } else { edge.target });
        // Nothing calls a file's top level.
        frontier.extend(ends.filter(|&end| end.key() != 0 && seen.insert(end)));
        edges.extend(level.into_iter().map(|edge| (reached, edge)));
    }
    let nearest: Vec<_> = edges.iter().take_while(|(depth, _)| *depth == 1).map(|(_, edge)| *edge).collect();
    let mut unresolved = if is_upward {
        snapshot.possible_uses_of(start.id, &nearest)?
    } else {
        unresolved_in(snapshot, start.id, &nearest)?
    };
    unresolved.retain(|site| site.role == Role::Call);
    let unfollowed = if is_upward { unfollowed(snapshot, start, &nearest)? } else { Vec::new() };
    Ok(Calls {
        calls: page.of(&edges, |(depth, edge)| snapshot.call(*depth, edge))?,
        counted_to_depth: reached,
        has_deeper: reached < depth && !frontier.is_empty(),
        unresolved: snapshot.sites(unresolved, page)?,
        unfollowed: (!unfollowed.is_empty()).then(|| snapshot.sites(unfollowed, page)).transpose()?,
    })
}

impl Snapshot<'_> {
    pub fn call(&self, depth: u32, edge: &Use) -> Result<Call> {
        let (caller, callee) = (self.definition_of(edge.caller)?, self.definition_of(edge.target)?);
        Ok(Call { depth, caller, callee, site: self.site(edge)? })
    }
}

/// Flows are followed only so far, and not through libraries. So wherever a function is taken as a value that no known
/// call accounts for, it may have more callers.
fn unfollowed(snapshot: &Snapshot, symbol: &Symbol, known: &[Use]) -> Result<Vec<Use>> {
    if !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method) {
        return Ok(Vec::new());
    }
    let callbacks = known.iter().filter(|call| call.via == Via::Callback || call.wiring.is_some());
    let followed: FxHashSet<_> = callbacks.map(|call| call.wiring.unwrap_or(call.caller)).collect();
    let mut sites = snapshot.store.uses_of(symbol.id)?;
    sites.extend(snapshot.store.uses_by(symbol.id)?.into_iter().filter(|site| site.target == SymbolId::UNFOLLOWED));
    sites.retain(|site| site.role == Role::Reference && !followed.contains(&site.caller));
    Ok(sites)
}

/// Bare names that nothing defines are left out, since nearly all are the language's own functions.
fn unresolved_in(snapshot: &Snapshot, symbol: SymbolId, known: &[Use]) -> Result<Vec<Use>> {
    let known: FxHashSet<_> = known.iter().map(|edge| edge.position).collect();
    let mut sites = snapshot.sites_of(symbol)?;
    sites.retain(|site| site.target.is_unresolved() && !known.contains(&site.position));
    Ok(sites)
}

impl Display for CallGraph {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.symbol)?;
        if let Some(callers) = &self.callers {
            callers.write(out, "callers", "Called from", |call| match call.depth {
                1 if call.callee.qualified == self.symbol.qualified => call.caller.qualified.clone(),
                _ => format!("{} -> {}", call.caller.qualified, call.callee.qualified),
            })?;
            callers.write_unresolved(out, "Possibly also", &format!("named `{}`", self.symbol.name))?;
            if let Some(sites) = &callers.unfollowed {
                write!(out, "Possibly also through {} from which it was not followed", counted(sites.total, "place"))?;
                // The places are worth their room where they are the only lead.
                if callers.calls.total == 0 {
                    write!(out, ":\n{sites}")
                } else {
                    writeln!(out, "; see its references.")
                }?;
            }
        }
        if let Some(callees) = &self.callees {
            callees.write(out, "callees in the project", "Calls, in", |call| {
                let caller = if call.caller.qualified == self.symbol.qualified { "" } else { &call.caller.qualified };
                let Definition { qualified, file, line, cell, .. } = &call.callee;
                format!("{caller} -> {qualified} ({file}:{line}{cell})").trim_start().to_owned()
            })?;
            callees.write_unresolved(out, "It also makes", "whose target is not known")?;
        }
        Ok(())
    }
}

impl Calls {
    fn write(&self, out: &mut Formatter, absent: &str, heading: &str, label: impl Fn(&Call) -> String) -> fmt::Result {
        match self.calls.total {
            0 => writeln!(out, "No known {absent}.")?,
            total => writeln!(out, "{heading} {}:", counted(total, "place"))?,
        }
        let mut previous: Option<&Call> = None;
        for call in &self.calls.items {
            if previous.map_or(1, |previous| previous.depth) != call.depth {
                writeln!(out, "At depth {}:", call.depth)?;
                previous = None;
            }
            call.site.write(previous.map(|previous| &previous.site), &label(call), out)?;
            previous = Some(call);
        }
        self.calls.write_rest(out)?;
        if self.has_deeper {
            writeln!(out, "  (counted to depth {}; later pages go deeper)", self.counted_to_depth)?;
        }
        Ok(())
    }

    fn write_unresolved(&self, out: &mut Formatter, before: &str, after: &str) -> fmt::Result {
        match self.unresolved.total {
            0 => Ok(()),
            total => write!(out, "{before} {} {after}:\n{}", counted(total, "unresolved call"), self.unresolved),
        }
    }
}
