//! Finds the innermost of a set of nested ranges.

use std::cmp::Reverse;
use std::ops::Range;

pub struct Nesting<T> {
    entries: Vec<Entry<T>>,
}

pub struct Entry<T> {
    pub range: Range<u32>,
    pub item: T,
    /// The index of the entry around this one.
    pub parent: Option<u32>,
}

impl<T> Nesting<T> {
    /// Of two equal ranges, the earlier is the outer.
    pub fn new(ranges: impl IntoIterator<Item = (Range<u32>, T)>) -> Self {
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
    pub fn without_items(&self) -> Nesting<()> {
        let bare = |entry: &Entry<T>| Entry { range: entry.range.clone(), item: (), parent: entry.parent };
        Nesting { entries: self.entries.iter().map(bare).collect() }
    }

    /// Outer entries come before those inside them.
    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// The indices of the entries that hold `offset`, innermost first.
    pub fn indices_around(&self, offset: u32) -> impl Iterator<Item = u32> {
        let last_begun = self.entries.partition_point(|entry| entry.range.start <= offset).checked_sub(1);
        std::iter::successors(last_begun.map(|index| index as u32), |&index| self.entries[index as usize].parent)
            .filter(move |&index| offset < self.entries[index as usize].range.end)
    }

    pub fn around(&self, offset: u32) -> impl Iterator<Item = &Entry<T>> {
        self.indices_around(offset).map(|index| &self.entries[index as usize])
    }

    pub fn innermost(&self, offset: u32) -> Option<&Entry<T>> {
        self.around(offset).next()
    }
}

impl<T> Default for Nesting<T> {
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
