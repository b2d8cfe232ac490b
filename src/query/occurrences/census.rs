//! Puts each occurrence of a name or a string in exactly one class.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use super::files::TextFile;
use super::hits::{Context, Hit, Hits};
use crate::base::{FileId, Position, Symbol, SymbolId, SymbolKind, Use};
use crate::ir::tokens::{Token, Tokens};
use crate::query::snapshot::Snapshot;
use crate::search::FileKind;
use crate::search::{Coverage, word_of};

/// In the order in which an answer gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Definition,
    Use,
    /// Code that may mean the symbol: its target is not known, or it was not understood.
    Possible,
    /// The string that was asked about, where it is made or passed on.
    Written,
    /// The same, where it is tested for or listened to.
    Matched,
    /// Inside a string.
    String,
    /// In a template or another file that is not in the graph.
    File,
    /// Code that means something else of this name.
    Other,
    /// In a comment or a doc.
    Comment,
    /// In a tool's output, other people's code, or a translation.
    Generated,
    /// Part of a longer name.
    Longer,
}

impl Class {
    /// Whether it may be a use that the graph does not have.
    pub fn is_lead(self) -> bool {
        (Self::Possible..=Self::File).contains(&self)
    }
}

/// The places at which the graph has the symbols that are asked about.
#[derive(Default)]
pub struct Known {
    /// By where the name starts, with its length.
    places: BTreeMap<(FileId, Position), (u32, Class, bool)>,
    /// The graph has no site for most steps of an import's path, so a module's uses are only known in part.
    has_module: bool,
}

impl Known {
    pub fn add(&mut self, symbol: &Symbol, uses: &[Use], possible: &[Use]) {
        self.add_definition(symbol);
        for (sites, class) in [(uses, Class::Use), (possible, Class::Possible)] {
            for site in sites {
                self.insert(site.caller, site.position, site.length, class, site.evidence.is_certain());
            }
        }
    }

    pub fn add_definition(&mut self, symbol: &Symbol) {
        self.has_module |= symbol.kind == SymbolKind::Module;
        self.insert(symbol.id, symbol.position, symbol.name.len() as u32, Class::Definition, true);
    }

    /// Where a place is known twice, the class that comes first wins.
    fn insert(&mut self, within: SymbolId, position: Position, length: u32, class: Class, is_certain: bool) {
        let Some(file) = within.file() else { return };
        let known = self.places.entry((file, position)).or_insert((length, class, is_certain));
        *known = (known.0.max(length), known.1.min(class), known.2 || is_certain);
    }

    /// A site may start before the word, with a sigil or a module's path.
    fn at(&self, file: FileId, position: Position) -> Option<(Position, Class, bool)> {
        let line = (file, Position { column: 0, ..position })..=(file, position);
        let (&(_, start), &(length, class, is_certain)) = self.places.range(line).next_back()?;
        (position.column < start.column + length.max(1)).then_some((start, class, is_certain))
    }
}

pub struct Entry {
    pub hit: Hit,
    pub class: Class,
    /// Where the graph's site or definition starts, if it has this occurrence.
    pub known_at: Option<Position>,
    pub is_written: bool,
    /// Its class is a fact. It is not for a guessed use, and for whatever only may be a use.
    pub is_certain: bool,
}

#[derive(Default)]
pub struct Census {
    /// What was searched for, as an answer quotes it.
    pub subject: String,
    /// Those that the question's filter admits.
    pub entries: Vec<Entry>,
    pub coverage: Coverage,
}

impl Census {
    /// Without anything `known`, the names are no symbols, and all code that has them is a possible use.
    pub fn of_names(snapshot: &Snapshot, names: &[&str], known: &Known) -> Result<Self> {
        let mut words: Vec<_> = names.iter().map(|name| searchable(name)).collect();
        words.sort_unstable();
        words.dedup();
        let of_code = if known.places.is_empty() || known.has_module { Class::Possible } else { Class::Other };
        Self::take(snapshot, words.join("`, `"), Hits::of_words(snapshot, &words)?, |hit, token| {
            let is_written = matches!(token, Some(Token::Name { is_written: true, .. }));
            let place = hit.file.id.and_then(|file| known.at(file, hit.position));
            let is_whole = !matches!(hit.context, Context::PartOf(_));
            let (class, is_certain) = match (place, token) {
                _ if !is_whole => (Class::Longer, true),
                (Some((_, class, is_certain)), _) => (class, is_certain),
                (None, Some(Token::Name { .. })) => (of_code, of_code == Class::Other),
                (None, Some(Token::Keyword)) => (Class::Other, true),
                (None, token) => {
                    let class = class_of_text(&hit.file, token);
                    (class, !class.is_lead())
                }
            };
            let known_at = place.filter(|_| is_whole).map(|(start, ..)| start);
            Entry { hit, class, known_at, is_written, is_certain }
        })
    }

    pub fn of_literal(snapshot: &Snapshot, literal: &str) -> Result<Self> {
        Self::take(snapshot, format!("\"{literal}\""), Hits::of_literal(snapshot, literal)?, |hit, token| {
            let class = match (&hit.context, token) {
                (Context::PartOf(_), token) if !matches!(token, Some(Token::String { .. })) => Class::Longer,
                (Context::Quoted, Some(Token::String { is_matched: true, .. })) => Class::Matched,
                // The graph has a name for some strings, such as a key or a module.
                (Context::Quoted, Some(Token::String { .. } | Token::Name { .. })) => Class::Written,
                (_, Some(Token::Name { .. } | Token::Keyword)) => Class::Other,
                (_, None) if hit.file.kind == FileKind::Catalogue => Class::File,
                (_, token) => class_of_text(&hit.file, token),
            };
            Entry { hit, class, known_at: None, is_written: false, is_certain: class != Class::Possible }
        })
    }

    pub fn of_class(&self, class: Class) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.class == class)
    }

    /// Whether each possible use is one of these `sites`.
    pub fn possible_are(&self, sites: &[Use]) -> bool {
        let sites: rustc_hash::FxHashSet<_> = sites.iter().map(|site| (site.caller.file(), site.position)).collect();
        self.of_class(Class::Possible)
            .all(|entry| entry.known_at.is_some_and(|at| sites.contains(&(entry.hit.file.id, at))))
    }

    /// `classify` gets the token at a hit, if its file is in the graph.
    fn take(
        snapshot: &Snapshot,
        subject: String,
        Hits { all, coverage }: Hits,
        classify: impl Fn(Hit, Option<Token>) -> Entry,
    ) -> Result<Self> {
        let _stage = tracing::debug_span!("census").entered();
        let (mut entries, mut loaded) = (Vec::with_capacity(all.len()), None::<(Rc<TextFile>, Option<Tokens>)>);
        for hit in all {
            if loaded.as_ref().is_none_or(|(file, _)| !Rc::ptr_eq(file, &hit.file)) {
                loaded = Some((hit.file.clone(), hit.file.id.map(|file| snapshot.store.tokens(file)).transpose()?));
            }
            let token = loaded.as_ref().and_then(|(_, tokens)| tokens.as_ref()).map(|it| it.at(hit.range.start));
            let mut entry = classify(hit, token);
            if let Some(start) = entry.known_at {
                // The filter counts by position, and meets this place again as a use.
                entry.hit.position = start;
            }
            // A longer name is no occurrence, so the count of what is hidden leaves it out.
            let is_admitted = match entry.class {
                Class::Longer => {
                    snapshot.filter().has_place(&entry.hit.file.info.path, || entry.hit.is_in_test(snapshot))?
                }
                _ => entry.hit.is_admitted(snapshot, entry.is_certain)?,
            };
            entries.extend(is_admitted.then_some(entry));
        }
        Ok(Self { subject, entries, coverage })
    }
}

/// A name without its sigils, unless it is an operator. A test's name may have several lines.
fn searchable(name: &str) -> &str {
    let line = name.lines().find(|line| !line.trim().is_empty()).unwrap_or("\u{fffd}");
    Some(word_of(line)).filter(|word| !word.is_empty()).unwrap_or(line)
}

/// The class of a hit that is not a name in code.
fn class_of_text(file: &TextFile, token: Option<Token>) -> Class {
    match (&token, file.kind) {
        (Some(Token::Comment), _) | (None, FileKind::Doc) => Class::Comment,
        (_, FileKind::Generated | FileKind::Catalogue) if token != Some(Token::Unread) => Class::Generated,
        (Some(Token::String { .. }), _) => Class::String,
        (Some(_), _) if file.info.container.is_none() && file.kind != FileKind::Template => Class::Possible,
        _ => Class::File,
    }
}
