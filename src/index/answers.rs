//! What language servers have said about one file. It is stored apart from the facts, so neither erases the other.
//!
//! An edit does not delete the answers that it may have invalidated. It *demotes* them to guesses, until a server
//! confirms or replaces them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::base::{Position, SymbolId, combine};
use crate::resolve::{File, Key, Program, TypeName};

/// Identifies a site across edits, by its enclosing symbol, its name, and its rank among such sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SiteKey(u64);

impl SiteKey {
    /// The keys of a file's sites, by `SiteId`.
    pub fn all(file: &File) -> Vec<Self> {
        let mut ranks: FxHashMap<u64, u64> = FxHashMap::default();
        let key_of = |site: &crate::ir::facts::Site| {
            let place = combine(site.caller.into(), file.facts.name(site.name).hash);
            let rank = ranks.entry(place).and_modify(|rank| *rank += 1).or_default();
            Self(place.wrapping_add(*rank))
        };
        file.facts.sites.iter().map(key_of).collect()
    }
}

/// What a server can be asked about. Those come first that are most likely to change the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A site that the syntax is not sure of.
    OpenSite,
    Supertypes,
    Receiver,
    Implementations,
    /// A site that the syntax is sure of.
    Check,
}

/// What a server's reply amounts to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finding {
    /// An empty reply, an error, or a place such as the import line.
    Nothing,
    /// With the stem of the file's name, which in some languages names the library's type.
    Outside(String),
    /// A local variable or a parameter, which has no symbol.
    Local,
    Symbols(Vec<SymbolId>),
    /// The answer to a question about types.
    Types(Vec<TypeName>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ServerAnswer {
    pub finding: Finding,
    /// An edit may have made it wrong.
    pub is_demoted: bool,
    /// The server that gave it only guesses, or did not understand the project, so asking that server again is of no use.
    pub is_unreliable: bool,
}

impl ServerAnswer {
    pub fn is_certain(&self) -> bool {
        !self.is_demoted && !self.is_unreliable
    }

    pub fn types(&self) -> Option<&[TypeName]> {
        if let Finding::Types(types) = &self.finding { Some(types) } else { None }
    }
}

/// A use that `references` found where extraction saw no site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExtraUse {
    pub caller: SymbolId,
    pub position: Position,
    pub length: u32,
    pub target: SymbolId,
    pub is_demoted: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ServerAnswers {
    pub sites: BTreeMap<SiteKey, ServerAnswer>,
    /// What implements each of the file's methods, by the method's key.
    pub implementations: BTreeMap<u32, ServerAnswer>,
    /// The type of the object at each site that names a method of a library or of an interface.
    pub receivers: BTreeMap<SiteKey, ServerAnswer>,
    /// All that is above each of the file's types, by the type's key.
    pub supertypes: BTreeMap<u32, ServerAnswer>,
    pub extra_uses: Vec<ExtraUse>,
}

impl ServerAnswers {
    pub fn is_confirmed_in_part(&self) -> bool {
        let of_symbols = self.implementations.values().chain(self.supertypes.values());
        self.sites.values().chain(self.receivers.values()).chain(of_symbols).any(|answer| !answer.is_demoted)
            || self.extra_uses.iter().any(|extra| !extra.is_demoted)
    }

    /// Demotes every answer. Returns whether the graph has to change for that.
    pub fn demote_all(&mut self) -> bool {
        let mut is_changed = false;
        let of_symbols = self.implementations.values_mut().chain(self.supertypes.values_mut());
        for answer in self.sites.values_mut().chain(self.receivers.values_mut()).chain(of_symbols) {
            is_changed |= !std::mem::replace(&mut answer.is_demoted, true) && answer.finding != Finding::Nothing;
        }
        for extra in &mut self.extra_uses {
            is_changed |= !std::mem::replace(&mut extra.is_demoted, true);
        }
        is_changed
    }

    /// Demotes the answers in an edited file, those that point into changed declarations, and those whose name has
    /// gained or lost a symbol.
    pub fn demote(&mut self, program: &Program, file: &File, is_edited: bool, changed: &FxHashSet<u32>) {
        let declaration_key = |symbol: SymbolId| Key::declaration(&*program.file(symbol.file()?)?, symbol.key());
        let review = |answer: &mut ServerAnswer, name: u64| {
            answer.is_demoted |= is_edited || changed.contains(&Key::same_named(name).short());
            let mut exists = |symbol: SymbolId| {
                let key = declaration_key(symbol);
                answer.is_demoted |= key.is_none_or(|key| changed.contains(&key.short()));
                key.is_some()
            };
            match &mut answer.finding {
                Finding::Symbols(symbols) => symbols.retain(|&symbol| exists(symbol)),
                Finding::Types(types) => types.retain(|named| named.symbol().is_none_or(&mut exists)),
                _ => {}
            }
            if answer.finding == Finding::Symbols(Vec::new()) {
                answer.finding = Finding::Nothing;
            }
        };
        let facts = &file.facts;
        let sites: FxHashMap<_, _> = SiteKey::all(file).into_iter().zip(&facts.sites).collect();
        for answers in [&mut self.sites, &mut self.receivers] {
            answers
                .retain(|key, answer| sites.get(key).inspect(|it| review(answer, facts.name(it.name).hash)).is_some());
        }
        for answers in [&mut self.implementations, &mut self.supertypes] {
            answers.retain(|&key, answer| {
                file.symbol(key).inspect(|&def| review(answer, facts.name(facts[def].name).hash)).is_some()
            });
        }
        self.extra_uses.retain(|extra| !is_edited && declaration_key(extra.target).is_some());
    }
}
