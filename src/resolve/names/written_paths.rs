//! Names a library's symbol after the namespace that the code takes it from, as in `import org.slf4j.Logger`.
//!
//! A namespace is known by a hash alone, so its name is read from the code again.

use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, Site};
use crate::resolve::db::FileRef;
use crate::resolve::value::{Candidates, Module, Value};

/// Gives the library symbols among the `members` of a namespace their full names. `object` is how the code spells it.
pub fn name_library_members<'p>(
    file: FileRef<'p>,
    object: Expr,
    receiver: &Value<'p>,
    mut members: Candidates<'p>,
) -> Candidates<'p> {
    if let (Value::Module(Module::Namespace(_)), [Value::Library(member)]) = (receiver, &members.others[..])
        && let Some(namespace) = written_path(file, object)
    {
        let named = Value::Library(member.in_namespace(&namespace));
        members.others = members.others.flat_map(|_| named.clone().into());
    }
    members
}

/// `None` unless it is a plain path. One that starts with an import could have been renamed there.
fn written_path(file: FileRef, mut path: Expr) -> Option<String> {
    let mut steps = Vec::new();
    let start = loop {
        match path {
            Expr::Site(id) => match file.site(id) {
                site @ &Site { lookup: Lookup::Member(outer), .. } => {
                    steps.push(file.name(site.name).text);
                    path = outer;
                }
                site @ Site { lookup: Lookup::Lexical, .. } if !is_imported(file, site) => break site.name,
                _ => return None,
            },
            Expr::Node(id) if let &ExprNode::Namespace { path, from: None } = file.node(id) => break path,
            _ => return None,
        }
    };
    let separator = file.spec().modules.separator.unwrap_or('.');
    steps.extend(file.name(start).text.rsplit(separator).filter(|step| !step.is_empty()));
    steps.reverse();
    (!steps.is_empty()).then(|| steps.join("."))
}

fn is_imported(file: FileRef, site: &Site) -> bool {
    let mut bound = file.scopes_from(site.scope).flat_map(|scope| file.bound(scope, file.name(site.name)));
    bound.any(|def| def.kind() == DefKind::Alias)
}
