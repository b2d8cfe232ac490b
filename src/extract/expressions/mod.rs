//! Makes expressions, and a site for each name in them.

mod labels;
mod qualified;

use super::builder::Builder;
use super::matches::{Match, Node};
use crate::base::Role;
use crate::ir::facts::{Context, DefId, Expr, ExprId, ExprNode, Lookup, NameId, Site, SiteId, WantedKind};
use crate::ir::wiring::Cause;
use crate::language::spec::MemberScope;
use crate::language::vocabulary::{Construct, DefKind, Flags, Part};

/// Bounds the stack. What lies deeper in an expression still gives its sites, but tells nothing to the rest.
pub const MAX_DEPTH: u32 = 200;
/// Further elements of a literal that name nothing tell no more than the first few.
const MAX_PLAIN_ELEMENTS: usize = 8;

impl<'a> Builder<'a> {
    /// Makes the sites that no definition has led to.
    pub fn lower_remaining_sites(&mut self) {
        for found in &self.matches.all {
            let names_something = match found.construct {
                Construct::Reference | Construct::TypeReference => !self.claimed[found.node.start as usize],
                Construct::Member | Construct::Call | Construct::Module | Construct::Prefixed => true,
                Construct::Index => self.spec.types.generic_arity,
                _ => false,
            };
            if names_something {
                self.lower_explained(found.node);
            }
        }
    }

    pub fn lower(&mut self, node: Node) -> Expr {
        match self.defined_by.get(&node.id) {
            Some(&def) if self.expressions[node.id as usize].is_none() => Expr::Def(def),
            _ => self.lower_explained(node),
        }
    }

    fn lower_explained(&mut self, node: Node) -> Expr {
        let Some(index) = self.expressions[node.id as usize] else { return Expr::Unknown };
        if let Some(known) = self.lowered[index as usize] {
            return known;
        }
        // A call just above the limit still needs the name that it calls.
        let limit = match self.matches.all[index as usize].construct {
            Construct::Reference | Construct::TypeReference | Construct::Member => 2 * MAX_DEPTH,
            _ => MAX_DEPTH,
        };
        if self.depth >= limit {
            return Expr::Unknown;
        }
        self.depth += 1;
        // A query may name a node as a part of itself.
        self.lowered[index as usize] = Some(Expr::Unknown);
        let expr = self.lower_match(&self.matches.all[index as usize]);
        self.lowered[index as usize] = Some(expr);
        self.depth -= 1;
        expr
    }

    pub fn lower_type(&mut self, node: Node) -> Expr {
        let expr = self.lower(node);
        self.mark_as_type(expr);
        expr
    }

    fn lower_match(&mut self, found: &'a Match<'a>) -> Expr {
        let node = found.node;
        let expr_node = match found.construct {
            Construct::Reference if self.typings.innermost(node.start).is_some() => return Expr::Unknown,
            Construct::Reference if self.is_bare_call(found) => return self.call(found),
            Construct::Reference => return self.reference(found, node),
            Construct::TypeReference => {
                let reference = self.reference(found, node);
                self.mark_as_type(reference);
                return reference;
            }
            Construct::Member => return self.named(found),
            Construct::Call => return self.call(found),
            Construct::Prefixed => return self.prefixed(found),
            Construct::Module => return self.site_with_settings(found, node, Lookup::Module),
            Construct::ThisModule if self.spec.modules.are_types => {
                let around = self.owners_around(node.start).find(|&owner| self.facts[owner].kind.has_members());
                return around.map_or(Expr::Module(self.scope_at(node.start), 0), Expr::Def);
            }
            Construct::ThisModule => return Expr::Module(self.scope_at(node.start), 0),
            Construct::ParentModule => return Expr::Module(self.scope_at(node.start), 1),
            Construct::Same => return self.lower_part(found, Part::Value),
            Construct::Nothing => return Expr::Nothing,
            Construct::This if self.spec.scopes.implicit_receivers && !found.settings.flags.contains(Flags::MEMBER) => {
                return self.innermost_receiver(node);
            }
            Construct::This | Construct::Super if found.settings.flags.contains(Flags::STATIC) => {
                let (Expr::This(owner) | Expr::ThisType(owner)) = self.receiver(node) else { return Expr::Unknown };
                let parent = || self.parents.get(&owner).copied().unwrap_or(Expr::Unknown);
                return if found.construct == Construct::This { Expr::Def(owner) } else { parent() };
            }
            Construct::This if found.settings.flags.contains(Flags::CLASS_METHOD) => {
                let (Expr::This(owner) | Expr::ThisType(owner)) = self.receiver(node) else { return Expr::Unknown };
                return Expr::ThisType(owner);
            }
            Construct::This if self.spec.scopes.members == MemberScope::Nested => return self.own_receiver(node),
            Construct::This => return self.receiver(node),
            Construct::Super => {
                return match self.receiver(node) {
                    Expr::This(owner) | Expr::ThisType(owner) => Expr::Super(owner),
                    _ => Expr::Unknown,
                };
            }
            Construct::Either => {
                let alternatives = self.lower_parts(found, Part::Value);
                return self.either(alternatives.into());
            }
            Construct::Builtin => {
                let name = found.settings.library_type.as_deref().unwrap_or(self.source(node));
                let (base, arguments) = (Expr::Builtin(self.intern(name)), self.lower_parts(found, Part::Argument));
                if arguments.is_empty() {
                    return base;
                }
                ExprNode::Index { base, arguments }
            }
            Construct::Keyword => {
                let name = self.matches.part(found, Part::Name).map_or(NameId::NONE, |name| self.name_at(name));
                ExprNode::Keyword { name, value: self.lower_part(found, Part::Value) }
            }
            Construct::Spread => ExprNode::Spread(self.lower_part(found, Part::Value)),
            Construct::TypeOf => ExprNode::TypeOf(self.lower_part(found, Part::Value)),
            Construct::Element => ExprNode::Element(self.lower_part(found, Part::Value)),
            Construct::Tuple => ExprNode::Tuple(self.lower_parts(found, Part::Value)),
            Construct::Index => {
                let base = self.lower_part(found, Part::Object);
                ExprNode::Index { base, arguments: self.lower_parts(found, Part::Argument) }
            }
            Construct::Cast => {
                let written = self.matches.part(found, Part::Type);
                ExprNode::Instance(written.map_or(Expr::Unknown, |written| self.lower_type(written)))
            }
            Construct::Literal => self.literal(found),
            _ => return Expr::Unknown,
        };
        self.expr_node(expr_node)
    }

    pub fn lower_part(&mut self, found: &Match, part: Part) -> Expr {
        let node = self.matches.parts(found, part).find(|node| !self.ignored.contains(&node.id));
        node.map_or(Expr::Unknown, |node| self.lower(node))
    }

    fn lower_parts(&mut self, found: &Match, part: Part) -> Box<[Expr]> {
        self.parts(found, part).into_iter().map(|node| self.lower(node)).collect()
    }

    pub fn either(&mut self, alternatives: Vec<Expr>) -> Expr {
        match alternatives[..] {
            [only] => only,
            _ => self.expr_node(ExprNode::Either(alternatives.into())),
        }
    }

    fn literal(&mut self, found: &'a Match<'a>) -> ExprNode {
        let type_name = self.intern(found.settings.library_type.as_deref().unwrap_or_default());
        let values = self.matches.parts(found, Part::Value).enumerate();
        let sample: Vec<_> =
            values.filter(|&(index, node)| index < MAX_PLAIN_ELEMENTS || !self.is_plain(node)).collect();
        let mut elements: Vec<_> = sample.into_iter().map(|(_, element)| self.lower(element)).collect();
        elements.dedup();
        let contents: Box<[Expr]> = match (&elements[..], found.settings.flags.contains(Flags::INDEXES)) {
            ([], _) | ([Expr::Unknown], true) => Box::default(),
            (_, true) => Box::from([Expr::Unknown, self.either(elements)]),
            (_, false) => Box::from([self.either(elements)]),
        };
        ExprNode::Literal { type_name, contents }
    }

    /// Whether a value is made of literals alone.
    fn is_plain(&self, value: Node) -> bool {
        let mut pending = vec![value];
        while let Some(node) = pending.pop() {
            match self.explanation(node) {
                Some(found)
                    if matches!(found.construct, Construct::Literal | Construct::Tuple | Construct::Nothing) =>
                {
                    pending.extend(
                        self.matches.parts(found, Part::Value).filter(|inner| inner.range().len() < node.range().len()),
                    )
                }
                None if !self.defined_by.contains_key(&node.id) => {}
                _ => return false,
            }
        }
        true
    }

    /// A name on its own. Under a `@prefix` it is a member of that prefix.
    fn reference(&mut self, found: &'a Match<'a>, name: Node) -> Expr {
        if self.spec.types.self_type.as_deref() == Some(self.source(name))
            && let Some(owner) = self.owners_around(name.start).find(|&owner| self.facts[owner].kind.has_members())
        {
            return Expr::ThisType(owner);
        }
        if let Some(qualified) = self.qualified_reference(found, name) {
            return qualified;
        }
        if found.settings.flags.contains(Flags::ON_RECEIVER) {
            let lookup = self.lookup_on_receiver(found, name);
            return self.site_with_settings(found, name, lookup);
        }
        let prefix = self.prefixes.innermost(name.start).map(|prefix| prefix.item);
        let lookup = prefix.map_or(Lookup::Lexical, |path| Lookup::Member(self.lower_path(path)));
        self.site_with_settings(found, name, lookup)
    }

    /// The `@name` of a match, as a member of its `@object` or `@path` if it has one.
    fn named(&mut self, found: &'a Match<'a>) -> Expr {
        let Some(name) = self.matches.part(found, Part::Name) else { return Expr::Unknown };
        let object = match (self.matches.part(found, Part::Object), self.matches.part(found, Part::Path)) {
            (Some(object), _) => self.lower_receiver(object),
            (None, Some(path)) => self.lower_path(path),
            (None, None) => return self.reference(found, name),
        };
        self.site_with_settings(found, name, Lookup::Member(object))
    }

    fn lower_path(&mut self, path: Node) -> Expr {
        let path = self.lower(path);
        if let Some(site) = self.facts.head_of(path).filter(|&site| !self.facts[site].want.is_exact()) {
            self.facts[site].want = WantedKind::Type;
        }
        path
    }

    fn lower_receiver(&mut self, object: Node) -> Expr {
        let value = self.lower(object);
        let ranges = (!self.narrowings.is_empty()).then(|| self.narrowings.get(self.source(object))).flatten();
        let Some(to) = ranges.and_then(|ranges| ranges.innermost(object.start)).map(|entry| entry.item) else {
            return value;
        };
        let to = self.lower(to);
        self.expr_node(ExprNode::Narrowed { value, to })
    }

    fn site_with_settings(&mut self, found: &'a Match<'a>, name: Node, lookup: Lookup) -> Expr {
        let picked =
            found.settings.name_pattern.as_ref().and_then(|pattern| pattern.captures(self.source(name))?.get(1));
        let name = picked.map_or(name, |group| name.within(group.range()));
        let site = self.site(name, lookup);
        let given = found.settings.name.as_deref();
        let written = given.map_or("", |_| self.source(name));
        let given = self.name_from_pieces(found.node, given, written).or_else(|| given.map(|given| self.intern(given)));
        let arity = self.matches.part(found, Part::Arity).and_then(|arity| self.source(arity).parse().ok());
        if let Some(site) = self.facts.sites.last_mut() {
            site.name = given.unwrap_or(site.name);
            site.is_set = found.settings.flags.contains(Flags::SETTER);
            if found.settings.flags.contains(Flags::MACRO) {
                site.want = WantedKind::Macro;
            } else if found.settings.flags.contains(Flags::MENTION) {
                site.want = WantedKind::Function;
            } else if let Some(arity) = arity {
                site.want = WantedKind::Arity(arity);
            } else if !found.settings.kinds.is_empty() {
                (site.want, site.role) = (WantedKind::of_kinds(found.settings.kinds.iter().copied()), Role::Reference);
            }
        }
        site
    }

    pub fn site(&mut self, name: Node, lookup: Lookup) -> Expr {
        let site = Site {
            name: self.name_at(name),
            at: name.start,
            length: name.end - name.start,
            scope: self.scope_at(name.start),
            lookup,
            want: WantedKind::Value,
            role: if matches!(lookup, Lookup::Module) { Role::Import } else { Role::Reference },
            is_set: false,
            call: None,
            caller: 0,
        };
        self.facts.sites.push(site);
        Expr::Site(SiteId(self.facts.sites.len() as u32 - 1))
    }

    fn call(&mut self, found: &'a Match<'a>) -> Expr {
        let constructs = found.settings.flags.contains(Flags::NEW);
        let callee = match self.matches.part(found, Part::Callee) {
            Some(node) => match self.lower(node) {
                keyword @ (Expr::Super(_) | Expr::This(_) | Expr::ThisType(_)) => {
                    self.site(node, Lookup::Keyword(keyword))
                }
                // The word for the type or its parent is a site of its own, apart from where they are declared.
                keyword
                    if self.explanation(node).is_some_and(|it| {
                        matches!(it.construct, Construct::This | Construct::Super)
                            && it.settings.flags.contains(Flags::STATIC)
                    }) =>
                {
                    self.site(node, Lookup::Keyword(keyword))
                }
                callee => callee,
            },
            None if found.construct == Construct::Reference && !constructs => self.reference(found, found.node),
            None if found.settings.flags.contains(Flags::ON_RECEIVER) && self.parts(found, Part::Name).is_empty() => {
                self.unnamed_callee(found)
            }
            None => self.named(found),
        };
        // A test of an argument's type can decide among overloads.
        let lower = if self.spec.types.exact_calls { Self::lower_receiver } else { Self::lower };
        let arguments: Box<[Expr]> =
            self.parts(found, Part::Argument).into_iter().map(|node| lower(self, node)).collect();
        let type_arguments =
            self.parts(found, Part::TypeArgument).into_iter().map(|node| self.lower_type(node)).collect();
        if let Some(site) = self.facts.head_of(callee).filter(|_| self.typings.innermost(found.node.start).is_some()) {
            (self.facts[site].role, self.facts[site].want) = (Role::Type, WantedKind::only(DefKind::Type));
            return callee;
        }
        let function = self.function_for(&arguments);
        let id = ExprId(self.facts.expr_nodes.len() as u32);
        for &argument in &arguments {
            let passed = match argument {
                Expr::Node(inner) if let ExprNode::Keyword { value, .. } = self.facts[inner] => value,
                _ => argument,
            };
            // A decorator is given a function that is written after it.
            if let Expr::Def(closure) = passed
                && found.node.range().contains(&self.facts[closure].at)
            {
                self.facts[closure].context = Some(Context::ArgumentOf(id));
            }
        }
        // Where a field and a method can share a name, parentheses choose the field.
        let is_wrapped = |node| self.explanation(node).is_some_and(|found| found.construct == Construct::Same);
        let is_field =
            self.spec.scopes.separate_methods && self.matches.part(found, Part::Callee).is_some_and(is_wrapped);
        if let Some(site) = self.facts.head_of(callee) {
            let site = &mut self.facts[site];
            // In `table[key]()` the name is not what is called, but in `Box[int]()` it is: the linker can tell.
            (site.role, site.call) = (Role::Call, Some(id));
            if site.want == WantedKind::Value && !constructs && !is_field && matches!(callee, Expr::Site(_)) {
                site.want = function;
            }
        } else if let (Expr::Node(_), Some(node)) = (callee, self.matches.part(found, Part::Callee)) {
            self.trigger(Cause::Call(id), node);
        }
        self.label_keywords(found, Expr::Node(id));
        let shorthands: Vec<_> = arguments.iter().filter_map(|&argument| self.shorthand_in(argument)).collect();
        let call = self.expr_node(ExprNode::Call { callee, arguments, type_arguments, constructs });
        for (site, argument) in shorthands {
            self.facts[site].lookup = Lookup::Member(self.expr_node(ExprNode::Expected { call: id, argument }));
        }
        call
    }

    /// The member of `@nothing` that a value is or calls, whose type the value's place must tell; and that value.
    pub fn shorthand_in(&self, value: Expr) -> Option<(SiteId, Expr)> {
        let named = match value {
            Expr::Node(id) => match self.facts[id] {
                ExprNode::Keyword { value, .. } => return self.shorthand_in(value),
                ExprNode::Call { callee, .. } => callee,
                _ => return None,
            },
            _ => value,
        };
        let Expr::Site(site) = named else { return None };
        matches!(self.facts[site].lookup, Lookup::Member(Expr::Nothing)).then_some((site, value))
    }

    /// What a call with these arguments looks for.
    fn function_for(&self, arguments: &[Expr]) -> WantedKind {
        if !self.spec.types.arity {
            return WantedKind::Function;
        }
        let arity = arguments.iter().try_fold(0_u8, |arity, argument| match argument {
            Expr::Node(id) if matches!(self.facts[*id], ExprNode::Spread(_)) => None,
            Expr::Node(id) if matches!(self.facts[*id], ExprNode::Keyword { .. }) => Some(arity),
            _ => arity.checked_add(1),
        });
        arity.map_or(WantedKind::Function, WantedKind::Arity)
    }

    /// What the language's word for the receiver means at `node`.
    fn receiver(&self, node: Node) -> Expr {
        let mut is_static = false;
        for owner in self.owners_around(node.start) {
            let def = &self.facts[owner];
            if def.kind.has_members() && (def.kind != DefKind::Object || self.is_in_method_of(owner, node)) {
                return if is_static { Expr::ThisType(owner) } else { Expr::This(owner) };
            }
            if def.is(Flags::RECEIVER) && self.facts.owner_of(owner).is_none() {
                break;
            }
            is_static |= def.is(Flags::STATIC);
        }
        Expr::Unknown
    }

    /// The receiver, where a `@receiver` or the type of a closure may have put another in place of the type's own.
    fn innermost_receiver(&mut self, node: Node) -> Expr {
        let (mut closures, mut receiver) = (Vec::new(), self.receiver(node));
        for owner in self.owners_around(node.start).collect::<Vec<_>>() {
            let def = &self.facts[owner];
            if let Some(written) = def.receiver {
                receiver = self.expr_node(ExprNode::Instance(written));
                break;
            } else if def.kind.has_members() {
                break;
            } else if def.name == NameId::NONE {
                closures.push(owner);
            }
        }
        closures
            .into_iter()
            .rev()
            .fold(receiver, |outer, closure| self.expr_node(ExprNode::LambdaReceiver { closure, outer }))
    }

    /// Only a function with a receiver of its own sees an object literal as that receiver.
    fn is_in_method_of(&self, object: DefId, node: Node) -> bool {
        let mut inside = self.owners_around(node.start).take_while(|&owner| owner != object);
        inside.any(|function| self.facts[function].is(Flags::RECEIVER))
    }

    /// Says what the head of an expression is used for. A call stays a call.
    pub fn mark(&mut self, expr: Expr, role: Role, want: WantedKind) {
        if let Some(site) = self.facts.head_of(expr) {
            let site = &mut self.facts[site];
            if !site.want.is_exact() {
                site.want = want;
            }
            if site.role != Role::Call {
                site.role = role;
            }
        }
    }

    pub fn mark_as_type(&mut self, expr: Expr) {
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Site(site) if self.facts[site].role == Role::Reference => {
                    self.mark(expr, Role::Type, WantedKind::Type)
                }
                Expr::Node(id) => match &self.facts[id] {
                    ExprNode::Index { base, arguments } => pending.extend(arguments.iter().chain([base])),
                    ExprNode::Either(parts) | ExprNode::Tuple(parts) => pending.extend(parts),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}
