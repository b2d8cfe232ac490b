//! OCaml's interface files: each declares its source's definitions, and other files see no others.

use crate::ir::facts::{DefKind, Flags, ScopeId, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs, FileRef};
use crate::resolve::value::{Module, NameQuery, Value};
use crate::resolve::{names, types};

/// Whether a file has an interface that leaves a name out.
pub fn interface_withholds<'p>(cx: &Context<'p>, file: FileRef<'p>, query: NameQuery<'p>) -> bool {
    let endings = cx.spec.modules.stubs.iter().filter(|_| cx.uses(Strategy::OcamlInterfaces));
    let mut paths = endings.flat_map(|(ending, sources)| {
        sources.iter().filter_map(move |source| Some(file.path().strip_suffix(source)?.with_suffix(ending)))
    });
    let Some(interface) = paths.find_map(|path| cx.db.file_at(&path)) else { return false };
    !interface.bound(ScopeId::FILE, query.name).any(|def| names::suits(cx, def, query.want))
        && interface.bound(ScopeId::FILE, cx.glob).all(|glob| glob.is(Flags::PRIVATE))
}

/// What a definition in an interface file declares.
pub fn implementation_of<'p>(cx: &Context<'p>, declaration: DefRef<'p>) -> Option<DefRef<'p>> {
    let (interface, mut stubs) = (declaration.file(), cx.spec.modules.stubs.iter());
    let (stem, sources) =
        stubs.find_map(|(ending, sources)| Some((interface.path().strip_suffix(ending)?, sources)))?;
    let source = sources.iter().find_map(|ending| cx.db.file_at(&stem.with_suffix(ending)))?;
    let member = |holder: &Value<'p>, def: DefRef<'p>, want| {
        types::member(cx, holder, NameQuery { name: def.name(), want, from: cx.home() })
    };
    let mut holder = Value::Module(Module::Scope(source, ScopeId::FILE));
    for outer in interface.owners_around(declaration.scope()).collect::<Defs>().into_iter().rev() {
        let inner = types::values_of(cx, &member(&holder, outer, WantedKind::only(DefKind::Module)));
        holder = inner.first().filter(|_| outer.kind() == DefKind::Module)?.clone();
    }
    // An interface's `val` does not say whether the source defines a function.
    let want = match declaration.kind() {
        kind if kind.is_callable() || kind.holds_a_value() => {
            WantedKind::of_kinds([DefKind::Function, DefKind::Variable])
        }
        kind => WantedKind::only(kind),
    };
    member(&holder, declaration, want).defs().next()
}
