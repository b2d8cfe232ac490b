//! Which files a file depends on, and what it takes from modules that could not be placed.

use crate::base::{Evidence, Import, Receiver, Role, SymbolId};
use crate::ir::facts::{Lookup, ScopeId, SiteId, WantedKind};
use crate::resolve::context::Context;
use crate::resolve::names;
use crate::resolve::resolution::Target;
use crate::resolve::value::{Module, NameQuery, Unresolved, Value};

/// In the order of their lines. One without a target is a library's, or was not found.
pub fn imports(cx: &Context) -> Vec<Import> {
    let (file, facts, mut imports) = (cx.home(), cx.home().facts(), Vec::<Import>::new());
    for id in facts.site_ids() {
        let site = &facts[id];
        let is_specifier = matches!(site.lookup, Lookup::Module);
        // Where files share a namespace, they use each other without saying so.
        let is_shared = file.namespace(ScopeId::FILE).is_some() && site.want != WantedKind::Macro;
        let counts_definitions = is_shared || site.want.is_for_modules();
        if !is_specifier && site.role != Role::Import && !counts_definitions {
            continue;
        }
        let candidates = names::candidates(cx, file, id);
        let modules = candidates.others.iter().filter_map(|other| match other {
            Value::Module(Module::Scope(module, _)) => Some(module.id()),
            Value::Module(_) => None,
            _ => (is_specifier && candidates.others.len() == 1).then_some(None),
        });
        let used =
            candidates.found.iter().filter(|it| counts_definitions && it.receiver.is_none() && !it.def.is_stub());
        for target in modules.chain(used.map(|found| found.def.file().id())).filter(|&target| target != file.id()) {
            let specifier = file.name(site.name).text;
            if !imports.iter().any(|it| it.target == target && (target.is_some() || it.specifier == specifier)) {
                imports.push(Import {
                    line: facts.lines.position(site.at).line,
                    specifier: specifier.to_owned(),
                    target,
                });
            }
        }
    }
    imports.sort_by_key(|import| import.line);
    imports
}

pub fn unresolved_targets(cx: &Context, id: SiteId) -> Vec<Target> {
    let (file, site) = (cx.home(), cx.home().site(id));
    let candidates = names::candidates(cx, file, id);
    let is_named = !matches!(site.lookup, Lookup::Module | Lookup::Keyword(_));
    let Some(import) = Unresolved::among(&candidates.others).filter(|_| is_named) else { return Vec::new() };
    // A default export has no name to import it by, and is usually given its own.
    let imported = import.name.filter(|it| !cx.spec.modules.is_default_export(it.text)).unwrap_or(file.name(site.name));
    let mut symbols = vec![SymbolId::unresolved(imported.text)];
    // A file that may be the module may export the definition under another name than its own.
    for module in import.possible_files.iter().filter_map(|path| cx.db.file_at(path)) {
        let want = WantedKind::Anything;
        let exported = match import.name {
            Some(name) => {
                names::in_module(cx, &Module::Scope(module, ScopeId::FILE), NameQuery { name, want, from: file })
            }
            None => names::module_value(cx, module, want),
        };
        let own_names = exported.defs().map(|def| def.name()).filter(|name| *name != imported);
        symbols.extend(own_names.map(|name| SymbolId::unbound(name.text)));
    }
    symbols.sort_unstable();
    symbols.dedup();
    let receiver = Some(Receiver::UNRESOLVED_MODULE);
    symbols.into_iter().map(|it| Target { receiver, ..Target::direct(it, site.role, Evidence::Unresolved) }).collect()
}
