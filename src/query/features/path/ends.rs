//! Where a search that found no path has ended: forward from the start, and backward from the goal.
//!
//! The gap most often lies between a call of some value and a function that is stored in one. So the ends of each side
//! are ranked by what they share with the other side.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::search::{Code, site_at, with_contents};
use crate::base::{FileId, Position, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::{Definition, List, Page, Site};
use crate::query::lookup::messages::{self, Deliveries};
use crate::query::lookup::{graph, members, order};
use crate::query::snapshot::Snapshot;

/// The ends are leads, of which only the best few are worth their room.
const MAX_ENDS: usize = 3;

#[derive(Debug, Serialize)]
pub struct Ends {
    pub forward: List<Stop>,
    pub backward: List<Origin>,
}

/// A place that the start reaches, and past which the search could not go.
#[derive(Debug, Serialize)]
pub struct Stop {
    pub reason: StopReason,
    #[serde(flatten)]
    pub site: Site,
}

/// The most telling comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StopReason {
    /// A call of a field, a variable or a parameter, which may hold more than is known.
    Indirect,
    /// A message is sent, and no arm is known to take it.
    Message,
    /// A call whose target is not known.
    Unresolved,
}

/// Code that reaches the goal, and may be run in a way that is not known.
#[derive(Debug, Serialize)]
pub struct Origin {
    pub symbol: Definition,
    pub has_known_callers: bool,
    /// Where it is passed, stored or possibly called.
    pub named_at: Option<Site>,
}

/// All that reaches the goals by calls.
pub struct Backward {
    /// Nearest to the goal first.
    loose: Vec<LooseEnd>,
    /// What an unresolved call of any of their names points at.
    names: FxHashSet<SymbolId>,
}

struct LooseEnd {
    symbol: SymbolId,
    has_known_callers: bool,
    mentions: Vec<Use>,
}

impl Backward {
    pub fn from(snapshot: &Snapshot, goals: &[Symbol]) -> Result<Self> {
        let mut queue = with_contents(snapshot, goals)?;
        let mut seen: FxHashSet<_> = queue.iter().copied().collect();
        let (mut loose, mut names, mut next) = (Vec::new(), FxHashSet::default(), 0);
        let is_for_tests = goals.iter().all(|goal| snapshot.file_of(goal.id).is_ok_and(|file| file.is_test));
        while let Some(&id) = queue.get(next) {
            next += 1;
            let symbol = snapshot.symbol(id)?;
            // Nothing calls a file's top level.
            let edges = if symbol.kind == SymbolKind::File { Vec::new() } else { graph::edges_to(snapshot, id)? };
            let mut kept = Vec::new();
            for edge in edges.into_iter().filter(|edge| edge.caller != id) {
                kept.extend((is_for_tests || !snapshot.file_of(edge.caller)?.is_test).then_some(edge));
            }
            order::sort_uses(snapshot, &mut kept)?;
            let (calls, mut mentions): (Vec<_>, Vec<_>) = kept.into_iter().partition(|edge| edge.role == Role::Call);
            queue.extend(calls.iter().map(|call| call.caller).filter(|&caller| seen.insert(caller)));
            mentions.retain(|edge| edge.role == Role::Reference && members::is_callable(symbol.kind));
            names.insert(SymbolId::unresolved(&symbol.name));
            if calls.is_empty() || !mentions.is_empty() {
                loose.push(LooseEnd { symbol: id, has_known_callers: !calls.is_empty(), mentions });
            }
        }
        Ok(Self { loose, names })
    }
}

/// `shown` are the places that the answer lists already.
pub fn ends(snapshot: &Snapshot, reached: &[Code], backward: &Backward, shown: &[Use]) -> Result<Ends> {
    let symbols: FxHashSet<_> = reached.iter().map(|code| code.symbol).collect();
    let mut stops = stops_in(snapshot, reached)?;
    let shown: FxHashSet<_> = shown.iter().map(|site| (site.caller, site.position)).collect();
    stops.retain(|(_, site)| !shown.contains(&(site.caller, site.position)));

    let leads = Leads::of(snapshot, backward)?;
    stops.sort_by_key(|(reason, site)| (Reverse(leads.closeness(*reason, site)), *reason));
    // Further calls of the same thing tell no more.
    let mut seen = FxHashSet::default();
    stops.retain(|(_, site)| seen.insert(if site.target == SymbolId::UNFOLLOWED { site.caller } else { site.target }));

    let mut origins = Vec::new();
    for end in &backward.loose {
        let mention = end.mentions.iter().find(|site| symbols.contains(&site.caller)).or(end.mentions.first());
        let is_named_on_the_way = mention.is_some_and(|site| symbols.contains(&site.caller));
        origins.push(((!is_named_on_the_way, mention.is_none(), end.has_known_callers), end, mention));
    }
    origins.sort_by_key(|&(rank, ..)| rank);

    let page = Page::first(MAX_ENDS);
    Ok(Ends {
        forward: page.of(&stops, |(reason, site)| Ok(Stop { reason: *reason, site: Site::new(snapshot, site)? }))?,
        backward: page.of(&origins, |&(_, end, mention)| origin(snapshot, end, mention.copied()))?,
    })
}

fn origin(snapshot: &Snapshot, end: &LooseEnd, mention: Option<Use>) -> Result<Origin> {
    let mut possible = if mention.is_none() { graph::possible_uses_of(snapshot, end.symbol, &[])? } else { Vec::new() };
    order::sort_uses(snapshot, &mut possible)?;
    Ok(Origin {
        symbol: Definition::of(snapshot, end.symbol)?,
        has_known_callers: end.has_known_callers,
        named_at: mention.as_ref().or(possible.first()).map(|site| Site::new(snapshot, site)).transpose()?,
    })
}

/// What the backward side has that a stop may share.
struct Leads<'a> {
    names: &'a FxHashSet<SymbolId>,
    /// The fields and names that are set on the lines where a loose end is defined or passed.
    holders: FxHashSet<SymbolId>,
    /// The files in which a loose end is passed.
    files: FxHashSet<FileId>,
}

impl<'a> Leads<'a> {
    fn of(snapshot: &Snapshot, backward: &'a Backward) -> Result<Self> {
        let mut lines: BTreeMap<SymbolId, FxHashSet<u32>> = BTreeMap::new();
        for mention in backward.loose.iter().flat_map(|end| &end.mentions) {
            lines.entry(mention.caller).or_default().insert(mention.position.line);
        }
        let mut holders = FxHashSet::default();
        for (&caller, lines) in &lines {
            let beside =
                graph::sites_of(snapshot, caller)?.into_iter().filter(|site| lines.contains(&site.position.line));
            holders.extend(beside.filter(|site| site.role == Role::Reference).map(|site| site.target));
        }
        Ok(Self { names: &backward.names, holders, files: lines.keys().filter_map(|caller| caller.file()).collect() })
    }

    fn closeness(&self, reason: StopReason, stop: &Use) -> (bool, bool, bool) {
        let is_in_same_file = stop.caller.file().is_some_and(|file| self.files.contains(&file));
        (
            self.holders.contains(&stop.target),
            self.names.contains(&stop.target),
            is_in_same_file && reason == StopReason::Indirect,
        )
    }
}

/// Nearest to the start first.
fn stops_in(snapshot: &Snapshot, reached: &[Code]) -> Result<Vec<(StopReason, Use)>> {
    let (mut stops, mut by_symbol, mut taken) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
    for code in reached {
        let of_symbol =
            by_symbol.remove(&code.symbol).map_or_else(|| stops_of(snapshot, code.symbol, &mut taken), Ok)?;
        stops.extend(code.select(&of_symbol, |(_, site)| site.position));
        by_symbol.insert(code.symbol, of_symbol);
    }
    Ok(stops)
}

/// In source order. `taken` remembers for each message whether any arm takes it.
fn stops_of(
    snapshot: &Snapshot,
    symbol: SymbolId,
    taken: &mut FxHashMap<SymbolId, bool>,
) -> Result<Vec<(StopReason, Use)>> {
    let mut sites = graph::sites_of(snapshot, symbol)?;
    sites.retain(|site| site.role == Role::Call);
    let is_named = |site: &&Use| site.via == Via::Direct && site.target.file().is_some();
    let named: FxHashSet<Position> = sites.iter().filter(is_named).map(|site| site.position).collect();
    let mut stops = Vec::new();
    for site in &sites {
        if site.target.is_unresolved() && !named.contains(&site.position) {
            stops.push((StopReason::Unresolved, *site));
        } else if is_named(&site) && snapshot.symbol(site.target)?.kind.is_data() {
            stops.push((StopReason::Indirect, *site));
        }
    }
    stops.extend(
        snapshot.store.value_calls_by(symbol)?.into_iter().map(|at| (StopReason::Indirect, site_at(symbol, at))),
    );
    for build in messages::builds_by(snapshot, symbol)?.iter().filter(|build| build.is_sent) {
        let message = build.site.message;
        let is_taken = match taken.get(&message) {
            Some(&known) => known,
            None => !Deliveries::default().arms_for(snapshot, build)?.is_empty(),
        };
        taken.insert(message, is_taken);
        if !is_taken {
            stops.push((StopReason::Message, Use { target: message, ..site_at(symbol, build.site.position) }));
        }
    }
    stops.sort_by_key(|(_, site)| site.position);
    Ok(stops)
}
