//! After random edits, the index equals one that is built from nothing.
//!
//! To search further, set `CALLWEAVE_TEST_SEEDS` to a range such as `100..500`, and `CALLWEAVE_TEST_PROJECT` to a
//! folder that `any_project` copies in place of the fixtures.

mod common;
mod comparison;
mod mutation;

use std::collections::BTreeSet;
use std::env;
use std::ops::Range;
use std::path::PathBuf;

use common::host::Host;
use common::peer::wait_for;
use common::{Project, Run, assert_contains, assert_lacks};
use comparison::{EDGES, Fresh, STATUS, assert_equals_fresh_build, difference};
use fastrand::Rng;
use mutation::tree::{self, Tree};
use mutation::{Mutator, names_in};
use serde_json::Value;

const ROUNDS: usize = 4;
const MAX_EDITS_IN_A_ROUND: usize = 3;
/// How many names, and how many files, each comparison asks about.
const SAMPLE: usize = 30;
const MIN_CALLS_BETWEEN_FILES: usize = 8;

/// Each is the name of a project and, if it is also edited under a server, the language that the server is listed for.
macro_rules! languages {
    ($($language:ident $(: $adapter:literal)?),*) => {$(
        mod $language {
            const PROJECT: &str = include_str!(concat!("mutation/projects/", stringify!($language), ".txt"));

            #[test]
            fn edits_matter() {
                super::assert_edits_matter(&super::tree::unpack(PROJECT));
            }

            #[test]
            fn syntax() {
                super::for_each_seed(|seed| super::edit_syntax_graph(&super::tree::unpack(PROJECT), seed));
            }

            $(#[test]
            fn with_server() {
                let original = super::tree::unpack(PROJECT);
                super::for_each_seed(|seed| super::edit_merged_graph(&original, $adapter, seed));
            })?
        }
    )*};
}

languages!(
    c: "c",
    cpp: "c",
    go: "go",
    java: "java",
    javascript: "typescript",
    python: "python",
    rust: "rust",
    typescript: "typescript"
);
// The tests have no server for these that starts without trust.
languages!(csharp, dart, kotlin, php, ruby, scala, swift);

#[test]
fn any_project() {
    let fixtures = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let original = tree::load(&env::var_os("CALLWEAVE_TEST_PROJECT").map_or_else(fixtures, PathBuf::from));
    for_each_seed(|seed| edit_syntax_graph(&original, seed));
}

/// In Scala's grammar, the path of an import lies beside the node that defines a name, and not in it.
#[test]
fn an_edit_to_an_imports_path_reaches_those_who_use_the_importer() {
    let store = |package| format!("package {package}.data\nclass Store {{ def save(): Unit = () }}\n");
    let factory = |import| format!("package shop\nimport {import}\ndef make(): Store = null\n");
    for (before, after) in [
        ("first.data.*", "second.data.*"),
        ("first.data.Store", "second.data.Store"),
        ("first.data.{Store => Store}", "second.data.{Store => Store}"),
        ("second.data._\nimport first.data.{Other => _, _}", "second.data._\nimport first.data.{Store => _, _}"),
    ] {
        let project = Project::new(&[
            ("First.scala", &store("first")),
            ("Second.scala", &store("second")),
            ("Factory.scala", &factory(before)),
            ("App.scala", "package shop\ndef run(): Unit = make().save()\n"),
        ]);
        assert_contains(&project.text(EDGES), "First.scala");
        project.write("Factory.scala", factory(after));
        assert_contains(&project.text(EDGES), "Second.scala");
        assert_equals_fresh_build(&project);
    }
}

/// Goes on after a failure, so that a long search reports all that it finds.
fn for_each_seed(case: impl Fn(u64) -> Result<(), String>) {
    let failures = seeds().filter_map(|seed| case(seed).err().map(|failure| format!("Seed {seed}: {failure}")));
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn seeds() -> Range<u64> {
    let Ok(range) = env::var("CALLWEAVE_TEST_SEEDS") else { return 0..1 };
    let (first, end) = range.split_once("..").expect("CALLWEAVE_TEST_SEEDS should be like 100..500");
    first.parse().unwrap()..end.parse().unwrap()
}

/// A project on disk, and the edits that it has had.
struct Case {
    project: Project,
    mutator: Mutator,
    history: Vec<String>,
    random: Rng,
}

impl Case {
    fn new(project: Project, original: &Tree, seed: u64) -> Self {
        tree::save(&project.root, &Tree::new(), original);
        Self { project, mutator: Mutator::new(original, seed), history: Vec::new(), random: Rng::with_seed(!seed) }
    }

    fn edit(&mut self) {
        let before = self.mutator.tree.clone();
        self.history.push(self.mutator.edit());
        tree::save(&self.project.root, &before, &self.mutator.tree);
    }

    fn judge(&mut self, difference: Option<String>) -> Result<(), String> {
        difference.map_or(Ok(()), |difference| Err(format!("after\n  {}\n{difference}", self.history.join("\n  "))))?;
        self.history.push("(still equal)".to_owned());
        Ok(())
    }

    /// Some names and some files to ask about.
    fn sample(&mut self) -> (Vec<String>, Vec<String>) {
        let tree = &self.mutator.tree;
        let names: BTreeSet<_> = tree.values().flat_map(|text| names_in(text)).map(|name| name.as_str()).collect();
        let names = self.random.choose_multiple(names.into_iter().map(str::to_owned), SAMPLE);
        (names, self.random.choose_multiple(tree.keys().cloned(), SAMPLE))
    }
}

/// Equality proves little unless calls cross between the files, and edits change where they lead.
fn assert_edits_matter(original: &Tree) {
    let mut case = Case::new(Project::new(&[]), original, 0);
    assert_lacks(&case.project.text(&["status"]), "syntax error");
    let mut calls = calls_between_files(&case.project);
    assert!(calls.len() >= MIN_CALLS_BETWEEN_FILES, "{calls:#?}");
    let changes_calls = |_: &usize| {
        case.edit();
        let before = std::mem::replace(&mut calls, calls_between_files(&case.project));
        before != calls
    };
    let changes = (0..2 * ROUNDS * MAX_EDITS_IN_A_ROUND).filter(changes_calls).take(2).count();
    assert_eq!(changes, 2, "hardly any of these changed a call:\n{}", case.history.join("\n"));
}

/// Without their lines, which nearly any edit moves.
fn calls_between_files(project: &Project) -> Vec<String> {
    let edges = project.text(EDGES);
    let edges = edges.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let crossing = edges.filter(|edge| edge["from"]["file"] != edge["to"]["file"]);
    crossing.map(|edge| format!("{} {} {}", edge["from"]["file"], edge["to"]["file"], edge["to"]["name"])).collect()
}

/// The updates are made now by a running server, now by a command.
fn edit_syntax_graph(original: &Tree, seed: u64) -> Result<(), String> {
    let mut case = Case::new(Project::new(&[]), original, seed);
    assert_ne!(case.project.text(EDGES), "");
    let mut host = Host::start(&mut case.project.command(&["mcp", "--syntax-only"]));
    for _ in 0..ROUNDS {
        for _ in 0..case.random.usize(1..=MAX_EDITS_IN_A_ROUND) {
            case.edit();
            if case.random.bool() {
                host.references("anything");
            }
        }
        let (names, files) = case.sample();
        let difference = compare(&Fresh::of(&case.project), &mut host, &names, &files);
        case.judge(difference)?;
    }
    Ok(())
}

/// With an even seed one server lives through all the edits. With an odd one, a new server meets them at the end.
fn edit_merged_graph(original: &Tree, language: &str, seed: u64) -> Result<(), String> {
    let Some(project) = Project::new(&[]).with_servers(&[language]) else { return Ok(()) };
    let mut case = Case::new(project, original, seed);
    let holder = seed.is_multiple_of(2).then(|| Host::start(&mut case.project.command(&["mcp"])));
    if holder.is_some() {
        let is_settled = || case.project.text(&["status"]).contains("settled with").then_some(());
        wait_for("the server's first answers", is_settled);
    }
    case.project.text(&["index"]);
    assert_contains(&case.project.text(EDGES), r#""evidence":"server""#);
    for _ in 0..MAX_EDITS_IN_A_ROUND {
        case.edit();
        case.project.text(if holder.is_some() { &["index"] } else { &["index", "--syntax-only"] });
    }
    case.project.text(&["index"]);
    let (names, files) = case.sample();
    let fresh = Fresh::of(&case.project);
    let report = Run::of(&mut fresh.command(&["index"])).exits(0).stdout;
    // The server that was asked in the end. Another may have been tried before it.
    let asked = report.split("settled with ").nth(1).and_then(|rest| rest.split_whitespace().next());
    if asked.is_some_and(|server| report.contains(&format!(" {server} resolved only "))) {
        // What a server guesses about a broken project depends on what it has seen before, so none of it is certain.
        let edges = Run::of(&mut fresh.command(EDGES)).exits(0).stdout;
        let certain = edges.lines().find(|edge| edge.contains(r#""evidence":"server""#));
        return case.judge(certain.map(|edge| format!("{report}{edge}")));
    }
    finish_searches(|arguments| case.project.command(arguments));
    finish_searches(|arguments| fresh.command(arguments));
    let difference =
        compare(&fresh, &mut Host::start(&mut case.project.command(&["mcp", "--syntax-only"])), &names, &files);
    case.judge(difference)
}

/// Searches for references have a deadline, so a busy machine may need more rounds.
fn finish_searches(command: impl Fn(&[&str]) -> std::process::Command) {
    let output = |arguments: &[&str]| Run::of(&mut command(arguments)).exits(0).stdout;
    for _ in (0..5).take_while(|_| output(STATUS).contains("has not yet searched")) {
        output(&["index"]);
    }
}

/// A process for each question would be slow, so most of them go to the two servers.
fn compare(fresh: &Fresh, host: &mut Host, names: &[String], files: &[String]) -> Option<String> {
    let commands = [EDGES, STATUS, &["refs", &names[0], "--json"], &["deps", &files[0], "--json"]];
    commands.into_iter().find_map(|command| fresh.difference(command)).or_else(|| {
        let mut other = Host::start(&mut fresh.command(&["mcp", "--syntax-only"]));
        let mut ask_both = |ask: fn(&mut Host, &str) -> String, subjects: &[String]| {
            subjects.iter().find_map(|subject| difference(subject, &ask(host, subject), &ask(&mut other, subject)))
        };
        ask_both(Host::references, names).or_else(|| ask_both(Host::dependencies, files))
    })
}
