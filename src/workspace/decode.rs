//! Turns a file's bytes into text, however it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::base::SourceText;

/// How much of a file git inspects to tell text from binary data.
pub const MAX_SAMPLE_BYTES: usize = 8000;
/// A stray NUL in a string literal does not make a source file binary. Noise has about thirty in the sample.
const MAX_NULS: usize = 2;
/// A country whose old encoding is Latin-1, which the detector then prefers to other Latin ones.
const WESTERN: &[u8] = b"fr";

pub struct Decoded {
    pub text: SourceText,
    /// How it was read, unless it was clean UTF-8.
    pub reading: Option<String>,
}

impl Decoded {
    /// A byte order mark names the encoding. Without one, text that is not UTF-8 gets the detector's guess.
    /// Binary data gives `None`.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let (encoding, bytes) = match Encoding::for_bom(&bytes) {
            Some((marked, _)) => (marked, bytes),
            None if is_binary(&bytes) => return None,
            None => match String::from_utf8(bytes) {
                Ok(text) => return Some(Self { text: SourceText::new(text), reading: None }),
                Err(error) => (detect(error.as_bytes()), error.into_bytes()),
            },
        };
        let (text, has_errors) = encoding.decode_with_bom_removal(&bytes);
        let losses = if has_errors { ", with invalid bytes replaced" } else { "" };
        let reading = (encoding != UTF_8 || has_errors).then(|| format!("{}{losses}", encoding.name()));
        Some(Self { text: SourceText::new(text.into_owned()), reading })
    }
}

/// The text alone. Binary data gives `None`.
pub fn decode(bytes: Vec<u8>) -> Option<SourceText> {
    Decoded::new(bytes).map(|decoded| decoded.text)
}

/// Goes by the start of the bytes alone.
pub fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(MAX_SAMPLE_BYTES)];
    Encoding::for_bom(sample).is_none() && memchr::memchr_iter(0, sample).nth(MAX_NULS).is_some()
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let text = "def café():\n    pass\n";
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let saved = [
            (format!("\u{feff}{text}").into_bytes(), None),
            (units().flat_map(u16::to_le_bytes).collect(), Some("UTF-16LE")),
            (units().flat_map(u16::to_be_bytes).collect(), Some("UTF-16BE")),
        ];
        for (bytes, reading) in saved {
            let decoded = Decoded::new(bytes).unwrap();
            assert_eq!((decoded.text.as_str(), decoded.reading.as_deref()), (text, reading));
        }
    }

    #[test]
    fn old_encodings_are_recognised() {
        let saved = [
            (WINDOWS_1252, "def café(): pass\n"),
            (WINDOWS_1252, "def año(): pass\n"),
            (WINDOWS_1252, "def größe(): søk(), crème()\n"),
            (SHIFT_JIS, "// この関数は注文の合計を計算する機能\nint total;\n"),
            (GBK, "// 这个函数计算订单的总价格并返回结果\nint total;\n"),
            (EUC_KR, "// 이 함수는 주문의 합계를 계산합니다\nint total;\n"),
            (WINDOWS_1251, "// Эта функция считает сумму заказа\nint total;\n"),
        ];
        for (encoding, text) in saved {
            let decoded = Decoded::new(encoding.encode(text).0.into_owned()).unwrap();
            assert_eq!((decoded.text.as_str(), decoded.reading.as_deref()), (text, Some(encoding.name())));
        }
    }

    #[test]
    fn binary_data_is_refused_and_a_stray_nul_is_not() {
        assert!(decode(b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0".to_vec()).is_none());
        assert!(decode(b"separator = '\0'\n".to_vec()).is_some());
    }
}
