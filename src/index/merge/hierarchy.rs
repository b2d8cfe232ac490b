//! Adds what servers have said about supertypes and implementations to what the syntax has found.

use super::Merge;
use crate::base::{Evidence, Override, Supertype, SymbolId, TypeFilter};
use crate::index::answers::{Finding, ServerAnswer, ServerAnswers, Topic};
use crate::resolve::{Implementation, Key, TypeName};

impl Merge<'_> {
    /// A server's list of a type's supertypes also settles which interfaces it has only seemed to fit.
    pub(super) fn add_supertypes(&mut self, answers: &ServerAnswers) {
        for (&key, answer) in &answers.supertypes {
            let (Some(def), Some(types)) = (self.file.symbol(key), answer.types()) else { continue };
            types.iter().filter_map(TypeName::symbol).for_each(|symbol| self.mention(symbol));
            let found = self.linker.relations_to(def, types);
            let added = found.supertypes.iter().filter(|it| !self.links.supertypes.contains(it)).count();
            let mut refuted = 0;
            if answer.is_certain() {
                let guessed = SymbolId::new(self.id, key).guessed_subtype();
                let guesses = self.links.supertypes.extract_if(.., |it| it.subtype == guessed);
                refuted =
                    guesses.filter(|it| found.supertypes.iter().all(|sure| sure.supertype != it.supertype)).count();
                self.links.overrides.retain(|it| it.subtype != guessed);
            }
            self.count(Topic::Supertypes, added, refuted);
            self.links.supertypes.extend(found.supertypes);
            let vouched = |it: Override| if it.evidence.is_certain() { evidence_of(answer) } else { it.evidence };
            self.links.overrides.extend(found.overrides.into_iter().map(|it| Override { evidence: vouched(it), ..it }));
        }
    }

    pub(super) fn add_implementations(&mut self, answers: &ServerAnswers) {
        let facts = &self.file.facts;
        for (&key, answer) in &answers.implementations {
            let Some(def) = self.file.symbol(key) else { continue };
            self.db.depend_on(Key::same_named(facts.name(facts[def].name).hash));
            let (Finding::Symbols(methods), declared) = (&answer.finding, SymbolId::new(self.id, key)) else {
                continue;
            };
            let (base, supertype) = (self.linker.body_id(declared).unwrap_or(declared), self.linker.owner_id(declared));
            let mut unseen = 0;
            for &method in methods {
                self.mention(method);
                let Some(body) = self.linker.body_id(method).filter(|&body| body != base) else { continue };
                match self.linker.implements(method, declared) {
                    Implementation::Impossible => continue,
                    Implementation::Unseen => unseen += 1,
                    Implementation::Seen => {}
                }
                // A method of an object literal has no type, and stands in for one.
                let (subtype, evidence) = (self.linker.owner_id(method).unwrap_or(body), evidence_of(answer));
                self.links.overrides.push(Override { base, method: body, subtype, evidence, filter: TypeFilter::ANY });
                let above = supertype.filter(|&of| of != subtype);
                self.links.supertypes.extend(above.map(|supertype| Supertype { subtype, supertype }));
            }
            self.count(Topic::Implementations, unseen, 0);
        }
    }

    fn count(&mut self, topic: Topic, added: usize, corrected: usize) {
        self.links.gains.added += added as u32;
        self.links.gains.corrected += corrected as u32;
        self.fruitful.extend((added + corrected > 0).then_some(topic));
    }
}

fn evidence_of(answer: &ServerAnswer) -> Evidence {
    if answer.is_certain() { Evidence::Server } else { Evidence::Inferred }
}
