//! Callbacks, routes and a project's own rules, as answers show them. `fixtures/` holds each built-in rule.

mod common;

use std::path::Path;

use common::host::Host;
use common::{Project, assert_contains, assert_lacks};
use insta::assert_snapshot;

fn copy_of(fixture: &str) -> Project {
    let (project, folder) = (Project::new(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(fixture));
    for file in ignore::Walk::new(&folder).flatten().filter(|entry| entry.path().is_file()) {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.lines().map(|line| line.split("  # ").next().unwrap().split(" // ").next().unwrap());
        project.write(file.path().strip_prefix(&folder).unwrap(), code.collect::<Vec<_>>().join("\n"));
    }
    project
}

#[test]
fn a_path_leads_from_a_button_through_a_route_to_a_repository() {
    assert_snapshot!(copy_of("mixed_react_fastapi").text(&["path", "Checkout", "Repository.insert"]));
}

#[test]
fn a_route_is_found_by_its_name_and_by_any_path_that_it_serves() {
    let project = copy_of("mixed_react_fastapi");
    for spelling in ["POST /orders", "POST /api/orders", "/orders"] {
        assert_contains(&project.text(&["refs", spelling]), "4 placeOrder [callback, rule]: await fetch(");
    }
    assert_contains(&project.text(&["callees", "GET /orders/7"]), "show_order");
    project.run(&["refs", "PUT /orders"]).exits(1);
}

#[test]
fn a_callback_says_where_it_was_wired_as_that_place_moves() {
    let project = Project::new(&[
        (
            "bus.py",
            "class Bus:\n    def keep(self, hook):\n        self.hook = hook\n    def run(self):\n        self.hook()\n",
        ),
        ("app.py", "from bus import Bus\ndef done(): pass\ndef main():\n    Bus().keep(done)\n"),
    ]);
    assert_contains(&project.text(&["callers", "done"]), "5 Bus.run [callback, rule] (wired at app.py:4): self.hook()");
    project.write("app.py", "from bus import Bus\n\ndef done(): pass\ndef main():\n    Bus().keep(done)\n");
    assert_contains(&project.text(&["callers", "done"]), "(wired at app.py:5)");
    project.write("app.py", "from bus import Bus\n\ndef done(): pass\ndef main():\n    Bus().keep(print)\n");
    assert_contains(&project.text(&["callers", "done"]), "No known callers");
}

const RULE: &str = r#"[[rule]]
language = "python"
query = '''
((call function: (attribute attribute: (_) @_method) arguments: (argument_list . (_) @value)) @invoke
 (#eq? @_method "enqueue")
 (#set! requires "chores"))
'''
"#;

#[test]
fn a_project_adds_a_rule_which_fires_only_on_its_evidence() {
    let project = Project::new(&[
        ("jobs.py", "import chores\ndef work(): pass\ndef start(queue): queue.enqueue(work)\n"),
        ("other.py", "from jobs import work\ndef keep(chores): chores.enqueue(work)\n"),
    ]);
    let mut host = Host::of(&project);
    assert_contains(&host.callers("work").unwrap(), "No known callers");
    project.write("callweave.toml", RULE);
    let callers = host.callers("work").unwrap();
    assert_contains(&callers, "3 start [callback, rule]");
    assert_lacks(&callers, "keep");
    project.write("callweave.toml", "");
    assert_contains(&host.callers("work").unwrap(), "No known callers");
}

#[test]
fn a_mistake_in_a_rule_names_its_line() {
    let project = Project::new(&[("a.py", "")]);
    for (right, wrong, complaint) in [
        ("@_method \"enqueue", "@_name \"enqueue", "callweave.toml:5: the pattern has no @_name"),
        ("(call ", "(cal ", "callweave.toml:4: the grammar has no node `cal`"),
        ("python", "cobol", "callweave.toml:2: `cobol` is none of"),
    ] {
        project.write("callweave.toml", RULE.replace(right, wrong));
        assert_contains(&project.run(&["status"]).exits(1).stderr, complaint);
    }
}

#[test]
fn a_statement_that_is_only_a_call_still_changes_what_others_infer() {
    let source = "class A:\n    def go(self): pass\nclass B:\n    def go(self): pass\ndef run(hook):\n    hook.go()\n";
    let project = Project::new(&[("lib.py", source), ("app.py", "from lib import *\ndef main():\n    run(A())\n")]);
    assert_contains(&project.text(&["callers", "A.go"]), "6 run [inferred]");
    project.write("app.py", "from lib import *\ndef main():\n    run(B())\n");
    assert_contains(&project.text(&["callers", "A.go"]), "No known callers");
}
