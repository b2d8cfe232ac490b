//! A changed file as it was, and the sites in it that stand for those of the new text.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use crate::ir::facts::{Facts, SiteId};
use crate::resolve::{Db, Prober};

/// How many old sites of a name are tried in the place of a new one. They nearly always agree.
pub const MAX_COUNTERPARTS: usize = 8;

/// The old text of a changed file. A use of one of the file's own removed definitions resolves only here.
pub struct OldVersion<'p> {
    pub facts: &'p Facts,
    pub prober: Prober<'p>,
    /// By their [`spelling`].
    sites: FxHashMap<[u64; 2], Vec<SiteId>>,
    pub by_caller: FxHashMap<([u64; 2], u32), Vec<SiteId>>,
}

impl<'p> OldVersion<'p> {
    pub fn new(db: &'p Db<'p>) -> Self {
        let prober = Prober::new(db);
        let facts = &prober.file().facts;
        let (mut sites, mut by_caller) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for id in facts.site_ids() {
            sites.entry(spelling(facts, id)).or_default().push(id);
            by_caller.entry((spelling(facts, id), facts[id].caller)).or_default().push(id);
        }
        Self { facts, prober, sites, by_caller }
    }

    /// The sites that are spelled like one of the new version: those in the same symbol, or else any.
    pub fn like(&self, facts: &Facts, id: SiteId) -> Vec<SiteId> {
        let spelling = spelling(facts, id);
        let alike = self.by_caller.get(&(spelling, facts[id].caller)).or_else(|| self.sites.get(&spelling));
        let is_same_kind = |old: &SiteId| discriminant(&self.facts[*old].lookup) == discriminant(&facts[id].lookup);
        alike.into_iter().flatten().copied().filter(is_same_kind).take(MAX_COUNTERPARTS).collect()
    }
}

/// The hashes of a site's name and of its object's.
pub fn spelling(facts: &Facts, id: SiteId) -> [u64; 2] {
    [Some(id), facts.object_of(id, true)].map(|site| site.map_or(0, |site| facts.name(facts[site].name).hash))
}
