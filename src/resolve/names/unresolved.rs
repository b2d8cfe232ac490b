//! What comes from a module that may be the project's, though the resolver could not place it.

use std::rc::Rc;

use super::lexical::NameQuery;
use crate::base::{Evidence, SymbolId};
use crate::ir::facts::{Lookup, Name, ScopeId, SiteId, WantedKind};
use crate::resolve::linker::Linker;
use crate::resolve::targets::Target;
use crate::resolve::value::{Module, Value};

/// Such a module, or something that is taken from it. It is unknown, but for the names under which it may be defined.
#[derive(Clone)]
pub struct Unresolved<'p> {
    /// As the module has it, whatever an import calls it. `None` for the module itself.
    name: Option<Name<'p>>,
    /// The files that the module could be, in which `name` is at the top level.
    possible_files: Rc<[String]>,
    /// Only a wildcard import may have brought it in.
    pub is_speculative: bool,
}

impl<'p> Unresolved<'p> {
    pub fn module(possible_files: Vec<String>) -> Value<'p> {
        Value::Unresolved(Rc::new(Self { name: None, possible_files: possible_files.into(), is_speculative: false }))
    }

    pub fn member(&self, name: Name<'p>) -> Value<'p> {
        let possible_files = if self.name.is_none() { self.possible_files.clone() } else { Rc::default() };
        Value::Unresolved(Rc::new(Self { name: Some(name), possible_files, is_speculative: false }))
    }

    pub fn speculative(&self) -> Value<'p> {
        Value::Unresolved(Rc::new(Self { is_speculative: true, ..self.clone() }))
    }

    pub fn resembles(&self, other: &Self) -> bool {
        self.name == other.name
            && self.possible_files == other.possible_files
            && self.is_speculative == other.is_speculative
    }

    pub fn among<'v>(values: &'v [Value<'p>]) -> Option<&'v Self> {
        values.iter().find_map(|value| if let Value::Unresolved(it) = value { Some(&**it) } else { None })
    }
}

/// The names under which a site stays findable if it comes from an unresolved module, and none if it does not.
pub fn unresolved_import_targets(linker: &mut Linker, id: SiteId) -> Vec<Target> {
    let (file, site) = (linker.file, &linker.file.facts[id]);
    let candidates = linker.candidates(file, id);
    let is_named = !matches!(site.lookup, Lookup::Module | Lookup::Keyword(_));
    let Some(import) = Unresolved::among(&candidates.others).filter(|_| is_named) else { return Vec::new() };
    let default = linker.rules.modules.default_export.as_deref();
    // A default export has no name to import it by, and is usually given its own.
    let imported = import.name.filter(|name| Some(name.text) != default).unwrap_or(file.facts.name(site.name));
    let mut symbols = vec![SymbolId::unresolved(imported.text)];
    // A candidate may export the definition under another name than its own.
    for candidate in import.possible_files.iter().filter_map(|path| linker.program.file_at(path)) {
        let query = import.name.map(|name| NameQuery { name, want: WantedKind::Anything, from: file });
        let exported = match query {
            Some(query) => linker.in_module(&Module::Scope(candidate, ScopeId::FILE), query),
            None => linker.whole_export(candidate, WantedKind::Anything),
        };
        let own_names = exported.found.iter().map(|found| found.def.name());
        symbols.extend(own_names.filter(|name| *name != imported).map(|name| SymbolId::unbound(name.text)));
    }
    symbols.sort_unstable();
    symbols.dedup();
    let receiver = Some(SymbolId::UNRESOLVED_MODULE);
    symbols.into_iter().map(|it| Target { receiver, ..Target::direct(it, site.role, Evidence::Unresolved) }).collect()
}
