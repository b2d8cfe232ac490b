//! Whether a value of unknown type comes out of a library's code.

use crate::ir::facts::{DefKind, Expr, ExprNode, Lookup, Site, SiteId};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key};
use crate::resolve::value::Value;
use crate::resolve::{names, types};

/// Calls, members and variables that a value is followed back through, on all its ways together.
const MAX_STEPS: u32 = 24;

/// Whether the object of a member site, of which the values `known` lack the member, has it from a library's code: as
/// what a library's method returns, as what is taken out of that, or through a base class that a library makes.
pub fn is_on_library_value<'p>(cx: &Context<'p>, file: FileRef<'p>, site: &Site, known: &[Value<'p>]) -> bool {
    let mut search = OriginSearch { cx, steps: 0 };
    matches!(site.lookup, Lookup::Member(object) if search.is_library(file, object))
        || known.iter().filter_map(Value::class).any(|class| search.has_library_base(class))
}

struct OriginSearch<'a, 'p> {
    cx: &'a Context<'p>,
    steps: u32,
}

impl<'p> OriginSearch<'_, 'p> {
    fn is_library(&mut self, file: FileRef<'p>, value: Expr) -> bool {
        self.steps += 1;
        match value {
            _ if self.steps > MAX_STEPS => false,
            Expr::Site(id) => self.names_library_value(file, id),
            Expr::Node(id) => match *file.node(id) {
                // A library may hand back one of the project's classes or functions, to be called later.
                ExprNode::Call { callee: Expr::Site(callee), .. } if self.is_variable(file, callee) => false,
                ExprNode::Call { callee: inner, .. }
                | ExprNode::Element(inner)
                | ExprNode::Index { base: inner, .. }
                | ExprNode::Slice { of: inner, .. }
                | ExprNode::Part { tuple: inner, .. }
                | ExprNode::ResultOf { object: inner, .. } => self.is_library(file, inner),
                ExprNode::Either(ref alternatives) => {
                    let mut values = alternatives.iter().filter(|&&it| it != Expr::Nothing).peekable();
                    values.peek().is_some() && values.all(|&it| self.is_library(file, it))
                }
                _ => false,
            },
            _ => false,
        }
    }

    fn is_variable(&self, file: FileRef<'p>, id: SiteId) -> bool {
        names::candidates(self.cx, file, id).defs().any(|def| def.kind().holds_a_value())
    }

    fn names_library_value(&mut self, file: FileRef<'p>, id: SiteId) -> bool {
        let (cx, site) = (self.cx, file.site(id));
        let candidates = names::candidates(cx, file, id);
        if !candidates.found.is_empty() {
            return candidates.defs().any(|def| self.gives_library_value(def));
        }
        let is_library = candidates.others.iter().any(|it| matches!(it, Value::Library(_)));
        let Lookup::Member(object) = site.lookup else { return is_library };
        let receivers = types::eval(cx, file, object);
        if is_library {
            // The language's own containers give back what the project has put into them.
            return !receivers.iter().filter_map(Value::class).any(DefRef::is_stub);
        }
        // A class of the project that has no library's base makes its fields itself, perhaps at run time.
        receivers.iter().all(Value::is_unknown) && self.is_undefined_field(file, site) || self.is_library(file, object)
    }

    /// As in `class Users(Manager.from_queryset(Rows))`, where the base is unknown.
    fn has_library_base(&mut self, class: DefRef<'p>) -> bool {
        let ancestors = types::ancestors(self.cx, class);
        let mut classes = std::iter::once(class).chain(ancestors.iter().filter_map(Value::class));
        ancestors.iter().any(Value::is_unknown)
            && classes.any(|class| class.supertypes().iter().any(|&base| self.is_library(class.file(), base)))
    }

    fn gives_library_value(&mut self, def: DefRef<'p>) -> bool {
        let has_value = def.kind().holds_a_value() || matches!(def.kind(), DefKind::Function | DefKind::Property);
        has_value && !def.is_stub() && def.value().is_some_and(|value| self.is_library(def.file(), value))
    }

    /// No class of the project has the field, so a library must have made it.
    fn is_undefined_field(&self, file: FileRef<'p>, site: &Site) -> bool {
        let (db, name) = (self.cx.db, file.name(site.name));
        let is_published = [Key::member, Key::flows].iter().any(|key| db.is_published(key(file.adapter(), name.hash)));
        site.call.is_none() && !is_published && file.members_named(name).len() == 0
    }
}
