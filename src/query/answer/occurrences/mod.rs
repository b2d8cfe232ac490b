//! The account of every occurrence of a name: those that may be uses with their lines, and the rest by count.

mod text;

use std::cmp::Reverse;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::listing::{Listing, Summary};
use super::page::{List, Page};
use super::places::{Definition, Quote};
use crate::base::{RelPathBuf, accessor_names};
use crate::query::occurrences::{Census, Class, Context, Entry, Hit, Namesakes};
use crate::query::snapshot::{CellNumber, Snapshot};
use crate::search::FileKind;

/// The rest of an answer is kept for the uses that the graph knows.
const MAX_BYTES: usize = Page::MAX_ANSWER_BYTES / 2;
/// With more occurrences of other symbols, telling which is which would cost more than the rest of the answer.
const MAX_TOLD_APART: usize = 400;
/// How many other symbols, and how many longer names, are named.
const MAX_GROUPS: usize = 8;
/// The room that the places of other symbols share, and likewise those of longer names and of comments.
const OTHERS_BYTES: usize = 2400;
const MINOR_BYTES: usize = 500;
/// Of a class, only this many minor occurrences are shown with their lines.
const MAX_MINOR_LINES: usize = 6;

#[derive(Debug, Serialize)]
pub struct Occurrences {
    pub name: String,
    /// The sum of all classes but `longer`, and the number of files that they are in.
    pub total: usize,
    pub files: usize,
    /// How many of the uses are guesses.
    pub guesses: usize,
    /// Only the classes that have occurrences.
    pub classes: Vec<ClassList>,
    /// Only the places within the question's filter are counted.
    #[serde(skip)]
    is_filtered: bool,
}

#[derive(Debug, Serialize)]
pub struct ClassList {
    pub class: Class,
    /// It has no items for a class that is only counted.
    #[serde(flatten)]
    pub list: Listing<Occurrence>,
    /// For a class that is only counted: the other symbols or the longer names, the most frequent first.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub groups: List<Group>,
    /// Whether the text form gives the items. It does not where they stand in another list of the answer.
    #[serde(skip)]
    pub is_shown: bool,
    /// The places of a class that is only counted and has no groups, if they are few.
    #[serde(skip)]
    places: Summary,
}

#[derive(Debug, Serialize)]
pub struct Group {
    /// Empty for locals, parameters and whatever else has no symbol.
    pub name: String,
    pub total: usize,
    #[serde(skip)]
    symbol: Option<Definition>,
    #[serde(skip)]
    places: Summary,
}

#[derive(Debug, Serialize)]
pub struct Occurrence {
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    /// Counts characters, from 1.
    pub column: u32,
    /// The qualified name of the symbol around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    /// It is a use by a guess or a rule.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_guess: bool,
    /// The other symbol that it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The first and last line of the symbol around it.
    #[serde(skip)]
    pub extent: Option<[u32; 2]>,
}

impl Occurrence {
    pub fn new(snapshot: &Snapshot, hit: &Hit) -> Result<Self> {
        let (file, within) = (hit.file.info.path.clone(), hit.enclosing(snapshot)?);
        let Quote { cell, column, source } =
            Quote::at(snapshot, hit.file.id, &*snapshot.text_at(&file)?, hit.position)?;
        // An answer about a name gives a setting's key, and never its value.
        let is_key_alone = hit.file.is_withheld || hit.context != Context::Matching;
        let source = if is_key_alone { hit.key(snapshot)?.unwrap_or(source) } else { source };
        let extent = within.as_ref().map(|symbol| [symbol.start.line, symbol.end.line]);
        let within = within.map(|symbol| symbol.qualified.clone());
        Ok(Self {
            file,
            line: hit.position.line,
            cell,
            column,
            within,
            source,
            class: None,
            is_guess: false,
            target: None,
            extent,
        })
    }
}

impl Occurrences {
    /// Leaves out the details of the classes that are only counted.
    pub fn in_brief(mut self) -> Self {
        for list in self.classes.iter_mut().filter(|list| list.class != Class::Longer) {
            (list.groups, list.places) = (List::empty(), Summary::default());
        }
        self
    }

    /// Lists the classes that `lists` chooses, and counts the others.
    pub fn new(snapshot: &Snapshot, census: &Census, lists: impl Fn(Class) -> bool, mut page: Page) -> Result<Self> {
        loop {
            let occurrences = Self::on(snapshot, census, &lists, page)?;
            if page.has_explicit_limit || page.limit <= 1 || occurrences.to_string().len() <= MAX_BYTES {
                return Ok(occurrences);
            }
            page.limit /= 2;
        }
    }

    fn on(snapshot: &Snapshot, census: &Census, lists: impl Fn(Class) -> bool, page: Page) -> Result<Self> {
        let mut entries: Vec<_> = census.entries.iter().collect();
        entries.sort_by_key(|entry| (entry.class, is_minor(entry)));
        let namesakes = Namesakes::new(snapshot);
        let classes = entries.chunk_by(|a, b| a.class == b.class).map(|own| {
            if lists(own[0].class) {
                listed(snapshot, &namesakes, own, page)
            } else {
                counted(snapshot, &namesakes, &census.subject, own)
            }
        });
        let classes = classes.collect::<Result<_>>()?;
        entries.retain(|entry| entry.class != Class::Longer);
        let files = entries.iter().map(|entry| &entry.hit.file.info.path).collect::<FxHashSet<_>>().len();
        Ok(Self {
            guesses: entries.iter().filter(|entry| is_guess(entry)).count(),
            name: census.subject.clone(),
            total: entries.len(),
            files,
            classes,
            is_filtered: snapshot.filter().is_active(),
        })
    }
}

fn is_guess(entry: &Entry) -> bool {
    entry.class == Class::Use && !entry.is_certain
}

/// Whether it is unlikely to be a use that matters: it is in a test or in data, or it is a word of a message.
fn is_minor(entry: &Entry) -> bool {
    entry.hit.file.kind > FileKind::Template || entry.class == Class::String && entry.hit.context == Context::InProse
}

fn listed(snapshot: &Snapshot, namesakes: &Namesakes, entries: &[&Entry], page: Page) -> Result<ClassList> {
    let class = entries[0].class;
    let code = entries.partition_point(|entry| !is_minor(entry));
    let page = page.or_limit(page.limit.min(code + MAX_MINOR_LINES));
    let describe = |entry: &&Entry| {
        let target = if class == Class::Other { namesakes.at(&entry.hit)? } else { None };
        let target = target.map(|symbol| symbol.qualified.clone());
        Ok(Occurrence {
            class: Some(class),
            is_guess: is_guess(entry),
            target,
            ..Occurrence::new(snapshot, &entry.hit)?
        })
    };
    let list = Listing::new(snapshot, entries, page, |entry| &entry.hit, describe)?;
    Ok(ClassList { class, list, groups: List::empty(), is_shown: true, places: Summary::default() })
}

fn counted(snapshot: &Snapshot, namesakes: &Namesakes, name: &str, entries: &[&Entry]) -> Result<ClassList> {
    let class = entries[0].class;
    let hits: Vec<_> = entries.iter().map(|entry| &entry.hit).collect();
    let groups = match class {
        Class::Other if hits.len() <= MAX_TOLD_APART => other_symbols(snapshot, namesakes, &hits)?,
        Class::Longer => longer_names(snapshot, name, &hits)?,
        _ => List::empty(),
    };
    let places =
        if class == Class::Comment { Summary::if_whole(snapshot, &hits, MINOR_BYTES)? } else { Summary::default() };
    let list = Listing::new(snapshot, &hits, Page::first(0), |hit| *hit, |hit| Occurrence::new(snapshot, hit))?;
    Ok(ClassList { class, list, groups, is_shown: false, places })
}

fn other_symbols(snapshot: &Snapshot, namesakes: &Namesakes, hits: &[&Hit]) -> Result<List<Group>> {
    let groups = grouped(hits, |hit| Ok(namesakes.at(hit)?.map(|symbol| symbol.id)))?;
    let symbols = groups.iter().take(MAX_GROUPS).filter(|(id, _)| id.is_some());
    let places: usize = symbols.map(|(_, hits)| hits.len()).sum();
    Page::first(MAX_GROUPS).of(&groups, |(id, hits)| {
        let Some(id) = *id else {
            let places = Summary::if_whole(snapshot, hits, MINOR_BYTES)?;
            return Ok(Group { name: String::new(), total: hits.len(), symbol: None, places });
        };
        let symbol = Definition::of(snapshot, id)?;
        let is_definition = |hit: &&Hit| hit.position.line == symbol.line && hit.file.info.path == symbol.file;
        let uses: Vec<_> = hits.iter().copied().filter(|hit| !is_definition(hit)).collect();
        let places = Summary::new(snapshot, &uses, false, OTHERS_BYTES * hits.len() / places + MINOR_BYTES / 4)?;
        Ok(Group { name: symbol.qualified.clone(), total: hits.len(), symbol: Some(symbol), places })
    })
}

/// Those that frameworks derive from a name, as `name__in` and `getName`, come first and have their places.
fn longer_names(snapshot: &Snapshot, name: &str, hits: &[&Hit]) -> Result<List<Group>> {
    let mut groups = grouped(hits, |hit| Ok(if let Context::PartOf(longer) = &hit.context { &**longer } else { "" }))?;
    groups.retain(|(name, _)| !name.is_empty());
    let accessors = accessor_names(name);
    let is_derived =
        |longer: &str| longer.split("__").any(|part| part == name) || accessors.iter().any(|it| it == longer);
    groups.sort_by_key(|(longer, _)| !is_derived(longer));
    Page::first(MAX_GROUPS).of(&groups, |(name, own)| {
        let mut sources = own.clone();
        sources.retain(|hit| hit.file.kind <= FileKind::Other);
        let places = Summary::if_whole(snapshot, &sources, if is_derived(name) { MINOR_BYTES / 2 } else { 0 })?;
        Ok(Group { name: (*name).to_owned(), total: own.len(), symbol: None, places })
    })
}

/// The groups with most hits in source come first, and among equals the one that is met first.
fn grouped<'h, K: Copy + Eq + std::hash::Hash>(
    hits: &[&'h Hit],
    key_of: impl Fn(&'h Hit) -> Result<K>,
) -> Result<Vec<(K, Vec<&'h Hit>)>> {
    let (mut groups, mut numbers) = (Vec::<(K, Vec<&Hit>)>::new(), FxHashMap::default());
    for &hit in hits {
        let key = key_of(hit)?;
        let number = *numbers.entry(key).or_insert(groups.len());
        groups.extend((number == groups.len()).then(|| (key, Vec::new())));
        groups[number].1.push(hit);
    }
    groups.sort_by_cached_key(|(_, hits)| Reverse(hits.iter().filter(|hit| hit.file.kind <= FileKind::Other).count()));
    Ok(groups)
}
