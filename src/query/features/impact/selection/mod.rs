//! The tests that can run a change, the likeliest first.

mod ranking;
mod suites;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::dependents::{DependencyKind, Dependents, Reach, Reached};
use crate::base::{RelPathBuf, SymbolId, SymbolKind};
use crate::query::answer::{Definition, List, Page};
use crate::query::lookup::{members, narrowing};
use crate::query::runners::{TestClasses, TestProject, command_lines};
use crate::query::snapshot::Snapshot;
pub use ranking::rank_tests;
pub use suites::{Suite, named_files};

/// For how many classes it is checked that a test can construct one. Each costs a search. Dispatch into any further
/// class is assumed to be possible.
const MAX_CLASSES: usize = 24;
/// The share of its class's score that an inherited test gets: a little less than one written in the class.
const INHERITED_WEIGHT: f32 = 0.5;
/// How near a test is taken to be to a class whose constructions are not known: halfway, since nothing says either.
const UNKNOWN_NEARNESS: f32 = 0.5;

#[derive(Debug, Serialize)]
pub struct TestSelection {
    #[serde(flatten)]
    pub tests: List<SelectedTest>,
    /// For a shell at the project's root. Between them they run the listed tests.
    pub commands: Vec<String>,
    /// How many tests are in a language that has no known runner.
    pub without_command: usize,
    /// The packages whose tests are all selected.
    pub suites: Vec<Suite>,
}

#[derive(Debug, Serialize)]
pub struct SelectedTest {
    /// As the language's test runner takes it.
    pub id: String,
    #[serde(flatten)]
    pub symbol: Definition,
    /// How many steps it is from the change.
    pub distance: usize,
}

pub struct TestCandidate {
    pub test: SymbolId,
    /// If there are any, the test runs the change only as a method of these classes and their subtypes.
    pub classes: Vec<SymbolId>,
    pub distance: usize,
    pub score: f32,
}

/// The tests that can run the `changed` symbols, the likeliest first.
///
/// A call dispatches into a class only in a test that can also construct it. So the search stops at each such call and
/// goes on from there separately, keeping only the tests that also lead to a construction of the class.
pub fn tests_reaching(dependents: &Dependents, changed: &[SymbolId]) -> Result<Vec<TestCandidate>> {
    let mut dispatches = Vec::new();
    let direct = dependents.propagate(changed.iter().map(|&id| (id, 1.0)), usize::MAX, |method, step, score| {
        if step.relation == DependencyKind::Dispatches {
            dispatches.push((method, step.dependent, score));
        }
        step.runs() && step.relation != DependencyKind::Dispatches
    })?;
    let (mut classes, mut calls) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    for (method, caller, score) in dispatches {
        let class =
            members::owner_of(dependents.snapshot, &*dependents.snapshot.symbol(method)?)?.map(|class| class.id);
        let class = class.filter(|class| calls.contains_key(&Some(*class)) || classes.len() < MAX_CLASSES);
        classes.extend((!calls.contains_key(&class)).then_some(class));
        calls.entry(class).or_default().push((caller, score, direct.chain(method).count() + 1));
    }
    let (mut candidates, test_classes) = (tests_in(dependents, &direct)?, TestClasses::new(dependents.snapshot));
    for class in classes {
        let calls = &calls[&class];
        let onward = dependents.propagate(
            calls.iter().map(|&(caller, score, _)| (caller, score)),
            usize::MAX,
            |_, step, _| step.runs(),
        )?;
        let constructions = class
            .map(|class| constructions_of(dependents, class))
            .transpose()?
            .filter(|constructions| constructions.symbols.len() > 1);
        let behind = calls.iter().map(|&(.., distance)| distance).min().unwrap_or_default();
        let own = class.map(|class| test_classes.tests_of(&*dependents.snapshot.symbol(class)?)).transpose()?;
        for mut candidate in tests_in(dependents, &onward)? {
            let nearness = if own.as_ref().is_some_and(|own| own.contains(&candidate.test)) {
                // The runner makes the class, to run a test that it has or inherits.
                candidate.classes = class.into_iter().collect();
                Some(1.0)
            } else {
                constructions.as_ref().map_or(Some(UNKNOWN_NEARNESS), |constructions| {
                    Some(constructions.symbols.get(&candidate.test)?.score)
                })
            };
            candidates.extend(nearness.map(|nearness| TestCandidate {
                distance: candidate.distance + behind,
                score: (candidate.score * nearness).sqrt() * nearness,
                ..candidate
            }));
        }
    }
    rank_tests(dependents, merged(candidates), changed)
}

/// The symbols that can construct a class or one of its subtypes.
fn constructions_of(dependents: &Dependents, class: SymbolId) -> Result<Reach> {
    let subtypes = dependents.snapshot.store.subtypes_of(class)?.into_iter().filter(|subtype| subtype.file().is_some());
    let family: Vec<_> = subtypes.chain([class]).collect();
    // Some languages make a value with no more than its type's name, as in `new(T)`.
    let is_only_named = !dependents.of(class)?.iter().any(|step| step.runs());
    dependents.propagate(family.iter().map(|&class| (class, 1.0)), usize::MAX, |from, step, _| {
        step.runs() && step.relation != DependencyKind::Dispatches || is_only_named && from == class && step.only_names
    })
}

/// The tests among the reached symbols. A reached test class adds the tests that it inherits or defines elsewhere.
pub fn tests_in(dependents: &Dependents, reach: &Reach) -> Result<Vec<TestCandidate>> {
    let (mut tests, test_classes) = (Vec::new(), TestClasses::new(dependents.snapshot));
    for (&id, &Reached { score, .. }) in &reach.symbols {
        let (symbol, distance) = (dependents.snapshot.symbol(id)?, reach.chain(id).count());
        if symbol.kind == SymbolKind::Test {
            tests.push(TestCandidate { test: id, classes: Vec::new(), distance, score });
        } else if symbol.kind.is_type() && dependents.snapshot.file_of(id)?.is_test {
            let (distance, score) = (distance + 1, score * INHERITED_WEIGHT);
            let members = test_classes.tests_of(&symbol)?.into_iter();
            tests.extend(members.map(|test| TestCandidate { test, classes: vec![id], distance, score }));
        }
    }
    Ok(merged(tests))
}

/// The best candidate for each test, with the classes of all of them.
fn merged(mut candidates: Vec<TestCandidate>) -> Vec<TestCandidate> {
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

/// The candidates, and then the suites that the `changed` files select.
pub fn select_tests(
    snapshot: &Snapshot,
    candidates: &[TestCandidate],
    changed: &[RelPathBuf],
    page: Page,
) -> Result<TestSelection> {
    let project = TestProject::new(snapshot);
    let mut suites = suites::select(snapshot, &project.files, changed)?;
    // A suite's command runs all its tests, so under a filter they are selected one by one.
    let mut singled = Vec::new();
    if snapshot.filter().is_active() {
        let tests = suites.drain(..).flat_map(|suite| suite.tests).collect();
        singled = narrowing::keep(tests, |&test| narrowing::admits_symbol(snapshot, &*snapshot.symbol(test)?))?;
    }
    let in_suites: FxHashSet<_> = suites.iter().flat_map(|suite| &suite.tests).collect();
    let reached = candidates.iter().map(|candidate| {
        let classes = if in_suites.contains(&candidate.test) { &[][..] } else { &candidate.classes };
        (candidate.test, classes, candidate.distance)
    });
    let others = suites.iter().flat_map(|suite| &suite.tests).chain(&singled).map(|&test| (test, &[][..], 1));
    let (mut runnables, mut seen) = (Vec::new(), FxHashSet::default());
    for (test, classes, distance) in reached.chain(others).filter(|&(test, ..)| seen.insert(test)) {
        let own = project.runnables(&*snapshot.symbol(test)?, classes)?;
        runnables.extend(own.into_iter().map(|runnable| (test, distance, runnable)));
    }
    let tests = page.of(&runnables, |(test, distance, runnable)| {
        Ok(SelectedTest { id: runnable.id.clone(), symbol: Definition::of(snapshot, *test)?, distance: *distance })
    })?;
    let listed = page.offset..page.offset.saturating_add(page.limit);
    let invocations = runnables.iter().enumerate().filter_map(|(index, (test, _, runnable))| {
        if in_suites.contains(test) {
            runnable.suite.as_ref()
        } else {
            runnable.alone.as_ref().filter(|_| listed.contains(&index))
        }
    });
    let without_command = runnables.iter().filter(|(.., runnable)| runnable.alone.is_none()).count();
    Ok(TestSelection { tests, commands: command_lines(invocations), without_command, suites })
}
