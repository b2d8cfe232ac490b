//! The edges of one file: from its sites, its imports and its types.

mod answers;
mod imports;
mod labels;
mod library;
mod open_members;
mod overrides;
mod relations;
mod targets;

use std::rc::Rc;

use super::calls::{self, Call};
use super::context::Context;
use super::db::{Db, table_name};
use super::flow::{DeclaredRoutes, Flows};
use super::resolution::{Resolution, Target};
use super::strategies::{ocaml, rust};
use super::{names, types};
use crate::base::{Import, LibraryName, SymbolId, Via};
use crate::ir::facts::{DefId, DefKind, Expr, ExprId, Flags, Label, SiteId};
use crate::ir::wiring::{Cause, Table};
use crate::language::spec::Strategy;
pub use answers::TypeName;
pub use labels::Labelled;
pub(super) use labels::labelled;
use library::LibraryNamer;
pub use library::LibraryTarget;
pub(super) use relations::relations;
pub use relations::{Implementation, Relations};

/// Answers questions about the home file of a [`Db`]. All ids are that file's.
pub struct Linker<'p> {
    cx: Rc<Context<'p>>,
    flows: Flows<'p>,
}

impl<'p> Linker<'p> {
    pub fn new(db: &'p Db<'p>) -> Self {
        let cx = Rc::new(Context::new(db));
        Self { flows: Flows::new(&cx), cx }
    }

    /// What the declarations say about a site.
    pub fn resolve(&self, id: SiteId) -> Resolution {
        targets::resolve(&self.cx, id)
    }

    /// The guesses to add to what the declarations or a server have `settled` for a site.
    pub fn infer(&self, id: SiteId, settled: &Resolution) -> Vec<Target> {
        self.flows.infer(id, settled)
    }

    pub fn triggered_by(&self, cause: Cause) -> Vec<Target> {
        self.flows.triggered_by(cause)
    }

    /// Empty unless the definition is a route.
    pub fn handlers_of(&self, route: DefId) -> Vec<Target> {
        self.flows.handlers_of(self.cx.home().def(route))
    }

    /// The file's routes, under their whole paths.
    pub fn routes(&self) -> DeclaredRoutes {
        self.flows.routes()
    }

    /// The tables that hold the instances of one of the file's classes.
    pub fn tables_of(&self, model: DefId) -> Vec<SymbolId> {
        self.flows.tables_of(self.cx.home().def(model))
    }

    /// The table that a place names, if nothing in the project defines it. It then counts as a library's symbol.
    pub fn outside_table(&self, cause: Cause) -> Option<(LibraryName, Via)> {
        let Cause::Access { table: Table::Named(name), writes } = cause else { return None };
        let name = Some(self.cx.home().name(name).text).filter(|name| !self.flows.has_table(name))?;
        Some((LibraryName::bare(&table_name(name)), if writes { Via::Write } else { Via::Read }))
    }

    /// The modules that the file depends on.
    pub fn imports(&self) -> Vec<Import> {
        imports::imports(&self.cx)
    }

    /// The names under which a site stays findable if it comes from an unresolved module. Empty if it does not.
    pub fn unresolved_import_targets(&self, id: SiteId) -> Vec<Target> {
        imports::unresolved_targets(&self.cx, id)
    }

    /// Whether a member that seems to be a library's may still be the project's.
    pub fn is_open_member(&self, id: SiteId) -> bool {
        open_members::is_open_member(&self.cx, id)
    }

    pub fn labelled(&self, label: &Label) -> Labelled {
        labelled(&self.cx, label)
    }

    pub fn relations(&self) -> Relations {
        relations(&self.cx)
    }

    /// Whether the module that declares the file has it compiled for tests alone.
    pub fn is_test_module(&self) -> bool {
        rust::is_module_declared(&self.cx, self.cx.home(), Flags::TEST)
    }

    /// The symbols of libraries that these sites name.
    pub fn library_targets(&self, sites: impl IntoIterator<Item = SiteId>) -> Vec<(SiteId, LibraryTarget)> {
        let namer = LibraryNamer::new(&self.cx);
        let sites = sites.into_iter().filter(|&id| !self.cx.home().site(id).is_alternative);
        sites.flat_map(|id| namer.targets(id).into_iter().map(move |target| (id, target))).collect()
    }

    /// The names of the library types that the results so far refer to.
    pub fn library_names(&self) -> Vec<(SymbolId, LibraryName)> {
        calls::library_names(&self.cx)
    }

    /// The function that a prototype or an overload signature declares, or the type that a part belongs to.
    pub fn declared_by(&self, id: DefId) -> Option<SymbolId> {
        let (cx, def) = (&*self.cx, self.cx.home().def(id));
        if cx.uses(Strategy::OcamlInterfaces) && !def.is_part() {
            return def.has_symbol().then(|| ocaml::implementation_of(cx, def))??.symbol();
        }
        // Where functions have clauses, the signature is part of the function's own symbol.
        let is_prototype =
            def.kind().is_callable() && def.is(Flags::SIGNATURE) && def.is_named() && !cx.spec.scopes.clauses;
        let declared = if is_prototype {
            calls::body_of(cx, def).unwrap_or(def.canonical())
        } else {
            types::primary_part(cx, def)
        };
        declared.symbol().filter(|_| declared != def)
    }

    /// The functions that a decorator of the project's own takes, and so may call from anywhere.
    pub fn decorated(&self) -> Vec<DefId> {
        let file = self.cx.home();
        let decorated = |call: Call| {
            let &[Expr::Def(id)] = call.arguments else { return None };
            let function =
                Some(file.def(id)).filter(|it| it.has_symbol() && it.canonical() == *it && !it.has_expected_type());
            let decorators = names::candidates(&self.cx, file, function.and(file.called_site(call.id))?);
            decorators.defs().any(|def| def.kind().is_callable() && !def.is_stub()).then_some(id)
        };
        (0..file.facts().expr_nodes.len() as u32).filter_map(|id| decorated(Call::at(file, ExprId(id))?)).collect()
    }

    /// The edges that a site makes if it names `symbols`, as a language server says it does.
    pub fn resolve_as(&self, id: SiteId, symbols: &[SymbolId], receiver: Option<&TypeName>) -> Resolution {
        answers::resolve_as(&self.cx, id, symbols, receiver)
    }

    /// The edges that a site makes if it names something in the library's file `stem`: those that dispatch back.
    pub fn resolve_outside(&self, id: SiteId, stem: &str, receiver: Option<&TypeName>) -> Resolution {
        answers::resolve_outside(&self.cx, id, stem, receiver)
    }

    /// Where the object of a call is named, if only a server can tell its type.
    pub fn unknown_receiver(&self, id: SiteId) -> Option<u32> {
        answers::unknown_receiver(&self.cx, id)
    }

    /// Whether a server's answer about a call leaves open which function runs.
    pub fn stops_short(&self, id: SiteId, answered: &Resolution) -> bool {
        answers::stops_short(&self.cx, id, answered)
    }

    /// The types that a server may know further supertypes of: the key of each, and the offset to ask at.
    pub fn types_with_open_ancestors(&self) -> Vec<(u32, u32)> {
        relations::types_with_open_ancestors(&self.cx)
    }

    /// The relations of one of the file's types, if it has these supertypes.
    pub fn relations_to(&self, def: DefId, supertypes: &[TypeName]) -> Relations {
        relations::relations_to(&self.cx, self.cx.home().def(def), supertypes)
    }

    /// Whether a method of any file can implement another.
    pub fn implements(&self, method: SymbolId, base: SymbolId) -> Implementation {
        let both = self.cx.db.definition(method).zip(self.cx.db.definition(base));
        both.map_or(Implementation::Impossible, |(method, base)| relations::implements(&self.cx, method, base))
    }

    /// Whether a site is a call that makes an object.
    pub fn constructs(&self, id: SiteId) -> bool {
        let file = self.cx.home();
        let makes = |kind: DefKind| kind.has_members() || matches!(kind, DefKind::Constructor | DefKind::Type);
        let names_a_type = || names::candidates(&self.cx, file, id).defs().any(|def| makes(def.kind()));
        Call::of(file, file.site(id)).is_some_and(|call| call.constructs || names_a_type())
    }

    /// The type that a symbol of any file is a member of, as dispatch knows it.
    pub fn owner_id(&self, symbol: SymbolId) -> Option<SymbolId> {
        calls::type_id(&self.cx, self.cx.db.definition(symbol)?.owner()?)
    }

    /// The symbol that holds the code of a function that `symbol`, of any file, may only declare.
    pub fn body_id(&self, symbol: SymbolId) -> Option<SymbolId> {
        calls::body_of(&self.cx, self.cx.db.definition(symbol).filter(|def| def.kind().is_callable())?)?.symbol()
    }

    /// Whether a symbol of any file is a member of an interface.
    pub fn is_in_interface(&self, symbol: SymbolId) -> bool {
        self.cx.db.definition(symbol).and_then(|def| def.owner()).is_some_and(|it| it.kind() == DefKind::Interface)
    }

    /// Whether a symbol of any file still exists.
    pub fn exists(&self, symbol: SymbolId) -> bool {
        self.cx.db.definition(symbol).is_some()
    }
}
