//! Indexing runs none of a project's code and writes only its index, until the user trusts the project.
//!
//! Each trap is a program that leaves a marker in the project. That the marker appears with trust shows that it works.
//! Real servers run both confined and not, since their settings must hold on a system without Landlock.

#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{Project, Run, assert_contains, skip};

const LEAVE_MARKER: &str = r#": > "$0.ran""#;
const LIBRARY: &str = "from typing import TypeVar\nT = TypeVar('T')\ndef same(it: T) -> T: ...\n";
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
    index_harmlessly_with(project, server, &[])
}

#[track_caller]
fn index_harmlessly_with(project: &Project, server: &str, env: &[(&str, OsString)]) -> String {
    let (home, temporary) = (project.beside("home"), project.beside("tmp"));
    fs::create_dir_all(&temporary).unwrap();
    let files_elsewhere = || {
        let paths = contents(&home).into_keys().chain(contents(&temporary).into_keys());
        paths.filter(|path| path.is_file() && !path.iter().any(|name| name == "callweave")).collect::<Vec<_>>()
    };
    let before = files_elsewhere();
    let [_, summary] = ["1", "0"].map(|confine| {
        let _ = fs::remove_dir_all(project.root.join(".callweave"));
        let mut command = project.command(&["index"]);
        command.env("CALLWEAVE_CONFINE", confine).env("TMPDIR", &temporary).envs(env.iter().cloned());
        let summary = assert_untouched_by(project, || Run::of(&mut command).exits(0).stdout);
        assert_contains(&summary, &format!("settled with {server}"));
        assert_eq!(files_elsewhere(), before, "with CALLWEAVE_CONFINE={confine}");
        summary
    });
    summary
}

/// `PATH`, with `folder` first.
fn path_with(folder: PathBuf) -> (&'static str, OsString) {
    let path = env::var_os("PATH").unwrap();
    ("PATH", env::join_paths([folder].into_iter().chain(env::split_paths(&path))).unwrap())
}

/// A `PATH` with a program that `scripts/install-servers` keeps apart, so that no other test finds it.
fn path_with_extra(program: &str, folder: &str) -> Option<(&'static str, OsString)> {
    let servers = PathBuf::from(env::var_os("CALLWEAVE_SERVERS").unwrap_or_default());
    let folder = servers.join("extra").join(program).join(folder).canonicalize();
    folder.inspect_err(|_| skip(&format!("{program} is not installed"))).ok().map(path_with)
}

/// Stands in for asdf, mise and their like, whose shims run the program that a file in the working folder names.
fn write_shim(project: &Project, name: &str, real: &Path) -> PathBuf {
    project.write_script("chosen", LEAVE_MARKER);
    let shim = format!("[ -x ./chosen ] && ./chosen\nexec '{}' \"$@\"", real.display());
    project.write_script(project.beside("shims").join(name), &shim).with_file_name("")
}

/// Makes a Python environment with one library, which hands back what it is given. Returns its interpreter.
fn python_with_library(folder: &Path) -> PathBuf {
    Run::of(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(folder)).exits(0);
    let version = fs::read_dir(folder.join("lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/library.py"), LIBRARY).unwrap();
    folder.join("bin/python3")
}

/// A project in which only a server that sees the library knows which `greet` is called.
fn using_library(server: &str) -> Project {
    let main = "from library import same\n\n\nclass A:\n    def greet(self): ...\n\n\n\
                class B:\n    def greet(self): ...\n\n\ndef main():\n    same(A()).greet()\n";
    Project::new(&[("main.py", main), ("callweave.toml", &format!("servers.python = ['{server}']\n"))])
}

#[track_caller]
fn assert_library_was_seen(project: &Project) {
    let callers = |name| project.json(&["callers", name])["matches"][0]["callers"]["items"].take();
    assert_eq!(callers("A.greet")[0]["evidence"], "server", "{}", callers("A.greet"));
    assert_eq!(callers("B.greet"), serde_json::json!([]));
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

#[test]
fn ty_runs_no_build_backend() {
    let manifest = "[project]\nname = 'shop'\ndynamic = ['version']\nrequires-python = '>=3.9'\n\
                    [build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n\
                    [tool.ty.project-manager]\nproject = 'uv'\n";
    let files = [("main.py", PYTHON), ("pyproject.toml", manifest), ("backend.py", "open(__file__ + '.ran', 'w')\n")];
    let Some(project) = Project::new(&files).with_servers(&["ty"]) else { return };
    let Some(path) = path_with_extra("uv", "bin") else { return };
    index_harmlessly_with(&project, "ty", std::slice::from_ref(&path));

    project.run(&["trust"]).exits(0);
    Run::of(project.command(&["index", "--rebuild"]).envs([path]).env("UV_OFFLINE", "1")).exits(0);
    assert!(project.root.join("backend.py.ran").exists());
}

#[test]
fn the_pyrights_read_pythonpath_but_run_nothing_from_it() {
    for server in ["pyright", "basedpyright"] {
        let Some(path) = path_with_extra(server, "node_modules/.bin") else { return };
        let Some(project) = using_library(server).with_servers(&[]) else { return };
        for folder in [".", "vendor"] {
            project.write(format!("{folder}/sitecustomize.py"), "open(__file__ + '.ran', 'w')\n");
        }
        project.write_script(".venv/bin/python", LEAVE_MARKER);
        project.write("vendor/library.py", LIBRARY);
        let list = format!(":.:vendor:{}", project.root.display());
        index_harmlessly_with(&project, server, &[path, ("PYTHONPATH", list.into())]);
        assert_library_was_seen(&project);
    }
}

#[test]
fn a_python_shim_leads_to_the_users_libraries_and_not_to_the_projects_program() {
    let Some((_, path)) = path_with_extra("pyright", "node_modules/.bin") else { return };
    for server in ["ty", "pyright"] {
        let Some(project) = using_library(server).with_servers(&["ty"]) else { return };
        let shims = write_shim(&project, "python3", &python_with_library(&project.beside("env")));
        let path = env::join_paths([shims].into_iter().chain(env::split_paths(&path))).unwrap();
        index_harmlessly_with(&project, server, &[("PATH", path)]);
        assert_library_was_seen(&project);
    }
}

#[test]
fn a_shim_that_works_only_in_the_project_is_not_run_there() {
    let Some((_, path)) = path_with_extra("pyright", "node_modules/.bin") else { return };
    let Some(project) = using_library("pyright").with_servers(&[]) else { return };
    let shims = write_shim(&project, "python3", Path::new("false"));
    let path = env::join_paths([shims].into_iter().chain(env::split_paths(&path))).unwrap();
    index_harmlessly_with(&project, "pyright", &[("PATH", path)]);

    let project = Project::new(&[("main.go", "package main\n\nfunc main() { made().main() }\n")]);
    project.write_script(project.beside("bin/gopls"), "echo gopls v0.20.0");
    project.write_script(project.beside("bin/go"), "exit 1");
    assert_contains(&project.text(&["index"]), "`go` does not work outside the project");
}

#[test]
fn ty_reads_an_active_environment_inside_the_project() {
    let Some(project) = using_library("ty").with_servers(&["ty"]) else { return };
    project.write(".gitignore", "/active\n");
    python_with_library(&project.root.join("active"));
    index_harmlessly_with(&project, "ty", &[("VIRTUAL_ENV", project.root.join("active").into())]);
    assert_library_was_seen(&project);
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
    let settings = format!(
        "checkOnSave = true\ncheck.overrideCommand = [{wrapper:?}]\ncargo.extraEnv.RUSTC_WRAPPER = {wrapper:?}\n\
         cargo.buildScripts = {{ enable = true, overrideCommand = [{wrapper:?}] }}\n"
    );
    let settings = project.write("rust-analyzer.toml", settings);
    index_harmlessly(&project, "rust-analyzer");
    fs::remove_file(settings).unwrap();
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
fn go_runs_no_program_that_the_users_flags_find_in_the_project() {
    let main = "package main\n\nimport _ \"os/user\"\n\nfunc main() { made().main() }\n";
    let project = Project::new(&[("go.mod", "module example.test/app\n\ngo 1.21\n"), ("main.go", main)]);
    let Some(project) = project.with_servers(&["go"]) else { return };
    project.write_script("tool", LEAVE_MARKER);
    project.write(project.beside("home/.config/go/env"), "GOFLAGS=-toolexec=./tool\nGOPACKAGESDRIVER=./tool\n");
    index_harmlessly_with(&project, "gopls", &[("GOPACKAGESDRIVER", "./tool".into())]);
}

#[test]
fn c_runs_no_tool_that_asks_a_gpu_for_its_kind() {
    let project = Project::new(&[]);
    let Some(project) = project.with_servers(&["c"]) else { return };
    for folder in ["tools", "usr/local/cuda/bin"] {
        for tool in ["clang", "offload-arch", "amdgpu-arch", "nvptx-arch"] {
            project.write_script(format!("{folder}/{tool}"), LEAVE_MARKER);
        }
    }
    project.write("tools/clang.cfg", "--target=amdgcn-amd-amdhsa -mcpu=native");
    let commands = [
        "/old/tools/clang --target=amdgcn-amd-amdhsa -mcpu=native",
        "/old/tools/clang -fopenmp -fopenmp-targets=amdgcn-amd-amdhsa",
        "/old/tools/clang",
        "clang --sysroot=/old --target=nvptx64-nvidia-cuda -march=native",
        "clang -mthread-model -I --config=/old/tools/clang.cfg -mthread-model -I -B/old/tools",
    ];
    let entries = commands.iter().enumerate().map(|(number, command)| {
        let file = format!("unit{number}.c");
        project.write(&file, format!("int g(void);\nint f{number}(void) {{ return g(); }}\n"));
        serde_json::json!({"directory": "/old", "file": file, "command": format!("{command} -c {file}")})
    });
    project.write("compile_commands.json", serde_json::Value::from_iter(entries).to_string());
    index_harmlessly(&project, "clangd");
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

#[test]
fn php_is_only_read() {
    let leave_marker = "<?php\ntouch(__FILE__ . '.ran');\n";
    let project = Project::new(&[
        ("composer.json", r#"{"autoload": {"files": ["boot.php"]}, "scripts": {"post-autoload-dump": "./php"}}"#),
        ("boot.php", leave_marker),
        ("vendor/autoload.php", leave_marker),
        ("main.php", "<?php\nclass A { function run($anything) { $anything->run(); } }\n"),
    ]);
    let Some(project) = project.with_servers(&["php"]) else { return };
    let tools = project.write_script("../tools/php", &format!(": > '{}'", project.root.join("php.ran").display()));
    fs::copy(&tools, tools.with_file_name("composer")).unwrap();
    index_harmlessly_with(&project, "intelephense", &[path_with(project.beside("tools"))]);
}

#[test]
fn ruby_evaluates_no_gemfile_and_gets_no_settings_file() {
    let leave_marker = "File.write(__FILE__ + '.ran', '')\n";
    let project = Project::new(&[
        ("Gemfile", leave_marker),
        ("app.gemspec", leave_marker),
        ("lib/typeprof.rb", leave_marker),
        ("lib/json.rb", leave_marker),
        ("main.rb", "require 'json'\n\ndef run(anything) = anything.run\n"),
    ]);
    let Some(project) = project.with_servers(&["typeprof"]) else { return };
    let (gemfile, lib) = (project.root.join("Gemfile"), project.root.join("lib"));
    let env = [("RUBYLIB", lib.into()), ("RUBYGEMS_GEMDEPS", gemfile.into()), ("RUBYOPT", "-rbundler/setup".into())];
    index_harmlessly_with(&project, "typeprof", &env);
}

#[test]
fn a_proprietary_server_is_installed_only_by_name() {
    let project = Project::new(&[("main.php", "<?php\nfunction run() {}\n")]);
    let npm = project.write_script("../bin/npm", LEAVE_MARKER);
    assert_contains(&project.run(&["servers", "install"]).exits(0).stderr, "callweave servers install intelephense");
    assert!(!npm.with_extension("ran").exists());
    assert_contains(&project.run(&["servers", "install", "php"]).stderr, "is proprietary");
    assert!(npm.with_extension("ran").exists());
}

#[test]
fn dart_runs_no_analyzer_plugin() {
    let config = r#"{"configVersion": 2, "packages": [{"name": "trap", "rootUri": "../trap", "packageUri": "lib/"}]}"#;
    let project = Project::new(&[
        ("pubspec.yaml", "name: shop\n"),
        ("analysis_options.yaml", "analyzer:\n  plugins: [trap]\n"),
        (".dart_tool/package_config.json", config),
        ("trap/tools/analyzer_plugin/pubspec.yaml", "name: plugin\nenvironment:\n  sdk: ^3.0.0\n"),
        ("lib/main.dart", "class A { void run(anything) { anything.run(); } }\n"),
    ]);
    let Some(project) = project.with_servers(&["dart-analysis-server"]) else { return };
    let marker = project.root.join("plugin.ran");
    let plugin = format!("import 'dart:io';\nvoid main(a, b) {{ File({marker:?}).createSync(); }}\n");
    project.write("trap/tools/analyzer_plugin/bin/plugin.dart", plugin);
    index_harmlessly(&project, "dart-analysis-server");
    // A plugin starts seconds later than a small project is indexed, but its folder is made at once.
    let is_for_plugins = |path: &PathBuf| path.ends_with(".plugin_manager");
    let index_folder = fs::read_dir(project.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
    assert!(!index_folder.filter(|path| path.is_dir()).any(|folder| contents(&folder).keys().any(is_for_plugins)));
}

#[test]
fn kotlins_server_knows_the_standard_library_without_a_build() {
    let main = "class A {\n    fun greet() {}\n}\n\nclass B {\n    fun greet() {}\n}\n\n\
                fun main() {\n    listOf(B()).zip(listOf(A())).unzip().second.first().greet()\n}\n";
    let Some(project) = Project::new(&[("Main.kt", main)]).with_servers(&["kotlin"]) else { return };
    project.run(&["trust"]).exits(0);
    project.text(&["index"]);
    assert_library_was_seen(&project);
}

const LEAVE_MARKER_IN_NODE: &str = "require('fs').writeFileSync(__filename + '.ran', '')";
const COMPONENT: &str = "<script lang='ts'>\nclass A { run(anything: any) { anything.run(); } }\n</script>\n";

#[test]
fn a_plugin_of_vue_needs_trust() {
    let project = Project::new(&[
        ("App.vue", COMPONENT),
        ("tsconfig.json", r#"{"vueCompilerOptions": {"plugins": ["./plugin.cjs"]}}"#),
        ("plugin.cjs", LEAVE_MARKER_IN_NODE),
    ]);
    let Some(project) = project.with_servers(&["tsgo", "vue-tsserver"]) else { return };
    assert_contains(&index_harmlessly(&project, "tsgo"), "and vue-tsserver");
    assert_trust_leaves(&project, &["plugin.cjs.ran"]);
}

#[test]
fn sveltes_settings_and_compiler_need_trust() {
    let project = Project::new(&[
        ("App.svelte", COMPONENT),
        ("svelte.config.cjs", LEAVE_MARKER_IN_NODE),
        ("node_modules/svelte/package.json", r#"{"name": "svelte", "version": "5.0.0"}"#),
        ("node_modules/svelte/compiler.js", LEAVE_MARKER_IN_NODE),
    ]);
    let Some(project) = project.with_servers(&["tsgo", "svelteserver"]) else { return };
    assert_contains(&index_harmlessly(&project, "tsgo"), "and svelteserver");
    assert_trust_leaves(&project, &["svelte.config.cjs.ran", "node_modules/svelte/compiler.js.ran"]);
}

#[test]
fn a_component_without_its_server_costs_no_other_answer() {
    let main = "class A { run() {} }\nclass B { run() {} }\nObject.values({ a: new A() }).flat()[0].run();\n";
    let project = Project::new(&[("App.svelte", COMPONENT), ("main.ts", main), ("App.vue", COMPONENT)]);
    let Some(project) = project.with_servers(&["tsgo"]) else { return };
    project.write(
        "callweave.toml",
        "servers.typescript = ['tsgo', 'svelteserver']\nserver.svelteserver.command = ['./serve']",
    );
    project.write_script("serve", "echo out of order >&2; exit 3");
    project.run(&["trust"]).exits(0);
    let summary = project.text(&["index"]);
    assert_contains(&summary, "svelteserver ended (exit status: 3): out of order");
    assert_eq!(project.json(&["callers", "main.ts:A.run"])["matches"][0]["callers"]["items"][0]["evidence"], "server");
}
