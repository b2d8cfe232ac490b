//! What the user is told about a language server.

mod common;

use common::{Project, assert_contains, assert_lacks, column};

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

#[test]
#[cfg(unix)]
fn a_server_that_waits_for_trust_is_not_called_missing() {
    let project = Project::new(&[("a.rb", "def run(it) = it.run\n")]);
    project.write_script("../bin/solargraph", "exit 1");
    assert_contains(&project.text(&["index"]), "solargraph cannot be kept from running a project's code");
    let diagnosis = project.text(&["doctor"]);
    assert_contains(&diagnosis, "found    solargraph at [TEMP]/bin/solargraph; it starts only after `callweave trust`");
    assert_lacks(&diagnosis, "problem");
    let server = || project.json(&["doctor"])["languages"][0]["servers"][2].take();
    assert!(server()["missing"].is_null() && server()["needs_trust"] == true, "{}", server());
    project.run(&["trust"]).exits(0);
    assert_eq!(server()["needs_trust"], false);
}

#[test]
fn a_component_brings_its_own_server_to_the_install() {
    let project = Project::new(&[("App.vue", "<template><b /></template>\n")]);
    let tried = |arguments: &[&str]| {
        let log = project.run(&[&["servers", "install"], arguments].concat()).stderr;
        log.lines().filter_map(|line| line.strip_prefix("installing ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(tried(&[]), "tsgo vue-tsserver");
    assert_eq!(tried(&["typescript"]), "tsgo");
    assert_eq!(tried(&["svelte", "vue"]), "tsgo svelteserver vue-tsserver");
}

#[test]
fn a_server_that_guesses_adds_to_the_other_guesses() {
    let classes = ["Card", "Cash"].map(|name| format!("class {name}\n  def settle_up = 1\nend\n")).concat();
    let main = "def pay(means) = means.settle_up\n\n[Card.new].zip([1]).each { |card, _| pay(card) }\n\
                send(:pay, Cash.new)\n";
    let Some(project) = Project::new(&[("shop.rb", &classes), ("main.rb", main)]).with_servers(&["typeprof"]) else {
        return;
    };
    let evidence = |name| column(&project.json(&["callers", name])["matches"][0]["callers"]["items"], "/evidence");
    assert_eq!((evidence("Card.settle_up").len(), evidence("Cash.settle_up").len()), (0, 1));
    project.text(&["index"]);
    assert_eq!([evidence("Card.settle_up"), evidence("Cash.settle_up")], [["inferred"], ["inferred"]]);
}
