//! The matches of a search, by position, in the order in which answers list them.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::files::TextFile;
use crate::base::{Position, RelPath, Symbol};
use crate::query::lookup::{members, narrowing};
use crate::query::snapshot::Snapshot;
use crate::search::{Coverage, Matched, Pattern, Spelling};

const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone)]
pub struct Hit {
    pub file: Rc<TextFile>,
    pub position: Position,
    /// In bytes of the file's text.
    pub range: Range<u32>,
    pub context: Context,
}

/// What the text around a hit says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Context {
    /// It is the match of a pattern, and so no name.
    Matching,
    Plain,
    /// It stands between words and spaces, as in a sentence.
    InProse,
    /// It is all of a string literal, or of a symbol such as `:name`.
    Quoted,
    /// It is part of this longer name.
    PartOf(Box<str>),
}

pub struct Hits {
    pub all: Vec<Hit>,
    pub coverage: Coverage,
}

impl Hit {
    /// A place that another search has found. `None` if the file is not the project's.
    pub fn at(snapshot: &Snapshot, path: &RelPath, offset: u32) -> Result<Option<Self>> {
        let Some(file) = snapshot.corpus()?.file_at(path) else { return Ok(None) };
        let (file, position) =
            (Rc::new(TextFile::new(snapshot, file)?), snapshot.text_at(path)?.lines().position(offset));
        Ok(Some(Self { file, position, range: offset..offset, context: Context::Plain }))
    }

    pub fn enclosing(&self, snapshot: &Snapshot) -> Result<Option<Rc<Symbol>>> {
        self.file.id.map_or(Ok(None), |file| members::enclosing(snapshot, file, self.position))
    }

    /// The dotted name of the setting whose key it is in.
    pub fn key(&self, snapshot: &Snapshot) -> Result<Option<String>> {
        let Some(file) = self.file.settings else { return Ok(None) };
        Ok(snapshot.keys_in(file)?.innermost(self.position).map(|key| key.item.clone()))
    }

    pub fn is_in(&self, symbol: &Symbol) -> bool {
        self.file.id == symbol.id.file() && (symbol.start..symbol.end).contains(&self.position)
    }

    /// Whether the question's filter lists it.
    pub fn is_admitted(&self, snapshot: &Snapshot, is_certain: bool) -> Result<bool> {
        snapshot.filter().admits(&self.file.info.path, self.position, is_certain, || self.is_in_test(snapshot))
    }

    pub fn is_in_test(&self, snapshot: &Snapshot) -> Result<bool> {
        if self.file.info.is_test {
            return Ok(true);
        }
        self.enclosing(snapshot)?.map_or(Ok(false), |symbol| narrowing::is_in_test(snapshot, symbol.id))
    }
}

impl Hits {
    pub fn of_pattern(snapshot: &Snapshot, pattern: &Pattern) -> Result<Self> {
        Self::find(snapshot, pattern, |_, _| Some(Context::Matching))
    }

    /// Each of the `words` where it stands alone, and where it is part of a longer name.
    pub fn of_words(snapshot: &Snapshot, words: &[&str]) -> Result<Self> {
        let mut spellings: Vec<_> = words.iter().flat_map(|&word| [word.to_owned(), capitalised(word)]).collect();
        spellings.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        spellings.dedup();
        Self::find(snapshot, &Pattern::literal(&spellings)?, |text, found| match Spelling::of(text, found.clone()) {
            Spelling::Whole if !words.contains(&&text[found.clone()]) => None,
            Spelling::Whole => Some(if is_in_prose(text, found) { Context::InProse } else { Context::Plain }),
            Spelling::PartOf(longer) => Some(Context::PartOf(text[longer].into())),
            Spelling::Accidental => None,
        })
    }

    pub fn of_literal(snapshot: &Snapshot, literal: &str) -> Result<Self> {
        let escaped = |quote| literal.replace(quote, &format!("\\{quote}"));
        let mut spellings = vec![literal.to_owned(), escaped('"'), escaped('\'')];
        spellings.dedup();
        Self::find(snapshot, &Pattern::literal(&spellings)?, |text, found| {
            let (before, after) = (text[..found.start].chars().next_back(), text[found.end..].chars().next());
            let is_quoted = before == after && before.is_some_and(|quote| QUOTES.contains(&quote));
            Some(match Spelling::of(text, found) {
                Spelling::Whole if is_quoted || before == Some(':') => Context::Quoted,
                Spelling::Whole => Context::Plain,
                Spelling::PartOf(longer) => Context::PartOf(text[longer].into()),
                Spelling::Accidental => Context::PartOf(Box::default()),
            })
        })
    }

    /// `context_of` sees a file's text and a match, and drops the match by giving `None`.
    fn find(
        snapshot: &Snapshot,
        pattern: &Pattern,
        context_of: impl Fn(&str, Range<usize>) -> Option<Context> + Sync,
    ) -> Result<Self> {
        let found = snapshot.search_with(pattern, |Matched { file, text, is_withheld, hits }| {
            let hits = hits.into_iter().filter_map(|range| {
                let context = context_of(text.as_str(), range.clone())?;
                let range = range.start as u32..range.end as u32;
                Some((text.lines().position(range.start), range, context))
            });
            Some(hits.collect::<Vec<_>>()).filter(|hits| !hits.is_empty()).map(|hits| (file.clone(), is_withheld, hits))
        })?;
        let files = found.files.into_iter().map(|(file, is_withheld, hits)| {
            Ok((Rc::new(TextFile { is_withheld, ..TextFile::new(snapshot, &file)? }), hits))
        });
        let mut files = files.collect::<Result<Vec<_>>>()?;
        files.sort_by_key(|(file, _)| file.kind);
        let all = files.into_iter().flat_map(|(file, hits)| {
            hits.into_iter().map(move |(position, range, context)| Hit { file: file.clone(), position, range, context })
        });
        Ok(Self { all: all.collect(), coverage: found.coverage })
    }
}

/// The text of a query that is one quoted string.
pub fn quoted(query: &str) -> Option<&str> {
    let query = query.trim();
    let inside = |quote| query.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).filter(|inside| !inside.is_empty() && !inside.contains('\n'))
}

pub fn is_in_prose(text: &str, found: Range<usize>) -> bool {
    text[..found.start].strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_alphabetic))
        || text[found.end..].strip_prefix(' ').is_some_and(|after| after.starts_with(char::is_alphabetic))
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
