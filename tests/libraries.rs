//! A library's type is known by its package and qualified name, so two libraries' `Client` are two types. Its
//! symbols can be asked about, and what only its source could explain stays possible.

mod common;
mod comparison;

use common::dump::{database, dump};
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
    assert_contains(&project.text(&["architecture", "--section", "possibly_used"]), "(logging.handlers.HTTPHandler)");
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
             Reflect.mutate();\n\
             console.mutate();\n\
             document.body.mutate();\n",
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

/// The library's symbol that a call in `caller` reaches under the name `goal`, and how that is known.
fn reached(project: &Project, caller: &str, goal: &str) -> Option<String> {
    let answer = project.run(&["path", caller, goal, "--json"]).json();
    let call = answer["matches"][0]["path"].get(0)?;
    Some(format!("{} {}", call["callee"]["qualified"].as_str()?, call["evidence"].as_str()?))
}

fn assert_reaches(project: &Project, cases: &[(&str, &str, Option<&str>)]) {
    for &(caller, goal, expected) in cases {
        assert_eq!(reached(project, caller, goal).as_deref(), expected, "from {caller} to {goal}");
    }
}

const PYTHON_CALLS: &str = "import requests, copy, orm, mixins\n\
    from requests.api import get\n\
    from os.path import join as j\n\
    class Row(orm.Model): pass\n\
    class Mixed(mixins.Timed, orm.Model): pass\n\
    def plain(): requests.get('u')\n\
    def deeper(): get('u')\n\
    def renamed(): j('a')\n\
    def built_in(): open('f')\n\
    def described(value): copy.deepcopy(value)\n\
    def typed(session: requests.Session): session.get('u')\n\
    def made():\n    session = requests.Session()\n    session.get('u')\n\
    def inherited(row: Row): row.save()\n\
    def from_either(row: Mixed): row.save()\n";

#[test]
fn a_librarys_symbol_is_named_by_its_path_or_its_type() {
    let project = Project::new(&[("requirements.txt", "requests\norm\nmixins\n"), ("app.py", PYTHON_CALLS)]);
    assert_reaches(
        &project,
        &[
            ("plain", "requests.get", Some("requests.get scope")),
            ("plain", "requests.api.get", Some("requests.get scope")),
            ("deeper", "requests.get", Some("requests.get inferred")),
            ("renamed", "os.path.join", Some("os.path.join scope")),
            ("built_in", "open", Some("open scope")),
            ("built_in", "os.open", None),
            ("described", "copy.deepcopy", Some("copy.deepcopy scope")),
            ("typed", "Session.get", Some("requests.Session.get scope")),
            ("typed", "requests.sessions.Session.get", Some("requests.Session.get scope")),
            ("typed", "requests.get", None),
            ("made", "Session.get", Some("requests.Session.get inferred")),
            ("inherited", "Model.save", Some("orm.Model.save scope")),
            ("from_either", "Model.save", Some("orm.Model.save inferred")),
        ],
    );
}

#[test]
fn each_language_spells_a_librarys_symbol_in_its_own_way() {
    let project = Project::new(&[
        ("go.mod", "module shop\n"),
        ("main.go", "package main\nimport \"os/exec\"\nfunc start() { exec.Command(\"ls\") }\n"),
        ("Cargo.toml", "[package]\nname = \"shop\"\n"),
        ("src/lib.rs", "use std::{fs, mem::take};\nfn load() { fs::read(\"a\"); take(1); println!(\"a\"); }\n"),
        ("package.json", r#"{"dependencies": {"react": "1"}}"#),
        ("view.ts", "import React from 'react';\nfunction view() { React.useState(0); }\n"),
        (
            "Job.java",
            "import java.nio.file.Files;\nimport static org.junit.Assert.fail;\n\
             class Job extends Thread { void work() { Files.readString(null); fail(); } }\n",
        ),
        ("Reader.cs", "using System.IO;\nclass Reader { void Open() { File.ReadAllText(\"a\"); } }\n"),
    ]);
    assert_reaches(
        &project,
        &[
            ("start", "os/exec.Command", Some("os/exec.Command scope")),
            ("start", "exec.Command", Some("os/exec.Command scope")),
            ("load", "std::fs::read", Some("std.fs.read scope")),
            ("load", "std::mem::take", Some("std.mem.take scope")),
            ("load", "println!", Some("println scope")),
            ("view", "useState", Some("react.useState scope")),
            ("view", "React.useState", Some("react.useState scope")),
            ("work", "Files.readString", Some("java.nio.file.Files.readString scope")),
            ("work", "Assert.fail", Some("org.junit.Assert.fail scope")),
            ("Open", "System.IO.File.ReadAllText", Some("File.ReadAllText scope")),
        ],
    );
}

#[test]
fn a_librarys_symbol_is_known_as_long_as_some_file_uses_it() {
    let call = |function: &str| format!("import os\ndef {function}(): os.getcwd()\n");
    let project = Project::new(&[("one.py", &call("first")), ("two.py", &call("second"))]);
    let is_stored = || dump(&database(&project), "SELECT qualified FROM library_symbols").contains("os.getcwd");
    assert!(is_stored());
    project.write("one.py", "def first(): pass\n");
    assert_reaches(&project, &[("first", "os.getcwd", None), ("second", "os.getcwd", Some("os.getcwd scope"))]);
    std::fs::remove_file(project.root.join("two.py")).unwrap();
    assert!(!is_stored());
}

/// The line and the evidence of each call of a symbol.
fn calls_of(project: &Project, symbol: &str) -> Vec<String> {
    let answer = project.json(&["callers", symbol]);
    let calls = answer["matches"][0]["callers"]["items"].as_array().unwrap();
    calls.iter().map(|call| format!("{} {}", call["line"], call["evidence"].as_str().unwrap())).collect()
}

#[test]
fn the_uses_of_a_librarys_symbol_are_those_of_all_its_spellings() {
    let project = Project::new(&[("requirements.txt", "requests\norm\nmixins\n"), ("app.py", PYTHON_CALLS)]);
    assert_eq!(calls_of(&project, "requests.get"), ["6 scope", "7 inferred"]);
    assert_eq!(calls_of(&project, "Session.get"), ["11 scope", "14 inferred"]);
    let answer = project.json(&["refs", "os.path.join"]);
    assert_eq!(common::column(&answer["matches"][0]["references"]["items"], "/role"), ["import", "call"]);
}

#[test]
fn a_language_server_leaves_the_uses_of_libraries_as_they_are() {
    // Since the project has an `open` too, the server is asked about the built-in one.
    let text = "import os\nclass Own:\n    def getcwd(self): pass\n    def open(self): pass\n\
                def run():\n    os.getcwd()\n    open('f')\n    Own().getcwd()\n";
    let Some(project) = Project::new(&[("app.py", text)]).with_servers(&["ty"]) else { return };
    let stored = || dump(&database(&project), "SELECT * FROM library_uses");
    let by_syntax = stored();
    project.text(&["index"]);
    assert_ne!(dump(&database(&project), "SELECT count(*) FROM answers").trim(), "Integer(0)");
    assert_eq!(stored(), by_syntax);
    assert_eq!(calls_of(&project, "os.getcwd"), ["6 scope"]);
}

#[test]
fn status_says_what_a_server_has_added_corrected_and_cost() {
    let source = "package shop\n\nimport (\n\t\"bytes\"\n\t\"io\"\n\t\"net/http\"\n)\n\n\
                  type slip struct{ *bytes.Reader }\n\nfunc (slip) Close() error { return nil }\n\n\
                  func send(out io.WriteCloser) { out.Close() }\n\n\
                  func fetch(answer *http.Response) { answer.Body.Close() }\n";
    let project = Project::new(&[("go.mod", "module shop\n\ngo 1.22\n"), ("shop.go", source)]);
    let Some(project) = project.with_servers(&["go"]) else { return };
    let callers = || project.json(&["callers", "slip.Close"])["matches"][0]["callers"]["items"].clone();
    assert_eq!(common::column(&callers(), "/line"), ["13"]);
    assert_eq!(common::column(&callers(), "/evidence"), ["inferred"]);

    assert_contains(&project.text(&["index"]), ", for 3 questions in ");
    assert_eq!(common::column(&callers(), "/line"), ["15"]);
    let server = &project.json(&["status"])["servers"][0];
    // The reader cannot write, so the type is neither a `WriteCloser` nor a `ReadWriteCloser`.
    assert_eq!(server["corrected"], 2);
    assert!(server["added"].as_u64() > Some(0) && server["cost"]["milliseconds"].as_u64() > Some(0), "{server}");
}
