//! Checks the sites in a file's new text, by resolving each in the project before the change and after it.
//!
//! A site counts as broken only if it resolved before. So a site that the resolver never understood is not reported.

mod arguments;
mod dangling;
mod old_version;

use rustc_hash::FxHashMap;

use crate::base::Role;
use crate::ir::facts::{DefKind, Flags, SiteId};
use crate::ir::wiring::{Cause, Trigger};
use crate::language::spec::Arguments;
use crate::query::features::impact::breaks::broken_use::{Breakage, BrokenTarget, BrokenUse};
use crate::query::features::impact::breaks::removals::{Removals, id_of};
use crate::resolve::{Db, File, NameStatus, Probe, Prober, Signature};
use old_version::OldVersion;

#[derive(Default)]
pub struct CheckedSites {
    pub broken_uses: Vec<BrokenUse>,
    /// The sites that still resolve after the change.
    pub intact: Vec<SiteId>,
    /// The names that did not resolve in the project even before the change, each with its binding.
    pub library_names: Vec<(String, NameStatus)>,
}

pub struct SiteChecker<'p> {
    file: &'p File,
    removals: &'p Removals<'p>,
    arguments: Option<Arguments>,
    /// The file in the project after the change, and the same text in the project before.
    after: Prober<'p>,
    before: Prober<'p>,
    old: Option<OldVersion<'p>>,
    breakages: FxHashMap<SiteId, Option<(BrokenTarget, Breakage)>>,
    checked: CheckedSites,
}

impl<'p> SiteChecker<'p> {
    /// `before` and `after` see the file's new text in each version of the project, and `old` its old text.
    pub fn new(
        [before, after]: &'p [Db<'p>; 2],
        old: Option<&'p Db<'p>>,
        removals: &'p Removals<'p>,
        arguments: Option<Arguments>,
    ) -> Self {
        let old = old.map(OldVersion::new);
        let (breakages, checked) = Default::default();
        let (after, before) = (Prober::new(after), Prober::new(before));
        Self { file: after.file(), removals, arguments, after, before, old, breakages, checked }
    }

    pub fn check(mut self, sites: impl Iterator<Item = SiteId>) -> CheckedSites {
        let facts = &self.file.facts;
        for id in sites {
            if let Some((target, breakage)) = self.breakage(id, 0) {
                let (site, name) = (&facts[id], facts.name(facts[id].name).text.to_owned());
                self.checked.broken_uses.push(BrokenUse {
                    target,
                    breakage,
                    name,
                    at: site.at,
                    role: site.role,
                    caller: site.caller,
                });
            }
        }
        for label in &facts.labels {
            if let Some(field) = self.removed_field(label) {
                self.checked.broken_uses.push(BrokenUse {
                    target: BrokenTarget::Symbol(field),
                    breakage: Breakage::Dangling,
                    name: facts.name(label.name).text.to_owned(),
                    at: label.at,
                    role: Role::Reference,
                    caller: label.caller,
                });
            }
        }
        self.check_routes_and_templates();
        self.checked
    }

    /// A request, a link or a render that led somewhere before the change must still do so.
    fn check_routes_and_templates(&mut self) {
        for &Trigger { cause, at, caller, .. } in &self.file.facts.wiring.triggers {
            if !matches!(cause, Cause::Request(_) | Cause::Render { .. }) || self.after.triggered_by(cause).is_some() {
                continue;
            }
            let lost = self.before.triggered_by(cause).and_then(|targets| targets.first().copied());
            self.checked.broken_uses.extend(lost.map(|target| BrokenUse {
                target: BrokenTarget::Symbol(target),
                breakage: Breakage::Dangling,
                name: String::new(),
                at,
                role: Role::Reference,
                caller,
            }));
        }
    }

    /// Memoised. `depth` counts the receivers and imports that were followed back to get here.
    fn breakage(&mut self, id: SiteId, depth: usize) -> Option<(BrokenTarget, Breakage)> {
        if let Some(known) = self.breakages.get(&id) {
            return known.clone();
        }
        self.breakages.insert(id, None);
        let now = self.after.site(id);
        let breakage = if now.status == NameStatus::Defined {
            self.checked.intact.push(id);
            self.unusable(id, &now).or_else(|| self.signature_mismatch(id, now.signatures))
        } else if now.accessed.is_some_and(|field| self.removals.has_accessors(field)) {
            self.checked.intact.push(id);
            None
        } else {
            self.dangling(id, &now, depth).or_else(|| self.signature_mismatch(id, Vec::new()))
        };
        self.breakages.insert(id, breakage.clone());
        breakage
    }

    /// For a name that is still defined, but is hidden from the site, has lost its body or now needs an instance.
    fn unusable(&self, id: SiteId, now: &Probe<'p>) -> Option<(BrokenTarget, Breakage)> {
        let callees: Vec<_> =
            now.signatures.iter().map(Signature::definition).map(|(file, def)| (file, Some(def))).collect();
        for all in [&now.named, &callees] {
            if !all.is_empty() && all.iter().all(|&it| self.removals.narrowed.hides(it, (self.file, id), &self.after)) {
                return Some((BrokenTarget::Symbol(id_of(all[0])?), Breakage::Dangling));
            }
        }
        let &[named @ (file, Some(def))] = &now.named[..] else { return None };
        let (def, symbol) = (&file.facts[def], id_of(named)?);
        if def.is(Flags::SIGNATURE) && self.removals.spelled(self.name_of(id)).next().is_some() {
            let body = self.before.body_of(symbol).filter(|&body| self.removals.of_symbol(body).is_some());
            let body = body.filter(|_| self.after.body_of(symbol).is_none());
            return body.map(|body| (BrokenTarget::Symbol(body), Breakage::Dangling));
        }
        self.file.facts[id].call?;
        self.removals.sources.get(&file.id?)?;
        let (old_file, old) = self.before.definition(symbol)?;
        // Where the receiver is a parameter, a call on the type may pass it.
        let needs_instance = old_file.facts[old].is(Flags::STATIC)
            && !def.is(Flags::STATIC)
            && def.kind == DefKind::Function
            && !file.adapter.spec.types.first_parameter_is_receiver;
        (needs_instance && self.after.is_on_type(id))
            .then_some((BrokenTarget::Symbol(symbol), Breakage::SignatureMismatch))
    }

    /// What the old version's sites of the same spelling named.
    fn counterparts(&self, id: SiteId) -> Vec<Probe<'p>> {
        let Some(old) = &self.old else { return Vec::new() };
        old.like(&self.file.facts, id).into_iter().map(|site| old.prober.site(site)).collect()
    }

    fn name_of(&self, id: SiteId) -> &'p str {
        self.file.facts.name(self.file.facts[id].name).text
    }
}
