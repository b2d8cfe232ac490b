//! What a question's words lead to: the files in the order of their likelihood, and the lines that are worth showing.

use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::Result;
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
    pub symbol: Option<Rc<Symbol>>,
    pub stretches: Vec<RangeInclusive<u32>>,
    pub bytes: usize,
}

impl WordMatches {
    /// If there is `prose` beside names, a match must have some of it.
    pub fn of(snapshot: &Snapshot, text: &str, prose: Option<&str>, notes: &mut Vec<String>) -> Result<Self> {
        let description = Description::new(text);
        let Ranking { mut pieces, note, .. } = snapshot.rank(&description)?;
        notes.extend(note);
        // Imports are worth reading only if nothing matches better.
        let mut is_best = true;
        pieces.retain(|ranked| std::mem::take(&mut is_best) || ranked.piece.role != PieceRole::Imports);
        if let Some(prose) = prose.map(Description::new) {
            pieces.truncate(MAX_PIECES);
            let has_prose = |ranked: &Ranked| Ok(lines_of(snapshot, ranked)?.0.iter().any(|it| prose.is_in(&it.text)));
            pieces = narrowing::keep(pieces, has_prose)?;
        }
        Ok(Self { pieces, description })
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

    /// The definitions, to be given whole.
    pub fn requests(&self, snapshot: &Snapshot) -> Result<Vec<Request>> {
        let symbols =
            self.pieces.iter().filter_map(|ranked| find::owner_of(snapshot, ranked, &self.description).transpose());
        let mut symbols = symbols.collect::<Result<Vec<_>>>()?;
        symbols.retain(|symbol| symbol.kind != SymbolKind::File);
        Ok(symbols.into_iter().map(|symbol| Request::new(symbol, MatchReason::Words)).collect())
    }

    /// The pieces that make the most of `room`: the best, and then the likeliest for their size. Those of one definition
    /// come together, and the best definition first.
    pub fn choose(&self, snapshot: &Snapshot, shown: &Shown, mut room: usize) -> Result<Vec<Chosen>> {
        let mut sized = Vec::new();
        for ranked in self.likely() {
            let lines = lines_of(snapshot, ranked)?;
            if !lines.0.iter().all(|line| shown.has(&ranked.path, line.number)) {
                sized.push((sized.len(), ranked, lines.bytes()));
            }
        }
        let worth = |&(_, ranked, bytes): &(usize, &Ranked, usize)| ranked.likelihood / (bytes + FRAMING_BYTES) as f64;
        sized.get_mut(1..).unwrap_or_default().sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut chosen: Vec<(usize, Chosen)> = Vec::new();
        for (rank, ranked, bytes) in sized {
            if bytes > room {
                continue;
            }
            let (file, symbol) = (ranked.path.clone(), find::owner_of(snapshot, ranked, &self.description)?);
            let id = |symbol: &Option<Rc<Symbol>>| symbol.as_ref().map(|symbol| symbol.id);
            let known = chosen.iter().position(|(_, it)| it.file == file && id(&it.symbol) == id(&symbol));
            let Some(left) = room.checked_sub(bytes + known.map_or(FRAMING_BYTES, |_| 0)) else { continue };
            room = left;
            let at = known.unwrap_or_else(|| {
                chosen.push((rank, Chosen { file, symbol, stretches: Vec::new(), bytes: 0 }));
                chosen.len() - 1
            });
            let (best_rank, own) = &mut chosen[at];
            (*best_rank, own.bytes) = (rank.min(*best_rank), own.bytes + bytes);
            own.stretches.push(stretch_of(ranked));
        }
        chosen.sort_by_key(|&(rank, _)| rank);
        Ok(chosen.into_iter().map(|(_, chosen)| chosen).collect())
    }
}

impl Chosen {
    /// `None` for a file that is not in the graph.
    pub fn request(&self) -> Option<Request> {
        let symbol = self.symbol.clone()?;
        let stretches = if symbol.kind == SymbolKind::Setting { Vec::new() } else { self.stretches.clone() };
        Some(Request { symbol, reason: MatchReason::Words, focus: Focus { stretches, ..Focus::default() } })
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
