//! Makes scopes and definitions.

mod binding;
mod clauses;
pub mod drafts;
mod patterns;
mod pieces;

use rustc_hash::FxHashMap;

use super::builder::{Builder, Layout};
use super::matches::Node;
use super::nesting::Nesting;
use crate::base::{Role, combine, hash};
use crate::ir::facts::{Context, Def, DefId, Expr, ExprNode, GLOB, Lookup, NameId, Scope, ScopeId, WHOLE, WantedKind};
use crate::language::spec::MemberScope;
use crate::language::vocabulary::{Construct, DefKind, Flags, Part};
use drafts::{Draft, drafts};

/// What a scope belongs to, before definitions have ids.
#[derive(Clone, Copy)]
enum Opener {
    Block,
    Draft(usize),
    /// The extension that an `@owner` implies around a definition.
    OwnerOf(usize),
}

impl<'a> Builder<'a> {
    /// Scopes and their owners come first, since any expression may refer to them.
    pub fn define_all(&mut self) {
        let mut drafts = drafts(self.matches);
        drafts.retain(|draft| draft.part(Part::Span).is_none_or(|span| !self.ignored.contains(&span.id)));
        self.extend_open_types(&mut drafts);
        drafts.iter_mut().for_each(|draft| self.find_name_and_owner(draft));
        let has_bare_calls = self.spec.scopes.members == MemberScope::Nested;
        if has_bare_calls {
            self.mark_statics(&mut drafts);
        }
        let owners = self.open_scopes(&drafts);
        if has_bare_calls {
            self.declare_variables(&mut drafts, &owners);
        }
        for (draft, owner) in drafts.iter().zip(owners) {
            match owner {
                Some(def) => self.describe(def, draft),
                None => self.define_values(draft),
            }
        }
        self.attach_parameters();
        self.attach_returns();
    }

    /// A type flagged `after` lasts to the end of its block, or to the next one there. Amendments within then join it.
    fn extend_open_types(&self, drafts: &mut [Draft<'a>]) {
        let mut next_in_block: FxHashMap<u32, u32> = FxHashMap::default();
        let is_open =
            |draft: &&mut Draft| draft.kind.has_members() && draft.flags & (Flags::AFTER | Flags::WIDE) == Flags::AFTER;
        for draft in drafts.iter_mut().rev().filter(is_open) {
            let block_end = self.block_end(draft.node.start).min(self.text.as_str().len() as u32);
            let end = next_in_block.insert(block_end, draft.node.start).unwrap_or(block_end);
            let end = draft.node.end + self.slice(draft.node.end..end).trim_end().len() as u32;
            draft.rest = Some(Node { start: draft.node.end, end, ..draft.node });
            draft.node.end = end;
        }
        let mut hoisted = self.all(Construct::Amend).filter(|it| it.settings.flags == Flags::HOIST).peekable();
        if hoisted.peek().is_none() {
            return;
        }
        let types = drafts.iter().enumerate().filter(|(_, draft)| draft.kind.has_members());
        let types = Nesting::new(types.map(|(index, draft)| (draft.node.range(), index)));
        for found in hoisted {
            let around = types.innermost(found.node.start).filter(|_| {
                self.matches.part(found, Part::Supertype).or(self.matches.part(found, Part::Mixin)).is_some()
            });
            around.into_iter().for_each(|entry| drafts[entry.item].add_parts_of(found));
        }
    }

    fn is_type_body(&self, scope: ScopeId) -> bool {
        self.facts.kind_of_scope(scope).is_some_and(DefKind::has_members)
    }

    /// A function's or type's pattern is a declarator, whose qualifier names the owner.
    fn find_name_and_owner(&mut self, draft: &mut Draft<'a>) {
        draft.owner = draft.part(Part::Owner);
        if let Some(declarator) = draft.part(Part::Pattern).filter(|_| draft.kind.opens_a_scope()) {
            let (name, flags) = self.core_of(declarator);
            self.claimed[name.start as usize] = true;
            draft.binds = Some(name);
            draft.flags |= flags;
            draft.owner = draft.owner.or(self.prefixes.innermost(name.start).map(|prefix| prefix.item));
        }
    }

    fn open_scopes(&mut self, drafts: &[Draft<'a>]) -> Vec<Option<DefId>> {
        let mut openers = vec![(0..u32::MAX, Opener::Block)];
        for (index, draft) in drafts.iter().enumerate() {
            let mut range =
                draft.part(Part::Span).filter(|_| draft.flags.contains(Flags::WIDE)).unwrap_or(draft.node).range();
            if draft.flags.contains(Flags::WIDE | Flags::AFTER) {
                range.start = draft.node.start;
            }
            if draft.kind != DefKind::Extension && draft.owner.is_some() {
                openers.push((range.clone(), Opener::OwnerOf(index)));
            }
            if draft.kind.opens_a_scope() {
                openers.push((range, Opener::Draft(index)));
            }
        }
        for block in self.all(Construct::Scope) {
            let end = self.matches.part(block, Part::Body).unwrap_or(block.node).end;
            openers.push((block.node.start..end, Opener::Block));
        }
        let openers = Nesting::new(openers);
        self.scopes = Nesting::new(openers.entries().iter().map(|entry| (entry.range.clone(), ())));

        let mut owners = vec![None; drafts.len()];
        for entry in openers.entries() {
            let (parent, inner) = (entry.parent.map(ScopeId), ScopeId(self.facts.scopes.len() as u32));
            self.facts.scopes.push(Scope { parent, owner: None, body: entry.range.start, bindings: 0..0 });
            let (Opener::Draft(index) | Opener::OwnerOf(index)) = entry.item else { continue };
            let (draft, outer) = (&drafts[index], parent.unwrap_or(ScopeId::FILE));
            let (def, body) = if matches!(entry.item, Opener::Draft(_)) {
                let def = self.define(draft, draft.kind, draft.binds, outer);
                self.defined_by.insert(draft.node.id, def);
                owners[index] = Some(def);
                (def, draft.part(Part::Body))
            } else {
                let def = self.define(draft, DefKind::Extension, None, outer);
                self.facts[def].flags = Flags::empty();
                (def, draft.binds)
            };
            self.facts[def].inner = Some(inner);
            self.facts[inner].owner = Some(def);
            self.facts[inner].body = body.map_or(entry.range.start, |body| body.start);
        }
        owners
    }

    /// Adds a definition that has no type or value yet.
    pub fn define(&mut self, draft: &Draft<'a>, kind: DefKind, name: Option<Node>, scope: ScopeId) -> DefId {
        let given = match kind {
            DefKind::Glob => Some(GLOB),
            DefKind::Extension => None,
            _ if draft.flags.contains(Flags::WHOLE) => Some(WHOLE),
            _ if name.is_none() => draft.given_name().or_else(|| draft.name_in_path(self.path)),
            _ => draft.given_name().or_else(|| draft.name_in(self.source(name?))),
        };
        let written = given.and(name).map_or("", |name| draft.name_in(self.source(name)).unwrap_or(self.source(name)));
        let joined = if kind == DefKind::Extension { None } else { self.name_from_pieces(draft.node, given, written) };
        let name_id = match (given, name) {
            _ if let Some(joined) = joined => joined,
            (Some(given), _) => self.intern(given),
            (None, Some(name)) => self.name_at(name),
            (None, None) => NameId::NONE,
        };

        let node = draft.node;
        let span = draft.part(Part::Span).unwrap_or(node);
        let value_end = draft.part(Part::Value).filter(|_| kind.holds_a_value()).map_or(0, |value| value.end);
        let start = name.map_or(node.start, |name| name.start.min(node.start));
        let def = self.define_at(node, kind, name_id, self.home_of(draft.flags, scope));
        self.layouts[def.0 as usize] = Layout {
            node: start..node.end,
            span: span.start.min(start)..span.end.max(node.end),
            declarator: draft.declarator(name),
            value_start: draft.part(Part::Value).map(|value| value.start),
            body: draft.part(Part::Body).or(draft.rest).map(Node::range),
            doc: draft.part(Part::Doc).map(Node::range),
            signature: None,
            types: draft.written_types().map(|written| hash(self.source(written))).fold(0, combine),
        };
        // In `use a::{a, b}`, the first `a` is not the one that is being imported.
        let paths = self.prefixes.around(start).filter(|_| kind == DefKind::Alias);
        let start = paths.map(|prefix| prefix.item.start).fold(start, u32::min);
        let Def { flags, at, declaration, .. } = &mut self.facts[def];
        (*flags, *at, *declaration) = (draft.flags, name.unwrap_or(node).start, start..node.end.max(value_end));
        if let Some(group) = draft.part(Part::Group) {
            *declaration = group.start..group.start;
        }
        def
    }

    /// Adds a definition that is one node, and has no parts.
    pub fn define_at(&mut self, node: Node, kind: DefKind, name: NameId, scope: ScopeId) -> DefId {
        self.layouts.push(Layout {
            node: node.range(),
            span: node.range(),
            declarator: node.range(),
            value_start: None,
            body: None,
            doc: None,
            signature: None,
            types: 0,
        });
        self.facts.defs.push(Def {
            name,
            kind,
            flags: Flags::empty(),
            at: node.start,
            declaration: node.range(),
            block_end: self.block_end(node.start),
            scope,
            inner: None,
            declared: None,
            value: None,
            receiver: None,
            supertypes: Box::default(),
            parameters: Box::default(),
            context: None,
            symbol: None,
            key: 0,
            digest: 0,
            region: 0,
        });
        DefId(self.facts.defs.len() as u32 - 1)
    }

    fn home_of(&self, flags: Flags, written_in: ScopeId) -> ScopeId {
        if flags.contains(Flags::GLOBAL) {
            return ScopeId::FILE;
        }
        let mut scopes = self.facts.scopes_from(written_in);
        if flags.contains(Flags::ON_RECEIVER) {
            return scopes.find(|&scope| self.is_type_body(scope)).unwrap_or(ScopeId::FILE);
        }
        let is_home = |&scope: &ScopeId| !flags.contains(Flags::HOIST) || self.facts[scope].owner.is_some();
        scopes.find(is_home).unwrap_or(ScopeId::FILE)
    }

    /// Gives a definition that opens a scope its types and value.
    fn describe(&mut self, def: DefId, draft: &Draft<'a>) {
        self.extend_owner(draft, self.facts[def].scope);
        if draft.kind == DefKind::Extension {
            return self.aim_extension(def, draft.owner, draft.parts(Part::Supertype));
        }
        self.facts[def].receiver = draft.part(Part::Receiver).map(|receiver| self.lower_type(receiver));
        if draft.kind == DefKind::Constructor && self.facts[def].name == NameId::NONE {
            self.facts[def].name = self.facts.owner_of(def).map_or(NameId::NONE, |owner| self.facts[owner].name);
        }
        self.facts[def].declared = self.declared_type(draft);
        self.facts[def].value = draft.part(Part::Value).map(|value| self.lower(value));
        self.facts[def].supertypes = self.lower_supertypes(draft.parts(Part::Supertype));
        if let Some(&parent) = self.facts[def].supertypes.first() {
            self.parents.insert(def, parent);
        }
        if draft.part(Part::Mixin).is_some() {
            let mut mixins = self.lower_supertypes(draft.parts(Part::Mixin));
            mixins.reverse();
            self.facts[def].supertypes = [mixins, std::mem::take(&mut self.facts[def].supertypes)].concat().into();
        }
        self.note_context(self.facts[def].value, self.facts[def].declared);
    }

    /// Points the extension around a definition at the definition's `@owner`.
    fn extend_owner(&mut self, draft: &Draft<'a>, scope: ScopeId) {
        let owner = draft.owner.filter(|_| draft.kind != DefKind::Extension);
        let extension = self.facts[scope].owner.filter(|&def| self.facts[def].kind == DefKind::Extension);
        if let (Some(_), Some(extension)) = (owner, extension) {
            self.aim_extension(extension, owner, Vec::new());
        }
    }

    fn aim_extension(&mut self, extension: DefId, owner: Option<Node>, supertypes: Vec<Node>) {
        let target = owner.map_or(Expr::Unknown, |owner| self.lower_type(owner));
        self.facts[extension].declared = Some(target);
        self.facts[extension].supertypes = self.lower_supertypes(supertypes);
        self.facts[extension].name = match (self.facts.head_of(target), target) {
            (Some(site), _) => self.facts[site].name,
            (None, Expr::Builtin(name)) => name,
            _ => NameId::NONE,
        };
    }

    fn lower_supertypes(&mut self, nodes: Vec<Node>) -> Box<[Expr]> {
        let mut supertypes = Vec::new();
        for node in nodes {
            let is_option = self.explanation(node).is_some_and(|found| found.construct == Construct::Keyword);
            if is_option || self.ignored.contains(&node.id) {
                continue;
            }
            let supertype = self.lower_type(node);
            self.mark(supertype, Role::Supertype, WantedKind::Type);
            supertypes.push(supertype);
        }
        supertypes.into()
    }

    /// The `@type`s of a definition, wrapped in its `(#set! type ...)` if it has one.
    fn declared_type(&mut self, draft: &Draft<'a>) -> Option<Expr> {
        let written: Vec<_> = draft.parts(Part::Type).into_iter().map(|node| self.lower_type(node)).collect();
        let written = (!written.is_empty()).then(|| self.either(written));
        let Some(wrapper) = draft.library_type() else { return written };
        let base = Expr::Builtin(self.intern(wrapper));
        Some(self.expr_node(ExprNode::Index { base, arguments: written.into_iter().collect() }))
    }

    /// Defines variables, parameters, fields and aliases: all that opens no scope.
    fn define_values(&mut self, draft: &Draft<'a>) {
        let node = draft.binds.unwrap_or(draft.node);
        // A nameless parameter may be no more than a function type, whose scope is not the parameter's.
        let holds_it = |index: &u32| self.scopes.entries()[*index as usize].range != node.range();
        let scope = ScopeId(self.scopes.indices_around(node.start).find(holds_it).unwrap_or(0));
        self.extend_owner(draft, scope);
        let declared = self.declared_type(draft);
        let mut value = draft.part(Part::Value).map(|value| self.lower(value));
        self.note_context(value, declared);
        if draft.flags.contains(Flags::ITERATES) {
            value = value.map(|value| self.expr_node(ExprNode::Element(value)));
        } else if let Some(method) = draft.result_of().map(|method| self.intern(method)) {
            value = value.map(|object| self.expr_node(ExprNode::ResultOf { object, method }));
        } else if draft.flags.contains(Flags::INDEXES) {
            value = value.map(|base| self.expr_node(ExprNode::Index { base, arguments: Box::default() }));
        }
        if let (DefKind::Alias | DefKind::Glob, Some(value)) = (draft.kind, value) {
            let in_object = self.facts.kind_of_scope(scope) == Some(DefKind::Object);
            self.mark(value, if in_object { Role::Reference } else { Role::Import }, WantedKind::Anything);
        }
        match draft.part(Part::Pattern) {
            Some(pattern) => self.bind_pattern(draft, pattern, declared, value),
            None => {
                let def = self.bind_name(draft, draft.binds, scope, declared, value);
                if draft.kind == DefKind::Glob {
                    self.facts[def].supertypes =
                        draft.parts(Part::Exception).into_iter().map(|it| self.lower(it)).collect();
                }
            }
        }
    }

    pub fn bind_name(
        &mut self,
        draft: &Draft<'a>,
        name: Option<Node>,
        scope: ScopeId,
        declared: Option<Expr>,
        value: Option<Expr>,
    ) -> DefId {
        // A field may be declared among a constructor's parameters.
        let is_promoted = draft.kind == DefKind::Field && draft.flags.contains(Flags::MEMBER);
        let type_around = || self.facts.scopes_from(scope).find(|&scope| self.is_type_body(scope));
        let scope = is_promoted.then(type_around).flatten().unwrap_or(scope);
        let in_type = self.is_type_body(scope);
        let kind = if in_type && draft.kind == DefKind::Variable { DefKind::Field } else { draft.kind };
        let def = self.define(draft, kind, name, scope);
        (self.facts[def].declared, self.facts[def].value) = (declared, value);
        if kind == DefKind::Parameter {
            self.first_parameters.entry(scope).or_insert(self.facts[def].name);
        }
        if kind == DefKind::Parameter && draft.flags.contains(Flags::MEMBER) {
            let owner = self.owners_around(draft.node.start).find(|&owner| self.facts[owner].kind.has_members());
            if let Some(members) = owner.and_then(|owner| self.facts[owner].inner) {
                let field = self.define(draft, DefKind::Field, name, members);
                (self.facts[field].declared, self.facts[field].value) = (declared, value);
            }
        }
        def
    }

    /// A closure that is given a declared type takes its parameters' types from there.
    fn note_context(&mut self, value: Option<Expr>, declared: Option<Expr>) {
        if let (Some(Expr::Def(closure)), Some(declared)) = (value, declared) {
            self.facts[closure].context = Some(Context::Declared(declared));
        }
        if let Some(((site, _), declared)) = value.and_then(|value| self.shorthand_in(value)).zip(declared) {
            self.facts[site].lookup = Lookup::Member(declared);
        }
    }

    fn attach_parameters(&mut self) {
        let mut lists: FxHashMap<DefId, Vec<DefId>> = FxHashMap::default();
        for def in self.facts.def_ids() {
            let Def { kind, name, scope, .. } = self.facts[def];
            let is_positional_field = kind == DefKind::Field && name == NameId::NONE;
            if let Some(owner) = self.facts[scope].owner.filter(|_| kind == DefKind::Parameter || is_positional_field) {
                lists.entry(owner).or_default().push(def);
            }
        }
        let mut lists: Vec<_> = lists.into_iter().collect();
        lists.sort_unstable();
        for (function, parameters) in lists {
            for (index, &field) in parameters.iter().enumerate() {
                if self.facts[field].kind == DefKind::Field {
                    self.facts[field].name = self.ordinal(index);
                }
            }
            if let Some(receiver) = self.implicit_receiver(function) {
                let first = &mut self.facts[parameters[0]];
                first.flags |= Flags::RECEIVER;
                (first.declared, first.value) = (None, Some(receiver));
            }
            self.facts[function].parameters = parameters.into();
        }
    }

    /// What the first parameter holds, in a language that passes the receiver there.
    pub fn implicit_receiver(&self, function: DefId) -> Option<Expr> {
        let def = &self.facts[function];
        let is_method = def.kind.is_callable() && def.name != NameId::NONE && !def.is(Flags::STATIC);
        let owner =
            self.facts.owner_of(function).filter(|_| is_method && self.spec.types.first_parameter_is_receiver)?;
        Some(if def.is(Flags::CLASS_METHOD) { Expr::ThisType(owner) } else { Expr::This(owner) })
    }

    fn attach_returns(&mut self) {
        let mut returns: Vec<(DefId, Expr)> = Vec::new();
        for found in self.all(Construct::Return) {
            let function = self.owners_around(found.node.start).find(|&owner| self.facts[owner].kind.is_callable());
            let Some(function) = function else { continue };
            let value = self.matches.part(found, Part::Value).map_or(Expr::Unknown, |value| self.lower(value));
            self.note_context(Some(value), self.facts[function].declared);
            returns.push((function, value));
        }
        returns.sort_by_key(|(function, _)| *function);
        for group in returns.chunk_by(|a, b| a.0 == b.0) {
            let function = group[0].0;
            self.facts[function].value = Some(self.either(group.iter().map(|(_, value)| *value).collect()));
        }
    }
}
