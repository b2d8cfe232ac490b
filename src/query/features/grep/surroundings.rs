//! The code around the hits of a search, which saves the reader a second call. The fewer the hits, the more each gets.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::base::SymbolKind;
use crate::query::answer::{Excerpt, Neighbours, Passage, Request, allot};
use crate::query::lookup::source::Lines;
use crate::query::occurrences::{FileKind, Hit};
use crate::query::snapshot::Snapshot;

/// With hits in more functions, the reader wants a list. Then only the definitions of matching names are given.
const MAX_DEFINITIONS: usize = 30;
const MAX_NAMED_DEFINITIONS: usize = 8;
/// With hits in no more functions than this, one of them is the place that is sought.
const FEW_DEFINITIONS: usize = 5;
/// The callers of more functions would crowd out their source.
const MAX_WITH_CALLERS: usize = 12;
/// The share of the room that the definitions whose names match may take, if there are others.
const NAMED_PERCENT: usize = 60;
/// A function of this size is given whole, among few and among many. A longer one gets about as much.
const WHOLE_AMONG_FEW_BYTES: usize = 4000;
const WHOLE_AMONG_MANY_BYTES: usize = 1500;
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

pub fn definitions_around(snapshot: &Snapshot, hits: &[&Hit], budget: usize) -> Result<Vec<Excerpt>> {
    let mut requests = Request::around(snapshot, hits)?;
    if requests.len() > FEW_DEFINITIONS {
        // A field's matching line says nearly all.
        requests.retain(|request| request.symbol.kind != SymbolKind::Field);
    }
    if requests.len() > MAX_DEFINITIONS {
        requests.retain(Request::has_match_in_name);
        if requests.len() > MAX_NAMED_DEFINITIONS {
            return Ok(Vec::new());
        }
    }
    let most = if requests.len() <= FEW_DEFINITIONS { WHOLE_AMONG_FEW_BYTES } else { WHOLE_AMONG_MANY_BYTES };
    let mut sizes = requests.iter().map(|request| request.bytes(snapshot)).collect::<Result<Vec<_>>>()?;
    let (named, others): (Vec<_>, Vec<_>) = (0..requests.len()).partition(|&at| requests[at].has_match_in_name());
    others.iter().for_each(|&at| sizes[at] = sizes[at].min(most * requests[at].focus.lines.len().isqrt()));
    let mut spent = 0;
    for (group, budget) in
        [(&named, if others.is_empty() { budget } else { budget * NAMED_PERCENT / 100 }), (&others, budget)]
    {
        let most = allot(&group.iter().map(|&at| sizes[at]).collect::<Vec<_>>(), budget - spent);
        for &at in group {
            sizes[at] = sizes[at].min(most);
            spent += sizes[at];
        }
    }
    let excerpt = |(request, size): (&Request, usize)| {
        let has_callers = requests.len() <= MAX_WITH_CALLERS || request.has_match_in_name();
        let neighbours = has_callers.then(|| Neighbours::callers_of(snapshot, &request.symbol)).transpose()?;
        Excerpt::new(snapshot, request, size, neighbours.filter(|it| !it.callers.is_empty() || it.possible_callers > 0))
    };
    requests.iter().zip(sizes).map(excerpt).collect()
}

/// The lines around the hits that lie outside the graph, if those are few.
pub fn passages_around(snapshot: &Snapshot, hits: &[&Hit]) -> Result<Vec<Passage>> {
    let mut outside = hits.to_vec();
    outside.retain(|hit| hit.file.id.is_none() && !hit.file.info.is_generated && !hit.file.is_withheld);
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
