//! Changes with the lines that they break, each tried from the work tree and as a diff, applied and not.
//!
//! `== TITLE` starts a case and `-- PATH` a file. `-- OLD -> NEW` moves one, and adds or deletes it if a path is left
//! out. `«old¦new»` is an edit, and `✗` ends each line that the change breaks.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::Project;
use crate::{commit, git, repository};

/// A file's text on one side of the change, with the marks still in it.
fn version(text: &str, side: usize) -> String {
    let parts = text.split(['«', '»']).enumerate();
    parts.map(|(at, part)| if at % 2 == 0 { part } else { part.split('¦').nth(side).unwrap() }).collect()
}

fn write_side(project: &Project, files: &[([&str; 2], &str)], side: usize) {
    for (paths, text) in files {
        let _ = std::fs::remove_file(project.root.join(paths[1 - side]));
        if !paths[side].is_empty() {
            project.write(paths[side], version(text, side).replace(" ✗", ""));
        }
    }
}

fn broken_lines(impact: &Value) -> BTreeSet<String> {
    let lists = [("removed", "dangling"), ("redeclared", "misfits")];
    let sites = lists.iter().flat_map(|(list, sites)| {
        impact[list]["items"].as_array().unwrap().iter().flat_map(move |it| it[sites]["items"].as_array().unwrap())
    });
    sites.map(|site| format!("{}:{}", site["file"].as_str().unwrap(), site["line"])).collect()
}

fn check(cases: &str) {
    let mut failures = Vec::new();
    for case in format!("\n{cases}").split("\n== ").skip(1) {
        let case = case.replace("\n-- ", "\n\0");
        let mut parts = case.split('\0');
        let title = parts.next().unwrap().trim();
        let files = parts.map(|file| {
            let (paths, text) = file.split_once('\n').unwrap();
            let (old, new) = paths.split_once("->").unwrap_or((paths, paths));
            ([old.trim(), new.trim()], text)
        });
        let files: Vec<_> = files.collect();
        let marked = files.iter().flat_map(|([_, path], text)| {
            let lines = version(text, 1).lines().map(|line| line.ends_with('✗')).collect::<Vec<_>>();
            (1..).zip(lines).filter(|(_, is_marked)| *is_marked).map(move |(number, _)| format!("{path}:{number}"))
        });
        let expected: BTreeSet<_> = marked.collect();

        let project = repository(&[]);
        let mut compare = |how: &str, arguments: &[&str]| {
            let answer = project.json(&[&["impact", "--limit=100"], arguments].concat());
            let (impact, found) = (&answer["matches"][0], broken_lines(&answer["matches"][0]));
            if found != expected
                || (impact["risk"] == 1.0) == expected.is_empty()
                || impact["unanalysed"][0].is_object()
            {
                let wrong: Vec<_> = found.symmetric_difference(&expected).collect();
                failures.push(format!("{title}, {how}: {wrong:?} {} {}", impact["risk"], impact["unanalysed"]));
            }
        };
        write_side(&project, &files, 0);
        commit(&project);
        write_side(&project, &files, 1);
        compare("in the work tree", &[]);
        git(&project, "add -A");
        std::fs::write(project.beside("diff"), git(&project, "diff HEAD")).unwrap();
        compare("as an applied diff", &["--diff=../diff"]);
        write_side(&project, &files, 0);
        compare("as a diff to apply", &["--diff=../diff"]);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn python() {
    check(include_str!("python.txt"));
}

#[test]
fn typescript() {
    check(include_str!("typescript.txt"));
}

#[test]
fn compiled_languages() {
    check(include_str!("compiled.txt"));
}

#[test]
#[cfg(feature = "all-languages")]
fn other_languages() {
    check(include_str!("others.txt"));
}
