//! Real Python and TypeScript servers on projects that are not as they want them.

use super::live::Live;
use super::*;
use crate::servers::QuestionKind::{Definition, Implementation, References};

#[test]
fn ty_follows_src_layouts_and_every_encoding() {
    let main = "from marked import first\nfrom legacy import second\n'😀'; first(); second()\n";
    let sample = Sample::new(&[("tests/main.py", main), ("src/marked.py", "\u{FEFF}def first(): pass\r\n")]);
    sample.write("service/src/legacy.py", b"x = 'caf\xE9'\ndef second(): pass\n");
    sample.write_script(".venv/bin/python", r#": > "$0.ran""#);
    let Some(mut live) = Live::start("ty", &sample) else { return };
    live.check(Definition, ("tests/main.py", "first()"), &[("src/marked.py", "first")]);
    live.check(Definition, ("tests/main.py", "second()"), &[("service/src/legacy.py", "second")]);
    live.check(Definition, ("src/marked.py", "first"), &[("src/marked.py", "first")]);
    live.check_harmless();
}

#[test]
fn ty_keeps_apart_two_projects_with_one_package_name() {
    let (main, app) = ("from app import run\nrun()\n", "def run(): pass\n");
    let files = [("a/setup.py", ""), ("a/app/__init__.py", app), ("b/setup.py", ""), ("b/app/__init__.py", app)];
    let sample = Sample::new(&files);
    sample.write("b/main.py", main);
    let Some(mut live) = Live::start("ty", &sample) else { return };
    live.check(Definition, ("b/main.py", "run()"), &[("b/app/__init__.py", "run")]);
}

#[test]
fn ty_lets_no_nested_project_hide_the_standard_library() {
    let sample =
        Sample::new(&[("main.py", "import json\njson.loads('')\n"), ("x/src/json.py", "def loads(s): pass\n")]);
    let Some(mut live) = Live::start("ty", &sample) else { return };
    let replies = live.server.ask(&[sample.document(&built_in("ty"), "main.py", Definition, &["loads"])]).unwrap();
    assert!(matches!(&replies[0][0], Reply::Locations(found) if matches!(found[..], [Location::Outside { .. }])));
}

#[test]
fn ty_sees_changed_files() {
    let sample = Sample::new(&[("a.py", "from b import run\nrun()\n"), ("b.py", "def run(): pass\n")]);
    let Some(mut live) = Live::start("ty", &sample) else { return };
    live.check(Definition, ("a.py", "run()"), &[("b.py", "run")]);
    sample.write("b.py", "from c import run\n");
    sample.write("c.py", "\n\ndef run(): pass\n");
    live.server.files_changed(&["c.py".into()], &["b.py".into()], &[]).unwrap();
    live.check(Definition, ("a.py", "run()"), &[("c.py", "run")]);
}

const TYPESCRIPT_SERVERS: [&str; 2] = ["tsgo", "typescript-language-server"];

#[test]
fn typescript_without_a_tsconfig_finds_uses_in_files_that_nothing_imports() {
    for server in TYPESCRIPT_SERVERS {
        let sample = Sample::new(&[
            ("a.ts", "\u{FEFF}/* 😀 */ export interface Shape { area(): number }\n"),
            ("b.ts", "import { Shape } from './a';\nexport class Box implements Shape { area() { return 1 } }\n"),
            ("c.ts", "import { Shape } from './a';\nexport const size = (é: Shape) => é.area();\n"),
            ("node_modules/typescript/package.json", r#"{"version": "5.9.3"}"#),
            ("node_modules/typescript/lib/tsserver.js", "require('fs').writeFileSync(__filename + '.ran', '')"),
        ]);
        let Some(mut live) = Live::start(server, &sample) else { continue };
        live.check(Definition, ("c.ts", "area"), &[("a.ts", "area")]);
        live.check(Implementation, ("a.ts", "area"), &[("b.ts", "area")]);
        live.check_harmless();
    }
}

#[test]
fn typescript_follows_an_inherited_base_url() {
    for server in TYPESCRIPT_SERVERS {
        let sample = Sample::new(&[
            ("base.json", r#"{ /* old style */ "compilerOptions": {"baseUrl": "app", "paths": {"@/*": ["lib/*"]},} }"#),
            ("tsconfig.json", r#"{"files": [], "references": [{"path": "./tsconfig.app.json"}]}"#),
            ("tsconfig.app.json", r#"{"extends": "./base", "include": ["app"]}"#),
            ("app/lib/one.ts", "export function first() {}\nexport function second() {}\n"),
            ("app/main.ts", "import { first } from 'lib/one';\nimport { second } from '@/one';\nfirst(); second();\n"),
        ]);
        let Some(mut live) = Live::start(server, &sample) else { continue };
        live.check(Definition, ("app/main.ts", "first()"), &[("app/lib/one.ts", "first")]);
        live.check(Definition, ("app/main.ts", "second()"), &[("app/lib/one.ts", "second")]);
        live.check_harmless();
    }
}

#[test]
fn tsgo_adds_a_new_file_to_the_generated_project() {
    let sample = Sample::new(&[("a.js", "export class Box { area() {} }\n")]);
    let Some(mut live) = Live::start("tsgo", &sample) else { return };
    live.check(References, ("a.js", "area"), &[]);
    sample.write("b.js", "import { Box } from './a.js';\nnew Box().area();\n");
    live.server.files_changed(&["b.js".into()], &[], &[]).unwrap();
    live.check(References, ("a.js", "area"), &[("b.js", "area")]);
    assert!(!live.server.needs_restart());
}
