//! Turns the locations in a server's reply into symbols of the index.

use std::sync::Arc;

use crate::base::{Position, RelPath, SymbolId};
use crate::index::answers::Finding;
use crate::ir::facts::{DefId, DefKind, Facts, Flags};
use crate::resolve::{File, Program, Resolution, TypeName};
use crate::servers::{Location, NamedType, Reply};

/// A definition that starts at an offset is the first or second whose name follows it.
const MAX_DEFINITIONS_AFTER_START: usize = 2;
/// Building or installing a package adds, drops or renames these folders, so they are ignored when paths are compared.
const LAYOUT_FOLDERS: &[&str] = &["src", "source", "lib", "include", "dist", "build", "out", "types", "esm", "cjs"];

/// `syntax` is the linker's resolution of the site. It serves to recognise an installed copy of the project's code.
/// `name` is the site's, and chooses among the definitions that share a place, as a reader and its writer do.
pub fn finding(
    program: &Program,
    asking: &File,
    reply: &Reply,
    syntax: Option<&Resolution>,
    name: Option<&str>,
) -> Finding {
    let locations = match reply {
        Reply::Locations(locations) => locations,
        Reply::Types(types) if !types.is_empty() => {
            let mut types: Vec<_> = types.iter().filter_map(|named| type_name(program, asking, named)).collect();
            types.sort_unstable();
            types.dedup();
            return Finding::Types(types);
        }
        _ => return Finding::Nothing,
    };
    if syntax.is_some_and(|syntax| is_hidden_from_servers(program, syntax)) {
        return Finding::Nothing;
    }
    let mut symbols = Vec::new();
    let mut weaker = Finding::Nothing;
    for location in locations {
        let found = match location {
            Location::Project { path, position } => match program.file_at(path) {
                Some(file) => in_source(program, &file, *position, name),
                None if asking.adapter.spec.foreign.is_library(path) => outside(program, path.as_str(), syntax),
                // Build output, or a file that is not indexed.
                None => Finding::Nothing,
            },
            Location::Outside { uri } => outside(program, uri, syntax),
        };
        match found {
            Finding::Symbols(found) => symbols.extend(found),
            Finding::Nothing => {}
            _ if weaker == Finding::Local => {}
            found => weaker = found,
        }
    }
    symbols.sort_unstable();
    symbols.dedup();
    if symbols.is_empty() { weaker } else { Finding::Symbols(symbols) }
}

/// `None` for a type that is the project's and no symbol, such as a type parameter.
fn type_name(program: &Program, asking: &File, named: &NamedType) -> Option<TypeName> {
    let library = || named.name.clone().map(TypeName::Library);
    let Location::Project { path, position } = &named.location else { return library() };
    match program.file_at(path).map(|file| in_source(program, &file, *position, None)) {
        Some(Finding::Symbols(symbols)) => symbols.first().copied().map(TypeName::Project),
        Some(_) => None,
        None => library().filter(|_| asking.adapter.spec.foreign.is_library(path)),
    }
}

/// Whether the syntax is sure of a target in a file that the usual servers cannot read, such as a Vue component.
pub fn is_hidden_from_servers(program: &Program, syntax: &Resolution) -> bool {
    let sure = syntax.targets.iter().filter(|target| target.evidence.is_certain());
    let mut files = sure.filter_map(|target| program.file(target.symbol.file()?));
    files.any(|file| !file.adapter.can_serve(&file.path) || file.adapter.own_server_of(&file.path).is_some())
}

/// A location outside the project. It is ignored if it is an installed copy of the file that the syntax leads to.
fn outside(program: &Program, place: &str, syntax: Option<&Resolution>) -> Finding {
    // Only the last components of a URI matter here, and they split like those of a path.
    let place = RelPath::new(place.split('?').next().unwrap_or(place));
    let sure = syntax.iter().flat_map(|syntax| &syntax.targets).filter(|target| target.evidence.is_certain());
    let mut files = sure.filter_map(|target| program.file(target.symbol.file()?));
    let is_copy = files.any(|file| is_copy(&file.path, place, &file.adapter.spec.foreign.libraries));
    if is_copy { Finding::Nothing } else { Finding::Outside(stem(place).to_owned()) }
}

fn stem(path: &RelPath) -> &str {
    path.file_name().split('.').next().unwrap_or_default()
}

/// Whether `installed` has the name of the project's file `own`, and lies in a package of the same name.
fn is_copy(own: &RelPath, installed: &RelPath, library_folders: &[String]) -> bool {
    let packages = |path| {
        RelPath::parent(path).components().rev().filter(|folder| !folder.is_empty() && !LAYOUT_FOLDERS.contains(folder))
    };
    let is_same_package = match (packages(own).next(), packages(installed).next()) {
        // An archive's packages are dotted, and a registry's folders carry a version.
        (Some(own), Some(other)) => other.rsplit('.').next() == Some(own) || without_version(other) == own,
        // A module that is in no package is installed right in the folder for libraries.
        (None, _) => {
            let folder = installed.parent().file_name();
            folder == "include" || library_folders.iter().any(|library| library == folder)
        }
        (Some(_), None) => false,
    };
    is_same_package && stem(own) == stem(installed)
}

fn without_version(folder: &str) -> &str {
    let starts_version =
        |&(at, _): &(usize, &str)| folder[at + 1..].trim_start_matches('v').starts_with(|it: char| it.is_ascii_digit());
    folder.match_indices(['-', '@']).find(starts_version).map_or(folder, |(at, _)| &folder[..at])
}

fn in_source(program: &Program, file: &File, position: Position, name: Option<&str>) -> Finding {
    let facts = &file.facts;
    let Some(def) = definition_at(file, position, name) else { return Finding::Nothing };
    let is_named_otherwise = name.is_some_and(|name| name != facts.name(facts[def].name).text);
    match (facts[def].kind, facts[def].symbol) {
        // In a header that does not compile alone, a server names the namespace around the code that it has skipped.
        (DefKind::Module, _) if is_named_otherwise && file.adapter.spec.modules.textual_includes => Finding::Nothing,
        (DefKind::Alias | DefKind::Glob | DefKind::Extension, _) => Finding::Nothing,
        (_, None) => Finding::Local,
        (_, Some(symbol)) => {
            // A symbol's key comes from its qualified name, so a stub's is the same as its source's.
            let key = facts[symbol].key;
            let source = sources_of(program, file).find(|source| source.symbol(key).is_some());
            Finding::Symbols(
                source.as_deref().unwrap_or(file).id.map(|id| SymbolId::new(id, key)).into_iter().collect(),
            )
        }
    }
}

fn sources_of<'p>(program: &'p Program, stub: &'p File) -> impl Iterator<Item = Arc<File>> {
    let rules = stub.adapter.spec.modules.stubs.iter();
    let stems = rules.filter_map(|(ending, sources)| Some((stub.path.strip_suffix(ending)?, sources)));
    stems
        .flat_map(|(stem, sources)| sources.iter().map(move |ending| stem.with_suffix(ending)))
        .filter_map(|path| program.file_at(&path))
}

/// Servers point at a definition's name, or for a nameless one at its start.
fn definition_at(file: &File, position: Position, name: Option<&str>) -> Option<DefId> {
    let facts: &Facts = &file.facts;
    let offset = facts.lines.offset(position)?;
    let is_written = |&def: &DefId| !facts[def].is(Flags::GENERATED) && facts[def].kind != DefKind::Table;
    let here = || file.definitions_from(offset).iter().copied().filter(is_written);
    let fit = |&def: &DefId| (facts[def].symbol.is_some(), Some(facts.name(facts[def].name).text) == name);
    let exact = here().take_while(|&def| facts[def].at == offset).max_by_key(fit);
    let opens_here = |def: &DefId| facts[*def].declaration.start == offset && facts[*def].symbol.is_some();
    exact.or_else(|| here().take(MAX_DEFINITIONS_AFTER_START).find(opens_here))
}

#[cfg(test)]
mod tests {
    use super::is_copy;

    #[test]
    fn an_installed_copy_has_the_same_package_as_well_as_the_same_name() {
        let cases = [
            ("src/click/core.py", "/v/lib/python3.13/site-packages/click/core.py", true),
            ("src/click/core.py", "/v/lib/python3.13/site-packages/click/types.py", false),
            ("app/utils.py", "/v/lib/python3.13/site-packages/requests/utils.py", false),
            ("app/__init__.py", "/v/lib/python3.13/site-packages/flask/__init__.py", false),
            ("utils.py", "/v/lib/python3.13/site-packages/requests/utils.py", false),
            ("six.py", "/v/lib/python3.13/site-packages/six.py", true),
            ("packages/ui/src/index.ts", "node_modules/@acme/ui/dist/index.d.ts", true),
            ("src/index.ts", "node_modules/express/index.d.ts", false),
            ("crates/log-kit/src/lib.rs", "/registry/log-kit-0.4.1/src/lib.rs", true),
            ("src/net/mod.rs", "/registry/tokio-1.0.0/src/io/mod.rs", false),
            ("main/java/org/acme/Node.java", "jdt://contents/acme.jar/org.acme/Node.class", true),
            ("zlib.h", "/usr/include/zlib.h", true),
        ];
        for (own, installed, expected) in cases {
            assert_eq!(
                is_copy(own.into(), installed.into(), &["site-packages".into(), "node_modules".into()]),
                expected,
                "{own} {installed}"
            );
        }
    }
}
