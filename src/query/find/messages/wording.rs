//! A text as a row of words, each with the kind of gap before it.

use std::ops::Range;

use crate::search::is_stop_word;

/// Later words of a message are ignored. Comparing takes time in the product of two texts' lengths.
const MAX_WORDS: usize = 200;
const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// No space, as in `a.b` and `can't`.
    Tight,
    Space,
    /// Punctuation that ends a clause, or a quote.
    Clause,
    Line,
}

impl Gap {
    pub fn of(text: &str) -> Self {
        let has_space = text.contains(char::is_whitespace);
        let is_mark = |character: char| character != ' ' && !"/\\_$@#%&*+~^".contains(character);
        if text.contains(['\n', '|']) {
            Self::Line
        } else if has_space && text.contains(is_mark) || text.contains(|it: char| it == '"' || it >= '\u{3000}') {
            Self::Clause
        } else if has_space {
            Self::Space
        } else {
            Self::Tight
        }
    }
}

#[derive(Debug)]
pub struct Word {
    pub written: String,
    pub lower: String,
    pub before: Gap,
    /// The character that follows it.
    pub next: Option<char>,
    /// It frames a sentence, and says little of its subject.
    pub is_common: bool,
}

impl Word {
    pub fn new(text: &str, range: Range<usize>, before: Gap) -> Self {
        let (next, written) = (text[range.end..].chars().next(), &text[range]);
        let lower = written.to_lowercase();
        Self { written: written.to_owned(), is_common: is_stop_word(&lower), lower, before, next }
    }

    pub fn is_ideograph(&self) -> bool {
        self.written.starts_with(is_ideograph)
    }

    pub fn is_number(&self) -> bool {
        self.written.starts_with(char::is_numeric)
    }
}

/// The words of a pasted message.
pub struct Wording {
    pub words: Vec<Word>,
    /// For each word and for the end, whether a message may start or end before it.
    pub is_edge: Vec<bool>,
    /// Each two neighbours, with what stands between them.
    pairs: Vec<String>,
}

impl Wording {
    pub fn of_message(text: &str) -> Self {
        let ranges: Vec<_> = word_ranges(text).take(MAX_WORDS).collect();
        let gap =
            |at: usize| at.checked_sub(1).map_or(Gap::Line, |it| Gap::of(&text[ranges[it].end..ranges[at].start]));
        let words: Vec<_> =
            ranges.iter().enumerate().map(|(at, range)| Word::new(text, range.clone(), gap(at))).collect();
        // A log puts a time, a level or a logger's name before the message, and fields such as `id=7` after it.
        let follows_prefix = |at: usize| {
            let last = &words[at - 1];
            last.is_number()
                || last.before == Gap::Tight
                || last.written.len() > 2 && !last.written.contains(char::is_lowercase)
        };
        let is_edge = |at: usize| match words.get(at).map(|word| word.before) {
            None | Some(Gap::Line | Gap::Clause) => true,
            Some(Gap::Space) => follows_prefix(at) || text[ranges[at].end..].starts_with('='),
            Some(Gap::Tight) => text[..ranges[at].start].ends_with('='),
        };
        let pair =
            |pair: &[Range<usize>]| text[pair[0].start..pair[1].end].split_whitespace().collect::<Vec<_>>().join(" ");
        Self { is_edge: (0..=words.len()).map(is_edge).collect(), pairs: ranges.windows(2).map(pair).collect(), words }
    }

    /// Texts of which a literal that made the message has at least one. There are none for a single name.
    pub fn anchors(&self) -> Vec<String> {
        if self.words.iter().skip(1).all(|word| word.before == Gap::Tight && !word.is_ideograph()) {
            return Vec::new();
        }
        let is_telling = |word: &Word| !word.is_common && !word.is_number();
        let mut anchors = Vec::new();
        for (words, pair) in self.words.windows(2).zip(&self.pairs) {
            let is_joined = words[1].before != Gap::Tight || words[1].is_ideograph();
            if is_joined && words.iter().any(is_telling) && !words.iter().any(Word::is_number) {
                anchors.push(pair.clone());
            }
        }
        // A literal such as `reading %s: %v` has no two words side by side.
        for (word, _) in self.words.iter().zip(&self.is_edge).filter(|(word, is_edge)| **is_edge && is_telling(word)) {
            anchors
                .extend(QUOTES.iter().flat_map(|quote| [' ', ':'].map(|end| format!("{quote}{}{end}", word.written))));
        }
        anchors.sort();
        anchors.dedup();
        anchors
    }
}

/// Runs of letters, runs of digits, and single characters of the scripts that put no spaces between words.
pub fn word_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |character: char| (character.is_alphabetic() || character == '_') && !is_ideograph(character);
    let mut characters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.find(|(_, character)| character.is_alphanumeric())?;
        let continues =
            |next: char| if first.is_numeric() { next.is_numeric() } else { is_letter(first) && is_letter(next) };
        while characters.next_if(|&(_, next)| continues(next)).is_some() {}
        Some(start..characters.peek().map_or(text.len(), |&(end, _)| end))
    })
}

/// Chinese and Japanese.
fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
}
