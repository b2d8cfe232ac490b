//! What lies outside the project or beyond a limit is left out, and what is merely large costs in proportion.

#![cfg(unix)]

mod common;
mod comparison;
mod generated;

use std::fs;
use std::os::unix::fs::symlink;

use common::{Project, Run, assert_contains, column};
use comparison::EDGES;
use generated::database;

const INDEX: &[&str] = &["index", "--syntax-only"];
const PROBE: &str = "def probe():\n    pass\n";

fn probed_files(project: &Project) -> Vec<String> {
    let found = project.run(&["refs", "probe", "--json"]).exits(0).json();
    column(&found["matches"], "/symbol/file")
}

#[test]
fn links_are_not_followed() {
    let project = Project::new(&[("src/real.py", PROBE)]);
    project.write(project.beside("outside/secret.py"), PROBE);
    let links = [
        ("src/loop", ".."),
        ("itself.py", "itself.py"),
        ("twin", "src"),
        ("out", "../outside"),
        ("out.py", "../outside/secret.py"),
        ("dangling.py", "nowhere.py"),
    ];
    for (link, target) in links {
        symlink(target, project.root.join(link)).unwrap();
    }
    assert_eq!(probed_files(&project), ["src/real.py"]);
}

#[test]
fn a_file_that_becomes_a_link_out_of_the_project_is_dropped() {
    let project = Project::new(&[("kept.py", PROBE), ("swapped.py", PROBE)]);
    assert_eq!(probed_files(&project), ["kept.py", "swapped.py"]);
    fs::rename(project.root.join("swapped.py"), project.beside("secret.py")).unwrap();
    symlink("../secret.py", project.root.join("swapped.py")).unwrap();
    assert_eq!(probed_files(&project), ["kept.py"]);
}

#[test]
fn a_home_folder_is_refused_however_it_is_reached() {
    let project = Project::new(&[]);
    let home = project.beside("home");
    project.write(home.join("notes.py"), PROBE);
    symlink(&home, project.beside("link")).unwrap();
    let runs = [
        Run::of(project.command(INDEX).current_dir(&home)),
        project.run(&["index", "--root", "../link"]),
        project.run(&["index", "--root", ".."]),
    ];
    for run in runs {
        assert_contains(&run.exits(1).stderr, "is a home folder or a drive, not a project");
    }
    assert!(!home.join(".callweave").exists());
}

#[test]
fn a_file_over_the_size_limit_is_skipped_by_name_until_it_shrinks() {
    const LIMIT: usize = 8 << 20;
    let padded = |bytes: usize| format!("{PROBE}#{}", "x".repeat(bytes - PROBE.len() - 1));
    let project = Project::new(&[("small.py", PROBE), ("large.py", &padded(LIMIT + 1))]);
    assert_contains(&project.text(INDEX), &format!("large.py: skipped: larger than {LIMIT} bytes"));
    assert_eq!(probed_files(&project), ["small.py"]);
    project.write("large.py", padded(LIMIT));
    assert_eq!(probed_files(&project), ["large.py", "small.py"]);
}

#[test]
fn folders_are_entered_up_to_the_limit_and_named_beyond_it() {
    let project = Project::new(&[]);
    let [deep, too_deep] = [("d/", 200), ("e/", 900)].map(|(folder, depth)| folder.repeat(depth) + "a.py");
    project.write(&deep, PROBE);
    project.write(too_deep, PROBE);
    assert_contains(&project.text(INDEX), "e/e/e/e/…: skipped: nested more than 200 folders deep");
    assert_eq!(probed_files(&project), [deep]);
}

#[test]
fn noise_with_the_name_of_a_source_is_not_parsed() {
    let project = Project::new(&[("a.py", PROBE)]);
    for seed in 0..50 {
        let mut noise = vec![0; 20_000];
        fastrand::Rng::with_seed(seed).fill(&mut noise);
        project.write(format!("segment{seed}.ts"), noise);
    }
    assert_eq!(project.text(&["status", "--limit=99"]).matches(".ts: skipped: binary data").count(), 50);
}

/// For each language: a file's name, and the text before and after an expression that can call `f`.
const FRAMES: [(&str, &str, &str); 6] = [
    ("a.c", "int f(int x) { return 0; }\nint g(void) { return ", "; }\n"),
    ("a.go", "package a\nfunc f(x int) int { return 0 }\nfunc g() int { return ", " }\n"),
    ("A.java", "class A { int f(int x) { return 0; }\nint g() { return ", "; } }\n"),
    ("a.py", "def f(x): return x\ndef g(): return ", "\n"),
    ("a.rs", "fn f(x: u8) -> u8 { x }\nfn g() -> u8 { ", " }\n"),
    ("a.ts", "function f(x) { return x }\nfunction g() { return ", " }\n"),
];

#[test]
fn deep_nesting_is_indexed_up_to_the_limit_and_skipped_by_name_beyond_it() {
    let project = Project::new(&[]);
    for (name, before, after) in FRAMES {
        // A call and its arguments are a level each. The line breaks keep the file from passing for minified.
        for (folder, calls) in [("deep", 4_900), ("too_deep", 5_100)] {
            let nested = format!("{}0{}", "f(\n".repeat(calls), ")".repeat(calls));
            project.write(format!("{folder}/{name}"), format!("{before}{nested}{after}"));
        }
    }
    let (summary, edges) = (project.text(INDEX), project.text(EDGES));
    for (name, ..) in FRAMES {
        assert_contains(&summary, &format!("too_deep/{name}: skipped: nested more than 10000 levels deep"));
        assert_contains(&edges, &format!(r#""to":{{"file":"deep/{name}""#));
    }
}

/// Each class overrides `save`, and comes with a call through the base, one on itself and one on an unknown value.
fn with_namesakes(count: usize) -> Project {
    let project = Project::new(&[("base.py", "class Base:\n    def save(self): pass\n")]);
    for file in 0..count / 100 {
        let class = |number| {
            format!(
                "class C{file}_{number}(Base):\n    def save(self): pass\n    \
                def use(self, base: Base, anything): base.save(); self.save(); anything.save()\n"
            )
        };
        let classes: String = (0..100).map(class).collect();
        project.write(format!("m{file}.py"), format!("from base import Base\n{classes}"));
    }
    project
}

#[test]
fn ten_thousand_methods_with_one_name_take_room_in_proportion() {
    let [few, many] = [1_000, 10_000].map(with_namesakes);
    let bytes = |project| {
        Project::text(project, INDEX);
        fs::metadata(database(project)).unwrap().len()
    };
    let (few_bytes, many_bytes) = (bytes(&few), bytes(&many));
    assert!(many_bytes < few_bytes * 12, "{few_bytes} bytes grew to {many_bytes}");

    let total = |symbol| many.json(&["callers", symbol])["matches"][0]["callers"]["total"].as_u64().unwrap();
    assert_eq!(total("Base.save"), 10_000);
    assert_eq!(total("C7_7.save"), 10_001);
    let ambiguous = many.json(&["symbol", "save"]);
    assert_eq!(ambiguous["total"], 10_001);
    assert!(ambiguous["matches"].as_array().unwrap().len() <= 20);
}

#[test]
fn a_long_argument_is_not_repeated_in_full() {
    let project = Project::new(&[("a.py", "def f(): pass\n")]);
    for command in ["read", "explore"] {
        let run = project.run(&[command, &"f.".repeat(10_000)]);
        assert!((1..2000).contains(&(run.stdout.len() + run.stderr.len())), "{command}");
    }
}
