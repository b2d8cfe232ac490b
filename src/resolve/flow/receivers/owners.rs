//! Finds the classes that define a member of one name, and do not inherit one.

use rustc_hash::FxHashSet;

use crate::ir::facts::{DefKind, Name};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{ClassId, Db, DefRef, Defs, Key, MemberOwners, RootOwner};
use crate::resolve::types;

/// A member that more classes define is too common to tell anything.
const MAX_CLASSES: usize = 256;

pub fn find(db: &Db, name: Name) -> MemberOwners {
    let cx = Context::new(db);
    let members = db.publishers(Key::member(db.home().adapter(), name.hash)).flat_map(|file| file.members_named(name));
    let (mut holders, mut objects, mut additions) = (Vec::new(), Vec::new(), Vec::new());
    for owner in members.filter_map(DefRef::owner) {
        let is_extension = owner.kind() == DefKind::Extension;
        let classes = if is_extension { types::extended_by(&cx, owner) } else { Defs::from_slice(&[owner]) };
        if classes.iter().all(|class| class.is_stub()) && cx.uses(Strategy::RubyOpenClasses) {
            additions.extend(owner.as_class());
        }
        for class in classes {
            if class.is_named() && (class.kind() != DefKind::Object || cx.uses(Strategy::LuaTables)) {
                holders.push(types::primary_part(&cx, class));
            } else if cx.spec.has_keys_as_members() && !class.has_expected_type() {
                objects.push(class);
            }
        }
    }
    // Any literal may have a key of the name, so literals count only where no class has it.
    if holders.is_empty() {
        holders = objects;
    }
    let mut all = FxHashSet::default();
    holders.retain(|holder| holder.as_class().is_some_and(|class| all.insert(class)));
    if holders.len() + additions.len() > MAX_CLASSES {
        return MemberOwners { is_too_common: true, ..MemberOwners::default() };
    }
    let lineage = |holder| -> Vec<ClassId> {
        types::ancestors(&cx, holder).iter().filter_map(|it| it.class()?.as_class()).collect()
    };
    let lineages: Vec<_> = holders.iter().filter_map(|&it| Some((it, it.as_class()?, lineage(it)))).collect();
    let roots = lineages.iter().filter(|(.., ancestors)| !ancestors.iter().any(|ancestor| all.contains(ancestor)));
    let roots = roots.map(|&(holder, class, ref ancestors)| RootOwner {
        class,
        ancestors: ancestors.clone(),
        overriders: lineages.iter().filter(|(.., above)| above.contains(&class)).map(|&(_, it, _)| it).collect(),
        extends_library: types::extends_a_library(&cx, holder),
    });
    MemberOwners { roots: roots.collect(), additions, is_too_common: false }
}
