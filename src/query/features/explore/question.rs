//! Tells the names, places and quoted strings in a question from its prose, and finds what each stands for.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use crate::base::{Symbol, words};
use crate::query::find::{self, LineRange};
use crate::query::lookup::narrowing;
use crate::query::occurrences::quoted;
use crate::query::snapshot::Snapshot;
use crate::search::{by_script, is_unspaced};

/// A question of no more words than this is a list of names, if each word names a symbol.
const MAX_NAME_LIST_WORDS: usize = 3;
/// With fewer plain words, a question is about its names.
const MIN_DESCRIPTION_WORDS: usize = 4;
/// A question with more names is pasted text, so the rest are searched for as words.
const MAX_NAMES: usize = 16;
/// Each costs a search of all the text.
const MAX_TEXTS: usize = 6;
/// A longer text is only searched for as words.
const MAX_TEXT_BYTES: usize = 1000;

#[derive(Default)]
pub struct Question {
    pub names: Vec<Name>,
    /// The keys of settings files that it names.
    pub keys: Vec<Symbol>,
    pub ranges: Vec<LineRange>,
    /// What only the project's text can have.
    pub texts: Vec<Text>,
    /// The words that are none of these.
    pub prose: String,
    /// Its names are also plain words, so the words are searched for too.
    pub is_plain: bool,
    /// It is a sentence, in which names are few.
    pub is_description: bool,
}

pub struct Name {
    /// As it is written in the question.
    pub spelled: String,
    /// All that have the name.
    pub symbols: Vec<Symbol>,
    /// It is a plain word, and counts as a name only if a symbol of that name belongs with the other names.
    pub is_doubtful: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Text {
    /// It looks like code, and no symbol has it.
    Name(String),
    Literal(String),
}

impl Question {
    pub fn parse(snapshot: &Snapshot, text: &str) -> Result<Self> {
        let mut question = Self { keys: keys_named(snapshot, text)?, ..Self::default() };
        // A path, a route and a signature may hold spaces.
        if question.add_place_or_name(snapshot, text.trim(), false)? {
            return Ok(question);
        }
        let mut tokens = Vec::new();
        for token in self::tokens(text) {
            // Chinese and Japanese put no space after a name.
            let is_whole = !token.contains(is_unspaced) || quoted(token).is_some();
            if is_whole || !find::symbols(snapshot, bare(token))?.is_empty() {
                tokens.push(token);
            } else {
                tokens.extend(by_script(token).map(without_marks).filter(|part| words(part).next().is_some()));
            }
        }
        let mut is_list = tokens.len() <= MAX_NAME_LIST_WORDS;
        for token in &tokens {
            is_list = is_list && !find::symbols(snapshot, bare(token))?.is_empty();
        }
        let names = tokens.iter().filter(|token| looks_like_code(token)).count();
        question.is_plain = is_list && names == 0;
        // Among many names, a plain word may be one too.
        let is_mostly_names = names * 3 >= tokens.len();
        question.is_description = !is_mostly_names && tokens.len() - names >= MIN_DESCRIPTION_WORDS;
        for (at, token) in tokens.iter().enumerate() {
            let is_taken = at < MAX_NAMES * 2
                && question.names.len() < MAX_NAMES
                && question.add_token(snapshot, token, is_list, is_mostly_names, at > 0)?;
            if !is_taken {
                question.prose.extend([token, " "]);
            }
        }
        Ok(question)
    }

    /// Returns false if the token is prose, or may be.
    fn add_token(
        &mut self,
        snapshot: &Snapshot,
        token: &str,
        is_list: bool,
        is_mostly_names: bool,
        is_later: bool,
    ) -> Result<bool> {
        let (name, is_name) = (bare(token), is_list || looks_like_code(token));
        if let Some(literal) = quoted(token) {
            self.add_text(Text::Literal(literal.to_owned()));
            return Ok(true);
        }
        let keys = keys_named(snapshot, name)?;
        let is_key = !keys.is_empty();
        self.keys.extend(keys);
        if is_name && self.add_place_or_name(snapshot, name, false)? {
            return Ok(true);
        }
        if is_name || is_key {
            self.add_text(Text::Name(name.to_owned()));
            return Ok(false);
        }
        // A capital within a sentence may be a type's, or just a proper noun's.
        if token.starts_with(char::is_uppercase) && (is_later || is_mostly_names) && !self.is_description {
            let mut types = admitted(snapshot, find::symbols(snapshot, name)?)?;
            types.retain(|symbol| symbol.kind.is_type());
            if !types.is_empty() {
                self.names.push(Name { spelled: name.to_owned(), symbols: types, is_doubtful: false });
                return Ok(true);
            }
        }
        if is_mostly_names {
            self.add_place_or_name(snapshot, name, true)?;
        }
        Ok(false)
    }

    /// Returns whether the text stands for anything, even if the filter hides it.
    fn add_place_or_name(&mut self, snapshot: &Snapshot, text: &str, is_doubtful: bool) -> Result<bool> {
        if let Some(range) = find::line_range(snapshot, text).ok().flatten() {
            self.ranges.push(range);
            return Ok(true);
        }
        let all = if quoted(text).is_some() { Vec::new() } else { find::symbols(snapshot, text)? };
        let is_found = !all.is_empty();
        let symbols = admitted(snapshot, all)?;
        if !symbols.is_empty() && self.names.iter().all(|known| known.spelled != text) {
            self.names.push(Name { spelled: text.to_owned(), symbols, is_doubtful });
        }
        Ok(is_found)
    }

    pub fn add_text(&mut self, text: Text) {
        let (Text::Name(spelled) | Text::Literal(spelled)) = &text;
        if self.texts.len() < MAX_TEXTS && spelled.len() <= MAX_TEXT_BYTES && !self.texts.contains(&text) {
            self.texts.push(text);
        }
    }
}

fn admitted(snapshot: &Snapshot, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
    narrowing::keep(symbols, |symbol| narrowing::admits_symbol(snapshot, symbol))
}

/// Splits at spaces and commas, but not within quotes, a list of parameters or a route.
fn tokens(text: &str) -> Vec<&str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let whole = r#""[^"\n]+"|'[^'\n]+'\B|(GET|POST|PUT|PATCH|DELETE) /[^\s,;]*|[^\s,;(]+\([^()\n]*\)[^\s,;]*"#;
        Regex::new(&format!(r"{whole}|[^\s,;]+")).expect("the expression is valid")
    });
    TOKEN.find_iter(text).map(|token| token.as_str()).filter(|token| words(token).next().is_some()).collect()
}

/// Chinese and Japanese have punctuation of their own.
fn without_marks(token: &str) -> &str {
    token.trim_matches(|letter: char| !letter.is_ascii() && !letter.is_alphanumeric())
}

/// Nearly every plain word is a key somewhere, so only a compound one names keys.
fn keys_named(snapshot: &Snapshot, name: &str) -> Result<Vec<Symbol>> {
    if words(name).count() > 1 { admitted(snapshot, find::settings_named(snapshot, name)?) } else { Ok(Vec::new()) }
}

/// A token without the quotes and punctuation of the sentence around it.
fn bare(token: &str) -> &str {
    let inside = token.trim_start_matches(['`', '\'', '"', '(']).trim_end_matches(['`', '\'', '"', '.', '?', '!', ':']);
    let is_balanced = inside.matches('(').count() == inside.matches(')').count();
    if is_balanced { inside.trim_end_matches("()") } else { inside.trim_end_matches(['(', ')']) }
}

fn looks_like_code(token: &str) -> bool {
    let name = bare(token);
    let is_compound = words(name).count() > 1 && !name.contains(['-', '\'']);
    let is_place = name.contains(':') && name.ends_with(|last: char| last.is_ascii_digit());
    let is_name =
        is_compound || is_place || name.contains(['_', '/']) || token.starts_with('`') || token.contains("()");
    // A number such as `1.5` is prose.
    is_name && name.contains(char::is_alphabetic)
}
