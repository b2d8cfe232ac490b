//! The symbols that `refs` is about, each with its family and its uses.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::selection::Selection;
use crate::base::{Evidence, Position, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::{Access, MAX_MATCHES, Place};
use crate::query::lookup::{graph, inheritance, members, narrowing, order};
use crate::query::occurrences::{Census, Class, Known};
use crate::query::snapshot::{FileInfo, Snapshot};
use crate::search::word_of;

pub struct Subject {
    pub symbol: Symbol,
    /// The definitions of the other members of its override family.
    pub family: Vec<Use>,
    pub uses: Vec<Usage>,
    pub possible: Vec<Usage>,
    pub repeats_possible: bool,
    /// It has uses, whether or not any is selected.
    pub is_used: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Usage {
    pub site: Use,
    pub access: Option<Access>,
}

impl Place for Usage {
    fn file(&self, snapshot: &Snapshot) -> Result<Rc<FileInfo>> {
        self.site.file(snapshot)
    }

    fn line(&self) -> u32 {
        self.site.line()
    }

    fn within(&self, snapshot: &Snapshot) -> Result<Option<Rc<Symbol>>> {
        self.site.within(snapshot)
    }

    fn marks(&self) -> String {
        self.site.marks() + if self.access == Some(Access::Write) { " [write]" } else { "" }
    }
}

impl Subject {
    /// Symbols that are in one override family share one subject. Only the first `answered` get possible uses.
    pub fn all_of(snapshot: &Snapshot, symbols: Vec<Symbol>, answered: usize) -> Result<Vec<Self>> {
        let (mut subjects, mut covered) = (Vec::new(), FxHashSet::default());
        for symbol in symbols {
            if covered.contains(&symbol.id) {
                continue;
            }
            let is_library = symbol.id.file().is_none();
            let family = if is_library { vec![symbol.id] } else { inheritance::override_family(snapshot, &symbol)? };
            covered.extend(family.iter().copied());
            let (uses, possible) = Default::default();
            let mut subject =
                Self { symbol, family: Vec::new(), uses, possible, repeats_possible: false, is_used: false };
            subject.find_uses(snapshot, &family[1..], subjects.len() < answered)?;
            subjects.push(subject);
        }
        Ok(subjects)
    }

    fn find_uses(&mut self, snapshot: &Snapshot, others: &[SymbolId], is_answered: bool) -> Result<()> {
        let mut known = graph::uses_of(snapshot, self.symbol.id)?;
        for setter in members::setters_of(snapshot, &self.symbol)? {
            known
                .extend(snapshot.store.uses_of(setter)?.into_iter().map(|site| Use { target: self.symbol.id, ..site }));
        }
        // A rule may give one site to several callers.
        let mut places = FxHashSet::default();
        known.retain(|site| places.insert((site.caller.file(), site.position)));
        let definition = |&id: &SymbolId| {
            let symbol = snapshot.symbol(id)?;
            Ok(site_at(id, symbol.position, symbol.name.len() as u32, id, Evidence::Scope))
        };
        self.family = others.iter().map(definition).collect::<Result<_>>()?;
        order::sort_uses(snapshot, &mut self.family)?;
        for other in &self.family {
            let uses = snapshot.store.uses_of(other.target)?.into_iter();
            known.extend(uses.filter(|site| places.insert((site.caller.file(), site.position))));
        }
        let usages = |sites: Vec<Use>| sites.into_iter().map(|site| Usage { site, access: None }).collect();
        if is_answered {
            let mut possible = graph::possible_uses_of(snapshot, self.symbol.id, &known)?;
            possible
                .retain(|site| (site.caller.file(), site.position) != (self.symbol.id.file(), self.symbol.position));
            self.possible = usages(possible);
        }
        self.is_used = !known.is_empty();
        self.uses = usages(known);
        Ok(())
    }

    pub fn add_to(&self, snapshot: &Snapshot, known: &mut Known) -> Result<()> {
        let sites = |usages: &[Usage]| usages.iter().map(|usage| usage.site).collect::<Vec<_>>();
        known.add(&self.symbol, &sites(&self.uses), &sites(&self.possible));
        self.family.iter().try_for_each(|other| snapshot.symbol(other.target).map(|it| known.add_definition(&it)))
    }

    /// Whether a language server could change what is listed.
    pub fn has_doubts(&self) -> bool {
        !self.possible.is_empty() || self.uses.iter().any(|usage| !usage.site.evidence.is_certain())
    }
}

/// Adds what the text has shown, and leaves only what is selected, in reading order.
pub fn complete(snapshot: &Snapshot, subjects: &mut [Subject], census: &Census, selection: Selection) -> Result<()> {
    let written = census.entries.iter().filter(|entry| entry.is_written);
    let written: FxHashSet<_> = written.map(|entry| (entry.hit.file.id, entry.hit.position)).collect();
    let unread = unread_sites(snapshot, census)?;
    for at in 0..subjects.len() {
        let (earlier, subject) = subjects.split_at_mut(at);
        let subject = &mut subject[0];
        let holds_a_value = subject.symbol.kind.is_data() || subject.symbol.kind == SymbolKind::Property;
        let finish = |usages: &[Usage], more: &[Use], class| {
            let sites = usages.iter().map(|usage| usage.site).chain(more.iter().copied());
            let mut sites = narrowing::uses(snapshot, sites.collect())?;
            order::sort_uses(snapshot, &mut sites)?;
            let usages = sites.into_iter().map(|site| {
                let is_written = site.via == Via::Write || written.contains(&(site.caller.file(), site.position));
                let is_read =
                    site.via == Via::Read || holds_a_value && matches!(site.role, Role::Reference | Role::Call);
                let access = if is_written { Some(Access::Write) } else { is_read.then_some(Access::Read) };
                Usage { site, access: access.filter(|_| site.role != Role::Import) }
            });
            anyhow::Ok(usages.filter(|usage| selection.keeps(class, usage.site.role, usage.access)).collect())
        };
        subject.uses = finish(&subject.uses, &[], Class::Use)?;
        let own = SymbolId::unresolved(word_of(&subject.symbol.name));
        let unread: Vec<_> = unread.iter().copied().filter(|site| at < MAX_MATCHES && site.target == own).collect();
        subject.possible = finish(&subject.possible, &unread, Class::Possible)?;
        subject.family = narrowing::uses(snapshot, std::mem::take(&mut subject.family))?;
        let places = |subject: &Subject| subject.possible.iter().map(|it| (it.site.caller, it.site.position)).collect();
        let own: Vec<_> = places(subject);
        subject.repeats_possible = !own.is_empty() && earlier.iter().any(|other| places(other) == own);
    }
    Ok(())
}

/// The code that has the name and that extraction did not understand.
fn unread_sites(snapshot: &Snapshot, census: &Census) -> Result<Vec<Use>> {
    let mut sites = Vec::new();
    for hit in census.of_class(Class::Possible).filter(|entry| entry.known_at.is_none()).map(|entry| &entry.hit) {
        let caller = hit.enclosing(snapshot)?.map(|symbol| symbol.id).or(hit.file.id.map(SymbolId::of_file));
        let text = snapshot.text_at(&hit.file.info.path)?;
        let word = text.as_str().get(hit.range.start as usize..hit.range.end as usize).unwrap_or_default();
        let (length, target) = (word.len() as u32, SymbolId::unresolved(word_of(word)));
        sites.extend(caller.map(|caller| site_at(caller, hit.position, length, target, Evidence::Unresolved)));
    }
    Ok(sites)
}

fn site_at(caller: SymbolId, position: Position, length: u32, target: SymbolId, evidence: Evidence) -> Use {
    let (role, via) = (Role::Reference, Via::Direct);
    Use { caller, position, length, target, role, via, evidence, receiver: None, wiring: None }
}
