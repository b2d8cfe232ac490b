//! The commands of the real binary, on a machine with no language server.

mod common;

use std::fs;

use common::{Project, Run, assert_contains, column};
use insta::assert_snapshot;
use serde_json::{Value, json};

const STORES: &str = r#"class Store:
    def save(self, item):
        """Keeps an item."""


class Sql(Store):
    def save(self, item):
        return quote(item)


class Replica(Sql):
    pass


def quote(text):
    return text
"#;

const TILL: &str = "from shop.stores import Store, quote


def charge(store: Store, item):
    store.save(item)


def label(items):
    return map(quote, items)


def guess(anything):
    anything.quote()
";

const DEFINES: &str = "def probe():\n    pass\n";

fn shop() -> Project {
    Project::new(&[("shop/__init__.py", ""), ("shop/stores.py", STORES), ("shop/till.py", TILL)])
}

/// The files in which the index knows a symbol named `probe`.
fn probed_files(project: &Project) -> Vec<String> {
    column(&project.run(&["symbol", "probe", "--json"]).json()["matches"], "/file")
}

/// A project with a function named `probe` in each of these files.
fn with_probes(paths: &[&str]) -> Project {
    let source = |path: &str| if path.ends_with(".py") { DEFINES } else { "function probe() {}\n" };
    Project::new(&paths.iter().map(|path| (*path, source(path))).collect::<Vec<_>>())
}

#[test]
fn index_sums_up_the_evidence() {
    let project = shop();
    assert_snapshot!(project.text(&["index", "--syntax-only"]));
    let status = project.json(&["index", "--syntax-only", "--rebuild"]);
    assert_eq!(status["languages"][0]["files"], 3);
    assert_eq!(project.json(&["status"]), status);
    assert_eq!(project.text(&["status"]), project.text(&["index", "--syntax-only"]));
}

#[test]
fn index_fails_where_there_is_no_source() {
    assert_contains(&Project::new(&[("notes.txt", "")]).run(&["index"]).exits(1).stdout, "No source file was found");
}

#[test]
fn doctor_says_how_to_get_a_server() {
    let project = shop();
    assert_contains(&project.text(&["doctor"]), "ty was not found; run `callweave servers install`");
    let python = &project.json(&["doctor"])["languages"][0];
    assert_eq!((&python["language"], &python["in_project"]), (&json!("python"), &json!(true)));
    assert_eq!(python["servers"][0]["missing"]["cause"], "ty was not found");
}

#[test]
fn servers_install_says_what_it_lacks() {
    let project = shop();
    assert_contains(&project.run(&["servers", "install"]).exits(1).stderr, "install uv or pip");
    assert_contains(&project.run(&["servers", "install", "cobol"]).exits(1).stderr, "no language or server named");
}

#[test]
fn trust_is_given_and_taken_back() {
    let project = shop();
    let is_trusted = || project.json(&["doctor"])["trusted"] == true;
    assert!(!is_trusted());
    assert_contains(&project.text(&["trust"]), "is trusted");
    assert!(is_trusted());
    assert_contains(&project.text(&["trust", "--revoke"]), "no longer trusted");
    assert!(!is_trusted());
}

#[test]
fn symbol_shows_definitions() {
    let project = shop();
    assert_snapshot!(project.text(&["symbol", "save"]));
    let found = &project.json(&["symbol", "Store.save"])["matches"][0];
    assert_eq!((&found["line"], &found["doc"]), (&json!(2), &json!("Keeps an item.")));
    assert_eq!(column(&project.json(&["symbol", "Sql", "--kind", "class"])["matches"], "/qualified"), ["Sql"]);
    project.run(&["symbol", "Sql", "--kind", "function"]).exits(1);
}

#[test]
fn refs_lists_every_use_and_the_possible_ones() {
    let project = shop();
    assert_snapshot!(project.text(&["refs", "quote"]));
    let found = &project.json(&["refs", "quote"])["matches"][0];
    assert_eq!(column(&found["references"]["items"], "/role"), ["call", "import", "reference"]);
    assert_eq!(column(&found["possible"]["items"], "/within"), ["guess"]);
}

#[test]
fn callers_follow_dispatch_to_any_depth() {
    let project = shop();
    assert_snapshot!(project.text(&["callers", "Sql.save"]));
    let calls = &project.json(&["callers", "Sql.save"])["matches"][0]["callers"]["items"];
    assert_eq!(
        (column(calls, "/caller/name"), column(calls, "/via")),
        (vec!["charge".into()], vec!["dispatch".into()])
    );
    let calls = &project.json(&["callers", "quote", "--depth", "2"])["matches"][0]["callers"]["items"];
    assert_eq!(column(calls, "/caller/qualified"), ["Sql.save", "label", "charge"]);
    assert_eq!(column(calls, "/depth"), ["1", "1", "2"]);
}

#[test]
fn callees_follow_dispatch_to_any_depth() {
    let project = shop();
    assert_snapshot!(project.text(&["callees", "charge", "--depth", "2"]));
    let calls = &project.json(&["callees", "charge"])["matches"][0]["callees"]["items"];
    assert_eq!(column(calls, "/callee/qualified"), ["Store.save", "Sql.save"]);
}

#[test]
fn having_no_callers_is_an_answer() {
    assert_contains(&shop().text(&["callers", "charge"]), "No known callers.");
}

#[test]
fn deps_lists_both_directions() {
    let project = shop();
    assert_snapshot!(project.text(&["deps", "till.py"]) + &project.text(&["deps", "shop/stores.py"]));
    assert_snapshot!("deps_as_json", project.text(&["deps", "till.py", "--json"]));
    project.run(&["deps", "absent.py"]).exits(1);
}

#[test]
fn export_prints_one_edge_a_line() {
    let text = shop().text(&["export", "--format", "edges"]);
    let edges: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let dispatch = json!({
        "from": {"file": "shop/till.py", "line": 5},
        "to": {"file": "shop/stores.py", "line": 7, "name": "save"},
        "via": "dispatch",
        "evidence": "scope",
    });
    assert!(edges.contains(&dispatch), "{text}");
    assert_eq!(shop().text(&["export", "--format", "edges"]), text);
}

#[test]
fn pages_cover_a_list_once() {
    let project = Project::new(&[("a.py", &format!("{DEFINES}{}", "probe()\n".repeat(25)))]);
    let lines = |page: &[&str]| {
        column(&project.json(&[&["callers", "probe"], page].concat())["matches"][0]["callers"]["items"], "/line")
    };
    assert_eq!(lines(&[]).len(), 20);
    assert_eq!([lines(&[]), lines(&["--offset", "20"])].concat(), lines(&["--limit", "99"]));
    assert_eq!(lines(&["--limit", "2", "--offset", "1"]), ["4", "5"]);
    assert_contains(
        &project.text(&["refs", "probe", "--limit", "2"]),
        "(1-2 of 25; offset 2 gives the next, limit 25 all)",
    );
    assert_contains(&project.text(&["refs", "probe", "--offset", "99"]), "none of the 25 is on this page");
}

#[test]
fn a_symbol_has_many_spellings() {
    let project = shop();
    let absolute = format!("{}:7", project.root.join("shop/stores.py").display());
    let qualified = ["Sql.save", "Sql::save", "Sql#save", "Sql->save", "Sql.save()", "shop.stores.Sql.save"];
    let by_place = ["shop/stores.py:7", "stores.py:8", "./shop/stores.py:7", "stores.py:Sql.save", &absolute];
    for spelling in qualified.into_iter().chain(by_place).chain(["Replica.save"]) {
        let found = column(&project.json(&["callers", spelling])["matches"], "/symbol/qualified");
        assert_eq!(found, ["Sql.save"], "{spelling}");
    }
    assert_eq!(column(&project.json(&["callees", "till.py"])["matches"], "/symbol/kind"), ["file"]);
}

#[test]
fn a_constructor_is_found_by_its_qualified_name_in_a_file_named_like_its_class() {
    let project = Project::new(&[("geo/Shape.java", "class Shape {\n  Shape(int size) {}\n}\n")]);
    for name in ["Shape.Shape", "geo.Shape.Shape"] {
        assert_contains(&project.text(&["symbol", name]), "Shape.Shape (constructor) geo/Shape.java:2");
    }
    for name in ["Shape", "geo.Shape"] {
        assert_contains(&project.text(&["symbol", name]), "Shape (class) geo/Shape.java:1");
    }
}

#[test]
fn a_name_that_fits_a_method_and_a_modules_function_means_both() {
    let code = "package server\ntype server struct{}\nfunc (server) Start() {}\nfunc Start() {}\n";
    let found = Project::new(&[("server/main.go", code)]).json(&["callers", "server.Start"]);
    assert_eq!(found["total"], 2, "{found:#}");
}

#[test]
fn an_ambiguous_name_is_answered_for_each_match() {
    let found = shop().json(&["callers", "save"]);
    assert_eq!(column(&found["matches"], "/symbol/qualified"), ["Store.save", "Sql.save"]);
    assert_eq!(column(&found["matches"], "/callers/items/0/via"), ["direct", "dispatch"]);
}

#[test]
fn an_unknown_name_gets_near_matches_and_no_answer() {
    let project = shop();
    for command in ["symbol", "refs", "callers", "callees"] {
        assert_contains(&project.run(&[command, "chrage"]).exits(1).stdout, "charge (function) shop/till.py:4");
        let answer = project.run(&[command, "chrage", "--json"]).exits(1).json();
        assert_eq!((&answer["matches"], &answer["near"][0]["name"]), (&json!([]), &json!("charge")));
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let project = shop();
    let usages: [&[&str]; 6] = [
        &[],
        &["frobnicate"],
        &["callers"],
        &["callers", "quote", "--depth", "0"],
        &["refs", "quote", "--limit", "many"],
        &["export", "--format", "pdf"],
    ];
    for usage in usages {
        let run = project.run(usage).exits(2);
        assert!(run.stdout.is_empty() && !run.stderr.is_empty(), "{run:?}");
    }
}

#[test]
fn an_answer_follows_the_disk() {
    let project = with_probes(&["a.py"]);
    assert_eq!(probed_files(&project), ["a.py"]);
    project.write("b.py", DEFINES);
    project.write("a.py", DEFINES.replace("probe", "other"));
    assert_eq!(probed_files(&project), ["b.py"]);
}

#[test]
fn the_root_is_the_nearest_marked_folder() {
    for mark in [".git/HEAD", "callweave.toml", ".callweave/.gitignore"] {
        let project = with_probes(&["outer.py", "inner/deep/a.py"]);
        let root_from_deep = |arguments: &[&str]| {
            let mut command = project.command(&[&["status", "--json"], arguments].concat());
            Run::of(command.current_dir(project.root.join("inner/deep"))).exits(0).json()["root"].clone()
        };
        project.write(mark, "");
        assert_eq!(root_from_deep(&[]), json!(project.root), "{mark}");
        project.write(format!("inner/{mark}"), "");
        assert_eq!(root_from_deep(&[]), json!(project.root.join("inner")), "{mark}");
        assert_eq!(root_from_deep(&["--root", "."]), json!(project.root.join("inner/deep")), "{mark}");
    }
}

#[test]
fn a_root_must_be_a_project_folder() {
    let project = shop();
    let home = project.beside("home");
    for (root, cause) in [("absent", "cannot open"), ("shop/till.py", "not a folder"), (home.to_str().unwrap(), "home")]
    {
        assert_contains(&project.run(&["status", "--root", root]).exits(1).stderr, cause);
    }
}

#[test]
fn the_index_ignores_itself_and_can_be_moved() {
    let (project, home) = (shop(), ".callweave");
    Run::of(project.command(&["status"]).env("CALLWEAVE_DIR", project.beside("index"))).exits(0);
    assert!(project.beside("index").is_dir() && !project.root.join(home).exists());
    project.run(&["status"]).exits(0);
    assert_eq!(fs::read_to_string(project.root.join(home).join(".gitignore")).unwrap(), "*\n");
}

#[test]
fn ignore_files_count_with_and_without_git() {
    let project = with_probes(&["a.py", "local.py", "made/b.py", "sub/c_gen.py", "sub/kept_gen.py"]);
    project.write(".gitignore", "/made/\n*_gen.py\n");
    project.write("sub/.gitignore", "!kept_gen.py\n");
    assert_eq!(probed_files(&project), ["a.py", "local.py", "sub/kept_gen.py"]);
    project.write(".git/info/exclude", "local.py\n");
    assert_eq!(probed_files(&project), ["a.py", "sub/kept_gen.py"]);
}

#[test]
fn submodules_and_clones_follow_their_own_ignore_files() {
    let project =
        with_probes(&["a_gen.py", "module/b_gen.py", "module/own.py", "clones/one/c.py", "clones/one/own.py"]);
    project.write(".gitignore", "*_gen.py\n/clones/\n");
    project.write("module/.git", "gitdir: ../.git/modules/module\n");
    project.write("clones/one/.git/HEAD", "");
    for checkout in ["module", "clones/one"] {
        project.write(format!("{checkout}/.gitignore"), "own.py\n");
    }
    assert_eq!(probed_files(&project), ["module/b_gen.py"]);
    project.write("callweave.toml", "include = ['clones/one/c.py']");
    assert_eq!(probed_files(&project), ["clones/one/c.py", "module/b_gen.py"]);
}

#[test]
fn a_call_is_credited_to_the_definition_that_it_is_in() {
    let source = "int seed() { return 1; }\nstruct Die { Die(); int roll(); int face; };\n\
        Die::Die() : face(seed()) {}\nint Die::roll() { return seed(); }\nint first = seed();\n";
    let project = Project::new(&[("die.cpp", source)]);
    let callers = &project.json(&["callers", "seed"])["matches"][0]["callers"]["items"];
    assert_eq!(column(callers, "/within"), ["Die.Die", "Die.roll", "first"]);
}

#[test]
fn foreign_code_is_left_out_and_a_source_folder_named_build_is_not() {
    let project = with_probes(&[
        "app.js",
        "app.min.js",
        "build/steps.py",
        "dist/app.js",
        "node_modules/left/index.js",
        "sandbox/bin/activate_this.py",
        "src/build/plan.ts",
    ]);
    project.write("package.json", "{}");
    project.write("sandbox/pyvenv.cfg", "");
    project.write("squeezed.js", format!("function probe(){{}}{}", "probe();".repeat(20_000)));
    assert_eq!(probed_files(&project), ["app.js", "build/steps.py", "src/build/plan.ts"]);
}

#[test]
fn the_config_includes_and_excludes() {
    let project = with_probes(&["a.py", "made/b.py", "node_modules/ours/c.js", "node_modules/theirs/d.js", "old/e.py"]);
    project.write(".gitignore", "made\n");
    assert_eq!(probed_files(&project), ["a.py", "old/e.py"]);
    project.write("callweave.toml", "include = ['made/**', 'node_modules/ours/**']\nexclude = ['old/**']\n");
    assert_eq!(probed_files(&project), ["a.py", "made/b.py", "node_modules/ours/c.js"]);
}

#[cfg(unix)]
#[test]
fn a_real_shell_completes_commands_and_options() {
    let project = Project::new(&[]);
    let script = project.write("complete.bash", project.text(&["completions", "bash"]));
    let complete = |words: &str, last: usize| {
        let program = format!(
            "source \"$0\"; COMP_WORDS=({words}); COMP_CWORD={last}; \
             _callweave callweave \"${{COMP_WORDS[{last}]}}\" \"${{COMP_WORDS[{last}-1]}}\"; echo \"${{COMPREPLY[*]}}\""
        );
        Run::of(std::process::Command::new("bash").args(["-c", &program]).arg(&script)).exits(0).stdout
    };
    assert_eq!(complete("callweave call", 1), "callers callees\n");
    assert_eq!(complete("callweave index --syn", 2), "--syntax-only\n");
}

#[test]
fn each_command_has_a_man_page() {
    let project = Project::new(&[("taken", "")]);
    project.text(&["man", "man/man1"]);
    let page = |name: &str| std::fs::read_to_string(project.root.join("man/man1").join(name)).unwrap();
    assert_contains(&page("callweave.1"), r"callweave\-callers(1)");
    assert_contains(&page("callweave-callers.1"), "How many calls away to look");
    assert_contains(&project.run(&["man", "taken"]).exits(1).stderr, "cannot write to taken");
}

#[test]
fn an_answer_warns_only_of_the_languages_that_it_is_about() {
    let project =
        Project::new(&[("a.py", "def save(): pass\nsave()\n"), ("b.ts", "thing.save(\n"), ("c.ts", "x.save()")]);
    let about_python = "A language server has yet to check 1 python file; until then their edges come from syntax.";
    assert_eq!(project.json(&["callers", "save"])["notes"], json!([about_python]));
    let about_all = project.run(&["callers", "unknown"]).stdout;
    assert_contains(&about_all, "has yet to check 1 python file, 2 typescript files;");
    assert_contains(&about_all, "1 file could not be read in full");
    assert_contains(&project.text(&["status"]), "\npython, typescript: syntax only;");
}

#[test]
fn a_function_that_is_exported_from_a_module_of_its_name_is_no_guess() {
    let project = Project::new(&[
        ("src/lib.rs", "mod find;\npub use find::{find, other};\nfn run() { crate::find(); }\n"),
        ("src/find.rs", "pub fn find() {}\npub fn other() {}\n"),
    ]);
    assert_contains(&project.text(&["export", "--format", "edges"]), r#""via":"direct","evidence":"scope""#);
}

#[test]
fn an_unknown_values_method_is_no_possible_call_of_a_free_function() {
    let source = "fn swap() {}\nstruct Pair;\nimpl Pair { fn swap(&self) {} }\nfn run() { other::make().swap(); }\n";
    let project = Project::new(&[("lib.rs", source)]);
    assert_contains(&project.text(&["callers", "Pair::swap"]), "Possibly");
    common::assert_lacks(&project.text(&["callers", "lib.rs:1"]), "Possibly");
}

#[test]
fn the_languages_that_have_no_server_share_one_note() {
    let project = Project::new(&[("a.py", DEFINES), ("b.sh", "run() { :; }\n")]);
    project.text(&["index"]);
    assert_contains(&project.text(&["unused"]), "checked 1 bash file, 1 python file; `callweave doctor` says why.");
}

#[test]
fn a_bare_tag_is_no_doc_line() {
    let project = Project::new(&[("a.ts", "/**\n * @internal\n * Stops it.\n */\nfunction stop() {}\n")]);
    assert_eq!(project.json(&["symbol", "stop"])["matches"][0]["doc"], "Stops it.");
}
