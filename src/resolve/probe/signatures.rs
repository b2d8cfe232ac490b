//! All that a call could run, before any overload is chosen.

use crate::ir::facts::{DefId, DefKind, Expr, ExprId, ExprNode, Name, Site, SiteId};
use crate::resolve::calls::{self, Call, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs, File};
use crate::resolve::types;
use crate::resolve::value::{Applied, Candidate, NameQuery, Value};

/// One way in which something can be called.
pub struct Signature<'p> {
    /// A function, or a type that is constructed without one.
    pub(super) callee: Candidate<'p>,
    /// `None` for a type whose constructor may come from a library.
    pub(super) parameters: Option<Defs<'p>>,
}

impl<'p> Signature<'p> {
    pub(super) fn of(function: Candidate<'p>) -> Self {
        Self { parameters: Some(written_parameters(&function)), callee: function }
    }

    fn generated(class: DefRef<'p>, parameters: Option<Defs<'p>>) -> Self {
        Self { callee: Candidate::plain(class), parameters }
    }

    pub fn definition(&self) -> (&'p File, DefId) {
        (self.callee.def.file().read_all(), self.callee.def.id())
    }
}

/// Empty unless all that the call at a site could run is the project's.
pub fn at<'p>(cx: &Context<'p>, site: &Site, overloads: &[Candidate<'p>]) -> Vec<Signature<'p>> {
    let Some(call) = Call::of(cx.home(), site) else { return Vec::new() };
    let is_function =
        |it: &&Candidate| matches!(it.def.kind(), DefKind::Function | DefKind::Constructor | DefKind::Macro);
    let mut signatures: Vec<_> = overloads.iter().filter(is_function).cloned().map(Signature::of).collect();
    let is_overloaded = !signatures.is_empty() && cx.spec.types.overloading;
    for callee in types::eval(cx, call.file, call.callee).iter() {
        match callee {
            Value::Function(function) => signatures.push(Signature::of(Candidate::clone(function))),
            Value::Type(made) => signatures.extend(constructors(cx, made)),
            Value::Instance(made) if call.constructs => signatures.extend(constructors(cx, made)),
            Value::Instance(_) => signatures.extend(calls::call_method(cx, callee).map(Signature::of)),
            Value::Super(own) => {
                if let Some(Value::Instance(parent)) = types::ancestors(cx, *own).first() {
                    signatures.extend(constructors(cx, parent));
                }
            }
            // A module may be called for what it is as a whole, which is among the callees too.
            Value::Module(_) => {}
            // The resolver gives up on overloads of which none fits.
            _ if is_overloaded => {}
            _ => return Vec::new(),
        }
    }
    if signatures.iter().any(|signature| signature.callee.def.is_stub()) { Vec::new() } else { signatures }
}

fn constructors<'p>(cx: &Context<'p>, made: &Applied<'p>) -> Vec<Signature<'p>> {
    let class = made.def;
    if let Some(fields) = constructor_fields(cx, class) {
        return vec![Signature::generated(class, Some(fields))];
    }
    let has_parameters = class.parameters().len() > 0;
    let own = types::own_members(cx, class, class.name()).into_iter().filter(|def| def.kind() == DefKind::Constructor);
    let mut written: Vec<_> = own.chain(has_parameters.then_some(class)).map(Candidate::plain).collect();
    for name in &cx.spec.types.constructors {
        let named = types::member(cx, &Value::Instance(made.clone()), NameQuery::function(Name::new(name), cx.home()));
        written.extend(named.found.into_iter().filter(|found| found.def.kind().is_callable() && !found.def.is_stub()));
    }
    let mut signatures: Vec<_> = written.into_iter().map(Signature::of).collect();
    // A record's header lists the fields that its canonical constructor takes.
    let mut components: Defs = class.members().into_iter().filter(|member| member.is_component()).collect();
    components.sort_by_key(|component| component.at());
    if !has_parameters && !components.is_empty() {
        signatures.push(Signature::generated(class, Some(components)));
    } else if signatures.is_empty() {
        let is_plain =
            class.kind() == DefKind::Class && class.supertypes().is_empty() && decorators(class).next().is_none();
        signatures.push(Signature::generated(class, is_plain.then(Defs::new)));
    }
    signatures
}

/// The fields that a generated constructor takes, as a dataclass's does, the inherited ones first.
fn constructor_fields<'p>(cx: &Context<'p>, class: DefRef<'p>) -> Option<Defs<'p>> {
    let markers = &cx.spec.changes.field_constructors;
    let is_marker = |name: Name| markers.iter().any(|marker| marker == name.text);
    let is_marked = |class: DefRef<'p>| {
        let parents = class.supertypes().iter().filter_map(|&parent| class.file().head_of(parent));
        decorators(class).chain(parents).any(|site| is_marker(class.file().name(class.file().site(site).name)))
    };
    let is_written = |name: &String| class.bound_inside(Name::new(name)).next().is_some();
    if markers.is_empty() || cx.spec.types.constructors.iter().any(is_written) || !is_marked(class) {
        return None;
    }
    let mut fields = Defs::new();
    for holder in types::ancestors(cx, class).iter().rev().chain([&Value::instance_of(class)]) {
        let holder = match holder.class() {
            Some(holder) if is_marked(holder) => holder,
            None if !holder.library_type().is_some_and(is_marker) => return None,
            _ => continue,
        };
        let mut own = holder.members();
        own.retain(|member| member.kind() == DefKind::Field && member.declared().is_some());
        fields.retain(|inherited| own.iter().all(|field| field.name() != inherited.name()));
        fields.extend(own);
    }
    Some(fields)
}

/// The sites that name what a definition is passed to where it is written.
fn decorators(def: DefRef<'_>) -> impl Iterator<Item = SiteId> {
    let facts = def.file().facts();
    let takes_it = move |node: &ExprNode| matches!(node, ExprNode::Call { arguments, .. } if arguments[..] == [Expr::Def(def.id())]);
    (0..)
        .map(ExprId)
        .zip(&facts.expr_nodes)
        .filter(move |(_, node)| takes_it(node))
        .filter_map(|(id, _)| facts.called_site(id))
}
