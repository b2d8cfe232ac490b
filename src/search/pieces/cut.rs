//! Gives each line of a file to the innermost region around it, and splits long runs of lines.

use crate::base::{Nesting, SourceText};
use crate::store::PieceRole;

/// About what a reader takes in at once. In a longer piece, words would meet that have nothing to do with each other.
const MAX_LINES: usize = 30;
/// Prose and markup have longer lines, so their pieces have fewer.
const MAX_BYTES: usize = 2400;

/// A definition or a section. Regions may lie within each other.
#[derive(Clone, Debug, Default)]
pub struct Region {
    pub first_line: u32,
    pub last_line: u32,
    pub name: String,
    pub container: String,
    /// The key of its symbol, or 0.
    pub owner: u32,
    pub role: PieceRole,
}

/// Lines of one region, with no other region in them.
pub type Stretch = Region;

pub fn cut(text: &SourceText, regions: Vec<Region>) -> Vec<Stretch> {
    let nesting = Nesting::new(regions.into_iter().map(|region| (region.first_line..region.last_line + 1, region)));
    let lines: Vec<_> = (1..=text.line_count()).map(|line| (line, nesting.indices_around(line).next())).collect();
    let (mut stretches, outside) = (Vec::new(), Region::default());
    for run in lines.chunk_by(|a, b| a.1 == b.1) {
        let region = run[0].1.map_or(&outside, |at| &nesting.entries()[at as usize].item);
        let bytes: usize = run.iter().map(|&(line, _)| text.line(line).len()).sum();
        let count = run.len().div_ceil(MAX_LINES).max(bytes.div_ceil(MAX_BYTES));
        for part in run.chunks(run.len().div_ceil(count)) {
            let mut numbers = part.iter().map(|&(line, _)| line);
            let written = numbers.clone().filter(|&line| !text.line(line).trim().is_empty());
            if numbers.any(|line| text.line(line).contains(char::is_alphanumeric))
                && let Some((first_line, last_line)) = written.clone().next().zip(written.max())
            {
                stretches.push(Stretch { first_line, last_line, ..region.clone() });
            }
        }
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_with_words_is_in_one_piece_of_its_innermost_region() {
        let text = SourceText::new(format!("top\n\nclass\n{}\nfield\n}}\n", "body\n".repeat(50)));
        let region = |first_line, last_line, owner| Region { first_line, last_line, owner, ..Region::default() };
        let pieces = cut(&text, vec![region(4, 53, 2), region(3, 55, 1)]);
        let pieces: Vec<_> = pieces.iter().map(|it| (it.first_line, it.last_line, it.owner)).collect();
        assert_eq!(pieces, [(1, 1, 0), (3, 3, 1), (4, 28, 2), (29, 53, 2), (55, 55, 1)]);
    }
}
