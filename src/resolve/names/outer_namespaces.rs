//! The names that reach a place from outside its own namespace: those of outer namespaces, and project-wide imports.

use super::lexical::{Defs, NameQuery};
use crate::base::path::{folder_of, name_of};
use crate::ir::facts::{DefKind, Flags, ScopeId, Site};
use crate::resolve::db::file::{File, namespace_steps};
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Candidates, DefRef};

impl<'p> Linker<'p> {
    /// Looks in the namespaces that a dotted name opens on the way to its own, such as `A.B` and `A` for `A.B.C`.
    pub fn in_outer_namespaces(&mut self, module: DefRef<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
        let outer = module.file.namespace(module.scope).filter(|_| self.rules.modules.outer_visible)?;
        let steps: Vec<_> = namespace_steps(&module.file.facts, outer, module.name().text).collect();
        steps.into_iter().rev().skip(1).find_map(|namespace| self.in_namespace(namespace, query).non_empty())
    }

    /// Looks through the imports that other files make on behalf of the whole project.
    pub fn through_shared_imports(&mut self, site: &Site, query: NameQuery<'p>) -> Option<Candidates<'p>> {
        let from = query.from;
        let aside = self.rules.modules.shared_imports.as_ref()?;
        if from.id.is_none() || is_in_import(from, site) {
            return None;
        }
        // A project's bounds are not known. Such a file lies at its top, or in a folder just below.
        let holds = |folder: &str| {
            folder.is_empty() || from.path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
        };
        let is_above = |file: &&File| {
            let folder = folder_of(&file.path);
            holds(folder) || aside.iter().any(|name| name == name_of(folder)) && holds(folder_of(folder))
        };
        let files: Vec<_> = self.publishers(Key::shared_imports(from)).filter(is_above).collect();
        files.into_iter().rev().find_map(|file| {
            let aliases = self.bound(file, ScopeId::FILE, query.name).filter(|def| def.is(Flags::EXPORTED));
            let aliased = self.candidates_of_bindings(&aliases.collect::<Defs>(), query.want).non_empty();
            aliased.or_else(|| {
                let found = self.through_globs(file, ScopeId::FILE, query, Flags::empty(), Flags::EXPORTED);
                Some(found).filter(|candidates| !candidates.found.is_empty())
            })
        })
    }
}

fn is_in_import(file: &File, site: &Site) -> bool {
    let is_import = |kind| matches!(kind, DefKind::Alias | DefKind::Glob);
    let mut around = file.facts.bound_in(site.scope).iter().map(|&def| &file.facts[def]);
    around.any(|def| is_import(def.kind) && def.declaration.contains(&site.at))
}
