//! Symbols by some of the words of their names, or by a description. `search` does the matching and the ranking.

use std::cmp::Reverse;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{Symbol, SymbolId, SymbolKind, words};
use crate::query::snapshot::Snapshot;
use crate::search::{Description, FileKind, Fit, NamePattern, Ranked, is_stop_word};
use crate::store::FileState;

/// How many inexact matches can be listed. Each costs a look-up in the graph.
pub const MAX_RANKED: usize = 200;
/// How many symbols are looked at to find that many outside the tests.
const MAX_LOOKED_AT: usize = 4000;
/// More words than this are a pasted text, not a question.
const MAX_WORDS: usize = 32;
/// The weight of a match in a test or in generated code. These repeat the names of the source that is sought.
const SECONDARY_WEIGHT: f64 = 0.3;
/// More users than this do not make a symbol more prominent. It also bounds the cost of counting them.
const MAX_COUNTED_USERS: u32 = 50;
/// Scales down the logarithm of the number of users, so that use decides only between similar matches.
const USAGE_DAMPING: f64 = 10.0;
/// The weight of a field or variable. A question in words is more often about a type or a function.
const DATA_WEIGHT: f64 = 0.7;
/// A piece that is this much less likely than the best is noise.
const MIN_RELATIVE_LIKELIHOOD: f64 = 0.001;

/// The distinct words of a question that say something of its subject, in lower case.
pub fn terms(question: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for word in words(question).map(str::to_lowercase) {
        if all.len() < MAX_WORDS && !all.contains(&word) {
            all.push(word);
        }
    }
    let is_significant = |word: &String| !is_stop_word(word);
    if all.iter().any(is_significant) {
        all.retain(is_significant);
    }
    all
}

/// Up to `MAX_RANKED` symbols whose names match what was typed, each with how it does, the best first.
pub fn symbols_alike(snapshot: &Snapshot, typed: &str, kind: Option<SymbolKind>) -> Result<Vec<(Fit, Rc<Symbol>)>> {
    let mut pattern = NamePattern::new(typed);
    let mut names = snapshot.store.names(|name| Some((pattern.matches(name)?, name.to_owned())))?;
    names.sort_by(|(a, _), (b, _)| b.fit.cmp(&a.fit).then(b.closeness.total_cmp(&a.closeness)));
    let (mut scored, mut in_source) = (Vec::new(), 0);
    for (found, name) in names.iter().filter(|(_, name)| name != typed) {
        if in_source >= MAX_RANKED || scored.len() >= MAX_LOOKED_AT {
            break;
        }
        let is_wanted = |symbol: &Symbol| kind.map_or(symbol.kind != SymbolKind::File, |kind| kind == symbol.kind);
        for symbol in snapshot.store.symbols_named(name)?.into_iter().filter(is_wanted) {
            let file = snapshot.file_of(symbol.id)?;
            in_source += usize::from(!file.is_secondary());
            let weight = if file.is_secondary() { SECONDARY_WEIGHT } else { 1.0 };
            scored.push((found.fit, found.closeness * weight * prominence(snapshot, &symbol)?, file, symbol));
        }
    }
    scored.sort_by(|a, b| {
        b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)).then_with(|| (&a.2, a.3.position).cmp(&(&b.2, b.3.position)))
    });
    Ok(scored.into_iter().take(MAX_RANKED).map(|(fit, _, _, symbol)| (fit, Rc::new(symbol))).collect())
}

/// Up to `MAX_RANKED` symbols of code that a description may mean, the best first. Only for `prose` does meaning
/// alone suffice, since something is near to any misspelt name.
pub fn symbols_described(
    snapshot: &Snapshot,
    text: &str,
    kind: Option<SymbolKind>,
    is_prose: bool,
) -> Result<Vec<Rc<Symbol>>> {
    let description = Description::new(text);
    let ranking = snapshot.rank(&description)?;
    snapshot.count_hidden(&ranking)?;
    let mut pieces = ranking.pieces;
    pieces.retain(|ranked| is_prose || ranked.has_words);
    let least = pieces.first().map_or(0.0, |best| best.likelihood * MIN_RELATIVE_LIKELIHOOD);
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for ranked in pieces.iter().filter(|ranked| kind.is_some() || ranked.likelihood >= least) {
        let Some(file) = snapshot.parsed_file(&ranked.path)? else { continue };
        let (outline, lines) = (snapshot.outline(file)?, ranked.piece.first_line..=ranked.piece.last_line);
        let all = || outline.entries().iter().map(|entry| &entry.item);
        // Fields and constants share a piece, so each must match by itself.
        let is_matching_member = |symbol: &&Rc<Symbol>| {
            lines.contains(&symbol.position.line)
                && (kind.is_some() || (ranked.line..=ranked.line + 1).contains(&symbol.position.line))
                && [&symbol.signature, &symbol.name, &symbol.doc].iter().any(|text| description.is_in(text))
        };
        let owner = all().find(|symbol| symbol.id.key() == ranked.piece.owner);
        let symbols =
            all().filter(is_matching_member).chain(owner).filter(|it| kind.is_none_or(|kind| kind == it.kind));
        found.extend(symbols.filter(|symbol| seen.insert(symbol.id)).cloned());
    }
    found.truncate(MAX_RANKED);
    Ok(found)
}

/// The definition or the source that a piece belongs to, or the key in it that matches best. `None` for any other text.
pub fn owner_of(snapshot: &Snapshot, ranked: &Ranked, description: &Description) -> Result<Option<Rc<Symbol>>> {
    let Some(file) = snapshot.store.file_at(&ranked.path)? else { return Ok(None) };
    Ok(match file.state {
        FileState::Parsed => {
            let outline = snapshot.outline(file.id)?;
            let owner = outline.entries().iter().find(|entry| entry.item.id.key() == ranked.piece.owner);
            Some(owner.map_or_else(|| snapshot.symbol(SymbolId::of_file(file.id)), |entry| Ok(entry.item.clone()))?)
        }
        FileState::Settings if ranked.kind != FileKind::Catalogue => {
            let mut keys = snapshot.store.settings_in(file.id)?;
            keys.retain(|key| key.position.line <= ranked.piece.last_line && key.end.line >= ranked.piece.first_line);
            let fit =
                |key: &Symbol| (description.count_in(&key.qualified), Reverse(key.position.line.abs_diff(ranked.line)));
            keys.into_iter().max_by_key(fit).map(Rc::new)
        }
        _ => None,
    })
}

/// How likely a symbol is to be meant, whatever the words: code before data, and the more used the better.
pub fn prominence(snapshot: &Snapshot, symbol: &Symbol) -> Result<f64> {
    let uses = f64::from(snapshot.store.user_count(symbol.id, MAX_COUNTED_USERS)?);
    Ok((1.0 + uses.ln_1p() / USAGE_DAMPING) * if symbol.kind.is_data() { DATA_WEIGHT } else { 1.0 })
}
