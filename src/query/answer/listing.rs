//! A page of places with their source, followed by a short form of the rest, so that one answer has them all.

use std::fmt::{self, Display, Formatter, Write};
use std::ops::Deref;
use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use super::page::{List, Page};
use super::wording::{counted, joined};
use crate::base::{Symbol, SymbolKind, Use};
use crate::query::occurrences::Hit;
use crate::query::snapshot::{FileInfo, Snapshot};

/// The short form may take this much for each entry of the page.
const SUMMARY_BYTES_PER_ENTRY: usize = 200;
/// A line's number takes at least this much, and a count about that much.
const LINE_BYTES: usize = 4;
const COUNT_BYTES: usize = 15;
/// Of the short form's room, tests and generated code get this share if there is source too.
const SECONDARY_SHARE: usize = 6;

/// A place that a list can hold.
pub trait Place {
    fn file(&self, snapshot: &Snapshot) -> Result<Rc<FileInfo>>;
    fn line(&self) -> u32;
    fn within(&self, snapshot: &Snapshot) -> Result<Option<Rc<Symbol>>>;
    /// What must be said of it even in the short form, as ` [inferred]`.
    fn marks(&self) -> String;
}

impl Place for Use {
    fn file(&self, snapshot: &Snapshot) -> Result<Rc<FileInfo>> {
        snapshot.file_of(self.caller)
    }

    fn line(&self) -> u32 {
        self.position.line
    }

    fn within(&self, snapshot: &Snapshot) -> Result<Option<Rc<Symbol>>> {
        Ok(Some(snapshot.symbol(self.caller)?).filter(|symbol| symbol.kind != SymbolKind::File))
    }

    fn marks(&self) -> String {
        if self.evidence.is_guess() { format!(" [{}]", self.evidence) } else { String::new() }
    }
}

impl Place for Hit {
    fn file(&self, _: &Snapshot) -> Result<Rc<FileInfo>> {
        Ok(self.file.info.clone())
    }

    fn line(&self) -> u32 {
        self.position.line
    }

    fn within(&self, snapshot: &Snapshot) -> Result<Option<Rc<Symbol>>> {
        self.enclosing(snapshot)
    }

    fn marks(&self) -> String {
        String::new()
    }
}

#[derive(Debug, Serialize)]
pub struct Listing<T> {
    #[serde(flatten)]
    page: List<T>,
    /// A program asks for the next page instead.
    #[serde(skip)]
    further: Summary,
}

impl<T> Listing<T> {
    /// `all` are in reading order.
    pub fn new<I, P: Place>(
        snapshot: &Snapshot,
        all: &[I],
        page: Page,
        place: impl Fn(&I) -> &P,
        describe: impl FnMut(&I) -> Result<T>,
    ) -> Result<Self> {
        let rest: Vec<_> = all.iter().skip(page.limit).filter(|_| page.is_summed_up).map(place).collect();
        let further =
            Summary::new(snapshot, &rest, true, page.limit.min(Page::DEFAULT_LIMIT) * SUMMARY_BYTES_PER_ENTRY)?;
        Ok(Self { page: page.of(all, describe)?, further })
    }

    /// Writes what the page leaves out, if anything.
    pub fn write_rest(&self, out: &mut Formatter) -> fmt::Result {
        match self.rest() {
            Some(rest) if !self.further.0.is_empty() => write!(out, "  ({rest}) The rest, in short:\n{}", self.further),
            _ => self.page.write_rest(out),
        }
    }
}

impl<T> Deref for Listing<T> {
    type Target = List<T>;

    fn deref(&self) -> &List<T> {
        &self.page
    }
}

/// Places without their source, one file to a line. It has as much as fits: the symbols around them, their lines, or
/// only a count.
#[derive(Debug, Default)]
pub struct Summary(Vec<String>);

impl Summary {
    pub fn new<P: Place>(snapshot: &Snapshot, places: &[&P], has_names: bool, budget: usize) -> Result<Self> {
        let files = by_file(snapshot, places)?;
        let (secondary, primary): (Vec<_>, Vec<_>) = files.into_iter().partition(|(file, _)| file.is_secondary());
        let mut lines = summarise(snapshot, &primary, has_names, budget, "")?;
        let left = budget.saturating_sub(lines.iter().map(String::len).sum());
        let budget = if primary.is_empty() { budget / 3 } else { left.min(budget / SECONDARY_SHARE) };
        let kind = if secondary.iter().all(|(file, _)| file.is_test) { "test " } else { "test or generated " };
        lines.extend(summarise(snapshot, &secondary, false, budget, kind)?);
        Ok(Self(lines))
    }

    /// Every line, or nothing if they do not fit.
    pub fn if_whole<P: Place>(snapshot: &Snapshot, places: &[&P], budget: usize) -> Result<Self> {
        if places.len() * LINE_BYTES > budget {
            return Ok(Self::default());
        }
        Ok(Self(numbered(snapshot, &by_file(snapshot, places)?, false, budget)?.unwrap_or_default()))
    }

    /// The same places on one line.
    pub fn inline(&self) -> String {
        self.0.join("; ")
    }
}

impl Display for Summary {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(out, "  {line}"))
    }
}

type FilePlaces<'p, P> = (Rc<FileInfo>, Vec<&'p P>);

fn by_file<'p, P: Place>(snapshot: &Snapshot, places: &[&'p P]) -> Result<Vec<FilePlaces<'p, P>>> {
    let mut files: Vec<FilePlaces<P>> = Vec::new();
    for &place in places {
        let file = place.file(snapshot)?;
        match files.last_mut().filter(|(last, _)| Rc::ptr_eq(last, &file)) {
            Some((_, own)) => own.push(place),
            None => files.push((file, vec![place])),
        }
    }
    Ok(files)
}

/// `None` if the lines take more than `budget`.
fn numbered<P: Place>(
    snapshot: &Snapshot,
    files: &[FilePlaces<P>],
    has_names: bool,
    budget: usize,
) -> Result<Option<Vec<String>>> {
    let (mut spent, mut lines) = (0, Vec::new());
    for (file, places) in files {
        let line = format!("{}:{}", file.path, line_numbers(snapshot, places, has_names)?);
        spent += line.len();
        if spent > budget {
            return Ok(None);
        }
        lines.push(line);
    }
    Ok(Some(lines))
}

/// `kind` says what the files are, unless they are source.
fn summarise<P: Place>(
    snapshot: &Snapshot,
    files: &[FilePlaces<P>],
    has_names: bool,
    budget: usize,
    kind: &str,
) -> Result<Vec<String>> {
    let count: usize = files.iter().map(|(_, places)| places.len()).sum();
    for has_names in [has_names, false] {
        if count * LINE_BYTES <= budget
            && let Some(lines) = numbered(snapshot, files, has_names, budget)?
        {
            return Ok(lines);
        }
    }
    let (mut spent, mut lines) = (0, Vec::new());
    for (at, (file, places)) in files.iter().enumerate() {
        spent += file.path.as_str().len() + COUNT_BYTES;
        if spent > budget {
            let others: Vec<_> = files[at..].iter().flat_map(|(_, places)| places.iter().copied()).collect();
            lines.push(format!("{} in {}", tally(&others), counted(files.len() - at, &format!("other {kind}file"))));
            break;
        }
        lines.push(format!("{}: {}", file.path, tally(places)));
    }
    Ok(lines)
}

/// ` 12, 40 Cart.add; 55 total`.
fn line_numbers<P: Place>(snapshot: &Snapshot, places: &[&P], has_names: bool) -> Result<String> {
    let name = |place: &P| if has_names { place.within(snapshot) } else { Ok(None) };
    let named = places.iter().map(|place| Ok((name(place)?, place))).collect::<Result<Vec<_>>>()?;
    let mut text = String::new();
    for run in named.chunk_by(|a, b| a.0 == b.0) {
        let mut lines: Vec<_> = run.iter().map(|(_, place)| format!("{}{}", place.line(), place.marks())).collect();
        lines.dedup();
        write!(text, "{} {}", if text.is_empty() { "" } else { ";" }, joined(lines))?;
        run[0].0.iter().try_for_each(|symbol| write!(text, " {}", symbol.qualified))?;
    }
    Ok(text)
}

/// `12 places (2 [inferred])`.
fn tally<P: Place>(places: &[&P]) -> String {
    let mut marks: Vec<_> = places.iter().map(|place| place.marks()).filter(|marks| !marks.is_empty()).collect();
    marks.sort_unstable();
    let marked = joined(marks.chunk_by(|a, b| a == b).map(|alike| format!("{}{}", alike.len(), alike[0])));
    counted(places.len(), "place") + &if marked.is_empty() { marked } else { format!(" ({marked})") }
}
