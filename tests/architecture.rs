//! `architecture`, `flows`, `unused` and the tool `get_architecture`.

mod common;

use std::fs;

use common::host::Host;
use common::{Project, assert_contains, assert_lacks, column};
use serde_json::{Value, json};

const SHOP: &[(&str, &str)] = &[
    ("run.py", "from web.pages import home\n\nif __name__ == \"__main__\":\n    home()\n"),
    (
        "web/pages.py",
        "from store.orders import place\nfrom web.forms import field\nfrom web.html import tag\n\n\
         def home():\n    tag(field())\n    place()\n",
    ),
    ("web/forms.py", "from web.html import tag\n\ndef field():\n    return tag('input')\n"),
    ("web/html.py", "def tag(name):\n    return name\n"),
    (
        "store/orders.py",
        "from store.rows import insert\nfrom store.sql import execute\n\ndef place():\n    insert()\n    execute()\n",
    ),
    ("store/rows.py", "from store.sql import execute\n\ndef insert():\n    execute()\n"),
    ("store/sql.py", "def execute():\n    pass\n"),
    ("tests/test_sql.py", "from store.sql import execute\n\ndef test_it():\n    execute()\n"),
];

fn found(project: &Project, arguments: &[&str]) -> Value {
    project.json(arguments)["matches"][0].take()
}

/// Each entry point as `kind name`, in order of name.
fn entry_points(files: &[(&str, &str)]) -> Vec<String> {
    let flows = &found(&Project::new(files), &["flows"])["flows"]["entries"]["items"];
    let both = column(flows, "/kind").into_iter().zip(column(flows, "/entry/qualified"));
    let mut entries: Vec<_> = both.map(|(kind, name)| format!("{kind} {name}")).collect();
    entries.sort();
    entries
}

/// Each unused symbol with its doubts, in the answer's order.
fn unused(files: &[(&str, &str)]) -> Vec<String> {
    unreferenced("unused", files)
}

fn unreferenced(section: &str, files: &[(&str, &str)]) -> Vec<String> {
    let answer = found(&Project::new(files), &["architecture", "--section", section]);
    let describe = |item: &Value| {
        let doubts = column(&item["could_reach"], "/reason").join(" ");
        format!("{}: {doubts}", item["symbol"]["qualified"].as_str().unwrap())
    };
    answer["unused"]["symbols"]["items"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn the_overview_shows_modules_entry_points_and_hubs() {
    insta::assert_snapshot!(Project::new(SHOP).text(&["architecture"]));
}

#[test]
fn modules_are_named_and_their_coupling_is_counted() {
    let modules = &found(&Project::new(SHOP), &["architecture", "--section", "modules"])["modules"]["items"];
    assert_eq!(column(modules, "/paths/items/0"), ["web", "store"]);
    assert_eq!(modules[0]["uses"]["items"], json!([{ "module": 2, "uses": 1 }]));
    assert_eq!(modules[1]["used_by"]["items"], json!([{ "module": 1, "uses": 1 }]));
    assert_eq!(modules[1]["key_symbols"][0], "execute");
    assert_eq!(modules[1]["cohesion"], 100);
}

#[test]
fn a_bridge_is_called_by_one_module_and_calls_another() {
    let project = Project::new(SHOP);
    project.write(
        "disk/pages.py",
        "from disk.blocks import put\nfrom disk.log import note\n\ndef sync():\n    put(note())\n",
    );
    project.write("disk/log.py", "from disk.blocks import put\n\ndef note():\n    put(1)\n");
    project.write("disk/blocks.py", "def put(block):\n    pass\n");
    project.write("store/orders.py", format!("from disk.pages import sync\n{}    sync()\n", SHOP[4].1));
    let answer = found(&project, &["architecture", "--section", "hubs"]);
    assert_eq!(column(&answer["bridges"]["items"], "/symbol/name"), ["place"]);
}

#[test]
fn the_answer_does_not_depend_on_the_order_in_which_files_were_indexed() {
    let project = Project::new(&[]);
    for (path, text) in SHOP.iter().rev() {
        project.write(path, text);
        project.text(&["status"]);
    }
    assert_eq!(project.json(&["architecture"]), Project::new(SHOP).json(&["architecture"]));
}

#[test]
fn a_path_narrows_the_answer_or_says_why_it_cannot() {
    let project = Project::new(SHOP);
    let store = project.text(&["architecture", "./store/"]);
    assert_contains(&store, "store: 3 python files.");
    assert_lacks(&store, "web");
    assert_contains(&project.text(&["architecture", "sql.py"]), "store/sql.py: 1 python file.");
    assert_eq!(found(&project, &["architecture", "."])["path"], "");
    let refusal = |path| project.run(&["architecture", path]).exits(1).stdout;
    assert_contains(&refusal("stor"), "At the top are: run.py, store, tests, web.");
    assert_contains(&refusal("../é"), "No folder or file");
    assert_contains(&refusal("tests"), "Only tests and generated files");
    project.write("web/sql.py", "");
    assert_contains(&refusal("sql.py"), "give one of: store/sql.py, web/sql.py.");
}

#[test]
fn every_section_copes_with_next_to_nothing_and_any_page() {
    assert_contains(&Project::new(&[]).run(&["architecture"]).exits(1).stdout, "no source file");
    let (bare, shop, most) = (Project::new(&[("a.py", "")]), Project::new(SHOP), usize::MAX.to_string());
    for section in ["overview", "modules", "flows", "hubs", "cycles", "unused", "health"] {
        assert_contains(&bare.text(&["architecture", "--section", section]), "1 ");
        shop.text(&["architecture", "--section", section, "--limit", &most, "--offset", &most]);
    }
    assert_contains(&shop.text(&["architecture", "--section", "modules", "--limit", "1"]), "1-1 of 2");
}

#[test]
fn a_flow_has_a_reach_and_a_main_line_through_dispatch() {
    let project = Project::new(&[(
        "main.go",
        "package main\n\ntype store interface{ save() }\ntype disk struct{}\n\nfunc (disk) save() { write() }\n\
         func write() { flush() }\nfunc flush() { write() }\nfunc greet() {}\n\
         func main() {\n\tgreet()\n\tkeep(disk{})\n}\nfunc keep(s store) { s.save() }\n",
    )]);
    let flows = project.text(&["flows"]);
    assert_contains(&flows, "main: main (function) main.go:10 reaches 6 symbols in 1 file");
    assert_contains(&flows, "-> keep -> disk.save [dispatch] -> write -> flush\n");
}

#[test]
fn python_has_scripts_commands_routes_and_what_a_package_presents() {
    let entries = entry_points(&[
        ("kit/__init__.py", "from kit.core import Saw\n"),
        ("kit/core.py", "class Saw:\n    def cut(self): pass\n    def _oil(self): pass\n\ndef helper(): pass\n"),
        ("kit/__main__.py", "print(1)\n"),
        ("cli.py", "import click\n\n@click.command()\ndef sync(): pass\n\n@shared_task\ndef mail(): pass\n"),
        ("app.py", "from flask import Flask\napp = Flask('a')\n\n@app.get('/orders')\ndef orders(): pass\n"),
        ("tests/test_cli.py", "if __name__ == '__main__':\n    pass\n"),
    ]);
    assert_eq!(
        entries,
        ["command sync", "handler mail", "main kit/__main__.py", "public Saw.cut", "route GET /orders"]
    );
}

#[test]
fn each_language_has_its_own_mains_and_public_symbols() {
    let rust = "pub fn open() {}\npub(crate) fn shut() {}\nstruct Own;\nimpl Own {\n    pub fn get() {}\n}\n\
                #[cfg(test)]\nmod checks {\n    pub fn helper() {}\n}\n";
    assert_eq!(entry_points(&[("src/lib.rs", rust), ("src/main.rs", "fn main() {}\n")]), ["main main", "public open"]);
    let go = "package a\nfunc Open() {}\nfunc shut() {}\ntype own int\nfunc (own) Get() {}\n";
    assert_eq!(entry_points(&[("a/a.go", go), ("internal/a/a.go", go)]), ["public Open"]);
    let java =
        "public class A {\n  public static void main(String[] a) {}\n  public void open() {}\n  void shut() {}\n}\n";
    assert_eq!(entry_points(&[("A.java", java)]), ["main A.main", "public A.open"]);
    let c = "#include \"a.h\"\nvoid open(void) {}\nvoid shut(void) {}\nint main(void) {}\n";
    assert_eq!(entry_points(&[("a.h", "void open(void);\n"), ("a.c", c)]), ["main main", "public open"]);
    let typescript = [
        ("index.ts", "export * from './a';\n"),
        ("a.ts", "export function open() {}\nfunction shut() {}\n"),
        ("b.ts", "export function inner() {}\n"),
    ];
    assert_eq!(entry_points(&typescript), ["public open"]);
}

#[test]
fn a_cycle_shows_its_lines_and_deferred_imports_make_none() {
    let project = Project::new(&[
        ("a.py", "import b\n"),
        ("b.py", "\nimport c\n"),
        ("c.py", "import a\n"),
        ("d.py", "import e\n"),
        ("e.py", "def late():\n    import d\n"),
        ("f.ts", "import { g } from './g';\nexport class F {}\n"),
        ("g.ts", "import type { F } from './f';\nexport const g = 1;\n"),
        ("x/X.java", "package x;\nimport y.Y;\npublic class X { Y y; }\n"),
        ("y/Y.java", "package y;\nimport x.X;\npublic class Y { X x; }\n"),
    ]);
    let arguments = ["architecture", "--section", "cycles"];
    assert_eq!(found(&project, &arguments)["cycles"]["total"], 2);
    let text = project.text(&arguments);
    assert_contains(&text, "a.py:1 imports b.py\n    b.py:2 imports c.py\n    c.py:1 imports a.py\n");
    assert_contains(&text, "2 folders: x, y");
}

#[test]
fn an_import_counts_towards_a_cycle_however_it_is_wrapped() {
    let imports = [
        ("import {\n  Shape,\n} from './shape';\n", 1),
        ("import type {\n  Shape,\n} from './shape';\n", 0),
        ("export type {\n  Shape,\n} from './shape';\n", 0),
        ("const later = () =>\n  import(\n    './shape'\n  );\n", 0),
    ];
    for (import, cycles) in imports {
        let project = Project::new(&[("shape.ts", "import './area';\nexport class Shape {}\n"), ("area.ts", import)]);
        assert_eq!(found(&project, &["architecture", "--section", "cycles"])["cycles"]["total"], cycles, "{import}");
    }
}

#[test]
fn unused_symbols_say_what_could_still_reach_them() {
    let source = "import logging\n\ndef _dead():\n    _dead()\n\ndef _named(): pass\nHOOKS = {'on': '_named'}\nprint(HOOKS)\n\n\
        def _tested(): pass\n\ndef offered(): pass\n\n@register\ndef _plugin(): pass\n\n\
        class _Gone:\n    def __len__(self): return 0\n    def part(self): pass\n\n\
        class _Log(logging.Handler):\n    def __repr__(self): return ''\n    def emit(self): pass\n\n_Log()\n";
    let test = "from a import _tested, _dead as other\n\ndef test_it():\n    _tested()\n";
    let files = [("a.py", source), ("test_a.py", test)];
    assert_eq!(unused(&files), ["_Gone: ", "_dead: ", "offered: public"]);
    assert_eq!(
        unreferenced("possibly_used", &files),
        ["_named: mentioned", "_Log.emit: library_base", "_plugin: decorated"]
    );
}

#[test]
fn a_name_in_a_setting_or_a_computed_string_is_a_possible_use_and_one_in_prose_is_none() {
    let source = "def _nightly(): pass\ndef _on_open(): pass\ndef _get_state_colour(): pass\n\n\
        # _described is old.\ndef _described(): pass\n\nprint(globals()['_on_' + input()], 'see _described too')\n";
    let files = [
        ("a.py", source),
        ("b.py", "print(f'_get_{input()}_colour')\n"),
        ("schedule.yaml", "job: a._nightly\n"),
        ("README.md", "`_described`\n"),
    ];
    assert_eq!(unused(&files), ["_described: "]);
    assert_eq!(unreferenced("possibly_used", &files).len(), 3);
}

#[test]
fn the_overview_shows_packages_and_puts_tools_and_test_data_aside() {
    let project = Project::new(&[
        ("Cargo.toml", "[workspace]\nmembers = ['app', 'core', 'xtask']\n"),
        ("app/Cargo.toml", "[package]\nname = 'app'\n[dependencies]\nkit = { path = '../core' }\n"),
        ("app/src/main.rs", "fn main() { kit::run(); }\n"),
        ("core/Cargo.toml", "[package]\nname = 'kit'\n"),
        ("core/src/lib.rs", "pub fn run() {}\n"),
        ("xtask/Cargo.toml", "[package]\nname = 'xtask'\n"),
        ("xtask/src/main.rs", "fn main() { a(); b(); }\nfn a() {}\nfn b() {}\n"),
        ("tests/indent/sample.swift", "func sample() {}\n"),
    ]);
    let overview = project.text(&["architecture"]);
    assert_contains(&overview, "app (1 file) uses core");
    assert_contains(&overview, "main (function) app/src/main.rs");
    assert_lacks(&overview, "main (function) xtask");
    assert_lacks(&overview, "swift");
}

#[test]
fn guesses_make_no_hub() {
    let user = |name: &str| format!("def {name}(thing):\n    thing.recalibrate_sensors()\n");
    let owner = "class Probe:\n    def recalibrate_sensors(self): pass\n";
    let project = Project::new(&[("a.py", &user("a")), ("b.py", &user("b")), ("probe.py", owner)]);
    assert_contains(&project.text(&["callers", "recalibrate_sensors"]), "[inferred]");
    assert_eq!(found(&project, &["architecture", "--section", "hubs"])["hubs"]["total"], 0);
}

#[test]
fn what_is_dispatched_to_or_run_from_outside_is_not_called_unused() {
    let java = "class App {\n  public static void main(String[] a) { Shape s = new Box(); s.draw(); }\n}\n\
        interface Shape { void draw(); }\n\
        class Box implements Shape {\n  public void draw() {}\n  public String toString() { return \"\"; }\n  void spare() {}\n}\n";
    assert_eq!(unused(&[("App.java", java)]), ["Box.spare: "]);
    let rust = "struct Tool;\nimpl Tool {\n    fn spare() {}\n}\nuse host::*;\nimpl Plugin for Tool {\n    fn start() {}\n}\nfn main() { host::run(Tool); }\n\
        #[test]\nfn works() {}\n";
    assert_eq!(unused(&[("src/main.rs", rust)]), ["Tool.spare: "]);
    let c = "#include \"a.h\"\nvoid work(void) {}\nint main(void) { work(); }\nstatic void idle(void) {}\n";
    assert_eq!(unused(&[("a.h", "void work(void);\n"), ("a.c", c)]), ["idle: "]);
}

#[test]
fn a_result_is_kept_until_an_edit_and_a_broken_cache_costs_only_time() {
    let project = Project::new(SHOP);
    let folder = project.root.join(".callweave/overview");
    let before = project.text(&["architecture", "--section", "modules"]);
    let kept = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let written = || fs::metadata(&kept).unwrap().modified().unwrap();
    let first = written();
    assert_eq!(project.text(&["architecture", "--section", "modules"]), before);
    assert_eq!(written(), first);

    project.write("store/sql.py", "def execute():\n    vacuum()\n\ndef vacuum():\n    pass\n");
    let after = project.text(&["architecture", "--section", "modules"]);
    assert_contains(&after, "vacuum");

    fs::write(&kept, fs::read_to_string(&kept).unwrap().replace("vacuum", "damage")).unwrap();
    assert_eq!(project.text(&["architecture", "--section", "modules"]), after);
    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "in the way").unwrap();
    assert_eq!(project.text(&["architecture", "--section", "modules"]), after);
}

#[test]
fn the_tool_answers_as_the_commands_do() {
    let project = Project::new(SHOP);
    let expected = project.text(&["flows", "run.py"]);
    let mut host = Host::of(&project);
    let flows = host.call("get_architecture", json!({ "path": "run.py", "section": "flows" })).unwrap();
    let without_notes = |text: &str| text.split("Note:").next().unwrap().to_owned();
    assert_eq!(without_notes(&flows), without_notes(&expected));
    assert_contains(&host.call("get_architecture", json!({})).unwrap(), "#2 store (3 files)");
    assert_contains(&host.call("get_architecture", json!({ "section": "nope" })).unwrap_err(), "modules");
}
