//! Runs `fixtures/` by syntax alone, and merged with each real server.

mod common;

use common::{Project, Run, skip};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

/// Declares a test for each group of fixtures: how their names start, and the languages whose servers they need.
macro_rules! merged {
    ($($test:ident: $prefixes:expr => $languages:expr,)*) => {
        const PREFIXES: &[&[&str]] = &[$(&$prefixes),*];

        $(#[test]
        fn $test() {
            run_merged(&$prefixes, &$languages);
        })*
    };
}

merged! {
    python_with_its_server: ["py_"] => ["python"],
    typescript_with_its_server: ["js_", "ts_", "tsx_"] => ["typescript"],
    vue_with_its_server: ["vue_"] => ["typescript", "vue-tsserver"],
    svelte_with_its_server: ["svelte_"] => ["typescript", "svelteserver"],
    go_with_its_server: ["go_"] => ["go"],
    rust_with_its_server: ["rs_"] => ["rust"],
    java_with_its_server: ["java_"] => ["java"],
    c_with_its_server: ["c_", "cpp_"] => ["c"],
    lua_with_its_server: ["lua_"] => ["lua"],
    dart_with_its_server: ["dart_"] => ["dart-analysis-server"],
    php_with_its_server: ["php_"] => ["php"],
    ruby_with_its_server: ["ruby_"] => ["typeprof"],
    several_languages_with_their_servers: ["mixed_"] => ["go", "python", "rust", "typescript"],
}

/// How the names start of the fixtures whose languages have no tested server, or one that needs trust.
const SYNTAX_ONLY: &str = "astro_ bash_ blade_ cs_ cuda_ elixir_ erlang_ gdscript_ haskell_ hcl_ julia_ kotlin_ nix_ \
    notebook_ objc_ ocaml_ own_ perl_ powershell_ r_ rescript_ scala_ script_ settings_ solidity_ sql_ \
    swift_ verilog_ zig_";

fn run_merged(prefixes: &[&str], languages: &[&str]) {
    let Some(project) = Project::new(&[]).with_servers(languages) else { return };
    let mut arguments = vec!["check", "--fixtures", FIXTURES];
    arguments.extend(prefixes.iter().flat_map(|prefix| ["--only", prefix]));
    project.run(&arguments).exits(0);
}

#[test]
fn python_with_the_two_pyrights() {
    for server in ["pyright", "basedpyright"] {
        let servers = std::path::PathBuf::from(std::env::var_os("CALLWEAVE_SERVERS").unwrap_or_default());
        let Ok(extra) = servers.join("extra").canonicalize() else { return skip("the pyrights are not installed") };
        let project = Project::new(&[]).with_servers(&[]).unwrap();
        // A folder of servers with this one alone, so that no other is preferred.
        let folder = extra.join(server).join("node_modules/.bin");
        let mut command = project.command(&["check", "--fixtures", FIXTURES, "--only", "py_needs_server"]);
        Run::of(command.env("CALLWEAVE_SERVERS", folder)).exits(0);
    }
}

#[test]
fn all_by_syntax_alone() {
    Project::new(&[]).run(&["check", "--fixtures", FIXTURES, "--syntax-only"]).exits(0);
}

#[test]
fn every_fixture_is_in_a_group() {
    for entry in std::fs::read_dir(FIXTURES).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let name = entry.file_name().into_string().unwrap();
        let mut prefixes = PREFIXES.concat().into_iter().chain(SYNTAX_ONLY.split_whitespace());
        assert!(prefixes.any(|prefix| name.starts_with(prefix)), "no server would check {name}");
    }
}
