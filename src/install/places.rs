//! Where things are on this machine: the user's folders, the project, and our own program.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{NAME, Scope};

pub struct Places {
    pub home: PathBuf,
    config: PathBuf,
    data: PathBuf,
    project: Option<PathBuf>,
    is_trusted: bool,
    program: Option<String>,
}

impl Places {
    pub fn of_this_user() -> Result<Self> {
        let folders = || Some((dirs::home_dir()?, dirs::config_dir()?, dirs::data_local_dir()?));
        let (home, config, data) = folders().context("there is no folder for the user's settings; set HOME")?;
        Ok(Self { home, config, data, project: None, is_trusted: false, program: own_path() })
    }

    /// `root` is canonical.
    pub fn with_project(self, root: PathBuf, is_trusted: bool) -> Self {
        Self { project: Some(root), is_trusted, ..self }
    }

    /// A host may keep a project's settings in the user's own files.
    pub fn of(&self, scope: Scope, template: &str) -> Option<PathBuf> {
        match scope {
            Scope::Project if !template.starts_with(['~', '<', '$']) => Some(self.project.as_ref()?.join(template)),
            _ => Some(self.of_user(template)),
        }
    }

    /// The project, as a host names it in the user's files.
    pub fn root_key(&self) -> Option<String> {
        Some(self.project.as_ref()?.to_str()?.to_owned())
    }

    /// The real path of a file, if a link leads it out of a project that is not trusted.
    pub fn link_target_outside(&self, file: &Path) -> Option<PathBuf> {
        let root = self.project.as_ref().filter(|root| !self.is_trusted && file.starts_with(root))?;
        super::file::real_path(file).ok().filter(|real| !real.starts_with(root))
    }

    /// Expands a path that starts with `~`, `<config>` or `${VARIABLE:-ANOTHER_SUCH_PATH}`.
    pub fn of_user(&self, template: &str) -> PathBuf {
        let (base, rest) = if let Some((variable, fallback, rest)) = split_variable(template) {
            let set = env::var_os(variable).and_then(|folder| std::path::absolute(folder).ok());
            (set.unwrap_or_else(|| self.of_user(fallback)), rest)
        } else if let Some(rest) = template.strip_prefix("<config>") {
            (self.config.clone(), rest)
        } else {
            (self.home.clone(), template.trim_start_matches('~'))
        };
        rest.split('/').filter(|name| !name.is_empty()).fold(base, |path, name| path.join(name))
    }

    pub fn ledger(&self) -> PathBuf {
        self.data.join(NAME).join("installed.json")
    }

    /// Our full path where possible, since an editor started from the desktop lacks the shell's `PATH`.
    pub fn program(&self) -> &str {
        self.program.as_deref().unwrap_or(NAME)
    }

    /// A short spelling for messages.
    pub fn show(&self, path: &Path) -> String {
        let in_project = self.project.as_ref().and_then(|root| path.strip_prefix(root).ok()).map(Path::to_owned);
        let in_home = || Some(Path::new("~").join(path.strip_prefix(&self.home).ok()?));
        in_project.or_else(in_home).as_deref().unwrap_or(path).display().to_string()
    }
}

fn split_variable(template: &str) -> Option<(&str, &str, &str)> {
    let (inside, rest) = template.strip_prefix("${")?.rsplit_once('}')?;
    let (variable, fallback) = inside.split_once(":-")?;
    Some((variable, fallback, rest))
}

/// `None` for a path that a host would not take literally: they expand `${NAME}` and `{env:NAME}`, and have no escape.
fn own_path() -> Option<String> {
    let running = env::current_exe().and_then(|path| path.canonicalize()).ok()?;
    // A package manager's link outlives the versioned folder that it points into.
    let on_path = which::which(NAME).ok().filter(|path| path.canonicalize().is_ok_and(|real| real == running));
    let path = on_path.or_else(|| env::current_exe().ok())?;
    let text = std::path::absolute(path).ok()?.into_os_string().into_string().ok()?;
    (!text.contains(|character: char| matches!(character, '$' | '{') || character.is_control())).then_some(text)
}
