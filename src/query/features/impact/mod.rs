//! What a change reaches, how risky it is, and which tests can run it.

mod breaks;
mod change;
mod change_set;
mod dependents;
mod markdown;
mod report;
mod risk;
mod selection;
mod text;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{RelPathBuf, SymbolId};
use crate::query::answer::{Answer, Definition, Page};
use crate::query::lookup::narrowing;
use crate::query::snapshot::Snapshot;
use crate::workspace::Git;
pub use change::Change;
use change_set::{ChangeError, ChangeSet, Unanalysed};
use dependents::{Dependents, Reach};
pub use markdown::Markdown;
use report::{AffectedSymbol, ChangedSymbol, DEFAULT_LIMIT, Impact, RedeclaredSymbol, RemovedSymbol};
use risk::{Risk, RiskModel, rounded};
use selection::{TestCandidate, TestSelection, named_files, rank_tests, select_tests, tests_in, tests_reaching};

/// Bounds the search, so that a change to a hub is answered as quickly as any. One unit is about one edge.
const MAX_WORK: usize = 16_000;
/// The search for a changed symbol's risk gets at least this much work, however many symbols change.
const MIN_RISK_WORK: usize = 150;
/// The work that the changed symbols share for those searches, so that a large change is answered quickly too.
const MAX_TOTAL_RISK_WORK: usize = 12_000;
/// A symbol with a lower score still leads to tests, but is not listed as affected.
const MIN_LISTED_SCORE: f32 = 0.2;
/// How many commits are read for each file's churn. Older ones say little about today's risk.
const MAX_RECENT_COMMITS: usize = 200;

/// What a change breaks and reaches, and its risk.
pub fn impact(snapshot: &Snapshot, change: &Change, page: Page) -> Result<Answer<Impact>> {
    let page = page.or_limit(DEFAULT_LIMIT);
    let (churn, churn_note) = match churn_of(snapshot) {
        Ok(churn) => (churn, None),
        Err(error) => (FxHashMap::default(), Some(format!("Recent commits add nothing to the risk: {error:#}."))),
    };
    let mut answer = answer_for(snapshot, change, |changes| impact_of(snapshot, changes, &churn, page))?;
    answer.notes.extend(churn_note.filter(|_| answer.total > 0));
    Ok(answer)
}

/// The tests that can run a change. All are listed unless the caller gives a limit, since a part could pass by luck.
pub fn tests(snapshot: &Snapshot, change: &Change, page: Page) -> Result<Answer<TestSelection>> {
    let page = page.or_limit(usize::MAX);
    let (files, code) = named_files(snapshot, change)?;
    answer_for(snapshot, code.as_ref().unwrap_or(change), |changes| {
        let paths = [&files[..], &changes.paths].concat();
        let dependents = Dependents::new(snapshot);
        let tests = admitted(&dependents, changes, tests_reaching(&dependents, &seed_ids(changes))?)?;
        select_tests(snapshot, &tests, &paths, page)
    })
}

/// Every symbol that a change reaches, with its score. The changed ones have 1.
pub fn reach_of(snapshot: &Snapshot, change: &Change) -> Result<Vec<(SymbolId, f64)>> {
    let answer = answer_for(snapshot, change, |changes| {
        Dependents::new(snapshot).propagate(seeds(changes), usize::MAX, |_, _, score| score >= MIN_LISTED_SCORE)
    })?;
    let Some(reach) = answer.matches.first() else {
        anyhow::bail!(answer.reason.unwrap_or_else(|| format!("nothing in the index is named `{}`", answer.query)));
    };
    let mut scores: Vec<_> = reach.symbols.iter().map(|(&id, reached)| (id, rounded(reached.score.into()))).collect();
    scores.sort_unstable_by_key(|&(id, _)| id);
    Ok(scores)
}

fn answer_for<T>(
    snapshot: &Snapshot,
    change: &Change,
    work: impl FnOnce(&ChangeSet) -> Result<T>,
) -> Result<Answer<T>> {
    let query = if let Change::Named(names) = change { names.join(" ") } else { String::new() };
    match ChangeSet::new(snapshot, change)? {
        Err(ChangeError::UnknownName(name)) => Answer::new(snapshot, &name, 0, Vec::new()),
        Err(ChangeError::Reason(reason)) => Ok(Answer::declined(&query, reason)),
        Ok(changes) => {
            let mut answer = Answer::new(snapshot, &query, 1, vec![work(&changes)?])?;
            let unanalysed = changes.unanalysed.iter().map(Unanalysed::to_string);
            answer.notes.splice(..0, unanalysed.chain(changes.notes.into_iter().take(DEFAULT_LIMIT)));
            Ok(answer)
        }
    }
}

fn impact_of(
    snapshot: &Snapshot,
    changes: &ChangeSet,
    churn: &FxHashMap<RelPathBuf, usize>,
    page: Page,
) -> Result<Impact> {
    let dependents = Dependents::new(snapshot);
    let reach = dependents.propagate(seeds(changes), MAX_WORK, |_, _, _| true)?;
    let changed = by_risk(&dependents, changes, churn)?;
    let mut removed: Vec<_> = changes.breaks.removed.iter().collect();
    removed.sort_by_key(|removed| (removed.places.is_empty(), removed.mentions.is_empty()));
    let is_broken = changes.breaks.places().next().is_some();
    let affected = narrowing::keep(by_score(snapshot, &reach)?, |&(id, _)| {
        narrowing::admits_symbol_if(snapshot, &*snapshot.symbol(id)?, !reach.chain(id).any(|(_, edge)| edge.is_guess))
    })?;
    let affected_files: FxHashSet<_> = affected.iter().map(|(id, _)| id.file()).collect();
    let tests = if reach.is_cut {
        let ids: Vec<_> = changes.symbols.iter().map(|symbol| symbol.id).collect();
        rank_tests(&dependents, tests_in(&dependents, &reach)?, &ids)?
    } else {
        tests_reaching(&dependents, &seed_ids(changes))?
    };
    let tests = admitted(&dependents, changes, tests)?;
    Ok(Impact {
        risk: if is_broken { 1.0 } else { changed.first().map_or(0.0, |(_, risk)| risk.risk) },
        changed: page.of(&changed, |(id, risk)| {
            Ok(ChangedSymbol { symbol: Definition::of(snapshot, *id)?, risk: risk.clone() })
        })?,
        removed: page.of(&removed, |broken| RemovedSymbol::new(snapshot, broken, page))?,
        redeclared: page.of(&changes.breaks.redeclared, |broken| RedeclaredSymbol::new(snapshot, broken, page))?,
        unanalysed: changes.unanalysed.clone(),
        affected: page.of(&affected, |&(id, score)| AffectedSymbol::new(snapshot, &reach, id, score))?,
        affected_files: affected_files.len(),
        tests: select_tests(snapshot, &tests, &changes.paths, page)?,
        is_complete: !reach.is_cut,
    })
}

/// The tests that the question's filter lists. A test is certain if a chain with no guess leads to it.
fn admitted(dependents: &Dependents, changes: &ChangeSet, tests: Vec<TestCandidate>) -> Result<Vec<TestCandidate>> {
    let snapshot = dependents.snapshot;
    let follow = || dependents.propagate(seeds(changes), usize::MAX, |_, edge, _| edge.runs() && !edge.is_guess);
    let certain = snapshot.filter().is_certain_only.then(follow).transpose()?;
    narrowing::keep(tests, |candidate| {
        let is_certain = certain.as_ref().is_none_or(|certain| certain.symbols.contains_key(&candidate.test));
        narrowing::admits_symbol_if(snapshot, &*snapshot.symbol(candidate.test)?, is_certain)
    })
}

/// What has changed, and what still names something that is gone.
fn seeds(changes: &ChangeSet) -> impl Iterator<Item = (SymbolId, f32)> {
    let broken = changes.breaks.places().filter_map(|place| place.caller());
    let others = changes.pending_removals.iter().chain(&changes.breaks.mentioners).copied();
    changes.symbols.iter().map(|symbol| symbol.id).chain(broken).chain(others).map(|id| (id, 1.0))
}

fn seed_ids(changes: &ChangeSet) -> Vec<SymbolId> {
    seeds(changes).map(|(id, _)| id).collect()
}

/// How many of the recent commits have changed each file. A project need not be in git.
fn churn_of(snapshot: &Snapshot) -> Result<FxHashMap<RelPathBuf, usize>> {
    let (root, mut churn) = (&snapshot.workspace.root, FxHashMap::default());
    if Git::top_above(root).is_some() {
        let paths = Git::at(root)?.lately_changed(MAX_RECENT_COMMITS)?;
        paths.into_iter().for_each(|path| *churn.entry(path).or_default() += 1);
    }
    Ok(churn)
}

fn by_risk(
    dependents: &Dependents,
    changes: &ChangeSet,
    churn: &FxHashMap<RelPathBuf, usize>,
) -> Result<Vec<(SymbolId, Risk)>> {
    let work = (MAX_TOTAL_RISK_WORK / changes.symbols.len().max(1)).max(MIN_RISK_WORK);
    let model = RiskModel::new(dependents, churn);
    let risks = changes.symbols.iter().map(|symbol| Ok((symbol.id, model.risk_of(symbol, work)?)));
    let mut risks = risks.collect::<Result<Vec<_>>>()?;
    risks.sort_by(|(_, a), (_, b)| b.risk.total_cmp(&a.risk));
    Ok(risks)
}

fn by_score(snapshot: &Snapshot, reach: &Reach) -> Result<Vec<(SymbolId, f32)>> {
    let mut keyed = Vec::new();
    for (&id, reached) in reach.symbols.iter().filter(|(_, it)| it.through.is_some() && it.score >= MIN_LISTED_SCORE) {
        let file = snapshot.file_of(id)?;
        if !narrowing::is_in_test(snapshot, id)? {
            keyed.push((reached.score, file, snapshot.symbol(id)?.position, id));
        }
    }
    keyed.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (&a.1, a.2).cmp(&(&b.1, b.2))));
    Ok(keyed.into_iter().map(|(score, .., id)| (id, score)).collect())
}
