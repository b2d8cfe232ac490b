//! Which lines of a file or a symbol are given.

use crate::query::lookup::source::{Line, Lines};

/// The same as in agents' own read tools.
const DEFAULT_LINES: usize = 2000;

/// Which lines to give.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// From 1, and counted from the start of the file, symbol or outline.
    pub offset: Option<usize>,
    pub limit: Option<usize>,
    pub symbols_only: bool,
}

impl Window {
    /// Selects from a notebook's code, and also returns the offset of the next page. An offset is a line of the file,
    /// as in every other answer. Where several lines of code share one line of the file, it counts lines of code
    /// instead.
    pub(super) fn select_code(self, all: Vec<Line>, budget: usize) -> (usize, Lines, Option<usize>) {
        let are_apart = all.is_sorted_by(|earlier, later| earlier.number < later.number);
        let numbered = all.iter().zip(1..).map(|(line, rank)| if are_apart { line.number as usize } else { rank });
        let offsets: Vec<_> = numbered.collect();
        let skipped = offsets.partition_point(|&offset| offset < self.offset.unwrap_or(1));
        let (rank, lines) = Self { offset: Some(skipped + 1), ..self }.select(all.into_iter(), budget);
        let next = offsets.get(skipped + lines.0.len()).copied();
        (rank, lines, next)
    }

    /// Returns the offset of the first line, and the lines. Without a limit, those that fit in `budget`, and at least
    /// one.
    pub(super) fn select(self, all: impl Iterator<Item = Line>, budget: usize) -> (usize, Lines) {
        let offset = self.offset.unwrap_or(1).max(1);
        let mut spent = 0;
        let fits = |line: &Line| {
            let is_first = spent == 0;
            spent += line.bytes();
            self.limit.is_some() || is_first || spent <= budget
        };
        (offset, Lines(all.skip(offset - 1).take(self.limit.unwrap_or(DEFAULT_LINES)).take_while(fits).collect()))
    }
}
