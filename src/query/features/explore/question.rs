//! Tells the names in a question from its prose, and finds the symbols that each stands for.

use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use crate::base::{Symbol, words};
use crate::query::answer::clip;
use crate::query::find::{self, MAX_LEADING_KEYS, ScoredSymbol};
use crate::query::lookup::source;
use crate::query::snapshot::Snapshot;
use crate::store::WordMatch;

/// A question of no more words than this is a list of names, if each word names a symbol.
const MAX_NAME_LIST_WORDS: usize = 3;
/// A question with more names is pasted text, so the rest are searched for as words.
const MAX_NAMES: usize = 16;
/// How many matches have their bodies read, to see how much of the question each covers. Each costs a read of its file.
const MAX_RERANKED: usize = 60;
/// A match that scores less than this share of the best is noise.
const MIN_SCORE_SHARE: f64 = 0.25;
/// How much of a word must be found in a body, so that its other forms count too.
const STEM_CHARACTERS: usize = 5;
/// How many matches by words are given with their source, unless the caller gives a limit. Later ones are mostly noise.
pub const MAX_WORD_MATCHES: usize = 6;
/// How much of a body is searched for the words. A large type has every word somewhere, so only its beginning counts.
const MAX_CONTAINER_LINES: usize = 30;
const MAX_FUNCTION_LINES: usize = 150;
/// Added to the share of the words that a match covers, so that covering few lowers its score without erasing it.
const BASE_COVERAGE: f64 = 0.5;

/// Why a symbol is part of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchReason {
    Named,
    OnPath,
    /// It has a name of the question, but another symbol with that name is likelier.
    #[serde(rename = "namesake")]
    SameName,
    Words,
}

pub struct ParsedQuestion {
    /// For each name, its symbols, the likeliest first.
    pub named: Vec<Vec<Symbol>>,
    /// The keys of settings files that the question names.
    pub keys: Vec<Symbol>,
    /// What the other words find, the best first.
    pub matching: Vec<Rc<Symbol>>,
    pub notes: Vec<String>,
}

impl ParsedQuestion {
    pub fn new(snapshot: &Snapshot, question: &str) -> Result<Self> {
        let mut parsed =
            Self { named: Vec::new(), keys: keys_named(snapshot, question)?, matching: Vec::new(), notes: Vec::new() };
        // A path may hold spaces.
        let whole = find::symbols(snapshot, question)?;
        if !whole.is_empty() {
            parsed.named.push(by_weight(snapshot, whole)?);
            return Ok(parsed);
        }
        let tokens = question.split(|character: char| character.is_whitespace() || ",;".contains(character));
        let tokens: Vec<_> = tokens.filter(|token| words(token).next().is_some()).collect();
        let mut is_list = tokens.len() <= MAX_NAME_LIST_WORDS;
        for token in &tokens {
            is_list = is_list && !find::symbols(snapshot, bare(token))?.is_empty();
        }
        let mut prose = String::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_name = parsed.named.len() < MAX_NAMES && (is_list || looks_like_code(token));
            // A capital within a sentence may be a type's, or just a proper noun's.
            let may_be_name = is_name || at > 0 && token.starts_with(char::is_uppercase);
            let mut symbols = if may_be_name { find::symbols(snapshot, bare(token))? } else { Vec::new() };
            symbols.retain(|symbol| is_name || symbol.kind.is_type());
            let keys = if at < MAX_NAMES { keys_named(snapshot, bare(token))? } else { Vec::new() };
            let is_key = !keys.is_empty();
            parsed.keys.extend(keys);
            if !symbols.is_empty() {
                parsed.named.push(by_weight(snapshot, symbols)?);
                continue;
            }
            if is_name && !is_key && parsed.notes.len() < MAX_NAMES {
                let name = clip(bare(token), 0);
                parsed.notes.push(format!("Nothing is named `{name}`, so it was searched for as words."));
            }
            prose.extend([token, " "]);
        }
        let has_only_plain_names = is_list && !tokens.iter().any(|token| looks_like_code(token));
        if has_only_plain_names || !prose.is_empty() {
            let words_only = if parsed.named.is_empty() { String::new() } else { prose };
            parsed.matching = matching(snapshot, &find::terms(question), &find::terms(&words_only))?;
            // Keys come after the code that is shown, but before what would only be counted.
            let (keys, place) = (
                find::settings_by_words(snapshot, &find::terms(question))?,
                parsed.matching.len().min(MAX_WORD_MATCHES),
            );
            let max_keys = if parsed.matching.is_empty() { MAX_RERANKED } else { MAX_LEADING_KEYS };
            parsed.matching.splice(place..place, keys.into_iter().take(max_keys));
        }
        Ok(parsed)
    }
}

/// Nearly every plain word is a key somewhere, so only a compound one names keys.
fn keys_named(snapshot: &Snapshot, name: &str) -> Result<Vec<Symbol>> {
    if words(name).count() > 1 { find::settings_named(snapshot, name) } else { Ok(Vec::new()) }
}

/// A token without the quotes and punctuation of the sentence around it.
fn bare(token: &str) -> &str {
    token.trim_start_matches(['`', '\'', '"', '(']).trim_end_matches(['`', '\'', '"', '(', ')', '.', '?', '!', ':'])
}

fn looks_like_code(token: &str) -> bool {
    let name = bare(token);
    let is_compound = words(name).count() > 1 && !name.contains(['-', '\'']);
    is_compound || name.contains(['_', '/']) || token.starts_with('`') || token.contains("()")
}

fn by_weight(snapshot: &Snapshot, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let weigh = |symbol: Symbol| {
        Ok((snapshot.file_of(symbol.id)?.is_secondary(), find::prominence(snapshot, &symbol)?, symbol))
    };
    let mut weighed = symbols.into_iter().map(weigh).collect::<Result<Vec<_>>>()?;
    weighed.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    Ok(weighed.into_iter().map(|(.., symbol)| symbol).collect())
}

/// Searches by words, and ranks the best matches again by how many of the words their bodies have, since the index
/// holds only headers. If the question also has names, a match must have one of its other words, the `prose`.
fn matching(snapshot: &Snapshot, terms: &[String], prose: &[String]) -> Result<Vec<Rc<Symbol>>> {
    let mut hits = find::symbols_by_words(snapshot, terms, WordMatch::Any, None)?;
    hits.truncate(MAX_RERANKED);
    for ScoredSymbol { symbol, score } in &mut hits {
        let lines = if symbol.kind.is_container() { MAX_CONTAINER_LINES } else { MAX_FUNCTION_LINES };
        let source = source::text_of(snapshot, symbol)?.0;
        let texts = source.iter().take(lines).map(|line| &line.text).chain([&symbol.qualified, &symbol.doc]);
        let own: Vec<_> = texts.flat_map(|text| words(text)).map(str::to_lowercase).collect();
        let is_covered = |term: &&String| {
            let stem = term.char_indices().nth(STEM_CHARACTERS).map_or(term.as_str(), |(end, _)| &term[..end]);
            own.iter().any(|word| word.starts_with(stem))
        };
        let is_relevant = prose.is_empty() || prose.iter().any(|term| is_covered(&term));
        let share = terms.iter().filter(is_covered).count() as f64 / terms.len() as f64;
        *score *= if is_relevant { (BASE_COVERAGE + share).powi(2) } else { 0.0 };
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    let weakest = hits.first().map_or(0.0, |best| best.score * MIN_SCORE_SHARE);
    Ok(hits.into_iter().take_while(|hit| hit.score > weakest).map(|hit| hit.symbol).collect())
}
