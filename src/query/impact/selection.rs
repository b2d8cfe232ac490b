//! The tests that can run a change, the likeliest first.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::spread::{Dependents, Reach, Relation};
use crate::adapter::manifest::Runner;
use crate::adapter::modules::folder_of;
use crate::model::{Symbol, SymbolId, SymbolKind};
use crate::query::Snapshot;
use crate::query::answer::{Definition, List};

/// For how many classes it is checked that a test can make one. Dispatch into any further one is taken on trust.
const MOST_CLASSES: usize = 24;

#[derive(Debug, Serialize)]
pub struct Selection {
    #[serde(flatten)]
    pub tests: List<Test>,
    /// For a shell at the project's root. Between them they run the listed tests.
    pub commands: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Test {
    /// As the language's test runner takes it.
    pub id: String,
    #[serde(flatten)]
    pub symbol: Definition,
    /// How many steps it is from the change.
    pub distance: usize,
}

pub struct Candidate {
    pub test: SymbolId,
    pub distance: usize,
    pub score: f32,
}

impl Dependents<'_> {
    /// A call can dispatch into a class only in a test that can also make one. So the search stops at each such call,
    /// goes on from there on its own, and keeps those tests that the class's uses lead to as well.
    pub fn tests_of(&self, changed: &[SymbolId]) -> Result<Vec<Candidate>> {
        let mut dispatches = Vec::new();
        let direct = self.spread(changed.iter().map(|&id| (id, 1.0)), usize::MAX, |method, step, score| {
            if step.relation == Relation::Dispatches {
                dispatches.push((method, step.dependent, score));
            }
            step.runs() && step.relation != Relation::Dispatches
        })?;
        let (mut classes, mut calls) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (method, caller, score) in dispatches {
            let class = self.snapshot.owner_of(&*self.snapshot.symbol(method)?)?.map(|class| class.id);
            let class = class.filter(|class| calls.contains_key(&Some(*class)) || classes.len() < MOST_CLASSES);
            classes.extend((!calls.contains_key(&class)).then_some(class));
            calls.entry(class).or_default().push((caller, score, direct.chain(method).count() + 1));
        }
        let mut candidates = self.tests_in(&direct)?;
        for class in classes {
            let calls = &calls[&class];
            let onward =
                self.spread(calls.iter().map(|&(caller, score, _)| (caller, score)), usize::MAX, |_, step, _| {
                    step.runs()
                })?;
            let makers =
                class.map(|class| self.makers_of(class)).transpose()?.filter(|makers| makers.symbols.len() > 1);
            let behind = calls.iter().map(|&(.., distance)| distance).min().unwrap_or_default();
            for candidate in self.tests_in(&onward)? {
                let Some(nearness) =
                    makers.as_ref().map_or(Some(0.5), |makers| Some(makers.symbols.get(&candidate.test)?.score))
                else {
                    continue;
                };
                candidates.push(Candidate {
                    distance: candidate.distance + behind,
                    score: (candidate.score * nearness).sqrt() * nearness,
                    ..candidate
                });
            }
        }
        self.ranked(candidates, changed)
    }

    fn makers_of(&self, class: SymbolId) -> Result<Reach> {
        let heirs = self.snapshot.store.subtypes_of(class)?.into_iter().filter(|heir| heir.file().is_some());
        let family: Vec<_> = heirs.chain([class]).collect();
        // Some languages make a value with no more than its type's name, as in `new(T)`.
        let is_only_named = !self.of(class)?.iter().any(|step| step.runs());
        self.spread(family.iter().map(|&class| (class, 1.0)), usize::MAX, |from, step, _| {
            step.runs() && step.relation != Relation::Dispatches || is_only_named && from == class && step.is_annotation
        })
    }

    pub fn tests_in(&self, reach: &Reach) -> Result<Vec<Candidate>> {
        let mut tests = Vec::new();
        for (&test, reached) in &reach.symbols {
            if self.snapshot.symbol(test)?.kind == SymbolKind::Test {
                tests.push(Candidate { test, distance: reach.chain(test).count(), score: reached.score });
            }
        }
        Ok(tests)
    }
}

impl Snapshot<'_> {
    pub(super) fn selection(&self, candidates: &[Candidate], page: crate::query::Page) -> Result<Selection> {
        let mut groups: BTreeMap<String, (&Runner, Vec<String>)> = BTreeMap::new();
        let tests = page.of(candidates, |candidate| {
            let (symbol, file) = (self.symbol(candidate.test)?, self.file_of(candidate.test)?);
            let runner = self.adapters.for_source(&file.path).and_then(|adapter| adapter.manifest.runner.as_ref());
            let id = runner.map_or_else(|| symbol.qualified.clone(), |runner| runner.id_of(&file.path, &symbol));
            if let Some(runner) = runner {
                let command = runner
                    .command_for(&file.path)
                    .replace("{folder}", &quoted(&format!("./{}", folder_of(&file.path))));
                groups.entry(command).or_insert((runner, Vec::new())).1.push(id.clone());
            }
            Ok(Test { id, symbol: self.definition(&symbol)?, distance: candidate.distance })
        })?;
        let commands =
            groups.into_iter().map(|(command, (runner, ids))| format!("{command} {}", runner.arguments_for(ids)));
        Ok(Selection { tests, commands: commands.collect() })
    }
}

impl Runner {
    fn id_of(&self, file: &str, test: &Symbol) -> String {
        let name =
            if test.name == test.qualified { test.name.clone() } else { test.qualified.replace('.', &self.separator) };
        let parts = self.id.split_inclusive('}');
        parts
            .map(
                |part| {
                    if part.ends_with("{file}") { part.replace("{file}", file) } else { part.replace("{name}", &name) }
                },
            )
            .collect()
    }

    fn arguments_for(&self, mut ids: Vec<String>) -> String {
        let mut seen = FxHashSet::default();
        ids.retain(|id| seen.insert(id.clone()));
        match &self.filter {
            Some([before, between, after]) => quoted(&format!("{before}{}{after}", ids.join(between))),
            // A name that starts with a dash would be an option.
            None => ids
                .iter()
                .map(|id| quoted(&if id.starts_with('-') { format!("./{id}") } else { id.clone() }))
                .collect::<Vec<_>>()
                .join(" "),
        }
    }
}

/// One word for a POSIX shell.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-./:=,".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

impl Display for Selection {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut seen = FxHashSet::default();
        self.tests.items.iter().filter(|test| seen.insert(&test.id)).try_for_each(|test| writeln!(out, "{}", test.id))
    }
}
