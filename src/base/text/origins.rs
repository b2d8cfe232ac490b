//! A source map from code that was extracted from a file, such as a component or a notebook, back to that file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The pieces of the code, in its order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origins(Vec<Piece>);

/// A stretch of the code that ends where the next piece starts. `length` is its length in the file, which is 0 for
/// glue: generated code that stands for nothing in the file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Piece {
    in_code: u32,
    in_file: u32,
    length: u32,
}

impl Piece {
    fn place_of(self, offset: u32) -> u32 {
        self.in_file + (offset - self.in_code).min(self.length)
    }

    fn end(self) -> u32 {
        self.in_file + self.length
    }
}

impl Origins {
    /// Says where the code from `offset` on is in the file.
    pub fn push(&mut self, offset: usize, source: Range<usize>) {
        self.0.push(Piece { in_code: offset as u32, in_file: source.start as u32, length: source.len() as u32 });
    }

    pub fn append(&mut self, offset: usize, later: Self) {
        self.0.extend(later.0.into_iter().map(|piece| Piece { in_code: piece.in_code + offset as u32, ..piece }));
    }

    /// Where in the file the last piece ends.
    pub fn end(&self) -> usize {
        self.0.last().map_or(0, |piece| piece.end() as usize)
    }

    /// Maps the start of a range of the code to the file.
    pub fn start_in_file(&self, offset: u32) -> u32 {
        self.piece_at(offset).map_or(offset, |piece| piece.place_of(offset))
    }

    /// Maps the end of a range of the code to the file.
    pub fn end_in_file(&self, offset: u32) -> u32 {
        let (before, after) = self.0.split_at(self.0.partition_point(|piece| piece.in_code < offset));
        match (before.last(), after.first()) {
            (Some(piece), Some(next)) if next.in_code == offset => piece.end(),
            (Some(piece), _) => piece.place_of(offset),
            (None, _) => self.start_in_file(offset),
        }
    }

    /// Maps an offset in the file to the code. `None` for a part of the file that is not code.
    pub fn in_code(&self, offset: u32) -> Option<u32> {
        let piece = self.0.iter().find(|piece| (piece.in_file..piece.end()).contains(&offset))?;
        Some(piece.in_code + (offset - piece.in_file))
    }

    /// Whether the code at this offset stands for nothing in the file.
    pub fn is_glue(&self, offset: u32) -> bool {
        self.piece_at(offset).is_some_and(|piece| piece.length == 0)
    }

    /// The pieces of a range of the code, each with the range of the file that it stands for.
    pub fn pieces_in(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let (first, last) = (range.start as u32, range.end as u32);
        let later = self.0[self.0.partition_point(|piece| piece.in_code <= first)..].iter();
        let cuts = later.map(|piece| piece.in_code).take_while(move |&cut| cut < last);
        let pieces = std::iter::once(first).chain(cuts.clone()).zip(cuts.chain([last]));
        pieces.map(|(start, end)| {
            (start as usize..end as usize, self.start_in_file(start) as usize..self.end_in_file(end) as usize)
        })
    }

    fn piece_at(&self, offset: u32) -> Option<Piece> {
        self.0[..self.0.partition_point(|piece| piece.in_code <= offset)].last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_spelt_shorter_keeps_its_whole_place() {
        // The code is `MyCard();`, and the file has `my-card` at 40.
        let mut origins = Origins::default();
        origins.push(0, 40..47);
        origins.push(6, 47..47);
        assert_eq!((origins.start_in_file(0), origins.end_in_file(6)), (40, 47));
        assert_eq!(origins.start_in_file(8), 47);
        assert!(origins.is_glue(7) && !origins.is_glue(5));
        assert_eq!((origins.in_code(40), origins.in_code(39)), (Some(0), None));
    }
}
