//! The tests that can run a change, the likeliest first.

mod ranking;
mod suites;

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::spread::{Dependents, Reach, Reached, Relation};
use crate::base::{SymbolId, SymbolKind};
use crate::query::answer::{Definition, List, counted};
use crate::query::runners::{Hierarchy, Project, command_lines, script};
use crate::query::{Page, Snapshot};
use suites::Suite;
pub use suites::named_files;

/// For how many classes it is checked that a test can make one. Dispatch into any further one is taken on trust.
const MAX_CLASSES: usize = 24;
/// What a test keeps of its class's score: a little less than one that is written in the class.
const INHERITED: f32 = 0.5;

#[derive(Debug, Serialize)]
pub struct TestSelection {
    #[serde(flatten)]
    pub tests: List<Test>,
    /// For a shell at the project's root. Between them they run the listed tests.
    pub commands: Vec<String>,
    /// How many tests are in a language that has no known runner.
    pub without_command: usize,
    /// The packages whose tests are all selected.
    pub suites: Vec<Suite>,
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
    /// If there are any, the test runs the change only as a method of these classes and their subtypes.
    pub classes: Vec<SymbolId>,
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
            let class = class.filter(|class| calls.contains_key(&Some(*class)) || classes.len() < MAX_CLASSES);
            classes.extend((!calls.contains_key(&class)).then_some(class));
            calls.entry(class).or_default().push((caller, score, direct.chain(method).count() + 1));
        }
        let (mut candidates, hierarchy) = (self.tests_in(&direct)?, Hierarchy::new(self.snapshot));
        for class in classes {
            let calls = &calls[&class];
            let onward =
                self.spread(calls.iter().map(|&(caller, score, _)| (caller, score)), usize::MAX, |_, step, _| {
                    step.runs()
                })?;
            let makers =
                class.map(|class| self.makers_of(class)).transpose()?.filter(|makers| makers.symbols.len() > 1);
            let behind = calls.iter().map(|&(.., distance)| distance).min().unwrap_or_default();
            let own = class.map(|class| hierarchy.tests_of(&*self.snapshot.symbol(class)?)).transpose()?;
            for mut candidate in self.tests_in(&onward)? {
                let nearness = if own.as_ref().is_some_and(|own| own.contains(&candidate.test)) {
                    // The runner makes the class, to run a test that it has or inherits.
                    candidate.classes = class.into_iter().collect();
                    Some(1.0)
                } else {
                    makers.as_ref().map_or(Some(0.5), |makers| Some(makers.symbols.get(&candidate.test)?.score))
                };
                candidates.extend(nearness.map(|nearness| Candidate {
                    distance: candidate.distance + behind,
                    score: (candidate.score * nearness).sqrt() * nearness,
                    ..candidate
                }));
            }
        }
        self.ranked(merged(candidates), changed)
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

    /// A class of tests that is reached, as through its setup, brings those that it inherits or defines outside it.
    pub fn tests_in(&self, reach: &Reach) -> Result<Vec<Candidate>> {
        let (mut tests, hierarchy) = (Vec::new(), Hierarchy::new(self.snapshot));
        for (&id, &Reached { score, .. }) in &reach.symbols {
            let (symbol, distance) = (self.snapshot.symbol(id)?, reach.chain(id).count());
            if symbol.kind == SymbolKind::Test {
                tests.push(Candidate { test: id, classes: Vec::new(), distance, score });
            } else if symbol.kind.is_type() && self.snapshot.file_of(id)?.is_test {
                let (distance, score) = (distance + 1, score * INHERITED);
                let members = hierarchy.tests_of(&symbol)?.into_iter();
                tests.extend(members.map(|test| Candidate { test, classes: vec![id], distance, score }));
            }
        }
        Ok(merged(tests))
    }
}

/// The best candidate for each test, with the classes of all of them.
fn merged(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.test.cmp(&b.test).then(b.score.total_cmp(&a.score)).then(a.distance.cmp(&b.distance)));
    candidates.dedup_by(|later, best| {
        let is_same = later.test == best.test;
        if is_same && (later.classes.is_empty() || best.classes.is_empty()) {
            best.classes.clear();
        } else if is_same {
            best.classes.append(&mut later.classes);
        }
        is_same
    });
    candidates
}

impl Snapshot<'_> {
    /// The candidates, and then the suites that the `changed` files select.
    pub fn selection(&self, candidates: &[Candidate], changed: &[String], page: Page) -> Result<TestSelection> {
        let project = Project::new(self);
        let suites = suites::select(self, &project.files, changed)?;
        let in_suites: FxHashSet<_> = suites.iter().flat_map(|suite| &suite.tests).collect();
        let reached = candidates.iter().map(|candidate| {
            let classes = if in_suites.contains(&candidate.test) { &[][..] } else { &candidate.classes };
            (candidate.test, classes, candidate.distance)
        });
        let others = suites.iter().flat_map(|suite| &suite.tests).map(|&test| (test, &[][..], 1));
        let (mut cases, mut seen) = (Vec::new(), FxHashSet::default());
        for (test, classes, distance) in reached.chain(others).filter(|&(test, ..)| seen.insert(test)) {
            let own = project.cases(&*self.symbol(test)?, classes)?;
            cases.extend(own.into_iter().map(|case| (test, distance, case)));
        }
        let tests = page.of(&cases, |(test, distance, case)| {
            Ok(Test { id: case.id.clone(), symbol: self.definition_of(*test)?, distance: *distance })
        })?;
        let listed = page.offset..page.offset.saturating_add(page.limit);
        let invocations = cases.iter().enumerate().filter_map(|(index, (test, _, case))| {
            if in_suites.contains(test) {
                case.suite.as_ref()
            } else {
                case.alone.as_ref().filter(|_| listed.contains(&index))
            }
        });
        let without_command = cases.iter().filter(|(.., case)| case.alone.is_none()).count();
        Ok(TestSelection { tests, commands: command_lines(invocations), without_command, suites })
    }
}

impl TestSelection {
    /// The commands as one script, which fails if any of them does.
    pub fn script(&self) -> String {
        script(&self.commands)
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let suites = self.suites.iter().map(|Suite { folder, cause, .. }| {
            let package = if folder.is_empty() { "the project" } else { folder };
            format!("What {cause} affects is not known, so all tests of {package} that may depend on it are selected.")
        });
        let unknown = (self.without_command > 0).then(|| {
            format!("No runner is known for {}, which no command runs.", counted(self.without_command, "test"))
        });
        suites.chain(unknown)
    }
}

impl Display for TestSelection {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut seen = FxHashSet::default();
        self.tests.items.iter().filter(|test| seen.insert(&test.id)).try_for_each(|test| writeln!(out, "{}", test.id))
    }
}
