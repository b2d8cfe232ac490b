//! Finds the innermost of a set of nested ranges.

use std::cmp::Reverse;
use std::ops::Range;

/// The ranges are of offsets, or of any other ordered place `P`.
pub struct Nesting<T, P = u32> {
    entries: Vec<Entry<T, P>>,
}

pub struct Entry<T, P> {
    pub range: Range<P>,
    pub item: T,
    /// The index of the entry around this one.
    pub parent: Option<u32>,
}

impl<T, P: Copy + Ord> Nesting<T, P> {
    /// Of two equal ranges, the earlier is the outer.
    pub fn new(ranges: impl IntoIterator<Item = (Range<P>, T)>) -> Self {
        let mut entries: Vec<_> = ranges.into_iter().map(|(range, item)| Entry { range, item, parent: None }).collect();
        entries.sort_by_key(|entry| (entry.range.start, Reverse(entry.range.end)));
        let mut open: Vec<usize> = Vec::new();
        for index in 0..entries.len() {
            while open.pop_if(|outer| entries[*outer].range.end < entries[index].range.end).is_some() {}
            entries[index].parent = open.last().map(|&outer| outer as u32);
            open.push(index);
        }
        Self { entries }
    }

    /// The same ranges, with the same indices.
    pub fn without_items(&self) -> Nesting<(), P> {
        let bare = |entry: &Entry<T, P>| Entry { range: entry.range.clone(), item: (), parent: entry.parent };
        Nesting { entries: self.entries.iter().map(bare).collect() }
    }

    /// Outer entries come before those inside them.
    pub fn entries(&self) -> &[Entry<T, P>] {
        &self.entries
    }

    /// The indices of the entries that hold `offset`, innermost first.
    pub fn indices_around(&self, offset: P) -> impl Iterator<Item = u32> {
        let last_begun = self.entries.partition_point(|entry| entry.range.start <= offset).checked_sub(1);
        std::iter::successors(last_begun.map(|index| index as u32), |&index| self.entries[index as usize].parent)
            .filter(move |&index| offset < self.entries[index as usize].range.end)
    }

    pub fn around(&self, offset: P) -> impl Iterator<Item = &Entry<T, P>> {
        self.indices_around(offset).map(|index| &self.entries[index as usize])
    }

    pub fn innermost(&self, offset: P) -> Option<&Entry<T, P>> {
        self.around(offset).next()
    }
}

impl<T, P> Default for Nesting<T, P> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_around_an_offset_come_innermost_first() {
        let nesting = Nesting::new([(2..4, "early"), (0..20, "file"), (6..12, "outer"), (6..12, "inner")]);
        let around = |offset| nesting.around(offset).map(|entry| entry.item).collect::<Vec<_>>();
        assert_eq!(around(7), ["inner", "outer", "file"]);
        assert_eq!(around(12), ["file"]);
        assert_eq!(around(20), [""; 0]);
    }
}
