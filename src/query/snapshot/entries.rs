//! Whether a symbol is where the outside enters the project, by the conventions of its language.

use std::cell::OnceCell;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Cache;
use crate::base::{FileId, Role, SourceText, Symbol, SymbolId, SymbolKind, Use};
use crate::language::spec::entries::{Convention, Entries, Expression};
use crate::query::{Snapshot, is_callable};

/// How far above a definition its attributes may begin.
const ANNOTATION_LINES: usize = 12;

/// The surest way in comes first.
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

impl Display for EntryKind {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Main => "main",
            Self::Command => "command",
            Self::Route => "route",
            Self::Handler => "handler",
            Self::Public => "public API",
        })
    }
}

#[derive(Default)]
pub struct EntryMemory {
    routed: OnceCell<FxHashSet<SymbolId>>,
    presented: Cache<SymbolId, bool>,
    /// Apart from the texts that an answer shows, whose files servers are asked about first.
    texts: Cache<FileId, Rc<SourceText>>,
}

impl Snapshot<'_> {
    /// Test code is never an entry point.
    pub fn entry_kind(&self, symbol: &Symbol) -> Result<Option<EntryKind>> {
        let can_run = is_callable(symbol.kind) || matches!(symbol.kind, SymbolKind::File | SymbolKind::Route);
        if !can_run || self.is_test_code(symbol)? {
            return Ok(None);
        }
        Ok(if symbol.kind == SymbolKind::Route {
            Some(EntryKind::Route)
        } else if self.follows(symbol, |entries| &entries.main)? {
            Some(EntryKind::Main)
        } else if self.follows(symbol, |entries| &entries.command)? {
            Some(EntryKind::Command)
        } else if self.routed()?.contains(&symbol.id) || self.follows(symbol, |entries| &entries.handler)? {
            Some(EntryKind::Handler)
        } else {
            (self.is_api(symbol)? && !self.is_declaration(symbol)?).then_some(EntryKind::Public)
        })
    }

    pub fn is_test_code(&self, symbol: &Symbol) -> Result<bool> {
        Ok(symbol.kind == SymbolKind::Test
            || self.file_of(symbol.id)?.is_test
            || self.follows(symbol, |entries| &entries.test)?)
    }

    /// Whether it is a prototype, or part of a stub, and so stands for a definition elsewhere.
    pub fn is_declaration(&self, symbol: &Symbol) -> Result<bool> {
        let path = &self.file_of(symbol.id)?.path;
        let mut stubs =
            self.adapters.for_source(path).into_iter().flat_map(|adapter| adapter.spec.modules.stubs.keys());
        let declares =
            |site: &Use| site.role == Role::Declaration && site.position == symbol.position && site.target != symbol.id;
        Ok(stubs.any(|ending| path.ends_with(ending)) || self.store.uses_by(symbol.id)?.iter().any(declares))
    }

    /// Whether it is public, and a facade presents it if the language has those.
    pub fn is_api(&self, symbol: &Symbol) -> Result<bool> {
        let Some(outermost) = self.outermost_if_public(symbol)? else { return Ok(false) };
        match self.entries_of(symbol)?.and_then(|entries| entries.facades.as_ref()) {
            Some(facades) => self.entries.presented.get(outermost, || self.is_presented(outermost, facades)),
            None => Ok(true),
        }
    }

    /// The type at the top of those around `symbol`, or else itself. `None` if other projects cannot name it.
    pub fn outermost_if_public(&self, symbol: &Symbol) -> Result<Option<SymbolId>> {
        let (mut inner, mut outermost) = (Rc::new(symbol.clone()), symbol.id);
        loop {
            let outer = self.container_of(&inner)?;
            let is_inherited = outer.as_ref().is_some_and(|outer| outer.kind == SymbolKind::Interface)
                || inner.kind == SymbolKind::Variant;
            let is_public = is_inherited || self.follows(&inner, |entries| &entries.public)?;
            if !is_public || self.follows(&inner, |entries| &entries.private)? {
                return Ok(None);
            }
            match outer {
                Some(outer) if outer.kind.is_type() => (outermost, inner) = (outer.id, outer),
                Some(outer) if is_callable(outer.kind) => return Ok(None),
                _ => return Ok(Some(outermost)),
            }
        }
    }

    /// The symbol of the same file whose qualified name comes before the symbol's own.
    pub fn container_of(&self, symbol: &Symbol) -> Result<Option<Rc<Symbol>>> {
        let (Some(path), Some(file)) = (symbol.container().strip_suffix('.'), symbol.id.file()) else {
            return Ok(None);
        };
        let (container, name) = path.split_at(path.rfind('.').map_or(0, |dot| dot + 1));
        self.store.members(file, container, name)?.first().map(|&id| self.symbol(id)).transpose()
    }

    /// Whether any of the chosen conventions of the symbol's language fits it.
    pub fn follows(&self, symbol: &Symbol, choose: fn(&Entries) -> &Vec<Convention>) -> Result<bool> {
        let (Some(entries), Some(id)) = (self.entries_of(symbol)?, symbol.id.file()) else { return Ok(false) };
        let path = &self.file(id)?.path;
        let allows = |expression: &Option<Expression>, text| expression.as_ref().is_none_or(|it| it.is_match(text));
        for Convention { name, signature, file, annotation, within, text } in choose(entries) {
            if text.is_some() == (symbol.kind == SymbolKind::File)
                && allows(name, &symbol.qualified)
                && allows(signature, &symbol.signature)
                && allows(file, path)
                && allows_lazily(text, || Ok(self.unshown_text(id)?.as_str().to_owned()))?
                && allows_lazily(annotation, || self.annotations_of(symbol))?
                && allows_lazily(within, || Ok(opening_line(&*self.unshown_text(id)?, symbol.start.line).to_owned()))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The lines of a definition, up to its name, that hold a decorator or an attribute.
    pub fn annotations_of(&self, symbol: &Symbol) -> Result<String> {
        let adapter = self.adapters.for_source(&self.file_of(symbol.id)?.path);
        let (Some(adapter), Some(file)) = (adapter, symbol.id.file()) else { return Ok(String::new()) };
        let text = self.unshown_text(file)?;
        let line = |number| text.line(number).trim();
        let is_annotation = |line: &&str| adapter.spec.annotations.iter().any(|mark| line.starts_with(mark));
        // Some grammars make an attribute the neighbour of its definition, and not a part of it.
        let is_neighbour = |line: &&str| is_annotation(line) && !line.ends_with([';', '}']);
        let above = (1..symbol.start.line).rev().take(ANNOTATION_LINES).map(line).take_while(is_neighbour);
        let within = (symbol.start.line..=symbol.position.line).map(line).filter(is_annotation);
        Ok(above.chain(within).collect::<Vec<_>>().join("\n"))
    }

    pub fn unshown_text(&self, file: FileId) -> Result<Rc<SourceText>> {
        self.entries.texts.get(file, || {
            let text = self.workspace.text(&self.file(file)?.path, self.adapters);
            Ok(Rc::new(text.unwrap_or_else(|| SourceText::new(String::new()))))
        })
    }

    fn entries_of(&self, symbol: &Symbol) -> Result<Option<&'static Entries>> {
        Ok(self.adapters.for_source(&self.file_of(symbol.id)?.path).map(|adapter| &adapter.spec.entries))
    }

    /// What the routes outside tests call.
    fn routed(&self) -> Result<&FxHashSet<SymbolId>> {
        if let Some(known) = self.entries.routed.get() {
            return Ok(known);
        }
        let mut handlers = FxHashSet::default();
        for route in self.store.routes()? {
            if !self.file_of(route.id)?.is_test {
                handlers.extend(self.calls_by(route.id)?.iter().map(|call| call.target));
            }
        }
        Ok(self.entries.routed.get_or_init(|| handlers))
    }

    /// Whether a facade defines, declares or imports the symbol, by its name or by a wildcard.
    fn is_presented(&self, symbol: SymbolId, facades: &Expression) -> Result<bool> {
        let Some(home) = symbol.file() else { return Ok(false) };
        let is_facade = |file| self.file(file).map(|file| !file.is_test && facades.is_match(&file.path));
        if is_facade(home)? {
            return Ok(true);
        }
        for (importer, import) in self.store.importers_of(home)? {
            if is_facade(importer)? && self.unshown_text(importer)?.line(import.line).contains('*') {
                return Ok(true);
            }
        }
        let mentions = self.store.uses_of(symbol)?.into_iter();
        let mentions = mentions.filter(|site| matches!(site.role, Role::Import | Role::Declaration));
        for file in mentions.filter_map(|site| site.caller.file()) {
            if is_facade(file)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Reads the text only if there is an expression for it.
fn allows_lazily(expression: &Option<Expression>, text: impl FnOnce() -> Result<String>) -> Result<bool> {
    expression.as_ref().map_or(Ok(true), |expression| Ok(expression.is_match(&text()?)))
}

/// The nearest line above `line` that is indented less and starts with a word.
fn opening_line(text: &SourceText, line: u32) -> &str {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own = indent(text.line(line));
    let mut above = (1..line).rev().take_while(|_| own > 0).map(|number| text.line(number));
    let opens = |line: &&str| indent(line) < own && line.trim_start().starts_with(char::is_alphabetic);
    above.find(opens).unwrap_or_default()
}
