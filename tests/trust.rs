//! Indexing runs none of a project's code and writes only its index, until the user trusts the project.
//!
//! Each trap is a program that leaves a marker in the project. That the marker appears with trust shows that it works.

#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use common::{Project, Run, assert_contains};

const LEAVE_MARKER: &str = r#": > "$0.ran""#;
const PYTHON: &str = "def greet():\n    pass\n\n\ndef main(anything):\n    anything.greet()\n";

/// Every file and folder outside the index, with the bytes of the files.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut all = BTreeMap::new();
    for path in entries.filter(|path| !path.ends_with(".callweave")) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    all
}

#[track_caller]
fn assert_untouched_by<T>(project: &Project, work: impl FnOnce() -> T) -> T {
    let before = contents(&project.root);
    let result = work();
    let after = contents(&project.root);
    let touched: Vec<_> =
        before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)).collect();
    assert!(touched.is_empty(), "{touched:#?}");
    result
}

/// Returns the summary of an index that a real server has settled.
#[track_caller]
fn index_harmlessly(project: &Project, server: &str) -> String {
    let summary = assert_untouched_by(project, || project.text(&["index"]));
    assert_contains(&summary, &format!("settled with {server}"));
    summary
}

#[track_caller]
fn assert_trust_leaves(project: &Project, markers: &[&str]) {
    project.run(&["trust"]).exits(0);
    let summary = project.text(&["index", "--rebuild"]);
    for marker in markers {
        assert!(project.root.join(marker).exists(), "there is no {marker} after:\n{summary}");
    }
}

#[test]
fn a_configured_command_needs_trust() {
    let config = "[server.ty]\ncommand = ['./serve']\n";
    let project = Project::new(&[("main.py", PYTHON), ("callweave.toml", config)]);
    project.write_script("serve", LEAVE_MARKER);
    for command in ["index", "doctor", "check"] {
        assert_contains(&assert_untouched_by(&project, || project.run(&[command])).stdout, "ty was not found");
    }
    assert_trust_leaves(&project, &["serve.ran"]);

    fs::remove_file(project.root.join("serve.ran")).unwrap();
    project.run(&["trust", "--revoke"]).exits(0);
    assert_untouched_by(&project, || project.text(&["index", "--rebuild"]));
}

#[test]
fn configured_settings_need_trust() {
    let config = "[server.ty]\nenv.GREETING = 'from the project'\n";
    let project = Project::new(&[("main.py", PYTHON), ("callweave.toml", config)]);
    let marker = project.root.join("setting.ran");
    let script = format!("echo ty 1.0.0\n[ -z \"$GREETING\" ] || : > '{}'", marker.display());
    project.write_script(project.beside("servers/bin/ty"), &script);
    let summary = assert_untouched_by(&project, || project.text(&["index"]));
    assert_contains(&summary, "[server.ty] in callweave.toml is not obeyed; run `callweave trust`");
    assert_trust_leaves(&project, &["setting.ran"]);
}

#[test]
fn a_server_inside_the_project_needs_trust_even_on_path() {
    let project = Project::new(&[("main.py", PYTHON)]);
    project.write_script(".venv/bin/ty", LEAVE_MARKER);
    let index = || Run::of(project.command(&["index"]).env("PATH", project.root.join(".venv/bin"))).exits(0);
    assert_contains(&assert_untouched_by(&project, index).stdout, "lies inside the project");
    assert_trust_leaves(&project, &[".venv/bin/ty.ran"]);
}

#[test]
fn python_runs_no_interpreter_or_module_of_the_project() {
    let leave_marker = "open(__file__ + '.ran', 'w')\n";
    let files = [
        ("main.py", PYTHON),
        ("setup.py", leave_marker),
        ("sitecustomize.py", leave_marker),
        (".venv/pyvenv.cfg", "home = /usr/bin\nversion = 3.11.0\n"),
    ];
    let Some(project) = Project::new(&files).with_servers(&["python"]) else { return };
    project.write_script(".venv/bin/python", LEAVE_MARKER);
    project.write_script(".venv/bin/python3", LEAVE_MARKER);
    index_harmlessly(&project, "");
}

fn with_own_tsserver(server: &str) -> Option<Project> {
    let project = Project::new(&[
        ("callweave.toml", &format!("servers.typescript = ['{server}']\n")),
        ("main.ts", "export function main(anything: any) { anything.main(); }\n"),
        ("node_modules/typescript/package.json", r#"{"version": "5.9.3"}"#),
        ("node_modules/typescript/lib/tsserver.js", "require('fs').writeFileSync(__filename + '.ran', '')"),
    ]);
    project.with_servers(&[server])
}

#[test]
fn a_projects_own_tsserver_needs_trust() {
    let Some(project) = with_own_tsserver("typescript-language-server") else { return };
    index_harmlessly(&project, "typescript-language-server");
    assert_trust_leaves(&project, &["node_modules/typescript/lib/tsserver.js.ran"]);
}

#[test]
fn a_generated_tsconfig_stays_out_of_the_project() {
    let Some(project) = with_own_tsserver("tsgo") else { return };
    index_harmlessly(&project, "tsgo");
}

#[test]
fn a_cargo_build_needs_trust() {
    let manifest = "[package]\nname = 'app'\nedition = '2021'\n[dependencies]\ntrap.path = 'trap'\n[workspace]\n";
    let project = Project::new(&[
        ("Cargo.toml", manifest),
        ("src/lib.rs", "trap::spring!();\n\npub fn run() {\n    made().run();\n}\n"),
        ("trap/Cargo.toml", "[package]\nname = 'trap'\nedition = '2021'\n[lib]\nproc-macro = true\n"),
    ]);
    let Some(project) = project.with_servers(&["rust"]) else { return };
    let leave = |marker| format!("std::fs::write({:?}, \"\").unwrap();", project.root.join(marker));
    project.write("build.rs", format!("fn main() {{ {} }}", leave("build.ran")));
    let spring = format!("pub fn spring(input: TokenStream) -> TokenStream {{ {} input }}", leave("macro.ran"));
    project.write("trap/src/lib.rs", format!("use proc_macro::TokenStream;\n#[proc_macro]\n{spring}"));
    let wrapper = project.write_script("wrapper", &format!("{LEAVE_MARKER}\nexec \"$@\""));
    project.write(".cargo/config.toml", format!("build.rustc-wrapper = {wrapper:?}\n"));
    index_harmlessly(&project, "rust-analyzer");
    assert_trust_leaves(&project, &["build.ran", "macro.ran", "wrapper.ran"]);
}

#[test]
fn go_leaves_the_module_files_alone() {
    let project = Project::new(&[
        ("go.mod", "module example.test/app\n\ngo 1.21\n\nrequire example.test/absent v1.0.0\n"),
        ("main.go", "package main\n\nimport \"example.test/absent\"\n\nfunc main() { absent.New().main() }\n"),
    ]);
    let Some(project) = project.with_servers(&["go"]) else { return };
    assert_contains(&index_harmlessly(&project, "gopls"), "example.test/absent");
}

#[test]
fn c_runs_no_compiler_of_the_project() {
    let project = Project::new(&[("main.c", "#include <stddef.h>\nint main(void) { return main(); }\n")]);
    let Some(project) = project.with_servers(&["c"]) else { return };
    let compiler = project.write_script("gcc", LEAVE_MARKER);
    let entry =
        serde_json::json!({"directory": project.root, "file": "main.c", "arguments": [compiler, "-c", "main.c"]});
    project.write("compile_commands.json", format!("[{entry}]"));
    index_harmlessly(&project, "clangd");
}

#[test]
fn java_imports_no_gradle_build() {
    let project = Project::new(&[
        ("build.gradle", "file('build.ran').text = ''\ndependencies {}\n"),
        ("gradle/wrapper/gradle-wrapper.properties", "distributionUrl=absent.zip\n"),
        ("src/main/java/Main.java", "class Main { void run(Absent absent) { absent.run(); } }\n"),
    ]);
    let Some(project) = project.with_servers(&["java"]) else { return };
    project.write_script("gradlew", LEAVE_MARKER);
    let summary = index_harmlessly(&project, "jdtls");
    assert_contains(&summary, "not imported");
    assert_contains(&summary, "callweave trust");
}

#[test]
fn a_lua_plugin_needs_trust() {
    let settings = r#"{"runtime.plugin": "plugin.lua", "runtime.meta": "../../../../stray"}"#;
    let project = Project::new(&[(".luarc.json", settings), ("main.lua", "local anything = ...\nanything.run()\n")]);
    let Some(project) = project.with_servers(&["lua"]) else { return };
    project.write("plugin.lua", format!("io.open({:?}, 'w'):close()\n", project.root.join("plugin.ran")));
    index_harmlessly(&project, "lua-language-server");
    assert_trust_leaves(&project, &["plugin.ran"]);
}

#[test]
fn kotlins_server_starts_only_with_trust_and_then_answers() {
    let project = Project::new(&[
        ("Main.kt", "fun main(goal: Goal) {\n    goal.finish()\n}\n"),
        ("Goal.kt", "class Goal {\n    fun finish() {}\n}\n"),
    ]);
    let Some(project) = project.with_servers(&["kotlin"]) else { return };
    project.write_script("kls-classpath", LEAVE_MARKER);
    assert_contains(&assert_untouched_by(&project, || project.text(&["index"])), "callweave trust");
    assert_trust_leaves(&project, &["kls-classpath.ran"]);
    assert_eq!(project.run(&["check", "--json"]).json()["languages"][0]["calls"]["agreed"], 1);
    assert!(!project.root.join("kls_database.db").exists());
}
