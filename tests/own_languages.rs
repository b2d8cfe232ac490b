//! Languages that a project or a user adds.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::flow::{CALLS, DEFINITIONS, LISTED, MANIFEST};
use common::host::Host;
use common::{Project, Run, assert_contains, assert_lacks};

/// Each as `FILE:LINE -> FILE:NAME EVIDENCE`.
fn edges(project: &Project) -> Vec<String> {
    let describe = |line| {
        let edge: serde_json::Value = serde_json::from_str(line).unwrap();
        let (from, to) = (&edge["from"], &edge["to"]);
        format!("{}:{} -> {}:{} {}", from["file"], from["line"], to["file"], to["name"], edge["evidence"])
            .replace('"', "")
    };
    project.text(&["export", "--format", "edges"]).lines().map(describe).collect()
}

/// Follows a page of the manual, and returns how many commands it has run.
///
/// A block with a title is written to that file, or with "continued" added to it. A `console` block is a command and
/// all that it prints, but for the notes about language servers.
fn follow(page: &str) -> usize {
    let (project, mut commands) = (Project::new(&[]), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (info, text) = block.split_once('\n').unwrap();
        if let Some(title) = info.split('"').nth(1) {
            match title.strip_suffix(", continued") {
                Some(path) => project.write(path, std::fs::read_to_string(project.root.join(path)).unwrap() + text),
                None => project.write(title, text),
            };
        } else if info == "console" {
            let (command, output) = text.strip_prefix("$ callweave ").unwrap().split_once('\n').unwrap();
            let printed = project.text(&command.split(' ').collect::<Vec<_>>());
            let printed = printed.split_inclusive('\n').filter(|line| !line.starts_with("Note: A language server"));
            assert_eq!(printed.collect::<String>(), output, "{command}");
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_examples_in_the_manual_run() {
    for page in [
        include_str!("../docs/adapters.md"),
        include_str!("../docs/frameworks.md"),
        include_str!("../docs/inference.md"),
    ] {
        assert_eq!(follow(page), page.matches("$ callweave ").count());
    }
}

#[test]
fn node_types_give_calls_that_are_certain_only_through_an_import() {
    let project = Project::new(&[
        ("callweave.toml", LISTED),
        ("main.flow", "import near\ndef run(given):\n  start()\n  stop()\n  given()\n  Job.make()\n  run(1).start()\n"),
        ("near.flow", "def start(): pass\nclass Job:\n  def make(): pass\n"),
        ("far.flow", "def start(): pass\ndef stop(): pass\ndef given(): pass\ndef make(): pass\n"),
    ]);
    let expected = [
        "main.flow:3 -> near.flow:start scope",
        "main.flow:4 -> far.flow:stop inferred",
        "main.flow:6 -> near.flow:make scope",
        "main.flow:7 -> main.flow:run scope",
    ];
    assert_eq!(edges(&project), expected);
    assert_contains(&project.text(&["deps", "main.flow"]), "near.flow");
    assert_contains(&project.text(&["languages"]), "flow (flow, added): .flow\n");
}

#[test]
fn node_types_work_for_grammars_of_other_shapes() {
    for (grammar, function, call, text) in [
        ("c", "function_definition", "call_expression", "void b(void) {}\nvoid a(void) { b(); }\n"),
        ("go", "function_declaration", "call_expression", "package p; func b() {}\nfunc a() { b() }\n"),
        ("java", "method_declaration", "method_invocation", "void b() {}\nvoid a() { b(); other.b(); }\n"),
        ("javascript", "function_declaration", "call_expression", "function b() {}\nfunction a() { b(); x.b() }\n"),
    ] {
        let settings = format!(
            "[[language]]\nname = 'own'\nnames = ['Ownfile']\ngrammar = '{grammar}'\n\
             functions = ['{function}']\ncalls = ['{call}']\n"
        );
        let project = Project::new(&[("callweave.toml", &settings), ("Ownfile", text)]);
        assert_eq!(edges(&project), ["Ownfile:2 -> Ownfile:b scope"], "{grammar}");
    }
}

#[test]
fn a_known_language_takes_more_files() {
    let project = Project::new(&[
        ("callweave.toml", "[[language]]\nname = 'python'\nextensions = ['.sage', 'rs']\nnames = ['SConstruct']\n"),
        ("tools.py", "def build(): pass\n"),
        ("SConstruct", "from tools import build\nbuild()\n"),
        ("a.sage", "import tools\ntools.build()\n"),
        ("b.rs", "import tools\ntools.build()\n"),
    ]);
    assert_eq!(
        edges(&project),
        ["SConstruct", "a.sage", "b.rs"].map(|file| format!("{file}:2 -> tools.py:build scope"))
    );
}

#[test]
fn a_running_server_follows_an_edit_to_an_adapter() {
    let project = Project::new(&[("a.flow", "def b(): pass\nb()\n"), ("a.py", "")]);
    let mut host = Host::of(&project);
    assert_lacks(&host.callers("b").unwrap_or_else(|unknown| unknown), "a.flow");
    project.write("flow/adapter.toml", MANIFEST);
    project.write("flow/flow.scm", DEFINITIONS);
    project.write("callweave.toml", "adapters = ['flow']\n");
    assert_contains(&host.callers("b").unwrap(), "No known callers");
    project.write("flow/flow.scm", "(nonsense) @call");
    assert_contains(&host.callers("b").unwrap_err(), "flow/flow.scm:1");
    project.write("flow/flow.scm", [DEFINITIONS, CALLS].concat());
    assert_contains(&host.callers("b").unwrap(), "Called from 1 place");
    project.write("c.flow", "def c(): pass\nc()\n");
    assert_contains(&host.callers("c").unwrap(), "Called from 1 place");
}

#[test]
fn a_users_adapter_serves_every_project() {
    let project = Project::new(&[("a.flow", "def b(): pass\nb()\n")]);
    project.write("../own/flow/adapter.toml", MANIFEST);
    project.write("../own/flow/flow.scm", [DEFINITIONS, CALLS].concat());
    let run = Run::of(project.command(&["callers", "b"]).env("CALLWEAVE_ADAPTERS", project.beside("own")));
    assert_contains(&run.exits(0).stdout, "Called from 1 place");
    project.run(&["callers", "b"]).exits(1);
}

#[test]
fn an_adapters_stub_is_no_source() {
    let project =
        Project::new(&[("callweave.toml", "adapters = ['./flow/']\n"), ("app/flow/a.flow", "def own(): pass\n")]);
    project.write("flow/adapter.toml", [MANIFEST, "[library]\nstub = 'library.flow'\n"].concat());
    project.write("flow/flow.scm", DEFINITIONS);
    project.write("flow/library.flow", "def standard(): pass\n");
    let exported = project.text(&["export", "--format", "json"]);
    assert_contains(&exported, "app/flow/a.flow");
    assert_lacks(&exported, "library.flow");

    project.write("callweave.toml", "");
    let mut command = project.command(&["export", "--format", "json"]);
    let exported = Run::of(command.env("CALLWEAVE_ADAPTERS", &project.root)).exits(0).stdout;
    assert_contains(&exported, "app/flow/a.flow");
    assert_lacks(&exported, "library.flow");
}

#[test]
fn a_package_has_its_submodules_as_members_only_if_the_adapter_says_so() {
    let queries = "(import_statement (_) @module)\n(import_statement (_) @name @value) @define.alias\n\
        (attribute object: (_) @object attribute: (_) @name) @member\n(call function: (_) @callee) @call\n\
        (identifier) @reference\n";
    let paths = "[modules]\nresolver = 'paths'\n[modules.paths]\nfiles = ['{}.flow', '{}/init.flow']\n";
    let project = Project::new(&[
        ("callweave.toml", "adapters = ['flow']\n"),
        ("flow/flow.scm", &[DEFINITIONS, queries].concat()),
        ("flow/adapter.toml", &[MANIFEST, paths].concat()),
        ("main.flow", "import a\na.b.f()\na.b.c.g()\na.own()\n"),
        ("a/init.flow", "def own(): pass\n"),
        ("a/own.flow", ""),
        ("a/b/init.flow", "def f(): pass\n"),
        ("a/b/c.flow", "def g(): pass\n"),
    ]);
    let own = "main.flow:4 -> a/init.flow:own scope";
    assert_eq!(edges(&project), [own]);
    project.write("flow/adapter.toml", [MANIFEST, paths, "submodules = true\n"].concat());
    assert_eq!(edges(&project), ["main.flow:2 -> a/b/init.flow:f scope", "main.flow:3 -> a/b/c.flow:g scope", own]);
}

/// The source of a grammar that Cargo has fetched.
fn grammar_source(package: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--offline", "--filter-platform=host-tuple"]);
    let metadata = Run::of(cargo.current_dir(env!("CARGO_MANIFEST_DIR"))).exits(0).json();
    let package = metadata["packages"].as_array().unwrap().iter().find(|known| known["name"] == package).unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src")
}

#[cfg(unix)]
#[test]
fn a_grammar_library_is_loaded_only_with_trust() {
    let settings = "[[language]]\nname = 'flow'\nextensions = ['flow']\nlibrary = 'flow.so'\n\
        functions = ['function_declaration']\ncalls = ['call_expression']\n";
    let project = Project::new(&[("callweave.toml", settings), ("a.flow", "func b() {}\nfunc a() { b() }\n")]);
    let marker = project.beside("loaded");
    let witness =
        format!("#include <stdio.h>\n__attribute__((constructor)) void f(void) {{ fopen({marker:?}, \"w\"); }}");
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-Dtree_sitter_go=tree_sitter_flow", "-o", "flow.so"]).current_dir(&project.root);
    Run::of(cc.arg(grammar_source("tree-sitter-go").join("parser.c")).arg(project.write("../witness.c", witness)))
        .exits(0);

    assert_contains(&project.text(&["status"]), "a.flow: skipped: the grammar of flow is a library");
    assert!(!marker.exists());
    project.text(&["trust"]);
    assert_eq!(edges(&project), ["a.flow:2 -> a.flow:b scope"]);
    assert!(marker.exists());

    project.write("flow.so", "no library");
    assert_contains(&project.run(&["status"]).exits(1).stderr, "callweave.toml:4: cannot load");
}

#[cfg(unix)]
#[test]
fn a_projects_adapter_runs_no_command_without_trust() {
    let servers = "[[server]]\nname = 'own'\nprograms = ['sh']\nprobe.args = ['-c', 'echo > MARKER']\n\
        install.commands = [['sh', '-c', 'echo > MARKER']]\n";
    let project = Project::new(&[("callweave.toml", "adapters = ['flow']\n"), ("a.flow", "def b(): pass\nb()\n")]);
    let marker = project.beside("ran");
    project.write("flow/adapter.toml", MANIFEST);
    project.write("flow/flow.scm", [DEFINITIONS, CALLS].concat());
    project.write("flow/servers.toml", servers.replace("MARKER", marker.to_str().unwrap()));
    let run = |arguments: &[&str]| Run::of(project.command(arguments).env("PATH", "/bin"));
    assert_contains(&run(&["index"]).stdout, "own is a command of the project's own; run `callweave trust`");
    run(&["doctor"]).exits(0);
    run(&["servers", "install"]).exits(1);
    assert!(!marker.exists());
    run(&["trust"]).exits(0);
    run(&["doctor"]).exits(0);
    assert!(marker.exists());
}

#[test]
fn a_real_server_can_be_attached() {
    let source = "from b import A\ndef run(x: A):\n  x.go()\n";
    let files = [("a.py", source), ("b.py", "class A:\n  def go(self): pass\nclass B:\n  def go(self): pass\n")];
    let Some(project) = Project::new(&files).with_servers(&["ty"]) else { return };
    project.write("callweave.toml", LISTED.replace("['flow']", "['py']") + "server = ['ty', 'server']\n");
    project.text(&["index"]);
    assert_eq!(edges(&project), [""; 0]);
    project.text(&["trust"]);
    assert_contains(&project.text(&["index"]), "flow: settled with ty");
    assert_eq!(edges(&project), ["a.py:3 -> b.py:go server"]);
}

#[test]
fn a_syntax_tree_shows_fields_kinds_and_text() {
    let project = Project::new(&[("a.py", "\nrun(1)\n"), ("a.odd", "")]);
    assert_contains(&project.text(&["languages", "--tree", "a.py"]), "   2       function: (identifier) run\n");
    assert_contains(&project.run(&["languages", "--tree", "a.odd"]).exits(1).stderr, "no language claims a.odd");
}
