//! Namespaces that are named by their whole path in one piece, as `App\Models` is.

use super::namespaces::is_namespace;
use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, Name, ScopeId};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::value::{LibraryKind, Module, Value};

/// A path that starts `from` a scope may begin with an import. A type of the same name does not hide the namespace.
pub fn namespace_at<'p>(cx: &Context<'p>, file: FileRef<'p>, path: Name<'p>, from: Option<ScopeId>) -> Value<'p> {
    let separator = cx.spec.modules.separator.unwrap_or('.');
    let first = |path: &'p str| path.split(separator).find(|part| !part.is_empty()).unwrap_or_default();
    let own_or_standard = |namespace: u64, top: &str| {
        let is_standard = cx.spec.library.is_standard(top) && !is_namespace(cx, namespace);
        if is_standard {
            Value::library(path, LibraryKind::Standard)
        } else {
            Value::Module(Module::Namespace(namespace))
        }
    };
    let (mut outer, start) = (file.root_namespace(), first(path.text));
    for scope in from.into_iter().flat_map(|from| file.scopes_from(from)) {
        if let Some((above, name)) = file.bound(scope, file.name_for(start)).find_map(imported_path) {
            let rest = path.text.split_once(separator).map_or("", |(_, rest)| rest);
            let whole = [above, name, rest].into_iter().fold(outer, |outer, part| file.namespace_inside(outer, part));
            return own_or_standard(whole, first(above));
        }
        if let Some(around) = file.namespace(scope) {
            outer = around;
            break;
        }
    }
    own_or_standard(file.namespace_inside(outer, path.text), if outer == file.root_namespace() { start } else { "" })
}

/// A path as it reads from the root, with an import at its start spelled out. `None` if it is relative to a namespace.
pub(super) fn absolute_path(file: FileRef, path: Name, from: Option<ScopeId>) -> Option<String> {
    let Some(from) = from else { return Some(path.text.to_owned()) };
    let separator = file.spec().modules.separator.unwrap_or('.');
    let (start, rest) = path.text.split_once(separator).unwrap_or((path.text, ""));
    let mut bound = file.scopes_from(from).flat_map(|scope| file.bound(scope, file.name_for(start)));
    bound.find_map(imported_path).map(|(above, name)| [above, name, rest].join("."))
}

/// The namespace that an import takes from, and the name that it takes.
fn imported_path(alias: DefRef<'_>) -> Option<(&str, &str)> {
    let file = alias.file();
    let Expr::Site(site) = (alias.kind() == DefKind::Alias).then(|| alias.source())?? else { return None };
    let Lookup::Member(Expr::Node(above)) = file.site(site).lookup else { return None };
    let &ExprNode::Namespace { path, .. } = file.node(above) else { return None };
    Some((file.name(path).text, file.name(file.site(site).name).text))
}
