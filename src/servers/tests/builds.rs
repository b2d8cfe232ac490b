//! Real servers of compiled languages on builds that are split, incomplete, missing or hostile.

use super::live::Live;
use super::*;
use crate::servers::QuestionKind::{Definition, Implementation};

const GO_SHAPE: &str = "\u{FEFF}package shape; type Shape interface{ Area() int }\n";
const GO_MAIN: &str = "package main\n\nimport (\n\t\"example.test/lib/shape\"\n)\n\ntype Box struct{}\n\n\
                       func (Box) Area() int { return 1 }\nfunc size(s shape.Shape) int { return s.Area() + 0 }\n";

#[test]
fn gopls_joins_modules_although_a_dependency_is_missing() {
    let sample = Sample::new(&[
        ("app/go.mod", "module example.test/app\n\ngo 1.21\n\nrequire example.test/absent v1.0.0\n"),
        ("app/main.go", GO_MAIN),
        ("app/other.go", "package main\n\nimport _ \"example.test/absent\"\n"),
        ("lib/go.mod", "module example.test/lib\n\ngo 1.20\n"),
        ("lib/shape/shape.go", GO_SHAPE),
    ]);
    let Some(mut live) = Live::start("gopls", &sample) else { return };
    live.check(Definition, ("app/main.go", "Area() + 0"), &[("lib/shape/shape.go", "Area")]);
    live.check(Implementation, ("lib/shape/shape.go", "Area"), &[("app/main.go", "Area")]);
    live.check_warns("example.test/absent");
    live.check_harmless();
}

#[test]
fn gopls_works_without_a_go_mod() {
    let sample = Sample::new(&[("main.go", GO_MAIN), ("shape/shape.go", GO_SHAPE)]);
    let Some(mut live) = Live::start("gopls", &sample) else { return };
    live.check(Definition, ("main.go", "Area() + 0"), &[("shape/shape.go", "Area")]);
    live.check_warns("no go.mod");
    live.check_harmless();
}

#[test]
fn gopls_reads_a_module_that_asks_for_a_newer_go() {
    let go_mod = "module example.test/lib\n\ngo 1.99.0\n";
    let sample = Sample::new(&[("go.mod", go_mod), ("main.go", GO_MAIN), ("shape/shape.go", GO_SHAPE)]);
    sample.write("disc/disc.go", "package disc\n\ntype Disc struct{}\n\nfunc (Disc) Area() int { return 3 }\n");
    let Some(mut live) = Live::start("gopls", &sample) else { return };
    live.check(Definition, ("main.go", "Area() + 0"), &[("shape/shape.go", "Area")]);
    live.check(Implementation, ("shape/shape.go", "Area"), &[("disc/disc.go", "Area"), ("main.go", "Area")]);
    live.check_warns("asks for Go 1.99.0");
    live.check_harmless();
}

#[test]
fn gopls_says_why_a_workspace_does_not_load() {
    let sample = Sample::new(&[("go.mod", "module a.test/b\nnonsense here\n"), ("shape/shape.go", GO_SHAPE)]);
    let Some(live) = Live::start("gopls", &sample) else { return };
    live.check_warns("unknown directive: nonsense");
}

const BUILD_SCRIPT: &str = r#"fn main() { std::fs::write("build.ran", "").unwrap() }"#;

fn rust_workspace() -> Sample {
    let app = "[package]\nname = 'app'\nedition.workspace = true\n\
               [dependencies]\nshapes.workspace = true\nabsent-crate = '1'\n";
    let workspace = "[workspace]\nmembers = ['app', 'core']\npackage.edition = '2021'\n\
                     dependencies.shapes = { path = 'core', package = 'my-shapes' }\n";
    Sample::new(&[
        ("Cargo.toml", workspace),
        ("app/Cargo.toml", app),
        ("app/build.rs", BUILD_SCRIPT),
        ("app/src/main.rs", "fn main() { for it in vec![shapes::Square] { println!(\"{}\", it.area()); } }\n"),
        ("core/Cargo.toml", "[package]\nname = 'my-shapes'\nedition = '2021'\n"),
        ("core/src/lib.rs", "\u{FEFF}pub struct Square; impl Square { pub fn area(&self) -> u8 { 1 } }\n"),
        ("tool/Cargo.toml", "[package]\nname = 'tool'\nedition = '2021'\n[workspace]\n"),
        ("tool/src/lib.rs", "pub fn help() {}\n"),
        ("tool/tests/all.rs", "#[test]\nfn runs() { tool::help() }\n"),
    ])
}

#[test]
fn rust_analyzer_runs_nothing_and_needs_no_download() {
    let sample = rust_workspace();
    let wrapper = sample.write_script("wrapper", r#": > "$0.ran""#);
    sample.write(".cargo/config.toml", format!("[build]\nrustc = {wrapper:?}\nrustc-wrapper = {wrapper:?}\n"));
    sample.write("rust-toolchain.toml", format!("[toolchain]\npath = {:?}\n", sample.root));
    for tool in ["bin/cargo", "bin/rustc"] {
        sample.write_script(tool, r#": > "$0.ran""#);
    }
    let Some(mut live) = Live::start("rust-analyzer", &sample) else { return };
    live.check(Definition, ("app/src/main.rs", "area"), &[("core/src/lib.rs", "area")]);
    live.check(Definition, ("tool/tests/all.rs", "help"), &[("tool/src/lib.rs", "help")]);
    live.check_warns("absent-crate");
    live.check_harmless();
}

#[test]
fn rust_analyzer_falls_back_when_a_trusted_build_fails() {
    let sample = rust_workspace();
    sample.write(".cargo/config.toml", "net.offline = true\n");
    let Some(mut live) = Live::start_as("rust-analyzer", &sample, true) else { return };
    live.check(Definition, ("app/src/main.rs", "area"), &[("core/src/lib.rs", "area")]);
    live.check_warns("rust-analyzer reports a problem");
}

#[test]
fn rust_analyzer_runs_a_trusted_build() {
    let manifest = "[package]\nname = 'app'\nedition = '2021'\n[workspace]\n";
    let sample = Sample::new(&[("Cargo.toml", manifest), ("build.rs", BUILD_SCRIPT), ("src/lib.rs", "")]);
    let Some(_live) = Live::start_as("rust-analyzer", &sample, true) else { return };
    assert!(sample.root.join("build.ran").exists());
}

fn c_project() -> Sample {
    Sample::new(&[
        ("api/include/shape.h", "int area(void);\n"),
        ("src/main.c", "#include <shape.h>\nint main(void) {\n#ifndef OFF\n  return area();\n#endif\n}\n"),
        ("src/shape.c", "\u{FEFF}/* é */ int area(void) { return 1; }\n"),
    ])
}

#[test]
fn clangd_reaches_bodies_without_a_database() {
    let sample = c_project();
    // The second run finds its index ready.
    for _ in 0..2 {
        let Some(mut live) = Live::start("clangd", &sample) else { return };
        live.check(Definition, ("src/main.c", "area"), &[("src/shape.c", "area")]);
        live.check_warns("no compile_commands.json");
        live.check_harmless();
    }
}

#[test]
fn clangd_takes_flags_from_a_file_or_from_a_moved_build_folder() {
    let entry = |file| {
        let command = format!("cc -I/old/api/include -c ../src/{file}");
        serde_json::json!({"directory": "/old/build", "file": format!("../src/{file}"), "command": command})
    };
    let database = format!("[{}, {}]", entry("main.c"), entry("shape.c"));
    for (path, text) in [("compile_flags.txt", "-I\napi/include\n"), ("build/compile_commands.json", &database)] {
        let sample = c_project();
        sample.write(path, text);
        sample.write(".clangd", "CompileFlags:\n  Add: [-DOFF]\n");
        let Some(mut live) = Live::start("clangd", &sample) else { return };
        live.check(Definition, ("src/main.c", "area"), &[("src/shape.c", "area")]);
        assert_eq!(live.server.warnings(), []);
        live.check_harmless();
    }
}

#[test]
fn jdtls_reads_modules_whose_build_is_not_imported() {
    let shape = "core/src/main/java/geo/Shape.java";
    let main = "app/src/main/java/app/Main.java";
    let sample = Sample::new(&[
        ("build.gradle", "file('gradle.ran').text = ''\ndependencies {}\n"),
        ("core/pom.xml", "<project/>"),
        ("core/src/main/java/module-info.java", "module geo {}\n"),
        (shape, "\u{FEFF}package geo; public interface Shape { int area(); }\n"),
        (main, "package app;\npublic record Main() implements geo.Shape {\n  public int area() { return 1; }\n}\n"),
        ("Loose.java", "class Loose { int size(geo.Shape é) { var it = é; return it.area(); } }\n"),
    ]);
    sample.write_script("gradlew", r#": > "$0.ran""#);
    let Some(mut live) = Live::start("jdtls", &sample) else { return };
    live.check(Definition, ("Loose.java", "area"), &[(shape, "area")]);
    live.check(Implementation, (shape, "area"), &[(main, "area")]);
    live.check_warns("not imported");
    live.check_harmless();
}
