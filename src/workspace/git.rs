//! Asks git what has changed, without letting a repository's settings run any program.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Git {
    program: PathBuf,
    root: PathBuf,
    settings: Vec<(String, &'static str)>,
}

impl Git {
    pub fn at(root: &Path) -> Result<Self> {
        let mut programs = which::which_all("git").into_iter().flatten();
        let program = programs.find(|program| program.canonicalize().is_ok_and(|real| !real.starts_with(root)));
        let settings = ["core.fsmonitor", "log.showSignature", "diff.noprefix", "diff.autoRefreshIndex"];
        let settings = settings.map(|key| (key.to_owned(), "false")).into();
        let mut git = Self { program: program.context("git is not installed")?, root: root.to_owned(), settings };
        git.run(&["rev-parse", "--git-dir"]).ok().context("this is not a git repository")?;
        // A diff passes files through their filters, and no option turns those off.
        let keys = git.run(&["config", "--list", "--name-only", "-z"])?;
        let filters = keys.split('\0').filter(|key| key.starts_with("filter."));
        git.settings.extend(filters.map(|key| (key.to_owned(), if key.ends_with(".required") { "false" } else { "" })));
        Ok(git)
    }

    /// From `HEAD`, or from where it left `base`, to the files on disk.
    pub fn diff(&self, base: Option<&str>) -> Result<String> {
        let start = match base {
            Some(base) => self.run(&["merge-base", "--end-of-options", base, "HEAD"]).with_context(|| {
                format!("`{base}` shares no commit with HEAD; check the name, and fetch the history of a shallow clone")
            })?,
            // Before the first commit, everything is compared with the empty tree.
            None => self
                .run(&["rev-parse", "--verify", "HEAD"])
                .or_else(|_| self.run(&["hash-object", "-t", "tree", "--stdin"]))?,
        };
        let plain = [
            "--no-ext-diff",
            "--no-textconv",
            "--no-color",
            "--ignore-submodules",
            "--src-prefix=a/",
            "--dst-prefix=b/",
        ];
        self.run(&[&["diff", "--unified=0", "--relative", "--no-renames"], &plain[..], &[start.trim(), "--"]].concat())
    }

    pub fn untracked_files(&self) -> Result<Vec<String>> {
        self.paths(&["ls-files", "--others", "--exclude-standard", "-z"])
    }

    /// A path for each time that one of the latest commits has changed a file.
    pub fn lately_changed(&self, commits: usize) -> Result<Vec<String>> {
        // A first commit adds every file, which says nothing of any.
        self.paths(&[
            "log",
            &format!("-{commits}"),
            "--min-parents=1",
            "--format=",
            "--name-only",
            "--no-renames",
            "--relative",
            "-z",
        ])
    }

    fn paths(&self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(self.run(arguments)?.split('\0').filter(|path| !path.is_empty()).map(str::to_owned).collect())
    }

    fn run(&self, arguments: &[&str]) -> Result<String> {
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(&self.root).stdin(Stdio::null());
        command.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "")]);
        command.env("GIT_CONFIG_COUNT", self.settings.len().to_string());
        for (number, (key, value)) in self.settings.iter().enumerate() {
            command.env(format!("GIT_CONFIG_KEY_{number}"), key).env(format!("GIT_CONFIG_VALUE_{number}"), value);
        }
        let output = command.output().context("cannot run git")?;
        ensure!(
            output.status.success(),
            "git {} failed: {}",
            arguments[0],
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
