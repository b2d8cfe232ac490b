//! Reads a literal as words and holes.
//!
//! The placeholders of all languages are understood everywhere, since they belong to libraries more than to languages.
//! One that was plain text after all does no harm: the message's own words then fill the hole.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::wording::{Gap, Word, word_ranges};

/// Later parts of a literal are ignored.
const MAX_PARTS: usize = 300;
/// What [`super::literal`] puts where an expression is joined to a literal.
pub const HOLE: &str = "{}";
const HOLES: [&str; 6] = [
    // printf, with Python's names, Go's and Java's positions, and Ruby's references.
    r"%(?:\([A-Za-z0-9_]+\)|<[a-z_]+>|\[[0-9]+\]|[0-9]+\$)?[-+#0-9*.]*(?:ll?|z)?[A-Za-z@]",
    r"[$#%]?\{(?:[^{}]|\{[^{}]*\})*\}",
    r"\$[A-Za-z0-9_]+(?:->[A-Za-z0-9_]+)*|\\\([^()\n]*\)",
    // Laravel
    r"(?-u:\B):[A-Za-z_]+",
    r"<%.*?%>|<\?.*?\?>",
    // Markup may or may not be in what was copied.
    r"</?[A-Za-z][^<>\n]*>|&#?[a-z0-9]+;",
];

#[derive(Debug)]
pub enum Part {
    Word(Word),
    Hole,
}

pub fn parse(literal: &str) -> Vec<Part> {
    static ANY_HOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&HOLES.join("|")).expect("it is valid"));
    let text = unescaped(literal);
    let mut parts = Vec::new();
    for (at, piece) in ANY_HOLE.split(&text).enumerate() {
        if at > 0 && !matches!(parts.last(), Some(Part::Hole)) {
            parts.push(Part::Hole);
        }
        let mut end = 0;
        for range in word_ranges(piece) {
            parts.push(Part::Word(Word::new(piece, range.clone(), Gap::of(&piece[end..range.start]))));
            end = range.end;
        }
    }
    parts.truncate(MAX_PARTS);
    parts
}

fn unescaped(literal: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\\(?:u\{?([0-9a-fA-F]{4})\}?|\n\s*|[nrt\\"'])|%%|%n(?-u:\b)"#).expect("it is valid")
    });
    let decoded = |escape: &Captures| match (&escape[0], escape.get(1)) {
        (_, Some(code)) => u32::from_str_radix(code.as_str(), 16).ok().and_then(char::from_u32).into_iter().collect(),
        ("\\n" | "\\r" | "%n", _) => "\n".to_owned(),
        ("\\t" | "%%", _) => " ".to_owned(),
        (written, _) => written[1..].trim_start().to_owned(),
    };
    ESCAPE.replace_all(literal, decoded).into_owned()
}
