//! A module that is not found leaves its uses unresolved and listed, unless there is evidence that it is a library's.

mod common;

use common::{Project, assert_contains, assert_lacks, column};

/// The lines of the calls that are known to reach a symbol, and of those that only may.
fn callers(project: &Project, symbol: &str) -> [Vec<String>; 2] {
    let callers = &project.json(&["callers", symbol])["matches"][0]["callers"];
    [&callers["items"], &callers["unresolved"]["items"]].map(|list| column(list, "/line"))
}

fn assert_possible(project: &Project, symbol: &str, line: &str) {
    assert_eq!(callers(project, symbol), [vec![], vec![line]], "{symbol}");
}

fn assert_known(project: &Project, symbol: &str, line: &str) {
    assert_eq!(callers(project, symbol), [vec![line], vec![]], "{symbol}");
}

fn assert_uncalled(project: &Project, symbol: &str) {
    assert_eq!(callers(project, symbol), [[""; 0]; 2], "{symbol}");
}

fn unresolved_calls(project: &Project) -> Vec<String> {
    let status = project.json(&["status"]);
    status["languages"].as_array().unwrap().iter().map(|it| it["calls"]["unresolved"].to_string()).collect()
}

#[test]
fn what_comes_through_a_bundlers_alias_is_listed_under_its_own_name() {
    let main = "import oven, { bake as cook } from '@kitchen/oven';\nimport * as sink from 'wet';\n\
                import { again } from './barrel';\nimport axios from 'axios';\nconst whisk = require('~tools/mixer');\n\
                export function main() {\noven();\ncook();\nsink.rinse();\nagain();\nwhisk();\naxios.get('/');\n}\n";
    let project = Project::new(&[
        ("package.json", r#"{"dependencies": {"axios": "1"}}"#),
        ("vite.config.js", "export default {};\n"),
        ("main.js", main),
        ("barrel.js", "export { dry as again } from 'wet';\n"),
        ("parts/oven.js", "export default function heat() {}\nexport function bake() {}\n"),
        ("parts/sink.js", "export function rinse() {}\nexport function dry() {}\nexport function get() {}\n"),
        ("parts/mixer.js", "function stir() {}\nmodule.exports = stir;\n"),
    ]);
    let possible = [("heat", "7"), ("bake", "8"), ("rinse", "9"), ("dry", "10"), ("stir", "11")];
    let unused = column(&project.json(&["unused"])["matches"][0]["unused"]["symbols"]["items"], "/symbol/name");
    for (symbol, line) in possible {
        assert_possible(&project, symbol, line);
        assert!(!unused.iter().any(|name| name == symbol), "{symbol}");
    }
    assert_uncalled(&project, "get");
    assert!(unused.iter().any(|name| name == "get"), "{unused:?}");
    assert_eq!(unresolved_calls(&project), ["5"]);
}

const SEARCH_PATH_TRICK: &[(&str, &str)] = &[
    (
        "run.py",
        "import requests\nimport sums as s\nfrom sums import Till, add as plus\nfrom rates import *\n\n\
         plus()\ns.double()\nTill.open()\nrate()\nrequests.get('/')\nlen([])\n",
    ),
    ("extra/sums.py", "def add(): ...\ndef double(): ...\ndef get(): ...\nclass Till:\n    def open(): ...\n"),
    ("extra/rates.py", "def rate(): ...\n"),
];

#[test]
fn a_module_off_the_search_path_is_unresolved_for_as_long_as_it_exists() {
    let project = Project::new(SEARCH_PATH_TRICK);
    for (symbol, line) in [("add", "6"), ("double", "7"), ("Till.open", "8"), ("rate", "9")] {
        assert_possible(&project, symbol, line);
    }
    assert_uncalled(&project, "get");
    project.write("vendored/requests/api.py", "");
    assert_possible(&project, "get", "10");
    project.write("requirements.txt", "requests==2.32\n");
    assert_uncalled(&project, "get");
}

#[test]
fn a_server_is_asked_about_an_unresolved_module_and_has_the_last_word() {
    let files = [SEARCH_PATH_TRICK, &[("ty.toml", "[environment]\nextra-paths = ['extra']\n")]].concat();
    let Some(project) = Project::new(&files).with_servers(&["ty"]) else { return };
    assert_possible(&project, "add", "6");
    project.text(&["index"]);
    for (symbol, line) in [("add", "6"), ("double", "7"), ("Till.open", "8"), ("rate", "9")] {
        assert_known(&project, symbol, line);
    }
}

#[test]
fn an_extended_config_is_followed_as_it_changes() {
    let paths = |to: &str| {
        format!("\u{feff}{{\r\n// mine\r\n\"compilerOptions\": {{\"paths\": {{\"kit\": [\"../{to}\"],}}}}}}\r\n")
    };
    let project = Project::new(&[
        ("tsconfig.json", r#"{"extends": "./config/app"}"#),
        ("config/app.json", r#"{"extends": "./base.json"}"#),
        ("config/base.json", &paths("a")),
        ("main.ts", "import { bake } from 'kit';\nbake();\n"),
        ("a.ts", "export function bake() {}\n"),
        ("b.ts", "export function bake() {}\n"),
    ]);
    assert_known(&project, "a.ts:bake", "2");
    project.write("config/base.json", paths("b"));
    assert_known(&project, "b.ts:bake", "2");
    assert_uncalled(&project, "a.ts:bake");
    project.write("config/base.json", "{\n\"compilerOptions\" {");
    assert_possible(&project, "b.ts:bake", "2");
    assert_contains(&project.text(&["status"]), "config/base.json: has a syntax error on line 2, so imports");
    std::fs::remove_file(project.root.join("config/base.json")).unwrap();
    assert_possible(&project, "b.ts:bake", "2");
    project.write("config/base.json", paths("a"));
    assert_known(&project, "a.ts:bake", "2");
}

#[test]
fn a_manifest_that_does_not_parse_hides_no_caller() {
    let projects: [&[(&str, &str)]; 5] = [
        &[
            ("kit/package.json", "{\"name\": \"tools\", \"main\": \"entry.js\"}\n"),
            ("package.json", r#"{"workspaces": ["kit"], "dependencies": {"tools": "*"}}"#),
            ("kit/entry.js", "export function Bake() {}\n"),
            ("main.js", "import { Bake } from 'tools';\n\nBake();\n"),
        ],
        &[
            ("pyproject.toml", "[tool.setuptools.package-dir]\nshop = 'code'\n"),
            ("code/__init__.py", "def Bake(): ...\n"),
            ("main.py", "import shop\n\nshop.Bake()\n"),
        ],
        &[
            ("go.mod", "module a.test/app\nreplace a.test/lib => ./fork\n"),
            ("fork/lib.go", "package lib\nfunc Bake() {}\n"),
            ("main.go", "package main\nimport \"a.test/lib\"\nfunc main() { lib.Bake() }\n"),
        ],
        &[
            ("Cargo.toml", "package.name = 'app'\ndependencies.tools = { package = 'kit', path = 'kit' }\n"),
            ("kit/Cargo.toml", "package.name = 'kit'\n"),
            ("kit/src/lib.rs", "pub struct Oven;\nimpl Oven { pub fn Bake() {} }\n"),
            ("src/main.rs", "use tools::Oven;\n\nfn main() { Oven::Bake(); }\n"),
        ],
        &[
            ("tsconfig.json", "{\"compilerOptions\": {\"paths\": {\"tools\": [\"./kit\"]}}}\n"),
            ("kit.ts", "export function Bake() {}\n"),
            ("main.ts", "import * as all from 'tools';\n\nall.Bake();\n"),
        ],
    ];
    for files in projects {
        let (project, (manifest, text)) = (Project::new(files), files[0]);
        assert_known(&project, "Bake", "3");
        project.write(manifest, format!("<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> topic\n"));
        assert_possible(&project, "Bake", "3");
        assert_eq!(unresolved_calls(&project), ["1"], "{manifest}");
        assert_contains(&project.text(&["status"]), &format!("{manifest}: has merge-conflict marks on line 1"));
        project.write(manifest, format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert_known(&project, "Bake", "3");
        assert_lacks(&project.text(&["status"]), manifest);
    }
}

#[cfg(feature = "all-languages")]
#[test]
fn no_language_takes_the_projects_own_module_for_a_library() {
    let project = Project::new(&[
        ("kit/root.zig", "pub fn forge() void {}\n"),
        ("main.zig", "const kit = @import(\"kit\");\npub fn main() void { kit.forge(); }\n"),
        ("rocks/util.lua", "local M = {}\nfunction M.orbit() end\nreturn M\n"),
        ("main.lua", "local u = require('util')\nu.orbit()\n"),
        ("packages/core/Math.sol", "library Math { function mint() internal {} }\n"),
        ("A.sol", "import {Math as M} from \"@my/core/Math.sol\";\ncontract A { function f() public { M.mint(); } }\n"),
        ("Sources/Kit/Bird.swift", "struct Bird { static func fly() {} }\n"),
        ("Sources/App/main.swift", "import Kit\nfunc run() { Kit.Bird.fly() }\n"),
        ("Stairs.scala", "package scala.mine\nobject Stairs { def climb() = 1 }\n"),
        ("Main.scala", "import scala.mine.Stairs\nobject Main { def run() = Stairs.climb() }\n"),
    ]);
    for symbol in ["forge", "orbit", "mint", "fly"] {
        assert_possible(&project, symbol, "2");
    }
    assert_known(&project, "climb", "2");
}
