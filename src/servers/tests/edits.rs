//! Real servers follow a definition that moves, in a file that they were never asked about.

use super::live::Live;
use super::*;

const EDITS: usize = 5;

/// The first file calls `run`, which the second defines.
fn check_follows_edit(server: &str, files: &[(&str, &str)]) {
    let [(caller, _), (callee, text), ..] = *files else { panic!("two files are needed") };
    let sample = Sample::new(files);
    let Some(mut live) = Live::start(server, &sample) else { return };
    live.check(QuestionKind::Definition, (caller, "run();"), &[(callee, "run")]);
    // A server that reads changes in the background is late only now and then.
    for lines in 1..=EDITS {
        sample.write(callee, "\n".repeat(lines) + text);
        live.server.files_changed(&[], &[callee.into()], &[]).unwrap();
        live.check(QuestionKind::Definition, (caller, "run();"), &[(callee, "run")]);
    }
}

#[test]
fn typescript() {
    for server in ["tsgo", "typescript-language-server"] {
        let caller = "import { run } from './b';\nrun();\n";
        check_follows_edit(
            server,
            &[("a.ts", caller), ("b.ts", "export function run() {}\n"), ("tsconfig.json", "{}")],
        );
    }
}

#[test]
fn components() {
    for (server, name) in [("vue-tsserver", "a.vue"), ("svelteserver", "a.svelte")] {
        let caller = "<script lang='ts'>\nimport { run } from './b';\nrun();\n</script>\n";
        check_follows_edit(server, &[(name, caller), ("b.ts", "export function run() {}\n"), ("tsconfig.json", "{}")]);
    }
}

#[test]
fn go() {
    let (caller, callee) = ("package p\nfunc a() { run(); }\n", "package p\nfunc run() {}\n");
    check_follows_edit("gopls", &[("a.go", caller), ("b.go", callee), ("go.mod", "module p\n")]);
}

#[test]
fn rust_without_a_manifest() {
    check_follows_edit("rust-analyzer", &[("lib.rs", "mod b;\nfn a() { b::run(); }\n"), ("b.rs", "pub fn run() {}\n")]);
}

#[test]
fn c() {
    check_follows_edit(
        "clangd",
        &[("a.c", "void run(void);\nvoid a(void) { run(); }\n"), ("b.c", "void run(void) {}\n")],
    );
}

#[test]
fn dart() {
    let caller = "import 'b.dart';\nvoid a() { run(); }\n";
    check_follows_edit("dart-analysis-server", &[("a.dart", caller), ("b.dart", "void run() {}\n")]);
}

#[test]
fn php() {
    check_follows_edit("intelephense", &[("a.php", "<?php\nrun();\n"), ("b.php", "<?php\nfunction run() {}\n")]);
}

#[test]
fn ruby() {
    check_follows_edit("typeprof", &[("a.rb", "B.new.run();\n"), ("b.rb", "class B\n  def run = 1\nend\n")]);
}

#[test]
fn java() {
    let (caller, callee) = ("class A { void a() { B.run(); } }\n", "class B { static void run() {} }\n");
    check_follows_edit("jdtls", &[("src/A.java", caller), ("src/B.java", callee)]);
}
