//! What the resolver says about a site, in ids that the index can store.

use smallvec::SmallVec;

use crate::base::{Evidence, Receiver, Role, SymbolId, Via};

/// Where a site leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Unknown,
    /// To a name that nothing in scope defines, which is most likely built in.
    Unbound,
    Library,
    /// To a variable or parameter that is no symbol.
    Local,
    Project,
}

/// One edge from a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub symbol: SymbolId,
    pub role: Role,
    pub via: Via,
    pub evidence: Evidence,
    /// Which overrides the call can dispatch to.
    pub receiver: Option<Receiver>,
    /// The symbol that has registered or passed the function.
    pub wiring: Option<SymbolId>,
}

impl Target {
    pub fn direct(symbol: SymbolId, role: Role, evidence: Evidence) -> Self {
        Self { symbol, role, via: Via::Direct, evidence, receiver: None, wiring: None }
    }

    /// Keeps a place findable as a possible use of anything called `name`.
    pub fn unresolved(name: &str, role: Role) -> Self {
        Self::direct(SymbolId::unresolved(name), role, Evidence::Unresolved)
    }
}

#[derive(Clone, Debug)]
pub struct Resolution {
    pub outcome: Outcome,
    /// The outcome may be wrong, or the targets incomplete.
    pub is_guess: bool,
    /// It is a guess because something was not looked at, so that it can be any symbol of its name.
    pub is_incomplete: bool,
    pub targets: SmallVec<[Target; 2]>,
}

impl Resolution {
    /// The same, with nothing in it certain.
    pub fn into_incomplete(mut self) -> Self {
        self.targets.iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
        let outcome = if self.outcome == Outcome::Project { Outcome::Project } else { Outcome::Unknown };
        Self { outcome, is_guess: true, is_incomplete: true, ..self }
    }

    pub(super) fn add(
        &mut self,
        symbol: Option<SymbolId>,
        role: Role,
        via: Via,
        receiver: Option<Receiver>,
        is_guess: bool,
    ) {
        let Some(symbol) = symbol else { return };
        let evidence = if is_guess || self.is_guess { Evidence::Inferred } else { Evidence::Scope };
        let target = Target { symbol, role, via, evidence, receiver, wiring: None };
        if !self.targets.contains(&target) {
            self.targets.push(target);
        }
    }
}
