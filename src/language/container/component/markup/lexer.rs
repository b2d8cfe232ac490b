//! Reads just enough of the JavaScript inside markup to tell where a bracket, a string or a comment ends. In Astro that
//! code can hold markup again, so the two call each other.

use std::ops::Range;

use super::{Dialect, MarkupReader};

/// Template literals and markup are read recursively, so their nesting is bounded to protect the stack.
const MAX_DEPTH: u32 = 40;
/// Each `/` may start a regular expression. Without a bound, a long line of divisions would take quadratic time.
const MAX_REGEX_BYTES: usize = 1000;
const BEFORE_AN_OPERAND: [&str; 10] = ["await", "case", "else", "if", "in", "of", "return", "typeof", "void", "yield"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Literal,
    Mark,
    Open,
    Close,
    /// A pair of brackets with all that is in it.
    Group,
    /// Elements that stand for a value, in Astro.
    Markup,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// What is between a group's brackets, or a string's quotes.
    pub fn inside(&self) -> Range<usize> {
        self.start + 1..self.end().saturating_sub(1).max(self.start + 1)
    }

    pub fn is_group(&self, opener: char) -> bool {
        self.kind == TokenKind::Group && self.text.starts_with(opener)
    }
}

pub struct Lexer<'t> {
    text: &'t str,
    at: usize,
    wants_operand: bool,
    reads_markup: bool,
    depth: u32,
}

impl<'t> Lexer<'t> {
    pub fn new(file: &'t str, range: Range<usize>, dialect: Dialect, depth: u32) -> Self {
        let (text, reads_markup) = (file.get(..range.end).unwrap_or_default(), dialect == Dialect::Astro);
        Self { text, at: range.start, wants_operand: true, reads_markup, depth }
    }

    /// The offset of the bracket that closes one which was opened before the first token.
    pub fn closer(&mut self) -> Option<usize> {
        if self.depth > MAX_DEPTH {
            return None;
        }
        let mut open = 0_usize;
        loop {
            let token = self.next()?;
            match token.kind {
                TokenKind::Open => open += 1,
                TokenKind::Close if open == 0 => return Some(token.start),
                TokenKind::Close => open -= 1,
                _ => {}
            }
        }
    }

    /// The tokens outside all brackets, and the groups. `None` if the brackets do not pair up.
    pub fn outermost(mut self) -> Option<Vec<Token<'t>>> {
        let mut tokens = Vec::new();
        while let Some(token) = self.next() {
            tokens.push(match token.kind {
                TokenKind::Open => {
                    Token { kind: TokenKind::Group, text: &self.text[token.start..=self.closer()?], ..token }
                }
                TokenKind::Close => return None,
                _ => token,
            });
        }
        Some(tokens)
    }

    fn skip_trivia(&mut self) -> Option<&'t str> {
        loop {
            let rest = self.text.get(self.at..)?.trim_start();
            self.at = self.text.len() - rest.len();
            self.at += match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n')?,
                [b'/', b'*', ..] => rest[2..].find("*/")? + 4,
                _ => return Some(rest),
            };
        }
    }

    fn end_of_template_literal(&self) -> Option<usize> {
        let (bytes, mut at) = (self.text.as_bytes(), self.at + 1);
        loop {
            at = match bytes.get(at..)? {
                [] => return None,
                [b'`', ..] => return Some(at + 1),
                [b'\\', ..] => at + 2,
                [b'$', b'{', ..] => {
                    Self { at: at + 2, wants_operand: true, depth: self.depth + 1, ..*self }.closer()? + 1
                }
                _ => at + 1,
            };
        }
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let (rest, start) = (self.skip_trivia()?, self.at);
        let first = rest.chars().next()?;
        let opens_a_tag = || rest[1..].starts_with(|next: char| next.is_alphabetic() || "!>".contains(next));
        let is_closing_tag = || self.text[..start].ends_with('<');
        let (kind, length) = match first {
            '(' | '[' | '{' => (TokenKind::Open, 1),
            ')' | ']' | '}' => (TokenKind::Close, 1),
            '"' | '\'' => (TokenKind::Literal, length_of_string(rest)),
            '`' => (TokenKind::Literal, self.end_of_template_literal().map_or(rest.len(), |end| end - start)),
            '/' if self.wants_operand && !is_closing_tag() => {
                length_of_regex(rest).map_or((TokenKind::Mark, 1), |length| (TokenKind::Literal, length))
            }
            '<' if self.wants_operand && self.reads_markup && opens_a_tag() => {
                let markup = MarkupReader::new(self.text, start..self.text.len(), Dialect::Astro, self.depth + 1);
                (TokenKind::Markup, markup.end_of_siblings() - start)
            }
            _ if is_in_word(first) => (TokenKind::Word, rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())),
            _ => (TokenKind::Mark, first.len_utf8()),
        };
        let text = rest.get(..length.max(1))?;
        self.at += text.len();
        self.wants_operand = match kind {
            TokenKind::Word => BEFORE_AN_OPERAND.contains(&text),
            // After an operand, `!` says that it is not null.
            TokenKind::Mark if text == "!" => self.wants_operand,
            _ => matches!(kind, TokenKind::Open | TokenKind::Mark),
        };
        Some(Token { kind, text, start })
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// Every name in a text, and every other word.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| word.starts_with(|first: char| !first.is_numeric()))
}

/// Whether a text is a name, or names with dots between them.
pub fn is_path(text: &str) -> bool {
    text.split('.').all(|name| words(name).next() == Some(name))
}

/// A string that is not closed ends with its line.
fn length_of_string(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while let Some(&byte) = bytes.get(at) {
        if byte == bytes[0] || byte == b'\n' {
            return at + 1;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    text.len()
}

fn length_of_regex(text: &str) -> Option<usize> {
    let (mut bytes, mut is_in_class) = (text.bytes().enumerate().take(MAX_REGEX_BYTES).skip(1), false);
    loop {
        match bytes.next()? {
            (_, b'\n') => return None,
            (_, b'\\') => _ = bytes.next(),
            (_, bracket @ (b'[' | b']')) => is_in_class = bracket == b'[',
            (at, b'/') if !is_in_class => return Some(at + 1),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brace_in_a_literal_or_a_comment_closes_nothing() {
        for code in
            ["'}' + \"\\\"}\"", "`}${{ a: `}` }}`", "/[/}]/.test(a) /* } */", "a / b // }\n", "ok && <p>it's {a}</p>"]
        {
            let text = format!("{code}}} / }}");
            assert_eq!(Lexer::new(&text, 0..text.len(), Dialect::Astro, 0).closer(), Some(code.len()), "{code}");
        }
    }
}
