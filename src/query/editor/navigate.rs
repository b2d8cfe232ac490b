//! Questions that start from a place in a file, and whose answers are places.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::base::{FileId, Position, Role, Symbol, SymbolId, SymbolKind, Use, Via, words};
use crate::query::{Snapshot, is_callable};
use crate::store::DamageError;

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub file: FileId,
    pub position: Position,
}

/// A stretch of a file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    pub start: Position,
    pub end: Position,
}

impl Span {
    fn on_line(file: FileId, start: Position, bytes: u32) -> Self {
        Self { file, start, end: Position { column: start.column.saturating_add(bytes), ..start } }
    }

    pub fn of_site(site: &Use) -> Result<Self> {
        Ok(Self::on_line(site.caller.file().ok_or(DamageError)?, site.position, site.length))
    }

    /// A cursor just behind a name is still on it.
    fn touches(self, cursor: Cursor) -> bool {
        (self.start..=self.end).contains(&cursor.position)
    }
}

/// The calls between one symbol and another that go the same way and are equally sure.
pub struct Neighbour {
    pub symbol: Rc<Symbol>,
    pub via: Via,
    pub is_inferred: bool,
    /// In the caller's file.
    pub calls: Vec<Span>,
}

impl Snapshot<'_> {
    /// Where the thing under the cursor is defined.
    pub fn definitions_at(&self, cursor: Cursor) -> Result<Vec<Span>> {
        self.names_of(self.named_at(cursor)?)
    }

    /// The uses of the thing under the cursor, and the calls that dispatch to it.
    pub fn references_at(&self, cursor: Cursor, with_declarations: bool) -> Result<Vec<Span>> {
        let mut spans = Vec::new();
        for symbol in self.named_at(cursor)? {
            let name = self.name_span(&*self.symbol(symbol)?)?;
            spans.extend(with_declarations.then_some(name));
            for site in self.uses_of(symbol)? {
                let span = Span::of_site(&site)?;
                let declares = site.role == Role::Declaration || span == name;
                spans.extend((with_declarations || !declares).then_some(span));
            }
        }
        self.in_reading_order(spans)
    }

    /// The overrides of the method under the cursor, or the subtypes of the type.
    pub fn implementations_at(&self, cursor: Cursor) -> Result<Vec<Span>> {
        let mut below = Vec::new();
        for symbol in self.named_at(cursor)? {
            below.extend(self.store.subtypes_of(symbol)?);
            below.extend(self.store.overrides_of(symbol)?.iter().map(|way| way.method));
        }
        self.names_of(below)
    }

    /// The project's symbols that the name under the cursor stands for. A module's file is left out.
    pub fn symbols_at(&self, cursor: Cursor) -> Result<Vec<Rc<Symbol>>> {
        let mut symbols = self.symbols_of(self.named_at(cursor)?)?;
        symbols.retain(|symbol| symbol.kind != SymbolKind::File);
        Ok(symbols)
    }

    /// The project's types that a type extends or implements, and not through another of them.
    pub fn direct_supertypes(&self, subtype: &Symbol) -> Result<Vec<Rc<Symbol>>> {
        let mut direct = Vec::new();
        for &supertype in self.ancestors(subtype.id)?.iter() {
            direct.extend(self.is_directly_below(subtype.id, supertype)?.then_some(supertype));
        }
        self.types_among(direct)
    }

    pub fn direct_subtypes(&self, supertype: &Symbol) -> Result<Vec<Rc<Symbol>>> {
        let mut direct = Vec::new();
        for subtype in self.store.subtypes_of(supertype.id)? {
            direct.extend(self.is_directly_below(subtype, supertype.id)?.then_some(subtype));
        }
        self.types_among(direct)
    }

    /// What a call hierarchy starts from: whatever the call under the cursor runs, or else the thing named there, or
    /// else the function around it.
    pub fn callables_at(&self, cursor: Cursor) -> Result<Vec<Rc<Symbol>>> {
        let calls = self.sites_at(cursor)?.into_iter().filter(|site| site.role == Role::Call);
        let called = distinct_targets(calls);
        let mut symbols = self.symbols_of(if called.is_empty() { self.named_at(cursor)? } else { called })?;
        symbols.retain(|symbol| symbol.kind != SymbolKind::File);
        if symbols.is_empty() {
            let is_around =
                |symbol: &Symbol| is_callable(symbol.kind) && (symbol.start..=symbol.end).contains(&cursor.position);
            symbols.extend(self.symbols_written_in(cursor.file)?.into_iter().rfind(is_around).map(Rc::new));
        }
        Ok(symbols)
    }

    /// What a search finds, or else the nearest names, since the query may be half typed.
    pub fn symbols_as_typed(&self, query: &str) -> Result<Vec<Rc<Symbol>>> {
        let mut found = self.symbols_for(query, None)?;
        if found.is_empty() {
            found.extend(self.near(query)?.into_iter().map(|symbol| (Rc::new(symbol), false)));
        }
        let mut typed: Vec<_> = words(query).map(str::to_owned).collect();
        typed.last_mut().into_iter().for_each(|word| word.push('*'));
        Ok(self.with_settings(found, query, &typed)?.into_iter().map(|(symbol, _)| symbol).collect())
    }

    /// Finds a symbol again that was at `last_seen`, though edits may have moved it.
    pub fn recognise(&self, qualified: &str, last_seen: Cursor) -> Result<Option<Symbol>> {
        let same_named =
            self.store.symbols_in(last_seen.file)?.into_iter().filter(|other| other.qualified == qualified);
        let Position { line, column } = last_seen.position;
        Ok(same_named.min_by_key(|other| (other.position.line.abs_diff(line), other.position.column.abs_diff(column))))
    }

    pub fn incoming_calls(&self, symbol: &Symbol) -> Result<Vec<Neighbour>> {
        // In a hierarchy a file stands for its top level, which nothing calls.
        let calls = if symbol.kind == SymbolKind::File { Vec::new() } else { self.calls_to(symbol.id)? };
        self.neighbours(calls, |call| call.caller)
    }

    pub fn outgoing_calls(&self, symbol: &Symbol) -> Result<Vec<Neighbour>> {
        let mut calls = self.calls_by(symbol.id)?;
        calls.retain(|call| call.caller == symbol.id);
        self.neighbours(calls, |call| call.target)
    }

    /// The whole definition. Editors insist that it holds the name.
    pub fn whole_span(&self, symbol: &Symbol) -> Result<Span> {
        let name = self.name_span(symbol)?;
        Ok(Span { start: symbol.start.min(name.start), end: symbol.end.max(name.end), ..name })
    }

    /// Where a symbol's name is written.
    pub fn name_span(&self, symbol: &Symbol) -> Result<Span> {
        let file = symbol.id.file().ok_or(DamageError)?;
        let text = self.text(file)?;
        let rest = text.line(symbol.position.line).get(symbol.position.column as usize..).unwrap_or_default();
        let bytes = match symbol.kind {
            SymbolKind::File => 0,
            _ if rest.starts_with(&symbol.name) => symbol.name.len(),
            // The name is not written, as with a default export, so the word in its place stands for it.
            _ => rest.find(|character: char| !character.is_alphanumeric()).unwrap_or(rest.len()),
        };
        Ok(Span::on_line(file, symbol.position, bytes as u32))
    }

    fn named_at(&self, cursor: Cursor) -> Result<Vec<SymbolId>> {
        // `Point()` names the class before its constructor, and `handler()` the variable before what it holds.
        let remoteness = |site: &Use| (site.role != Role::Construction, site.via != Via::Direct);
        let sites = self.sites_at(cursor)?;
        let least = sites.iter().map(remoteness).min();
        let named = distinct_targets(sites.into_iter().filter(|site| Some(remoteness(site)) == least));
        if named.is_empty() { self.defined_at(cursor) } else { Ok(named) }
    }

    fn defined_at(&self, cursor: Cursor) -> Result<Vec<SymbolId>> {
        let mut defined = Vec::new();
        for symbol in self.store.symbols_in(cursor.file)? {
            let is_on_line = symbol.kind != SymbolKind::File && symbol.position.line == cursor.position.line;
            if is_on_line && self.name_span(&symbol)?.touches(cursor) {
                defined.push(symbol.id);
            }
        }
        Ok(defined)
    }

    /// The targets in the project of the site under the cursor. Of sites that meet, the later one counts.
    fn sites_at(&self, cursor: Cursor) -> Result<Vec<Use>> {
        let mut sites = self.store.uses_on_line(cursor.file, cursor.position.line)?;
        sites.retain(|site| Span::on_line(cursor.file, site.position, site.length).touches(cursor));
        let last = sites.iter().map(|site| site.position).max();
        sites.retain(|site| Some(site.position) == last && site.target.file().is_some());
        Ok(sites)
    }

    /// The index holds all of a type's ancestors. One is direct if no other lies between.
    fn is_directly_below(&self, subtype: SymbolId, supertype: SymbolId) -> Result<bool> {
        for &other in self.ancestors(subtype)?.iter().filter(|&&other| other != subtype && other != supertype) {
            if other.file().is_some() && self.ancestors(other)?.contains(&supertype) {
                return Ok(false);
            }
        }
        Ok(subtype != supertype)
    }

    /// In reading order.
    fn types_among(&self, ids: Vec<SymbolId>) -> Result<Vec<Rc<Symbol>>> {
        let types = self.symbols_of(ids)?.into_iter().filter(|symbol| symbol.kind.is_type());
        let mut keyed = types.map(|symbol| Ok((self.file_of(symbol.id)?, symbol))).collect::<Result<Vec<_>>>()?;
        keyed.sort_by(|(a, x), (b, y)| (a, x.position).cmp(&(b, y.position)));
        Ok(keyed.into_iter().map(|(_, symbol)| symbol).collect())
    }

    fn neighbours(&self, mut calls: Vec<Use>, far_end: fn(&Use) -> SymbolId) -> Result<Vec<Neighbour>> {
        self.sort(&mut calls)?;
        let (mut neighbours, mut places) = (Vec::new(), FxHashMap::default());
        for call in &calls {
            let (symbol, is_inferred) = (self.symbol(far_end(call))?, call.evidence.is_guess());
            let place = *places.entry((symbol.id, call.via, is_inferred)).or_insert_with(|| {
                neighbours.push(Neighbour { symbol, via: call.via, is_inferred, calls: Vec::new() });
                neighbours.len() - 1
            });
            neighbours[place].calls.push(Span::of_site(call)?);
        }
        Ok(neighbours)
    }

    /// A library's symbols have no place, and are left out.
    fn symbols_of(&self, ids: Vec<SymbolId>) -> Result<Vec<Rc<Symbol>>> {
        ids.into_iter().filter(|id| id.file().is_some()).map(|id| self.symbol(id)).collect()
    }

    fn names_of(&self, ids: Vec<SymbolId>) -> Result<Vec<Span>> {
        self.in_reading_order(self.symbols_of(ids)?.iter().map(|symbol| self.name_span(symbol)).collect::<Result<_>>()?)
    }

    /// Sorts as other answers do, and lists each place once.
    fn in_reading_order(&self, spans: Vec<Span>) -> Result<Vec<Span>> {
        let mut keyed = spans.into_iter().map(|span| Ok((self.file(span.file)?, span))).collect::<Result<Vec<_>>>()?;
        keyed.sort_by(|(a, x), (b, y)| (a, x.start).cmp(&(b, y.start)));
        keyed.dedup_by_key(|(_, span)| (span.file, span.start));
        Ok(keyed.into_iter().map(|(_, span)| span).collect())
    }
}

fn distinct_targets(sites: impl Iterator<Item = Use>) -> Vec<SymbolId> {
    let mut targets: Vec<_> = sites.map(|site| site.target).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
