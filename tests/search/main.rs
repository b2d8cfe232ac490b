//! Finding code from a description, and by a name as people type it.

#[path = "../common/mod.rs"]
mod common;
mod freshness;
mod history;
mod meaning;
mod names;
mod words;

use common::{Project, column};

/// What an exploration shows, the best first: the names of definitions, and then the files of passages.
#[track_caller]
fn shown(project: &Project, description: &str) -> Vec<String> {
    let answer = project.run(&["explore", description, "--json"]).json();
    let Some(found) = answer["matches"].get(0) else { return Vec::new() };
    [column(&found["definitions"], "/symbol/qualified"), column(&found["passages"], "/file")].concat()
}

/// Functions that have nothing to do with any question, so that other words are rare.
fn filler() -> String {
    (0..40).map(|number| format!("def filler_{number}(left, right):\n    return left + right\n\n")).collect()
}
