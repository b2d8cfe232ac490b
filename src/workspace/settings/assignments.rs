//! `.env` and `.properties` files: a name and a value on each line.

use super::{Format, KeyCollector, KeyParent};
use crate::base::Position;

/// A longer word of mixed case with Base64's padding is more likely a secret than a name.
const MAX_PLAUSIBLE_NAME_BYTES: usize = 16;

pub fn read(format: Format, collector: &mut KeyCollector) -> Result<(), u32> {
    let text = collector.text;
    let mut lines = (1..).zip(text.as_str().lines());
    while let Some((number, whole)) = lines.next() {
        let line = whole.trim_start();
        if line.is_empty() || line.starts_with(['#', '!', ';', '[']) {
            continue;
        }
        let line = line.strip_prefix("export ").unwrap_or(line).trim_start();
        let separators: &[char] = if format == Format::Env { &['='] } else { &['=', ':', ' ', '\t'] };
        let (name, mut value) = line.split_once(separators).ok_or(number)?;
        let is_plain = name.trim_end().chars().all(|letter| letter.is_alphanumeric() || "_-.[]\\%*".contains(letter));
        if !is_plain || name.starts_with('-') || is_base64(line.trim_end()) {
            return Err(number);
        }
        let start = Position { line: number, column: (whole.len() - line.len()) as u32 };
        collector.add(KeyParent::File, name.trim_end(), text.lines().offset(start).ok_or(number)? as usize);
        let mut open = Unclosed::default();
        while open.continues_after(format, value) {
            value = lines.next().ok_or(number)?.1;
        }
    }
    Ok(())
}

/// The last line of a pasted Base64 block looks like a name with no value.
fn is_base64(line: &str) -> bool {
    let digits = line.trim_end_matches('=');
    let is_mixed = digits.contains(char::is_lowercase) && digits.contains(char::is_uppercase);
    let is_padded = line.ends_with("==")
        || line.ends_with('=') && digits.len() % 4 == 3 && digits.len() > MAX_PLAUSIBLE_NAME_BYTES && is_mixed;
    is_padded && digits.chars().all(|digit| digit.is_ascii_alphanumeric())
}

/// What a value has begun and not yet ended.
#[derive(Default)]
struct Unclosed {
    quote: Option<char>,
    /// A PEM block, which people paste without quotes.
    block: bool,
}

impl Unclosed {
    fn continues_after(&mut self, format: Format, line: &str) -> bool {
        let begins_block = line.contains("-----BEGIN") && line.trim_end().ends_with("-----");
        self.block = (self.block || begins_block) && !line.contains("-----END");
        let (mut characters, mut previous) = (line.chars(), ' ');
        while let Some(character) = characters.next() {
            match character {
                '\\' if characters.next().is_none() => return true,
                _ if format == Format::Properties => {}
                '#' if self.quote.is_none() && previous == ' ' => break,
                '"' | '\'' | '`' if self.quote.is_none() && !previous.is_alphanumeric() => self.quote = Some(character),
                _ if self.quote == Some(character) => self.quote = None,
                _ => {}
            }
            previous = character;
        }
        self.quote.is_some() || self.block
    }
}
