//! What a reader of a path would look up next: the code along it, and where else its calls can lead.

use anyhow::Result;

use crate::base::{Use, Via};
use crate::query::answer::{Claim, Definition, Excerpt, List, MatchReason, Page, Request, allot};
use crate::query::lookup::members::is_callable;
use crate::query::lookup::{graph, order};
use crate::query::snapshot::Snapshot;

/// A shorter path answers whether two functions connect, and its lines say enough. So does the line of a short
/// function.
const MIN_STEPS: usize = 3;
const MIN_LINES: u32 = 6;
/// A longer path would leave each function too little.
const MAX_STEPS: usize = 16;
/// What the code may take in all, and that of one function.
const TOTAL_BYTES: usize = 9000;
const FUNCTION_BYTES: usize = 2000;
const MAX_ALTERNATIVES: usize = 4;

/// The functions on a path, each cut to the lines around its call.
pub fn along(snapshot: &Snapshot, path: &[Use]) -> Result<Vec<Excerpt>> {
    let Some(last) = path.last().filter(|_| (MIN_STEPS..=MAX_STEPS).contains(&path.len())) else {
        return Ok(Vec::new());
    };
    let steps = path.iter().map(|call| (call.caller, Some(call.position.line))).chain([(last.target, None)]);
    let mut requests = Vec::new();
    for (id, line) in steps {
        let mut request = Request::new(snapshot.symbol(id)?, MatchReason::OnPath);
        request.focus.lines.extend(line);
        let is_long = request.symbol.end.line - request.symbol.start.line + 1 >= MIN_LINES;
        requests.extend((is_long && is_callable(request.symbol.kind)).then_some(request));
    }
    let claim = |request: &Request| Ok(Claim::equal(request.bytes(snapshot)?.min(FUNCTION_BYTES)));
    let sizes = allot(&requests.iter().map(claim).collect::<Result<Vec<_>>>()?, TOTAL_BYTES);
    requests.iter().zip(sizes).map(|(request, size)| Excerpt::new(snapshot, request, size, None)).collect()
}

/// A path takes one of the overrides that a call can reach, and the program may take another.
pub fn alternatives(snapshot: &Snapshot, step: &Use) -> Result<List<Definition>> {
    let mut others = Vec::new();
    if step.via == Via::Dispatch {
        for call in graph::calls_by(snapshot, step.caller)? {
            let is_other = call.position == step.position && call.via == Via::Dispatch && call.target != step.target;
            if is_other && !snapshot.file_of(call.target)?.is_test {
                others.push(snapshot.store.symbol(call.target)?);
            }
        }
    }
    Page::first(MAX_ALTERNATIVES).of(&order::by_likelihood(snapshot, others)?, |other| Definition::new(snapshot, other))
}
