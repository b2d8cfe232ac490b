//! The other members that the code takes from a variable: in the same function, and from its namesakes in the file.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::ir::facts::{Name, SiteId};
use crate::resolve::context::Context;
use crate::resolve::db::FileRef;

/// Further members seldom rule out another class, and each is looked up for every site.
const MAX_MEMBERS_COMPARED: usize = 12;
/// The uses of a variable that are searched for those members. Most repeat a member that was seen already.
const MAX_USES_SEARCHED: usize = 4 * MAX_MEMBERS_COMPARED;
/// With fewer rare members, the namesakes of a variable say too little about it.
pub const MIN_RARE_MEMBERS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub struct MemberUse<'p> {
    pub name: Name<'p>,
    pub is_called: bool,
}

/// For the hash of each variable's name in the home file, the first use of each rare member on it.
#[derive(Default)]
pub struct Usage(OnceCell<FxHashMap<u64, Vec<SiteId>>>);

impl Usage {
    /// Those that the home file takes from anything named like a site's object. Empty if they are too few.
    pub fn rare_members<'p>(&self, cx: &Context<'p>, file: FileRef<'p>, id: SiteId) -> Vec<Name<'p>> {
        let Some(variable) = file.object_name(id).filter(|_| file == cx.home()) else { return Vec::new() };
        let uses = self.0.get_or_init(|| rare_uses(cx)).get(&variable.hash).filter(|it| it.len() >= MIN_RARE_MEMBERS);
        uses.into_iter().flatten().map(|&id| file.name(file.site(id).name)).collect()
    }
}

fn rare_uses(cx: &Context) -> FxHashMap<u64, Vec<SiteId>> {
    let (file, mut uses) = (cx.home(), FxHashMap::<_, Vec<SiteId>>::default());
    for id in file.facts().site_ids() {
        let (Some(variable), name) = (file.object_name(id), file.site(id).name) else { continue };
        if cx.spec.untyped.as_ref().is_some_and(|untyped| !untyped.is_common(file.name(name).text)) {
            let known = uses.entry(variable.hash).or_default();
            if known.len() < MAX_MEMBERS_COMPARED && known.iter().all(|&it| file.site(it).name != name) {
                known.push(id);
            }
        }
    }
    uses
}

/// The other members that a site's function takes from the same variable.
pub fn members_beside(file: FileRef<'_>, id: SiteId) -> Vec<MemberUse<'_>> {
    let mut others = Vec::new();
    for site in file.members_beside(id).take(MAX_USES_SEARCHED).filter(|site| site.name != file.site(id).name) {
        let other = MemberUse { name: file.name(site.name), is_called: site.call.is_some() };
        if others.len() < MAX_MEMBERS_COMPARED && !others.contains(&other) {
            others.push(other);
        }
    }
    others
}
