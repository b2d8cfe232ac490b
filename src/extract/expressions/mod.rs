//! Lowers syntax nodes to expressions, with a site for each name in them.
//!
//! This is no step of its own: definitions, uses and rules each ask the one [`Lowerer`] for the nodes that they hold. A
//! node is lowered at most once, so no name gives two sites.

mod calls;
mod elements;
mod keys;
mod names;
mod narrowings;
pub mod receivers;

use rustc_hash::FxHashMap;

use super::source::{Match, Node, Source};
use super::strategies::ruby_bare_names::BareNames;
use super::writer::Writer;
use crate::ir::facts::{DefId, Expr, ExprNode, Lookup, NameId};
use crate::language::pattern::NodeId;
use crate::language::spec::Strategy;
use crate::language::vocabulary::{Construct, Part, QueryFlags};
pub use calls::shorthand_in;
use elements::Overwrites;
pub use elements::holes_before;
use keys::Declarations;
use narrowings::Narrowings;
use receivers::Receivers;

/// Bounds the stack. What lies deeper in an expression still gives its sites, but tells nothing to the rest.
pub const MAX_DEPTH: u32 = 200;
/// A call just above [`MAX_DEPTH`] still needs the name that it calls, so names may go deeper.
const MAX_NAME_DEPTH: u32 = 2 * MAX_DEPTH;

pub struct Lowerer<'a> {
    pub out: Writer<'a>,
    pub receivers: Receivers,
    source: &'a Source<'a>,
    bare_names: BareNames<'a>,
    narrowings: Narrowings<'a>,
    declarations: Declarations,
    overwrites: Overwrites<'a>,
    /// The definitions that open a scope, by node. Some are expressions too, as closures are.
    defined_by: FxHashMap<NodeId, DefId>,
    /// By the index of a match.
    lowered: Vec<Option<Expr>>,
    depth: u32,
}

impl<'a> Lowerer<'a> {
    pub fn new(out: Writer<'a>, bare_names: BareNames<'a>, defined_by: FxHashMap<NodeId, DefId>) -> Self {
        let source = out.source();
        let (narrowings, lowered) = (Narrowings::find(source), vec![None; source.matches().len()]);
        let (receivers, declarations, overwrites) = Default::default();
        Self { out, receivers, source, bare_names, narrowings, declarations, overwrites, defined_by, lowered, depth: 0 }
    }

    /// The function, type or module that a node defines.
    pub fn definition_of(&self, node: Node) -> Option<DefId> {
        self.defined_by.get(&node.id).copied()
    }

    pub fn lower(&mut self, node: Node) -> Expr {
        let Some(index) = self.source.expression_index(node) else {
            return self.definition_of(node).map_or(Expr::Unknown, Expr::Def);
        };
        if let Some(known) = self.lowered[index] {
            return known;
        }
        let found = &self.source.matches()[index];
        let is_name = matches!(found.construct, Construct::Reference | Construct::TypeReference | Construct::Member);
        if self.depth >= if is_name { MAX_NAME_DEPTH } else { MAX_DEPTH } {
            return Expr::Unknown;
        }
        // A query may name a node as a part of itself.
        self.lowered[index] = Some(Expr::Unknown);
        self.depth += 1;
        let expr = self.lower_match(found);
        self.depth -= 1;
        self.lowered[index] = Some(expr);
        expr
    }

    /// What a node has been lowered to. `None` for one that is no use of anything, such as a definition's name.
    pub fn lowered(&self, node: Node) -> Option<Expr> {
        self.lowered[self.source.expression_index(node)?]
    }

    pub fn lower_type(&mut self, node: Node) -> Expr {
        let expr = self.lower(node);
        self.out.mark_as_type(expr);
        expr
    }

    /// Unknown if the match has no such part.
    pub fn lower_part(&mut self, found: &Match, part: Part) -> Expr {
        let node = self.source.parts(found, part).find(|&node| !self.source.is_ignored(node));
        node.map_or(Expr::Unknown, |node| self.lower(node))
    }

    /// Keeps a node from being read as the expression that it looks like.
    pub fn skip(&mut self, node: Node) {
        if let Some(index) = self.source.expression_index(node) {
            self.lowered[index] = Some(Expr::Unknown);
        }
    }

    /// The type whose receiver `object` is, if it is one.
    pub fn type_whose_receiver_is(&mut self, object: Node) -> Option<DefId> {
        let value = self.lower(object);
        self.receivers.type_whose_receiver_is(&self.out, value, object.start)
    }

    fn lower_parts(&mut self, found: &Match, part: Part) -> Box<[Expr]> {
        self.source.listed_parts(found, part).into_iter().map(|node| self.lower(node)).collect()
    }

    /// With the type that a test has shown the value to have, if any.
    fn lower_narrowed(&mut self, node: Node) -> Expr {
        let value = self.lower(node);
        let Some(to) = self.narrowings.type_of(self.source, node) else { return value };
        let to = self.lower(to);
        self.out.add_expr(ExprNode::Narrowed { value, to })
    }

    fn lower_match(&mut self, found: &'a Match<'a>) -> Expr {
        let node = found.node;
        match found.construct {
            Construct::Reference if self.source.is_in_typing(node.start) => Expr::Unknown,
            Construct::Reference if self.bare_names.is_call(&self.out, found) => self.call(found),
            Construct::Reference => self.reference(found, node),
            Construct::TypeReference => {
                let reference = self.reference(found, node);
                self.out.mark_as_type(reference);
                reference
            }
            Construct::Member => self.member(found),
            Construct::Call => self.call(found),
            Construct::Prefixed => self.prefixed(found),
            Construct::Provided if found.has(QueryFlags::AS_TYPE) => {
                let provided = self.compound(found).map_or(Expr::Unknown, |provided| self.out.add_expr(provided));
                self.out.add_expr(ExprNode::TypeOf(provided))
            }
            Construct::ModuleSpecifier => self.use_of(found, node, Lookup::Module),
            Construct::ThisModule => {
                let as_type =
                    self.out.type_around(node.start).filter(|_| self.source.spec.uses(Strategy::ZigFileStructs));
                as_type.map_or(Expr::Module(self.out.scope_at(node.start), 0), Expr::Def)
            }
            Construct::ParentModule => Expr::Module(self.out.scope_at(node.start), 1),
            Construct::This => receivers::lower_self(&mut self.out, found),
            Construct::Super => self.receivers.lower_super(&self.out, found),
            Construct::Same if found.has(QueryFlags::BY_REFERENCE) => {
                let value = self.lower_part(found, Part::Value);
                self.out.add_expr(ExprNode::ByReference(value))
            }
            Construct::Same => self.lower_part(found, Part::Value),
            Construct::Nothing => Expr::Nothing,
            Construct::Either => {
                let alternatives = self.lower_parts(found, Part::Value);
                self.out.either(alternatives.into())
            }
            Construct::Builtin => self.builtin(found),
            _ => self.compound(found).map_or(Expr::Unknown, |compound| self.out.add_expr(compound)),
        }
    }

    /// The constructs that each give one [`ExprNode`] of their parts.
    fn compound(&mut self, found: &'a Match<'a>) -> Option<ExprNode> {
        Some(match found.construct {
            Construct::Keyword => {
                let name = self.source.part(found, Part::Name).map_or(NameId::NONE, |name| self.out.name_at(name));
                ExprNode::Keyword { name, value: self.lower_part(found, Part::Value) }
            }
            Construct::Spread => ExprNode::Spread(self.lower_part(found, Part::Value)),
            Construct::TypeOf => ExprNode::TypeOf(self.lower_part(found, Part::Value)),
            Construct::Element => ExprNode::Element(self.lower_part(found, Part::Value)),
            Construct::Tuple => ExprNode::Tuple(self.lower_parts(found, Part::Value)),
            Construct::Index => self.index(found),
            Construct::Cast => {
                let written = self.source.part(found, Part::Type);
                ExprNode::Instance(written.map_or(Expr::Unknown, |written| self.lower_type(written)))
            }
            Construct::Literal => self.literal(found),
            Construct::Provided => ExprNode::Provided(self.signal(found)?),
            _ => return None,
        })
    }

    fn builtin(&mut self, found: &'a Match<'a>) -> Expr {
        let name = found.settings.library_type.as_deref().unwrap_or(self.source.text_of(found.node));
        let (base, arguments) = (Expr::Builtin(self.out.intern(name)), self.lower_parts(found, Part::Argument));
        if arguments.is_empty() { base } else { self.out.add_expr(ExprNode::Index { base, arguments }) }
    }
}
