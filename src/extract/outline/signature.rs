//! The part of a definition that stands for it in lists and exports.
//!
//! A signature is stored and handed on, and a constant's value may be a secret. So no signature holds a value.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::ir::facts::DefKind;

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// `private static final String KEY` has five words. With many more before its `=`, a comment is prose.
const MAX_TARGET_WORDS: usize = 6;

/// A definition's text up to its body, with offsets into that text.
pub struct Header<'a> {
    pub text: &'a str,
    pub kind: DefKind,
    /// From its name to the end of any type that is written after it.
    pub declarator: Range<usize>,
    pub value_start: Option<usize>,
    /// Without a body, nothing says where the header ends.
    pub has_body: bool,
    /// How the language's annotations begin.
    pub annotations: &'a [String],
}

impl<'a> Header<'a> {
    pub fn signature(&self) -> Cow<'a, str> {
        let Some((before, declarator, after)) = self.parts().filter(|_| !self.kind.is_titled()) else {
            return Cow::Borrowed(if self.has_body { self.text } else { first_line(self.text) });
        };
        let mut before = self.without_annotation_lines(before);
        let mut after = match self.kind {
            _ if self.has_body => after,
            DefKind::Function | DefKind::Constructor => rest_of_line(after),
            _ => first_line(after),
        };
        if self.may_be_constant(after) {
            let is_value_first = self.value_start.is_some_and(|start| start < self.declarator.start);
            before = if is_value_first { "" } else { without_other_declarators(before) };
            after = self.without_value(after);
        } else if before.contains('=') && before.trim_end().ends_with(',') {
            before = without_other_declarators(before);
        }
        Cow::Owned(match self.kind {
            // An annotation, a call in the type or a variant's arguments may give a value too.
            DefKind::Variable | DefKind::Field | DefKind::Property | DefKind::Variant if !before.ends_with(QUOTES) => {
                let text = [before, declarator, after].concat();
                without_strings_from(&text, text.find('('))
            }
            // Past the parameters come a macro's expansion and a constructor's values for its fields.
            DefKind::Macro | DefKind::Constructor => {
                [before, declarator, &without_strings_from(after, end_of_parameters(after))].concat()
            }
            _ => [before, declarator, after].concat(),
        })
    }

    fn may_be_constant(&self, after: &str) -> bool {
        match self.kind {
            DefKind::Type | DefKind::Constructor => false,
            DefKind::Variable | DefKind::Field | DefKind::Object => !self.has_body || after.contains('='),
            // In several languages a constant is a function that takes nothing.
            DefKind::Function | DefKind::Macro => !self.has_body && !after.starts_with(['(', '<']),
            // A body would have held the values of its members.
            DefKind::Class => !self.has_body && after.contains(QUOTES),
            _ => !self.has_body,
        }
    }

    /// What follows the declarator, up to an `=`. If a value is given in any other way, next to nothing is kept.
    fn without_value(&self, after: &'a str) -> &'a str {
        static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\s*:?=([^>]|$)").expect("it is valid"));
        static LITERAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"["'`{]|[0-9]{4}"#).expect("it is valid"));
        let kept = ASSIGNMENT.find(after).map_or(after, |sign| &after[..sign.start()]);
        let kept_range = self.declarator.end..self.declarator.end + kept.len();
        let has_value = self.value_start.is_some_and(|start| kept_range.contains(&start))
            || self.kind == DefKind::Macro
            || LITERAL.is_match(kept);
        // The end of a quoted name.
        let quote =
            if self.text[..self.declarator.start].ends_with(QUOTES) && after.starts_with(QUOTES) { 1 } else { 0 };
        if has_value { &after[..quote] } else { kept }
    }

    fn parts(&self) -> Option<(&'a str, &'a str, &'a str)> {
        let Range { start, end } = self.declarator;
        Some((self.text.get(..start)?, self.text.get(start..end)?, self.text.get(end..)?))
    }

    fn without_annotation_lines(&self, mut before: &'a str) -> &'a str {
        while self.annotations.iter().any(|mark| before.starts_with(mark) && !mark.starts_with(char::is_alphabetic)) {
            let line = rest_of_line(before);
            // What shares the line of the name, or follows the annotation on its line, belongs to the signature.
            if line.len() == before.len() || !line.trim_end().ends_with([')', ']']) && line.trim_end().contains(' ') {
                break;
            }
            before = before[line.len()..].trim_start();
        }
        before
    }
}

/// Puts `…` for each string from `start` on.
fn without_strings_from(text: &str, start: Option<usize>) -> String {
    // A quote that a word follows starts a lifetime, and ends no string.
    static STRING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?s:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\.)*'\B"#).expect("it is valid"));
    let (kept, rest) = text.split_at(start.unwrap_or(text.len()));
    [kept, &STRING.replace_all(rest, "…")].concat()
}

/// Where the first round bracket is closed.
fn end_of_parameters(text: &str) -> Option<usize> {
    let mut depth = 0_isize;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'(') - isize::from(byte == b')');
        byte == b')' && depth <= 0
    })
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// Up to the first line end that is not inside round or square brackets.
fn rest_of_line(text: &str) -> &str {
    let mut depth = 0_usize;
    let end = text.bytes().position(|byte| {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        byte == b'\n' && depth == 0
    });
    &text[..end.unwrap_or(text.len())]
}

/// Keeps only the keywords of what stands before `b` in `const a = 1, b` or in `a = b`.
fn without_other_declarators(before: &str) -> &str {
    if !before.trim_end_matches([' ', '\t', '\n', '*', '&']).ends_with([',', '=']) {
        return before;
    }
    let first = before.split(|letter| "=:,([{".contains(letter) || QUOTES.contains(&letter)).next().unwrap_or_default();
    let first = if before[first.len()..].starts_with('=') { first.trim_end() } else { first };
    first.trim_end_matches(|letter: char| !letter.is_whitespace())
}

/// Whether a comment is an assignment that has been commented out, which is no doc and may hold an old secret.
pub fn is_commented_out_value(comment: &str) -> bool {
    // Matches `KEY=value` and `key: "value"`.
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^((export|readonly) +)?\w+=\S+$|^["']?[\w-]+["']?: *["'`]\S*["'`],?$"#).expect("it is valid")
    });
    let is_quoted = |(target, value): (&str, &str)| {
        target.split_whitespace().count() <= MAX_TARGET_WORDS && value.trim_start().starts_with(QUOTES)
    };
    comment.split_once('=').is_some_and(is_quoted) || BARE.is_match(comment)
}
