//! Symbols by their names, however a language or its runtime spells them.

pub mod modules;
pub mod overloads;
mod spelling;

use anyhow::Result;

use crate::base::{RelPath, Symbol, SymbolKind};
use crate::language::Adapter;
use crate::query::lookup::members;
use crate::query::snapshot::Snapshot;
pub use spelling::Spelling;

/// How many dotted endings of a query are tried as a symbol's own name. Each costs a look-up.
const MAX_NAME_SUFFIXES: usize = 8;
/// A longer definition has a body, which saves asking whether it is a prototype.
const MAX_PROTOTYPE_LINES: u32 = 20;

pub fn by_name(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let wanted = segments(query);
    let Some(name) = wanted.last().filter(|_| !query.contains('/')) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    // A name may have separators in it, as `move:to:` and `var.region` do.
    let endings = std::iter::once(query).chain(query.match_indices('.').map(|(dot, _)| &query[dot + 1..]));
    let mut named = snapshot.store.symbols_named(name)?;
    for ending in endings.filter(|ending| ending != name).take(MAX_NAME_SUFFIXES) {
        named.extend(snapshot.store.symbols_named(ending)?);
    }
    for symbol in named.into_iter().filter(|symbol| symbol.kind != SymbolKind::File) {
        let own = segments(&symbol.qualified);
        let is_in_modules = |modules| modules::hold(snapshot, symbol.id, modules);
        if own.ends_with(&wanted) || wanted.strip_suffix(own.as_slice()).map_or(Ok(false), is_in_modules)? {
            found.push(symbol);
        }
    }
    // Where a constructor has its class's name, that name means the class. `Class.Class` means the constructor, though
    // it fits the class as well if that is in a file of its name.
    let is_constructor = |symbol: &Symbol| symbol.kind == SymbolKind::Constructor;
    if wanted.ends_with(&[name, name]) && found.iter().any(is_constructor) {
        found.retain(|symbol| !symbol.kind.is_type());
    } else if found.iter().any(|symbol| symbol.kind.is_type()) {
        found.retain(|symbol| !is_constructor(symbol));
    }
    without_prototypes(snapshot, found)
}

/// `Child.method`, where only an ancestor defines the method.
pub fn by_inheritance(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let wanted = segments(query);
    let Some((name, owner @ [_, ..])) = wanted.split_last() else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for subtype in by_name(snapshot, &owner.join("."))?.iter().filter(|subtype| subtype.kind.is_type()) {
        let mut defining = Vec::new();
        for &ancestor in snapshot.ancestors(subtype.id)?.iter().filter(|ancestor| ancestor.file().is_some()) {
            let members = by_name(snapshot, &format!("{}.{name}", snapshot.symbol(ancestor)?.qualified))?;
            let own = members.into_iter().filter(|member| member.id.file() == ancestor.file());
            let depth = snapshot.ancestors(ancestor)?.len();
            defining.extend(own.map(|member| (depth, member)));
        }
        let nearest = defining.iter().map(|(depth, _)| *depth).max();
        found.extend(defining.into_iter().filter(|(depth, _)| Some(*depth) == nearest).map(|(_, member)| member));
    }
    Ok(found)
}

/// A name with more than separators in it, such as parameters, type arguments or what a compiler has added.
pub fn by_spelling(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let is_plain = query.chars().all(|character| character.is_alphanumeric() || character == '_');
    if is_plain || query.len() > Spelling::MAX_BYTES || snapshot.adapters.for_source(RelPath::new(query)).is_some() {
        return Ok(Vec::new());
    }
    let rewritten = snapshot.adapters.iter().map(|adapter| (adapter.spec.traces.rewrite(query), Some(adapter)));
    for (text, adapter) in std::iter::once((query.to_owned(), None)).chain(rewritten.filter(|(text, _)| text != query))
    {
        let Some(spelling) = Spelling::parse(&text) else { continue };
        let found = overloads::fitting(snapshot, spelled(snapshot, &spelling, adapter)?, &spelling)?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// All overloads of a name. With an `adapter`, only those in its family of languages.
pub fn spelled(snapshot: &Snapshot, spelling: &Spelling, adapter: Option<&Adapter>) -> Result<Vec<Symbol>> {
    let of_trait = spelling.implemented.iter().map(|owner| format!("{owner}.{}", spelling.own_name()));
    for name in std::iter::once(spelling.name.clone()).chain(of_trait) {
        let mut found = by_name(snapshot, &name)?;
        if found.is_empty() {
            found = by_inheritance(snapshot, &name)?;
        }
        if let Some(adapter) = adapter {
            found = in_family(snapshot, found, adapter)?;
        }
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

pub fn in_family(snapshot: &Snapshot, symbols: Vec<Symbol>, adapter: &Adapter) -> Result<Vec<Symbol>> {
    let mut kept = Vec::new();
    for symbol in symbols {
        let Some(file) = symbol.id.file() else { continue };
        kept.extend((snapshot.language_family(file)? == Some(adapter.family())).then_some(symbol));
    }
    Ok(kept)
}

/// Puts each function's body in the place of its prototypes.
pub fn without_prototypes(snapshot: &Snapshot, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let body_of = |symbol: Symbol| {
        let may_be_prototype = symbol.end.line.saturating_sub(symbol.position.line) < MAX_PROTOTYPE_LINES
            && symbol.kind != SymbolKind::File;
        let declared = if may_be_prototype { members::declared_by(snapshot, &symbol)? } else { None };
        declared.map_or(Ok(symbol), |body| snapshot.store.symbol(body))
    };
    symbols.into_iter().map(body_of).collect()
}

/// The parts of a qualified name, whichever separators it is written with.
pub fn segments(name: &str) -> Vec<&str> {
    let parts = name.split(['.', ':', '\\']).flat_map(|part| part.split("->"));
    // `Class#method` is a spelling too, but `#private` is a name.
    let parts = parts
        .flat_map(|part| part.split_once('#').filter(|(owner, _)| !owner.is_empty()).map_or([part, ""], Into::into));
    parts.filter(|part| !part.is_empty()).collect()
}
