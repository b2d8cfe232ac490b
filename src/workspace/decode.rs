//! Turns a file's bytes into text, however it was saved.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::model::SourceText;

/// How much of a file is inspected to tell text from binary data.
const SAMPLE: usize = 8192;

/// Decodes UTF-8, UTF-16 or, failing those, Latin-1. Binary data gives `None`.
pub fn decode(bytes: Vec<u8>) -> Option<SourceText> {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let text = match marked.or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()),
    };
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    // A stray NUL in a string literal does not make a source file binary.
    let is_binary = memchr::memchr_iter(0, sample).count() > 2.max(sample.len() / 400);
    (!is_binary).then(|| SourceText::new(text))
}

/// Source code is mostly ASCII, so in UTF-16 nearly every other byte is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    memchr::memchr(0, sample)?;
    let zeros = |parity: usize| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 4 > sample.len() => Some(UTF_16LE),
        (even, 0) if even * 4 > sample.len() => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "def café():\n    pass\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            [b"\xFF\xFE", little.as_slice()].concat(),
            little,
            big,
            b"def caf\xE9():\r\n    pass\r\n".to_vec(),
        ];
        for bytes in saved {
            assert_eq!(decode(bytes).unwrap().as_str(), text);
        }
    }

    #[test]
    fn binary_data_is_refused() {
        assert!(decode(b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0".to_vec()).is_none());
    }
}
