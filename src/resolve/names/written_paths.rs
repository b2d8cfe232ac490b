//! Names a library's symbol after the namespace that the code takes it from, as in `import org.slf4j.Logger`.
//!
//! A namespace is known by a hash alone, so its name is read from the code again.

use super::qualified::absolute_path;
use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, Site};
use crate::resolve::db::FileRef;
use crate::resolve::value::{Candidates, Library, LibraryKind, Module, Value, Values};

/// Gives a library's symbol, if that is what a namespace has as a member, its full name. `object` is how the code
/// spells the namespace.
pub fn name_library_member<'p>(file: FileRef<'p>, object: Expr, receiver: &Value<'p>, members: &mut Candidates<'p>) {
    if let (true, [Value::Library(member)]) = (is_namespace_value(object, receiver), &members.others[..]) {
        let bare = Library::bare(member.name, member.kind);
        let named = written_path(file, object).map_or(bare.clone(), |namespace| bare.in_namespace(&namespace));
        members.others = Values::from(Value::Library(named)).guessed_if(members.others.is_guess);
    }
}

/// Whether `object` spells a namespace, which `receiver` is the value of.
pub fn is_namespace_value(object: Expr, receiver: &Value) -> bool {
    match receiver {
        Value::Library(it) => it.kind == LibraryKind::Standard && matches!(object, Expr::Node(_)),
        other => matches!(other, Value::Module(Module::Namespace(_))),
    }
}

/// `None` unless it is a plain path. One that starts with an import could have been renamed there.
pub fn written_path(file: FileRef, mut path: Expr) -> Option<String> {
    let mut steps = Vec::new();
    let start = loop {
        match path {
            Expr::Site(id) => match file.site(id) {
                site @ &Site { lookup: Lookup::Member(outer), .. } => {
                    steps.push(file.name(site.name).text);
                    path = outer;
                }
                site @ Site { lookup: Lookup::Lexical, .. } if !is_imported(file, site) => {
                    break file.name(site.name).text.to_owned();
                }
                _ => return None,
            },
            Expr::Node(id) if let &ExprNode::Namespace { path, from } = file.node(id) => {
                break absolute_path(file, file.name(path), from)?;
            }
            _ => return None,
        }
    };
    let path = steps.iter().rev().fold(start, |path, step| path + "." + step);
    path.contains(char::is_alphanumeric).then_some(path)
}

fn is_imported(file: FileRef, site: &Site) -> bool {
    let mut bound = file.scopes_from(site.scope).flat_map(|scope| file.bound(scope, file.name(site.name)));
    bound.any(|def| def.kind() == DefKind::Alias)
}
