//! Brings along what the reader of an excerpt would ask for next: the rest of a short file, the small functions and
//! constants that the shown lines use, and a few callers.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::layout::Layout;
use crate::base::{FileId, Role, Symbol, SymbolId, SymbolKind, Via};
use crate::query::answer::{Excerpt, MatchReason, Passage};
use crate::query::lookup::members::is_callable;
use crate::query::lookup::source::{self, Line, Lines};
use crate::query::lookup::{graph, members, narrowing, order};
use crate::query::snapshot::{FileInfo, Snapshot};

/// A file is given whole if that adds no more than this.
const MAX_REST_OF_FILE_BYTES: usize = 1200;
/// What all that is brought along may take, and each function or constant.
const MAX_SUPPORT_BYTES: usize = 2500;
const MAX_FUNCTION_BYTES: usize = 600;
const MAX_CONSTANT_BYTES: usize = 300;
/// Callers are brought along only while the answer is smaller than this, and only if they are few and short.
const MAX_BYTES_WITH_CALLERS: usize = 13_000;
const MAX_CALLERS: usize = 4;
const MAX_CALLER_BYTES: usize = 2000;
/// A function of another file that more symbols use is a general helper, whose name says enough.
const MAX_USERS: u32 = 6;

/// `room` is what the answer has left.
pub fn passages(snapshot: &Snapshot, layout: &mut Layout, room: usize) -> Result<Vec<Passage>> {
    let mut left = room.min(MAX_SUPPORT_BYTES);
    let whole = whole_files(snapshot, layout, &mut left)?;
    let mut gathered = Gathered { snapshot, layout, whole, by_file: BTreeMap::new(), taken: Vec::new(), room: left };
    for symbol in used_by(snapshot, layout)? {
        let max_bytes = if symbol.kind.is_data() { MAX_CONSTANT_BYTES } else { MAX_FUNCTION_BYTES };
        gathered.offer(symbol, max_bytes)?;
    }
    let spent = room.min(MAX_SUPPORT_BYTES) - gathered.room;
    gathered.room = (room - spent).min(MAX_BYTES_WITH_CALLERS.saturating_sub(layout.spent + spent));
    callers_of(snapshot, layout)?.into_iter().try_for_each(|caller| gathered.offer(caller, MAX_CALLER_BYTES))?;
    let parts = gathered.by_file.into_iter().map(|(file, mut lines)| {
        lines.sort_by_key(|line| line.number);
        lines.dedup_by(|a, b| (a.number, &a.text) == (b.number, &b.text));
        Passage { file: file.path.clone(), is_whole_file: false, lines: Lines(lines) }
    });
    Ok(gathered.whole.into_iter().chain(parts).collect())
}

/// The definitions that have been brought along so far.
struct Gathered<'a> {
    snapshot: &'a Snapshot<'a>,
    layout: &'a Layout,
    whole: Vec<Passage>,
    by_file: BTreeMap<Rc<FileInfo>, Vec<Line>>,
    taken: Vec<Rc<Symbol>>,
    room: usize,
}

impl Gathered<'_> {
    /// Takes a definition whole, if it is small and new, and there is room.
    fn offer(&mut self, symbol: Rc<Symbol>, max_bytes: usize) -> Result<()> {
        let (file, lines) = (self.snapshot.file_of(symbol.id)?, source::text_of(self.snapshot, &symbol)?);
        let is_shown = self.layout.shown.iter().any(|(_, excerpt)| excerpt.shows(&file.path, symbol.position.line))
            || self.whole.iter().any(|passage| passage.file == file.path)
            || self.taken.iter().any(|other| other.encloses(&symbol) || symbol.encloses(other));
        let bytes = lines.bytes() + if self.by_file.contains_key(&file) { 0 } else { file.path.as_str().len() };
        if !is_shown && lines.bytes() <= max_bytes && bytes <= self.room {
            self.room -= bytes;
            self.by_file.entry(file).or_default().extend(lines.0);
            self.taken.push(symbol);
        }
        Ok(())
    }
}

/// The functions outside tests that surely call a named function, where it has few.
fn callers_of(snapshot: &Snapshot, layout: &Layout) -> Result<Vec<Rc<Symbol>>> {
    let mut found = Vec::new();
    let named =
        layout.shown.iter().filter(|(it, excerpt)| excerpt.reason == MatchReason::Named && is_callable(it.kind));
    for (symbol, _) in named {
        let mut calls = narrowing::keep(graph::calls_to(snapshot, symbol.id)?, |call| {
            let is_source = !snapshot.file_of(call.caller)?.is_secondary();
            Ok(is_source && call.evidence.is_certain() && narrowing::admits_use(snapshot, call)?)
        })?;
        order::sort_uses(snapshot, &mut calls)?;
        calls.dedup_by_key(|call| call.caller);
        for call in calls.iter().filter(|_| calls.len() <= MAX_CALLERS) {
            found.extend(Some(snapshot.symbol(call.caller)?).filter(|caller| is_callable(caller.kind)));
        }
    }
    Ok(found)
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
