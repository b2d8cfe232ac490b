//! `callweave check`: above all, that it fails when it should.

mod common;

use std::io::Write;

use common::{Project, Run, assert_contains, column};
use flate2::write::GzEncoder;
use insta::assert_snapshot;
use serde_json::{Value, json};

const CLASSES: &str = "class Base:
    def run(self):
        pass


class Child(Base):
    def run(self):
        pass


def helper():
    pass


def main(base: Base):
";

/// Runs one fixture, in which `body` is that of `main`.
fn run_fixture(body: &str, options: &[&str]) -> Run {
    let project = Project::new(&[("all/one/a.py", &format!("{CLASSES}    {body}\n"))]);
    project.run(&[&["check", "--fixtures", "all"], options].concat())
}

#[test]
fn a_fixture_passes_when_its_expectations_hold() {
    let body = "base.run(helper)  # calls: Base.run; dispatches: Child::run; refers: a.py:helper; never: main";
    let results = run_fixture(body, &["--syntax-only", "--json"]).exits(0).json();
    assert_eq!(results, json!({"fixtures": [{"name": "one", "expectations": 4, "faults": []}]}));
}

#[test]
fn a_fixture_fails_for_each_kind_of_fault() {
    let faults = [
        ("helper()  # calls: main", "a.py:16: expected `calls: main`, and saw calls helper (a.py:11)"),
        ("helper()  # never: helper", "expected `never: helper`"),
        ("helper()  # refers: helper", "expected `refers: helper`"),
        ("helper()  # triggers: helper", "expected `triggers: helper`"),
        ("base.run()  # calls: Child.run", "expected `calls: Child.run`"),
        ("base.run()  # dispatches: Base.run", "expected `dispatches: Base.run`"),
        ("base.run()  # never: Child.run", "expected `never: Child.run`"),
        ("helper()  # never: absent", "`absent` names nothing"),
        ("helper()  # calls: helper; server calls: absent", "`absent` names nothing"),
        ("helper()  # never: run", "`run` names several things: Base.run (a.py:2), Child.run (a.py:7)"),
        ("helper()  # cals: helper", "`cals` is no annotation"),
        ("helper()  # label: here", "a line that defines nothing"),
        ("helper()\n    # never: helper", "must be on the line of the code"),
        ("helper()", "no expectation"),
        ("helper()  # server calls: helper", "no expectation"),
    ];
    for (body, fault) in faults {
        assert_contains(&run_fixture(body, &["--syntax-only"]).exits(1).stdout, fault);
    }
}

#[test]
fn a_fixture_fails_if_no_server_ran() {
    assert_contains(&run_fixture("helper()  # calls: helper", &[]).exits(1).stdout, "no python server ran: ty was not");
}

#[test]
fn a_fixture_fails_if_an_annotated_file_is_not_indexed() {
    let source = "function f() {}\nf(); // calls: f\n";
    let project = Project::new(&[("all/one/a.js", source), ("all/one/node_modules/b.js", source)]);
    let run = project.run(&["check", "--fixtures", "all", "--syntax-only"]).exits(1);
    assert_contains(&run.stdout, "node_modules/b.js: it has annotations, and is not indexed");
}

#[test]
fn finding_no_fixture_is_a_failure() {
    assert_contains(&run_fixture("pass", &["--only", "other"]).exits(1).stderr, "nothing to judge");
    assert_contains(&Project::new(&[]).run(&["check", "--fixtures", "absent"]).exits(1).stderr, "cannot list absent");
}

/// A project whose `main` calls `Base.run`, `Child.run` and `helper`, and a truth that disagrees in part.
fn with_truth() -> (Project, Value) {
    let project = Project::new(&[("a.py", &format!("{CLASSES}    base.run()\n    helper()\n"))]);
    let truth = json!({
        "corpus": "sample",
        "functions": [["a.py", "run", 2, 3], ["a.py", "run", 7, 8], ["a.py", "helper", 11, 12], ["a.py", "main", 15, 17]],
        "required": [[3, 0, "direct"], [3, 1, "dispatch"], [2, 0, "direct"], [2, 1, "direct"]],
        "allowed": [],
        "judged": [2, 3],
    });
    (project, truth)
}

fn score(project: &Project, truth: &Value, options: &[&str]) -> Run {
    project.write("truth.json", truth.to_string());
    project.run(&[&["check", "--truth", "truth.json", "--syntax-only"], options].concat())
}

#[test]
fn a_truth_file_gives_figures_and_faults() {
    let (project, truth) = with_truth();
    let show = |fault| score(&project, &truth, &["--show", fault]).exits(0).stdout;
    assert_snapshot!(show("wrong") + &show("missed"));
    let figures = score(&project, &truth, &["--json"]).exits(0).json();
    assert_eq!([&figures["precision"], &figures["recall"], &figures["dispatch"]], [0.6667, 0.5, 1.0]);
    assert!(!project.root.join(".callweave").exists());
}

#[test]
fn an_allowed_pair_or_an_unjudged_caller_is_not_wrong() {
    let (project, mut truth) = with_truth();
    truth["allowed"] = json!([[3, 2]]);
    let figures = score(&project, &truth, &["--json"]).json();
    assert_eq!([&figures["precision"], &figures["allowed"]], [1.0, 1.0]);
    truth["judged"] = json!([2]);
    assert_eq!(score(&project, &truth, &["--json"]).json()["precision"], Value::Null);
    assert_contains(&score(&project, &truth, &["--min-precision", "0"]).exits(1).stderr, "nothing to measure");
}

#[test]
fn a_truth_file_may_be_compressed() {
    let (project, truth) = with_truth();
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(truth.to_string().as_bytes()).unwrap();
    project.write("truth.json.gz", packed.finish().unwrap());
    assert_eq!(project.json(&["check", "--truth", "truth.json.gz", "--syntax-only"])["recall"], 0.5);
}

#[test]
fn a_figure_below_its_minimum_fails() {
    let (project, mut truth) = with_truth();
    truth["required"][3][2] = json!("dispatch");
    for (figure, met, unmet) in [
        ("precision", "0.66", "0.67"),
        ("certain", "0.66", "0.67"),
        ("recall", "0.5", "0.51"),
        ("dispatch", "0.5", "1"),
    ] {
        let option = format!("--min-{figure}");
        score(&project, &truth, &[&option, met]).exits(0);
        assert_contains(&score(&project, &truth, &[&option, unmet]).exits(1).stderr, &format!("{figure} is 0."));
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let (project, truth) = with_truth();
    project.write("truth.json", truth.to_string());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = project.command(&["check", "--truth", "truth.json", "--syntax-only", "--min-recall", "1"]);
    Run::of(command.stdout(writer)).exits(1);
}

#[test]
fn an_unfit_truth_file_is_a_failure() {
    let (project, truth) = with_truth();
    let elsewhere = serde_json::from_str(&truth.to_string().replace("a.py", "b.py")).unwrap();
    let changed = |changes: &[(&str, Value)]| {
        let mut truth = truth.clone();
        changes.iter().for_each(|(key, value)| truth[key] = value.clone());
        truth
    };
    let unfit = [
        (json!("prose"), "truth.json is not a truth file"),
        (changed(&[("allowed", json!([[0, 4]]))]), "it names function 4, and lists only 4"),
        (changed(&[("required", json!([])), ("judged", json!([]))]), "nothing to judge"),
        (elsewhere, "nothing to judge"),
    ];
    for (truth, cause) in unfit {
        assert_contains(&score(&project, &truth, &[]).exits(1).stderr, cause);
    }
}

#[test]
fn without_a_server_there_is_no_merged_graph_and_no_judge() {
    let (project, truth) = with_truth();
    project.write("truth.json", truth.to_string());
    assert_contains(&project.run(&["check", "--truth", "truth.json"]).exits(1).stderr, "no python server ran");
    let run = project.run(&["check"]).exits(1);
    assert_contains(&run.stdout, "ty was not found");
    assert_contains(&run.stderr, "nothing to judge");
}

#[test]
fn options_that_would_have_no_effect_are_refused() {
    let usages: [&[&str]; 7] = [
        &["--syntax-only"],
        &["--only", "py_"],
        &["--min-dispatch", "0.5"],
        &["--min-recall", "98"],
        &["--fixtures", "all", "--truth", "truth.json"],
        &["--fixtures", "all", "--min-recall", "0.5"],
        &["--fixtures", "all", "--show", "wrong"],
    ];
    for usage in usages {
        Project::new(&[]).run(&[&["check"], usage].concat()).exits(2);
    }
}

/// One call of each grade. The syntax knows neither of the two library types.
const GRADED: &str = "import weakref


class Card:
    def draw(self):
        pass


class Circle:
    def draw(self):
        pass


def show(card: Card, cards: weakref.WeakValueDictionary[str, Card], either: Card | Circle, anything):
    card.draw()
    cards.popitem()[1].draw()
    if not isinstance(either, Circle):
        either.draw()
    anything.unheard_of()
";

#[test]
fn the_syntax_is_held_against_a_live_server() {
    let Some(project) = Project::new(&[("a.py", GRADED)]).with_servers(&["python"]) else { return };
    let agreement = project.json(&["check"]);
    let python = &agreement["languages"][0];
    assert_eq!(python["calls"], json!({"agreed": 1, "wrong": 1, "missed": 1, "outside": 2, "unjudged": 1}));
    assert_eq!(python["by_evidence"]["scope"]["agreed"], 1);
    assert_eq!([&agreement["precision"], &agreement["recall"]], [0.5, 0.3333]);
    assert_eq!(column(&agreement["examples"]["items"], "/line"), ["18", "16"]);

    let run = project.run(&["check", "--show", "missed", "--min-recall", "0.9"]).exits(1);
    assert_contains(&run.stdout, "missed a.py:16 `draw` [unresolved]: the server says Card.draw (a.py:5)");
    assert!(!run.stdout.contains("a.py:18"), "{}", run.stdout);
}
