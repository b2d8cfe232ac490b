//! Which files a file depends on.

use crate::base::{Import, Role};
use crate::ir::facts::{Lookup, ScopeId, WantedKind};
use crate::resolve::linker::Linker;
use crate::resolve::value::{Module, Value};

impl Linker<'_> {
    /// The modules that this file depends on.
    pub fn imports(&mut self) -> Vec<Import> {
        let file = self.file;
        let mut imports: Vec<Import> = Vec::new();
        for id in file.facts.site_ids() {
            let site = &file.facts[id];
            let is_specifier = matches!(site.lookup, Lookup::Module);
            let names_a_module = site.want.is_for_modules();
            // Where files share a namespace, they use each other without saying so.
            let is_shared = file.namespace(ScopeId::FILE).is_some() && site.want != WantedKind::Macro;
            if !is_specifier && site.role != Role::Import && !is_shared && !names_a_module {
                continue;
            }
            let candidates = self.candidates(file, id);
            let modules = candidates.others.iter().filter_map(|other| match other {
                Value::Module(Module::Scope(module, _)) => Some(module.id),
                Value::Module(_) => None,
                _ => (is_specifier && candidates.others.len() == 1).then_some(None),
            });
            let used = candidates
                .found
                .iter()
                .filter(|found| (is_shared || names_a_module) && found.receiver.is_none() && !found.def.is_stub());
            for target in modules.chain(used.map(|found| found.def.file.id)).filter(|&target| target != file.id) {
                let specifier = file.facts.name(site.name).text;
                let is_known =
                    |known: &Import| known.target == target && (target.is_some() || known.specifier == specifier);
                if !imports.iter().any(is_known) {
                    imports.push(Import {
                        line: file.facts.lines.position(site.at).line,
                        specifier: specifier.to_owned(),
                        target,
                    });
                }
            }
        }
        imports.sort_by_key(|import| import.line);
        imports
    }
}
