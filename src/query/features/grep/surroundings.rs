//! The code around the hits of a search, which saves the reader a second call. The fewer the hits, the more each gets.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::base::SymbolKind;
use crate::query::answer::{Claim, Excerpt, Neighbours, Passage, Request, allot};
use crate::query::lookup::source::Lines;
use crate::query::occurrences::Hit;
use crate::query::snapshot::Snapshot;
use crate::search::FileKind;

/// With hits in more functions, the reader wants a list. Then only those are given that weigh this much more than most.
const MAX_DEFINITIONS: usize = 30;
const OUTSTANDING: f64 = 1.3;
/// With hits in no more functions than this, one of them is the place that is sought.
const FEW_DEFINITIONS: usize = 5;
/// The callers of more functions would crowd out their source.
const MAX_WITH_CALLERS: usize = 16;
/// A function of this size is given whole if there is room, among few and among many. A longer one gets about as much.
const WHOLE_AMONG_FEW_BYTES: usize = 4000;
const WHOLE_AMONG_MANY_BYTES: usize = 2500;
/// What the bodies of the arms or branches that match may add to that.
const MAX_BLOCK_BYTES: usize = 5000;
/// A text that matches twice as often gives each of its functions a little over half the room.
const RARITY_EXPONENT: f64 = 0.75;
/// A match in its name makes a definition weigh this many times as much.
const NAME_WEIGHT: f64 = 4.0;
/// How many hits in templates and other files get the lines around them, and how many of those on each side.
const MAX_PASSAGES: usize = 3;
const CONTEXT_LINES: u32 = 3;
/// Longer lines are data, and the listed line is cut to the match.
const MAX_PASSAGE_BYTES: usize = 1500;

/// The hits that the reader most likely wants: those in source and templates, or else those of the first kind of file.
pub fn leading(hits: &[Hit]) -> Vec<&Hit> {
    let last = hits.first().map_or(FileKind::Other, |first| first.file.kind.max(FileKind::Other));
    hits.iter().take_while(|hit| hit.file.kind <= last).collect()
}

/// They share `budget` by weight. A pattern often has alternatives, and the rarer one says more.
pub fn definitions_around(snapshot: &Snapshot, hits: &[&Hit], budget: usize) -> Result<Vec<Excerpt>> {
    let mut requests = Request::around(snapshot, hits)?;
    let frequencies = frequencies(snapshot, hits)?;
    let rarest = |request: &Request| {
        let own = hits.iter().zip(&frequencies).filter(|(hit, _)| hit.is_in(&request.symbol));
        own.map(|(_, &frequency)| frequency).min().unwrap_or(1)
    };
    if requests.len() > FEW_DEFINITIONS {
        // A field's matching line says nearly all.
        requests.retain(|request| request.symbol.kind != SymbolKind::Field);
    }
    let most = if requests.len() <= FEW_DEFINITIONS { WHOLE_AMONG_FEW_BYTES } else { WHOLE_AMONG_MANY_BYTES };
    let claim = |request: &Request| {
        let (whole, lines) = (request.bytes(snapshot)?, request.focus.lines.len());
        let weight = (lines as f64).sqrt() / (rarest(request) as f64).powf(RARITY_EXPONENT);
        Ok(match request.has_match_in_name() {
            true => Claim { bytes: whole, weight: weight * NAME_WEIGHT },
            false => {
                let blocks = request.block_bytes(snapshot)?.min(MAX_BLOCK_BYTES);
                Claim {
                    bytes: whole.min(most * lines.isqrt() + blocks),
                    weight: weight * (1.0 + blocks as f64 / most as f64),
                }
            }
        })
    };
    let mut claims = requests.iter().map(claim).collect::<Result<Vec<_>>>()?;
    if requests.len() > MAX_DEFINITIONS {
        let mut weights: Vec<_> = claims.iter().map(|claim| claim.weight).collect();
        weights.sort_by(|a, b| b.total_cmp(a));
        let least = (weights[weights.len() / 2] * OUTSTANDING).max(weights[MAX_DEFINITIONS]);
        (requests, claims) = requests.into_iter().zip(claims).filter(|(_, claim)| claim.weight > least).unzip();
    }
    let sizes = allot(&claims, budget);
    let excerpt = |(request, size): (&Request, usize)| {
        let has_callers = requests.len() <= MAX_WITH_CALLERS || request.has_match_in_name();
        let neighbours = has_callers.then(|| Neighbours::callers_of(snapshot, &request.symbol)).transpose()?;
        Excerpt::new(
            snapshot,
            request,
            size,
            neighbours.filter(|it| !it.callers.is_empty() || it.possible_callers + it.hidden_calls > 0),
        )
    };
    requests.iter().zip(sizes).map(excerpt).collect()
}

/// For each hit, how many have matched the same text.
fn frequencies(snapshot: &Snapshot, hits: &[&Hit]) -> Result<Vec<usize>> {
    let matched = |hit: &&Hit| {
        let text = snapshot.text_at(&hit.file.info.path)?;
        Ok(text.as_str().get(hit.range.start as usize..hit.range.end as usize).map(str::to_lowercase))
    };
    let texts = hits.iter().map(matched).collect::<Result<Vec<_>>>()?;
    Ok(texts.iter().map(|text| texts.iter().filter(|other| *other == text).count()).collect())
}

/// The lines around the hits that lie in templates or outside the graph, if those are few.
pub fn passages_around(snapshot: &Snapshot, hits: &[&Hit]) -> Result<Vec<Passage>> {
    let mut outside = hits.to_vec();
    let has_no_functions = |hit: &Hit| hit.file.id.is_none() || hit.file.kind == FileKind::Template;
    outside.retain(|hit| has_no_functions(hit) && !hit.file.info.is_generated && !hit.file.is_withheld);
    if outside.len() > MAX_PASSAGES {
        return Ok(Vec::new());
    }
    let mut passages = Vec::new();
    for own in outside.chunk_by(|a, b| a.file.info.path == b.file.info.path) {
        let file = own[0].file.info.path.clone();
        let text = snapshot.text_at(&file)?;
        let lines = own.iter().map(|hit| hit.position.line);
        let around = lines.flat_map(|line| line.saturating_sub(CONTEXT_LINES)..=line + CONTEXT_LINES);
        let numbers: BTreeSet<_> = around.filter(|line| (1..=text.line_count()).contains(line)).collect();
        passages.push(Passage { file, is_whole_file: false, lines: Lines::of(&text, numbers) });
    }
    passages.retain(|passage| passage.lines.bytes() <= MAX_PASSAGE_BYTES);
    Ok(passages)
}
