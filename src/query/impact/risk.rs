//! How much care a changed symbol needs, from 0 to 1. `docs/impact.md` gives the weights' reasons.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::spread::{Dependents, Relation};
use crate::base::path::folder_of;
use crate::base::{Symbol, SymbolKind, words};
use crate::query::answer::counted;

/// Flows are counted no further, since more add nothing.
const MANY_FLOWS: usize = 5;
const SENSITIVE: &str = "acl auth authenticate authentication authorize authorization cert certificate cipher \
    credential credentials crypt crypto csrf decrypt encrypt escape hmac jwt login logout nonce oauth passwd password \
    payment permission permissions privilege salt sandbox sanitize secret secrets session sql ssl tls token tokens xss";

#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    pub risk: f64,
    /// Those that add to it.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub name: &'static str,
    pub share: f64,
    pub reason: String,
}

impl Dependents<'_> {
    /// `churn` counts each file's recent commits.
    pub fn risk_of(&self, symbol: &Symbol, churn: &FxHashMap<String, usize>, work: usize) -> Result<Risk> {
        let (snapshot, file) = (self.snapshot, self.snapshot.file_of(symbol.id)?);
        if file.is_test || symbol.kind == SymbolKind::Test {
            return Ok(Risk { risk: 0.0, parts: Vec::new() });
        }
        let (mut users, mut folders) = (FxHashSet::default(), FxHashSet::default());
        for step in self
            .of(symbol.id)?
            .iter()
            .filter(|step| !matches!(step.relation, Relation::Imports | Relation::Overrides | Relation::Contains))
        {
            let home = snapshot.file_of(step.dependent)?;
            if !home.is_test
                && step.dependent != symbol.id
                && users.insert(step.dependent)
                && folder_of(&home.path) != folder_of(&file.path)
            {
                folders.insert(folder_of(&home.path).to_owned());
            }
        }
        let reach = self.spread([(symbol.id, 1.0)], work, |_, step, _| {
            !matches!(step.relation, Relation::Imports | Relation::Overrides)
        })?;
        let (mut flows, mut is_tested) = (0, false);
        for &id in reach.symbols.keys() {
            if is_tested && (flows == MANY_FLOWS || snapshot.file_of(id)?.is_test) {
                continue;
            }
            let reached = snapshot.symbol(id)?;
            is_tested |= reached.kind == SymbolKind::Test;
            flows += usize::from(flows < MANY_FLOWS && snapshot.entry_kind(&reached)?.is_some());
        }
        let sensitive =
            words(&symbol.qualified).find(|word| SENSITIVE.split(' ').any(|known| known.eq_ignore_ascii_case(word)));
        let commits = churn.get(&file.path).copied().unwrap_or_default();
        let at_least = if reach.is_cut || flows == MANY_FLOWS { "at least " } else { "" };
        let nearby = if reach.is_cut { " nearby" } else { "" };
        // Each has its weight, what it counts, and the count at which it has all of that weight.
        let parts = [
            ("tests", 0.25, usize::from(!is_tested), 1, format!("no test found{nearby}")),
            ("flows", 0.2, flows, MANY_FLOWS, format!("on {at_least}{}", counted(flows, "flow"))),
            ("modules", 0.2, folders.len(), 3, format!("used from {}", counted(folders.len(), "other folder"))),
            (
                "security",
                0.15,
                usize::from(sensitive.is_some()),
                1,
                format!("named \"{}\"", sensitive.unwrap_or_default()),
            ),
            ("callers", 0.1, users.len(), 20, counted(users.len(), "caller")),
            ("churn", 0.1, commits, 10, counted(commits, "recent commit")),
        ];
        let parts =
            parts.into_iter().filter(|&(_, _, count, ..)| count > 0).map(|(name, weight, count, full, reason)| Part {
                name,
                share: rounded(weight * count.min(full) as f64 / full as f64),
                reason,
            });
        let parts: Vec<_> = parts.collect();
        Ok(Risk { risk: rounded(parts.iter().map(|part| part.share).sum()), parts })
    }
}

pub fn rounded(share: f64) -> f64 {
    // Adding zero turns the negative zero of an empty sum into a plain one.
    (share * 100.0).round() / 100.0 + 0.0
}
