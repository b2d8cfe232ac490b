//! The files that count are those that git lists: the tracked ones, and the others that no rule ignores.

#![cfg(unix)]

mod common;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use common::{Project, Run, assert_contains, column};
use fastrand::Rng;

const SEEDS: u64 = 32;
const PROBE: &str = "def probe(): pass\n";
const FOLDERS: &[&str] = &["a", "b", "A", "a b", "{a,b}", "[a]", "#c", "!d", "é", "logs"];
const STEMS: &[&str] = &["a", "b", "B", "ab", "a1", "{a,b}", "[a]", "#c", "!d", "$e", "a ", "é", "a\\b", "*", "-"];
const FOLDER_PATTERNS: &[&str] = &["*", "**", "?", "[ab]", "[!a]", "[[:upper:]]", "a*", "a**", "\\[a]", "a\\ b", "***"];
const NAME_PATTERNS: &[&str] = &[
    "*.py",
    "*",
    "**",
    "?.py",
    "??.py",
    "[a-b].py",
    "[^a].py",
    "[[:alpha:]][[:digit:]].py",
    "a*",
    "**.py",
    "*.{py,js}",
    "{a,b}.py",
    "[a.py",
    "[]a]*",
    "[b-a].py",
    "\\#c.py",
    "\\!d.py",
    "\\*.py",
    "a\\\\b.py",
    "a.py\\",
    "[a-].py",
    "*.PY",
];
const LINE_ENDS: &[&str] = &["\n", "\n", "\n", "\n", "\r\n", "  \n", "\\ \n", "\t\n"];

struct Repository {
    project: Project,
    random: Rng,
}

impl Repository {
    fn new(seed: u64) -> Self {
        let repository = Self { project: Project::new(&[]), random: Rng::with_seed(seed) };
        repository.init(&repository.project.root);
        repository
    }

    fn git_command(&self, folder: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args(["-c", "user.name=a", "-c", "user.email=a@a.test", "-c", "protocol.file.allow=always"]);
        command.args(arguments).current_dir(folder).env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", self.project.beside("home"));
        command
    }

    #[track_caller]
    fn git(&self, folder: &Path, arguments: &[&str]) -> String {
        Run::of(&mut self.git_command(folder, arguments)).exits(0).stdout
    }

    fn init(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        self.git(folder, &["init", "-q"]);
        self.git(folder, &["commit", "-qm", "first", "--allow-empty"]);
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn patterns(&mut self) -> String {
        let mut text = String::from(self.pick(&["", "", "", "\u{feff}"]));
        for _ in 0..self.random.usize(1..5) {
            text += self.pick(&["", "", "", "!"]);
            text += self.pick(&["", "", "/", "**/"]);
            for _ in 0..self.random.usize(..3).saturating_sub(self.random.usize(..2)) {
                let choices = if self.random.bool() { FOLDERS } else { FOLDER_PATTERNS };
                text = text + self.pick(choices) + "/";
            }
            text += &match self.random.usize(..4) {
                0 => format!("{}.py", self.pick(STEMS)),
                1 => self.pick(FOLDERS).to_owned() + self.pick(&["", "/", "/**", "/*"]),
                _ => self.pick(NAME_PATTERNS).to_owned(),
            };
            text += self.pick(LINE_ENDS);
        }
        text
    }

    /// Fills a checkout with files and rules, and tracks some of the files whatever the rules say. Returns the files.
    fn fill(&mut self, top: &Path) -> BTreeSet<String> {
        let mut files = BTreeSet::new();
        for _ in 0..40 {
            let folder: String = (0..self.random.usize(..4)).map(|_| format!("{}/", self.pick(FOLDERS))).collect();
            let file = format!("{folder}{}.py", self.pick(STEMS));
            self.project.write(top.join(&file), PROBE);
            files.insert(file);
            if self.random.usize(..5) == 0 {
                let patterns = self.patterns();
                self.project.write(top.join(folder).join(".gitignore"), patterns);
            }
        }
        let exclude = self.git(top, &["rev-parse", "--git-path", "info/exclude"]);
        let patterns = self.patterns();
        self.project.write(top.join(exclude.trim_end()), patterns);
        let tracked = self.random.choose_multiple(files.iter().map(String::as_str), 6);
        self.git(top, &[&["--literal-pathspecs", "add", "-f", "--"], &tracked[..]].concat());
        let format = self.pick(&["--index-version=2", "--index-version=4", "--split-index", "--untracked-cache"]);
        self.git(top, &["update-index", format]);
        if self.random.usize(..6) == 0 && !self.has_twins(&files) {
            self.git(top, &["config", "core.ignoreCase", "true"]);
        }
        files
    }

    /// Git takes two paths that differ only in case for one, once it is told to ignore case.
    fn has_twins(&self, files: &BTreeSet<String>) -> bool {
        files.iter().map(|file| file.to_lowercase()).collect::<BTreeSet<_>>().len() < files.len()
    }

    fn add_global_rules(&mut self) {
        let (patterns, home) = (self.patterns(), self.project.beside("home"));
        match self.random.usize(..4) {
            0 => drop(self.project.write(home.join(".config/git/ignore"), patterns)),
            1 => {
                self.project.write(home.join("my rules"), patterns);
                self.project.write(home.join("more"), "[core]\n\texcludesfile = \"~/my rules\"\n");
                self.project.write(home.join(".gitconfig"), "[include]\n\tpath = more\n");
            }
            _ => {}
        }
    }

    /// What `git ls-files` lists, after a check that `git check-ignore` sees it the same way.
    fn listed_by_git(&self, top: &Path, files: &BTreeSet<String>) -> BTreeSet<String> {
        let listed = self.git(top, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
        let listed: BTreeSet<_> = listed.split('\0').filter(|path| path.ends_with(".py")).map(str::to_owned).collect();
        let mut check = self.git_command(top, &["check-ignore", "-z", "--stdin", "--no-index"]);
        let mut check = check.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let paths: String = files.iter().map(|file| format!("{file}\0")).collect();
        check.stdin.take().unwrap().write_all(paths.as_bytes()).unwrap();
        let ignored = String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap();
        let tracked = self.git(top, &["ls-files", "-z"]);
        let is_among = |paths: &str, file: &str| paths.split('\0').any(|path| path == file);
        let counted = files.iter().filter(|file| is_among(&tracked, file) || !is_among(&ignored, file));
        assert_eq!(counted.cloned().collect::<BTreeSet<_>>(), listed);
        listed
    }

    fn indexed(&self, root: &Path) -> BTreeSet<String> {
        let mut command = self.project.command(&["symbol", "probe", "--json", "--limit=1000", "--root"]);
        column(&Run::of(command.arg(root)).json()["matches"], "/file").into_iter().collect()
    }
}

#[test]
fn the_files_that_count_are_those_that_git_lists() {
    let (mut counted, mut left_out) = (0, 0);
    for seed in 0..SEEDS {
        let mut repository = Repository::new(seed);
        let mut top: PathBuf = repository.project.root.clone();
        repository.add_global_rules();
        if seed % 4 == 1 {
            repository.git(&top, &["worktree", "add", "-q", "../linked"]);
            top = repository.project.beside("linked");
        }
        let files = repository.fill(&top);
        let mut expected = repository.listed_by_git(&top, &files);
        (counted, left_out) = (counted + expected.len(), left_out + files.len() - expected.len());
        if seed % 4 == 2 {
            let origin = repository.project.beside("origin");
            repository.init(&origin);
            repository.git(&top, &["submodule", "-q", "add", "-f", origin.to_str().unwrap(), "sub"]);
            let files = repository.fill(&top.join("sub"));
            expected
                .extend(repository.listed_by_git(&top.join("sub"), &files).iter().map(|file| format!("sub/{file}")));
        }
        assert_eq!(repository.indexed(&top), expected, "seed {seed}");

        // A root below the top obeys the rules above it, unless they leave out the root itself.
        let below: BTreeSet<_> =
            expected.iter().filter_map(|file| file.strip_prefix("a/")).map(str::to_owned).collect();
        let is_ignored =
            Run::of(&mut repository.git_command(&top, &["check-ignore", "--no-index", "a"])).status == Some(0);
        if !below.is_empty() && !is_ignored {
            assert_eq!(repository.indexed(&top.join("a")), below, "seed {seed}, below the top");
        }
    }
    assert!(counted > 100 && left_out > 100, "the cases are one-sided: {counted} files count, {left_out} do not");
}

#[test]
fn a_folder_is_no_checkout_just_for_holding_something_named_git() {
    let repository = Repository::new(0);
    let project = &repository.project;
    for (path, text) in [(".gitignore", "local.py\n"), ("x/.git/empty", ""), ("x/local.py", PROBE), ("x/a.py", PROBE)] {
        project.write(path, text);
    }
    assert_eq!(repository.indexed(&project.root), ["x/a.py".to_owned()].into());
}

#[test]
fn an_ignore_file_that_is_a_link_is_not_followed() {
    let repository = Repository::new(0);
    let project = &repository.project;
    project.write("a.py", PROBE);
    std::os::unix::fs::symlink(project.write(project.beside("rules"), "a.py\n"), project.root.join(".gitignore"))
        .unwrap();
    assert_eq!(repository.indexed(&project.root), ["a.py".to_owned()].into());
}

#[test]
fn a_damaged_index_of_git_is_reported() {
    let repository = Repository::new(0);
    let project = &repository.project;
    project.write("a.py", PROBE);
    project.write(".git/index", [&b"DIRC\0\0\0\x02\xff\xff\xff\xff"[..], &[7; 200]].concat());
    assert_contains(&project.text(&["status"]), "git's index cannot be read");
    assert_eq!(repository.indexed(&project.root), ["a.py".to_owned()].into());
}
