//! What each word of a file is: a name, a keyword, or part of a string or a comment.
//!
//! A search of the text gives offsets, and this record classes them without parsing. It holds no text, and is stored
//! apart from the facts so that it is quick to load.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A look-up decodes at most this many spans.
const SPANS_PER_BLOCK: usize = 32;
/// The low bits of a span's length say which token it is.
const TAG_BITS: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A name in code that extraction has seen: a site, a label or a definition, also of a local or a parameter.
    Name { is_written: bool, is_definition: bool },
    /// `range` is the whole literal with its quotes. A string `is_matched` if the code tests for it or looks for it.
    String { range: Range<u32>, is_matched: bool },
    /// A comment or a doc string.
    Comment,
    /// A keyword of the grammar, such as `new`, `default` or `type`.
    Keyword,
    /// Anything else: code that no query captured, text after a syntax error, markup around the code of a container.
    Unread,
}

/// Offsets count bytes of the file's decoded text, also where the file is a container.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tokens {
    blocks: Vec<Block>,
    /// Varints. Each span has its distance from the span before, and its length with its tag. A string adds how far its
    /// literal reaches to either side, since a name inside a literal splits it into several spans.
    bytes: Vec<u8>,
}

/// A span from which decoding can start.
#[derive(Debug, Serialize, Deserialize)]
struct Block {
    in_text: u32,
    in_bytes: u32,
}

impl Tokens {
    /// The spans must be in order, and must not overlap.
    pub fn new(spans: impl IntoIterator<Item = (Range<u32>, Token)>) -> Self {
        let (mut tokens, mut previous_end) = (Self::default(), 0);
        let tagged = spans.into_iter().filter_map(|(span, token)| Some((span, tag_of(&token)?, token)));
        for (index, (span, tag, token)) in tagged.enumerate() {
            if index % SPANS_PER_BLOCK == 0 {
                tokens.blocks.push(Block { in_text: span.start, in_bytes: tokens.bytes.len() as u32 });
                previous_end = span.start;
            }
            tokens.write((span.start - previous_end).into());
            tokens.write(u64::from(span.end - span.start) << TAG_BITS | tag);
            if let Token::String { range, .. } = token {
                tokens.write(span.start.saturating_sub(range.start).into());
                tokens.write(range.end.saturating_sub(span.end).into());
            }
            previous_end = span.end;
        }
        tokens
    }

    /// The offset may be anywhere in a word, or on the `$`, `@` or `#` before a name.
    pub fn at(&self, offset: u32) -> Token {
        self.find(offset).unwrap_or(Token::Unread)
    }

    fn find(&self, offset: u32) -> Option<Token> {
        let (before, after) = self.blocks.split_at(self.blocks.partition_point(|block| block.in_text <= offset));
        let (block, limit) = (before.last()?, after.first().map_or(self.bytes.len(), |next| next.in_bytes as usize));
        let (mut bytes, mut end) = (self.bytes.get(block.in_bytes as usize..limit)?, block.in_text);
        loop {
            let start = Some(end + read(&mut bytes)? as u32).filter(|&start| start <= offset)?;
            let tagged_length = read(&mut bytes)?;
            end = start + (tagged_length >> TAG_BITS) as u32;
            let token = match tagged_length & ((1 << TAG_BITS) - 1) {
                tag @ 0..4 => Token::Name { is_written: tag & 1 != 0, is_definition: tag & 2 != 0 },
                tag @ 4..6 => {
                    let range = start - read(&mut bytes)? as u32..end + read(&mut bytes)? as u32;
                    Token::String { range, is_matched: tag & 1 != 0 }
                }
                6 => Token::Comment,
                _ => Token::Keyword,
            };
            if offset < end {
                return Some(token);
            }
        }
    }

    fn write(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

/// What is unread has no tag, since it is what lies between the spans.
fn tag_of(token: &Token) -> Option<u64> {
    match *token {
        Token::Name { is_written, is_definition } => Some(u64::from(is_written) | u64::from(is_definition) << 1),
        Token::String { is_matched, .. } => Some(4 | u64::from(is_matched)),
        Token::Comment => Some(6),
        Token::Keyword => Some(7),
        Token::Unread => None,
    }
}

fn read(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_gives_the_token_that_was_put_there() {
        let (mut random, mut spans, mut end) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
        for _ in 0..10 * SPANS_PER_BLOCK {
            let mut length = || if random.u8(..8) == 0 { random.u32(..400) } else { random.u32(..4) };
            let start = end + length();
            end = start + 1 + length();
            let range = start.saturating_sub(length())..end + length();
            let token = match random.u8(..5) {
                0 => Token::Name { is_written: random.bool(), is_definition: random.bool() },
                1 => Token::String { range, is_matched: random.bool() },
                2 => Token::Comment,
                3 => Token::Keyword,
                _ => Token::Unread,
            };
            spans.push((start..end, token));
        }
        let tokens = Tokens::new(spans.clone());
        for offset in (0..end + 2).chain([u32::MAX]) {
            let around = spans.iter().find(|(span, _)| span.contains(&offset));
            assert_eq!(tokens.at(offset), around.map_or(Token::Unread, |(_, token)| token.clone()), "{offset}");
        }
        assert_eq!(Tokens::default().at(0), Token::Unread);
    }
}
