//! Symbols by name, by place, or by the request that a route serves.

use anyhow::Result;

use super::files::source_files;
use crate::base::{Route, Symbol, SymbolId, SymbolKind};
use crate::query::lookup::{members, order};
use crate::query::snapshot::Snapshot;

/// How many dotted endings of a query are tried as a symbol's own name. Each costs a look-up.
const MAX_NAME_SUFFIXES: usize = 8;
/// How many colons are tried as the end of `FILE` in `FILE:NAME`. The first may be that of a Windows drive.
const MAX_PATH_COLONS: usize = 2;
/// A longer definition has a body, which saves asking whether it is a prototype.
const MAX_PROTOTYPE_LINES: u32 = 20;

/// The symbols that a bare name, a qualified name, `FILE`, `FILE:LINE` or `FILE:NAME` stands for.
pub fn symbols(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let query = query.trim().trim_end_matches("()");
    let mut found = by_name(snapshot, query)?;
    if found.is_empty() {
        found = by_place(snapshot, query)?;
    }
    if found.is_empty() {
        found = by_route(snapshot, query)?;
    }
    if found.is_empty() {
        found = by_inheritance(snapshot, query)?;
    }
    order::by_likelihood(snapshot, found)
}

fn by_name(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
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
        // Segments before the qualified name must be among the symbol's modules, in order.
        let is_in_modules = |modules: &[&str]| {
            let file = snapshot.file_of(symbol.id)?;
            let mut folders = file.path.as_str().split(['/', '.']);
            let adapter = snapshot.adapters.for_source(&file.path);
            let is_capitalised = adapter.is_some_and(|adapter| adapter.spec.modules.paths.ambient);
            let names =
                |folder: &str, module: &str| folder == module || is_capitalised && folder.eq_ignore_ascii_case(module);
            anyhow::Ok(modules.iter().all(|module| folders.any(|folder| names(folder, module))))
        };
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

fn by_place(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let whole = source_files(snapshot, query)?;
    if !whole.is_empty() {
        return whole.into_iter().map(|file| snapshot.store.symbol(SymbolId::of_file(file))).collect();
    }
    let mut found = Vec::new();
    for (colon, _) in query.match_indices(':').take(MAX_PATH_COLONS) {
        let (path, what) = (&query[..colon], query[colon..].trim_start_matches(':'));
        let wanted = segments(what);
        for file in source_files(snapshot, path)? {
            let symbols = snapshot.store.symbols_in(file)?.into_iter();
            match what.split(':').next().and_then(|line| line.parse::<u32>().ok()) {
                Some(line) => found.extend(at_line(symbols.collect(), line)),
                None if what.is_empty() => {}
                None => found.extend(symbols.filter(|symbol| segments(&symbol.qualified).ends_with(&wanted))),
            }
        }
    }
    without_prototypes(snapshot, found)
}

/// `POST /orders/7` or `/orders`. Another file may mount a route under a prefix, which its name then lacks.
fn by_route(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let (verb, path) = query.split_once(' ').unwrap_or(("", query));
    if !path.starts_with('/') || path.contains(' ') {
        return Ok(Vec::new());
    }
    let routes = snapshot.store.routes()?;
    // Only as many segments as some route has can fit one.
    let longest = routes.iter().map(|route| route.name.matches('/').count()).max().unwrap_or(0);
    let path = Route::new(verb, path).path;
    let first = path.rmatch_indices('/').nth(longest).map_or(0, |(slash, _)| slash);
    for request in std::iter::successors(Some(Route::new(verb, &path[first..])), Route::shortened) {
        let fit = |route: &Symbol| Route::new("", &route.name).fit(&request);
        if let Some(best) = routes.iter().filter_map(fit).max() {
            return Ok(routes.iter().filter(|route| fit(route) == Some(best)).cloned().collect());
        }
    }
    Ok(Vec::new())
}

/// `Child.method`, where only an ancestor defines the method.
fn by_inheritance(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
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

/// Puts each function's body in the place of its prototypes.
fn without_prototypes(snapshot: &Snapshot, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let body_of = |symbol: Symbol| {
        let may_be_prototype =
            symbol.end.line - symbol.position.line < MAX_PROTOTYPE_LINES && symbol.kind != SymbolKind::File;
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

/// The symbols whose names are on a line, or else the innermost one around it.
fn at_line(symbols: Vec<Symbol>, line: u32) -> Vec<Symbol> {
    let (named, others): (Vec<_>, Vec<_>) =
        symbols.into_iter().partition(|symbol| symbol.position.line == line && symbol.kind != SymbolKind::File);
    let around = others.into_iter().filter(|symbol| (symbol.start.line..=symbol.end.line).contains(&line));
    if named.is_empty() { Vec::from_iter(around.max_by_key(|symbol| (symbol.start, symbol.kind))) } else { named }
}
