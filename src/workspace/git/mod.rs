//! Asks git what has changed, without letting a repository's settings run any program.

mod blobs;
pub mod checkout;
mod log;
pub mod patterns;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::base::{RelPath, RelPathBuf};

pub use blobs::{Blob, Blobs};
pub use log::{Head, Log};

/// These turn off the settings by which a repository could make git run a program. They are given with `-c`, which
/// every version of git obeys.
const SAFE_SETTINGS: [&str; 3] = ["core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false"];
/// Git sets these for a hook. They describe the outer repository, so a submodule must not inherit them.
const REPOSITORY_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];
const SUBMODULE_MODE: &str = "160000";
/// This many paths fit on a command line of any system.
const MAX_PATHS_PER_COMMAND: usize = 100;

pub struct Git {
    program: PathBuf,
    root: PathBuf,
    settings: Vec<String>,
    is_submodule: bool,
}

/// A path at which the work tree differs from a commit.
pub struct Difference {
    pub path: RelPathBuf,
    /// The id of the file's contents in the commit, if it was a file there.
    pub blob: Option<String>,
    /// The id of the submodule's commit, if it was a submodule there.
    pub commit: Option<String>,
}

impl Git {
    pub fn at(root: &Path) -> Result<Self> {
        Self::open(Self::program_outside(root)?, root.to_owned(), false)
    }

    fn program_outside(root: &Path) -> Result<PathBuf> {
        let mut programs = which::which_all("git").into_iter().flatten();
        let program = programs.find(|program| program.canonicalize().is_ok_and(|real| !real.starts_with(root)));
        program.context("git is not installed")
    }

    /// The repository that is checked out in a folder of this one, if there is any. It has settings of its own.
    pub fn submodule(&self, path: &RelPath) -> Result<Option<Self>> {
        let root = path.to_path(&self.root);
        let is_checked_out = root.canonicalize().is_ok_and(|real| real == root) && root.join(".git").exists();
        is_checked_out.then(|| Self::open(self.program.clone(), root, true)).transpose()
    }

    fn open(program: PathBuf, root: PathBuf, is_submodule: bool) -> Result<Self> {
        let mut git = Self { program, root, settings: SAFE_SETTINGS.map(str::to_owned).into(), is_submodule };
        if let Err(error) = git.run(&["rev-parse", "--git-dir"]) {
            // If there is a repository, git's own message says best what is wrong with it.
            ensure!(Self::top_above(&git.root).is_some(), "this is not a git repository");
            return Err(error);
        }
        // Comparing a file passes it through its filters, and no option turns those off.
        for key in git.run(&["config", "--list", "--name-only", "-z"])?.split('\0') {
            if key.starts_with("filter.") {
                let can_be_named = !key.contains(['=', char::REPLACEMENT_CHARACTER]);
                ensure!(can_be_named, "git's setting {key:?} cannot be turned off; rename that filter");
                git.settings.push(format!("{key}={}", if key.ends_with(".required") { "false" } else { "" }));
            }
        }
        Ok(git)
    }

    /// The top of the work tree that a folder lies in.
    pub fn top_above(folder: &Path) -> Option<&Path> {
        folder.ancestors().find(|folder| folder.join(".git").exists())
    }

    /// The commit to compare with: `HEAD`, or its merge base with `base`. Before the first commit it is the empty tree.
    pub fn start(&self, base: Option<&str>) -> Result<String> {
        let Some(base) = base else { return self.head().or_else(|_| self.empty_tree()) };
        let advice =
            || format!("`{base}` shares no commit with HEAD; check the name, and fetch the history of a shallow clone");
        ensure!(!base.starts_with('-'), advice());
        Ok(self.run(&["merge-base", base, "HEAD"]).with_context(advice)?.trim().to_owned())
    }

    pub fn head(&self) -> Result<String> {
        Ok(self.run(&["rev-parse", "--verify", "HEAD"])?.trim().to_owned())
    }

    pub fn empty_tree(&self) -> Result<String> {
        Ok(self.run(&["hash-object", "-t", "tree", "--stdin"])?.trim().to_owned())
    }

    /// The tracked paths that differ from `start`. What is edited inside a submodule does not count.
    pub fn differences(&self, start: &str) -> Result<Vec<Difference>> {
        let options = ["--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=dirty"];
        let listing = self.run(&[&["diff-index"], &options[..], &[start, "--"]].concat())?;
        let (mut fields, mut differences, mut touched) = (listing.split('\0'), Vec::new(), Vec::new());
        while let (Some(header), Some(path)) = (fields.next(), fields.next()) {
            let [old_mode, new_mode, old_id, ..] = header.trim_start_matches(':').split(' ').collect::<Vec<_>>()[..]
            else {
                bail!("git has listed the changes in a form that is not known");
            };
            let difference = Difference {
                path: path.into(),
                blob: is_file_mode(old_mode).then(|| old_id.to_owned()),
                commit: (old_mode == SUBMODULE_MODE).then(|| old_id.to_owned()),
            };
            let may_be_same = is_file_mode(old_mode) && is_file_mode(new_mode) && self.root.join(path).is_file();
            if may_be_same { &mut touched } else { &mut differences }.push(difference);
        }
        // Git also lists the files whose times alone have changed.
        let ids = self.blob_ids(&touched.iter().map(|it| it.path.as_rel_path()).collect::<Vec<_>>());
        let mut ids = ids.unwrap_or_default().into_iter();
        differences.extend(touched.into_iter().filter(|it| it.blob != ids.next()));
        Ok(differences)
    }

    /// The ids that the contents of some files on disk would have.
    pub fn blob_ids(&self, paths: &[&RelPath]) -> Result<Vec<String>> {
        let paths: Vec<_> = paths.iter().map(|path| path.as_str()).collect();
        let each = paths.chunks(MAX_PATHS_PER_COMMAND).map(|paths| self.run(&[&["hash-object", "--"], paths].concat()));
        Ok(each.collect::<Result<String>>()?.lines().map(str::to_owned).collect())
    }

    pub fn submodules(&self) -> Result<Vec<RelPathBuf>> {
        let entries = self.run(&["ls-files", "--stage", "-z"])?;
        let submodules = entries.split('\0').filter(|entry| entry.starts_with(SUBMODULE_MODE));
        Ok(submodules.filter_map(|entry| Some(entry.split_once('\t')?.1.into())).collect())
    }

    /// A repository among them is listed as its folder, with a slash at the end.
    pub fn untracked_files(&self) -> Result<Vec<RelPathBuf>> {
        self.paths(&["ls-files", "--others", "--exclude-standard", "-z"])
    }

    /// A path for each time that one of the latest commits has changed a file.
    pub fn lately_changed(&self, commits: usize) -> Result<Vec<RelPathBuf>> {
        // The first commit adds every file, so it does not show which ones change often.
        let options = ["--min-parents=1", "--format=", "--name-only", "--no-renames", "--relative", "-z"];
        let log = self.paths(&[&["log", &format!("-{commits}")], &options[..]].concat());
        // A repository without commits has no log.
        log.or_else(|error| if self.head().is_ok() { Err(error) } else { Ok(Vec::new()) })
    }

    pub fn blobs(&self) -> Result<Blobs> {
        Blobs::spawn(self.command(&["cat-file", "--batch"]))
    }

    fn paths(&self, arguments: &[&str]) -> Result<Vec<RelPathBuf>> {
        Ok(self.run(arguments)?.split('\0').filter(|path| !path.is_empty()).map(RelPathBuf::from).collect())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.settings.iter().flat_map(|setting| ["-c", setting])).args(arguments).current_dir(&self.root);
        command.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "")]);
        // This would make `git config` list another file than those that the other commands read.
        command.env_remove("GIT_CONFIG");
        for variable in REPOSITORY_VARIABLES.iter().filter(|_| self.is_submodule) {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, arguments: &[&str]) -> Result<String> {
        let output = self.command(arguments).stdin(Stdio::null()).output().context("cannot run git")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "git {} failed: {}", arguments[0], complaint.trim());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// Whether git's mode is that of a regular file, and not of a link, a submodule or a missing path.
fn is_file_mode(mode: &str) -> bool {
    mode.starts_with("100")
}
