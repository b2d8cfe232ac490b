//! Judges the places of one file, as a change leaves it, by probing each in the project before and after.
//!
//! A place is broken only if it was sound before. So whatever the linker gets wrong in both, it is never blamed for.

use std::mem::discriminant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::losses::{Losses, id_of};
use super::occurrences::word_of;
use crate::base::{RelPathBuf, Role, SymbolId, words};
use crate::ir::facts::{DefKind, Expr, Facts, Flags, Label, Lookup, SiteId};
use crate::language::spec::Arguments;
use crate::resolve::{Binding, Db, File, Named, Probe, Prober, Signature};

/// How many objects and imports a name is followed back through. Real chains are far shorter.
const MAX_ORIGINS: usize = 32;
/// How many old sites of a name are tried in the place of a new one. They nearly always agree.
const MAX_COUNTERPARTS: usize = 8;

/// What a broken place was meant to name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Symbol(SymbolId),
    /// A package or namespace, as it is spelt.
    Module(String),
    /// A file that is no source.
    File(RelPathBuf),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Dangling,
    /// It is dangling, unless other places show that a library has the name, by having had this binding for it.
    DanglingUnless(Binding),
    Misfit,
}

pub struct Finding {
    pub subject: Subject,
    pub verdict: Verdict,
    pub name: String,
    /// The offset of the name.
    pub at: u32,
    pub role: Role,
    /// The key of the symbol around it.
    pub caller: u32,
}

#[derive(Default)]
pub struct Judgement {
    pub findings: Vec<Finding>,
    /// The sites that mean something which the change has not taken away.
    pub sound: Vec<SiteId>,
    /// The names that were a library's here even before the change, with how they were bound.
    pub foreign: Vec<(String, Binding)>,
}

pub struct Judge<'p> {
    file: &'p File,
    losses: &'p Losses<'p>,
    arguments: Option<Arguments>,
    /// The file in the project after the change, and the same text in the project before.
    after: Prober<'p>,
    before: Prober<'p>,
    old: Option<OldVersion<'p>>,
    verdicts: FxHashMap<SiteId, Option<(Subject, Verdict)>>,
    judgement: Judgement,
}

/// A changed file as it was, which alone knows what the file's own definitions were.
struct OldVersion<'p> {
    facts: &'p Facts,
    prober: Prober<'p>,
    /// By their own name and their object's.
    sites: FxHashMap<[u64; 2], Vec<SiteId>>,
    by_caller: FxHashMap<([u64; 2], u32), Vec<SiteId>>,
}

impl<'p> Judge<'p> {
    /// `before` and `after` see the file's new text in each version of the project, and `old` its old text.
    pub fn new(
        [before, after]: &'p [Db<'p>; 2],
        old: Option<&'p Db<'p>>,
        losses: &'p Losses<'p>,
        arguments: Option<Arguments>,
    ) -> Self {
        let old = old.map(Prober::new).map(|prober| {
            let old = prober.file();
            let (mut sites, mut by_caller) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
            for id in old.facts.site_ids() {
                sites.entry(spelling(&old.facts, id)).or_default().push(id);
                by_caller.entry((spelling(&old.facts, id), old.facts[id].caller)).or_default().push(id);
            }
            OldVersion { facts: &old.facts, prober, sites, by_caller }
        });
        let (verdicts, judgement) = Default::default();
        let (after, before) = (Prober::new(after), Prober::new(before));
        Self { file: after.file(), losses, arguments, after, before, old, verdicts, judgement }
    }

    pub fn judge(mut self, sites: impl Iterator<Item = SiteId>) -> Judgement {
        let facts = &self.file.facts;
        for id in sites {
            if let Some((subject, verdict)) = self.verdict(id, 0) {
                let (site, name) = (&facts[id], facts.name(facts[id].name).text.to_owned());
                self.judgement.findings.push(Finding {
                    subject,
                    verdict,
                    name,
                    at: site.at,
                    role: site.role,
                    caller: site.caller,
                });
            }
        }
        for label in &facts.labels {
            if let Some(field) = self.lost_field(label) {
                self.judgement.findings.push(Finding {
                    subject: Subject::Symbol(field),
                    verdict: Verdict::Dangling,
                    name: facts.name(label.name).text.to_owned(),
                    at: label.at,
                    role: Role::Reference,
                    caller: label.caller,
                });
            }
        }
        self.judgement
    }

    fn verdict(&mut self, id: SiteId, depth: usize) -> Option<(Subject, Verdict)> {
        if let Some(known) = self.verdicts.get(&id) {
            return known.clone();
        }
        self.verdicts.insert(id, None);
        let now = self.after.site(id);
        let verdict = if now.binding == Binding::Defined {
            self.judgement.sound.push(id);
            self.unusable(id, &now).or_else(|| self.misfit(id, now.signatures))
        } else if now.accessed.is_some_and(|field| self.losses.has_accessors(field)) {
            self.judgement.sound.push(id);
            None
        } else {
            self.dangling(id, &now, depth).or_else(|| self.misfit(id, Vec::new()))
        };
        self.verdicts.insert(id, verdict.clone());
        verdict
    }

    /// For a name that is still defined, but is hidden from the site, has lost its body or now needs an instance.
    fn unusable(&self, id: SiteId, now: &Probe<'p>) -> Option<(Subject, Verdict)> {
        let callees: Vec<_> =
            now.signatures.iter().map(Signature::definition).map(|(file, def)| (file, Some(def))).collect();
        for all in [&now.named, &callees] {
            if !all.is_empty() && all.iter().all(|&it| self.losses.narrowed.hides(it, (self.file, id), &self.after)) {
                return Some((Subject::Symbol(id_of(all[0])?), Verdict::Dangling));
            }
        }
        let &[named @ (file, Some(def))] = &now.named[..] else { return None };
        let (def, symbol) = (&file.facts[def], id_of(named)?);
        if def.is(Flags::SIGNATURE) && self.losses.spelt(self.name_of(id)).next().is_some() {
            let body = self.before.body_of(symbol).filter(|&body| self.losses.of_symbol(body).is_some());
            let body = body.filter(|_| self.after.body_of(symbol).is_none());
            return body.map(|body| (Subject::Symbol(body), Verdict::Dangling));
        }
        self.file.facts[id].call?;
        self.losses.sources.get(&file.id?)?;
        let (old_file, old) = self.before.definition(symbol)?;
        // Where the receiver is a parameter, a call on the type may pass it.
        let needs_instance = old_file.facts[old].is(Flags::STATIC)
            && !def.is(Flags::STATIC)
            && def.kind == DefKind::Function
            && !file.adapter.spec.types.first_parameter_is_receiver;
        (needs_instance && self.after.is_on_type(id)).then_some((Subject::Symbol(symbol), Verdict::Misfit))
    }

    fn dangling(&mut self, id: SiteId, now: &Probe<'p>, depth: usize) -> Option<(Subject, Verdict)> {
        let (site, name) = (&self.file.facts[id], self.name_of(id));
        let direct = self.before.site(id);
        let (binding, was_own) =
            (direct.binding, |it: &Probe| !it.named.is_empty() || it.is_module || it.accessed.is_some());
        let is_direct = was_own(&direct);
        let was = if is_direct { Some(direct) } else { self.counterparts(id).into_iter().find(was_own) };
        let Some(was) = was else {
            if matches!(site.lookup, Lookup::Module) {
                let path = self.file.path.parent().join(name.split('?').next().unwrap_or_default());
                let is_asset = self.losses.deleted.contains(path.as_rel_path()) && name.contains('.');
                return is_asset.then_some((Subject::File(path), Verdict::Dangling));
            }
            let is_member = matches!(site.lookup, Lookup::Member(_));
            if binding == now.binding && (binding == Binding::Missing) != is_member && self.is_old(id) {
                self.judgement.foreign.push((name.to_owned(), binding));
            }
            self.judgement.sound.extend((now.binding == Binding::Library).then_some(id));
            return (now.binding == Binding::Unknown).then(|| self.dangling_by_guess(id))?;
        };
        let meant: Vec<_> = was.named.iter().copied().chain(was.accessed).filter_map(id_of).collect();
        let loss = meant.iter().find_map(|&id| self.losses.of_symbol(id));
        let subject = loss.map(|loss| loss.symbol.id).or(meant.first().copied());
        let subject = subject.map_or_else(|| Subject::Module(name.to_owned()), Subject::Symbol);
        if was.binding != Binding::Defined {
            return (loss.is_some() && now.accessed.is_none() && now.binding != Binding::Dynamic)
                .then_some((subject, Verdict::Dangling));
        }
        let verdict = match (now.binding, site.lookup) {
            (Binding::Library, Lookup::Module) if self.is_published_now(name, &was) => return None,
            (_, Lookup::Module) => Verdict::Dangling,
            (Binding::Missing | Binding::Inherited, Lookup::Member(_))
                if self.file.adapter.spec.changes.universal_members.contains(name) =>
            {
                return None;
            }
            (Binding::Missing, Lookup::Lexical) if self.has_new_library_wildcard() => return None,
            (Binding::Missing, Lookup::Lexical) => Verdict::DanglingUnless(Binding::Missing),
            (Binding::Missing, _) => {
                let is_member =
                    was.named.iter().any(|&(file, def)| def.is_some_and(|def| file.facts.owner_of(def).is_some()));
                let is_other_object = is_member && !is_direct && loss.is_none() && !self.is_on_receiver(id);
                let is_replaced = was.named.iter().any(|&named| is_in_implementation(named));
                let is_pushed_down =
                    loss.is_some_and(|loss| self.is_on_receiver(id) && self.losses.is_in_subtype_now(loss));
                (!is_other_object && !is_replaced && !is_pushed_down).then_some(Verdict::Dangling)?
            }
            (Binding::Inherited, _) => {
                loss.filter(|loss| loss.keeps_supertypes() && !loss.was_override() && !self.is_common(name))?;
                Verdict::DanglingUnless(Binding::Inherited)
            }
            (Binding::Dynamic | Binding::Defined, _) => return None,
            (Binding::Library | Binding::Unknown, _) => {
                let origin = self.after.origin(id).filter(|_| depth < MAX_ORIGINS);
                match origin.and_then(|origin| self.verdict(origin, depth + 1)) {
                    Some((_, Verdict::Dangling)) => Verdict::Dangling,
                    _ if now.binding == Binding::Unknown => return self.dangling_by_guess(id),
                    _ => {
                        self.judgement.sound.push(id);
                        return None;
                    }
                }
            }
        };
        // Where a call only means an overload that takes its arguments, a changed function seems to be missing.
        let is_inapplicable = loss.is_none() && !was.signatures.is_empty() && self.losses.is_redeclared(&was.named);
        Some((subject, if is_inapplicable { Verdict::Misfit } else { verdict }))
    }

    /// Whether a manifest now takes a module from a published package, and leaves the project's copy where it was.
    fn is_published_now(&self, specifier: &str, was: &Probe) -> bool {
        self.losses.is_in_named_package(specifier)
            && was.named.iter().all(|(file, _)| !self.losses.deleted.contains(file.path.as_rel_path()))
    }

    /// For a member of a value whose type is not known.
    fn dangling_by_guess(&mut self, id: SiteId) -> Option<(Subject, Verdict)> {
        let (facts, name) = (&self.file.facts, self.name_of(id));
        self.losses.spelt(name).next().filter(|_| matches!(facts[id].lookup, Lookup::Member(_)))?;
        if self.after.guess(id).is_some() {
            return None;
        }
        let guessed = self.before.guess(id).map(|guess| guess.named.into_iter().filter_map(id_of).collect::<Vec<_>>());
        let origins: Vec<_> =
            std::iter::successors(self.after.origin(id), |&it| self.after.origin(it)).take(MAX_ORIGINS).collect();
        let loss = match guessed {
            Some(guessed) => guessed.iter().map(|&id| self.losses.of_symbol(id)).collect::<Option<Vec<_>>>()?.pop(),
            None if self.is_common(name)
                || origins.iter().any(|&it| self.after.site(it).binding == Binding::Library) =>
            {
                None
            }
            // With no type to go by, the name must be distinctive, and the file must deal with the type that had it.
            None => self.losses.spelt(name).filter(|loss| loss.was_last && !loss.was_override()).find(|loss| {
                let names_owner = |site: SiteId| Some(self.name_of(site)) == loss.owner;
                let is_builder = origins.iter().any(|&it| names_owner(it)) && loss.has_accessors();
                let is_spelt = word_of(&loss.symbol.name) == word_of(name) || loss.has_accessors();
                is_builder || is_spelt && words(name).count() > 1 && facts.site_ids().any(names_owner)
            }),
        };
        // A type that is gone or has another base may have given way to a library's, which has the same members.
        let loss = loss.filter(|loss| loss.keeps_supertypes())?;
        // A short name at the end of a long chain of unknown values could be anybody's.
        let is_near = origins.first().is_some_and(|&object| {
            let is_named_alike = loss.owner.is_some_and(|owner| self.name_of(object).eq_ignore_ascii_case(owner));
            is_named_alike || matches!(facts[object].lookup, Lookup::Lexical) || loss.has_accessors()
        });
        (is_near || words(name).count() > 1)
            .then_some((Subject::Symbol(loss.symbol.id), Verdict::DanglingUnless(Binding::Library)))
    }

    fn misfit(&self, id: SiteId, mut now: Vec<Signature<'p>>) -> Option<(Subject, Verdict)> {
        let (file, rule) = (self.file, self.arguments?);
        file.facts[id].call?;
        let (accepts, is_guessed) = (|signature: &Signature<'p>| self.after.fits(id, signature, rule), now.is_empty());
        if is_guessed {
            now = self.after.guess(id)?.signatures;
        }
        if now.is_empty() || now.iter().any(accepts) {
            return None;
        }
        let direct = if is_guessed { self.before.guess(id) } else { Some(self.before.site(id)) };
        let mut earlier: Vec<_> = direct.into_iter().chain(self.counterparts(id)).collect();
        if is_guessed && let Some(old) = &self.old {
            earlier.extend(old.like(&file.facts, id).into_iter().filter_map(|site| old.prober.guess(site)));
        }
        let Some((was, fitted)) =
            earlier.iter().find_map(|was| Some((was, was.signatures.iter().find(|it| accepts(it))?)))
        else {
            let (callee, def) = now[0].definition();
            let subject = Subject::Symbol(id_of((callee, Some(def)))?);
            return (!is_guessed && self.fitted_before_edit(id, rule)).then_some((subject, Verdict::Misfit));
        };
        let (old_file, old_def) = fitted.definition();
        let is_rewritten = now.iter().map(Signature::definition).any(|(file, def)| {
            let is_same_sort = file.facts[def].kind.has_members() == old_file.facts[old_def].kind.has_members();
            let known =
                if is_same_sort { self.losses.rewriting_lines((old_file, Some(old_def)), true) } else { Vec::new() };
            self.losses.rewriting_lines((file, Some(def)), false).iter().any(|line| !known.contains(line))
        });
        let subject = id_of((old_file, Some(old_def))).or_else(|| id_of(*was.named.first()?))?;
        (!is_rewritten).then_some((Subject::Symbol(subject), Verdict::Misfit))
    }

    /// Whether a call is an edit of one that fitted. A call that is new may be meant to fail, as in a test.
    fn fitted_before_edit(&self, id: SiteId, rule: Arguments) -> bool {
        let facts = &self.file.facts;
        let place = |site: SiteId| (spelling(facts, site), facts[site].caller);
        let Some(OldVersion { prober, by_caller, .. }) = &self.old else { return false };
        let earlier = by_caller.get(&place(id)).map_or(&[][..], Vec::as_slice);
        let fitted = |site: SiteId| prober.site(site).signatures.iter().any(|it| prober.fits(site, it, rule));
        !earlier.is_empty()
            && earlier.iter().all(|&site| fitted(site))
            && facts.site_ids().filter(|&site| place(site) == place(id)).count() <= earlier.len()
    }

    /// The field that a label set, if its type is still there without it.
    fn lost_field(&self, label: &Label) -> Option<SymbolId> {
        let name = self.file.facts.name(label.name);
        self.losses.spelt(name.text).next()?;
        if self.after.label(label).binding == Binding::Defined {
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
        let mut losses = named.into_iter().filter_map(|named| self.losses.of_symbol(id_of(named)?));
        losses.find(|loss| loss.owner_header(loss.source.after.as_ref()).is_some()).map(|loss| loss.symbol.id)
    }

    /// What the old version's sites of the same spelling named.
    fn counterparts(&self, id: SiteId) -> Vec<Probe<'p>> {
        let Some(old) = &self.old else { return Vec::new() };
        old.like(&self.file.facts, id).into_iter().map(|site| old.prober.site(site)).collect()
    }

    /// Whether the site was there before the change.
    fn is_old(&self, id: SiteId) -> bool {
        let is_changed = self.file.id.is_some_and(|file| self.losses.sources.contains_key(&file));
        !is_changed || self.old.as_ref().is_some_and(|old| !old.like(&self.file.facts, id).is_empty())
    }

    fn name_of(&self, id: SiteId) -> &'p str {
        self.file.facts.name(self.file.facts[id].name).text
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
            .any(|source| self.after.site(source).binding != Binding::Defined)
    }
}

impl OldVersion<'_> {
    /// The sites that are spelt like one of the new version: those in the same symbol, or else any.
    fn like(&self, facts: &Facts, id: SiteId) -> Vec<SiteId> {
        let spelling = spelling(facts, id);
        let alike = self.by_caller.get(&(spelling, facts[id].caller)).or_else(|| self.sites.get(&spelling));
        let is_same_sort = |old: &SiteId| discriminant(&self.facts[*old].lookup) == discriminant(&facts[id].lookup);
        alike.into_iter().flatten().copied().filter(is_same_sort).take(MAX_COUNTERPARTS).collect()
    }
}

/// The hashes of a site's name and of its object's.
fn spelling(facts: &Facts, id: SiteId) -> [u64; 2] {
    [Some(id), facts.object_of(id, true)].map(|site| site.map_or(0, |site| facts.name(facts[site].name).hash))
}

/// Whether a method was written for an interface's sake, apart from its type. It may now be derived, or the default.
fn is_in_implementation((file, def): Named) -> bool {
    let owner = def.and_then(|def| file.facts.owner_of(def)).map(|owner| &file.facts[owner]);
    owner.is_some_and(|owner| owner.kind == DefKind::Extension && !owner.supertypes.is_empty())
}
