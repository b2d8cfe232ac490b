//! What one file says, in terms that are the same for every language.

use std::ops::{Index, IndexMut, Range};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::wiring::{Signal, Wiring};
use crate::base::{LineStarts, Role, hash};
use crate::language::spec::IgnoreCase;
pub use crate::language::vocabulary::{DefKind, Flags};

/// The name under which a scope keeps its wildcard imports.
pub const GLOB: &str = "*";
/// The name under which a module keeps the value that it is as a whole.
pub const WHOLE: &str = "=";
/// The name under which a type keeps each prefix by which it looks up its own methods.
pub const PREFIXED: &str = "+";

macro_rules! arena {
    ($id:ident indexes $field:ident of $item:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub u32);

        impl Index<$id> for Facts {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Facts {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}

arena!(ScopeId indexes scopes of Scope);
arena!(DefId indexes defs of Def);
arena!(SiteId indexes sites of Site);
arena!(ExprId indexes expr_nodes of ExprNode);

impl ScopeId {
    pub const FILE: Self = Self(0);
}

/// Offsets count bytes of the decoded text.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub names: Names,
    pub lines: LineStarts,
    /// The package that the file declares itself part of.
    pub package: Option<NameId>,
    pub scopes: Vec<Scope>,
    pub defs: Vec<Def>,
    pub sites: Vec<Site>,
    pub labels: Vec<Label>,
    pub wiring: Wiring,
    pub expr_nodes: Vec<ExprNode>,
    /// Named definitions, ordered by scope, then by the hash of the name, then by position.
    pub bindings: Vec<DefId>,
    /// Side by side, so that the linker's most frequent search stays in the cache.
    #[serde(skip)]
    pub binding_hashes: OnceLock<Box<[u64]>>,
    /// Each outermost function, and all the rest.
    pub regions: Vec<Region>,
}

impl Facts {
    pub fn name(&self, id: NameId) -> Name<'_> {
        self.names.get(id)
    }

    pub fn def_ids(&self) -> impl Iterator<Item = DefId> + use<> {
        (0..self.defs.len() as u32).map(DefId)
    }

    pub fn site_ids(&self) -> impl Iterator<Item = SiteId> + use<> {
        (0..self.sites.len() as u32).map(SiteId)
    }

    pub fn bound_in(&self, scope: ScopeId) -> &[DefId] {
        let Range { start, end } = self[scope].bindings;
        &self.bindings[start as usize..end as usize]
    }

    /// The definitions of `name` in exactly this scope, in source order.
    pub fn bound(&self, scope: ScopeId, name: Name) -> &[DefId] {
        let hash_of = |def: &DefId| self.names.hashes[self[*def].name.0 as usize];
        let Range { start, end } = self[scope].bindings;
        let hashes = &self.binding_hashes.get_or_init(|| self.bindings.iter().map(hash_of).collect())
            [start as usize..end as usize];
        let first = hashes.partition_point(|&hash| hash < name.hash);
        &self.bound_in(scope)[first..first + hashes[first..].partition_point(|&hash| hash == name.hash)]
    }

    /// `scope` and those around it, innermost first.
    pub fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn kind_of_scope(&self, scope: ScopeId) -> Option<DefKind> {
        self[scope].owner.map(|owner| self[owner].kind)
    }

    /// The key of the entry in `regions` that covers the code in a scope.
    pub fn region_of(&self, scope: ScopeId) -> u32 {
        self.scopes_from(scope).find_map(|scope| self[scope].owner).map_or(0, |owner| self[owner].region)
    }

    /// Whether a value could be a function or an object of the project, or hold one.
    pub fn may_hold_code(&self, value: Expr) -> bool {
        match value {
            Expr::Node(id) => match &self[id] {
                ExprNode::Literal { contents, .. } => !contents.is_empty(),
                ExprNode::Keyword { value, .. } => self.may_hold_code(*value),
                _ => true,
            },
            other => !matches!(other, Expr::Unknown | Expr::Nothing | Expr::Builtin(_)),
        }
    }

    /// The site that names what a call calls, or else the function whose result it calls.
    pub fn called_site(&self, mut call: ExprId) -> Option<SiteId> {
        loop {
            match self[call] {
                ExprNode::Call { callee: Expr::Node(inner), .. } if matches!(self[inner], ExprNode::Call { .. }) => {
                    call = inner
                }
                ExprNode::Call { callee, .. } => return self.head_of(callee),
                _ => return None,
            }
        }
    }

    /// The site that names the object of a member, which in some languages is a call without arguments.
    pub fn object_of(&self, member: SiteId, may_be_call: bool) -> Option<SiteId> {
        match self[member].lookup {
            Lookup::Member(Expr::Site(object)) => Some(object),
            Lookup::Member(Expr::Node(id)) if may_be_call => match &self[id] {
                ExprNode::Call { callee, arguments, .. } if arguments.is_empty() => self.head_of(*callee),
                _ => None,
            },
            _ => None,
        }
    }

    /// What the import that binds a site's name calls it in its own module.
    pub fn imported_name(&self, site: &Site) -> Option<Name<'_>> {
        let mut bound = self.scopes_from(site.scope).flat_map(|scope| self.bound(scope, self.name(site.name)));
        let def = &self[*bound.next().filter(|_| matches!(site.lookup, Lookup::Lexical))?];
        let imported = &self[self.head_of(def.value.filter(|_| def.kind == DefKind::Alias)?)?];
        matches!(imported.lookup, Lookup::Member(_)).then(|| self.name(imported.name))
    }

    /// The type, extension or object that `def` is a member of.
    pub fn owner_of(&self, def: DefId) -> Option<DefId> {
        self[self[def].scope].owner.filter(|&owner| self[owner].kind.has_members())
    }

    /// A clause that only bounds a type parameter does not count.
    pub fn type_parameter_count(&self, def: DefId) -> usize {
        let bound = self[def].inner.map_or(&[][..], |scope| self.bound_in(scope));
        let by_name = bound.chunk_by(|&a, &b| self[a].name == self[b].name);
        by_name.filter(|same_named| same_named.iter().any(|&def| self[def].kind == DefKind::TypeParameter)).count()
    }

    /// The site that says what an expression is, such as `b` in `a.b[c]`.
    pub fn head_of(&self, mut expr: Expr) -> Option<SiteId> {
        loop {
            match expr {
                Expr::Site(site) => return Some(site),
                Expr::Node(id) => match &self[id] {
                    ExprNode::Index { base, .. } => expr = *base,
                    _ => return None,
                },
                _ => return None,
            }
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Region {
    pub key: u32,
    /// A digest of its text.
    pub text: u32,
    /// The same without the statements that are there only for their effect.
    pub values: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub owner: Option<DefId>,
    /// Where the body starts. A type's header does not see the type's members.
    pub body: u32,
    pub bindings: Range<u32>,
}

/// Anything that binds a name, and anything nameless that opens a scope.
#[derive(Debug, Serialize, Deserialize)]
pub struct Def {
    pub name: NameId,
    pub kind: DefKind,
    pub flags: Flags,
    /// Where the name is written.
    pub at: u32,
    /// The code that runs before the name has this value.
    pub declaration: Range<u32>,
    /// The end of the block in which the definition is sure to have run.
    pub block_end: u32,
    pub scope: ScopeId,
    pub inner: Option<ScopeId>,
    /// The written type: of a value, a function's result, an alias, a type parameter's bound, or what is extended.
    pub declared: Option<Expr>,
    /// What is assigned, or what a function's body returns.
    pub value: Option<Expr>,
    /// The type that it, or each of its members, is called as a member of.
    pub receiver: Option<Expr>,
    /// For a wildcard import, the names that it leaves out.
    pub supertypes: Box<[Expr]>,
    pub parameters: Box<[DefId]>,
    /// Where a closure is used, which may tell the types of its parameters.
    pub context: Option<Context>,
    /// The symbol that this is, or is another binding or signature of. A local is none.
    pub symbol: Option<DefId>,
    /// A symbol's part of its `SymbolId`.
    pub key: u32,
    /// A hash of the text, without the body.
    pub digest: u32,
    /// The key of its entry in `Facts::regions`.
    pub region: u32,
}

impl Def {
    pub fn is(&self, flag: Flags) -> bool {
        self.flags.intersects(flag)
    }

    /// Whether its members may belong to a type that is declared elsewhere.
    pub fn adds_members(&self) -> bool {
        self.kind == DefKind::Extension || self.is(Flags::PARTIAL) && self.kind.has_members()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Context {
    ArgumentOf(ExprId),
    Declared(Expr),
}

/// A place that names something.
#[derive(Debug, Serialize, Deserialize)]
pub struct Site {
    pub name: NameId,
    pub at: u32,
    pub length: u32,
    pub scope: ScopeId,
    pub lookup: Lookup,
    pub want: WantedKind,
    pub role: Role,
    /// It is assigned to, which runs a property's setter.
    pub is_set: bool,
    /// The call whose callee this is.
    pub call: Option<ExprId>,
    /// The key of the symbol around it.
    pub caller: u32,
}

/// A keyword argument or the key of a literal, which may set a field of its name.
#[derive(Debug, Serialize, Deserialize)]
pub struct Label {
    pub name: NameId,
    pub at: u32,
    /// The call or the object.
    pub of: Expr,
    /// The key of the symbol around it.
    pub caller: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Lookup {
    Lexical,
    Member(Expr),
    /// The name is a module specifier.
    Module,
    /// A keyword that stands for a value, as in `super(...)`.
    Keyword(Expr),
}

/// Which sort of definition a name refers to, where several sorts can share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WantedKind {
    Anything,
    Value,
    Function,
    Type,
    Macro,
    /// A function that takes this many arguments.
    Arity(u8),
    /// A bit for each `DefKind`.
    Kinds(u32),
}

impl WantedKind {
    pub fn of_kinds(kinds: impl IntoIterator<Item = DefKind>) -> Self {
        Self::Kinds(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u32))
    }

    pub fn only(kind: DefKind) -> Self {
        Self::of_kinds([kind])
    }

    /// Whether the query has said what is wanted, so that the site's place says no more.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Arity(_) | Self::Kinds(_))
    }

    pub fn is_for_modules(self) -> bool {
        matches!(self, Self::Kinds(_)) && self.overlaps(Self::only(DefKind::Module))
    }

    /// Whether one definition could be what both want.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Kinds(one), Self::Kinds(other)) => one & other != 0,
            (Self::Arity(one), Self::Arity(other)) => one == other,
            _ => true,
        }
    }
}

/// Values and types share one notation. A written type evaluates to the type itself, not to an instance of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expr {
    Unknown,
    /// Null, in any spelling.
    Nothing,
    Site(SiteId),
    Def(DefId),
    /// The receiver, inside the given type or extension.
    This(DefId),
    /// The receiver's type.
    ThisType(DefId),
    Super(DefId),
    /// The module that lies this many levels above the scope's own.
    Module(ScopeId, u8),
    /// A type of the language itself.
    Builtin(NameId),
    Node(ExprId),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ExprNode {
    Call {
        callee: Expr,
        arguments: Box<[Expr]>,
        type_arguments: Box<[Expr]>,
        constructs: bool,
    },
    Keyword {
        name: NameId,
        value: Expr,
    },
    Spread(Expr),
    /// An element of a value, or a generic type with its arguments.
    Index {
        base: Expr,
        arguments: Box<[Expr]>,
    },
    /// What iterating gives.
    Element(Expr),
    Either(Box<[Expr]>),
    Tuple(Box<[Expr]>),
    /// One position of a tuple.
    Part {
        tuple: Expr,
        index: u32,
    },
    /// A field that a pattern such as `Some(x)` takes out of a value.
    Payload {
        constructor: Expr,
        value: Expr,
        field: NameId,
    },
    /// A member that a convention names, and no code.
    Unwritten {
        object: Expr,
        name: NameId,
        want: WantedKind,
    },
    /// An instance of a written type.
    Instance(Expr),
    /// What a method of a value returns, where no call is written.
    ResultOf {
        object: Expr,
        method: NameId,
    },
    /// Any method with the prefix that this member of a type stands for.
    Prefixed(DefId),
    /// What the listeners to a signal make, for a parameter that is injected.
    Provided(Signal),
    /// The receiver that a closure's expected type lends it, or else the one around the closure.
    LambdaReceiver {
        closure: DefId,
        outer: Expr,
    },
    /// The declared type of the parameter that a call passes this argument for.
    Expected {
        call: ExprId,
        argument: Expr,
    },
    /// A namespace by its path: from the root, or `from` a scope.
    Namespace {
        path: NameId,
        from: Option<ScopeId>,
    },
    /// The type of a value.
    TypeOf(Expr),
    /// A value of a library type, with the values inside it as that type's arguments.
    Literal {
        type_name: NameId,
        contents: Box<[Expr]>,
    },
    /// A value at a place where a test has shown its type.
    Narrowed {
        value: Expr,
        to: Expr,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameId(pub u32);

impl NameId {
    pub const NONE: Self = Self(0);
}

/// A name that compares across files at the cost of one word.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub hash: u64,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, hash: hash(text) }
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

/// A file's distinct names.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredNames")]
pub struct Names {
    text: String,
    ends: Vec<u32>,
    case: IgnoreCase,
    #[serde(skip)]
    hashes: Vec<u64>,
}

#[derive(Deserialize)]
struct StoredNames {
    text: String,
    ends: Vec<u32>,
    case: IgnoreCase,
}

impl From<StoredNames> for Names {
    fn from(StoredNames { text, ends, case }: StoredNames) -> Self {
        let starts = std::iter::once(&0).chain(&ends);
        let names = starts.zip(&ends).map(|(&start, &end)| text.get(start as usize..end as usize).unwrap_or_default());
        Self { hashes: names.map(|name| hash(&*case.fold(name))).collect(), text, ends, case }
    }
}

impl Names {
    pub fn new(case: IgnoreCase) -> Self {
        Self { case, ..Self::default() }
    }

    /// The same for all spellings of one name.
    pub fn hash_of(&self, name: &str) -> u64 {
        hash(&*self.case.fold(name))
    }

    pub fn push(&mut self, name: &str) -> NameId {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        self.hashes.push(self.hash_of(name));
        NameId(self.ends.len() as u32 - 1)
    }

    fn get(&self, NameId(index): NameId) -> Name<'_> {
        let index = index as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Name { text: &self.text[start as usize..self.ends[index] as usize], hash: self.hashes[index] }
    }
}
