//! The symbols of libraries by name. Only those that the project uses are known.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{LibraryName, LibrarySymbol, Symbol, SymbolKind};
use crate::query::snapshot::Snapshot;

/// How a query fits a spelling, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    /// One is the other's path through a re-export, as `requests.get` is of `requests.api.get`.
    Reexported,
    /// One ends with the other, as `os/exec.Command` does with `exec.Command`.
    Ending,
    /// The query leaves out modules on the way, as `chi.NewRouter` does of `github.com/go-chi/chi/v5.NewRouter`.
    /// Case does not count here, so `React.useState` is `react.useState`.
    Loose,
}

/// The symbols that a spelling such as `get`, `requests.get`, `os/exec.Command` or `std::fs::read` stands for.
pub fn library_symbols(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let wanted = LibraryName::bare(&query.trim().trim_end_matches("()").replace("->", ".").replace('#', "."));
    let mut named = snapshot.library_spellings_named(wanted.last_step())?;
    // `println!` is a macro's name with its mark, while Ruby's `save!` is a name.
    if let Some(name) = wanted.last_step().strip_suffix('!').filter(|_| named.is_empty()) {
        let is_macro = |it: &&LibrarySymbol| it.kind == Some(SymbolKind::Macro);
        named = snapshot.library_spellings_named(name)?.iter().filter(is_macro).cloned().collect();
    }
    let mut fitting: Vec<_> = named.iter().filter_map(|it| Some((fit(&wanted, &it.name)?, it.id))).collect();
    fitting.sort_by_key(|(fit, _)| *fit);
    let is_loose = fitting.first().is_some_and(|(fit, _)| *fit == Fit::Loose);
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for (_, id) in fitting.into_iter().filter(|(fit, _)| is_loose || *fit != Fit::Loose) {
        let main = snapshot.main_spelling(id)?.id;
        if seen.insert(main) {
            found.push(Symbol::clone(&*snapshot.symbol(main)?));
        }
    }
    Ok(found)
}

/// The two have the same last step.
fn fit(wanted: &LibraryName, name: &LibraryName) -> Option<Fit> {
    let [asked, own] = [wanted, name].map(|name| name.steps());
    let ([asked_path @ .., _], [own_path @ .., _]) = (&asked[..], &own[..]) else { return None };
    let in_package = LibraryName { package: name.package.clone(), ..wanted.clone() };
    // A name that starts with a type was written without its package, as it is after a wildcard import.
    let lacks_package = own[0].starts_with(char::is_uppercase);
    let mut rest = own_path.iter();
    if asked_path == own_path {
        Some(Fit::Whole)
    } else if in_package.shortens(name) || name.shortens(&in_package) {
        Some(Fit::Reexported)
    } else if own_path.ends_with(asked_path) || lacks_package && asked_path.ends_with(own_path) {
        Some(Fit::Ending)
    } else {
        let is_in_order = asked_path.iter().all(|step| rest.any(|it| it.eq_ignore_ascii_case(step)));
        (is_in_order && rest.all(|step| !step.starts_with(char::is_uppercase))).then_some(Fit::Loose)
    }
}
