//! The lines that a diff shows of one file, and the text that they turn a version into.

use anyhow::{Context, Result, bail, ensure};

use super::LineReader;
use crate::base::SourceText;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiffSide {
    Old,
    New,
}

/// Each hunk as the old and as the new version has it.
pub struct Hunks(Vec<[HunkSide; 2]>);

struct HunkSide {
    /// How many lines come before it.
    offset: usize,
    length: usize,
    lines: Vec<String>,
}

impl Hunks {
    /// Reads one hunk or more, each as long as its header says.
    pub fn read(reader: &mut LineReader) -> Result<Self> {
        let mut hunks = Vec::new();
        while let Some(header) = reader.next_after("@@ -") {
            let mut hunk = sides_in(header).context("the hunk's header has no line numbers")?;
            while hunk.iter().any(|side| side.lines.len() < side.length) {
                let line = reader.next_if(|line| line.is_empty() || line.starts_with([' ', '-', '+', '\\']));
                let line = line.context("the hunk is shorter than its header says")?;
                let (mark, text) = line.split_at_checked(1).unwrap_or((" ", ""));
                for (side, _) in hunk.iter_mut().zip(["-", "+"]).filter(|(_, own)| mark == *own || mark == " ") {
                    ensure!(side.lines.len() < side.length, "the hunk does not have the lines that its header says");
                    side.lines.push(text.trim_start_matches('\u{feff}').to_owned());
                }
            }
            reader.next_after("\\");
            hunks.push(hunk);
        }
        let is_header_or_signature = |line: &str| line.starts_with("--- ") || line.trim_end() == "--";
        if reader.next_if(|line| line.starts_with(['+', '-']) && !is_header_or_signature(line)).is_some() {
            bail!("the hunk is longer than its header says");
        }
        ensure!(!hunks.is_empty(), "no hunk follows the file's name");
        Ok(Self(hunks))
    }

    /// The other version, if `text` is the version `from`; and how many of its lines the hunks show exactly.
    pub fn apply(&self, from: DiffSide, text: &SourceText) -> Option<(SourceText, usize)> {
        let lines: Vec<_> = text.as_str().lines().collect();
        let (mut result, mut taken, mut exact) = (Vec::new(), 0, 0);
        for [old, new] in &self.0 {
            let (own, other) = if from == DiffSide::Old { (old, new) } else { (new, old) };
            result.extend(lines.get(taken..own.offset)?);
            taken = own.offset + own.length;
            for (line, shown) in lines.get(own.offset..taken)?.iter().zip(&own.lines) {
                exact += usize::from(line == shown);
                are_alike(line, shown).then_some(())?;
            }
            result.extend(other.lines.iter().map(String::as_str));
        }
        result.extend(&lines[taken..]);
        Some((SourceText::new(result.into_iter().flat_map(|line: &str| [line, "\n"]).collect()), exact))
    }
}

/// Only ASCII is compared, since a diff does not say its encoding.
fn are_alike(one: &str, other: &str) -> bool {
    one.bytes().filter(u8::is_ascii_graphic).eq(other.bytes().filter(u8::is_ascii_graphic))
}

/// From what follows `@@ -` in `@@ -1,2 +3 @@`.
fn sides_in(header: &str) -> Option<[HunkSide; 2]> {
    let (old, new) = header.split_once(" @@")?.0.split_once(" +")?;
    let excerpt = |range: &str| {
        let (start, length) = range.split_once(',').unwrap_or((range, "1"));
        let (start, length) = (start.parse::<u32>().ok()? as usize, length.parse::<u32>().ok()? as usize);
        Some(HunkSide { offset: start.saturating_sub(usize::from(length > 0)), length, lines: Vec::new() })
    };
    Some([excerpt(old)?, excerpt(new)?])
}
