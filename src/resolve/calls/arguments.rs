//! What a call could run, and whether its arguments fit that. Only their number and names count, not their types.

use super::overloads::takes;
use super::{Call, written_parameters};
use crate::ir::facts::{DefId, DefKind, Expr, ExprId, ExprNode, Flags, Lookup, Name, SiteId, WantedKind};
use crate::language::spec::Arguments;
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::{Defs, NameQuery};
use crate::resolve::value::{Applied, Candidate, DefRef, Value};

/// One way in which something can be called.
pub struct Signature<'p> {
    /// A function, or a type that is constructed without one.
    callee: Candidate<'p>,
    /// `None` for a type whose constructor may come from a library.
    parameters: Option<Defs<'p>>,
}

impl<'p> Signature<'p> {
    pub fn of(function: Candidate<'p>) -> Self {
        Self { parameters: Some(written_parameters(&function)), callee: function }
    }

    pub fn definition(&self) -> (&'p File, DefId) {
        (self.callee.def.file, self.callee.def.id)
    }

    /// Whether it accepts the arguments of the call at a site, which may be in another version of the project.
    pub fn accepts(&self, file: &'p File, site: SiteId, rule: Arguments) -> bool {
        let call = file.facts[site].call.and_then(|id| Call::at(file, id));
        let Some((call, parameters)) = call.zip(self.parameters.as_ref()) else { return true };
        let types = &file.adapter.spec.types;
        if types.labels {
            return takes(&self.callee, call);
        }
        let (mut arguments, mut parameters) = (call.arguments, &parameters[..]);
        if let ([others @ .., closure], [rest @ .., last]) = (arguments, parameters)
            && types.trailing_closures
            && call.is_closure(*closure)
            && !last.is(Flags::VARIADIC)
            && Given::by(call, others).fits(rest, rule, false)
        {
            (arguments, parameters) = (others, rest);
        }
        let mut given = Given::by(call, arguments);
        // A bare `super` passes on the arguments of its method.
        let is_super = matches!(file.facts[site].lookup, Lookup::Member(Expr::Super(_)));
        given.has_spread |= rule == Arguments::Ruby && is_super && arguments.is_empty();
        // A field that is only named in a constructor's calls takes no position.
        let has_fields = parameters.iter().any(|parameter| parameter.kind == DefKind::Field);
        given.fits(parameters, rule, rule == Arguments::Ruby || has_fields)
    }
}

/// A call's arguments.
#[derive(Default)]
struct Given<'p> {
    positional: usize,
    /// How many of those come before the first keyword.
    leading: usize,
    keywords: Vec<&'p str>,
    has_spread: bool,
}

impl<'p> Given<'p> {
    fn by(call: Call<'p>, arguments: &[Expr]) -> Self {
        let mut given = Self::default();
        for &argument in arguments {
            match call.expr_node(argument) {
                Some(&ExprNode::Keyword { name, .. }) => given.keywords.push(call.file.facts.name(name).text),
                Some(ExprNode::Spread(_)) => given.has_spread = true,
                _ => {
                    given.positional += 1;
                    given.leading += usize::from(given.keywords.is_empty());
                }
            }
        }
        given
    }

    fn fits(mut self, parameters: &[DefRef], rule: Arguments, required_come_first: bool) -> bool {
        let is_required = |it: &DefRef| !it.is(Flags::OPTIONAL | Flags::VARIADIC) && it.value.is_none();
        if rule == Arguments::Ruby
            && !parameters.iter().any(|it| it.is(Flags::KEYWORD_ONLY))
            && !self.keywords.is_empty()
        {
            self.positional += 1;
            self.keywords.clear();
        }
        let gathers = |it: &DefRef| it.is(Flags::VARIADIC) && (it.is(Flags::KEYWORD_ONLY) || rule == Arguments::Php);
        let mut open = parameters.to_vec();
        let ordered =
            parameters.iter().take_while(|it| !it.is(Flags::VARIADIC | Flags::KEYWORD_ONLY) && !required_come_first);
        let taken: Vec<_> = ordered.take(self.leading).collect();
        for keyword in &self.keywords {
            let is_meant = |it: &DefRef| {
                let has_keyword =
                    !it.is(Flags::POSITIONAL_ONLY) && (rule != Arguments::Ruby || it.is(Flags::KEYWORD_ONLY));
                has_keyword && !gathers(it) && it.name().text.trim_start_matches('$') == *keyword
            };
            match open.iter().position(is_meant) {
                Some(at) if !taken.contains(&&open[at]) => drop(open.remove(at)),
                None if parameters.iter().any(gathers) => {}
                _ => return false,
            }
        }
        let (named, ordered): (Vec<_>, Vec<_>) = open.into_iter().partition(|it| it.is(Flags::KEYWORD_ONLY));
        let is_open = rule == Arguments::Php || ordered.iter().any(|it| it.is(Flags::VARIADIC));
        let needed = if required_come_first || is_open && rule != Arguments::Php {
            ordered.iter().filter(|it| is_required(it)).count()
        } else {
            ordered.iter().rposition(is_required).map_or(0, |last| last + 1)
        };
        (is_open || self.positional <= ordered.len())
            && (self.has_spread || self.positional >= needed && !named.iter().any(is_required))
    }
}

/// All that the call at a site could run, before any overload is chosen. Empty unless all of it is the project's.
pub fn signatures_at<'p>(linker: &mut Linker<'p>, id: SiteId, overloads: &[Candidate<'p>]) -> Vec<Signature<'p>> {
    let file = linker.file;
    let Some(call) = file.facts[id].call.and_then(|call| Call::at(file, call)) else { return Vec::new() };
    let functions = overloads
        .iter()
        .filter(|found| matches!(found.def.kind, DefKind::Function | DefKind::Constructor | DefKind::Macro));
    let mut signatures: Vec<_> = functions.cloned().map(Signature::of).collect();
    let is_overloaded = !signatures.is_empty() && linker.rules.types.overloading;
    for callee in linker.eval(file, call.callee).iter() {
        match callee {
            Value::Function(function) => signatures.push(Signature::of(Candidate::clone(function))),
            Value::Type(made) => signatures.extend(constructors(linker, made)),
            Value::Instance(made) if call.constructs => signatures.extend(constructors(linker, made)),
            Value::Instance(_) => signatures.extend(linker.call_method(callee).map(Signature::of)),
            Value::Super(own) => {
                if let Some(Value::Instance(parent)) = linker.ancestors(*own).first() {
                    signatures.extend(constructors(linker, parent));
                }
            }
            // A module may be called for what it is as a whole, which is among the callees too.
            Value::Module(_) => {}
            // The linker gives up on overloads of which none fits.
            _ if is_overloaded => {}
            _ => return Vec::new(),
        }
    }
    if signatures.iter().any(|signature| signature.callee.def.is_stub()) { Vec::new() } else { signatures }
}

fn constructors<'p>(linker: &mut Linker<'p>, made: &Applied<'p>) -> Vec<Signature<'p>> {
    let class = made.def;
    if let Some(fields) = constructor_fields(linker, class) {
        return vec![Signature { callee: Candidate::plain(class), parameters: Some(fields) }];
    }
    let own = linker.own_members(class, class.name()).into_iter().filter(|def| def.kind == DefKind::Constructor);
    let mut all: Vec<_> = own.chain((!class.parameters.is_empty()).then_some(class)).map(Candidate::plain).collect();
    for name in &linker.rules.types.constructors {
        let query = NameQuery { name: Name::new(name), want: WantedKind::Function, from: linker.file };
        let named = linker.member(&Value::Instance(made.clone()), query).found;
        all.extend(named.into_iter().filter(|found| found.def.kind.is_callable() && !found.def.is_stub()));
    }
    // A record's header lists the fields that its canonical constructor takes.
    let mut components: Defs = linker.members_written_in(class).into_iter().collect();
    components.retain(|it| it.is_component());
    if class.parameters.is_empty() && !components.is_empty() {
        components.sort_by_key(|it| it.at);
        let canonical = Signature { callee: Candidate::plain(class), parameters: Some(components) };
        return all.into_iter().map(Signature::of).chain([canonical]).collect();
    }
    if all.is_empty() {
        let is_plain =
            class.kind == DefKind::Class && class.supertypes.is_empty() && decorators(class).next().is_none();
        return vec![Signature { callee: Candidate::plain(class), parameters: is_plain.then(Defs::new) }];
    }
    all.into_iter().map(Signature::of).collect()
}

/// The fields that a generated constructor takes, the inherited ones first.
fn constructor_fields<'p>(linker: &mut Linker<'p>, class: DefRef<'p>) -> Option<Defs<'p>> {
    let rules = linker.rules;
    let is_marker = |name: &str| rules.changes.field_constructors.iter().any(|marker| marker == name);
    let is_marked = |class: DefRef<'p>| {
        let facts = &class.file.facts;
        let parents = class.get().supertypes.iter().filter_map(|&parent| facts.head_of(parent));
        decorators(class).chain(parents).any(|site| is_marker(facts.name(facts[site].name).text))
    };
    let is_own = |name: &String| class.inner.is_some_and(|it| !class.file.facts.bound(it, Name::new(name)).is_empty());
    if rules.changes.field_constructors.is_empty() || rules.types.constructors.iter().any(is_own) || !is_marked(class) {
        return None;
    }
    let mut fields = Defs::new();
    let ancestors = linker.ancestors(class);
    for holder in ancestors.iter().rev().chain([&Value::Instance(Applied::bare(class))]) {
        let holder = match holder {
            Value::Instance(holder) if is_marked(holder.def) => holder.def,
            Value::Instance(_) => continue,
            library if library.library_type().is_some_and(|name| is_marker(name.text)) => continue,
            _ => return None,
        };
        let mut own = linker.members_written_in(holder);
        own.retain(|member| member.kind == DefKind::Field && member.declared.is_some());
        fields.retain(|inherited| own.iter().all(|field| field.name() != inherited.name()));
        fields.extend(own);
    }
    Some(fields)
}

/// The sites that name what a definition is passed to where it is written.
fn decorators(def: DefRef<'_>) -> impl Iterator<Item = SiteId> {
    let facts = &def.file.facts;
    let calls = facts.expr_nodes.iter().enumerate().filter(move |(_, expr_node)| {
        matches!(expr_node, ExprNode::Call { arguments, .. } if arguments[..] == [Expr::Def(def.id)])
    });
    calls.filter_map(|(at, _)| facts.called_site(ExprId(at as u32)))
}
