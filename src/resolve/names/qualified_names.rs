//! Namespaces that are named by their whole path, and which of a name's definitions a project loads.

use super::lexical::Defs;
use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, Name, ScopeId};
use crate::language::modules::Loading;
use crate::resolve::db::file::{File, namespace_steps};
use crate::resolve::linker::Linker;
use crate::resolve::value::{DefRef, LibrarySort, Module, Value};

impl<'p> Linker<'p> {
    /// A type of the same name does not hide the namespace. A path that starts `from` a scope may begin with an import.
    pub fn namespace_at(&mut self, file: &'p File, path: Name<'p>, from: Option<ScopeId>) -> Value<'p> {
        let separator = self.rules.modules.separator.unwrap_or('.');
        let first = |path: &'p str| path.split(separator).find(|part| !part.is_empty()).unwrap_or_default();
        let inside = |outer: u64, path: &str| namespace_steps(&file.facts, outer, path).last().unwrap_or(outer);
        let (mut outer, start) = (file.root_namespace(), first(path.text));
        for scope in from.into_iter().flat_map(|from| file.facts.scopes_from(from)) {
            let mut bound = self.bound(file, scope, Name { text: start, hash: file.facts.names.hash_of(start) });
            if let Some((above, name)) = bound.find_map(imported_path) {
                let rest = path.text.split_once(separator).map_or("", |(_, rest)| rest);
                let whole = [above, name, rest].into_iter().fold(outer, inside);
                return self.own_or_standard(whole, first(above), path);
            }
            if let Some(around) = file.namespace(scope) {
                outer = around;
                break;
            }
        }
        let top = if outer == file.root_namespace() { start } else { "" };
        self.own_or_standard(inside(outer, path.text), top, path)
    }

    fn own_or_standard(&mut self, namespace: u64, top: &str, path: Name<'p>) -> Value<'p> {
        if self.rules.library.modules.iter().any(|module| module == top) && !self.is_namespace(namespace) {
            return Value::library(path, LibrarySort::Standard);
        }
        Value::Module(Module::Namespace(namespace))
    }

    /// Lets the resolver choose among the types of one full name, and drop a project's copies of a library's.
    /// Returns whether what is left may be such a copy.
    pub fn keep_loaded(&mut self, defs: &mut Defs<'p>, from: &'p File) -> bool {
        let resolver = self.rules.modules.separator.and_then(|_| self.program.resolver(from.adapter));
        let Some(resolver) = resolver.filter(|_| defs.iter().all(|def| !std::ptr::eq(def.file, from))) else {
            return false;
        };
        let loading = |def: &DefRef| {
            let package = def.file.facts.package.filter(|_| def.kind.has_members() && def.scope == ScopeId::FILE)?;
            resolver.loading(&from.path, &def.file.path, def.file.facts.name(package).text, def.name().text)
        };
        let is_decided = defs.len() > 1 && defs.iter().any(|def| loading(def) == Some(Loading::ThisFile));
        defs.retain(|def| match loading(def) {
            Some(Loading::ThisFile) => true,
            Some(Loading::Library) => false,
            Some(Loading::Doubtful) | None => !is_decided,
        });
        defs.iter().any(|def| loading(def) == Some(Loading::Doubtful))
    }
}

/// The namespace that an import takes from, and the name that it takes.
fn imported_path(alias: DefRef<'_>) -> Option<(&str, &str)> {
    let facts = &alias.file.facts;
    let Some(Expr::Site(site)) = alias.value.filter(|_| alias.kind == DefKind::Alias) else { return None };
    let Lookup::Member(Expr::Node(above)) = facts[site].lookup else { return None };
    let ExprNode::Namespace { path, .. } = facts[above] else { return None };
    Some((facts.name(path).text, facts.name(facts[site].name).text))
}
