//! Brings along what the reader of some excerpts would ask for next: the small functions and constants that they use,
//! and their callers where those are few and short.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Excerpt, Passage};
use crate::base::{RelPathBuf, Role, Symbol, SymbolKind, Use, Via};
use crate::query::lookup::members::{self, is_callable};
use crate::query::lookup::source::{self, Line, Lines};
use crate::query::lookup::{graph, narrowing, order};
use crate::query::snapshot::{FileInfo, Snapshot};

const MAX_FUNCTION_BYTES: usize = 600;
const MAX_CONSTANT_BYTES: usize = 300;
const MAX_CALLER_BYTES: usize = 2000;
const MAX_CALLERS: usize = 4;
/// A function of another file that more symbols use is a general helper, whose name says enough.
const MAX_USERS: u32 = 6;

/// The lines of source that an answer shows.
#[derive(Clone, Default)]
pub struct Shown(FxHashSet<(RelPathBuf, u32)>);

impl Shown {
    pub fn add<'a>(&mut self, excerpts: impl IntoIterator<Item = &'a Excerpt>, passages: &'a [Passage]) {
        let excerpts = excerpts.into_iter().filter(|it| !it.is_outline).map(|it| (&it.symbol.file, &it.lines));
        for (file, lines) in excerpts.chain(passages.iter().map(|passage| (&passage.file, &passage.lines))) {
            self.0.extend(lines.0.iter().filter(|line| !line.is_cut()).map(|line| (file.clone(), line.number)));
        }
    }

    pub fn has(&self, file: &RelPathBuf, line: u32) -> bool {
        !self.0.is_empty() && self.0.contains(&(file.clone(), line))
    }
}

pub struct Support<'s> {
    snapshot: &'s Snapshot<'s>,
    shown: Shown,
    by_file: BTreeMap<Rc<FileInfo>, Vec<Line>>,
    /// What has been brought along so far.
    bytes: usize,
}

impl<'s> Support<'s> {
    pub fn beside(snapshot: &'s Snapshot<'s>, shown: Shown) -> Self {
        Self { snapshot, shown, by_file: BTreeMap::new(), bytes: 0 }
    }

    /// Adds what the chosen lines surely name, until all that is brought along takes `room`. Those in the same file
    /// come first, and then those that few others use.
    pub fn add_used(&mut self, users: &[&Excerpt], is_chosen: fn(&Excerpt, u32) -> bool, room: usize) -> Result<()> {
        let (snapshot, mut found, mut seen) = (self.snapshot, Vec::new(), FxHashSet::default());
        for user in users.iter().filter(|user| !user.is_outline) {
            let members = members::contents_of(snapshot, &*snapshot.symbol(user.id)?)?;
            let ids = members.iter().map(|member| member.id).chain([user.id]);
            let sites = ids.map(|id| graph::sites_of(snapshot, id)).collect::<Result<Vec<_>>>()?.concat();
            for site in sites.iter().filter(|site| is_plain(site) && is_chosen(user, site.position.line)) {
                let (used, users) = (snapshot.symbol(site.target)?, snapshot.store.user_count(site.target, MAX_USERS)?);
                let is_far = used.id.file() != user.id.file();
                let is_specific = !is_far || users < MAX_USERS || used.kind.is_data() && is_constant(&used);
                if is_specific && seen.insert(used.id) && is_helper(snapshot, &used)? {
                    found.push((is_far, users, used));
                }
            }
        }
        found.sort_by_key(|&(is_far, users, _)| (is_far, users));
        found.into_iter().try_for_each(|(.., used)| {
            self.offer(&used, if used.kind.is_data() { MAX_CONSTANT_BYTES } else { MAX_FUNCTION_BYTES }, room)
        })
    }

    /// Adds the functions outside tests that surely call these, until all that is brought along takes `room`.
    pub fn add_callers(&mut self, callees: &[&Excerpt], room: usize) -> Result<()> {
        let snapshot = self.snapshot;
        for callee in callees.iter().filter(|callee| room > 0 && is_callable(callee.symbol.kind)) {
            let mut calls = narrowing::keep(graph::calls_to(snapshot, callee.id)?, |call| {
                Ok(call.evidence.is_certain() && !snapshot.file_of(call.caller)?.is_secondary())
            })?;
            order::sort_uses(snapshot, &mut calls)?;
            calls.dedup_by_key(|call| call.caller);
            for call in calls.iter().filter(|_| calls.len() <= MAX_CALLERS) {
                let caller = snapshot.symbol(call.caller)?;
                if is_callable(caller.kind) {
                    self.offer(&caller, MAX_CALLER_BYTES, room)?;
                }
            }
        }
        Ok(())
    }

    /// One for each file.
    pub fn into_passages(self) -> impl Iterator<Item = Passage> {
        self.by_file.into_iter().map(|(file, mut lines)| {
            lines.sort_by_key(|line| line.number);
            Passage { file: file.path.clone(), is_whole_file: false, lines: Lines(lines) }
        })
    }

    /// Takes a definition whole, if it is small and new, the filter has its place, and there is room.
    fn offer(&mut self, symbol: &Symbol, max_bytes: usize, room: usize) -> Result<()> {
        let (file, lines) = (self.snapshot.file_of(symbol.id)?, source::text_of(self.snapshot, symbol)?);
        let bytes = lines.bytes() + if self.by_file.contains_key(&file) { 0 } else { file.path.as_str().len() };
        if lines.bytes() <= max_bytes
            && self.bytes + bytes <= room
            && !lines.0.iter().any(|line| self.shown.has(&file.path, line.number))
            && self.snapshot.filter().has_place(&file.path, || narrowing::is_in_test(self.snapshot, symbol.id))?
        {
            self.bytes += bytes;
            self.shown.0.extend(lines.0.iter().map(|line| (file.path.clone(), line.number)));
            self.by_file.entry(file).or_default().extend(lines.0);
        }
        Ok(())
    }
}

fn is_plain(site: &Use) -> bool {
    site.target.file().is_some() && site.evidence.is_certain() && site.via != Via::Callback && site.role != Role::Import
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
