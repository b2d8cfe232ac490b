//! Chooses the few ends of a search without a path that are likeliest to be the two sides of the gap.
//!
//! The gap most often lies between a call of some value and a function that is stored in one. So the ends of each side
//! are ranked by what they share with the other side.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::backward::Ancestor;
use super::forward::{self, StopReason};
use super::search::Code;
use crate::base::{Role, SymbolId, Use};
use crate::query::answer::{Definition, List, Page, Site};
use crate::query::lookup::{graph, narrowing};
use crate::query::snapshot::Snapshot;

/// The ends are leads, of which only the best few are worth their room.
const MAX_ENDS: usize = 3;
/// An end that is this many calls less likely than the best one would only distract from it.
const MAX_RANK_SPREAD: u32 = 3;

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

/// Code that reaches the goal, and may be run in a way that is not known.
#[derive(Debug, Serialize)]
pub struct Origin {
    pub symbol: Definition,
    pub reason: OriginReason,
    pub has_known_callers: bool,
    /// The place that the reason speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OriginReason {
    /// It is passed or stored.
    Named,
    /// An unresolved call on the start's side has its name.
    Possible,
    /// It goes on towards the goal in a closure that it returns or keeps.
    Closure,
    /// Nothing is known to call or name it.
    Uncalled,
}

struct RankedOrigin<'a> {
    /// Its distance from the goal in calls, and some more the weaker its reason is.
    rank: u32,
    ancestor: &'a Ancestor,
    reason: OriginReason,
    site: Option<Use>,
}

/// `listed` are the places that the answer has already.
pub fn ends(snapshot: &Snapshot, reached: &[Code], ancestors: &[Ancestor], listed: &[Use]) -> Result<Ends> {
    let stops = forward::stops_in(snapshot, reached)?;
    let stops = narrowing::keep(stops, |(_, site)| narrowing::admits_use(snapshot, site))?;
    let origins = ranked_origins(snapshot, reached, ancestors, &stops)?;
    let is_near_the_best = |origin: &&RankedOrigin| origin.rank <= origins[0].rank + MAX_RANK_SPREAD;
    let likeliest = &origins[..origins.iter().take(MAX_ENDS).take_while(is_near_the_best).count()];

    let mut stops = ranked_stops(snapshot, stops, ancestors, likeliest)?;
    // Another stop on the same line, or another call of the same thing, tells no more.
    let mut lines: FxHashSet<_> = listed.iter().map(|site| (site.caller, site.position.line)).collect();
    let mut called = FxHashSet::default();
    stops.retain(|(_, site)| {
        let target = if site.target == SymbolId::UNFOLLOWED { site.caller } else { site.target };
        lines.insert((site.caller, site.position.line)) && called.insert(target)
    });

    let describe_stop =
        |(reason, site): &(StopReason, Use)| Ok(Stop { reason: *reason, site: Site::new(snapshot, site)? });
    let describe_origin = |origin: &RankedOrigin| {
        Ok(Origin {
            symbol: Definition::of(snapshot, origin.ancestor.symbol)?,
            reason: origin.reason,
            has_known_callers: origin.ancestor.has_known_callers,
            site: origin.site.map(|site| Site::new(snapshot, &site)).transpose()?,
        })
    };
    Ok(Ends {
        forward: Page::first(MAX_ENDS).of(&stops, describe_stop)?,
        backward: Page::first(likeliest.len()).of(&origins, describe_origin)?,
    })
}

fn ranked_origins<'a>(
    snapshot: &Snapshot,
    reached: &[Code],
    ancestors: &'a [Ancestor],
    stops: &[(StopReason, Use)],
) -> Result<Vec<RankedOrigin<'a>>> {
    let reached: FxHashSet<_> = reached.iter().map(|code| code.symbol).collect();
    // In reverse, so that the nearest call of each name stays.
    let mut by_target: FxHashMap<_, _> = stops.iter().rev().map(|(_, site)| (site.target, *site)).collect();
    let mut origins = Vec::new();
    for ancestor in ancestors.iter().filter(|ancestor| ancestor.symbol.file().is_some()) {
        let named_on_the_way = ancestor.mentions.iter().find(|site| reached.contains(&site.caller));
        let possible_call = by_target.remove(&SymbolId::unresolved(&snapshot.symbol(ancestor.symbol)?.name));
        let reasons = [
            named_on_the_way.map(|&site| (0, OriginReason::Named, Some(site))),
            possible_call.map(|site| (1, OriginReason::Possible, Some(site))),
            ancestor.mentions.first().map(|&site| (2, OriginReason::Named, Some(site))),
            ancestor.call_in_closure.map(|site| (2, OriginReason::Closure, Some(site))),
            (!ancestor.has_known_callers).then_some((4, OriginReason::Uncalled, None)),
        ];
        let Some((weakness, reason, site)) = reasons.into_iter().flatten().next() else { continue };
        origins.push(RankedOrigin { rank: ancestor.depth + weakness, ancestor, reason, site });
    }
    origins.sort_by_key(|origin| origin.rank);
    Ok(origins)
}

fn ranked_stops(
    snapshot: &Snapshot,
    stops: Vec<(StopReason, Use)>,
    ancestors: &[Ancestor],
    origins: &[RankedOrigin],
) -> Result<Vec<(StopReason, Use)>> {
    // What else is named on the line that passes a function is often the field that takes it.
    let (mut holders, mut files) = (FxHashSet::default(), Vec::new());
    for origin in origins {
        files.push(snapshot.file_of(origin.site.map_or(origin.ancestor.symbol, |site| site.caller))?);
        if let (OriginReason::Named, Some(mention)) = (origin.reason, origin.site) {
            let beside = |site: &Use| site.position.line == mention.position.line && site.role == Role::Reference;
            holders
                .extend(graph::sites_of(snapshot, mention.caller)?.into_iter().filter(beside).map(|site| site.target));
        }
    }
    let ancestors: FxHashSet<_> = ancestors.iter().map(|ancestor| ancestor.symbol).collect();
    let mut ranked = Vec::new();
    for (reason, site) in stops {
        // An arm tells something only if the rest of its function reaches the goal.
        if reason == StopReason::Arm && !ancestors.contains(&site.caller) {
            continue;
        }
        let leads_on = reason == StopReason::Arm
            || holders.contains(&site.target)
            || origins.iter().any(|origin| origin.site == Some(site));
        let (own, is_indirect) = (snapshot.file_of(site.caller)?, reason == StopReason::Indirect);
        let in_same_file = is_indirect && files.iter().any(|file| file.path == own.path);
        let in_same_folder = is_indirect && files.iter().any(|file| file.path.parent() == own.path.parent());
        ranked.push(((!leads_on, !in_same_file, !in_same_folder), (reason, site)));
    }
    ranked.sort_by_key(|&(distance, (reason, _))| (distance, reason));
    Ok(ranked.into_iter().map(|(_, stop)| stop).collect())
}
