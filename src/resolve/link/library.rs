//! Which of a library's symbols a site names.
//!
//! The library's source is not read, so a symbol's name is the path by which the code reaches it. A member of a value
//! is named after the value's type.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::base::{Evidence, LibraryName, Role, SymbolKind};
use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, Name, Site, SiteId, WantedKind};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::value::{Candidate, Library, LibraryKind, Value, Values};
use crate::resolve::{names, types};

/// Steps of a path, and imports on the way, that are followed back to where the path starts.
const MAX_STEPS: u8 = 8;
/// With more library types than this above a class, the guess at the one that has a member says too little.
const MAX_BASES: usize = 8;

/// A library's symbol that a site names.
pub struct LibraryTarget {
    pub name: LibraryName,
    /// What the symbol seems to be, going by this site alone.
    pub kind: SymbolKind,
    pub role: Role,
    pub evidence: Evidence,
}

/// One name that a site may mean.
struct Naming<'p> {
    symbol: Library<'p>,
    /// It is named after the type that has it.
    is_member: bool,
    is_guess: bool,
}

impl<'p> Naming<'p> {
    fn by_path(symbol: Library<'p>) -> Self {
        Self { symbol, is_member: false, is_guess: false }
    }

    fn guessed_if(self, is_guess: bool) -> Self {
        Self { is_guess: self.is_guess || is_guess, ..self }
    }
}

/// Names the library's symbols at the sites of the home file.
pub struct LibraryNamer<'a, 'p> {
    cx: &'a Context<'p>,
    /// The hashes of the names of the stub's types that also stand for others, as `list` does for `deque`.
    stand_ins: OnceCell<FxHashSet<u64>>,
}

impl<'a, 'p> LibraryNamer<'a, 'p> {
    pub fn new(cx: &'a Context<'p>) -> Self {
        Self { cx, stand_ins: OnceCell::new() }
    }

    /// Empty if the site names none, or if the code does not tell which.
    pub fn targets(&self, id: SiteId) -> Vec<LibraryTarget> {
        let (cx, site) = (self.cx, self.cx.home().site(id));
        let (namings, is_cut_off) = cx.with_cutoff(|| self.namings(id));
        let is_doubted = is_cut_off || namings.len() > 1;
        let role = if site.role == Role::Call && site.call.is_none() { Role::Reference } else { site.role };
        let target = |naming: Naming| LibraryTarget {
            name: self.public_name(&naming.symbol),
            kind: self.kind_of(site, &naming),
            role: if site.call.is_some() { Role::Call } else { role },
            evidence: if is_doubted || naming.is_guess { Evidence::Inferred } else { Evidence::Scope },
        };
        namings.into_iter().map(target).collect()
    }

    fn namings(&self, id: SiteId) -> Vec<Naming<'p>> {
        let (file, site) = (self.cx.home(), self.cx.home().site(id));
        let (candidates, mut namings) = (names::candidates(self.cx, file, id), Vec::new());
        let name = file.name(site.name);
        // A relative specifier that is no source names an asset.
        if matches!(site.lookup, Lookup::Keyword(_)) || name.text.starts_with('.') {
            return namings;
        }
        for found in candidates.found.iter().filter(|found| found.def.is_stub()) {
            namings.extend(self.described_by_stub(id, found));
        }
        for other in candidates.others.iter() {
            match other {
                Value::Library(_)
                    if !other.is_definite()
                        && let Some(imported) = self.imported(site) =>
                {
                    namings.push(Naming::by_path(imported));
                }
                Value::Library(Library { kind: LibraryKind::MemberOf(owner), .. }) => {
                    namings.extend(self.undeclared_member(site, Some(*owner)));
                }
                Value::Library(library) if library.has_path() || !matches!(site.lookup, Lookup::Member(_)) => {
                    namings.push(Naming::by_path(library.clone()));
                }
                Value::Library(_) => namings.extend(self.undeclared_member(site, None)),
                Value::Unknown if candidates.found.is_empty() => {
                    namings.extend(self.unknown_member(id));
                }
                _ => {}
            }
        }
        if namings.len() > 1 {
            let mut seen = FxHashSet::default();
            namings.retain(|naming| seen.insert(naming.symbol.full_name().into_owned()));
        }
        let is_guess = candidates.others.is_guess || candidates.others.has_unknown();
        namings.into_iter().map(|naming| naming.guessed_if(is_guess)).collect()
    }

    /// The stub has all its names at the top level, so their paths are read from the code again.
    fn described_by_stub(&self, id: SiteId, found: &Candidate<'p>) -> Option<Naming<'p>> {
        let name = found.def.name();
        match &found.receiver {
            _ if found.def.kind() == DefKind::TypeParameter => None,
            Some(Value::Instance(of)) if of.def.is_stub() => Some(self.member_of_stub(of.def, name)),
            Some(Value::Type(of)) if of.def.is_stub() => Some(Naming::by_path(self.written(id, MAX_STEPS))),
            Some(_) => match found.def.owner() {
                Some(owner) => Some(self.member_of_stub(owner, name)),
                None => Some(Naming::by_path(Library::bare(name, LibraryKind::Item))),
            },
            None => Some(Naming::by_path(self.written(id, MAX_STEPS))),
        }
    }

    /// The path that the home file writes for a site, with the import at its start spelled out.
    fn written(&self, id: SiteId, steps: u8) -> Library<'p> {
        let (cx, file) = (self.cx, self.cx.home());
        let (site, steps) = (file.site(id), steps.checked_sub(1));
        let (name, bare) = (file.name(site.name), Library::bare(file.name(site.name), LibraryKind::Item));
        let path = steps.and_then(|steps| match site.lookup {
            Lookup::Member(object) => match &types::eval(cx, file, object)[..] {
                [receiver] if names::is_namespace_value(object, receiver) => {
                    names::written_path(file, object).map(|namespace| bare.in_namespace(&namespace))
                }
                [Value::Library(module)] => Some(module.member(name)),
                [Value::Type(of)] if of.def.is_stub() => {
                    let written = file.head_of(object).filter(|&head| self.names_a_stub(head));
                    Some(written.map_or_else(|| self.stub_type(of.def), |head| self.written(head, steps)).member(name))
                }
                _ => None,
            },
            _ => self.import_of(site).filter(|&source| source != id).map(|source| self.written(source, steps)),
        });
        path.unwrap_or(bare)
    }

    /// The site that an import takes a bare name from.
    fn import_of(&self, site: &Site) -> Option<SiteId> {
        let file = matches!(site.lookup, Lookup::Lexical).then(|| self.cx.home())?;
        let nearest = file.scopes_from(site.scope).find_map(|scope| file.bound(scope, file.name(site.name)).next())?;
        if let (DefKind::Alias, Expr::Site(source)) = (nearest.kind(), nearest.source()?) { Some(source) } else { None }
    }

    /// What the file imports under a bare name. That is likelier than a member of a library's base class.
    fn imported(&self, site: &Site) -> Option<Library<'p>> {
        match &names::candidates(self.cx, self.cx.home(), self.import_of(site)?).others[..] {
            [Value::Library(imported)] if imported.has_path() => Some(imported.clone()),
            _ => None,
        }
    }

    /// The library's type that a value seems to be made from, as by `Session()` or `Command::new()`. The declarations
    /// leave that unknown, since either call may return anything.
    fn constructed(&self, file: FileRef<'p>, value: Expr, steps: u8) -> Option<Library<'p>> {
        let (cx, steps) = (self.cx, steps.checked_sub(1)?);
        let type_named = |written: Expr| match &types::eval(cx, file, written)[..] {
            [Value::Library(it)] if it.kind != LibraryKind::Instance && it.is_named_like_a_type() => Some(it.clone()),
            _ => None,
        };
        match value {
            Expr::Site(id) => match &names::candidates(cx, file, id).found[..] {
                [only] if only.def.kind().holds_a_value() && only.def.declared().is_none() => {
                    self.constructed(only.def.file(), only.def.value()?, steps)
                }
                _ => None,
            },
            Expr::Node(id) => match *file.node(id) {
                ExprNode::ResultOf { object, .. } => self.constructed(file, object, steps),
                ExprNode::Call { callee: callee @ Expr::Site(site), .. } => match file.site(site) {
                    &Site { lookup: Lookup::Member(owner), name, .. } if file.name(name).text == "new" => {
                        type_named(owner)
                    }
                    _ => type_named(callee).filter(|_| self.calls_types()),
                },
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether calling a capitalised name makes an object. Elsewhere functions are capitalised too, or `new` is
    /// written.
    fn calls_types(&self) -> bool {
        self.cx.spec.types.capitalised_types || self.cx.spec.types.first_parameter_is_receiver
    }

    fn names_a_stub(&self, id: SiteId) -> bool {
        names::candidates(self.cx, self.cx.home(), id).defs().any(DefRef::is_stub)
    }

    /// What the spelling suggests for a member that the declarations leave unknown.
    fn unknown_member(&self, id: SiteId) -> Option<Naming<'p>> {
        let (file, site) = (self.cx.home(), self.cx.home().site(id));
        let Lookup::Member(object) = site.lookup else { return None };
        match &types::eval(self.cx, file, object)[..] {
            [Value::Type(of)] if of.def.is_stub() => Some(Naming::by_path(self.written(id, MAX_STEPS))),
            _ => (self.after_unknown_start(id, MAX_STEPS).map(Naming::by_path))
                .or_else(|| Some(member_of(&self.constructed(file, object, MAX_STEPS)?, file.name(site.name)))),
        }
    }

    /// In a class with a library's base, `File` may be inherited, and so `File.ReadAllText` is unknown. It still has
    /// that spelling.
    fn after_unknown_start(&self, id: SiteId, steps: u8) -> Option<Library<'p>> {
        let (file, site) = (self.cx.home(), self.cx.home().site(id));
        let name = file.name(site.name);
        match site.lookup {
            Lookup::Member(Expr::Site(object)) => {
                Some(self.after_unknown_start(object, steps.checked_sub(1)?)?.member(name))
            }
            Lookup::Lexical if is_capitalised(name) => {
                let candidates = names::candidates(self.cx, file, id);
                let may_be_inherited =
                    matches!(candidates.others[..], [Value::Library(Library { kind: LibraryKind::MemberOf(_), .. })]);
                (may_be_inherited && candidates.found.is_empty())
                    .then(|| self.imported(site).unwrap_or_else(|| Library::bare(name, LibraryKind::Item)))
            }
            _ => None,
        }
    }

    /// A member that no type on the way declares. `owner` is the first library type there, if the look-up met one.
    fn undeclared_member(&self, site: &Site, owner: Option<Name<'p>>) -> Vec<Naming<'p>> {
        let (cx, file) = (self.cx, self.cx.home());
        let name = file.name(site.name);
        let Lookup::Member(object) = site.lookup else { return self.inherited_or_global(site) };
        let mut namings = Vec::new();
        for receiver in types::eval(cx, file, object).iter() {
            match receiver {
                Value::Library(of) if Some(of.name) == owner => namings.push(member_of(of, name)),
                Value::Type(of) if of.def.is_stub() => {
                    let written = file.head_of(object).filter(|&head| self.names_a_stub(head));
                    let path = written.map_or_else(|| self.stub_type(of.def), |head| self.written(head, MAX_STEPS));
                    namings.push(member_of(&path, name));
                }
                Value::Instance(of) if of.def.is_stub() && Some(of.def.name()) == owner => {
                    namings.push(self.member_of_stub(of.def, name));
                }
                Value::Instance(of) | Value::Type(of) if !of.def.is_stub() && of.def.kind().has_members() => {
                    // Elsewhere a member may as well be generated, or added from outside. A field may be set anywhere.
                    let is_sure = cx.spec.untyped.is_some() && site.call.is_some();
                    namings.extend(self.inherited(of.def, name).into_iter().map(|it| it.guessed_if(!is_sure)));
                }
                Value::Super(class) => namings.extend(self.inherited(*class, name)),
                // A wrapper or a type parameter, which has the members of another type.
                Value::Instance(of) | Value::Type(of) => {
                    let held = if of.is_parameter() { &[types::bounds(cx, of.def)] } else { of.arguments() };
                    namings.extend(owner.map(|owner| self.member_among(held, owner, name)));
                }
                _ => {}
            }
        }
        namings
    }

    fn member_among(&self, values: &[Values<'p>], owner: Name<'p>, name: Name<'p>) -> Naming<'p> {
        let exact = values.iter().flat_map(|values| values.iter()).find_map(|value| match value {
            Value::Library(of) if of.name == owner => Some(member_of(of, name)),
            Value::Instance(of) if value.library_type() == Some(owner) => Some(self.member_of_stub(of.def, name)),
            _ => None,
        });
        let is_guess = exact.is_none() || values.iter().any(|values| values.len() > 1);
        exact.unwrap_or_else(|| member_of(&self.real_type(owner), name)).guessed_if(is_guess)
    }

    /// A bare name in a class with a library's base.
    fn inherited_or_global(&self, site: &Site) -> Vec<Naming<'p>> {
        let (file, name) = (self.cx.home(), self.cx.home().name(site.name));
        let global = Naming::by_path(Library::bare(name, LibraryKind::Item));
        if site.want == WantedKind::Macro || is_capitalised(name) && site.call.is_none() {
            return vec![global.guessed_if(true)];
        }
        let classes = file.owners_around(site.scope).filter(|owner| owner.kind().has_members());
        let mut namings =
            classes.map(|class| self.inherited(class, name)).find(|it| !it.is_empty()).unwrap_or_default();
        // Where each file is a type, there are no functions outside types.
        namings.extend((!self.cx.spec.library.file_per_type).then_some(global));
        namings.into_iter().map(|naming| naming.guessed_if(true)).collect()
    }

    /// The member as one of each library type that a class may have it from.
    fn inherited(&self, class: DefRef<'p>, name: Name<'p>) -> Vec<Naming<'p>> {
        let (cx, library) = (self.cx, &self.cx.spec.library);
        let is_open = |base: &&Value| base.library_type().is_some_and(|it| !library.is_root(it.text));
        let ancestors = types::ancestors(cx, class);
        let mut bases: Vec<_> = ancestors.iter().filter(is_open).take(MAX_BASES).collect();
        // A stub's type has what its own ancestors have, and one such as `Generic` only marks a class.
        let stubs: Vec<_> = bases.iter().filter_map(|base| base.class()).collect();
        let is_implied = |stub| stubs.iter().any(|&lower| lower != stub && types::is_subtype(cx, lower, stub));
        let has_others = stubs.len() < bases.len();
        bases.retain(|base| base.class().is_none_or(|stub| !(is_implied(stub) || has_others && stub.has_no_members())));
        let naming = |base: &Value<'p>| match base {
            Value::Library(of) => Some(member_of(of, name)),
            other => other.class().map(|stub| self.member_of_stub(stub, name)),
        };
        bases.into_iter().filter_map(naming).collect()
    }

    fn member_of_stub(&self, class: DefRef<'p>, name: Name<'p>) -> Naming<'p> {
        let stand_ins = self.stand_ins.get_or_init(|| {
            let stub = class.file();
            let aliases = stub.facts().def_ids().map(|id| stub.def(id)).filter(|def| def.kind() == DefKind::Type);
            let heads = aliases.filter_map(|alias| stub.head_of(alias.declared()?));
            heads.map(|head| stub.name(stub.site(head).name).hash).collect()
        });
        member_of(&self.stub_type(class), name).guessed_if(stand_ins.contains(&class.name().hash))
    }

    fn stub_type(&self, class: DefRef<'p>) -> Library<'p> {
        self.real_type(class.name())
    }

    fn real_type(&self, name: Name<'p>) -> Library<'p> {
        let real = self.cx.spec.library.real_names.get(name.text).map(|real| Name::new(real));
        match (self.cx.spec.library.package_of(name.text), real) {
            (Some(package), Some(real)) => Library::module(real, package, LibraryKind::Item),
            (Some(package), None) => Library::module(Name::new(package), package, LibraryKind::Item).member(name),
            (None, real) => Library::bare(real.unwrap_or(name), LibraryKind::Item),
        }
    }

    /// A module's default export goes by the module's name, so `React.useState` is `react.useState`.
    fn public_name(&self, symbol: &Library) -> LibraryName {
        let mut name = symbol.full_name().into_owned();
        if let Some(default) = self.cx.spec.modules.default_export.as_deref().filter(|it| name.qualified.contains(it)) {
            let steps = name.qualified.split('.').enumerate().filter(|&(at, step)| at == 0 || step != default);
            name.qualified = steps.map(|(_, step)| step).collect::<Vec<_>>().join(".");
        }
        name
    }

    fn kind_of(&self, site: &Site, naming: &Naming) -> SymbolKind {
        let calls_a_type = self.calls_types() && naming.symbol.is_named_like_a_type();
        match Call::of(self.cx.home(), site) {
            _ if naming.symbol.is_module() => SymbolKind::Module,
            _ if site.want == WantedKind::Macro => SymbolKind::Macro,
            Some(call) if call.constructs || calls_a_type => SymbolKind::Class,
            Some(_) if naming.is_member => SymbolKind::Method,
            Some(_) => SymbolKind::Function,
            None if site.role == Role::Supertype => SymbolKind::Class,
            None if site.role == Role::Type => SymbolKind::Type,
            None if naming.is_member => SymbolKind::Field,
            None => SymbolKind::Variable,
        }
    }
}

fn member_of<'p>(owner: &Library<'p>, name: Name<'p>) -> Naming<'p> {
    Naming { symbol: owner.member(name), is_member: true, is_guess: false }
}

fn is_capitalised(name: Name) -> bool {
    name.text.starts_with(char::is_uppercase)
}
