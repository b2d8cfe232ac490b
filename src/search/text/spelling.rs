//! Tells a name that stands alone from one that is part of a longer name.

use std::ops::Range;

use crate::base::words;

/// No name is longer. A run of letters that is, such as encoded data, is not followed to its ends.
const MAX_NAME_CHARACTERS: usize = 200;

/// What is searched for in place of a name: the name without sigils and marks such as `$`, `?` and `=`.
pub fn word_of(name: &str) -> &str {
    name.trim_matches(|letter| !is_in_word(letter))
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// How a match of a name stands in its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    Whole,
    /// It is one or more words of the longer name in this range, as `name` is of `name__in`.
    PartOf(Range<usize>),
    /// It is only some letters of a word, as `get` is of `target`.
    Accidental,
}

impl Spelling {
    pub fn of(text: &str, found: Range<usize>) -> Self {
        let name = &text[found.clone()];
        let before = run_joined_to(name.chars().next(), text[..found.start].chars().rev());
        let after = run_joined_to(name.chars().next_back(), text[found.end..].chars());
        let (Some(before), Some(after)) = (before, after) else { return Self::Accidental };
        if before + after == 0 {
            return Self::Whole;
        }
        let longer = found.start - before..found.end + after;
        let splits_a_word = words(&text[longer.clone()]).any(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            // A number after a name, as in `name2`, makes a longer name.
            let end = start + word.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
            [found.start, found.end].iter().any(|&edge| start < edge && edge < end)
        });
        if splits_a_word && !name.contains(is_uncased) { Self::Accidental } else { Self::PartOf(longer) }
    }
}

/// How many bytes of `neighbours` continue the name that ends in `edge`. Chinese and Japanese put no space around a
/// Latin name, so their letters do not continue one.
fn run_joined_to(edge: Option<char>, neighbours: impl Iterator<Item = char>) -> Option<usize> {
    let Some(edge) = edge.filter(|&edge| is_in_word(edge)) else { return Some(0) };
    let mut run = neighbours.take_while(|&letter| is_in_word(letter) && (is_uncased(edge) || !is_uncased(letter)));
    let bytes = run.by_ref().take(MAX_NAME_CHARACTERS).map(char::len_utf8).sum();
    run.next().is_none().then_some(bytes)
}

fn is_uncased(letter: char) -> bool {
    !letter.is_ascii() && !letter.is_lowercase() && !letter.is_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelling<'t>(name: &str, text: &'t str) -> &'t str {
        let start = text.find(name).unwrap();
        match Spelling::of(text, start..start + name.len()) {
            Spelling::Whole => "whole",
            Spelling::PartOf(longer) => &text[longer],
            Spelling::Accidental => "accidental",
        }
    }

    #[test]
    fn a_name_is_part_of_another_only_in_whole_words() {
        assert_eq!(spelling("name", "a.name(1)"), "whole");
        assert_eq!(spelling("name", "$name-x"), "whole");
        assert_eq!(spelling("getName", "调用getName方法"), "whole");
        assert_eq!(spelling("name", "f(name__in=x)"), "name__in");
        assert_eq!(spelling("Name", "a.getName2()"), "getName2");
        assert_eq!(spelling("Name", "NameFunc"), "NameFunc");
        assert_eq!(spelling("库存", "库存不足"), "库存不足");
        for (name, text) in [("get", "target"), ("name", "names"), ("ID", "VALID"), ("gr", "größe")] {
            assert_eq!(spelling(name, text), "accidental", "{text}");
        }
    }
}
