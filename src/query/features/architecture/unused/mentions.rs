//! Finds the names of symbols where the graph does not look: in strings, templates, settings and unread code.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::doubts::PossibleUse;
use crate::base::{Position, RelPath, SourceText};
use crate::ir::tokens::Token;
use crate::query::features::architecture::project_graph::ProjectGraph;
use crate::query::occurrences::{TextFile, is_in_prose};
use crate::search::{FileKind, Matched, Pattern, Syntax, is_in_word, word_of};

/// A shorter piece of a name, such as `a_`, says too little.
const MIN_AFFIX_BYTES: usize = 3;

/// A name with a hole in its middle, as in `get_{field}_colour` or `get_%s_colour`.
static FRAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([a-z_]+_)(?:[#$]?\{[^}\n]*\}|%s)(_[a-z_]+)").expect("the expression is valid"));

/// The symbols that are sought, as numbers in the project's graph.
struct Sought<'a> {
    by_name: FxHashMap<&'a str, Vec<usize>>,
    by_file: FxHashMap<&'a RelPath, Vec<(&'a str, usize)>>,
}

/// For each of the symbols, the first place that may use it by its name.
pub fn find(project: &ProjectGraph, symbols: &[usize]) -> Result<FxHashMap<usize, PossibleUse>> {
    let (snapshot, sought) = (project.snapshot, Sought::new(project, symbols));
    let every_file = Pattern::lines(r"\w", Syntax::default())?;
    let (workspace, adapters) = (snapshot.workspace, snapshot.adapters);
    let files = snapshot.search_with(&every_file, |Matched { file, text, is_withheld, .. }| {
        let places_in = |text: &SourceText| sought.places_in(&file.path, text);
        // The value of a setting may name a job or a class.
        let is_settings = is_withheld && adapters.for_settings(&file.path).is_some();
        let places = if is_settings { workspace.inspect_settings(&file.path, places_in)? } else { places_in(text) };
        (!places.is_empty()).then(|| (file.clone(), places))
    })?;
    let mut found = FxHashMap::default();
    for (scanned, places) in files.files {
        let file = TextFile::new(snapshot, &scanned)?;
        let is_program = file.id.is_some() && file.kind != FileKind::Catalogue;
        if !is_program && matches!(file.kind, FileKind::Doc | FileKind::Catalogue | FileKind::Generated) {
            continue;
        }
        let tokens = file.id.map(|id| snapshot.store.tokens(id)).transpose()?;
        for Place { offset, position, symbols, is_affix } in places {
            let is_mention = match tokens.as_ref().map_or(Token::Unread, |tokens| tokens.at(offset)) {
                Token::String { .. } => true,
                Token::Unread => !is_affix,
                Token::Name { .. } | Token::Comment | Token::Keyword => false,
            };
            for &at in symbols.iter().filter(|_| is_mention) {
                let symbol = &project.nodes[at].symbol;
                let is_inside = symbol.id.file() == file.id && (symbol.start..symbol.end).contains(&position);
                if !is_inside && !found.contains_key(&at) {
                    let cells = file.id.map(|id| snapshot.notebook(id)).transpose()?.flatten();
                    let cell = cells.map(|cells| cells.at(position)).unwrap_or_default();
                    found.insert(at, PossibleUse::Mentioned { file: scanned.path.clone(), line: position.line, cell });
                }
            }
        }
    }
    Ok(found)
}

struct Place {
    offset: u32,
    position: Position,
    symbols: Vec<usize>,
    /// It has only the start or the end of their names, as `"handle_" + kind` has.
    is_affix: bool,
}

impl<'a> Sought<'a> {
    fn new(project: &'a ProjectGraph, symbols: &[usize]) -> Self {
        let mut sought = Self { by_name: FxHashMap::default(), by_file: FxHashMap::default() };
        for (&at, node) in symbols.iter().map(|at| (at, &project.nodes[*at])) {
            let name = word_of(&node.symbol.name);
            sought.by_name.entry(name).or_default().push(at);
            sought.by_file.entry(project.path(node.file)).or_default().push((name, at));
        }
        sought
    }

    /// A piece of a name counts only for the symbols of its own file.
    fn places_in(&self, path: &RelPath, text: &SourceText) -> Vec<Place> {
        let at = |offset: u32, symbols: Vec<usize>, is_affix| {
            (!symbols.is_empty()).then(|| Place { offset, position: text.lines().position(offset), symbols, is_affix })
        };
        let (text, own) = (text.as_str(), self.by_file.get(path).map_or(&[][..], Vec::as_slice));
        let place = |range: Range<usize>| {
            let (word, offset) = (&text[range.clone()], range.start as u32);
            if let Some(symbols) = self.by_name.get(word) {
                return if is_in_prose(text, range) { None } else { at(offset, symbols.clone(), false) };
            }
            // In `%s_handler`, the letter belongs to the format.
            let word = if text[..range.start].ends_with('%') { word.strip_prefix('s')? } else { word };
            let is_suffix = word.starts_with('_') && text[..range.start].ends_with(['}', '%', '"', '\'']);
            if word.len() < MIN_AFFIX_BYTES || !is_suffix && !word.ends_with('_') {
                return None;
            }
            let fits = |name: &str| is_suffix && name.ends_with(word) || word.ends_with('_') && name.starts_with(word);
            let symbols: Vec<_> = own.iter().filter(|(name, _)| fits(name)).map(|&(_, at)| at).collect();
            at(offset, symbols, true)
        };
        let words = text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty());
        let starts = words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word.len()));
        let framed = FRAME.captures_iter(text).filter_map(|groups| {
            let (offset, (_, [first, last])) = (groups.get_match().start() as u32, groups.extract());
            let fitting = self.by_name.iter().filter(|(name, _)| name.starts_with(first) && name.ends_with(last));
            let symbols: Vec<_> = fitting.flat_map(|(_, symbols)| symbols).copied().collect();
            at(offset, symbols, true)
        });
        starts.filter_map(|(start, length)| place(start..start + length)).chain(framed).collect()
    }
}
