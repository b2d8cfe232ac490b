//! C#'s namespaces, global usings, generic arity and nullable value types.

use crate::base::RelPath;
use crate::ir::facts::{DefKind, Flags, Name, ScopeId, Site};
use crate::language::spec::Strategy;
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs, FileRef, Key};
use crate::resolve::names;
use crate::resolve::value::{Candidates, Library, LibraryKind, NameQuery, Value};

/// A project's global usings lie at its top, or in this folder just below.
const PROPERTIES_FOLDER: &str = "Properties";

/// Looks in the namespaces that a dotted name opens on the way to its own, such as `A.B` and `A` for `A.B.C`.
pub fn in_outer_namespaces<'p>(cx: &Context<'p>, module: DefRef<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    if !cx.uses(Strategy::CsharpNamespaces) || module.kind() != DefKind::Module {
        return None;
    }
    let file = module.file();
    let steps: Vec<_> = file.namespace_steps(file.namespace(module.scope())?, module.name().text).collect();
    steps.into_iter().rev().skip(1).find_map(|namespace| names::in_namespace(cx, namespace, query).non_empty())
}

/// Looks through the imports that other files make on behalf of the whole project.
pub fn through_global_usings<'p>(cx: &Context<'p>, site: &Site, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    let from = query.from;
    if !cx.uses(Strategy::CsharpNamespaces) || from.id().is_none() || from.is_in_import(site) {
        return None;
    }
    // A project's bounds are not known, so a global using holds in and below its own folder.
    let holds = |folder: &RelPath| from.path().parent().starts_with(folder);
    let is_above = |file: &FileRef| {
        let folder = file.path().parent();
        holds(folder) || folder.file_name() == PROPERTIES_FOLDER && holds(folder.parent())
    };
    let files: Vec<_> = cx.db.publishers(Key::shared_imports(from.adapter())).filter(is_above).collect();
    files.into_iter().rev().find_map(|file| {
        let aliases: Defs = file.bound(ScopeId::FILE, query.name).filter(|def| def.is(Flags::EXPORTED)).collect();
        let aliased = names::of_bindings(cx, &aliases, query.want).non_empty();
        aliased.or_else(|| names::exported_through_globs(cx, file, query).defined())
    })
}

/// Whether a definition has as many type parameters as a site gives it, or can infer them from its arguments.
pub fn has_generic_arity(def: DefRef, from: FileRef, site: &Site, call: Option<Call>) -> bool {
    match call.map(|call| call.type_arguments.len()) {
        _ if def.kind().has_members() || def.kind() == DefKind::Type => {
            // Under another name, it is an alias for a type with its arguments.
            def.name() != from.name(site.name) || def.type_parameter_count() == from.type_arguments_at(site)
        }
        Some(0) if def.kind() == DefKind::Function => def.type_parameter_count() == 0 || def.parameters().len() > 0,
        Some(given) if def.kind() == DefKind::Function => def.type_parameter_count() == given,
        _ => true,
    }
}

/// The member `Value` of an `int?` or the like, which is an `int`.
pub fn nullable_member<'p>(cx: &Context<'p>, of: &Library<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    let is_value = of.kind == LibraryKind::Instance && query.name.text == "Value";
    is_value.then(|| without_null(cx, of.name).map(Candidates::from))?
}

/// What `GetValueOrDefault` returns on such a type.
pub fn nullable_result<'p>(cx: &Context<'p>, method: &Library<'p>) -> Option<Value<'p>> {
    let LibraryKind::MemberOf(owner) = method.kind else { return None };
    without_null(cx, owner).filter(|_| method.name.text == "GetValueOrDefault")
}

fn without_null<'p>(cx: &Context<'p>, nullable: Name<'p>) -> Option<Value<'p>> {
    let plain = nullable.text.strip_suffix('?').filter(|_| cx.uses(Strategy::CsharpNullables))?;
    Some(Value::library(Name::new(plain), LibraryKind::Instance))
}
