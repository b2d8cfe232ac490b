//! What the user is told about a language server.

mod common;

use common::{Project, assert_contains, assert_lacks};

#[test]
fn files_for_another_platform_do_not_count_against_a_server() {
    let caller = format!("pub fn run() {{\n{}}}\n", "    crate::shared::help();\n".repeat(5));
    let project = Project::new(&[
        ("Cargo.toml", "[package]\nname = 'app'\nedition = '2021'\n[workspace]\n"),
        ("src/lib.rs", "mod here;\nmod shared;\n#[cfg(target_os = \"haiku\")]\nmod there;\n"),
        ("src/shared.rs", "pub fn help() {}\n"),
        ("src/here.rs", &caller),
        ("src/there.rs", &format!("{caller}fn again() {{\n    run();\n}}\n")),
    ]);
    let Some(project) = project.with_servers(&["rust"]) else { return };
    let summary = project.text(&["index"]);
    assert_contains(&summary, "settled with rust-analyzer");
    assert_lacks(&summary, "does not understand");

    project.write("src/lib.rs", "mod shared;\n#[cfg(target_os = \"haiku\")]\nmod there;\n");
    std::fs::remove_file(project.root.join("src/here.rs")).unwrap();
    assert_contains(&project.text(&["index", "--rebuild"]), "does not understand");
}
