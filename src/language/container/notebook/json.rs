//! Walks JSON and says where its strings are, which a deserialiser does not. What is not asked for is never decoded.

use std::ops::Range;

use crate::language::container::Code;

/// The offset at which the text stops being JSON.
pub struct JsonError(pub usize);

pub struct Json<'t> {
    text: &'t str,
    pub at: usize,
}

impl<'t> Json<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    /// The first byte of the next value.
    pub fn peek(&mut self) -> Option<u8> {
        let rest = self.text.as_bytes().get(self.at..)?.trim_ascii_start();
        self.at = self.text.len() - rest.len();
        rest.first().copied()
    }

    /// Calls `read` for the value of each key. A value that is not an object is skipped.
    pub fn entries(
        &mut self,
        mut read: impl FnMut(&mut Self, &'t str) -> Result<(), JsonError>,
    ) -> Result<(), JsonError> {
        self.sequence(*b"{}", |json| {
            let key = &json.text[json.string()?];
            json.expect(b':')?;
            read(json, key)
        })
    }

    /// Calls `read` for each item. A value that is not a list is skipped.
    pub fn items(&mut self, read: impl FnMut(&mut Self) -> Result<(), JsonError>) -> Result<(), JsonError> {
        self.sequence(*b"[]", read)
    }

    /// A string as it is written, or nothing for any other value.
    pub fn word(&mut self) -> Result<&'t str, JsonError> {
        if self.peek() == Some(b'"') { Ok(&self.text[self.string()?]) } else { self.skip().map(|()| "") }
    }

    /// The ranges of one string, or of each string in a list.
    pub fn strings(&mut self) -> Result<Vec<Range<usize>>, JsonError> {
        let mut strings = Vec::new();
        let mut read = |json: &mut Self| json.string().map(|range| strings.push(range));
        if self.peek() == Some(b'"') { read(self) } else { self.items(read) }?;
        Ok(strings)
    }

    /// It only counts brackets, so it accepts any depth, and the `NaN` that Python writes.
    pub fn skip(&mut self) -> Result<(), JsonError> {
        let mut open = 0_usize;
        loop {
            // The end of the text ends a value as a comma does.
            match self.peek().or((open == 0).then_some(b',')).ok_or(JsonError(self.at))? {
                b',' | b']' | b'}' if open == 0 => return Ok(()),
                b'"' => _ = self.string()?,
                b'[' | b'{' => (open, self.at) = (open + 1, self.at + 1),
                b']' | b'}' => (open, self.at) = (open - 1, self.at + 1),
                byte if byte.is_ascii_alphanumeric() || b",:.+-".contains(&byte) => self.at += 1,
                _ => return Err(JsonError(self.at)),
            }
        }
    }

    fn sequence(
        &mut self,
        [opener, closer]: [u8; 2],
        mut read: impl FnMut(&mut Self) -> Result<(), JsonError>,
    ) -> Result<(), JsonError> {
        if self.expect(opener).is_err() {
            return self.skip();
        }
        while self.expect(closer).is_err() {
            read(self)?;
            if self.peek() != Some(closer) {
                self.expect(b',')?;
            }
        }
        Ok(())
    }

    fn expect(&mut self, byte: u8) -> Result<(), JsonError> {
        if self.peek() != Some(byte) {
            return Err(JsonError(self.at));
        }
        self.at += 1;
        Ok(())
    }

    /// What is between the quotes.
    fn string(&mut self) -> Result<Range<usize>, JsonError> {
        self.expect(b'"')?;
        let (bytes, start) = (self.text.as_bytes(), self.at);
        loop {
            let found = bytes.get(self.at..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest));
            let at = self.at + found.ok_or(JsonError(start))?;
            self.at = at + 1;
            match bytes[at] {
                b'"' => return Ok(start..at),
                b'\\' => self.at += 1,
                _ => return Err(JsonError(start)),
            }
        }
    }
}

/// Appends the decoded contents of a string, with each line end turned into `\n`.
pub fn decode(Range { mut start, end }: Range<usize>, into: &mut Code) {
    let file = into.file;
    while let Some(at) = file.get(start..end).and_then(|rest| rest.find('\\')).map(|offset| start + offset) {
        let (letter, length) = unescape(&file[at..end]);
        into.copy(start..at).replace(at..at + length, letter.encode_utf8(&mut [0; 4]));
        start = at + length;
    }
    into.copy(start..end);
}

/// The letter that the escape at the start of a text stands for, and the escape's length.
fn unescape(text: &str) -> (char, usize) {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    match text[1..].chars().next().unwrap_or_default() {
        'r' if text.starts_with("\\r\\n") => ('\n', 4),
        'n' | 'r' => ('\n', 2),
        't' => ('\t', 2),
        'b' | 'f' => (' ', 2),
        'u' => match char::decode_utf16([0, 6].into_iter().map_while(unit)).next() {
            Some(Ok('\r')) => ('\n', 6),
            Some(Ok(letter)) => (letter, 6 * letter.len_utf16()),
            Some(Err(_)) => (char::REPLACEMENT_CHARACTER, 6),
            None => (char::REPLACEMENT_CHARACTER, 2),
        },
        letter => (letter, 1 + letter.len_utf8()),
    }
}
