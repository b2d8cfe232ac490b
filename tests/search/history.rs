//! The subjects of past commits as evidence.

use std::process::Command;

use crate::common::{Project, Run};
use crate::{filler, shown};

fn git(project: &Project, arguments: &[&str]) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments);
    Run::of(command.current_dir(&project.root).env("HOME", project.beside("home"))).exits(0);
}

#[cfg(unix)]
#[test]
fn only_the_commits_that_lead_to_head_count() {
    let code = |name: &str, number: u8| format!("def {name}():\n    return total({number})\n");
    let project = Project::new(&[("a/a.py", &code("one", 0)), ("b/b é.py", &code("two", 0)), ("filler.py", &filler())]);
    std::fs::create_dir(project.beside("bin")).unwrap();
    std::os::unix::fs::symlink(which::which("git").unwrap(), project.beside("bin").join("git")).unwrap();
    let best = || shown(&project, "the totals of invoices").remove(0);
    let commit = |path, text: String, subject| {
        project.write(path, text);
        git(&project, &["commit", "-am", subject]);
    };
    git(&project, &["init", "-b", "main"]);
    assert_eq!(best(), "one");
    git(&project, &["add", "."]);
    git(&project, &["commit", "-m", "Start"]);
    commit("a/a.py", code("one", 1), "Tidy up");
    git(&project, &["switch", "-c", "billing"]);
    commit("b/b é.py", code("two", 1), "Round the invoice");
    assert_eq!(best(), "two");
    git(&project, &["switch", "main"]);
    assert_eq!(best(), "one");
    // No file changes here.
    git(&project, &["reset", "--soft", "billing"]);
    assert_eq!(best(), "two");
}
