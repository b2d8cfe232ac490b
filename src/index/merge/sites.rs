//! The edges of one site: what the syntax says, unless a server knows better, and the guesses that fill its gaps.

use super::{Merge, is_renamed_import, is_uncertain};
use crate::base::{Evidence, Role, SymbolId, Via};
use crate::index::answers::{Finding, ServerAnswer, ServerAnswers, SiteKey, Topic};
use crate::ir::facts::{Lookup, SiteId};
use crate::language::spec::MemberScope;
use crate::resolve::{Key, Outcome, Resolution, Target};

/// What a site names.
pub(super) struct Settled {
    pub resolution: Resolution,
    pub evidence: Evidence,
    /// What the syntax says, if a server's answer has taken its place.
    replaced: Option<Box<Resolution>>,
    /// That answer is a guess itself, and so rules out no other.
    only_adds: bool,
}

impl Merge<'_> {
    /// `answers` is `None` if no server has seen the file.
    pub(super) fn settle_site(&mut self, id: SiteId, answers: Option<(&ServerAnswers, SiteKey)>) -> Settled {
        let answer = answers.map(|(answers, key)| answers.sites.get(&key));
        let (site, facts) = (&self.file.facts[id], &self.file.facts);
        let name = facts.name(site.name);
        let syntax = self.linker.resolve(id);
        if answer.is_some_and(|answer| {
            answer.is_some() || is_uncertain(&syntax) || self.file.adapter.spec.questions.every_call
        }) {
            self.db.depend_on(Key::same_named(name.hash));
        }
        let is_found_by_server = answer.flatten().is_some_and(|answer| matches!(answer.finding, Finding::Symbols(_)));
        self.has_unresolved_import |= match site.lookup {
            Lookup::Module => syntax.outcome == Outcome::Unknown,
            Lookup::Lexical => {
                is_found_by_server && syntax.outcome != Outcome::Project && is_renamed_import(self.file, id)
            }
            _ => false,
        };
        let receiver = answers.and_then(|(answers, key)| answers.receivers.get(&key));
        let only_adds = answer.flatten().is_some_and(|answer| answer.is_unreliable);
        match answer.flatten().and_then(|answer| self.by_server(id, &syntax, answer, receiver)) {
            Some((resolution, evidence)) => {
                Settled { resolution, evidence, replaced: Some(Box::new(syntax)), only_adds }
            }
            None => Settled { evidence: evidence_of(&syntax), resolution: syntax, replaced: None, only_adds },
        }
    }

    pub(super) fn add_site(&mut self, id: SiteId, settled: &Settled) {
        let (resolution, evidence) = (&settled.resolution, settled.evidence);
        let (site, facts) = (&self.file.facts[id], &self.file.facts);
        let name = facts.name(site.name);
        let imported = if resolution.is_guess { self.linker.unresolved_import_targets(id) } else { Vec::new() };
        let mut inferred = self.linker.infer(id, resolution);
        if let Some(syntax) = &settled.replaced {
            self.review_guesses(id, syntax, settled, &mut inferred);
        }
        // Of the several things that a name in a template may mean, most do not exist.
        let is_attempt = facts.template.is_some() && site.want.is_exact();
        if site.role == Role::Call && !is_attempt {
            let is_inferred = evidence == Evidence::Unresolved
                && inferred.iter().any(|target| target.evidence != Evidence::Unresolved);
            self.links.coverage.count(if is_inferred { Evidence::Inferred } else { evidence });
        }
        let mut targets = resolution.targets.clone();
        targets.extend(inferred);
        // What is not known for sure stays findable by its name.
        let is_bare =
            matches!(site.lookup, Lookup::Lexical) && self.file.adapter.spec.scopes.members != MemberScope::Always;
        if !imported.is_empty() {
            targets.extend(imported);
        } else if resolution.is_incomplete && !matches!(site.lookup, Lookup::Module | Lookup::Keyword(_)) {
            let names = [name].into_iter().chain(facts.imported_name(site).filter(|imported| *imported != name));
            targets.extend(names.map(|name| Target::unresolved(name.text, site.role)));
        } else if site.role == Role::Call && (resolution.outcome == Outcome::Unbound || is_bare && resolution.is_guess)
        {
            targets.push(Target::direct(SymbolId::unbound(name.text), site.role, Evidence::Unresolved));
        } else if resolution.is_guess && !matches!(site.lookup, Lookup::Module | Lookup::Keyword(_)) {
            targets.push(Target::unresolved(name.text, site.role));
        }
        // A macro may put a name into any scope.
        let is_open = || site.is_in_macro && resolution.outcome == Outcome::Unbound || self.linker.is_open_member(id);
        let by_name = Target::unresolved(name.text, site.role);
        if evidence != Evidence::Server && !targets.contains(&by_name) && is_open() {
            targets.push(by_name);
        }
        self.add_targets(site.caller, site.at, site.length, &targets);
    }

    /// What a site names by a server's answer. `None` if that proves nothing.
    fn by_server(
        &mut self,
        id: SiteId,
        syntax: &Resolution,
        answer: &ServerAnswer,
        receiver: Option<&ServerAnswer>,
    ) -> Option<(Resolution, Evidence)> {
        let is_member = matches!(self.file.facts[id].lookup, Lookup::Member(_));
        let receiver = receiver.filter(|it| it.is_certain() || !answer.is_certain()).and_then(ServerAnswer::types);
        let receiver = receiver.and_then(|types| if let [only] = types { Some(only) } else { None });
        self.fruitful.extend(receiver.map(|_| Topic::Receiver));
        let mut merged = match &answer.finding {
            _ if !answer.is_certain() && !is_uncertain(syntax) => return None,
            Finding::Nothing | Finding::Types(_) => return None,
            Finding::Symbols(symbols) => self.linker.resolve_as(id, symbols, receiver),
            Finding::Outside(stem) => self.linker.resolve_outside(id, stem, receiver),
            // A member that is no symbol only declares what the project's objects have.
            Finding::Local if is_member && syntax.outcome == Outcome::Project => return None,
            // The server stops at a variable, so what the variable holds comes from the syntax.
            Finding::Local => {
                let is_kept = |via: Via| via != Via::Direct || syntax.outcome == Outcome::Local;
                let targets = syntax.targets.iter().copied().filter(|target| is_kept(target.via)).collect();
                Resolution { outcome: Outcome::Local, is_guess: false, is_incomplete: false, targets }
            }
        };
        if !answer.is_certain() {
            return Some((merged.into_incomplete(), Evidence::Inferred));
        }
        for target in merged.targets.iter_mut().filter(|it| it.via != Via::Callback && it.evidence.is_certain()) {
            target.evidence = Evidence::Server;
        }
        Some((merged, Evidence::Server))
    }

    /// Keeps the guesses that a server's answer does not rule out, and counts what the answer has changed.
    fn review_guesses(&mut self, id: SiteId, syntax: &Resolution, settled: &Settled, inferred: &mut Vec<Target>) {
        let merged = &settled.resolution;
        let is_in_project = |target: &Target| target.symbol.file().is_some();
        let before: Vec<_> =
            syntax.targets.iter().copied().chain(self.linker.infer(id, syntax)).filter(is_in_project).collect();
        let lacks = |targets: &[Target], wanted: &Target| targets.iter().all(|it| it.symbol != wanted.symbol);
        if settled.only_adds || self.linker.stops_short(id, merged) {
            let open =
                before.iter().filter(|it| it.role == Role::Call && lacks(&merged.targets, it) && lacks(inferred, it));
            let open: Vec<_> = open.map(|&it| Target { evidence: Evidence::Inferred, ..it }).collect();
            inferred.extend(open);
        }
        let after: Vec<_> = merged.targets.iter().chain(&*inferred).copied().filter(is_in_project).collect();
        let added = after.iter().filter(|it| lacks(&before, it)).count() as u32;
        let corrected = before.iter().filter(|it| lacks(&after, it)).count() as u32;
        self.links.gains.added += added;
        self.links.gains.corrected += corrected;
        if is_uncertain(syntax) {
            self.fruitful.insert(Topic::OpenSite);
        } else if added + corrected > 0 {
            self.fruitful.insert(Topic::Check);
        }
    }
}

fn evidence_of(syntax: &Resolution) -> Evidence {
    match syntax.outcome {
        Outcome::Unknown => Evidence::Unresolved,
        Outcome::Project if syntax.is_guess => Evidence::Inferred,
        _ if syntax.is_guess => Evidence::Unresolved,
        _ => Evidence::Scope,
    }
}
