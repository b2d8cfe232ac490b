//! Reads the places that a server points to as definitions in the index.

use super::answers::Verdict;
use crate::adapter::modules::name_of;
use crate::bridge::{Location, Reply};
use crate::extract::facts::{DefId, DefKind, Facts};
use crate::link::{File, Program, Resolution};
use crate::model::{Position, SymbolId};

/// `syntax` is what we made of the site ourselves, by which a copy of the project's own code is recognised.
pub fn verdict(program: &Program, asking: &File, reply: &Reply, syntax: Option<&Resolution>) -> Verdict {
    let Reply::Locations(locations) = reply else { return Verdict::Nothing };
    if syntax.is_some_and(|syntax| is_out_of_sight(program, syntax)) {
        return Verdict::Nothing;
    }
    let mut symbols = Vec::new();
    let mut weaker = Verdict::Nothing;
    for location in locations {
        let found = match location {
            Location::Project { path, position } => match program.file_at(path) {
                Some(file) => in_source(program, file, *position),
                None if asking.adapter.manifest.foreign.is_library(path) => outside(program, path, syntax),
                // Build output, or a file that is not indexed.
                None => Verdict::Nothing,
            },
            Location::Outside { uri } => outside(program, uri, syntax),
        };
        match found {
            Verdict::Symbols(found) => symbols.extend(found),
            Verdict::Nothing => {}
            _ if weaker == Verdict::Local => {}
            found => weaker = found,
        }
    }
    symbols.sort_unstable();
    symbols.dedup();
    if symbols.is_empty() { weaker } else { Verdict::Symbols(symbols) }
}

/// Whether the syntax is sure of a target in a file that servers cannot read, for which they know a shim at most.
pub fn is_out_of_sight(program: &Program, syntax: &Resolution) -> bool {
    let sure = syntax.targets.iter().filter(|target| target.evidence.is_certain());
    sure.filter_map(|target| program.file(target.symbol.file()?)).any(|file| !file.adapter.can_serve(&file.path))
}

/// An installed copy of the file that the syntax leads to proves nothing against the syntax.
fn outside(program: &Program, place: &str, syntax: Option<&Resolution>) -> Verdict {
    let stem =
        |path: &str| name_of(path.split('?').next().unwrap_or(path)).split('.').next().unwrap_or_default().to_owned();
    let sure = syntax.iter().flat_map(|syntax| &syntax.targets).filter(|target| target.evidence.is_certain());
    let mut files = sure.filter_map(|target| program.file(target.symbol.file()?));
    if files.any(|file| stem(&file.path) == stem(place)) { Verdict::Nothing } else { Verdict::Outside(stem(place)) }
}

fn in_source(program: &Program, file: &File, position: Position) -> Verdict {
    let facts = &file.facts;
    let Some(def) = definition_at(file, position) else { return Verdict::Nothing };
    match (facts[def].kind, facts[def].symbol) {
        (DefKind::Alias | DefKind::Glob | DefKind::Extension, _) => Verdict::Nothing,
        (_, None) => Verdict::Local,
        (_, Some(symbol)) => {
            // A symbol's key comes from its qualified name, so a stub's is the same as its source's.
            let key = facts[symbol].key;
            let source = sources_of(program, file).find(|source| source.symbol(key).is_some());
            Verdict::Symbols(source.unwrap_or(file).id.map(|id| SymbolId::new(id, key)).into_iter().collect())
        }
    }
}

fn sources_of<'p>(program: &'p Program, stub: &'p File) -> impl Iterator<Item = &'p File> {
    let rules = stub.adapter.manifest.modules.stubs.iter();
    let stems = rules.filter_map(|(ending, sources)| Some((stub.path.strip_suffix(ending)?, sources)));
    stems
        .flat_map(|(stem, sources)| sources.iter().map(move |ending| format!("{stem}{ending}")))
        .filter_map(|path| program.file_at(&path))
}

/// Servers point at a definition's name, or for a nameless one at its start.
fn definition_at(file: &File, position: Position) -> Option<DefId> {
    let facts: &Facts = &file.facts;
    let offset = facts.lines.offset(position)?;
    let here = || file.definitions_from(offset).iter().copied();
    let exact = here().take_while(|&def| facts[def].at == offset).max_by_key(|&def| facts[def].symbol.is_some());
    let opens_here = |def: &DefId| facts[*def].declaration.start == offset && facts[*def].symbol.is_some();
    exact.or_else(|| here().take(2).find(opens_here))
}
