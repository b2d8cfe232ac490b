//! Keeps the values of constants such as `API_KEY` out of the indexes, although `read` shows them with their source.

use anyhow::Result;

use crate::base::{SourceText, Symbol, words};
use crate::ir::tokens::{Token, Tokens};

const WORDS: [&str; 10] =
    ["apikey", "credential", "dsn", "key", "pass", "passwd", "password", "salt", "secret", "token"];
const PEM_HEADER: &str = "-----BEGIN";

/// The text with spaces for the strings in such constants. A sentence stays, since it is a message and no secret.
pub fn blanked(
    text: SourceText,
    symbols: &[Symbol],
    load_tokens: impl FnOnce() -> Result<Option<Tokens>>,
) -> Result<SourceText> {
    let secrets: Vec<_> = symbols.iter().filter(|it| it.kind.is_data() && words(&it.name).any(names_secret)).collect();
    let Some(tokens) = (if secrets.is_empty() { None } else { load_tokens()? }) else { return Ok(text) };
    let mut blanked = text.as_str().to_owned();
    for Symbol { start, end, .. } in secrets {
        let [start, end] = [start, end].map(|place| text.lines().offset(*place).unwrap_or(0) as usize);
        let mut done = start;
        for word in words(text.as_str().get(start..end).unwrap_or_default()) {
            let offset = word.as_ptr().addr() - text.as_str().as_ptr().addr();
            if offset >= done
                && let Token::String { range, .. } = tokens.at(offset as u32)
                && let Some(literal) = text.as_str().get(range.start as usize..range.end as usize)
            {
                done = range.end as usize;
                if !literal.contains(' ') || literal.contains(PEM_HEADER) {
                    let blanks: String = literal.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
                    blanked.replace_range(range.start as usize..done, &blanks);
                }
            }
        }
    }
    Ok(SourceText::new(blanked))
}

fn names_secret(word: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word) || known.eq_ignore_ascii_case(singular))
}
