//! The text of files, ranges and symbols, as an agent's own read tool gives it.

mod files;
mod reading;
mod symbols;
mod text;
mod window;

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use crate::base::RelPath;
use crate::query::answer::{Answer, BYTES_PER_TOKEN, Claim, Page, allot};
use crate::query::find::{self, LineRange};
use crate::query::occurrences::quoted;
use crate::query::snapshot::Snapshot;
use files::read_file;
pub use reading::Reading;
use symbols::{CONTEXT_LINES, read_around, read_symbol};
pub use window::Window;

/// What the lines may take unless the caller gives a limit. It stays below what agent hosts refuse.
const MAX_BYTES: usize = 20_000 * BYTES_PER_TOKEN;
/// The same for a symbol's lines. The rest of an answer is kept for its heading and notes.
const MAX_SYMBOL_BYTES: usize = Page::MAX_ANSWER_BYTES * 9 / 10;
/// More would each get too little of an answer.
const MAX_TARGETS: usize = 100;

/// What to read. Each may also be `FILE:FIRST-LAST`.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    File(&'a str),
    /// Or a quoted string, for the functions that have it.
    Symbol(&'a str),
    /// A file if one has this path, and otherwise a symbol.
    Any(&'a str),
}

impl<'a> Target<'a> {
    fn text(self) -> &'a str {
        let (Self::File(text) | Self::Symbol(text) | Self::Any(text)) = self;
        text
    }
}

/// Several targets share the room of one answer. Those that are not found are named in notes.
pub fn read(snapshot: &Snapshot, targets: &[Target], window: Window) -> Result<Answer<Reading>> {
    ensure!(targets.len() <= MAX_TARGETS, "{} targets are too many; give at most {MAX_TARGETS}", targets.len());
    if let [only] = targets {
        return read_one(snapshot, *only, window, MAX_BYTES);
    }
    let read_or_decline = |&target: &Target| match find::line_range(snapshot, target.text()) {
        Err(mistake) => Ok(Answer::declined(target.text(), mistake.to_string())),
        Ok(_) => read_one(snapshot, target, window, MAX_BYTES),
    };
    let mut answers = targets.iter().map(read_or_decline).collect::<Result<Vec<_>>>()?;
    let claim = |answer: &Answer<Reading>| Claim::equal(answer.matches.iter().map(|it| it.lines.bytes()).sum());
    let claims: Vec<_> = answers.iter().map(claim).collect();
    for (at, share) in allot(&claims, MAX_BYTES).into_iter().enumerate().filter(|&(at, share)| share < claims[at].bytes)
    {
        answers[at] = read_one(snapshot, targets[at], window, share / answers[at].matches.len())?;
    }
    let query = targets.iter().map(|target| target.text()).collect::<Vec<_>>().join(" ");
    Ok(combined(&query, answers))
}

pub fn read_one(snapshot: &Snapshot, target: Target, window: Window, budget: usize) -> Result<Answer<Reading>> {
    let query = target.text();
    let is_on_disk = snapshot.workspace.root.join(query).symlink_metadata().is_ok_and(|entry| !entry.is_dir());
    if !is_on_disk && let Some(range) = range_of(snapshot, query)? {
        let answer = read_file(snapshot, range.file.as_str(), Some(&range.lines), window, budget)?;
        return Ok(Answer { query: query.to_owned(), ..answer });
    }
    let is_file = match target {
        Target::File(_) => true,
        Target::Symbol(_) => false,
        Target::Any(_) => {
            is_on_disk
                || !find::source_files(snapshot, query)?.is_empty()
                || !find::settings_files(snapshot, query)?.is_empty()
        }
    };
    match quoted(query) {
        _ if is_file => read_file(snapshot, query, None, window, budget),
        Some(literal) => read_around(snapshot, query, literal, window, budget.min(MAX_SYMBOL_BYTES)),
        None => read_symbol(snapshot, query, window, budget.min(MAX_SYMBOL_BYTES)),
    }
}

/// `FILE:FIRST-LAST`, or the lines around `FILE:LINE` in a file that has no symbol to give.
fn range_of(snapshot: &Snapshot, query: &str) -> Result<Option<LineRange>> {
    let Some((file, Ok(line))) = query.rsplit_once(':').map(|(file, line)| (file, line.parse::<u32>())) else {
        return find::line_range(snapshot, query);
    };
    let path = RelPath::new(file);
    let has_symbols = snapshot.adapters.for_file(path).is_some() || snapshot.store.file_at(path)?.is_some();
    let around = format!("{file}:{}-{}", line.saturating_sub(CONTEXT_LINES).max(1), line.saturating_add(CONTEXT_LINES));
    if has_symbols { Ok(None) } else { find::line_range(snapshot, &around) }
}

/// One answer, in which no line stands twice in full.
fn combined(query: &str, answers: Vec<Answer<Reading>>) -> Answer<Reading> {
    let mut whole = Answer::<Reading>::plain(query, 0, Vec::new());
    for mut answer in answers {
        let notes = std::mem::take(&mut answer.notes);
        if !answer.is_found() {
            whole.notes.push(answer.to_string().trim_end().to_owned());
            whole.unknown.push(answer.query);
        }
        whole.notes.extend(notes);
        whole.total += answer.total;
        for reading in answer.matches {
            let is_part_of = |other: &Reading| {
                (&other.file, other.form) == (&reading.file, reading.form)
                    && !reading.lines.0.is_empty()
                    && reading.lines.0.iter().all(|line| other.lines.has(line.number))
            };
            if !whole.matches.iter().any(is_part_of) {
                whole.matches.push(Reading { names_dependents: false, ..reading });
            }
        }
    }
    let mut seen = FxHashSet::default();
    whole.notes.retain(|note| seen.insert(note.clone()));
    whole.reason = (whole.total == 0).then(|| "None of the targets was found.".to_owned());
    whole
}
