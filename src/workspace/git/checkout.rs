//! What a git checkout says about its files: which are tracked, and which rules lie outside its folders.
//!
//! Git's files are read directly. Running git would cost a process for each question, and need git to be installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use gix_config::file::{Metadata, includes, init};
use gix_config::path::interpolate;
use gix_config::{File as Settings, Source};
use gix_index::hash::Kind;

use crate::workspace::stamp::Inputs;

pub const GIT: &str = ".git";
/// A damaged count in git's index must not allocate all memory. No sound index grows by this factor when it is read.
const MAX_INDEX_GROWTH: usize = 64;
/// Even the smallest index may use this much, since its fixed costs do not shrink with it.
const MIN_INDEX_MEMORY: usize = 64 << 20;

pub struct Checkout {
    /// Holds what is this worktree's own, such as its index.
    git_folder: PathBuf,
    /// Holds what all worktrees of the repository share.
    common_folder: PathBuf,
    settings: Settings,
}

impl Checkout {
    /// The top folder of the checkout that holds `folder`.
    pub fn top_of(folder: &Path) -> Option<&Path> {
        folder.ancestors().find(|folder| folder.join(GIT).exists())
    }

    /// Whether a folder is a clone or a submodule, even one whose repository was left behind when it was copied.
    pub fn is_at(folder: &Path) -> bool {
        let git = folder.join(GIT);
        git.join("HEAD").is_file() || git_folder_of(folder) != git
    }

    /// Whether a folder is a further worktree of some repository, as opposed to a submodule or a clone.
    pub fn is_linked_worktree(folder: &Path) -> bool {
        let git_folder = git_folder_of(folder);
        git_folder.parent().is_some_and(|parent| parent.ends_with("worktrees")) && !git_folder.join("objects").exists()
    }

    pub fn open(top: &Path, inputs: &Inputs) -> Self {
        let git_folder = git_folder_of(top);
        let pointer = Some(git_folder.join("commondir")).filter(|pointer| pointer.is_file());
        let common_folder = pointer.and_then(|it| gix_discover::path::from_plain_file_relative_to_file(&it)?.ok());
        let common_folder = common_folder.unwrap_or_else(|| git_folder.clone());
        let settings = settings(&git_folder, &common_folder, inputs);
        Self { git_folder, common_folder, settings }
    }

    pub fn ignores_case(&self) -> bool {
        matches!(self.settings.boolean("core.ignoreCase"), Ok(Some(true)))
    }

    /// The ignore files that govern the whole checkout, weakest first. They need not exist.
    pub fn ignore_files(&self, top: &Path) -> impl Iterator<Item = PathBuf> {
        let home = env::home_dir();
        let context = interpolate::Context { home_dir: home.as_deref(), ..Default::default() };
        let global = match self.settings.path("core.excludesFile") {
            Some(named) => named.interpolate(context).ok().map(|path| top.join(path)),
            None => Source::Git
                .storage_location(&mut |name| variable(name).filter(|_| name != "GIT_CONFIG_GLOBAL"))
                .map(|settings| settings.with_file_name("ignore")),
        };
        global.into_iter().chain([self.common_folder.join("info/exclude")])
    }

    pub fn tracked(&self, inputs: &Inputs) -> Result<Tracked> {
        let path = self.git_folder.join("index");
        inputs.add(&path);
        if !path.is_file() {
            return Ok(Tracked::default());
        }
        let is_sha256 = self.settings.string("extensions.objectFormat").is_some_and(|format| format == "sha256");
        let hash = if is_sha256 { Kind::Sha256 } else { Kind::Sha1 };
        let room = usize::try_from(fs::metadata(&path)?.len()).unwrap_or(usize::MAX).saturating_mul(MAX_INDEX_GROWTH);
        let options =
            gix_index::decode::Options { alloc_limit_bytes: Some(room.max(MIN_INDEX_MEMORY)), ..Default::default() };
        let index = gix_index::File::at(&path, hash, true, options).context("git's index cannot be read")?;
        Ok(Tracked(Some(index)))
    }
}

/// The paths in git's index.
#[derive(Default)]
pub struct Tracked(Option<gix_index::File>);

impl Tracked {
    /// Whether a file or a submodule is tracked. The path starts at the top of the checkout.
    pub fn has(&self, path: &str) -> bool {
        self.0.as_ref().is_some_and(|index| index.entry_index_by_path(path.into()).is_ok())
    }

    pub fn has_any_below(&self, folder: &str) -> bool {
        let below = |index: &gix_index::File| index.prefixed_entries_range(format!("{folder}/").as_str().into());
        self.0.as_ref().and_then(below).is_some_and(|entries| !entries.is_empty())
    }
}

/// In a submodule or a linked worktree, `.git` is a file that names the real folder.
fn git_folder_of(top: &Path) -> PathBuf {
    let git = top.join(GIT);
    git.is_file().then(|| gix_discover::path::from_gitdir_file(&git).ok()).flatten().unwrap_or(git)
}

/// To git, an empty variable is unset.
fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Git's settings, from the system's to the environment's. A file that git would reject is skipped.
fn settings(git_folder: &Path, common_folder: &Path, inputs: &Inputs) -> Settings {
    let (home, real_folder) = (env::home_dir(), git_folder.canonicalize().ok());
    let includes = includes::Options::follow(
        interpolate::Context { home_dir: home.as_deref(), ..Default::default() },
        includes::conditional::Context { git_dir: real_folder.as_deref(), branch_name: None },
    );
    let options = init::Options { includes, ..Default::default() };
    let files = [Source::System, Source::Git, Source::User, Source::Local, Source::Worktree].map(|source| {
        let folder = if source == Source::Worktree { git_folder } else { common_folder };
        let path = folder.join(source.storage_location(&mut variable)?);
        inputs.add(&path);
        let file = path.is_file().then(|| Metadata::from(source).at(path))?;
        Settings::from_paths_metadata([file], options).ok()?
    });
    let mut all = Settings::default();
    for file in files.into_iter().chain([Settings::from_env(options).ok().flatten()]).flatten() {
        let _too_large = all.append(file);
    }
    all.sections().filter_map(|section| section.meta().path.clone()).for_each(|included| inputs.add(&included));
    all
}
