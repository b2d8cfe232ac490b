//! Lowers the expressions that look a name up.

use super::{Lowerer, MAX_DEPTH};
use crate::base::Role;
use crate::extract::drafts::kind_of;
use crate::extract::source::{Match, Node};
use crate::extract::strategies::qualified_names;
use crate::extract::writer::naming::Namer;
use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, PREFIXED, WantedKind};
use crate::language::vocabulary::{Part, QueryFlags};

/// A prefix of one letter would fit too many methods to say anything.
const MIN_PREFIX_BYTES: usize = 2;

impl<'a> Lowerer<'a> {
    /// A name on its own. Under a `@prefix` it is a member of that prefix's path.
    pub(super) fn reference(&mut self, found: &'a Match<'a>, name: Node) -> Expr {
        if self.source.spec.types.self_type.as_deref() == Some(self.source.text_of(name))
            && let Some(owner) = self.out.type_around(name.start)
        {
            return Expr::ThisType(owner);
        }
        if found.has(QueryFlags::DOTTED) {
            return self.dotted(self.picked(found, name));
        }
        if let Some(qualified) = qualified_names::reference(&mut self.out, found, name) {
            return qualified;
        }
        let lookup = if found.has(QueryFlags::ON_RECEIVER) {
            self.bare_names.lookup(&mut self.out, found, name)
        } else {
            let prefix = self.source.prefixes_at(name.start).next();
            prefix.map_or(Lookup::Lexical, |path| Lookup::Member(self.lower_path(path)))
        };
        self.use_of(found, name, lookup)
    }

    /// The `@name` of a match, as a member of its `@object` or `@path` if it has one.
    pub(super) fn member(&mut self, found: &'a Match<'a>) -> Expr {
        let Some(name) = self.source.part(found, Part::Name) else { return Expr::Unknown };
        let object = match (self.source.part(found, Part::Object), self.source.part(found, Part::Path)) {
            (Some(object), _) => self.lower_narrowed(object),
            (None, Some(path)) => self.lower_path(path),
            (None, None) => return self.reference(found, name),
        };
        let object =
            if found.has(QueryFlags::OF_ELEMENT) { self.out.add_expr(ExprNode::Element(object)) } else { object };
        self.use_of(found, name, Lookup::Member(object))
    }

    /// Only the last step is a site, since most such strings turn out to be no path at all.
    fn dotted(&mut self, path: Node) -> Expr {
        let text = self.source.text_of(path);
        let Some((start, last)) = text.rsplit_once('.') else { return Expr::Unknown };
        let start = ExprNode::Dotted(self.out.intern(start));
        let object = self.out.add_expr(start);
        self.out.add_use(path.within(text.len() - last.len()..text.len()), Lookup::Member(object))
    }

    fn picked(&self, found: &Match, name: Node) -> Node {
        found.picked_in(self.source.text_of(name)).map_or(name, |picked| name.within(picked))
    }

    /// A path names a type or a module, even where a value has the same name.
    fn lower_path(&mut self, path: Node) -> Expr {
        let path = self.lower(path);
        if let Some(site) = self.out.head_of(path).filter(|&site| !self.out[site].want.is_exact()) {
            self.out[site].want = WantedKind::Type;
        }
        path
    }

    /// Adds a site for the name, or with the setting `separator` one for each of its steps.
    pub(super) fn use_of(&mut self, found: &'a Match<'a>, name: Node, lookup: Lookup) -> Expr {
        let name = self.picked(found, name);
        let Some(separator) = found.settings.separator.as_deref() else { return self.step(found, name, lookup) };
        let (mut value, mut start) = (None, 0);
        for step in self.source.text_of(name).split(separator).take(MAX_DEPTH as usize) {
            let node = name.within(start..start + step.len());
            start += step.len() + separator.len();
            if !step.is_empty() {
                value = Some(self.step(found, node, value.map_or(lookup, Lookup::Member)));
            }
        }
        value.unwrap_or(Expr::Unknown)
    }

    /// One name, which with the setting `also` may be the call of a method instead.
    fn step(&mut self, found: &'a Match<'a>, name: Node, lookup: Lookup) -> Expr {
        let own = self.site(found, name, lookup);
        if found.settings.also.is_empty() {
            return own;
        }
        let mut meanings = vec![own];
        for template in &found.settings.also {
            let namer = Namer { out: &self.out, settings: found.settings, node: found.node };
            let method = namer.filled(template, &[self.source.text_of(name)]);
            let (method, id, call) =
                (self.out.add_name(&method), self.out.add_site(name, lookup), self.out.next_expr_id());
            let site = &mut self.out[id];
            site.is_alternative = true;
            (site.name, site.role, site.call, site.want) =
                (method, Role::Call, Some(call), WantedKind::only(DefKind::Function));
            let (callee, (arguments, type_arguments)) = (Expr::Site(id), Default::default());
            meanings.push(self.out.add_expr(ExprNode::Call { callee, arguments, type_arguments, constructs: false }));
        }
        self.out.either(meanings)
    }

    /// Adds a site, with the name and the wanted kind that the match's flags and settings give it.
    fn site(&mut self, found: &'a Match<'a>, name: Node, lookup: Lookup) -> Expr {
        let (source, settings) = (self.source, found.settings);
        let id = self.out.add_site(name, lookup);
        let namer = Namer { out: &self.out, settings, node: found.node };
        let given = match namer.composed(settings.name.as_deref(), source.text_of(name)) {
            Some(composed) => Some(self.out.add_name(&composed)),
            None => settings.name.as_deref().map(|given| self.out.intern(given)),
        };
        let site = &mut self.out[id];
        site.name = given.unwrap_or(site.name);
        site.is_set = found.has(QueryFlags::ASSIGNED_TO);
        if found.has(QueryFlags::MACRO) {
            site.want = WantedKind::Macro;
        } else if found.has(QueryFlags::MENTION) {
            site.want = WantedKind::Function;
        } else if let Some(arity) = source.part(found, Part::Arity).and_then(|it| source.text_of(it).parse().ok()) {
            site.want = WantedKind::Arity(arity);
        } else if !settings.kinds.is_empty() {
            site.want = WantedKind::of_kinds(settings.kinds.iter().copied().map(kind_of));
            site.role = Role::Reference;
        }
        Expr::Site(id)
    }

    /// Any method of the receiver whose name starts with the `@key`, or else the `@value`.
    pub(super) fn prefixed(&mut self, found: &'a Match<'a>) -> Expr {
        let owner = self.source.part(found, Part::Object).and_then(|object| self.type_whose_receiver_is(object));
        let key = self.source.part(found, Part::Key).map_or("", |key| self.source.text_of(self.picked(found, key)));
        let prefix = key.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
        let members = owner.and_then(|owner| self.out[owner].inner).filter(|_| prefix.len() >= MIN_PREFIX_BYTES);
        let Some(members) = members else { return Expr::Unknown };
        // The type keeps the prefix as a member, where its subtypes will find it.
        let (name, prefix) = (self.out.intern(PREFIXED), self.out.intern(prefix));
        let marker = self.out.add_def(found.node, DefKind::Alias, name, members);
        self.out[marker].method = Some(prefix);
        let methods = self.out.add_expr(ExprNode::Prefixed(marker));
        let fallback = self.source.part(found, Part::Value).map(|fallback| self.lower(fallback));
        self.out.either(std::iter::once(methods).chain(fallback).collect())
    }
}
