//! Decides whether a name that resolved before the change now resolves to nothing.

use rustc_hash::FxHashSet;

use super::SiteChecker;
use super::old_version::MAX_COUNTERPARTS;
use crate::base::{SymbolId, words};
use crate::ir::facts::{DefKind, Expr, Facts, Flags, Label, Lookup, SiteId};
use crate::query::features::impact::breaks::broken_use::{Breakage, BrokenTarget};
use crate::query::features::impact::breaks::removals::id_of;
use crate::resolve::{NameStatus, Named, Probe};
use crate::search::word_of;

/// How many objects and imports a name is followed back through. Real chains are far shorter.
const MAX_ORIGINS: usize = 32;

impl<'p> SiteChecker<'p> {
    /// For a site that has no definition in the project after the change. `now` is what it resolves to there.
    pub(super) fn dangling(&mut self, id: SiteId, now: &Probe<'p>, depth: usize) -> Option<(BrokenTarget, Breakage)> {
        let (site, name) = (&self.file.facts[id], self.name_of(id));
        let direct = self.before.site(id);
        let (status, was_own) =
            (direct.status, |it: &Probe| !it.named.is_empty() || it.is_module || it.accessed.is_some());
        let is_direct = was_own(&direct);
        let was = if is_direct { Some(direct) } else { self.counterparts(id).into_iter().find(was_own) };
        let Some(was) = was else {
            if matches!(site.lookup, Lookup::Module) {
                let path = self.file.path.parent().join(name.split('?').next().unwrap_or_default());
                let is_asset = self.removals.deleted.contains(path.as_rel_path()) && name.contains('.');
                return is_asset.then_some((BrokenTarget::File(path), Breakage::Dangling));
            }
            let is_member = matches!(site.lookup, Lookup::Member(_));
            if status == now.status && (status == NameStatus::Missing) != is_member && self.is_old(id) {
                self.checked.library_names.push((name.to_owned(), status));
            }
            self.checked.intact.extend((now.status == NameStatus::Library).then_some(id));
            return (now.status == NameStatus::Unknown).then(|| self.dangling_by_guess(id))?;
        };
        let meant: Vec<_> = was.named.iter().copied().chain(was.accessed).filter_map(id_of).collect();
        let removal = meant.iter().find_map(|&id| self.removals.of_symbol(id));
        let target = removal.map(|removal| removal.symbol.id).or(meant.first().copied());
        let target = target.map_or_else(|| BrokenTarget::Module(name.to_owned()), BrokenTarget::Symbol);
        if was.status != NameStatus::Defined {
            return (removal.is_some() && now.accessed.is_none() && now.status != NameStatus::Dynamic)
                .then_some((target, Breakage::Dangling));
        }
        let breakage = match (now.status, site.lookup) {
            (NameStatus::Library, Lookup::Module) if self.is_published_now(name, &was) => return None,
            (_, Lookup::Module) => Breakage::Dangling,
            (NameStatus::Missing | NameStatus::Inherited, Lookup::Member(_))
                if self.file.adapter.spec.changes.universal_members.contains(name) =>
            {
                return None;
            }
            (NameStatus::Missing, Lookup::Lexical) if self.has_new_library_wildcard() => return None,
            (NameStatus::Missing, Lookup::Lexical) => Breakage::DanglingUnless(NameStatus::Missing),
            (NameStatus::Missing, _) => {
                let is_member =
                    was.named.iter().any(|&(file, def)| def.is_some_and(|def| file.facts.owner_of(def).is_some()));
                let is_other_object = is_member && !is_direct && removal.is_none() && !self.is_on_receiver(id);
                let is_replaced = was.named.iter().any(|&named| is_in_implementation(named));
                let is_pushed_down =
                    removal.is_some_and(|removal| self.is_on_receiver(id) && self.removals.is_in_subtype_now(removal));
                (!is_other_object && !is_replaced && !is_pushed_down).then_some(Breakage::Dangling)?
            }
            (NameStatus::Inherited, _) => {
                removal
                    .filter(|removal| removal.keeps_supertypes() && !removal.was_override() && !self.is_common(name))?;
                Breakage::DanglingUnless(NameStatus::Inherited)
            }
            (NameStatus::Dynamic | NameStatus::Defined, _) => return None,
            (NameStatus::Library | NameStatus::Unknown, _) => {
                let origin = self.after.origin(id).filter(|_| depth < MAX_ORIGINS);
                match origin.and_then(|origin| self.breakage(origin, depth + 1)) {
                    Some((_, Breakage::Dangling)) => Breakage::Dangling,
                    _ if now.status == NameStatus::Unknown => return self.dangling_by_guess(id),
                    _ => {
                        self.checked.intact.push(id);
                        return None;
                    }
                }
            }
        };
        // Where a call only means an overload that takes its arguments, a changed function seems to be missing.
        let is_inapplicable =
            removal.is_none() && !was.signatures.is_empty() && self.removals.is_redeclared(&was.named);
        Some((target, if is_inapplicable { Breakage::SignatureMismatch } else { breakage }))
    }

    /// Whether a manifest now takes a module from a published package, and leaves the project's copy where it was.
    fn is_published_now(&self, specifier: &str, was: &Probe) -> bool {
        self.removals.is_in_named_package(specifier)
            && was.named.iter().all(|(file, _)| !self.removals.deleted.contains(file.path.as_rel_path()))
    }

    /// For a member of a value whose type is not known, so that only its name ties it to a removed symbol.
    fn dangling_by_guess(&mut self, id: SiteId) -> Option<(BrokenTarget, Breakage)> {
        let (facts, name) = (&self.file.facts, self.name_of(id));
        self.removals.spelled(name).next().filter(|_| matches!(facts[id].lookup, Lookup::Member(_)))?;
        if self.after.guess(id).is_some() {
            return None;
        }
        let guessed = self.before.guess(id).map(|guess| guess.named.into_iter().filter_map(id_of).collect::<Vec<_>>());
        let origins: Vec<_> =
            std::iter::successors(self.after.origin(id), |&it| self.after.origin(it)).take(MAX_ORIGINS).collect();
        let removal = match guessed {
            Some(guessed) => guessed.iter().map(|&id| self.removals.of_symbol(id)).collect::<Option<Vec<_>>>()?.pop(),
            None if self.is_common(name)
                || origins.iter().any(|&it| self.after.site(it).status == NameStatus::Library) =>
            {
                None
            }
            // With no type to go by, the name must be distinctive, and the file must deal with the type that had it.
            None => self.removals.spelled(name).filter(|removal| removal.was_last && !removal.was_override()).find(
                |removal| {
                    let names_owner = |site: SiteId| Some(self.name_of(site)) == removal.owner;
                    let is_builder = origins.iter().any(|&it| names_owner(it)) && removal.has_accessors();
                    let is_spelled = word_of(&removal.symbol.name) == word_of(name) || removal.has_accessors();
                    is_builder || is_spelled && words(name).count() > 1 && facts.site_ids().any(names_owner)
                },
            ),
        };
        // A type that is gone or has another base may have given way to a library's, which has the same members.
        let removal = removal.filter(|removal| removal.keeps_supertypes())?;
        // A short name at the end of a long chain of unknown values could belong to any type.
        let is_near = origins.first().is_some_and(|&object| {
            let is_named_alike = removal.owner.is_some_and(|owner| self.name_of(object).eq_ignore_ascii_case(owner));
            is_named_alike || matches!(facts[object].lookup, Lookup::Lexical) || removal.has_accessors()
        });
        (is_near || words(name).count() > 1)
            .then_some((BrokenTarget::Symbol(removal.symbol.id), Breakage::DanglingUnless(NameStatus::Library)))
    }

    /// The field that a label set, if its type is still there without it.
    pub(super) fn removed_field(&self, label: &Label) -> Option<SymbolId> {
        let name = self.file.facts.name(label.name);
        self.removals.spelled(name.text).next()?;
        if self.after.label(label).status == NameStatus::Defined {
            return None;
        }
        let mut named = self.before.label(label).named;
        if let Some(old) = &self.old {
            let holder = |facts: &'p Facts, label: &Label| match label.of {
                Expr::Node(call) => facts.called_site(call).map(|site| facts.name(facts[site].name).hash),
                _ => None,
            };
            let is_alike = |it: &&Label| {
                old.facts.name(it.name) == name
                    && it.caller == label.caller
                    && holder(old.facts, it) == holder(&self.file.facts, label)
            };
            let alike: Vec<_> = old.facts.labels.iter().filter(is_alike).take(MAX_COUNTERPARTS).collect();
            let fields: Vec<_> = alike.into_iter().map(|it| old.prober.label(it).named).collect();
            named.extend(fields.iter().all(|it| !it.is_empty()).then_some(&fields).into_iter().flatten().flatten());
        }
        let mut removals = named.into_iter().filter_map(|named| self.removals.of_symbol(id_of(named)?));
        removals
            .find(|removal| removal.owner_header(removal.source.after.as_ref()).is_some())
            .map(|removal| removal.symbol.id)
    }

    /// Whether the site was there before the change.
    fn is_old(&self, id: SiteId) -> bool {
        let is_changed = self.file.id.is_some_and(|file| self.removals.sources.contains_key(&file));
        !is_changed || self.old.as_ref().is_some_and(|old| !old.like(&self.file.facts, id).is_empty())
    }

    fn is_common(&self, member: &str) -> bool {
        self.file.adapter.spec.untyped.as_ref().is_some_and(|untyped| untyped.is_common(member))
    }

    /// Whether a site is a member of the object that its own method runs on.
    fn is_on_receiver(&self, id: SiteId) -> bool {
        let facts = &self.file.facts;
        match facts[id].lookup {
            Lookup::Member(Expr::This(_) | Expr::ThisType(_)) => true,
            Lookup::Member(Expr::Site(object)) => {
                let mut bound =
                    facts.scopes_from(facts[id].scope).flat_map(|it| facts.bound(it, facts.name(facts[object].name)));
                bound.next().is_some_and(|&def| facts[def].is(Flags::RECEIVER))
            }
            _ => false,
        }
    }

    /// Whether the change makes the file import everything of a library, which may hold any name.
    fn has_new_library_wildcard(&mut self) -> bool {
        let facts = &self.file.facts;
        let Some(old) = &self.old else { return false };
        let known: FxHashSet<_> =
            old.facts.defs.iter().filter(|def| def.kind == DefKind::Glob).map(|def| def.digest).collect();
        let new = facts.defs.iter().filter(|def| def.kind == DefKind::Glob && !known.contains(&def.digest));
        new.filter_map(|glob| facts.head_of(glob.value?))
            .any(|source| self.after.site(source).status != NameStatus::Defined)
    }
}

/// Whether a method is in a block that implements an interface. If it is removed, a derived or default one may replace
/// it.
fn is_in_implementation((file, def): Named) -> bool {
    let owner = def.and_then(|def| file.facts.owner_of(def)).map(|owner| &file.facts[owner]);
    owner.is_some_and(|owner| owner.kind == DefKind::Extension && !owner.supertypes.is_empty())
}
