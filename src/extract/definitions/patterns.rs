//! Takes a pattern apart into the names that it binds, each with its share of the value.

use super::drafts::Draft;
use crate::extract::builder::Builder;
use crate::extract::expressions::MAX_DEPTH;
use crate::extract::matches::{Match, Node};
use crate::ir::facts::{DefId, Expr, ExprNode, Lookup};
use crate::language::vocabulary::{Construct, DefKind, Flags, Part};

impl<'a> Builder<'a> {
    pub fn bind_pattern(&mut self, draft: &Draft<'a>, pattern: Node, declared: Option<Expr>, value: Option<Expr>) {
        let (core, flags) = self.core_of(pattern);
        let is_name = self.explanation(core).is_some_and(|found| found.construct == Construct::Reference);
        let first_name = self.facts.defs.len();
        if draft.kind == DefKind::Parameter && !is_name {
            // The parameter keeps its place in the list, and the names take from it.
            let whole = self.bind_name(draft, None, self.scope_at(pattern.start), declared, value);
            self.take_apart(draft, pattern, None, Some(Expr::Def(whole)));
            self.facts.defs[whole.0 as usize + 1..].iter_mut().for_each(|name| name.kind = DefKind::Variable);
        } else {
            self.take_apart(draft, pattern, declared, value);
            self.facts.defs[first_name..].iter_mut().for_each(|name| name.flags |= flags);
        }
    }

    fn take_apart(&mut self, draft: &Draft<'a>, pattern: Node, declared: Option<Expr>, value: Option<Expr>) {
        let Some(found) = self.explanation(pattern).filter(|_| self.depth < MAX_DEPTH) else { return };
        self.depth += 1;
        match found.construct {
            Construct::Reference => self.bind_leaf(draft, pattern, declared, value),
            Construct::Member => self.bind_field(draft, found, declared, value),
            Construct::Same | Construct::Either => {
                for inner in self.parts(found, Part::Value) {
                    self.take_apart(draft, inner, declared, value);
                }
            }
            _ => {
                let whole = declared.map(|declared| self.expr_node(ExprNode::Instance(declared)));
                self.take_apart_whole(draft, found, whole.or(value).unwrap_or(Expr::Unknown));
            }
        }
        self.depth -= 1;
    }

    fn take_apart_whole(&mut self, draft: &Draft<'a>, found: &'a Match<'a>, whole: Expr) {
        let matches = self.matches;
        let inner = matches.parts(found, if found.construct == Construct::Call { Part::Argument } else { Part::Value });
        let name = matches.part(found, Part::Name).filter(|_| found.construct == Construct::Keyword);
        let named_type = matches.part(found, Part::Type).or_else(|| matches.part(found, Part::Callee));
        let named_type = named_type.map(|node| self.lower(node));
        // The pattern is no call, whatever it looks like.
        if let Some(index) = self.expressions[found.node.id as usize] {
            self.lowered[index as usize] = Some(Expr::Unknown);
        }

        let mut is_after_rest = false;
        let mut inner = inner.peekable();
        if let Some(name) = name.filter(|_| inner.peek().is_none()) {
            let field = self.site(name, Lookup::Member(whole));
            return self.bind_leaf(draft, name, None, Some(field));
        }
        for (index, node) in inner.enumerate() {
            is_after_rest |= self.explanation(node).is_some_and(|found| found.construct == Construct::Spread);
            let share = match (found.construct, name, named_type) {
                (Construct::Keyword, Some(name), _) => self.site(name, Lookup::Member(whole)),
                (Construct::Cast, _, Some(named_type)) => self.expr_node(ExprNode::Instance(named_type)),
                _ if is_after_rest => Expr::Unknown,
                (Construct::Tuple, ..) => self.expr_node(ExprNode::Part { tuple: whole, index: index as u32 }),
                (Construct::Call, _, Some(constructor)) => {
                    let field = self.ordinal(index);
                    self.expr_node(ExprNode::Payload { constructor, value: whole, field })
                }
                _ => Expr::Unknown,
            };
            self.take_apart(draft, node, None, Some(share));
        }
    }

    fn bind_leaf(&mut self, draft: &Draft<'a>, name: Node, declared: Option<Expr>, value: Option<Expr>) {
        if self.spec.scopes.capitalised_constants && self.source(name).starts_with(char::is_uppercase) {
            return;
        }
        // A qualified name gives a value to what is declared elsewhere.
        if draft.kind != DefKind::Alias && self.prefixes.innermost(name.start).is_some() {
            return;
        }
        // An assignment to a variable that is declared elsewhere is also a use of it.
        self.claimed[name.start as usize] |= !draft.flags.contains(Flags::REASSIGNS);
        self.bind_name(draft, Some(name), self.scope_at(name.start), declared, value);
    }

    /// An assignment to a member of the receiver defines a field.
    fn bind_field(&mut self, draft: &Draft<'a>, member: &Match, declared: Option<Expr>, value: Option<Expr>) {
        let name = self.matches.part(member, Part::Name).filter(|_| draft.flags.contains(Flags::MEMBER));
        let owner = self.matches.part(member, Part::Object).and_then(|object| self.type_of_receiver(object));
        let (Some(name), Some(members)) = (name, owner.and_then(|owner| self.facts[owner].inner)) else { return };
        let field = self.define(draft, DefKind::Field, Some(name), members);
        let field = &mut self.facts[field];
        (field.declared, field.value, field.flags) = (declared, value, Flags::MEMBER);
    }

    /// The type whose receiver `object` is, if it is one.
    pub fn type_of_receiver(&mut self, object: Node) -> Option<DefId> {
        let receiver = match self.lower(object) {
            Expr::Site(site) if matches!(self.facts[site].lookup, Lookup::Lexical) => {
                let with_receiver = |method: DefId| Some((self.facts[method].inner?, self.implicit_receiver(method)?));
                let (scope, receiver) = self.owners_around(object.start).find_map(with_receiver)?;
                (self.first_parameters.get(&scope) == Some(&self.facts[site].name)).then_some(receiver)?
            }
            receiver => receiver,
        };
        match receiver {
            Expr::This(owner) | Expr::ThisType(owner) => Some(owner),
            _ => None,
        }
    }
}
