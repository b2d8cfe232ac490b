//! Brings along what the reader of an excerpt would ask for next: the rest of a short file, and the small functions and
//! constants that the shown lines use.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::layout::Layout;
use crate::base::{FileId, Role, Symbol, SymbolId, SymbolKind, Via};
use crate::query::answer::{Excerpt, MatchReason, Passage};
use crate::query::lookup::source::{self, Line, Lines};
use crate::query::lookup::{graph, members, narrowing};
use crate::query::snapshot::Snapshot;

/// A file is given whole if that adds no more than this.
const MAX_REST_OF_FILE_BYTES: usize = 1200;
/// What all that is brought along may take, and each function or constant.
const MAX_SUPPORT_BYTES: usize = 2500;
const MAX_FUNCTION_BYTES: usize = 600;
const MAX_CONSTANT_BYTES: usize = 300;
/// A function of another file that more symbols use is a general helper, whose name says enough.
const MAX_USERS: u32 = 6;

/// `room` is what the answer has left.
pub fn passages(snapshot: &Snapshot, layout: &mut Layout, room: usize) -> Result<Vec<Passage>> {
    let mut room = room.min(MAX_SUPPORT_BYTES);
    let mut passages = whole_files(snapshot, layout, &mut room)?;
    let mut by_file = BTreeMap::<_, Vec<Line>>::new();
    let mut taken: Vec<Rc<Symbol>> = Vec::new();
    for symbol in used_by(snapshot, layout)? {
        let (file, lines) = (snapshot.file_of(symbol.id)?, source::text_of(snapshot, &symbol)?);
        let is_shown = layout.shown.iter().any(|(_, excerpt)| excerpt.shows(&file.path, symbol.position.line))
            || passages.iter().any(|passage| passage.file == file.path)
            || taken.iter().any(|other| other.encloses(&symbol) || symbol.encloses(other));
        let max_bytes = if symbol.kind.is_data() { MAX_CONSTANT_BYTES } else { MAX_FUNCTION_BYTES };
        let bytes = lines.bytes() + if by_file.contains_key(&file) { 0 } else { file.path.as_str().len() };
        if !is_shown && lines.bytes() <= max_bytes && bytes <= room {
            room -= bytes;
            by_file.entry(file).or_default().extend(lines.0);
            taken.push(symbol);
        }
    }
    passages.extend(by_file.into_iter().map(|(file, mut lines)| {
        lines.sort_by_key(|line| line.number);
        lines.dedup_by(|a, b| (a.number, &a.text) == (b.number, &b.text));
        Passage { file: file.path.clone(), is_whole_file: false, lines: Lines(lines) }
    }));
    Ok(passages)
}

fn is_asked_for(excerpt: &Excerpt) -> bool {
    matches!(excerpt.reason, MatchReason::Named | MatchReason::Text | MatchReason::Frame)
        && excerpt.symbol.kind != SymbolKind::Setting
}

fn whole_files(snapshot: &Snapshot, layout: &mut Layout, room: &mut usize) -> Result<Vec<Passage>> {
    let mut seen = FxHashSet::<FileId>::default();
    let asked = layout.shown.iter().filter(|(_, excerpt)| is_asked_for(excerpt));
    let files: Vec<_> = asked.filter_map(|(symbol, _)| symbol.id.file()).filter(|&file| seen.insert(file)).collect();
    let mut passages = Vec::new();
    for file in files {
        let (whole, path) = (snapshot.symbol(SymbolId::of_file(file))?, snapshot.file(file)?.path.clone());
        let own = || layout.shown.iter().map(|(_, excerpt)| excerpt).filter(|excerpt| excerpt.symbol.file == path);
        let shown: usize = own().filter(|it| !it.is_shown_elsewhere).map(|excerpt| excerpt.lines.bytes()).sum();
        let most = shown + MAX_REST_OF_FILE_BYTES.min(*room);
        if snapshot.text(file)?.as_str().len() > most {
            continue;
        }
        let lines = source::text_of(snapshot, &whole)?;
        let is_new = |line: &Line| !line.text.trim().is_empty() && !own().any(|it| it.shows(&path, line.number));
        if lines.bytes() <= most && lines.0.iter().any(is_new) {
            *room -= lines.bytes().saturating_sub(shown);
            let own = layout.shown.iter_mut().filter(|(symbol, _)| symbol.id.file() == Some(file));
            own.for_each(|(_, excerpt)| excerpt.is_shown_elsewhere = true);
            passages.push(Passage { file: path, is_whole_file: true, lines });
        }
    }
    Ok(passages)
}

/// The functions and constants that the shown lines surely name. Those in the same file come first, and then those that few others use.
fn used_by(snapshot: &Snapshot, layout: &Layout) -> Result<Vec<Rc<Symbol>>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for (user, excerpt) in layout.shown.iter().filter(|(_, excerpt)| is_asked_for(excerpt) && !excerpt.is_outline) {
        let members = members::contents_of(snapshot, user)?;
        for id in members.iter().map(|member| member.id).chain([user.id]) {
            for site in graph::sites_of(snapshot, id)? {
                let is_plain = site.evidence.is_certain() && site.via != Via::Callback && site.role != Role::Import;
                if !is_plain
                    || site.target.file().is_none()
                    || !excerpt.lines.has(site.position.line)
                    || !seen.insert(site.target)
                {
                    continue;
                }
                let (used, users) = (snapshot.symbol(site.target)?, snapshot.store.user_count(site.target, MAX_USERS)?);
                let is_far = used.id.file() != user.id.file();
                let is_specific = !is_far || users < MAX_USERS || used.kind.is_data() && is_constant(&used);
                if is_specific && is_helper(snapshot, &used)? && narrowing::admits_symbol(snapshot, &used)? {
                    found.push((is_far, users, used));
                }
            }
        }
    }
    found.sort_by_key(|&(is_far, users, _)| (is_far, users));
    Ok(found.into_iter().map(|(.., symbol)| symbol).collect())
}

/// A function with a body of its own, or a constant. A field's declaration says little.
fn is_helper(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(match symbol.kind {
        SymbolKind::Function | SymbolKind::Macro | SymbolKind::Variable => true,
        SymbolKind::Method => snapshot.store.overrides_of(symbol.id)?.is_empty(),
        SymbolKind::Property => symbol.start.line < symbol.end.line,
        SymbolKind::Field => is_constant(symbol),
        _ => false,
    })
}

fn is_constant(symbol: &Symbol) -> bool {
    symbol.name.contains(char::is_uppercase) && !symbol.name.contains(char::is_lowercase)
}
