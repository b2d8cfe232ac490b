//! Matches a symbol against the conventions in its adapter's `[entries]`: what marks it as a test, as public, and so
//! on.

use std::rc::Rc;

use anyhow::Result;

use super::members;
use super::members::is_callable;
use crate::base::{RelPath, Role, SourceText, Symbol, SymbolId, SymbolKind, Use};
use crate::language::spec::entries::{Convention, Entries, LazyRegex};
use crate::query::snapshot::Snapshot;

/// How far above a definition its attributes are looked for. Real lists of attributes are shorter.
const MAX_ANNOTATION_LINES: usize = 12;

pub fn is_test_code(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(symbol.kind == SymbolKind::Test
        || snapshot.file_of(symbol.id)?.is_test
        || follows(snapshot, symbol, |entries| &entries.test)?)
}

/// Whether it is a prototype, or part of a stub, and so stands for a definition elsewhere.
pub fn is_declaration(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    let declares =
        |site: &Use| site.role == Role::Declaration && site.position == symbol.position && site.target != symbol.id;
    Ok(is_stub(snapshot, &snapshot.file_of(symbol.id)?.path) || snapshot.store.uses_by(symbol.id)?.iter().any(declares))
}

pub fn is_stub(snapshot: &Snapshot, path: &RelPath) -> bool {
    let mut endings = snapshot.adapters.for_source(path).into_iter().flat_map(|it| it.spec.modules.stubs.keys());
    endings.any(|ending| path.as_str().ends_with(ending))
}

/// The outermost type around `symbol`, or else the symbol itself. `None` if other projects cannot name it.
pub fn outermost_if_public(snapshot: &Snapshot, symbol: &Symbol) -> Result<Option<SymbolId>> {
    let (mut inner, mut outermost) = (Rc::new(symbol.clone()), symbol.id);
    loop {
        let outer = members::container_of(snapshot, &inner)?;
        let is_inherited = outer.as_ref().is_some_and(|outer| outer.kind == SymbolKind::Interface)
            || inner.kind == SymbolKind::Variant;
        let is_public = is_inherited || follows(snapshot, &inner, |entries| &entries.public)?;
        if !is_public || follows(snapshot, &inner, |entries| &entries.private)? {
            return Ok(None);
        }
        match outer {
            Some(outer) if outer.kind.is_type() => (outermost, inner) = (outer.id, outer),
            Some(outer) if is_callable(outer.kind) => return Ok(None),
            _ => return Ok(Some(outermost)),
        }
    }
}

/// Whether any of the chosen conventions of the symbol's language fits it.
pub fn follows(snapshot: &Snapshot, symbol: &Symbol, choose: fn(&Entries) -> &Vec<Convention>) -> Result<bool> {
    let (Some(adapter), Some(id)) = (snapshot.adapter_of(symbol.id)?, symbol.id.file()) else { return Ok(false) };
    let path = &snapshot.file(id)?.path;
    let allows = |expression: &Option<LazyRegex>, text| expression.as_ref().is_none_or(|it| it.is_match(text));
    for Convention { name, signature, line, file, annotation, within, beside, text } in choose(&adapter.spec.entries) {
        if text.is_some() == (symbol.kind == SymbolKind::File)
            && allows(name, symbol.qualified.as_str())
            && allows(signature, &symbol.signature)
            && allows(file, path.as_str())
            && allows_lazily(text.as_ref().or(beside.as_ref()), || Ok(snapshot.unshown_text(id)?.as_str().to_owned()))?
            && allows_lazily(line.as_ref(), || Ok(snapshot.unshown_text(id)?.line(symbol.position.line).to_owned()))?
            && allows_lazily(annotation.as_ref(), || annotations_of(snapshot, symbol))?
            && allows_lazily(within.as_ref(), || {
                Ok(opening_line(&*snapshot.unshown_text(id)?, symbol.start.line).to_owned())
            })?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The lines of a definition, up to its name, that hold a decorator or an attribute.
pub fn annotations_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<String> {
    let adapter = snapshot.adapter_of(symbol.id)?;
    let (Some(adapter), Some(file)) = (adapter, symbol.id.file()) else { return Ok(String::new()) };
    let text = snapshot.unshown_text(file)?;
    let line = |number| text.line(number).trim();
    let is_annotation = |line: &&str| adapter.spec.annotations.iter().any(|mark| line.starts_with(mark));
    // Some grammars make an attribute the neighbour of its definition, and not a part of it.
    let is_neighbour = |line: &&str| is_annotation(line) && !line.ends_with([';', '}']);
    let above = (1..symbol.start.line).rev().take(MAX_ANNOTATION_LINES).map(line).take_while(is_neighbour);
    let within = (symbol.start.line..=symbol.position.line).map(line).filter(is_annotation);
    Ok(above.chain(within).collect::<Vec<_>>().join("\n"))
}

/// Reads the text only if there is an expression for it.
fn allows_lazily(expression: Option<&LazyRegex>, text: impl FnOnce() -> Result<String>) -> Result<bool> {
    expression.map_or(Ok(true), |expression| Ok(expression.is_match(&text()?)))
}

/// The nearest line above `line` that is indented less and starts with a word.
fn opening_line(text: &SourceText, line: u32) -> &str {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own = indent(text.line(line));
    let mut above = (1..line).rev().take_while(|_| own > 0).map(|number| text.line(number));
    let opens = |line: &&str| indent(line) < own && line.trim_start().starts_with(char::is_alphabetic);
    above.find(opens).unwrap_or_default()
}
