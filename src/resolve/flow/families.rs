//! Guesses a value's class from the members that are used on it.

use std::sync::Arc;

use crate::base::{FileId, words};
use crate::ir::facts::{DefId, DefKind, Flags, Name, SiteId};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::value::{Applied, DefRef, Value, Values};

/// A member that more files define is too common to tell anything.
const MAX_FAMILY_FILES: usize = 40;
/// The same for classes, of which one file may hold any number.
const MAX_CLASSES: usize = 256;
/// A guess among more classes than this is mostly wrong.
const MAX_SIBLINGS: usize = 12;
/// The same for unrelated classes that have a field of one name.
const MAX_HOLDERS_OF_A_FIELD: usize = 4;
/// Further members seldom rule out another class, and each is looked up for every site.
const MAX_MEMBERS_COMPARED: usize = 12;

type Class = (FileId, DefId);

/// The classes that have a member of some name, and do not inherit one.
#[derive(Default)]
pub struct Family {
    roots: Vec<Root>,
    /// What finding them has read, which each file that uses them depends on too.
    reads: Vec<u32>,
}

struct Root {
    class: Class,
    ancestors: Vec<Class>,
    /// It extends a library's class, whose members are not known.
    is_open: bool,
}

impl<'p> Linker<'p> {
    /// The instances that the object of a member site may be, by the names alone. What is `known` of it lacks the member.
    pub fn guess_receivers(&mut self, file: &'p File, id: SiteId, known: &Values<'p>) -> Values<'p> {
        let (site, Some(untyped)) = (&file.facts[id], &self.rules.untyped) else { return Values::default() };
        let name = file.facts.name(site.name);
        let may_have_it = |value: &Value<'p>| match value {
            Value::Unknown | Value::Container(_) => false,
            Value::Instance(of) if of.def.is_stub() => untyped.is_common(name.text),
            Value::Instance(of) => self.extends_a_library(of.def),
            _ => true,
        };
        if known.iter().any(may_have_it) {
            return Values::default();
        }
        self.read_in(file, || Key::region_text(file, file.facts.region_of(site.scope)));
        let others = members_beside(file, id);
        let is_telling = |name: &Name| !untyped.is_common(name.text);
        let is_hopeless = untyped.is_built_in(name.text) && !others.iter().any(|(other, _)| is_telling(other));
        if is_hopeless {
            return Values::default();
        }
        let object = file.facts.object_of(id, self.rules.types.mixins);
        let object = object.map_or("", |object| file.facts.name(file.facts[object].name).text);
        let same_named = self.rules.types.mixins.then(|| self.class_named_after(object, file)).flatten();
        if let Some(instance) = same_named.map(|class| Value::Instance(Applied::bare(class)))
            && !self.member(&instance, NameQuery { name, want: site.want, from: file }).found.is_empty()
        {
            return instance.into();
        }
        let Some(family) = self.family(name) else { return Values::default() };
        let (mut roots, mut is_backed): (Vec<_>, _) = (family.roots.iter().collect(), is_telling(&name));
        for (other, is_called) in others {
            // Anyone may give an object a field, but its methods come from its class.
            let is_assigned = !is_called && self.is_published(Key::flows(file.adapter, other.hash));
            let related = (!roots.is_empty() && !other.text.starts_with("__")).then(|| self.family(other)).flatten();
            let Some(related) = related else { continue };
            let has_it = |root: &&Root| related.roots.iter().any(|holder| root.is_kin_of(holder));
            roots.retain(|root| {
                is_assigned || has_it(root) || root.is_open && (!is_telling(&other) || related.roots.is_empty())
            });
            is_backed |= is_telling(&other) && roots.iter().any(has_it);
        }
        // The library may well give the member to the class that the variable is named after.
        if let Some(class) = same_named.filter(|&class| self.extends_a_library(class)) {
            roots.retain(|root| root.is_subtype_of(class));
        }
        // A method that the receiver's own type lacks is a subtype's. Only a mixin can count on strangers as well.
        if let ([Value::Instance(own)], true) = (&known[..], self.rules.types.mixins)
            && own.is_receiver
        {
            let is_subtype = |root: &&Root| root.is_subtype_of(own.def);
            if roots.iter().any(is_subtype) || !own.def.is(Flags::MIXIN) {
                roots.retain(is_subtype);
                is_backed = true;
            }
        }
        let is_named_alike = |root: &&Root| {
            let mro = root.ancestors.iter().chain([&root.class]).filter_map(|&class| self.class(class));
            mro.map(DefRef::name).any(|class| ends_alike(class.text, object))
        };
        if roots.iter().any(is_named_alike) {
            roots.retain(is_named_alike);
            is_backed |= !untyped.is_built_in(name.text);
        }
        let is_own = matches!(&known[..], [Value::Instance(own)] if own.is_receiver);
        // Classes that share only a mixin, or a framework's base, have little to do with each other.
        let mut loose = Vec::new();
        for &shared in roots.first().filter(|_| self.rules.types.mixins && !is_own).iter().flat_map(|it| &it.ancestors)
        {
            if self.class(shared).is_some_and(|class| class.is(Flags::MIXIN) || self.extends_a_library(class)) {
                loose.push(shared);
            }
        }
        let is_bond = |class| !loose.contains(&class);
        // Of a field only the value matters, and fields of one name often hold the same sort.
        let is_decided =
            are_one_family(&roots, is_bond) || site.call.is_none() && roots.len() <= MAX_HOLDERS_OF_A_FIELD;
        let classes = roots.iter().filter(|_| is_backed && is_decided).filter_map(|root| self.class(root.class));
        classes.map(|class| Value::Instance(Applied::bare(class)).into()).collect()
    }

    pub fn extends_a_library(&mut self, class: DefRef<'p>) -> bool {
        let roots = &self.rules.library.dynamic_types;
        let is_root = |name: Name| roots.iter().any(|root| root == name.text);
        self.ancestors(class).iter().filter_map(Value::library_type).any(|name| !is_root(name))
    }

    fn class(&self, (file, id): Class) -> Option<DefRef<'p>> {
        Some(DefRef { file: self.program.file(file)?, id })
    }

    /// `None` if the name is too common. Files share the answer, which a linker of its own works out.
    fn family(&mut self, name: Name<'p>) -> Option<Arc<Family>> {
        let key = Key::member(self.file.adapter, name.hash);
        if let Some(known) = self.memory.families.get(&key) {
            return known.clone();
        }
        self.read(key);
        let program = self.program;
        let family = (program.publisher_count(key) <= MAX_FAMILY_FILES).then(|| {
            program.family(key, || {
                let first = program.publishers_near(key, self.file, usize::MAX).next();
                first.map(|first| Linker::detached(program, first).find_family(key, name)).unwrap_or_default()
            })
        });
        self.read_all(family.iter().flat_map(|family| family.reads.iter().copied()));
        self.memory.families.insert(key, family.clone());
        family
    }

    fn find_family(mut self, key: Key, name: Name<'p>) -> Family {
        let mut holders: Vec<DefRef> = Vec::new();
        for file in self.publishers(key) {
            self.read(Key::binding(file, name.hash));
            for owner in file.members_named(name).iter().filter_map(|&id| DefRef { file, id }.owner()) {
                let classes =
                    if owner.kind == DefKind::Extension { self.extended_by(owner).to_vec() } else { vec![owner] };
                let is_class = |class: &DefRef| class.kind != DefKind::Object || self.rules.types.tables;
                let classes: Vec<_> = classes.into_iter().filter(|class| is_class(class) && class.is_named()).collect();
                holders.extend(classes.into_iter().map(|class| self.whole(class)));
            }
        }
        holders.dedup();
        let identity = |class: DefRef| Some((class.file.id?, class.id));
        let all: rustc_hash::FxHashSet<_> = holders.iter().filter_map(|&holder| identity(holder)).collect();
        let mut roots = Vec::new();
        for &holder in holders.iter().take(MAX_CLASSES) {
            let mro = self.ancestors(holder);
            let of_project =
                |ancestor: &Value| if let Value::Instance(of) = ancestor { identity(of.def) } else { None };
            let ancestors: Vec<_> = mro.iter().filter_map(of_project).collect();
            let is_open = self.extends_a_library(holder);
            if !ancestors.iter().any(|ancestor| all.contains(ancestor)) {
                roots.extend(identity(holder).map(|class| Root { class, ancestors, is_open }));
            }
        }
        Family { roots, reads: self.into_reads() }
    }
}

impl Root {
    fn is_subtype_of(&self, ancestor: DefRef) -> bool {
        ancestor.file.id.is_some_and(|file| self.ancestors.contains(&(file, ancestor.id)))
    }

    /// Whether one is the other, or its ancestor.
    fn is_kin_of(&self, other: &Self) -> bool {
        self.class == other.class || self.ancestors.contains(&other.class) || other.ancestors.contains(&self.class)
    }
}

/// The other members that a site's function takes from the same value, each with whether it is called.
fn members_beside(file: &File, id: SiteId) -> Vec<(Name<'_>, bool)> {
    let (facts, mut others) = (&file.facts, Vec::new());
    for other in file.flows().beside(file, id).iter().take(4 * MAX_MEMBERS_COMPARED).map(|&other| &facts[other]) {
        let used = (facts.name(other.name), other.call.is_some());
        if other.name != facts[id].name && others.len() < MAX_MEMBERS_COMPARED && !others.contains(&used) {
            others.push(used);
        }
    }
    others
}

/// Siblings that each define a member are one family, though their parent does not declare it.
fn are_one_family(roots: &[&Root], is_bond: impl Fn(Class) -> bool) -> bool {
    match roots {
        [first, others @ ..] if !others.is_empty() => {
            let is_shared = |ancestor: &Class| others.iter().all(|other| other.ancestors.contains(ancestor));
            roots.len() <= MAX_SIBLINGS && first.ancestors.iter().any(|it| is_shared(it) && is_bond(*it))
        }
        _ => true,
    }
}

/// Whether two names end in the same word, as `NodeVisitor` and `my_visitor` do.
fn ends_alike(class: &str, variable: &str) -> bool {
    let last = |name: &str| name.bytes().next_back().map(|byte| byte.to_ascii_lowercase());
    last(class) == last(variable)
        && words(class).last().zip(words(variable).last()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
}
