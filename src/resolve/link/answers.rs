//! Makes edges of an answer from someone who knows more, such as a compiler.
//!
//! The answer only says what a site names. Which constructor runs, and below which type a call dispatches, is still
//! worked out here.

use serde::{Deserialize, Serialize};

use super::targets::{add_library_call, is_only_made_exactly, resolution_of, resolve};
use crate::base::{Evidence, LibraryName, Likeness, Role, SymbolId, Via};
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Name, ScopeId, Site, SiteId};
use crate::language::spec::LibraryDispatch;
use crate::resolve::calls::{self, Call};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::resolution::{Outcome, Resolution, Target};
use crate::resolve::value::{Candidate, Candidates, LibraryKind, NameQuery, Value};
use crate::resolve::{names, types};

/// A type that a server has named.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TypeName {
    Project(SymbolId),
    Library(LibraryName),
}

impl TypeName {
    pub fn symbol(&self) -> Option<SymbolId> {
        if let Self::Project(symbol) = self { Some(*symbol) } else { None }
    }
}

/// `receiver` is the type of the site's object, if the server has named that too.
pub fn resolve_as<'p>(cx: &Context<'p>, id: SiteId, symbols: &[SymbolId], receiver: Option<&TypeName>) -> Resolution {
    let (file, site) = (cx.home(), cx.home().site(id));
    let (ours, mut candidates) = (names::candidates(cx, file, id), Candidates::default());
    for def in symbols.iter().filter_map(|&symbol| cx.db.definition(symbol)) {
        let def = if def.kind().is_callable() { calls::body_of(cx, def).unwrap_or(def) } else { def };
        // The declarations may know the receiver more exactly than the type that has the member.
        let mut known = ours.found.iter().filter(|it| it.def.canonical() == def && !ours.others.is_guess).peekable();
        if known.peek().is_none() {
            let is_below_owner =
                |class: &DefRef<'p>| def.owner().is_some_and(|owner| types::is_subtype(cx, *class, owner));
            // An object literal is known only below the interface that declares the method.
            let holds_literals = |class: &DefRef| cx.spec.has_keys_as_members() && class.is(Flags::STRUCTURAL);
            let named = receiver.and_then(|named| class_named(cx, named));
            let named = named.filter(|class| is_below_owner(class) && !holds_literals(class));
            let receiver = presumed_receiver(cx, site, def).map(|any| named.map_or(any, Value::instance_of));
            candidates.found.push(Candidate { receiver, ..Candidate::plain(def) });
        }
        candidates.found.extend(known.cloned());
    }
    // In a template, a server can only list the overloads.
    if cx.spec.types.overloading {
        candidates = calls::choose_overload(cx, candidates, Call::of(file, site));
    }
    // A server that names only the constructor still means the type that is written.
    if !candidates.is_empty() && candidates.defs().all(|def| def.kind() == DefKind::Constructor) {
        candidates.found.extend(ours.found.iter().filter(|found| !found.def.kind().is_callable()).cloned());
    }
    resolution_of(cx, site, &candidates)
}

/// `stem` is that of the library's file which has the member, and `receiver` the type of the site's object.
pub fn resolve_outside<'p>(cx: &Context<'p>, id: SiteId, stem: &str, receiver: Option<&TypeName>) -> Resolution {
    let (file, site) = (cx.home(), cx.home().site(id));
    let mut resolution =
        Resolution { outcome: Outcome::Library, is_guess: false, is_incomplete: false, ..resolve(cx, id) };
    resolution.targets.retain(|target| target.symbol.file().is_none());
    let call = Call::of(file, site).filter(|call| !call.constructs && resolution.targets.is_empty());
    let (Some(call), name) = (call, file.name(site.name)) else { return resolution };
    // A server gives `options or {}` the literal's type, and would then let it be any subtype.
    if matches!(site.lookup, Lookup::Member(it) if is_only_made_exactly(cx, it)) {
        return resolution;
    }
    let declaring = cx.spec.library.file_per_type.then(|| Name::new(stem));
    match (receiver.map(|named| (named, class_named(cx, named))), declaring) {
        (Some((_, Some(class))), _) => {
            let members = types::member(cx, &Value::instance_of(class), NameQuery::at(file, site));
            let members = calls::choose_overload(cx, members, Some(call));
            if let [found] = &members.found[..] {
                resolution.targets = resolution_of(cx, site, &found.clone().into()).targets;
                resolution.targets.retain(|target| target.symbol.file().is_none());
            } else if let Some(owner) = declaring.or(class.is_stub().then(|| class.name())) {
                add_library_call(cx, call, (owner, name), calls::type_id(cx, class), &mut resolution);
            }
        }
        (Some((TypeName::Library(full), None)), _) => {
            let (owner, id) = (Name::new(full.last_step()), calls::library_type_id(cx, full));
            add_library_call(cx, call, (owner, name), Some(id), &mut resolution);
        }
        // Any type may be below the root, so the call stays possible for every method of its name.
        (_, Some(owner)) if has_unknown_object(cx, site) && cx.spec.library.is_root(owner.text) => {
            resolution.targets.push(Target::unresolved(name.text, Role::Call));
        }
        (_, Some(owner)) => {
            add_library_call(cx, call, (owner, name), calls::library_receiver(cx, call, owner), &mut resolution);
            // The object may be of a library's subtype, which the project does not extend.
            let guesses = resolution.targets.iter_mut().filter(|_| has_unknown_object(cx, site));
            guesses.for_each(|target| target.evidence = Evidence::Inferred);
        }
        (_, None) => {}
    }
    resolution
}

/// The project's type of this name, or the stub's.
pub fn class_named<'p>(cx: &Context<'p>, named: &TypeName) -> Option<DefRef<'p>> {
    let class = match named {
        TypeName::Project(symbol) => cx.db.definition(*symbol),
        TypeName::Library(full) => {
            let is_it = calls::name_in_stub(cx, full.last_step()).likeness(full) == Likeness::Same;
            let is_standard = |step: &&str| cx.spec.library.is_standard(step);
            let is_described = cx.spec.library.package_of(full.last_step()).is_some()
                || full.package.is_empty()
                || full.steps().first().is_some_and(is_standard);
            cx.db.stub().filter(|_| is_it && is_described)?.bound(ScopeId::FILE, Name::new(full.last_step())).next()
        }
    };
    class.filter(|class| class.kind().has_members())
}

fn has_unknown_object(cx: &Context, site: &Site) -> bool {
    let Lookup::Member(object) = site.lookup else { return false };
    let values = types::eval(cx, cx.home(), object);
    values.is_guess
        || values
            .iter()
            .any(|it| it.is_unknown() || matches!(it, Value::Library(of) if of.kind != LibraryKind::Instance))
}

/// Where the object of a call is named, if its type is not known and decides which overrides the call can reach.
pub fn unknown_receiver(cx: &Context, id: SiteId) -> Option<u32> {
    let (file, site) = (cx.home(), cx.home().site(id));
    let (Lookup::Member(object), Some(_), LibraryDispatch::Any) = (site.lookup, site.call, cx.spec.library.dispatch)
    else {
        return None;
    };
    let named = match object {
        Expr::Node(call) => file.head_of(Call::at(file, call)?.callee),
        other => file.head_of(other),
    };
    named.filter(|_| !cx.spec.questions.partial_types && has_unknown_object(cx, site)).map(|named| file.site(named).at)
}

/// Whether an answer about a call names only a variable, or a declaration that anything of the right shape fits. It
/// then says nothing against a guess at the function that runs.
pub fn stops_short(cx: &Context, id: SiteId, answered: &Resolution) -> bool {
    let is_vague = |def: DefRef| {
        def.kind().holds_a_value() || def.is(Flags::SIGNATURE) && def.owner().is_none_or(|it| it.is(Flags::STRUCTURAL))
    };
    let mut named =
        answered.targets.iter().filter(|it| it.via == Via::Direct).filter_map(|it| cx.db.definition(it.symbol));
    let site = cx.home().site(id);
    site.call.is_some()
        && matches!(site.lookup, Lookup::Member(_))
        && answered.outcome >= Outcome::Local
        && named.all(is_vague)
}

/// A receiver for a member that only a server could find: any instance of its type, unless the site rules that out.
fn presumed_receiver<'p>(cx: &Context<'p>, site: &Site, member: DefRef<'p>) -> Option<Value<'p>> {
    let owner = member.owner()?;
    let owner = if owner.kind() == DefKind::Extension { *types::extended_by(cx, owner).first()? } else { owner };
    let is_fixed = |value: &Value| match value {
        Value::Type(applied) => !applied.is_receiver && !applied.is_parameter(),
        other => matches!(other, Value::Super(_)),
    };
    let is_static = matches!(site.lookup, Lookup::Member(it) if types::eval(cx, cx.home(), it).iter().any(is_fixed));
    (!is_static).then(|| Value::instance_of(owner))
}
