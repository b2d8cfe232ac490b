//! The project's functions in a pasted stack trace.

mod locate;
mod parse;
pub mod paste;
#[cfg(test)]
mod tests;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Symbol;
use crate::query::snapshot::Snapshot;
use locate::Locator;
use parse::WrittenTrace;

#[derive(Clone, Debug)]
pub struct Frame {
    /// The file itself for code outside every function, and for a function that the file no longer has.
    pub symbol: Symbol,
    /// `None` if the trace gives none, or one that is not in the function that it names.
    pub line: Option<u32>,
}

#[derive(Debug)]
pub struct Trace {
    /// The project's frames, each once: those of the first cause first, and from the innermost outwards.
    pub frames: Vec<Frame>,
    /// How many frames are not in the project.
    pub outside: usize,
    /// The error's text without its class. Each further error of a chain adds a line.
    pub message: String,
}

/// `None` for a text that holds no frames.
pub fn trace(snapshot: &Snapshot, text: &str) -> Result<Option<Trace>> {
    if !may_hold_frame(text) {
        return Ok(None);
    }
    let text = paste::restored(text);
    WrittenTrace::parse(snapshot.adapters, &text).map(|written| resolve(snapshot, &written)).transpose()
}

/// The function of a text that is one frame.
pub fn by_frame(snapshot: &Snapshot, text: &str) -> Result<Vec<Symbol>> {
    let written = may_hold_frame(text).then(|| WrittenTrace::parse(snapshot.adapters, text)).flatten();
    let Some(written) = written.filter(WrittenTrace::is_one_frame) else { return Ok(Vec::new()) };
    Ok(resolve(snapshot, &written)?.frames.into_iter().map(|frame| frame.symbol).collect())
}

/// Spares most names and questions the time that it takes to compile the adapters' expressions.
fn may_hold_frame(text: &str) -> bool {
    let has_number = text.contains(|character: char| character.is_ascii_digit());
    text.contains(['.', ':']) && (has_number || text.contains('(') || text.contains(['"', '\'']))
}

fn resolve(snapshot: &Snapshot, written: &WrittenTrace) -> Result<Trace> {
    let all = written.innermost_first();
    // The place of an error is often given twice. Only with a name can a line of an older build be told.
    let named: FxHashSet<_> =
        all.iter().filter(|it| it.function.is_some()).map(|it| (base_name(it.file), it.line)).collect();
    let locator = Locator::new(snapshot)?;
    let (mut known, mut frames, mut outside) = (FxHashMap::default(), Vec::new(), 0);
    for frame in &all {
        snapshot.store.cancellation().check()?;
        let is_bare = frame.function.is_none();
        if is_bare && (frame.file.is_none() || named.contains(&(base_name(frame.file), frame.line))) {
            continue;
        }
        let key = (frame.function, frame.file, frame.file_name, frame.line);
        let is_inside = match known.get(&key) {
            Some(&is_inside) => is_inside,
            None => {
                let found = locator.frames(frame)?;
                known.insert(key, !found.is_empty());
                frames.extend_from_slice(&found);
                !found.is_empty()
            }
        };
        outside += usize::from(!is_inside);
    }
    let with_line: FxHashSet<_> = frames.iter().filter(|it| it.line.is_some()).map(|it| it.symbol.id).collect();
    let mut seen = FxHashSet::default();
    frames
        .retain(|it| (it.line.is_some() || !with_line.contains(&it.symbol.id)) && seen.insert((it.symbol.id, it.line)));
    Ok(Trace { frames, outside, message: written.message() })
}

fn base_name(path: Option<&str>) -> Option<&str> {
    path?.rsplit(['/', '\\']).next()
}
