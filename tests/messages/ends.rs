//! Without a path, the answer names the ends of the search on both sides.

use crate::common::{Project, assert_contains, assert_lacks, column};
use crate::project_in;

#[test]
fn the_call_of_a_field_and_the_function_that_is_stored_in_it_come_first() {
    let others: String = (0..5).map(|n| format!("func step{n}(f func()) {{ f() }}\n")).collect();
    let source = "package app\nimport \"example.com/cli\"\n\
        func start(c *Command) { step0(nil); step1(nil); step2(nil); step3(nil); step4(nil); run(c) }\n\
        func run(c *Command) { c.Action() }\n\
        func setUp(c *Command) { c.Action = cli.Wrap(serve) }\n\
        func serve() { goal() }\nfunc goal() {}\ntype Command struct{ Action func() }\n";
    let project = Project::new(&[("app.go", &format!("{source}{others}"))]);
    let text = project.text(&["path", "start", "goal"]);
    assert_contains(&text, "serve (function) app.go:6, with no known caller, named at line 5: func setUp(");
    let ends = &project.json(&["path", "start", "goal"])["matches"][0]["ends"];
    assert_eq!(column(&ends["forward"]["items"], "/within"), ["run", "step0", "step1"]);
    assert_eq!(ends["forward"]["total"], 6);
}

#[test]
fn a_returned_closure_is_an_end_and_one_that_is_passed_is_not() {
    let source = "package app\nimport \"sort\"\nfunc start(f func()) { f() }\nfunc goal() bool { return true }\n\
        func wrap() func() { return func() { goal() } }\n\
        func order() { sort.Search(1, func(int) bool { return goal() }) }\nfunc main() { wrap(); order() }\n";
    let text = Project::new(&[("app.go", source)]).text(&["path", "start", "goal"]);
    assert_contains(&text, "3 start calls a value: func start(f func()) { f() }");
    assert_contains(&text, "wrap (function) app.go:5, in a closure at line 5:");
    assert_lacks(&text, "order (function)");
}

#[test]
fn a_message_ends_at_its_arm_or_where_it_is_sent_to_none() {
    let project = project_in("rust");
    assert_contains(
        &project.text(&["path", "sender", "quit"]),
        "16 run takes a message, in this arm only: Ok(Command::Reload",
    );
    assert_contains(
        &project.text(&["path", "bystander", "quit"]),
        "10 bystander sends what no known arm takes: tx.send(Other::",
    );
}

#[test]
fn a_path_can_end_at_a_librarys_symbol() {
    let source =
        "import requests\ndef handler(): fetch()\ndef fetch(): requests.get('x')\ndef other(): requests.post('x')\n";
    let project = Project::new(&[("app.py", source)]);
    let path = &project.json(&["path", "handler", "requests.get"])["matches"][0]["path"];
    assert_eq!(column(path, "/callee/qualified"), ["fetch", "requests.get"]);
    let none = project.text(&["path", "other", "requests.get"]);
    assert_contains(&none, "No known call path");
    assert_contains(&none, "handler (function) app.py:2, with no known caller");
}
