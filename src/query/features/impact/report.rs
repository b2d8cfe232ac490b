//! The answer of `impact`, and how each of its entries is described.

use anyhow::Result;
use serde::Serialize;

use super::breaks::BrokenSymbol;
use super::change_set::Unanalysed;
use super::dependents::{DependencyKind, Reach};
use super::risk::{Risk, rounded};
use super::selection::TestSelection;
use crate::base::{RelPathBuf, SymbolId, SymbolKind};
use crate::query::answer::{Definition, List, Page, Site};
use crate::query::snapshot::Snapshot;

/// Each entry is long, so lists are shorter than elsewhere.
pub const DEFAULT_LIMIT: usize = 10;
/// The mentions of a removed symbol take one line, unless the caller gives a limit.
const MAX_MENTIONS: usize = 5;
#[derive(Debug, Serialize)]
pub struct Impact {
    /// The risk of the riskiest changed symbol, or 1 if the change leaves a use dangling or a call that does not fit.
    pub risk: f64,
    pub changed: List<ChangedSymbol>,
    /// The symbols that the change deletes, renames or makes less visible.
    pub removed: List<RemovedSymbol>,
    /// The symbols whose new parameters some calls do not fit.
    pub redeclared: List<RedeclaredSymbol>,
    /// The changed sources whose effect is not known. This list is never paged.
    pub unanalysed: Vec<Unanalysed>,
    /// Without tests, and the highest score first.
    pub affected: List<AffectedSymbol>,
    pub affected_files: usize,
    pub tests: TestSelection,
    /// Whether the search ended by itself. If not, the totals are lower bounds.
    pub is_complete: bool,
}

impl Impact {
    pub fn is_change(&self) -> bool {
        self.changed.total + self.removed.total + self.redeclared.total > 0
    }
}

#[derive(Debug, Serialize)]
pub struct ChangedSymbol {
    pub symbol: Definition,
    #[serde(flatten)]
    pub risk: Risk,
}

#[derive(Debug, Serialize)]
pub struct RemovedSymbol {
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: RelPathBuf,
    pub dangling: List<Site>,
    /// Other lines that have its name, such as comments, docs and code whose meaning is not known.
    pub mentions: List<Mention>,
}

impl RemovedSymbol {
    pub fn new(snapshot: &Snapshot, broken: &BrokenSymbol, page: Page) -> Result<Self> {
        let mention = |(file, line): &(RelPathBuf, u32)| Ok(Mention { file: file.clone(), line: *line });
        Ok(Self {
            qualified: broken.qualified.clone(),
            kind: broken.kind,
            file: broken.file.clone(),
            dangling: broken_sites(snapshot, broken, page)?,
            mentions: inner_page(page, MAX_MENTIONS).of(&broken.mentions, mention)?,
        })
    }
}

/// A line that has a removed symbol's name. It has no text, since the line may hold a setting's value.
#[derive(Debug, Serialize)]
pub struct Mention {
    pub file: RelPathBuf,
    pub line: u32,
}

#[derive(Debug, Serialize)]
pub struct RedeclaredSymbol {
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: RelPathBuf,
    pub misfits: List<Site>,
}

impl RedeclaredSymbol {
    pub fn new(snapshot: &Snapshot, broken: &BrokenSymbol, page: Page) -> Result<Self> {
        let misfits = broken_sites(snapshot, broken, page)?;
        Ok(Self { qualified: broken.qualified.clone(), kind: broken.kind, file: broken.file.clone(), misfits })
    }
}

#[derive(Debug, Serialize)]
pub struct AffectedSymbol {
    pub symbol: Definition,
    pub score: f64,
    /// From the symbol to the change.
    pub chain: Vec<ChainLink>,
}

impl AffectedSymbol {
    pub fn new(snapshot: &Snapshot, reach: &Reach, id: SymbolId, score: f32) -> Result<Self> {
        let links = reach.chain(id).map(|(before, edge)| {
            let symbol = snapshot.symbol(before)?.qualified.clone();
            Ok(ChainLink { relation: edge.relation, is_guess: edge.is_guess, symbol })
        });
        Ok(Self {
            symbol: Definition::of(snapshot, id)?,
            score: rounded(score.into()),
            chain: links.collect::<Result<_>>()?,
        })
    }
}

#[derive(Debug, Serialize)]
pub struct ChainLink {
    pub relation: DependencyKind,
    pub is_guess: bool,
    /// The qualified name of what the one before depends on.
    pub symbol: String,
}

fn broken_sites(snapshot: &Snapshot, broken: &BrokenSymbol, page: Page) -> Result<List<Site>> {
    inner_page(page, DEFAULT_LIMIT).of(&broken.places, |place| place.site(snapshot))
}

/// A list inside an entry starts at its first item, whichever page the entry is on.
fn inner_page(outer: Page, default_limit: usize) -> Page {
    Page { offset: 0, limit: if outer.has_explicit_limit { outer.limit } else { default_limit }, ..outer }
}
