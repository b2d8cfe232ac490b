//! What a change reaches, how risky it is, and which tests can run it.

mod breaks;
mod change;
mod markdown;
mod risk;
mod selection;
mod spread;
mod text;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::answer::{Definition, List, Site};
use super::{Answer, Page, Snapshot};
use crate::base::{SymbolId, SymbolKind};
use crate::workspace::Git;
use breaks::Broken;
pub use change::Change;
use change::{ChangeError, Touched};
pub use markdown::Markdown;
use risk::{Risk, rounded};
pub use selection::TestSelection;
use spread::{Dependents, Reach, Relation};

/// Bounds the search, so that a change to a hub is answered as quickly as any. One unit is about one edge.
const WORK: usize = 16_000;
/// How much each changed symbol's own search may take, at the least and in all.
const MIN_RISK_WORK: usize = 150;
const ALL_RISK_WORK: usize = 12_000;
/// What is reached more faintly is counted for tests, and not listed as affected.
const WORTH_LISTING: f32 = 0.2;
const RECENT_COMMITS: usize = 200;
/// Each entry is long, so lists are shorter than elsewhere.
const DEFAULT_LIMIT: usize = 10;
const MENTIONS_SHOWN: usize = 5;

#[derive(Debug, Serialize)]
pub struct Impact {
    /// That of the riskiest changed symbol, or 1 if the change leaves a use dangling or a call that does not fit.
    pub risk: f64,
    pub changed: List<Changed>,
    /// Those that the change deletes, renames or puts out of their users' reach.
    pub removed: List<Gone>,
    /// Those whose new parameters some calls do not fit.
    pub redeclared: List<Redeclared>,
    /// All changed sources of which it is not known what they break.
    pub unanalysed: Vec<Unanalysed>,
    /// Tests apart, and the strongest first.
    pub affected: List<Affected>,
    pub affected_files: usize,
    pub tests: TestSelection,
    /// Whether the search ended by itself. If not, the totals are lower bounds.
    pub is_complete: bool,
}

#[derive(Debug, Serialize)]
pub struct Changed {
    pub symbol: Definition,
    #[serde(flatten)]
    pub risk: Risk,
}

#[derive(Debug, Serialize)]
pub struct Gone {
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: String,
    pub dangling: List<Site>,
    /// Other lines that have its name, such as comments, docs and code whose meaning is not known.
    pub mentions: List<Mention>,
}

/// It has no text, since the line may hold a setting's value.
#[derive(Debug, Serialize)]
pub struct Mention {
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Serialize)]
pub struct Redeclared {
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: String,
    pub misfits: List<Site>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Unanalysed {
    pub file: String,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub struct Affected {
    pub symbol: Definition,
    pub score: f64,
    /// From the symbol to the change.
    pub chain: Vec<Link>,
}

#[derive(Debug, Serialize)]
pub struct Link {
    pub relation: Relation,
    pub is_guess: bool,
    /// The qualified name of what the one before depends on.
    pub symbol: String,
}

pub fn impact(snapshot: &Snapshot, change: &Change, page: Page) -> Result<Answer<Impact>> {
    let page = if page.is_chosen { page } else { Page { limit: DEFAULT_LIMIT, ..page } };
    let (churn, trouble) = match churn_of(snapshot) {
        Ok(churn) => (churn, None),
        Err(error) => (FxHashMap::default(), Some(format!("Recent commits add nothing to the risk: {error:#}."))),
    };
    let mut answer = answer_for(snapshot, change, |touched| {
        let dependents = Dependents::new(snapshot);
        let reach = dependents.spread(seeds(touched), WORK, |_, _, _| true)?;
        let changed = by_risk(&dependents, touched, &churn)?;
        let mut removed: Vec<_> = touched.breaks.removed.iter().collect();
        removed.sort_by_key(|gone| (gone.places.is_empty(), gone.mentions.is_empty()));
        let is_broken = touched.breaks.places().next().is_some();
        let affected = by_score(snapshot, &reach)?;
        let mut files: Vec<_> = affected.iter().map(|(id, _)| id.file()).collect();
        files.sort_unstable();
        files.dedup();
        let ids: Vec<_> = touched.symbols.iter().map(|symbol| symbol.id).collect();
        let tests = if reach.is_cut {
            dependents.ranked(dependents.tests_in(&reach)?, &ids)?
        } else {
            dependents.tests_of(&seed_ids(touched))?
        };
        let inner = |limit| Page { offset: 0, limit: if page.is_chosen { page.limit } else { limit }, ..page };
        let sites = |broken: &Broken| inner(DEFAULT_LIMIT).of(&broken.places, |place| place.site(snapshot));
        Ok(Impact {
            risk: if is_broken { 1.0 } else { changed.first().map_or(0.0, |(_, risk)| risk.risk) },
            changed: page
                .of(&changed, |(id, risk)| Ok(Changed { symbol: snapshot.definition_of(*id)?, risk: risk.clone() }))?,
            removed: page.of(&removed, |gone| {
                let mention = |(file, line): &(String, u32)| Ok(Mention { file: file.clone(), line: *line });
                Ok(Gone {
                    qualified: gone.qualified.clone(),
                    kind: gone.kind,
                    file: gone.file.clone(),
                    dangling: sites(gone)?,
                    mentions: inner(MENTIONS_SHOWN).of(&gone.mentions, mention)?,
                })
            })?,
            redeclared: page.of(&touched.breaks.redeclared, |it| {
                Ok(Redeclared {
                    qualified: it.qualified.clone(),
                    kind: it.kind,
                    file: it.file.clone(),
                    misfits: sites(it)?,
                })
            })?,
            unanalysed: touched.unanalysed.clone(),
            affected: page.of(&affected, |&(id, score)| {
                let links = reach.chain(id).map(|(before, step)| {
                    Ok(Link {
                        relation: step.relation,
                        is_guess: step.is_guess,
                        symbol: snapshot.symbol(before)?.qualified.clone(),
                    })
                });
                Ok(Affected {
                    symbol: snapshot.definition_of(id)?,
                    score: rounded(score.into()),
                    chain: links.collect::<Result<_>>()?,
                })
            })?,
            affected_files: files.len(),
            tests: snapshot.selection(&tests, &touched.paths, page)?,
            is_complete: !reach.is_cut,
        })
    })?;
    answer.notes.extend(trouble.filter(|_| answer.total > 0));
    Ok(answer)
}

/// All of them, unless the caller sets a limit: a runner that is given a part would pass too easily.
pub fn tests(snapshot: &Snapshot, change: &Change, page: Page) -> Result<Answer<TestSelection>> {
    let page = if page.is_chosen { page } else { Page { limit: usize::MAX, ..page } };
    let (files, code) = selection::named_files(snapshot, change)?;
    answer_for(snapshot, code.as_ref().unwrap_or(change), |touched| {
        let paths = [&files[..], &touched.paths].concat();
        snapshot.selection(&Dependents::new(snapshot).tests_of(&seed_ids(touched))?, &paths, page)
    })
}

/// Every symbol that a change reaches, with its score. The changed ones have 1.
pub fn reach_of(snapshot: &Snapshot, change: &Change) -> Result<Vec<(SymbolId, f64)>> {
    let answer = answer_for(snapshot, change, |touched| {
        Dependents::new(snapshot).spread(seeds(touched), usize::MAX, |_, _, score| score >= WORTH_LISTING)
    })?;
    let Some(reach) = answer.matches.first() else {
        anyhow::bail!(answer.reason.unwrap_or_else(|| format!("nothing in the index is named `{}`", answer.query)));
    };
    let mut scores: Vec<_> = reach.symbols.iter().map(|(&id, reached)| (id, rounded(reached.score.into()))).collect();
    scores.sort_unstable_by_key(|&(id, _)| id);
    Ok(scores)
}

fn answer_for<T>(snapshot: &Snapshot, change: &Change, work: impl FnOnce(&Touched) -> Result<T>) -> Result<Answer<T>> {
    let query = if let Change::Named(names) = change { names.join(" ") } else { String::new() };
    match Touched::by(snapshot, change)? {
        Err(ChangeError::UnknownName(name)) => snapshot.answer(&name, 0, Vec::new()),
        Err(ChangeError::Reason(reason)) => Ok(Answer::declined(&query, reason)),
        Ok(touched) => {
            let mut answer = snapshot.answer(&query, 1, vec![work(&touched)?])?;
            let unanalysed = touched.unanalysed.iter().map(Unanalysed::to_string);
            answer.notes.splice(..0, unanalysed.chain(touched.notes.into_iter().take(DEFAULT_LIMIT)));
            Ok(answer)
        }
    }
}

/// What has changed, and what still names something that is gone.
fn seeds(touched: &Touched) -> impl Iterator<Item = (SymbolId, f32)> {
    let broken = touched.breaks.places().filter_map(|place| place.caller());
    let others = touched.doomed.iter().chain(&touched.breaks.mentioners).copied();
    touched.symbols.iter().map(|symbol| symbol.id).chain(broken).chain(others).map(|id| (id, 1.0))
}

fn seed_ids(touched: &Touched) -> Vec<SymbolId> {
    seeds(touched).map(|(id, _)| id).collect()
}

/// How many of the recent commits have changed each file. A project need not be in git.
fn churn_of(snapshot: &Snapshot) -> Result<FxHashMap<String, usize>> {
    let (root, mut churn) = (&snapshot.workspace.root, FxHashMap::default());
    if Git::top_above(root).is_some() {
        let paths = Git::at(root)?.lately_changed(RECENT_COMMITS)?;
        paths.into_iter().for_each(|path| *churn.entry(path).or_default() += 1);
    }
    Ok(churn)
}

fn by_risk(
    dependents: &Dependents,
    touched: &Touched,
    churn: &FxHashMap<String, usize>,
) -> Result<Vec<(SymbolId, Risk)>> {
    let work = (ALL_RISK_WORK / touched.symbols.len().max(1)).max(MIN_RISK_WORK);
    let risks = touched.symbols.iter().map(|symbol| Ok((symbol.id, dependents.risk_of(symbol, churn, work)?)));
    let mut risks = risks.collect::<Result<Vec<_>>>()?;
    risks.sort_by(|(_, a), (_, b)| b.risk.total_cmp(&a.risk));
    Ok(risks)
}

fn by_score(snapshot: &Snapshot, reach: &Reach) -> Result<Vec<(SymbolId, f32)>> {
    let mut keyed = Vec::new();
    for (&id, reached) in reach.symbols.iter().filter(|(_, it)| it.through.is_some() && it.score >= WORTH_LISTING) {
        let file = snapshot.file_of(id)?;
        if !file.is_test && snapshot.symbol(id)?.kind != SymbolKind::Test {
            keyed.push((reached.score, file, snapshot.symbol(id)?.position, id));
        }
    }
    keyed.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (&a.1, a.2).cmp(&(&b.1, b.2))));
    Ok(keyed.into_iter().map(|(score, .., id)| (id, score)).collect())
}
