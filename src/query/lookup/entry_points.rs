//! Whether the outside enters the project at a symbol: a main function, a command, a route or public API.

use std::cell::OnceCell;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::members::is_callable;
use super::{conventions, graph};
use crate::base::{Role, Symbol, SymbolId, SymbolKind, Via};
use crate::language::spec::entries::LazyRegex;
use crate::query::snapshot::{Cache, Snapshot};

/// The most certain kind comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    /// A main function, or the top level of a script.
    Main,
    Command,
    /// The symbol of a route itself, such as `GET /orders`.
    Route,
    /// What a route, a message or a schedule runs.
    Handler,
    /// A function or method that the project offers to others.
    Public,
}

/// Classifies symbols, and caches what many of them share.
pub struct EntryPoints<'s> {
    snapshot: &'s Snapshot<'s>,
    route_handlers: OnceCell<FxHashSet<SymbolId>>,
    /// For a top-level symbol, whether a facade exposes it.
    exposed: Cache<SymbolId, bool>,
}

impl<'s> EntryPoints<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        Self { snapshot, route_handlers: OnceCell::new(), exposed: Cache::default() }
    }

    /// `None` for a symbol that is no entry point. Test code never is one.
    pub fn kind_of(&self, symbol: &Symbol) -> Result<Option<EntryKind>> {
        let snapshot = self.snapshot;
        let can_run = is_callable(symbol.kind) || matches!(symbol.kind, SymbolKind::File | SymbolKind::Route);
        if !can_run || conventions::is_test_code(snapshot, symbol)? {
            return Ok(None);
        }
        let follows = |choose| conventions::follows(snapshot, symbol, choose);
        Ok(if symbol.kind == SymbolKind::Route {
            self.route_handlers()?.contains(&symbol.id).then_some(EntryKind::Route)
        } else if follows(|entries| &entries.main)? {
            Some(EntryKind::Main)
        } else if follows(|entries| &entries.command)? {
            Some(EntryKind::Command)
        } else if self.route_handlers()?.contains(&symbol.id) || follows(|entries| &entries.handler)? {
            Some(EntryKind::Handler)
        } else {
            (self.is_api(symbol)? && !conventions::is_declaration(snapshot, symbol)?).then_some(EntryKind::Public)
        })
    }

    /// Whether it is public and, in a language with facades such as `__init__.py`, one of them exposes it.
    pub fn is_api(&self, symbol: &Symbol) -> Result<bool> {
        let snapshot = self.snapshot;
        let Some(outermost) = conventions::outermost_if_public(snapshot, symbol)? else { return Ok(false) };
        match snapshot.adapter_of(symbol.id)?.and_then(|adapter| adapter.spec.entries.facades.as_ref()) {
            Some(facades) => self.exposed.get_or_load(outermost, || is_exposed(snapshot, outermost, facades)),
            None => Ok(true),
        }
    }

    /// The routes outside tests that are served, and their handlers.
    fn route_handlers(&self) -> Result<&FxHashSet<SymbolId>> {
        if let Some(known) = self.route_handlers.get() {
            return Ok(known);
        }
        let mut handlers = FxHashSet::default();
        for route in self.snapshot.store.routes()? {
            if !self.snapshot.file_of(route.symbol)?.is_test {
                let calls = graph::calls_by(self.snapshot, route.symbol)?.into_iter();
                handlers.extend(
                    calls.filter(|call| call.via != Via::Implicit).map(|call| call.target).chain([route.symbol]),
                );
            }
        }
        Ok(self.route_handlers.get_or_init(|| handlers))
    }
}

/// Whether a facade defines, declares or imports the symbol, by its name or by a wildcard.
fn is_exposed(snapshot: &Snapshot, symbol: SymbolId, facades: &LazyRegex) -> Result<bool> {
    let Some(home) = symbol.file() else { return Ok(false) };
    let is_facade = |file| snapshot.file(file).map(|file| !file.is_test && facades.is_match(file.path.as_str()));
    if is_facade(home)? {
        return Ok(true);
    }
    for (importer, import) in snapshot.store.importers_of(home)? {
        if is_facade(importer)? && snapshot.unshown_text(importer)?.line(import.line).contains('*') {
            return Ok(true);
        }
    }
    let mentions = snapshot.store.uses_of(symbol)?.into_iter();
    let mentions = mentions.filter(|site| matches!(site.role, Role::Import | Role::Declaration));
    for file in mentions.filter_map(|site| site.caller.file()) {
        if is_facade(file)? {
            return Ok(true);
        }
    }
    Ok(false)
}
