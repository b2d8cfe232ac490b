//! What release 0.1.0 wrote or documented still opens and works. `released/README.md` describes the frozen data.

#![cfg(target_os = "linux")]

mod common;
mod comparison;
mod mutation;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::host::Host;
use common::{Project, Run, assert_contains, assert_lacks};
use comparison::{EDGES, assert_equals_fresh_build};
use flate2::read::GzDecoder;
use mutation::tree::{self, Tree};
use serde::Deserialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

fn frozen(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(path)
}

fn frozen_text(path: &str) -> String {
    fs::read_to_string(frozen(path)).unwrap()
}

/// The files of an archive, with `[TEMP]` standing for the folder around the project.
fn frozen_files(path: &str, project: &Project) -> Tree {
    tree::unpack(&frozen_text(path).replace("[TEMP]", project.root.parent().unwrap().to_str().unwrap()))
}

fn project_from(archive: &str) -> Project {
    let project = Project::new(&[]);
    tree::save(&project.root, &Tree::new(), &frozen_files(archive, &project));
    project
}

/// A line for each, as `FILE:LINE -> FILE:NAME VIA EVIDENCE`.
fn edges(project: &Project) -> String {
    let describe = |line| {
        let edge: Value = serde_json::from_str(line).unwrap();
        let (from, to, via, evidence) = (&edge["from"], &edge["to"], &edge["via"], &edge["evidence"]);
        format!("{}:{} -> {}:{} {via} {evidence}\n", from["file"], from["line"], to["file"], to["name"])
            .replace('"', "")
    };
    project.text(EDGES).lines().map(describe).collect()
}

mod settings {
    use super::*;

    #[test]
    fn each_example_gives_its_edges() {
        let examples: Vec<_> =
            fs::read_dir(frozen("examples")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert!(!examples.is_empty());
        for name in examples {
            let project = project_from(&format!("examples/{}", name.display()));
            assert_eq!(edges(&project), fs::read_to_string(project.beside("edges")).unwrap(), "{}", name.display());
        }
    }

    #[test]
    fn a_settings_format_takes_more_files() {
        let project = project_from("examples/settings.txt");
        assert_contains(&project.text(&["symbol", "presets", "--kind", "setting"]), ".babelrc");
    }

    #[test]
    fn a_users_adapter_is_found_in_both_places() {
        let project = project_from("examples/adapter-folder.txt");
        fs::remove_file(project.root.join("callweave.toml")).unwrap();
        let adapters = project.beside("home/.config/callweave/adapters");
        fs::create_dir_all(&adapters).unwrap();
        fs::rename(project.root.join("starlark"), adapters.join("starlark")).unwrap();
        assert_eq!(edges(&project), fs::read_to_string(project.beside("edges")).unwrap());

        fs::rename(adapters, project.beside("adapters")).unwrap();
        let mut command = project.command(&["callers", "compile"]);
        let run = Run::of(command.env("CALLWEAVE_ADAPTERS", project.beside("adapters"))).exits(0);
        assert_contains(&run.stdout, "library: compile(name)");
    }
}

mod trust {
    use super::*;

    fn record_name(root: &[u8]) -> String {
        format!("{:016x}", xxh3_64(root))
    }

    /// A record belongs to one path, so the frozen one can only vouch for the way that this one is written.
    fn write_record(project: &Project) -> PathBuf {
        let sample = fs::read_dir(frozen("trusted")).unwrap().next().unwrap().unwrap();
        assert_eq!(fs::read(sample.path()).unwrap(), b"/tmp/released/project");
        assert_eq!(sample.file_name(), *record_name(b"/tmp/released/project"));
        let root = project.root.as_os_str().as_encoded_bytes();
        project.write(format!("../home/.config/callweave/trusted/{}", record_name(root)), root)
    }

    #[test]
    fn a_record_lets_the_manuals_server_settings_count_until_it_is_revoked() {
        let Some(project) = project_from("examples/settings.txt").with_servers(&["ty"]) else { return };
        let servers = env::var_os("CALLWEAVE_SERVERS").map(|folder| std::path::absolute(folder).unwrap());
        let folder = servers.unwrap_or_default().join("bin");
        let log = project.root.join(".venv/started");
        let wrapper = format!("echo \"$TY_LOG $*\" >>{log:?}\nPATH={folder:?}:$PATH exec ty \"$@\"");
        project.write_script(".venv/bin/ty", &wrapper);
        let started = || {
            fs::write(&log, "").unwrap();
            assert_contains(&project.text(&["index", "--rebuild"]), "settled with ty");
            fs::read_to_string(&log).unwrap()
        };
        // The test must not depend on whether the manual's first choice is installed.
        let settings = fs::read_to_string(project.root.join("callweave.toml")).unwrap();
        project.write("callweave.toml", settings.replace("\"basedpyright\", ", ""));

        write_record(&project);
        assert_contains(&started(), "error server\n");
        project.text(&["trust", "--revoke"]);
        assert_eq!(started(), "");
    }

    #[test]
    fn a_record_is_obeyed_without_a_server_too() {
        let project = project_from("examples/language-keys.txt");
        project.text(&["status"]);
        write_record(&project);
        // Only a trusted project's grammar is loaded, and this one is missing.
        assert_contains(&project.run(&["status"]).exits(1).stderr, "compiled.so");
        project.text(&["trust", "--revoke"]);
        project.text(&["status"]);
    }
}

mod installer {
    use super::*;

    /// Every file's text, and `None` for every folder, in the project and the home folder.
    fn contents(project: &Project) -> BTreeMap<PathBuf, Option<String>> {
        let around = project.root.parent().unwrap();
        let paths =
            ignore::WalkBuilder::new(around).standard_filters(false).build().map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.strip_prefix(around).unwrap().to_owned(), fs::read_to_string(&path).ok())).collect()
    }

    fn assert_uninstall_restores(project: &Project) {
        project.text(&["uninstall", "--scope", "project"]);
        project.text(&["uninstall", "--scope", "user"]);
        assert_eq!(contents(project), contents(&project_from("installer/before.txt")));
    }

    #[test]
    fn uninstall_restores_the_users_files() {
        assert_uninstall_restores(&project_from("installer/installed.txt"));
    }

    #[test]
    fn install_updates_the_entries_that_the_release_wrote() {
        let project = project_from("installer/installed.txt");
        project.text(&["install", "--scope", "user", "--host", "cursor"]);
        let settings = fs::read_to_string(project.beside("home/.cursor/mcp.json")).unwrap();
        assert_contains(&settings, env!("CARGO_BIN_EXE_callweave"));
        assert_uninstall_restores(&project);
    }
}

#[test]
fn an_index_that_the_release_left_does_not_change_an_answer() {
    let mut database = Vec::new();
    GzDecoder::new(fs::File::open(frozen("index-1.db.gz")).unwrap()).read_to_end(&mut database).unwrap();
    let project = Project::new(&[("a.py", "def old(): pass\ndef new(): pass\nnew()\n")]);
    project.write(".callweave/.gitignore", "*\n");
    project.write(".callweave/index-1.db", database);
    project.write(".callweave/index-1.lock", "");
    assert_eq!(edges(&project), "a.py:3 -> a.py:new direct scope\n");
    assert_lacks(&project.text(&["symbol", "old"]), "gone.py");
    project.write("b.py", "import a\na.old()\n");
    assert_equals_fresh_build(&project);
}

mod interface {
    use super::*;

    /// A repository in which `total` has changed since the last commit.
    fn repository() -> Project {
        let project = project_from("project.txt");
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            git.env("HOME", project.beside("home")).current_dir(&project.root);
            Run::of(git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments)).exits(0);
        };
        let changed = fs::read_to_string(project.root.join("shop/orders.py")).unwrap();
        project.write("shop/orders.py", changed.replace("item.price()", "0"));
        git(&["init"]);
        git(&["add", "."]);
        git(&["commit", "-m", "Start"]);
        project.write("shop/orders.py", changed);
        fs::create_dir(project.beside("bin")).unwrap();
        std::os::unix::fs::symlink(which::which("git").unwrap(), project.beside("bin/git")).unwrap();
        project
    }

    /// What a command line that must succeed prints.
    fn output(project: &Project, line: &str) -> Vec<u8> {
        let output = project.command(&[]).args(shlex::split(line).unwrap()).output().unwrap();
        assert!(
            output.status.success(),
            "`{line}`: {}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
        );
        output.stdout
    }

    #[test]
    fn every_command_and_flag_is_accepted() {
        let project = repository();
        for line in frozen_text("commands.txt").lines().filter(|line| !line.starts_with('#')) {
            output(&project, line);
        }
    }

    /// Adds each field that has a value, as its path and its type: `.edges[].count number`.
    fn collect_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
        let mut add = |kind| fields.insert(format!("{path} {kind}"));
        match value {
            Value::Null => {}
            Value::Bool(_) => _ = add("boolean"),
            Value::Number(_) => _ = add("number"),
            Value::String(_) => _ = add("string"),
            Value::Array(items) => items.iter().for_each(|item| collect_fields(&format!("{path}[]"), item, fields)),
            Value::Object(members) => {
                members.iter().for_each(|(key, member)| collect_fields(&format!("{path}.{key}"), member, fields));
            }
        }
    }

    #[test]
    fn every_json_field_is_there() {
        let (project, mut lost) = (repository(), Vec::new());
        for (line, released) in tree::unpack(&frozen_text("fields.txt")) {
            let mut fields = BTreeSet::new();
            for value in serde_json::Deserializer::from_slice(&output(&project, &line)).into_iter() {
                let value: Value = value.unwrap();
                // A note is given only where it bears on the answer, so the list may be empty.
                fields.extend(value["notes"].is_array().then(|| ".notes[] string".to_owned()));
                collect_fields("", &value, &mut fields);
            }
            lost.extend(
                released.lines().filter(|field| !fields.contains(*field)).map(|field| format!("{line}: {field}")),
            );
        }
        assert!(lost.is_empty(), "These fields are gone:\n{}", lost.join("\n"));
    }

    #[derive(Deserialize)]
    struct Mcp {
        /// A tool, its arguments, and a part of its answer.
        tools: Vec<(String, Value, String)>,
        /// The argument of each.
        prompts: BTreeMap<String, String>,
    }

    #[test]
    fn every_mcp_tool_and_prompt_answers() {
        let released: Mcp = serde_json::from_str(&frozen_text("mcp.json")).unwrap();
        let project = repository();
        project.text(&["index", "--syntax-only"]);
        let mut host = Host::of(&project);
        let offered = host.tools();
        for (tool, mut arguments, part) in released.tools {
            assert_contains(&host.call(&tool, arguments.clone()).unwrap(), &part);
            (arguments["limit"], arguments["offset"]) = (json!(1), json!(1));
            host.call(&tool, arguments.clone()).unwrap();
            let schema = &offered.iter().find(|offered| offered["name"] == tool).unwrap()["inputSchema"];
            for name in arguments.as_object().unwrap().keys() {
                assert!(schema["properties"].get(name).is_some(), "{tool} does not list `{name}`");
            }
        }
        for (name, argument) in released.prompts {
            let prompt = host.peer.request("prompts/get", json!({ "name": name, "arguments": { argument: "marker" } }));
            assert_contains(&prompt.to_string(), "marker");
        }
    }
}
