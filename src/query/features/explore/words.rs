//! What a question's words lead to: the files in the order of their likelihood, and the lines that are worth showing.

use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::base::{RelPathBuf, Symbol, SymbolKind};
use crate::query::answer::{Focus, MatchReason, Passage, Request, Shown};
use crate::query::find;
use crate::query::lookup::narrowing;
use crate::query::lookup::source::Lines;
use crate::query::snapshot::Snapshot;
use crate::search::{Description, FileKind, Ranked, Ranking, likeliest_files, markdown};
use crate::store::PieceRole;

/// How many of the best pieces can be shown or named.
const MAX_PIECES: usize = 60;
/// A piece that is this much less likely than the best is noise, even if there is room for it.
const MIN_RELATIVE_LIKELIHOOD: f64 = 0.004;
/// How many are given where no piece has any of the words.
const MAX_NEAREST: usize = 5;
/// How many files are listed, and how many places in each.
const MAX_FILES: usize = 8;
const MAX_PLACES: usize = 3;
/// With fewer files, the excerpts are their own list.
const MIN_FILES: usize = 3;
/// How many of the names in a passage of a document are looked up.
const MAX_MENTIONS: usize = 12;
/// An excerpt's heading and its marks of gaps take about this much.
const FRAMING_BYTES: usize = 170;

#[derive(Default)]
pub struct WordMatches {
    /// The best first.
    pieces: Vec<Ranked>,
    description: Description,
    pub notes: Vec<String>,
}

/// A file that matches, with its best places.
#[derive(Debug, Serialize)]
pub struct FileMatch {
    pub file: RelPathBuf,
    pub places: Vec<Place>,
}

#[derive(Debug, Serialize)]
pub struct Place {
    /// Of the definition around the line, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub qualified: Option<String>,
    pub line: u32,
}

/// Lines of one definition, or of a file that has none.
pub struct Chosen {
    pub file: RelPathBuf,
    symbol: Option<Rc<Symbol>>,
    reason: MatchReason,
    stretches: Vec<RangeInclusive<u32>>,
    pub bytes: usize,
}

impl WordMatches {
    pub fn new(snapshot: &Snapshot, description: Description, ranking: Ranking) -> Result<Self> {
        snapshot.count_hidden(&ranking)?;
        let Ranking { mut pieces, note, .. } = ranking;
        let mut notes = Vec::from_iter(note);
        if !pieces.is_empty() && !pieces.iter().any(|ranked| ranked.has_words) {
            notes.push("No file has any of these words. This is only what lies nearest in meaning.".to_owned());
            pieces.truncate(MAX_NEAREST);
        }
        // Imports are worth reading only if nothing matches better.
        let mut is_best = true;
        pieces.retain(|ranked| std::mem::take(&mut is_best) || ranked.piece.role != PieceRole::Imports);
        Ok(Self { pieces, description, notes })
    }

    /// Keeps the matches that have some of the `prose`, and not only the names that were asked for with it.
    pub fn require(&mut self, snapshot: &Snapshot, prose: &str) -> Result<()> {
        let (prose, best) = (Description::new(prose), self.pieces.drain(..).take(MAX_PIECES).collect());
        let has_prose = |ranked: &Ranked| Ok(lines_of(snapshot, ranked)?.0.iter().any(|it| prose.is_in(&it.text)));
        self.pieces = narrowing::keep(best, has_prose)?;
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    fn likely(&self) -> &[Ranked] {
        let least = self.pieces.first().map_or(0.0, |best| best.likelihood * MIN_RELATIVE_LIKELIHOOD);
        &self.pieces[..self.pieces.partition_point(|it| it.likelihood >= least).min(MAX_PIECES)]
    }

    pub fn files(&self, snapshot: &Snapshot) -> Result<Vec<FileMatch>> {
        let (mut files, least) = (Vec::new(), self.likely().last().map_or(0.0, |last| last.likelihood));
        for file in likeliest_files(&self.pieces).into_iter().take(MAX_FILES) {
            let (mut places, mut owners) = (Vec::new(), Vec::new());
            for ranked in self.pieces.iter().filter(|ranked| ranked.path == *file) {
                let is_likely = places.is_empty() || ranked.likelihood >= least;
                if is_likely && places.len() < MAX_PLACES && !owners.contains(&ranked.piece.owner) {
                    owners.push(ranked.piece.owner);
                    let symbol = find::owner_of(snapshot, ranked, &self.description)?
                        .filter(|symbol| symbol.kind != SymbolKind::File);
                    places.push(Place { qualified: symbol.map(|it| it.qualified.clone()), line: ranked.line });
                }
            }
            files.push(FileMatch { file: file.clone(), places });
        }
        Ok(if files.len() < MIN_FILES { Vec::new() } else { files })
    }

    /// Drops the best `count` definitions and passages.
    pub fn skip(&mut self, count: usize) {
        let mut skipped = FxHashSet::default();
        self.pieces.retain(|ranked| {
            let owner = (ranked.path.clone(), ranked.piece.owner);
            skipped.extend((skipped.len() < count).then(|| owner.clone()));
            !skipped.contains(&owner)
        });
    }

    /// Drops the matches in definitions that the answer lists anyway.
    pub fn leave_out(&mut self, snapshot: &Snapshot, listed: &[Request]) -> Result<()> {
        for Request { symbol, .. } in listed.iter().filter(|request| request.symbol.id.file().is_some()) {
            let file = snapshot.file_of(symbol.id)?;
            self.pieces.retain(|ranked| ranked.path != file.path || ranked.piece.owner != symbol.id.key());
        }
        Ok(())
    }

    /// All that match, for a caller who pages through them.
    pub fn all(&self, snapshot: &Snapshot) -> Result<Vec<Chosen>> {
        self.by_owner(snapshot, self.pieces.iter().map(|ranked| (ranked, 0)))
    }

    /// The pieces that make the most of `room`: the best, and then the likeliest for their size.
    pub fn choose(&self, snapshot: &Snapshot, shown: &Shown, mut room: usize) -> Result<Vec<Chosen>> {
        let mut sized = Vec::new();
        for ranked in self.likely() {
            let lines = lines_of(snapshot, ranked)?;
            if !lines.0.iter().all(|line| shown.has(&ranked.path, line.number)) {
                sized.push((ranked, lines.bytes()));
            }
        }
        let worth = |&(ranked, bytes): &(&Ranked, usize)| ranked.likelihood / (bytes + FRAMING_BYTES) as f64;
        sized.get_mut(1..).unwrap_or_default().sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut owners = FxHashSet::default();
        sized.retain(|&(ranked, bytes)| {
            let owner = (&ranked.path, ranked.piece.owner);
            let left = room.checked_sub(bytes + if owners.contains(&owner) { 0 } else { FRAMING_BYTES });
            owners.extend(left.map(|_| owner));
            left.inspect(|&left| room = left).is_some()
        });
        sized.sort_by(|a, b| b.0.likelihood.total_cmp(&a.0.likelihood));
        self.by_owner(snapshot, sized)
    }

    /// Joins the pieces of each definition, at the place of the first. Each comes with its bytes.
    fn by_owner<'p>(
        &self,
        snapshot: &Snapshot,
        pieces: impl IntoIterator<Item = (&'p Ranked, usize)>,
    ) -> Result<Vec<Chosen>> {
        let (mut chosen, mut places) = (Vec::new(), FxHashMap::default());
        for (ranked, bytes) in pieces {
            let at = *places.entry((&ranked.path, ranked.piece.owner)).or_insert(chosen.len());
            if at == chosen.len() {
                let symbol = find::owner_of(snapshot, ranked, &self.description)?;
                let reason = if ranked.has_words { MatchReason::Words } else { MatchReason::Meaning };
                chosen.push(Chosen { file: ranked.path.clone(), symbol, reason, stretches: Vec::new(), bytes: 0 });
            }
            chosen[at].stretches.push(stretch_of(ranked));
            chosen[at].bytes += bytes;
        }
        Ok(chosen)
    }
}

impl Chosen {
    pub fn lines(&self) -> impl Iterator<Item = u32> {
        self.stretches.iter().cloned().flatten()
    }

    /// `None` for a file that is not in the graph.
    pub fn request(&self) -> Option<Request> {
        let symbol = self.symbol.clone()?;
        let stretches = if symbol.kind == SymbolKind::Setting { Vec::new() } else { self.stretches.clone() };
        Some(Request { symbol, reason: self.reason, focus: Focus { stretches, ..Focus::default() } })
    }
}

/// The symbols that the passages of documents name in backquotes, where a name leaves no doubt.
pub fn documented(snapshot: &Snapshot, passages: &[Passage]) -> Result<Vec<Symbol>> {
    let mut symbols = Vec::new();
    for Passage { lines, .. } in passages.iter().filter(|passage| markdown::is_one(&passage.file)) {
        let text: String = lines.0.iter().flat_map(|line| [&line.text, "\n"]).collect();
        for mention in markdown::mentions(&text).iter().take(MAX_MENTIONS) {
            let named = <[_; 1]>::try_from(find::symbols(snapshot, mention)?).into_iter().flatten();
            symbols.extend(named.filter(|new| symbols.iter().all(|it: &Symbol| it.id != new.id)).collect::<Vec<_>>());
        }
    }
    narrowing::keep(symbols, |symbol| narrowing::admits_symbol(snapshot, symbol))
}

/// The neighbours of a translation have nothing to do with it.
fn stretch_of(Ranked { kind, piece, line, .. }: &Ranked) -> RangeInclusive<u32> {
    if *kind == FileKind::Catalogue { *line..=*line } else { piece.first_line..=piece.last_line }
}

fn lines_of(snapshot: &Snapshot, ranked: &Ranked) -> Result<Lines> {
    Ok(Lines::of(&*snapshot.text_at(&ranked.path)?, stretch_of(ranked)))
}
