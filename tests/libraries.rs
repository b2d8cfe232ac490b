//! A library's type is known by its package and qualified name, so two libraries' `Client` are two types.

mod common;
mod comparison;

use common::{Project, assert_contains};
use comparison::{EDGES, assert_equals_fresh_build};

/// The files whose `send` a call in `caller` can reach.
fn reached_from(project: &Project, caller: &str) -> Vec<String> {
    let answer = project.json(&["callees", caller]);
    let mut files = common::column(&answer["matches"][0]["callees"]["items"], "/callee/file");
    files.sort();
    files
}

fn python_project() -> Project {
    let subclass = |import: &str, base: &str| format!("{import}\nclass Own({base}):\n    def send(self): pass\n");
    Project::new(&[
        ("web.py", &subclass("import httpx", "httpx.Client")),
        ("deep.py", &subclass("from httpx._client import Client as Base", "Base")),
        ("containers.py", &subclass("from docker import Client", "Client")),
        (
            "app.py",
            "import docker\nfrom httpx import Client\n\
             def fetch(client: Client): client.send()\n\
             def deploy(client: docker.Client): client.send()\n",
        ),
    ])
}

#[test]
fn a_call_reaches_only_the_subclasses_of_its_own_library() {
    let project = python_project();
    assert_eq!(reached_from(&project, "fetch"), ["deep.py", "web.py"]);
    assert_eq!(reached_from(&project, "deploy"), ["containers.py"]);
}

#[test]
fn another_import_moves_a_subclass_to_another_library() {
    let project = python_project();
    project.text(EDGES);
    project.write("web.py", "import docker\nclass Own(docker.Client):\n    def send(self): pass\n");
    assert_eq!(reached_from(&project, "deploy"), ["containers.py", "web.py"]);
    assert_equals_fresh_build(&project);
}

#[test]
fn namespaces_tell_types_apart_and_a_wildcard_leaves_it_open() {
    let subclass = |name: &str, import: &str| {
        format!("package org.shop;\nimport {import};\nclass {name} extends Client {{ void send() {{}} }}\n")
    };
    let caller = |name: &str, import: &str| {
        format!(
            "package org.shop;\nimport {import};\nclass {name} {{ void run(Client client) {{ client.send(); }} }}\n"
        )
    };
    let project = Project::new(&[
        ("Web.java", &subclass("Web", "org.http.Client")),
        ("Mail.java", &subclass("Mail", "org.mail.Client")),
        ("Queue.java", &subclass("Queue", "com.queue.Client")),
        ("Some.java", &subclass("Some", "com.unknown.*")),
        ("Fetch.java", &caller("Fetch", "org.http.Client")),
        ("Any.java", &caller("Any", "com.unknown.*")),
    ]);
    assert_eq!(reached_from(&project, "Fetch.run"), ["Some.java", "Web.java"]);
    assert_eq!(reached_from(&project, "Any.run"), ["Mail.java", "Queue.java", "Some.java", "Web.java"]);
}

#[test]
fn default_exports_and_scoped_packages_are_apart() {
    let subclass = |import: &str| format!("import {import};\nexport class Own extends Client {{ send() {{}} }}\n");
    let project = Project::new(&[
        ("package.json", r#"{"dependencies": {"@aws/s3": "1", "@aws/sqs": "1", "got": "1", "ky": "1"}}"#),
        ("s3.ts", &subclass("{ Client } from '@aws/s3/client'")),
        ("sqs.ts", &subclass("{ Client } from '@aws/sqs'")),
        ("with_got.ts", &subclass("Client from 'got'")),
        ("with_ky.ts", &subclass("Client from 'ky'")),
        (
            "app.ts",
            "import { Client } from '@aws/s3';\nimport Got from 'got';\n\
             export function store(client: Client) { client.send(); }\n\
             export function download(client: Got) { client.send(); }\n",
        ),
    ]);
    assert_eq!(reached_from(&project, "store"), ["s3.ts"]);
    assert_eq!(reached_from(&project, "download"), ["with_got.ts"]);
}

#[test]
fn php_tells_types_apart_by_their_use_statements() {
    let file = |import: &str, code: &str| format!("<?php\nnamespace App;\nuse {import};\n{code}\n");
    let project = Project::new(&[
        ("Web.php", &file(r"GuzzleHttp\Client", "class Web extends Client { function send() {} }")),
        ("Cache.php", &file(r"Predis\Connection", r"class Cache extends Connection\Client { function send() {} }")),
        ("app.php", &file(r"GuzzleHttp\Client as Http", "function fetch(Http $client) { $client->send(); }")),
    ]);
    assert_eq!(reached_from(&project, "fetch"), ["Web.php"]);
}

#[test]
fn an_unused_method_names_the_base_that_may_use_it() {
    let project = Project::new(&[(
        "log.py",
        "from logging import handlers\nclass _Log(handlers.HTTPHandler):\n    def emit(self): pass\n",
    )]);
    assert_contains(&project.text(&["architecture", "--section", "unused"]), "(logging.handlers.HTTPHandler)");
}

#[test]
fn a_call_on_a_namesake_is_possible_since_it_may_be_a_reexport() {
    let project = python_project();
    let callers = &project.json(&["callers", "containers.py:Own.send"])["matches"][0];
    assert_eq!(common::column(&callers["callers"]["items"], "/within"), ["deploy"]);
    assert_eq!(common::column(&callers["callers"]["unresolved"]["items"], "/within"), ["fetch"]);
}

#[test]
fn a_call_on_a_related_packages_type_is_a_guess() {
    let project = Project::new(&[
        ("model.py", "from langchain_core import Model\nclass Own(Model):\n    def send(self): pass\n"),
        ("app.py", "from langchain import Model\ndef ask(model: Model): model.send()\n"),
    ]);
    assert_contains(&project.text(&["callers", "Own.send"]), "ask [dispatch, inferred]");
}

#[test]
fn an_override_may_spell_a_parameters_type_another_way() {
    let project = Project::new(&[
        ("go.mod", "module example.com/walk\n"),
        (
            "walk.go",
            "package walk\nimport \"io/fs\"\ntype Sink interface{ send(i fs.FileInfo) }\nfunc Walk(s Sink) { s.send(nil) }\n",
        ),
        ("log.go", "package walk\nimport \"os\"\ntype Log struct{}\nfunc (Log) send(i os.FileInfo) {}\n"),
    ]);
    assert_eq!(reached_from(&project, "Walk"), ["log.go", "walk.go"]);
}

#[test]
fn a_value_of_either_library_reaches_the_subclasses_of_both() {
    let project = python_project();
    project.write("both.py", "import docker, httpx\ndef either(client: docker.Client | httpx.Client): client.send()\n");
    assert_eq!(reached_from(&project, "either"), ["containers.py", "deep.py", "web.py"]);
}

/// The lines that `refs` lists as possible uses of a symbol.
fn possible_lines(project: &Project, symbol: &str) -> Vec<u64> {
    let answer = project.json(&["refs", symbol]);
    let sites = answer["matches"][0]["possible"]["items"].as_array().unwrap();
    sites.iter().map(|site| site["line"].as_u64().unwrap()).collect()
}

#[test]
fn a_member_of_a_global_may_be_the_projects() {
    let project = Project::new(&[
        ("package.json", r#"{"dependencies": {"kit": "1"}}"#),
        ("scene.ts", "export class Scene { mutate() {} }\n"),
        (
            "scene.test.ts",
            "import * as kit from 'kit';\n\
             const { h } = window;\n\
             h.app.scene.mutate();\n\
             kit.current.mutate();\n\
             kit.make().mutate();\n\
             kit.mutate();\n\
             kit.Store.mutate();\n\
             Reflect.mutate();\n",
        ),
    ]);
    assert_eq!(possible_lines(&project, "Scene.mutate"), [3, 4, 5]);
}

#[test]
fn what_a_library_holds_or_returns_stays_possible() {
    let project = Project::new(&[
        ("requirements.txt", "flask\norm\n"),
        ("team.py", "class Team:\n    size = 0\n    def join(self): pass\n"),
        (
            "app.py",
            "import os, flask, orm\n\
             class Row(orm.Model): pass\n\
             flask.g.team.join()\n\
             Row.objects.first().join()\n\
             os.path.join('a')\n\
             ''.join([])\n\
             Row().size\n",
        ),
    ]);
    assert_eq!(possible_lines(&project, "Team.join"), [3, 4]);
    assert_eq!(possible_lines(&project, "Team.size"), [7]);
    assert_eq!(project.json(&["callers", "Team.join"])["matches"][0]["callers"]["total"], 0);
}

#[test]
fn a_name_in_a_macros_arguments_is_at_least_possible() {
    let project = Project::new(&[
        ("Cargo.toml", "[package]\nname = \"keys\"\n"),
        ("src/commands.rs", "pub fn move_left() {}\n"),
        (
            "src/lib.rs",
            "mod commands;\n\
             fn keys() {\n\
                 keymap!({ \"Normal\" \"h\" | \"left\" => move_left,\n\
                     \"g\" => { \"Goto\" sticky=true \"h\" => move_left, }, });\n\
                 listed!(move_left, \"Move left\");\n\
                 declared!(struct move_left for => ;);\n\
             }\n\
             fn local(move_left: u8) { println!(\"{}\", move_left); }\n",
        ),
    ]);
    assert_eq!(possible_lines(&project, "commands::move_left"), [3, 4, 5, 6]);
}
