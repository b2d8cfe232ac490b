//! Finds names and blocks in source text, knowing no grammar.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};

/// Replacing these would mostly give syntax errors, which the other edits make often enough.
const KEYWORDS: &str = "abstract as class companion const def do end enum export extends extension fn for from fun func \
    function if impl implements import in include interface let mixin mod module namespace new object override package \
    part partial php protected protocol pub public return static struct template trait type typealias typedef typename \
    use using val var virtual void with";

pub fn names_in(text: &str) -> impl Iterator<Item = Match<'_>> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Za-z_][A-Za-z0-9_]*").unwrap());
    WORD.find_iter(text).filter(|word| KEYWORDS.split(' ').all(|keyword| keyword != word.as_str()))
}

pub fn renamed(text: &str, old: &str, new: &str) -> String {
    let mut result = text.to_owned();
    let starts: Vec<_> = text.match_indices(old).map(|(start, _)| start).collect();
    let is_in_word = |next: char| next.is_alphanumeric() || next == '_';
    for start in starts.into_iter().rev() {
        let end = start + old.len();
        if !text[..start].ends_with(is_in_word) && !text[end..].starts_with(is_in_word) {
            result.replace_range(start..end, new);
        }
    }
    result
}

/// A line with all that is indented under it and the bracket or `end` that closes it: a statement, a function or a
/// type.
pub struct Block {
    pub range: Range<usize>,
    pub indent: usize,
}

pub fn blocks_in(text: &str) -> Vec<Block> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let indent_of = |line: &str| line.len() - line.trim_start().len();
    let is_closing = |line: &str| line.trim_start().starts_with(['}', ')', ']']) || line.trim() == "end";
    let (mut blocks, mut start) = (Vec::new(), 0);
    for (number, line) in lines.iter().enumerate() {
        if !line.trim().is_empty() && !is_closing(line) {
            let (indent, rest) = (indent_of(line), &lines[number + 1..]);
            let inner = rest.iter().take_while(|line| line.trim().is_empty() || indent_of(line) > indent).count();
            let is_closed = rest.get(inner).is_some_and(|line| is_closing(line) && indent_of(line) == indent);
            let length: usize =
                lines[number..=number + inner + usize::from(is_closed)].iter().map(|line| line.len()).sum();
            blocks.push(Block { range: start..start + length, indent });
        }
        start += line.len();
    }
    blocks
}
