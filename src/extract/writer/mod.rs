//! The facts of a file while they are being written.
//!
//! A [`Writer`] adds entries to the tables and says what is around an offset. It makes no decision about the code: the
//! steps do. It keeps one [`Layout`] for each definition, and one range for each scope.

pub mod naming;

use std::collections::hash_map::Entry;
use std::ops::{Deref, Index, IndexMut, Range};

use rustc_hash::FxHashMap;

use super::source::{Node, Source};
use crate::base::{Nesting, Role, combine, hash};
use crate::ir::facts::{
    Def, DefId, DefKind, Expr, ExprId, ExprNode, Facts, Flags, Label, Lookup, NameId, Names, OUTER_REGION, Scope,
    ScopeId, Site, SiteId, WantedKind,
};
use crate::ir::wiring::{Cause, Trigger, Wiring};
use crate::language::vocabulary::Construct;

pub struct Writer<'a> {
    source: &'a Source<'a>,
    facts: Facts,
    layouts: Layouts,
    /// By `ScopeId`.
    scopes: Nesting<()>,
    interned: FxHashMap<&'a str, NameId>,
}

/// Where a definition's parts are written. The outline needs this, and the facts do not keep it.
#[derive(Clone, Default)]
pub struct Layout {
    pub node: Range<u32>,
    /// `None` if it has no name, or one that is not written.
    pub name: Option<Range<u32>>,
    /// The node with its decorators and keywords.
    pub span: Range<u32>,
    /// From the name to the end of any type that is written after it.
    pub declarator: Range<u32>,
    pub value_start: Option<u32>,
    pub body: Option<Range<u32>>,
    pub doc: Option<Range<u32>>,
    /// A signature above it, which describes it better than its header does.
    pub signature: Option<Range<u32>>,
    /// A hash of its written types and supertypes, which some languages put outside the header.
    pub types: u64,
}

impl Layout {
    /// The definition up to its body.
    pub fn header(&self) -> Range<u32> {
        self.node.start..self.body.as_ref().map_or(self.node.end, |body| body.start)
    }
}

#[derive(Default)]
pub struct Layouts(Vec<Layout>);

impl Index<DefId> for Layouts {
    type Output = Layout;

    fn index(&self, def: DefId) -> &Layout {
        &self.0[def.0 as usize]
    }
}

impl IndexMut<DefId> for Layouts {
    fn index_mut(&mut self, def: DefId) -> &mut Layout {
        &mut self.0[def.0 as usize]
    }
}

impl<'a> Writer<'a> {
    /// Starts with a scope for each range, of which the first must hold all others. None has an owner yet.
    pub fn new(source: &'a Source<'a>, scopes: Nesting<()>) -> Self {
        let names = Names::new(source.spec.scopes.ignore_case);
        let mut facts = Facts { names, lines: source.text.lines().clone(), ..Facts::default() };
        facts.scopes.extend(scopes.entries().iter().map(|entry| Scope {
            parent: entry.parent.map(ScopeId),
            owner: None,
            body: entry.range.start,
            bindings: 0..0,
        }));
        let mut writer = Self { source, facts, layouts: Layouts::default(), scopes, interned: FxHashMap::default() };
        // The first name is `NameId::NONE`.
        writer.intern("");
        let package = source.all(Construct::Package).last();
        writer.facts.package = package.map(|package| writer.intern(source.text_of(package.node)));
        writer
    }

    pub fn source(&self) -> &'a Source<'a> {
        self.source
    }

    /// Ends the adding of entries.
    pub fn finish(mut self) -> (Facts, Layouts) {
        self.facts.defs.shrink_to_fit();
        self.facts.sites.shrink_to_fit();
        self.facts.expr_nodes.shrink_to_fit();
        (self.facts, self.layouts)
    }

    pub fn layout(&self, def: DefId) -> &Layout {
        &self.layouts[def]
    }

    pub fn layout_mut(&mut self, def: DefId) -> &mut Layout {
        &mut self.layouts[def]
    }

    /// Makes a type that a comment gives to a definition part of its header, and of its function's if it is a
    /// parameter. Other files are linked again when a header changes.
    pub fn add_to_header(&mut self, def: DefId, written: &str) {
        let function = self[self[def].scope].owner.filter(|&owner| self[owner].parameters.contains(&def));
        for header in function.into_iter().chain([def]) {
            self.layouts[header].types = combine(self.layouts[header].types, hash(written));
        }
    }

    pub fn wiring_mut(&mut self) -> &mut Wiring {
        &mut self.facts.wiring
    }

    /// The same text gives the same id.
    pub fn intern(&mut self, name: &'a str) -> NameId {
        match self.interned.entry(name) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => *slot.insert(self.facts.names.push(name)),
        }
    }

    /// A node's text as a name: without the quotes or brackets that some places allow around one.
    pub fn name_at(&mut self, node: Node) -> NameId {
        let text = self.source.text_of(node);
        let is_quoted =
            text.len() > 2 && text.starts_with(['"', '\'', '`', '<']) && text.ends_with(['"', '\'', '`', '>']);
        self.intern(if is_quoted { &text[1..text.len() - 1] } else { text })
    }

    /// Adds a name that is not in the text. Each call gives a new id.
    pub fn add_name(&mut self, name: &str) -> NameId {
        self.facts.names.push(name)
    }

    /// The name of a field that is known only by its position.
    pub fn ordinal(&mut self, index: usize) -> NameId {
        self.add_name(&index.to_string())
    }

    /// Adds a definition that is one node, and has no type or value yet.
    pub fn add_def(&mut self, node: Node, kind: DefKind, name: NameId, scope: ScopeId) -> DefId {
        let layout = Layout { node: node.range(), span: node.range(), declarator: node.range(), ..Layout::default() };
        self.layouts.0.push(layout);
        self.facts.defs.push(Def {
            name,
            kind,
            flags: Flags::empty(),
            at: node.start,
            declaration: node.range(),
            block_end: self.source.block_end(node.start),
            scope,
            inner: None,
            declared: None,
            value: None,
            receiver: None,
            supertypes: Box::default(),
            exceptions: Box::default(),
            method: None,
            parameters: Box::default(),
            expected_from: None,
            symbol: None,
            origin: None,
            key: 0,
            digest: 0,
            region: OUTER_REGION,
        });
        DefId(self.facts.defs.len() as u32 - 1)
    }

    /// Adds a symbol that has a title in place of a name.
    pub fn add_titled(&mut self, node: Node, kind: DefKind, title: &str) -> DefId {
        let name = self.add_name(title);
        let def = self.add_def(node, kind, name, self.scope_at(node.start));
        self[def].symbol = Some(def);
        def
    }

    /// Adds a use of the name that a node holds. It wants a value, until [`Self::mark`] says otherwise.
    pub fn add_site(&mut self, name: Node, lookup: Lookup) -> SiteId {
        let site = Site {
            name: self.name_at(name),
            at: name.start,
            length: name.end - name.start,
            scope: self.scope_at(name.start),
            lookup,
            want: WantedKind::Value,
            role: if matches!(lookup, Lookup::Module) { Role::Import } else { Role::Reference },
            is_set: false,
            starts_import: false,
            is_alternative: false,
            is_in_macro: self.source.is_reparsed(name.start),
            call: None,
            caller: 0,
        };
        self.facts.sites.push(site);
        SiteId(self.facts.sites.len() as u32 - 1)
    }

    /// Adds a site, as an expression.
    pub fn add_use(&mut self, name: Node, lookup: Lookup) -> Expr {
        Expr::Site(self.add_site(name, lookup))
    }

    pub fn add_label(&mut self, name: Node, of: Expr) {
        let label = Label { name: self.name_at(name), at: name.start, of, caller: 0 };
        self.facts.labels.push(label);
    }

    pub fn add_trigger(&mut self, cause: Cause, node: Node) {
        let first_line = self.source.text_of(node).lines().next().unwrap_or_default();
        self.facts.wiring.triggers.push(Trigger { cause, at: node.start, length: first_line.len() as u32, caller: 0 });
    }

    pub fn next_expr_id(&self) -> ExprId {
        ExprId(self.facts.expr_nodes.len() as u32)
    }

    pub fn add_expr(&mut self, node: ExprNode) -> Expr {
        let id = self.next_expr_id();
        self.facts.expr_nodes.push(node);
        Expr::Node(id)
    }

    pub fn either(&mut self, alternatives: Vec<Expr>) -> Expr {
        match alternatives[..] {
            [only] => only,
            _ => self.add_expr(ExprNode::Either(alternatives.into())),
        }
    }

    /// Says what the head of an expression is used for. A call stays a call, and what a query wants stays wanted.
    pub fn mark(&mut self, expr: Expr, role: Role, want: WantedKind) {
        let Some(site) = self.head_of(expr) else { return };
        let site = &mut self[site];
        if !site.want.is_exact() {
            site.want = want;
        }
        if site.role != Role::Call {
            site.role = role;
        }
    }

    /// Marks the first name of the path that an import takes.
    pub fn mark_start_of_import(&mut self, mut path: Expr) {
        while let Some(site) = self.head_of(path) {
            match self[site].lookup {
                Lookup::Member(outer) => path = outer,
                _ => return self[site].starts_import = true,
            }
        }
    }

    /// Marks every plain name in a written type, such as the three in `A[B | C]`.
    pub fn mark_as_type(&mut self, expr: Expr) {
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Site(site) if self[site].role == Role::Reference => self.mark(expr, Role::Type, WantedKind::Type),
                Expr::Node(id) => match &self[id] {
                    ExprNode::Index { base, arguments } => pending.extend(arguments.iter().chain([base])),
                    ExprNode::Either(parts) | ExprNode::Tuple(parts) => pending.extend(parts),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    pub fn scope_at(&self, offset: u32) -> ScopeId {
        ScopeId(self.scopes.indices_around(offset).next().unwrap_or(0))
    }

    /// The innermost scope that holds a node and is not that node's own.
    pub fn scope_outside(&self, node: Node) -> ScopeId {
        let is_wider = |index: &u32| self.scopes.entries()[*index as usize].range != node.range();
        ScopeId(self.scopes.indices_around(node.start).find(is_wider).unwrap_or(0))
    }

    /// The definitions whose scopes hold an offset, innermost first.
    pub fn owners_around(&self, offset: u32) -> impl Iterator<Item = DefId> {
        self.scopes_from(self.scope_at(offset)).filter_map(|scope| self[scope].owner)
    }

    /// The innermost type, extension or object at an offset.
    pub fn type_around(&self, offset: u32) -> Option<DefId> {
        self.owners_around(offset).find(|&owner| self[owner].kind.has_members())
    }

    pub fn is_type_body(&self, scope: ScopeId) -> bool {
        self.kind_of_scope(scope).is_some_and(DefKind::has_members)
    }

    /// `scope` if it is a type's body, or else the nearest around it that is.
    pub fn type_body_from(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes_from(scope).find(|&scope| self.is_type_body(scope))
    }
}

/// All that is written so far can be read.
impl Deref for Writer<'_> {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl<Id> Index<Id> for Writer<'_>
where
    Facts: Index<Id>,
{
    type Output = <Facts as Index<Id>>::Output;

    fn index(&self, id: Id) -> &Self::Output {
        &self.facts[id]
    }
}

impl<Id> IndexMut<Id> for Writer<'_>
where
    Facts: IndexMut<Id>,
{
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.facts[id]
    }
}
