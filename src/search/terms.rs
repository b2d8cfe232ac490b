//! Turns text into terms: the one form that all spellings of a word share.
//!
//! Names are split into their words, and each word loses its case, its accents and its English ending. Chinese,
//! Japanese and Korean put no spaces between words, so each pair of their letters is a term.

use std::cell::RefCell;
use std::rc::Rc;

use frostem::{Algorithm, Stemmer};
use nucleo_matcher::chars::normalize;
use rustc_hash::FxHashMap;

use crate::base::words;

/// A longer word is a hash, a key or encoded data.
const MAX_WORD_BYTES: usize = 40;
const MAX_BYTES_WITH_DIGITS: usize = 15;
/// The vocabulary of a large project. A thread that has seen more words forgets them all.
const MAX_REMEMBERED_WORDS: usize = 100_000;

/// These frame a question, and say nothing of its subject.
const STOP_WORDS: &str = "a about an and are as at be by can code codebase do does done for from happen happens how i \
    if implemented in into is it its of on or that the their them then there this to was we what when where which who \
    why with work works";

/// It holds only letters and digits.
pub type Term = Rc<str>;

/// `word` must be in lower case.
pub fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.split(' ').any(|known| known == word)
}

pub fn stop_terms() -> impl Iterator<Item = Term> {
    terms(STOP_WORDS).into_iter()
}

/// What every ASCII spelling of a term has, in some case. Stemming changes no more than a word's last two letters.
pub fn sure_start(term: &str) -> &[u8] {
    &term.as_bytes()[..term.len().saturating_sub(2).max(1).min(term.len())]
}

/// The terms of a text, in order and with repeats. Stop words are among them, since code has them in names.
pub fn terms(text: &str) -> Vec<Term> {
    let mut all = Vec::new();
    for_each_term(text, |term| all.push(term.clone()));
    all
}

pub fn for_each_term(text: &str, mut take: impl FnMut(&Term)) {
    thread_local! {
        // Stemming takes far longer than a look-up, and code repeats its words.
        static KNOWN: RefCell<FxHashMap<Box<str>, Term>> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| {
        for word in runs(text) {
            if word.starts_with(is_unspaced) {
                let starts: Vec<_> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
                starts.windows(starts.len().min(3)).for_each(|it| take(&word[it[0]..it[it.len() - 1]].into()));
            } else if let Some(term) = known.get(word) {
                take(term);
            } else if word.len() <= if word.contains(char::is_numeric) { MAX_BYTES_WITH_DIGITS } else { MAX_WORD_BYTES }
            {
                if known.len() >= MAX_REMEMBERED_WORDS {
                    known.clear();
                }
                take(known.entry(word.into()).or_insert(stem(word)));
            }
        }
    });
}

/// The words of a text, where a run of letters of a script without spaces counts as one.
pub fn runs(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(by_script)
}

/// Splits where a script without spaces meets any other, as in `同步CRM客户`.
pub fn by_script(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_first_unspaced = is_unspaced(text.chars().next()?);
        let end = if text.is_ascii() { None } else { text.find(|letter| is_unspaced(letter) != is_first_unspaced) };
        let run;
        (run, text) = text.split_at(end.unwrap_or(text.len()));
        Some(run)
    })
}

/// Kana, Han and Hangul.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3005}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
        || matches!(letter, '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{323af}')
}

fn stem(word: &str) -> Term {
    let plain = word.chars().map(normalize).flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric());
    Stemmer::new(Algorithm::English).stem(&plain.collect::<String>()).as_ref().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_a_word_share_a_term() {
        assert_eq!(terms("parsingRequests"), terms("PARSE_REQUEST"));
        assert_eq!(terms("Échéance"), terms("echeance"));
        assert_eq!(terms(&"f".repeat(MAX_WORD_BYTES + 1)), []);
        assert_eq!(terms("sha256 9f86d081884c7d659a2f").join(" "), "sha256");
    }

    #[test]
    fn text_without_spaces_gives_pairs_of_letters() {
        assert_eq!(terms("同步CRM客户端，再").join(" "), "同步 crm 客户 户端 再");
        assert_eq!(terms("注文をキャンセル")[..3].join(" "), "注文 文を をキ");
    }
}
