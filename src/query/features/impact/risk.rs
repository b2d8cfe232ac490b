//! How much care a changed symbol needs, from 0 to 1. The weights are a judgement, and are not fitted to data.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::dependents::{DependencyKind, DependentEdge, Dependents, Reach};
use crate::base::{RelPath, RelPathBuf, Symbol, SymbolKind, words};
use crate::query::answer::counted;
use crate::query::lookup::entry_points::EntryPoints;

/// Something that adds to a risk. The weights of all add up to 1.
struct Criterion {
    name: &'static str,
    weight: f64,
    /// The count at which it has all of its weight. Below that, it has a part in proportion.
    max_count: usize,
}

/// The heaviest, since nothing would show that the change is wrong.
const UNTESTED: Criterion = Criterion { name: "tests", weight: 0.25, max_count: 1 };
/// Each entry point that reaches the symbol is one more way for users to meet a fault in it.
const FLOWS: Criterion = Criterion { name: "flows", weight: 0.2, max_count: 5 };
/// Code in other folders is the least likely to be in the mind of whoever makes the change.
const USING_FOLDERS: Criterion = Criterion { name: "modules", weight: 0.2, max_count: 3 };
/// A fault there costs most, but a name is weak evidence of what the code does.
const SECURITY: Criterion = Criterion { name: "security", weight: 0.15, max_count: 1 };
/// It is light, since `FLOWS` and `USING_FOLDERS` already rise with the callers.
const CALLERS: Criterion = Criterion { name: "callers", weight: 0.1, max_count: 20 };
/// A file that changes often tends to break. It is light, since it is the same for all of a file's symbols.
const CHURN: Criterion = Criterion { name: "churn", weight: 0.1, max_count: 10 };

const SECURITY_WORDS: &str = "acl auth authenticate authentication authorize authorization cert certificate cipher \
    credential credentials crypt crypto csrf decrypt encrypt escape hmac jwt login logout nonce oauth passwd password \
    payment permission permissions privilege salt sandbox sanitize secret secrets session sql ssl tls token tokens xss";

#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    pub risk: f64,
    /// The criteria that add to the risk.
    pub parts: Vec<RiskFactor>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RiskFactor {
    pub name: &'static str,
    pub share: f64,
    pub reason: String,
}

impl Criterion {
    /// `None` for a count of zero.
    fn factor(&self, count: usize, reason: String) -> Option<RiskFactor> {
        let share = rounded(self.weight * count.min(self.max_count) as f64 / self.max_count as f64);
        (count > 0).then_some(RiskFactor { name: self.name, share, reason })
    }
}

/// What the risks of a change's symbols are computed from.
pub struct RiskModel<'a> {
    dependents: &'a Dependents<'a>,
    entry_points: EntryPoints<'a>,
    /// How many recent commits have changed each file.
    churn: &'a FxHashMap<RelPathBuf, usize>,
}

impl<'a> RiskModel<'a> {
    pub fn new(dependents: &'a Dependents<'a>, churn: &'a FxHashMap<RelPathBuf, usize>) -> Self {
        Self { dependents, entry_points: EntryPoints::new(dependents.snapshot), churn }
    }

    /// `work` bounds the search for tests and entry points. A test has no risk.
    pub fn risk_of(&self, symbol: &Symbol, work: usize) -> Result<Risk> {
        let file = self.dependents.snapshot.file_of(symbol.id)?;
        if file.is_test || symbol.kind == SymbolKind::Test {
            return Ok(Risk { risk: 0.0, parts: Vec::new() });
        }
        let (users, folders) = self.count_users(symbol, file.path.parent())?;
        let reach = self.dependents.propagate([(symbol.id, 1.0)], work, |_, edge, _| {
            !matches!(edge.relation, DependencyKind::Imports | DependencyKind::Overrides)
        })?;
        let (flows, is_tested) = self.flows_and_tests(&reach)?;
        let is_security_word = |word: &&str| SECURITY_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let sensitive = words(&symbol.qualified).find(is_security_word);
        let commits = self.churn.get(&file.path).copied().unwrap_or_default();
        let at_least = if reach.is_cut || flows == FLOWS.max_count { "at least " } else { "" };
        let nearby = if reach.is_cut { " nearby" } else { "" };
        let factors = [
            UNTESTED.factor(usize::from(!is_tested), format!("no test found{nearby}")),
            FLOWS.factor(flows, format!("on {at_least}{}", counted(flows, "flow"))),
            USING_FOLDERS.factor(folders, format!("used from {}", counted(folders, "other folder"))),
            sensitive.and_then(|word| SECURITY.factor(1, format!("named \"{word}\""))),
            CALLERS.factor(users, counted(users, "caller")),
            CHURN.factor(commits, counted(commits, "recent commit")),
        ];
        let parts: Vec<_> = factors.into_iter().flatten().collect();
        Ok(Risk { risk: rounded(parts.iter().map(|part| part.share).sum()), parts })
    }

    /// How many symbols outside tests use a symbol, and in how many folders besides its own they are.
    fn count_users(&self, symbol: &Symbol, own_folder: &RelPath) -> Result<(usize, usize)> {
        let (mut users, mut folders) = (FxHashSet::default(), FxHashSet::default());
        let is_use = |edge: &&DependentEdge| {
            !matches!(edge.relation, DependencyKind::Imports | DependencyKind::Overrides | DependencyKind::Contains)
        };
        for edge in self.dependents.of(symbol.id)?.iter().filter(is_use) {
            let file = self.dependents.snapshot.file_of(edge.dependent)?;
            let is_new = !file.is_test && edge.dependent != symbol.id && users.insert(edge.dependent);
            if is_new && file.path.parent() != own_folder {
                folders.insert(file.path.parent().to_owned());
            }
        }
        Ok((users.len(), folders.len()))
    }

    /// How many entry points are reached, up to the count that adds to the risk, and whether a test is.
    fn flows_and_tests(&self, reach: &Reach) -> Result<(usize, bool)> {
        let (snapshot, mut flows, mut is_tested) = (self.dependents.snapshot, 0, false);
        for &id in reach.symbols.keys() {
            if is_tested && (flows == FLOWS.max_count || snapshot.file_of(id)?.is_test) {
                continue;
            }
            let reached = snapshot.symbol(id)?;
            is_tested |= reached.kind == SymbolKind::Test;
            flows += usize::from(flows < FLOWS.max_count && self.entry_points.kind_of(&reached)?.is_some());
        }
        Ok((flows, is_tested))
    }
}

/// To two decimal places.
pub fn rounded(share: f64) -> f64 {
    // Adding zero turns the negative zero of an empty sum into a plain one.
    (share * 100.0).round() / 100.0 + 0.0
}
