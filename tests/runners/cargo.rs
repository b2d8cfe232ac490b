use crate::common::Project;
use crate::{assert_runs, commands, shell};

#[test]
fn every_package_and_target_runs_its_own_tests() {
    let manifest = |name, rest| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}");
    let test = |name| format!("#[test]\nfn cheap() {{ kern::price(\"{name}\") }}\n");
    let library = "pub fn price(name: &str) { panic!(\"{}:{name}\", \"hit\") }\n\
        pub fn other(name: &str) { panic!(\"{}:{name}\", \"miss\") }\n\
        mod outer;\n#[cfg(feature = \"extra\")]\nmod gated;\n\
        #[cfg(test)]\nmod tests {\n    #[test]\n    fn cheap() { crate::other(\"namesake\") }\n}\n";
    let inner = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn cheap() { crate::price(\"unit\") }\n    \
        #[test]\n    fn cheaper() { crate::other(\"longer\") }\n}\n";
    let top = "[dependencies]\nkern = { path = 'core' }\n[workspace]\nmembers = ['core']\ndefault-members = ['core']\n\
        exclude = ['far away']\n[[bin]]\nname = 'tool'\npath = 'src/cli.rs'\n";
    let project = Project::new(&[
        ("Cargo.toml", &manifest("top", top)),
        ("src/cli.rs", &format!("fn main() {{}}\n{}", test("binary"))),
        ("tests/flow/main.rs", "mod steps;\n"),
        ("tests/flow/steps.rs", &test("integration")),
        ("core/Cargo.toml", &manifest("kern", "[features]\nextra = []\n")),
        ("core/src/lib.rs", library),
        ("core/src/outer.rs", "mod inner;\nmod inline { mod empty; mod nested; }\n"),
        ("core/src/outer/inline/empty.rs", ""),
        ("core/src/outer/inline/nested.rs", &test("nested").replace("kern", "crate")),
        ("core/src/outer/inner.rs", inner),
        ("core/src/gated.rs", &test("gated").replace("kern", "crate")),
        ("far away/Cargo.toml", &manifest("far", "[dependencies]\nkern = { path = '../core' }\n")),
        ("far away/src/lib.rs", &test("outside")),
    ]);
    let mut shell = shell(&project, &[]);
    shell.env("CARGO_TARGET_DIR", project.beside("target")).env("CARGO_NET_OFFLINE", "true");
    let hits = ["hit:unit", "hit:nested", "hit:gated", "hit:binary", "hit:integration", "hit:outside"];
    assert_runs(&mut shell, &commands(&project, "price"), &hits);
    let suite = ["hit:unit", "hit:nested", "hit:gated", "miss:namesake", "miss:longer"];
    assert_runs(&mut shell, &commands(&project, "core/Cargo.toml"), &suite);
}
